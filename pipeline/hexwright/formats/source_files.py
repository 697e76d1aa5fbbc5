"""A game's folder while it is read: finding the files that it names."""

import contextlib
import functools
import os
import posixpath
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, compress
from pathlib import Path
from typing import Any, TypeVar

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Check, Input, check, malformed_file
from hexwright.findings.diagnostics import Diagnostics
from hexwright.findings.hints import nearest, offer_respelling
from hexwright.formats.tables.reading import TableReading
from hexwright.formats.words import fold_file_name

Result = TypeVar("Result")
# From a name as `fold_file_name` gives it, to its spellings in a folder and whether each is a plain file.
_FolderListing = dict[str, dict[str, bool]]


@check("missing-file", "error", Input.FILE, waivable=False)
def missing_file() -> None:
    """game.yaml names a file that is not there.

    A path is relative to the YAML file that holds it. Either kind of slash and any letter case will do, so
    a game made on Windows builds the same elsewhere.

    Example:
        == game.yaml
      - units: unit.csv
      + units: units.csv
    """


@dataclass
class SourceFiles:
    """The files of a game. A file's name is its path from `root`, with forward slashes."""

    root: Path
    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    paths: set[Path] = field(default_factory=set)  # of every file that the game was read from
    tables: list[TableReading] = field(default_factory=list)  # how each was read
    books: dict[tuple[str, str | None], Any] = field(default_factory=dict)  # by name and encoding, once read
    _listings: dict[str, _FolderListing] = field(default_factory=dict)
    _stored_folders: dict[str, str] = field(default_factory=dict)  # how each is spelt on the disk
    _located: dict[str, Path] = field(default_factory=dict)  # by name

    def locate(
        self, written: str, at: Source, missing: Check = missing_file, also_in: Iterable[str] = ()
    ) -> str | None:
        """The name of the file whose path is `written` at `at`. None once it is reported as missing."""
        try:
            return self.require(written, at, missing, also_in)
        except FindingError as error:
            self.diagnostics.report(error.finding)
            return None

    def require(
        self, written: str, at: Source, missing: Check = missing_file, also_in: Iterable[str] = ()
    ) -> str:
        """The name of a file that reading cannot go on without. Raises FindingError if there is none.

        It is looked for beside the file that names it, and then in the folders `also_in`.
        """
        relative = written.replace("\\", "/")
        candidates = []
        for folder in _list_folders(at.file, *also_in):
            candidate = posixpath.normpath(posixpath.join(folder, relative))
            if name := self._find_stored_name(candidate):
                self.paths.add(self._get_path(name))
                return name
            candidates.append(candidate)
        raise FindingError(self._describe_missing(written, candidates, at, missing))

    def read(self, name: str, reader: Callable[[Path], Result]) -> Result | None:
        """What `reader` makes of a located file, or None once its refusal is reported."""
        try:
            return reader(self._get_path(name))
        except FindingError as error:
            self.diagnostics.report(error.finding)
        except OSError as error:
            self.diagnostics.report(
                malformed_file("cannot be read: {reason}", Source(name), reason=error.strerror)
            )
        return None

    def _get_path(self, name: str) -> Path:
        if name not in self._located:
            self._located[name] = self.root / name
        return self._located[name]

    def _describe_missing(self, written: str, candidates: list[str], at: Source, missing: Check) -> Finding:
        """The finding for a missing file, with a fix if one of a like name is where it was looked for."""
        hint = fix = None
        for candidate in candidates:
            folder, file = posixpath.split(candidate)
            if close := nearest(file, chain.from_iterable(self._list_folder(folder).values())):
                meant = posixpath.join(posixpath.dirname(written.replace("\\", "/")), close)
                hint, fix = f"did you mean '{meant}'?", offer_respelling(at, meant)
                break
        return missing("there is no file '{file}'", at, hint=hint, fix=fix, file=written)

    def _find_stored_name(self, name: str) -> str | None:
        """A file's name as it is spelt on the disk, if there is such a file."""
        folder, slash, file = name.rpartition("/")
        stored_folder = self._find_stored_folder(folder) if slash else ""
        alike = self._find_alike(stored_folder, file)
        if stored_file := _choose_entry(file, list(compress(alike, alike.values()))):
            return stored_folder + stored_file
        return None

    def _find_stored_folder(self, name: str) -> str:
        """A folder's name as it is spelt on the disk, as far as it is there, with a final slash."""
        if name not in self._stored_folders:
            stored = ""
            for folder in name.split("/"):
                alike = list(self._find_alike(stored, folder))
                stored += (_choose_entry(folder, alike) or folder) + "/"
            self._stored_folders[name] = stored
        return self._stored_folders[name]

    def _find_alike(self, folder: str, name: str) -> dict[str, bool]:
        """The entries of a folder that Windows or macOS would take for `name`."""
        return self._list_folder(folder).get(fold_file_name(name), {})

    def _list_folder(self, folder: str) -> _FolderListing:
        if folder not in self._listings:
            self._listings[folder] = _scan_folder(self.root / folder)
        return self._listings[folder]


@functools.lru_cache
def _list_folders(naming_file: str, *also_in: str) -> tuple[str, ...]:
    """Where to look for what a file names."""
    return tuple(dict.fromkeys([posixpath.dirname(naming_file), *also_in]))


def _choose_entry(written: str, alike: list[str]) -> str | None:
    """The entry that is spelt as written, or else the only one like it. None if there are none or several."""
    if written in alike:
        return written
    if len(alike) == 1:
        return alike[0]
    return None


def _scan_folder(folder: Path) -> _FolderListing:
    """What can be seen in a folder, which is nothing if it is not there."""
    listing: _FolderListing = {}
    with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            with contextlib.suppress(OSError):
                listing.setdefault(fold_file_name(entry.name), {})[entry.name] = entry.is_file()
    return listing
