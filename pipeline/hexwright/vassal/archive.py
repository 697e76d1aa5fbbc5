"""The zip files that hold modules and saves: written the same every time, and read with care."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import ARCHIVE_BYTES, ARCHIVE_ENTRIES, ENTRY_BYTES, NESTING

VASSAL_VERSION = "3.7.0"
# The entry by which a module that we built is known.
STAMP = "hexwright.stamp"
_COMPRESSED = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp3", ".vsav", ".vlog", ".zip")
_ESCAPING = re.compile(r"^([/\\]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)")
_ZIP_ERRORS = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, RuntimeError, ValueError,
    OverflowError, OSError,
)  # fmt: skip


class Metadata(NamedTuple):
    """What `moduledata` holds. From 3.5 on, `vassal_version` makes the engine read buildFile.xml."""

    name: str
    version: str
    description: str = ""
    vassal_version: str = VASSAL_VERSION

    def xml(self, *, named: bool = True) -> bytes:
        """`moduledata`, or without the name `savedata`. The date is always zero."""
        root = etree.Element("data", version="1")
        values = {"version": self.version, "VassalVersion": self.vassal_version, "dateSaved": "0"}
        values |= {"description": self.description} | ({"name": self.name} if named else {})
        for tag, text in values.items():
            etree.SubElement(root, tag).text = text
        return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)

    @classmethod
    def parse(cls, data: bytes, at: Source) -> "Metadata":
        root = parse_xml(data, at)
        return cls(*(root.findtext(tag) or "" for tag in ("name", "version", "description", "VassalVersion")))


def write_zip(file: Path | IO[bytes], entries: Mapping[str, bytes], level: int = 6) -> None:
    """Entries go in the order given. Nothing of the time or the platform is recorded."""
    with zipfile.ZipFile(file, "w") as archive:
        for name in entries:
            if escapes(name):
                raise ValueError(f"{name!r} cannot name an entry of an archive")
            info = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            info.create_system, info.external_attr = 3, 0o100644 << 16
            method = zipfile.ZIP_STORED if name.lower().endswith(_COMPRESSED) else zipfile.ZIP_DEFLATED
            archive.writestr(info, entries[name], method, level)


def zip_bytes(entries: Mapping[str, bytes], level: int = 6) -> bytes:
    buffer = io.BytesIO()
    write_zip(buffer, entries, level)
    return buffer.getvalue()


def escapes(name: str) -> bool:
    """Whether an entry of this name would be unpacked outside its folder, on any platform."""
    return bool(_ESCAPING.search(name))


class Archive(Mapping[str, bytes]):
    """The files of a zip or of an unpacked folder, each read when asked for. `name` is for findings.

    A zip on disk is held open, which on Windows stops it from being replaced: close it, or use `with`.
    """

    def __init__(self, source: Path | bytes, name: str) -> None:
        self.name = name
        self.folder = source if isinstance(source, Path) and source.is_dir() else None
        self._zip: zipfile.ZipFile | None = None
        self.sizes = dict(self._list_folder(self.folder)) if self.folder else self._open_zip(source)
        ARCHIVE_ENTRIES.enforce(len(self.sizes), Source(name))
        ARCHIVE_BYTES.enforce(sum(self.sizes.values()), Source(name))

    def source(self, entry: str, line: int | None = None, where: str | None = None) -> Source:
        return Source(entry, line, where) if self.folder else Source(self.name, line, where or entry)

    def head(self, entry: str, count: int) -> bytes:
        """The first bytes of an entry."""
        if entry not in self.sizes:
            raise KeyError(entry)
        if self._zip is None:
            with Path(self.folder or "", entry).open("rb") as file:
                return file.read(count)
        try:
            with self._zip.open(entry) as packed:
                return packed.read(count)
        except _ZIP_ERRORS as error:
            message = f"this entry cannot be unpacked: {error}"
            raise FindingError(malformed_file(message, self.source(entry))) from None

    def checksum(self, entry: str) -> int:
        """Its CRC-32, which a zip has without being unpacked."""
        return self._zip.getinfo(entry).CRC if self._zip else zlib.crc32(self[entry])

    def close(self) -> None:
        if self._zip:
            self._zip.close()

    def __getitem__(self, entry: str) -> bytes:
        ENTRY_BYTES.enforce(self.sizes[entry], self.source(entry))
        return self.head(entry, self.sizes[entry] + 1)

    def __contains__(self, entry: object) -> bool:
        return entry in self.sizes

    def __iter__(self) -> Iterator[str]:
        return iter(self.sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def __enter__(self) -> "Archive":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_zip(self, source: Path | bytes) -> dict[str, int]:
        try:
            self._zip = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
        except _ZIP_ERRORS as error:
            if isinstance(error, OSError) and error.filename:
                raise
            message = "this is not a zip archive, or it was cut short"
            raise FindingError(malformed_file(message, Source(self.name))) from None
        sizes = {i.filename: i.file_size for i in self._zip.infolist() if i.filename[-1:] not in ("/", "")}
        if bad := next(filter(escapes, sizes), None):
            self.close()
            raise FindingError(malformed_file("this entry's name leads out of the archive", self.source(bad)))
        return sizes

    def _list_folder(self, root: Path) -> Iterator[tuple[str, int]]:
        """Hidden files, such as .git, are no part of a module; nor is what a link leads to outside it."""
        count, real = 0, root.resolve()
        for folder, folders, files in os.walk(root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            count += len(files)
            ARCHIVE_ENTRIES.enforce(count, Source(self.name))
            prefix = Path(folder).relative_to(root).as_posix() + "/"
            for name in sorted(files):
                path = Path(folder, name)
                outside = path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(real)
                if not name.startswith(".") and not outside and path.is_file():
                    yield prefix.removeprefix("./") + name, path.stat().st_size


def parse_xml(data: bytes, at: Source, *, foreign: bool = False) -> Element:
    """No entity is expanded and nothing is fetched. Only `foreign` XML, such as SVG, may have a DOCTYPE."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, strip_cdata=False, huge_tree=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        message = f"this is not well-formed XML: {str(error.msg).partition(', line ')[0]}"
        raise FindingError(malformed_file(message, at._replace(line=error.lineno or None))) from None
    if foreign:
        return root
    if getattr(root.getroottree().docinfo, "doctype", ""):
        raise FindingError(malformed_file("VASSAL's files have no DOCTYPE, and this one is not read", at))
    if root.xpath("boolean(" + "/*" * (NESTING.most + 1) + ")"):
        NESTING.enforce(NESTING.most + 1, at)
    return root
