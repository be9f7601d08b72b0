"""The views of feature selection."""
