# Expected values for follow-ups, and for the tests of trend, equivalence and stochastic order.
# From the project's folder:
#   Rscript tests/reference/follow_ups.R
suppressMessages({library(coin); library(multcomp); library(sandwich); library(jsonlite)})
set.seed(2)

sizes <- c(14, 20, 12, 25)
d <- data.frame(g = factor(rep(letters[1:4], sizes)))
place <- as.integer(d$g)
d$y <- round(rnorm(nrow(d), 0.5 * place, 0.6 + 0.3 * place), 4)
d$tied <- round(d$y)
d$yes <- as.integer(d$y > 1.2)
d$dose <- c(0, 5, 10, 40)[place]
visits <- matrix(round(rnorm(48, rep(c(0, 0.3, 1.2, 0.8), each = 12)), 1), 12)
shares <- matrix(c(30, 45, 22, 50, 40, 61), 3)
wider <- cbind(shares, c(25, 18, 33))
pairs <- combn(4, 2)
a <- d$y[d$g == "a"]; b <- d$y[d$g == "b"]

dunnett <- glht(aov(y ~ g, d), linfct = mcp(g = "Dunnett"))
precise <- GenzBretz(abseps = 1e-6, maxpts = 1e6)
# With each group's own variance, and each comparison's own degrees of freedom.
v <- tapply(d$y, d$g, var) / sizes
lambda <- sqrt(v[1] / (v[1] + v[-1]))
correlation <- outer(lambda, lambda); diag(correlation) <- 1
welch_dunnett <- sapply(2:4, function(i) {
  test <- t.test(d$y[place == i], a)
  t <- abs(test$statistic)
  tails <- sapply(c(floor, ceiling), function(f)
    1 - pmvt(rep(-t, 3), rep(t, 3), df = f(test$parameter), corr = correlation, algorithm = precise))
  weighted.mean(tails, c(1 - test$parameter %% 1, test$parameter %% 1))
})

# Dunn's z is coin's standardised contrast of rank sums.
dunn <- function(test, contrast_rows) {
  s <- statistic(test, "linear") - c(expectation(test))
  z <- contrast_rows %*% s / sqrt(diag(contrast_rows %*% covariance(test) %*% t(contrast_rows)))
  p.adjust(2 * pnorm(-abs(z)), "holm")
}
contrasts_of <- function(n) t(apply(pairs, 2, function(p) replace(numeric(4), p, c(1, -1) / n[p])))
long <- data.frame(y = c(visits), t = factor(col(visits)), who = factor(row(visits)))

brunner_munzel <- function(x, y) {
  m <- length(x); n <- length(y); r <- rank(c(x, y))
  parts <- c(var(r[1:m] - rank(x)) / n^2 / m, var(r[m + 1:n] - rank(y)) / m^2 / n)
  chance <- (mean(r[1:m]) - (m + 1) / 2) / n
  dof <- sum(parts)^2 / sum(parts^2 / c(m - 1, n - 1)); t <- (chance - 0.5) / sqrt(sum(parts))
  list(statistic = t, dof = dof, p_value = 2 * pt(-abs(t), dof),
       interval = 2 * (chance + c(-1, 1) * qt(0.975, dof) * sqrt(sum(parts))) - 1)
}

tost <- function(margin, ..., mu = 0) list(
  p_value = max(t.test(..., mu = mu - margin, alternative = "greater")$p.value,
                t.test(..., mu = mu + margin, alternative = "less")$p.value),
  interval = t.test(..., conf.level = 0.9)$conf.int)

cells <- lm(y ~ 0 + g, d)
centred <- c(0, 5, 10, 40) - mean(d$dose)
slope <- summary(glht(cells, t(sizes * centred / sum(sizes * centred^2)), vcov = vcovHC(cells, "HC2")))$test
kendall <- cor.test(place, d$tied, method = "kendall", exact = FALSE)
armitage <- prop.trend.test(tapply(d$yes, d$g, sum), sizes, c(0, 5, 10, 40))
small <- data.frame(g = factor(rep(letters[1:3], each = 5)), y = round(rnorm(15, rep(c(0, 1, 3), each = 5)), 3))
of_rows <- function(table, p) p.adjust(apply(combn(3, 2), 2, function(rows) p(table[rows, ])), "holm")

results <- list(
  dunnett = cbind(confint(dunnett, calpha = adjusted_calpha(algorithm = precise))$confint,
                  summary(dunnett, test = adjusted(algorithm = precise))$test$pvalues),
  welch_dunnett = welch_dunnett,
  dunn = dunn(independence_test(rank(tied) ~ g, d), contrasts_of(sizes)),
  friedman_dunn = dunn(independence_test(ave(y, who, FUN = rank) ~ t | who, long), contrasts_of(rep(1, 4))),
  # In groups of equal size, Welch's t orders the arrangements as the difference in means does.
  permuted = p.adjust(apply(combn(letters[1:3], 2), 2, function(two)
    pvalue(oneway_test(y ~ g, droplevels(subset(small, g %in% two)), distribution = "exact"))), "holm"),
  proportions = c(na.omit(c(pairwise.prop.test(shares, correct = FALSE)$p.value))),
  fisher_pairs = of_rows(shares, function(x) fisher.test(x)$p.value),
  wider_pairs = of_rows(wider, function(x) chisq.test(x)$p.value),
  brunner_munzel = brunner_munzel(d$tied[d$g == "a"], d$tied[d$g == "d"]),
  tost_groups = tost(1.2, a, b), tost_pairs = tost(1, visits[, 1], visits[, 2], paired = TRUE),
  tost_one = tost(0.6, visits[, 1], mu = 0.2),
  slope = list(estimate = slope$coefficients, statistic = slope$tstat),
  jonckheere = list(effect_size = kendall$estimate, statistic = kendall$statistic, p_value = kendall$p.value),
  armitage = list(statistic = sqrt(armitage$statistic), p_value = armitage$p.value)
)
writeLines(toJSON(list(groups = d, small = small, visits = visits, shares = shares, wider = wider,
                       results = rapply(results, unname, how = "replace")),
                  dataframe = "columns", digits = NA, auto_unbox = TRUE),
           "tests/reference/follow_ups.json")
