"""Examples of the Distribution Correction page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
