"""Worked examples with a position, a battle or a result of their own."""

import pytest

from assaults import assault, said
from games import game

BRIDGEHEAD = "scenario: The Bridgehead, battle: {from: [0402, 0403], to: ostheim, "
DUEL = "setup: {w-1: 0101, O-1: {hex: 0102, state: reduced}}"
HITS = "combat: {hits: 6}\n"
VICTORY = """victory:
  Campaign:
    points: {Army: count(units where side = this)}
    levels: {0 or less: Red wins, 1 or more: Blue wins}
    outright: {Rout: count(units where side = Red) = 0}
"""


def messages(tmp_path, example, more=""):
    return [message for *_, message in said(assault(tmp_path, f"{more}examples:\n  E: {{{example}}}"))]


@pytest.mark.parametrize(
    ("example", "more"),
    [
        (BRIDGEHEAD + 'attack: 9.5, defence: 6, column: "3:2", roll: +0, chances: {dr: 1/2, AE: 0}}', ""),
        (BRIDGEHEAD + "chances: {EX: 17%, AR: 33.3 %}}", ""),
        (DUEL + ", battle: {from: 0101, to: 0102, attack: 7, defense: 2}, expect: count(units) = 2", ""),
        (
            DUEL + ", battle: {from: 0102, to: 0101, chances: {1: 1/6}, defender_chances: {4 hits: 1/1296}}",
            HITS,
        ),
        ("scenario: The Bridgehead, setup: {w-1: 0101}, expect: points(Blue) = 1, victory: rout", VICTORY),
        (DUEL + ", victory: Red wins", VICTORY),
        (DUEL + ", this: O-1, expect: reduced and count(units where side != this.side) = 1", ""),
        ("setup: {}, expect: count(units) = 0", ""),
    ],
)
def test_a_true_example_passes(tmp_path, example, more):
    assert messages(tmp_path, example, more) == []


@pytest.mark.parametrize(
    ("example", "more", "problem"),
    [
        (BRIDGEHEAD + 'attack: 13, column: "2:1"}', "", "the attack is 9 1/2, not 13"),
        (BRIDGEHEAD + 'column: "2:1"}', "", "the column is 3:2, not 2:1"),
        (BRIDGEHEAD + "chances: {EX: 16%}}", "", "the chance of EX is 1/6, not 16%"),
        (BRIDGEHEAD + "chances: {XX: 1/6}}", "", "the chance of XX is 0, not 1/6"),
        (BRIDGEHEAD + "attack: lots}", "", "'lots' should be a number"),
        (BRIDGEHEAD + "atack: 9.5}", "", "atack"),
        (DUEL + ", battle: {from: 0101, to: 0102, chances: {0: 1}}", HITS, "the chance of 0 hits is"),
        (DUEL + ", battle: {from: 0101, to: 0103}", "", "there are no units in 0103"),
        (DUEL + ", battle: {from: 0101, to: Nowhere}", "", "'Nowhere' is no hex or place"),
        (DUEL + ", battle: {from: 0101, to: 0102}", "combat:\n", "a battle needs the game's `combat`"),
        ("battle: {from: 0101, to: 0102}", "", "a battle needs units"),
        ("setup: {w-9: 0101}, expect: count(units) = 1", "", "w-9"),
        ("setup: {w-1: 9999}, expect: count(units) = 1", "", "9999"),
        ("setup: bridgehead.csv, expect: count(units) = 1", "", "is not a file or a list"),
        (DUEL + ", this: w-2, expect: reduced", "", "w-2 is not in play"),
        (DUEL + ", this: w-99, expect: reduced", "", "w-99"),
        (DUEL, "", "needs `expect`, `battle` or `victory`"),
        (DUEL + ", victory: Blue wins", VICTORY, "the result is Red wins, not Blue wins"),
        (DUEL + ", victory: Bleu wins", VICTORY, "Bleu wins"),
        (DUEL + ", victory: Blue wins", "", "no entry under `victory`"),
        (DUEL + ", victory: Red wins", VICTORY.replace("side = this", "sdie = this"), "sdie"),
    ],
)
def test_a_false_or_faulty_example_is_one_finding(tmp_path, example, more, problem):
    [message] = messages(tmp_path, example, more)
    assert problem in message


def test_a_position_of_its_own_is_no_scenario(tmp_path):
    folder = assault(tmp_path, f"examples:\n  E: {{{DUEL}, scenario: The Bridgehead, expect: yes}}")
    assert [len(scenario.placements) for scenario in game(folder).scenarios] == [8]


def test_several_faulty_examples_are_not_taken_for_one_slip(tmp_path):
    yaml = "examples:\n  A: {expect: yes, given: 3}\n  B: {expct: yes}\n  C: {battle: {from: [], to: 0101}}"
    assert [check for check, *_ in said(assault(tmp_path, yaml))] == [
        "invalid-value",
        "unknown-key",
        "invalid-value",
    ]
