"""The place and the state of a set-up's row, on a base."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from hexwright.board.location import Location
from hexwright.model.base_module import AT_START
from hexwright.model.pieces import FRESH, PieceState, Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import MapPoint, Where
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.contents import ModuleIndex, ModuleSetup, SlotPiece
from hexwright.modules.piece_states import read_state
from hexwright.resolve.names import DefinedNames, ambiguous_name
from hexwright.resolve.place_finder import unknown_hex
from hexwright.resolve.row_reader import (
    OwnRowReader,
    Unplaceable,
    describe_incomplete_position,
    describe_several_places,
)
from hexwright.resolve.unit_states import unknown_state
from hexwright.resolve.validate import invalid_value
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.refresh import refresh_piece
from hexwright.vassal.states import StateError, with_named_state


@dataclass
class BaseRowReader:
    """Reads what the base has its own names for, and leaves the rest to the reader of the game's own maps."""

    own_reader: OwnRowReader
    index: ModuleIndex
    slot_pieces: Mapping[str, SlotPiece]  # by the unit's id
    setup: ModuleSetup | None  # the one that the scenario changes, unless it is new
    maps: BaseMaps
    map_names: DefinedNames  # of all the base's maps, with hexes or without

    def locate(self, row: SetupRow, turn: int) -> Where:
        """Where a row puts its unit, with a single hex given as its pixel on the base. Raises Unplaceable."""
        map = self.map_names.find(row.map, row.at, "map")
        if row.map and map is None:
            raise Unplaceable  # `find` has reported the map.
        if row.x is not None or row.y is not None:
            return self._locate_pixel(row, map)
        # The game's own labels and places come before the engine's names.
        if row.hex and not row.region and not self._is_place_of_game(row.hex, map):
            point = self._locate_engine_name(row, row.hex, map)
            if point:
                return point
        return self._locate_place_of_game(row, map, turn)

    def read_state(self, row: SetupRow, unit: Unit, location: Location | None) -> PieceState:
        """The state that a base's piece shows, once its row has set what it sets."""
        slot_piece = self.slot_pieces.get(unit.version_of or unit.id)
        if slot_piece is None:
            return self.own_reader.read_state(row, unit, location)
        written = row.state or ""
        try:
            piece = with_named_state(self._find_piece(row, slot_piece), written)
        except StateError as error:
            self.own_reader.diagnostics.report(
                unknown_state(
                    "{unit} cannot be '{state}'",
                    row.at("state"),
                    hint=str(error),
                    unit=unit.name,
                    state=written,
                )
            )
            return FRESH
        return read_state(piece, unit)._replace(in_base=written)

    def _find_piece(self, row: SetupRow, slot_piece: SlotPiece) -> Piece:
        """The piece that a row stands for: the set-up's own, or else a new one from the slot."""
        placed = self.setup.pieces.get(row.ref or "") if self.setup else None
        if placed is None or placed.slot_piece.key != slot_piece.key:
            return slot_piece.piece
        # A row's state speaks of the traits that the slot has now.
        return refresh_piece(placed.piece, slot_piece.piece).piece if row.state else placed.piece

    def _is_place_of_game(self, text: str, map: str | None) -> bool:
        """Whether the game has a label or a place of this name: on `map`, or anywhere if that is None."""
        if map is not None and map not in self.own_reader.maps:
            return False
        return self.own_reader.finder.knows(text, map)

    def _locate_place_of_game(self, row: SetupRow, map: str | None, turn: int) -> Where:
        """Where a row puts its unit, by the game's own labels, places and regions. Raises Unplaceable."""
        # The game's own reader knows only the maps that have hexes.
        hex_map = map if map in self.own_reader.maps else None
        where = self.own_reader.locate(row.model_copy(update={"map": hex_map}), turn)
        if isinstance(where, Location) and where.is_on_map:
            return self._place_in_hex(row, where, map or where.map)
        if isinstance(where, Location) and where.label in self.maps.printed:
            return self._place_in_box(row, where.label)
        return where

    def _locate_engine_name(self, row: SetupRow, text: str, map: str | None) -> MapPoint | None:
        """The point that VASSAL knows by this name, on `map` or else on any. None if there is none.

        If several maps have the name, that is reported, and the first is given.
        """
        points = {}
        for name in [map] if map else self.index.windows:
            if point := self.maps.locate_name(self.index.windows[name].name, text):
                points[name] = point
        if len(points) > 1:
            self.own_reader.diagnostics.report(
                ambiguous_name(
                    "'{text}' is on more than one map: {maps}",
                    row.at("hex"),
                    hint="name the `map`",
                    text=text,
                    maps=list(points),
                )
            )
        for name, point in points.items():
            return self._make_point(name, point)
        return None

    def _place_in_hex(self, row: SetupRow, hex: Location, map: str) -> MapPoint:
        """The point of a hex on the set-up's boards. Raises Unplaceable, once reported, if they lack it.

        `map` is the one that the row means, which may have no hexes at all.
        """
        if map in self.own_reader.maps:
            window = self.index.windows[hex.map].name
            if center := self.maps.locate_hex(hex):
                return MapPoint(window, center, hex)
            # The set-up has chosen other boards, which may have a location of that name.
            if point := self.maps.locate_name(window, hex.label):
                return self._make_point(hex.map, point)
        self.own_reader.diagnostics.report(
            invalid_value(
                "this set-up's boards for {map} have no hex {hex}", row.at("hex"), map=map, hex=hex.label
            )
        )
        raise Unplaceable

    def _place_in_box(self, row: SetupRow, box: str) -> MapPoint:
        """A point in a printed box. Raises Unplaceable, once reported, if the set-up's boards lack it."""
        map = self.maps.printed[box].map
        window = self.index.windows[map].name
        if point := self.maps.locate_box(box) or self.maps.locate_name(window, box):
            return MapPoint(window, point, None, box)
        self.own_reader.diagnostics.report(
            invalid_value("this set-up's boards for {map} have no box {box}", row.at("hex"), map=map, box=box)
        )
        raise Unplaceable

    def _locate_pixel(self, row: SetupRow, map: str | None) -> MapPoint:
        """The point that a row's `x` and `y` give. Raises Unplaceable once a mistake in them is reported."""
        report = self.own_reader.diagnostics.report
        if map is None and len(self.index.windows) == 1:
            (map,) = self.index.windows
        if row.x is None or row.y is None or not map:
            report(describe_incomplete_position(row))
            raise Unplaceable
        if row.hex or row.region:
            report(describe_several_places(row))
            raise Unplaceable
        position = Position(self.index.windows[map].name, round(row.x), round(row.y))
        if self.maps.is_outside(position) and position.map not in self._unbounded_maps:
            report(unknown_hex("{x}, {y} is outside {map}", row.at("x"), x=position.x, y=position.y, map=map))
            raise Unplaceable
        return self._make_point(map, position.point)

    def _make_point(self, map: str, point: PixelPoint) -> MapPoint:
        position = Position(map, *point)
        box = self.maps.find_box(position)
        return MapPoint(
            self.index.windows[map].name, point, None if box else self.maps.find_hex(position), box
        )

    @cached_property
    def _unbounded_maps(self) -> set[str | None]:
        """The maps beyond whose edges the base itself keeps pieces, so that the tables may too."""
        setup = self.setup or self.index.find_setup(AT_START)
        assert setup is not None
        positions = [piece.position for piece in setup.pieces.values()]
        return {position.map for position in positions if self.maps.is_outside(position)}
