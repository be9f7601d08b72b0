"""ROC, lift and thresholds: how good a score is."""

__all__: list[str] = []
