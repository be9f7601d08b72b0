import io
import os
import signal
import subprocess
import sys

import psutil
import pytest
import xlsxwriter

import dscore
from dscore.core.pool import reporting
from tests.conftest import ROOT
from tests.table.reading.files import ods, ods_cell, workbook

SMALL = workbook(data=[["a"], [1]])


def parsers():
    return [child for child in psutil.Process().children() if "-P" in child.cmdline()]


def test_a_panic_is_an_input_error():
    book = xlsxwriter.Workbook(content := io.BytesIO())
    book.add_worksheet().write(0, 0, -1e12, book.add_format({"num_format": "[h]:mm"}))
    book.close()
    with pytest.raises(dscore.InputError, match="no spreadsheet could show"):
        dscore.read_table(content.getvalue())


def test_a_crash_is_an_input_error():
    def crash(_):
        for child in parsers():
            os.kill(child.pid, signal.SIGSEGV)

    with reporting(crash), pytest.raises(dscore.InputError, match="damaged"):
        dscore.read_table(SMALL)


def test_cancelling_ends_the_parser():
    running = []

    def cancel(_):
        running.extend(parsers())
        if running:
            raise KeyboardInterrupt

    with reporting(cancel), pytest.raises(KeyboardInterrupt):
        dscore.read_table(SMALL)
    assert not running[0].is_running()


def test_a_merged_cell_cannot_swell():
    book = xlsxwriter.Workbook(content := io.BytesIO())
    sheet = book.add_worksheet()
    sheet.merge_range("A2:A100000", "x" * 30_000)
    sheet.write("B100000", 1)
    book.close()
    with pytest.raises(dscore.InputError, match="A merged cell"):
        dscore.read_table(content.getvalue())


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_a_file_that_cannot_be_measured_stops_at_the_cap(monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_UNPACKED_MB", "200")
    cell = ods_cell("string", "x" * 30_000, 'table:number-columns-repeated="100"')
    with pytest.raises(dscore.InputError, match="swells to more than 100 MB"):
        dscore.read_table(ods("", cell, attributes={0: 'table:number-rows-repeated="100"'}))


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "t.xlsx").write_bytes(SMALL)
    (tmp_path / "script.py").write_text("import dscore; print(len(dscore.read_table('t.xlsx')))")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, env=environment)
    assert printed.split() == [b"1"]
