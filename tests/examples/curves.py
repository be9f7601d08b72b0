"""Examples of the ROC & Lift page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
