"""The report, the script and the recipe, from the Report page to another process."""

import io
import json
import re
import subprocess
import sys
import zipfile

import pytest

from dscore.ui.command_line import main
from tests.browser.visitor import write_table
from tests.conftest import ROOT


def test_exports_hold_the_pinned_numbers(visit, tmp_path, monkeypatch):
    user = visit()
    columns = ["customer_id", "monthly_charge", "support_calls", "churned"]
    user.upload(table := write_table(tmp_path / "customers.csv", "churn", lambda d: d[columns]))
    for page in ("Hypothesis Tests", "Bootstrap", "ROC & Lift"):
        user.go(page)
        user.press("Pin to report")
    user.go("Report")
    test, estimate, curves = user.headlines
    user.press("Down")
    user.type("Your note", "Checked <b>twice</b>")
    assert user.headlines == [estimate, test, curves]
    figures, numbers = user.figures, user.numbers

    report, recipe = tmp_path / "report.html", tmp_path / "recipe.json"
    report.write_bytes(user.download("Download report"))
    recipe.write_bytes(user.download("Download recipe"))
    zipfile.ZipFile(io.BytesIO(user.download("Download script with data"))).extractall(
        folder := tmp_path / "elsewhere"
    )
    assert (folder / "analysis.py").read_bytes() == user.download("Download script")
    assert "C00001" not in report.read_text(encoding="utf-8")

    user.context.set_offline(True)
    user.page.goto(report.as_uri())
    user.page.locator(".js-plotly-plot").nth(figures - 1).wait_for()
    assert user.numbers == numbers
    text = user.page.inner_text("body")
    assert all(part in text for part in ("Checked <b>twice</b>", "Random seed: 0", "numpy"))

    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    ending = "\nprint([*result_1.interval, *result_2.interval, *result_3.interval])"
    code = (folder / "analysis.py").read_text(encoding="utf-8") + ending
    output = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)
    pattern = r"95% interval (-?[\d.]*\d) to (-?[\d.]*\d)"
    shown = [end for line in user.headlines for end in re.search(pattern, line).groups()]
    for computed, end in zip(json.loads(output.splitlines()[-1]), shown, strict=True):
        assert computed == pytest.approx(float(end), abs=0.51 * 10 ** -len(end.partition(".")[2]))

    assert main(["run", str(recipe), str(table), "--report", str(tmp_path / "again.html")]) == 0
    user.page.goto((tmp_path / "again.html").as_uri())
    assert user.numbers == numbers
