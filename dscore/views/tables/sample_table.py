"""Table 1."""

import numpy as np

from dscore.stats.tables.sample_table import TableOne
from dscore.views import formats
from dscore.views.tables.phrases import method, sentence, side_by_side, weights_note
from dscore.views.view import Table, View
from dscore.views.where import only_where
from dscore.views.wording import joined, quoted

_METHOD = (
    "Levels are given as n (%) of the rows with a value. Numbers are given as the mean (SD) or, if "
    "they are skewed within the groups, as the median [interquartile range].",
    "SMD is the absolute standardised mean difference: the gap between two means over their pooled "
    "SD, or Yang and Dalton's version of it for levels. With more groups it is the average over "
    "all pairs. It does not grow with the sample. Above 0.1 it is often taken as imbalance.",
    "A p-value for numbers compares means, and one for ordered levels compares ranks, by the "
    "test that Hypothesis Tests recommends. None is adjusted for the number of tests. In a "
    "randomised trial, any difference at baseline is chance, so leave p-values out.",
)


def table_one_view(result: TableOne) -> View:
    table = result.table
    names, lines = ([entry[part] for entry in table.index] for part in (0, 1))
    firsts = [
        "n",
        *(x if at == 1 or x != names[at - 1] else "" for at, x in enumerate(names) if at),
    ]
    columns = [("Characteristic", map(str, firsts)), (" ", lines), *table.items()]
    rows = side_by_side(columns)
    title = "Characteristics" + (f", by {quoted(result.by)}" if result.by is not None else "")
    notes = [formats.rows_used(result.n_used, result.n_excluded), *weights_note(result.weights)]
    if (result.comparisons["summary"] == "n (%)").any():
        notes.append("Levels are n (%) of the rows with a value.")
    if result.p_values:
        for test, own in result.comparisons.groupby("test", sort=False):
            notes.append(
                f"{str(test) or 'No test is possible'}: {joined(list(map(quoted, own.index)))}."
            )
    if result.skipped:
        notes.append(f"Not described: {joined(list(map(quoted, result.skipped)))}.")
    view = View(
        headline=sentence(_headline(result), result.weights),
        tables=[Table(title, rows, written=list(rows.columns[2:]))],
        notes=notes,
        for_paper=_for_paper(result),
        cautions=result.cautions,
        method=method(
            *_METHOD[: 1 + (result.by is not None) + result.p_values], weights=result.weights
        ),
    )
    return only_where(view, result.where)


def _for_paper(result: TableOne) -> str:
    text = (
        "Categories were summarized as n (%) of the rows with a value, and numbers as the mean "
        "(SD) or the median [IQR]"
    )
    if result.by is not None:
        text += f", and the groups of {quoted(result.by)} compared by standardised differences"
    return sentence(text, result.weights)


def _headline(result: TableOne) -> str:
    sizes = result.comparisons["smd"].dropna()
    rows = formats.counted(result.n_used, "row")
    if sizes.empty:
        return f"{formats.counted(len(result.comparisons), 'characteristic')} of {rows}"
    size = f"standardised difference {sizes.max():.2f}"
    if np.isinf(sizes.max()):
        size = "some do not overlap at all"
    most = "differ most in" if len(sizes) > 1 else "are compared in"
    return (
        f"Among {rows}, the groups of {quoted(result.by)} {most} {quoted(sizes.idxmax())} ({size})"
    )
