"""The widgets of the Bootstrap page."""
