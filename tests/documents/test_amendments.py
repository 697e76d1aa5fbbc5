"""Corrections, paired with the characters that they change."""

import pytest

from hexwright.documents.amendments import pair_corrections
from rulebooks import ERRATA, RULES, read

BOOK = """# Rules

## 4.1 Movement

A unit has 3 movement points. A river costs 3 more, and a unit’s move ends there.

## 4.2 Stacking

A hex holds three (3) units. Leaders are free.

## 6.0 Winning

The Reds win decisively on 40 or less.
"""


def pair(folder, errata, book=BOOK):
    return pair_corrections([read(folder, book, "rules.md"), read(folder, errata, "errata.md")])


def show(amendment):
    """The corrected block, with the change in brackets."""
    block, start, end = amendment.passage
    text = amendment.book.blocks[block].text
    return f"{text[:start]}[{text[start:end]}>{amendment.new}]{text[end:]}"


@pytest.mark.parametrize(
    ("erratum", "corrected"),
    [
        ('- 4.2 – Change "Leaders are free" to "Leaders count".', "[Leaders are free>Leaders count]."),
        ("- 4.2 – A hex holds 4 units, not 3.", "holds [three (3)>4] units"),
        ("4.2 A hex holds 4 units, not 3.", "holds [three (3)>4] units"),
        ("## Stacking\n\nA hex holds 4 units, not 3.", "holds [three (3)>4] units"),
        ("- 4.1 – A river costs 2, not 3.", "river costs [3>2] more"),
        ('- 4.1 (first sentence) – Change "3" to "5".', "has [3>5] movement"),
        ('- 4.1 – Delete "and a unit\'s move ends there".', "[and a unit’s move ends there>]."),
        ('- 4.2 – Add "Guns count double."', "free.[> Guns count double.]"),
        ("The Reds win decisively on 49 or less, not 40 or less.", "on [40>49] or less"),
    ],
)
def test_a_correction_is_paired_with_what_it_changes(tmp_path, erratum, corrected):
    [amendment] = pair(tmp_path, f"# Errata\n\n{erratum}\n")
    assert corrected in show(amendment)


@pytest.mark.parametrize(
    ("erratum", "outcome"),
    [
        ('4.1 – Change "3" to "5".', "unplaced"),
        ("4.2 – Leaders should be 2.", "unplaced"),
        ('4.2 – Change "cost one" to "are free".', "made"),
        ('4.2 – Change "are" to "are free".', "made"),
        ('4.2 – Change "five guns" to "six guns".', "no wording"),
        ('4.7 – Change "five guns" to "six guns".', "no section"),
    ],
)
def test_a_correction_that_cannot_be_placed_changes_nothing(tmp_path, erratum, outcome):
    [amendment] = pair(tmp_path, f"# Errata\n\n- {erratum}\n")
    assert (amendment.outcome, amendment.passage) == (outcome, None)


def test_the_later_of_two_corrections_of_one_passage_counts(tmp_path):
    first, second = pair(tmp_path, "# Errata\n\n- 6.0 – It is 45, not 40.\n- 6.0 – It is 49, not 40.\n")
    assert (first.passage, second.new) == (None, "49")


def test_corrections_of_another_game_are_not_made_here(tmp_path):
    strangers = "".join(f'- 4.1 – Change "gun {letter}" to "horse".\n' for letter in "abcd")
    paired = pair(tmp_path, f'# Errata\n\n{strangers}- 4.2 – Change "are" to "were".\n')
    assert {amendment.outcome for amendment in paired} == {"other book"}


def test_the_sample_errata_fit_their_book(tmp_path):
    paired = pair_corrections([read(tmp_path, RULES), read(tmp_path, ERRATA, "errata.md")])
    assert [(each.target, each.outcome) for each in paired] == [
        (number, "placed") for number in ("4.2", "6.1", "5.3")
    ]
