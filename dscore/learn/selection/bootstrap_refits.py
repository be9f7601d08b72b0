"""Forests refitted on bootstrap samples, and paired comparisons of their held-out errors."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import run_chunks
from dscore.core.randomness import random_state
from dscore.learn.scoring import row_losses
from dscore.learn.selection.forests import forest_predictions, tuned_leaf
from dscore.learn.target import Target
from dscore.learn.trees.encoding import EncodedFeatures
from dscore.learn.trees.ensemble import Hyperparameters
from dscore.stats.intervals import t_interval

_ROUNDING = 1e-12

Errors = list[Floats]  # for each bootstrap sample, the error on each row that it left out


@dataclass(frozen=True)
class Loss:
    """How much the held-out error rises from one model to another."""

    loss: float
    low: float
    high: float
    p_value: float


@dataclass(frozen=True)
class BootstrapRefits:
    """Every model is fitted on the same samples and scored on the same rows, so errors pair up."""

    encoded: EncodedFeatures
    target: Target  # with no blanks
    draws: Integers  # samples x rows: how often each row was drawn
    sample_params: Sequence[Hyperparameters]

    def errors(self, models: Sequence[Sequence[int]]) -> Iterator[Errors]:
        """The out-of-bag errors of each model, which is given as the positions of its features."""
        samples = range(len(self.draws))
        fits = run_chunks(_refit, self, [(model, sample) for model in models for sample in samples])
        return (list(islice(fits, len(samples))) for _ in models)

    def mean(self, errors: Errors) -> float:
        return float(self._by_row(errors).mean())

    def compare(self, before: Errors, after: Errors, confidence: float) -> Loss:
        """The mean rise in error, counting each row once however often it was scored.

        Its variance is that between rows plus that between refits, with Satterthwaite's degrees of
        freedom. Errors are taken in units of the target's variance, so that no square overflows.
        """
        unit = float(self.target.values.var()) if self.target.is_numeric else 1.0
        rises = [(new - old) / unit for old, new in zip(before, after, strict=True)]
        by_row = self._by_row(rises)
        by_refit = np.array([each.mean() for each in rises if len(each)])
        parts = [float(each.var(ddof=1)) / len(each) for each in (by_row, by_refit)]
        loss, error = float(by_row.mean()), sqrt(sum(parts))
        if max(abs(loss), error) < _ROUNDING:
            return Loss(0.0, 0.0, 0.0, 1.0)
        error = max(error, _ROUNDING)
        share = parts[1] / error**2
        dof = 1 / (share**2 / (len(by_refit) - 1) + (1 - share) ** 2 / (len(by_row) - 1))
        low, high = t_interval(loss, error, dof, confidence)
        p_value = 2 * float(scipy.special.stdtr(dof, -abs(loss) / error))
        return Loss(loss * unit, low * unit, high * unit, p_value)

    def without(self, dropped: Collection[int]) -> list[int]:
        return [column for column in range(len(self.encoded.features)) if column not in dropped]

    def _by_row(self, values: Errors) -> Floats:
        sums, left_out = np.zeros(self.draws.shape[1]), self.draws == 0
        for rows, each in zip(left_out, values, strict=True):
            sums[rows] += each
        times = left_out.sum(axis=0)
        means: Floats = sums[times > 0] / times[times > 0]
        return means


def plan_refits(
    encoded: EncodedFeatures, target: Target, params: Hyperparameters, resamples: int
) -> BootstrapRefits:
    """Draw the samples, and tune the leaf size within each."""
    from dscore.stats.bootstrap.draws import fill_counts

    draws = np.empty((resamples, len(target.rows)), dtype=np.uint8)
    for sample, counts in enumerate(draws):
        fill_counts(counts, int(params.seed), sample)
    seeds = random_state(params.seed).randint(2**31, size=resamples).tolist()
    untuned = BootstrapRefits(
        encoded, target, draws, [replace(params, seed=seed) for seed in seeds]
    )
    return replace(untuned, sample_params=list(run_chunks(_tune, untuned, range(resamples))))


def _tune(refits: BootstrapRefits, sample: int) -> Hyperparameters:
    counts, params = refits.draws[sample], refits.sample_params[sample]
    rows = np.repeat(refits.target.rows, counts)
    columns = range(len(refits.encoded.features))
    return tuned_leaf(refits.encoded, refits.target, params, rows, columns)


def _refit(refits: BootstrapRefits, fit: tuple[Sequence[int], int]) -> Floats:
    columns, sample = fit
    target, counts = refits.target, refits.draws[sample]
    train, held_out = np.repeat(target.rows, counts), target.rows[counts == 0]
    params = refits.sample_params[sample]
    predictions = forest_predictions(refits.encoded, target, params, train, held_out, columns)
    return row_losses(target, held_out, predictions)
