import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import check_game
from hexwright.rules.domains import is_in_band, read_domain
from hexwright.rules.errors import ExpressionError
from rulesets import report, told, with_rules
from support import run

BUDGET = """
budgets:
  Fuel:
    choices: {spring: 1 to 3, summer: 2 to 3}
    require: {a push: spring + summer >= 4}
    total: 4 + Bonus(spring)
    remainder: autumn
tables:
  Bonus: {by: {spent: number}, rows: {1: 0, 2: 1, 3: 0, 4 or more: 9}}
"""


def table(by, rows):
    return f"tables:\n  T:\n    by: {{{by}}}\n    rows: {{{rows}}}"


@pytest.mark.parametrize(
    ("by", "rows", "check", "message"),
    [
        ("n: 1 to 1000000000", "under 5: a, 7+: b", "table-gap", "T has no row for n = 5 to 6"),
        ("n: -3 to 3", "-3 to -1: a, 1-3: b", "table-gap", "T has no row for n = 0"),
        (
            "d: January 1941 to 1943",
            "before May 1942: a, after 1942: b",
            "table-gap",
            "T has no row for d = May 1942 to December 1942",
        ),
        (
            "w: [wet, dry], n: 1 to 2",
            '"wet, any": a, "dry, 1": b',
            "table-gap",
            "T has no row for w = dry, n = 2",
        ),
        ("n: 1 to 9", "5 or less: a, 4 or more: b", "table-overlap", "T gives both a and b for n = 4 to 5"),
        ("n: 1 to 6", "1 to 6: a, 7: b", "unreachable-row", "the row '7' of T can never apply"),
        ("n: 1 to 6", "any: a, otherwise: b", "unreachable-row", "the row 'otherwise' of T can never apply"),
        ("n: 1 to 6", "6 to 1: a", "invalid-rule", "'6 to 1' ends before it begins"),
        ("w: [wet, dry]", "damp: a", "invalid-rule", "'damp' is not something that w can be"),
        ("n: lots", "1: a", "invalid-rule", "'lots' does not say what n can be"),
        ("n: 1 to 2", "1: a, 2: = n + 1", "invalid-rule", "this row gives a number, but others a word"),
    ],
)
def test_tables(tmp_path, by, rows, check, message):
    assert told(tmp_path, table(by, rows)) == [(check, message)]


def test_rows_that_overlap_and_agree_are_sound(tmp_path):
    assert told(tmp_path, table("n: 1 to 9", "1 or 3 or less: a, 3 to 4: a, otherwise: b")) == []


def test_what_is_too_large_is_not_proved_and_not_sampled(tmp_path):
    words = f"[{', '.join(f'w{n}' for n in range(50))}]"
    rules = table(f"a: {words}, b: {words}, c: {words}", '"w1, w1, w1": x')
    rules += "\nbudgets:\n  B: {choices: {x: 1 to 1000, y: 1 to 1000}, total: 0}"
    found = report(tmp_path, rules)
    assert [(f.check, f.severity) for f in found.findings] == [
        ("unproved-table", "warning"),
        ("unjudged-rule", "warning"),
    ]
    reasons = {s.check: s.reason for s in found.skipped}
    assert reasons["table-gap"].startswith("not proved: T has 125,000 cases")
    assert reasons["budget-overspend"].startswith("not proved: B has 1,000,000 plans")


BANDS = st.sampled_from(["{}", "{} or less", "over {}", "{}+", "under {}", "{0} to 1{0}", "{}.5 or more"])


@given(st.lists(st.builds(str.format, BANDS, st.integers(0, 9)), max_size=5))
def test_all_values_of_a_piece_fare_alike(texts):
    numbers = read_domain("n", ["0 to 25"])
    bands = [numbers.read_band(text) for text in texts]
    cut = numbers.cut_at(bands)
    assert [n for low, high in cut for n in range(low, high + 1)] == list(range(26))
    for low, high in cut:
        assert len({tuple(is_in_band(n, band) for band in bands) for n in range(low, high + 1)}) == 1


@given(st.text("0123456789-+/. <>=toranyJuly", max_size=14), st.sampled_from(["1 to 9", "1941 to May 1945"]))
def test_any_text_is_a_band_or_a_mistake(text, span):
    try:
        assert all(low <= high for low, high in read_domain("n", [span]).read_band(text))
    except ExpressionError as mistake:
        assert str(mistake)


def test_budget_overspend_dead_end_and_budget_plans(tmp_path):
    assert sorted((f.check, f.message) for f in report(tmp_path, BUDGET).findings) == [
        (
            "budget-overspend",
            "2 of the 5 plans that meet the requirements of Fuel overspend, down to -2 after 3, 3",
        ),
        ("budget-plans", "Fuel has 6 plans: 5 meet the requirements and 3 are legal, leaving 0 to 1"),
        ("dead-end", "Fuel has 1 position with no legal way on, such as 3"),
        ("unreachable-row", "the row '4 or more' of Bonus can never apply"),
    ]


@pytest.mark.parametrize(
    ("plan", "code", "said"),
    [
        ("2 2", 0, "Legal: it spends 4 of 5, so autumn is 1."),
        ("2,2,3", 1, "autumn must be 1, not 3"),
        ("1", 0, "Next, summer can be 3."),
        ("3", 1, "every way to finish it overspends"),
        ("1 2", 1, "it fails a push"),
        ("-1 2", 1, "spring is -1, but must be 1 to 3"),
        ("two", 2, "'two' is not a whole number"),
        ("1 2 3 4", 2, "Fuel has 2 choices"),
    ],
)
def test_a_players_plan(tmp_path, plan, code, said):
    result = run("rules", "plan", with_rules(tmp_path, BUDGET), *plan.split())
    assert (result.exit_code, said in result.output) == (code, True), result.output


def test_failed_example(tmp_path):
    examples = """examples:
  Right: {given: {spring: 2, summer: 2}, expect: autumn = 1}
  Wrong: {given: {spring: 2, summer: 3}, expect: autumn = 1}
  Short: {given: {spring: 2}, expect: autumn = 1}
  Lost: {scenario: Closing Moves, expect: yes}
"""
    assert [
        f for f in told(tmp_path, BUDGET + examples) if f[0] in ("failed-example", "unknown-scenario")
    ] == [
        ("failed-example", "the example 'Wrong' fails: `autumn = 1` does not hold (autumn is 0)"),
        (
            "failed-example",
            "the example 'Short' fails: `autumn = 1` cannot be worked out: no value is given for summer",
        ),
        ("unknown-scenario", "there is no scenario 'Closing Moves'"),
    ]


def test_unknown_citation_and_uncovered_sections(tmp_path):
    folder = with_rules(tmp_path, "documents: rules.md\nterms:\n  a: {means: 1, cite: [1.1, Supply, 1.4]}")
    text = (
        "# Rules\n\n## 1.0 Play\n\n### 1.1 Moving\n\nMove.\n\n### 1.2 Combat\n\nFight.\n\n### 1.3 Supply\n\n"
    )
    text += "Eat.\n"
    (folder / "rules.md").write_text(text, "utf-8")
    assert [(f.check, f.severity, f.message) for f in check_game(folder).report.findings] == [
        ("unknown-citation", "error", "there is no section '1.4'"),
        ("uncovered-sections", "note", "no rule covers 1 of its 3 sections: 1.2"),
    ]
