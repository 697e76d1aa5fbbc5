"""The characters that a finding is about, its facts, and the fix for a wrong reference."""

import pytest

from hexwright.checks.documents import check_documents
from rulebooks import FORMATS, RULES, edited, findings, read

STACKING = "4.1 Movement\n{}\n4.2 Stacking\nA hex holds three units.\n"


def spanned(text, finding):
    span, lines = finding.span, text.split("\n")
    assert span.line == finding.line
    lines = lines[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    return "\n".join(lines)[span.column - 1 :]


def fixed(text, finding):
    span, lines = finding.span, text.split("\n")
    line = lines[span.line - 1]
    lines[span.line - 1] = line[: span.column - 1] + finding.fix.replacement + line[span.end_column - 1 :]
    return "\n".join(lines)


@pytest.mark.parametrize("name", ["plain.txt", "wrapped.txt", "rules.md"])
@pytest.mark.parametrize(
    ("old", "new", "characters", "facts"),
    [
        ("4.2.2 Caravans", "4.2.1 Caravans", "4.2.1", {"number": "4.2.1", "other": "Leaders"}),
        ("6.2 Poisoned", "9.2 Poisoned", "9.2", {"number": "9.2", "before": "6.1"}),
        ("victory (7.1)", "victory (7.4)", "7.4", {"number": "7.4", "count": 1}),
        ("has three phases", "has four phases", "four phases", {"stated": 4, "count": 3}),
        ("three (3)", "three (4)", "three (4)", {"in_words": 3, "in_figures": 4}),
        ("3 = 7", "3 = 8", "2 + 2 + 3 = 8", {"result": 7}),
        ("2 + 2 + 3 = 7", "8 (2 + 2 + 3)", "8 (2 + 2 + 3)", {"result": 7}),
        ("On or after", "After", "After Turn 5", {"value": "Turn 5"}),
        ("toward Tamaresk", "toward Tamarresk", "Tamarresk", {"name": "Tamarresk", "usual": "Tamaresk"}),
        ("A: No.\n", "", None, {}),
    ],
)
def test_a_finding_has_its_characters_and_facts(tmp_path, name, old, new, characters, facts):
    text = FORMATS[name](edited(old, new))
    [finding] = findings(tmp_path, text, name)
    assert " ".join(spanned(text, finding).split()) == (characters or finding.facts["question"])
    assert facts.items() <= finding.facts.items()


@pytest.mark.parametrize(
    ("name", "line", "column"),
    [
        ("rules.txt", "\t-  Obey   stacking (4.3).", 22),
        ("rules.txt", "Cafe\u0301s obey stacking (4.3).", 23),
        ("rules.txt", "Obey version 14.3 of stacking (4.3).", 32),
        ("rules.md", "> **Obey** *stacking* (4.3).", 24),
    ],
)
def test_columns_are_those_of_the_line_as_typed(tmp_path, name, line, column):
    text = STACKING.format(line)
    [finding] = findings(tmp_path, text, name)
    assert (finding.span.column, spanned(text, finding)) == (column, "4.3")


def test_a_span_may_run_over_a_line_break(tmp_path):
    text = "Example: The two units in the hex attack with 4 +\n3 = 8, and so they win the battle.\n"
    [finding] = findings(tmp_path, text)
    assert spanned(text, finding) == "4 +\n3 = 8"


def test_there_is_no_span_where_markup_leaves_a_doubt(tmp_path):
    [finding] = findings(tmp_path, STACKING.format("Obey stacking ([4.3](#4.3))."), "rules.md")
    assert (finding.line, finding.span) == (2, None)


def test_a_question_is_placed_at_its_label(tmp_path):
    [finding] = findings(tmp_path, "Q:\nMay it move?\nQ: May it fire?\nA: No.\n")
    assert (finding.line, finding.span) == (1, None)


@pytest.mark.parametrize(
    "text",
    [
        STACKING.format("It must obey stacking (4.3)."),
        STACKING.format("For stacking, see 00.00."),
        "[114.0] Forts\n[114.1] Building: Pay one.\n[114.2] Losing: As building (144.1).\n",
    ],
)
def test_a_certain_correction_is_a_fix_that_mends_the_text(tmp_path, text):
    [finding] = findings(tmp_path, text)
    assert findings(tmp_path, fixed(text, finding)) == ()


@pytest.mark.parametrize(
    "line",
    [
        "It must obey the limit on units in a hex (4.3).",  # nothing names the section
        "It must obey stacking (4.77).",  # its number is no slip for this one
    ],
)
def test_a_likely_correction_is_only_a_hint(tmp_path, line):
    [finding] = findings(tmp_path, STACKING.format(line))
    assert (finding.severity, finding.fix) == ("warning", None)


def test_a_fix_in_another_format_has_no_characters_to_replace(tmp_path):
    [finding] = findings(
        tmp_path, FORMATS["rules.docx"](edited("stacking (4.2)", "stacking (4.7)")), "a.docx"
    )
    assert (finding.span, finding.fix.description, finding.fix.replacement) == (None, "write '4.2'", None)


def test_errata_are_fixed_from_their_rulebook(tmp_path):
    errata = "Errata\nLeaders count for stacking (4.7), as in 4.1, 5.1 and 5.2.\n"
    [finding] = check_documents([read(tmp_path, RULES), read(tmp_path, errata, "errata.txt")]).findings
    assert fixed(errata, finding) == errata.replace("4.7", "4.2")


def test_a_text_that_was_misread_gets_no_fixes(tmp_path):
    text = STACKING.format("It must obey stacking (4.3). See 4.51, 4.52, 4.53 and 4.54.")
    note, *dangling = findings(tmp_path, text)
    assert (note.check, note.facts["sections_not_found"]) == ("unclear-structure", 5)
    assert [finding.fix for finding in dangling] == [None] * 5


def test_numbers_that_sort_alike_are_listed_in_one_order(tmp_path):
    [finding] = findings(tmp_path, "Errata\nSee 9.14, 20.00, 9.1.4, 20.0, 7.31 and 7.3.1.\n")
    assert finding.facts["numbers"] == ("7.3.1", "7.31", "9.1.4", "9.14", "20.0", "20.00")
