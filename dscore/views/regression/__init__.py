"""The views of regression results."""
