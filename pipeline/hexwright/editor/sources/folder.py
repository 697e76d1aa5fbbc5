"""The game's folder, written so that an edit is all there or not at all, and overwrites nobody's work."""

import os
import shutil
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from hexwright.files import ALREADY_JUDGED, FileInUseError, remove_file, replacing
from hexwright.formats.editing import CannotEditError

# Holds an edit of several files while they are written, so that the next start can finish it.
JOURNAL = ".hexwright-edit"
# Only Windows keeps others from an open file. Elsewhere these programs would later save over our edit.
_LOCK_FILES = {"LibreOffice": ".~lock.{}#", "Excel": "~${}"}


class FileChange(NamedTuple):
    """A file's contents before and after an edit. None means that there is no such file."""

    name: str
    before: bytes | None
    after: bytes | None

    def reverse(self) -> "FileChange":
        return FileChange(self.name, self.after, self.before)


class LockedFileError(Exception):
    """A file cannot be written just now. The same edit may be tried again."""


class ChangedOutsideError(CannotEditError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} was changed by another program, and is left as that program saved it")


_JOURNAL_FORMAT = TypeAdapter(
    list[FileChange], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)
)


class GameFolder:
    """A file's name is its path from `root`, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str) -> bytes | None:
        try:
            return (self.root / name).read_bytes()
        except FileNotFoundError:
            return None
        except PermissionError:
            raise LockedFileError(f"{name} seems to be open in another program; close it there") from None

    def holds(self, name: str) -> bool:
        """Whether a file lies inside the folder, once every symbolic link is followed."""
        return (self.root / name).resolve().is_relative_to(self.root.resolve())

    def apply(self, changes: Sequence[FileChange]) -> None:
        """Make all the changes or none. Raises CannotEditError or LockedFileError."""
        for change in changes:
            self._require_writable(change.name)
            if self.read(change.name) != change.before:
                raise ChangedOutsideError(change.name)
        if len(changes) > 1:
            self._write(JOURNAL, _JOURNAL_FORMAT.dump_json(list(changes)))
        made: list[FileChange] = []
        try:
            for change in changes:
                self._write(change.name, change.after)
                made.append(change)
        except (OSError, LockedFileError):
            for change in made:
                self._write(change.name, change.before)
            self._write(JOURNAL, None)
            raise
        if len(changes) > 1:
            self._write(JOURNAL, None)

    def finish_interrupted_edit(self) -> None:
        """Write the rest of an edit that was cut short, unless one of its files has changed since."""
        journal = self.read(JOURNAL)
        if journal is None:
            return
        with suppress(ValidationError, CannotEditError):
            changes = _JOURNAL_FORMAT.validate_json(journal)
            if all(self.holds(change.name) for change in changes):
                unmade = [change for change in changes if self.read(change.name) != change.after]
                # An edit that had not begun was never shown as saved.
                if len(unmade) < len(changes):
                    self.apply(unmade)
        self._write(JOURNAL, None)

    def _require_writable(self, name: str) -> None:
        if not self.holds(name):
            raise CannotEditError(f"{name} lies outside the game's folder, where the editor never writes")
        path = (self.root / name).resolve()
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise LockedFileError(f"{name} is marked as read-only; allow changes to it")
        for program, pattern in _LOCK_FILES.items():
            if path.with_name(lock := pattern.format(path.name)).exists():
                advice = f"close it there, or delete {lock} if it is not"
                raise LockedFileError(f"{name} is open in {program}; {advice}")

    def _write(self, name: str, content: bytes | None) -> None:
        # A link to another file of the game stays a link.
        path = self.root / name if name == JOURNAL else (self.root / name).resolve()
        try:
            if content is None:
                with suppress(FileNotFoundError):
                    remove_file(path.parent, path.name)
                return
            with replacing(path, ALREADY_JUDGED) as draft:
                with draft.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                if path.exists():
                    shutil.copymode(path, draft)
        except FileInUseError as error:
            raise LockedFileError(f"{name} {error.strerror}") from None
        except OSError as error:
            raise LockedFileError(f"{name} cannot be written: {error.strerror}") from None
