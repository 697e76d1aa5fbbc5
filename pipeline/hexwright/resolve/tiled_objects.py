"""What a Tiled map's objects add to its table of hexes: hexsides from lines, and the ranks of places."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from hexwright.board.drawn_lines import find_crossed_sides, find_followed_sides, measure_line
from hexwright.board.grid import Grid
from hexwright.board.lattice import Cell, Layout
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.tiled.objects import ObjectLayer, TiledObject
from hexwright.limits import TABLE_HEXES
from hexwright.model.maps import RANKS, Hexside
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.tables.tiled import TiledMap


@check("unread-objects", "warning", Input.MAP)
def unread_objects() -> None:
    """Objects in a Tiled map are left out, or may be in the wrong hex.

    A line is read as hexsides if its class, or else its layer, is named after one of the game's `features`.
    A river must follow the sides of the hexes, and a road must go from hex to hex.

    Example:
        == game.yaml
        features: {canal: {kind: edge}}
        maps:
          Main:
            grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
            hexes: hexes.csv
          Inset:
            grid: {top_left: A1, bottom_right: A2, orientation: flat, shifted: even}
            hexes: inset.tmx
        == inset.tmx
        <map orientation="hexagonal" width="1" height="2" tilewidth="64" tileheight="56" hexsidelength="32"
             staggeraxis="x" staggerindex="odd">
        <tileset firstgid="1" name="clear" tilecount="1"/>
        <layer name="terrain" width="1" height="2"><data encoding="csv">1,1</data></layer>
      - <objectgroup name="Object Layer 1">
      + <objectgroup name="canal">
        <object x="16" y="56"><polyline points="0,0 32,0"/></object></objectgroup></map>
    """


class _LeftOut(NamedTuple):
    """Why an object is not read."""

    reason: str
    hint: str


_NO_FEATURE = _LeftOut("lines of no feature", "name the layer, or the lines' class, after one of `features`")
_ASTRAY = _LeftOut("lines that fit no hexsides", "draw an edge along hexsides, and a link from hex to hex")
_OFF_MAP = _LeftOut("objects off the map", "move them onto a hex, or give them as `boxes` in game.yaml")
_NOT_WHOLE = _LeftOut(
    "objects that depend on a template or a missing tileset", "detach the templates, or add the tileset"
)


class TiledObjects:
    """Reads the objects of a map's Tiled files. `links` are those of the `features` that cross a hexside."""

    def __init__(
        self, grid: Grid, features: DefinedNames, links: Collection[str], listed: Iterable[Hexside]
    ) -> None:
        """`listed` are the hexsides that tables give, which a line need not give again."""
        self.hexsides = {(frozenset((side.a, side.b)), side.feature): side for side in listed}
        self.ranks: dict[tuple[str, str], str] = {}  # by a hex's label and a place's name
        self._grid = grid
        self._features = features
        self._links = links
        self._length = 0.0

    def read_all(self, files: Iterable[TiledMap | None]) -> list[Finding]:
        """Take in the files. Gives a finding for each layer and each reason that objects are left out."""
        findings: list[Finding] = []
        for tiled in files:
            # One that is unread, or has another shape, has been reported.
            if tiled and tiled.layout and tiled.fits(self._grid):
                findings += self._read_file(tiled, tiled.layout)
        return findings

    def _read_file(self, tiled: TiledMap, layout: Layout) -> Iterator[Finding]:
        for layer in tiled.object_layers:
            left_out: dict[_LeftOut, list[TiledObject]] = {}
            for thing in layer.objects:
                if why := self._read_object(thing, layer, layout, tiled.top_left):
                    left_out.setdefault(why, []).append(thing)
            for why, (first, *others) in left_out.items():
                yield unread_objects(
                    "the layer '{layer}' has {reason}: {count} in all",
                    first.at,
                    hint=why.hint,
                    key=f"{first.at.file} {layer.name} {why.reason}",
                    layer=layer.name,
                    reason=why.reason,
                    count=1 + len(others),
                )

    def _read_object(
        self, thing: TiledObject, layer: ObjectLayer, layout: Layout, top_left: Cell
    ) -> _LeftOut | None:
        if not thing.is_whole:
            return _NOT_WHOLE
        features = self._features.list_matches(thing.kind) or self._features.list_matches(layer.name)
        if thing.line and features:
            return self._add_hexsides(thing, features[0], layout, top_left)
        if thing.is_open:
            # If some features could not be read, the line's may be among them.
            return _NO_FEATURE if self._features.whole else None
        if not thing.name:
            return None
        label = self._find_label(layout.cell_at(thing.middle.real, thing.middle.imag), top_left)
        if label is None:
            return _OFF_MAP
        if thing.kind.lower() in RANKS:
            self.ranks[label, thing.name] = thing.kind.lower()
        return None

    def _add_hexsides(
        self, thing: TiledObject, feature: str, layout: Layout, top_left: Cell
    ) -> _LeftOut | None:
        """Add the hexsides of a line. Those on the map's rim, or beyond it, have no two hexes and are not."""
        line = [(point.real, point.imag) for point in thing.line]
        self._length += measure_line(layout, line)
        TABLE_HEXES.enforce(int(self._length), thing.at)
        find_sides = find_crossed_sides if feature in self._links else find_followed_sides
        has_sides = False
        for cells in find_sides(layout, line):
            a, b = (self._find_label(cell, top_left) for cell in cells)
            if a and b:
                side = Hexside(a, b, feature, thing.name or None, thing.at)
                self.hexsides.setdefault((frozenset((a, b)), feature), side)
                has_sides = True
        return None if has_sides else _ASTRAY

    def _find_label(self, cell: Cell, top_left: Cell) -> str | None:
        (column, row), (left, top) = cell, top_left
        return self._grid.labels.get((column - left, row - top))
