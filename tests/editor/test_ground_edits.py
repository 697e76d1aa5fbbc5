"""What the edits of the tab Ground do to the files."""

import random
import re

import pytest

from editing import EditorClient
from editor_probes import read_all
from games import append, edit, game, write_game
from hexwright.board.location import Location
from hexwright.editor.tools.ground.ranges import spell_ranges

GRID = "grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}"


def read(folder, name):
    return (folder / name).read_text("utf-8-sig")


def paint(client, what, **values):
    client.edit(f"paint-{what}", map="Main", values={key[1:]: value for key, value in values.items()})


def test_a_range_is_split_where_it_stands_and_keeps_its_other_cells(sample):
    (sample / "hexes.csv").write_bytes(
        b"hex;terrain;nation;note\r\n0101-0304;Clear;Arland;west\r\n0401-0604;forest;Korsk;\r\n"
    )
    paint(EditorClient(sample), "terrain", h0202="lake", h0101="clear")
    assert (sample / "hexes.csv").read_bytes().decode().split("\r\n") == [
        "hex;terrain;nation;note",
        "0101-0104;Clear;Arland;west",
        "0201;Clear;Arland;west",
        "0203-0204;Clear;Arland;west",
        "0301-0304;Clear;Arland;west",
        "0202;lake;Arland;west",
        "0401-0604;forest;Korsk;",
        "",
    ]


@pytest.mark.parametrize(
    ("keys", "tables"),
    [
        ("", {}),
        ("hexes: a.csv, unlisted: clear", {"a": "hex,terrain\n202,forest\n"}),
        ("hexes: a.csv, unlisted: missing", {"a": "hex,terrain\n0101-0503,forest\n"}),
        ("hexes: [a.csv, b.csv]", {"a": "hex,terrain\n0101-0403,clear\n", "b": "hex,nation\n0302-0604,A\n"}),
        ("hexes: a.csv", {"a": "hex,terrain,nation\n0101-0202,clear,A\n0101-0202,forest,\n"}),
    ],
)
def test_random_strokes_change_just_what_they_cover(tmp_path, keys, tables):
    yaml = f"terrain: {{clear: , forest: }}\nnations: {{A: , B: }}\nmaps: {{Main: {{{GRID}, {keys}}}}}"
    client, rng = EditorClient(write_game(tmp_path, yaml, **tables)), random.Random(1)
    map = game(tmp_path).maps["Main"]
    labels, wanted = list(map.board), {"terrain": dict(map.terrain), "nation": dict(map.nation)}
    choices = {"terrain": ["clear", "forest", "clear|forest"], "nation": ["A", "B", ""]}
    # An unlisted hex cannot be left without terrain.
    choices["terrain"] += [""] * ("unlisted: clear" not in keys)
    for what in ["nation", "terrain"] * 5:
        values = dict.fromkeys(rng.sample(labels, 7), rng.choice(choices[what]))
        client.edit(f"paint-{what}", map="Main", values=values)
        wanted[what] = {label: value for label, value in (wanted[what] | values).items() if value}
        map = game(tmp_path).maps["Main"]
        assert (list(map.board), {"terrain": map.terrain, "nation": map.nation}) == (labels, wanted)


@pytest.mark.parametrize(
    "grid",
    [
        "top_left: 01.09, bottom_right: 08.01, orientation: flat",
        "top_left: A1, bottom_right: H9, orientation: pointy, order: row-column",
        "top_left: 0101, bottom_right: 0812, orientation: flat, diagonal: up",
    ],
)
def test_ranges_name_the_very_hexes_on_any_numbering(tmp_path, grid):
    loaded = game(write_game(tmp_path, f"maps: {{Main: {{grid: {{{grid}, shifted: even}}}}}}"))
    map, rng = loaded.maps["Main"], random.Random(2)
    for share in (0.3, 0.8, 0.97):
        labels = [label for label in map.board if rng.random() < share]
        named = [loaded.location_parser.locations(text) for text in spell_ranges(map, labels)]
        assert sorted(hex.label for hexes in named for hex in hexes) == sorted(labels)


@pytest.mark.parametrize(
    "region",
    [
        "",
        "[0101-0203, 0604]",
        "[Arland, 0101, 0604]",
        "{hexes: 0101-0404, until: 9}",
        "{terrain: forest, except: 0501-0502}",
        "{within: 1, of: Arland, except: {terrain: forest}}",
        "{union: [Korsk, 0101], except: {hexes: 0401, from: 3}}",
        "{map: Main, except: Korsk}",
    ],
)
@pytest.mark.parametrize(
    "other_map", ["", f"  Inset: {{{GRID.replace('01', '11').replace('0604', '1212')}}}\n"]
)
def test_any_region_can_be_painted_and_erased(sample, region, other_map):
    edit(sample / "game.yaml", "units:", f"{other_map}units:")
    append(sample / "game.yaml", f"regions:\n  Zone: {region}")
    client, rng = EditorClient(sample), random.Random(3)
    labels = list(client.workspace.game.maps["Main"].board)
    wanted = set(client.workspace.game.territories(1).regions["Zone"])
    for erases in (False, True, False, True):
        stroke = rng.sample(labels, 8)
        client.edit("paint-region", map="Main", region="Zone", labels=stroke, erases=erases)
        hexes = {Location("Main", label) for label in stroke}
        wanted = wanted - hexes if erases else wanted | hexes
        assert client.workspace.game.territories(1).regions["Zone"] == wanted, read(sample, "game.yaml")


@pytest.mark.parametrize(
    "region",
    [
        "nation: Korsk  # one\n    # two\n    terrain: forest  # three",
        "hexes:\n      - 0101  # one\n      # two\n      - 0103  # three",
        "hexes: [0101,  # one\n      # two\n      0103]  # three",
    ],
)
def test_a_region_that_is_written_anew_keeps_its_comments(sample, region):
    append(sample / "game.yaml", f"regions:\n  Zone:\n    {region}")
    EditorClient(sample).edit("paint-region", map="Main", region="Zone", labels=["0102"])
    assert Location("Main", "0102") in game(sample).territories(1).regions["Zone"]
    _, written = read(sample, "game.yaml").split("regions:")
    assert sorted(re.findall("# (.*)", written)) == ["one", "three", "two"]


def test_the_first_terrain_that_is_defined_declares_those_in_use(tmp_path):
    write_game(tmp_path, f"maps: {{Main: {{{GRID}, hexes: a.csv}}}}", a="hex,terrain\n0101-0604,clear\n")
    EditorClient(tmp_path).edit("define-terrain", name="woods", is_new=True, move="2")
    assert list(game(tmp_path).terrain) == ["clear", "woods"]


def test_a_cost_is_changed_beside_those_of_classes_and_in_a_table(sample):
    edit(sample / "game.yaml", "{move: 2}", "{move: {default: 2, cavalry: 4}}  # dense")
    edit(
        sample / "game.yaml",
        "\n  river: {kind: edge, move: 1}\n  road: {kind: link, move: 0.5}",
        " lines.csv",
    )
    (sample / "lines.csv").write_text("name,kind,move\nriver,edge,1\n")
    client = EditorClient(sample)
    client.edit("define-terrain", name="forest", move="3", color="#00ff00")
    client.edit("define-feature", name="river", kind="edge", move="2")
    client.edit("define-feature", name="road", kind="link", move="1/2", is_new=True)
    assert "forest: {move: {default: 3, cavalry: 4}, color: '#00ff00'}  # dense" in read(sample, "game.yaml")
    assert read(sample, "lines.csv") == "name,kind,move\nriver,edge,2\nroad,link,1/2\n"


def test_a_road_joins_the_roads_and_erasing_takes_repeats_too(sample):
    edit(sample / "game.yaml", "hexes: hexes.csv", "hexes: hexes.csv\n    hexsides: [rivers.csv, roads.csv]")
    (sample / "rivers.csv").write_text("from,to,feature\n0101,0102,river\n102,101,River\n0201,0202,river\n")
    (sample / "roads.csv").write_text("from,to,feature\n0101,0102,road\n")
    client = EditorClient(sample)
    client.edit("draw-line", map="Main", feature="road", sides=[["0102", "0101"], ["0102", "0103"]])
    client.edit("erase-line", map="Main", feature="river", sides=[["0101", "0102"]])
    assert read(sample, "roads.csv") == "from,to,feature\n0101,0102,road\n0102,0103,road\n"
    assert read(sample, "rivers.csv") == "from,to,feature\n0201,0202,river\n"


def test_a_place_among_the_hexes_is_renamed_there_and_leaves_for_a_rank(sample):
    (sample / "hexes.csv").write_text("hex,terrain,place\n0101,clear,Arl|Gate\n0102,clear,Arl\n")
    client = EditorClient(sample)
    client.edit("change-place", map="Main", place="Arl", name="Arlburg", rank="town")
    assert read(sample, "hexes.csv") == "hex,terrain,place\n0101,clear,Arlburg|Gate\n0102,clear,Arlburg\n"
    client.edit("change-place", map="Main", place="Arlburg", rank="capital")
    assert read(sample, "hexes.csv") == "hex,terrain,place\n0101,clear,Gate\n0102,clear,\n"
    assert read(sample, "places.csv") == "name,hex,rank\nArlburg,0101,capital\nArlburg,0102,capital\n"


def test_the_last_space_leaves_a_sound_board(tmp_path):
    client = EditorClient(write_game(tmp_path, "maps: {Main: {size: [400, 300]}}"))
    for name, x in (("A", 50), ("B", 150)):
        client.edit("add-space", map="Main", name=name, center=[x, 50])
    client.edit("add-link", map="Main", ends=["A", "B"])
    for name in "AB":
        client.edit("remove-space", map="Main", label=name)
    assert game(tmp_path).maps["Main"].is_gridless


SQUARE, CROSSED = [[0, 0], [50, 0], [50, 50], [0, 50]], [[0, 0], [50, 50], [50, 0], [0, 50]]
ENDS = {"first": [20, 20], "last": [200, 20]}


@pytest.mark.parametrize(
    ("name", "request_", "reason"),
    [
        ("paint-terrain", {"map": "Main", "values": {"0909": "clear"}}, "no hex 0909"),
        ("paint-terrain", {"map": "Main", "values": {"0101": "clear|bog"}}, "no terrain called bog"),
        ("define-terrain", {"name": "Forest", "is_new": True}, "already"),
        ("define-terrain", {"name": "a|b", "is_new": True}, "no name can hold it"),
        ("define-terrain", {"name": "bog", "is_new": True, "move": "lots"}, "a cost is a number"),
        ("remove-kind", {"section": "terrain", "name": "forest"}, "still in use, as at 0401"),
        ("draw-line", {"map": "Main", "feature": "road", "sides": [["0101", "0303"]]}, "do not touch"),
        ("outline-box", {"map": "Main", "name": "B", "is_new": True, "outline": CROSSED}, "cross itself"),
        ("add-space", {"map": "Main", "name": "A", "outline": SQUARE}, "has hexes"),
        ("add-link", {"map": "Main", "ends": ["0101", "0604"]}, "needs a feature or a cost"),
        (
            "print-track",
            {
                "map": "Main",
                "track": "VP",
                "is_new": True,
                "layout": ENDS,
                "numbers": {"least": 5, "most": 2},
            },
            "counts upwards",
        ),
    ],
)
def test_a_slip_is_refused_with_its_reason_and_changes_nothing(sample, name, request_, reason):
    before = read_all(sample)
    assert reason in EditorClient(sample).refuse(name, **request_)["message"]
    assert read_all(sample) == before


def test_each_new_terrain_has_a_line_of_its_own(tmp_path):
    folder = write_game(tmp_path, f"maps:\n  Main:\n    {GRID}\n")
    client = EditorClient(folder)
    client.edit("define-terrain", name="woods", is_new=True)
    client.edit("define-terrain", name="hills", is_new=True, move="2")
    assert "terrain:\n  woods: {}\n  hills: {move: 2}\n" in read(folder, "game.yaml")
    assert {"woods", "hills"} <= set(game(folder).terrain_kinds)
