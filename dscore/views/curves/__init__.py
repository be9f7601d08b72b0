"""Views of ROC, lift and thresholds."""
