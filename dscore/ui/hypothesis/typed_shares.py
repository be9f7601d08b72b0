"""Expected shares, in the ways that people type them."""

import re
from collections.abc import Sequence

import streamlit as st

from dscore.core.errors import InputError
from dscore.ui.form import Form
from dscore.views import formats


def stated_shares(form: Form, count: int, linked: Sequence[float] | None) -> list[float] | None:
    """None for equal shares."""
    text = form.text(
        "stated shares",
        "Expected shares",
        ", ".join(map(str, linked or ())),
        help="One number per level, as shares (0.3, 0.7), fractions (1/6, 5/6), percentages "
        "(30, 70) or a ratio (3:7). Of two, the first is enough. Leave it empty for equal shares.",
    )
    shares = read_shares(text, count)
    if shares:
        st.caption(f"Read as {', '.join(map(formats.percent, shares))}.")
    return shares


def read_shares(text: str, count: int) -> list[float] | None:
    text = re.sub(r"\s*/\s*", "/", text)
    parts = [part for part in re.split(r"[\s,;:%]+", text) if part]
    spaced = [part.strip(",").replace(",", ".") for part in re.split(r"[\s;:%]+", text) if part]
    parts = spaced if len(parts) != count == len(spaced) else parts  # decimal commas
    if not parts:
        return None
    try:
        numbers = [list(map(float, part.split("/"))) for part in parts]
        if len(numbers) == 1 and _is_split(numbers[0], count):
            shares = numbers[0]
        else:
            shares = [
                top / bottom for top, bottom in ([*x, 1] if len(x) == 1 else x for x in numbers)
            ]
    except (ValueError, ZeroDivisionError):
        raise InputError("Write the expected shares as numbers, such as 30, 70 or 1/6.") from None
    if len(shares) == 1 and count == 2:
        first = shares[0] / 100 if shares[0] > 1 or "%" in text else shares[0]
        shares = [first, 1 - first]
    if len(shares) != count or not all(0 < share < 1e12 for share in shares):
        raise InputError(f"Give {count} expected shares, each above 0, or none for equal shares.")
    return shares if max(shares) < 1 else [share / sum(shares) for share in shares]


def _is_split(numbers: list[float], count: int) -> bool:
    """Whether numbers between slashes are a split, as 30/70 and 3/1 are, and not a fraction."""
    return len(numbers) == count and (count > 2 or sum(numbers) == 100 or numbers[0] >= numbers[1])
