"""`rules draft`: errata as patches."""

import pytest

from games import append, check_game, write_game
from support import run

GAME = """maps: {Main: {grid: {columns: 4, rows: 4, orientation: flat, shifted: even}, places: places.csv}}
calendar: {turns: 8}
units: u.csv
scenarios: {S: u.csv}
stacking: 3
terms:
  enemies: units where side != this.side
  near: within 2 hexes of 0101
"""
UNITS = "id,name,factors,hex,turn\na,3rd Brigade,1-4,0101,\nb,9th Tanks,6-6,0202,2\nc,Wagon,0-3,0303,\n"


def draft(folder, errata, yaml=GAME):
    write_game(folder, yaml, u=UNITS, places="name,hex\nKorskgrad,0404\n")
    (folder / "errata.md").write_text(f"# Errata\n\n{errata}\n", "utf-8")
    return run("rules", "draft", folder / "errata.md", "--game", folder).output


def describe_pieces(folder):
    [scenario] = check_game(folder).sound_game().scenarios
    return {
        f"{each.unit.name} {each.unit.factors} {each.hex.label} {each.turn}" for each in scenario.placements
    }


def list_live_patches(drafted):
    return [line.strip() for line in drafted.splitlines() if line.lstrip().startswith("- ")]


@pytest.mark.parametrize(
    ("erratum", "changed"),
    [
        ("(7.1) (Correction) The 3rd Brigade (a 1-4) should set up in 0104.", ["3rd Brigade 1-4 0104 None"]),
        ("The 9th Tanks should not arrive on Turn 2, but instead on Turn 6.", ["9th Tanks 6-6 0202 6"]),
        ("7.3 The Wagon sets up in 0404.", ["Wagon 0-3 0404 None"]),
        ("7.4 On the Wagon counter, 0-3 should be 0-4.", ["Wagon 0-4 0303 None"]),
        ("The Wagon should be a 0-4.", ["Wagon 0-4 0303 None"]),
        ("The Wagon counter should be a 0-4.", ["Wagon 0-4 0303 None"]),
        ("Place the Wagon in 0401.", ["Wagon 0-3 0401 None"]),
        ("The set-up hex of the Wagon should be 0104, not 0303.", ["Wagon 0-3 0104 None"]),
        ("The 9th Tanks' arrival turn should be 4.", ["9th Tanks 6-6 0202 4"]),
        ("The 9th Tanks enter the game on turn five at Korskgrad.", ["9th Tanks 6-6 0404 5"]),
        ("The Wagon arrives on turn 3.", ["Wagon 0-3 0303 3"]),
        ("The Wagon and the 9th Tanks start in hex 0102.", ["9th Tanks 6-6 0102 2", "Wagon 0-3 0102 None"]),
    ],
)
def test_a_set_up_or_an_arrival_is_patched(tmp_path, erratum, changed):
    drafted = draft(tmp_path, erratum)
    before = describe_pieces(tmp_path)
    append(tmp_path / "game.yaml", drafted)
    assert sorted(describe_pieces(tmp_path) - before) == changed


@pytest.mark.parametrize(
    "erratum",
    [
        "This should be a C.",
        "It should be 4.",
        'Change "side" to "nation".',
        "The range should be 5, not 2.",
        "The dice should be 4, not 3.",
        "The Wagon should be slower.",
        "The Wagon does not set up in 0303.",
        "The Wagon may set up in 0202 or 0203.",
        "The Wagon sets up in hex 0909.",
        "The Wagon sets up in 0303.",
        "The Wagon sets up in 0404, not 0101.",
        "The Wagon begins to lose supply on turn 3.",
        "The Wagon's bonus starts on turn 3.",
        "Supply for the Wagon starts on turn 3.",
        "The Wagon enters 0202 at no cost.",
        "The 3rd Brigade starts with the Wagon in 0404.",
        "Does the Wagon set up in 0101?",
        "If both players agree, the Wagon sets up in 0404.",
        "Unless it rains, the 9th Tanks arrive on turn 4.",
        "With the optional rule, the stacking limit should be 4, not 3.",
        "In the first edition the Wagon set up in 0404.",
        "The back of the Wagon should read 0-1.",
        'Change "the 9th Tanks move two hexes" to "the 9th Tanks move five hexes".',
        'Change "three hexes" to "four hexes".',
    ],
)
def test_what_is_in_doubt_stays_a_comment(tmp_path, erratum):
    drafted = draft(tmp_path, erratum)
    assert list_live_patches(drafted) == []
    assert erratum in drafted
    before = describe_pieces(tmp_path)
    append(tmp_path / "game.yaml", drafted)
    assert describe_pieces(tmp_path) == before


def test_every_sentence_is_in_the_draft_once_and_in_order(tmp_path):
    sentences = [
        "Counters",
        "One is misprinted.",
        "The Wagon sets up in 0404.",
        "We are sorry.",
        'Change "It is slow. It is old." to "It is new."',
        "Wagon | 0303",
    ]
    drafted = draft(tmp_path, "## {}\n\n{} {} {}\n\n- {}\n\n| {} |\n|---|---|\n".format(*sentences))
    drafted = "\n".join(line for line in drafted.splitlines() if "# errata.md:" in line)
    assert [drafted.count(sentence) for sentence in sentences] == [1] * len(sentences)
    assert sorted(sentences, key=drafted.index) == sentences


def test_of_several_scenarios_only_the_one_that_is_named_is_patched(tmp_path):
    yaml = GAME.replace("{S: u.csv}", "{Spring: u.csv, Winter: u.csv}")
    assert list_live_patches(draft(tmp_path, "The Wagon sets up in 0404.", yaml)) == []
    drafted = draft(tmp_path, "## Winter\n\nThe Wagon sets up in 0404.", yaml)
    assert list_live_patches(drafted) == ["- replace: setup/c/hex"]
    assert "scenarios: Winter" in drafted


def test_a_value_is_patched_once(tmp_path):
    drafted = draft(tmp_path, "The stacking limit should be 4, not 3.\n\nStacking should be 5, not 3.")
    assert list_live_patches(drafted) == ["- replace: stacking"]


def test_what_stands_under_an_optional_heading_stays_a_comment(tmp_path):
    drafted = draft(tmp_path, "## Optional rules\n\n### Supply\n\nThe Wagon sets up in 0404.")
    assert list_live_patches(drafted) == []
    assert "It may hold only in some games." in drafted


@pytest.mark.parametrize(
    "erratum",
    [
        "The stacking limit is four divisions, not three.",
        'Change "a stacking limit of three (3)" to "a stacking limit of four (4)".',
    ],
)
def test_a_figure_may_be_a_word_among_others(tmp_path, erratum):
    drafted = draft(tmp_path, erratum)
    assert list_live_patches(drafted) == ["- replace: stacking"]
    assert "old: 3\n        new: 4" in drafted


def test_half_of_a_fraction_is_no_value(tmp_path):
    yaml = GAME + "features: {road: {kind: link, move: 1/5}}\n"
    assert "features/road" not in draft(tmp_path, "A road costs 6, not 5.", yaml)


def test_the_reduced_side_is_patched(tmp_path):
    write_game(tmp_path, "units: u.csv", u="id,name,factors,reduced\nc,Wagon,2-3,1-3\n")
    (tmp_path / "errata.md").write_text("The reduced side of the Wagon should read 0-3.", "utf-8")
    append(
        tmp_path / "game.yaml",
        "\n" + run("rules", "draft", tmp_path / "errata.md", "--game", tmp_path).output,
    )
    faces = check_game(tmp_path).sound_game().units["c"].faces
    assert [face.factors for face in faces] == ["2-3", "0-3"]
