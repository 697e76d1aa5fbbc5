"""Telling a module that we built from one that has since been saved in VASSAL's editor."""

import hashlib
import zlib
from collections.abc import Mapping
from pathlib import Path

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.vassal.archive import STAMP, Archive


@check("edited-module", "error", Input.MODULE, waivable=False)
def edited_module() -> None:
    """A build would overwrite a module that is not as Hexwright left it.

    It has been saved in VASSAL's editor, or came from elsewhere, and that work would be lost. Move it out of
    the output folder; to keep building on it, `hexwright import` it. `build --force` overwrites it.
    """


def stamped(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The editor keeps entries that it does not know, so the stamp survives, and no longer fits."""
    return {**files, STAMP: _fingerprint(files)}


def edited(path: Path) -> Finding | None:
    """A finding if overwriting the module, zipped or unpacked, could lose someone's work."""
    if not path.exists():
        return None
    try:
        with Archive(path, path.name) as archive:
            if not archive or (STAMP in archive and archive[STAMP].strip() == _fingerprint(archive).strip()):
                return None
            why = "has been changed since it was built" if STAMP in archive else "was not built by Hexwright"
    except FindingError:
        why = "cannot be read"
    hint = "to keep that work, `hexwright import` it and build on it; --force overwrites it"
    return edited_module(f"this module {why}, so it is left as it is", Source(path.name), hint=hint)


def _fingerprint(files: Mapping[str, bytes]) -> bytes:
    lines = []
    for name in sorted(files.keys() - {STAMP}):
        # Git on Windows changes the line ends of an unpacked module.
        if name.endswith((".xml", ".html", ".svg", "moduledata")):
            checksum = zlib.crc32(files[name].replace(b"\r\n", b"\n"))
        else:
            checksum = files.checksum(name) if isinstance(files, Archive) else zlib.crc32(files[name])
        lines.append(f"{name} {checksum}")
    return hashlib.sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest().encode() + b"\n"
