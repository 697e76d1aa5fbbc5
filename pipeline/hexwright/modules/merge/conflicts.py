"""What both sides changed, each in its own way, and which of them then wins."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from hexwright.modules.diff.differences import quote

Value = TypeVar("Value")
REMOVED = "removed it"


class MergeConflict(NamedTuple):
    """One thing on which the sides differ. What each did is in words, such as "has 'Fort'"."""

    path: str  # in the editor, or the name of a file
    what: str  # the setting, trait or field; empty for the whole thing
    ours: str
    theirs: str
    was: str = ""

    def swap_sides(self) -> "MergeConflict":
        return self._replace(ours=self.theirs, theirs=self.ours)


class Referee(NamedTuple):
    """Settles each conflict for one side, and notes it in `conflicts`."""

    conflicts: list[MergeConflict]
    prefers_theirs: bool
    path: str = ""
    what: str = ""

    def at(self, path: str) -> "Referee":
        return self._replace(path=path, what="")

    def about(self, part: str) -> "Referee":
        """The referee for a part of the thing at hand."""
        return self._replace(what=f"{self.what}: {part}" if self.what else part)

    def settle(self, ours: str, theirs: str, was: str = "") -> bool:
        """Whether theirs wins, where the sides did what these words say."""
        self.conflicts.append(MergeConflict(self.path, self.what, ours, theirs, was))
        return self.prefers_theirs

    def choose(self, base: Value, ours: Value, theirs: Value, show: Callable[[Value], str] = str) -> Value:
        """The value of the side that changed it, or of the preferred side if both did."""
        if theirs in (base, ours):
            return ours
        if ours == base or self.settle(
            f"has {quote(show(ours))}", f"has {quote(show(theirs))}", quote(show(base))
        ):
            return theirs
        return ours
