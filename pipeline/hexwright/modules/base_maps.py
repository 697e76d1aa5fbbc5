"""Between the pixels of a base's maps and the places that tables name.

A base is an existing module that a game builds on.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.model.base_module import Cells
from hexwright.model.maps import GameMap
from hexwright.model.printed import PrintedArea
from hexwright.modules.base_spots import BoardSpots
from hexwright.modules.cells import as_cell
from hexwright.vassal.boards import OFFBOARD, BoardLayout, MapBoard
from hexwright.vassal.grids import Zone, ZonedGrid
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Position

# In pixels. The engine's rounding moves a point by less than this.
_SAME_SPOT = 3


@dataclass
class BaseMaps:
    """The base's maps as one set-up lays them out, with the game's hexes, spaces and boxes on them."""

    layouts: Mapping[str, BoardLayout]  # by the engine's name for the map
    maps: Mapping[str, GameMap]
    boards: Mapping[str, str]  # the board in whose pixels each map is described
    printed: Mapping[str, PrintedArea] = field(default_factory=dict)  # the boxes and cells, by name
    _spots: dict[tuple[str, str], BoardSpots] = field(default_factory=dict)  # by map and board
    _space_labels: dict[str, dict[str, str]] = field(default_factory=dict)  # by map, and label in the base

    def find_hex(self, position: Position) -> Location | None:
        """The game's hex or space at a position; None if there is none there."""
        map = as_cell(position.map or "")
        if map not in self.maps:
            return None
        board, label = self._find_own_board(map), None
        if board and board.contains(position.point):
            label = self.maps[map].board.label_at(*board.to_board(position.point))
        # Only a space that the base lacks goes by the game's own shape.
        if not self.maps[map].has_hexes and (label is None or self.maps[map].spaces.spaces[label].in_base):
            label = self._find_base_space(map, position.point)
        return Location(map, label) if label else None

    def locate_hex(self, hex: Location) -> PixelPoint | None:
        """Where the engine would snap a piece to. None if no board in play has the hex or the space."""
        map = self.maps[hex.map]
        if not map.has_hexes and (in_base := map.spaces.spaces[hex.label].in_base):
            for board in self._find_layout(hex.map).boards:
                if spot := self._find_spots(hex.map, board).find(in_base):
                    return board.snap(board.to_map(spot.center))
            return None
        own_board = self._find_own_board(hex.map)
        if own_board is None:
            return None
        x, y = map.board.center(hex.label)
        point = own_board.to_map((round(x), round(y)))
        return own_board.snap(point) if map.has_hexes else point

    def find_box(self, position: Position) -> str | None:
        """The name of the smallest printed box or cell at a position, if any."""
        map = as_cell(position.map or "")
        board = self._find_own_board(map) if self.printed else None
        if board is None:
            return None
        x, y = board.to_board(position.point)
        holders = [name for name, area in self.printed.items() if area.map == map and area.contains(x, y)]
        return min(holders, key=lambda name: self.printed[name].area, default=None)

    def locate_box(self, name: str) -> PixelPoint | None:
        """A point in a printed box or cell. None if its board is not in play."""
        area = self.printed[name]
        board = self._find_own_board(area.map)
        inner = find_inner_point(area.outline)
        if board is None or inner is None:
            return None
        snapped = board.snap(board.to_map(inner))
        return snapped if area.contains(*board.to_board(snapped)) else board.to_map(inner)

    def locate_name(self, map: str, name: str) -> PixelPoint | None:
        """A point of the location or the zone that has this name in the engine; None if there is none."""
        layout = self.layouts[map]
        for board in layout.boards:
            point = board.locate(name)
            if point and layout.location_name(layout.snap(point)) == name:
                return layout.snap(point)
            for zone in list_zones(board):
                if as_cell(zone.name) == name and len(zone.polygon) > 2:
                    inner = find_inner_point(zone.polygon)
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
        return self._find_own_board(map) is not None and bool(self.maps[map].board.find(name))

    def _find_own_board(self, map: str) -> MapBoard | None:
        """The board in whose pixels the game describes a map; None if it does not, or that is not in play."""
        if map not in self.maps:
            return None
        return next(
            (board for board in self._find_layout(map).boards if board.name == self.boards.get(map)), None
        )

    def _find_layout(self, map: str) -> BoardLayout:
        return next(
            (layout for name, layout in self.layouts.items() if as_cell(name) == map), BoardLayout(())
        )

    def _find_base_space(self, map: str, point: PixelPoint) -> str | None:
        """The game's label for the spot that the engine counts a point to, on whichever board is there."""
        if map not in self._space_labels:
            spaces = self.maps[map].spaces.spaces.values()
            self._space_labels[map] = {space.in_base: space.label for space in spaces if space.in_base}
        layout = self._find_layout(map)
        if not self._space_labels[map] or not layout.boards:
            return None
        board = layout.board_at(point) or layout.boards[0]
        return self._space_labels[map].get(self._find_spots(map, board).label_at(board.to_board(point)) or "")

    def _find_spots(self, map: str, board: MapBoard) -> BoardSpots:
        if (map, board.name) not in self._spots:
            self._spots[map, board.name] = BoardSpots(board)
        return self._spots[map, board.name]


def list_zones(board: MapBoard) -> list[Zone]:
    return list(board.grid.zones) if isinstance(board.grid, ZonedGrid) else []


def find_inner_point(outline: Sequence[Point]) -> PixelPoint | None:
    """Some point inside an outline, whatever its shape; None if it is empty."""
    import shapely

    inner = shapely.make_valid(shapely.Polygon(outline)).representative_point()
    return None if inner.is_empty else (round(inner.x), round(inner.y))
