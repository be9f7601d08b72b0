"""Examples of the charts."""

EXAMPLES = []
