"""VASSAL modules, extensions and saves on disk. They are told apart by content, never by name."""

import zipfile
from pathlib import Path

from hexwright.findings import Source
from hexwright.formats.text import read_bytes
from hexwright.limits import FILE_BYTES
from hexwright.vassal.archive import Archive, zip_bytes
from hexwright.vassal.module import BUILD_FILES, Module
from hexwright.vassal.saves import ENTRY, Save, parse_save

_BARE_SAVES = (b"!VCSK", b"VOBS", b"begin_save")


def is_module(path: Path) -> bool:
    """A module or extension: zipped, unpacked, or the build file of an unpacked one."""
    if path.is_dir():
        return any((path / name).is_file() for name in BUILD_FILES)
    names = _zipped_names(path)
    return ENTRY not in names and (_is_build_file(path) or any(name in names for name in BUILD_FILES))


def is_save(path: Path) -> bool:
    """A saved game or a log."""
    return ENTRY in _zipped_names(path) or _head(path).startswith(_BARE_SAVES)


def extended_module(path: Path) -> str | None:
    """The name of the module that an extension is for ("" for any module); None if it is no extension."""
    with read_module(path) as module:
        if not module.is_extension:
            return None
        return "" if module.root.flag("anyModule") else module.name


def module_name(path: Path) -> str:
    with read_module(path) as module:
        return module.name


def read_module(path: Path, base: Module | None = None) -> Module:
    """Use it in a `with`, which closes its file. An extension is grafted onto `base`, which changes that."""
    archive = Archive(path.parent if _is_build_file(path) else path, path.resolve().name)
    try:
        return Module(archive, base)
    except BaseException:
        archive.close()
        raise


def read_build_file(path: Path) -> Module:
    """A build file by itself, whatever its name, without the files around it."""
    entries = {BUILD_FILES[0]: read_bytes(path, path.name, FILE_BYTES)}
    return Module(Archive(zip_bytes(entries, level=0), path.name))


def read_save(path: Path) -> Save:
    return parse_save(read_bytes(path, path.name, FILE_BYTES), Source(path.name))


def _is_build_file(path: Path) -> bool:
    return path.name in BUILD_FILES and path.is_file()


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(16)


def _zipped_names(path: Path) -> set[str]:
    if not _head(path).startswith(b"PK"):
        return set()
    try:
        with zipfile.ZipFile(path) as archive:
            return set(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        # Too damaged to tell, so its name decides, and reading it says what is wrong.
        kinds = {".vmod": BUILD_FILES[0], ".vmdx": BUILD_FILES[0], ".vsav": ENTRY, ".vlog": ENTRY}
        return {kinds.get(path.suffix.lower(), "")}
