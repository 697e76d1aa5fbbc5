"""Conditions, numbers, facings and types in the rules."""

import pytest

from games import findings, game
from rulesets import FirstScenario
from typed import typed_game

SETUP = """foot,0202,,"Out of supply, Fatigue 2, reduced"
gun,0203,,Fired
tank,0204,,"facing SE, Disrupted"
spy,0505,,
wood,0506,,Spent
"""
RULES = "rules:\n  Fresh: {for: unit, require: TEST}\n"


@pytest.mark.parametrize(
    ("test", "ids"),
    [
        ("Disrupted", "tank"),
        ("out of supply", "foot"),
        ("Fired or it.Spent", "gun wood"),
        ("Fatigue > 1", "foot"),
        ("Ammo = 5", "gun"),
        ("Fatigue = none", "wood"),
        ("steps < full steps", "foot"),
        ("facing = 3 and facing direction = SE", "tank"),
        ("kind = tank", "tank spy"),
        ("kind = counter", "foot gun tank spy"),
        ("kind in (gun, block)", "gun wood"),
        ("piece type = tank", "tank"),
    ],
)
def test_units_are_chosen_by_their_state(tmp_path, test, ids):
    scenario = FirstScenario(game(typed_game(tmp_path, SETUP, more=RULES.replace("TEST", "yes"))))
    chosen = scenario.evaluate(f"units where {test}")
    assert [piece.placement.unit.id for piece in chosen] == ids.split()


@pytest.mark.parametrize(
    ("test", "meant"),
    [("not Disruptd", "disrupted"), ("Fatige < 3", "fatigue"), ("kind != tnak", "tank")],
)
def test_a_typo_is_caught(tmp_path, test, meant):
    (finding,) = findings(typed_game(tmp_path, SETUP, more=RULES.replace("TEST", test)))
    assert f"did you mean '{meant}'" in finding.hint.lower()


def test_a_table_may_go_by_kind(tmp_path):
    table = "tables: {Cost: {by: {sort: [gun, counter, block]}, rows: {gun: 5, counter: 2, block: 1}}}"
    scenario = FirstScenario(game(typed_game(tmp_path, SETUP, more=table)))
    assert [scenario.evaluate("Cost(kind)", this=unit) for unit in scenario.units] == [2, 5, 2, 2, 1]
