"""ROC, lift and thresholds: how good a score is."""
