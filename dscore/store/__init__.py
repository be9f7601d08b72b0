"""Where share links and working copies are kept."""
