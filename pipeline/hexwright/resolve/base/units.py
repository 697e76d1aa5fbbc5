"""The base's pieces as units, with what the tables say of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from hexwright.findings import Source
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.yaml import duplicate_id
from hexwright.model.base import ORIGIN, FixedOrigin
from hexwright.model.base_module import Edit, ImportedUnit
from hexwright.model.pieces import Unit
from hexwright.model.rows import UnitRow
from hexwright.modules.contents import Contents, Stock
from hexwright.modules.merging import (
    CONFLICT_HINT,
    base_conflict,
    invalid_base,
    is_untouched,
    same,
    typed,
)
from hexwright.resolve.names import Names, ambiguous_name, unknown_unit
from hexwright.resolve.pictures import Pictures

# Goes before a property's heading where that could be taken for one of Hexwright's own columns.
PROPERTY = "property "


class PieceNames(Names):
    """A piece also goes by its gpid, and by any ending of its path. Messages tell pieces apart by path."""

    def __init__(
        self, sources: SourceFiles, units: Mapping[str, Unit], stock: Mapping[str, Stock], whole: bool
    ) -> None:
        super().__init__(sources, unknown_unit, units or stock, whole)
        self._stock = stock
        self.also((alias, id) for id, unit in units.items() for alias in unit.aliases)
        self.also(
            [
                *((u.name, id) for id, u in units.items()),
                *((a, id) for id in stock for a in _addresses(stock[id])),
            ]
        )

    def matches(self, text: str) -> list[str]:
        found = super().matches(text) or super().matches(" > ".join(part.strip() for part in text.split(">")))
        return list(dict.fromkeys(found))

    def find(self, text: str | None, at: Callable[..., Source], *path: Any) -> str | None:
        if text is None or len(found := self.matches(text)) < 2:
            return super().find(text, at, *path)
        pieces = [self._stock[id] for id in found if id in self._stock]
        paths = "; ".join(
            [*(piece.path for piece in pieces[:12]), *(id for id in found if id not in self._stock)]
        )
        self._sources.diagnostics.report(
            ambiguous_name(
                f"'{text}' fits {len(found)} pieces: {paths}",
                at(*path),
                hint="write the end of its path, or # and its gpid",
                related=[(p.slot.component.source, f"gpid {p.slot.gpid or 'none'}") for p in pieces[:12]],
            )
        )
        return None


def _addresses(stock: Stock) -> Iterator[str]:
    steps = stock.path.split(" > ")
    yield from (" > ".join(steps[start:]) for start in range(len(steps)))
    yield stock.name
    if stock.slot.gpid:
        yield f"#{stock.slot.gpid}"


@dataclass
class BaseUnits:
    sources: SourceFiles
    contents: Contents
    pictures: Pictures
    stock: dict[str, Stock] = field(default_factory=dict)  # by unit
    edits: dict[str, Edit] = field(default_factory=dict)

    def rows(self, listed: Mapping[str, UnitRow]) -> dict[str, UnitRow]:
        """A row for every piece of the base, as it is to be, and the rows of new pieces."""
        by_address = PieceNames(self.sources, {}, self.contents.stock, True)
        imported = self.contents.imported.units
        by_path = {old.piece: old for old in imported.values()}
        taken: dict[str, UnitRow] = {}
        rows = {}
        for id, row in listed.items():
            old = imported.get(id)
            old = old if old and is_untouched(old.piece, row.piece or "") else by_path.get(row.piece or "")
            key = old.key if old else self._addressed(row, by_address)
            if key is None:
                rows[id] = row
            elif key not in self.contents.stock:
                self._deleted(row, old)
            elif (first := taken.setdefault(key, row)) is not row:
                related = [(first.at("id"), f"{first.id} is that piece too")]
                self.sources.diagnostics.report(
                    duplicate_id(f"{id} is a piece that has a row already", row.at("id"), related=related)
                )
            else:
                rows[id] = self._merged(row, self.contents.stock[key])
        ids = {old.key: id for id, old in imported.items() if id not in rows}
        for key, stock in self.contents.stock.items():
            if key not in taken:
                id = ids.get(key) or (stock.path if stock.path not in rows else f"{stock.path} {key}")
                bare = UnitRow.model_validate({"id": id, ORIGIN: FixedOrigin(stock.slot.component.source)})
                rows[id] = self._as_in_base(bare, stock)
        return rows

    def _addressed(self, row: UnitRow, names: PieceNames) -> str | None:
        """None for a new piece."""
        if row.gpid and not row.piece and names.matches(f"#{row.gpid}"):
            return names.find(f"#{row.gpid}", row.at, "gpid")
        if row.piece:
            return names.find(row.piece, row.at, "piece")
        if row.prototypes or row.image or not names.matches(row.name or row.id):
            return None
        return names.find(row.name or row.id, row.at, "name")

    def _deleted(self, row: UnitRow, old: ImportedUnit | None) -> None:
        if old and any(not is_untouched(was, now) for _, was, now, _ in _compared(row, old, None)):
            message = f"{row.id} is changed here, but the base no longer has the piece"
            self.sources.diagnostics.report(base_conflict(message, row.at("id"), hint="remove the row"))

    def _merged(self, row: UnitRow, stock: Stock) -> UnitRow:
        old = self.contents.former(stock)
        changed = {} if old else _stated(row, stock)
        for column, was, now, base in _compared(row, old, stock) if old else ():
            if is_untouched(was, now) or same(now, base):
                continue
            changed[column] = now
            if base != was:
                what = column.removeprefix(PROPERTY)
                self.sources.diagnostics.report(
                    base_conflict(
                        f"the {what} of {row.id} was '{was}'; it is '{now}' here, and '{base}' in the base",
                        row.at(what),
                        hint=CONFLICT_HINT,
                        related=[(stock.slot.component.source, "the piece in the base")],
                    )
                )
        name, image = changed.pop("name", None), changed.pop("image", None)
        if (name or image) and stock.piece.traits[-1].kind is None:
            message = (
                f"{row.id} is of one of the module's own classes, so only the editor can rename or redraw it"
            )
            self.sources.diagnostics.report(invalid_base(message, row.at("name" if name else "image")))
        properties = {column.removeprefix(PROPERTY): value for column, value in changed.items()}
        picture = None
        if image and not self.contents.module.image_entry(image):
            picture = self.pictures.get(image, row.at("image"))
        if name or image or properties:
            self.edits[row.id] = Edit(name, image, picture, properties)
        if old:
            return self._as_in_base(row, stock, name, properties)
        listed = {name.removeprefix(PROPERTY): value for name, value in row.properties.items()}
        return self._as_in_base(row, stock, row.name, listed)

    def _as_in_base(
        self, row: UnitRow, stock: Stock, name: str | None = None, properties: Mapping[str, str] | None = None
    ) -> UnitRow:
        self.stock[row.id] = stock
        merged = {key: value for key, value in (stock.properties | dict(properties or {})).items() if value}
        count = row.count if "count" in row.model_fields_set else None
        kept = {
            "name": name or stock.name or row.id,
            "properties": merged,
            "count": count,
            "piece": stock.path,
        }
        # Labels, buttons and the like take no room in a hex.
        if "kind" not in row.model_fields_set and stock.is_fixture:
            kept["kind"] = "marker"
        return row.model_copy(update=kept | {"image": (), "reduced_image": None, "gpid": None})


def _stated(row: UnitRow, stock: Stock) -> dict[str, str]:
    """What a row that was not imported changes. Its name and other columns only describe the piece."""
    cells = {column: value for column, value in row.properties.items() if column.startswith(PROPERTY)}
    in_base = {PROPERTY + name: value for name, value in stock.properties.items()} | {"image": stock.image}
    cells["image"] = "|".join(row.image)
    return {
        column: value for column, value in cells.items() if value and not same(value, in_base.get(column))
    }


def _compared(row: UnitRow, old: ImportedUnit, stock: Stock | None) -> Iterator[tuple[str, str, str, str]]:
    """Each column with its imported value, the table's and the base's. An empty name or image is mute."""
    yield "name", old.name, typed(row.name or old.name), stock.name if stock else ""
    image = "|".join(row.image)
    yield "image", old.image, image or old.image, stock.image if stock else ""
    listed = {name.removeprefix(PROPERTY): value for name, value in row.properties.items()}
    columns = set(getattr(row.origin, "columns", ()))
    in_base = stock.properties if stock else {}
    for name in old.properties | listed:
        # A column that is gone from the table, as opposed to a cell that is emptied, changes nothing.
        now = listed.get(name, "" if {name, PROPERTY + name} & columns else old.properties.get(name, ""))
        yield PROPERTY + name, old.properties.get(name, ""), typed(now), in_base.get(name, "")
