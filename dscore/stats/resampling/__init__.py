"""The bootstrap, and the engine behind every resampled number."""

__all__: list[str] = []
