import json
import subprocess
import sys
from dataclasses import replace

import pytest

from games import check_game, edit, game
from hexwright.board.location import Location
from hexwright.checks.rules import check_position
from hexwright.export.pack import make_pack, write_pack_json
from hexwright.model.pieces import PieceState
from hexwright.model.rows import SetupRow
from hexwright.model.scenarios import Placement
from rulesets import FIRST_LINE, report, told, with_rules
from support import DATA

STATUS = """
calendar: {turns: 4}
statuses:
  stance:
    levels:
      Wary: {nations: [Borovia], gives: {share: 1/2}}
      At War: {gives: {share: 1}}
    default: At War
    changes:
      Late: {from: Wary, to: At War, when: turn >= 3}
      Invaded: {from: Wary, to: At War, when: any(units where side != this.side and in this.home)}
income:
  Taxes: {of: PP, to: [Arland, Borovia], amount: 3 * stance.share}
"""


def test_broken_rule_names_the_row_the_part_and_the_rule(tmp_path):
    rule = "rules:\n  Fresh: {for: unit, when: side = Red, require: steps > 0 and steps = full steps}"
    [finding] = report(tmp_path, rule).findings
    assert (finding.check, finding.file, finding.line) == ("broken-rule", "opening.csv", 9)
    assert finding.message == (
        "8th Rifle in 0707 breaks 'Fresh', in Opening Moves: "
        "`steps = full steps` does not hold (steps is 1; full steps is 2)"
    )
    assert [(r.file, r.line) for r in finding.related] == [("game.yaml", FIRST_LINE + 1)]
    assert finding.hexes == (("Main", "0707"),)


def test_broken_limit_and_overstacked(tmp_path):
    rules = """
    rules:
      Divisions: {for: hex, count: stack where size = division, max: 1}
      HQs: {for: side, count: units where side = this and type = headquarters, min: 1, severity: warning}
      Box: {count: counters, exactly: 11}
      Fine: {for: nation, count: forces, min: 2, max: 4}
    """
    assert sorted(told(tmp_path, rules)) == [
        ("broken-limit", "Red breaks 'HQs', in Opening Moves: the count is 0; it should be at least 1"),
        ("broken-limit", "the game breaks 'Box': the count is 10; it should be 11"),
        ("overstacked", "0603 breaks 'Divisions', in Opening Moves: the count is 2; the limit is 1"),
    ]


def test_a_later_arrival_is_judged_by_the_map_but_not_by_where_others_began(tmp_path):
    found = report(
        tmp_path,
        """
        rules:
          Clear: {for: arrival, require: not in zoc(units)}
          City: {for: arrival, require: hex.terrain = city}
        """,
    )
    assert [f.message.partition(":")[0] for f in found.findings] == [
        "'Clear' could not be judged for any subject in any scenario",
        "11th Artillery in 1205 breaks 'City' on turn 2, in Opening Moves",
    ]
    assert [s.reason.partition(":")[0] for s in found.skipped] == [
        "Clear was not judged in 1 case of Opening Moves"
    ]


def test_a_free_set_up_is_judged_where_its_whole_area_decides(tmp_path):
    folder = with_rules(tmp_path, "rules:\n  Home: {for: unit, require: in nation.home}")
    edit(folder / "opening.csv", "bo-1,0607", "bo-1,Eastmark")
    edit(folder / "opening.csv", "ar-3,0502", "ar-3,within 1 hex of 0602")
    edit(folder / "opening.csv", "ko-1,0704", "ko-1,Eastmark")
    found = check_game(folder).report
    assert [f.message.split(" breaks")[0] for f in found.findings] == ["1st Cavalry"]
    assert "in 1 case" in found.skipped[0].reason


def test_the_pack_has_the_rules_and_each_turn_on_which_something_changes(tmp_path):
    loaded = game(with_rules(tmp_path, STATUS + "tracks: {VP: 2}", "tracks: {vp: 5}"))
    pack = make_pack(loaded)
    [scenario] = pack.scenarios
    assert [(o.turn, o.statuses["stance"]["Borovia"], o.income["Borovia"]) for o in scenario.outlook] == [
        (1, "Wary", {"PP": 1.5}),
        (3, "At War", {"PP": 3}),
    ]
    assert (scenario.tracks, pack.tracks[0].start) == ({"VP": 5}, 2)
    assert pack.rules[0].statuses[0].changes[0].from_levels == ("Wary",)
    assert json.loads(write_pack_json(loaded))["rules"][0]["income"][0]["amount"] == "3 * stance.share"
    assert loaded.charts[0].rows[1] == ("Wary", "1/2", "Borovia")


def test_status_triggered(tmp_path):
    folder = with_rules(tmp_path, STATUS)
    edit(folder / "opening.csv", "ko-1,0704", "ko-1,0606")
    [finding] = check_game(folder).report.findings
    assert (finding.check, finding.message) == (
        "status-triggered",
        "Opening Moves starts Borovia as Wary, but 'Invaded' makes it At War at once",
    )


def test_status_conflict_unreachable_level_and_a_hole_in_the_matrix(tmp_path):
    rules = STATUS.replace("    default:", "      Out: {gives: {share: 0}}\n      Lost:\n    default:")
    rules = rules.replace("      Invaded", "      Quit: {from: Wary, to: Out, when: turn = 3}\n      Invaded")
    assert sorted(told(tmp_path, rules)) == [
        (
            "status-conflict",
            "on turn 3 of Opening Moves, 'Late' makes Borovia At War, but 'Quit' makes it Out",
        ),
        ("table-gap", "stance gives no share for Lost"),
        ("unreachable-level", "no nation can ever have the stance Lost"),
    ]


def test_a_scenario_names_what_does_not_exist(tmp_path):
    scenario = "statuses: {stance: {Korsk: Wery}}, tracks: {VPs: 1, Oil: 1000}"
    assert sorted(told(tmp_path, STATUS + "tracks: {VP: 2, Oil: 0}", scenario=scenario)) == [
        ("invalid-value", "Oil starts at 1000, but runs from 0 to 999"),
        ("unknown-track", "there is no track 'VPs'"),
    ]
    assert told(tmp_path / "b", STATUS, scenario="statuses: {stance: {Korsk: Wery}}") == [
        ("invalid-rule", "there is no level of stance 'Wery'")
    ]


def test_unsettled_income(tmp_path):
    [(check, message)] = told(tmp_path, "income:\n  Odd: {of: PP, to: Red, amount: 1 / (turn - 1)}")
    assert (check, message.endswith("it divides by zero")) == ("unsettled-income", True)


def test_withdrawn_unit(tmp_path):
    assert told(tmp_path, "withdrawals:\n  Early: {turn: 1, units: [ko-4, ko-3]}") == [
        ("withdrawn-unit", "11th Artillery arrives on turn 2 of Opening Moves, but is withdrawn on turn 1")
    ]


def test_a_game_in_progress_gives_nothing_away_about_hidden_pieces(tmp_path):
    rules = """
    rules:
      Wary stay home: {for: unit, when: nation.stance = Wary, require: in nation.home}
      Few corps: {for: hex, count: stack where size = corps, max: 1}
      Deploy: {for: unit, when: setting up, require: in nation.home}
      Off limits: {for: unit, require: not in Free Port}
    """
    loaded = game(with_rules(tmp_path, STATUS + rules.replace("\n    ", "\n")))
    opening = loaded.scenarios[0]

    def messages(turn, hidden=(), **moves):
        placements = tuple(
            p._replace(where=Location("Main", moves[key]), state=PieceState(is_secret=p.unit.id in hidden))
            for p in opening.placements
            if (key := p.unit.id.replace("-", "")) in moves
        )
        found = check_position(loaded, replace(opening, start=turn, placements=placements))
        return [f.message.split(", in")[0] for f in found.findings], [s.reason for s in found.skipped]

    assert messages(2, bo1="0101") == (["1st Cavalry in 0101 breaks 'Wary stay home'"], [])
    assert messages(3, bo1="0101") == ([], [])
    assert messages(2, ko1="0901", ko2="0901")[0] == ["0901 breaks 'Few corps'"]
    corps = messages(2, ["ko-2"], ko1="0901", ko2="0901")
    assert corps[0] == [] and corps[1]
    assert messages(2, ["ko-2"], ko2="1002")[0] == ["a hidden piece in 1002 breaks 'Off limits'"]
    assert messages(2, ["ar-1"], ar1="0101") == messages(2, ["bo-1"], bo1="0101")


def saved(tmp_path, rules, turn, setup=None, **moves):
    """The report on a save that has only the units named, as bo1="0101"."""
    folder = with_rules(tmp_path, rules)
    if setup:
        (folder / "opening.csv").write_text(setup, "utf-8")
    loaded = game(folder)
    opening = loaded.scenarios[0]
    placements = tuple(
        Placement(p.unit, SetupRow.model_validate({"unit": p.unit.id}), Location("Main", moves[key]))
        for p in opening.placements
        if (key := p.unit.id.replace("-", "")) in moves
    )
    return check_position(loaded, replace(opening, start=turn, placements=placements))


@pytest.mark.parametrize(
    ("trigger", "turn", "doubted"),
    [
        ("any(units where side != this.side and in this.home)", 1, True),
        ("any(units where side != this.side and in this.home)", 2, True),
        ("turn = 1 and any(units where side != this.side and in this.home)", 2, True),
        ("turn = 4 and any(units where side != this.side and in this.home)", 2, False),
        ("turn = 4", 2, False),
    ],
)
def test_a_save_allows_for_a_trigger_that_may_have_fired_and_lapsed(tmp_path, trigger, turn, doubted):
    rules = STATUS.replace("any(units where side != this.side and in this.home)", trigger)
    rules += "rules:\n  Stay: {for: unit, when: nation.stance = Wary, require: in nation.home}\n"
    rules += "  Port: {for: unit, when: nation.stance != none, require: not in Free Port}"
    found = saved(tmp_path, rules, turn, bo1="0101", ko1="1002").findings
    assert [f.severity for f in found] == ["warning" if doubted else "error", "error"]
    assert ("but 'Invaded' may have made Borovia At War earlier" in found[0].message) == doubted


def test_a_save_is_not_judged_by_what_only_a_scenario_has(tmp_path):
    rules = """
    tracks: {Unrest: 0}
    rules:
      Leave: {for: unit, unless: released, require: in nation.home}
      Calm: {for: unit, when: Unrest < 3 and nation = Korsk, require: in nation.home}
      Muster: {count: pieces, min: 3}
    """
    setup = "unit,hex,released\nbo-1,0101,yes\nko-1,0704,no\nko-2,0901,no\n"
    found = saved(tmp_path, rules, 2, setup, bo1="0101", ko1="0102")
    assert not found.findings
    assert sorted(s.reason.split()[0] for s in found.skipped) == ["Calm", "Leave", "Muster"]


def test_a_rule_follows_a_region_that_changes(tmp_path):
    folder = with_rules(tmp_path, "rules:\n  Near: {for: unit, require: not within 0 hexes of Front}")
    edit(folder / "game.yaml", "regions:\n", "regions:\n  Front: {hexes: [1205], from: 2}\n")
    assert [f.line for f in check_game(folder).report.findings] == [11]


@pytest.mark.parametrize(
    ("yaml", "said"),
    [
        ("withdrawals: {Late: {turn: 9, units: ko-1}}", "'9' is not a turn of the game"),
        ("examples: {E: {given: {VP: 11}, expect: yes}}", "VP is given as 11, but runs from 0 to 10"),
        ("rules: {R: {require: date after 1941}}", "nothing here is called 'date'"),
    ],
)
def test_a_schedule_that_cannot_happen(tmp_path, yaml, said):
    game_keys = "calendar: {turns: 4}\ntracks: {VP: {max: 10}}\n"
    assert told(tmp_path, game_keys + yaml) == [("invalid-rule", said)]


def test_a_heading_may_be_cited_by_its_number_or_its_words(tmp_path):
    rules = "documents: rules.md\nrules: {R: {cite: [1, Supply, 2.1], require: yes}}"
    folder = with_rules(tmp_path, rules)
    text = "# Rules\n## 1 Stacking\nTwo.\n## 2 Set-up\n### 2.1 Home\nAt home.\n## 3 Supply\nTrace it.\n"
    (folder / "rules.md").write_text(text, "utf-8")
    assert not check_game(folder).report.findings


def test_a_band_may_list_its_values_with_commas(tmp_path):
    table = 'tables: {T: {by: {roll: 1 to 6}, rows: {"1, 2": a, "3, 4, or 6": b}}}'
    assert told(tmp_path, table) == [("table-gap", "T has no row for roll = 5")]


def test_terms_that_multiply_count_towards_the_limits_on_work(tmp_path, monkeypatch):
    monkeypatch.setattr("hexwright.rules.evaluation.state.MOST_WORK", 1000)
    terms = "terms:\n  t0: turn\n" + "".join(f"  t{n + 1}: t{n} + t{n}\n" for n in range(11))
    rules = "rules: {Long: {count: hexes where t11 > 0, min: 2}, Short: {count: hexes where t0 > 0, min: 1}}"
    found = report(tmp_path / "a", terms + rules.replace("Long", "X").replace("t11", "t1"))
    assert not found.skipped
    assert "Long was not judged" in report(tmp_path / "b", terms + rules).skipped[0].reason
    budget = "budgets: {B: {choices: {a: 1 to 300, b: 1 to 300}, total: t11}}"
    assert "too long to try on 90,000 plans" in report(tmp_path / "c", terms + budget).skipped[0].reason


def test_a_game_with_no_rules_does_not_load_them():
    script = (
        "import sys; from pathlib import Path; from hexwright.project import Project;"
        "Project(Path(sys.argv[1])).check();"
        "print([m for m in sys.modules if 'hexwright.rules' in m or 'rules_spec' in m])"
    )
    ran = subprocess.run([sys.executable, "-c", script, DATA / "crossing"], capture_output=True, text=True)
    assert ran.stdout.strip() == "[]", ran.stderr


def test_a_trigger_that_a_hidden_piece_may_have_set_off_leaves_the_level_in_doubt(tmp_path):
    rules = STATUS.replace(
        "units where side != this.side and in", "(units where steps > 0) where side != this.side and in"
    )
    rules += "rules:\n  Wary: {for: unit, when: nation.stance = Wary, require: in nation.home}"
    loaded = game(with_rules(tmp_path, rules))
    opening = loaded.scenarios[0]
    cavalry, rifles = (next(p for p in opening.placements if p.unit.id == id) for id in ("bo-1", "ko-1"))

    def checks(label):
        placed = (
            cavalry._replace(where=Location("Main", "0101")),
            rifles._replace(where=Location("Main", label), state=PieceState(is_secret=True)),
        )
        return [f.check for f in check_position(loaded, replace(opening, placements=placed)).findings]

    assert (checks("0901"), checks("0107")) == (["broken-rule"], [])
