"""The one parser of places, for tables, regions, rules, commands and Python.

0101, 101, hex 0101           a label, with or without its zeros
0101-0304                     a range
Bardia, Bardia (C4321)        a place's name or alias, alone or beside its hex
0101, 0102 or Bardia          a choice
adjacent to X                 the ring round it
anywhere on map A or B        sheets or maps
Libya, anywhere in Libya      a region or a nation
within 2 hexes of X           X may be any of these, the number may be a word, and `spaces` means the same
in or adjacent to X           within 1 hex of it
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, Protocol

from hexwright.board.board import Board
from hexwright.board.location import Location, Locations
from hexwright.board.positions import parse_position
from hexwright.board.queries import within
from hexwright.board.spaces import Spaces
from hexwright.formats.words import SMALL_NUMBER, fold, parse_small_number

# One thing that some text may mean.
Reading = list[Location]

# No phrase is longer, and the patterns below are slow on pages of text.
_LONGEST_PHRASE = 500

_GLOSSED = re.compile(r"(?P<outer>[^()]+) \((?P<inner>[^()]+)\)")
_CHOICE_MARK = re.compile(r",? (?:or|and|and/or|&/or) |[,;] ", re.IGNORECASE)
_SHEET_MARK = re.compile(r",? (?:or|and) |, ")
_ON_SHEETS = re.compile(
    r"(?:anywhere )?on (?:the )?(?:map ?sheet|map|sheet)s?\b ?(?P<names>.*)", re.IGNORECASE
)
_ADJACENT = re.compile(
    r"(?:anywhere |in any (?:hex|space) )?(?:adjacent|next) to (?:hex )?(?P<center>.+)", re.IGNORECASE
)
_IN_HEXES = re.compile(r"(?:anywhere )?(?:in|on) (?:hexes )?(?P<hexes>.+)", re.IGNORECASE)
_IN_AREA = re.compile(r"(?:anywhere )?in (?P<area>.+)", re.IGNORECASE)
_WITHIN = re.compile(r"(?:anywhere )?within (?P<radius>\d{1,4}) hex(?:es)? of (?P<center>.+)", re.IGNORECASE)
# Other ways to write the phrases above.
_STEPS = "(?:hex(?:es)?|spaces?|areas?)"
_HEX_BEFORE_LABEL = re.compile(r"^(?:(?:in|at|on) )?hex(?:es)? ", re.IGNORECASE)
_WITHIN_AS_PRINTED = re.compile(
    rf"(?:anywhere )?within (?P<radius>{SMALL_NUMBER}) {_STEPS} of (?:hex )?(?P<center>.+)",
    re.IGNORECASE,
)
_IN_OR_ADJACENT = re.compile(r"(?:in|on|at) or (?:adjacent|next) to (?:hex )?(?P<center>.+)", re.IGNORECASE)
# Beside a hex, these are more than a name for it: "north of Bardia (C4321)", "0603 (or adjacent)".
_QUALIFIER = re.compile(
    r"""\b(?: adjacent | next\ to | within | near | around | behind | outside | anywhere | any
            | except | not | or | if | only | each
            | (?: (?:north|south|east|west)+ | [NS][EW]? | [EW] )\ of
            | reduced | flipped | hidden | revealed | optional | turn )\b""",
    re.IGNORECASE | re.VERBOSE,
)


class NamedLocation(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> Sequence[str]: ...
    @property
    def locations(self) -> Sequence[Location]: ...


class Area(NamedTuple):
    """Locations under a name, such as a region, or the hexes in which a unit may set up."""

    name: str
    locations: Locations


# Gives the region or the nation of a name. Which hexes those hold depends on the turn, and on who asks.
AreaFinder = Callable[[str], Area | None]


def no_areas(name: str) -> None:
    return None


def standardize_place(text: str) -> str:
    """A place in its standard wording: `in or next to hex 0101` is `within 1 hex of 0101`."""
    text = _HEX_BEFORE_LABEL.sub("", text)
    if found := _WITHIN_AS_PRINTED.fullmatch(text):
        return f"within {parse_small_number(found['radius'])} hexes of {found['center']}"
    if found := _IN_OR_ADJACENT.fullmatch(text):
        return f"within 1 hex of {found['center']}"
    return text


class PlaceError(ValueError):
    """`text` names no place. It may be only a part of what was written."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class AmbiguousPlace(PlaceError):
    """`text` fits several things, of which `choices` has one location each."""

    def __init__(self, text: str, choices: Sequence[Location]) -> None:
        super().__init__(text)
        self.choices = choices


class ConflictingPlaces(PlaceError):
    """A name and the hex in brackets beside it lie apart. `parts` has each, with its label."""

    def __init__(self, text: str, parts: Sequence[tuple[str, str]]) -> None:
        super().__init__(text)
        self.parts = parts


class UnclearPlace(PlaceError):
    """A place stands beside `words` that change its meaning, and that are not understood."""

    def __init__(self, text: str, words: str) -> None:
        super().__init__(text)
        self.words = words


class LocationParser:
    """Turns what people write into locations. Every method's `map` keeps the search to that map."""

    def __init__(self, boards: Mapping[str, Board], places: Iterable[NamedLocation] = ()) -> None:
        self.boards = boards
        self.place_names: list[str] = []
        self._by_name: dict[str, list[NamedLocation]] = {}
        self._by_alias: dict[str, list[NamedLocation]] = {}
        for place in places:
            self.place_names += [place.name, *place.aliases]
            self._by_name[fold(place.name)] = [place]
            for alias in place.aliases:
                self._by_alias.setdefault(fold(alias), []).append(place)
        # The spaces that share a name with a place. Neither may be taken for the other in silence.
        self._namesakes: dict[str, list[Location]] = {}
        for map, board in boards.items():
            self.place_names += board.list_names()
            for name in board.list_names():
                if name in board and fold(name) in self._by_name:
                    self._namesakes.setdefault(fold(name), []).append(Location(map, name))
        # A cache for `readings`, by text and map.
        self._readings: dict[tuple[str, str | None], list[Reading]] = {}

    def exact(self, text: str, map: str | None = None) -> Location | None:
        """The hex with this very label, if only one map has it. This is the quick way."""
        if map:
            return Location(map, text) if text in self.boards[map] else None
        if self.is_space_and_place(text):
            return None
        found = None
        for name, board in self.boards.items():
            if text in board:
                if found:
                    return None
                found = Location(name, text)
        return found

    def is_space_and_place(self, text: str) -> bool:
        return bool(self._namesakes) and fold(text) in self._namesakes

    def knows(self, text: str, map: str | None = None) -> bool:
        """Whether `text` names hexes or places outright, and not through a region or a distance."""
        return bool(self.readings(text, map))

    def parse(self, text: str, map: str | None = None, find_area: AreaFinder = no_areas) -> Reading | Area:
        """What `text` names. A hex or a place goes before an area of the same name. Raises PlaceError."""
        match self.readings(text, map):
            case [only]:
                return only
            case []:
                if area := self._parse_area(text, map, find_area):
                    return area
                if found := self._parse_standardized(text, map, find_area):
                    return found
                if space := self._read_in_space(text, map):
                    return space
                raise self._explain_unknown(text, map)
            case several:
                raise AmbiguousPlace(text, [first for first, *_ in several])

    def locations(self, text: str, map: str | None = None, find_area: AreaFinder = no_areas) -> Reading:
        """All the locations that `text` names, be they an area, a large place or anything else."""
        found = self.parse(text, map, find_area)
        return sorted(found.locations) if isinstance(found, Area) else self.widen(text, found)

    def widen(self, text: str, reading: Reading) -> Reading:
        """A reading of `text`, with all the hexes of a place where it is the first of that place."""
        for place in self._find_places(text, None):
            if reading == list(place.locations[:1]):
                return list(place.locations)
        return reading

    def readings(self, text: str, map: str | None = None) -> list[Reading]:
        """Each thing that `text` may name outright."""
        if position := parse_position(text):
            return self._read_labels(map, lambda board: board.at_position(*position))
        if (text, map) not in self._readings:
            found = self._read_name(text, map) or self._read_phrase(text[:_LONGEST_PHRASE], map)
            self._readings[text, map] = found
        return self._readings[text, map]

    def boards_of(self, map: str | None) -> Mapping[str, Board]:
        return {map: self.boards[map]} if map else self.boards

    def _parse_area(self, text: str, map: str | None, find_area: AreaFinder) -> Area | None:
        """A region or a nation, "anywhere in" one, or "within 2 hexes of" anything."""
        if area := find_area(text):
            return area
        if len(text) > _LONGEST_PHRASE:
            return None
        if found := _IN_AREA.fullmatch(text):
            return self._parse_area(found["area"], map, find_area)
        if found := _WITHIN.fullmatch(text):
            centers = self.locations(found["center"], map, find_area)
            return Area(text, within(self.boards, centers, int(found["radius"])))
        return None

    def _read_in_space(self, text: str, map: str | None) -> Reading | None:
        """The space of `in Vale` or `anywhere in Vale`. A region of that name has been tried already."""
        if found := _IN_AREA.fullmatch(text[:_LONGEST_PHRASE]):
            match self._read_name(found["area"], map):
                case [[only]] if only.is_on_map and isinstance(self.boards[only.map], Spaces):
                    return [only]
        return None

    def _parse_standardized(self, text: str, map: str | None, find_area: AreaFinder) -> Reading | Area | None:
        """What `text` names in its standard wording. It raises nothing, so errors quote what was written."""
        standard = standardize_place(text)
        if standard != text and len(text) <= _LONGEST_PHRASE:
            with suppress(PlaceError):
                return self.parse(standard, map, find_area)
        return None

    def _read_name(self, text: str, map: str | None) -> list[Reading]:
        """What `text` may mean as a hex's label, a place's name or a range. The first way that fits counts.

        An exact label goes before a place. A loosely written one, such as 101 for 0101, is only a guess, and
        so goes after.
        """
        if self.is_space_and_place(text) and (readings := self._read_namesakes(text, map)):
            return readings
        return (
            self._read_labels(map, lambda board: [text] if text in board else [])
            or self._read_place(text, map)
            or self._read_labels(map, lambda board: board.find(text))
            or self._read_range(text, map)
        )

    def _read_namesakes(self, text: str, map: str | None) -> list[Reading]:
        """The spaces of this name, and the place too unless it is one of them or a `map` decides."""
        spaces = self._namesakes[fold(text)]
        if map:
            return [[space] for space in spaces if space.map == map]
        places = [place for place in self._by_name[fold(text)] if not set(place.locations) & set(spaces)]
        return [[space] for space in spaces] + [list(place.locations[:1]) for place in places]

    def _read_labels(self, map: str | None, find: Callable[[Board], list[str]]) -> list[Reading]:
        """A reading for each label that `find` gives on any board."""
        readings = []
        for name, board in self.boards_of(map).items():
            readings += [[Location(name, label)] for label in find(board)]
        return readings

    def _read_place(self, text: str, map: str | None) -> list[Reading]:
        """A reading for each place that is so called. One of several hexes is read as its first."""
        return [list(place.locations[:1]) for place in self._find_places(text, map)]

    def _find_places(self, text: str, map: str | None) -> list[NamedLocation]:
        """The place with this name, or else every place with this alias."""
        for index in (self._by_name, self._by_alias):
            places = []
            for place in index.get(fold(text), ()):
                first, *_ = place.locations
                if map is None or first.map == map or not first.is_on_map:
                    places.append(place)
            if places:
                return places
        return []

    def _read_range(self, text: str, map: str | None) -> list[Reading]:
        readings = []
        for name, board in self.boards_of(map).items():
            if labels := board.span(text):
                readings.append([Location(name, label) for label in labels])
        return readings

    def _read_phrase(self, text: str, map: str | None) -> list[Reading]:
        if found := _ADJACENT.fullmatch(text):
            center = found["center"]
            rings = [self._find_ring_round(self.widen(center, hexes)) for hexes in self.readings(center, map)]
            return [ring for ring in rings if ring]
        if fold(text) == "anywhere":
            return self._read_sheets("", map)
        if found := _ON_SHEETS.fullmatch(text):
            return self._read_sheets(found["names"], map)
        if found := _IN_HEXES.fullmatch(text):
            # A single hex is passed over, since "in Bardia" may well mean a region of that name.
            hexes = found["hexes"]
            readings = [self.widen(hexes, reading) for reading in self._read_names(hexes, map)]
            return [reading for reading in readings if len(reading) > 1]
        if found := _GLOSSED.fullmatch(text):
            return self._read_glossed(found["outer"], found["inner"], map)
        return self._read_choice(text, map)

    def _read_names(self, text: str, map: str | None) -> list[Reading]:
        return self._read_name(text, map) or self._read_choice(text, map)

    def _read_choice(self, text: str, map: str | None) -> list[Reading]:
        """`0101, 0102 or Bardia`, where every part is on a map and can mean only one thing."""
        chosen: Reading = []
        for part in _CHOICE_MARK.split(text):
            match self._read_name(part, map):
                case [reading] if all(location.is_on_map for location in reading):
                    chosen += self.widen(part, reading)
                case _:
                    return []
        return [list(dict.fromkeys(chosen))]

    def _read_glossed(self, outer: str, inner: str, map: str | None) -> list[Reading]:
        """`Bardia (C4321)`. Where both parts are known they must overlap, and the larger counts."""
        outer_readings, inner_readings = self._read_names(outer, map), self._read_names(inner, map)
        if outer_readings and inner_readings:
            agreed = []
            for a in outer_readings:
                for b in inner_readings:
                    if set(self.widen(outer, a)) & set(self.widen(inner, b)):
                        # Of a large place and one of its hexes, the hex says more.
                        agreed.append(
                            max(b, a, key=len) if self._find_places(outer, map) else max(a, b, key=len)
                        )
            return agreed
        # A name that the game does not know is only a help to the reader. A wrong label is not.
        unknown = outer if inner_readings else inner
        if re.search(r"\d", unknown) or _QUALIFIER.search(unknown):
            return []
        return outer_readings or inner_readings

    def _read_sheets(self, names: str, map: str | None) -> list[Reading]:
        sheets = [self._list_sheet_locations(name, map) for name in _SHEET_MARK.split(names)]
        return [list(chain.from_iterable(sheets))] if all(sheets) else []

    def _list_sheet_locations(self, name: str, map: str | None) -> Reading:
        """The hexes of a sheet or a map; with no name, of the only map that has any."""
        is_only_map = sum(any(board) for board in self.boards.values()) == 1
        locations = []
        for map_name, board in self.boards_of(map).items():
            if fold(name) == fold(map_name) or (not name and is_only_map):
                locations += [Location(map_name, label) for label in board]
                continue
            for sheet, labels in board.sheet_labels.items():
                if fold(name) == fold(sheet):
                    locations += [Location(map_name, label) for label in labels]
        return locations

    def _find_ring_round(self, centers: Reading) -> Reading:
        touching = []
        for center in centers:
            if center.is_on_map:
                labels = self.boards[center.map].neighbors[center.label]
                touching += [Location(center.map, label) for label in labels]
        inside = set(centers)
        return [location for location in dict.fromkeys(touching) if location not in inside]

    def _explain_unknown(self, text: str, map: str | None) -> PlaceError:
        """The error that says most about why `text` names nothing."""
        glossed = _GLOSSED.fullmatch(text)
        if glossed is None:
            return PlaceError(text)
        outer, inner = glossed["outer"], glossed["inner"]
        outer_label, inner_label = self._first_label(outer, map), self._first_label(inner, map)
        if outer_label and inner_label:
            return ConflictingPlaces(text, [(outer, outer_label), (inner, inner_label)])
        unknown = outer if inner_label else inner
        if (outer_label or inner_label) and _QUALIFIER.search(unknown):
            return UnclearPlace(text, unknown)
        return PlaceError(text)

    def _first_label(self, text: str, map: str | None) -> str | None:
        locations = chain.from_iterable(self._read_name(text, map))
        return next((location.label for location in locations), None)
