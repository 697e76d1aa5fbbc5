"""Between the pixels of a base's maps and the places that tables name.

A base is an existing module that a game builds on.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from hexwright.board.location import Location
from hexwright.model.base_module import Cells
from hexwright.model.maps import GameMap
from hexwright.modules.cells import as_cell
from hexwright.vassal.boards import OFFBOARD, BoardLayout, MapBoard
from hexwright.vassal.grids import Zone, ZonedGrid
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Position

# In pixels. The engine's rounding moves a point by less than this.
_SAME_SPOT = 3


@dataclass
class BaseMaps:
    """The base's maps as one set-up lays them out, with the game's hexes on them."""

    layouts: Mapping[str, BoardLayout]  # by the engine's name for the map
    maps: Mapping[str, GameMap]
    boards: Mapping[str, str]  # the board that holds each map's hexes

    def find_hex(self, position: Position) -> Location | None:
        """The game's hex at a position; None if there is none there."""
        map = as_cell(position.map or "")
        board = self._find_hex_board(map)
        if board is None or not board.contains(position.point):
            return None
        label = self.maps[map].grid.label_at(*board.to_board(position.point))
        return Location(map, label) if label else None

    def locate_hex(self, hex: Location) -> PixelPoint | None:
        """Where the engine would snap a piece to. None if the hex's board is not in play."""
        board = self._find_hex_board(hex.map)
        if board is None:
            return None
        x, y = self.maps[hex.map].grid.center(hex.label)
        return board.snap(board.to_map((round(x), round(y))))

    def locate_name(self, map: str, name: str) -> PixelPoint | None:
        """A point of the location or the zone that has this name in the engine; None if there is none."""
        layout = self.layouts[map]
        for board in layout.boards:
            point = board.locate(name)
            if point and layout.location_name(layout.snap(point)) == name:
                return layout.snap(point)
            for zone in list_zones(board):
                if as_cell(zone.name) == name and len(zone.polygon) > 2:
                    inner = _find_inner_point(zone)
                    return layout.snap(board.to_map(inner)) if inner else None
        return None

    def is_outside(self, position: Position) -> bool:
        """Whether a position is beyond its map and the padding round it. One with no board has no bounds."""
        boards = self.layouts[position.map or ""].boards
        if not boards:
            return False
        for axis, value in enumerate(position.point):
            padding = min(board.origin[axis] for board in boards)
            far_edge = max(board.origin[axis] + board.size[axis] for board in boards)
            if not 0 <= value <= far_edge + padding:
                return True
        return False

    def write_cells(self, position: Position) -> Cells:
        """A position as a table writes it: by location or zone, else by hex label, else in pixels."""
        map = as_cell(position.map or "")
        hex = self.find_hex(position)
        if name := self._find_engine_name(position, hex):
            return {"map": map, "hex": name}
        if hex:
            return {"map": map, "hex": hex.label}
        return {"map": map, "x": str(position.x), "y": str(position.y)}

    def _find_engine_name(self, position: Position, hex: Location | None) -> str | None:
        """The engine's name for a position, if that says more than its hex, and leads back to it."""
        map, point = position.map or "", position.point
        layout = self.layouts[map]
        name = layout.location_name(point)
        if not name or name != as_cell(name):
            return None
        if hex and name in (hex.label, OFFBOARD):
            return None
        if self._is_label(as_cell(map), name) or (named_point := self.locate_name(map, name)) is None:
            return None
        board = layout.board_at(point)
        zone = board.zone_at(point) if board else None
        if zone and zone.name == name:
            # A hex says more than the zone that it lies in.
            return None if hex else name
        # Two boards may use one name.
        return name if math.dist(named_point, layout.snap(point)) < _SAME_SPOT else None

    def _is_label(self, map: str, name: str) -> bool:
        """Whether a table would read this name as one of the map's hexes."""
        return self._find_hex_board(map) is not None and bool(self.maps[map].board.find(name))

    def _find_hex_board(self, map: str) -> MapBoard | None:
        """The board that holds a map's hexes; None if the map has no hexes, or that board is not in play."""
        if map not in self.maps:
            return None
        for name, layout in self.layouts.items():
            if as_cell(name) == map:
                return next((board for board in layout.boards if board.name == self.boards.get(map)), None)
        return None


def list_zones(board: MapBoard) -> list[Zone]:
    return list(board.grid.zones) if isinstance(board.grid, ZonedGrid) else []


def _find_inner_point(zone: Zone) -> PixelPoint | None:
    """Some point inside a zone, whatever its shape; None if its outline is empty."""
    import shapely

    inner = shapely.make_valid(shapely.Polygon(zone.polygon)).representative_point()
    return None if inner.is_empty else (round(inner.x), round(inner.y))
