"""What is in a table."""

__all__: list[str] = []
