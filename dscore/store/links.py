"""Share links: creating, opening, listing and ending them.

links/<hash of id>/link.json       written last, so a link exists whole or not at all
links/<hash of id>/<digest>.*      the recipes and tables, named so that damage shows
owners/<hash of owner>/<hash>      what the sender sees in their list
ended/<hash of id>                 why a link no longer opens
"""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pydantic import AwareDatetime

from dscore.core.errors import InputError
from dscore.recipe.migrations import FORMAT
from dscore.recipe.recipe import (
    digest_of,
    digests_in,
    parse,
    recipes_from_json,
    recipes_to_json,
    to_json,
)
from dscore.recipe.sharing import Shared
from dscore.store.files import Store, folder_name

_ID_BYTES = 20
_DAMAGED = "This link is damaged, so it cannot show what was shared. Ask the sender for a new one."
_ENDINGS = {
    b"expired": "This link has expired. Ask the sender for a new one.",
    b"revoked": "This link was revoked by its sender.",
}


@dataclass(frozen=True)
class Manifest:
    version: int
    recipes: str  # the digest of the recipe file
    is_report: bool
    has_data: bool
    expires: AwareDatetime


@dataclass(frozen=True)
class OwnedLink:
    id: str
    title: str
    expires: AwareDatetime


def create_link(store: Store, owner: str, shared: Shared, lifetime: timedelta) -> OwnedLink:
    link = OwnedLink(secrets.token_hex(_ID_BYTES), _title(shared), datetime.now(UTC) + lifetime)
    name = folder_name(link.id)
    recipes = recipes_to_json(shared.recipes).encode()
    recipes_from_json(recipes)  # a link past the limits is refused now, not at the guest's
    manifest = Manifest(FORMAT, digest_of(recipes), shared.is_report, shared.has_data, link.expires)
    store.write_within_cap(
        {
            f"owners/{folder_name(owner)}/{name}": to_json(link),
            **{f"links/{name}/{digest}.parquet": table for digest, table in shared.files.items()},
            f"links/{name}/{manifest.recipes}.json": recipes,
            f"links/{name}/link.json": to_json(manifest),
        }
    )
    return link


def open_link(store: Store, link_id: str) -> Shared:
    name = folder_name(link_id)
    if ending := store.read(f"ended/{name}"):
        raise InputError(_ENDINGS.get(ending, _DAMAGED))
    manifest = read_manifest(store, name)
    if manifest is None:
        raise InputError("This link is unknown. Check that all of it was copied.")
    if manifest.version > FORMAT:
        raise InputError("This link was made by a newer dscore than this server runs.")
    if manifest.expires <= datetime.now(UTC):
        raise InputError(_ENDINGS[b"expired"])
    recipes = recipes_from_json(_verified(store, name, manifest.recipes, "json"))
    digests = digests_in(recipes) if manifest.has_data else set()
    files = {digest: _verified(store, name, digest, "parquet") for digest in digests}
    return Shared(recipes, files, manifest.is_report, manifest.has_data)


def links_of(store: Store, owner: str) -> list[OwnedLink]:
    """The links that still open, the longest-lived first."""
    links = []
    for path in store.paths(f"owners/{folder_name(owner)}"):
        if store.read(f"links/{path.rpartition('/')[2]}/link.json") and (text := store.read(path)):
            links.append(parse(OwnedLink, text))
    live = [link for link in links if link.expires > datetime.now(UTC)]
    return sorted(live, key=lambda link: link.expires, reverse=True)


def revoke_link(store: Store, owner: str, link_id: str) -> None:
    name = folder_name(link_id)
    entry = f"owners/{folder_name(owner)}/{name}"
    if store.read(entry) is None:
        raise InputError("Only the browser that made a link can revoke it.")
    end_link(store, name, b"revoked")
    store.remove(entry)


def end_link(store: Store, name: str, reason: bytes) -> None:
    store.write(f"ended/{name}", reason)
    store.remove(f"links/{name}")


def read_manifest(store: Store, name: str) -> Manifest | None:
    text = store.read(f"links/{name}/link.json")
    try:
        return None if text is None else parse(Manifest, text)
    except InputError:
        raise InputError(_DAMAGED) from None


def _verified(store: Store, name: str, digest: str, extension: str) -> bytes:
    content = store.read(f"links/{name}/{digest}.{extension}") if digest.isalnum() else None
    if content is None or digest_of(content) != digest:
        raise InputError(_DAMAGED)
    return content


def _title(shared: Shared) -> str:
    first = shared.recipes[0]
    subject = "Report" if shared.is_report else first.title
    return f"{subject}: {first.sources[0].title}" if first.sources and shared.has_data else subject
