"""Telling a module that we built from one that has since been saved in VASSAL's editor."""

import hashlib
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.vassal.archive import STAMP, Archive

# Git on Windows changes the line ends of these, in an unpacked module.
_TEXT_ENDINGS = (".xml", ".html", ".svg", "moduledata")


@check("edited-module", "error", Input.MODULE, waivable=False)
def edited_module() -> None:
    """A build would overwrite a module that is not as Hexwright left it.

    It has been saved in VASSAL's editor, or came from elsewhere, and that work would be lost. To keep what
    you changed in a built module, `hexwright adopt` it. Move any other out of the output folder, and
    `hexwright import` it to build on it. `build --force` overwrites either.

    Example:
      - $ hexwright build . -o edited
      + $ hexwright build . -o build
        == edited/sample.vmod (in VASSAL's editor)
        Guards [Single Piece]
    """


def read_stamp(files: Mapping[str, bytes]) -> str | None:
    """The digest of the files as they were built, which is the stamp's first line. None if there is none."""
    if STAMP not in files:
        return None
    digest, _, _record = files[STAMP].strip().partition(b"\n")
    return digest.decode("ascii", "replace").strip()


def find_edit(path: Path, adopted: Collection[str] = ()) -> Finding | None:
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
            if digest_files(archive).decode() in (read_stamp(archive), *adopted):
                return None
    except FindingError:
        return edited_module("this module cannot be read, so it is left as it is", at, hint=hint)
    hint = "to keep that work, run `hexwright adopt MODULE GAME`; --force overwrites it"
    return edited_module(
        "this module has been changed since it was built, so it is left as it is", at, hint=hint
    )


def digest_files(files: Mapping[str, bytes]) -> bytes:
    return digest_checksums(list_checksums(files))


def list_checksums(files: Mapping[str, bytes]) -> dict[str, int]:
    """The checksum of each file but the stamp, in the order of their names."""
    return {name: checksum_entry(files, name) for name in sorted(files) if name != STAMP}


def digest_checksums(checksums: Mapping[str, int]) -> bytes:
    lines = [f"{name} {checksum}" for name, checksum in checksums.items()]
    return hashlib.sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest().encode()


def checksum_entry(files: Mapping[str, bytes], name: str) -> int:
    """A file's CRC-32. For a text file it is the same whichever line ends it has."""
    if name.endswith(_TEXT_ENDINGS):
        return zlib.crc32(files[name].replace(b"\r\n", b"\n"))
    if isinstance(files, Archive):
        # A zip lists its checksums, so its images need not be unpacked.
        return files.checksum(name)
    return zlib.crc32(files[name])
