"""Several terrains in one hex."""

import pytest

import hexwright
from games import check_game, findings, write_game
from support import run

YAML = """
nations: {North: {side: Blue}}
terrain:
  clear: {move: 1}
  woods: {move: {default: 2, armor: 4}}
  rough: {move: 3}
  marsh: {move: {default: 2, armor: no}}
  ridge: {move: 1, adds: yes}
  snow: {move: {armor: 2}, adds: yes}
maps:
  Main: {grid: {columns: 3, rows: 3, orientation: flat, shifted: even}, hexes: hexes.csv, unlisted: clear}

units: units.csv
scenarios: {One: setup.csv}
"""


def make(tmp_path, rows, more=""):
    units, setup = "id,nation,type\na,North,armor\n", "unit,hex\na,0102\n"
    return write_game(tmp_path, YAML + more, hexes=f"hex,terrain\n{rows}\n", units=units, setup=setup)


@pytest.mark.parametrize(
    ("terrain", "usual", "armor"),
    [
        ("woods|rough", 3, 4),
        ("Ridge | WOODS", 3, 5),
        ("ridge", 2, 2),
        ("ridge|snow", 2, 4),
        ("snow|rough|ridge|", 4, 6),
        ("marsh|ridge", 3, None),
    ],
)
def test_a_hex_costs_the_dearest_plus_each_that_adds(tmp_path, terrain, usual, armor):
    game = make(tmp_path, f"0202,{terrain}")
    assert run("export", "pack", game, "-o", tmp_path / "p.json").exit_code == 0
    for source in (game, tmp_path / "p.json"):
        geography = hexwright.Geography(hexwright.load(source))
        for unit_class, cost in ((None, usual), ("armor", armor)):
            costs = {step.hex.label: step.cost for step in geography.neighbors("0201", unit_class=unit_class)}
            assert costs["0202"] == cost


def test_a_misspelt_part_is_named(tmp_path):
    (finding,) = findings(make(tmp_path, "0202,ridge|wods"))
    assert (finding.check, finding.hint) == ("unknown-terrain", "did you mean 'woods'?")


def test_a_part_may_close_the_hex(tmp_path):
    (finding,) = findings(make(tmp_path, "0102,ridge|marsh"))
    assert "closed to it" in finding.message


def test_a_region_has_the_hexes_of_a_part(tmp_path):
    game = check_game(
        make(tmp_path, "0202,ridge|woods\n0303,woods\n0301,ridge", "regions: {Forest: {terrain: woods}}")
    ).game
    assert sorted(hex.label for hex in game.territories(1).regions["Forest"]) == ["0202", "0303"]


@pytest.mark.parametrize(
    ("require", "holds"),
    [
        ("hex.terrain = woods", True),
        ("hex.terrain = ridge", True),
        ("hex.terrain != woods", False),
        ("hex.terrain = rough", False),
        ("hex.terrain in (rough, woods)", True),
        ("count(hexes where terrain = woods) = 1", True),
    ],
)
def test_in_rules_a_mix_is_each_of_its_parts(tmp_path, require, holds):
    game = make(tmp_path, "0102,ridge|woods", f"rules:\n  Cover:\n    for: unit\n    require: {require}")
    assert [finding.check for finding in findings(game)] == ([] if holds else ["broken-rule"])


def test_a_row_for_each_terrain_is_read_with_a_warning(tmp_path):
    folder = make(tmp_path, "0102,ridge\n0102,woods")
    assert [finding.check for finding in findings(folder)] == ["terrain-in-two-rows"]
    assert check_game(folder).game.maps["Main"].terrain["0102"] == "ridge|woods"


@pytest.mark.parametrize("rows", ["0102,ridge\n0103,clear\n0102,woods", "0102,woods\n0102,Woods"])
def test_any_other_repeated_hex_is_an_error(tmp_path, rows):
    assert [finding.check for finding in findings(make(tmp_path, rows))] == ["duplicate-id"]
