"""What one browser's key owns, and how much of the store it may take.

projects/<hash of key>/...                   see projects.py
owners/<hash of key>/<hash of id>.<bytes>    an entry for each link, named with the link's size
keys/<hash of key>                           the key itself, on one's own computer only
"""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from dscore.core.limits import MEGABYTE, check_limit
from dscore.store.files import PARTIAL, Store, folder_name, name_of

_locks: "WeakValueDictionary[str, threading.RLock]" = WeakValueDictionary()
_making_a_lock = threading.Lock()

MAKE_ROOM = "Delete a project or revoke a link first."


@dataclass(frozen=True)
class Owner:
    key: str
    on_own_computer: bool = False  # then nothing expires, and there is no quota

    @property
    def projects_folder(self) -> str:
        return f"projects/{folder_name(self.key)}"

    @property
    def links_folder(self) -> str:
        return f"owners/{folder_name(self.key)}"

    @property
    def key_path(self) -> str:
        return f"keys/{folder_name(self.key)}"

    @property
    def lock(self) -> threading.RLock:
        """Held while reading, changing and writing back, so that the owner's tabs take turns."""
        with _making_a_lock:
            return _locks.setdefault(self.key, threading.RLock())


def check_quota(store: Store, owner: Owner, growth: int) -> None:
    """Two listings, however much the owner or the store holds."""
    if growth <= 0 or owner.on_own_computer:
        return
    used = sum(entry.size for entry in store.listing(owner.projects_folder).values())
    used += sum(int(name_of(path).partition(".")[2] or 0) for path in link_entries(store, owner))
    check_limit("visitor_mb", (used + growth) / MEGABYTE, MAKE_ROOM)


@contextmanager
def claiming(store: Store, owner: Owner, growth: int) -> Iterator[None]:
    """Around writes that add `growth` bytes: refuses them past the quota or the store's cap."""
    with owner.lock:
        check_quota(store, owner, growth)
        with store.room_for(growth):
            yield


def link_entries(store: Store, owner: Owner) -> list[str]:
    return [path for path in store.paths(owner.links_folder) if not path.endswith(PARTIAL)]


def hand_over(store: Store, former: Owner, owner: Owner) -> None:
    """Give all the projects and links of one key to another."""
    if former.key == owner.key:
        return
    for old, new in [
        (former.projects_folder, owner.projects_folder),
        (former.links_folder, owner.links_folder),
    ]:
        # Copy everything before deleting anything, so that an interruption splits no project.
        paths = store.paths(old)
        for path in sorted(paths, key=lambda path: path.endswith("project.json")):
            if (content := store.read(path)) is not None:
                store.write(new + path.removeprefix(old), content)
        if paths:
            store.remove(old)
    if store.read(former.key_path):
        store.write(owner.key_path, owner.key.encode())
        store.remove(former.key_path)


def remembered_owners(store: Store) -> list[Owner]:
    """Everyone who has made a project on their own computer, for a browser that lost its key."""
    keys = [(store.read(path) or b"").decode(errors="replace") for path in store.paths("keys")]
    return [Owner(key, on_own_computer=True) for key in keys if is_key(key)]


def is_key(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch("[0-9a-f]{64}", text))
