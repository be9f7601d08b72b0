"""Working copies and links of each kind, as the first release stored them. Never regenerate them.

`shown.json` has the owner's key, the links' ids, and the sentences that the release showed.
"""

import json
import re
import shutil

import pytest

from dscore.store.files import folder_name
from dscore.store.links import links_of, open_link, revoke_link
from dscore.store.open_project import open_project
from dscore.store.owners import Owner
from dscore.store.projects import projects_of
from dscore.store.working_copies import convert_working_copies, working_copies_folder
from tests.conftest import ROOT
from tests.pages.driving import errors, headlines, open_as

KEPT = ROOT / "tests" / "stored" / "format_1" / "kept"
SHOWN = json.loads((KEPT / "shown.json").read_text(encoding="utf-8"))
OWNER = Owner(SHOWN["owner"])


@pytest.fixture(autouse=True)
def stored(tmp_path):
    shutil.copytree(KEPT / "store", tmp_path / "store")  # with the files' old times


def decimals(sentences):
    return re.findall(r"\d+\.\d+", " ".join(sentences))


def test_both_slots_become_projects_with_nothing_lost(store):
    for _ in range(2):
        convert_working_copies(store, OWNER)
    own, guest = projects_of(store, OWNER)
    assert (own.name, guest.name) == ("customers.csv", "customers.csv (from a link)")
    opened = open_project(store, OWNER, own.id)
    work = opened.project.work
    assert (work.source.options["header_row"], work.second.name) == (2, "next_month.csv")
    assert (len(work.steps), len(work.pins), work.settings["distributions"]["bins"]) == (3, 4, 12)
    assert (len(work.settings), len(work.journal["tests"])) == (7, 2)
    assert opened.files[work.source.digest].startswith(b"Customers, exported")
    assert store.paths("work") == []


def test_the_report_comes_back_with_the_releases_numbers():
    app = open_as(OWNER.key, "report")
    assert errors(app) == []
    assert decimals(headlines(app)) == decimals(SHOWN["own"]["report"])
    assert app.text_area[1].value == "Ask whether autopay is offered by age."


@pytest.mark.thorough
@pytest.mark.parametrize("page", [page for page in SHOWN["own"] if page != "report"])
def test_every_page_opens_on_its_settings(page):
    app = open_as(OWNER.key, page.replace("correction", "distributions"))
    assert (errors(app), bool(headlines(app))) == ([], True)


def test_a_guests_copy_opens_at_its_old_address_and_ends_with_its_link(store):
    app = open_as(OWNER.key, "report", copy="guest")
    assert decimals(headlines(app)) == decimals(SHOWN["guest"]["report"])
    revoke_link(store, OWNER, folder_name(SHOWN["links"]["with_originals"]["id"]))
    assert [summary.name for summary in projects_of(store, OWNER)] == ["customers.csv"]


def test_work_that_was_saved_past_the_recipe_limit_opens(store):
    path = f"{working_copies_folder(OWNER)}/own/work.json"
    work = json.loads(store.read(path))
    work["pins"][0]["note"] = "long " * 500_000
    store.write(path, json.dumps(work).encode())
    convert_working_copies(store, OWNER)
    assert len(open_project(store, OWNER, projects_of(store, OWNER)[0].id).project.work.pins) == 4


def test_each_kind_of_link_opens_and_is_listed(store):
    ids = {name: link["id"] for name, link in SHOWN["links"].items()}
    assert {link.id for link in links_of(store, OWNER).values()} == set(ids.values())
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


@pytest.mark.parametrize("kind", ["report", "with_originals"])
def test_a_link_shows_the_releases_numbers(kind):
    link = SHOWN["links"][kind]
    app = open_as("c" * 64, "describe", link=link["id"])
    assert decimals(headlines(app)) == decimals(link["headlines"])
