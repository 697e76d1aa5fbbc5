"""A map in Tiled's TMX format, with a picture of its tiles."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element
from PIL import Image, ImageDraw

from hexwright.art.canvas import encode_png
from hexwright.art.colors import to_rgb
from hexwright.art.map import styles
from hexwright.board.lattice import Cell, Layout, Point
from hexwright.formats.tiled.tilesets import BLANK_TILE
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

# A tile from point to point, and across its flats. Tiled wants whole, even sizes.
_LONG, _SHORT = 64, 56
_TILES_IN_A_ROW = 16
_TILE_OUTLINE = (120, 114, 100)
_NO_TILE = 0
# A hex with no terrain still needs a tile, or it would be missing.
_NO_TERRAIN = ""


class _TileMeaning(NamedTuple):
    layer: str  # "terrain" or "nation"
    name: str


def write_tiled(game: Game, map: GameMap, tiles_file: str) -> tuple[str, bytes]:
    """The map, and the PNG that it knows as `tiles_file`."""
    lattice = map.grid.layout.lattice
    tile_width, tile_height = lattice.turn(_LONG, _SHORT)
    layout = Layout(lattice, tile_width / 2, tile_height / 2, dx=_LONG * 3 / 4, dy=_SHORT)
    colors = _choose_tile_colors(game, map)
    tiles = _draw_tiles(list(colors.values()), layout)
    # A gid is the number by which a layer refers to a tile.
    gids = {meaning: gid for gid, meaning in enumerate(colors, 1)}

    root = _start_map(map)
    _add_tileset(root, list(colors), layout, tiles, tiles_file)
    terrain = {label: map.terrain.get(label, _NO_TERRAIN) for label in map.grid.cells}
    _add_layer(root, map, "terrain", terrain, gids, opacity=1)
    _add_layer(root, map, "nation", map.nation, gids, opacity=0.3)
    _add_hexsides(root, game, map, layout)
    _add_places_and_labels(root, game, map, layout)
    _add_printed(root, game, map, layout)
    _set(root, nextlayerid=_give_ids(root, "layer", "objectgroup"), nextobjectid=_give_ids(root, "object"))

    text = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', encode_png(tiles, compress_level=6)


def _choose_tile_colors(game: Game, map: GameMap) -> dict[_TileMeaning, str]:
    """The colour of each tile: one for each terrain and nation, and one for no terrain if needed."""
    colors = {}
    for name, look in styles.choose_terrain_looks(game.terrain).items():
        colors[_TileMeaning("terrain", name)] = look.color
    if len(map.terrain) < len(map.grid.cells):
        colors[_TileMeaning("terrain", _NO_TERRAIN)] = styles.PAPER
    for name, nation in game.nations.items():
        colors[_TileMeaning("nation", name)] = nation.color
    return colors


def _draw_tiles(colors: list[str], layout: Layout) -> Image.Image:
    width, height = layout.lattice.turn(_LONG, _SHORT)
    columns = min(len(colors), _TILES_IN_A_ROW)
    image = Image.new("RGBA", (columns * width, math.ceil(len(colors) / columns) * height))
    corners = [layout.pixel(corner) for corner in layout.lattice.corner_offsets]
    for i, color in enumerate(colors):
        tile = Image.new("RGBA", (width, height))
        ImageDraw.Draw(tile).polygon(corners, to_rgb(color), outline=_TILE_OUTLINE)
        row, column = divmod(i, columns)
        image.paste(tile, (column * width, row * height))
    return image


def _count_columns_and_rows(map: GameMap) -> tuple[int, int]:
    columns, rows = zip(*map.grid.labels, strict=True)
    return max(columns) + 1, max(rows) + 1


def _start_map(map: GameMap) -> Element:
    lattice = map.grid.layout.lattice
    columns, rows = _count_columns_and_rows(map)
    tile_width, tile_height = lattice.turn(_LONG, _SHORT)
    root = etree.Element("map")
    _set(root, version="1.8", orientation="hexagonal", renderorder="right-down", width=columns, height=rows)
    _set(root, tilewidth=tile_width, tileheight=tile_height, infinite=0, hexsidelength=_LONG // 2)
    _set(root, staggeraxis="y" if lattice.pointy else "x", staggerindex="odd" if lattice.shifted else "even")
    return root


def _add_tileset(
    root: Element, meanings: list[_TileMeaning], layout: Layout, image: Image.Image, file: str
) -> None:
    width, height = layout.lattice.turn(_LONG, _SHORT)
    columns, rows = image.width // width, image.height // height
    tileset = _add(root, "tileset", firstgid=1, name="hexes", tilewidth=width, tileheight=height)
    _set(tileset, tilecount=columns * rows, columns=columns)
    _add(tileset, "image", source=file, width=image.width, height=image.height)
    for id, meaning in enumerate(meanings):
        if meaning.name != _NO_TERRAIN:
            tile = _add(tileset, "tile", id=id, type=meaning.name)
            _add(_add(tile, "properties"), "property", name=meaning.layer, value=meaning.name)
        else:
            _add(tileset, "tile", id=id, type=BLANK_TILE)


def _add_layer(
    root: Element,
    map: GameMap,
    layer_name: str,
    names_by_label: Mapping[str, str],
    gids: Mapping[_TileMeaning, int],
    opacity: float,
) -> None:
    """Add a layer of tiles, in which each hex has the tile for its terrain's or its nation's name."""
    columns, rows = _count_columns_and_rows(map)
    gid_at = {}
    for label, name in names_by_label.items():
        gid_at[map.grid.cells[label]] = gids[_TileMeaning(layer_name, name)]
    lines = []
    for row in range(rows):
        lines.append(",".join(str(gid_at.get((column, row), _NO_TILE)) for column in range(columns)))
    layer = _add(root, "layer", name=layer_name, width=columns, height=rows, opacity=opacity)
    _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"


def _add_hexsides(root: Element, game: Game, map: GameMap, layout: Layout) -> None:
    """Add a group of lines for each feature."""
    looks = styles.choose_line_looks(game.features)
    groups = {}
    for side in map.hexsides:
        feature = side.feature
        if feature not in groups:
            groups[feature] = _add(root, "objectgroup", name=feature, color=looks[feature].color)
        cell, other = map.grid.cells[side.a], map.grid.cells[side.b]
        if game.features[feature].link:
            (x, y), (end_x, end_y) = layout.center(cell), layout.center(other)
        else:
            (x, y), (end_x, end_y) = layout.side(cell, other)
        line = _add(groups[feature], "object", name=side.name or "", type=feature, x=round(x), y=round(y))
        _add(line, "polyline", points=f"0,0 {end_x - x:g},{end_y - y:g}")


def _add_places_and_labels(root: Element, game: Game, map: GameMap, layout: Layout) -> None:
    def add_point(group: Element, name: str, type: str, cell: Cell) -> None:
        x, y = layout.center(cell)
        _add(_add(group, "object", name=name, type=type, x=round(x), y=round(y)), "point")

    places = _add(root, "objectgroup", name="places")
    for place in game.places.values():
        if place.location.map == map.name:
            for location in place.locations:
                add_point(places, place.name, place.rank, map.grid.cells[location.label])
    labels = _add(root, "objectgroup", name="labels", visible=0)
    for label, cell in map.grid.cells.items():
        add_point(labels, label, "hex", cell)


def _add_printed(root: Element, game: Game, map: GameMap, layout: Layout) -> None:
    """Add a group of polygons for the printed boxes and cells, placed against the hexes as on the map."""
    if not game.printed_places[map.name]:
        return
    group = _add(root, "objectgroup", name="boxes")
    for name, area in game.printed_places[map.name].items():
        corners = [_move_pixel(corner, map.grid.layout, layout) for corner in area.outline]
        left, top = corners[0]
        box = _add(group, "object", name=name, type=game.places[name].rank, x=left, y=top)
        _add(box, "polygon", points=" ".join(f"{x - left},{y - top}" for x, y in corners))


def _move_pixel(pixel: Point, old: Layout, new: Layout) -> tuple[int, int]:
    """The pixel that lies among the hexes of `new` as this one does among those of `old`."""
    x, y = pixel
    (old_scale_x, old_scale_y), (new_scale_x, new_scale_y) = old.scale, new.scale
    return (
        round(new.x + (x - old.x) * new_scale_x / old_scale_x),
        round(new.y + (y - old.y) * new_scale_y / old_scale_y),
    )


def _give_ids(root: Element, *tags: str) -> int:
    """Number the elements with these tags from 1, and give the next free number."""
    next_id = 1
    for element in root.iter(*tags):
        _set(element, id=next_id)
        next_id += 1
    return next_id


def _add(parent: Element, tag: str, /, **attributes: object) -> Element:
    element = etree.SubElement(parent, tag)
    _set(element, **attributes)
    return element


def _set(element: Element, /, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(name, str(value))
