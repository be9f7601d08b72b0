# Run from this folder: Rscript regression.R. Writes the table too, so that both sides read the same.
suppressMessages({library(sandwich); library(emmeans); library(splines); library(jsonlite)})
set.seed(20)
n <- 120
d <- data.frame(
  bmi = round(rnorm(n, 27, 4), 1), age = round(runif(n, 20, 70)),
  smoker = factor(sample(c("no", "yes"), n, TRUE, c(0.6, 0.4))),
  region = factor(sample(c("east", "north", "west"), n, TRUE)),
  ward = factor(sample(sprintf("w%02d", 1:12), n, TRUE, 3:14)),
  w = round(runif(n, 0.5, 3), 2), years = round(runif(n, 0.5, 4), 1)
)
yes <- d$smoker == "yes"
d$cost <- round(exp(3 + 0.03 * d$bmi + 0.02 * d$bmi * yes + 0.01 * d$age + rnorm(n, 0, 0.3)), 2)
d$ill <- rbinom(n, 1, plogis(-3 + 0.08 * d$bmi + yes))
d$visits <- rnbinom(n, mu = d$years * exp(-1 + 0.03 * d$age + 0.4 * yes), size = 2)
d$rare <- ifelse(d$region == "west", 0, d$ill)
write.csv(d, "regression.csv", row.names = FALSE, quote = FALSE)

tight <- glm.control(1e-14, 100)
# Refitted from its own answer, since glm reports the weights of the step before its last.
fit <- function(formula, family) {
  start <- coef(glm(formula, family, d, control = tight))
  do.call(glm, list(formula, family, d, start = start, control = tight))
}
both <- function(m) list(
  estimate = coef(m), classic = sqrt(diag(vcov(m))), robust = sqrt(diag(vcovHC(m, "HC3"))),
  p_classic = coef(summary(m))[, 4], aic = AIC(m), deviance = deviance(m)
)
linear <- lm(cost ~ bmi + smoker + region + bmi:smoker, d)
logistic <- fit(ill ~ bmi + smoker + region + bmi:smoker, binomial)
count <- fit(visits ~ age + smoker + offset(log(years)), poisson)
ancova <- lm(cost ~ region + bmi + age, d)
curved <- lm(log(cost) ~ ns(age, 3) * smoker + bmi, d)
means <- emmeans(ancova, "region", vcov. = vcovHC(ancova, "HC3"))
new <- data.frame(bmi = c(22, 45), age = c(30, 80), smoker = c("no", "yes"), region = c("west", "east"))
within <- emtrends(linear, "smoker", "bmi", vcov. = vcovHC(linear, "HC3"))
plain <- fit(ill ~ smoker + bmi + region, binomial)
gap <- function(b) diff(sapply(c("no", "yes"), function(level) {
  mean(plogis(model.matrix(plain$formula, transform(d, smoker = factor(level, c("no", "yes")))) %*% b))
}))
slope <- numDeriv::grad(gap, coef(plain))

out <- list(
  linear = both(linear), logistic = both(logistic), count = both(count),
  weighted = both(lm(cost ~ bmi + smoker, d, weights = w)),
  crossed = both(lm(cost ~ smoker * region, d)), numbers = both(lm(cost ~ bmi * age, d)),
  r_squared = c(summary(linear)$r.squared, summary(linear)$adj.r.squared),
  pseudo_r_squared = c(1 - logistic$deviance / logistic$null.deviance, 1 - count$deviance / count$null.deviance),
  terms = car::Anova(linear)[1:4, "F value"], logistic_terms = car::Anova(logistic, test = "Wald")[, 3],
  nested = anova(lm(cost ~ bmi + region, d), linear)[2, "Pr(>F)"],
  nested_logistic = anova(fit(ill ~ bmi + region, binomial), logistic, test = "LRT")[2, "Pr(>Chi)"],
  means = as.list(summary(means)[c("emmean", "SE", "lower.CL")]),
  pairs = as.list(summary(pairs(means), infer = TRUE)[c("estimate", "SE", "lower.CL", "p.value")]),
  slopes = as.list(summary(within)[c("bmi.trend", "lower.CL")]),
  risk_difference = c(gap(coef(plain)), sqrt(slope %*% vcov(plain) %*% slope)),
  odds_ratios = exp(c(coef(plain)[2], coef(fit(ill ~ smoker, binomial))[2])),
  curved = exp(cbind(predict(curved, new, interval = "confidence"), predict(curved, new, interval = "prediction")[, 2:3])),
  cooks = sort(cooks.distance(linear), TRUE)[1:5], cooks_logistic = sort(cooks.distance(logistic), TRUE)[1:5],
  inflation = car::vif(ancova)[, 3]^2
)
writeLines(toJSON(out, digits = 12, auto_unbox = TRUE), "regression.json")
