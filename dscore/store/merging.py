"""A three-way merge of what two tabs did to one project since they last agreed on it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from dscore.recipe.report_text import MOST_PASSAGES, ReportText
from dscore.store.work import Work

Item = TypeVar("Item")

_ABSENT = object()


def merged_work(base: Work, mine: Work, theirs: Work) -> Work:
    """Both sides' changes. Where both changed one thing, `mine` is the later, and wins."""
    return Work(
        source=theirs.source if mine.source == base.source else mine.source,
        second=theirs.second if mine.second == base.second else mine.second,
        attachment=theirs.attachment if mine.attachment == base.attachment else mine.attachment,
        steps=tuple(_merged_list(base.steps, mine.steps, theirs.steps)),
        settings=_merged_dict(base.settings, mine.settings, theirs.settings),
        journal=_merged_dict(base.journal, mine.journal, theirs.journal),
        figure_edits=_merged_dict(base.figure_edits, mine.figure_edits, theirs.figure_edits),
        pins=_merged_list(base.pins, mine.pins, theirs.pins),
        report=_merged_text(base.report, mine.report, theirs.report),
    )


def _merged_text(base: ReportText, mine: ReportText, theirs: ReportText) -> ReportText:
    passages = _merged_list(base.passages, mine.passages, theirs.passages)
    title = theirs.title if mine.title == base.title else mine.title
    return ReportText(title, tuple(passages[:MOST_PASSAGES]))


def _merged_dict(base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any]) -> Any:
    merged = {}
    for key in theirs | mine:
        old, my, their = (side.get(key, _ABSENT) for side in (base, mine, theirs))
        if isinstance(my, dict) and isinstance(their, dict):
            merged[key] = _merged_dict(old if isinstance(old, dict) else {}, my, their)
        elif (value := their if my == old else my) is not _ABSENT:
            merged[key] = value
    return merged


def _merged_list(base: Sequence[Item], mine: Sequence[Item], theirs: Sequence[Item]) -> list[Item]:
    if mine == base or theirs == base:
        return list(theirs if mine == base else mine)
    if len(mine) == len(base):  # I edited or reordered: each takes the place of the one before it
        merged = [mine[base.index(item)] if item in base else item for item in theirs]
    else:
        merged = [item for item in theirs if item in mine or item not in base]
    return merged + [item for item in mine if item not in base and item not in merged]
