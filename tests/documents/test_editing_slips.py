"""What editing leaves behind: stale references and contents, relabelled steps, placeholders, moved pages."""

import pytest

from hexwright.checks.documents import check_documents
from hexwright.documents import read_document
from hexwright.project import check_paths
from rulebooks import BOOKS, FORMATS, RULES, edited, findings, read, rules_numbered

CASES = {
    "abbreviation-as-book.md": [("dangling-reference", "no section 2.7")],
    "contents-vs-body.md": [
        ("contents-mismatch", '"2.3 Railways", which'),
        ("contents-mismatch", "3.1 Artillery"),
    ],
    "displaced-run.md": [("misplaced-section", "4.3 to 4.5 belong after 4.2")],
    "gap-only-in-one-wording.md": [
        ("boundary-gap", "leave out 5"),
        ("boundary-gap", "leave out 3"),
        ("range-overlap", "both cover 5"),
    ],
    "german.md": [("dangling-reference", f"no section 1.{last}") for last in (7, 8, 9)],
    "heading-with-acronym.txt": [],
    "hex-as-section.txt": [],
    "initials-false-alarm.md": [],
    "japanese.md": [("dangling-reference", "no section 1.7"), ("dangling-reference", "no section 1.8")],
    "letter-suffix.md": [
        ("dangling-reference", "1.2 has no case c"),
        ("dangling-reference", "1.1 has no case d"),
    ],
    "lettered-steps.md": [
        ("dangling-reference", "no Step J"),
        ("misnumbered-step", "B stands twice"),
        ("misnumbered-step", "no C or D"),
    ],
    "stale-reference.md": [
        ("mismatched-reference", "1.1 Roads"),
        ("mismatched-reference", "2.2 Retreat"),
        ("dangling-reference", "X.X is a placeholder"),
        ("dangling-reference", "Reference source not found"),
    ],
}
END = "but pays no points for it.\n"


def about(tmp_path, text, name="rules.txt"):
    """The messages for the sound rulebook, with some more text in 5.3."""
    return [
        finding.message
        for finding in findings(tmp_path, FORMATS.get(name, str)(edited(END, f"{END}{text}\n")), name)
    ]


@pytest.mark.parametrize("name", CASES)
def test_a_small_book_gives_just_its_defects(name):
    found = check_documents([read_document(BOOKS / "cases" / name, name, [])]).findings
    assert [finding.check for finding in found] == [check for check, _ in CASES[name]]
    for finding, (_, words) in zip(found, CASES[name], strict=True):
        assert words in finding.message
        assert (finding.severity == "note") == (words == "1.2 has no case c")


@pytest.mark.parametrize("name", FORMATS)
def test_a_stale_reference_is_found_in_every_format(tmp_path, name):
    [finding] = findings(tmp_path, FORMATS[name](edited("stacking (4.2)", "stacking (4.3)")), name)
    assert (finding.check, finding.severity, finding.hint) == (
        "mismatched-reference",
        "warning",
        "did you mean 4.2?",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("He is stopped by a sandstorm (see 4.2).", "point to 4.3 Sandstorms"),
        ("He is stopped as usual (see 4.2, Sandstorms).", "point to 4.3 Sandstorms"),
        ("He is stopped by sandstorms [5.1].", "point to 4.3 Sandstorms"),
        ("He may not cross; see section XX.", "XX is a placeholder"),
        ("He may not cross (??).", "?? is a placeholder"),
        ("He may not cross, under x.xx.", "x.xx is a placeholder"),
        ("He may not cross (see page XX).", "XX is a placeholder"),
        ("He may not cross (see 4.??).", "4.?? is a placeholder"),
        ("He may not cross [TBD].", "TBD is a placeholder"),
        ("See Fehler! Verweisquelle konnte nicht gefunden werden.", "where a reference was lost"),
        ("He rests (a) at a well or (b) in a town. Case 5.3c is rare.", "5.3 has no case c"),
        ("He does this:\n1. Drink.\n2. Eat.\n4. Sleep.", "4 follows 2, with no 3"),
        ("He does this:\n(b) Eat.\n(c) Sleep.", "starts at b, with no a"),
        ("He does this:\ni. Drink.\nii. Eat.\niv. Sleep.", "iv follows ii, with no iii"),
        ("He does this:\na) Drink.\na) Eat.\nc) Sleep.", "a stands twice"),
        ("Step 1: He drinks.\nStep 2: He eats.\nStep 2: He sleeps.\nStep 4: He wakes.", "2 stands twice"),
        ("A well[^1] is deep.", "[1] has no note"),
        ("A well¹ is deep.", "[1] has no note"),
        ("He pays the Caravan Water Toll (CTW), or stops.", "are CWT, not CTW"),
    ],
)
def test_one_slip_gives_one_finding(tmp_path, text, message):
    [found] = about(tmp_path, text)
    assert message in found


@pytest.mark.parametrize(
    "text",
    [
        "He obeys stacking and sandstorms (4.2, 4.3).",
        "He is stopped by a storm in the desert (4.3).",
        "He may have a leader (4.2).",
        "Rules are numbered in the form X.X throughout.",
        "Each division (XX) has two steps. All of 4.x applies. What??",
        "He rests (a) at a well or (b) in a town. Case 5.3b is rare.",
        "He does this:\n1. Drink.\n2. Eat:\n   1. Bread.\n   2. Salt.\n3. Sleep.",
        "He does this:\n1. Drink. 2. Eat.\n3. Sleep.",
        "He does this:\n"
        + "".join(f"{letter}. Rest {count} days.\n" for count, letter in enumerate("abcdefghijk")),
        "Take these cards:\n1. Rain\n3. Fog\n6. Mud\n8. Ice\n10. Dust",
        "A well¹ covers 3 km².\n¹ Or a spring.",
    ],
)
def test_an_innocent_likeness_gives_nothing(tmp_path, text):
    assert about(tmp_path, text) == []


@pytest.mark.parametrize(
    ("cited", "text", "severities"),
    [
        ("1.2", "It is paid at once.", ["warning"]),
        ("1.2", "A bridge costs one, and a collapse two.", ["warning"]),
        ("1.2", "A bridge collapse costs two.", ["note"]),
        ("1.2/3", "It is paid at once.", []),
    ],
)
def test_a_cited_section_may_speak_of_the_same_thing(tmp_path, cited, text, severities):
    book = (
        f"1.1 Retreats\nCheck for bridge collapse ({cited}).\n1.2 Tolls\n{text}\n1.3 Bridge Collapse\nRoll.\n"
    )
    assert [finding.severity for finding in findings(tmp_path, book)] == severities


def test_an_index_whose_numbers_stand_before_the_next_entry(tmp_path):
    index = "Index\nOdds\n5.1 Pursuit\n5.3 Retreats\n5.2 Sandstorms\n4.3 Stacking\n"
    assert "mismatched-reference" not in {
        finding.check for finding in findings(tmp_path, f"{RULES}\n{index}")
    }


def test_a_label_with_nothing_under_it(tmp_path):
    [finding] = findings(tmp_path, edited("5.2 Retreats\n", "\nEXCEPTIONS:\n\n5.2 Retreats\n"))
    assert (finding.check, finding.severity) == ("empty-lead-in", "warning")


def test_a_copy_that_starts_in_the_middle_of_a_sentence(tmp_path):
    copy = (
        "at once. He may then go on to any well that is free, and he may drink there for as long as he likes."
    )
    [finding] = findings(tmp_path, edited(END, f"{END}\nHe stops {copy}\n\n{copy}\n"))
    assert (finding.check, finding.severity) == ("repeated-passage", "warning")


def test_markdown_numbers_a_list_of_ones_by_itself(tmp_path):
    assert findings(tmp_path, "Do this:\n\n1. Drink.\n1. Eat.\n1. Sleep.\n", "rules.md") == ()


CONTENTS = ["1.0 Movement", "1.1 Roads", "1.2 Rivers", "1.3 Rail Movement", "1.4 Sea Movement", "2.0 Combat"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Roads", "ROADS", []),
        ("Rivers", "Crossing a River", []),
        ("Rivers", "Bridges", [("warning", 'but the text has "1.2 Rivers"')]),
        ("Rail", "Sea", [("warning", 'but the text has "1.3 Rail Movement"')]),
        ("1.4 Sea", "1.5 Sea", [("warning", '"1.5 Sea Movement", which the text lacks')]),
        ("1.2 Rivers ...... 2\n", "", [("note", 'leave out "1.2 Rivers"')]),
    ],
)
def test_contents_against_the_text(tmp_path, old, new, expected):
    contents = edited(old, new, "".join(f"{entry} ...... 2\n" for entry in CONTENTS))
    body = "".join(f"{entry}\nThis costs {cost} points.\n" for cost, entry in enumerate(CONTENTS))
    found = findings(tmp_path, f"Contents\n{contents}\n{body}")
    assert [finding.severity for finding in found] == [severity for severity, _ in expected]
    assert all(words in finding.message for finding, (_, words) in zip(found, expected, strict=True))


def test_a_long_displaced_page_is_one_warning(tmp_path):
    first, second, third = ([f"{chapter}.{last}" for last in range(1, 10)] for chapter in (1, 2, 3))
    [finding] = findings(tmp_path, rules_numbered(*first, *third[1:8], *second, "3.1", "3.9", "4.1"))
    assert (finding.severity, finding.message) == ("warning", "3.2 to 3.8 belong after 3.1")


def write(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, "utf-8")
    return folder / name


def test_documents_in_one_command_are_checked_together(tmp_path):
    faq = write(tmp_path, "notes/faq.txt", "Q: Is stacking (4.3) checked, or 4.1, or rule 4.9?\nA: No.\n")
    rules = write(tmp_path, "book/rules.txt", RULES)
    broken = write(tmp_path, "broken.pdf", "no PDF")
    [alone] = check_paths([faq])
    assert [finding.check for finding in alone.report.findings] == ["outside-reference"]

    of_faq, of_broken, of_rules = check_paths([faq, broken, rules])
    assert of_broken.report.fails()
    assert not of_rules.report.findings
    by_check = {finding.check: finding for finding in of_faq.report.findings}
    assert by_check.keys() == {"dangling-reference", "mismatched-reference"}
    assert by_check["dangling-reference"].message == "there is no section 4.9 in ../book/rules.txt"
    assert (of_faq.root / by_check["mismatched-reference"].related[0].file).samefile(rules)


def test_another_edition_does_not_hide_a_dangling_reference(tmp_path):
    cut = write(tmp_path, "new.txt", edited(END, f"{END}See 4.4.\n"))
    whole = write(tmp_path, "old.txt", edited("5.0 Combat\n", "4.4 Mirages\nThey vanish.\n5.0 Combat\n"))
    of_cut, _ = check_paths([cut, whole])
    assert [finding.message for finding in of_cut.report.findings] == ["there is no section 4.4"]


def list_loud(folder, text):
    return [finding.message for finding in findings(folder, text) if finding.severity != "note"]


@pytest.mark.parametrize("heading", ["▶ 1.2 Tolls.", "1.2 ▶ Tolls.", "★1.2 Tolls.", "(1.2) toLLs Due:"])
def test_a_marked_rule_is_a_section_and_its_duplicate_is_no_error(tmp_path, heading):
    book = f"1.1 Roads. They have tolls (1.2).\n{heading} Each is one coin.\n"
    assert list_loud(tmp_path, book + "1.3 Wells. They are free.\n") == []
    found = findings(tmp_path, book + "1.2 Wells. They are free.\n")
    assert [(each.check, each.severity) for each in found] == [("duplicate-section", "warning")]


def test_a_missing_chapter_gives_one_warning(tmp_path):
    numbers = [f"{chapter}.{section}" for chapter in (1, 2) for section in range(1, 9)]
    cited = ", ".join(numbers)
    book = rules_numbered(*numbers) + f"See {cited}. A bot moves (3.1), fights (3.2) and rests (3.3).\n"
    found = findings(tmp_path, book)
    assert [each.severity for each in found] == ["warning", "note", "note"]
    assert found[0].hint == "all of chapter 3 is missing"


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        (("1.1", "1.22", "2.1"), "1.22 is out of order after 1.1"),
        (("1.1", "1.11", "1.122", "1.13", "1.2", "1.21"), "1.122 is out of order after 1.11"),
    ],
)
def test_a_doubled_digit_is_found_though_the_numbers_still_rise(tmp_path, numbers, message):
    later = ("2.2", "2.3", "2.4") if "2.1" in numbers else ()
    assert list_loud(tmp_path, rules_numbered(*numbers, *later)) == [message]


@pytest.mark.parametrize(
    ("usual", "rare", "count"),
    [
        ("Weasel", "Weasl", 1),
        ("Nomads", "Nomasd", 1),
        ("Tuaregs", "Tuareegs", 1),
        ("Libyans", "Libyas", 0),
        ("Brazil", "Brazil (Brasil)", 0),
    ],
)
def test_slips_of_the_fingers_in_a_name(tmp_path, usual, rare, count):
    text = f"He pays the {usual}.\nShe hides the {usual}.\nIt feeds the {usual}.\nWe meet the {rare}.\n"
    assert len(list_loud(tmp_path, text)) == count


def test_a_label_in_capitals_is_no_second_style(tmp_path):
    assert not findings(
        tmp_path, "He may Sally once in a turn, if he is besieged. NOTE ON SALLY: it is free.\n"
    )


def test_lines_that_are_pasted_twice_from_mid_sentence(tmp_path):
    pasted = (
        "may drink at any well that it reaches. A camel carries two loads of salt or of dates. It\n"
        "rests for a whole day after that, and no more than once in each week it\n"
    )
    book = "1.1 Water. A caravan that has paid its toll and has not moved in this turn\n{}also eats.\n"
    assert list_loud(tmp_path, book.format(pasted)) == []
    [message] = list_loud(tmp_path, book.format(pasted * 2))
    assert 'repeated, starting "A camel' in message


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ("Reset. Prepare for the next Turn:", 1),
        ("Rail Costs (Optional) A unit that goes by rail must pay as much as this for it:", 1),
        ("Rail Costs (if the option is used):", 0),
    ],
)
def test_a_lead_in_may_follow_the_title_of_its_rule(tmp_path, rule, count):
    book = f"1.1 Roads. They are free.\n1.2 {rule}\n1.3 Wells. They are dry.\n"
    assert len(list_loud(tmp_path, book)) == count


@pytest.mark.parametrize(("first", "count"), [("Ia. Spring\nIb. Summer\n", 0), ("", 1)])
def test_a_first_step_may_stand_in_parts(tmp_path, first, count):
    assert len(list_loud(tmp_path, f"Play these:\n{first}II. Autumn\nIII. Winter\n")) == count


def test_two_series_of_ranges_may_take_turns(tmp_path):
    text = "He wins with:\n- 40+ Salt on Turns 1-5.\n- 35+ Salt on Turns {}-10.\n- 30+ Salt on Turns 11-15.\n"
    assert list_loud(tmp_path, text.format(6)) == []
    assert list_loud(tmp_path, text.format(7)) == ['"1-5" and "7-10" leave out 6']


CHAPTER_TITLES = ("Roads", "Wells", "Tolls", "Raids", "Victory")


def write_chapters(titles):
    chapters = [(number, title) for number, title in enumerate(CHAPTER_TITLES, 1) if title in titles]
    return "".join(f"{n}.0 {title}\n{n}.1 Cost\nIt costs {n} here.\n" for n, title in chapters)


def test_contents_in_pieces_are_compared_with_the_text(tmp_path):
    entries = ("1. Roads", "2. Wells", "3. Tolls", "3. Raids", "5. Victory")
    contents = "".join(f"{entry} ........ 2\nCosts ........ 2\nUses ........ 2\n" for entry in entries)
    assert list_loud(tmp_path, contents + write_chapters(CHAPTER_TITLES)) == [
        'the contents list "3 Raids", but the text has "3.0 Tolls"'
    ]


def test_a_chapter_that_the_contents_leave_out(tmp_path):
    contents = (
        "Contents\n1.0 Roads ........ 3\n2.0 Wells ........ 3\n4.0 Raids ........ 3\n5.0 Victory ........ 3\n"
    )
    text = contents + write_chapters(CHAPTER_TITLES).replace(".0 ", ". ").upper()
    assert [each.message for each in findings(tmp_path, text)] == ['the contents leave out "3 TOLLS"']


def test_a_bullet_with_its_name_does_not_stand_for_a_cut_chapter(tmp_path):
    contents = "".join(f"{n}.0 {title} ........ 2\n" for n, title in enumerate(CHAPTER_TITLES, 1))
    text = f"Contents\n{contents}{write_chapters(CHAPTER_TITLES[:-1])}A turn has these:\n- Raids\n- Victory\n"
    assert list_loud(tmp_path, text) == ['the contents list "5.0 Victory", which the text lacks']


def test_numbers_of_an_index_that_are_in_order_by_chance_are_no_sections(tmp_path):
    index = (
        "Camels\n2.3",
        "Dates\n1.1",
        "Dunes\n2.2",
        "Roads\n1.4",
        "Roads in Sand\n1.5",
        "Salt\n1.2",
        "Wells",
    )
    book = rules_numbered("1.1", "1.2", "1.3", "2.1", "2.2", "2.3") + "\n".join(index)
    numbers = [section.number for section in read(tmp_path, book).sections if section.number]
    assert numbers == ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"]


@pytest.mark.parametrize(("south", "count"), [("Dune, Erg, and Fort", 0), ("Dune", 1)])
def test_a_count_may_be_that_of_the_names_in_each_entry(tmp_path, south, count):
    text = f"Both players have three allies:\n- North: Ayr, Bute, Coll.\n- South: {south}.\n"
    assert len(list_loud(tmp_path, text)) == count


@pytest.mark.parametrize(("charts", "count"), [("CHARTS\n5.1 Score Table\nRoll a die.\n", 0), ("", 1)])
def test_the_contents_may_list_a_chart_by_the_number_of_its_rule(tmp_path, charts, count):
    contents = "".join(f"{n}.0 {title} ........ 2\n" for n, title in enumerate(CHAPTER_TITLES, 1))
    text = f"Contents\n{contents}5.1 Score Table ........ 3\n{write_chapters(CHAPTER_TITLES)}{charts}"
    assert len(list_loud(tmp_path, text)) == count


def test_two_chapters_may_announce_their_subsections_alike(tmp_path):
    def write_chapter(number, side):
        return (
            f"# {number}.0 {side}\n\n## {number}.1 Evening\n\n"
            "At the end of each day, take these steps in turn:\n\n"
            f"### {number}.1.1 Rest\n\nThe {side} rest.\n\n### {number}.1.2 Draw\n\nThe {side} draw.\n\n"
        )

    assert findings(tmp_path, write_chapter(1, "Arlanders") + write_chapter(2, "Rebels"), "rules.md") == ()


@pytest.mark.parametrize(("count", "found"), [("two", []), ("three", ['"three exceptions" are announced'])])
def test_a_count_of_exceptions(tmp_path, count, found):
    text = f"Horse may not pursue, with {count} exceptions:\n- Lancers always may.\n- Guards may on a road."
    assert [message.partition(",")[0] for message in about(tmp_path, text)] == found
