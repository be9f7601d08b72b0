"""Docstring entries that the regression functions share.

[data]
data : DataFrame
    The table. Rows with a blank in any column that the model uses are left out.
target : str
    The column to explain: numbers, two classes, or counts.
features : list of str
    The columns to explain it with: numbers or categories.

[settings]
settings : dict, optional
    Any other options of `regression` but `confidence`, such as ``{"interactions": [["a", "b"]]}``.

[confidence]
confidence : float
    The level of the intervals, between 0 and 1.

[model]
model : ModelSummary
    The family, terms and kind of standard errors, and the blanks in each column.
n_used, n_excluded : int
    The rows used, and those left out for a blank.
cautions : tuple of str
    Reasons to doubt the result, and allowances that were made.
"""

from dscore.core.docstrings import entry_filler

with_shared_entries = entry_filler(__doc__)
