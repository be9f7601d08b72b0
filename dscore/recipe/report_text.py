"""What the author writes around a report's results: its title, headings and paragraphs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from dscore.core.errors import InputError

Result = TypeVar("Result")

MOST_PASSAGES = 200


@dataclass(frozen=True)
class Passage:
    heading: str = ""
    text: str = ""  # a blank line starts a paragraph
    after: int = 0  # how many results come before it


@dataclass(frozen=True)
class ReportText:
    title: str = ""
    passages: tuple[Passage, ...] = ()

    def __post_init__(self) -> None:
        if len(self.passages) > MOST_PASSAGES:
            raise InputError(f"A report holds up to {MOST_PASSAGES} passages of text")

    def __bool__(self) -> bool:
        return bool(self.title or self.passages)

    def outline(self, results: Sequence[Result]) -> list[Result | Passage]:
        """The passages and the results, in the order read."""
        placed: list[tuple[int, Result | Passage]] = [(p.after, p) for p in self.passages]
        placed += enumerate(results)
        return [item for _, item in sorted(placed, key=lambda pair: pair[0])]

    def following(self, outline: Sequence[object]) -> "ReportText":
        """With the passages of a changed outline."""
        passages: list[Passage] = []
        for position, item in enumerate(outline):
            if isinstance(item, Passage):
                passages.append(replace(item, after=position - len(passages)))
        return replace(self, passages=tuple(passages))

    def keeping(self, kept: Sequence[bool]) -> "ReportText":
        """For a report of only the results that are `kept`."""
        return self.following([item for item in self.outline(kept) if item is not False])
