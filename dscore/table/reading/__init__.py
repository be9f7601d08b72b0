"""Files as people save them, read into tables."""

__all__: list[str] = []
