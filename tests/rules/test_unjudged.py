"""A rule that was not judged has not passed."""

import json
from dataclasses import replace

import pytest

from games import edit, game
from hexwright.checks.rules import check_position
from hexwright.export.findings.text import format_text
from hexwright.model.pieces import PieceState
from rulesets import FIRST_LINE, report, told, with_rules
from support import run


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        (
            "for: unit, when: nation = Arland and nation = Korsk, require: no",
            "nation = Korsk` can never hold",
        ),
        ("count: units where type = armor and type = cavalry, max: 1", "type = cavalry` can never hold"),
        ("for: unit, when: in Arland and in Eastmark, require: no", "`in Arland and in Eastmark` can never"),
        ("when: turn < 2 and turn >= 2, require: no", "`turn < 2 and turn >= 2` can never hold"),
        ("when: turn < 1, require: no", "`turn < 1` can never hold"),
        ("for: unit, when: type = cavalry and side = Red and in Arland, require: no", "all 10 cases"),
        ("for: arrival, when: type = armor, require: no", "its `when` left out the 1 case"),
        ("for: unit, when: steps > 9, require: no", "its `when` left out all 10 cases"),
        ("for: unit, when: setting up and steps > 9, require: no", "its `when` left out all 10 cases"),
        ("for: unit, unless: steps > 0, require: no", "its `unless` left out all 10 cases"),
        ("when: no, require: no", "its `when` left out the 1 case"),
    ],
)
def test_a_rule_that_applies_to_nothing(tmp_path, rule, reason):
    [finding] = report(tmp_path, f"rules:\n  R: {{{rule}}}").findings
    assert (finding.check, finding.severity, finding.line) == ("idle-rule", "warning", FIRST_LINE + 1)
    assert reason in finding.message


@pytest.mark.parametrize(
    ("file", "change", "reason"),
    [
        ("opening.csv", ("ko-4,1205,2", "ko-4,1205,"), "no scenario has any arrival"),
        ("game.yaml", ("  Opening Moves: {setup: opening.csv, }", ""), "the game has no scenario"),
    ],
)
def test_a_rule_with_no_subjects(tmp_path, file, change, reason):
    folder = with_rules(tmp_path, "rules: {R: {for: arrival, require: in Korsk}}")
    edit(folder / file, *change)
    result = run("check", folder, "--strict")
    assert result.exit_code == 1 and f"'R' applied to nothing: {reason}" in result.output


@pytest.mark.parametrize(
    "condition", ["when: not setting up and steps > 9", "unless: setting up", "when: phase = Red"]
)
def test_a_rule_may_wait_for_play(tmp_path, condition):
    assert told(tmp_path, f"rules: {{R: {{for: unit, {condition}, require: no}}}}") == []


@pytest.mark.parametrize("when", ["side = Red and in Arland", "type = armor and reduced", "turn > 5"])
def test_a_rule_that_play_may_yet_bring_about_gets_a_note(tmp_path, when):
    [finding] = report(tmp_path, f"rules: {{R: {{for: unit, when: {when}, require: no}}}}").findings
    assert (finding.check, finding.severity) == ("idle-rule", "note")


def test_a_rule_of_a_layer_that_no_scenario_uses_is_not_idle(tmp_path):
    assert told(tmp_path, "layers: {L: {patches: [{add: rules/R, new: {for: unit, require: no}}]}}") == []


def test_a_row_that_was_not_read_does_not_also_make_a_rule_idle(tmp_path):
    folder = with_rules(tmp_path, "rules: {R: {for: unit, when: type = cavalry, require: yes}}")
    edit(folder / "opening.csv", "bo-1,0607", "bo-1,0699")
    assert run("check", folder).output.endswith("1 error, 0 warnings, 0 notes\n")


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        (
            "rules: {R: {for: unit, require: 2 / (full steps - steps) > 0}}",
            "'R' could not be worked out for 1st Armoured in 0603 and 7 more, in Opening Moves: "
            "it divides by zero",
        ),
        (
            "rules: {R: {require: T(9)}}\ntables: {T: {by: {n: 1 to 2}, rows: {1 to 2: yes}}}",
            "'R' could not be worked out: T has no row for n = 9",
        ),
        (
            "rules: {R: {for: arrival, require: not in zoc(units)}}",
            "'R' could not be judged for any subject in any scenario: "
            "where units will stand after the first turn is not known",
        ),
        (
            "statuses: {s: {levels: {A: [Korsk], B: [Arland]}, changes: {R: {to: B, when: 1 / 0 > 1}}}}",
            "'R' could not be worked out in Opening Moves: it divides by zero",
        ),
        (
            "budgets: {R: {choices: {x: 0 to 2}, total: 9 / x}}",
            "'R' could not be worked out for 1 plan: it divides by zero",
        ),
    ],
)
def test_what_could_not_be_worked_out_fails_a_strict_check(tmp_path, yaml, message):
    result = run("check", with_rules(tmp_path, yaml), "--strict")
    assert f"game.yaml:{FIRST_LINE}: warning: {message} [unjudged-rule]" in result.output
    assert result.exit_code == 1 and " 1 warning," in result.output and "not checked" not in result.output


def test_a_rule_past_the_limit_on_steps_is_a_warning_and_spares_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr("hexwright.rules.evaluation.state.MOST_WORK", 400)
    rules = """
    rules:
      Slow: {for: unit, require: "count(hexes where distance(it, this) != 99) > 0"}
      Quick: {require: turn > 1}
    """
    checks = dict(told(tmp_path, rules))
    assert "'Slow'" in checks["unjudged-rule"] and "more than 400 steps" in checks["unjudged-rule"]
    assert "'Quick'" in checks["broken-rule"]


def test_the_report_counts_subjects_and_the_text_is_quiet_about_what_nobody_can_know(tmp_path):
    rule = "rules: {Clear: {for: unit, unless: side = Blue, require: not in zoc(units where id = ar-hq)}}"
    folder = with_rules(tmp_path, rule)
    edit(folder / "game.yaml", "stacking: 2", "")
    assert run("check", folder, "--html", tmp_path / "r.html").stdout == "0 errors, 0 warnings, 0 notes\n"
    assert "<td>3</td><td>6</td><td>1</td>" in (tmp_path / "r.html").read_text("utf-8")
    data = json.loads(run("check", folder, "--format", "json").stdout)
    assert [skip["check"] for skip in data["skipped"]] == ["overstacked", "broken-rule"]
    [summary] = data["rules"]
    assert [summary[key] for key in ("rule", "judged", "excepted", "unjudged")] == ["Clear", 3, 6, 1]


def test_the_text_says_which_rule_a_hidden_piece_kept_from_being_judged(tmp_path):
    loaded = game(with_rules(tmp_path, "rules: {Whole: {for: unit, require: steps > 0}}"))
    [scenario] = loaded.scenarios
    hidden = scenario.placements[0]._replace(state=PieceState(is_secret=True))
    assert format_text(check_position(loaded, replace(scenario, placements=(hidden,)))).splitlines() == [
        f"game.yaml:{FIRST_LINE}: not checked: Whole was not judged in 1 case of Opening Moves: "
        "it depends on a hidden piece [broken-rule]",
        "0 errors, 0 warnings, 0 notes, not checked: broken-rule",
    ]


@pytest.mark.parametrize(("hidden", "is_judged"), [(1, True), (2, False)])
def test_a_limit_is_judged_if_the_hidden_pieces_are_too_few_to_pass_it(tmp_path, hidden, is_judged):
    rules = "rules: {Few: {for: hex, count: stack where steps > 0, max: 1, severity: note}}"
    loaded = game(with_rules(tmp_path, rules))
    [scenario] = loaded.scenarios
    secret = scenario.placements[0]._replace(state=PieceState(is_secret=True))
    report = check_position(loaded, replace(scenario, placements=(secret,) * hidden))
    assert ("Few was not judged" not in format_text(report)) == is_judged


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("count: units, max: 'unit(ko-4).steps'", "its limit is `none`"),
        ("count: units, min: 'max(units where steps > 9, steps)'", "its limit is `none`"),
        ("require: 'all(units where type = armor and type = cavalry, in Korsk)'", "can never hold"),
        ("require: not any(units where steps > 2 and steps < 1)", "can never hold"),
        ("for: unit, require: nation != Arland or nation != Korsk", "nation != Korsk` always holds"),
        ("for: unit, require: any(units where side = side)", "`side = side` always holds"),
        ("for: unit, require: nation.side = this.nation.side", "always holds"),
        ("for: unit, count: units where side != side, max: 0", "`side != side` never holds"),
    ],
)
def test_a_rule_that_cannot_fail(tmp_path, rule, said):
    [(check, message)] = told(tmp_path, f"rules:\n  R: {{{rule}}}")
    assert check == "idle-rule" and said in message


@pytest.mark.parametrize(
    "rule",
    [
        "for: unit, require: any(units where side = this.side)",
        "for: unit, require: nation != Arland or type != cavalry",
        "for: unit, count: stack, max: if type = armor then 9 else unit(ko-4).steps",
    ],
)
def test_a_rule_that_could_fail(tmp_path, rule):
    assert told(tmp_path, f"rules:\n  R: {{{rule}}}") == []
