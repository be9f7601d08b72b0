"""The widgets of the Hypothesis Tests page."""
