"""The files of one project, which stay in memory only until they are stored."""

from collections.abc import Collection, Iterator, Mapping

from dscore.core.errors import InputError
from dscore.recipe.cache import Cache
from dscore.recipe.recipe import digest_of
from dscore.store.files import Store


class ProjectFiles(Mapping[str, bytes]):
    """Contents by digest. A stored file is read when it is needed, through the bounded cache."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self.unsaved: dict[str, bytes] = {}
        self.stored: dict[str, str] = {}  # each file's path in the store

    def __contains__(self, digest: object) -> bool:
        return digest in self.unsaved or digest in self.stored

    def __getitem__(self, digest: str) -> bytes:
        if (content := self.unsaved.get(digest)) is not None:
            return content
        path = self.stored[digest]
        return self._cache.remember(((digest,), "content"), lambda: _verified(path, digest))

    def __iter__(self) -> Iterator[str]:
        return iter(self.stored | self.unsaved)

    def __len__(self) -> int:
        return len(self.stored.keys() | self.unsaved.keys())

    def keep_only(self, digests: Collection[str]) -> None:
        """Drop the other files from memory, with all that was computed from them."""
        if dropped := set(self).difference(digests):
            for digest in dropped:
                self.unsaved.pop(digest, None)
                self.stored.pop(digest, None)
            self._cache.forget(dropped)


def _verified(path: str, digest: str) -> bytes:
    content = Store().read(path)
    if content is None or digest_of(content) != digest:
        raise InputError("The stored copy of the file is damaged or gone. Upload it again.")
    return content
