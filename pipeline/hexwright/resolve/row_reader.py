"""The place and the state of a set-up's row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from hexwright.board.location import Location
from hexwright.board.places import Area
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.findings.hints import nearest, respell_whole_span
from hexwright.formats.words import fold
from hexwright.model.maps import GameMap
from hexwright.model.pieces import FRESH, PieceState, Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import MapPoint, Where
from hexwright.resolve.place_finder import PlaceFinder, unknown_hex
from hexwright.resolve.regions import Regions
from hexwright.resolve.validate import invalid_value, missing_value


@check("unknown-state", "error", Input.SETUP)
def unknown_state() -> None:
    """A set-up gives a unit a state that it does not have.

    `reduced` needs a unit with a reduced side or more than one step, a number of steps must be one that it
    has, and only a block can be `revealed`.

    Example:
        == units.csv
        id,nation,factors,reduced
      - guards,Arland,4-4,
      + guards,Arland,4-4,2-4
        == setup.csv
        unit,hex,state
        guards,0202,reduced
    """


class Unplaceable(Exception):
    """A row's place could not be found. That has been reported."""


class RowReader(Protocol):
    """Reads the cells of a set-up that mean one thing in a new module, and another on a base."""

    def locate(self, row: SetupRow, turn: int) -> Where:
        """Where a row puts its unit, as the regions stand on that turn. Raises Unplaceable."""

    def read_state(self, row: SetupRow, unit: Unit) -> PieceState:
        """The state in which it starts. A mistake is reported."""


@dataclass
class OwnRowReader:
    """The RowReader for a game's own maps and units."""

    diagnostics: Diagnostics
    maps: Mapping[str, GameMap]
    finder: PlaceFinder
    regions: Regions

    def locate(self, row: SetupRow, turn: int) -> Where:
        map = self.regions.map_names.find(row.map, row.at, "map")
        if row.map and map not in self.maps:
            raise Unplaceable
        has_pixel = row.x is not None or row.y is not None
        if [bool(row.hex), bool(row.region), has_pixel].count(True) > 1:
            self.diagnostics.report(describe_several_places(row))
            raise Unplaceable
        if row.hex:
            return self.finder.exact(row.hex, map) or self._locate_text(row, row.hex, map, turn)
        if row.region:
            return self._locate_region(row, turn)
        if has_pixel:
            return self._locate_pixel(row, map)
        # A reinforcement needs no more than its turn.
        if row.turn is None:
            self.diagnostics.report(
                missing_value("nothing says where {unit} starts", row.at("hex"), unit=row.unit)
            )
        return None

    def read_state(self, row: SetupRow, unit: Unit) -> PieceState:
        if not row.state:
            return FRESH
        steps_by_word = _name_steps(unit)
        state = FRESH
        for word in _split_state(row.state, steps_by_word):
            if word in ("revealed", "hidden") and unit.piece_type.is_concealed:
                state = state._replace(is_revealed=word == "revealed")
            elif word in steps_by_word:
                state = state._replace(steps_lost=steps_by_word[word])
            else:
                self.diagnostics.report(_describe_unknown_state(row, unit, word))
        return state

    def _locate_text(self, row: SetupRow, text: str, map: str | None, turn: int) -> Location | Area:
        """The one location or the area that a row's `hex` names. Raises Unplaceable if it names nothing."""
        find_area = partial(self.regions.find_area, turn=turn)
        area_names = [*self.regions.spec.regions, *self.regions.spec.nations]
        match self.finder.parse(text, row.at("hex"), map, find_area, area_names):
            case Area() as area:
                return area
            case []:
                raise Unplaceable
            case [location]:
                return location
            case several:
                return Area(text, frozenset(several))

    def _locate_region(self, row: SetupRow, turn: int) -> Area:
        name = self.regions.names.find(row.region, row.at, "region")
        if name is None:
            raise Unplaceable
        return Area(name, self.regions.on(turn).regions[name])

    def _locate_pixel(self, row: SetupRow, map_name: str | None) -> MapPoint:
        """The point that a row's `x` and `y` give. Raises Unplaceable if it lacks either, or a usable map."""
        if map_name is None and len(self.regions.spec.maps) == 1:
            (map_name,) = self.regions.spec.maps
        if row.x is None or row.y is None or map_name is None:
            self.diagnostics.report(describe_incomplete_position(row))
            raise Unplaceable
        if map_name not in self.maps:
            raise Unplaceable
        map = self.maps[map_name]
        x, y = float(row.x), float(row.y)
        width, height = map.size
        if not (0 <= x < width and 0 <= y < height):
            self.diagnostics.report(
                unknown_hex(
                    "{x:g}, {y:g} is outside the map, which is {width} by {height} pixels",
                    row.at("x"),
                    x=x,
                    y=y,
                    width=width,
                    height=height,
                )
            )
        label = map.board.label_at(x, y)
        return MapPoint(map_name, (x, y), Location(map_name, label) if label else None)


def describe_several_places(row: SetupRow) -> Finding:
    return invalid_value("give only one of `hex`, `region`, and `x` with `y`", row.at())


def describe_incomplete_position(row: SetupRow) -> Finding:
    return missing_value("a position needs `x`, `y` and a `map`", row.at())


def _name_steps(unit: Unit) -> dict[str, int]:
    """How many steps a unit has lost, for each word that a `state` may use: "2 steps", "2-4", "reduced".

    Where two are spelt alike, factors win over a count, and a stronger face over a weaker.
    """
    count = len(unit.faces)
    steps_lost: dict[str, int] = {}
    for lost in range(count):
        left = count - lost
        steps_lost |= dict.fromkeys((f"{left}", f"{left}.0", f"{left} step", f"{left} steps"), lost)
    for lost, face in reversed(list(enumerate(unit.faces))):
        if face.factors:
            steps_lost[fold(face.factors)] = lost
    steps_lost |= dict.fromkeys(("full", "front"), 0)
    if count > 1:
        steps_lost |= dict.fromkeys(("reduced", "flipped", "back"), 1)
    return steps_lost


def _split_state(text: str, steps_by_word: Mapping[str, int]) -> list[str]:
    """The folded words of a state. Factors may have a comma of their own."""
    if fold(text) in steps_by_word:
        return [fold(text)]
    return [fold(part) for part in re.split(r"[,;|]", text) if part.strip()]


def _describe_unknown_state(row: SetupRow, unit: Unit, word: str) -> Finding:
    words, choices = ["full"], ["full"]
    if len(unit.faces) > 1:
        words.append("reduced")
        choices += ["reduced", f"1 to {len(unit.faces)} steps"]
    if unit.piece_type.is_concealed:
        words.append("revealed")
        choices.append("revealed")
    at, meant = row.at("state"), nearest(word, words)
    return unknown_state(
        "{unit} cannot be '{state}'",
        at,
        hint=f"it can be: {', '.join(choices)}",
        fix=respell_whole_span(word, meant, at) if meant else None,
        related=[(unit.origin.at("id"), "the unit is defined here")],
        unit=unit.name,
        state=word,
    )
