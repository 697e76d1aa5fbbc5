"""The many ways in which publishers and players write the same thing."""

import pytest

from rulebooks import FORMATS, RULES, edited, findings, loud, read

END = "but pays no points for it.\n"


def about(tmp_path, text):
    return loud(findings(tmp_path, edited(END, f"{END}{text}\n")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("There are three seasons: Wet, Dry, Hot and Cold.", "4 are named"),
        ("A unit is in one of three states: fresh or spent.", "2 are named"),
        ("He has 6 horse, 3 foot and 2 guns, for a total of 12.", "add up to 11"),
        ("He has 5 horse and 6 guns (12 units in all).", "add up to 11"),
        ("Counters (60 total):\n- 30 red\n- 20 blue\n- 8 markers", "adds up to 58"),
        ("Total: 31 blocks\n- 3 grey\n- 5 red\n- 19 tan", "adds up to 27"),
        ("Example: He rolls a 4, +2 for horse, -1 for dunes = 6.", "comes to 5"),
        ("Example: He rolls a 4 and adds 2, for a total of 7.", "comes to 6"),
        ("Example: Half of 8 is 3.", "comes to 4"),
        ("Example: A strength of 6 is doubled to 14.", "comes to 12"),
        ("Example: 10% of 50 = 6.", "comes to 5"),
        ("Example: 12 attack factors against 4 defense factors is 4:1.", "comes to 3:1"),
        ("Example: 12:6 = 4-1 odds.", "comes to 2:1"),
        ("Example: Strength 4 + 3 → 8.", "comes to 7"),
        ("Example: two plus three equals six.", "comes to 5"),
        ("The cost is 2 MP + 1 MP = 4 MP in all.", "comes to 3"),
        ("- Pre-1813: two points.\n- Post-1813: one point.", "leave out 1813"),
        ("Before 6/12 it is dry. Subsequent to 6/12 it rains.", "leave out 6/12"),
        ("If the roll is < 4 it fails. If the roll is > 4 it works.", "leave out exactly 4"),
        ("Take Zarkov. Hold Zarkov. Units in Zarkiv stop.", 'spelt "Zarkov"'),
        ("Take Tobrak. Hold Tobrak. Units in Tobrack stop.", 'spelt "Tobrak"'),
        ("Take Sevrana. Hold Sevrana. Units in Sebrana stop.", 'spelt "Sevrana"'),
        ("This works as in rule #4.9.", "no section 4.9"),
        ("See Storms, 4.9.", "no section 4.9"),
        ("Q: May it rest?\nA: TBD", 'only "TBD"'),
        ("Q: May it rest? I ask since it is tired.\nQ: May it drink?\nA: No.", "has no answer"),
    ],
)
def test_defects(tmp_path, text, message):
    [finding] = about(tmp_path, text)
    assert message in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "Costs:\n0.5 Road\n1.0 Clear\n1.5 Rough\n2.0 Woods",
        "The columns are:\n1.5 Attacker Retreats\n2.5 Exchange",
        "The 7.62 mm rifle (7.62) is not shown.",
        "A ratio from 1.1 to 1.4 is a draw.",
        "He receives 10 units:\n- 2 in the fort\n- 3 by the well\nThe rest set up anywhere.",
        "There are two limits:\n- Horse may.\n- Foot may.\n- Note: guns never may.",
        "He has 12 points to spend:\n- 4 for horse\n- 3 for foot\n- 2 for guns",
        "He has 2 corps, 1 army and 3 guns, for a total of 7 points.",
        "He has the leader, 6 horse, 3 foot and 2 guns, for a total of 12.",
        "There are three phases: Water, Long March, Supply and Recovery.",
        "Example: A 6-4 + a 3-4 = 9 factors, and 2 x 4-6 = 8 factors.",
        "Example: 12 / 5 = 2-1 odds, and 4 / 8 = 1-2.",
        "Example: 14 to 4 is 3:1, 7 is halved to 4, and 7 is halved to 3.",
        "Example: 12 to 4 is 4:1 after the shift for the leader.",
        "Example: 14 against 6 = 2-1, and 12:4 = 3-1.",
        "Example: The 4 and 6 are doubled to 20.",
        "Two weak units combine: 1 + 1 = 1 full unit.",
        "Before Turn 5 the ford is closed. It opens on that turn. After Turn 5 it costs 1 MP.",
        "Before turn 1, set up. After turn 1, remove the surprise marker.",
        "Before 1812 the League had few guns, and after 1812 it never had enough.",
        "Use the Marshal. Move the Marshal. Then Marshall arrives.",
        "They may Withdraw, or Withdraw again if they Withdrew before.",
        "Q: May it rest? Yes, always.\nQ: May it drink?\nA: No.",
        "Q: May it rest?\nNo\nQ: May it drink?\nA: No.",
        "Q: May it rest?\nQ: And if so, when?\nA: At night.",
        "Q: May it rest at the Great\nWell?\nA: No.",
    ],
)
def test_sound_text(tmp_path, text):
    assert about(tmp_path, text) == []


@pytest.mark.parametrize("name", FORMATS)
def test_a_rule_that_was_run_into_the_one_before(tmp_path, name):
    text = edited("\n4.2.2 Caravans", " 4.2.2 Caravans") + "Water is carried as in 4.2.2.\n"
    document = read(tmp_path, FORMATS[name](text), name)
    assert document.section("4.2.2").title == "Caravans"
    assert loud(findings(tmp_path, FORMATS[name](text), name)) == []


def test_bracketed_rules_in_a_rough_conversion(tmp_path):
    text = (
        "## 1.0 Units\n\n(1.1) Horse: It is fast.\n\n(1.2) ? Strength: Roll for it.\n\n"
        "(1.3) d'Arc: He leads.\n\n"
        "## 2.0 Moves (2.1) Roads: They halve the cost. (2.2) Fords: They add one (2.4) Points.\n"
    )
    document = read(tmp_path, text, "rules.md")
    assert [s.number for s in document.sections] == ["1.0", "1.1", "1.2", "1.3", "2.0", "2.1", "2.2"]
    assert (document.section("2.0").title, document.section("2.2").line) == ("Moves", 9)


def test_a_repeated_chapter_among_marked_headings(tmp_path):
    text = "## 1 Aim\nWin.\n## 2 Moves\n2.1 Go on.\n## 3 Fights\n3.1 Roll.\n## 3 Victory\nSee section 1.\n"
    [finding] = findings(tmp_path, text, "rules.md")
    assert (finding.check, finding.line, finding.hint) == ("duplicate-section", 7, "it should probably be 4")


def test_a_reference_with_no_likely_target_is_told_where_the_numbers_end(tmp_path):
    [finding] = about(tmp_path, "See 6.47.")
    assert finding.hint == "the sections there end at 6.2"


@pytest.mark.parametrize(("own", "cited", "count"), [("647", "617", 2), ("27", "72", 2), ("647", "648", 0)])
def test_an_excerpt_that_misnumbers_its_own_chapter(tmp_path, own, cited, count):
    text = (
        f"Turn to Desert Marches, {cited}.0, or see {cited}.0.\n[{own}.0] Desert Marches\nThey are slow.\n"
        f"[{own}.1] Thirst\nIt kills.\n[{own}.2] Rest\nIt cures that ({cited}.1).\n"
    )
    found = loud(findings(tmp_path, text))
    assert len({finding.message for finding in found}) == count
    assert all(own in finding.hint for finding in found)


@pytest.mark.parametrize(
    "text",
    [
        "(3.2) Q: May it rest? A: Yes.\n\n4.1 Q: May it drink?\nA: No.",
        "Q: May it rest? A: Yes. Q: May it drink? A: No.",
        "Q: May it rest? Yes.\n\nQ: May it drink? No.",
        "| Question | Answer |\n|---|---|\n| May it rest? | Yes. |\n| May it drink? | No. |",
        "### May it rest?\n\nYes.\n\nQ: May it drink?\n\nA: No.",
    ],
)
def test_questions_with_their_answers(tmp_path, text):
    document = read(tmp_path, f"# FAQ\n\n{text}\n", "faq.md")
    pairs = [(question.question.split()[-1], question.answer) for question in document.questions]
    assert pairs == [("rest?", "Yes."), ("drink?", "No.")]


@pytest.mark.parametrize(("form", "severity"), [("### {}", "warning"), ("**{}**", "warning"), ("{}", "note")])
def test_a_question_that_its_type_style_marks(tmp_path, form, severity):
    text = f"# FAQ\n\n{form.format('May it rest?')}\n\n{form.format('May it drink?')}\n\nIt may.\n"
    [finding] = findings(tmp_path, text, "faq.md")
    assert (finding.check, finding.line, finding.severity) == ("unanswered-question", 3, severity)


@pytest.mark.parametrize(
    ("entry", "old", "new"),
    [
        ('Rule 5.2: for "four" read "three".', "four", "three"),
        ("5.2 Change 12 to 14.", "12", "14"),
        ("5.2: The limit has been changed from 12 to 11.", "12", "11"),
        ('5.2: "two" -> "one"', "two", "one"),
        ("5.2: Range 3 → 4", "3", "4"),
        ('5.2: Use "dune" instead of "ridge".', "ridge", "dune"),
        ("5.2 The limit ought to be 4, not 3.", "3", "4"),
        ('5.2 Add the following: "Wells are neutral."', None, "Wells are neutral."),
    ],
)
def test_corrections(tmp_path, entry, old, new):
    [correction] = read(tmp_path, f"Dune Press\n\nErrata as of May 2031\n\n{entry}\n").corrections
    assert (correction.target, correction.old, correction.new) == ("5.2", old, new)


@pytest.mark.parametrize("name", FORMATS)
def test_each_dated_entry_is_a_revision(tmp_path, name):
    history = (
        "Change Log\nv1.2 (12 May 2031): Added the rule on poisoned wells.\n"
        "v1.1 - 2030-03-14 - Fixed the counters and the map.\n"
        "2029-01-02\nFirst Publication\n2028-01-02\nDraft.\n"
    )
    document = read(tmp_path, FORMATS[name](RULES + history), name)
    assert [revision.iso_date[:4] for revision in document.revisions] == ["2031", "2030", "2029", "2028"]


def test_a_title_may_open_with_a_unit_of_measure(tmp_path):
    document = read(tmp_path, edited("4.1 Movement Points", "4.1 MP Costs\n1.5 MP For Dunes\n"))
    assert (document.section("4.1").title, document.section("1.5")) == ("MP Costs", None)


@pytest.mark.parametrize(
    "form",
    [
        "[size=14][b]{number} {title}[/b][/size]\n{text}",
        "== {number} {title} ==\n{text}",
        "**{number} {title}:** {text}",
        "*{number}* {title}: {text}",
        "{title} [{number}]\n{text}",
        "Art. {number} {title}\n{text}",
    ],
)
def test_ways_to_type_a_heading(tmp_path, form):
    rules = [("1.1", "Units"), ("1.2", "Maps"), ("2.1", "Roads"), ("2.2", "Fords"), ("2.2", "Wells")]
    rules += [("2.4", "Dunes"), ("3.1", "Odds"), ("3.2", "Losses"), ("3.3", "Pursuit")]
    text = "\n\n".join(form.format(number=n, title=t, text=f"{t} count as in 1.1.") for n, t in rules)
    [finding] = findings(tmp_path, text)
    assert (finding.message, finding.hint) == (
        '2.2 is also the number of "Fords"',
        "it should probably be 2.3",
    )


@pytest.mark.parametrize("last", ["", "### 3.1 Drawing\n\nDraw one.\n"])
def test_headings_with_whole_numbers(tmp_path, last):
    text = "".join(
        f"## {title}\n\nSort them.\n\n" for title in ("1 Components", "2 Stickers", "3 Event cards")
    )
    assert [s.number for s in read(tmp_path, text + last, "a.md").sections][:3] == ["1", "2", "3"]


def test_questions_whose_number_comes_first(tmp_path):
    document = read(tmp_path, "1Q] May it move?\n1A] Yes\n2Q] May it fire?\n2A] No\n")
    assert [question.answer for question in document.questions] == ["Yes", "No"]
