"""Shading the hexes that are within a piece's range."""

from collections.abc import Iterator

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.modules.menus import can_show_range
from hexwright.vassal.traits import Trait, make_trait

_RADIUS = "RangeRadius"
_SHADE, _OPACITY = "220,40,40", 22
# In hexes. A circle this much wider than the range holds the centres of all the hexes in range, and up to
# a range of 6 those of no others.
_BEYOND_CENTER = 0.05


def give_range(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    builder, hexes = kit.builder, unit.piece_type.range
    if not hexes or not can_show_range(builder.game):
        return
    only_if = {} if builder.base else {do.SHOW_RANGE: f"{_RADIUS}>0"}
    yield kit.define(
        f"Range {hexes}", Depth.SECRET, lambda: _make_traits(builder, hexes), [do.SHOW_RANGE], only_if
    )


def _make_traits(builder: ModuleBuilder, hexes: int) -> list[Trait]:
    """The radius is a property, so that a piece in a saved game keeps its shading when its range changes."""
    return [
        make_trait(
            "AreaOfEffect",
            description="Shades what is in range",
            key=do.SHOW_RANGE.key,
            always_on=False,
            color=_SHADE,
            opacity=_OPACITY,
            fixed_radius=False,
            radius_property=_RADIUS,
        ),
        make_trait(
            "calcProp",
            name=_RADIUS,
            description="In hexes, or in pixels on a map whose hexes are named points",
            expression=f"{{{hexes if builder.base else _write_radius(builder, hexes)}}}",
        ),
    ]


def _write_radius(builder: ModuleBuilder, hexes: int) -> str:
    """An expression for the radius on each map of hexes, and 0 in any other window.

    Where the engine has no grid of hexes it draws a circle, and takes the radius for pixels.
    """
    choices = []
    for map in builder.game.maps.values():
        if map.has_hexes:
            is_numbered = EngineGrid(map.grid, map.size).is_numbered
            radius = hexes if is_numbered else round((hexes + _BEYOND_CENTER) * map.grid.layout.dy)
            choices.append(f'GetString("CurrentMap")=="{builder.maps[map.name]}" ? {radius} : ')
    return "".join(choices) + "0"
