"""Hexagonal maps from Tiled."""

import base64
import gzip
import json
import struct
import zlib

import pytest

from games import edit, found, game, write_game

TILES = [1, 2, 0, 0x80000002, 3, 1]
PACKED = struct.pack("<6I", *TILES)
TILESET = """<tileset firstgid="1" name="land" tilecount="2"><tile id="0" class="clear"/>
<tile id="1"><properties><property name="terrain" value="forest"/></properties></tile></tileset>
<tileset firstgid="3" source="sets/sea.tsx"/>"""
CSV = f'<data encoding="csv">{",".join(map(str, TILES))}</data>'
TERRAIN = {"0101": "clear", "0201": "forest", "0102": "forest", "0202": "sea", "0302": "clear"}


def packed(data, how=""):
    return f'<data encoding="base64" compression="{how}">{base64.b64encode(data).decode()}</data>'


def tiled(folder, data=CSV, more="", axis="x", index="odd", spec="hexes: map.tmx"):
    write_game(folder, f"maps:\n  Main: {{{spec}}}")
    (folder / "sets").mkdir(exist_ok=True)
    (folder / "sets/sea.tsx").write_text('<tileset name="sea" tilecount="1"/>')
    (folder / "map.tmx").write_text(
        f'<map orientation="hexagonal" width="3" height="2" tilewidth="40" tileheight="36" '
        f'hexsidelength="20" staggeraxis="{axis}" staggerindex="{index}">\n{TILESET}\n'
        f'<layer name="Ground" width="3" height="2">{data}</layer>{more}</map>'
    )
    return folder


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        packed(PACKED),
        packed(zlib.compress(PACKED), "zlib"),
        packed(gzip.compress(PACKED, mtime=0), "gzip"),
        "<data>" + "".join(f'<tile gid="{n}"/>' for n in TILES) + "</data>",
        CSV.replace('"csv">', '"csv"><chunk x="-16" y="0" width="3" height="2">').replace("</", "</chunk></"),
    ],
    ids=["csv", "base64", "zlib", "gzip", "xml", "infinite"],
)
def test_encodings(tmp_path, data):
    map = game(tiled(tmp_path, data)).maps["Main"]
    assert map.terrain == TERRAIN
    assert set(map.grid.cells) == set(TERRAIN)


def test_json(tmp_path):
    tiled(tmp_path, spec="hexes: map.tmj")
    tiles = [{"id": 0, "type": "clear"}, {"id": 1, "image": "art/forest.png"}]
    map = {"orientation": "hexagonal", "width": 3, "height": 2, "staggeraxis": "x", "staggerindex": "odd"}
    map["tilesets"] = [{"firstgid": 1, "tiles": tiles}, {"firstgid": 3, "source": "sets/sea.tsx"}]
    map["layers"] = [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": TILES}]
    (tmp_path / "map.tmj").write_text(json.dumps(map))
    assert game(tmp_path).maps["Main"].terrain == TERRAIN


@pytest.mark.parametrize(
    ("axis", "index", "neighbours"),
    [
        ("x", "odd", {"0201", "0102"}),
        ("x", "even", {"0201", "0202", "0102"}),
        ("y", "odd", {"0201", "0102"}),
        ("y", "even", {"0201", "0202", "0102"}),
    ],
)
def test_stagger(tmp_path, axis, index, neighbours):
    grid = game(tiled(tmp_path, axis=axis, index=index)).maps["Main"].grid
    assert (grid.layout.lattice.pointy, set(grid.neighbors["0101"])) == (axis == "y", neighbours)


def test_layers_are_columns(tmp_path):
    more = '<group><layer name="Flood" width="3" height="2">'
    more += '<data encoding="csv">3,0,0,0,0,0</data></layer></group>'
    more += '<objectgroup name="Places"><object name="Ann" x="50" y="70"/></objectgroup>'
    assert found(tiled(tmp_path, more=more)) == [("missing-value", "game.yaml", 5)]
    spec = "hexes: {file: map.tmx, columns: {terrain: {from: Ground, values: {sea: marsh}}}}"
    resolved = game(tiled(tmp_path, more=more, spec=spec))
    assert resolved.maps["Main"].terrain == TERRAIN | {"0202": "marsh"}
    assert resolved.maps["Main"].properties["0101"] == {"Flood": "sea"}
    assert resolved.places["Ann"].location.label == "0202"


def test_a_grid_gives_the_labels_and_must_agree(tmp_path):
    grid = "grid: {top_left: A1, bottom_right: C2, orientation: flat, shifted: even}"
    assert game(tiled(tmp_path, spec=f"hexes: map.tmx, {grid}")).maps["Main"].terrain["B2"] == "sea"
    edit(tmp_path / "game.yaml", "even", "odd")
    assert found(tmp_path) == [("wrong-size", "game.yaml", 5)]


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ("hexagonal", "isometric", "malformed-file"),
        (",3,1<", ",3<", "malformed-file"),
        ('"csv"', '"base64" compression="zstd"', "malformed-file"),
        ("sea.tsx", "see.tsx", "missing-file"),
        ('name="Ground" width="3"', 'width="3000000"', "limit-exceeded"),
        ("<map", '<!DOCTYPE map [<!ENTITY more SYSTEM "sets/sea.tsx">]><map', "malformed-file"),
    ],
)
def test_mistakes(tmp_path, old, new, check):
    edit(tiled(tmp_path) / "map.tmx", old, new)
    assert [f[:2] for f in found(tmp_path)] == [(check, "map.tmx")]
