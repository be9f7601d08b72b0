"""Working copies and links of each kind, as the first release stored them. Never regenerate them.

`shown.json` has the owner's key, the links' ids, and the sentences that the release showed.
"""

import json
import shutil

import pytest

from dscore.recipe.runner import Runner
from dscore.store.links import links_of, open_link
from dscore.store.working_copies import load_work
from tests.conftest import ROOT

KEPT = ROOT / "tests" / "stored" / "format_1" / "kept"
SHOWN = json.loads((KEPT / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(KEPT / "store", tmp_path / "store", copy_function=shutil.copyfile)


def test_a_working_copy_opens_whole(store):
    copy = load_work(store, SHOWN["owner"], "own")
    work = copy.work
    assert (work.source.name, work.second.name) == ("customers.csv", "next_month.csv")
    assert (len(work.steps), len(work.pins), work.settings["distributions"]["bins"]) == (3, 4, 12)
    assert work.journal["tests"]
    assert "yearly" in Runner(copy.files).table(work.source, work.steps)


def test_a_guests_copy_opens(store):
    assert len(load_work(store, SHOWN["owner"], "guest").work.pins) == 1


def test_each_kind_of_link_opens_and_is_listed(store):
    ids = {name: link["id"] for name, link in SHOWN["links"].items()}
    assert {link.id for link in links_of(store, SHOWN["owner"])} == set(ids.values())
    opened = {name: open_link(store, link_id) for name, link_id in ids.items()}
    assert {
        name: (shared.is_report, shared.has_data, len(shared.recipes[0].steps))
        for name, shared in opened.items()
    } == {
        "report": (True, True, 0),
        "with_originals": (False, True, 3),
        "recipe_alone": (False, False, 0),
        "recipe_with_steps": (False, False, 3),
    }
