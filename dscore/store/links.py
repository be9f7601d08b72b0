"""Share links: creating, opening, listing and ending them.

links/<hash of id>/link.json          written last and deleted first: a link is whole or absent
links/<hash of id>/<digest>.*         the recipes and tables, named so that damage shows
links/<hash of id>/<hash>.passed-on   a link that a guest made from this one, and that ends with it
ended/<hash of id>                    why a link no longer opens
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pydantic import AwareDatetime

from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.recipe.migrations import FORMAT
from dscore.recipe.outgoing import Package
from dscore.recipe.recipe import digest_of, digests_in, recipes_to_json, report_from_json, to_json
from dscore.store.files import Store, StoreError, folder_name, name_of
from dscore.store.owners import Owner, claiming, link_entries
from dscore.store.records import read_record

_ID_BYTES = 20
_PASSED_ON = ".passed-on"
_ENDINGS = {
    b"expired": "This link has expired. Ask the sender for a new one.",
    b"revoked": "This link was revoked by its sender.",
    b"damaged": "This link is damaged, so it cannot show what was shared. Ask the sender for a "
    "new one.",
}
_UNKNOWN = "This link is unknown. Check that all of it was copied, and that it was not revoked."


class LinkEndedError(InputError):
    """The link is expired, revoked, damaged or unknown."""


@dataclass(frozen=True)
class Manifest:
    version: int
    recipes: str  # the digest of the recipe file
    is_report: bool
    has_data: bool
    expires: AwareDatetime
    withholds_steps: bool = False


@dataclass(frozen=True)
class OwnedLink:
    id: str  # empty if the owner's entry is damaged
    title: str
    expires: AwareDatetime


def create_link(
    store: Store, owner: Owner, package: Package, lifetime: timedelta, parent: str | None = None
) -> OwnedLink:
    """`parent` names the link that a guest has the data from. The new link ends with it."""
    expires = datetime.now(UTC) + lifetime
    if parent:
        expires = min(expires, live_manifest(store, parent).expires)
    link = OwnedLink(secrets.token_hex(_ID_BYTES), _title(package), expires)
    name = folder_name(link.id)
    recipes = recipes_to_json(package.recipes, package.text).encode()
    report_from_json(recipes)  # a link past the limits is refused now, not at the guest's
    manifest = Manifest(
        FORMAT,
        digest_of(recipes),
        package.is_report,
        package.has_data,
        expires,
        package.withholds_steps,
    )
    contents = {f"{digest}.parquet": table for digest, table in package.files.items()}
    contents |= {f"{manifest.recipes}.json": recipes, "link.json": to_json(manifest)}
    size = sum(map(len, contents.values()))
    with claiming(store, owner, size):
        if not owner.on_own_computer:
            check_limit("links", len(link_entries(store, owner)) + 1, "Revoke a link first.")
        entry = f"{owner.links_folder}/{name}.{size}"
        try:
            store.write(entry, to_json(link))
            if parent:
                store.write(f"links/{parent}/{name}{_PASSED_ON}", b"")
            for file_name, content in contents.items():
                store.write(f"links/{name}/{file_name}", content)
        except StoreError:
            with suppress(StoreError):  # or else the sweep does it
                store.remove(f"links/{name}")
                store.remove(entry)
            raise
    return link


def open_link(store: Store, link_id: str) -> Package:
    name = folder_name(link_id)
    manifest = live_manifest(store, name)
    recipes, text = report_from_json(_verified(store, name, manifest.recipes, "json"))
    digests = digests_in(recipes) if manifest.has_data else set()
    files = {digest: _verified(store, name, digest, "parquet") for digest in digests}
    return Package(
        recipes, files, manifest.is_report, manifest.has_data, manifest.withholds_steps, text
    )


def live_manifest(store: Store, name: str) -> Manifest:
    """Raises LinkEndedError, with the reason, unless the link still opens."""
    if (ending := store.read(f"ended/{name}")) is not None:
        raise LinkEndedError(_ENDINGS.get(ending, _ENDINGS[b"revoked"]))
    text = store.read(f"links/{name}/link.json")
    manifest = read_record(Manifest, text)
    if manifest is None:
        raise LinkEndedError(_UNKNOWN if text is None else _ENDINGS[b"damaged"])
    if manifest.expires <= datetime.now(UTC):
        raise LinkEndedError(_ENDINGS[b"expired"])
    if manifest.version > FORMAT:
        raise InputError("This link was made by a newer dscore than this server runs.")
    return manifest


def tables_of(store: Store, name: str) -> dict[str, str]:
    """The paths of a link's tables, by digest."""
    paths = [path for path in store.paths(f"links/{name}") if path.endswith(".parquet")]
    return {name_of(path).removesuffix(".parquet"): path for path in paths}


def links_of(store: Store, owner: Owner) -> dict[str, OwnedLink]:
    """The links whose data is still stored, by name, the longest-lived first."""
    links = {}
    for path in link_entries(store, owner):
        name = link_name(path)
        manifest = read_record(Manifest, store.read(f"links/{name}/link.json"))
        if manifest and manifest.expires > datetime.now(UTC):
            unreadable = OwnedLink("", "A link whose title is damaged", manifest.expires)
            links[name] = read_record(OwnedLink, store.read(path)) or unreadable
    return dict(sorted(links.items(), key=lambda item: item[1].expires, reverse=True))


def revoke_link(store: Store, owner: Owner, name: str) -> set[str]:
    """Returns the digests of the tables that went."""
    entries = [path for path in link_entries(store, owner) if link_name(path) == name]
    if not entries:
        raise InputError("Only the browser that made a link can revoke it.")
    digests = end_link(store, name, b"revoked")
    store.remove(entries[0])
    return digests


def end_link(store: Store, name: str, reason: bytes) -> set[str]:
    """Deletes first, which a full disk allows. If deleting is denied, the mark shuts the link."""
    digests, paths = set(tables_of(store, name)), store.paths(f"links/{name}")
    try:
        store.remove(f"links/{name}/link.json")
    finally:
        with suppress(StoreError):
            store.write(f"ended/{name}", reason)
        for path in paths:
            if path.endswith(_PASSED_ON):
                digests |= end_link(store, link_name(path), reason)
    store.remove(f"links/{name}")
    return digests


def link_name(path: str) -> str:
    """The link that an owner's entry, or a mark of passing on, stands for."""
    return name_of(path).partition(".")[0]


def _verified(store: Store, name: str, digest: str, extension: str) -> bytes:
    content = store.read(f"links/{name}/{digest}.{extension}") if digest.isalnum() else None
    if content is None or digest_of(content) != digest:
        raise LinkEndedError(_ENDINGS[b"damaged"])
    return content


def _title(package: Package) -> str:
    first = package.recipes[0]
    subject = (package.text.title[:80] or "Report") if package.is_report else first.title
    return f"{subject}: {first.sources[0].title}" if first.sources and package.has_data else subject
