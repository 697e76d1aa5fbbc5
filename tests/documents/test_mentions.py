"""What documents name, looked up in the game; and errata against their rulebook."""

import pytest

from games import check_game, write_game
from hexwright.checks.documents import check_documents
from rulebooks import read

GAME = """maps: {Main: {grid: {columns: 4, rows: 4, orientation: flat, shifted: even}, places: places.csv}}
calendar: {turns: 8}
units: u.csv
scenarios: {S: u.csv}
documents: [rules.md, errata.md]
"""
UNITS = "id,name,factors,hex,turn\na,3rd Brigade,1-4,0101,\nb,9th Tanks,6-6,0202,2\n"
CHECKS = ("unknown-mention", "contradicted-mention", "misfit-correction")


def check(folder, text, errata="None are known."):
    write_game(folder, GAME, u=UNITS, places="name,hex\nArlburg,0101\nConstanta,0404\n")
    (folder / "rules.md").write_text(f"# Rules\n\n## 1.0 Play\n\n{text}\n\n## 2.0 End\n\nIt ends.\n", "utf-8")
    (folder / "errata.md").write_text(f"# Errata\n\n{errata}\n", "utf-8")
    return [finding for finding in check_game(folder).report.findings if finding.check in CHECKS]


@pytest.mark.parametrize(
    ("text", "right", "wrong", "message"),
    [
        ("The guards set up in hex @.", "0303", "0909", "hex 0909 is not on the map"),
        ("Supply comes from 0101, 0102 or @.", "0103", "0105", "hex 0105 is not on the map"),
        ("Forts stand in hexes 0101 through @.", "0104", "0120", "hex 0120 is not on the map"),
        ("The game ends after turn @.", "eight", "nine", "there is no turn 9; the last is 8"),
        ("Snow falls on the @ turn.", "8th", "12th", "there is no turn 12; the last is 8"),
        ("Stay near the walls of Arlburg (@).", "0101", "0102", "Arlburg is at 0102 here, and at 0101 in"),
        ("The 9th Tanks (@) are quick.", "6-6", "6-8", "9th Tanks is a 6-8 here, and a 6-6 in the game"),
        ("The 9th Tanks arrive on turn @.", "2", "3", "no scenario gives 9th Tanks the turn 3"),
        ("The 3rd Brigade sets up in @.", "Arlburg", "Constanta", "gives 3rd Brigade the hex Constanta"),
        ("The @ Brigade sets up in 0101.", "3rd", "4th", "the game has no unit '4th Brigade'"),
        ("Ships sail to @ in spring.", "Constanta", "Constatna", "the game has no place 'Constatna'"),
    ],
)
def test_what_is_named_is_looked_up(tmp_path, text, right, wrong, message):
    assert check(tmp_path, text.replace("@", right)) == []
    [finding] = check(tmp_path, text.replace("@", wrong))
    assert message in finding.message
    assert (finding.file, finding.line) == ("rules.md", 5)


@pytest.mark.parametrize(
    "text",
    [
        "The war began in 1941, and cost 2500 lives.",
        "The guns opened fire at 0630 hours, and had stopped at 0900.",
        "The barrage lasts from 0615 to 0745 hrs.",
        "If Blue agrees, the 9th Tanks arrive on turn 3.",
        "### Variants\n\nThe 9th Tanks arrive on turn 3.",
        "Each turn 20 points are spent.",
        "See the table of Contents.",
        "The ford lies south of Arlburg (0102).",
        "The 9th Tanks may arrive on turn 3.",
        "The 9th Tanks begin to run dry on turn 5.",
        "Example: the 9th Tanks arrive on turn 3.",
    ],
)
def test_what_only_looks_like_a_mention_is_passed_over(tmp_path, text):
    assert check(tmp_path, text) == []


def test_many_hexes_off_the_map_are_one_finding(tmp_path):
    [finding] = check(tmp_path, "Forts are in hexes 0901, 0902, 0903, 0904, 0905 and 0906.")
    assert finding.facts["count"] == 6


def test_errata_have_the_last_word(tmp_path):
    assert check(tmp_path, "The fort is in hex 0909.", '1.0: Change "0909" to "0404".') == []
    assert check(tmp_path, "The 9th Tanks arrive on turn 3.", "The 9th Tanks arrive on turn 2.") == []
    [finding] = check(tmp_path, "The 9th Tanks arrive on turn 2.", "The 9th Tanks arrive on turn 3.")
    assert finding.file == "errata.md"
    assert "rules draft" in finding.hint


@pytest.mark.parametrize(
    ("other", "severities"), [("A4827", []), ("B4827", ["warning"]), ("A4828", ["note"])]
)
def test_a_book_alone_must_keep_a_place_in_one_hex(tmp_path, other, severities):
    book = read(tmp_path, f"1.1 Ports\nShips use Derna (A4827).\n\nWhoever holds Derna ({other}) wins.")
    findings = check_documents([book]).findings
    assert [each.severity for each in findings if each.check == "contradicted-mention"] == severities


@pytest.mark.parametrize(
    ("erratum", "found"),
    [
        ('1.0: Change "three units" to "two units".', []),
        ('1.0: Change "four units" to "three units".', []),
        ('2.0: Change "three units" to "two units".', [("warning", "those words are in 1.0 Play")]),
        ('1.0: Change "six hexes" to "five hexes".', [("warning", None)]),
        ('1.0: Delete "at night".', [("note", None)]),
        ("\n\n".join(f'1.0: Change "ship {n}" to "boat {n}".' for n in "ABCD"), [("note", None)]),
    ],
)
def test_an_erratum_must_fit_its_rulebook(tmp_path, erratum, found):
    findings = check(tmp_path, "A hex holds three units.", erratum)
    assert [(each.severity, each.hint) for each in findings] == found


def test_an_erratum_is_quoted_whole(tmp_path):
    erratum = "The 9th Tanks arrive on Turn 5 instead of Turn 2."
    [finding] = check(tmp_path, "It begins.", erratum)
    assert finding.facts["sentence"] == erratum
