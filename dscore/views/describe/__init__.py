"""Views of the Upload & Describe page."""
