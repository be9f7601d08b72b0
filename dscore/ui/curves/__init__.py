"""The widgets of the ROC & Lift page."""
