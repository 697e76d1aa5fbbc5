"""A text that was not understood gives notes and says why. A few slips in a sound one are still warned of."""

import re

import pytest

from hexwright.checks.documents import check_documents
from rulebooks import RULES, edited, findings, loud, read

NUMBERS = [f"{chapter}.{rule}" for chapter in range(1, 9) for rule in range(5)]
LINES = [
    f"{number} Title\nA unit moves under rule {NUMBERS[(at + 7) % 40]}, as the {at} other units around it do."
    for at, number in enumerate(NUMBERS)
]
BOOK = "\n".join(LINES)


def doubt(tmp_path, text, check):
    """What the note says, in a text whose findings of this check are all notes."""
    found = findings(tmp_path, text)
    assert check in {finding.check for finding in found}
    assert loud(found) == []
    [note] = [finding for finding in found if finding.check == "unclear-structure"]
    return note.message


def test_a_few_slips_are_not_doubted(tmp_path):
    text = edited("3.2 Title", "3.1 Title", BOOK).replace("rule 5.", "rule 5.9", 2)
    found = findings(tmp_path, text)
    assert [finding.check for finding in found] == [finding.check for finding in loud(found)]
    assert sorted(finding.check for finding in found) == [*["dangling-reference"] * 3, "duplicate-section"]


def test_many_references_that_lead_nowhere(tmp_path):
    text = re.sub(r"(rule .\.[12])", r"\1.1", BOOK)
    assert "16 of the 40 sections" in doubt(tmp_path, text, "dangling-reference")


def test_headings_that_were_lost(tmp_path):
    text = re.sub(r"[1-6]\.2 Title\n|7\.4 Title\n", "", BOOK)
    assert "6 sections that it cites seem to have lost" in doubt(tmp_path, text, "dangling-reference")


def test_pages_that_are_out_of_order(tmp_path):
    text = "\n".join(LINES[at ^ 1] if 10 <= at < 30 else line for at, line in enumerate(LINES))
    assert "of 40 section numbers" in doubt(tmp_path, text, "misplaced-section")


def test_columns_that_were_mixed(tmp_path):
    scraps = "".join(f"\n\nof the {n} units that it may not enter while they stand." for n in range(8))
    text = edited("3.2 Title", "3.1 Title", BOOK) + scraps
    assert "8 of 48 paragraphs start in mid-sentence" in doubt(tmp_path, text, "duplicate-section")


def test_a_poor_scan(tmp_path):
    words = " ".join(f"ar{letter}und" for letter in "abcdefghijklmnpqrstuv")
    text = edited("3.2 Title", "3.1 Title", BOOK) + f"\nIt goes {words}."
    assert "21 words are one letter away" in doubt(tmp_path, text, "duplicate-section")


def test_answers_that_were_lost(tmp_path):
    text = "".join(f"Q: May {n} units move?\n" for n in range(6))
    assert "6 questions" in doubt(tmp_path, text, "unanswered-question")


def test_lists_that_were_lost(tmp_path):
    text = "".join(f"1.{n} Title\nThese {n} limits hold for it:\n" for n in range(1, 7))
    assert "6 lists" in doubt(tmp_path, text, "empty-lead-in")


@pytest.mark.parametrize("opening", ["\n7,l Victory Points", "\nand so 7.1 Victory Points"])
def test_a_target_that_is_in_the_text_but_was_not_read(tmp_path, opening):
    [finding] = findings(tmp_path, edited("\n7.1 Victory Points", opening))
    assert (finding.check, finding.severity) == ("dangling-reference", "note")
    assert finding.related[0].line == RULES.splitlines().index("7.1 Victory Points") + 1


def test_a_reference_that_gives_a_title_is_not_its_own_target(tmp_path):
    [finding] = findings(tmp_path, edited("points for it.", "points for it, as in 5.4 Rest."))
    assert (finding.check, finding.severity) == ("dangling-reference", "warning")


def test_errata_are_not_blamed_for_a_rulebook_that_lost_its_headings(tmp_path):
    rules = read(tmp_path, re.sub(r"[1-6]\.2 Title\n", "", BOOK))
    errata = read(tmp_path, "Errata\nRoads are slow (see 3.1, 3.2 and 3.3).", "errata.txt")
    [finding] = [f for f in check_documents([rules, errata]).findings if f.file == "errata.txt"]
    assert (finding.message, finding.severity) == ("there is no section 3.2 in rules.txt", "note")


def test_a_lost_section_that_is_cited_often_gives_one_warning(tmp_path):
    found = findings(tmp_path, re.sub(r"rule 2\..", "rule 2.7", BOOK))
    assert [finding.severity for finding in found] == ["warning", *["note"] * 4]
    assert found[0].message == "there is no section 2.7, which is cited 5 times"


def test_labels_in_lower_case_are_not_scraps(tmp_path):
    labels = "".join(f"\n\nfort {n}: it holds one unit, which may not leave it again." for n in range(8))
    assert findings(tmp_path, BOOK + labels) == ()
