"""A game's folder while it is read: finding its files, and collecting what is wrong with them."""

import contextlib
import os
import posixpath
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from hexwright.findings import (
    MALFORMED_FILE,
    Check,
    Finding,
    FindingError,
    Source,
    define_check,
    nearest,
)

Result = TypeVar("Result")

MISSING_FILE = define_check(
    "missing-file",
    "error",
    """game.yaml names a file that is not there.

    A path is relative to the YAML file that holds it. Either kind of slash and any letter case will do, so
    a game made on Windows builds the same elsewhere.""",
    waivable=False,
)


@dataclass
class Folder:
    root: Path
    findings: list[Finding] = field(default_factory=list)
    # Keys of game.yaml that were reported and left out, so that what refers to them is not reported too.
    dropped: set[tuple[str | int, ...]] = field(default_factory=set)
    # Every file that the game was read from.
    files: set[Path] = field(default_factory=set)
    _listings: dict[str, dict[str, dict[str, bool]]] = field(default_factory=dict)

    def report(self, finding: Finding) -> None:
        self.findings.append(finding)

    def damaged(self, *path: str) -> bool:
        """Whether anything at, in or around this key was left out."""
        return any(gone[: len(path)] == path[: len(gone)] for gone in self.dropped)

    def locate(
        self, written: str, at: Source, missing: Check = MISSING_FILE, also_in: Iterable[str] = ()
    ) -> str | None:
        """The name, relative to the root, of a file that `at` names. Reports it if there is none."""
        relative = written.replace("\\", "/")
        folders = (posixpath.dirname(at.file), *also_in)
        names = [posixpath.normpath(posixpath.join(folder, relative)) for folder in dict.fromkeys(folders)]
        for name in names:
            if found := self._as_stored(name):
                self.files.add(self.root / found)
                return found
        hint = None
        for name in names:
            beside = (entry for alike in self._listing(posixpath.dirname(name)).values() for entry in alike)
            if close := nearest(posixpath.basename(name), beside):
                hint = f"did you mean '{posixpath.join(posixpath.dirname(relative), close)}'?"
                break
        self.report(missing(f"there is no file '{written}'", at, hint=hint))
        return None

    def read(self, name: str, reader: Callable[[Path], Result]) -> Result | None:
        """What `reader` makes of a located file, or None once its refusal is reported."""
        try:
            return reader(self.root / name)
        except FindingError as error:
            self.report(error.finding)
        except OSError as error:
            self.report(MALFORMED_FILE(f"cannot be read: {error.strerror}", Source(name)))
        return None

    def _as_stored(self, name: str) -> str | None:
        """Windows ignores letter case and macOS decomposes accents, so look as they would."""
        *folders, file = name.split("/")
        stored = ""
        for part in folders:
            alike = self._listing(stored).get(_folded(part), {})
            stored += f"{next(iter(alike)) if len(alike) == 1 else part}/"
        files = [entry for entry, is_file in self._listing(stored).get(_folded(file), {}).items() if is_file]
        return stored + file if file in files else stored + files[0] if len(files) == 1 else None

    def _listing(self, folder: str) -> dict[str, dict[str, bool]]:
        """The entries of a folder by their folded names, each with whether it is a plain file."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with contextlib.suppress(OSError, ValueError), os.scandir(self.root / folder) as entries:
                for entry in sorted(entries, key=lambda entry: entry.name):
                    with contextlib.suppress(OSError):
                        listing.setdefault(_folded(entry.name), {})[entry.name] = entry.is_file()
        return self._listings[folder]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
