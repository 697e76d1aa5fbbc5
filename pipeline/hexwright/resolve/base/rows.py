"""A set-up's table, merged with what the editor has done to that set-up since it was imported."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from hexwright.formats.source_files import SourceFiles
from hexwright.model.base import ORIGIN, FixedOrigin
from hexwright.model.base_module import AT_START, Cells, ImportedPlacement
from hexwright.model.maps import GameMap
from hexwright.model.rows import SetupRow
from hexwright.modules.contents import Contents, Standing, Stock, cell
from hexwright.modules.ground import Ground
from hexwright.modules.merging import CONFLICT_HINT, base_conflict, essence, same
from hexwright.modules.pairing import Signs, paired
from hexwright.resolve.names import Names

_PLACE = ("map", "hex", "region", "x", "y", "turn")


@dataclass
class RowMerger:
    sources: SourceFiles
    contents: Contents
    stock: Mapping[str, Stock]  # by unit
    unit_names: Names
    maps: Mapping[str, GameMap]
    boards: Mapping[str, str]

    def __post_init__(self) -> None:
        self._ids = {stock.key: id for id, stock in self.stock.items()}

    def original(self, rows: list[SetupRow]) -> str | None:
        """The predefined set-up whose table these rows were copied from, as their refs tell."""

        def likeness(name: str) -> tuple[int, int]:
            table = self.contents.imported.setups[name]
            known = [(row, table[row.ref]) for row in rows if row.ref and row.ref in table]
            return sum(not self._is_moved(row, old.cells) for row, old in known), len(known)

        # A few rows pasted into a table of the maker's own do not make it a copy.
        names = [
            name
            for name, table in self.contents.imported.setups.items()
            if name != AT_START and 2 * likeness(name)[1] > len(table) and self.contents.setup(name)
        ]
        return max(names, key=likeness, default=None)

    def merged(self, name: str, rows: list[SetupRow] | None) -> list[SetupRow]:
        """Each piece of the set-up, where the side that has moved it says. None is for no table at all."""
        setup = self.contents.setup(name)
        assert setup
        imported = {} if rows is None else self.contents.imported_rows(name)
        ground = Ground(setup.layouts, self.maps, self.boards)
        return list(self._merged(name, rows or [], imported, setup.pieces, ground))

    def _merged(
        self,
        name: str,
        rows: list[SetupRow],
        imported: Mapping[str, ImportedPlacement],
        standing: Mapping[str, Standing],
        ground: Ground,
    ) -> Iterator[SetupRow]:
        # Rows are copied and lose their refs; a save's ids all change when VASSAL refreshes it.
        refs = paired(
            {n: _row_signs(row.ref, self._key(row), _cells(row)) for n, row in enumerate(rows)},
            {ref: _row_signs(ref, self._old_key(old), old.cells) for ref, old in imported.items()},
        )
        now = paired(
            {ref: _piece_signs(ref, self._old_key(old), old.position) for ref, old in imported.items()},
            {ref: _piece_signs(ref, piece.stock.key, piece.position) for ref, piece in standing.items()},
        )
        for number, row in enumerate(rows):
            if (ref := refs.get(number)) is None:
                yield without_ref(row)
            elif ref in now:
                yield self._one(row, imported[ref], standing[now[ref]], ground)
            elif self._is_moved(row, imported[ref].cells) or row.state:
                message = f"{row.unit} is changed here, but the base no longer has it in {name}"
                hint = "remove the row, or put the piece back in the editor"
                self.sources.diagnostics.report(base_conflict(message, row.at("hex"), hint=hint))
        listed, was = set(refs.values()), {new: old for old, new in now.items()}
        for ref, piece in standing.items():
            if ref not in was:
                bare = {"unit": self._ids[piece.stock.key], "ref": ref, ORIGIN: FixedOrigin(piece.at)}
                yield _standing(SetupRow.model_validate(bare), piece)
            elif was[ref] not in listed and piece.position != imported[was[ref]].position:
                message = f"{piece.stock.name} is removed from the table of {name}, but moved in the base"
                self.sources.diagnostics.report(
                    base_conflict(message, piece.at, hint="remove it in the editor too")
                )

    def _one(self, row: SetupRow, old: ImportedPlacement, piece: Standing, ground: Ground) -> SetupRow:
        unit = self._ids[piece.stock.key] if same(row.unit, old.cells["unit"]) else row.unit
        row = _without_former_place(row, old.cells).model_copy(update={"unit": unit, "ref": piece.ref})
        if not self._is_moved(row, old.cells):
            return _standing(row, piece)
        if piece.position == old.position:
            return row
        now = ground.cells(piece.position)
        if not self._is_moved(row, now):
            return _standing(row, piece)
        was, there = (" ".join(v for k, v in cells.items() if k != "unit") for cells in (old.cells, now))
        message = f"{piece.stock.name} is moved from {was} here, and to {there} in the base"
        related = [(piece.at, "the piece in the base")]
        self.sources.diagnostics.report(
            base_conflict(message, row.at("hex"), hint=CONFLICT_HINT, related=related)
        )
        return row

    def _is_moved(self, row: SetupRow, old: Cells) -> bool:
        # 1.1 and 1.10 are one number, but may be two hexes.
        map = self.maps.get(row.map or "")
        another_label = map is not None and row.hex != old.get("hex") and row.hex in map.grid.cells
        return another_label or _place(_cells(row)) != _place(old)

    def _key(self, row: SetupRow) -> str | None:
        ids = self.unit_names.matches(row.unit)
        return self.stock[ids[0]].key if len(ids) == 1 and ids[0] in self.stock else None

    def _old_key(self, old: ImportedPlacement) -> str | None:
        unit = self.contents.imported.units.get(old.cells.get("unit", ""))
        return unit.key if unit else None


def without_ref(row: SetupRow) -> SetupRow:
    return row.model_copy(update={"ref": None}) if row.ref else row


def _cells(row: SetupRow) -> Cells:
    return {column: str(value) for column in _PLACE if (value := getattr(row, column)) is not None}


def _place(cells: Cells) -> Hashable:
    return tuple(essence(cells[column]) if column in cells else None for column in _PLACE)


def _row_signs(ref: str | None, key: str | None, cells: Cells) -> Signs:
    place = _place(cells)
    return ref and (ref, place), ref, key and (key, place), key


def _piece_signs(ref: str, key: str | None, position: tuple[str | None, int, int]) -> Signs:
    return (ref, key), (key, position), (ref, position), key


def _without_former_place(row: SetupRow, old: Cells) -> SetupRow:
    """Of a name and pixels both, the one that has been typed since is meant."""
    now = _cells(row)
    if (row.hex or row.region) and row.x is not None:
        for columns in (("x", "y"), ("hex", "region")):
            if all(same(now.get(column), old.get(column)) for column in columns):
                return row.model_copy(update=dict.fromkeys(columns))
    return row


def _standing(row: SetupRow, piece: Standing) -> SetupRow:
    map, x, y = piece.position
    return row.model_copy(update={"map": cell(map or ""), "hex": None, "x": Fraction(x), "y": Fraction(y)})
