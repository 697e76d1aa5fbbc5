"""Tiled's files as XML elements, whether they were saved as XML or as JSON."""

import cmath
import codecs
import struct
import zlib
from pathlib import Path
from typing import Any

from lxml import etree

from hexwright.findings import Source
from hexwright.formats.json import parse_json
from hexwright.formats.tables.sheet import clean_cell
from hexwright.formats.text import decode, read_bytes
from hexwright.formats.xml import Element, parse_xml
from hexwright.limits import TEXT_BYTES

# x and y as one number, so that points can be added and turned.
TiledPoint = complex

# What reading a map raises where a value in it is of the wrong kind, or its packed tiles are damaged.
TILED_ERRORS = (ValueError, TypeError, AttributeError, OverflowError, zlib.error, struct.error)

# The lists and the types of layer in Tiled's JSON, each with the element that its items are in XML.
_ITEM_TAGS = {"tilesets": "tileset", "tiles": "tile", "chunks": "chunk", "objects": "object"}
_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}


def read_root(path: Path, name: str) -> Element:
    """The root element of a map or a tileset."""
    data = read_bytes(path, name, TEXT_BYTES)
    if not data.lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith(b"{"):
        return parse_xml(data, name)
    record, _outline = parse_json(decode(data, name, []), name)
    return _convert_to_element("map", record)


def locate_element(element: Element, file: str) -> Source:
    """Where an element stands. One that was made from JSON has no line."""
    return Source(file, element.sourceline or None)  # type: ignore[arg-type]


def read_whole_number(element: Element, attribute: str) -> int:
    text = element.get(attribute, "")
    if not text.removeprefix("-").isdigit():
        raise ValueError(f"<{element.tag}> needs a whole number for `{attribute}`")
    return int(text)


def read_name(element: Element, attribute: str = "name") -> str:
    return clean_cell(element.get(attribute, ""))


def read_pixel(element: Element, x: str, y: str) -> TiledPoint:
    """The point or the size in two attributes. One that is lacking is 0."""
    pixel = complex(float(element.get(x, "0")), float(element.get(y, "0")))
    if not cmath.isfinite(pixel):
        raise ValueError(f"<{element.tag}> needs numbers for `{x}` and `{y}`")
    return pixel


def sum_offsets(layer: Element) -> TiledPoint:
    """How far a layer is shifted, by its own offset and by those of the groups that it is in."""
    return sum(read_pixel(level, "offsetx", "offsety") for level in (layer, *layer.iterancestors()))


def _convert_to_element(tag: str, record: dict[str, Any]) -> Element:
    """An object of Tiled's JSON, in the shape of its XML."""
    element = etree.Element(tag)
    for key, value in record.items():
        if key == "data":
            element.append(_convert_data(record))
        elif key == "image":
            etree.SubElement(element, "image", source=value)
        elif key in ("polyline", "polygon"):
            points = " ".join(f"{point.get('x')},{point.get('y')}" for point in value)
            etree.SubElement(element, key, points=points)
        elif key == "tileoffset":
            element.append(_convert_to_element(key, value))
        elif key == "properties":
            properties = etree.SubElement(element, "properties")
            properties.extend(_convert_to_element("property", item) for item in value)
        elif key == "layers":
            for layer in value:
                element.append(_convert_to_element(_LAYER_TAGS.get(layer.get("type"), "other"), layer))
        elif key in _ITEM_TAGS:
            # A chunk is packed as its layer says.
            packing = {name: record[name] for name in ("encoding", "compression") if name in record}
            element.extend(_convert_to_element(_ITEM_TAGS[key], packing | item) for item in value)
        elif isinstance(value, str):
            element.set(key, value)
    return element


def _convert_data(record: dict[str, Any]) -> Element:
    data = etree.Element(
        "data", encoding=record.get("encoding", "csv"), compression=record.get("compression", "")
    )
    tiles = record["data"]
    data.text = tiles if isinstance(tiles, str) else ",".join(tiles)
    return data
