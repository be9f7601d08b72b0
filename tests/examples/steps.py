"""Examples of the preparation steps."""

import dscore
from tests.examples.example import Example

EXAMPLES = [Example(dscore.remove_columns, ["churn"], {"columns": ["age", "region"]})]
