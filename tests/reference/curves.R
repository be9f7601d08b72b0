# Writes curves.json: Rscript tests/reference/curves.R
suppressMessages(library(pROC))
set.seed(8)

simulate <- function(rows, share, shift, digits) {
  y <- rbinom(rows, 1, share)
  shared <- rnorm(rows)
  list(
    y = y,
    a = round(shift * y + shared + 0.5 * rnorm(rows), digits),
    b = round(0.6 * shift * y + shared + rnorm(rows), digits)
  )
}

analyse <- function(table) {
  # A fixed direction stops pROC from flipping a score that is worse than chance.
  curve <- function(score) roc(table$y, score, levels = c(0, 1), direction = "<")
  a <- curve(table$a)
  b <- curve(table$b)
  test <- roc.test(a, b, method = "delong", paired = TRUE)
  resampled <- roc.test(a, b, method = "bootstrap", boot.n = 10000, progress = "none")
  points <- coords(a, "all", ret = c("specificity", "sensitivity"))
  list(
    table = table,
    delong = as.numeric(ci.auc(a, method = "delong")),
    delong_90 = as.numeric(ci.auc(b, conf.level = 0.9, method = "delong")),
    variance = var(a, method = "delong"),
    bootstrap = as.numeric(ci.auc(a, method = "bootstrap", boot.n = 10000, progress = "none")),
    z = unname(test$statistic),
    p = test$p.value,
    difference_interval = as.numeric(test$conf.int),
    bootstrap_z = unname(resampled$statistic),
    false_positive_rate = rev(1 - points$specificity),
    true_positive_rate = rev(points$sensitivity)
  )
}

cases <- list(
  small = simulate(30, 0.4, 2, 3),
  tied = simulate(200, 0.3, 1, 0),
  unbalanced = simulate(400, 0.05, 1.5, 2),
  reversed = simulate(100, 0.5, -1, 1)
)
jsonlite::write_json(
  lapply(cases, analyse), "tests/reference/curves.json", digits = NA, auto_unbox = TRUE
)
