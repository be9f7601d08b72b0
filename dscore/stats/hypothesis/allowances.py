"""What a recommended test allows for, beyond the textbook one: the values' shape, and time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.stats.groups import choose_levels
from dscore.stats.hypothesis.contrast import Contrast
from dscore.stats.hypothesis.null_simulation import NullSimulation
from dscore.stats.hypothesis.result import HypothesisTest
from dscore.stats.ranks import ranks_of
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    find_timeline,
    serial_cautions,
    serial_in_groups,
)
from dscore.table.columns import Level, numbers


@dataclass(frozen=True)
class Allowances:
    """With neither, a test is the textbook one."""

    simulation: NullSimulation | None = None
    serial: SerialCorrelation | None = None

    def applied(self, contrast: Contrast, weights: Floats) -> Contrast:
        """`weights` say how the contrast combines the simulated groups."""
        if self.serial:
            error = contrast.error * math.sqrt(self.serial.variance_factor)
            contrast = replace(contrast, error=error, dof=min(contrast.dof, self.serial.dof))
        if self.simulation and contrast.error:
            calibration = self.simulation.for_contrast(weights, contrast.dof)
            contrast = replace(contrast, calibration=calibration)
        return contrast

    def stated(self, result: HypothesisTest, classic_p_value: float | None) -> HypothesisTest:
        """`result`, saying what was allowed for, and the p-value without it."""
        if not (self.simulation or self.serial):
            return result
        return replace(
            result,
            classic_p_value=classic_p_value,
            resamples=self.simulation.resamples if self.simulation else None,
            calibrated=self.simulation is not None,
            serial_correlation=self.serial,
            cautions=result.cautions + serial_cautions(self.serial),
        )


def serial_between_groups(
    data: pd.DataFrame, value: str, by: str, labels: Sequence[Level], serial: bool, *, ranks: bool
) -> SerialCorrelation | None:
    timeline = find_timeline(data, serial)
    if timeline is None:
        return None
    codes = choose_levels(data, by, labels).codes
    values = np.where(codes >= 0, numbers(data, value), np.nan)
    return serial_in_groups(timeline, ranks_of(values) if ranks else values, codes)
