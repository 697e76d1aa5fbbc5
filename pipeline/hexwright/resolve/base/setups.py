"""Scenarios on a base: its own set-ups merged with their tables, and new ones from its pieces."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from hexwright.hexes.network import Hex
from hexwright.model.base import ORIGIN, Fixed
from hexwright.model.base_module import AT_START, INHERITED, TAKEN, Cells, Imported, ImportedPlacement
from hexwright.model.game import GameMap, Scenario, Unit
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.rows import SetupRow
from hexwright.read.validate import INVALID_VALUE, MISSING_VALUE
from hexwright.resolve.base.contents import Contents, Standing, Stock, cell
from hexwright.resolve.base.merging import BASE_CONFLICT, CONFLICT_HINT, same
from hexwright.resolve.names import AMBIGUOUS_NAME, UNKNOWN_MAP, Names
from hexwright.resolve.scenarios import UNKNOWN_STATE, Setups, Where
from hexwright.vassal.boards import OFFBOARD, Board, Layout
from hexwright.vassal.grids import Point, ZonedGrid
from hexwright.vassal.pieces import Position
from hexwright.vassal.states import StateError, with_named_state


@dataclass
class Ground:
    """The base's maps as one set-up lays them out, with the game's hexes on them."""

    layouts: Mapping[str, Layout]
    maps: Mapping[str, GameMap]
    boards: Mapping[str, str]

    def hex_at(self, position: Position) -> Hex | None:
        name, point = cell(position.map or ""), (position.x, position.y)
        board = self._board(name)
        label = board and board.contains(point) and self.maps[name].grid.label_at(*board.to_board(point))
        return Hex(name, label) if label else None

    def center(self, hex: Hex) -> Point | None:
        """Where the engine would snap a piece to. None if the hex's board is not in play."""
        if (board := self._board(hex.map)) is None:
            return None
        x, y = self.maps[hex.map].grid.center(hex.label)
        return board.snap(board.to_map((round(x), round(y))))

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
        return cell(map) in self.maps and bool(self.maps[cell(map)].grid.find(name))

    def _board(self, map: str) -> Board | None:
        layout = next((layout for name, layout in self.layouts.items() if cell(name) == map), None)
        boards = layout.boards if layout and map in self.maps else ()
        return next((board for board in boards if board.name == self.boards.get(map)), None)


@dataclass
class BaseSetups(Setups):
    contents: Contents
    imported: Imported
    stock: Mapping[str, Stock]
    boards: Mapping[str, str]
    ground: Ground = field(init=False)

    def __post_init__(self) -> None:
        self._ids = {stock.key: id for id, stock in self.stock.items()}
        self._windows = {cell(window.name): window.name for window in reversed(self.contents.module.maps)}
        self._window_names = Names(self.folder, UNKNOWN_MAP, reversed(self._windows))

    def scenario(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> Scenario:
        setup = self.contents.setup(name)
        self.ground = Ground(
            setup.layouts if setup else self.contents.module.layouts(), self.maps, self.boards
        )
        if setup:
            rows = list(self._merged(name, setup.pieces, rows))
        elif name in self.imported.setups:
            rows = self._of_lost_setup(name, spec, rows)
        else:
            rows = self._on_at_start(rows) if spec.at_start else [_without_ref(row) for row in rows]
        return super().scenario(name, spec, rows)

    def _merged(
        self, name: str, standing: Mapping[str, Standing], rows: list[SetupRow]
    ) -> Iterator[SetupRow]:
        """Each piece of the base's set-up, where the side that has moved it says."""
        imported, unlisted = self.imported.setups.get(name, {}), dict(standing)
        seen = set()
        for row in rows:
            old = imported.get(row.ref or "") if row.ref not in seen else None
            seen.add(row.ref)
            piece = unlisted.pop(row.ref or "", None) if old else None
            if old is None:
                yield _without_ref(row)
            elif piece is None:
                if _is_moved(row, old):
                    message = f"{row.unit} is moved here, but the base no longer has it in {name}"
                    self.folder.report(
                        BASE_CONFLICT(message, row.at("hex"), hint="remove the row, or its `ref`")
                    )
            else:
                yield self._one(row, old, piece)
        for ref, piece in unlisted.items():
            if ref not in imported:
                bare = {"unit": self._ids[piece.stock.key], "ref": ref, ORIGIN: Fixed(piece.at)}
                yield _standing(SetupRow.model_validate(bare), piece)
            elif piece.position != imported[ref].position and self.unit_names.whole:
                message = f"{piece.stock.name} is removed from the table of {name}, but moved in the base"
                self.folder.report(BASE_CONFLICT(message, piece.at, hint="remove it in the editor too"))

    def _one(self, row: SetupRow, old: ImportedPlacement, piece: Standing) -> SetupRow:
        if same(row.unit, old.cells["unit"]):
            row = row.model_copy(update={"unit": self._ids[piece.stock.key]})
        if not _is_moved(row, old):
            return _standing(row, piece)
        now = self.ground.cells(piece.position)
        if piece.position == old.position:
            return row
        if not _is_moved(row, old.model_copy(update={"cells": now})):
            return _standing(row, piece)
        was, there = (" ".join(v for k, v in cells.items() if k != "unit") for cells in (old.cells, now))
        message = f"{piece.stock.name} is moved from {was} here, and to {there} in the base"
        related = [(piece.at, "the piece in the base")]
        self.folder.report(BASE_CONFLICT(message, row.at("hex"), hint=CONFLICT_HINT, related=related))
        return row

    def _of_lost_setup(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> list[SetupRow]:
        message = f"the base no longer has the set-up {name}"
        hint = "rename or remove the scenario to match; waive this to make it anew from its table"
        self.folder.report(BASE_CONFLICT(message, spec.at(), hint=hint))
        return [_without_ref(row) for row in rows]

    def _on_at_start(self, rows: list[SetupRow]) -> list[SetupRow]:
        """A new scenario begins as a new game does. To name a piece of an at-start stack is to move it."""
        at_start = self.contents.setup(AT_START)
        own = self.regions.spec.scenarios.get(AT_START)
        pieces = at_start.pieces if at_start else {}
        under = self._merged(AT_START, pieces, self.rows(own)) if own else self._merged("", pieces, [])
        stacked = {self._ids[piece.stock.key] for piece in pieces.values()}
        taken = [stacked.intersection(self.unit_names.matches(row.unit)) for row in rows]
        gone = set().union(*taken)
        return [
            *(row.model_copy(update={"ref": INHERITED}) for row in under if row.unit not in gone),
            *(
                row.model_copy(update={"ref": TAKEN if ids else None})
                for row, ids in zip(rows, taken, strict=True)
            ),
        ]

    def _where(self, row: SetupRow, turn: int) -> Where | None:
        name = self._window_names.find(row.map, row.at, "map")
        if row.map and name is None:
            return None
        if row.x is not None or row.y is not None:
            return self._at_pixel(row, name)
        text = row.hex or ""
        on_grid = name is None or name in self.maps
        if text and not row.region and not (on_grid and self.atlas.knows(text, name)):
            found = {
                m: p
                for m in ([name] if name else self._windows)
                if (p := self.ground.locate(self._windows[m], text))
            }
            if len(found) > 1:
                message = f"'{text}' is on more than one map: {', '.join(found)}"
                self.folder.report(AMBIGUOUS_NAME(message, row.at("hex"), hint="name the `map`"))
            if found:
                return self._at(*next(iter(found.items())))
        where = super()._where(row.model_copy(update={"map": name if on_grid else None}), turn)
        if where is None or where.hex is None:
            return where
        center = self.ground.center(where.hex)
        if center is None or not on_grid:
            message = f"this set-up's boards for {name or where.hex.map} have no hex {where.hex.label}"
            self.folder.report(INVALID_VALUE(message, row.at("hex")))
            return None
        return where._replace(pixel=(self._windows[where.hex.map], center))

    def _at_pixel(self, row: SetupRow, map: str | None) -> Where | None:
        map = map or (next(iter(self._windows)) if len(self._windows) == 1 else None)
        if row.x is None or row.y is None or map is None:
            self.folder.report(MISSING_VALUE("a position needs `x`, `y` and a `map`", row.at()))
        elif row.hex or row.region:
            self.folder.report(INVALID_VALUE("give only one of `hex`, `region`, and `x` with `y`", row.at()))
        else:
            return self._at(map, (round(row.x), round(row.y)))
        return None

    def _at(self, map: str, point: Point) -> Where:
        return Where(self.ground.hex_at(Position(map, *point)), pixel=(self._windows[map], point))

    def _state(self, row: SetupRow, unit: Unit) -> tuple[int, bool]:
        """A base's piece takes its state from the row when it is exported."""
        if unit.id not in self.stock:
            return super()._state(row, unit)
        try:
            with_named_state(self.stock[unit.id].piece, row.state or "")
        except StateError as error:
            self.folder.report(
                UNKNOWN_STATE(f"{unit.name} cannot be '{row.state}'", row.at("state"), hint=str(error))
            )
        return 0, False


def _is_moved(row: SetupRow, old: ImportedPlacement) -> bool:
    now = {"map": row.map, "hex": row.hex, "region": row.region, "turn": row.turn}
    now |= {axis: None if value is None else str(value) for axis, value in (("x", row.x), ("y", row.y))}
    return not all(same(value, old.cells.get(column)) for column, value in now.items())


def _standing(row: SetupRow, piece: Standing) -> SetupRow:
    map, x, y = piece.position
    return row.model_copy(update={"map": cell(map or ""), "hex": None, "x": Fraction(x), "y": Fraction(y)})


def _without_ref(row: SetupRow) -> SetupRow:
    return row.model_copy(update={"ref": None}) if row.ref else row
