"""How the value of each field is found. binding/game_fields.py declares the built-in ones."""

import datetime
import functools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from hexwright.board.location import Location
from hexwright.formats.words import MONTHS
from hexwright.model.game import Game
from hexwright.model.maps import TERRAIN_BAR
from hexwright.model.out_of_play import list_dead_boxes
from hexwright.model.scenarios import Placement
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.control import find_hex_control, find_place_control
from hexwright.rules.evaluation.state import HIDDEN_PIECE, NOT_IN_SAVE, TurnState
from hexwright.rules.evaluation.unit_readers import (
    SECRET_UNIT_FIELDS,
    FieldReader,
    guard_secret,
    guard_setup_value,
    is_hidden,
    make_factor_reader,
    make_secret_unit_reader,
    make_state_reader,
    name_kinds,
)
from hexwright.rules.fields import (
    AnyField,
    BuiltInField,
    ColumnField,
    Dependency,
    FactorField,
    LevelField,
    StateField,
    StatusField,
)
from hexwright.rules.value_types import read_cell
from hexwright.rules.values import GamePiece, NamedHex, Period, Selection
from hexwright.rules.word_fields import read_word_field


class FieldReaders:
    """The readers for one game. Unchanging lists are made once, so pieces keep their identity."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._readers: dict[AnyField, FieldReader] = {}

    def find(self, field: AnyField) -> FieldReader:
        if field not in self._readers:
            self._readers[field] = self._make_reader(field)
        return self._readers[field]

    @functools.cached_property
    def hexes(self) -> Selection:
        hexes = []
        for name, board in self._game.boards.items():
            hexes += [Location(name, label) for label in board]
        return Selection(hexes)

    @functools.cached_property
    def places(self) -> Selection:
        return Selection(map(NamedHex.of, self._game.places.values()))

    def name_features(self, hex: Location, other: Location | None = None) -> str | None:
        """The features on all the sides of a hex, or only between it and another, as a mix of words."""
        names = [name for beyond, name in self._features_by_hex.get(hex, ()) if other in (None, beyond)]
        return TERRAIN_BAR.join(dict.fromkeys(names)) or None

    def list_joined_pairs(self) -> list[tuple[Location, Location]]:
        """Each two locations that have a feature between them, both ways round."""
        pairs: dict[tuple[Location, Location], None] = {}
        for hex, features in self._features_by_hex.items():
            pairs |= dict.fromkeys((hex, beyond) for beyond, _name in features)
        return list(pairs)

    @functools.cached_property
    def _features_by_hex(self) -> Mapping[Location, list[tuple[Location, str]]]:
        """For each hex, the names of its features, each after the hex that lies beyond it."""
        joins = [(link.a, link.b, link.feature.name) for link in self._game.links]
        for name, map in self._game.maps.items():
            joins += [(Location(name, side.a), Location(name, side.b), side.feature) for side in map.hexsides]
        by_hex = defaultdict(list)
        for a, b, feature in joins:
            by_hex[a].append((b, feature))
            by_hex[b].append((a, feature))
        return by_hex

    @functools.cached_property
    def _counters(self) -> Selection:
        """Every piece that comes with the game, in a box with no name. An unlimited one counts once."""
        counters = []
        for unit in self._game.units.values():
            if unit.version_of is None:
                in_box = Placement(unit, unit.origin, Location.off_map(""))
                counters += [GamePiece(in_box) for _ in range(unit.count or 1)]
        return Selection(counters)

    @functools.cached_property
    def _cards(self) -> Selection:
        names = []
        for deck in self._game.decks:
            for card in deck.cards:
                names += [card.name] * card.copies
        return Selection(names)

    def _make_reader(self, field: AnyField) -> FieldReader:
        match field:
            case BuiltInField(owner="unit") if field.name in SECRET_UNIT_FIELDS:
                return make_secret_unit_reader(field)
            case BuiltInField() if Dependency.BATTLE in field.dependencies:
                return lambda state, _: getattr(state.battle, field.name.replace(" ", "_"))
            case BuiltInField():
                return self._built_in_readers[field.owner, field.name]
            case ColumnField():
                return self._make_column_reader(field)
            case StateField():
                return make_state_reader(field)
            case FactorField():
                return make_factor_reader(field)
            case StatusField():
                return _make_status_reader(field)
            case LevelField():
                return lambda state, level: read_word_field(field, level)

    @functools.cached_property
    def _built_in_readers(self) -> Mapping[tuple[str, str], FieldReader]:
        game = self._game
        return {
            ("game", "turn"): lambda state, _: state.turn,
            ("game", "setting up"): lambda state, _: not state.position.is_in_progress,
            ("game", "date"): lambda state, _: Period(_find_moment(state), _find_moment(state)),
            ("game", "year"): lambda state, _: _find_moment(state).year,
            ("game", "month"): lambda state, _: MONTHS[_find_moment(state).month - 1],
            ("game", "hour"): lambda state, _: _find_moment(state).hour,
            ("game", "minute"): lambda state, _: _find_moment(state).minute,
            ("game", "units"): lambda state, _: state.doubt_if_moved(state.position.units),
            ("game", "markers"): lambda state, _: state.doubt_if_moved(state.position.markers),
            ("game", "pieces"): lambda state, _: _list_pieces(state),
            ("game", "arrivals"): lambda state, _: state.position.arrivals.get(state.turn, Selection()),
            ("game", "counters"): lambda state, _: self._counters,
            ("game", "hexes"): lambda state, _: self.hexes,
            ("game", "places"): lambda state, _: self.places,
            ("game", "nations"): lambda state, _: Selection(game.nations),
            ("game", "cards"): lambda state, _: self._cards,
            ("game", "phase"): lambda state, _: _find_phase(state),
            ("game", "scenario"): lambda state, _: state.position.scenario and state.position.scenario.name,
            ("game", "last turn"): lambda state, _: _find_last_turn(state),
            ("game", "eliminated"): lambda state, _: _list_eliminated(state),
            ("unit", "hidden"): lambda state, piece: is_hidden(piece.placement),
            ("unit", "kind"): guard_secret(lambda placed: name_kinds(placed.unit.piece_type)),
            ("unit", "side"): lambda state, piece: piece.placement.unit.side,
            ("unit", "hex"): lambda state, piece: piece.hex,
            ("unit", "arrival"): guard_setup_value(lambda placed: placed.turn),
            ("unit", "stack"): lambda state, piece: _list_stack(state, piece.hex),
            ("hex", "terrain"): lambda state, hex: game.terrain_at(hex),
            ("hex", "nation"): lambda state, hex: _find_nation_at(game, hex),
            ("hex", "place"): lambda state, hex: _find_place_at(game, hex),
            ("hex", "stack"): _list_stack,
            ("hex", "control"): find_hex_control,
            ("hex", "features"): lambda state, hex: self.name_features(hex),
            ("place", "control"): find_place_control,
            ("place", "rank"): lambda state, place: game.places[place.name].rank,
            ("place", "nation"): lambda state, place: game.places[place.name].nation,
            ("place", "hex"): lambda state, place: place.hex,
            ("place", "stack"): _list_stack_of_place,
            ("nation", "side"): lambda state, nation: game.nations[nation].side,
            ("nation", "home"): lambda state, nation: state.territories.home[nation],
            ("nation", "rightful"): lambda state, nation: state.territories.rightful[nation],
            ("nation", "forces"): _list_forces,
        }

    def _make_column_reader(self, field: ColumnField) -> FieldReader:
        """A reader of one of the maker's own columns, under whichever spelling of its heading a row has."""
        game, headings = self._game, field.headings
        convert = functools.cache(functools.partial(read_cell, field.type))

        def read(cells: Mapping[str, str]) -> Any:
            for heading in headings:
                if heading in cells:
                    return convert(cells[heading])
            return convert(None)

        match field.table:
            case "units":
                return guard_secret(lambda placed: read(placed.unit.properties))
            case "setups":
                return guard_setup_value(lambda placed: read(placed.properties))
            case "hexes":
                return lambda state, hex: read(_find_cells_at(game, hex))
            case "places":
                return lambda state, place: read(game.places[place.name].properties)


def _make_status_reader(field: StatusField) -> FieldReader:
    """A reader of a nation's level, or of the turn on which it reached that. It gives None for no level."""
    status, wants_level = field.status, field.part == "level"

    def read_status(state: TurnState, nation: str) -> str | int | None:
        level = state.levels.get((status, nation))
        if level is None:
            return None
        if level.doubt:
            raise Undecidable(level.doubt)
        return level.name if wants_level else level.since

    return read_status


def _find_moment(state: TurnState) -> datetime.datetime:
    moment = state.position.game.calendar.moment(state.turn)
    assert moment is not None
    return moment


def _find_phase(state: TurnState) -> str | None:
    """The phase of a saved game, which shows only its present one. A set-up has none."""
    position = state.position
    if position.is_in_progress and (position.game.base or not state.are_units_placed):
        raise Undecidable(NOT_IN_SAVE)
    return position.phase


def _find_last_turn(state: TurnState) -> int | None:
    scenario = state.position.scenario
    return (scenario and scenario.end) or state.position.game.calendar.turns


def _list_eliminated(state: TurnState) -> Selection:
    """The eliminated units. Where a base module keeps its own is known only if the game names the box."""
    position = state.position
    if position.is_in_progress and position.game.base and not list_dead_boxes(position.game):
        return Selection.with_doubt(position.eliminated, NOT_IN_SAVE, maybe=None)
    return state.doubt_if_moved(position.eliminated)


def _list_pieces(state: TurnState) -> Selection:
    """Every piece of the scenario. A saved game may have others, which are not read from it."""
    position = state.position
    if position.is_in_progress and not (position.scenario and position.scenario.is_whole_save):
        return Selection.with_doubt(position.pieces, NOT_IN_SAVE, maybe=None)
    return position.pieces


def _list_stack(state: TurnState, hex: Location | None) -> Selection:
    if hex is None:
        return Selection()
    return state.doubt_if_moved(state.position.stacks.get(hex))


def _list_stack_of_place(state: TurnState, place: NamedHex) -> Selection:
    """The units in all of a place's hexes."""
    first, *others = [_list_stack(state, hex) for hex in place.hexes]
    if not others:
        return first
    units: list[GamePiece] = []
    maybe: list[GamePiece] | None = []
    doubt = None
    for stack in (first, *others):
        units += stack
        doubt = doubt or stack.doubt
        maybe = None if maybe is None or stack.maybe is None else list(dict.fromkeys([*maybe, *stack.maybe]))
    return Selection.with_doubt(units, doubt, maybe)


def _list_forces(state: TurnState, nation: str) -> Selection:
    """A nation's units. Any hidden unit of its side may be one of them."""
    position = state.position
    forces = state.doubt_if_moved(position.forces.get(nation))
    hidden = position.hidden_units.get(position.game.nations[nation].side)
    if hidden and state.are_units_placed:
        return Selection.with_doubt(forces, HIDDEN_PIECE, hidden)
    return forces


def _find_nation_at(game: Game, hex: Location) -> str | None:
    return game.maps[hex.map].nation.get(hex.label) if hex.is_on_map else None


def _find_cells_at(game: Game, hex: Location) -> Mapping[str, str]:
    return game.maps[hex.map].properties.get(hex.label, {}) if hex.is_on_map else {}


def _find_place_at(game: Game, hex: Location) -> NamedHex | None:
    """The first of the places in a hex."""
    for place in game.places_at.get(hex, ()):
        return NamedHex.of(place)
    return None
