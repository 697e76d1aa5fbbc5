"""What an expression can ask of a unit, a hex, a place, a nation or the game, with the type of each.

evaluation/field_readers.py has a reader for each of the built-in fields.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeVar

from hexwright.formats.words import MONTHS
from hexwright.model.game import Game
from hexwright.model.rules import Rules
from hexwright.rules.binding.combat_fields import make_factor_fields, make_feature_fields, make_terrain_fields
from hexwright.rules.binding.odd_cells import find_odd_cells
from hexwright.rules.binding.piece_fields import make_kind_type, make_state_fields, make_type_fields
from hexwright.rules.fields import AnyField, BuiltInField, ColumnField, ColumnTable, Dependency, FieldOwner
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import (
    DATE,
    HEX,
    NUMBER,
    PLACE,
    REGION,
    TRUTH,
    UNIT,
    ValueType,
    infer_column_type,
    make_list_type,
    make_word_type,
)

_UNITS = make_list_type(UNIT)
_ON_UNITS = (Dependency.SCENARIO, Dependency.UNITS)
_ON_TURN = (Dependency.SCENARIO, Dependency.TURN)

FieldsByName = Mapping[str, AnyField]
_Field = TypeVar("_Field", bound=AnyField)


class GameFields:
    """The fields that no layer changes, by folded name. Each kind's are found when first needed."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game = game
        self._rules = rules
        self.nation_type = make_word_type(game.nations, label="nation", kind="nation")
        self.side_type = make_word_type(game.sides, label="side", kind="side")
        self.feature_type = make_word_type(game.features, "feature")._replace(may_be_several=True)

    @cached_property
    def of_game(self) -> Mapping[str, BuiltInField]:
        fields = [
            BuiltInField("game", "turn", NUMBER, _ON_TURN),
            BuiltInField("game", "setting up", TRUTH, (Dependency.SCENARIO,)),
        ]
        # Only a calendar with a start and a length gives dates.
        if self._game.calendar.date(1):
            fields += [
                BuiltInField("game", "date", DATE, _ON_TURN),
                BuiltInField("game", "year", NUMBER, _ON_TURN),
                BuiltInField("game", "month", make_word_type(MONTHS, "month"), _ON_TURN),
            ]
        if self._game.calendar.has_clock:
            fields += [BuiltInField("game", name, NUMBER, _ON_TURN) for name in ("hour", "minute")]
        card_names: list[str] = []
        for deck in self._game.decks:
            card_names += [card.name for card in deck.cards]
        fields += [
            BuiltInField("game", "units", _UNITS, _ON_UNITS),
            BuiltInField("game", "markers", _UNITS, _ON_UNITS),
            BuiltInField("game", "pieces", _UNITS, _ON_UNITS),
            BuiltInField("game", "arrivals", _UNITS, (*_ON_TURN, Dependency.ARRIVALS)),
            BuiltInField("game", "counters", _UNITS),
            BuiltInField("game", "hexes", make_list_type(HEX)),
            BuiltInField("game", "places", make_list_type(PLACE)),
            BuiltInField("game", "nations", make_list_type(self.nation_type)),
            BuiltInField("game", "cards", make_list_type(make_word_type(card_names, "card"))),
        ]
        phase_type = make_word_type(self._game.calendar.phases or self._game.sides, "phase")
        scenario_type = make_word_type([scenario.name for scenario in self._game.scenarios], "scenario")
        fields += [
            BuiltInField("game", "phase", phase_type, _ON_TURN, gives_way=True),
            BuiltInField("game", "scenario", scenario_type, (Dependency.SCENARIO,), gives_way=True),
            BuiltInField("game", "last turn", NUMBER, (Dependency.SCENARIO,), gives_way=True),
            BuiltInField("game", "eliminated", _UNITS, _ON_UNITS, gives_way=True),
        ]
        return self._add_word_for_spaces({field.name: field for field in fields}, "hexes", "spaces")

    def _add_word_for_spaces(
        self, fields: Mapping[str, _Field], name: str, word: str
    ) -> Mapping[str, _Field]:
        """The fields with another word for one. In a game without spaces, that word is the maker's to use."""
        if len(self._game.maps_with_locations) == len(self._game.hex_maps):
            return fields
        return {**fields, word: fields[name]}

    @cached_property
    def of_unit(self) -> FieldsByName:
        units = self._game.units.values()
        headings = self._rules.headings
        columns = _make_columns(
            self._game, "unit", "units", headings.units, (unit.properties for unit in units)
        )
        setup_columns = _make_columns(self._game, "unit", "setups", headings.setups, self._list_setup_cells())
        # A column of the units table hides a set-up's column of the same name.
        for name, column in setup_columns.items():
            columns.setdefault(name, column)
        factors: list[str | None] = []
        for unit in units:
            factors += [face.factors for face in unit.faces]
        # A column that a game had before it had types keeps its meaning.
        fields = _add_built_in(
            {
                **make_type_fields(self._game),
                **columns,
                **make_state_fields(self._game),
                **make_factor_fields(self._game),
            },
            _make_unit_word("id", [unit.version_of or unit.id for unit in units]),
            _make_unit_word("name", [unit.name for unit in units]),
            _make_unit_word("type", [unit.type for unit in units]),
            _make_unit_word("size", [unit.size for unit in units]),
            _make_unit_word("class", [unit.move_class for unit in units]),
            BuiltInField("unit", "kind", make_kind_type(self._game)),
            BuiltInField("unit", "nation", self.nation_type),
            BuiltInField("unit", "steps", NUMBER),
            BuiltInField("unit", "full steps", NUMBER),
            _make_unit_word("factors", factors),
            BuiltInField("unit", "side", self.side_type),
            BuiltInField("unit", "hex", HEX),
            BuiltInField("unit", "arrival", NUMBER),
            BuiltInField("unit", "stack", _UNITS, _ON_UNITS),
            BuiltInField("unit", "reduced", TRUTH, gives_way=True),
            BuiltInField("unit", "hidden", TRUTH, gives_way=True),
        )
        return self._add_word_for_spaces(fields, "hex", "space")

    @cached_property
    def of_hex(self) -> FieldsByName:
        rows: list[Mapping[str, str]] = []
        for map in self._game.maps.values():
            rows += map.properties.values()
        return _add_built_in(
            _make_columns(self._game, "hex", "hexes", self._rules.headings.hexes, rows),
            BuiltInField("hex", "terrain", _make_terrain_type(self._game)),
            BuiltInField("hex", "nation", self.nation_type),
            BuiltInField("hex", "place", PLACE),
            BuiltInField("hex", "stack", _UNITS, _ON_UNITS),
            BuiltInField("hex", "control", self.side_type, _ON_UNITS, gives_way=True),
            BuiltInField("hex", "features", self.feature_type, gives_way=True),
        )

    @cached_property
    def of_place(self) -> FieldsByName:
        rows = [place.properties for place in self._game.places.values()]
        fields = _add_built_in(
            _make_columns(self._game, "place", "places", self._rules.headings.places, rows),
            BuiltInField("place", "rank", make_word_type(("capital", "city", "town", "box"), "rank")),
            BuiltInField("place", "nation", self.nation_type),
            BuiltInField("place", "hex", HEX),
            BuiltInField("place", "stack", _UNITS, _ON_UNITS),
            BuiltInField("place", "control", self.side_type, _ON_UNITS, gives_way=True),
        )
        return self._add_word_for_spaces(fields, "hex", "space")

    @cached_property
    def of_nation(self) -> FieldsByName:
        return _add_built_in(
            {},
            BuiltInField("nation", "side", self.side_type),
            BuiltInField("nation", "home", REGION, (Dependency.REGIONS,)),
            BuiltInField("nation", "rightful", REGION, (Dependency.REGIONS,)),
            BuiltInField("nation", "forces", _UNITS, _ON_UNITS),
        )

    @cached_property
    def of_words(self) -> Mapping[str, FieldsByName]:
        """The maker's properties of terrain and of features, by the label of those words' type."""
        return {"terrain": make_terrain_fields(self._game), "feature": make_feature_fields(self._game)}

    def _list_setup_cells(self) -> Iterator[Mapping[str, str]]:
        for scenario in (*self._game.scenarios, *self._rules.variants):
            for placement in scenario.placements:
                yield placement.properties


def _make_unit_word(name: str, cells: Iterable[str | None]) -> BuiltInField:
    """A field whose words are those that the game's units have in it."""
    return BuiltInField("unit", name, make_word_type(filter(None, cells), name, is_open=True))


def _add_built_in(columns: FieldsByName, *built_in: BuiltInField) -> FieldsByName:
    """All the fields. A built-in one hides a column of its name, unless it gives way."""
    fields = dict(columns)
    for field in built_in:
        if not (field.gives_way and field.name in columns):
            fields[field.name] = field
    return fields


def _make_columns(
    game: Game,
    owner: FieldOwner,
    table: ColumnTable,
    headings: Sequence[str],
    rows: Iterable[Mapping[str, str]],
) -> dict[str, ColumnField]:
    """The maker's own columns, each with the type that fits its cells."""
    if not headings:
        return {}
    cells = defaultdict(list)
    for row in rows:
        for heading, cell in row.items():
            cells[heading].append(cell)
    spellings = defaultdict(list)
    for heading in headings:
        spellings[fold_identifier(heading)].append(heading)
    columns = {}
    for name, same_headings in spellings.items():
        texts = list(chain.from_iterable(cells[heading] for heading in same_headings))
        type = infer_column_type(texts, name)
        if type.kind == "word":
            type = type._replace(odd_cells=find_odd_cells(game.tables, same_headings, texts))
        columns[name] = ColumnField(owner, name, type, table, tuple(same_headings))
    return columns


def _make_terrain_type(game: Game) -> ValueType:
    has_mixes = len(game.terrain) > len(game.terrain_kinds)
    return make_word_type(game.terrain_kinds, "terrain")._replace(may_be_several=has_mixes)
