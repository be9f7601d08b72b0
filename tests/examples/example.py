from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    """A call on samples. Together, a function's examples move every option off its default."""

    function: Callable
    samples: list[str]
    options: dict
