"""What regions, rules, paths and the pack make of spaces."""

import json
import zipfile

import pytest
import shapely
from PIL import Image

import hexwright
from games import edit, findings, found, game
from support import run
from theatres import AREAS, ask, labels, write_theatre

HEXES = """  Main:
    grid: {top_left: 0101, bottom_right: 0404, orientation: flat, shifted: even}
    links: port.csv
"""
UNITS = "units: units.csv\nstacking: 2\nscenarios: {S: setup.csv}\n"


def ask_both(folder):
    """The game's own Geography, and that of its pack."""
    return ask(folder), hexwright.Geography(hexwright.load(folder))


@pytest.mark.parametrize(
    ("link", "unit_class", "there", "back"),
    [
        (",", None, 2, 1),
        (",", "motor", 4, 1),
        (",5", None, 5, 5),
        (",no", None, None, None),
        ("railway,", None, 0.5, 0.5),
        ("river,", None, 3, 2),
        ("road,", "motor", 1, 1),
        ("road,", None, 2, 1),
        ("trail,", "motor", None, None),
        ("trail,", None, 2, 1),
        ("ferry,", None, None, None),
        ("ferry,", "marines", 3, 3),
    ],
)
def test_what_a_link_costs(tmp_path, link, unit_class, there, back):
    folder = write_theatre(tmp_path, links=f"from,to,feature,move\nVale,Capital,{link}\n")
    for ground in ask_both(folder):
        assert ground.cost(["Vale", "Capital"], unit_class=unit_class) == there
        assert ground.cost(["Capital", "Vale"], unit_class=unit_class) == back
        assert ground.distance("Coast", "Capital") == 3


def test_borders_and_a_pass_through_one(tmp_path):
    borders = "from,to,feature\nCoast,Uplands,river\nFens,Vale,wall\nUplands,Vale,wall\n"
    links = "from,to\nVale,Capital\nFens,Vale\n"
    folder = write_theatre(tmp_path, links=links, keys="hexsides: borders.csv", borders=borders)
    for ground in ask_both(folder):
        assert [ground.cost(pair) for pair in (["Coast", "Uplands"], ["Uplands", "Vale"])] == [4, None]
        route = ground.path("Uplands", "Capital")
        assert (route.cost, labels(route.hexes)) == (7, ["Uplands", "Coast", "Fens", "Vale", "Capital"])
        assert labels(ground.zone_of_control("Vale")) == ["Capital"]
        assert ground.line_of_communication("Coast", "Capital", avoid="Fens") is None


def test_spaces_that_nothing_joins_have_no_distance(tmp_path):
    result = run("hex", "distance", write_theatre(tmp_path, links=None), "coast", "capital")
    assert (result.exit_code, "nothing joins Coast to Capital" in result.output) == (2, True)


def test_regions(tmp_path):
    regions = """regions:
  Near: {within: 1, of: Capital}
  Phrase: [within two spaces of Capital]
  Ring: [adjacent to Vale]
  Wooded: {terrain: woods, nation: East}
  North: {polygon: [[0, 0], [400, 0], [400, 70], [0, 70]]}
  Bank: {enclosed: {around: Coast, features: river, hexsides: Fens/Vale}}"""
    borders = "from,to,feature\nCoast,Uplands,river\n"
    folder = write_theatre(tmp_path, keys="hexsides: borders.csv", more=regions, borders=borders)
    for ground in ask_both(folder):
        assert {name: " ".join(labels(ground.region(name))) for name in game(folder).regions} == {
            "Near": "Vale Capital",
            "Phrase": "Fens Uplands Vale Capital",
            "Ring": "Fens Uplands Capital",
            "Wooded": "Uplands Capital",
            "North": "Coast Uplands",
            "Bank": "Coast Fens",
        }
    edit(folder / "game.yaml", ", hexsides: Fens/Vale", "")
    assert [check for check, _, _ in found(folder)] == ["open-enclosure"]


def test_rules_speak_of_spaces(tmp_path):
    rules = """rules:
  Stay near: {for: unit, require: within 1 space of Le_Havre}
  Stay dry: {for: unit, require: space.terrain != woods}
  Garrison: {for: space, when: nation = West, require: count(stack) > 0}
  All there: {require: count(spaces) = 5}"""
    tables = {"units": "id,nation,count\nu,West,9\n", "setup": "unit,hex\nu,Vale\nu,Fens\n"}
    spaces = AREAS.replace("Capital", "Le Havre")
    folder = write_theatre(tmp_path, spaces, "from,to\nVale,Le Havre\n", more=UNITS + rules, **tables)
    assert sorted((f.check, f.file, f.hexes) for f in findings(folder)) == [
        ("broken-rule", "game.yaml", (("Theatre", "Coast"),)),
        ("broken-rule", "setup.csv", (("Theatre", "Fens"),)),
        ("broken-rule", "setup.csv", (("Theatre", "Fens"),)),
    ]


def test_the_checks_of_a_set_up_hold_in_spaces(tmp_path):
    spaces = AREAS.replace("Fens,50,150,woods", "Fens,50,150,peak")
    setup = "unit,hex,x,y\nu,Vale,,\nu,vale,,\nu,,110,190\nu,Fens,,\n"
    folder = write_theatre(tmp_path, spaces, more=UNITS, units="id,nation,count\nu,West,9\n", setup=setup)
    assert found(folder) == [("overstacked", "setup.csv", 4), ("impassable-hex", "setup.csv", 5)]


@pytest.fixture
def mixed(tmp_path):
    """Hexes, spaces and a mat, with a link, a place, a region and a set-up across them."""
    more = f"""{HEXES}  Mat: {{private: Blue}}
regions:
  Both: {{union: [Vale, 0101, {{hexes: Coast, from: 2}}]}}
calendar: {{turns: 3}}
{UNITS}"""
    return write_theatre(
        tmp_path,
        keys="places: places.csv",
        more=more,
        port="from,to\n0404,Coast\n",
        places="name,space,rank\nPalace,Capital,capital\n",
        units="id,nation,count\nu,West,9\n",
        setup="unit,hex,map,x,y\nu,0101,,,\nu,Palace,,,\nu,Both,,,\nu,,Mat,30,40\n",
    )


def list_named_maps(value):
    if isinstance(value, dict):
        yield value.get("map")
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from list_named_maps(part)


def test_the_pack_keeps_boards_apart_from_maps(mixed):
    path = mixed / "pack.json"
    assert run("export", "pack", mixed, "-o", path).exit_code == 0
    pack = json.loads(path.read_text("utf-8"))
    theatre, mat = pack.pop("boards")
    assert [map["name"] for map in pack["maps"]] == ["Main"]
    assert set(list_named_maps(pack)) == {None, "Main"}
    assert (mat["name"], mat["spaces"], mat["private"]) == ("Mat", [], ["Blue"])
    vale = theatre["spaces"][3]
    assert [vale[key] for key in ("id", "x", "y", "neighbors")] == [
        "Vale",
        150,
        150,
        ["Fens", "Uplands", "Capital"],
    ]
    placed = [(p["hex"], p.get("board"), p.get("space")) for p in pack["scenarios"][0]["placements"]]
    assert placed == [
        ("0101", None, None),
        (None, "Theatre", "Capital"),
        (None, None, None),
        (None, "Mat", None),
    ]
    assert pack["scenarios"][0]["board_areas"] == {"Both": [{"board": "Theatre", "spaces": ["Vale"]}]}
    (west,) = pack["nations"][0]["board_territory"]
    assert west["border"] == [["Coast", "Uplands"], ["Fens", "Vale"]]
    assert shapely.geometry.shape(west["outline"]).equals(shapely.box(0, 0, 100, 200))


def test_a_pack_answers_as_its_game_does(mixed):
    for source in (game(mixed), hexwright.load(mixed)):
        ground = hexwright.Geography(source, scenario="S", turn=2)
        assert labels(ground.region("Both")) == ["0101", "Coast", "Vale"]
        assert labels(ground.occupied("Blue")) == ["0101", "Capital"]
        assert labels(ground.territory("East")) == ["Uplands", "Vale", "Capital"]
        assert labels(ground.path("0404", "Palace").hexes) == ["0404", "Coast", "Fens", "Vale", "Capital"]
        with pytest.raises(ValueError, match=r"the hexes run from 0101 to 0404$"):
            ground.hex("0909")


@pytest.mark.parametrize(
    ("keys", "options", "crowded"),
    [
        ("", [], ["Capital", "Vale"]),
        ("private: Blue", [], []),
        ("private: Blue", ["--reveal"], ["Capital", "Vale"]),
    ],
)
def test_a_save_is_checked_by_its_spaces_but_a_private_map_keeps_its_secrets(
    tmp_path, keys, options, crowded
):
    tables = {"units": "id,count\nu,9\n", "setup": "unit,hex,count\nu,Vale,2\nu,Capital,2\nu,Coast,1\n"}
    folder = write_theatre(tmp_path, keys=f"image: map.png, {keys}", more=UNITS, **tables)
    Image.new("RGB", (400, 220), "white").save(folder / "map.png")
    assert run("build", folder, "-o", folder / "build").exit_code == 0
    with zipfile.ZipFile(folder / "build" / "test.vmod") as module:
        (name,) = [name for name in module.namelist() if name.endswith(".vsav")]
        save = module.extract(name, tmp_path)
    (folder / "setup.csv").write_text("unit,hex\nu,Vale\n", "utf-8")
    edit(folder / "game.yaml", "stacking: 2", "stacking: 1")
    report = json.loads(run("check", save, "--game", folder, "--format", "json", *options).stdout)
    assert sorted(finding["message"] for finding in report["findings"]) == [
        f"{space} holds 2 units; the limit is 1" for space in crowded
    ]
