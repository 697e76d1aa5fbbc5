"""States as a built module holds them, and as the check of a save reads them back."""

import json
import zipfile

import pytest
from PIL import Image

import hexwright
from based import saved
from games import game
from hexwright.export.module.pieces.rim import PieceRim, abbreviate
from hexwright.model.in_play import name_state_property
from hexwright.modules.piece_states import read_state
from hexwright.vassal.behaviours import is_masked
from support import run
from typed import IN_STATES, TYPES, typed_game, typed_on_base


def build(folder):
    return hexwright.build(folder, folder.parent / "out")[0]


@pytest.mark.parametrize("place", ["flat", "pointy", "base"])
def test_every_state_is_read_back(tmp_path, place):
    if place == "base":
        folder = typed_on_base(tmp_path, IN_STATES)
    else:
        folder = typed_game(tmp_path / "game", IN_STATES, orientation=place)
    module = build(folder)
    *_, scenario = game(folder).scenarios
    pieces = saved(module, scenario.name)
    assert len(scenario.placements) == 7
    for placement in scenario.placements:
        assert read_state(pieces[placement.unit.name], placement.unit) == placement.state
    assert json.loads(run("check", module, "--format", "json").stdout)["findings"] == []


def extract_save(folder):
    with zipfile.ZipFile(build(folder)) as module:
        (name,) = [name for name in module.namelist() if name.endswith(".vsav")]
        return module.extract(name, folder.parent)


def test_a_hidden_marker_in_a_save_takes_no_room(tmp_path):
    folder = typed_game(tmp_path / "game", "spy,0202,,\nmine,0202,,", more="stacking: 1")
    result = run("check", extract_save(folder), "--game", folder)
    assert (result.exit_code, "overstacked" in result.stdout) == (0, False)


def test_a_rule_about_a_condition_is_judged_from_a_save(tmp_path):
    folder = typed_game(tmp_path / "game", IN_STATES)
    save = extract_save(folder)
    typed_game(folder, more="rules: {Steady: {for: unit, require: not Disrupted and not Fired}}")

    def broken_by(*options):
        report = json.loads(run("check", save, "--game", folder, "--format", "json", *options).stdout)
        text = " ".join(
            finding["message"] for finding in report["findings"] if finding["severity"] == "error"
        )
        return [name for name in ("1st Foot", "1st Battery", "A Squadron", "Scouts") if name in text]

    assert broken_by() == ["1st Battery", "A Squadron"]
    assert broken_by("--reveal") == ["1st Battery", "A Squadron", "Scouts"]


def test_a_column_hides_a_counter_in_its_set_up(tmp_path):
    units = "id,nation,hidden\nfoot,Arland,yes\nopen,Arland,yes\n"
    pieces = saved(build(typed_game(tmp_path / "game", "foot,0202,,\nopen,0202,,revealed", "", units)), "One")
    assert {name: is_masked(piece) for name, piece in pieces.items()} == {"foot": True, "open": False}


def test_the_makers_image_stands_in_for_a_badge(tmp_path):
    folder = typed_game(tmp_path / "game", types=TYPES + "  marker: {conditions: {Lit: {image: lit.png}}}\n")
    Image.new("RGBA", (20, 20), "red").save(folder / "lit.png")
    with zipfile.ZipFile(build(folder)) as module:
        assert module.read("images/own-lit.png") == (folder / "lit.png").read_bytes()
        assert b",own-lit.png;" in module.read("buildFile.xml")


@pytest.mark.parametrize("rim", [PieceRim(70, 70), PieceRim(48, 48), PieceRim(160, 80)])
def test_badges_cover_neither_each_other_nor_the_face(rim):
    spots = [rim.locate_badge(index) for index in range(14)]
    for index, (x, y) in enumerate(spots):
        assert all(max(abs(x - a), abs(y - b)) >= rim.badge for a, b in spots[:index])
        reach = min(rim.width / 2 - abs(x), rim.height / 2 - abs(y)) + rim.badge / 2
        assert reach <= 0.06 * rim.height


@pytest.mark.parametrize("gap", [30, 19, 12])
@pytest.mark.parametrize("clearance", [0, 8])
def test_no_counter_in_the_next_hex_covers_a_badge(gap, clearance):
    rim = PieceRim(70, 70, clearance, gap)
    spots = [rim.locate_badge(index) for index in range(5)]
    for index, (x, y) in enumerate(spots):
        assert all(max(abs(x - a), abs(y - b)) >= rim.badge for a, b in spots[:index])
        assert 35 <= max(abs(x), abs(y)) <= max(35, 36 + 0.75 * gap - rim.badge // 2)


def test_badges_have_letters_of_their_own():
    names = ["Disrupted", "Disordered", "Dug in", "Out of supply", "Hit 1", "Hit 2", "Routed"]
    assert [abbreviate(name, names) for name in names] == ["Dr", "Do", "DI", "OS", "H1", "H2", "R"]


def test_a_state_has_a_property_of_its_own():
    names = ["out of SUPPLY", "Moved", "+1", "-1", "Подавлен"]
    assert list(map(name_state_property, names)) == [
        "OutOfSupply",
        "UnitMoved",
        "Unit_2B1",
        "Unit_2D1",
        "Подавлен",
    ]
