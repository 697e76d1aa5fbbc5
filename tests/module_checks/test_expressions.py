"""Expressions are judged as the engine judges them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.modules import check_module
from hexwright.checks.modules.functions import find_bad_calls
from hexwright.vassal.beanshell import read_beanshell
from support import DATA

CASES = DATA / "modules"
# Recorded from VASSAL 3.7.26. tests/engine/test_beanshell.py asks it again.
VERDICTS = json.loads((DATA / "beanshell" / "verdicts.json").read_text("utf-8"))
# The engine refuses these, and they are not found.
MISSED = {"Size / 0", 'String.format("a")', "Integer.toString(Size)"}


def passes(expression):
    reading = read_beanshell(f"{{{expression}}}")
    return not reading.slip and not find_bad_calls(reading, {"Nation", "Size", "Ready"})


def test_the_verdicts_are_the_engines():
    assert {text for text, verdict in VERDICTS.items() if passes(text) != verdict} == MISSED


@pytest.mark.parametrize(
    "expression",
    [
        "",
        "$My Name$ == 1",
        "Size $Sign$ 2",
        "Hits$Side$ > $sum(Size)$",
        "0909",
        "class",
        r'"a\d"',
        "(" * 9999,
    ],
    ids=lambda text: text[:20],
)
def test_what_the_engine_fills_in_or_never_parses_is_let_be(expression):
    assert passes(expression)


def test_names_and_constants_are_listed_with_their_places():
    text = r'{"Main"==CurrentMap && 2 < GetProperty("Hit Points") + Sum("Size", "{Side==\"Red\"}", "Aid")}'
    reading = read_beanshell(text)
    assert [(each.role, text[each.start : each.end]) for each in reading.mentions] == [
        ("property", "CurrentMap"),
        ("property", "Hit Points"),
        ("property", "Size"),
        ("map", "Aid"),
        ("property", "Side"),
    ]
    assert reading.own_properties == {"CurrentMap", "Hit Points"}
    assert [(each.property, each.operator, text[each.start : each.end]) for each in reading.comparisons] == [
        ("CurrentMap", "==", "Main"),
        ("Side", "==", "Red"),
    ]


def test_a_filter_in_quotes_is_judged_too():
    assert read_beanshell(r'{Count("{Side = \"Red\"}")}').slip.kind == "assignment"


@given(st.lists(st.sampled_from([*"()[]{}\"'\\$?:.,=!<+-1a ;", "new ", "int", "Sum", "&&", "instanceof "])))
def test_any_text_can_be_read(pieces):
    reading = read_beanshell("{" + "".join(pieces) + "}")
    assert not (reading.slip and reading.properties)


def test_six_mistakes_are_six_findings():
    findings = check_module(CASES / "beanshell-misses" / "mod").findings
    assert [
        (f.check, f.facts.get("token") or f.facts.get("function") or f.facts["property"]) for f in findings
    ] == [
        ("beanshell-syntax", "="),
        ("beanshell-syntax", "'Red'"),
        ("beanshell-syntax", "?"),
        ("unknown-function", "GetProprty"),
        ("undefined-property", "CurrentMpa"),
        ("undefined-property", "CurrentLocation"),
    ]


@pytest.mark.parametrize("case", ["engine-properties-unknown/mod", "idle-field-is-error/module"])
def test_what_works_in_the_engine_is_not_reported(case):
    assert check_module(CASES / case).findings == ()


def test_a_stack_viewers_filter_is_always_read():
    (found,) = check_module(CASES / "mouse-over-filter-unchecked" / "module").findings
    assert (found.check, found.facts["token"]) == ("beanshell-syntax", ")")
