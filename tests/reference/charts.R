# Rscript tests/reference/charts.R > tests/reference/charts.json
suppressMessages({library(jsonlite); library(survey); library(sandwich); library(splines)})
set.seed(19)

n <- 121
x <- round(rexp(n) * 4, 2)
data <- data.frame(
  x = x, y = round(sin(x / 2) * 3 + rnorm(n) * (1 + x / 10), 2), w = round(runif(n, 0.5, 4), 2),
  g = sample(c("a", "b"), n, TRUE), answer = sample(c("p", "q", "r"), n, TRUE)
)
design <- svydesign(ids = ~1, weights = ~w, data = data)

line <- svyglm(y ~ x, design)
knots <- sort(x)[c(1, 41, 81, 121)]
smooth <- lm(y ~ ns(x, knots = knots[2:3], Boundary.knots = knots[c(1, 4)]), data)
at <- model.matrix(delete.response(terms(smooth)), data.frame(x = sort(x)[c(2, 120)]))
r <- svycontrast(
  svymean(~ x + y + I(x^2) + I(y^2) + I(x * y), design),
  quote((`I(x * y)` - x * y) / sqrt((`I(x^2)` - x^2) * (`I(y^2)` - y^2)))
)
shares <- svymean(~answer, subset(design, g == "b"))
below <- svymean(~ as.numeric(x <= knots[2]), design)

cat(toJSON(list(
  data = data,
  line = c(coef(line)[[2]], confint(line, ddf = n - 2)[2, ]),
  smooth = list(
    fitted = unname(drop(at %*% coef(smooth))),
    margins = unname(qt(0.975, n - 4) * sqrt(diag(at %*% vcovHC(smooth, "HC3") %*% t(at))))
  ),
  correlation = tanh(atanh(coef(r)[[1]]) + c(0, -1, 1) * qt(0.975, n - 2) * SE(r)[[1]] / (1 - coef(r)[[1]]^2)),
  shares = list(estimate = unname(coef(shares)), error = unname(SE(shares))),
  below = list(x = knots[2], estimate = coef(below)[[1]], error = SE(below)[[1]]),
  density = density(data$y, from = min(data$y), to = max(data$y), n = 256)$y
), digits = NA, auto_unbox = TRUE, dataframe = "columns"))
