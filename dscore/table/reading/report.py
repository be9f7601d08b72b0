"""What reading a file found: the table, what was detected, and what is still open."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Question:
    """A column that can be read in two ways. It stays text until `option` is given."""

    column: str
    example: str
    option: str
    choices: dict[str, str]  # a value of the option: what the example would then mean


@dataclass(frozen=True)
class Unreadable:
    """Cells of a number or date column that held something else, and are now missing."""

    column: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    table: pd.DataFrame = field(repr=False)
    format: str = "text"
    questions: tuple[Question, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
