"""A map in Tiled's TMX format, with a picture of its tiles."""

import io
from collections.abc import Mapping

from lxml import etree
from PIL import Image, ImageDraw

from hexwright.art.colors import rgb
from hexwright.art.map import styles
from hexwright.board.lattice import Cell, Layout
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

# A tile from point to point, and across its flats. Tiled wants whole, even sizes.
_LONG, _SHORT = 64, 56
_COLUMNS = 16


def tiled(game: Game, map: GameMap, tiles_file: str) -> tuple[str, bytes]:
    """The map, and the PNG that it knows as `tiles_file`."""
    grid, lattice = map.grid, map.grid.layout.lattice
    width, height = lattice.turn(_LONG, _SHORT)
    layout = Layout(lattice, width / 2, height / 2, dx=_LONG * 3 / 4, dy=_SHORT)
    columns, rows = (max(cell[i] for cell in grid.labels) + 1 for i in (0, 1))
    root = etree.Element("map")
    _set(root, version="1.8", orientation="hexagonal", renderorder="right-down", width=columns, height=rows)
    _set(root, tilewidth=width, tileheight=height, infinite=0, hexsidelength=_LONG // 2)
    _set(root, staggeraxis="y" if lattice.pointy else "x", staggerindex="odd" if lattice.shifted else "even")

    # A hex with no terrain still needs a tile, or it would be missing.
    colors = {
        ("terrain", name): ground.color for name, ground in styles.choose_terrain_looks(game.terrain).items()
    }
    colors |= {("terrain", ""): styles.PAPER} if len(map.terrain) < len(grid.cells) else {}
    colors |= {("nation", name): nation.color for name, nation in game.nations.items()}
    picture = _tileset(root, colors, layout, tiles_file)
    gids = {tile: number for number, tile in enumerate(colors, 1)}
    for kind, names in (
        ("terrain", dict.fromkeys(grid.cells, "") | dict(map.terrain)),
        ("nation", map.nation),
    ):
        cells = {grid.cells[label]: gids[kind, name] for label, name in names.items()}
        layer = _add(
            root, "layer", name=kind, width=columns, height=rows, opacity=0.3 if kind == "nation" else 1
        )
        lines = (",".join(str(cells.get((c, r), 0)) for c in range(columns)) for r in range(rows))
        _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"
    _objects(root, game, map, layout)

    for tags, counter in ((("layer", "objectgroup"), "nextlayerid"), (("object",), "nextobjectid")):
        elements = list(root.iter(*tags))
        for number, element in enumerate(elements, 1):
            _set(element, id=number)
        _set(root, **{counter: len(elements) + 1})
    text = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}', picture


def _tileset(root: etree._Element, colors: Mapping[tuple[str, str], str], layout: Layout, file: str) -> bytes:
    width, height = layout.lattice.turn(_LONG, _SHORT)
    columns = min(len(colors), _COLUMNS)
    rows = -(-len(colors) // columns)
    tileset = _add(root, "tileset", firstgid=1, name="hexes", tilewidth=width, tileheight=height)
    _set(tileset, tilecount=columns * rows, columns=columns)
    _add(tileset, "image", source=file, width=columns * width, height=rows * height)
    image = Image.new("RGBA", (columns * width, rows * height))
    corners = [layout.pixel(corner) for corner in layout.lattice.corner_offsets]
    for number, ((kind, name), color) in enumerate(colors.items()):
        if name:
            properties = _add(_add(tileset, "tile", id=number, type=name), "properties")
            _add(properties, "property", name=kind, value=name)
        tile = Image.new("RGBA", (width, height))
        ImageDraw.Draw(tile).polygon(corners, rgb(color), outline=(120, 114, 100))
        image.paste(tile, (number % columns * width, number // columns * height))
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def _objects(root: etree._Element, game: Game, map: GameMap, layout: Layout) -> None:
    cells = map.grid.cells

    def point(group: etree._Element, name: str, kind: str, cell: Cell) -> None:
        x, y = layout.center(cell)
        _add(_add(group, "object", name=name, type=kind, x=round(x), y=round(y)), "point")

    looks, groups = styles.choose_line_looks(game.features), {}
    for a, b, feature, name, _ in map.hexsides:
        if feature not in groups:
            groups[feature] = _add(root, "objectgroup", name=feature, color=looks[feature].color)
        centers = layout.center(cells[a]), layout.center(cells[b])
        (x, y), (x2, y2) = centers if game.features[feature].link else layout.side(cells[a], cells[b])
        line = _add(groups[feature], "object", name=name or "", type=feature, x=round(x), y=round(y))
        _add(line, "polyline", points=f"0,0 {x2 - x:g},{y2 - y:g}")
    places = _add(root, "objectgroup", name="places")
    for place in game.places.values():
        if place.location.map == map.name:
            point(places, place.name, place.rank, cells[place.location.label])
    labels = _add(root, "objectgroup", name="labels", visible=0)
    for label, cell in cells.items():
        point(labels, label, "hex", cell)


def _add(parent: etree._Element, tag: str, /, **attributes: object) -> etree._Element:
    element = etree.SubElement(parent, tag)
    _set(element, **attributes)
    return element


def _set(element: etree._Element, /, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(name, str(value))
