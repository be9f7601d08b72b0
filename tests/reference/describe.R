# Rscript tests/reference/describe.R > tests/reference/describe.json
suppressMessages({library(jsonlite); library(car)})
set.seed(3)

x <- round(rexp(40), 1)
data <- data.frame(x = x, y = round(2 + 3 * x + x * rnorm(40), 1), z = rpois(40, 3))
data$x[c(3, 9)] <- NA
data$y[c(9, 20, 31)] <- NA

line <- lm(y ~ x, data)
covariance <- hccm(line, "hc3")
t <- qt(0.975, line$df.residual)
at <- c(1, max(line$model$x))
pearson <- cor.test(data$x, data$z)
cat(toJSON(list(
  data = data,
  x = list(mean = mean(data$x, na.rm = TRUE), sd = sd(data$x, na.rm = TRUE),
           interval = t.test(data$x, conf.level = 0.9)$conf.int,
           quantiles = unname(quantile(data$x, na.rm = TRUE))),
  wilson = prop.test(7, 20, correct = FALSE)$conf.int,
  line = list(coefficients = unname(coef(line)), slope_margin = t * sqrt(covariance[2, 2]),
              last_margin = t * sqrt(drop(at %*% covariance %*% at))),
  pearson = cor(data, use = "pairwise"),
  spearman = cor(data, use = "pairwise", method = "spearman"),
  x_with_z = list(interval = pearson$conf.int, pearson_p = pearson$p.value,
                  spearman_p = cor.test(data$x, data$z, method = "spearman", exact = FALSE)$p.value)
), digits = NA, auto_unbox = TRUE, dataframe = "columns", na = "null"))
