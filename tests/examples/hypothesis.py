"""Examples of the Hypothesis Tests page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
