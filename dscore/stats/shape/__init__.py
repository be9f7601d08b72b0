"""The shape of a column, and corrections to it."""

__all__: list[str] = []
