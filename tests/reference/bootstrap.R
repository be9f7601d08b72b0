# Bootstrap intervals from R's boot package, on a table that is saved with them.
# Run: Rscript tests/reference/bootstrap.R > tests/reference/bootstrap.json
library(boot)
set.seed(1)
n <- 120
site <- rep(1:30, times = rep(c(2, 3, 4, 5, 6), 6))
x <- round(exp(rnorm(n, 0, 0.5) + rnorm(30, 0, 0.3)[site]), 4)
d <- data.frame(
  x = x, y = round(2 + x + rnorm(n, 0, 0.3 + 0.3 * x), 4), site = site,
  arm = sample(rep(c("a", "b"), c(50, 70))), band = ifelse(x > 1, "high", "low"),
  won = as.integer(runif(n) < 0.3)
)

summarise <- function(fit) {
  jack <- empinf(fit, type = "jack")
  # empinf measures from the estimate; BCa's acceleration wants each stratum's own centre.
  jack <- jack - ave(jack, fit$strata)
  jack <- jack / ave(jack, fit$strata, FUN = length)
  # boot counts replicates that tie with the estimate as above it; SciPy and dscore count half.
  tied <- which(abs(fit$t - fit$t0) < 1e-12)
  fit$t[tied] <- fit$t0 + rep_len(c(-1e-12, 1e-12), length(tied))
  ends <- boot.ci(fit, type = c("perc", "bca"), L = jack)
  list(estimate = fit$t0, standard_error = sd(fit$t), percentile = ends$percent[4:5],
       bca = ends$bca[4:5])
}
by_row <- function(f, strata = rep(1, n)) {
  summarise(boot(1:n, function(rows, i) f(lapply(d, `[`, rows[i])), 40000, strata = factor(strata)))
}
by_site <- function(f) {
  rows <- split(1:n, site)
  summarise(boot(1:30, function(sites, i) f(lapply(d, `[`, unlist(rows[sites[i]]))), 40000))
}
gap <- function(f) function(r) f(r$x[r$arm == "a"]) - f(r$x[r$arm == "b"])
slope <- function(r) cov(r$x, r$y) / var(r$x)

cases <- list(
  mean = by_row(function(r) mean(r$x)),
  median = by_row(function(r) median(r$x)),
  quantile = by_row(function(r) unname(quantile(r$x, 0.8))),
  trimmed_mean = by_row(function(r) mean(r$x, trim = 0.1)),
  sd = by_row(function(r) sd(r$x)),
  variance = by_row(function(r) var(r$x)),
  proportion = by_row(function(r) mean(r$won)),
  correlation = by_row(function(r) cor(r$x, r$y)),
  ratio = by_row(function(r) sum(r$x) / sum(r$y)),
  difference_of_means = by_row(gap(mean), d$arm),
  difference_of_medians = by_row(gap(median), d$arm),
  difference_with_free_sizes = by_row(gap(mean)),
  ratio_of_means = by_row(function(r) mean(r$x[r$arm == "a"]) / mean(r$x[r$arm == "b"]), d$arm),
  paired_difference = by_row(function(r) mean(r$y - r$x)),
  paired_ratio = by_row(function(r) mean(r$y) / mean(r$x)),
  stratified_mean = by_row(function(r) mean(r$x), d$band),
  clustered_mean = by_site(function(r) mean(r$x)),
  clustered_median = by_site(function(r) median(r$x)),
  clustered_trimmed_mean = by_site(function(r) mean(r$x, trim = 0.2)),
  clustered_difference = by_site(gap(mean)),
  slope = by_row(slope),
  intercept = by_row(function(r) mean(r$y) - slope(r) * mean(r$x)),
  clustered_slope = by_site(slope)
)
cat(jsonlite::toJSON(list(table = as.list(d), cases = cases), digits = NA, auto_unbox = TRUE), "\n")
