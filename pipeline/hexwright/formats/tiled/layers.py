"""The numbers of the tiles in a layer of a Tiled map, in each of the ways that Tiled packs them."""

import base64
import struct
import zlib

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.tiled.elements import locate_element, read_whole_number
from hexwright.formats.xml import Element
from hexwright.limits import HEXES, TILES

LayerCell = tuple[int, int]
TileNumbers = dict[LayerCell, int]

# The top four bits of a tile's number say how it is flipped and turned.
NUMBER_BITS = 0x0FFFFFFF
_BYTES_IN_A_NUMBER = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def enforce_layer_sizes(layers: list[Element], at: Source) -> None:
    """Refuse layers that are too large, before they are unpacked."""
    sizes = []
    for layer in layers:
        for block in _list_blocks(layer):
            sizes.append(abs(read_whole_number(block, "width") * read_whole_number(block, "height")))
    HEXES.enforce(max(sizes, default=0), at)
    TILES.enforce(sum(sizes), at)


def read_tile_numbers(layer: Element, file: str) -> TileNumbers:
    """The number of the tile in each place that has one."""
    at = locate_element(layer, file)
    tiles = {}
    for block in _list_blocks(layer):
        width, height = read_whole_number(block, "width"), read_whole_number(block, "height")
        numbers = _unpack_block(block, layer, width * height, at)
        if numbers and len(numbers) != width * height:
            raise FindingError(
                malformed_file(
                    "the layer '{layer}' does not have {columns} by {rows} tiles",
                    at,
                    layer=layer.get("name", ""),
                    columns=width,
                    rows=height,
                )
            )
        left = top = 0
        if block is not layer:  # A chunk says where it lies.
            left, top = read_whole_number(block, "x"), read_whole_number(block, "y")
        for i, number_and_flips in enumerate(numbers):
            # 0 stands for no tile.
            if number := number_and_flips & NUMBER_BITS:
                tiles[left + i % width, top + i // width] = number
    return tiles


def _list_blocks(layer: Element) -> list[Element]:
    """The rectangles of tiles in a layer: the chunks of an infinite map, or else the layer itself."""
    return layer.findall(".//chunk") or [layer]


def _unpack_block(block: Element, layer: Element, count: int, at: Source) -> list[int]:
    """The numbers of a block's tiles, row by row. Little more than `count` is ever unpacked."""
    own_data = block.find("data")
    if own_data is not None:
        content = packing = own_data
    else:
        # In XML a chunk lies within its layer's data, which says how it is packed.
        content, packing = block, next(layer.iterfind("data"), block)
    encoding, compression = packing.get("encoding"), packing.get("compression")
    if encoding is None:  # Each tile is an element.
        return [int(tile.get("gid", "0")) for tile in content.iter("tile")]
    text = (content.text or "").strip()
    if encoding == "csv":
        return _parse_numbers(text, count)
    if encoding != "base64" or compression not in (None, "", "zlib", "gzip"):
        hint = "in Tiled, set the map's Tile Layer Format to CSV"
        raise FindingError(
            malformed_file(
                "layers packed as {packing} are not read", at, hint=hint, packing=compression or encoding
            )
        )
    data = base64.b64decode(text)
    if compression:
        data = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, _BYTES_IN_A_NUMBER * (abs(count) + 1))
    return list(struct.unpack(f"<{len(data) // _BYTES_IN_A_NUMBER}I", data))


def _parse_numbers(text: str, count: int) -> list[int]:
    """The numbers between commas. Raises ValueError, before splitting them all, if far more than `count`."""
    if not text:
        return []
    return list(map(int, text.rstrip(",").split(",", max(count, 0))))
