"""Charts: a mapping of columns, a summary of each cell, and a mark that draws it."""
