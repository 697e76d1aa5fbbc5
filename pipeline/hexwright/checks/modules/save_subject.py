"""A save as its checks are given it, whether it is a file by itself or one of a module's set-ups."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hexwright.checks.modules.causes import Causes
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check
from hexwright.findings.wording import fill_in
from hexwright.modules.index import ModuleParts
from hexwright.modules.staleness import CurrentPieces
from hexwright.vassal.module import Module
from hexwright.vassal.saves import Save
from hexwright.vassal.traits import Trait

# A message gives the number of pieces or ids that it is about, and names only this many.
_MOST_EXAMPLES = 3


@dataclass(frozen=True)
class SaveUnderCheck:
    save: Save
    at: Source  # where its findings are placed: the file, or the set-up in the editor
    parts: ModuleParts | None = None  # of its module, if that was given
    current: CurrentPieces | None = None  # likewise
    setup_file: str = ""  # for a set-up, its name within the module

    @property
    def whole_module(self) -> Module | None:
        """The module to compare it with; None if there is none, or only an extension of one."""
        if self.parts is None or self.parts.lacks_base:
            return None
        return self.parts.module

    @property
    def containing_module(self) -> Module | None:
        """The module or extension of which it is a set-up; None if it is no set-up."""
        if self.parts is None or not self.setup_file:
            return None
        return self.parts.module

    @functools.cached_property
    def distinct_traits(self) -> set[Trait]:
        """The traits of all its pieces. Basic Pieces are without their states, which say where they are."""
        traits: set[Trait] = set()
        for saved in self.save.pieces:
            traits.update(saved.piece.outer_traits)
            traits.add(Trait(saved.piece.basic.type))
        return traits


class SaveCauses:
    """As Causes, for a save. All is at one place, and the messages of a set-up begin with its file."""

    def __init__(self, check: Check, subject: SaveUnderCheck) -> None:
        self._causes = Causes(check)
        self._at, self._setup_file = subject.at, subject.setup_file

    def add(self, wording: str, /, *, key: str | None = None, **details: Any) -> None:
        """Note a mistake. The details are facts, and any other keywords that `Causes.add` takes."""
        key = f"{self._setup_file}:{key or fill_in(wording, details)}"
        if self._setup_file:
            self._causes.add("{setup}: " + wording, self._at, key=key, setup=self._setup_file, **details)
        else:
            self._causes.add(wording, self._at, key=key, **details)

    def make_findings(self) -> Iterator[Finding]:
        return self._causes.make_findings()


def list_examples(names: list[str]) -> str:
    """The first few different names: 'a', 'b', 'c', ..."""
    distinct = list(dict.fromkeys(names))
    shown = [f"'{name}'" for name in distinct[:_MOST_EXAMPLES]]
    if len(distinct) > _MOST_EXAMPLES:
        shown.append("...")
    return ", ".join(shown)
