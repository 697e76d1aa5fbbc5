"""Telling a module that we built from one that has since been saved in VASSAL's editor."""

import hashlib
import zlib
from collections.abc import Mapping
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.vassal.archive import STAMP, Archive

# Git on Windows changes the line ends of these, in an unpacked module.
_TEXT_ENDINGS = (".xml", ".html", ".svg", "moduledata")


@check("edited-module", "error", Input.MODULE, waivable=False)
def edited_module() -> None:
    """A build would overwrite a module that is not as Hexwright left it.

    It has been saved in VASSAL's editor, or came from elsewhere, and that work would be lost. Move it out of
    the output folder; to keep building on it, `hexwright import` it. `build --force` overwrites it.

    Example:
      - $ hexwright build . -o edited
      + $ hexwright build . -o build
        == edited/sample.vmod (in VASSAL's editor)
        Guards [Single Piece]
    """


def add_stamp(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files and a stamp, which is their digest. The editor keeps it as it is, so an edit shows."""
    return {**files, STAMP: digest_files(files) + b"\n"}


def read_stamp(files: Mapping[str, bytes]) -> str | None:
    return files[STAMP].decode("ascii", "replace").strip() if STAMP in files else None


def find_edit(path: Path) -> Finding | None:
    """A finding if overwriting the module, zipped or unpacked, could lose someone's work."""
    if not path.exists():
        return None
    at = Source(path.name)
    hint = "to keep that work, `hexwright import` it and build on it; --force overwrites it"
    try:
        with Archive(path, path.name) as archive:
            # An empty folder or zip holds no work to lose.
            if not archive:
                return None
            if STAMP not in archive:
                return edited_module(
                    "this module was not built by Hexwright, so it is left as it is", at, hint=hint
                )
            if archive[STAMP].strip() == digest_files(archive):
                return None
    except FindingError:
        return edited_module("this module cannot be read, so it is left as it is", at, hint=hint)
    return edited_module(
        "this module has been changed since it was built, so it is left as it is", at, hint=hint
    )


def digest_files(files: Mapping[str, bytes]) -> bytes:
    lines = [f"{name} {checksum_entry(files, name)}" for name in sorted(files.keys() - {STAMP})]
    return hashlib.sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest().encode()


def checksum_entry(files: Mapping[str, bytes], name: str) -> int:
    """A file's CRC-32. For a text file it is the same whichever line ends it has."""
    if name.endswith(_TEXT_ENDINGS):
        return zlib.crc32(files[name].replace(b"\r\n", b"\n"))
    if isinstance(files, Archive):
        # A zip lists its checksums, so its images need not be unpacked.
        return files.checksum(name)
    return zlib.crc32(files[name])
