"""A line of the catalog."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dscore.views.view import View


@dataclass(frozen=True)
class Entry:
    """An analysis takes its tables (none, one or two) by position and its options by keyword."""

    function: Callable[..., Any]
    view: Callable[[Any], View]
    title: str
