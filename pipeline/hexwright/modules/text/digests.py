"""Lists of a text folder's files with their digests, which tell what has changed in it since."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from hexwright.files import ALREADY_JUDGED, write_file
from hexwright.modules.text import names
from hexwright.vassal.archive import Archive


def digest_content(content: bytes) -> str:
    """The same whether or not Windows has given a text its line ends and a byte order mark."""
    return hashlib.sha256(content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")).hexdigest()[:16]


def encode_digests(digests: Mapping[str, str]) -> str:
    return "".join(f"{digests[path]} {path}\n" for path in sorted(digests))


def decode_digests(listing: bytes) -> set[tuple[str, str]]:
    """The digest and the path of each file. After a merge in git, a path may have several."""
    pairs = set()
    for line in listing.decode("utf-8-sig", "replace").split("\n"):
        digest, _, path = line.removesuffix("\r").partition(" ")
        if path:
            pairs.add((digest, path))
    return pairs


def note_sources(module_path: Path, folder: Path) -> None:
    """Note, beside a module, that it has all that the folder now holds.

    The note cannot be in the module, which has only its own entries, and whose zip the editor writes anew.
    """
    present = Archive(folder, folder.name)
    digests = {path: digest_content(present[path]) for path in present if _may_be_source(path)}
    write_file(_name_sources_file(module_path), encode_digests(digests), ALREADY_JUDGED)


def read_sources(module_path: Path) -> set[tuple[str, str]]:
    """The files that a module was built from, or nothing if that was not noted."""
    path = _name_sources_file(module_path)
    return decode_digests(path.read_bytes()) if path.is_file() else set()


def _name_sources_file(module_path: Path) -> Path:
    return module_path.parent / f".{module_path.name}.sources"


def _may_be_source(path: str) -> bool:
    return path.startswith(names.ENTRIES_FOLDER) or path.lower().endswith(names.YAML_SUFFIXES)
