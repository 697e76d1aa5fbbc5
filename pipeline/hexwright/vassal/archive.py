"""The zip files that hold modules and saves: written the same every time, and read with care."""

import io
import lzma
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, NamedTuple

from lxml import etree

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.conflict_marks import find_conflict_marks
from hexwright.formats.xml import Element, parse_markup
from hexwright.limits import ARCHIVE_BYTES, ARCHIVE_ENTRIES, ENTRY_BYTES, NESTING

VASSAL_VERSION = "3.7.0"
# The entry by which a module that we built is known.
STAMP = "hexwright.stamp"

_ALREADY_COMPRESSED = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp3", ".vsav", ".vlog", ".zip")
# Every entry is written as a plain file that was made on Unix on this day.
_ENTRY_DATE, _UNIX, _PLAIN_FILE = (2020, 1, 1, 0, 0, 0), 3, (stat.S_IFREG | 0o644) << 16
# In bytes. A smaller entry takes no time worth saving.
_LARGE_ENTRY = 200_000
# Bits of the flags of an entry.
_ENCRYPTED, _SAYS_UTF_8 = 0x1, 0x800
_ESCAPING = re.compile(
    r"""
    ^[/\\]                      # from the root
    | ^[A-Za-z]:                # on a drive
    | (^|[/\\]) \.\. ([/\\]|$)  # up a folder
    """,
    re.VERBOSE,
)
# All that zipfile raises for one kind of damage or another.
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

    @classmethod
    def parse(cls, data: bytes, at: Source) -> "Metadata":
        root = parse_xml(data, at)
        return cls(*(root.findtext(tag) or "" for tag in ("name", "version", "description", "VassalVersion")))

    def xml(self, *, named: bool = True) -> bytes:
        """The entry `moduledata`, or `savedata` if not `named`. The date is always zero."""
        values = {
            "version": self.version,
            "VassalVersion": self.vassal_version,
            "dateSaved": "0",
            "description": self.description,
        }
        if named:
            values["name"] = self.name
        root = etree.Element("data", version="1")
        for tag, text in values.items():
            etree.SubElement(root, tag).text = text
        return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def write_zip(
    file: Path | IO[bytes], entries: Mapping[str, bytes], level: int = 6, *, quick: bool = False
) -> None:
    """Write the entries in the order given. Nothing of the time or the platform is recorded.

    With `quick`, large entries are packed in a fraction of the time, and less tightly.
    """
    with zipfile.ZipFile(file, "w") as archive:
        for name in entries:
            if leads_outside(name):
                raise ValueError(f"{name!r} cannot name an entry of an archive")
            info, data = zipfile.ZipInfo(name, _ENTRY_DATE), entries[name]
            info.create_system, info.external_attr = _UNIX, _PLAIN_FILE
            if name.lower().endswith(_ALREADY_COMPRESSED):
                archive.writestr(info, data, zipfile.ZIP_STORED)
            elif quick and len(data) > _LARGE_ENTRY:
                _write_quickly(archive, info, data)
            else:
                archive.writestr(info, data, zipfile.ZIP_DEFLATED, level)


def zip_bytes(entries: Mapping[str, bytes], level: int = 6, *, quick: bool = False) -> bytes:
    buffer = io.BytesIO()
    write_zip(buffer, entries, level, quick=quick)
    return buffer.getvalue()


def _write_quickly(archive: zipfile.ZipFile, info: zipfile.ZipInfo, data: bytes) -> None:
    """Deflate an entry with ISA-L, which is many times as quick as zlib, if this platform has it."""
    try:
        from isal.isal_zlib import compressobj
    except ImportError:
        archive.writestr(info, data, zipfile.ZIP_DEFLATED, zlib.Z_BEST_SPEED)
        return
    info.compress_type, info.file_size = zipfile.ZIP_DEFLATED, len(data)
    with archive.open(info, "w") as entry:
        # zipfile has no public way to take another compressor.
        vars(entry)["_compressor"] = compressobj(zlib.Z_BEST_SPEED, wbits=-zlib.MAX_WBITS)
        entry.write(data)


def leads_outside(name: str) -> bool:
    """Whether an entry of this name would be unpacked outside its folder, on any platform."""
    return bool(_ESCAPING.search(name))


class Archive(Mapping[str, bytes]):
    """The files of a zip or of an unpacked folder, each read when asked for. `name` is for findings.

    A zip on disk is held open, which on Windows stops it from being replaced: close it, or use `with`.
    """

    # The warnings met in opening it. Only a folder of text has any.
    findings: tuple[Finding, ...] = ()

    def __init__(self, source: Path | bytes, name: str) -> None:
        self.name = name
        self.folder: Path | None = None
        self._zip: zipfile.ZipFile | None = None
        self._infos: dict[str, zipfile.ZipInfo] = {}
        if isinstance(source, Path) and source.is_dir():
            self.folder = source
            self.sizes = self._list_folder(source)
        else:
            self._zip = self._open_zip(source)
            self.sizes = self._list_zip(self._zip)
        ARCHIVE_ENTRIES.enforce(len(self.sizes), Source(name))
        ARCHIVE_BYTES.enforce(sum(self.sizes.values()), Source(name))

    def source(self, entry: str, line: int | None = None, where: str | None = None) -> Source:
        """A place in an entry, which in a folder is a file in its own right."""
        if self.folder:
            return Source(entry, line, where)
        return Source(self.name, line, where or entry)

    def head(self, entry: str, count: int) -> bytes:
        """The first bytes of an entry."""
        if entry not in self.sizes:
            raise KeyError(entry)
        if self._zip is None:
            with Path(self.folder or "", entry).open("rb") as file:
                return file.read(count)
        try:
            with self._zip.open(self._infos[entry]) as packed:
                return packed.read(count)
        except _ZIP_ERRORS as error:
            at = self.source(entry)
            raise FindingError(
                malformed_file("this entry cannot be unpacked: {reason}", at, reason=str(error))
            ) from None

    def checksum(self, entry: str) -> int:
        """An entry's CRC-32, which a zip has without being unpacked."""
        return self._infos[entry].CRC if self._zip else zlib.crc32(self[entry])

    def list_java_faults(self) -> Iterator[tuple[str, str]]:
        """Each entry for which Java refuses the whole zip, and what is wrong with it."""
        for info in self._zip.infolist() if self._zip else ():
            name = _read_name(info)
            if name is None:
                yield info.filename, "has a name that is not in UTF-8"
            elif info.flag_bits & _ENCRYPTED:
                yield name, "has a password"
            elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                yield name, "is neither stored nor deflated"

    def close(self) -> None:
        if self._zip:
            self._zip.close()

    def __getitem__(self, entry: str) -> bytes:
        ENTRY_BYTES.enforce(self.sizes[entry], self.source(entry))
        # Asking for a byte more makes zipfile reach the end, where it checks the CRC.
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

    def _open_zip(self, source: Path | bytes) -> zipfile.ZipFile:
        try:
            return zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
        except _ZIP_ERRORS as error:
            if isinstance(error, OSError) and error.filename:
                raise  # The path cannot be opened, which is a wrong call.
            at = Source(self.name)
            raise FindingError(malformed_file("this is not a zip archive, or it was cut short", at)) from None

    def _list_zip(self, archive: zipfile.ZipFile) -> dict[str, int]:
        """The size of each file, by name. Closes the zip and raises FindingError if a name leads outside."""
        sizes = {}
        for info in archive.infolist():
            name = _read_name(info) or info.filename
            if not name or name.endswith("/"):
                continue
            if leads_outside(name):
                self.close()
                at = self.source(name)
                raise FindingError(malformed_file("this entry's name leads out of the archive", at))
            sizes[name], self._infos[name] = info.file_size, info
        return sizes

    def _list_folder(self, root: Path) -> dict[str, int]:
        """The size of each file, by name. Hidden ones, such as .git, and links to elsewhere are left out."""
        sizes = {}
        seen, real_root = 0, root.resolve()
        for folder, subfolders, files in os.walk(root):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            seen += len(files)
            ARCHIVE_ENTRIES.enforce(seen, Source(self.name))
            prefix = f"{Path(folder).relative_to(root).as_posix()}/".removeprefix("./")
            for name in sorted(files):
                path = Path(folder, name)
                leads_out = path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(real_root)
                if not name.startswith(".") and not leads_out and path.is_file():
                    sizes[prefix + name] = path.stat().st_size
        return sizes


def _read_name(info: zipfile.ZipInfo) -> str | None:
    """An entry's name in UTF-8, which Java takes it to be whatever the zip says. None if it is not."""
    if info.flag_bits & _SAYS_UTF_8 or info.filename.isascii():
        return info.filename
    try:
        return info.orig_filename.encode("cp437").decode()
    except UnicodeError:
        return None


def parse_xml(data: bytes, at: Source) -> Element:
    """The root of one of VASSAL's own XML files, with all that is needed to write it back alike."""
    try:
        root = parse_markup(data, keep_comments=True, keep_cdata=True, huge=True)
    except etree.XMLSyntaxError as error:
        if conflict := find_conflict_marks(data.decode("utf-8", "replace"), at):
            raise FindingError(conflict) from None
        reason, _, _ = str(error.msg).partition(", line ")
        at = at._replace(line=error.lineno or None)
        raise FindingError(
            malformed_file("this is not well-formed XML: {reason}", at, reason=reason)
        ) from None
    if getattr(root.getroottree().docinfo, "doctype", ""):
        raise FindingError(malformed_file("VASSAL's files have no DOCTYPE, and this one is not read", at))
    # One XPath of /*/*/... finds any element that lies too deep.
    too_deep = NESTING.most + 1
    if root.xpath(f"boolean({'/*' * too_deep})"):
        NESTING.enforce(too_deep, at)
    return root
