from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import edit, game
from hexwright.findings import Source
from hexwright.rules.errors import ExpressionError, RuleError, Undecidable, errors_at
from hexwright.rules.syntax import KEYWORDS
from hexwright.rules.values import Selection
from rulesets import FIRST_LINE, FirstScenario, report, told, with_rules

RULES = """
calendar: {start: 1941-06-22, length: 1 month, turns: 12}
tracks: {Morale: 7}
terms:
  big: size in (division, corps)
  enemies: units where side != this.side
tables:
  Odds: {by: {ratio: 1 to 3, roll: 1 to 2}, columns: [1, 2], rows: {1: [AE, AR], 2 or more: [DR, 1/2]}}
"""


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    folder = with_rules(tmp_path_factory.mktemp("game"), RULES)
    edit(folder / "units.csv", "reduced\n", "reduced,Elite,cost,spare\n")
    edit(folder / "units.csv", "3-2-8\n", "3-2-8,yes,1 1/2,\n")
    return FirstScenario(game(folder))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("1/3 + 1/3 + 1/3", 1),
        ("1½ + 0.25", Fraction(7, 4)),
        ("round down(7 / 2) + round up(7 / 2) + round(5 / 2)", 10),
        ("min(3, morale, 5) + MAX(1, 2)", 5),
        ("if Morale > 7 then 1 else if Morale is 7 then 2 else 3", 2),
        ("no or yes and not no", True),
        ("count(units)", 9),
        ("count(hexes where in 0101-0304)", 12),
        ("count(hexes where in 1201-03)", 3),
        ("count(units where in (0603 - 0704, 0202))", 4),
        ("count(hexes where in (0101-0304) - 0101)", 11),
        ("count(units where id = ko-1 or id in (ar-1, ar-hq))", 3),
        ("count(units where factors = 2-3-4)", 1),
        ("count(units where within Morale hexes of 0101) - count(units where within 7 hexes of 0101)", 0),
        ("count(pieces) - count(arrivals)", 10),
        ("count(units where nation = Korsk and big)", 3),
        ("count(units where armor = type)", 1),
        ("count(units where type is not infantry and side = Blue)", 4),
        ('count(units where type = "naval")', 0),
        ("count(units where elite)", 1),
        ("count(units where spare or spare = anything or spare > 1)", 0),
        ("sum(units, cost)", Fraction(3, 2)),
        ("count(units where cost < 5)", 1),
        ("sum(units where nation = Borovia, full steps - steps)", 1),
        ("count(units where in Eastmark)", 1),
        ("count(units where not in nation.home)", 0),
        ("count(units where in Borovia.rightful)", 3),
        ("count(units where hex = 0603)", 2),
        ("count(units where hex = Arlburg)", 1),
        ("count(hexes where within 2 hexes of 0605)", 19),
        ("count(hexes where within 1 of (Arlburg, Korskgrad))", 14),
        ("count(hexes where in Korsk - Eastmark)", 41),
        ("count(hexes where in zoc(units where id = ar-hq))", 5),
        ("count(places where any(stack where side = Red))", 1),
        ('"Sankt Märgen".nation = Arland', True),
        ("Arlburg in trace(Korskgrad)", True),
        ("Arlburg in trace(Korskgrad, hexes where within 1 of Arlburg)", False),
        ("Arlburg in trace rail(Korskgrad)", False),
        ("Odds(3, 1) = DR and Odds(1, 2) = AR", True),
        ("date = June 1941 and date before 1942 and date = 22 June 1941 and month = June", True),
        ("date before June 1941 or date after June 1941 or date > 1941-06-22", False),
    ],
)
def test_values(opening, text, expected):
    assert opening.evaluate(text) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 +", "the expression ends where a name or a number is wanted"),
        ("(1", "`)` is wanted"),
        ("1 < 2 < 3", "'< 3' stands"),
        ("Moral", "did you mean 'morale'?"),
        ("count(units where nation = Korks)", "did you mean 'Korsk'?"),
        ("count(units where type = armour)", "did you mean 'armor'?"),
        ('count(units where nation = "Narnia")', "there is no nation 'Narnia'"),
        ("count(units where in 9999)", "there is no hex '9999'"),
        ("count(units where id = ko-11)", "did you mean 'ko-1'?"),
        ("type = armor", "give the rule `for: unit`"),
        ("any(units where terrain = forest)", "write hex.terrain"),
        ("any(units where in forest)", "`hex.terrain = forest`"),
        ("any(units where type = armor or infantry)", "`type in (infantry, …)`"),
        ("any(units where adjacent to Arlburg)", "`within 1 hex of …`"),
        ("adjacent(Arlburg, 0101)", "`within 1 hex of …`"),
        ("1 < Morale < 3", "two comparisons"),
        ("yes && no", "write `and`"),
        ("Korsk + 1", "where a region"),
        ("Korsk = 1", "a nation cannot be compared with a number"),
        ("units > 2", "count( )"),
        ("not units", "any( )"),
        ("count(3)", "where a list is wanted"),
        ("count(enemies)", "give the rule a `for`"),
        ("Odds(1)", "looked up by ratio, roll"),
        ("Odds(1, 1) = EX", "there is no Odds 'EX'"),
        ("__import__('os')", "there is no table or function"),
        ("Korsk.__class__", "a nation has no"),
        ("(" * 50 + "1" + ")" * 50, "over the limit"),
        ("1" + " + 1" * 500, "over the limit"),
    ],
)
def test_mistakes(opening, text, said):
    with pytest.raises(RuleError) as raised, errors_at(Source("game.yaml")):
        opening.evaluate(text)
    assert said in f"{raised.value} {raised.value.error.hint}"


def test_what_is_not_known_stays_unknown_unless_something_else_decides(opening):
    for text in ("any(units)", "count(units) > 0 and yes", "1 / (turn - 2)"):
        with pytest.raises(Undecidable):
            opening.evaluate(text, turn=2)
    assert opening.evaluate("any(units) or turn = 2", turn=2) is True
    assert opening.evaluate("any(units) and turn = 1", turn=2) is False


@pytest.mark.parametrize("near", ["hex = this.hex", "within 2 of this", "nation = this.nation and big"])
def test_an_indexed_search_finds_what_a_plain_one_does(opening, near):
    for piece in opening.units:
        plain = opening.evaluate(f"units where no or ({near})", this=piece)
        assert opening.evaluate(f"units where {near}", this=piece) == plain


def test_a_long_list_that_differs_by_subject_is_indexed_to_the_same_effect(opening, monkeypatch):
    monkeypatch.setattr("hexwright.rules.evaluation.lists._SHORTEST_INDEXED", 0)
    for piece in opening.units:
        plain = opening.evaluate("enemies where no or within 3 hexes of this", this=piece)
        assert opening.evaluate("enemies where within 3 hexes of this", this=piece) == plain


VOCABULARY = """( ) , . + - * / = < >= 0 2 0603 units hexes places this it hex nation side steps stack big
enemies Korsk Eastmark Arlburg date 1941 none yes count( any( sum( zoc( trace( min( Odds( spare home"""
WORDS = [*sorted(KEYWORDS), *VOCABULARY.split()]


@given(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_a_value_or_a_mistake(opening, text):
    try:
        opening.evaluate(text, this=opening.units[0])
    except (ExpressionError, RuleError, Undecidable) as refusal:
        assert str(refusal)


def test_invalid_rule_is_at_its_own_line_and_once(tmp_path):
    found = report(
        tmp_path,
        """
        terms:
          heavy: typ = armor
          loop: 1 + loop
          turn: 3
        rules:
          One: {for: unit, require: heavy}
          Two: {for: unit, require: not heavy}
          Three:
            for: unit
            require: steps
        """,
    ).findings
    assert [(f.check, f.line - FIRST_LINE, f.message) for f in found] == [
        ("invalid-rule", 1, "nothing here is called 'typ'"),
        ("invalid-rule", 2, "loop depends on itself: loop → loop"),
        ("invalid-rule", 3, "the name 'turn' is taken"),
        ("invalid-rule", 9, "'steps' is a number, where yes or no is wanted"),
    ]


@pytest.mark.parametrize("form", ["t{0} + t{0}", "t{0}"])
def test_terms_cannot_be_piled_up_without_end(tmp_path, form):
    terms = "".join(f"\n  t{n + 1}: {form.format(n)}" for n in range(150))
    found = told(tmp_path, f"terms:\n  t0: 1{terms}\nrules:\n  R: {{require: t150 > 0}}")
    assert found and {check for check, _ in found} == {"invalid-rule"}


def test_deep_brackets_at_the_end_of_a_long_chain_of_terms_are_a_finding(tmp_path):
    terms = "".join(f"\n  t{n + 1}: t{n}" for n in range(66))
    found = told(tmp_path, f"terms:\n  t0: {'(' * 39}67{')' * 39}{terms}\nrules:\n  R: {{require: t66 > 0}}")
    assert found == [("invalid-rule", "with its terms and tables written out, this expression is too deep")]


def test_every_field_that_a_rule_may_name_can_be_read(opening):
    owners = {"": "", "this.": "unit", "this.hex.": "hex", "Arlburg.": "place", "Korsk.": "nation"}
    fields = opening.names.fields
    for prefix, owner in owners.items():
        for name, field in getattr(fields, f"of_{owner or 'game'}").items():
            value = opening.evaluate(prefix + name, this=opening.units[0])
            assert isinstance(value, Selection) == (field.type.kind == "list"), name


@pytest.mark.parametrize(
    ("condition", "values", "facts"),
    [
        ("steps > Morale", " (steps is 2; Morale is 7)", {"left_value": 2, "right_value": 7}),
        ("steps > 0 and 1 = steps / 4", " (steps / 4 is 1/2)", {"condition": "1 = steps / 4"}),
        ("hex = Korskgrad", " (hex is 0603)", {"left": "hex", "left_value": "0603"}),
        ("date before Jun 1941", " (date is 22 June 1941; Jun 1941 is June 1941)", {}),
        ("factors = 2-3-4", " (factors is 6-4-8)", {"left_value": "6-4-8"}),
        ("type in (infantry, cavalry)", "", {"condition": "type in (infantry, cavalry)"}),
    ],
)
def test_a_broken_rule_gives_the_values_that_it_compares(tmp_path, condition, values, facts):
    rule = f'rules: {{R: {{for: unit, when: id = ar-1, require: "{condition}"}}}}'
    [finding] = report(tmp_path, RULES + rule).findings
    assert finding.message.endswith(f"` does not hold{values}")
    assert finding.facts.items() >= {"rule": "R", "scenario": "Opening Moves", **facts}.items()


def test_a_misspelt_nation_of_a_roster_has_a_fix(tmp_path):
    [finding] = report(tmp_path, "statuses: {stance: {levels: {Wary: [Arland, Korks]}}}").findings
    assert finding.facts == {"kind": "nation", "name": "Korks"}
    assert (finding.fix.replacement, finding.span.column) == ("Korsk", 45)


@pytest.mark.parametrize(("table", "items"), [("units", "units"), ("opening", "units"), ("hexes", "hexes")])
def test_a_column_may_be_named_before_any_of_its_cells_is_filled(tmp_path, table, items):
    folder = with_rules(tmp_path, f"rules: {{R: {{count: {items} where fortified, max: 0}}}}")
    [path] = folder.rglob(f"{table}.csv")
    path.write_text(path.read_text("utf-8").replace("\n", ",Fortified\n", 1), "utf-8")
    assert FirstScenario(game(folder)).evaluate(f"count({items} where fortified)") == 0
