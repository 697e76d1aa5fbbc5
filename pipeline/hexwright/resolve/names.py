"""Binding the names that sources use to the things that they define."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from typing import NamedTuple, TypeVar

from hexwright.findings import Source
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import did_you_mean, nearest, respell_whole_span
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold, fold_value
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import Located

AnyLocated = TypeVar("AnyLocated", bound=Located)

# A hint costs a search of every name, and a table with thousands of wrong names has one cause.
_MOST_HINTS = 200
_MOST_CHOICES_LISTED = 8
_MOST_WORDS_IN_NAME = 8


@check("unknown-unit", "error", Input.SETUP)
def unknown_unit() -> None:
    """A unit is named that the game does not define.

    It is misspelt, or is lacking from the `units` tables, where a set-up looks for an id, an alias or a
    name. Letter case does not matter.

    Example:
        == setup.csv
        unit,hex
      - gaurds,0202
      + guards,0202
    """


@check("unknown-side", "error", Input.SETUP)
def unknown_side() -> None:
    """A side is named that the game does not define.

    It is misspelt, or is lacking from `sides`. Letter case does not matter.

    Example:
        == game.yaml
        sides: [Blue, Red]
        nations:
          Arland: {side: Blue}
      -   Korsk: {side: Rde}
      +   Korsk: {side: Red}
    """


@check("unknown-nation", "error", Input.SETUP)
def unknown_nation() -> None:
    """A nation is named that the game does not define.

    It is misspelt, or is lacking from `nations`. Letter case does not matter.

    Example:
        == hexes.csv
        hex,terrain,nation
        0101-0304,clear,Arland
      - 0401-0604,forest,Korks
      + 0401-0604,forest,Korsk
    """


@check("unknown-terrain", "error", Input.MAP)
def unknown_terrain() -> None:
    """A terrain is named that the game does not define.

    It is misspelt, or is lacking from `terrain`. Letter case does not matter.

    Example:
        == hexes.csv
        hex,terrain,nation
        0101-0304,clear,Arland
      - 0401-0604,forrest,Korsk
      + 0401-0604,forest,Korsk
    """


@check("unknown-feature", "error", Input.MAP)
def unknown_feature() -> None:
    """A feature is named that the game does not define.

    It is misspelt, or is lacking from `features`. Letter case does not matter.

    Example:
        == game.yaml
        maps:
          Main:
            grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
            hexes: hexes.csv
            hexsides: hexsides.csv
        == hexsides.csv
        from,to,feature
      - 0301,0401,rivre
      + 0301,0401,river
    """


@check("unknown-region", "error", Input.MAP)
def unknown_region() -> None:
    """A region is named that the game does not define.

    It is misspelt, or is lacking from `regions`. Letter case does not matter.

    Example:
        == game.yaml
        regions:
          Border: {hexes: 0401-0404}
        nations:
      -   Arland: {side: Blue, claims: Boarder}
      +   Arland: {side: Blue, claims: Border}
          Korsk: {side: Red}
    """


@check("unknown-map", "error", Input.MAP)
def unknown_map() -> None:
    """A map is named that the game does not define.

    It is misspelt, or is lacking from `maps`. Letter case does not matter.

    Example:
        == setup.csv
        unit,map,hex
      - guards,Mian,0202
      + guards,Main,0202
    """


@check("unknown-sheet", "error", Input.MAP)
def unknown_sheet() -> None:
    """A sheet is named that the game does not define.

    It is misspelt, or is lacking from the map's `sheets`. Letter case does not matter.

    Example:
        == game.yaml
        scenarios:
      -   Opening: {setup: setup.csv, sheets: [West]}
      +   Opening: {setup: setup.csv}
    """


@check("ambiguous-name", "error", Input.SETUP)
def ambiguous_name() -> None:
    """A name or a label fits more than one thing.

    Hexwright does not pick one. Use a unit's id, name the map, or write the label with all its zeros: a
    spreadsheet turns hex 37.20 into 37.2, which could also be 37.02.

    Example:
        == units.csv
        id,name,nation
        guards-1,Guards,Arland
        guards-2,Guards,Arland
        == setup.csv
        unit,hex
      - Guards,0202
      + guards-1,0202
    """


class _Suggestion(NamedTuple):
    hint: str | None
    meant: str | None = None  # the name, where it is near enough to be a fix


class DefinedNames:
    """The names of one kind of thing, such as units or nations.

    `whole` is false where some of their definitions could not be read. An unknown name is then not reported,
    since it may be among those.
    """

    def __init__(
        self, sources: SourceFiles, unknown: Check, names: Iterable[str], whole: bool = True
    ) -> None:
        """`unknown` is the check that reports a name which is none of these."""
        self.whole = whole
        self._sources = sources
        self._unknown = unknown
        self._kind = unknown.id.removeprefix("unknown-")
        self._names = dict.fromkeys(names)
        self._by_folded_name = _index_by_fold((name, name) for name in self._names)
        self._by_alias: list[dict[str, list[str]]] = []
        self._suggestions: dict[str, _Suggestion] = {}
        self._lacking_key: str | None = None  # of game.yaml, if that defines none of them
        self._reported: set[tuple[str, str]] = set()  # by file and text

    @classmethod
    def declared(cls, sources: SourceFiles, unknown: Check, key: str, names: Iterable[str]) -> "DefinedNames":
        """The names under a key of game.yaml."""
        declared = cls(sources, unknown, names, whole=not sources.diagnostics.lacks_names(key))
        if not declared._names:
            declared._lacking_key = key
        return declared

    def add_aliases(self, aliases: Iterable[tuple[str, str]]) -> None:
        """Add (alias, name) pairs, to be tried after those added before."""
        self._by_alias.append(_index_by_fold(aliases))

    def match_or_keep(self, text: str) -> str:
        """The first name that the text may mean, or else the text itself. Nothing is reported."""
        return next(iter(self.list_matches(text)), text)

    def list_matches(self, text: str) -> list[str]:
        """Every name that `text` may mean."""
        if text in self._names:
            return [text]
        folded = fold(text)
        for index in (self._by_folded_name, *self._by_alias):
            if folded in index:
                return index[folded]
        return self._by_number.get(fold_value(text), [])

    def find(self, text: str | None, at: Callable[..., Source], *path: str | int) -> str | None:
        """The defined name that `text` means. None if there is no text, or it is unknown or ambiguous.

        Those two are reported, at the place that `at(*path)` gives. It is called only for a mistake, since
        most names are right.
        """
        if text is None or text in self._names:
            return text
        match self.list_matches(text):
            case [name]:
                return name
            case []:
                # If some definitions could not be read, the name may be among them.
                if self.whole:
                    self._report_unknown(text, at(*path))
            case several:
                self._sources.diagnostics.report(
                    ambiguous_name(
                        "'{text}' fits more than one {kind}: {names}",
                        at(*path),
                        text=text,
                        kind=self._kind,
                        names=several[:_MOST_CHOICES_LISTED],
                    )
                )
        return None

    def find_each(self, texts: Iterable[str], at: Callable[..., Source], key: str) -> list[str]:
        """The names that a list under `key` means. Those that mean none are reported, and left out."""
        names = (self.find(text, at, key, index) for index, text in enumerate(texts))
        return [name for name in names if name]

    @cached_property
    def _by_number(self) -> dict[str, list[str]]:
        """The names by what a spreadsheet leaves of them. It turns the id 007 into 7, and 58 into 58.0."""
        return _index_by_fold((fold_value(name), name) for name in self._names if name[:1].isdigit())

    def _report_unknown(self, text: str, at: Source) -> None:
        if self._lacking_key:
            # No row is at fault, so each name is told once for its file.
            if (at.file, text) in self._reported:
                return
            self._reported.add((at.file, text))
            self._suggestions[text] = _Suggestion(f"game.yaml has no `{self._lacking_key}`; define it there")
        if text not in self._suggestions and len(self._suggestions) < _MOST_HINTS:
            self._suggestions[text] = self._suggest(text)
        hint, meant = self._suggestions.get(text, _Suggestion(None))
        fix = respell_whole_span(text, meant, at) if meant else None
        self._sources.diagnostics.report(
            self._unknown("there is no {kind} '{text}'", at, hint=hint, fix=fix, kind=self._kind, text=text)
        )

    def _suggest(self, text: str) -> _Suggestion:
        """A hint for an unknown name. Only a near miss of a name itself, not of an alias, is also a fix."""
        if meant := nearest(text, self._names):
            return _Suggestion(f"did you mean '{meant}'?", meant)
        names_by_alias: dict[str, list[str]] = {}
        for index in self._by_alias:
            names_by_alias.update(index)
        if alias := nearest(text, names_by_alias) or _find_longest_start(text, names_by_alias):
            name, *_ = names_by_alias[alias]
            return _Suggestion(
                f"did you mean '{name}' ({alias})? If so, mend this or add it to its `aliases`"
            )
        return _Suggestion(did_you_mean(text, self._names))


def _find_longest_start(text: str, known: Container[str]) -> str | None:
    """The longest run of words at the start of `text` that is known. A printed list often adds to a name."""
    words = fold(text).split()
    for count in range(min(text.count(" "), _MOST_WORDS_IN_NAME), 0, -1):
        if (start := " ".join(words[:count])) in known:
            return start
    return None


def _index_by_fold(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """The names of (spelling, name) pairs, by folded spelling."""
    index = defaultdict(list)
    for spelling, name in dict.fromkeys(pairs):
        index[fold(spelling)].append(name)
    return dict(index)


def index_rows(
    sources: SourceFiles, rows: Iterable[tuple[str, AnyLocated]], kind: str, column: str
) -> dict[str, AnyLocated]:
    """The first row for each key. A later one is reported at its `column`, as a `kind` defined twice."""
    first_rows: dict[str, AnyLocated] = {}
    for key, row in rows:
        first = first_rows.setdefault(key, row)
        if first is not row:
            related = [(first.at(column), "it is first defined here")]
            sources.diagnostics.report(
                duplicate_id(
                    "{kind} '{name}' is defined twice", row.at(column), related=related, kind=kind, name=key
                )
            )
    return first_rows
