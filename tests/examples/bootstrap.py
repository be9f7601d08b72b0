"""Examples of the Bootstrap page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
