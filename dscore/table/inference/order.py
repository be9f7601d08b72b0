"""The natural order of levels, and the scores of those that form a rating scale."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from dscore.table.inference import vocabulary

MOST_STEPS = 12  # of a rating scale
MOST_LEVELS = 2_000  # more than these are not read as a list, and keep their order
_NUMBER = re.compile(r"((?:(?<![^\s(\[])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:[.,]\d+)?)")
_THOUSANDS = re.compile(r"(?<=\d)(?<!^0),(?=\d{3}(?!\d))")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_NUMBERED = "numbered"  # the name of any scale whose answers carry their own scores
_SEQUENCES = (*vocabulary.SEQUENCES, ", ".join(x.replace(" ", "|") for x in vocabulary.MONTHS))


def natural_order(labels: Sequence[str]) -> list[str]:
    """Scales, phases, weekdays and months in their own order, and numbers within text by size.

    Labels that are none of these keep the order in which they came.
    """
    if not 1 < len(labels) <= MOST_LEVELS:
        return list(labels)
    answers = [label for label in labels if not vocabulary.NON_ANSWER.match(label)]
    keys: Sequence[Any] | None = scale_steps(answers)[1] or _word_keys(answers)
    treated = [label for label in answers if not vocabulary.UNTREATED.match(label)]
    if keys is None and len(treated) > 1 and (steps := scale_steps(treated)[1]):
        step_of = dict(zip(treated, steps, strict=True))
        keys = [step_of.get(label, -math.inf) for label in answers]
    if keys is None and any(map(_NUMBER.search, answers)):
        keys = [(not vocabulary.UNTREATED.match(x), _number_key(x)) for x in answers]
    if keys is None:
        return list(labels)
    places = sorted(range(len(answers)), key=keys.__getitem__)
    return list(dict.fromkeys([*(answers[place] for place in places), *labels]))


def is_scale(labels: Sequence[str]) -> bool:
    """Two levels, such as low and high, are too few to tell."""
    return len(set(scale_steps(labels)[1] or ())) > 2


def scale_name(labels: Sequence[str]) -> str | None:
    """What identifies the rating scale that all these labels belong to, if there is one."""
    return scale_steps(labels)[0]


def scale_scores(labels: Sequence[str]) -> dict[str, int] | None:
    """Each label's place, from 1, on the whole scale, some steps of which may not have occurred."""
    scale, steps = scale_steps(labels)
    if scale is None or steps is None:
        return None
    if scale == _NUMBERED:
        return dict(zip(labels, steps, strict=True))
    whole = _two_pole_steps(set(steps)) if scale in vocabulary.POLES else _steps(scale, set(steps))
    return {label: whole.index(step) + 1 for label, step in zip(labels, steps, strict=True)}


def scale_steps(labels: Sequence[str]) -> tuple[str | None, list[int] | None]:
    if not 0 < len(labels) <= 3 * MOST_STEPS:  # a step may have several spellings
        return None, None
    numbered = [x for label in labels if (x := vocabulary.NUMBERED_ANSWER.fullmatch(label))]
    if len(numbered) == len(labels):
        scale = scale_name([x[2] for x in numbered if x[2]])
        return (_NUMBERED, [int(x[1]) for x in numbered]) if scale else (None, None)
    phrases = [" ".join(_WORD.findall(label.lower())) for label in labels]
    sided = [phrase for phrase in phrases if not vocabulary.MIDPOINT.fullmatch(phrase)]
    for poles in vocabulary.POLES:
        steps = _two_pole_scale(poles)
        if all(phrase in steps for phrase in sided):
            return poles, [steps.get(phrase, 0) for phrase in phrases]
    # "Slightly important" and "very important" differ only in their strength.
    for spelt in phrases, [" ".join(words) for words in _without_shared_words(labels)]:
        if "" in spelt and len(set(spelt)) < 3:  # "fraud" and "not fraud" are no scale
            continue
        for scale in vocabulary.ONE_POLE_SCALES:
            if all(phrase in _places(scale) for phrase in spelt):
                return scale, [_places(scale)[phrase] for phrase in spelt]
    return None, None


@cache
def _places(sequence: str) -> dict[str, int]:
    steps = enumerate(sequence.replace("*", "").split(", "))
    return {spelling: place for place, step in steps for spelling in step.split("|")}


@cache
def _two_pole_scale(poles: str) -> dict[str, int]:
    """Each phrase's signed strength. The midpoint is 0."""
    return {
        phrase.strip(): (2 * side - 1) * (strength + 1)
        for pole, side in _places(poles).items()
        for adverb, strength in _places(vocabulary.STRENGTHS).items()
        for phrase in (f"{adverb} {pole}", f"{pole} {adverb}")
    }


def _two_pole_steps(seen: set[int]) -> list[int]:
    """Such a scale is symmetric. It has five steps, unless what was seen shows otherwise."""
    plain, strong = (_places(vocabulary.STRENGTHS)[adverb] + 1 for adverb in ("", "very"))
    steps = seen | {-step for step in seen}
    if steps == seen and len(seen) > 2:
        return sorted(seen)
    for usual in (strong, plain) if max(steps) < strong else (plain, strong):
        if len(steps - {0}) < 4:
            steps |= {usual, -usual}
    return sorted(steps | {0})


def _steps(scale: str, seen: set[int]) -> list[int]:
    usual = {place for place, step in enumerate(scale.split(", ")) if step.startswith("*")}
    is_whole = len(seen) > 2 and min(seen) <= min(usual) and max(seen) >= max(usual)
    return sorted(seen if is_whole else seen | usual)


def _without_shared_words(labels: Sequence[str]) -> list[list[str]]:
    words = [_WORD.findall(label.lower()) for label in labels]
    shared = set(words[0]).intersection(*words) if words else set()
    return [[word for word in own if word not in shared] for own in words]


def _word_keys(labels: Sequence[str]) -> list[Any] | None:
    """Sort keys for labels such as "Jan 2024", "Q1 2024", "score before" or "week 2"."""
    years = [_YEAR.findall(label) for label in labels]
    dated = all(len(found) == 1 for found in years)
    rests = [_YEAR.sub("0", label) for label in labels] if dated else labels
    words = _without_shared_words(rests)
    keys: list[Any] | None = _phase_keys(rests, words)
    for places in map(_places, _SEQUENCES):
        if all(own and own[0] in places and all(map(str.isdigit, own[1:])) for own in words):
            keys = [(places[own[0]], list(map(int, own[1:]))) for own in words]
    if dated:
        return list(zip(years, keys or [_number_key(rest) for rest in rests], strict=True))
    return keys


def _phase_keys(labels: Sequence[str], words: list[list[str]]) -> list[Any] | None:
    """Numbered occasions, such as "week 2", fall between the phases before and those after."""
    places = _places(vocabulary.PHASES)
    phases = [next((places[word] for word in own if word in places), None) for own in words]
    unnamed = [label for label, phase in zip(labels, phases, strict=True) if phase is None]
    if len(unnamed) == len(labels) or not all(map(_NUMBER.search, unnamed)):
        return None
    return [
        (places["mid"] if phase is None else phase, _number_key(label))
        for label, phase in zip(labels, phases, strict=True)
    ]


def _number_key(label: str) -> tuple[Any, ...]:
    """Text and numbers in turn, so that g2 precedes g10, and "under 18" precedes "18-24"."""
    text = label.strip().lower()
    side = -1 if vocabulary.BELOW.match(text) else 1 if vocabulary.ABOVE.match(text) else 0
    parts = _NUMBER.split(text)
    if len(parts) == 1:
        return (text,)
    start = "" if side else parts[0].lstrip("$€£([ ")
    numbers = [
        float(_THOUSANDS.sub("", part).replace(",", ".").replace("−", "-")) for part in parts[1::2]
    ]
    units = [vocabulary.UNIT_SIZES.get(_first_word(part)) for part in parts[2::2]]
    # In "1-2 years" the first number has the unit of the second.
    size = next(filter(None, units), 1) if not start else 1
    return start, numbers[0] * size, side, list(zip(parts[2::2], [*numbers[1:], 0], strict=True))


def _first_word(text: str) -> str:
    word = re.split(r"[\W\d]", text.strip())[0]
    return word.removesuffix("s") or word
