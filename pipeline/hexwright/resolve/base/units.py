"""The base's pieces as units, with what the tables say of them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexwright.formats.source_files import SourceFiles
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import ORIGIN, FixedOrigin
from hexwright.model.base_module import PROPERTY, Cells, ImportedUnit, PieceEdit
from hexwright.model.rows import UnitRow
from hexwright.modules.cells import is_same_cell, is_untouched, unprotect
from hexwright.modules.contents import ModuleIndex, SlotPiece
from hexwright.resolve.base.conflicts import CONFLICT_HINT, base_conflict, invalid_base
from hexwright.resolve.base.piece_names import PieceNames
from hexwright.resolve.pictures import Pictures
from hexwright.vassal.behaviours import is_fixture, is_of_custom_class

# These columns say how to build a piece, so they are emptied for one that the base has already.
_NOTHING_TO_BUILD_FROM = {"image": (), "reduced_image": None, "gpid": None}


class MergedUnits(NamedTuple):
    """The game's units once the tables and the base are merged. Each mapping is by the unit's id."""

    rows: dict[str, UnitRow]  # of every piece of the base, as it is to be, and of new pieces
    slot_pieces: dict[str, SlotPiece]
    edits: dict[str, PieceEdit]


class _ImportedCell(NamedTuple):
    column: str  # a property's begins with PROPERTY
    was: str  # as it was imported
    here: str  # as the table has it now

    @property
    def is_changed(self) -> bool:
        return not is_untouched(self.was, self.here)


class UnitMerger:
    """Merges the rows of the units tables with the pieces that the base has now."""

    def __init__(self, sources: SourceFiles, index: ModuleIndex, pictures: Pictures) -> None:
        self._report = sources.diagnostics.report
        self._index = index
        self._pictures = pictures
        self._names = PieceNames(sources, {}, index.slot_pieces, whole=True)
        self._imported_by_path = {old.piece: old for old in index.imported.units.values()}

    def merge(self, listed: Mapping[str, UnitRow]) -> MergedUnits:
        """The units of the tables, and then the pieces of the base that they do not list."""
        merged = MergedUnits(rows={}, slot_pieces={}, edits={})
        rows_by_key: dict[str, UnitRow] = {}
        for id, row in listed.items():
            old = self._find_imported(row)
            key = old.key if old else self._find_key(row)
            if key is None:
                merged.rows[id] = row
            elif key not in self._index.slot_pieces:
                self._report_if_changed(row, old)
            elif key in rows_by_key:
                self._report_second_row(row, rows_by_key[key])
            else:
                rows_by_key[key] = row
                self._add_listed(merged, row, self._index.slot_pieces[key])

        former_ids = {old.key: id for id, old in self._index.imported.units.items() if id not in merged.rows}
        for key, piece in self._index.slot_pieces.items():
            if key not in rows_by_key:
                _add_unlisted(merged, piece, former_ids.get(key))
        return merged

    def _find_imported(self, row: UnitRow) -> ImportedUnit | None:
        """What a row was imported as: known by its id or, where that has been changed, by its `piece`."""
        old = self._index.imported.units.get(row.id)
        if old and is_untouched(old.piece, row.piece or ""):
            return old
        return self._imported_by_path.get(row.piece or "")

    def _find_key(self, row: UnitRow) -> str | None:
        """The key of the piece that a row names, or None for a new piece."""
        if row.piece:
            return self._names.find(row.piece, row.at, "piece")
        if row.gpid and self._names.list_matches(f"#{row.gpid}"):
            return self._names.find(f"#{row.gpid}", row.at, "gpid")
        name = row.name or row.id
        # A row that says how to build a piece is a new one, though the base may have a namesake.
        if row.prototypes or row.image or not self._names.list_matches(name):
            return None
        return self._names.find(name, row.at, "name")

    def _report_if_changed(self, row: UnitRow, old: ImportedUnit | None) -> None:
        """Report a row whose piece the editor has deleted, if an edit of the row is lost with it."""
        if old and any(cell.is_changed for cell in _list_imported_cells(row, old)):
            self._report(
                base_conflict(
                    "{unit} is changed here, but the base no longer has the piece",
                    row.at("id"),
                    hint="remove the row",
                    unit=row.id,
                )
            )

    def _report_second_row(self, row: UnitRow, first: UnitRow) -> None:
        related = [(first.at("id"), f"{first.id} is that piece too")]
        self._report(
            duplicate_id(
                "{unit} is a piece that has a row already", row.at("id"), related=related, unit=row.id
            )
        )

    def _add_listed(self, merged: MergedUnits, row: UnitRow, piece: SlotPiece) -> None:
        """Add to `merged` a piece that has a row, with the edit that the row makes to it, if any."""
        old = self._index.find_former(piece)
        changes = self._find_changes(row, old, piece) if old else _find_stated_changes(row, piece)
        edit = self._make_edit(row, piece, changes)
        if edit.name or edit.image or edit.properties:
            merged.edits[row.id] = edit
        merged.slot_pieces[row.id] = piece
        if old:
            merged.rows[row.id] = _complete_row(row, piece, edit.name, edit.properties)
        else:
            merged.rows[row.id] = _complete_row(row, piece, row.name, _strip_prefixes(row.properties))

    def _find_changes(self, row: UnitRow, old: ImportedUnit, piece: SlotPiece) -> Cells:
        """The cells that an imported row changes. One that the editor has changed too is a conflict."""
        changes = {}
        base_cells = _list_base_cells(piece)
        for cell in _list_imported_cells(row, old):
            in_base = base_cells.get(cell.column, "")
            if not cell.is_changed or is_same_cell(cell.here, in_base):
                continue
            changes[cell.column] = cell.here
            if in_base != cell.was:
                self._report_conflict(row, piece, cell, in_base)
        return changes

    def _report_conflict(self, row: UnitRow, piece: SlotPiece, cell: _ImportedCell, in_base: str) -> None:
        what = cell.column.removeprefix(PROPERTY)
        self._report(
            base_conflict(
                "the {what} of {unit} was '{was}'; it is '{here}' here, and '{in_base}' in the base",
                row.at(what),
                hint=CONFLICT_HINT,
                related=[(piece.at, "the piece in the base")],
                what=what,
                unit=row.id,
                was=cell.was,
                here=cell.here,
                in_base=in_base,
            )
        )

    def _make_edit(self, row: UnitRow, piece: SlotPiece, changes: Cells) -> PieceEdit:
        """What the changed cells do to a piece. A change that cannot be made is reported."""
        name, image = changes.get("name"), changes.get("image")
        if changes and (piece.is_marker or piece.is_of_module):
            self._report(
                invalid_base(
                    "{unit} is defined {where}, so only the editor can change it",
                    row.at(next(iter(changes)).removeprefix(PROPERTY)),
                    related=[(piece.at, "the piece in the base")] if piece.is_marker else [],
                    unit=row.id,
                    where="within another piece's trait" if piece.is_marker else "by the extension's module",
                )
            )
        if (name or image) and is_of_custom_class(piece.piece):
            self._report(
                invalid_base(
                    "{unit} is of one of the module's own classes, "
                    "so only the editor can rename or redraw it",
                    row.at("name" if name else "image"),
                    unit=row.id,
                )
            )
        picture = None
        if image and not self._index.module.image_entry(image):
            picture = self._pictures.get(image, row.at("image"))
        properties = {column: value for column, value in changes.items() if column.startswith(PROPERTY)}
        return PieceEdit(name, image, picture, _strip_prefixes(properties))


def _add_unlisted(merged: MergedUnits, piece: SlotPiece, former_id: str | None) -> None:
    """Add to `merged` a piece that has no row, under the id that it was imported with, or else its path."""
    id = former_id or piece.path
    if id in merged.rows and not former_id:
        id = f"{piece.path} {piece.key}"
    bare = UnitRow.model_validate({"id": id, ORIGIN: FixedOrigin(piece.at)})
    merged.slot_pieces[id] = piece
    merged.rows[id] = _complete_row(bare, piece, name=None, properties={})


def _complete_row(row: UnitRow, piece: SlotPiece, name: str | None, properties: Mapping[str, str]) -> UnitRow:
    """The row with what the base says of its piece, but for the name and properties that are given."""
    all_properties = {**piece.properties, **properties}
    cells = {
        "name": name or piece.name or row.id,
        "properties": {key: value for key, value in all_properties.items() if value},
        "count": row.count if "count" in row.model_fields_set else None,
        "piece": piece.path,
    }
    # Labels, buttons and the like take no room in a hex.
    if "kind" not in row.model_fields_set and is_fixture(piece.piece):
        cells["kind"] = "marker"
    described = row.model_copy(update=cells | _NOTHING_TO_BUILD_FROM)
    # Layers make a row anew from the cells that it was given.
    described.model_fields_set.difference_update(_NOTHING_TO_BUILD_FROM)
    return described


def _find_stated_changes(row: UnitRow, piece: SlotPiece) -> Cells:
    """The cells that a row which was not imported changes. Its name and other columns only describe."""
    stated = {column: value for column, value in row.properties.items() if column.startswith(PROPERTY)}
    stated["image"] = "|".join(row.image)
    in_base = _list_base_cells(piece)
    changes = {}
    for column, value in stated.items():
        if value and not is_same_cell(value, in_base.get(column)):
            changes[column] = unprotect(value)
    return changes


def _list_base_cells(piece: SlotPiece) -> Cells:
    properties = {PROPERTY + name: value for name, value in piece.properties.items()}
    return {"name": piece.name, "image": piece.image, **properties}


def _list_imported_cells(row: UnitRow, old: ImportedUnit) -> Iterator[_ImportedCell]:
    """Each cell as it was imported and as it is. A name or an image that is emptied counts as unchanged."""
    yield _ImportedCell("name", old.name, unprotect(row.name or old.name, old.name))
    yield _ImportedCell("image", old.image, unprotect("|".join(row.image) or old.image, old.image))
    listed = _strip_prefixes(row.properties)
    columns = set(getattr(row.origin, "columns", ()))
    for name in old.properties | listed:
        was = old.properties.get(name, "")
        # A column that is gone from the table, as opposed to a cell that is emptied, changes nothing.
        has_column = name in columns or PROPERTY + name in columns
        here = listed.get(name, "" if has_column else was)
        yield _ImportedCell(PROPERTY + name, was, unprotect(here, was))


def _strip_prefixes(cells: Mapping[str, str]) -> Cells:
    return {column.removeprefix(PROPERTY): value for column, value in cells.items()}
