"""Deleting what has outlived its time."""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta

from dscore.core.errors import InputError
from dscore.store.files import Store
from dscore.store.links import end_link, read_manifest
from dscore.store.working_copies import KEPT_FOR

_UNFINISHED_FOR = timedelta(hours=1)  # until then, another replica may still be writing it
_ENDING_KEPT_FOR = timedelta(days=90)


def sweep(store: Store, now: datetime) -> None:
    def older(paths: list[str], age: timedelta) -> bool:
        return all(now - store.modified(path) > age for path in paths)

    # Whatever fails on one entry, such as a damaged link, must not keep the others alive.
    for folder, paths in _by_folder(store.paths("work")).items():
        with suppress(InputError):
            if older(paths, KEPT_FOR):
                store.remove(folder)
    for folder, paths in _by_folder(store.paths("links")).items():
        with suppress(InputError):
            name = folder.removeprefix("links/")
            manifest = read_manifest(store, name)
            if manifest and manifest.expires <= now:
                end_link(store, name, b"expired")
            elif store.read(f"ended/{name}") or (not manifest and older(paths, _UNFINISHED_FOR)):
                store.remove(folder)
    for path in store.paths("owners"):
        with suppress(InputError):
            gone = read_manifest(store, path.rpartition("/")[2]) is None
            if gone and older([path], _UNFINISHED_FOR):
                store.remove(path)
    for path in store.paths("ended"):
        with suppress(InputError):
            if older([path], _ENDING_KEPT_FOR):
                store.remove(path)


def _by_folder(paths: list[str]) -> dict[str, list[str]]:
    folders = defaultdict(list)
    for path in paths:
        folders[path.rpartition("/")[0]].append(path)
    return folders
