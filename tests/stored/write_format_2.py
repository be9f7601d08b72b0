"""Stores a project, a guest's copy, links and a project file in format 2.

It ran once, as `python -m tests.stored.write_format_2`, and refuses to write over its fixtures.
"""

import json
import os
from datetime import timedelta
from pathlib import Path

import dscore
from dscore.recipe.call import record
from dscore.recipe.recipe import recipes_to_json
from dscore.store.files import Store, folder_name
from dscore.store.links import create_link, tables_of
from dscore.store.open_project import OpenProject
from dscore.store.owners import Owner
from dscore.store.project_file import project_file
from dscore.store.projects import new_project_id
from dscore.ui.workspace import Workspace

FOLDER = Path(__file__).parent / "format_2"
OWNER = Owner("cd" * 32, on_own_computer=True)
SCORES = "Scores\nteam;score;name\n" + "".join(
    f"{team};{score},0;P{score}\n"
    for team, score in zip("aabbab", (101, 102, 103, 104, 105, 9999), strict=True)
)


def prepared():
    workspace = Workspace()
    workspace.load_file("scores.csv", SCORES.encode())
    workspace.reread(separator=";", decimal=",", header_row=2)
    workspace.load_attachment("teams.csv", b"team,city\na,Oslo\nb,Lima\n")
    join = record(dscore.join_table, workspace.work.attachment, on=["team"])
    workspace.work.attachment = None
    workspace.set_steps([join])
    workspace.add_step(dscore.filter_rows, condition="score < 1000")
    workspace.add_step(dscore.remove_columns, columns=["name"])
    workspace.load_second("later.csv", SCORES.replace("10", "11").encode())
    workspace.settings("bootstrap").update(value="score", seed=7)
    workspace.pin(workspace.recipe(dscore.one_sample_t, value="score", null_value=100))
    workspace.pin(workspace.recipe(dscore.describe))
    workspace.undo()
    return workspace


def main():
    FOLDER.mkdir()
    os.environ["DSCORE_STORE"] = str(FOLDER / "store")
    store, workspace = Store(), prepared()
    workspace.opened.save(store, OWNER)
    pins, links, packages = workspace.work.pins, {}, {}
    for name, (form, originals) in {
        "prepared": ("link", False),
        "with_originals": ("link", True),
        "recipe_alone": ("recipe", True),
    }.items():
        packages[name] = workspace.pack(pins, form, originals=originals).package
        links[name] = create_link(store, OWNER, packages[name], timedelta(days=36_500)).id
    link = folder_name(links["prepared"])
    guest = Workspace(OpenProject(id=new_project_id(link)))
    guest.opened.files.stored = tables_of(store, link)
    guest.restore(packages["prepared"].recipes)
    guest.pin(*packages["prepared"].recipes)
    guest.opened.save(store, OWNER)
    (FOLDER / "scores.dscore").write_bytes(project_file("Scores", workspace.work, workspace.files))
    (FOLDER / "recipe.json").write_text(recipes_to_json(pins), encoding="utf-8")
    ids = {"owner": OWNER.key, "own": workspace.opened.id, "guest": guest.opened.id, "links": links}
    (FOLDER / "ids.json").write_text(json.dumps(ids, indent=2) + "\n")


if __name__ == "__main__":
    main()
