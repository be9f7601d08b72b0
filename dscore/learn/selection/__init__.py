"""Which columns matter."""

__all__: list[str] = []
