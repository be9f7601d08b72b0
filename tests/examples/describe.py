"""Examples of the Upload & Describe page's analyses."""

from tests.examples.example import Example

EXAMPLES: list[Example] = []
