"""A set-up's table, merged with what the editor has done to that set-up since it was imported."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple

from hexwright.model.base import ORIGIN, FixedOrigin
from hexwright.model.base_module import AT_START, Cells, ImportedPlacement
from hexwright.model.rows import SetupRow
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.cells import as_cell, cell_key, is_same_cell
from hexwright.modules.contents import ModuleIndex, PlacedPiece, SlotPiece
from hexwright.modules.pairing import Signs, pair_by_signs
from hexwright.resolve.base.conflicts import CONFLICT_HINT, base_conflict
from hexwright.resolve.scenarios import Setups

_PLACE_COLUMNS = ("map", "hex", "region", "x", "y", "turn")


class _TableLikeness(NamedTuple):
    """How like an imported table some rows are. The greater is the more alike."""

    unmoved_rows: int
    shared_rows: int


class RowMerger:
    """Merges the rows of a set-up's table with the pieces that the base has in that set-up now."""

    def __init__(
        self,
        setups: Setups,
        index: ModuleIndex,
        slot_pieces: Mapping[str, SlotPiece],
        boards: Mapping[str, str],
    ) -> None:
        """`slot_pieces` is by the unit's id."""
        self._report = setups.sources.diagnostics.report
        self._unit_names = setups.unit_names
        self._maps = setups.maps
        self._index = index
        self._slot_pieces = slot_pieces
        self._boards = boards
        self._unit_ids = {piece.key: id for id, piece in slot_pieces.items()}

    def find_original(self, rows: list[SetupRow]) -> str | None:
        """The predefined set-up whose table these rows were copied from, as their refs tell.

        None if they are no copy. Of several, it is the one with the most rows left where they were.
        """
        likenesses = {}
        for name, table in self._index.imported.setups.items():
            shared = [(row, table[row.ref]) for row in rows if row.ref and row.ref in table]
            # A few rows pasted into a table of the maker's own do not make it a copy.
            if name != AT_START and len(shared) > len(table) / 2 and self._index.find_setup(name):
                unmoved = sum(not self._is_moved(row, old.cells) for row, old in shared)
                likenesses[name] = _TableLikeness(unmoved_rows=unmoved, shared_rows=len(shared))
        return max(likenesses, key=lambda name: likenesses[name], default=None)

    def merge(self, name: str, rows: list[SetupRow] | None) -> list[SetupRow]:
        """A row for each piece of a set-up, with what has changed since import in the table or in the module.

        `rows` is None if the set-up has no table.
        """
        setup = self._index.find_setup(name)
        assert setup is not None
        imported = self._index.find_imported_rows(name)
        if rows is None:
            rows, imported = [], {}
        maps = BaseMaps(setup.layouts, self._maps, self._boards)
        # Rows are copied and lose their refs, and a save's ids all change when VASSAL refreshes it.
        old_refs = self._pair_rows(rows, imported)
        present_refs = self._pair_pieces(imported, setup.pieces)

        merged = []
        for number, row in enumerate(rows):
            ref = old_refs.get(number)
            if ref is None:
                merged.append(drop_ref(row))  # The table has added it.
            elif ref in present_refs:
                merged.append(self._merge_row(row, imported[ref], setup.pieces[present_refs[ref]], maps))
            elif row.state or self._is_moved(row, imported[ref].cells):
                self._report_lost_piece(row, name)

        listed = set(old_refs.values())
        refs_at_import = {now: was for was, now in present_refs.items()}
        for piece in setup.pieces.values():
            ref = refs_at_import.get(piece.ref)
            if ref is None:
                merged.append(self._make_row(piece))
            elif ref not in listed and piece.position != imported[ref].position:
                self._report_lost_row(piece, name)
        return merged

    def _pair_rows(self, rows: list[SetupRow], imported: Mapping[str, ImportedPlacement]) -> dict[int, str]:
        """The ref that each row was imported under, by the row's index."""
        signs = {}
        for number, row in enumerate(rows):
            signs[number] = _list_row_signs(row.ref, self._find_slot_key(row), _read_place(row))
        old = {
            ref: _list_row_signs(ref, self._find_old_slot_key(was), was.cells)
            for ref, was in imported.items()
        }
        return pair_by_signs(signs, old)

    def _pair_pieces(
        self, imported: Mapping[str, ImportedPlacement], pieces: Mapping[str, PlacedPiece]
    ) -> dict[str, str]:
        """The ref that each imported piece has in the base now."""
        old, new = {}, {}
        for ref, was in imported.items():
            old[ref] = _list_piece_signs(ref, self._find_old_slot_key(was), was.position)
        for ref, piece in pieces.items():
            new[ref] = _list_piece_signs(ref, piece.slot_piece.key, piece.position)
        return pair_by_signs(old, new)

    def _merge_row(
        self, row: SetupRow, old: ImportedPlacement, piece: PlacedPiece, maps: BaseMaps
    ) -> SetupRow:
        """The row with its piece's present id and ref, at the place given by whichever side has moved it.

        If both have moved it, to different places, that is reported and the row's place stands.
        """
        unit = row.unit
        if is_same_cell(unit, old.cells["unit"]):
            # The units table may have given it another id since.
            unit = self._unit_ids[piece.slot_piece.key]
        row = _drop_former_place(row, old.cells).model_copy(update={"unit": unit, "ref": piece.ref})
        if not self._is_moved(row, old.cells):
            return _move_to_piece(row, piece)
        if piece.position == old.position:
            return row
        in_base = maps.write_cells(piece.position)
        if not self._is_moved(row, in_base):
            return _move_to_piece(row, piece)
        self._report(
            base_conflict(
                "{piece} is moved from {was} here, and to {in_base} in the base",
                row.at("hex"),
                hint=CONFLICT_HINT,
                related=[(piece.at, "the piece in the base")],
                piece=piece.slot_piece.name,
                was=_describe_place(old.cells),
                in_base=_describe_place(in_base),
            )
        )
        return row

    def _make_row(self, piece: PlacedPiece) -> SetupRow:
        """A row for a piece that the editor has added."""
        cells = {
            "unit": self._unit_ids[piece.slot_piece.key],
            "ref": piece.ref,
            ORIGIN: FixedOrigin(piece.at),
        }
        return _move_to_piece(SetupRow.model_validate(cells), piece)

    def _report_lost_piece(self, row: SetupRow, setup: str) -> None:
        self._report(
            base_conflict(
                "{unit} is changed here, but the base no longer has it in {setup}",
                row.at("hex"),
                hint="remove the row, or put the piece back in the editor",
                unit=row.unit,
                setup=setup,
            )
        )

    def _report_lost_row(self, piece: PlacedPiece, setup: str) -> None:
        self._report(
            base_conflict(
                "{piece} is removed from the table of {setup}, but moved in the base",
                piece.at,
                hint="remove it in the editor too",
                piece=piece.slot_piece.name,
                setup=setup,
            )
        )

    def _is_moved(self, row: SetupRow, old: Cells) -> bool:
        """Whether a row gives another place or turn than the cells `old` do."""
        # 1.1 and 1.10 are one number, but may be two hexes.
        map = self._maps.get(row.map or "")
        if map and row.hex != old.get("hex") and row.hex in map.board:
            return True
        return _make_place_key(_read_place(row)) != _make_place_key(old)

    def _find_slot_key(self, row: SetupRow) -> str | None:
        """The key of the slot that a row's unit has, if it names just one."""
        match self._unit_names.list_matches(row.unit):
            case [id] if id in self._slot_pieces:
                return self._slot_pieces[id].key
        return None

    def _find_old_slot_key(self, old: ImportedPlacement) -> str | None:
        unit = self._index.imported.units.get(old.cells.get("unit", ""))
        return unit.key if unit else None


def drop_ref(row: SetupRow) -> SetupRow:
    """The row as that of a new piece, tied to none that the base has placed."""
    return row.model_copy(update={"ref": None}) if row.ref else row


def _read_place(row: SetupRow) -> Cells:
    """Those of a row's cells that say where and when, as text."""
    values = {column: getattr(row, column) for column in _PLACE_COLUMNS}
    return {column: str(value) for column, value in values.items() if value is not None}


def _make_place_key(cells: Cells) -> Hashable:
    """A value that is equal for cells that give the same place and turn, however a number is spelt."""
    return tuple(cell_key(cells[column]) if column in cells else None for column in _PLACE_COLUMNS)


def _describe_place(cells: Cells) -> str:
    return " ".join(value for column, value in cells.items() if column != "unit")


def _list_row_signs(ref: str | None, slot_key: str | None, cells: Cells) -> Signs:
    """The ways to know a row again, surest first."""
    place = _make_place_key(cells)
    by_ref = [(ref, place), ref] if ref else [None, None]
    by_unit = [(slot_key, place), slot_key] if slot_key else [None, None]
    return [*by_ref, *by_unit]


def _list_piece_signs(ref: str, slot_key: str | None, position: tuple[str | None, int, int]) -> Signs:
    """The ways to know a placed piece again, surest first."""
    return (ref, slot_key), (slot_key, position), (ref, position), slot_key


def _drop_former_place(row: SetupRow, old: Cells) -> SetupRow:
    """The row without its imported place, if it has both a name and pixels. The one typed since is meant."""
    if row.x is None or not (row.hex or row.region):
        return row
    now = _read_place(row)
    for columns in (("x", "y"), ("hex", "region")):
        if all(is_same_cell(now.get(column), old.get(column)) for column in columns):
            return row.model_copy(update=dict.fromkeys(columns))
    return row


def _move_to_piece(row: SetupRow, piece: PlacedPiece) -> SetupRow:
    """The row with the map and the pixel at which the base has the piece."""
    map, x, y = piece.position
    return row.model_copy(update={"map": as_cell(map or ""), "hex": None, "x": Fraction(x), "y": Fraction(y)})
