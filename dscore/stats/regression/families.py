"""The three families. Each has its canonical link, so a row's weight is its variance."""

from typing import Any, Literal, Protocol

import numpy as np

from dscore.core.arrays import Floats

FamilyName = Literal["linear", "logistic", "count"]

_LARGEST_LOG = 300.0  # its exponential can still be squared


class Family(Protocol):
    def link(self, mean: Any) -> Any: ...

    def mean(self, linear: Any) -> Any: ...

    def variance(self, mean: Any) -> Any:
        """Also the slope of the mean against the linear predictor."""

    def loss(self, actual: Floats, linear: Floats, mean: Floats) -> Floats:
        """Each row's deviance, but for a part that no coefficient changes."""

    def least_loss(self, actual: Floats) -> Floats:
        """That part: the loss of a perfect prediction."""

    def skew(self, mean: Floats) -> Floats:
        """The slope of the variance against the mean, for Firth's adjustment."""


class _Linear:
    def link(self, mean: Any) -> Any:
        return mean

    def mean(self, linear: Any) -> Any:
        return linear

    def variance(self, mean: Any) -> Any:
        return np.ones_like(mean)

    def loss(self, actual: Floats, linear: Floats, mean: Floats) -> Floats:
        return np.square(actual - mean)

    def least_loss(self, actual: Floats) -> Floats:
        return np.zeros(len(actual))

    def skew(self, mean: Floats) -> Floats:
        return np.zeros(len(mean))


class _Logistic:
    def link(self, mean: Any) -> Any:
        with np.errstate(divide="ignore"):
            return np.log(mean) - np.log1p(-mean)

    def mean(self, linear: Any) -> Any:
        return 1 / (1 + np.exp(np.minimum(-linear, _LARGEST_LOG)))

    def variance(self, mean: Any) -> Any:
        return mean * (1 - mean)

    def loss(self, actual: Floats, linear: Floats, mean: Floats) -> Floats:
        bounded = np.maximum(linear, -_LARGEST_LOG)  # as it was for the mean
        return 2 * (bounded - actual * linear - np.log(mean))

    def least_loss(self, actual: Floats) -> Floats:
        return np.zeros(len(actual))

    def skew(self, mean: Floats) -> Floats:
        return 1 - 2 * mean


class _Count:
    def link(self, mean: Any) -> Any:
        return np.log(mean)

    def mean(self, linear: Any) -> Any:
        return np.exp(np.minimum(linear, _LARGEST_LOG))

    def variance(self, mean: Any) -> Any:
        return mean

    def loss(self, actual: Floats, linear: Floats, mean: Floats) -> Floats:
        return 2 * (mean - actual * np.minimum(linear, _LARGEST_LOG))

    def least_loss(self, actual: Floats) -> Floats:
        return self.loss(actual, np.log(np.where(actual > 0, actual, 1)), actual)

    def skew(self, mean: Floats) -> Floats:
        return np.ones(len(mean))


FAMILIES: dict[str, Family] = {"linear": _Linear(), "logistic": _Logistic(), "count": _Count()}
