"""Zipping the module that a folder of text stands for."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hexwright.files import ALREADY_JUDGED, make_file_name, replacing
from hexwright.findings import Finding, FindingError, Source, digest
from hexwright.modules.stamp import edited_module
from hexwright.modules.text.writing import is_last_exported
from hexwright.vassal.archive import Archive, write_zip
from hexwright.vassal.module import Module


def name_built_module(module: Module) -> str:
    """The name of the module's file. An extension has no name of its own, and takes its folder's."""
    if module.is_extension:
        return make_file_name(module.archive.name, "extension") + ".vmdx"
    return make_file_name(module.name, "module") + ".vmod"


def write_built_module(module: Module, path: Path) -> None:
    """Write the module, with a digest of it as the zip's comment: an entry for that would be one too many."""
    # `find_unexported_edit` judges the module that is there.
    with replacing(path, ALREADY_JUDGED) as draft:
        write_zip(draft, module.archive)
        with zipfile.ZipFile(draft, "a") as built:
            built.comment = _digest_entries(built.infolist())


def find_unexported_edit(path: Path, folder: Path) -> Finding | None:
    """A finding if `path` has work that is neither built from text nor exported to `folder`."""
    if not path.is_file():
        return None
    with suppress(FindingError, zipfile.BadZipFile, NotImplementedError, ValueError):
        with zipfile.ZipFile(path) as built:
            if built.comment == _digest_entries(built.infolist()):
                return None
        with Archive(path, path.name) as archive:
            if is_last_exported(Module(archive), folder):
                return None
    hint = "to keep that work, `hexwright export text` it over the folder; --force overwrites it"
    wording = "this module has been changed since it was built, so it is left as it is"
    return edited_module(wording, Source(path.name), hint=hint)


def _digest_entries(entries: Iterable[zipfile.ZipInfo]) -> bytes:
    return b"hexwright " + digest(*sorted(f"{entry.filename} {entry.CRC}" for entry in entries)).encode()
