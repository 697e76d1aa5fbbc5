"""Binding the names that sources use to the things that they define."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from hexwright.findings import Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean, nearest
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import Located
from hexwright.model.values import lookup_key

AnyLocated = TypeVar("AnyLocated", bound=Located)

# A hint costs a search of every name, and a table with thousands of wrong names has one cause.
_MOST_HINTS = 200


@check("unknown-unit", "error", Input.SETUP)
def unknown_unit() -> None:
    """A unit is named that the game does not define.

    It is misspelt, or is lacking from the `units` tables, where a set-up looks for an id, an alias or a
    name. Letter case does not matter.
    """


@check("unknown-side", "error", Input.SETUP)
def unknown_side() -> None:
    """A side is named that the game does not define.

    It is misspelt, or is lacking from `sides`. Letter case does not matter.
    """


@check("unknown-nation", "error", Input.SETUP)
def unknown_nation() -> None:
    """A nation is named that the game does not define.

    It is misspelt, or is lacking from `nations`. Letter case does not matter.
    """


@check("unknown-terrain", "error", Input.MAP)
def unknown_terrain() -> None:
    """A terrain is named that the game does not define.

    It is misspelt, or is lacking from `terrain`. Letter case does not matter.
    """


@check("unknown-feature", "error", Input.MAP)
def unknown_feature() -> None:
    """A feature is named that the game does not define.

    It is misspelt, or is lacking from `features`. Letter case does not matter.
    """


@check("unknown-region", "error", Input.MAP)
def unknown_region() -> None:
    """A region is named that the game does not define.

    It is misspelt, or is lacking from `regions`. Letter case does not matter.
    """


@check("unknown-map", "error", Input.MAP)
def unknown_map() -> None:
    """A map is named that the game does not define.

    It is misspelt, or is lacking from `maps`. Letter case does not matter.
    """


@check("unknown-sheet", "error", Input.MAP)
def unknown_sheet() -> None:
    """A sheet is named that the game does not define.

    It is misspelt, or is lacking from the map's `sheets`. Letter case does not matter.
    """


@check("ambiguous-name", "error", Input.SETUP)
def ambiguous_name() -> None:
    """A name or a label fits more than one thing.

    Hexwright does not pick one. Use a unit's id, name the map, or write the label with all its zeros: a
    spreadsheet turns hex 37.20 into 37.2, which could also be 37.02.
    """


class Names:
    """The names of one kind of thing. `whole` is false where some could not be read."""

    def __init__(
        self, sources: SourceFiles, unknown: Check, names: Iterable[str], whole: bool = True
    ) -> None:
        self._sources, self._unknown, self._whole = sources, unknown, whole
        self._names = dict.fromkeys(names)
        self._hints: dict[str, str | None] = {}
        self._folded = _index((name, name) for name in self._names)
        self._aliases: list[dict[str, list[str]]] = []

    @classmethod
    def declared(cls, sources: SourceFiles, unknown: Check, key: str, names: Iterable[str]) -> "Names":
        """The names under a key of game.yaml."""
        whole = not sources.diagnostics.lacks_names(key)
        return cls(sources, unknown, names, whole)

    @property
    def whole(self) -> bool:
        return self._whole

    def also(self, aliases: Iterable[tuple[str, str]]) -> None:
        """Add (alias, name) pairs, to be tried after those added before."""
        self._aliases.append(_index(aliases))

    def matches(self, text: str) -> list[str]:
        if text in self._names:
            return [text]
        key = fold(text)
        found = next((index[key] for index in (self._folded, *self._aliases) if key in index), [])
        return found or self._numbered.get(lookup_key(text), [])

    @cached_property
    def _numbered(self) -> dict[str, list[str]]:
        """A spreadsheet turns the id 007 into 7, and 58 into 58.0."""
        return _index((lookup_key(name), name) for name in self._names if name[:1].isdigit())

    def find(self, text: str | None, at: Callable[..., Source], *path: Any) -> str | None:
        """The name as it is defined. Otherwise the mistake is reported, at `at(*path)`."""
        if text is None or text in self._names:
            return text
        found = self.matches(text)
        if len(found) == 1:
            return found[0]
        kind = self._unknown.id.removeprefix("unknown-")
        if found:
            message = f"'{text}' fits more than one {kind}: {', '.join(found[:8])}"
            self._sources.diagnostics.report(ambiguous_name(message, at(*path)))
        elif self._whole:
            if text not in self._hints and len(self._hints) < _MOST_HINTS:
                self._hints[text] = self._hint(text)
            hint = self._hints.get(text)
            self._sources.diagnostics.report(
                self._unknown(f"there is no {kind} '{text}'", at(*path), hint=hint)
            )
        return None

    def _hint(self, text: str) -> str | None:
        if self._aliases and not nearest(text, self._names):
            spelt = {alias: names for index in self._aliases for alias, names in index.items()}
            # A printed list often adds words to a name: "C/482 Arm AA Co".
            starts = (" ".join(fold(text).split()[:n]) for n in range(min(text.count(" "), 8), 0, -1))
            if close := nearest(text, spelt) or next((start for start in starts if start in spelt), None):
                return (
                    f"did you mean '{spelt[close][0]}' ({close})? If so, mend this or add it to its `aliases`"
                )
        return did_you_mean(text, self._names)


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for alias, name in dict.fromkeys(pairs):
        index[fold(alias)].append(name)
    return dict(index)


def by_key(
    sources: SourceFiles, rows: Iterable[tuple[str, AnyLocated]], kind: str, column: str
) -> dict[str, AnyLocated]:
    """The first row for each key. A second is reported."""
    found: dict[str, AnyLocated] = {}
    for key, row in rows:
        if (first := found.setdefault(key, row)) is not row:
            related = [(first.at(column), "it is first defined here")]
            sources.diagnostics.report(
                duplicate_id(f"{kind} '{key}' is defined twice", row.at(column), related=related)
            )
    return found
