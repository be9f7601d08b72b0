"""Hypothesis tests and planning."""
