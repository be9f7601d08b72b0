"""Views of the Tree/Forest page."""
