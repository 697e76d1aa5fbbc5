"""Scenarios on a base: its own set-ups merged with their tables, and new ones from its pieces."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hexwright.board.location import Location
from hexwright.model.base_module import AT_START, INHERITED, TAKEN
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.pieces import PieceState, Unit
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import MapPoint, Scenario, Where
from hexwright.modules.contents import Contents, Stock, cell
from hexwright.modules.ground import Ground
from hexwright.modules.merging import base_conflict
from hexwright.resolve.base.rows import RowMerger, without_ref
from hexwright.resolve.names import Names, ambiguous_name, unknown_map
from hexwright.resolve.place_finder import unknown_hex
from hexwright.resolve.scenarios import Setups, Unplaceable, unknown_state
from hexwright.resolve.validate import invalid_value, missing_value
from hexwright.vassal.grids import Point
from hexwright.vassal.pieces import Position
from hexwright.vassal.states import StateError, with_named_state


@dataclass
class BaseSetups(Setups):
    contents: Contents
    stock: Mapping[str, Stock]  # by unit
    boards: Mapping[str, str]
    copies: dict[str, str]  # filled in, as in Base
    ground: Ground = field(init=False)

    def __post_init__(self) -> None:
        self._windows = {cell(window.name): window.name for window in reversed(self.contents.module.maps)}
        self._window_names = Names(self.sources, unknown_map, reversed(self._windows))
        self._merger = RowMerger(
            self.sources, self.contents, self.stock, self.unit_names, self.maps, self.boards
        )

    def scenario(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> Scenario:
        is_new = self.contents.setup(name) is None and name not in self.contents.imported.setups
        if is_new and (original := self._merger.original(rows)):
            self.copies[name] = original
        source = self.copies.get(name, name)
        setup = self.contents.setup(source)
        layouts = setup.layouts if setup else self.contents.module.layouts()
        self.ground = Ground(layouts, self.maps, self.boards)
        # Where the base itself keeps pieces beyond a map's edge, the tables may too.
        under = setup or self.contents.setup(AT_START)
        positions = (piece.position for piece in under.pieces.values()) if under else ()
        self._unbounded = {position.map for position in positions if self.ground.is_outside(position)}
        if setup:
            rows = self._merger.merged(source, rows)
        elif not is_new:
            rows = self._of_lost_setup(name, spec, rows)
        else:
            rows = self._on_at_start(rows) if spec.at_start else [without_ref(row) for row in rows]
        return super().scenario(name, spec, rows)

    def _of_lost_setup(self, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> list[SetupRow]:
        message = f"the base no longer has the set-up {name}"
        hint = "remove the scenario too, or waive this to make it anew from its table"
        self.sources.diagnostics.report(base_conflict(message, spec.at(), hint=hint))
        return [without_ref(row) for row in rows]

    def _on_at_start(self, rows: list[SetupRow]) -> list[SetupRow]:
        """A new scenario begins as a new game does. To name a piece of an at-start stack is to move it."""
        own = self.regions.spec.scenarios.get(AT_START)
        under = self._merger.merged(AT_START, self.rows(own) if own else None)
        stacked = {id for id, stock in self.stock.items() if stock.stack}
        taken = [stacked.intersection(self.unit_names.matches(row.unit)) for row in rows]
        gone = set().union(*taken)
        return [
            *(row.model_copy(update={"ref": INHERITED}) for row in under if row.unit not in gone),
            *(
                row.model_copy(update={"ref": TAKEN if ids else None})
                for row, ids in zip(rows, taken, strict=True)
            ),
        ]

    def _where(self, row: SetupRow, turn: int) -> Where:
        name = self._window_names.find(row.map, row.at, "map")
        if row.map and name is None:
            raise Unplaceable
        if row.x is not None or row.y is not None:
            return self._at_pixel(row, name)
        text = row.hex or ""
        on_grid = name is None or name in self.maps
        if text and not row.region and not (on_grid and self.finder.knows(text, name)):
            found = {
                m: p
                for m in ([name] if name else self._windows)
                if (p := self.ground.locate(self._windows[m], text))
            }
            if len(found) > 1:
                message = f"'{text}' is on more than one map: {', '.join(found)}"
                self.sources.diagnostics.report(ambiguous_name(message, row.at("hex"), hint="name the `map`"))
            if found:
                return self._at(*next(iter(found.items())))
        where = super()._where(row.model_copy(update={"map": name if on_grid else None}), turn)
        if not isinstance(where, Location) or not where.is_on_map:
            return where
        center = self.ground.center(where)
        if (
            center is None
            and on_grid
            and (point := self.ground.locate(self._windows[where.map], where.label))
        ):
            return self._at(where.map, point)
        if center is None or not on_grid:
            message = f"this set-up's boards for {name or where.map} have no hex {where.label}"
            self.sources.diagnostics.report(invalid_value(message, row.at("hex")))
            raise Unplaceable
        return MapPoint(self._windows[where.map], center, where)

    def _at_pixel(self, row: SetupRow, map: str | None) -> Where:
        map = map or (next(iter(self._windows)) if len(self._windows) == 1 else None)
        if row.x is None or row.y is None or map is None:
            self.sources.diagnostics.report(missing_value("a position needs `x`, `y` and a `map`", row.at()))
        elif row.hex or row.region:
            self.sources.diagnostics.report(
                invalid_value("give only one of `hex`, `region`, and `x` with `y`", row.at())
            )
        else:
            position = Position(self._windows[map], round(row.x), round(row.y))
            if position.map in self._unbounded or not self.ground.is_outside(position):
                return self._at(map, (position.x, position.y))
            self.sources.diagnostics.report(
                unknown_hex(f"{position.x}, {position.y} is outside {map}", row.at("x"))
            )
        raise Unplaceable

    def _at(self, map: str, point: Point) -> Where:
        return MapPoint(self._windows[map], point, self.ground.hex_at(Position(map, *point)))

    def _state(self, row: SetupRow, unit: Unit) -> PieceState:
        """A base's piece takes its state from the row when it is exported."""
        if unit.id not in self.stock:
            return super()._state(row, unit)
        try:
            with_named_state(self.stock[unit.id].piece, row.state or "")
        except StateError as error:
            self.sources.diagnostics.report(
                unknown_state(f"{unit.name} cannot be '{row.state}'", row.at("state"), hint=str(error))
            )
        return PieceState(in_base=row.state or "")
