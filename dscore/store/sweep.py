"""Deleting what has outlived its time, or was left half-written."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from dscore.core.errors import InputError
from dscore.store.files import PARTIAL, Entry, Store, by_folder, name_of
from dscore.store.links import Manifest, end_link, link_name
from dscore.store.projects import (
    RECORD,
    SPARE,
    Project,
    days_kept,
    delete_folder,
    has_ended,
    link_of,
    summary_of,
)
from dscore.store.records import read_record

_UNFINISHED_FOR = timedelta(hours=1)  # until then, another replica may still be writing it
_ENDING_KEPT_FOR = timedelta(days=90)


def sweep(store: Store, now: datetime, *, on_own_computer: bool = False) -> None:
    """One listing, which also measures the store. A failure on one entry spares no other."""
    entries = store.listing()
    folders = by_folder(entries)

    def older(files: Iterable[Entry], age: timedelta) -> bool:
        return all(now - file.modified > age for file in files)

    def under(top: str) -> list[str]:
        return [folder for folder in folders if folder.partition("/")[0] == top]

    kept_for = timedelta(days=days_kept())
    for folder in under("links"):
        with suppress(InputError):
            _sweep_link(
                store, name_of(folder), older(folders[folder].values(), _UNFINISHED_FOR), now
            )
    for folder in under("projects"):
        files = folders[folder]
        with suppress(InputError):
            if RECORD not in files:
                if older(files.values(), _UNFINISHED_FOR):
                    store.remove(folder)
            elif link_of(name_of(folder)) or older([files[RECORD]], kept_for):
                summary = summary_of(store, folder, files[RECORD])
                if has_ended(store, summary, files[RECORD], now):
                    delete_folder(store, folder)
            if RECORD in files and len(files.keys() - {RECORD, SPARE}) > 1:
                _remove_strays(store, folder, files, now)
    for folder in () if on_own_computer else under("work"):
        with suppress(InputError):
            if older(folders[folder].values(), kept_for):
                store.remove(folder)
    for path, entry in entries.items():
        with suppress(InputError):
            if path.startswith("ended/"):
                spent = older([entry], _ENDING_KEPT_FOR) and f"links/{name_of(path)}" not in folders
            elif path.startswith("owners/") and older([entry], _UNFINISHED_FOR):
                spent = store.read(f"links/{link_name(path)}/link.json") is None
            else:
                spent = path.endswith(PARTIAL) and older([entry], _UNFINISHED_FOR)
            if spent:
                store.remove(path)


def _sweep_link(store: Store, name: str, is_settled: bool, now: datetime) -> None:
    text = store.read(f"links/{name}/link.json")
    manifest = read_record(Manifest, text)
    if ending := store.read(f"ended/{name}"):
        end_link(store, name, ending)
    elif manifest and manifest.expires <= now:
        end_link(store, name, b"expired")
    elif text is not None and manifest is None:
        end_link(store, name, b"damaged")
    elif text is None and is_settled:
        store.remove(f"links/{name}")


def _remove_strays(store: Store, folder: str, files: dict[str, Entry], now: datetime) -> None:
    """A save that was killed may have written files that its record never came to name."""
    if project := read_record(Project, store.read(f"{folder}/{RECORD}")):
        for name in files.keys() - project.digests() - {RECORD, SPARE}:
            if now - files[name].modified > _UNFINISHED_FOR:
                store.remove(f"{folder}/{name}")
