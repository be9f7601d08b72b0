"""The widgets of the Tree/Forest page."""
