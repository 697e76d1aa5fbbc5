"""Control, losses, single units, distances, hexsides and traces; and names that a game had first."""

import pytest

import hexwright
from games import append, check_game, edit, game
from hexwright.rules.errors import ExpressionError, Undecidable
from rulesets import FIRST_LINE, FirstScenario, report, told, with_rules
from theatres import write_theatre

RULES = """
calendar: {turns: 9, phases: [Movement, Supply]}
boxes: {Dead: {}}
piece_types: {counter: {eliminated_to: Dead}}
terms: {reds: units where side = Red}
"""
MARKERS = (
    "id,nation,kind,type,count\nred,Korsk,marker,Control,3\nblue,Arland,marker,control,3\nfog,Korsk,marker,,1"
)


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    keys = "end: 6, control: {red: [Borové, 0101-0102], Blue: [Eastmark, 0102]}"
    rows = "red,Sankt Märgen\nred,0502\nred,0301\nblue,0301\nfog,0401"
    folder = with_rules(tmp_path_factory.mktemp("game"), RULES, keys, rows)
    (folder / "markers.csv").write_text(MARKERS, "utf-8")
    edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, markers.csv]")
    edit(folder / "opening.csv", "bo-1,0607", "bo-1,Dead")
    return FirstScenario(game(folder))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Arlburg.control", "Blue"),
        ("Borové.control", "Red"),  # by the scenario
        ("Ostrau.control", "Blue"),  # by a region of the scenario's
        ("Sankt Märgen.control", "Red"),  # by a marker
        ('"0707".control', "Red"),  # a unit goes before the scenario
        ('"0502".control', "Blue"),  # and before a marker
        ('"0301".control', "Blue"),  # two markers cancel
        ('"0401".control', "Blue"),  # this is no control marker
        ("count(hexes where in 0101-0102 and control = Red)", 1),
        ("count(places where control = Red)", 3),
        ("count(eliminated)", 1),
        ("unit(bo-1) in eliminated and unit(AR-1) not in eliminated", True),
        ("unit(ko-2).steps + unit('ko-1').steps", 3),
        ("unit(ko-4) = none", True),
        ("count(units where reduced)", 2),
        ("any(units, hidden)", False),
        ("all(reds, size = corps) and not all(reds, type = infantry) and all(reds where no, no)", True),
        ("all(reds, not reduced)", False),
        ("abs(2 - 5) + abs(1)", 4),
        ("max(reds, steps) * 10 + min(reds, steps)", 21),
        ("max(reds where no, steps)", None),
        ("distance(Arlburg, 0205)", 3),
        ("distance(unit(ar-1), reds)", 1),
        ("distance(Korsk, Ostrau)", 0),
        ("unit(ar-1) in zoc(reds) and unit(ar-1) not in zoc(reds, river)", True),
        ('"0705" in zoc(reds, (river, road))', True),
        ("distance(unit(bo-1), Dead)", None),
        ("hexside(0603, 0704) = river and hexside(unit(ko-1), unit(ar-1)) = road", True),
        ("hexside(0603, 0703) = road or hexside(0101, 0102) != none", False),
        ("count(hexes where features = road)", 10),
        ("count(hexes where in trace(0202, none, 0))", 1),
        ("count(hexes where in trace(0202, none, 1))", 7),
        ("count(hexes where in trace along(road, Arlburg))", 10),
        ("count(hexes where in trace along(road, Arlburg, reds))", 6),
        ("count(hexes where in trace along((road, river), Arlburg, none, 2))", 3),
        ('"0503" in trace cost(Arlburg, none, 3/2) and "0603" not in trace cost(Arlburg, none, 3/2)', True),
        ("last turn - turn", 5),
        ("phase = none and scenario = Opening Moves", True),
    ],
)
def test_values(opening, text, expected):
    assert opening.evaluate(text) == expected


@pytest.mark.parametrize("text", ["Arlburg.control", "count(eliminated)", "unit(ar-1).steps"])
def test_what_play_changes_is_not_known_on_a_later_turn(opening, text):
    with pytest.raises(Undecidable):
        opening.evaluate(text, turn=2)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("unit(ko-9)", "no unit with the id 'ko-9'"),
        ("unit(red)", "more than one red"),
        ("trace along(raod, Arlburg)", "no feature 'raod'"),
        ("hexside(Korsk, 0101)", "a hex, a unit or a place is wanted"),
        ("all(units)", "cannot take 1 argument"),
        ("phase = Suply", "no phase 'Suply'"),
        ("points(Blue)", "no victory points here"),
    ],
)
def test_mistakes(opening, text, said):
    with pytest.raises(ExpressionError, match=said):
        opening.evaluate(text)


def test_control_is_not_known_where_the_players_may_set_up_an_enemy(tmp_path):
    folder = with_rules(tmp_path, RULES)
    edit(folder / "opening.csv", "bo-1,0607", "bo-1,Eastmark")
    scenario = FirstScenario(game(folder))
    assert scenario.evaluate("Korskgrad.control") == "Red"
    with pytest.raises(Undecidable):
        scenario.evaluate("Ostrau.control")


@pytest.mark.parametrize(
    ("keys", "check"),
    [
        ("control: {Rde: Arlburg}", "unknown-side"),
        ("control: {Red: Arlbrg}", "unknown-hex"),
        ("end: 10", "unknown-turn"),
        ("start: 2, end: 1", "unknown-turn"),
    ],
)
def test_a_scenarios_mistakes(tmp_path, keys, check):
    assert [found for found, _ in told(tmp_path, RULES, scenario=keys)] == [check]


def test_a_games_own_names_keep_their_meaning(tmp_path):
    rules = """
    tracks: {Phase: 4, Hidden: 5}
    boxes: {Eliminated: {}}
    terms: {reduced: 6, control: 7, last turn: 8}
    tables:
      Distance: {by: {a: 1 to 2, b: 1 to 2}, rows: {otherwise: 9}}
      All: {by: {a: 1 to 2}, rows: {otherwise: 10}}
    examples:
      Ours:
        given: {phase: 3}
        expect:
          - Phase = 3 and last turn = 8 and Distance(1, 2) = 9 and All(1) = 10
          - count(units where Hidden = 5 and reduced = 6) = 0
          - count(hexes where control = 7) = 96
      Theirs:
        scenario: Opening Moves
        expect:
          - count(units where Hidden = 5 and reduced = 6) = 9
          - count(pieces where in Eliminated) = 1
          - count(hexes where features = 2) = 1
          - count(units where scenario = note) = 1
    """
    folder = with_rules(tmp_path, rules, setup="spare,Eliminated")
    append(folder / "units.csv", "spare,Spare,Korsk,infantry,corps,1-1-1,")
    edit(folder / "units.csv", "reduced\n", "reduced,note\n")
    edit(folder / "units.csv", "3-2-8\n", "3-2-8,scenario\n")
    edit(folder / "hexes.csv", "\n", ",features\n")
    edit(folder / "hexes.csv", "Arlburg", "Arlburg,2")
    assert [f.message for f in check_game(folder).report.findings if f.severity == "error"] == []


def test_a_rule_may_be_kept_to_some_scenarios(tmp_path):
    rules = "rules: {Few: {scenarios: second, count: units, max: 3}, Bad: {scenarios: Secnod, require: no}}"
    folder = with_rules(tmp_path, rules)
    edit(folder / "game.yaml", "scenarios:\n", "scenarios:\n  Second: opening.csv\n")
    assert sorted(finding.message for finding in check_game(folder).report.findings) == [
        "Second breaks 'Few': the count is 9; the limit is 3",
        "there is no scenario 'Secnod'",
    ]


def test_an_example_may_give_the_phase(tmp_path):
    examples = "examples: {E: {given: {phase: supply}, expect: [phase = Supply, phase = Movement]}}"
    [finding] = [f for f in report(tmp_path, RULES + examples).findings if f.severity == "error"]
    assert "`phase = Movement` does not hold" in finding.message
    assert finding.line == FIRST_LINE + 4


def test_a_late_arrival_is_not_reported_if_a_longer_scenario_has_it(tmp_path):
    folder = with_rules(tmp_path, "calendar: {turns: 4}", scenario="end: 1")
    assert [finding.check for finding in check_game(folder).report.findings] == ["late-arrival"]
    edit(folder / "game.yaml", "scenarios:\n", "scenarios:\n  Long: opening.csv\n")
    assert not check_game(folder).report.findings


def test_spaces_serve_as_hexes_do(tmp_path):
    spaces = "space,x,y\nAlpha,50,50\nBravo,200,50\nCharlie,350,50\nIsle,350,200\n"
    more = """
units: units.csv
scenarios: {One: {setup: setup.csv}}
terms: {others: units where it != this}
"""
    folder = write_theatre(
        tmp_path,
        spaces,
        "from,to,feature\nAlpha,Bravo,\nBravo,Charlie,river\n",
        more=more,
        units="id,nation\na,West\nb,West\nc,West\n",
        setup="unit,space\na,Alpha\nb,Charlie\nc,Isle\n",
    )
    scenario = FirstScenario(game(folder))
    assert [scenario.evaluate("distance(this, others)", this=unit) for unit in scenario.units] == [2, 2, None]
    near = [
        scenario.evaluate("any(others where within 2 spaces of this)", this=unit) for unit in scenario.units
    ]
    assert near == [True, True, False]
    assert scenario.evaluate("hexside(Bravo, Charlie) = river and Isle.control = West.side")
    assert scenario.evaluate("count(spaces where in trace(Alpha, none, 1))") == 2


@pytest.mark.parametrize("is_pack", [False, True])
def test_a_type_that_takes_no_control(tmp_path, is_pack):
    types = "air: {takes_control: no}, bomber: {like: air}, glider: {like: air, takes_control: yes}"
    folder = with_rules(
        tmp_path,
        f"piece_types: {{{types}}}\nterms: {{one: 1}}",
        setup="a,0101\nb,0102\nc,0103\nc,0502\nd,0101-0102",
    )
    rows = "id,nation,kind,count\na,Korsk,air,1\nb,Korsk,glider,1\nc,Korsk,bomber,2\nd,Korsk,air,1"
    (folder / "air.csv").write_text(rows, "utf-8")
    edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, air.csv]")
    umpire = hexwright.Umpire(hexwright.load(folder) if is_pack else game(folder))
    sides = [umpire.evaluate(f'"{hex}".control') for hex in ("0101", "0102", "0103", "0502")]
    assert sides == ["Blue", "Red", "Blue", "Blue"]


@pytest.mark.parametrize(("rows", "side"), [("", "Blue"), ("red,Depot", "Red"), ("ko-9,Depot", "Red")])
def test_a_box_is_controlled_as_a_hex_is(tmp_path, rows, side):
    folder = with_rules(tmp_path, "boxes: {Depot: {nation: Arland}}\nterms: {one: 1}", setup=rows)
    (folder / "markers.csv").write_text(f"{MARKERS}\nko-9,Korsk,counter,,1", "utf-8")
    edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, markers.csv]")
    assert FirstScenario(game(folder)).evaluate("Depot.control") == side


@pytest.mark.parametrize(
    ("condition", "hint"),
    [
        ("any(units where In reserve)", 'write "in reserve" in double quotes'),
        ("hot and cold", 'write "hot and cold" in double quotes'),
        ("month = 12", "a month goes by its name"),
    ],
)
def test_a_name_that_needs_quotes_and_a_month_by_number_get_hints(tmp_path, condition, hint):
    yaml = f"""
    calendar: {{start: June 1941, length: 1 month, turns: 9}}
    piece_types: {{counter: {{conditions: [In reserve]}}}}
    terms: {{hot and cold: turn > 0}}
    rules: {{R: {{require: {condition}}}}}
    """
    [error] = [finding for finding in report(tmp_path, yaml).findings if finding.severity == "error"]
    assert hint in error.hint.lower()
