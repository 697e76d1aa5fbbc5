"""Slips that makers commonly make in types, boxes and buttons, and what they are told."""

import json

import pytest

import hexwright
from games import edit, findings, game
from printed_games import write_printed_game
from support import run
from typed import TYPES, typed_game


@pytest.mark.parametrize("span", ["0-3", "0 - 3", "0..3", "0 to 3"])
def test_limits_written_as_a_span_are_not_taken_for_a_number(tmp_path, span):
    (finding,) = findings(typed_game(tmp_path, types=TYPES.replace("{max: 3}", span)))
    assert finding.check == "invalid-value"
    assert "{min: 0, max: 3}" in finding.message


def test_a_set_up_may_name_a_condition_by_its_badge(tmp_path):
    types = TYPES.replace("Out of supply]", "{Out of supply: {text: OOS}}]")
    (scenario,) = game(typed_game(tmp_path, 'foot,0202,,"oos, Disrupted"', types)).scenarios
    assert scenario.placements[0].state.conditions == ("Disrupted", "Out of supply")


def test_a_button_with_an_unknown_command_lists_a_long_menu(tmp_path):
    (finding,) = findings(typed_game(tmp_path, more="buttons: {Ready: {command: Recover, pieces: gun}}"))
    assert finding.hint.startswith("they have: Flip, Disrupted,")


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        ("[600, 20, 240, 160]", "[600, 20, 840, 180]", "did you mean [600, 20, 240, 160]?"),
        ("last: [960, 720]", "last: [720, 960]", "give the distance from the left first"),
        ("eliminated_to: Losses", "eliminated_to: Losses pile", "did you mean 'Losses'?"),
    ],
)
def test_a_slip_in_what_is_printed_gets_a_hint(tmp_path, right, wrong, hint):
    (finding,) = findings(write_printed_game(tmp_path, (right, wrong)))
    assert hint in finding.hint


@pytest.mark.parametrize("name", ["turn track", "Turn Record Track"])
def test_the_turn_record_may_be_called_what_the_map_calls_it(tmp_path, name):
    usual = game(write_printed_game(tmp_path / "usual")).reinforcements
    assert game(write_printed_game(tmp_path / "other", ("turn record", name))).reinforcements == usual


@pytest.mark.parametrize(
    ("format", "meant"),
    [
        ("Flies $Sortys$", "Sorties"),
        ("'{fatigue + 1}'", "Fatigue"),
        ("$newPieceName$ in $location$ $oldSorties$ to $Sorties$, $OutOfSupply$ $Factors$", None),
    ],
)
def test_a_near_miss_of_a_property_in_a_trait_is_reported(tmp_path, format, meant):
    types = TYPES + (
        "  marker:\n    traits:\n      - Dynamic Property: {name: Sorties}\n"
        f"      - Report Action:\n          keys: Ctrl+D\n          format: {format}\n"
    )
    hints = [(one.check, one.hint) for one in findings(typed_game(tmp_path, types=types))]
    assert hints == ([("misspelt-property", f"did you mean '{meant}'?")] if meant else [])


def test_a_module_with_renamed_commands_and_a_private_board_checks_clean(tmp_path):
    folder = typed_game(
        tmp_path / "game", types=TYPES.replace("back: Fired", "back: Fired, commands: {Flip: Fire}")
    )
    edit(folder / "game.yaml", "maps:\n", "maps:\n  Plans: {private: Red}\n")
    module, *_ = hexwright.build(folder, tmp_path / "out")
    assert json.loads(run("check", module, "--format", "json").stdout)["findings"] == []
