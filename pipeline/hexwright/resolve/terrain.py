"""Kinds of terrain, and the mixes of them that hexes have."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from hexwright.board.network import OPEN_GROUND, Costs, cost_for
from hexwright.model.combat_effects import join_effects
from hexwright.model.map_spec import TerrainSpec
from hexwright.model.maps import GameMap, Terrain, split_terrain


def resolve_terrains(declared: Mapping[str, TerrainSpec], maps: Iterable[GameMap]) -> dict[str, Terrain]:
    """The kinds of terrain by name, and after them each mix that a hex has.

    A game that declares none has the kinds that its maps name.
    """
    on_maps: dict[str, None] = {}
    for map in maps:
        on_maps |= dict.fromkeys(map.terrain.values())
    specs = dict(declared)
    if not declared:
        for name in on_maps:
            specs |= dict.fromkeys(split_terrain(name), TerrainSpec())
    terrains = {name: resolve_terrain(name, spec) for name, spec in specs.items()}
    for name in on_maps:
        if name not in terrains:
            terrains[name] = _mix(name, [terrains[part] for part in split_terrain(name)])
    return terrains


def resolve_terrain(name: str, spec: TerrainSpec) -> Terrain:
    added = spec.costs() if spec.adds else None
    return Terrain(
        name=name,
        move=spec.costs() if added is None else _combine_costs([OPEN_GROUND], [added]),
        is_water=spec.is_water(name),
        at=spec.at(),
        is_stated_dry=spec.water is False,
        style=spec.style,
        color=spec.color,
        added=added,
        combat=spec.combat.resolve(),
        properties=spec.properties,
    )


def _mix(name: str, parts: Sequence[Terrain]) -> Terrain:
    """The terrain of a hex that has all of these. It is water only if each of them is."""
    grounds = [part.move for part in parts if part.added is None]
    additions = [part.added for part in parts if part.added is not None]
    first, *_ = parts
    return Terrain(
        name=name,
        move=_combine_costs(grounds or [OPEN_GROUND], additions),
        is_water=all(part.is_water for part in parts),
        at=first.at,
        parts=tuple(part.name for part in parts),
        combat=join_effects(part.combat for part in parts),
    )


def _combine_costs(grounds: Sequence[Costs], additions: Sequence[Costs]) -> Costs:
    """For each class of unit, the dearest ground plus every addition. Any one of them may forbid it."""
    combined: dict[str, Fraction | None] = {}
    for table in (*grounds, *additions):
        for unit_class in table:
            ground_costs = _list_allowed_costs(grounds, unit_class)
            added_costs = _list_allowed_costs(additions, unit_class)
            is_allowed = len(ground_costs) == len(grounds) and len(added_costs) == len(additions)
            combined[unit_class] = max(ground_costs) + sum(added_costs) if is_allowed else None
    return combined


def _list_allowed_costs(tables: Sequence[Costs], unit_class: str) -> list[Fraction]:
    """What a class pays by each table that does not forbid it."""
    costs = [cost_for(table, unit_class) for table in tables]
    return [cost for cost in costs if cost is not None]
