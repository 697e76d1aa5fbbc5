"""A game's folder while it is read: finding the files that it names."""

import contextlib
import os
import posixpath
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import Check, Input, check, malformed_file
from hexwright.findings.diagnostics import Diagnostics
from hexwright.findings.hints import nearest

Result = TypeVar("Result")


@check("missing-file", "error", Input.FILE, waivable=False)
def missing_file() -> None:
    """game.yaml names a file that is not there.

    A path is relative to the YAML file that holds it. Either kind of slash and any letter case will do, so
    a game made on Windows builds the same elsewhere.
    """


@dataclass
class SourceFiles:
    root: Path
    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    paths: set[Path] = field(default_factory=set)  # of every file that the game was read from
    _listings: dict[str, dict[str, dict[str, bool]]] = field(default_factory=dict)

    def locate(
        self, written: str, at: Source, missing: Check = missing_file, also_in: Iterable[str] = ()
    ) -> str | None:
        """The name, relative to the root, of a file that `at` names. Reports it if there is none."""
        relative = written.replace("\\", "/")
        folders = (posixpath.dirname(at.file), *also_in)
        names = [posixpath.normpath(posixpath.join(folder, relative)) for folder in dict.fromkeys(folders)]
        for name in names:
            if found := self._as_stored(name):
                self.paths.add(self.root / found)
                return found
        hint = None
        for name in names:
            beside = (entry for alike in self._listing(posixpath.dirname(name)).values() for entry in alike)
            if close := nearest(posixpath.basename(name), beside):
                hint = f"did you mean '{posixpath.join(posixpath.dirname(relative), close)}'?"
                break
        self.diagnostics.report(missing(f"there is no file '{written}'", at, hint=hint))
        return None

    def read(self, name: str, reader: Callable[[Path], Result]) -> Result | None:
        """What `reader` makes of a located file, or None once its refusal is reported."""
        try:
            return reader(self.root / name)
        except FindingError as error:
            self.diagnostics.report(error.finding)
        except OSError as error:
            self.diagnostics.report(malformed_file(f"cannot be read: {error.strerror}", Source(name)))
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
