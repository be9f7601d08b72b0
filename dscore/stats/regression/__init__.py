"""Linear, logistic and count regression. docs/methods/regression.md has the formulas."""
