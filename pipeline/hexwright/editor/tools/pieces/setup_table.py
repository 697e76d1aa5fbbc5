"""A scenario's set-up, changed piece by piece though one row may stand for several."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pydantic import NonNegativeInt

from hexwright.editor.actions import Request
from hexwright.editor.citations import cite
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import TableRow
from hexwright.editor.tools.pieces.scenarios import find_scenario
from hexwright.formats.editing import CannotEditError
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupAmongSpacesRow, SetupRow
from hexwright.model.scenarios import Placement
from hexwright.resolve.origins import get_setup_row
from hexwright.resolve.tables.rows import PLACING_FIELDS


class PieceChoice(Request):
    unit: str
    nth: NonNegativeInt = 0  # among the scenario's pieces of that unit


class SetupTable:
    """Where a table of units is a set-up too, a unit's own row places it, and is never added or removed."""

    def __init__(self, draft: Draft, name: str) -> None:
        game = draft.game
        self.scenario = find_scenario(game, name)
        has_spaces = any(not map.has_hexes for map in game.maps.values())
        model = SetupAmongSpacesRow if has_spaces else SetupRow
        self._table = draft.open_table(("scenarios", name, "setup"), model, f"{name}.csv")
        self._unit_files = {table.file for table in game.tables if table.contents == "units"}

    def find_pieces(self, choices: Sequence[PieceChoice]) -> list[Placement]:
        by_unit = defaultdict(list)
        for placement in self.scenario.placements:
            by_unit[placement.unit.id].append(placement)
        found = []
        for choice in dict.fromkeys(choices):
            if choice.nth >= len(by_unit[choice.unit]):
                raise CannotEditError(f"{choice.unit} is no longer in {self.scenario.name}")
            found.append(by_unit[choice.unit][choice.nth])
        return found

    def add(self, unit: Unit, cells: Mapping[str, str]) -> None:
        at = unit.origin.at()
        if own_row := self._table.find_row(at.file, at.line):
            if any(own_row[column] for column in PLACING_FIELDS):
                raise CannotEditError(f"{unit.name} has its place in {at.file} already")
            _fill(own_row, cells)
        elif self._table.sources and all(source.file in self._unit_files for source in self._table.sources):
            raise CannotEditError(f"this set-up is a table of units, which does not have {unit.name}")
        else:
            filled = {column: text for column, text in cells.items() if text}
            self._table.add({"unit": unit.id, **filled})

    def change(self, pieces: Sequence[Placement], cells: Mapping[str, str]) -> None:
        """Give the pieces these cells. Those that share their row with others get one of their own."""
        for row, taken, left in self._list_rows(pieces):
            if not left or row.file in self._unit_files:
                _fill(row, cells)
            elif any(row[column] != text for column, text in cells.items()):
                self._table.add({**row.cells, **cells, "count": _spell_count(taken)}, beside=row)
                row["count"] = _spell_count(left)

    def remove(self, pieces: Sequence[Placement]) -> None:
        for row, _, left in self._list_rows(pieces):
            if row.file in self._unit_files:
                _fill(row, dict.fromkeys((*PLACING_FIELDS, "map", "state"), ""))
            elif left:
                row["count"] = _spell_count(left)
            else:
                row.remove()

    def put_on_top(self, pieces: Sequence[Placement]) -> None:
        """Move their rows to the end, since later pieces lie on earlier ones."""
        for row, _, _ in self._list_rows(pieces):
            if row.file in self._unit_files:
                raise CannotEditError(f"the order of {row.file} is that of the units too; change it there")
            row.move_to_end()

    def _list_rows(self, pieces: Sequence[Placement]) -> Iterator[tuple[TableRow, int, int]]:
        """Each row, with how many of its pieces are among these, and how many are not."""
        taken = Counter(id(piece.origin) for piece in pieces)
        for piece in {id(piece.origin): piece for piece in pieces}.values():
            at = piece.origin.at()
            row = self._table.find_row(at.file, at.line) if isinstance(piece.origin, SetupRow) else None
            if row is None or piece.where_written.file != row.file:
                cited = cite(piece.where_written)
                raise CannotEditError(f"{piece.unit.name} is put there by {cited}; change that")
            yield row, taken[id(piece.origin)], get_setup_row(piece).count - taken[id(piece.origin)]


def _fill(row: TableRow, cells: Mapping[str, str]) -> None:
    for column, text in cells.items():
        row[column] = text


def _spell_count(count: int) -> str:
    return str(count) if count > 1 else ""
