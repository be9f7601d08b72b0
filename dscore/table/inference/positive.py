"""Which level counts as a success, unless the user names one."""

from collections.abc import Sequence

from dscore.table.inference import vocabulary
from dscore.table.inference.guess import Guess


def likely_positive(labels: Sequence[object]) -> Guess[int]:
    """The level's place: by its meaning, or else the last. Never by counts, which chance moves."""
    words = [str(label).strip().lower() for label in labels]
    if set(words) <= {"0", "1"} and "1" in words:
        return Guess(words.index("1"), "it is 1", 2)
    yes = [place for place, word in enumerate(words) if vocabulary.POSITIVE_LEVEL.match(word)]
    negated = {prefix + word for prefix in vocabulary.NEGATING_PREFIXES for word in words}
    others = [
        place
        for place, word in enumerate(words)
        if not (vocabulary.NEGATIVE_LEVEL.match(word) or word in negated)
    ]
    if len(yes) == 1:
        return Guess(yes[0], "its name says so", 2)
    if len(others) == 1 < len(words):
        return Guess(others[0], "every other level says no", 2)
    return Guess((yes or others or [len(words) - 1])[-1], "it comes last", 0.5)
