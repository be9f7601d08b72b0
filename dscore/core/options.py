"""Checks on options. Each error names the option, the rule and the value given."""

import math
import sys
from numbers import Integral, Real
from typing import Literal, cast, get_args

from dscore.core.errors import InputError
from dscore.core.limits import check_limit

Alternative = Literal["two_sided", "greater", "less"]

DEFAULT_SEED = 0
LARGEST_SEED = 2**32 - 1

_LARGEST = sys.float_info.max  # a whole number can be larger than any float


def check_choice(name: str, value: object, choices: object) -> None:
    """`choices` is the option's `Literal` type."""
    allowed = get_args(choices)
    if value not in allowed:
        raise InputError(f"{name} must be one of {', '.join(map(str, allowed))}, not {value!r}.")


def check_number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> None:
    """A finite number strictly between the bounds."""
    real = isinstance(value, Real) and not isinstance(value, bool)
    if not (real and max(low, -_LARGEST) < cast(float, value) < min(high, _LARGEST)):
        above = f" above {low:g}" if low > -math.inf else ""
        below = f" below {high:g}" if high < math.inf else ""
        rule = f"{above} and{below}" if above and below else above + below
        raise InputError(f"{name} must be a finite number{rule}, not {value!r}.")


def check_whole(name: str, value: object, low: int, high: float = math.inf) -> None:
    """A whole number from `low` to `high`, both included."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        rule = f"from {low:,} to {high:,}" if high < math.inf else f"of at least {low:,}"
        raise InputError(f"{name} must be a whole number {rule}, not {value!r}.")


def check_confidence(confidence: float) -> None:
    check_number("confidence", confidence, 0, 1)
    if min(confidence, 1 - confidence) < 1e-12:
        raise InputError(f"confidence must be further from 0 and 1 than {confidence!r}.")


def check_seed(seed: int) -> None:
    check_whole("seed", seed, 0, LARGEST_SEED)


def check_resamples(resamples: int) -> None:
    check_whole("resamples", resamples, 10)
    check_limit("resamples", resamples)
