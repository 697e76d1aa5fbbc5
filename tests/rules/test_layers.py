import pytest

from games import append, check_game, game, write_game
from hexwright.model.game_file import GameFile
from hexwright.model.game_spec import RULE_KEYS
from hexwright.model.rules_spec import RulesSpec
from rulesets import FIRST_LINE, report, told, with_rules
from support import run

BASE = "rules:\n  Crowd: {for: hex, count: stack, max: 2}\nlayers:\n"


def layer(name, *patches, **keys):
    more = "".join(f"{key}: {value}, " for key, value in keys.items())
    return f"  {name}: {{{more}patches: [{', '.join(f'{{{patch}}}' for patch in patches)}]}}\n"


def most(old, new):
    return f"replace: rules/Crowd/max, old: {old}, new: {new}"


def test_an_option_is_off_until_a_scenario_or_the_command_line_has_it(tmp_path):
    rules = BASE + layer("Tight", most(2, 1))
    assert told(tmp_path / "a", rules) == []
    assert [c for c, _ in told(tmp_path / "b", rules, scenario="options: tight")] == ["overstacked"]
    folder = with_rules(tmp_path, rules)
    assert run("check", folder, "--option", "Tight").exit_code == 1
    wrong = run("check", folder, "--option", "Tihgt")
    assert (wrong.exit_code, "did you mean 'Tight'?" in wrong.output) == (2, True)


def test_errata_apply_by_date_and_leave_a_trail(tmp_path):
    rules = BASE + layer("Second", most(3, 1), kind="erratum", date="2020-02-02")
    folder = with_rules(tmp_path, rules + layer("First", most(2, 3), kind="erratum", date="2020-01-01"))
    assert run("rules", "trail", folder, "rules/crowd/max").output.splitlines() == [
        "rules/Crowd/max",
        f"  game.yaml:{FIRST_LINE + 1}: the base: 2",
        f"  game.yaml:{FIRST_LINE + 4}: First (erratum, 2020-01-01): 3",
        f"  game.yaml:{FIRST_LINE + 3}: Second (erratum, 2020-02-02): 1",
    ]
    assert run("rules", "trail", folder, "units/ko-1/type").output.endswith(
        "units.csv:8: the base: infantry\n"
    )
    assert run("rules", "trail", folder, "rules/Crowds").exit_code == 2
    assert [run("check", folder, *more).exit_code for more in ((), ("--option", "no Second"))] == [1, 0]


@pytest.mark.parametrize(
    ("patch", "problem"),
    [
        (most(3, 1), "rules/Crowd/max is '2', not '3'"),
        ("remove: rules/Crowds", "rules/Crowds is not there"),
        ("add: rules/Crowd/max, new: 2", "rules/Crowd/max is '2' already"),
        (
            "replace: units/ko-1, old: {type: armor}, new: {type: cavalry}",
            "units/ko-1/type is 'infantry', not 'armor'",
        ),
        ("remove: units/ko-9", "units/ko-9 is not there"),
        (
            "replace: setup/ko-4/turn, old: 3, new: 4, scenarios: Opening Moves",
            "setup/ko-4/turn is '2', not '3'",
        ),
        ("replace: terrain/forest/move, old: 3, new: 4", "terrain/forest/move is '2', not '3'"),
        ("remove: sides, old: Green", "sides does not hold 'Green'"),
    ],
)
def test_patch_failed_though_the_layer_is_off(tmp_path, patch, problem):
    assert told(tmp_path, BASE + layer("A", patch)) == [("patch-failed", f"A cannot be applied: {problem}")]


@pytest.mark.parametrize(
    ("a", "b", "keys", "conflict"),
    [
        (most(2, 3), most(2, 4), {}, True),
        (most(2, 3), "remove: rules/Crowd", {}, True),
        ("remove: rules/Crowd", most(2, 3), {}, True),
        ("add: terms/x, new: 1", "add: terms/x, new: 2", {}, True),
        (most(2, 3), most(2, 3), {}, False),
        ("remove: rules/Crowd", "remove: rules/Crowd", {}, False),
        (most(2, 3), most(2, 4), {"excludes": "A"}, False),
        (most(2, 3), most(3, 4), {"needs": "A"}, False),
    ],
)
def test_patch_conflict(tmp_path, a, b, keys, conflict):
    found = told(tmp_path, BASE + layer("A", a) + layer("B", b, **keys))
    assert [check for check, _ in found] == ["patch-conflict"] * conflict


def test_a_finding_that_needs_two_options_names_both(tmp_path):
    rules = BASE + layer("A", "replace: setup/ko-2/hex, old: 0707, new: 0901") + layer("Idle")
    rules += layer("B", "replace: setup/ko-1/hex, old: 0704, new: 0901") + layer(
        "C", most(2, "count(stack where side = Blue) + 1")
    )
    assert told(tmp_path, rules, scenario="may_use: any") == [
        (
            "overstacked",
            "0901 breaks 'Crowd', in Opening Moves: the count is 2; the limit is 1 (with A, B and C)",
        )
    ]


def test_the_checks_of_every_game_see_what_an_option_places(tmp_path):
    rules = BASE + layer("A", "replace: setup/ko-2/hex, old: 0707, new: 0303")
    assert [check for check, _ in told(tmp_path, rules, scenario="may_use: A")] == ["impassable-hex"]


def test_too_many_combinations_are_not_proved(tmp_path):
    rules = BASE + "".join(layer(f"L{n}", f"add: terms/t{n}, new: 1") for n in range(7))
    found = report(tmp_path, rules, scenario="may_use: any")
    assert [(f.check, f.message[:11]) for f in found.findings] == [("untried-layers", "not proved:")] * 2
    assert not found.skipped and not found.fails(strict=True)


def test_option_out_of_scope_unknown_option_and_unscoped_option(tmp_path):
    rules = BASE + layer("A", applies_to="East") + layer("B", applies_to="West", needs="C") + layer("C")
    assert sorted(told(tmp_path, rules, scenario="game: West, options: [A, B, D]")) == [
        ("option-out-of-scope", "A applies to East, but Opening Moves is a scenario of West"),
        ("option-out-of-scope", "Opening Moves uses B, which needs C"),
        ("unknown-option", "there is no option 'D'"),
        ("unscoped-option", "C names no games that it applies to"),
    ]


def test_each_version_of_a_unit_has_an_id_of_its_own(tmp_path):
    rules = BASE + layer("Misprint", "replace: units/ko-1/factors, old: 5-5-4, new: 6-5-4", kind="erratum")
    rules += layer(
        "New Guns",
        "replace: units/ko-1/factors, old: 6-5-4, new: 7-5-4",
        "add: units/ko-5, new: {name: Siege Train, nation: Korsk, type: artillery}",
        "add: setup, new: {ko-5: Korskgrad}",
        "remove: setup/ko-3",
        kind="card",
        text="More guns.",
    )
    loaded = game(with_rules(tmp_path, rules, "options: New Guns"))
    assert {id: u.factors for id, u in loaded.units.items() if id.startswith(("ko-1", "ko-5"))} == {
        "ko-1": "6-5-4",
        "ko-1+new-guns": "7-5-4",
        "ko-5": None,
    }
    placed = [p.unit for p in loaded.scenarios[0].placements]
    assert all(loaded.units[unit.id] is unit for unit in placed)
    assert {u.id for u in placed if u.nation == "Korsk"} == {"ko-1+new-guns", "ko-2", "ko-4", "ko-5"}
    assert [(card.name, card.text) for card in loaded.decks[0].cards] == [("New Guns", "More guns.")]


def test_a_unit_of_a_layer_that_is_off_cannot_be_placed(tmp_path):
    rules = BASE + layer("A", "add: units/ko-5, new: {nation: Korsk}")
    assert [check for check, _ in told(tmp_path, rules, setup="ko-5,0901,,")] == ["unknown-unit"]


def test_what_scenarios_share_is_patched_for_all_of_them_or_for_none(tmp_path):
    rules = BASE + layer("Mud", "replace: terrain/forest/move, old: 2, new: 3")
    assert (
        check_game(with_rules(tmp_path, rules), options=["Mud"]).game.terrain["forest"].move["default"] == 3
    )
    assert [check for check, _ in told(tmp_path / "b", rules, scenario="options: Mud")] == ["invalid-value"]


def test_drafted_patches_apply_as_they_are(tmp_path):
    folder = with_rules(
        tmp_path, "tables:\n  Win: {by: {vp: 0 to 99}, rows: {40 or less: lost, otherwise: won}}"
    )
    errata = folder / "errata.md"
    errata.write_text(
        "# Errata\n\n## Victory\n\nThe game is lost on 49 or less, not 40 or less.\n\n"
        '## Map\n\nChange "Ostrow" to "Ostrau".\n',
        "utf-8",
    )
    drafted = run("rules", "draft", errata, "--game", folder).output
    assert "# No values of the game fit" in drafted
    append(folder / "game.yaml", f"documents: errata.md\n{drafted}")
    [chart, _] = game(folder).charts
    assert chart.rows == (("vp", "Win"), ("49 or less", "lost"), ("otherwise", "won"))


def test_the_schema_has_the_rules():
    assert list(RULE_KEYS) == RulesSpec.spellings()
    assert "RuleSpec" in str(GameFile.model_json_schema()["properties"]["rules"])


def test_a_choice_that_changes_what_scenarios_share_is_not_passed_off_as_checked(tmp_path):
    rules = BASE + layer("Tight", "replace: stacking, old: 2, new: 1")
    [note] = report(tmp_path, rules, scenario="may_use: any").findings
    assert "was not checked with Tight" in note.message


def test_a_set_up_patch_that_no_scenario_uses_is_not_passed_off_as_checked(tmp_path):
    rules = BASE + layer("Lost", "replace: setup/ko-2/hex, old: 0707, new: 9999")
    assert [f.check for f in report(tmp_path / "a", rules).findings] == ["untried-layers"]
    assert [f.check for f in report(tmp_path / "b", rules, ["Lost"]).findings] == ["unknown-hex"]


def test_a_value_that_a_layer_gives_the_game_is_checked_though_the_layer_is_off(tmp_path):
    rules = BASE + layer("Mud", "replace: terrain/clear/move, old: 1, new: slow")
    for options in ((), ["Mud"]):
        [finding] = report(tmp_path / str(len(options)), rules, options).findings
        assert (finding.check, finding.line) == ("invalid-value", FIRST_LINE + 3)


def test_a_drafted_correction_that_names_a_unit_is_about_that_unit(tmp_path):
    folder = with_rules(tmp_path, "rules:\n  Crowd: {for: hex, count: stack, max: 2}")
    errata = folder / "errata.md"
    errata.write_text(
        "# Errata\n\n## Set-up\n\nThe 11th Artillery arrives on turn 3, not turn 2.\n\n"
        "The 5th Rifle sets up in hex 0705 instead of 0704.\n\n"
        "The 8th Rifle should be 6-5-4, not 5-5-4.\n\nThe 1st Cavalry should be 5-4-4, not 4-4-4.\n",
        "utf-8",
    )
    drafted = run("rules", "draft", errata, "--game", folder).output
    assert drafted.count("# No values of the game fit") == 1
    append(folder / "game.yaml", f"documents: errata.md\n{drafted}")
    placed = {p.unit.id: p for p in game(folder).scenarios[0].placements}
    assert (placed["ko-4"].turn, placed["ko-1"].hex.label) == (3, "0705")
    assert [placed[id].unit.factors for id in ("ko-1", "ko-2", "ar-2")] == ["5-5-4", "6-5-4", "4-4-4"]


def test_a_finding_that_needs_a_layer_names_it_and_keeps_its_fingerprint(tmp_path):
    rules = """
    tables: {Weather: {by: {roll: 1 to 2}, rows: {1: clear, 2: mud}}}
    layers: {Drought: {patches: [{remove: tables/Weather/rows/2}]}}
    """
    [optional] = report(tmp_path / "off", rules).findings
    [in_force] = report(tmp_path / "on", rules, options=["Drought"]).findings
    assert optional.message == f"{in_force.message} (with Drought)"
    assert optional.facts == {**in_force.facts, "with_layers": ("Drought",)}
    assert optional.fingerprint == in_force.fingerprint


def test_a_patched_unit_is_still_placed_by_the_row_that_defines_it(tmp_path):
    yaml = """maps: {Main: {grid: {columns: 3, rows: 3, orientation: flat, shifted: even}}}
units: u.csv
scenarios: {S: u.csv}
layers: {E: {kind: erratum, patches: [{replace: units/a/factors, old: 0-3, new: 0-4}]}}"""
    write_game(tmp_path, yaml, u="id,name,factors,hex\na,Wagon,0-3,0101\nb,Guards,4-4,0202\n")
    [scenario] = game(tmp_path).scenarios
    assert [(p.unit.factors, p.hex.label) for p in scenario.placements] == [("0-4", "0101"), ("4-4", "0202")]
