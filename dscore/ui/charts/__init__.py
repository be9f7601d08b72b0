"""The widgets of the Charts & Tables page."""
