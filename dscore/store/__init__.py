"""Where projects and share links are kept."""
