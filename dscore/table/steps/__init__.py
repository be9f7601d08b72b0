"""Preparation steps: each turns a table into a table."""

__all__: list[str] = []
