"""An archive with some of its files changed, and the rest still unread."""

import zlib
from collections.abc import Mapping

from hexwright.findings import Source
from hexwright.vassal.archive import Archive


class EditedArchive(Archive):
    """`changes` has the new content of entries, and None for those that are removed."""

    def __init__(self, original: Archive, changes: Mapping[str, bytes | None]) -> None:
        self.name, self.folder = original.name, original.folder
        self._original = original
        self._new = {entry: data for entry, data in changes.items() if data is not None}
        sizes = original.sizes | {entry: len(data) for entry, data in self._new.items()}
        self.sizes = {entry: size for entry, size in sizes.items() if changes.get(entry, b"") is not None}

    def source(self, entry: str, line: int | None = None, where: str | None = None) -> Source:
        return self._original.source(entry, line, where)

    def head(self, entry: str, count: int) -> bytes:
        return self._new[entry][:count] if entry in self._new else self._original.head(entry, count)

    def checksum(self, entry: str) -> int:
        return zlib.crc32(self._new[entry]) if entry in self._new else self._original.checksum(entry)

    def close(self) -> None:
        self._original.close()
