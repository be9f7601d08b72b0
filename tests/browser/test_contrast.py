"""Buttons can be read in both themes."""

import re

import pytest

pytestmark = pytest.mark.thorough

_COLOURS = """button => [button, document.querySelector('[data-testid=stApp]')]
  .map(getComputedStyle).flatMap(style => [style.color, style.backgroundColor])"""


def luminance(rgb):
    """As WCAG 2 defines it."""
    parts = [part / 255 for part in rgb]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(button):
    ink, fill, _, page = (
        [*map(float, re.findall(r"[\d.]+", text)), 1] for text in button.evaluate(_COLOURS)
    )
    behind = [
        fill[3] * own + (1 - fill[3]) * under for own, under in zip(fill[:3], page, strict=False)
    ]
    darker, lighter = sorted([luminance(ink[:3]), luminance(behind)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_buttons_have_enough_contrast(visit, dark):
    visitor = visit(dark=dark)
    visitor.press("Iris flowers")
    visitor.go("Hypothesis Tests")
    assert contrast(visitor.page.locator("button[data-selected=true]").first) >= 4.5
    visitor.press("Share")
    assert contrast(visitor.page.get_by_role("button", name="Create link")) >= 4.5
