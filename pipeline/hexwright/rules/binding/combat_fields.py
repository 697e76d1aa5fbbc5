"""The fields that factors, the properties of terrain and features, and a battle give to expressions."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from hexwright.model.game import Game
from hexwright.model.maps import Terrain
from hexwright.rules.fields import BuiltInField, Dependency, FactorField, LevelField
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import (
    HEX,
    NUMBER,
    TRUTH,
    UNIT,
    ValueType,
    infer_column_type,
    make_list_type,
    make_word_type,
    read_cell,
)

_ON_BATTLE = (Dependency.SCENARIO, Dependency.BATTLE)
BATTLE_FIELDS = (
    BuiltInField("game", "attackers", make_list_type(UNIT), _ON_BATTLE),
    BuiltInField("game", "defenders", make_list_type(UNIT), _ON_BATTLE),
    BuiltInField("game", "attacking hexes", make_list_type(HEX), _ON_BATTLE),
    BuiltInField("game", "target", HEX, _ON_BATTLE),
    # Whether no three hexes in a row, of the six round the target, hold all the adjacent attackers.
    BuiltInField("game", "concentric", TRUTH, _ON_BATTLE),
)


def make_factor_fields(game: Game) -> dict[str, FactorField]:
    """Two fields for each factor: its number, as `attack`, and what is printed with it, as `attack mark`."""
    if not game.factor_names:
        return {}
    marks: set[str] = set()
    for unit in game.units.values():
        for face in unit.faces:
            marks.update(figure.mark for figure in face.figures if figure.mark)
    mark_type = make_word_type(sorted(marks), "mark", is_open=True)
    fields = {}
    for factor in game.factor_names:
        name = fold_identifier(factor)
        fields[name] = FactorField("unit", name, NUMBER, factor, "value")
        fields[f"{name} mark"] = FactorField("unit", f"{name} mark", mark_type, factor, "mark")
    return fields


def make_terrain_fields(game: Game) -> dict[str, LevelField]:
    """A field for each property of terrain, with its value for every kind and every mix."""
    fields = _make_property_fields({name: kind.properties for name, kind in game.terrain_kinds.items()})
    with_mixes = {}
    for name, field in fields.items():
        mixes = {mix.name: _mix_values(field, mix) for mix in game.terrain.values() if mix.parts}
        with_mixes[name] = LevelField("level", name, field.type, {**field.by_level, **mixes})
    return with_mixes


def make_feature_fields(game: Game) -> dict[str, LevelField]:
    return _make_property_fields({name: effects.properties for name, effects in game.feature_effects.items()})


def _make_property_fields(properties_by_word: Mapping[str, Mapping[str, str]]) -> dict[str, LevelField]:
    columns: dict[str, dict[str, str]] = defaultdict(dict)
    for word, properties in properties_by_word.items():
        for name, cell in properties.items():
            columns[fold_identifier(name)][word] = cell
    fields = {}
    for name, cells in columns.items():
        type: ValueType = infer_column_type(cells.values(), name)
        by_word = {word: read_cell(type, cells.get(word)) for word in properties_by_word}
        fields[name] = LevelField("level", name, type, by_word)
    return fields


def _mix_values(field: LevelField, mix: Terrain) -> Any:
    """What a hex with several terrains has: the sum of their numbers, any yes, or the first word."""
    values = [field.by_level[part] for part in mix.parts if field.by_level[part] is not None]
    if not values:
        return None
    if field.type == TRUTH:
        return any(values)
    return sum(values) if field.type == NUMBER else values[0]
