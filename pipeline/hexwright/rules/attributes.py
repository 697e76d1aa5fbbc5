"""What an expression can ask of a unit, a hex, a place, a nation or the game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from hexwright.board.location import Location
from hexwright.model.game import Game
from hexwright.model.rows import Row, SetupRow
from hexwright.model.scenarios import Placement, Scenario
from hexwright.rules.values import (
    DATE,
    HEX,
    MONTHS,
    NUMBER,
    PLACE,
    REGION,
    TRUTH,
    UNIT,
    Period,
    Selection,
    Type,
    Unknown,
    column,
    fold,
    list_of,
    selection,
    words,
)
from hexwright.rules.world import HIDDEN, NOT_IN_SAVE, Piece, World

UNITS = list_of(UNIT)
_PLACED = ("scenario", "units")


class Attribute(NamedTuple):
    type: Type
    get: Callable[[World, Any], Any]
    needs: tuple[str, ...] = ()


class Attributes:
    """By folded name, for each kind of thing. Those of the game are under ""."""

    def __init__(self, game: Game, scenarios: Iterable[Scenario]) -> None:
        self.game, self._scenarios = game, list(scenarios)
        self.nation = words(game.nations, "nation", "nation")
        self.side = words(game.sides, "side", "side")
        self._kinds: dict[str, dict[str, Attribute]] = {}

    def of(self, kind: str) -> Mapping[str, Attribute]:
        if kind not in self._kinds:
            makers = {"unit": self._unit, "hex": self._hex, "place": self._place, "nation": self._nation}
            self._kinds[kind] = dict({**makers, "": self._game}.get(kind, tuple)())
        return self._kinds[kind]

    @cached_property
    def hexes(self) -> Selection:
        return Selection(
            Location(name, label) for name, m in self.game.maps.items() for label in m.grid.cells
        )

    @cached_property
    def counters(self) -> Selection:
        """The box's contents. An unlimited marker counts once."""
        units = (unit for unit in self.game.units.values() if unit.version_of is None)
        row = SetupRow.model_construct(unit="", properties={})
        return Selection(
            Piece(Placement(u, row, Location.off_map(""))) for u in units for _ in range(u.count or 1)
        )

    def _unit(self) -> Iterator[tuple[str, Attribute]]:
        units = self.game.units.values()
        rows = {id(p.row): p.row for s in self._scenarios for p in s.placements}
        own = dict(_columns(unit.row for unit in units))
        for name, (type, read) in own.items():
            yield name, _secret(type, lambda p, read=read: read(p.unit.row))  # type: ignore[misc]
        for name, (type, read) in _columns(rows.values()):
            if name not in own:
                yield name, _of_set_up(type, lambda p, read=read: read(p.row))  # type: ignore[misc]
        cells: dict[str, Callable[[Any], str | None]] = {
            "id": lambda unit: unit.version_of or unit.id,
            "name": lambda unit: unit.name,
            "type": lambda unit: unit.type,
            "size": lambda unit: unit.size,
            "class": lambda unit: unit.move_class,
        }
        for name, cell in cells.items():
            type = words(filter(None, map(cell, units)), name, open=True)
            spelt = {text: (type.words or {})[fold(text)] for text in set(map(cell, units)) if text}
            yield name, _secret(type, lambda p, cell=cell, spelt=spelt: spelt.get(cell(p.unit)))  # type: ignore[misc]
        yield "kind", _secret(words(("counter", "block", "marker"), "kind"), lambda p: p.unit.piece_type.kind)
        yield "nation", _secret(self.nation, lambda p: p.unit.nation)
        yield "steps", _secret(NUMBER, lambda p: len(p.unit.faces) - p.state.steps_lost)
        yield "full steps", _secret(NUMBER, lambda p: len(p.unit.faces))
        rated = words((f.factors for u in units for f in u.faces if f.factors), "factors", open=True)
        shown = rated.words or {}
        yield (
            "factors",
            _secret(rated, lambda p: shown.get(fold(p.unit.faces[p.state.steps_lost].factors or ""))),
        )
        yield "side", Attribute(self.side, lambda w, piece: piece.placement.unit.side)
        yield "hex", Attribute(HEX, lambda w, piece: piece.hex)
        yield "arrival", _of_set_up(NUMBER, lambda p: p.turn)
        yield "stack", Attribute(UNITS, lambda w, piece: _stack(w, piece.hex), _PLACED)

    def _hex(self) -> Iterator[tuple[str, Attribute]]:
        maps = self.game.maps
        for name, (type, read) in _columns(row for map in maps.values() for row in map.rows.values()):
            yield name, Attribute(type, lambda w, h, read=read: read(_row(w.game, h)))  # type: ignore[misc]
        yield "terrain", Attribute(words(self.game.terrain, "terrain"), lambda w, h: w.game.terrain_at(h))
        yield (
            "nation",
            Attribute(self.nation, lambda w, h: maps[h.map].nation.get(h.label) if h.map else None),
        )
        yield "place", Attribute(PLACE, _place_at)
        yield "stack", Attribute(UNITS, _stack, _PLACED)

    def _place(self) -> Iterator[tuple[str, Attribute]]:
        places = self.game.places
        for name, (type, read) in _columns(places.values()):
            yield name, Attribute(type, lambda w, p, read=read: read(places[p.name]))  # type: ignore[misc]
        yield (
            "rank",
            Attribute(words(("capital", "city", "town", "box"), "rank"), lambda w, p: places[p.name].rank),
        )
        yield "nation", Attribute(self.nation, lambda w, p: places[p.name].nation)
        yield "hex", Attribute(HEX, lambda w, p: p.hex)
        yield "stack", Attribute(UNITS, lambda w, p: _stack(w, p.hex), _PLACED)

    def _nation(self) -> Iterator[tuple[str, Attribute]]:
        yield "side", Attribute(self.side, lambda w, nation: w.game.nations[nation].side)
        yield "home", Attribute(REGION, lambda w, nation: w.territories.home[nation], ("regions",))
        yield "rightful", Attribute(REGION, lambda w, nation: w.territories.rightful[nation], ("regions",))
        yield "forces", Attribute(UNITS, _forces, _PLACED)

    def _game(self) -> Iterator[tuple[str, Attribute]]:
        game, timed, placed = self.game, ("scenario", "turn"), _PLACED
        yield "turn", Attribute(NUMBER, lambda w, _: w.turn, timed)
        yield "setting up", Attribute(TRUTH, lambda w, _: not w.position.in_progress, ("scenario",))
        if game.calendar.date(1):
            yield "date", Attribute(DATE, lambda w, _: _day(w), timed)
            yield "year", Attribute(NUMBER, lambda w, _: _day(w).first.year, timed)
            month = words(MONTHS, "month")
            yield "month", Attribute(month, lambda w, _: MONTHS[_day(w).first.month - 1], timed)
        yield "units", Attribute(UNITS, lambda w, _: w.seen(w.position.units), placed)
        yield "markers", Attribute(UNITS, lambda w, _: w.seen(w.position.markers), placed)
        yield "pieces", Attribute(UNITS, lambda w, _: _pieces(w), placed)
        arriving = (*timed, "arrivals")
        yield (
            "arrivals",
            Attribute(UNITS, lambda w, _: w.position.arrivals.get(w.turn, Selection()), arriving),
        )
        yield "counters", Attribute(UNITS, lambda w, _: self.counters)
        yield "hexes", Attribute(list_of(HEX), lambda w, _: self.hexes)
        places = Selection(NamedHex(place.name, place.location) for place in game.places.values())
        yield "places", Attribute(list_of(PLACE), lambda w, _: places)
        yield "nations", Attribute(list_of(self.nation), lambda w, _: Selection(game.nations))
        cards = Selection(card.name for deck in game.decks for card in deck.cards for _ in range(card.copies))
        yield "cards", Attribute(list_of(words(cards, "card")), lambda w, _: cards)
        for word, truth in (("yes", True), ("no", False), ("true", True), ("false", False)):
            yield word, Attribute(TRUTH, lambda w, _, truth=truth: truth)  # type: ignore[misc]


class NamedHex(NamedTuple):
    """A place, as a value."""

    name: str
    hex: Location


def _place_at(world: World, hex: Location) -> NamedHex | None:
    return next((NamedHex(place.name, hex) for place in world.game.places_at.get(hex, ())), None)


def _secret(type: Type, read: Callable[[Placement], Any]) -> Attribute:
    def get(world: World, piece: Piece) -> Any:
        if piece.placement.state.is_secret:
            raise Unknown(HIDDEN)
        return read(piece.placement)

    return Attribute(type, get)


def _of_set_up(type: Type, read: Callable[[Placement], Any]) -> Attribute:
    def get(world: World, piece: Piece) -> Any:
        if world.position.in_progress:
            raise Unknown(NOT_IN_SAVE)
        return read(piece.placement)

    return Attribute(type, get)


def _pieces(world: World) -> Selection:
    position = world.position
    return selection(position.pieces, NOT_IN_SAVE, None) if position.in_progress else position.pieces


def _columns(rows: Iterable[Any]) -> Iterator[tuple[str, tuple[Type, Callable[[Any], Any]]]]:
    """The tables' own columns, each with the type that fits its cells."""
    headings: dict[str, dict[str, None]] = {}
    cells: dict[str, dict[str, None]] = {}
    tables = set()
    for row in rows:
        written = getattr(getattr(row, "origin", None), "columns", None)
        if written and id(written) not in tables:
            tables.add(id(written))
            cells |= {key: {} for key in written if key not in cells and key not in row.spellings()}
        for heading, cell in row.properties.items():
            cells.setdefault(heading, {})[cell] = None
    for heading in cells:
        headings.setdefault(fold(heading), {})[heading] = None
    for name, spellings in headings.items():
        type, value = column((cell for heading in spellings for cell in cells[heading]), name)
        yield name, (type, _reader(list(spellings), value))


def _reader(headings: list[str], value: Callable[[str | None], Any]) -> Callable[[Any], Any]:
    def read(row: Any) -> Any:
        for heading in headings:
            if row is not None and heading in row.properties:
                return value(row.properties[heading])
        return value(None)

    return read


def _row(game: Game, hex: Location) -> Row | None:
    return game.maps[hex.map].rows.get(hex.label) if hex.map else None


def _stack(world: World, hex: Location | None) -> Selection:
    return world.seen(world.position.stacks.get(hex)) if hex else Selection()


def _forces(world: World, nation: str) -> Selection:
    known = world.seen(world.position.forces.get(nation))
    side, hidden = world.game.nations[nation].side, world.position.forces.get(None, ())
    maybe = [p for p in hidden if p.placement.state.is_secret and p.placement.unit.side == side]
    return selection(known, HIDDEN, maybe) if maybe and world.known else known


def _day(world: World) -> Period:
    day = world.game.calendar.date(world.turn)
    assert day is not None
    return Period(day, day)
