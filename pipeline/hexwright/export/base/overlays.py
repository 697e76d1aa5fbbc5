"""The shading of territories, on a base's own boards."""

from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import BOARD, add
from hexwright.export.module.shading import add_shading, list_shaded_maps
from hexwright.export.module.shading_menus import add_shading_switches
from hexwright.export.module.zones import add_zone, outline_rectangle
from hexwright.model.base_module import BaseModule
from hexwright.modules.cells import as_cell
from hexwright.vassal.boards import OFFBOARD
from hexwright.vassal.build_file import read_kind
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module


def add_overlays(builder: ModuleBuilder, module: Module, base: BaseModule) -> None:
    """Add shading to each of the base's maps that has Rightful Territory, and the menu that shows it."""
    game = builder.game
    shaded_maps = list_shaded_maps(game)
    for window in module.maps:
        name = as_cell(window.name)
        if name not in shaded_maps:
            continue
        board = next(board for board in window.board_components if board.get("name") == base.boards[name])
        zoned = _find_or_add_zoned_grid(board)
        # A nameless zone before ours keeps each piece's location and zone as they were.
        has_grid = any(read_kind(child).endswith("Grid") for child in zoned.iterchildren("*"))
        unzoned_name = "$gridLocation$" if has_grid else OFFBOARD
        everywhere = outline_rectangle(0, 0, *game.maps[name].size)
        add_zone(zoned, "", everywhere, locationFormat=unzoned_name, useParentGrid=True)
        add_shading(game, zoned, game.maps[name])
    if shaded_maps:
        add_shading_switches(builder)


def _find_or_add_zoned_grid(board: Component) -> Element:
    """The board's multi-zoned grid. A grid of another kind is moved into a new one."""
    grid = next((child for child in board.children if child.kind.endswith("Grid")), None)
    if grid and grid.kind == "ZonedGrid":
        return grid.element
    zoned = add(board.element, BOARD + "ZonedGrid")
    if grid:
        zoned.append(grid.element)
    return zoned
