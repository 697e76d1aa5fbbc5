"""Undo and redo, by the contents of files."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.editor.sources.folder import ChangedOutsideError, FileChange, GameFolder

# An edit holds its files whole, twice. Past this much the oldest are forgotten.
_MOST_BYTES = 200_000_000


class _UndoStep(NamedTuple):
    label: str
    changes: Sequence[FileChange]

    def reverse(self) -> "_UndoStep":
        return _UndoStep(self.label, [change.reverse() for change in reversed(self.changes)])

    def count_bytes(self) -> int:
        return sum(len(change.before or b"") + len(change.after or b"") for change in self.changes)


class EditHistory:
    """Saves edits, and can take them back for as long as no other program changes their files."""

    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder
        self._to_undo: list[_UndoStep] = []
        self._to_redo: list[_UndoStep] = []

    def record(self, label: str, changes: Sequence[FileChange]) -> None:
        self._folder.apply(changes)
        self._to_undo.append(_UndoStep(label, changes).reverse())
        self._to_redo.clear()
        while len(self._to_undo) > 1 and sum(step.count_bytes() for step in self._to_undo) > _MOST_BYTES:
            del self._to_undo[0]

    def undo(self) -> None:
        self._take_step(self._to_undo, self._to_redo)

    def redo(self) -> None:
        self._take_step(self._to_redo, self._to_undo)

    def describe(self) -> dict[str, str | None]:
        """What Undo and Redo would each take back or do again."""
        return {
            "undo": self._to_undo[-1].label if self._to_undo else None,
            "redo": self._to_redo[-1].label if self._to_redo else None,
        }

    def _take_step(self, steps: list[_UndoStep], way_back: list[_UndoStep]) -> None:
        if not steps:
            return
        try:
            self._folder.apply(steps[-1].changes)
        except ChangedOutsideError:
            # The steps beyond it may depend on it.
            steps.clear()
            raise
        way_back.append(steps.pop().reverse())
