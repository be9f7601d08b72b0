# Inputs and expected values for tests/stats/hypothesis. From the project's folder:
#   Rscript tests/reference/hypothesis.R
suppressMessages({library(car); library(coin); library(jsonlite); library(pwr)})
set.seed(1)

draw <- function(sizes, digits = 6) {
  g <- rep(letters[seq_along(sizes)], sizes)
  place <- match(g, letters)
  data.frame(g = g, y = round(rnorm(length(g), 10 + 0.6 * place, 0.7 + 0.5 * place), digits))
}
tables <- list(
  two = draw(c(9, 14)), tied = draw(c(12, 17), 0), large = draw(c(70, 91)),
  large_tied = draw(c(64, 80), 0), tiny = draw(c(5, 7)), four = draw(c(8, 12, 7, 15), 1)
)
tables$four$h <- sample(rep(c("p", "q"), 21))
tables$pairs <- data.frame(a = round(rnorm(15, 5), 6), b = round(rnorm(15, 4.4), 6))
tables$tied_pairs <- data.frame(a = rpois(22, 5), b = rpois(22, 4))
tables$many_pairs <- data.frame(a = rpois(120, 5), b = rpois(120, 4.5))
tables$few_pairs <- tables$pairs[1:8, ]
own <- rnorm(13)
tables$visits <- data.frame(
  g = rep(c("a", "b"), c(5, 8)), t1 = round(own + rnorm(13, 0, 0.3), 1),
  t2 = round(own + rnorm(13, 0.5, 0.6), 1), t3 = round(own + rnorm(13, rep(c(0, 2), c(5, 8))), 1)
)
tables$blocks <- data.frame(g = rep(letters[1:3], 4), h = rep(letters[5:8], each = 3), y = round(rnorm(12), 2))

cases <- list()
add <- function(call, table, options, expected) {
  expected <- lapply(Filter(Negate(is.null), expected), function(x) as.numeric(unname(x)))
  cases[[length(cases) + 1]] <<- list(call = call, table = table, options = options, expected = expected)
}
fields <- function(test, estimate = test$estimate) list(
  statistic = test$statistic, p_value = test$p.value, dof = test$parameter,
  estimate = estimate, interval = test$conf.int
)
sides <- c(two_sided = "two.sided", greater = "greater", less = "less")
by_g <- list(value = "y", by = "g")
wide <- list(columns = c("a", "b"))
split_y <- function(name) split(tables[[name]]$y, tables[[name]]$g)
factored <- function(name) transform(tables[[name]], g = factor(g))

for (side in names(sides)) {
  r <- sides[[side]]
  o <- list(alternative = side, confidence = 0.9)
  y <- split_y("two")
  add("one_sample_t", "two", c(o, value = "y", null_value = 11),
      fields(t.test(tables$two$y, mu = 11, alternative = r, conf.level = 0.9)))
  for (equal in c(FALSE, TRUE)) {
    add("two_sample_t", "two", c(o, by_g, equal_var = equal), fields(
      t.test(y$a, y$b, var.equal = equal, alternative = r, conf.level = 0.9), mean(y$a) - mean(y$b)))
  }
  p <- tables$pairs
  add("paired_t", "pairs", c(o, wide), fields(t.test(p$a, p$b, paired = TRUE, alternative = r, conf.level = 0.9)))
  add("mann_whitney", "two", c(o, by_g),
      fields(wilcox.test(y$a, y$b, alternative = r, conf.int = TRUE, conf.level = 0.9)))
  add("wilcoxon", "pairs", c(o, wide),
      fields(wilcox.test(p$a, p$b, paired = TRUE, alternative = r, conf.int = TRUE, conf.level = 0.9)))
  add("one_sample_wilcoxon", "pairs", c(o, value = "a", null_value = 4.5),
      fields(wilcox.test(p$a, mu = 4.5, alternative = r, conf.int = TRUE, conf.level = 0.9)))
  add("mann_whitney", "tied", c(o, by_g),
      list(p_value = pvalue(wilcox_test(y ~ g, factored("tied"), alternative = r, distribution = "exact"))))
  add("wilcoxon", "tied_pairs", c(o, wide), list(p_value = pvalue(wilcoxsign_test(
    a ~ b, tables$tied_pairs, alternative = r, zero.method = "Wilcoxon", distribution = "exact"))))
  for (name in c("large", "large_tied")) {
    v <- split_y(name)
    add("mann_whitney", name, c(o, by_g),
        fields(wilcox.test(v$a, v$b, alternative = r), median(outer(v$a, v$b, "-"))))
  }
  add("wilcoxon", "many_pairs", c(o, wide),
      fields(with(tables$many_pairs, wilcox.test(a, b, paired = TRUE, alternative = r))))
  add("correlation_test", "pairs", c(o, x = "a", y = "b"),
      fields(cor.test(p$a, p$b, alternative = r, conf.level = 0.9))[-1])
  add("correlation_test", "tied_pairs", c(o, x = "a", y = "b", method = "spearman"), fields(
    with(tables$tied_pairs, cor.test(a, b, method = "spearman", alternative = r, exact = FALSE)))[-1])
  add("correlation_test", "few_pairs", c(o, x = "a", y = "b", method = "spearman"), fields(
    with(tables$few_pairs, cor.test(a, b, method = "spearman", alternative = r)))[-1])

  # R names a one-sided K-S test by the higher CDF, which belongs to the smaller values.
  flipped <- c(two_sided = "two.sided", greater = "less", less = "greater")[[side]]
  for (name in c("two", "tied", "large", "large_tied")) {
    v <- split_y(name)
    add("ks_two_sample", name, c(o, by_g), fields(ks.test(v$a, v$b, alternative = flipped, exact = TRUE)))
  }
  one <- function(law, parameters, ...) add(
    "ks_one_sample", "two", c(o, list(value = "y", distribution = law, parameters = I(parameters))),
    fields(ks.test(tables$two$y, ..., alternative = flipped)))
  one("normal", c(10.5, 2), "pnorm", 10.5, 2)
  one("log_normal", c(2.4, 0.2), "plnorm", 2.4, 0.2)
  one("exponential", 11, "pexp", 1 / 11)
  one("uniform", c(6, 15), "punif", 6, 15)

  typed <- function(test, counts, expected, ...) add("typed_counts", NA, c(o, list(test = test, counts = counts, ...)), expected)
  for (k in c(0, 7, 19)) {
    typed("binomial_test", rbind(c(k, 23 - k)),
          fields(binom.test(k, 23, 0.4, alternative = r, conf.level = 0.9))[-3], shares = c(0.4, 0.6))
  }
  for (m in list(rbind(c(43, 9), c(44, 4)), rbind(c(5, 0), c(1, 4)), rbind(c(850, 3620), c(790, 3720)))) {
    typed("fisher_exact", m, fields(fisher.test(m, alternative = r, conf.level = 0.9)))
    typed("two_proportions", m, list(p_value = suppressWarnings(prop.test(m, alternative = r, correct = FALSE))$p.value))
  }
  typed("mcnemar", rbind(c(30, 12), c(4, 20)), list(p_value = binom.test(12, 16, alternative = r)$p.value))

  # Every arrangement, by brute force.
  tail_of <- function(all, seen) switch(side, two_sided = mean(abs(all) >= abs(seen) - 1e-9),
                                        greater = mean(all >= seen - 1e-9), less = mean(all <= seen + 1e-9))
  welch <- apply(combn(12, 5), 2, function(i) t.test(tables$tiny$y[i], tables$tiny$y[-i])$statistic)
  add("permutation_test", "tiny", c(o, by_g), list(statistic = welch[1], p_value = tail_of(welch, welch[1])))
  d <- with(tables$few_pairs, a - b)
  flips <- as.matrix(expand.grid(rep(list(c(1, -1)), 8))) %*% d / 8
  add("paired_permutation_test", "few_pairs", c(o, wide), list(statistic = mean(d), p_value = tail_of(flips, mean(d))))

  direction <- if (side == "less") -1 else 1
  plan <- list(alternative = if (side == "two_sided") r else "one.sided", sig.level = 0.1, power = 0.85, strict = TRUE, tol = 1e-12)
  designs <- c(two_groups = "two.sample", paired = "paired", one_group = "one.sample")
  for (design in names(designs)) {
    means <- function(...) do.call(power.t.test, c(plan, sd = 3, type = designs[[design]], list(...)))
    given <- c(o, sd = 3, power = 0.85, design = design)
    add("plan_means", NA, c(given, difference = 1.2 * direction), list(size = ceiling(means(delta = 1.2)$n)))
    add("plan_means", NA, c(given, size = 14), list(difference = direction * means(n = 14)$delta))
  }
  shares <- function(...) do.call(power.prop.test, c(plan, list(...)))
  given <- c(o, baseline = 0.19, power = 0.85)
  add("plan_proportions", NA, c(given, difference = 0.005 * direction),
      list(size = ceiling(shares(p1 = 0.19, p2 = 0.19 + 0.005 * direction)$n)))
  found <- if (side == "less") shares(p2 = 0.19, n = 500)$p1 else shares(p1 = 0.19, n = 500)$p2
  add("plan_proportions", NA, c(given, size = 500), list(difference = found - 0.19))
}

for (equal in c(FALSE, TRUE)) {
  add("anova", "four", c(by_g, equal_var = equal), fields(oneway.test(y ~ g, tables$four, var.equal = equal)))
}
add("kruskal_wallis", "four", by_g, fields(kruskal.test(y ~ g, tables$four)))
visits <- as.matrix(tables$visits[-1])
times <- list(columns = colnames(visits))
add("friedman", "visits", times, fields(friedman.test(visits)))
job <- rbind(c(1, 3, 10, 6), c(2, 3, 10, 7), c(1, 6, 14, 12), c(0, 1, 9, 11))
for (m in list(job, rbind(c(3, 1, 4), c(0, 5, 2)), rbind(c(10, 2), c(3, 9), c(5, 5), c(0, 4), c(7, 1)))) {
  add("typed_counts", NA, list(test = "fisher_exact", counts = m), fields(fisher.test(m)))
  add("typed_counts", NA, list(counts = m), fields(suppressWarnings(chisq.test(m))))
}
add("typed_counts", NA, list(test = "goodness_of_fit", counts = rbind(c(18, 0, 31)), shares = c(0.3, 0.2, 0.5)),
    fields(chisq.test(c(18, 0, 31), p = c(0.3, 0.2, 0.5))))
halves <- transform(tables$four, g = g < "c")
tables$halves <- halves
add("chi_squared", "halves", list(rows = "g", columns = "h", yates = TRUE), fields(chisq.test(halves$g, halves$h)))

groups <- split_y("four")
games_howell <- t(apply(combn(4, 2), 2, function(pair) {
  test <- t.test(groups[[pair[1]]], groups[[pair[2]]])
  difference <- -diff(test$estimate)
  margin <- qtukey(0.95, 4, test$parameter) * test$stderr / sqrt(2)
  c(difference, difference - margin, difference + margin,
    ptukey(abs(test$statistic) * sqrt(2), 4, test$parameter, lower.tail = FALSE))
}))
type_two <- function(formula, table) as.matrix(Anova(lm(formula, table), type = 2))
within <- function(model) {
  found <- suppressWarnings(summary(Anova(model, idata = data.frame(t = factor(1:3)), idesign = ~t, type = 2), multivariate = FALSE))
  list(tests = unclass(found$univariate.tests), corrected = found$pval.adjustments[, 1:2, drop = FALSE])
}
long <- data.frame(y = c(visits), t = factor(col(visits)))
cell_fit <- lm(y ~ g * h, tables$halves)
tables_out <- list(
  tukey = TukeyHSD(aov(y ~ g, factored("four")))$g, games_howell = games_howell,
  two_way = type_two(y ~ g * h, tables$four), blocks = type_two(y ~ g + h, tables$blocks),
  empty_cell = type_two(y ~ g * h, subset(tables$four, !(g == "a" & h == "p"))),
  # The HC2 covariance of cell means is each cell's own variance over its size.
  robust_interaction = linearHypothesis(cell_fit, "gTRUE:hq", white.adjust = "hc2")$F[2],
  repeated = within(lm(visits ~ 1)), mixed = within(lm(visits ~ g, tables$visits)),
  paired_holm = c(na.omit(c(pairwise.t.test(long$y, long$t, paired = TRUE)$p.value))),
  residuals = suppressWarnings(chisq.test(job))$stdres, job = job,
  power_of_d = pwr.t.test(n = 64, d = 0.5)$power
)
writeLines(toJSON(list(tables = tables, cases = cases, results = tables_out),
                  dataframe = "columns", digits = NA, auto_unbox = TRUE, na = "string"),
           "tests/reference/hypothesis.json")
