# Rscript tests/reference/distributions.R > tests/reference/distributions.json
suppressMessages({library(jsonlite); library(nortest); library(car); library(MASS)})
set.seed(4)

three_tests <- function(x) {
  tests <- list(lilliefors = lillie.test(x), shapiro = shapiro.test(x), anderson = ad.test(x))
  lapply(tests, function(test) unname(c(test$statistic, test$p.value)))
}
samples <- lapply(c(
  lapply(c(8, 12, 20, 30, 40, 60, 150), rnorm),
  list(qnorm(ppoints(25)), rexp(40), rt(120, 4), runif(300), rlnorm(250), c(rnorm(99), 40))
), round, 3)
normality <- lapply(samples, function(x) list(x = x, tests = three_tests(x)))

group <- rep(c("a", "b", "c"), c(15, 20, 25))
y <- round(exp(rnorm(60, c(a = 1, b = 2, c = 2.5)[group], 0.4)), 3)
mixed <- round(rgamma(80, 2) - 1.5, 3)
negative <- -round(rgamma(50, 2), 3) - 0.01
power <- function(...) unname(powerTransform(...)$lambda)
powers <- list(
  y = y, group = group, mixed = mixed, negative = negative,
  residual_tests = three_tests(residuals(lm(y ~ group))),
  box_cox = power(y), box_cox_by_group = power(y ~ group),
  yeo_johnson = lapply(list(y = y, mixed = mixed, negative = negative), power, family = "yjPower"),
  yeo_johnson_at_half = yjPower(mixed, 0.5)
)

counts <- rnbinom(150, mu = 6, size = 2)
fit <- function(x, family) {
  found <- suppressWarnings(fitdistr(x, family))
  list(aic = AIC(found), estimate = as.list(found$estimate))
}
fits <- list(
  counts = counts,
  y = list(normal = fit(y, "normal"), log_normal = fit(y, "lognormal"),
           exponential = fit(y, "exponential"), gamma = fit(y, "gamma")),
  of_counts = list(poisson = fit(counts, "Poisson"),
                   negative_binomial = fit(counts, "negative binomial"))
)
cat(toJSON(list(normality = normality, powers = powers, fits = fits), digits = NA, auto_unbox = TRUE))
