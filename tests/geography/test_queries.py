"""`hexwright hex`, and the Python API beneath it."""

import datetime
import json
from itertools import product

import pytest
from PIL import Image

import hexwright
from games import append, game, write_game
from hexwright.board.location import Location
from hexwright.geography import Geography
from support import run


def ask(folder, line):
    query, *arguments = line.split()
    result = run("hex", query, folder, *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout.strip()


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("distance pörten 0703", "6"),
        ("cost 0102 0202 0302", "3"),
        ("cost 0102 0202 --class Motor", "3"),
        ("cost 0302 0402 --class motor", "forbidden"),
        ("cost 0101 0201 0301 0401", "1"),
        ("path 0303 0503", "cost 3 in 2 steps: 0303 > 0402 > 0503"),
        ("path 0302 East --class motor", "cost 1.667 in 3 steps: 0302 > 0301 > 0401 > 0501"),
        ("path 0302 East --class motor --avoid 0401", "no way"),
        ("path 0201 Homeland --rail", "cost 3.333 in 2 steps: 0201 > 0101 > Homeland"),
        ("path 0202 Homeland --rail", "no way"),
        ("zoc 0602", "0502\n0503\n0601\n0603"),
        ("zoc --scenario pocket --side red", "0302\n0303\n0401\n0403\n0502\n0503"),
        ("trace 0501 0301 --scenario Pocket --side Blue", "cost 0.667 in 2 steps: 0501 > 0401 > 0301"),
        ("trace 0501 0301 --scenario Pocket --side Blue --zoc block", "no way"),
        ("trace 0501 0301 --enemy 0402", "no way"),
        ("trace 0502 0302 --enemy 0401 --zoc ignore", "cost 3 in 2 steps: 0502 > 0402 > 0302"),
        ("trace 0601 Homeland --rail --avoid March", "no way"),
        ("trace 0601 0401 --rail --avoid March --turn 5", "cost 0.667 in 2 steps: 0601 > 0501 > 0401"),
        ("region March", "0501"),
        ("region March --turn 3", "0501\n0502"),
        ("region March --turn 1941-07-05", "0501"),
        ("region March --turn 1941-07-06", "0501\n0502"),
        ("region Late", ""),
        ("region Late --turn 2", "0703"),
        ("region March --turn 5", ""),
    ],
)
def test_answers(front, line, answer):
    assert ask(front, line) == answer


def test_neighbours_come_with_features_and_links(front):
    assert ask(front, "neighbors 0101").splitlines() == [
        "0201: clear, railway; cost 0.333",
        "0102: clear; cost 1",
        "Homeland: railway, not adjacent; cost 3",
    ]
    last = json.loads(ask(front, "neighbors 0101 --format json"))["neighbors"][-1]
    assert last == {
        "hex": {"map": None, "id": "Homeland"},
        "terrain": None,
        "features": ["railway"],
        "adjacent": False,
        "cost": 3,
    }


def test_a_pack_answers_as_its_game_does(front, tmp_path):
    pack = tmp_path / "front.pack.json"
    run("export", "pack", front, "-o", pack)
    answer = json.loads(ask(pack, "path 0101 0401 --format json"))
    assert answer == json.loads(ask(front, "path 0101 0401 --format json"))
    assert (answer["cost"], answer["hexes"][0]) == (1, {"map": "Front", "id": "0101"})
    assert "no picture" in run("hex", "path", pack, "0101", "0401", "--picture", tmp_path / "a.png").stderr
    content = json.loads(pack.read_bytes())
    content["maps"][0]["hexes"][-1]["id"] = "0704"
    pack.write_text(json.dumps(content))
    assert "uses '0703', but does not list it" in run("hex", "path", pack, "0101", "0401").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("distance 0101 0909", "there is no hex or place '0909'"),
        ("distance 0101 Homeland", "not on one map"),
        ("path 0101 Marsh", "did you mean 'March'?"),
        ("path 0101 0301 --class motr", "did you mean 'motor'?"),
        ("cost 0101 0301", "neither touch nor are linked"),
        ("zoc --side Red", "only with a scenario"),
        ("zoc", "give the units' hexes"),
        ("region March --turn someday", "is not a turn's number, name or date"),
        ("territory Wset", "did you mean 'West'?"),
        ("distance 0101 0102 --picture a.gif", "should end in .png or .svg"),
    ],
)
def test_wrong_calls(front, line, message):
    result = run("hex", line.split()[0], front, *line.split()[1:])
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_game_with_errors_is_not_asked(front):
    append(front / "sides.csv", "0101,0909,river,")
    result = run("hex", "distance", front, "0101", "0102")
    assert result.exit_code == 1
    assert "sides.csv:9: error" in result.stderr


def test_a_picture_shows_the_route(front, tmp_path):
    ask(front, f"path 0101 0401 --avoid 0202 --picture {tmp_path / 'way.png'}")
    grid = game(front).maps["Front"].grid
    red, _, blue = Image.open(tmp_path / "way.png").convert("RGB").getpixel(grid.center("0301"))
    assert blue > red + 100


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_distances_from_the_pack_are_the_grid_s(tmp_path, orientation):
    keys = f"columns: 6, rows: 5, orientation: {orientation}, shifted: odd"
    write_game(
        tmp_path, f"maps: {{M: {{grid: {{{keys}, anchors: {{0101: [99.3, 97.1], 0605: [331, 310]}}}}}}}}"
    )
    geography, grid = Geography(hexwright.load(tmp_path)), game(tmp_path).maps["M"].grid
    assert all(geography.distance(a, b) == grid.distance(a, b) for a, b in product(grid.cells, repeat=2))


def test_several_maps_and_sheets(tmp_path):
    grid = "grid: {columns: 2, rows: 2, orientation: flat, shifted: even}"
    write_game(
        tmp_path,
        f"maps:\n  One: {{{grid}, links: links.csv}}\n  Two: {{{grid}}}\n"
        f"  Big: {{sheets: {{A: {{{grid}}}, B: {{{grid}, right_of: A}}}}}}\n"
        "scenarios: {Small: {sheets: [A]}}",
        links="from,to,move\n0202,A0202,5\n",
    )
    pack = hexwright.load(tmp_path)
    with pytest.raises(ValueError, match="0101 on One or 0101 on Two"):
        Geography(pack).hex("0101")
    assert Geography(pack, map="one").path("0201", "B0102") == (
        7,
        (
            Location("One", "0201"),
            Location("One", "0202"),
            Location("Big", "A0202"),
            Location("Big", "B0102"),
        ),
    )
    assert Geography(pack, scenario="Small").path("A0101", "B0102") is None


def test_territories(front):
    geography = Geography(hexwright.load(front))
    assert set(geography.territory("West")) - set(geography.territory("West", home=True)) == {
        ("Front", "0501")
    }
    turns = (2, "GT3", datetime.date(1941, 7, 19), "20 July 1941")
    sizes = [len(Geography(hexwright.load(front), turn=turn).territory("West")) for turn in turns]
    assert sizes == [13, 14, 14, 12]
    assert len(ask(front, "territory West --home").split()) == 12


def test_a_nation_has_its_places_off_the_map(front):
    assert ask(front, "trace 0101 Homeland --avoid West") == "no way"
    assert Geography(hexwright.load(front)).hexes("West")[-1] == Location("", "Homeland")


def test_labels_are_read_as_in_the_sources(front):
    assert ask(front, "distance 101 703") == "6"
    assert ask(front, "path 0102 0502 --avoid 0301-0303") == "no way"
    assert "is a range" in run("hex", "distance", front, "0101-0102", "0703").stderr
    assert "from 0101 to 0703" in run("hex", "distance", front, "0101", "0909").stderr


def test_pictures_are_cut_from_one_drawing_of_the_map(front, tmp_path, monkeypatch):
    run("export", "png", front, "-o", tmp_path / "map.png")
    monkeypatch.delattr("hexwright.art.map.drawing.rasterize")
    ask(front, f"zoc 0102 --picture {tmp_path / 'zoc.png'}")
    whole, part = (Image.open(tmp_path / name).convert("RGB") for name in ("map.png", "zoc.png"))
    grid = game(front).maps["Front"].grid
    for label, marked in (("0202", True), ("0302", False)):
        assert (whole.getpixel(grid.center(label)) != part.getpixel(grid.center(label))) == marked


def test_a_picture_is_not_written_under_another_formats_name(front, tmp_path):
    assert run("export", "png", front, "-o", tmp_path / "map.jpg").exit_code == 2
    assert not (tmp_path / "map.jpg").exists()
