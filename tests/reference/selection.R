# Rscript tests/reference/selection.R > tests/reference/selection.json
tables <- list(
  two_by_two = matrix(c(43, 9, 44, 4), 2, byrow = TRUE),
  four_by_three = matrix(c(30, 12, 8, 14, 25, 11, 9, 10, 41, 20, 20, 20), 4, byrow = TRUE),
  large = matrix(c(50200, 1800, 31000, 1010, 15500, 490), 3, byrow = TRUE)
)
bits <- function(counts) -sum((p <- counts[counts > 0] / sum(counts)) * log2(p))
by_chance <- function(counts) {
  n <- sum(counts)
  cell <- function(a, b) {
    k <- 1:min(a, b)
    sum(dhyper(k, a, n - a, b) * k / n * log2(n * k / a / b))
  }
  sum(outer(rowSums(counts), colSums(counts), Vectorize(cell)))
}
measure <- function(counts) {
  test <- chisq.test(counts, correct = FALSE)
  list(
    counts = counts,
    mutual_information = bits(rowSums(counts)) + bits(colSums(counts)) - bits(counts),
    chance = by_chance(counts),
    chi_squared = unname(test$statistic),
    dof = unname(test$parameter),
    p_value = test$p.value
  )
}
cat(jsonlite::toJSON(lapply(tables, measure), digits = I(15), auto_unbox = TRUE, pretty = TRUE), "\n")
