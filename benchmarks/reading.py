"""Reading with all detection, beside a plain `pandas.read_csv`: time, and peak memory."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

import dscore
from benchmarks.timing import report, seconds

SLOWEST = 2.5  # times pandas' time
LARGEST = 3  # times the larger of the file and the table

# A fresh process, so that its peak belongs to this one reading.
MEMORY = """
import sys, psutil, dscore
dscore.read_table(b"a,b\\n1,x\\n")
before = psutil.Process().memory_info().rss
table = dscore.read_table(sys.argv[1])
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
print(peak - before, table.memory_usage(deep=True).sum())
"""


def mixed(rows: int) -> dict[str, np.ndarray]:
    """Twenty columns: measurements, counts, levels, truths, a date and an ID."""
    random = np.random.default_rng(7)
    words = np.array([f"level {number}" for number in range(100_000)])
    columns = {f"x{i}": random.normal(500, 400, rows).round(2 + i % 3) for i in range(10)}
    columns |= {f"n{i}": random.poisson(10**i, rows) for i in range(4)}
    columns |= {f"g{i}": words[random.integers(0, i, rows)] for i in (3, 50, 100_000)}
    return columns | {
        "ok": random.random(rows) < 0.3,
        "day": np.datetime64("2020-01-01") + random.integers(0, 2_000, rows),
        "id": np.char.add("C", random.permutation(rows).astype(str)),
    }


def write(path: Path, columns: dict[str, np.ndarray], *, untidy: bool = False) -> None:
    """An untidy file has a title, semicolons, decimal commas, markers and day-first dates."""
    table = pa.table(columns)
    if untidy:
        texts = {name: pc.cast(table[name], pa.string()) for name in columns}
        for name in filter(lambda name: name.startswith("x"), columns):
            commas = pc.replace_substring(texts[name], ".", ",")
            texts[name] = pc.if_else(pa.array(columns[name] < -300), "n/a", commas)
        texts["day"] = pc.replace_substring_regex(texts["day"], "(.+)-(.+)-(.+)", r"\3/\2/\1")
        table = pa.table(texts)
    with path.open("wb") as file:
        file.write(b"Export of 5 May\n\n" * untidy)
        options = csv.WriteOptions(delimiter=";" if untidy else ",", quoting_style="none")
        csv.write_csv(table, file, options)


def measure(work: str, path: Path, *, memory: bool, **for_pandas: object) -> None:
    ours = seconds(lambda: dscore.read_table(path), 2)
    theirs = seconds(lambda: pd.read_csv(path, **for_pandas), 2)
    report(work, ours, "pandas.read_csv", theirs, 1 / SLOWEST)
    if memory:
        output = subprocess.check_output([sys.executable, "-c", MEMORY, path], text=True)
        added, table = map(int, output.split())
        times = added / max(table, path.stat().st_size)
        sizes = f"file {path.stat().st_size / 1e6:.0f} MB, table {table / 1e6:.0f} MB"
        verdict = "met" if times <= LARGEST else "MISSED"
        result = f"{times:.2g}x | at most {LARGEST}x, {verdict}"
        print(f"| {work}, memory | {added / 1e6:.0f} MB | {sizes} | | {result} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, columns = Path(folder) / "table.csv", mixed(1_000_000)
        write(path, columns)
        measure("Read 1,000,000 x 20", path, memory=True)
        write(path, columns, untidy=True)
        told = {"sep": ";", "decimal": ",", "skiprows": 2}
        measure("Read 1,000,000 x 20, untidy", path, memory=True, **told)
        random = np.random.default_rng(8)
        write(path, {f"x{i}": random.normal(size=1_000_000).round(3) for i in range(20)})
        measure("Read 1,000,000 x 20, only numbers", path, memory=True)
        write(path, {f"x{i}": random.normal(size=500).round(4) for i in range(5_000)})
        measure("Read 500 x 5,000", path, memory=False)


if __name__ == "__main__":
    main()
