"""A hexagonal map from the Tiled editor, as a table with a row for each hex and a column for each layer."""

import base64
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from lxml import etree

from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tables.records import parse_json
from hexwright.formats.tables.sheet import Sheet, clean, enforce_text
from hexwright.formats.text import decode, read_bytes
from hexwright.formats.xml import Element, parse_xml
from hexwright.limits import CELLS, HEXES, TEXT_BYTES, TILES
from hexwright.model.values import position_text

# The top four bits of a tile's number say how it is flipped and turned.
_NUMBER_BITS = 0x0FFFFFFF
# The lists of Tiled's JSON, and the elements that they are in its XML.
_TAGS = {"tilesets": "tileset", "tiles": "tile", "chunks": "chunk", "objects": "object"}
_LAYERS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}


class TiledMap(NamedTuple):
    lattice: Lattice
    size: tuple[int, int]  # columns and rows
    sheet: Sheet  # hex, the tile layers, then the object layers
    tile_layers: list[str]


def read_tiled(sources: SourceFiles, name: str) -> TiledMap | None:
    def reader(path: Path) -> TiledMap:
        try:
            return _map(sources, _document(path, name), name)
        except (ValueError, TypeError, AttributeError, OverflowError, zlib.error, struct.error) as error:
            raise FindingError(malformed_file(f"not a valid Tiled map: {error}", Source(name))) from None

    return sources.read(name, reader)


def _document(path: Path, name: str) -> Element:
    data = read_bytes(path, name, TEXT_BYTES)
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return _element("map", parse_json(decode(data, name, []), name))
    return parse_xml(data, name)


def _element(tag: str, record: dict[str, Any]) -> Element:
    """Tiled's JSON in the shape of its XML."""
    element = etree.Element(tag)
    for key, value in record.items():
        if key == "data":
            data = etree.SubElement(element, "data", encoding=record.get("encoding", "csv"))
            data.set("compression", record.get("compression", ""))
            data.text = value if isinstance(value, str) else ",".join(value)
        elif key == "image":
            etree.SubElement(element, "image", source=value)
        elif key == "properties":
            etree.SubElement(element, key).extend(_element("property", part) for part in value)
        elif key == "layers":
            element.extend(_element(_LAYERS.get(part.get("type"), "other"), part) for part in value)
        elif key in _TAGS:
            shared = {k: record[k] for k in ("encoding", "compression") if k in record}
            element.extend(_element(_TAGS[key], shared | part) for part in value)
        elif isinstance(value, str):
            element.set(key, value)
    return element


def _at(name: str, element: Element) -> Source:
    return Source(name, element.sourceline or None)  # type: ignore[arg-type]


def _whole(element: Element, key: str) -> int:
    if not (text := element.get(key, "")).removeprefix("-").isdigit():
        raise ValueError(f"<{element.tag}> needs a whole number for `{key}`")
    return int(text)


def _map(sources: SourceFiles, root: Element, name: str) -> TiledMap:
    if root.tag != "map" or root.get("orientation") != "hexagonal":
        hint = "in Tiled, set the map's orientation to Hexagonal (Staggered)"
        raise FindingError(malformed_file("this is not a hexagonal Tiled map", _at(name, root), hint=hint))
    tiles = _Tiles(sources, root, name)
    layers = [(layer, dict(_numbers(layer, name))) for layer in _measured(root, name)]
    drawn = [cell for _, numbers in layers for cell in numbers]
    left, top, size = 0, 0, (_whole(root, "width"), _whole(root, "height"))
    if root.find(".//chunk") is not None and drawn:
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*drawn, strict=True))
        size = (right - left + 1, bottom - top + 1)
    HEXES.enforce(size[0] * size[1], _at(name, root))
    if max(size) > 100_000:
        raise ValueError("it is too long and thin")
    if not drawn or min(size) < 1:
        raise FindingError(malformed_file("this map has no tiles", _at(name, root)))
    own = Lattice(root.get("staggeraxis", "y") == "y", int(root.get("staggerindex", "odd") == "odd"))
    columns = [
        (layer, {cell: tiles.name(number, _at(name, layer)) for cell, number in numbers.items()})
        for layer, numbers in layers
    ]
    groups = (group for group in root.iter("objectgroup") if group.getparent().tag != "tile")  # type: ignore[union-attr]
    columns += [(group, named) for group in groups if (named := _objects(group, root, own))]
    headings = [clean(layer.get("name", "")) or f"layer {i}" for i, (layer, _) in enumerate(columns, 1)]
    hexes = sorted(set(drawn))
    CELLS.enforce(len(hexes) * len(columns), _at(name, root))
    rows = [
        [
            position_text(str(cell[0] - left), str(cell[1] - top), 0),
            *(values.get(cell, "") for _, values in columns),
        ]
        for cell in hexes
    ]
    enforce_text(rows, _at(name, root))
    line = _at(name, root).line or 1
    sheet = _Layers(name, [["hex", *headings], *rows], [line] * (len(rows) + 1))
    sheet.layer_lines.extend([line, *(_at(name, layer).line or 1 for layer, _ in columns)])
    lattice = Lattice(own.pointy, (own.shifted + own.turn(left, top)[0]) % 2)
    return TiledMap(lattice, size, sheet, headings[: len(layers)])


@dataclass(frozen=True, eq=False)
class _Layers(Sheet):
    layer_lines: list[int] = field(default_factory=list)

    def at(self, row: int, column: int | None = None) -> Source:
        return Source(self.file, self.layer_lines[column or 0], self.rows[row][0] if row else None)


def _measured(root: Element, name: str) -> list[Element]:
    """The tile layers, once it is known that unpacking them is safe."""
    layers = list(root.iter("layer"))
    blocks = [block for layer in layers for block in layer.findall(".//chunk") or [layer]]
    sizes = [abs(_whole(block, "width") * _whole(block, "height")) for block in blocks]
    HEXES.enforce(max(sizes, default=0), _at(name, root))
    TILES.enforce(sum(sizes), _at(name, root))
    return layers


def _numbers(layer: Element, name: str) -> Iterator[tuple[Cell, int]]:
    for block in layer.findall(".//chunk") or [layer]:
        # In XML a chunk lies within its layer's data, and in JSON it has data of its own.
        data = next((d for d in (block.find("data"), layer.find("data")) if d is not None), block)
        holder = data if block.find("data") is not None else block
        width, height = _whole(block, "width"), _whole(block, "height")
        numbers = _unpacked(
            holder, data.get("encoding"), data.get("compression"), width * height, _at(name, layer)
        )
        if numbers and len(numbers) != width * height:
            message = f"the layer '{layer.get('name', '')}' does not have {width} by {height} tiles"
            raise FindingError(malformed_file(message, _at(name, layer)))
        left, top = (0, 0) if block is layer else (_whole(block, "x"), _whole(block, "y"))
        for index, number in enumerate(numbers):
            if number & _NUMBER_BITS:
                yield (left + index % width, top + index // width), number & _NUMBER_BITS


def _unpacked(
    holder: Element, encoding: str | None, packing: str | None, count: int, at: Source
) -> list[int]:
    text = (holder.text or "").strip()
    if encoding is None:
        return [int(tile.get("gid", "0")) for tile in holder.iter("tile")]
    if encoding == "csv":
        return [int(number) for number in text.rstrip(",").split(",", max(count, 0))] if text else []
    if encoding != "base64" or packing not in (None, "", "zlib", "gzip"):
        hint = "in Tiled, set the map's Tile Layer Format to CSV"
        raise FindingError(
            malformed_file(f"layers packed as {packing or encoding} are not read", at, hint=hint)
        )
    data = base64.b64decode(text)
    if packing:
        data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, 4 * abs(count) + 4)
    return list(struct.unpack(f"<{len(data) // 4}I", data))


class _Tiles:
    """The names of a map's tiles, by their numbers."""

    def __init__(self, sources: SourceFiles, root: Element, name: str) -> None:
        self._sources, self._file = sources, name
        self._sets = sorted(root.findall("tileset"), key=lambda tileset: _whole(tileset, "firstgid"))
        self._firsts = [_whole(tileset, "firstgid") for tileset in self._sets]
        self._names: dict[int, str] = {}
        self._read: dict[str, Element] = {}

    def name(self, number: int, at: Source) -> str:
        if number not in self._names:
            index = bisect_right(self._firsts, number) - 1
            if index < 0:
                raise FindingError(malformed_file(f"tile {number} is in no tileset", at))
            self._names[number] = clean(_tile_name(self._tileset(index), number - self._firsts[index]))
        return self._names[number]

    def _tileset(self, index: int) -> Element:
        tileset = self._sets[index]
        source = tileset.get("source")
        if source and source not in self._read:
            name = self._sources.locate(source, _at(self._file, tileset))
            if name is None:
                raise FindingError(self._sources.diagnostics.findings.pop())
            self._read[source] = _document(self._sources.root / name, name)
        return self._read[source] if source else tileset


def _tile_name(tileset: Element, id: int) -> str:
    """The first that it has of: a property, a class, a picture of its own, a tileset of its own, a number."""
    own = tileset.get("name", "tile")
    tile = tileset.find(f"tile[@id='{id}']")
    if tile is not None:
        given = {p.get("name", "").lower(): p.get("value") for p in tile.iterfind("properties/property")}
        image = tile.find("image")
        picture = image is not None and PurePosixPath(image.get("source", "").replace("\\", "/")).stem
        if (
            name := given.get("terrain")
            or given.get("name")
            or tile.get("class")
            or tile.get("type")
            or picture
        ):
            return name
    return own if tileset.get("tilecount") == "1" else f"{own} {id}"


def _objects(group: Element, root: Element, lattice: Lattice) -> dict[Cell, str]:
    """The names of the objects whose middles lie in each hex."""
    named = [(name, thing) for thing in group.iter("object") if (name := clean(thing.get("name", "")))]
    if not named:
        return {}
    width, height = _whole(root, "tilewidth"), _whole(root, "tileheight")
    across, along = lattice.turn(width, height)
    if min(width, height) < 1:
        raise ValueError("its tiles have no size")
    layout = Layout(lattice, width / 2, height / 2, (across + abs(_whole(root, "hexsidelength"))) / 2, along)
    found: dict[Cell, str] = {}
    for name, thing in named:
        x, y, w, h = (float(thing.get(key, "0")) for key in ("x", "y", "width", "height"))
        # A tile object hangs from its bottom edge, and any other from its top.
        cell = layout.cell_at(x + w / 2, y + (-h if thing.get("gid") else h) / 2)
        found[cell] = f"{found[cell]}|{name}" if cell in found else name
    return found
