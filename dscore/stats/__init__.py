"""Describing, distributions, hypothesis tests and resampling."""
