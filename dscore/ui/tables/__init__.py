"""The sections of the Charts & Tables page that make tables."""
