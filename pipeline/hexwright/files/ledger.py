"""A note of each output's digest, which tells it from a file that has been edited or put in its place.

A table or a picture has no room for a mark. The notes lie in the cache, and losing one only costs a copy.
"""

import contextlib
import hashlib
import os
from pathlib import Path

import platformdirs

_SUBFOLDER = "outputs"


def find_cache_folder() -> Path | None:
    """Where drawn images and these notes are kept. HEXWRIGHT_CACHE names another folder, or is `off`."""
    chosen = os.environ.get("HEXWRIGHT_CACHE")
    if chosen == "off":
        return None
    return Path(chosen) if chosen else platformdirs.user_cache_path("hexwright", appauthor=False)


def note_written(path: Path, kind: str) -> None:
    if note := _name_note(path):
        with contextlib.suppress(OSError):
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(_digest_output(path, kind))


def is_as_written(path: Path, kind: str) -> bool:
    """Whether the file is just as it was last written there, as an output of this kind."""
    note = _name_note(path)
    try:
        return note is not None and note.read_bytes() == _digest_output(path, kind)
    except OSError:
        return False


def _name_note(path: Path) -> Path | None:
    cache = find_cache_folder()
    if cache is None:
        return None
    return cache / _SUBFOLDER / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _digest_output(path: Path, kind: str) -> bytes:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()} {kind}".encode()
