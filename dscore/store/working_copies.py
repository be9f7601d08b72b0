"""The working copies of format 1, which become projects when their owner next comes.

work/<hash of key>/<slot>/work.json   the slot is "own", or "guest" for what was made of a link
work/<hash of key>/<slot>/<digest>    the files
"""

from dataclasses import replace

from dscore.core.errors import InputError
from dscore.recipe.recipe import digest_of, to_json
from dscore.store.files import Store, by_folder, folder_name
from dscore.store.owners import Owner
from dscore.store.projects import RECORD, SPARE, UNTITLED, Project, tidy_name
from dscore.store.records import read_record
from dscore.store.work import Work, upgraded_work


def working_copies_folder(owner: Owner) -> str:
    return f"work/{folder_name(owner.key)}"


def guest_project_prefix(owner: Owner) -> str:
    """How the id begins of the project that the guest's slot becomes."""
    return _project_id(f"{working_copies_folder(owner)}/guest")


def convert_working_copies(store: Store, owner: Owner) -> None:
    """Safe to repeat after an interruption. No limit applies, since they were already stored."""
    with owner.lock:
        # The guest's slot sorts first, so the owner's own work ends up as their latest project.
        for folder, files in by_folder(store.listing(working_copies_folder(owner))).items():
            work = read_record(Work, store.read(f"{folder}/work.json"))
            if work:
                _convert(store, owner, folder, upgraded_work(work))
            store.remove(folder)
            if work is None and "work.json" in files:
                raise InputError("Its record is damaged.")


def _convert(store: Store, owner: Owner, folder: str, work: Work) -> None:
    project = Project(tidy_name(work.source.title if work.source else UNTITLED), work)
    project_id, digests = _project_id(folder), work.digests()
    if folder.endswith("/guest"):
        project = replace(project, name=f"{project.name} (from a link)")
        # It did not record its link, but a link that holds its table is that one, or as good.
        lending = [path.split("/") for path in store.paths("links") if path.endswith(".parquet")]
        tables = {(link, name.removesuffix(".parquet")) for _, link, name in lending}
        if link := next((link for link, digest in sorted(tables) if digest in digests), None):
            project_id += f"-{link}"
            digests -= {digest for other, digest in tables if other == link}
    destination = f"{owner.projects_folder}/{project_id}"
    if store.read(f"{destination}/{RECORD}") is not None:
        return
    for digest in filter(str.isalnum, digests):
        if (content := store.read(f"{folder}/{digest}")) is not None:
            store.write(f"{destination}/{digest}", content)
    project.until_deleted = owner.on_own_computer
    for name in (SPARE, RECORD):
        store.write(f"{destination}/{name}", to_json(project))


def _project_id(folder: str) -> str:
    return digest_of(folder.encode())[:16]
