"""Reading the places that sources name, and reporting those that cannot be read."""

import re
from collections.abc import Iterable, Mapping

from hexwright.board.board import Board
from hexwright.board.location import Location
from hexwright.board.nouns import adapt_wording, name_kind_of_place, name_location
from hexwright.board.places import (
    AmbiguousPlace,
    Area,
    AreaFinder,
    ConflictingPlaces,
    LocationParser,
    PlaceError,
    Reading,
    UnclearPlace,
    no_areas,
)
from hexwright.findings import Finding, Source, Subkind
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.findings.hints import nearest, respell_whole_span
from hexwright.model.maps import Place
from hexwright.resolve.names import ambiguous_name


@check("unknown-hex", "error", Input.SETUP)
def unknown_hex() -> None:
    """A hex or a place is named that is not on the map.

    It lies outside the grid's corners, is one of the map's `missing` hexes, or is misspelt.

    Example:
        == setup.csv
        unit,hex
      - guards,0909
      + guards,0202
    """


# A hint costs a search of every name, and a table with thousands of wrong hexes has one cause.
_MOST_HINTS = 200
_LETTERS_FOR_DIGITS = str.maketrans("OIL", "011")
# 1205, as a spreadsheet may show it: 1,205.
_GROUPED_THOUSANDS = re.compile(r"^(\d{1,3})[,. ](\d{3})$")


class PlaceFinder:
    """Finds the places that texts name, as a LocationParser does, and reports those that name none.

    Without `has_all_maps` an unknown place is not reported, since it may be on a map that was not read.
    """

    def __init__(
        self,
        diagnostics: Diagnostics,
        boards: Mapping[str, Board],
        places: Iterable[Place] = (),
        has_all_maps: bool = True,
    ) -> None:
        places = list(places)
        self._printed = [place.printed for place in places if place.printed]
        self.parser = LocationParser(boards, places)
        self.boards = boards
        self.knows = self.parser.knows
        self.exact = self.parser.exact
        self._diagnostics = diagnostics
        self._has_all_maps = has_all_maps
        self._unknown_count = 0

    def is_covered(self, map: str, x: float, y: float) -> bool:
        """Whether a printed box or cell lies over this pixel."""
        return any(area.map == map and area.contains(x, y) for area in self._printed)

    def parse(
        self,
        text: str,
        at: Source,
        map: str | None = None,
        find_area: AreaFinder = no_areas,
        area_names: Iterable[str] = (),
    ) -> Reading | Area:
        """What `text` names, or nothing once its mistake is reported. `area_names` serve for hints."""
        try:
            return self.parser.parse(text, map, find_area)
        except PlaceError as error:
            self._report(error, at, map, area_names)
            return []

    def locations(
        self, text: str, at: Source, map: str | None = None, find_area: AreaFinder = no_areas
    ) -> Reading:
        """The locations that `text` names, with an area as all of its own. Empty after a mistake."""
        try:
            return self.parser.locations(text, map, find_area)
        except PlaceError as error:
            # Outside set-ups, released fingerprints quote all of a phrase, and not only its wrong part.
            self._report(error if error.text == text else PlaceError(text), at, map, ())
            return []

    def location(self, text: str, at: Source, map: str | None = None) -> Location | None:
        """The one location that `text` names, or None once it is reported that it names none or several."""
        locations = self.locations(text, at, map)
        if len(locations) > 1 and self.parser.knows(text, map):
            # A large place is read as its first hex.
            (locations,) = self.parser.readings(text, map)
        match locations:
            case []:
                return None
            case [only]:
                return only
        self._diagnostics.report(
            unknown_hex(
                "'{text}' is a range, where one {noun} is wanted",
                at,
                formerly="'{text}' is a range, where one hex is wanted",
                text=text,
                noun=name_location(self.boards.values()),
            )
        )
        return None

    def _report(self, error: PlaceError, at: Source, map: str | None, area_names: Iterable[str]) -> None:
        if isinstance(error, AmbiguousPlace):
            self._diagnostics.report(_describe_ambiguity(error, at, self.boards))
        elif not self.may_be_unread(error.text):
            self._diagnostics.report(self._describe_unknown(error, at, map, area_names))

    def may_be_unread(self, text: str) -> bool:
        """Whether `text` may name something in a file that could not be read, which is reported already."""
        if not self._has_all_maps:
            return True
        if any(self._diagnostics.is_incomplete("maps", name, "spaces") for name in self.boards):
            return True
        # Labels come from the grids, which were all read. Only names come from other files.
        if _looks_like_label(text):
            return False
        keys: list[tuple[str, ...]] = [("boxes",)]
        for name in self.boards:
            keys += [("maps", name, "hexes"), ("maps", name, "places")]
        return any(self._diagnostics.is_incomplete(*key) for key in keys)

    def _describe_unknown(
        self, error: PlaceError, at: Source, map: str | None, area_names: Iterable[str]
    ) -> Finding:
        text = error.text
        if isinstance(error, ConflictingPlaces):
            (first, first_hex), (second, second_hex) = error.parts
            return unknown_hex(
                "'{text}' names two places: {first} is at {first_hex}, and {second} at {second_hex}",
                at,
                text=text,
                first=first,
                first_hex=first_hex,
                second=second,
                second_hex=second_hex,
            )
        if isinstance(error, UnclearPlace):
            hint = "write a hex, a range, a region, `adjacent to X` or `within 2 hexes of X`"
            hint = adapt_wording(hint, self.boards.values())
            return unknown_hex(
                "in '{text}', '{words}' is not understood", at, hint=hint, text=text, words=error.words
            )
        return self._describe_unknown_place(text, at, map, area_names)

    def _describe_unknown_place(
        self, text: str, at: Source, map: str | None, area_names: Iterable[str]
    ) -> Finding:
        self._unknown_count += 1
        boards = self.parser.boards_of(map).values()
        hint = fix = subkind = None
        if any(board.is_left_out(text) for board in boards):
            hint = "game.yaml leaves it out of the map, by `missing` or `unlisted`"
        elif meant := self._find_nearest_name(text, area_names) or _correct_label(text, boards):
            hint, fix = f"did you mean '{meant}'?", respell_whole_span(text, meant, at)
        elif self._has_hexes_among_words(text, map):
            hint = "the words beside the hex are not understood; reword the cell, or map it under `values`"
        elif ranges := [extent for board in boards for extent in board.label_ranges()]:
            hint, subkind = f"the grid runs from {', '.join(ranges)}", Subkind.OFF_GRID
        elif boards and not any(any(board) for board in boards):
            hint = "only a map with a `grid`, `sheets` or `spaces` has hexes or spaces"
        kind = name_kind_of_place(boards, _looks_like_label(text))
        if map and len(self.boards) > 1:
            return unknown_hex(
                "there is no {kind} '{text}' on {map}",
                at,
                hint=hint,
                fix=fix,
                subkind=subkind,
                kind=kind,
                text=text,
                map=map,
            )
        return unknown_hex(
            "there is no {kind} '{text}'", at, hint=hint, fix=fix, subkind=subkind, kind=kind, text=text
        )

    def _has_hexes_among_words(self, text: str, map: str | None) -> bool:
        """Whether it is like `3000 Road`, where the words are at fault, and not the grid."""
        labels = [word for word in re.findall(r"[\w.]+", text) if re.search("[0-9]", word)]
        has_words = re.search(r"[^\W\d]{3}", text)
        return bool(has_words and labels) and all(self.parser.exact(label, map) for label in labels)

    def _find_nearest_name(self, text: str, area_names: Iterable[str]) -> str | None:
        if self._unknown_count >= _MOST_HINTS:
            return None
        return nearest(text, [*self.parser.place_names, *area_names])


def _looks_like_label(text: str) -> bool:
    return any(letter.isdigit() for letter in text)


def _correct_label(text: str, boards: Iterable[Board]) -> str | None:
    """The label that `text` would be, with letters typed for digits and a thousands mark put right."""
    digits = _GROUPED_THOUSANDS.sub(r"\1\2", text.upper().translate(_LETTERS_FOR_DIGITS))
    for board in boards:
        for label in board.find(digits):
            return label
    return None


def _describe_ambiguity(error: AmbiguousPlace, at: Source, boards: Mapping[str, Board]) -> Finding:
    maps = list(dict.fromkeys(location.map for location in error.choices))
    if "" in maps and len(maps) > 1:
        hint = "rename one of them, or name the `map`"
        return ambiguous_name(
            "'{text}' is both on a map and off it",
            at,
            hint=hint,
            text=error.text,
            formerly="'{text}' is on more than one map: {maps}",
            maps=maps,
        )
    if len(maps) > 1:
        return ambiguous_name(
            "'{text}' is on more than one map: {maps}", at, hint="name the `map`", text=error.text, maps=maps
        )
    hint = "write the label in full; in a spreadsheet, format the column as text first"
    if name_location(boards[map] for map in maps if map) == "space":
        hint = "write one of those, or the space's id"
    return ambiguous_name(
        "'{text}' may be {labels: or }",
        at,
        hint=hint,
        text=error.text,
        labels=[location.label for location in error.choices],
    )
