"""The wheel, installed elsewhere, and started by its command from another folder."""

import subprocess
import sys

import pytest

from tests.browser.first_look import EXPECTED, click_through
from tests.browser.server import free_port, listening
from tests.browser.visitor import write_table
from tests.conftest import ROOT


@pytest.mark.thorough
def test_the_wheel_runs_from_any_folder(visit, public_data, tmp_path):
    site, pip = tmp_path / "site", [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("dscore_app-*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    port, table = free_port(), write_table(tmp_path / "flowers.csv", "iris")
    command = [site / "bin" / "dscore", "--port", port, table.name]
    environment = {"PYTHONPATH": site, "STREAMLIT_SERVER_HEADLESS": "true"}
    with listening(command, port, cwd=tmp_path, **environment) as server:
        for name in EXPECTED:
            visitor = visit(server.url)
            assert "flowers.csv" in visitor.sidebar
            assert visitor.page.get_by_text("Deploy").count() == 0  # the wheel's config is in use
            visitor.press("Load another table")
            click_through(visitor, public_data / "tables" / name)
    assert any(site.rglob("*.nbi")), "the kernels that ran were not the wheel's"
