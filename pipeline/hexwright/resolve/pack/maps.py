"""A pack's maps, back into boards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import Axis, Numbering
from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.board.network import Feature
from hexwright.findings import CallError
from hexwright.limits import HEXES
from hexwright.model.base import Origin
from hexwright.model.maps import GameMap, Hexside
from hexwright.model.pack import PackMap, PackNumbering


@dataclass(frozen=True, eq=False)
class PackGrid(Grid):
    """A grid whose neighbours and sheets are as a pack lists them.

    A pack of release 1.0.0 has no numbering, and so no `sheets`. It knows its labels, but no ranges.
    """

    listed_neighbors: Mapping[str, Sequence[str]] = field(default_factory=dict)
    listed_sheets: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def neighbors(self) -> Mapping[str, Sequence[str]]:
        return self.listed_neighbors

    @property
    def sheet_labels(self) -> Mapping[str, Sequence[str]]:
        return self.listed_sheets

    def span(self, text: str) -> list[str] | None:
        return super().span(text) if self.sheets else None

    def at_position(self, column: str, row: str, first: int | None) -> list[str]:
        return super().at_position(column, row, first) if self.sheets else []


def map_from_pack(map: PackMap, features: Mapping[str, Feature], origin: Origin) -> GameMap:
    """The map with its board. Raises KeyError for a hex or a feature that the pack uses but lacks."""
    _require_listed_hexes(map)
    hexsides = []
    for side in map.hexsides:
        a, b = side.hexes
        hexsides.append(Hexside(a, b, features[side.feature].name, side.name, origin.at()))
    return GameMap(
        name=map.name,
        board=_unpack_grid(map),
        size=(map.width, map.height),
        origin=origin,
        private_to=map.private,
        terrain={hex.id: hex.terrain for hex in map.hexes if hex.terrain},
        nation={hex.id: hex.nation for hex in map.hexes if hex.nation},
        hexsides=tuple(hexsides),
    )


def _require_listed_hexes(map: PackMap) -> None:
    """Raise KeyError for a neighbour, or a hex of a hexside, that is not among the map's hexes."""
    listed = {hex.id for hex in map.hexes}
    used = [hex.neighbors for hex in map.hexes] + [side.hexes for side in map.hexsides]
    for label in chain.from_iterable(used):
        if label not in listed:
            raise KeyError(label)


def _unpack_grid(map: PackMap) -> PackGrid:
    """The map's grid, from its numbering or else from its hexes' pixels. Raises CallError if unusable."""
    if not map.hexes or min(map.dx, map.dy) <= 0:
        raise CallError(f"this pack's map {map.name} has no hexes, or gives them no size")
    whole = _unpack_numbered_grid(map) if map.numbering else None
    if whole:
        lattice, cells = whole.layout.lattice, {hex.id: whole.cells[hex.id] for hex in map.hexes}
    else:
        lattice, cells = _infer_cells_from_pixels(map)
    first_hex, *_ = map.hexes
    x, y = Layout(lattice, 0, 0, map.dx, map.dy).center(cells[first_hex.id])
    synonyms = {}
    for sheet in map.sheets:
        synonyms.update(
            {sheet_label: map_label for sheet_label, map_label in sheet.shared.items() if map_label in cells}
        )
    return PackGrid(
        layout=Layout(lattice, first_hex.x - x, first_hex.y - y, map.dx, map.dy),
        sheets=whole.sheets if whole else (),
        cells=cells,
        synonyms=synonyms,
        whole=whole,
        listed_neighbors={hex.id: hex.neighbors for hex in map.hexes},
        listed_sheets={sheet.name: sheet.hexes for sheet in map.sheets},
    )


def _unpack_numbered_grid(map: PackMap) -> Grid:
    """Every hex that the map's numbering gives, with those that are missing from it."""
    if sum(packed.columns.count * packed.rows.count for packed in map.numbering) > HEXES.most:
        raise CallError(f"this pack's map {map.name} has more than {HEXES.most:,} hexes")
    sheets = [_unpack_sheet(numbering, map.orientation == "pointy") for numbering in map.numbering]
    first_sheet, *_ = sheets
    try:
        return Grid.of(Layout(first_sheet.lattice_on_map(), 0, 0, map.dx, map.dy), sheets)
    except ValueError as error:
        raise CallError(f"in this pack's map {map.name}, {error}") from None


def _unpack_sheet(packed: PackNumbering, is_pointy: bool) -> Sheet:
    numbering = Numbering(
        Lattice(is_pointy, packed.shifted),
        Axis(**packed.columns.model_dump()),
        Axis(**packed.rows.model_dump()),
        packed.separator,
        packed.row_first,
        packed.slant,
    )
    return Sheet(packed.sheet, numbering, packed.offset)


def _infer_cells_from_pixels(map: PackMap) -> tuple[Lattice, dict[str, Cell]]:
    """The column and row of each hex, counted from the first hex of the pack."""
    # The first hex's line is line 0, and is taken not to be a shifted one.
    lattice = Lattice(map.orientation == "pointy", shifted=1)
    first_hex, *_ = map.hexes
    layout = Layout(lattice, first_hex.x, first_hex.y, map.dx, map.dy)
    return lattice, {hex.id: layout.cell_at(hex.x, hex.y) for hex in map.hexes}
