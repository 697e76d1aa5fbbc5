"""Finding the hexes that a label, a range or a place's name means, on any of a game's maps."""

from collections.abc import Iterable, Mapping

from hexwright.findings import Source, define_check, nearest
from hexwright.hexes.grid import Grid
from hexwright.hexes.network import Hex
from hexwright.model.game import Place
from hexwright.read.folder import Folder
from hexwright.resolve.names import AMBIGUOUS_NAME, fold

UNKNOWN_HEX = define_check(
    "unknown-hex",
    "error",
    """A hex or a place is named that is not on the map.

    It lies outside the grid's corners, is one of the map's `missing` hexes, or is misspelt.""",
)


class Atlas:
    """`whole` is false where a map could not be read, so that an unknown label may be on it."""

    def __init__(
        self, folder: Folder, grids: Mapping[str, Grid], places: Iterable[Place] = (), whole: bool = True
    ) -> None:
        self._folder, self.grids, self._whole = folder, grids, whole
        places = list(places)
        self.place_names = [name for place in places for name in (place.name, *place.aliases)]
        self._places: dict[str, list[Hex]] = {}
        for place in places:
            for alias in place.aliases:
                self._places.setdefault(fold(alias), []).append(place.hex)
        self._places |= {fold(place.name): [place.hex] for place in places}

    def knows(self, text: str, map: str | None = None) -> bool:
        return bool(self._candidates(text, map))

    def exact(self, text: str, map: str | None = None) -> Hex | None:
        """The quick way, for a label that is spelt in full and is on one map."""
        found = [name for name in ([map] if map else self.grids) if text in self.grids[name].cells]
        return Hex(found[0], text) if len(found) == 1 else None

    def hexes(self, text: str, at: Source, map: str | None = None, others: Iterable[str] = ()) -> list[Hex]:
        """Nothing, once a mistake is reported. `others` are more names that `text` could misspell."""
        candidates = self._candidates(text, map)
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            self._report_ambiguous(text, [hexes[0] for hexes in candidates], at)
        elif self._whole:
            self._report_unknown(text, at, map, others)
        return []

    def hex(self, text: str, at: Source, map: str | None = None) -> Hex | None:
        found = self.hexes(text, at, map)
        if len(found) > 1:
            self._folder.report(UNKNOWN_HEX(f"'{text}' is a range, where one hex is wanted", at))
        return found[0] if len(found) == 1 else None

    def _candidates(self, text: str, map: str | None) -> list[list[Hex]]:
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
        self._folder.report(AMBIGUOUS_NAME(message, at, hint=hint))

    def _report_unknown(self, text: str, at: Source, map: str | None, others: Iterable[str]) -> None:
        grids = [self.grids[map]] if map else list(self.grids.values())
        digits = text.upper().translate(str.maketrans("OIL", "011"))
        mistyped = (label for grid in grids for label in grid.find(digits))
        hint = None
        if close := nearest(text, [*self.place_names, *others]) or next(mistyped, None):
            hint = f"did you mean '{close}'?"
        elif spans := [" to ".join(s.label(c) for c in s.corners()) for g in grids for s in g.sheets]:
            hint = f"the grid runs from {', '.join(spans)}"
        kind = "hex" if any(letter.isdigit() for letter in text) else "hex or place"
        where = f" on {map}" if map and len(self.grids) > 1 else ""
        self._folder.report(UNKNOWN_HEX(f"there is no {kind} '{text}'{where}", at, hint=hint))
