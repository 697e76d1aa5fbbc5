"""A place of several hexes."""

import pytest

import hexwright
from games import check_game, findings, write_game
from support import run

YAML = """
nations: {North: {side: Blue}}
maps:
  Main: {grid: {columns: 6, rows: 6, orientation: flat, shifted: even}, hexes: hexes.csv, unlisted: clear}
regions: {Town: Bigtown, Outskirts: {within: 1, of: Bigtown}}
units: units.csv
scenarios: {One: setup.csv}
"""
HEXES = "hex,place\n0202,Bigtown\n0204,Bigtown\n0203,bigtown\n"


def make(tmp_path, where="Bigtown", more="", hexes=HEXES):
    units = "id,nation\na,North\n"
    return write_game(tmp_path, YAML + more, hexes=hexes, units=units, setup=f"unit,hex\na,{where}\n")


def labels(locations):
    return sorted(location.label for location in locations)


def test_hexes_of_one_name_that_touch_are_one_place(tmp_path):
    checked = check_game(make(tmp_path))
    assert list(checked.report.findings) == []
    assert labels(checked.game.places["Bigtown"].locations) == ["0202", "0203", "0204"]
    assert labels(checked.game.territories(1).regions["Town"]) == ["0202", "0203", "0204"]
    assert {"0201", "0205"} <= set(labels(checked.game.territories(1).regions["Outskirts"]))


def test_a_hex_apart_from_the_rest_is_reported(tmp_path):
    (finding,) = findings(make(tmp_path, hexes=HEXES + "0606,Bigtown\n"))
    assert (finding.check, finding.severity) == ("duplicate-place", "warning")


@pytest.mark.parametrize(
    ("where", "hex"), [("Bigtown", "0202"), ("Bigtown (0204)", "0204"), ("0203 (Bigtown)", "0203")]
)
def test_a_set_up_names_its_first_hex_or_another(tmp_path, where, hex):
    (placement,) = check_game(make(tmp_path, where)).game.scenarios[0].placements
    assert placement.hex.label == hex


def test_anywhere_in_it_is_a_choice_and_adjacent_is_the_ring_round_all(tmp_path):
    (inside,) = check_game(make(tmp_path, "anywhere in Bigtown")).game.scenarios[0].placements
    assert labels(inside.area.locations) == ["0202", "0203", "0204"]
    (beside,) = check_game(make(tmp_path, "adjacent to Bigtown")).game.scenarios[0].placements
    assert len(beside.area.locations) == 10


@pytest.mark.parametrize("holds", ["in Bigtown", "hex.place = Bigtown", "count(Bigtown.stack) = 1"])
def test_rules_see_all_its_hexes(tmp_path, holds):
    rule = f"rules: {{Garrison: {{for: unit, require: {holds}}}}}"
    assert findings(make(tmp_path, "0204", rule)) == []
    assert [finding.severity for finding in findings(make(tmp_path, "0505", rule))] == ["error"]


def test_it_comes_back_from_the_pack(tmp_path):
    assert run("export", "pack", make(tmp_path), "-o", tmp_path / "p.json").exit_code == 0
    geography = hexwright.Geography(hexwright.load(tmp_path / "p.json"))
    assert geography.distance("Bigtown", "0201") == 1
    assert "0205" in labels(geography.hexes("within 1 hex of Bigtown"))
