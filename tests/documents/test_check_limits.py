"""The thresholds of the checks, each tried on both of its sides."""

import pytest

from hexwright.checks.documents import check_documents
from hexwright.checks.documents.quoting import shorten, shorten_from_start
from hexwright.checks.documents.spellings import NameLikeness, compare_spellings
from rulebooks import filler, findings, read, rules_numbered

NOTHING, NOTE, WARNING = [], ["note"], ["warning"]


@pytest.fixture
def weigh(tmp_path):
    """The severities of what one check finds in a text."""
    return lambda check, text: [f.severity for f in findings(tmp_path, text) if f.check == check]


def items(count, text="Roll."):
    return f"- {text}\n" * count


def sentence(words, name="unit"):
    return f"The {' '.join(f'{name}{n}' for n in range(words - 1))}.\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It has five phases:\n" + items(3), WARNING),
        ("It has six phases:\n" + items(3), NOTE),
        ("It has 20 phases:\n" + items(19), WARNING),
        ("It has 21 phases:\n" + items(20), NOTHING),
        ("It has three phases:\n- Move and Fire\n- Rest\n", NOTE),
        ("It has three phases:\n" + items(2) + "It is so.\n" + items(1), NOTHING),
        ("It has three phases:\n" + items(2) + "It is so.\n" * 11 + items(1), WARNING),
        ("It has three phases:\n1. Roll.\n2. Add.\nIt is so.\n3. Look.\n4. Lose.\n", WARNING),
        ("It has 8 cards:\n" + items(2, "2 raids"), WARNING),
        ("It has 9 cards:\n" + items(2, "2 raids"), NOTE),
        ("It has 3 cards:\n" + items(2, "3 raids"), WARNING),
        ("It has 3 cards:\n- 3 raids\n- 4 storms\n", NOTE),
        ("Add 3 red and 4 blue to the 5 blocks:\n" + items(2, "6 forts"), NOTHING),
        ("Add 3 red, 4 blue and 6 tan to the 5 blocks:\n" + items(2, "9 forts"), NOTE),
        ("Blocks (9):\n" + items(2, "2 forts"), NOTHING),
        ("He has 2 horse and 3 guns, for a total of 7 units.", WARNING),
        ("He has 2 horse and 3 guns, for a total of 8 units.", NOTHING),
        ("He has 2 horse and 3 guns, for a total of 7.", NOTE),
        ("He has 20 horse and 20 guns, for a total of 50 units.", WARNING),
        ("He has 20 horse and 19 guns, for a total of 50 units.", NOTHING),
        ("There are three seasons: Wet, Dry, Hot, Very Long Cold.", WARNING),
        ("There are three seasons: Wet, Dry, Hot, Very Very Long Cold.", NOTHING),
        ("There are four seasons (Wet, Dry and Cold).", NOTE),
        ("There are four arms: Horse, Foot and Guns.", NOTE),
        ("| Unit | 1941 |\n| Horse | 4 |\n| Foot | 7 |\n| Total | 11 |", NOTHING),
        ("| Unit | Cost |\n| Horse | 4 |\n| Foot | 7 |\n| Total | 40 |", NOTE),
    ],
)
def test_counts(weigh, text, expected):
    assert weigh("count-mismatch", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Example: 10 / 3 = 3.4", NOTHING),
        ("Example: 10 / 3 = 3.5", WARNING),
        ("Example: 2 very strong units + 3 = 6", WARNING),
        ("Example: 2 very very strong units + 3 = 6", NOTHING),
        ("Example: 2 x (3 - 1) = 5", WARNING),
        ("Example: 2 + 3 x 2 = 8, or 2 + 3 x 2 = 10.", NOTHING),
        ("Example: 7 / 0 = 1", NOTHING),
        ("At 3-1 = 5 losses.", NOTHING),
        ("Example: 3-1 = 5", WARNING),
        ("Example: 2 - 5 = -4", WARNING),
        ("Turn 3 brings + 2 = 6", NOTE),
        ("Example: He rolls a 4 and subtracts 2, for a total of 3.", WARNING),
        ("Example: A 6 is doubled to 14, as a half is lost.", NOTE),
        ("Example: 4 against 8 is 2:1.", NOTHING),
    ],
)
def test_arithmetic(weigh, text, expected):
    assert weigh("wrong-arithmetic", text) == expected


@pytest.mark.parametrize(
    ("between", "after", "expected"),
    [
        ("It is so.\n" * 2, "", WARNING),
        ("It is so.\n" * 3, "", NOTHING),
        ("1.2 Later\n", "", WARNING),
        ("1.2 Later\nIt is so.\n", "", NOTHING),
        ("", "It is so.\nOn Turn 5 it is damp.\n", NOTHING),
        ("", "It is so.\nIt is so.\nOn Turn 5 it is damp.\n", WARNING),
    ],
)
def test_the_halves_of_a_gap_stand_close_together(weigh, between, after, expected):
    text = f"1.1 Rain\nBefore Turn 5 it is dry.\n{between}After Turn 5 it rains.\n{after}"
    assert weigh("boundary-gap", text) == expected


def test_two_bounds_in_one_breath_are_one_rule(weigh):
    texts = (f"If it is less than 2{joiner}more than 2, it fails." for joiner in (", or ", ", and "))
    assert [weigh("boundary-gap", text) for text in texts] == [NOTHING, WARNING]


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("minsk", "mynsk", NameLikeness.DIFFERENT),
        ("vilnus", "vylnus", NameLikeness.SAME),
        ("tobruk", "tubruk", NameLikeness.MAYBE),
        ("romania", "rumania", NameLikeness.SAME),
        ("barbastro", "berbastro", NameLikeness.MAYBE),
        ("sevastopol", "savastopol", NameLikeness.SAME),
        ("withdraw", "withdrew", NameLikeness.DIFFERENT),
        ("tamaresk", "tamarisk", NameLikeness.SAME),
        ("prussia", "russia", NameLikeness.DIFFERENT),
        ("marshal", "marshall", NameLikeness.MAYBE),
        ("centre", "center", NameLikeness.MAYBE),
    ],
)
def test_which_spellings_are_one_name(one, other, likeness):
    assert compare_spellings(one, other) is likeness


@pytest.mark.parametrize(
    ("usual", "uses", "rare", "slips", "expected"),
    [
        ("Belgorash", 3, "Belgorsh", 1, WARNING),
        ("Belgorash", 2, "Belgorsh", 1, NOTE),
        ("Belgoash", 3, "Belgosh", 1, WARNING),
        ("Belgoash", 3, "Belgrash", 1, NOTE),
        ("Kharkov", 9, "Kharkiv", 2, WARNING),
        ("Kharkov", 9, "Kharkiv", 3, NOTE),
        ("Kharkov", 10, "Kharkiv", 3, WARNING),
        ("Hamburg", 4, "Homburg", 2, NOTE),
        ("Hamburg", 3, "Homburg", 2, NOTHING),
        ("Lwówa", 2, "Lwowa", 1, WARNING),
        ("Lwów", 2, "Lwow", 1, NOTHING),
        ("Africa", 3, "Afrika Korps", 2, NOTE),
    ],
)
def test_a_slip_in_a_name_is_rare(weigh, usual, uses, rare, slips, expected):
    assert weigh("inconsistent-name", f"Go to {usual}.\n" * uses + f"Go to {rare}.\n" * slips) == expected


def test_names_in_two_styles(tmp_path):
    text = "Take the city of MOSCOW, and then hold Moscow.\nMove the 5 SS.\nThen move the 5th SS.\n"
    text += "It is the Main Supply Route (MRS).\n"
    assert [finding.message for finding in findings(tmp_path, text)] == [
        "written in two styles: MOSCOW and Moscow, 5 SS and 5th SS",
        'the initials of "Main Supply Route" are MSR, not MRS',
    ]


@pytest.mark.parametrize(
    ("between", "fewest", "fewer", "enough"),
    [
        ("", 8, NOTHING, WARNING),
        (sentence(5, "a") + sentence(5, "b"), 15, NOTHING, WARNING),
        (sentence(5, "a") + sentence(5, "b") + sentence(5, "c"), 30, NOTE, WARNING),
        (sentence(4, "a"), 20, NOTHING, NOTE),
    ],
)
def test_the_words_that_it_takes_to_make_a_repeat(weigh, between, fewest, fewer, enough):
    texts = (sentence(words) + between + sentence(words) for words in (fewest - 1, fewest))
    assert [weigh("repeated-passage", text) for text in texts] == [fewer, enough]


def test_a_long_repeat_under_the_same_heading(weigh):
    texts = (f"Night Raids\n{sentence(n - 2)}It is so.\nNight Raids\n{sentence(n - 2)}" for n in (39, 40))
    assert [weigh("repeated-passage", text) for text in texts] == [NOTE, WARNING]


def test_a_repeat_has_a_sentence_of_some_length(weigh):
    assert [weigh("repeated-passage", f"{sentence(n)}It is so.\n" * 2) for n in (6, 7)] == [NOTHING, WARNING]


def test_a_refrain_is_no_repeat(weigh):
    assert [bool(weigh("repeated-passage", sentence(9) * copies)) for copies in (3, 4)] == [True, False]


@pytest.mark.parametrize(
    ("blocks", "words", "expected"), [(299, 29, NOTE), (300, 29, NOTHING), (300, 30, NOTE)]
)
def test_a_long_book_may_restate_part_of_a_paragraph(weigh, blocks, words, expected):
    text = f"First. {sentence(words)}" + "It is so.\n" * (blocks - 2) + f"Second. {sentence(words)}"
    assert weigh("repeated-passage", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.1 Raids\nIt needs:\n1.2 Rest\n", NOTHING),
        ("1.1 Raids\nIt needs these:\n1.2 Rest\n", WARNING),
        ("1.1 Raids\nIt needs these:\n1.1.1 Rest\n", NOTHING),
        ("1. RAIDS\nIt needs these:\n2.1 Rest\n", NOTE),
        ("1.1 It obeys these rules:\n1.2 It may not rest.\n", NOTE),
        ("Rules\nSo.\nRaids\nIt needs these:\n\n**Rest**\n" + sentence(7), WARNING),
        ("Rules\nSo.\nRaids\nIt needs these:\n\n**Rest**\n" + sentence(6), NOTE),
        ("# Contents\n# Raids\nThey are hard.\n", NOTE),
    ],
)
def test_lead_ins(weigh, text, expected):
    assert weigh("empty-lead-in", text) == expected


@pytest.mark.parametrize(("scoped", "unscoped", "notes"), [(7, 3, 3), (6, 3, 0), (1, 1, 0)])
def test_most_sections_must_have_a_scope_for_one_to_lack_it(weigh, scoped, unscoped, notes):
    text = "# Options\n" + "## Fog (applies to: North)\nRoll.\n" * scoped + "## Mud\nRoll.\n" * unscoped
    assert len(weigh("unscoped-section", text)) == notes


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("1.1 1.2 1.2 1.3", "it should probably be 1.3, with those after it moved up by one"),
        ("1.1 1.3 1.3 1.4", "the first of the two should probably be 1.2"),
        ("9.1 1.2 1.3 1.4", "it should probably be 1.1"),
        ("9.1 1.1 1.2 1.3", None),
        ("1.1 1.2 1.3 7.4", "it should probably be 1.4"),
        ("1.1 1.2 1.4 1.5", None),
    ],
)
def test_the_number_that_fits(tmp_path, written, hint):
    assert findings(tmp_path, rules_numbered(*written.split()))[-1].hint == hint


def test_a_duplicate_is_an_error_only_among_numbers_that_are_in_order(weigh):
    texts = (rules_numbered(*written.split()) for written in ("1.1 1.2 1.2 1.7", "1.1 1.2 1.2 1.7 1.9"))
    assert [weigh("duplicate-section", text) for text in texts] == [["error"], NOTE]


def test_a_book_that_often_skips_does_so_on_purpose(weigh):
    texts = (
        rules_numbered(*written.split()) for written in ("1.1 1.2 1.4 1.5 1.7 1.8", "1.1 1.2 1.4 1.6 1.8")
    )
    assert [len(weigh("misplaced-section", text)) for text in texts] == [2, 0]


def test_a_longer_book_may_have_more_skips_by_mistake(weigh):
    def skip_four(count):
        return rules_numbered(*(f"1.{n}" for n in range(1, count + 5) if n not in (3, 6, 9, 12)))

    assert [len(weigh("misplaced-section", skip_four(count))) for count in (62, 63)] == [0, 4]


def test_a_decimal_number_has_no_digit_after_nine(tmp_path):
    [finding] = findings(
        tmp_path, rules_numbered("1.1", *(f"1.1{n}" for n in range(1, 10)), "1.11", "1.2", "1.3")
    )
    assert finding.hint is None


def test_sections_that_open_alike_for_long_enough_are_copies(tmp_path):
    def is_copy(words):
        same = sentence(words - 1).removesuffix(".\n")
        found = findings(tmp_path, f"1.1 So.\n1.2 {same} one.\n1.2 {same} two.\n1.4 So.\n")
        return any("a copy" in (finding.hint or "") for finding in found)

    assert [is_copy(24), is_copy(25)] == [False, True]


def test_a_number_that_is_cited_often_gets_one_warning(weigh):
    texts = (rules_numbered("1.1") + "It is so (see 1.7).\n" * times for times in (3, 4))
    assert [weigh("dangling-reference", text).count("warning") for text in texts] == [3, 1]


def test_a_reference_into_one_of_many_gaps_is_a_note(weigh):
    books = (rules_numbered(*(f"1.{2 * n + 1}" for n in range(gaps + 1))) for gaps in (3, 4))
    assert [weigh("dangling-reference", f"{book}It is so (see 1.2).") for book in books] == [WARNING, NOTE]


@pytest.mark.parametrize(
    ("titles", "line", "target"),
    [
        ("Roads Fords", "It pays at a ford (1.7).", "1.2"),
        ("Roads Fords", "It pays (1.7).", None),
        ("Roads Fords", "It pays (1.1.7).", "1.1"),
        ("Roads Fords", "It pays for fords (1.77).", "1.2"),
    ],
)
def test_the_likely_target(tmp_path, titles, line, target):
    rules = "".join(f"1.{n} {title}\nSo.\n" for n, title in enumerate(titles.split(), 1))
    [finding] = findings(tmp_path, f"{rules}2.1 Costs\n{line}")
    assert [related.message for related in finding.related] == ([f"{target} is here"] if target else [])


@pytest.mark.parametrize(
    ("rules", "line", "target"),
    [
        # A misplaced dot outweighs a wrong digit, and so do swapped digits.
        (["1.1", "1.2.3", "1.24"], "It is so (see 1.23).", "1.2.3"),
        (["1.1", "1.24", "1.32"], "It is so (see 1.23).", "1.32"),
        # A section of the same chapter outweighs one of another.
        (["1.1.1", "1.2.1", "2.1.3"], "It is so (see 1.1.3).", "1.1.1"),
        # Its title outweighs that.
        (["1.1.1", "1.2.1", "2.1.3 Fords:"], "A ford is slow (see 1.1.3).", "2.1.3"),
        # The first words of a rule count for a little.
        (["1.1", "1.2 It slows camels."], "Camels stop (see 1.7).", "1.2"),
    ],
)
def test_what_speaks_for_a_target(tmp_path, rules, line, target):
    found = findings(tmp_path, f"{rules_numbered(*rules)}3.1 So.\n{line}")
    [finding] = [finding for finding in found if finding.check == "dangling-reference"]
    assert finding.hint.startswith(f"did you mean {target}")


@pytest.mark.parametrize(("title", "expected"), [("Forts", NOTHING), ("Sieges", NOTE)])
def test_a_title_may_show_a_slip_in_an_excerpt(weigh, title, expected):
    assert weigh("dangling-reference", f"12.1 {title}\nSo.\n12.2 Raids\nAs for {title} (13.1).") == expected


@pytest.mark.parametrize(("cited", "expected"), [("21.1", NOTE), ("22.1", NOTHING)])
def test_an_excerpt_may_swap_the_digits_of_its_chapter(weigh, cited, expected):
    assert weigh("dangling-reference", f"12.1 Forts\nSo.\n12.2 Raids\nSo (see {cited}).") == expected


def test_errata_that_often_cite_a_lost_section_say_so(tmp_path):
    documents = [read(tmp_path, rules_numbered("1.1")), read(tmp_path, "So (see 1.7).\n" * 4, "faq.txt")]
    first, *_ = check_documents(documents).findings
    assert first.message == "there is no section 1.7 in rules.txt, which is cited 4 times"


def test_errata_may_quote_a_wrong_number(tmp_path):
    def weigh_entry(entry):
        documents = [read(tmp_path, rules_numbered("1.1", "1.2")), read(tmp_path, entry, "errata.txt")]
        return [finding.severity for finding in check_documents(documents).findings]

    assert weigh_entry('In the rule 1.7: change "two" to "one".') == WARNING
    assert weigh_entry('In this rule 1.7: change "two" to "one".') == NOTE
    assert weigh_entry('Change "see rule 1.7" to "see rule 1.2".') == NOTE


def test_a_long_list_of_outside_references_is_cut(tmp_path):
    text = "".join(f"It is so (see 4.{n}.1).\n" for n in range(1, 15))
    [finding] = findings(tmp_path, text, "faq.txt")
    assert (len(finding.facts["numbers"]), finding.facts["more"]) == (12, 2)


@pytest.mark.parametrize(("marks", "notes"), [("[1][2]", 1), ("[2]", 0)])
def test_footnotes_count_from_one(weigh, marks, notes):
    assert weigh("dangling-reference", f"It is so.{marks}\n\n[1] Or nearly so.") == NOTE * notes


def test_long_text_is_cut_at_a_word():
    assert [shorten(filler(n))[-7:] for n in (60, 61)] == [filler(60)[-7:], " fire …"]
    assert [shorten_from_start(filler(n))[:6] for n in (60, 61)] == ["guns f", "… fire"]


def asked(answered, unanswered):
    return "Q: May it?\nA: No.\n" * answered + "Q: May it?\n" * unanswered


def with_scraps(scraps, whole, scrap="of the units that it may not enter while they stand."):
    return f"{scrap}\n\n" * scraps + f"{filler(50).capitalize()}.\n\n" * whole


def with_references(found, missing):
    own = [f"1.{n + 1}" for n in range(found)]
    cited = [*own, *(f"1.1.{n + 1}" for n in range(missing))]
    return rules_numbered(*own) + "".join(f"It is so (see {number}).\n" for number in cited)


def with_lost_headings(lost, wrong):
    """A book that lacks some sections that it cites, and cites others that lie past its end."""
    cited = [f"1.{n}" for n in range(1, 61)]
    own = [number for number in cited if number not in cited[1 : 2 * lost : 2]]
    cited += [f"1.60.{n + 1}" for n in range(wrong)]
    return rules_numbered(*own) + "".join(f"It is so (see {number}).\n" for number in cited)


def with_duplicates(count, total):
    numbers = [f"1.{n + 1}" for n in range(total - count)]
    return rules_numbered(*sorted(numbers + numbers[2 : 2 + 2 * count : 2], key=numbers.index))


def with_garbled(count, sound):
    garbled = " ".join(f"ar{letter}und" for letter in "abcdefghijklmnpqrstuv"[:count])
    return f"It goes {'around ' * sound}{garbled}."


@pytest.mark.parametrize(
    ("sound", "misread"),
    [
        (asked(0, 4), asked(0, 5)),
        (asked(10, 6), asked(9, 6)),
        (with_scraps(8, 93), with_scraps(8, 92)),
        (with_scraps(6, 4), with_scraps(6, 5)),
        (with_scraps(5, 5, f"{filler(39)}."), with_scraps(5, 5, f"{filler(40)}.")),
        (with_scraps(5, 5, f"{filler(49)}: so."), with_scraps(5, 5, f"{filler(50)}: so.")),
        (with_lost_headings(6, 10), with_lost_headings(6, 9)),
        (with_garbled(7, 5) * 3, with_garbled(10, 5) * 2),
        (with_references(19, 6), with_references(18, 6)),
        (with_duplicates(6, 40), with_duplicates(7, 40)),
        (with_duplicates(8, 201), with_duplicates(8, 200)),
        (with_garbled(19, 5), with_garbled(20, 5)),
        (with_garbled(20, 4), with_garbled(20, 5)),
        (with_garbled(20, 1700), with_garbled(20, 1600)),
    ],
    ids=lambda text: str(len(text)),
)
def test_the_faults_that_it_takes_to_doubt_a_text(weigh, sound, misread):
    assert [weigh("unclear-structure", text) for text in (sound, misread)] == [NOTHING, NOTE]
