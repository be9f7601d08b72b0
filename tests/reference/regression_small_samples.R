# Run from this folder, after regression.R: Firth's estimates, and CR2 errors with their dof.
suppressMessages({library(logistf); library(jsonlite)})
d <- read.csv("regression.csv", stringsAsFactors = TRUE)
tight <- logistf.control(maxit = 500, lconv = 1e-12, gconv = 1e-11, xconv = 1e-11)
firth <- logistf(rare ~ bmi + region, d, control = tight,
                 plcontrol = logistpl.control(maxit = 1000, lconv = 1e-11, xconv = 1e-11))

# CR2 by brute force, with every n by n matrix written out (Bell and McCaffrey 2002), and the
# approximate Hotelling test of Tipton and Pustejovsky (2015).
linear <- lm(cost ~ bmi + smoker + region, d)
X <- model.matrix(linear); M <- solve(crossprod(X)); R <- diag(nrow(X)) - X %*% M %*% t(X)
inverse_root <- function(S) with(eigen(S, TRUE), vectors %*% diag(values^-0.5, nrow(S)) %*% t(vectors))
# For each cluster, the matrix that turns y into its corrected share of the coefficients' error.
P <- lapply(split(seq_len(nrow(X)), d$ward), function(i)
  M %*% t(X[i, , drop = FALSE]) %*% inverse_root(R[i, i, drop = FALSE]) %*% R[i, , drop = FALSE])
V <- Reduce(`+`, lapply(P, function(p) tcrossprod(p %*% d$cost)))
wishart_dof <- function(j) {
  unit <- lapply(P, function(p) inverse_root(M[j, j, drop = FALSE]) %*% p[j, , drop = FALSE])
  total <- 0
  for (a in unit) for (b in unit) {
    G <- a %*% t(b)
    total <- total + sum(G * t(G)) + sum(diag(G))^2
  }
  length(j) * (length(j) + 1) / total
}
error <- sqrt(diag(V)); dof <- sapply(1:5, wishart_dof)
eta <- wishart_dof(4:5); wald <- coef(linear)[4:5] %*% solve(V[4:5, 4:5], coef(linear)[4:5])
out <- list(
  firth = list(estimate = coef(firth), error = sqrt(diag(vcov(firth))), low = firth$ci.lower,
               high = firth$ci.upper, p_value = firth$prob),
  cr2 = list(error = error, dof = dof, p_value = 2 * pt(-abs(coef(linear) / error), dof),
             joint = pf(c(wald) * (eta - 1) / (2 * eta), 2, eta - 1, lower.tail = FALSE))
)
writeLines(toJSON(out, digits = 12, auto_unbox = TRUE), "regression_small_samples.json")
