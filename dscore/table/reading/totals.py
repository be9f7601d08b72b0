"""Whether a table's last row sums up the others. Equal sums alone can be chance."""

import re

import numpy as np

from dscore.core.arrays import Floats
from dscore.table.reading.body import Body
from dscore.table.reading.cells import Cells, cell_type, matches
from dscore.table.reading.grid import Grid, Row
from dscore.table.reading.numbers import numbers_with_mark

_TOTAL_WORDS = (
    r"(sub|grand ?)?tota+l(s|e|es|t|i)?|totaux|sum|summe|summa|suma|soma|somme|overall|all"
    r"|(ins)?gesamt[a-z]*|zusammen|ensemble|razem|ogółem|celkem|yhteensä|i alt|toplam|összesen"
    r"|итого|всего|合計|合计|总计|總計|합계|الإجمالي|المجموع|σύνολο"
)
_TOTAL = f"(?i)(^|[^a-z])({_TOTAL_WORDS})([^a-z]|$)"
ONLY_TOTAL = re.compile(rf"(?i)({_TOTAL_WORDS})\W*")
_AVERAGE_WORDS = "mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio"
_AVERAGE = re.compile(rf"(?i)({_AVERAGE_WORDS})\W*")
_STATISTIC = re.compile(
    rf"(?i)({_AVERAGE_WORDS}|{_TOTAL_WORDS}"
    r"|s[de]m?|st\w*\.? ?dev\w*|median|min\w*|max\w*|n|count)(\W*|: .+)"
)
_MOST_COLUMNS, _MOST_ROWS = 30, 6


def closing_totals(grid: Grid, body: Body, start: int, stop: int) -> list[int]:
    """The total or mean that closes these rows, with any other statistics under it."""
    last_rows = grid.used_rows(start, stop)[1:][-_MOST_ROWS:].tolist()
    named = [any(map(_STATISTIC.fullmatch, row)) for row in grid.preview(last_rows)]
    for place, row in enumerate(last_rows):
        if all(named[place + 1 :]) and is_total(grid, body, start, row):
            return list(last_rows[place:])
    return []


def is_total(grid: Grid, body: Body, start: int, last: int) -> bool:
    """A total has a sum as evidence, and a label, or no label, or sums beyond any chance."""
    row = grid.preview([last])[0][:_MOST_COLUMNS]
    others = [other for other in body.rows if other[:_MOST_COLUMNS] != row]
    numeric = [i for i, cell in enumerate(row) if cell_type(cell) == "number"]
    labels = [i for i, cell in enumerate(row) if cell_type(cell) == "text"]
    named = [i for i in labels if re.search(_TOTAL, row[i])]
    averaged = any(_AVERAGE.fullmatch(row[i]) for i in labels)
    unlabelled = not (labels and row[0]) and any(
        not cell and others and all(other[i] for other in others) for i, cell in enumerate(row)
    )
    if not (named or averaged or unlabelled or _stands_out(row, others, numeric, labels)):
        return False
    parts = grid.filled[start:last] > 0
    for position in named:  # subtotals would count everything twice
        parts &= ~matches(grid.columns[position][start:last], _TOTAL)
    for decimal in ".,":
        columns = [_values(grid.columns[i][start : last + 1], parts, decimal) for i in numeric]
        steps = [_last_digit(row[i], decimal) for i in numeric]
        pairs = list(zip(columns, steps, strict=True))
        if averaged and 2 * sum(_is_mean(*pair) for pair in pairs) > len(pairs):
            return True
        if named and _closes_groups(grid, named[0], start, last):
            return False
        if named and any(_is_sum(*pair, fewest=2) or _covers(pair[0]) for pair in pairs):
            return True
        towering = sum(map(_towers, columns))
        if any(ONLY_TOTAL.fullmatch(row[i]) for i in named) and towering >= max(2, len(pairs) / 2):
            return True
        # A report of the top few pages or products closes with the total of all of them.
        if unlabelled and not row[0] and sum(map(_exceeds, columns)) >= max(2, len(pairs) / 3):
            return True
        sums = [values for values, step in pairs if _is_sum(values, step, 3 if unlabelled else 5)]
        if 2 * len(sums) >= len(pairs) and _independent(sums) >= (1 if unlabelled else 2):
            return True
    return False


def _stands_out(row: Row, others: list[Row], numeric: list[int], labels: list[int]) -> bool:
    """A cheap screen for a total in any language: unlike the rest, and larger in two columns."""
    if any(cell_type(cell) == "date" for cell in row) or not labels:
        return False
    shapes = {re.sub(r"\d+", "0", other[labels[0]]) for other in others}
    if re.sub(r"\d+", "0", row[labels[0]]) in shapes:
        return False

    def size(cell: str) -> tuple[int, str]:
        digits = re.sub(r"\D", "", re.sub(r"[.,]\d{1,2}\D*$", "", cell))
        return len(digits), digits

    return sum(all(size(other[i]) < size(row[i]) for other in others) for i in numeric) >= 2


def _closes_groups(grid: Grid, position: int, start: int, last: int) -> bool:
    """Whether the very same label recurs, as a level such as sex = "Total" does."""
    cells = grid.columns[position]
    return bool(cells[start:last].index(cells[last]).as_py() >= 0)


def _values(cells: Cells, parts: np.ndarray, decimal: str) -> Floats:
    """The numbers to add up, then the supposed total."""
    values = numbers_with_mark(cells, decimal).compress(np.append(parts, True))
    return np.where(np.abs(values) < 1e100, values, np.nan)


def _last_digit(cell: str, decimal: str) -> float:
    fraction = re.search(rf"[{decimal}](\d+)", cell)
    return 10.0 ** -len(fraction[1]) if fraction else 1.0


def _is_sum(values: Floats, step: float, fewest: int) -> bool:
    """Each part may have been rounded, but by little next to the total."""
    parts, total = values[:-1][~np.isnan(values[:-1])], values[-1]
    slack = min(step * np.sqrt(len(parts)), 0.011 * abs(total)) + 1e-9 * abs(total)
    return bool(np.count_nonzero(parts) >= fewest and abs(parts.sum() - total) <= slack)


def _covers(values: Floats) -> bool:
    """Parts may be withheld, or be listed twice or thrice: as regions and as their districts."""
    if not _towers(values):
        return False
    times = np.nansum(values[:-1]) / values[-1]
    withheld = np.isnan(values[:-1]).any() and 0.75 < times < 1
    return bool(withheld or abs(times - 2) < 1e-4 or abs(times - 3) < 1e-4)


def _towers(values: Floats) -> bool:
    """Whether it could be the total of these parts and of others: far above each of them."""
    parts = values[:-1][~np.isnan(values[:-1])]
    return bool(
        np.count_nonzero(parts) >= 4 and parts.min() >= 0 and values[-1] > 1.5 * parts.max()
    )


def _exceeds(values: Floats) -> bool:
    return _towers(values) and bool(values[-1] >= np.nansum(values[:-1]))


def _is_mean(values: Floats, step: float) -> bool:
    parts = values[:-1][~np.isnan(values[:-1])]
    return bool(len(parts) > 1 and abs(parts.mean() - values[-1]) <= step / 2 + 1e-9)


def _independent(sums: list[Floats]) -> int:
    """Columns in proportion to each other, such as one amount in two units, count once."""
    return len({np.nan_to_num(values / (values[-1] or 1)).round(3).tobytes() for values in sums})
