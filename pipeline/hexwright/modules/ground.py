"""Between the pixels of a base's maps and the places that tables name."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from hexwright.board.location import Location
from hexwright.model.base_module import Cells
from hexwright.model.maps import GameMap
from hexwright.modules.contents import cell
from hexwright.vassal.boards import OFFBOARD, Board, Layout
from hexwright.vassal.grids import Point, ZonedGrid
from hexwright.vassal.pieces import Position


@dataclass
class Ground:
    """The base's maps as one set-up lays them out, with the game's hexes on them."""

    layouts: Mapping[str, Layout]
    maps: Mapping[str, GameMap]
    boards: Mapping[str, str]

    def hex_at(self, position: Position) -> Location | None:
        name, point = cell(position.map or ""), (position.x, position.y)
        board = self._board(name)
        label = board and board.contains(point) and self.maps[name].grid.label_at(*board.to_board(point))
        return Location(name, label) if label else None

    def center(self, hex: Location) -> Point | None:
        """Where the engine would snap a piece to. None if the hex's board is not in play."""
        if (board := self._board(hex.map)) is None:
            return None
        x, y = self.maps[hex.map].grid.center(hex.label)
        return board.snap(board.to_map((round(x), round(y))))

    def is_outside(self, position: Position) -> bool:
        """Of the map with its padding. One with no board has no bounds."""
        boards = self.layouts[position.map or ""].boards
        return bool(boards) and not all(
            0 <= value <= max(b.origin[n] + b.size[n] for b in boards) + min(b.origin[n] for b in boards)
            for n, value in enumerate((position.x, position.y))
        )

    def locate(self, map: str, name: str) -> Point | None:
        """A location or a zone by the engine's own name for it."""
        layout = self.layouts[map]
        for board in layout.boards:
            point = board.locate(name)
            if point and layout.location_name(snapped := layout.snap(point)) == name:
                return snapped
            for zone in board.grid.zones if isinstance(board.grid, ZonedGrid) else ():
                if cell(zone.name) == name and len(zone.polygon) > 2:
                    import shapely

                    inner = shapely.make_valid(shapely.Polygon(zone.polygon)).representative_point()
                    return (
                        None
                        if inner.is_empty
                        else layout.snap(board.to_map((round(inner.x), round(inner.y))))
                    )
        return None

    def cells(self, position: Position) -> Cells:
        """A position as a table writes it: by hex label, else by location or zone, else in pixels."""
        map, point = position.map or "", (position.x, position.y)
        layout, hex = self.layouts[map], self.hex_at(position)
        name = layout.location_name(point)
        if hex is None or (name not in (hex.label, OFFBOARD) and not self._is_label(map, name)):
            found = self.locate(map, name) if name == cell(name) and not self._is_label(map, name) else None
            board = layout.board_at(point)
            zone = board and board.zone_at(point)
            # Two boards may use one name.
            near = found and (math.dist(found, layout.snap(point)) < 3 or (zone and zone.name == name))
            if near and name and (hex is None or not zone or zone.name != name):
                return {"map": cell(map), "hex": name}
        return {"map": cell(map)} | (
            {"hex": hex.label} if hex else {"x": str(position.x), "y": str(position.y)}
        )

    def _is_label(self, map: str, name: str) -> bool:
        return self._board(cell(map)) is not None and bool(self.maps[cell(map)].grid.find(name))

    def _board(self, map: str) -> Board | None:
        layout = next((layout for name, layout in self.layouts.items() if cell(name) == map), None)
        boards = layout.boards if layout and map in self.maps else ()
        return next((board for board in boards if board.name == self.boards.get(map)), None)
