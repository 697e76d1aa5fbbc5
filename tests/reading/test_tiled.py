"""Hexagonal maps from Tiled."""

import base64
import gzip
import json
import struct
import zlib

import pytest

from games import edit, findings, found, game, write_game
from hexwright.export.maps.tiled import write_tiled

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


def with_objects(folder, layers, tileset=""):
    """Hexes are 40 by 36, and the centre of 0101 is at 20,18. The second column is the lower."""
    tiled(folder, CSV.replace(",0,", ",1,"), layers)
    edit(folder / "game.yaml", "maps:", "features: {river: {kind: edge}, road: {kind: link}}\nmaps:")
    edit(folder / "sets/sea.tsx", "/>", f" {tileset}/>")
    return folder


def list_hexsides(map):
    return {(*sorted((side.a, side.b)), side.feature, side.name) for side in map.hexsides}


@pytest.mark.parametrize(
    ("layer", "thing", "tileset"),
    [
        ("", 'gid="3" x="30" y="90" width="40" height="36">', ""),
        ("", 'gid="3" x="50" y="72" width="40" height="36">', 'objectalignment="center"'),
        ("", 'gid="2147483651" x="70" y="54" width="40" height="36">', 'objectalignment="topright"'),
        ("", 'x="50" y="50"><polygon points="0,0 16,22 0,40 -16,22"/>', ""),
        ("", 'x="70" y="54" width="36" height="40" rotation="90">', ""),
        ('offsetx="30" offsety="54"', 'x="20" y="18"><point/>', ""),
    ],
)
def test_an_object_is_where_tiled_shows_it(tmp_path, layer, thing, tileset):
    layers = (
        f'<group {layer}><objectgroup name="places"><object name="Ann" {thing}</object></objectgroup></group>'
    )
    assert game(with_objects(tmp_path, layers, tileset)).places["Ann"].location.label == "0202"


@pytest.mark.parametrize(("offset", "label"), [(36, "0102"), (-18, "0101"), (4, "0101")])
def test_a_layer_of_tiles_moves_only_by_whole_hexes(tmp_path, offset, label):
    layer = (
        f'<layer name="Flood" offsety="{offset}" width="3" height="2"><data encoding="csv">3,0,0,0,0,0</data>'
    )
    tiled(tmp_path, more=f"{layer}</layer>", spec="hexes: {file: map.tmx, columns: {terrain: Ground}}")
    properties = game(tmp_path).maps["Main"].properties
    assert [hex for hex, own in properties.items() if own] == [label]


def test_lines_drawn_by_hand_are_hexsides(tmp_path):
    layers = """<objectgroup name="Water"><object name="Aa" class="River" x="41" y="16">
        <polyline points="0,0 -5,12 -12,21 -2,36 -9,55"/></object></objectgroup>
        <objectgroup name="road"><object x="18" y="20"><polyline points="0,0 30,13 62,36 120,36"/></object>
        </objectgroup>"""
    assert list_hexsides(game(with_objects(tmp_path, layers)).maps["Main"]) == {
        ("0101", "0201", "river", "Aa"),
        ("0102", "0201", "river", "Aa"),
        ("0102", "0202", "river", "Aa"),
        ("0101", "0201", "road", None),
        ("0201", "0302", "road", None),
    }


def test_lines_in_json(tmp_path):
    with_objects(tmp_path, "")
    edit(tmp_path / "game.yaml", "map.tmx", "map.tmj")
    road = {"x": 20, "y": 18, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 36}]}
    map = {"orientation": "hexagonal", "width": 1, "height": 2, "staggeraxis": "x", "hexsidelength": 20}
    map |= {"tilewidth": 40, "tileheight": 36, "tilesets": [{"firstgid": 1, "source": "sets/sea.tsx"}]}
    map["layers"] = [
        {"type": "tilelayer", "width": 1, "height": 2, "data": [1, 1]},
        {"type": "objectgroup", "name": "road", "objects": [road]},
    ]
    (tmp_path / "map.tmj").write_text(json.dumps(map))
    assert list_hexsides(game(tmp_path).maps["Main"]) == {("0101", "0102", "road", None)}


@pytest.mark.parametrize(
    ("layer", "thing", "reason"),
    [
        ("canal", '><polyline points="0,0 0,36"/>', "lines of no feature"),
        ("river", '><polyline points="0,0 0,36"/>', "lines that fit no hexsides"),
        ("road", '><polyline points="0,0 60,0"/>', "lines that fit no hexsides"),
        ("places", 'name="Far" width="900">', "objects off the map"),
        ("places", 'template="town.tx">', "objects that depend on a template or a missing tileset"),
    ],
)
def test_objects_that_are_left_out_are_reported(tmp_path, layer, thing, reason):
    objects = f'<object x="20" y="18" {thing}</object>' * 2
    with_objects(tmp_path, f'<objectgroup name="{layer}">{objects}</objectgroup>')
    messages = [finding.message for finding in findings(tmp_path) if finding.check == "unread-objects"]
    assert messages == [f"the layer '{layer}' has {reason}: 2 in all"]


@pytest.mark.parametrize("shape", ["flat, shifted: even", "flat, shifted: odd", "pointy, shifted: even"])
def test_our_own_export_comes_back_whole(tmp_path, shape):
    head = "nations: {North: {}}\nterrain: {clear: {}, hill: {}}\n"
    head += "features: {river: {kind: edge}, road: {kind: link}}\nmaps:\n  Main:\n"
    head += f"    grid: {{top_left: A1, bottom_right: D4, orientation: {shape}}}\n"
    write_game(
        tmp_path,
        head + "    hexes: hexes.csv\n    hexsides: sides.csv\n    places: places.csv",
        hexes="hex,terrain,nation\nA1-B4,clear,North\nC1-C4,hill|clear,\n",
        sides="from,to,feature,name\nA1,A2,river,Aa\nB2,C2,river,\nB2,C2,road,\nC3,D3,road,Via\n",
        places="name,hex,rank\nAnn,A2,capital\nBea,C3,city\n",
    )
    before = game(tmp_path)
    (tmp_path / "map.tmx").write_text(write_tiled(before, before.maps["Main"], "tiles.png")[0])
    after = game(write_game(tmp_path, head + "    hexes: map.tmx"))
    first, second = before.maps["Main"], after.maps["Main"]
    assert (second.terrain, second.nation, list(second.grid)) == (
        first.terrain,
        first.nation,
        list(first.grid),
    )
    assert list_hexsides(second) == list_hexsides(first)
    assert [(place.location.label, place.rank) for place in after.places.values()] == [
        ("A2", "capital"),
        ("C3", "city"),
    ]
    assert "unread-objects" not in [finding.check for finding in findings(tmp_path)]
