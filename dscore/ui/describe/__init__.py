"""The parts of the Upload & Describe page."""
