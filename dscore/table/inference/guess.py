"""A guess, and the one rule for what follows from it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Value = TypeVar("Value")

CLEAR = 1.0


@dataclass(frozen=True)
class Guess(Generic[Value]):
    """The likeliest answer to a question about a file or a column.

    Attributes
    ----------
    value : object
        The answer.
    reason : str
        Its evidence, as words that can follow "because".
    margin : float
        Its lead over the next best answer: 0 for a tie, 1 for just enough to act on, and infinity
        for what the user or the file states.
    is_clear : bool
        A clear guess acts and says so. A narrow one keeps all the data and asks.
    """

    value: Value
    reason: str
    margin: float

    @property
    def is_clear(self) -> bool:
        return self.margin >= CLEAR
