"""A whole project as one file: a zip of its record and its original files.

dscore-project.json   the name, steps, settings and report
files/<digest>        each file as it was uploaded
"""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from dscore import describe
from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.recipe.call import record
from dscore.recipe.recipe import Recipe, check_recipes, digest_of, to_json
from dscore.store.projects import tidy_name
from dscore.store.records import read_record
from dscore.store.work import Work, upgraded_work

EXTENSION = "dscore"

_RECORD = "dscore-project.json"
_DAMAGED = "This project file is damaged or incomplete. Download it again."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class ProjectRecord:
    name: str
    work: Work


def project_file(name: str, work: Work, files: Mapping[str, bytes]) -> bytes:
    """The changes that Undo could take back stay behind, with any file that only they need."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_RECORD, to_json(ProjectRecord(name, work)))
        for digest in sorted(work.digests()):
            archive.writestr(f"files/{digest}", files[digest])
    return buffer.getvalue()


def is_project_file(content: bytes) -> bool:
    """The record is the first member, so this also knows a file whose end is cut off."""
    return content.startswith(b"PK") and _RECORD.encode() in content[:200]


def read_project_file(content: bytes) -> tuple[ProjectRecord, dict[str, bytes]]:
    """Untrusted input. Nothing is unpacked to disk, or before its size has been checked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_limit("project_kb", archive.getinfo(_RECORD).file_size / 1000)
            stored = read_record(ProjectRecord, _member(archive, _RECORD))
            if stored is None:
                raise InputError(_DAMAGED)
            work = upgraded_work(stored.work)
            _check(work)
            names = {digest: f"files/{digest}" for digest in work.digests()}
            sizes = [archive.getinfo(name).file_size / MEGABYTE for name in names.values()]
            check_limit("file_mb", max(sizes, default=0))
            check_limit("visitor_mb", sum(sizes))
            files = {digest: _member(archive, name) for digest, name in names.items()}
    except InputError:
        raise
    except _ZIP_ERRORS:
        raise InputError(_DAMAGED) from None
    if any(digest_of(file) != digest for digest, file in files.items()):
        raise InputError(_DAMAGED)
    return ProjectRecord(tidy_name(stored.name), work), files


def recipes_of(work: Work) -> list[Recipe]:
    """Its report or, with nothing pinned, the summary of its prepared table."""
    return list(work.pins) or _summaries(work)[:1]


def _summaries(work: Work) -> list[Recipe]:
    tables = [(work.source, work.steps), (work.second, ()), (work.attachment, ())]
    call = record(describe)
    return [Recipe(sources=(source,), steps=steps, call=call) for source, steps in tables if source]


def _check(work: Work) -> None:
    """Its steps and reading options obey the rules of a recipe file."""
    if work.steps and work.source is None:
        raise InputError(_DAMAGED)
    for recipes in (_summaries(work), work.pins):
        if recipes:
            check_recipes(recipes)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """At most its declared size. Only with deflate does zipfile stop unpacking there."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_DAMAGED)
    with archive.open(member) as file:
        return file.read(member.file_size)
