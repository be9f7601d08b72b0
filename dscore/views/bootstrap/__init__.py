"""Bootstrap results in words and figures."""
