"""The widgets of the Regression page."""
