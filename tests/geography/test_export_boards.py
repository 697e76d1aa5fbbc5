"""The exports of spaces, printed boxes, several terrains and large places."""

import json

import pytest
import shapely
from lxml import etree

from games import edit, game, write_game
from printed_games import write_printed_game
from support import run

HEAD = """\
nations: {West: {side: Blue}, East: {side: Red}}
terrain: {clear: {}, woods: {move: 2}, ridge: {move: 1, adds: yes}}
features: {rail: {kind: link, move: 1}, river: {kind: edge, move: 1}}
piece_types: {tank: {like: counter, facing: 6, conditions: [Shaken], numbers: {Fuel: 3}, back: Bogged}}
"""
GRID = "grid: {top_left: 0101, bottom_right: 0303, orientation: flat, shifted: even}"
MAPS = f"""\
maps:
  Field: {{{GRID}, hexes: hexes.csv, unlisted: clear, links: ferries.csv}}
  Theatre: {{spaces: spaces.csv, links: links.csv, hexsides: sides.csv}}
  Mat: {{size: [300, 200]}}
boxes: {{Pool: {{}}}}
units: units.csv
scenarios: {{S: setup.csv}}
"""
TABLES = {
    "hexes": "hex,terrain,place\n0101,ridge|woods,Burg\n0102,clear,Burg\n",
    "ferries": "from,to,move\n0101,0303,2\n",
    "spaces": """\
space,id,x,y,polygon,width,height,terrain,nation,value
Coast,c1,50,50,"0,0 100,0 100,100 0,100",,,clear,West,2
Vale,,150,50,"100,0 200,0 200,100 100,100",,,ridge|woods,East,
Hill,,50,150,"0,102 100,102 100,200 0,200",,,woods,East,
Fort,,320.5,50,,60,40,clear,East,
Port,,320,180,,,,clear,West,
""",
    "links": "from,to,feature,move\nVale,Fort,rail,\nFort,Port,,\nPort,Hill,,1/3\nPort,Vale,rail,0.5\n",
    "sides": "from,to,feature\nCoast,Vale,river\n",
    "units": "id,nation,kind,factors,reduced\nt,West,tank,6-6,3-6\nf,East,,4-4,2-4\ng,East,,1-1,\n",
    "setup": 'unit,hex,state\nt,Coast,"Bogged, Shaken, Fuel 1, facing 3"\nf,0202,reduced\ng,Pool,\n',
}


@pytest.fixture
def mixed(tmp_path):
    return write_game(tmp_path / "game", HEAD + MAPS, **TABLES)


def export(*arguments):
    result = run("export", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def features(folder, map, kind):
    found = json.loads(export("geojson", folder, "--map", map))["features"]
    return [
        (feature["properties"], shapely.geometry.shape(feature["geometry"]))
        for feature in found
        if feature["properties"]["kind"] == kind
    ]


def test_spaces_in_geojson(mixed):
    spaces = {own["id"]: (own, shape) for own, shape in features(mixed, "Theatre", "space")}
    assert [shape.area for _, shape in spaces.values()] == [10_000, 10_000, 9800, 2400, 0]
    vale, _ = spaces["Vale"]
    assert (vale["terrain"], vale["neighbors"]) == ("ridge|woods", ["Coast", "Fort", "Port"])
    assert len(features(mixed, "Theatre", "link")) == 4
    ((_, river),) = features(mixed, "Theatre", "edge")
    assert river.equals(shapely.LineString([(100, 0), (100, 100)]))


def test_a_border_runs_along_edges_and_across_links(mixed):
    (_, west), _east = features(mixed, "Theatre", "border")
    on_border = [(100, 50), (50, 101), (320.25, 115)]
    assert [west.distance(shapely.Point(point)) <= 1 for point in (*on_border, (0, 50))] == [True] * 3 + [
        False
    ]


def test_a_large_place_in_geojson(mixed):
    ((own, _),) = features(mixed, "Field", "place")
    assert (own["hex"], own["further_hexes"]) == ("0101", ["0102"])


def test_printed_boxes_and_cells(tmp_path):
    folder = write_printed_game(tmp_path / "game")
    ((own, losses),) = features(folder, "Main", "box")
    assert (own["name"], losses.bounds) == ("Losses", (600, 20, 840, 180))
    assert len(features(folder, "Main", "cell")) == 16
    export("csv", folder, "-o", tmp_path / "out")
    boxes = (tmp_path / "out" / "boxes.csv").read_text("utf-8-sig").splitlines()
    assert 'Turn 1,Main,cell,,"50,550 150,550 150,650 50,650"' in boxes


def test_a_box_keeps_its_place_among_the_hexes_in_tiled(tmp_path):
    folder = write_printed_game(tmp_path / "game", ("[600, 20, 240, 160]", "[360, 444, 90, 50]"))
    export("tiled", folder, "-o", tmp_path / "map.tmx")
    root = etree.parse(tmp_path / "map.tmx")
    box, hex = (root.find(f".//object[@name='{name}']") for name in ("Losses", "0404"))
    assert (box.get("x"), box.get("y")) == (hex.get("x"), hex.get("y"))


def test_several_terrains_come_back_from_tiled(mixed, tmp_path):
    export("tiled", mixed, "-o", tmp_path / "back" / "map.tmx")
    again = write_game(tmp_path / "back", HEAD + "maps: {Field: {hexes: map.tmx}}")
    assert game(again).maps["Field"].terrain == game(mixed).maps["Field"].terrain


def test_the_tables_read_back_as_the_same_game(mixed, tmp_path):
    back = tmp_path / "back"
    export("csv", mixed, "--map", "Field", "-o", back / "f")
    export("csv", mixed, "--map", "Theatre", "-o", back / "t")
    maps = f"""\
maps:
  Field: {{{GRID}, hexes: f/hexes.csv, places: f/places.csv, links: f/links.csv}}
  Theatre: {{spaces: t/spaces.csv, links: t/links.csv, hexsides: t/hexsides.csv}}
boxes: {{Pool: {{}}}}
units: t/units.csv
scenarios: {{S: {{setup: {{file: t/placements.csv, columns: {{hex: [hex, box]}}}}}}}}
"""
    before, after = game(mixed), game(write_game(back, HEAD + maps))

    def describe(made):
        theatre = made.maps["Theatre"]
        return (
            [(map.terrain, map.nation, map.board.neighbors) for map in made.maps_with_locations.values()],
            theatre.spaces.spaces,
            theatre.properties["Coast"]["value"],
            [(side.a, side.b, side.feature) for side in theatre.hexsides],
            [(link.a, link.b, link.feature) for link in made.links],
            {name: place.locations for name, place in made.places.items()},
            [
                (p.unit.id, p.unit.piece_type.name, p.unit.faces, p.where, p.state)
                for p in made.scenarios[0].placements
            ],
        )

    assert describe(after) == describe(before)


def test_a_path_over_spaces_is_drawn(mixed, tmp_path):
    assert run("hex", "path", mixed, "Coast", "Fort", "--picture", tmp_path / "way.svg").exit_code == 0
    assert 'points="50.0,50.0 50.0,150.0 320.0,180.0 320.5,50.0"' in (tmp_path / "way.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (["export", "tiled", "--map", "Theatre"], "needs a map of hexes, and Theatre is a map of spaces"),
        (["map", "terrain", "--map", "mat"], "needs a map of hexes, and Mat is a board without a grid"),
        (["export", "geojson", "--map", "Mat"], "Mat has no hexes, spaces or boxes"),
        (["export", "geojson"], "say which map"),
    ],
)
def test_what_a_map_cannot_give(mixed, tmp_path, call, message):
    result = run(*call, mixed, "-o", tmp_path / "out.csv")
    assert result.exit_code == 2 and message in result.stderr


def test_a_mat_does_not_make_the_map_ambiguous(mixed):
    edit(mixed / "game.yaml", MAPS.splitlines()[1], "")
    edit(mixed / "setup.csv", "0202", "Vale")
    assert '"Coast"' in export("geojson", mixed)
