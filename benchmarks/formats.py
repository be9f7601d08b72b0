"""Reading SPSS files beside pyreadstat, and what the child process adds to a small file."""

import io
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

import dscore
from benchmarks.timing import report, seconds

SLOWEST = 1.5  # times pyreadstat's time
ROWS = 1_000_000
SCALE = {1: "never", 2: "rarely", 3: "sometimes", 4: "often", 5: "always"}


def write_survey(path: Path, each: int) -> None:
    """`each` measurements and `each` labelled items, and a column of text."""
    random = np.random.RandomState(7)
    columns = {f"x{i}": random.normal(500, 400, ROWS).round(2) for i in range(each)}
    items = {f"q{i}": random.randint(1, 6, ROWS).astype(float) for i in range(each)}
    towns = np.array([f"town {number}" for number in range(50)])[random.randint(0, 50, ROWS)]
    pyreadstat.write_sav(
        pd.DataFrame(columns | items | {"town": towns}),
        str(path),
        variable_value_labels=dict.fromkeys(items, SCALE),
        row_compress=True,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "survey.sav"
        for each in (2, 10):
            write_survey(path, each)
            ours = seconds(lambda: dscore.read_table(path), 2)
            theirs = seconds(lambda: pyreadstat.read_sav(path), 2)
            work = f"Read SPSS, {ROWS:,} x {2 * each + 1}"
            report(work, ours, "pyreadstat.read_sav", theirs, 1 / SLOWEST)
    pd.DataFrame({"x": [1.5, 2.5]}).to_excel(small := io.BytesIO(), index=False)
    print(f"A workbook of two rows: {seconds(lambda: dscore.read_table(small.getvalue())):.2f} s")


if __name__ == "__main__":
    main()
