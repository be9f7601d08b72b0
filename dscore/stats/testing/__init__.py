"""Hypothesis tests and planning."""

__all__: list[str] = []
