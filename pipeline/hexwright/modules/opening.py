"""VASSAL modules, extensions and saves on disk. They are told apart by content, never by name."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from hexwright.findings import Source
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.modules.text.names import is_text_module
from hexwright.vassal.archive import STAMP, Archive, zip_bytes
from hexwright.vassal.module import BUILD_FILES, Module
from hexwright.vassal.saves import ENTRY, Save, parse_save

MODULE_SUFFIXES = (".vmod", ".vmdx")
SAVE_SUFFIXES = (".vsav", ".vlog")
_BUILD_FILE = "buildFile.xml"
# How a file begins, if it is a zip, or a save with no zip around it.
_ZIP_START = b"PK"
_BARE_SAVE_STARTS = (b"!VCSK", b"VOBS", b"begin_save")
# What may stand before the first tag of an XML file: a byte order mark, the zeros of UTF-16, and white space.
_BEFORE_XML = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
# Enough of a file's start to tell all of these.
_HEAD_BYTES = 64


def is_module(path: Path) -> bool:
    """Whether it is a module or an extension: zipped, unpacked, as text, or the first file of those."""
    if is_text_module(path):
        return True
    if path.is_dir():
        return any((path / name).is_file() for name in BUILD_FILES)
    entries = _list_zip_entries(path)
    # It is a saved game.
    if ENTRY in entries:
        return False
    return _is_build_file(path) or not entries.isdisjoint(BUILD_FILES)


def is_save(path: Path) -> bool:
    """Whether it is a saved game or a log."""
    return ENTRY in _list_zip_entries(path) or _read_head(path).startswith(_BARE_SAVE_STARTS)


def is_built(path: Path) -> bool:
    """Whether it is a module that Hexwright built, edited since or not."""
    with read_module(path) as module:
        return STAMP in module.archive


def is_xml(path: Path) -> bool:
    return _read_head(path).lstrip(_BEFORE_XML).startswith(b"<")


def read_extended_name(path: Path) -> str | None:
    """The name of the module that an extension is for ("" for any module); None if it is no extension."""
    with read_module(path) as module:
        if not module.is_extension:
            return None
        return "" if module.root.flag("anyModule") else module.name


def read_module_name(path: Path) -> str:
    with read_module(path) as module:
        return module.name


def read_module(path: Path, base: Module | None = None, extensions: Sequence[Module] = ()) -> Module:
    """The module, for use in a `with`, which closes its file. An extension is grafted onto `base`.

    Copies of the `extensions` are grafted onto it. They must stay open for as long as it is used.
    """
    archive = _open_archive(path)
    try:
        return Module(archive, base, [extension.archive for extension in extensions])
    except BaseException:
        archive.close()
        raise


def read_build_file(path: Path) -> Module:
    """A module of this build file alone, whatever its name, without the files around it."""
    entries = {_BUILD_FILE: read_bytes(path, path.name, FILE_BYTES)}
    return Module(Archive(zip_bytes(entries, level=0), path.name))


def read_save(path: Path) -> Save:
    return parse_save(read_bytes(path, path.name, FILE_BYTES), Source(path.name))


def _open_archive(path: Path) -> Archive:
    if is_text_module(path):
        from hexwright.modules.text.reading import TextArchive

        folder = path if path.is_dir() else path.parent
        return TextArchive(folder, folder.resolve().name)
    return Archive(path.parent if _is_build_file(path) else path, path.resolve().name)


def _is_build_file(path: Path) -> bool:
    return path.name in BUILD_FILES and path.is_file()


def _read_head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _list_zip_entries(path: Path) -> set[str]:
    """The names in a zip; none for any other file."""
    if not _read_head(path).startswith(_ZIP_START):
        return set()
    try:
        with zipfile.ZipFile(path) as archive:
            return set(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        # It is too damaged to tell, so its name decides, and reading it says what is wrong.
        if path.suffix.lower() in MODULE_SUFFIXES:
            return {_BUILD_FILE}
        if path.suffix.lower() in SAVE_SUFFIXES:
            return {ENTRY}
        return set()
