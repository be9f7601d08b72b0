"""What dscore relies on in Streamlit beyond its documented API.

When one of these fails after an upgrade, adapt the code that it names before raising the cap on
Streamlit in requirements.txt.
"""

import ast
import json
import re
import tomllib
from pathlib import Path

import pytest
import streamlit
from streamlit import config
from streamlit.testing.v1 import AppTest

from tests.conftest import ROOT

SOURCES = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *(ROOT / "dscore").rglob("*.py")]
TEXT = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)

# Each has a test below. An import of any other part of Streamlit needs one too.
KNOWN_IMPORTS = {
    "streamlit.delta_generator.DeltaGenerator",
    "streamlit.runtime",
    "streamlit.web.cli",
}


@pytest.fixture(scope="module")
def frontend():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    return "\n".join(path.read_text(encoding="utf-8") for path in scripts)


def test_only_known_internals_are_imported():
    imported = set()
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
    assert {name for name in imported if name.startswith("streamlit.")} == KNOWN_IMPORTS


def test_the_test_ids_that_our_css_selects_are_in_the_frontend(frontend):
    selected = set(re.findall(r'data-testid="(\w+)"', TEXT))
    assert "stMainBlockContainer" in selected
    assert {name for name in selected if not re.search(f"[\"'`]{name}[\"'`]", frontend)} == set()


def test_the_grid_still_labels_the_export_that_our_css_hides(frontend):
    assert "Download as CSV" in frontend


def test_every_option_that_we_set_or_read_exists():
    def keys(table, prefix=""):
        for name, value in table.items():
            if isinstance(value, dict):
                yield from keys(value, f"{prefix}{name}.")
            else:
                yield prefix + name

    in_file = set(keys(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())))
    in_code = set(re.findall(r'(?:"--|get_option\(")(\w+\.\w+)', TEXT))
    assert "server.allowedHosts" in in_code
    assert (in_file | in_code) - config.get_config_options().keys() == set()


def test_the_launcher_can_start_a_script_with_a_list_of_hosts():
    from streamlit.web import cli

    flags = ["--server.allowedHosts=localhost", "--server.allowedHosts=::1"]
    options = cli.main.commands["run"].make_context("run", ["app.py", *flags]).params
    assert (options["target"], options["server_allowedHosts"]) == ("app.py", ("localhost", "::1"))


def test_containers_are_delta_generators():
    from streamlit.delta_generator import DeltaGenerator

    assert isinstance(streamlit.sidebar, DeltaGenerator)


def test_a_page_under_test_can_be_told_from_a_served_one():
    def page():
        import streamlit as st
        from streamlit import runtime

        st.session_state["seen"] = runtime.exists(), type(runtime.get_instance()) is runtime.Runtime

    assert AppTest.from_function(page).run().session_state["seen"] == (True, False)


def test_a_prebuilt_figure_is_sent_as_it_is():
    def page():
        import streamlit as st

        from dscore.ui.drawing import _PrebuiltFigure

        st.plotly_chart(_PrebuiltFigure({"data": [{"type": "bar", "unchecked": 1}], "layout": {}}))

    chart = AppTest.from_function(page, default_timeout=60).run().get("plotly_chart")[0]
    assert json.loads(chart.proto.spec) == {"data": [{"type": "bar", "unchecked": 1}], "layout": {}}


def test_the_name_of_a_large_download_tells_it_from_another():
    from streamlit.runtime.memory_media_file_storage import _calculate_file_id

    content = bytes(2_000_000)
    assert _calculate_file_id(content, "text/csv", "a") != _calculate_file_id(
        content, "text/csv", "b"
    )
