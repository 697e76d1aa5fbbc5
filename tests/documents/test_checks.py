"""Each check, on a sound rulebook with one thing broken; then on single sentences."""

from itertools import cycle

import pytest

from hexwright.checks.documents import check_documents
from rulebooks import ERRATA, FORMATS, RULES, edited, findings, loud, read

PURSUIT = "The winner may advance into the empty hex under 4.1-4.2, but pays no points for it.\n"
CASES = "- It would break the rule on stacking (4.2).\n- It would enter a hex that the enemy holds.\n"
DEFECTS = [
    ("duplicate-section", "5.3 Pursuit", "5.2 Pursuit", "5.2 is also", "5.3"),
    ("duplicate-section", "4.2.2 Caravans", "4.2.1 Caravans", "4.2.1 is also", "4.2.2"),
    ("misplaced-section", "6.2 Poisoned", "9.2 Poisoned", "9.2 is out of order", "6.2"),
    ("misplaced-section", "8.0 Questions", "17.2 Questions", "17.2 is out of order", "7.2"),
    ("dangling-reference", "victory (7.1)", "victory (7.4)", "no section 7.4", "7.1"),
    ("dangling-reference", "stacking (4.2)", "stacking (14.2)", "no section 14.2", "4.2"),
    ("dangling-reference", "4.1-4.2", "4.1-4.7", "no section 4.7", ""),
    ("repeated-passage", PURSUIT, PURSUIT * 2, "words are repeated", "the same"),
    ("empty-lead-in", CASES, "", "in these cases:", ""),
    ("unanswered-question", "A: Yes, since pursuit costs no points.\n", "", "thirsty unit", ""),
    ("count-mismatch", "has three phases", "has four phases", "the list has 3", ""),
    ("count-mismatch", "- 46 units", "- 48 units", "adds up to 122", ""),
    ("count-mismatch", "three (3)", "three (4)", "two different numbers", ""),
    ("count-mismatch", "two kinds", "three kinds", "2 are named", ""),
    ("wrong-arithmetic", "3 = 7", "3 = 8", "comes to 7", ""),
    ("boundary-gap", "On or after", "After", "leave out Turn 5", ""),
    ("inconsistent-name", "toward Tamaresk", "toward Tamarresk", 'spelt "Tamaresk"', ""),
]


def about(tmp_path, text):
    return findings(tmp_path, edited(PURSUIT, f"{PURSUIT}{text}\n"))


@pytest.mark.parametrize("name", FORMATS)
def test_a_sound_book_gives_nothing(tmp_path, name):
    assert findings(tmp_path, FORMATS[name](RULES), name) == ()


# Every format gives the same model, so each defect is tried in the hardest and in one other, by turns.
@pytest.mark.parametrize(
    ("name", "defect"),
    [
        pytest.param(name, defect, id=f"{at}-{name}")
        for at, (defect, other) in enumerate(zip(DEFECTS, cycle(sorted({*FORMATS} - {"wrapped.txt"}))))
        for name in ("wrapped.txt", other)
    ],
)
def test_one_defect_gives_one_finding(tmp_path, name, defect):
    check, old, new, message, hint = defect
    text = edited(old, new)
    if "Pursuit" in old:
        text = edited("under 5.3", "at all", text)
    document = read(tmp_path, FORMATS[name](text), name)
    [finding] = check_documents([document]).findings
    assert (finding.check, finding.severity != "note") == (check, True)
    assert message in finding.message
    assert hint in (finding.hint or "")
    assert document.excerpt(finding.line, finding.where)


@pytest.mark.parametrize(
    ("check", "text"),
    [
        ("dangling-reference", "A gun is slowed by a sandstorm (4.5)."),
        ("dangling-reference", "Rule 5.9 is ignored at night."),
        ("dangling-reference", "Storms are covered in Section 4.8."),
        ("dangling-reference", "This is limited by 4.2.7 as usual."),
        ("dangling-reference", "A leader may help [4.2.1, 4.2.5]."),
        ("dangling-reference", "Water is drawn as in §6.4."),
        ("dangling-reference", "For sieges, see 00.00."),
        ("dangling-reference", "For sieges, see section 12."),
        ("dangling-reference", "Thirst still counts, subject to 6.7."),
        ("wrong-arithmetic", "Example: It pays 1 MP + 2 MP + 1 MP = 5 MP."),
        ("wrong-arithmetic", "Example: The roll is 4 (the die) + 2 (leader) - 1 (ridge) = 6."),
        ("wrong-arithmetic", "Example: Three units of 4 each make 3 x 4 = 14."),
        ("wrong-arithmetic", "Example: A unit with 6 MP spends 2 + 3 = 6 and stops."),
        ("boundary-gap", "Prior to turn 10 it is dry.\n5.4 Later\nAfter turn 10 it rains."),
        ("wrong-arithmetic", "He has 30-12=16 points left."),
        ("wrong-arithmetic", "Example: The stack has a strength of 9 (4 + 3 + 1)."),
        ("wrong-arithmetic", "Example: Halved, this is (6 + 4) ÷ 2 = 7."),
        ("wrong-arithmetic", "Example: A roll of 3 plus 2 equals 6."),
        ("wrong-arithmetic", "Example: It pays 2 for the dune + 1 for the ford = 4 points."),
        ("wrong-arithmetic", "Example: The odds are 12/4 = 5, so he attacks on that column."),
        ("wrong-arithmetic", "Example: Two units of 3 (3×2=8) attack."),
        ("count-mismatch", "There are four kinds of terrain:\n• Dune\n• Ridge\n• Flat"),
        ("count-mismatch", "Follow these two steps:\na) Roll a die.\nb) Add the leader.\nc) Read the table."),
        ("count-mismatch", "A raid is resolved in five steps:\n1. Roll.\n2. Add.\n3. Look.\n4. Lose."),
        ("count-mismatch", "The winner may do one of three things:\n- Advance.\n- Stand."),
        ("count-mismatch", "In any of three cases, the raid fails:\n- It is day.\n- It is dry."),
        ("count-mismatch", "The winner takes each of three prizes:\n- The well.\n- The fort."),
        ("count-mismatch", "Three conditions must be met:\n- It is day.\n- It is dry."),
        ("count-mismatch", "The League has 12 units (5 horse, 4 foot and 2 guns)."),
        ("count-mismatch", "The deck holds 30 cards:\n- 12 raids\n- 10 storms\n- 6 truces"),
        ("count-mismatch", "The deck is made up so:\n- Raids: 12\n- Storms: 10\n- Total: 24"),
        ("count-mismatch", "| Unit | Number |\n|---|---|\n| Horse | 4 |\n| Foot | 7 |\n| Total | 12 |"),
        ("count-mismatch", "There are four seasons: Wet, Dry and Cold."),
        (
            "count-mismatch",
            "There are three kinds of well:\nSweet: It waters all.\nBitter: It waters camels.",
        ),
        ("boundary-gap", "Prior to March 1812 it is dry. After March 1812 it rains."),
        ("boundary-gap", "Before game turn six it is dry.\nAfter Game Turn 6 it rains."),
        ("boundary-gap", "With fewer than 10 points he loses. With more than 10 points he wins."),
        ("boundary-gap", "If the roll is less than 4, it fails. If it is greater than 4, it works."),
        ("inconsistent-name", "No unit may retreat into Belgorásh."),
        ("inconsistent-name", "No unit may retreat into Belgroash."),
        ("inconsistent-name", "No unit may retreat into Belgurash."),
        ("inconsistent-name", "No unit may retreat into Belgorsh."),
        ("inconsistent-name", "Wells in Rumania are dry.\nNo unit may leave Romania."),
        ("inconsistent-name", "Belgorrash may not be entered."),
        ("empty-lead-in", "Pursuit has the following limits:"),
        ("empty-lead-in", "The limits on pursuit are as follows."),
        ("empty-lead-in", "These units may not pursue:"),
    ],
)
def test_defects_in_other_words(tmp_path, check, text):
    assert [finding.check for finding in loud(about(tmp_path, text))] == [check]


@pytest.mark.parametrize(
    "text",
    [
        "A hex is 7.5 km wide, a move costs 1.5 MP, and a block is 1.25 inches high.",
        "Cavalry is multiplied by 1.5, or doubled (x2.5 in a storm).",
        "The odds of 7 to 2 (3.5:1) are rounded down.",
        "Halve it, so that 7 becomes 3.5 and 9 becomes 4.5.",
        "Example: A strength of 7 is halved (3.5), and then rounded up.",
        "This needs VASSAL 3.7.5, as of 12.05.2031 (v1.9).",
        "Rivers are as in 9.4 of the Standard Rules, and sieges as in Series Rule 5.8.",
        "See step 3.2 of the sequence, and Figure 5.7.",
        "Example: 7 / 2 = 4 when rounded up, 7 ÷ 2 = 3 when rounded down.",
        "Example: 2 + 3 x 2 = 10 in that order.",
        "Example: 4 + 3 = 7 - 1 = 6, and ½ + 1½ = 2.",
        "Roll a die: 1-2 = 1 step, 3-5 = 2 steps, 6 = 3 steps.",
        "Example: A 4-6 unit and a 3-3-8 unit attack at 3-1 = column 4.",
        "Example: Odds of 12 + 3 = 15 to 5 give 3:1.",
        "Example: 3 units x 2 = 6, and 10% + 5 = 16 after the bonus.",
        "Example: 2 corps + 1 army = 5 stacking points.",
        "Example: Half of 8 + 2 = 6, and a roll of 6 + 2 is 6, the most allowed.",
        "The 3 camel units have special powers:\n- They may charge.\n- They may flee.",
        "All four armies start with:\n- 3 horse\n- 2 guns",
        "Set up before Turn 6 begins. After Turn 6 ends, count the points.",
        "Guns are replaced by the same number of 7.62 Pak guns.",
        "Section 3.0 is the heart of the game.",
        "Roll 2d6 + 3 = 9 or more to succeed.",
        "Choose two units from these:\n- Horse\n- Foot\n- Guns",
        "Each side may move up to three units:\n- By road.\n- By river.",
        "A unit within two hexes has these choices:\n- Advance.\n- Stand.\n- Flee.",
        "In each of two oases that he holds, the Margrave:\n- Draws water.\n- Feeds.\n- Rests.",
        "RAID: In one oasis, or in each of two oases if it is night, he:\n- Burns.\n- Loots.\n- Flees.",
        "The League may, in any of three towns:\n- Build a fort.\n- Dig a well.",
        "The two players do the following:\n- Draw.\n- Bid.\n- Move.",
        "Both of the two armies are bound by these limits:\n- No raids.\n- No wells.\n- No fords.",
        "There are two sides: the Margrave, who moves first, and the League.",
        "There are two kinds of unit:\n- Horse\n  - Light\n  - Heavy\n- Foot",
        "The 8 blocks and the disc are new:\n- 5 forts\n- 3 horse\n- 1 tower",
        "Before Turn 3 it is dry. During Turn 3 it is damp. After Turn 3 it rains.",
        "Less than 4 fails, more than 4 works, and on a 4 he rolls again.",
        "A caravan never holds less than 6 camels, nor more than 9.",
        "Not in Prussia or Russia, Austria or Australia, Iran or Iraq, Slovakia or Slovenia.",
        "The Attacker moves, and the Attacked unit and the Attackers stand.",
        "Pursuit has these limits:\nDistance: One hex only.\nUnits: Horse only.",
        "These places have wells:\nNorth Gate\nSouth Gate\nOld Fort",
        "Hamburg is a port, and Hamburg is large. Rails run from Hamburg.\nThe spa of Homburg is not.",
        "The map was drawn by Philip Oak.\nIt shows the camp of General Phillips.",
        "The light gun (7.5) and the heavy flak (8.8) may not pursue.",
        "A camel has a higher price (2.50) than a mule.",
        "He wins, as his forts plus three (6) are more than the wells.",
        "The pursuit marker looks like this:",
        "A unit that pursues may not move in the following turn.",
        "Horse: It may pursue for two hexes, and pays no points at all for either of them.\n"
        "Camels: It may pursue for two hexes, and pays no points at all for either of them.",
    ],
)
def test_sound_text_is_left_alone(tmp_path, text):
    assert loud(about(tmp_path, text)) == []


@pytest.mark.parametrize(
    "text",
    [
        f"Contents\n1.0 Introduction 1\n2.0 Components 1\n2.1 The Map 2\n3.0 Sequence of Play 2\n{RULES}",
        f"{RULES}Errata\n4.2 The limit is now four units.\n5.1 Round up instead.\n",
        f"{RULES}Scenario Book\n1.0 The Raid\nIt lasts a day.\n1.1 Set-up\nAs shown.\n2.0 The War",
        RULES + "Cards\n" + "".join(f"{n}.{n % 3 + 2} RAID: Lose a unit.\n" for n in range(1, 9)),
        f"8.0 Questions ............ 4 Notes ............ 5\n{RULES}",
        edited("5.3 Pursuit", "5.2 Retreats (continued)\nIt may not rest.\n5.3 Pursuit"),
    ],
    ids=["contents", "errata", "second part", "cards", "leaders", "continued"],
)
def test_numbers_that_repeat_for_a_reason(tmp_path, text):
    assert loud(findings(tmp_path, text)) == []


@pytest.mark.parametrize(
    ("lead", "severities"),
    [
        ("There are three kinds of raid:", []),
        ("There are four kinds of raid:", ["warning"]),
        ("There are two kinds of raid.", ["warning"]),
        ("A turn has four phases:", ["warning"]),
        ("A turn has two phases:", ["note"]),
        ("A turn has four phases.", []),
        ("There are two kinds of raid: quick and slow.", []),
        ("A raid may be made by four units.", []),
    ],
)
def test_a_count_is_compared_with_the_subsections(tmp_path, lead, severities):
    parts = "".join(
        f"1.{n} {kind} Raids\nRoll {n} dice.\n" for n, kind in enumerate(("Day", "Night", "Sea"), 1)
    )
    found = findings(tmp_path, f"1.0 Raiding\n{lead}\n{parts}")
    assert [(f.check, f.line, f.severity) for f in found] == [("count-mismatch", 2, s) for s in severities]


def test_a_slip_in_the_number_of_a_chapter(tmp_path):
    titles = ["1. MOVING", "2. FIGHTING", "2. RESTING", "4. WINNING"]
    [finding] = findings(tmp_path, "".join(f"{title}\nRoll {n} dice.\n" for n, title in enumerate(titles)))
    assert (finding.check, finding.line, finding.hint) == ("duplicate-section", 5, "it should probably be 3")


@pytest.mark.parametrize("words", ["go on to", "see rule", "do as in"])
@pytest.mark.parametrize("cited", ["1.2 Rest.", "1.2 Rest? He may"])
def test_a_wrapped_reference_to_the_next_rule_is_no_section(tmp_path, words, cited):
    text = (
        f"1.0 Orders\n1.1 Raid. If no well is near enough to be raided, {words}\n{cited}\n"
        "- If one is, roll a die.\n1.2 Rest. The unit stays where it is.\n1.3 March. It moves on.\n"
    )
    document = read(tmp_path, text)
    assert [section.line for section in document.sections if section.number == "1.2"] == [5]
    assert check_documents([document]).findings == ()


def test_a_rule_after_a_sentence_that_breaks_off_is_still_a_section(tmp_path):
    document = read(tmp_path, "1.0 Orders\n1.1 Raid. The unit may go to\n1.2 Rest. It stays.\n")
    assert [section.number for section in document.sections] == ["1.0", "1.1", "1.2"]


def test_sections_of_a_page_that_is_pasted_twice_are_not_to_be_renumbered(tmp_path):
    page = (
        "Wells are shown in blue.\n2.1 Wells. A well waters three units.\n"
        "2.2 Forts. A fort holds two units.\n2.3 Tents. A tent holds one unit.\n"
    )
    found = findings(
        tmp_path, f"1.0 Aim\nWin.\n2.0 Camps\n{page}{page}It may be moved.\n3.0 Raids\nRoll a die.\n"
    )
    hints = [finding.hint for finding in found if finding.check == "duplicate-section"]
    assert hints == ["one is a copy of the other; keep one"] * 3


def test_a_skipped_number_is_a_note(tmp_path):
    [finding] = findings(tmp_path, edited("6.2 Poisoned", "6.3 Poisoned"))
    assert (finding.check, finding.severity, finding.hint) == (
        "misplaced-section",
        "note",
        "should it be 6.2?",
    )


def test_an_excerpt_cites_outside_itself(tmp_path):
    text = (
        "[114.0] Forts\n[114.1] Building: Pay as in 115.1 (see 27.3).\n[114.2] Losing: As building (144.1)."
    )
    outside, slip = findings(tmp_path, text)
    assert (outside.check, outside.message) == (
        "outside-reference",
        "cited, but outside this text: 27.3, 115.1",
    )
    assert (slip.check, slip.severity, slip.hint) == (
        "dangling-reference",
        "warning",
        "did you mean 114.1 (Building)?",
    )


def test_errata_are_checked_against_the_rulebook(tmp_path):
    rules = read(tmp_path, RULES)
    assert check_documents([rules, read(tmp_path, ERRATA, "errata.md")]).fails(strict=True) is False
    broken = read(tmp_path, edited("retreat (5.2)", "retreat (5.7)", ERRATA), "errata.md")
    [finding] = loud(check_documents([rules, broken]).findings)
    assert (finding.file, finding.message) == ("errata.md", "there is no section 5.7 in rules.txt")
    assert finding.related[0].file == "rules.txt"
    assert [f.check for f in check_documents([broken]).findings] == ["outside-reference"]


def test_the_fuller_copy_is_named(tmp_path):
    start = "Night Raids\nA raid by night is harder to stop than one by day. Its effects are:\n"
    other = "Dry Wells\nA well that is used on three turns running goes dry for good.\n"
    repeat, lead_in = sorted(
        findings(tmp_path, f"Options\n{start}{other}{start}- No retreat.\n"), key=lambda f: -f.line
    )
    assert (repeat.line, repeat.related[0].line) == (6, 2)
    assert repeat.hint.startswith("the second copy is the fuller")
    assert (lead_in.check, lead_in.line, lead_in.severity) == ("empty-lead-in", 3, "warning")


def test_a_section_without_the_scope_that_its_neighbours_have(tmp_path):
    titles = ["Fog (applies to: North)", "Mud (applies to: North & South)", "Ice (applies to: South)", "Rain"]
    [finding] = findings(
        tmp_path, "Options\n" + "".join(f"{t}\nRoll {n} dice.\n" for n, t in enumerate(titles))
    )
    assert (finding.check, finding.line) == ("unscoped-section", 8)


def test_a_text_with_no_numbers_skips_the_checks_on_them(tmp_path):
    report = check_documents([read(tmp_path, "Move, then fight.")])
    assert {skipped.check for skipped in report.skipped} == {"duplicate-section", "misplaced-section"}


def test_fingerprints_survive_lines_that_move(tmp_path):
    text = edited("victory (7.1)", "victory (7.4)", edited("6.2 Poisoned", "6.1 Poisoned"))
    before, after = ([f.fingerprint for f in findings(tmp_path, gap + text)] for gap in ("", "\n\n"))
    assert before == after
    assert len(set(before)) == 2
