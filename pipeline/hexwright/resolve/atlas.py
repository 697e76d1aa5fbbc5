"""Finding the hexes that a label, a range or a place's name means, on any of a game's maps."""

import re
from collections.abc import Iterable, Mapping

from hexwright.board.grid import Grid
from hexwright.board.network import Hex
from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.game import Place
from hexwright.model.values import lookup_key, parse_position
from hexwright.resolve.names import ambiguous_name


@check("unknown-hex", "error", Input.SETUP)
def unknown_hex() -> None:
    """A hex or a place is named that is not on the map.

    It lies outside the grid's corners, is one of the map's `missing` hexes, or is misspelt.
    """


_GLOSSED = re.compile(r"([^()]+) \(([^()]+)\)")
_CHOICE = re.compile(r",? (?:or|and|and/or|&/or) |[,;] ", re.IGNORECASE)
_ON_SHEETS = re.compile(r"(?:anywhere )?on (?:the )?(?:map ?sheet|map|sheet)s?\b ?(.*)", re.IGNORECASE)
_ADJACENT = re.compile(r"(?:anywhere |in any hex )?(?:adjacent|next) to (?:hex )?(.+)", re.IGNORECASE)
# Beside a hex, these are more than a name for it: "north of Bardia (C4321)", "0603 (or adjacent)".
_QUALIFIES = re.compile(
    r"\b(?:adjacent|next to|within|near|around|behind|outside|anywhere|any|except|not|or|if|only|each|"
    r"(?:(?:north|south|east|west)+|[NS][EW]?|[EW]) of|reduced|flipped|hidden|revealed|optional|turn)\b",
    re.IGNORECASE,
)
_ANYWHERE = re.compile(r"(?:anywhere )?(?:in|on) (?:hexes )?(.+)", re.IGNORECASE)


class Atlas:
    """`whole` is false where a map could not be read, so that an unknown label may be on it."""

    def __init__(
        self,
        sources: SourceFiles,
        grids: Mapping[str, Grid],
        places: Iterable[Place] = (),
        whole: bool = True,
    ) -> None:
        self._sources, self.grids, self._whole = sources, grids, whole
        places = list(places)
        self.place_names = [name for place in places for name in (place.name, *place.aliases)]
        self._places: dict[str, list[Hex]] = {}
        for place in places:
            for alias in place.aliases:
                self._places.setdefault(fold(alias), []).append(place.hex)
        self._known: dict[tuple[str, str | None], list[list[Hex]]] = {}
        self._printed: dict[str, dict[tuple[str, ...], list[str]]] = {}
        self._hints = 0
        self._places |= {fold(place.name): [place.hex] for place in places}

    def knows(self, text: str, map: str | None = None) -> bool:
        return bool(self._candidates(text, map))

    def exact(self, text: str, map: str | None = None) -> Hex | None:
        """The quick way, for a label that is spelt in full and is on one map."""
        if map:
            return Hex(map, text) if text in self.grids[map].cells else None
        found = None
        for name, grid in self.grids.items():
            if text in grid.cells:
                if found:
                    return None
                found = Hex(name, text)
        return found

    def hexes(self, text: str, at: Source, map: str | None = None, others: Iterable[str] = ()) -> list[Hex]:
        """Nothing, once a mistake is reported. `others` are more names that `text` could misspell."""
        candidates = self._candidates(text, map)
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            self._report_ambiguous(text, [hexes[0] for hexes in candidates], at)
        elif self._whole and (any(letter.isdigit() for letter in text) or not self._places_lost()):
            self._report_unknown(text, at, map, others)
        return []

    def hex(self, text: str, at: Source, map: str | None = None) -> Hex | None:
        found = self.hexes(text, at, map)
        if len(found) > 1:
            self._sources.diagnostics.report(unknown_hex(f"'{text}' is a range, where one hex is wanted", at))
        return found[0] if len(found) == 1 else None

    def _places_lost(self) -> bool:
        damaged = self._sources.diagnostics.is_incomplete
        return damaged("boxes") or any(
            damaged("maps", m, key) for m in self.grids for key in ("hexes", "places")
        )

    def _candidates(self, text: str, map: str | None) -> list[list[Hex]]:
        """Each thing that `text` may mean, as its hexes."""
        if position := parse_position(text):
            return [
                [Hex(name, h)] for name in ([map] if map else self.grids) for h in self._at(name, *position)
            ]
        if (text, map) not in self._known:
            self._known[text, map] = self._simple(text, map) or self._phrase(text[:500], map)
        return self._known[text, map]

    def _at(self, map: str, column: str, row: str, first: int | None) -> list[str]:
        grid = self.grids[map]
        if first is not None:
            counted = all(part.isdecimal() and len(part) < 9 for part in (column, row))
            label = grid.labels.get((int(column) - first, int(row) - first)) if counted else None
            return [label] if label else []
        if map not in self._printed:
            index = self._printed[map] = {}
            for label, cell in grid.cells.items():
                sheet = grid.sheet_of(label)
                halves = zip(
                    (sheet.numbering.columns, sheet.numbering.rows), sheet.numbers(cell), strict=True
                )
                index.setdefault(tuple(lookup_key(axis.spell(n)) for axis, n in halves), []).append(label)
        return self._printed[map].get((column, row), [])

    def _phrase(self, text: str, map: str | None) -> list[list[Hex]]:
        """`Bardia (C4321)`, `0101, 0102 or Bardia`, `anywhere in 0101-0304` or `anywhere on map A or B`."""
        if found := _ADJACENT.fullmatch(text):
            return [ring for hexes in self._candidates(found[1], map) if (ring := self._ring(hexes))]
        if found := _ON_SHEETS.fullmatch("on map" if fold(text) == "anywhere" else text):
            parts = [self._sheet(name, map) for name in re.split(r",? (?:or|and) |, ", found[1])]
            return [[hex for part in parts for hex in part]] if all(parts) else []
        if found := _ANYWHERE.fullmatch(text):
            # One hex is left for the caller, who may know a region of that name.
            return [
                hexes
                for hexes in self._simple(found[1], map) or self._choice(found[1], map)
                if len(hexes) > 1
            ]
        if found := _GLOSSED.fullmatch(text):
            outer, inner = (self._simple(part, map) or self._choice(part, map) for part in found.groups())
            if outer and inner:
                return [max(a, b, key=len) for a in outer for b in inner if set(a) & set(b)]
            # A name that the game does not know is only a help to the reader. A wrong label is not.
            unknown = found[1] if inner else found[2]
            return [] if re.search(r"\d", unknown) or _QUALIFIES.search(unknown) else outer or inner
        return self._choice(text, map)

    def _ring(self, hexes: list[Hex]) -> list[Hex]:
        touching = (
            Hex(h.map, label) for h in hexes if h.map for label in self.grids[h.map].neighbors[h.label]
        )
        inside = set(hexes)
        return [hex for hex in dict.fromkeys(touching) if hex not in inside]

    def _choice(self, text: str, map: str | None) -> list[list[Hex]]:
        parts = [self._simple(part, map) for part in _CHOICE.split(text)]
        if not all(len(part) == 1 and part[0][0].map for part in parts):
            return []
        return [list(dict.fromkeys(hex for part in parts for hex in part[0]))]

    def _sheet(self, name: str, map: str | None) -> list[Hex]:
        """The hexes of a sheet or a map; with no name, of the only map."""
        return [
            Hex(own, label)
            for own, grid in self.grids.items()
            for sheet in grid.sheets
            if map in (None, own)
            and (fold(name) in (fold(sheet.name), fold(own)) if name else len(self.grids) == 1)
            for cell in sheet.cells()
            if (label := grid.labels.get(cell))
        ]

    def _simple(self, text: str, map: str | None) -> list[list[Hex]]:
        grids = {map: self.grids[map]} if map else self.grids
        exact = [[Hex(name, text)] for name, grid in grids.items() if text in grid.cells]
        return (
            exact
            or [[hex] for hex in self._places.get(fold(text), ()) if not map or hex.map in (map, "")]
            or [[Hex(name, label)] for name, grid in grids.items() for label in grid.find(text)]
            or [[Hex(name, h) for h in span] for name, grid in grids.items() if (span := grid.span(text))]
        )

    def _report_ambiguous(self, text: str, hexes: list[Hex], at: Source) -> None:
        maps = list(dict.fromkeys(hex.map for hex in hexes))
        if len(maps) > 1:
            message, hint = f"'{text}' is on more than one map: {', '.join(maps)}", "name the `map`"
        else:
            message = f"'{text}' may be {' or '.join(hex.label for hex in hexes)}"
            hint = "write the label in full; in a spreadsheet, format the column as text first"
        self._sources.diagnostics.report(ambiguous_name(message, at, hint=hint))

    def _report_unknown(self, text: str, at: Source, map: str | None, others: Iterable[str]) -> None:
        grids = [self.grids[map]] if map else list(self.grids.values())
        if found := _GLOSSED.fullmatch(text):
            outer, inner = (self._simple(part, map) for part in found.groups())
            if outer and inner:
                message = f"{found[1]} is at {outer[0][0].label}, and {found[2]} at {inner[0][0].label}"
                self._sources.diagnostics.report(unknown_hex(f"'{text}' names two places: {message}", at))
                return
            if (outer or inner) and _QUALIFIES.search(words := found[1] if inner else found[2]):
                forms = "write a hex, a range, a region, `adjacent to X` or `within 2 hexes of X`"
                self._sources.diagnostics.report(
                    unknown_hex(f"in '{text}', '{words}' is not understood", at, hint=forms)
                )
                return
        # A hint costs a search of every name, and a table with thousands of wrong hexes has one cause.
        self._hints += 1
        names = [*self.place_names, *others] if self._hints < 200 else []
        # Letters typed for digits, or 1205 as a spreadsheet may show it: 1,205.
        digits = re.sub(
            r"^(\d{1,3})[,. ](\d{3})$", r"\1\2", text.upper().translate(str.maketrans("OIL", "011"))
        )
        mistyped = (label for grid in grids for label in grid.find(digits))
        hint = None
        if any(grid.whole and grid.whole.find(text) for grid in grids):
            hint = "game.yaml leaves it out of the map, by `missing` or `unlisted`"
        elif close := nearest(text, names) or next(mistyped, None):
            hint = f"did you mean '{close}'?"
        elif spans := [" to ".join(s.label(c) for c in s.corners()) for g in grids for s in g.sheets]:
            hint = f"the grid runs from {', '.join(spans)}"
        kind = "hex" if any(letter.isdigit() for letter in text) else "hex or place"
        where = f" on {map}" if map and len(self.grids) > 1 else ""
        self._sources.diagnostics.report(unknown_hex(f"there is no {kind} '{text}'{where}", at, hint=hint))
