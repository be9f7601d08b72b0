"""Examples of the Feature Selection page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
