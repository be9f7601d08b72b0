"""The files under DSCORE_STORE, written atomically and capped in size."""

import logging
import os
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import fsspec
import platformdirs

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, limit
from dscore.recipe.recipe import digest_of

_PARTIAL = ".partial"
_claiming_space = threading.Lock()


class StoreError(InputError):
    """The store is full or out of reach. Analysis goes on without it."""


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except Exception as error:  # each fsspec backend has errors of its own
        logging.getLogger(__name__).exception("The store failed")
        raise StoreError("The server's storage cannot be reached. Try again later.") from error


class Store:
    def __init__(self, url: str | None = None) -> None:
        url = url or os.environ.get("DSCORE_STORE") or platformdirs.user_data_dir("dscore-app")
        with _reachable():
            # Another replica may have written since the last listing.
            self._files, root = fsspec.url_to_fs(url, use_listings_cache=False)
            self._root = root.rstrip("/")
            if "local" in self._files.protocol:
                Path(root).mkdir(mode=0o700, parents=True, exist_ok=True)

    def read(self, path: str) -> bytes | None:
        with _reachable(), suppress(FileNotFoundError):
            return bytes(self._files.cat_file(f"{self._root}/{path}"))
        return None

    def write(self, path: str, content: bytes) -> None:
        """A reader sees the whole file or none of it, even if this process is killed."""
        target = f"{self._root}/{path}"
        partial = f"{target}.{secrets.token_hex(8)}{_PARTIAL}"
        with _reachable():
            self._files.makedirs(target.rpartition("/")[0], exist_ok=True)
            self._files.pipe_file(partial, content)
            self._files.mv(partial, target)

    def write_within_cap(self, contents: Mapping[str, bytes]) -> None:
        """Write these in order, or none of them if they do not all fit."""
        with _claiming_space, _reachable():
            needed = self._files.du(self._root) + sum(map(len, contents.values()))
            if needed > limit("store_mb") * MEGABYTE:
                raise StoreError("The server's storage is full. Existing links still work.")
            for path, content in contents.items():
                self.write(path, content)

    def paths(self, folder: str) -> list[str]:
        with _reachable():
            found = self._files.find(f"{self._root}/{folder}")
        return [path.removeprefix(f"{self._root}/") for path in found]

    def modified(self, path: str) -> datetime:
        with _reachable():
            moment: datetime = self._files.modified(f"{self._root}/{path}")
        return moment

    def remove(self, path: str) -> None:
        """A file or a folder, which need not exist."""
        with _reachable(), suppress(FileNotFoundError):
            self._files.rm(f"{self._root}/{path}", recursive=True)


def folder_name(secret: str) -> str:
    """A secret never appears in a path, and no text from a browser can shape one."""
    return digest_of(secret.encode(errors="replace"))
