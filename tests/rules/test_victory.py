"""Victory conditions: their proofs, and how a saved game stands by them."""

import json
import zipfile

import pytest

from games import check_game, edit, game
from hexwright.findings import Source
from hexwright.vassal.commands import AddStack, SetTurn, encode_list_level, encode_turn_state
from hexwright.vassal.pieces import Position
from hexwright.vassal.saves import parse_save, write_save
from rulesets import told, with_rules
from support import run

VICTORY = """
calendar: {turns: 9, phases: [Movement, Supply]}
victory:
  Campaign:
    points:
      Cities: 5 * count(places where control = this)
      Losses: count(eliminated where side != this) / 2
    levels: {4 or less: Red victory, 5: Draw, 6 or more: Blue victory}
    outright: {Rout: count(eliminated) > 1 and phase = Supply}
"""


@pytest.mark.parametrize(
    ("keys", "gap"),
    [
        ("score: count(units), levels: {0 to 9: a, 10+: b}", None),
        ("score: count(units), levels: {0 to 9: a, 11+: b}", "10"),
        ("score: count(units), levels: {10 or more: b}", "0 to 9"),
        ("score: count(units), levels: {0 to 9: a, 10 to 20: b}", "21 or more"),
        ("score: VP, levels: {0 to 9: a, 10 to 20: b}", None),
        ("score: 2 * VP - 3, levels: {0 to 9: a, 10 to 20: b}", "-3 to -1; score = 21 to 37"),
        ("points: {P: count(units)}, levels: {0 to 9: a, 10+: b}", "-1 or less"),
        ("points: {P: {to: Red, amount: count(units)}}, levels: {0 to 9: a, 10+: b}", None),
        ("points: {P: count(units)}, levels: {under 0: a, otherwise: b}", None),
    ],
)
def test_levels_are_proved_over_all_that_the_score_can_be(tmp_path, keys, gap):
    found = told(tmp_path, f"tracks: {{VP: {{max: 20}}}}\nvictory: {{V: {{{keys}}}}}")
    expected = [("table-gap", f"V has no row for score = {gap}")] if gap else []
    assert [each for each in found if each[0] != "unjudged-rule"] == expected


@pytest.mark.parametrize(
    ("entries", "check", "said"),
    [
        ("V: {score: 3, levels: {3 or less: a, 3+: b}}", "table-overlap", "both a and b for score = 3"),
        ("V: {levels: {any: a}}", "invalid-rule", "`levels` need a `score`"),
        ("V: {score: 3, levels: {lots: a}}", "invalid-rule", "'lots' is not something that score can be"),
        ("V: {points: {P: {to: Bleu, amount: 1}}}", "invalid-rule", "no side 'Bleu'"),
        ("V: {score: 1}, W: {score: 2}", "invalid-rule", "V and W are both"),
        ("V: {outright: {Won: Arlburg.control = Blue}}", "won-at-start", "starts with 'Won'"),
        ("V: {score: 1 / count(eliminated)}", "unjudged-rule", "it divides by zero"),
        ("V: {text: Nothing.}", "invalid-value", "needs `points`"),
    ],
)
def test_mistakes(tmp_path, entries, check, said):
    [(found, message)] = told(tmp_path, f"victory: {{{entries}}}")
    assert found == check and said in message


def test_a_scenarios_own_conditions_go_before_the_usual(tmp_path):
    entries = "All: {outright: {Usual: yes}}, Own: {scenarios: Second, outright: {Special: yes}}"
    folder = with_rules(tmp_path, f"victory: {{{entries}}}")
    edit(folder / "game.yaml", "scenarios:\n", "scenarios:\n  Second: opening.csv\n")
    assert {finding.message for finding in check_game(folder).report.findings} == {
        "Opening Moves starts with 'Usual'",
        "Second starts with 'Special'",
    }


def test_players_get_the_conditions_as_a_chart(tmp_path):
    [chart] = game(with_rules(tmp_path, VICTORY)).charts
    assert chart.name == "Victory: Campaign"
    assert ("Score 5", "Draw") in chart.rows


def save_opening(tmp_path, folder):
    assert run("build", folder, "-o", tmp_path / "out").exit_code == 0
    with zipfile.ZipFile(tmp_path / "out" / "crossing.vmod") as archive:
        [name] = [name for name in archive.namelist() if name.endswith(".vsav")]
        return parse_save(archive.read(name), Source(name))


def check_save(tmp_path, folder, save, commands):
    (tmp_path / "june.vsav").write_bytes(write_save(commands, save.metadata))
    report = json.loads(run("check", tmp_path / "june.vsav", "--game", folder, "--format", "json").stdout)
    [note] = report["findings"]
    assert note["check"] == "victory-standing"
    return note


def test_a_save_is_scored(tmp_path):
    folder = with_rules(tmp_path, VICTORY, scenario="end: 6")
    save = save_opening(tmp_path, folder)
    assert check_save(tmp_path, folder, save, save.commands)["message"] == (
        "on turn 1 of 6, Blue has 15 points (Cities 15); Red has 10 points (Cities 10); the score is 5: Draw"
    )

    # On turn 4, in the Supply phase, the stack of two Blue units has been eliminated.
    commands = []
    for command in save.commands:
        if isinstance(command, AddStack) and len(command.members) == 2:
            command = command._replace(position=Position("Eliminated", 50, 50))
        elif isinstance(command, SetTurn):
            command = command._replace(
                state=encode_turn_state(encode_list_level(3, 9, encode_list_level(1, 2)))
            )
        commands.append(command)
    note = check_save(tmp_path, folder, save, commands)
    assert note["message"] == (
        "on turn 4 of 6, Blue has 15 points (Cities 15); Red has 11 points (Cities 10, Losses 1); "
        "the score is 4: Red victory; the game ends outright: Rout"
    )
    assert (note["facts"]["totals"], note["facts"]["level"]) == ([15, 11], "Red victory")
