"""Examples of the preparation steps."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
