"""Examples of the Tree/Forest page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
