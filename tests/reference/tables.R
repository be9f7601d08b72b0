# Rscript tests/reference/tables.R > tests/reference/tables.json
suppressMessages({library(jsonlite); library(survey); library(psych)})
set.seed(19)

n <- 120
trait <- rnorm(n)
item <- function(sign) pmin(5, pmax(1, round(3 + sign * trait + rnorm(n, sd = 0.9))))
data <- data.frame(
  g = sample(c("a", "b", "c"), n, TRUE), arm = sample(c("new", "old"), n, TRUE),
  hit = ifelse(runif(n) < plogis(trait), "yes", "no"), y = round(50 + 8 * trait + rnorm(n), 2),
  w = round(exp(rnorm(n, 3, 0.5)), 1), q1 = item(1), q2 = item(1), q3 = item(-1), q4 = item(1)
)
data$y[c(4, 40, 77)] <- NA
data$q2[c(5, 6)] <- NA
design <- svydesign(ids = ~1, weights = ~w, data = data)
known <- subset(design, !is.na(y))
groups <- split(data$y, data$g)

by_group <- function(statistic) lapply(c("a", "b", "c"), function(level) {
  own <- subset(known, g == level)
  found <- statistic(~y, own)
  c(coef(found), confint(found, df = degf(own)), SE(found))
})
# Woodruff's interval around a half. svyquantile's own is around the share at or below the median.
medians <- lapply(c("a", "b", "c"), function(level) {
  own <- subset(known, g == level)
  at <- function(shares) unname(coef(svyquantile(~y, own, shares, qrule = "hf2", ci = FALSE)))
  reach <- qt(0.975, degf(own)) * SE(svymean(own$variables$y <= at(0.5), own))[1]
  at(0.5 + c(0, -reach, reach))
})
# Weighted midranks. svyranktest's own depend on the order of tied rows.
midrank <- sapply(data$q1, function(x) sum(data$w * ((data$q1 < x) + (data$q1 == x) / 2)))
shares <- svyby(~I(hit == "yes"), ~g, design, svymean)
outcome <- I(hit == "yes") ~ I(arm == "new")
slope <- function(family) coef(summary(svyglm(outcome, design, family = family)))[2, 1:2]

# Yang and Dalton's standardised difference, from its matrix formula.
level_smd <- function(p, q) {
  covariance <- (diag(p) - outer(p, p) + diag(q) - outer(q, q))[-1, -1] / 2
  sqrt(drop((p - q)[-1] %*% solve(covariance, (p - q)[-1])))
}
smd <- function(means, variances) abs(diff(means)) / sqrt(mean(variances))
plain <- prop.table(table(data$arm, data$g), 1)
weighted <- prop.table(svytable(~arm + g, design), 1)

items <- na.omit(transform(data[c("q1", "q2", "q3", "q4", "w")], q3 = 6 - q3))
scale <- psych::alpha(items[1:4], warnings = FALSE)
feldt <- psych::alpha.ci(scale$total$raw_alpha, nrow(items), 4, digits = 12)
scored <- subset(update(design, r3 = 6 - q3, s = q1 + q2 + 6 - q3 + q4), !is.na(s))
moments <- svymean(~q1 + q2 + r3 + q4 + s + I(q1^2 + q2^2 + r3^2 + q4^2) + I(s^2), scored)
names(moments) <- c("m1", "m2", "m3", "m4", "s", "squares", "s2")
weighted_alpha <- svycontrast(
  moments, quote(4 / 3 * (1 - (squares - m1^2 - m2^2 - m3^2 - m4^2) / (s2 - s^2)))
)

cat(toJSON(list(
  data = data,
  t = unname(lapply(groups, function(y) c(mean(y, na.rm = TRUE), t.test(y)$conf.int))),
  wilson = unname(lapply(split(data$hit == "yes", data$g), function(x)
    c(mean(x), prop.test(sum(x), length(x), correct = FALSE)$conf.int))),
  means = by_group(svymean), totals = by_group(svytotal), medians = medians,
  sds = sapply(c("a", "b", "c"), function(level) sqrt(coef(svyvar(~y, subset(known, g == level))))),
  shares = unname(cbind(shares[, 3], shares[, 5])),
  counts = unname(cbind(coef(svytotal(~g, design)), SE(svytotal(~g, design)))),
  table = unclass(unname(svytable(~g + hit, design))),
  chi_squared = chisq.test(data$g, data$hit)$p.value,
  rao_scott = unname(svychisq(~g + hit, design)$p.value),
  log_odds_ratio = slope(quasibinomial()), log_risk_ratio = slope(quasipoisson()),
  smd = list(
    y = smd(tapply(data$y, data$arm, mean, na.rm = TRUE), tapply(data$y, data$arm, var, na.rm = TRUE)),
    g = level_smd(plain[1, ], plain[2, ])),
  weighted_smd = list(
    y = smd(svyby(~y, ~arm, known, svymean)$y, svyby(~y, ~arm, known, svyvar)$y),
    g = level_smd(weighted[1, ], weighted[2, ])),
  wald = drop(regTermTest(svyglm(y ~ g, design), ~g)$p),
  ranks = unname(drop(svyttest(rank ~ arm, update(design, rank = midrank))$p.value)),
  alpha = c(scale$total$raw_alpha, feldt$lower.ci, feldt$upper.ci),
  items = list(mean = scale$item.stats$mean, sd = scale$item.stats$sd,
               item_rest = scale$item.stats$r.drop, alpha_if_dropped = scale$alpha.drop$raw_alpha),
  weighted_alpha = c(coef(weighted_alpha), SE(weighted_alpha))
), digits = NA, auto_unbox = TRUE, dataframe = "columns", na = "null"))
