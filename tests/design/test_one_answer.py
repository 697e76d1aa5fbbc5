"""Small games on which two parts of Hexwright once gave different answers."""

import json
import shutil

import pytest

import hexwright
from games import edit
from support import DATA, run

GAMES = DATA / "design"


def test_a_slip_in_a_rulebook_stops_no_question_about_the_map():
    game = GAMES / "misnumbered-rulebook"
    assert run("check", game).exit_code == 1
    assert run("hex", "distance", game, "0102", "0404").stdout == "4\n"
    assert run("export", "geojson", game).exit_code == 0
    assert hexwright.Geography(hexwright.load(game)).distance("0102", "0404") == 4


def test_a_games_waivers_apply_to_its_saves():
    game = GAMES / "waived-stack"
    result = run("check", game / "S.vsav", "--game", game, "--format", "json")
    findings = json.loads(result.stdout)["findings"]
    assert [(f["check"], f["waived"]) for f in findings] == [("overstacked", "As printed")]
    assert result.exit_code == 0


def test_python_reads_a_place_as_a_table_does():
    geography = hexwright.Geography(hexwright.load(GAMES / "loose-places"))
    assert geography.distance("102", "404") == 4
    assert [hex.label for hex in geography.hexes("101-202")] == ["0101", "0102", "0201", "0202"]
    assert len(geography.hexes("within 1 hex of 0202")) == 7


def test_a_pack_of_the_first_release_knows_loose_labels_but_no_ranges():
    geography = hexwright.Geography(hexwright.load(DATA / "format1" / "game.pack.json"))
    current = hexwright.Geography(hexwright.load(DATA / "format1" / "game"))
    for place in ("a0502", "within 2 hexes of B0203", "anywhere on map B", "adjacent to A0502"):
        assert geography.hexes(place) == current.hexes(place) != []
    with pytest.raises(ValueError, match="there is no hex"):
        geography.hexes("A0101-0202")


def test_a_rule_and_the_command_both_trace_to_an_anchorage():
    game = GAMES / "anchorage"
    assert run("check", game).exit_code == 0
    assert run("hex", "trace", game, "0303", "Anchorage").stdout.startswith("cost 3 in 3 steps: 0303 > ")
    assert run("hex", "path", game, "0303", "Anchorage").stdout == "no way\n"


def test_a_save_is_checked_though_a_baseline_accepts_an_error_of_its_game(tmp_path):
    game = shutil.copytree(GAMES / "waived-stack", tmp_path / "game")
    edit(game / "game.yaml", "waivers: [{check: overstacked, reason: As printed}]", "")
    baseline = tmp_path / "baseline.json"
    command = ["check", game / "S.vsav", "--game", game, "--format", "json"]
    assert "no save was checked" in run(*command).stdout
    run("check", game, "--write-baseline", baseline)
    result = run(*command, "--baseline", baseline)
    findings = json.loads(result.stdout)["findings"]
    assert [(f["check"], f["file"].endswith("S.vsav"), f["waived"]) for f in findings] == [
        ("overstacked", True, "in the baseline")
    ]


def test_a_command_says_why_it_cannot_read_a_place():
    result = run("hex", "distance", GAMES / "anchorage", "Anchorage (0202)", "0303")
    assert "names two places: Anchorage is at 0101, and 0202 is at 0202" in result.stderr
