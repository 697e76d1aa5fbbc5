"""Boxes, tracks and the turn record that are printed on a map: from game.yaml to the module and the pack."""

import json
import zipfile

import pytest
from lxml import etree
from PIL import Image

import hexwright
from games import findings, game
from hexwright.findings import Source
from hexwright.modules.track_values import name_track_property
from hexwright.vassal.logs import play_log
from hexwright.vassal.saves import parse_save
from printed_games import SETUP, UNITS, write_printed_game
from support import run

POINTS = "{map: Main, first: [60, 720], last: [960, 720]}"
LOSSES = "{map: Main, rect: [600, 20, 240, 160]}"
AMMO = "{like: Victory points, digits: 2}"
NO_AMMO = (f"    printed: {AMMO}\n", "")


def build(folder):
    return hexwright.build(folder, folder / "build")[0]


def read_start(module):
    """The first scenario's save."""
    with zipfile.ZipFile(module) as archive:
        return parse_save(archive.read("One.vsav"), Source("One.vsav"))


def locate_pieces(module):
    return {saved.piece.name: tuple(saved.position) for saved in read_start(module).pieces}


def list_windows(module):
    with zipfile.ZipFile(module) as archive:
        return etree.fromstring(archive.read("buildFile.xml")).xpath("*[@buttonName != '']/@mapName")


def list_centers(tmp_path, printed):
    track, *_ = game(write_printed_game(tmp_path, (POINTS, printed), NO_AMMO)).tracks
    return [(round(x), round(y)) for x, y in (cell.center for cell in track.printed.cells)]


def test_the_game_and_its_module_are_clean(tmp_path):
    folder = write_printed_game(tmp_path)
    assert findings(folder) == []
    assert hexwright.check(build(folder)) == []


def test_a_scenario_starts_markers_and_pieces_on_their_spots(tmp_path):
    module = build(write_printed_game(tmp_path))
    places = game(tmp_path)
    standing = {}
    for name, (window, x, y) in locate_pieces(module).items():
        if window in places.maps and (place := places.find_printed_place(window, x, y)):
            standing[name] = place.label
    assert standing == {
        "Turn": "Turn 2",
        "Victory points": "Victory points 4",
        "Ammo ×1": "Victory points 9",
        "Ammo ×10": "Victory points 1",
        "Charlie": "Reserve",
        "Echo": "Reserve",
        "Delta": "Turn 3",
    }
    values = play_log(read_start(module)).end.properties
    assert [values[f"Track_{name}"] for name in ("Victory_points", "Ammo", "Morale")] == ["4", "19", "7"]


def test_a_lone_marker_stands_in_the_centre_of_its_cell(tmp_path):
    module = build(write_printed_game(tmp_path, NO_AMMO, ("reinforcements: turn record\n", "")))
    pieces = locate_pieces(module)
    assert pieces["Victory points"] == ("Main", 460, 720)
    assert pieces["Turn"] == ("Main", 200, 600)
    assert pieces["Delta"][0] == "Arrivals"


def test_windows_that_nothing_needs_have_no_button(tmp_path):
    assert set(list_windows(build(write_printed_game(tmp_path / "all")))) == {
        "Main",
        "Mat",
        "Boxes",
        "Tracks",
    }
    some = write_printed_game(tmp_path / "some", (", eliminated_to: Camp", ""))
    assert "Eliminated" in list_windows(build(some))


def test_reinforcements_wait_by_side(tmp_path):
    folder = write_printed_game(tmp_path, ("reinforcements: turn record", "reinforcements: {blue: reserve}"))
    pieces = locate_pieces(build(folder))
    assert pieces["Delta"][0] == "Mat"
    assert len({pieces[name] for name in ("Charlie", "Delta", "Echo")}) == 3


def test_a_set_up_names_a_cell_by_any_track_on_it(tmp_path):
    setup = "unit,hex\na,turn 5\nb,Ammo 7\n"
    (scenario,) = game(write_printed_game(tmp_path, setup=setup)).scenarios
    assert [placement.box for placement in scenario.placements] == ["Turn 5", "Victory points 7"]


def test_tracks_with_the_same_cells_share_them(tmp_path):
    ammo = "{map: Main, first: [61, 720], last: [960, 721], digits: 2}"
    points, ammo, _ = game(write_printed_game(tmp_path, (AMMO, ammo))).tracks
    assert points.printed.strip is ammo.printed.strip


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("first: [600, 300], via: {4: [800, 300]}, last: [800, 550]", {2: (700, 300), 5: (800, 350)}),
        ("first: [600, 300], last: [800, 350], per_row: 5", {4: (800, 300), 5: (600, 350)}),
        ("first: [600, 300], last: [650, 400], per_row: 4, snake: yes", {4: (750, 350), 7: (600, 350)}),
        (
            "first: [600, 300], via: {4: [600, 500]}, last: [650, 300], per_row: 5, snake: yes",
            {1: (600, 350), 5: (650, 500)},
        ),
    ],
)
def test_a_track_bends_or_runs_in_rows(tmp_path, layout, expected):
    centers = list_centers(tmp_path, f"{{map: Main, {layout}}}")
    assert {number: centers[number] for number in expected} == expected


def test_a_unit_or_an_image_is_the_marker(tmp_path):
    folder = write_printed_game(
        tmp_path,
        (AMMO, AMMO.replace("}", ", marker: [shell, tens.png]}")),
        units=UNITS + "shell,Shells,West,marker,,\n",
        setup=SETUP + "shell,Ammo 2,\n",
    )
    Image.new("RGB", (40, 40), "red").save(folder / "tens.png")
    assert [(finding.check, finding.line) for finding in findings(folder)] == [("placed-marker", 9)]
    pieces = [saved.piece for saved in read_start(build(folder)).pieces]
    (shells,) = [piece for piece in pieces if piece.name == "Shells"]
    (tens,) = [piece for piece in pieces if piece.name == "Ammo ×10"]
    assert shells.properties()["MarkerOf"] == "Track_Ammo"
    assert tens.basic.get("image") == "own-tens.png"


@pytest.mark.parametrize(
    ("old", "new", "check", "words"),
    [
        (LOSSES, "{map: Main, rect: [900, 20, 240, 160]}", "off-image", "1020 by 800"),
        (LOSSES, "{map: Mian, rect: [600, 20, 240, 160]}", "unknown-map", "Mian"),
        (LOSSES, "{rect: [600, 20, 240, 160]}", "missing-value", "needs a map"),
        (LOSSES, "{map: Main}", "missing-value", "`rect` or a `polygon`"),
        (LOSSES, "{map: Main, rect: [600, 20, 0, 160]}", "invalid-value", "greater than 0"),
        (
            LOSSES,
            "{map: Main, polygon: [[600, 0], [700, 99], [700, 0], [600, 99]]}",
            "invalid-value",
            "crosses",
        ),
        (LOSSES, "{map: Main, rect: [520, 500, 240, 120]}", "overlapping-boxes", "overlaps Losses"),
        (LOSSES, "{map: Main, rect: [320, 400, 80, 80]}", "covered-ground", "covers 0404"),
        ("eliminated_to: Losses", "eliminated_to: Loses", "unknown-box", "Loses"),
        ("turn record", "Reserv", "unknown-box", "Reserv"),
        ("turn record", "{Bleu: Reserve}", "unknown-side", "Bleu"),
        ("last: [600, 600]", "last: [600, 900]", "off-image", "Turn 6"),
        (POINTS, "{map: Main, first: [60, 720], last: [100, 720]}", "track-cells", "4 pixels apart"),
        (POINTS, "{map: Main, cells: [[60, 720], [160, 720]]}", "track-cells", "lists 2 cells, but needs 10"),
        (POINTS, "{map: Main, first: [60, 720]}", "missing-value", "`first` and `last`"),
        (POINTS, POINTS.replace("}", ", via: {12: [9, 9]}}"), "track-cells", "no cell 12"),
        (
            POINTS,
            "{map: Main, first: [600, 300], last: [600, 400], per_row: 5, snake: yes}",
            "missing-value",
            "length of a row",
        ),
        (AMMO, "Victory points", "track-cells", "needs cells from 0 to 45"),
        (AMMO, "{like: Victory pints, digits: 2}", "unknown-track", "pints"),
        (AMMO, "{like: Ammo, digits: 2}", "invalid-value", "no cells of its own"),
        (AMMO, AMMO.replace("}", ", marker: a}"), "invalid-value", "names 1, where 2"),
        (POINTS, POINTS.replace("}", ", marker: nobody}"), "unknown-unit", "nobody"),
    ],
)
def test_a_mistake_is_one_finding_at_its_line(tmp_path, old, new, check, words):
    setup = SETUP.replace("e,Reserve", "e,Victory points 2")
    folder = write_printed_game(tmp_path, (old, new), setup=setup)
    (finding,) = findings(folder)
    assert finding.check == check
    assert words in finding.message
    lines = (folder / "game.yaml").read_text("utf-8").splitlines()
    written_at = [finding.line, *(related.line for related in finding.related)]
    assert any(new in lines[line - 1] for line in written_at)


def test_hidden_units_of_two_nations_are_not_told_apart(tmp_path):
    allies = ("maps:", "  South: {side: Red, eliminated_to: Losses}\nmaps:")
    folder = write_printed_game(tmp_path, allies, units=UNITS.replace("Yankee,East", "Yankee,South"))
    assert [finding.check for finding in findings(folder)] == ["telltale-box"]
    module = build(folder)
    for saved in read_start(module).pieces:
        if saved.piece.name in ("Xray", "Yankee"):
            elimination, _way_back = saved.piece.find("sendto")
            assert elimination.get("map") == "Eliminated"
    assert "Eliminated" in list_windows(module)


def test_the_pack_gives_the_geometry(tmp_path):
    build(write_printed_game(tmp_path))
    pack = json.loads((tmp_path / "build" / "test.pack.json").read_text("utf-8"))
    places = {place["name"]: place for place in pack["places"]}
    assert places["Losses"]["printed"] == {
        "map": "Main",
        "outline": [[600, 20], [840, 20], [840, 180], [600, 180]],
    }
    assert "printed" not in places["Camp"]
    assert pack["turn_record"]["cells"][2] == {"number": 3, "place": "Turn 3", "x": 300, "y": 600}
    assert [track.get("printed", {}).get("digits") for track in pack["tracks"]] == [1, 2, None]
    assert [nation["eliminated_to"] for nation in pack["nations"]] == ["Losses", "Camp"]


def test_rules_are_judged_on_a_saves_tracks_and_boxes(tmp_path):
    rules = """\
rules:
  Points: {require: setting up or victory points < 4}
  Spirit: {require: setting up or morale < 7}
  Shells: {require: setting up or ammo = 19}
  Room: {require: setting up or count(pieces where in Reserve) < 2}
  Empty: {require: setting up or count(pieces where in Losses) = 0}
units:"""
    folder = write_printed_game(tmp_path, ("units:", rules))
    with zipfile.ZipFile(build(folder)) as archive:
        save = archive.extract("One.vsav", tmp_path)
    report = json.loads(run("check", save, "--game", folder, "--reveal", "--format", "json").stdout)
    broken = {
        name for name in ("Points", "Spirit", "Shells", "Room", "Empty") if name in str(report["findings"])
    }
    assert broken == {"Points", "Spirit", "Room"}
    assert [skipped["check"] for skipped in report["skipped"]] == ["overstacked"]


def test_each_track_has_a_property_of_its_own():
    names = ["VP", "V P", "V-P", "V_P", "Очки", "Ход"]
    properties = set(map(name_track_property, names))
    assert len(properties) == len(names)
    assert all(name.isascii() and name.isidentifier() for name in properties)
