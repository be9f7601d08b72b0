"""Hypothesis tests and plans, in words and figures."""
