"""The thresholds of reading, each tried on both of its sides."""

import pytest

from hexwright.documents.formats.pdf_layout import PdfPhrase, group_into_rows, order_for_reading
from hexwright.documents.formats.pdf_lines import make_lines
from hexwright.documents.links import follow_references
from hexwright.documents.wording import is_title
from hexwright.model.section_numbers import can_follow, parse_key, spell_key
from rulebooks import filler, pdf_file, read, rules_numbered, word_file, word_paragraph

# Three lines that show the text to be wrapped at 50 characters.
WRAPPED = "".join(f"{filler(50)}\n" for _ in range(3)) + "and so it ends.\n\n"


@pytest.fixture
def parse(tmp_path):
    return lambda text, name="rules.txt": read(tmp_path, text, name)


def kinds(document):
    return [block.kind for block in document.blocks]


def numbers(document):
    return [section.number for section in document.sections if section.number]


def ends_joined(document):
    """Whether the last line went on from the line above it."""
    return bool(document.blocks[-1].wraps)


@pytest.mark.parametrize(
    ("ending", "below", "length"),
    [("", "\nand on.", 30), ("", "\n\nand on.", 41), (" of", "\nKursk.", 45)],
)
def test_with_no_known_width_only_a_long_line_is_wrapped(parse, ending, below, length):
    texts = (f"It is so.\n\n{filler(n - len(ending))}{ending}{below}" for n in (length - 1, length))
    assert [bool(parse(text + "\n\nSo." * 9).blocks[1].wraps) for text in texts] == [False, True]


def test_a_line_wider_than_any_page_is_a_paragraph(parse):
    assert [ends_joined(parse(f"{filler(n - 3)} of\nKursk.")) for n in (150, 151)] == [True, False]


def test_a_line_that_reaches_the_margin_goes_on_before_a_capital(parse):
    assert [ends_joined(parse(f"{WRAPPED}{filler(n)}\nKursk falls.")) for n in (39, 40)] == [False, True]


def test_a_short_line_is_a_heading_though_it_ends_in_a_hanging_word(parse):
    assert [ends_joined(parse(f"{WRAPPED}{filler(n - 6)} rules\nGuns fire.")) for n in (29, 30)] == [
        False,
        True,
    ]


def test_a_sentence_ends_its_paragraph_if_the_next_word_had_room(parse):
    assert [ends_joined(parse(f"{WRAPPED}{filler(n - 1)}.\nGuns fire.")) for n in (43, 44)] == [False, True]


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        (f"{filler(35)} (but not at all", "Night Raids:", True),
        (f"{filler(49)}.", "Night Raids: they are all of them hard to stop.", False),
        (f"{filler(49)}:", "Guns fire.", False),
        (f"{filler(49)}.", "Night raids", False),
        (filler(50), "3. Then it stops.", True),
        (filler(50), "1. Then it stops.", False),
        (filler(50), "• Then it stops.", False),
        (filler(50), "(4.2). Then it stops.", True),
        ("Zones of Control in the Winter and the Spring", "Guns fire at all who pass.", False),
        ("Zones of Control in the Winter and the Spring", "Thaw", True),
    ],
)
def test_what_goes_on_from_a_full_line(parse, above, below, joined):
    assert ends_joined(parse(f"{WRAPPED}{above}\n{below}")) == joined


@pytest.mark.parametrize(("count", "width", "is_known"), [(3, 20, True), (2, 20, False), (3, 19, False)])
def test_a_few_wrapped_lines_give_the_width_of_a_whole_text(parse, count, width, is_known):
    text = f"{filler(width)}\n" * count + "it ends.\n" + "\nSo.\n" * 30 + f"\n{filler(25)}\nKursk falls."
    assert ends_joined(parse(text)) == is_known


def test_the_width_is_that_of_the_wrapped_lines_near_by(parse):
    wrapped = f"{filler(50)}\n{filler(50)}\nit ends.\n"
    texts = ("So.\n\n" * 20 + wrapped + "\nSo.\n" * n + f"\n{filler(50)}\nKursk falls." for n in (3, 4))
    assert [ends_joined(parse(text)) for text in texts] == [True, False]


def test_a_hyphen_is_kept_between_two_words_that_the_text_uses(parse):
    texts = (f"{'One air gun. ' * uses}It is the air-\ngun of old." for uses in (1, 2))
    assert ["air-gun" in parse(text).blocks[0].text for text in texts] == [False, True]


def test_an_answer_must_come_soon_after_its_question(parse):
    texts = ("Q: May it?\n" + "So it is.\n" * between + "A: Yes." for between in (7, 8))
    assert [kinds(parse(text))[-1] for text in texts] == ["answer", "paragraph"]


def test_a_verdict_is_the_answer_unless_a_labelled_one_comes_soon(parse):
    texts = ("Q: May it? No one knows.\n" + "So it is.\n" * between + "A: Yes." for between in (6, 7))
    assert [parse(text).blocks[0].text for text in texts] == ["May it? No one knows.", "May it?"]


def test_q_may_letter_an_item(parse):
    assert kinds(parse("P. Pass.\nQ. Quit.")) == ["item", "item"]


def test_a_question_in_a_heading_may_go_on_under_it(parse):
    assert kinds(parse("# FAQ\n\n## May it move?\n\nEven at night?\n\nYes.", "faq.md")).count("question") == 1


def test_an_item_is_nested_by_two_spaces(parse):
    assert [parse(f"- One\n{' ' * n}- Two").blocks[1].depth for n in (1, 2)] == [0, 1]


def test_a_title_is_short_and_mostly_in_capitals():
    assert [is_title("Word " * n) for n in (12, 13)] == [True, False]
    assert [is_title(text) for text in ("Big Red Gun rules", "Red Gun rules")] == [True, False]


@pytest.mark.parametrize(("number", "most"), [("", 6), ("1.1 ", 8)])
def test_a_heading_in_lower_case_has_few_words(parse, number, most):
    texts = (f"It is so.\n{number}Guns{' fire' * (n - 1)}\n\nThey are slow." for n in (most, most + 1))
    assert [kinds(parse(text))[1] for text in texts] == ["heading", "paragraph"]


def test_the_length_of_a_heading_and_of_a_title(parse):
    assert [kinds(parse(f"So.\n{'N' * n}\nIt is."))[1] for n in (90, 91)] == ["heading", "paragraph"]
    assert [parse(f"{'N' * n}\nIt is.").title == "Rules" for n in (120, 121)] == [False, True]


def test_the_last_of_several_short_lines_is_no_heading_but_under_the_title(parse):
    texts = ("So.\n" * n + "north gate\nSouth Gate\nThey are shut." for n in (1, 2))
    assert [kinds(parse(text))[-2] for text in texts] == ["heading", "paragraph"]


def test_the_length_of_a_subtitle_a_chapter_and_a_component(parse):
    errata = (f"Salt Road\n\nErrata {filler(n - 7)}\n\nDelete the ford." for n in (79, 80))
    assert [len(parse(text).corrections) for text in errata] == [1, 0]
    assert [numbers(parse(f"1. {'N' * n}\nIt is so.")) for n in (80, 81)] == [["1"], []]
    boxes = (f"Components\n\n2 dice\n\n1 {filler(n - 2)}" for n in (90, 91))
    assert [len(parse(text).components) for text in boxes] == [2, 0]


def test_an_outline_level_makes_a_heading_in_word(parse):
    files = (word_file(word_paragraph("It is so.", f'<w:outlineLvl w:val="{level}"/>')) for level in (8, 9))
    assert [kinds(parse(file, "a.docx")) for file in files] == [["heading"], ["paragraph"]]


def test_no_headings_are_inferred_in_a_file_that_marks_its_own(parse):
    texts = ("# Part\nIt is so.\n" * n + "Night Raids\nThey are hard." for n in (2, 3))
    assert [kinds(parse(text))[-2] for text in texts] == ["heading", "paragraph"]


@pytest.mark.parametrize(
    ("page", "kind"),
    [
        ("<b>Guns may not fire, ever</b>", "heading"),
        ("<b>Guns</b> may not fire, ever", "paragraph"),
        ("<b>Guns may not\nfire, ever</b>", "paragraph"),
    ],
)
def test_one_line_that_is_all_bold_is_a_heading(parse, page, kind):
    assert kinds(parse(f"<p>So.<p>{page}<p>It is so.", "a.html"))[1] == kind


def test_items_in_lower_case_are_no_sign_of_wrapping(parse):
    listed = "".join(f"{letter}) {filler(40)}\n" for letter in "abcde")
    assert not ends_joined(parse(f"{listed}\n{filler(43).capitalize()}\nKursk falls."))


def test_the_heading_of_a_history_is_short(parse):
    texts = (f"So.\n\nThe change log {filler(n - 15)}\n\n2031-01-02: Maps." for n in (59, 60))
    assert [len(parse(text).revisions) for text in texts] == [1, 0]


def test_amounts_may_end_with_the_next_chapter(parse):
    text = "1.7 Costs\nThey are these.\n0.5 Road\n1.5 Woods\n2.0 Combat\nRoll a die."
    assert numbers(parse(text)) == ["1.7", "2.0"]


def test_an_underline_must_fit_a_long_heading(parse):
    assert [parse(f"So.\n\n{filler(60)}\n{'-' * n}\nSo.").blocks[1].kind for n in (54, 55)] == [
        "paragraph",
        "heading",
    ]


def test_a_table_with_a_long_cell_is_layout(parse):
    pages = (f"<table><tr><td>Ford<td>{filler(n)}</table>" for n in (600, 601))
    assert ["row" in kinds(parse(page, "a.html")) for page in pages] == [True, False]


@pytest.mark.parametrize(
    ("pages", "lines", "headers"),
    [((1, 2, 3), 15, 3), ((1, 2, 3), 14, 0), ((1, 2), 15, 0), ((1, 4, 7), 15, 3), ((1, 5, 9), 15, 0)],
)
def test_numbers_that_count_up_at_long_intervals_are_page_numbers(parse, pages, lines, headers):
    text = "".join("It is so.\n" * (lines - 1) + f"{page}\n" for page in pages)
    assert len(parse(text).furniture) == headers


@pytest.mark.parametrize(("header", "found"), [("Salt Road Rules {}", True), ("Raid Scenario {}", False)])
def test_a_running_head_with_a_number_has_several_words(parse, header, found):
    text = "".join("It is so.\n" * 20 + header.format(page) + "\n" for page in (1, 2, 3))
    assert bool(parse(text).furniture) == found


@pytest.mark.parametrize(("pages", "found"), [("abcde", True), ("abcdef", False)])
def test_a_head_on_two_pages_counts_only_in_a_short_text(parse, pages, found):
    text = "\f".join("Dune Press\n" * (page in "ab") + f"It is {page}.\n" for page in pages)
    assert bool(parse(text).furniture) == found


def test_a_head_has_few_lines_and_short_ones(parse):
    def count_headers(head):
        return len(parse("\f".join(f"{head}\nIt is {page}.\n" for page in "ab")).furniture) / 2

    assert [count_headers(filler(n)) for n in (130, 131)] == [1, 0]
    assert [count_headers("\n".join(head)) for head in ("WXYZ", "VWXYZ")] == [4, 4]


@pytest.mark.parametrize(
    ("pages", "beside", "elsewhere", "is_head"),
    [(3, 3, 2, True), (3, 3, 3, False), (15, 3, 0, True), (16, 3, 0, False)],
)
def test_a_head_in_a_text_with_no_page_breaks_stands_by_the_page_numbers(
    parse, pages, beside, elsewhere, is_head
):
    text = "Dune Press\n" * elsewhere
    for page in range(1, pages + 1):
        text += "It is so.\n" * 20 + "Dune Press\n" * (page <= beside) + f"{page}\n"
    assert any(block.text == "Dune Press" for block in parse(text).furniture) == is_head


def test_a_number_in_a_head_must_keep_step_with_the_pages(parse):
    def count_headers(*heads):
        return len(parse("\f".join(f"Turn {n}\nIt is {'so ' * n}.\n" for n in heads)).furniture)

    assert [count_headers(1, 2, 3, 4, 9), count_headers(1, 2, 3, 9)] == [5, 0]


def test_a_list_of_cards_has_five(parse):
    texts = (rules_numbered(*(f"{card}.3" for card in range(1, n + 1))) for n in (4, 5))
    assert [len(numbers(parse(text))) for text in texts] == [4, 0]


@pytest.mark.parametrize(
    ("cards", "are_cards"),
    [
        ("1.3 2.3 3.3 4.1 5.1", True),
        ("1.3 2.3 3.1 4.1 5.1", False),
        ("1.3 2.3 3.3 4.3 5.3 8.3", True),
        ("1.3 2.3 3.3 4.3 6.3", False),
        ("1.3 2.3 3.3 4.3 5.3 9.3", False),
    ],
)
def test_cards_count_up_and_have_values(parse, cards, are_cards):
    assert (not numbers(parse(rules_numbered(*cards.split())))) == are_cards


@pytest.mark.parametrize(
    ("listed", "are_rules"), [("1.1 1.2 1.3", True), ("1.1 1.2 4.7 6.5", False), ("1.1 1.2", False)]
)
def test_items_are_rules_if_their_numbers_are_in_order(parse, listed, are_rules):
    text = "".join(f"- {number} It moves on.\n" for number in listed.split())
    assert bool(numbers(parse(text))) == are_rules


@pytest.mark.parametrize(
    ("heading", "first_chapter", "fewest"),
    [("Scenarios\n", 1, 2), ("", 1, 3), ("Scenarios\n", 5, 6), ("", 5, 20)],
)
def test_the_sections_that_it_takes_to_make_a_part(parse, heading, first_chapter, fewest):
    main = rules_numbered(*(f"9.{n}" for n in range(1, 30)))
    parts = (
        rules_numbered(*(f"{first_chapter}.{n + 1}" for n in range(count))) for count in (fewest - 1, fewest)
    )
    assert [parse(main + heading + part).sections[-1].sequence for part in parts] == [0, 1]


def test_many_numbers_in_no_order_are_no_slips(parse):
    main = rules_numbered(*(f"9.{n}" for n in range(1, 9)))
    jumble = ["7.4", "3.3", "6.8", "2.2", "5.6", "1.7"]
    assert [parse(main + rules_numbered(*jumble[:n])).sections[-1].sequence for n in (5, 6)] == [0, None]


@pytest.mark.parametrize(("cited", "own"), [("1.1 1.2 1.3 1.4 4.7", True), ("1.1 1.2 1.3 4.7", False)])
def test_errata_have_sections_only_if_their_numbers_count_up(parse, cited, own):
    assert bool(numbers(parse(rules_numbered(*cited.split()), "errata.txt"))) == own


@pytest.mark.parametrize(("above", "fewest"), [("Contents\n", 2), ("", 3), ("0.1 Aim\nIt is to win.\n", 7)])
def test_the_titles_that_it_takes_to_make_contents(parse, above, fewest):
    body = "It is a game.\n" + rules_numbered("0.9", *(f"1.{n}" for n in range(1, 9)))
    tables = (
        "".join(f"1.{n + 1} Title{'s' * n} {n + 3}\n" for n in range(count)) for count in (fewest - 1, fewest)
    )
    assert ["contents" in kinds(parse(above + table + body)) for table in tables] == [False, True]


@pytest.mark.parametrize(
    ("under_heading", "between", "are_contents"),
    [
        ("Page\n", "", True),
        ("Rule\nPage\n", "", False),
        ("", "Maps\nDice\nCards\n", True),
        ("", "Maps\nDice\nCards\nCups\n", False),
        ("", f"\n{filler(100)}\n\n", True),
        ("", f"\n{filler(101)}\n\n", False),
    ],
)
def test_a_few_short_lines_may_stand_among_the_contents(parse, under_heading, between, are_contents):
    text = f"Contents\n{under_heading}1.1 Roads 3\n{between}1.2 Fords 4\nIt is a game.\n"
    assert ("contents" in kinds(parse(text))) == are_contents


def test_most_numbers_of_the_contents_turn_up_again(parse):
    table = "".join(f"1.{n} Title\n" for n in range(1, 6)) + "It is a game.\n"
    bodies = (rules_numbered("1.1", "1.2"), rules_numbered("1.1", "1.2", "1.3"))
    assert ["contents" in kinds(parse(table + body)) for body in bodies] == [False, True]


@pytest.mark.parametrize(
    ("titles", "chapters"),
    [
        (["1. MOVING", "2. FIGHTING", "4. WINNING"], "1 2 4"),
        (["1. MOVING", "3. WINNING"], "1"),
        (["1. MOVING", "2. FIGHTING", "4. Winning"], "1 2"),
        (["1. MOVING", "2. FIGHTING", "5. WINNING"], "1 2"),
        (["1 Map", "2 Dice"], ""),
    ],
)
def test_a_chapter_with_no_rules_must_fit_its_place(parse, titles, chapters):
    assert numbers(parse("".join(f"{title}\nIt is so.\n" for title in titles))) == chapters.split()


def test_a_bracketed_number_opens_a_rule_only_in_a_book_that_brackets_them(parse):
    def count_sections(known):
        rules = "".join(f"({n}.0) Units: They are fast.\n" for n in range(1, known + 1))
        return len(numbers(parse(f"{rules}It is so. ({known}.1) Roads: They halve the cost.")))

    assert [count_sections(2), count_sections(3)] == [2, 4]


def test_a_rule_that_is_run_in_has_a_few_words(parse):
    texts = (f"1.1 It is so. 1.2 {rule}" for rule in ("Guns fire first.", "Guns always fire first."))
    assert [len(numbers(parse(text))) for text in texts] == [1, 2]


def test_the_components_come_soon_after_their_heading(parse):
    texts = ("Components\n" + "It is so.\n" * n + "- 2 dice\n- 1 map\n" for n in (2, 3))
    assert [len(parse(text).components) for text in texts] == [2, 0]
    assert parse("Components\n- 2 dice\n").components == ()


@pytest.mark.parametrize(
    ("text", "sure"),
    [
        ("| Ford | (1.7) |", False),
        ("| Ford | (1.17) |", True),
        ("It obeys 1.177 always.", False),
        ("It obeys 1.17 always.", None),
        ("It is as in 1.7.", True),
        ("It lasts from 1.7.", False),
        ("It is halved (1.5).", None),
        ("It costs less (0.5).", None),
    ],
)
def test_how_surely_a_number_cites(parse, text, sure):
    references = parse(f"1.1 Moving\n{text}").references
    assert [reference.sure for reference in references] == ([] if sure is None else [sure])


def cite(form, *cited):
    return "".join(f"It is so ({form.format(number)}).\n" for number in cited)


@pytest.mark.parametrize(
    ("cited", "points"),
    [
        ("1.1 1.2 1.3", "outside"),
        ("1.1 1.2 1.3 1.4", "here"),
        ("1.1 1.2 1.3 1.9", "outside"),
        ("1.1 1.2 1.3 1.4 1.9", "here"),
    ],
)
def test_a_name_is_the_books_own_if_its_numbers_are_here(parse, cited, points):
    text = rules_numbered("1.1", "1.2", "1.3", "1.4") + cite("GSR {}", *cited.split())
    assert parse(text).references[0].points == points


@pytest.mark.parametrize(("name", "fewest"), [("rules.txt", 8), ("playbook.txt", 3)])
def test_a_style_that_finds_no_sections_means_another_book(parse, name, fewest):
    texts = (
        rules_numbered("1.1") + cite("{}", *(f"1.2.{n + 1}" for n in range(count)))
        for count in (fewest - 1, fewest)
    )
    assert [parse(text, name).references[0].points for text in texts] == ["nowhere", "outside"]


def test_a_style_that_finds_half_its_sections_is_the_books_own(parse):
    rules = rules_numbered("1.1", "1.2")
    texts = (rules + cite("{}", *cited.split()) for cited in ("1.1 1.2 1.7 1.8", "1.1 1.2 1.7 1.8 1.9"))
    assert [parse(text, "playbook.txt").references[0].points for text in texts] == ["here", "outside"]


@pytest.mark.parametrize(
    ("first_chapter", "found", "beyond", "points"),
    [
        (2, 0, 1, "nowhere"),
        (3, 0, 1, "outside"),
        (1, 4, 3, "nowhere"),
        (1, 19, 4, "outside"),
        (1, 20, 4, "nowhere"),
    ],
)
def test_only_a_whole_book_is_blamed_for_a_chapter_that_it_lacks(parse, first_chapter, found, beyond, points):
    own = [f"{first_chapter}.{n}" for n in range(1, 21)]
    text = rules_numbered(*own, f"{first_chapter + 1}.1")
    text += cite("see {}", *own[:found], *(f"9.{n + 1}" for n in range(beyond)))
    assert parse(text).references[-1].points == points


@pytest.mark.parametrize(
    ("cited", "is_meant"),
    [("1.7 1.8 1.9", True), ("1.1 1.2 1.8 1.9", False), ("1.1 1.2 1.3 1.8 1.9", True)],
)
def test_an_faq_cites_the_book_that_has_most_of_its_numbers(parse, cited, is_meant):
    rules, faq = parse(rules_numbered("1.1", "1.2", "1.3")), parse(cite("see {}", *cited.split()), "faq.txt")
    assert (follow_references(faq, [rules, faq])[-1].book is rules) == is_meant


def test_a_few_numbers_with_no_hit_do_not_show_which_book_a_name_means(parse):
    rules, faq = parse(rules_numbered("1.1", "1.2")), parse(cite("GSR {}", "1.7"), "faq.txt")
    assert [followed.book for followed in follow_references(faq, [rules, faq])] == [None]


def test_a_book_that_cites_itself_by_name_more_readily_means_another(parse):
    own = [f"1.{n}" for n in range(1, 10)]
    book = rules_numbered(*own) + cite("GSR {}", *own[:4])
    texts = (book + cite("{}", *own[:hits], "1.1.1", "1.1.2", "1.1.3") for hits in (6, 7))
    assert [parse(text).references[-1].points for text in texts] == ["outside", "nowhere"]


def test_a_correction_is_of_the_rule_that_it_opens_with(parse):
    texts = (f'{filler(n - 2)} (4.2): change "two" to "one".' for n in (29, 30))
    assert [parse(text).corrections[0].target for text in texts] == ["4.2", None]


def test_revisions_in_other_forms(parse):
    document = parse(
        "Updated 3 May 2031: Maps.\nChange Log\n- Sept 2030: Cards.\n- 04/04/2030: Dice.\n- 31 June 2029: No."
    )
    assert [revision.iso_date for revision in document.revisions] == [
        "2031-05-03",
        "2030-09",
        "2030-04-04",
        None,
    ]


@pytest.mark.parametrize("number", ["7", "7.0", "7.2.0", "7.2b", "B3.4", "A.1"])
def test_a_number_is_spelt_back_as_it_was(number):
    assert spell_key(parse_key(number, False), False, like=number) == number


@pytest.mark.parametrize(
    ("before", "after", "follows"),
    [
        ("4.9", "5.1.1", True),
        ("4.9", "5.2", False),
        ("A9.3", "B1.5", True),
        ("A9.3", "B2.1", False),
        ("4.2", "4.2", False),
    ],
)
def test_which_number_can_come_next(before, after, follows):
    assert can_follow(parse_key(before, False), parse_key(after, False)) == follows


def phrase(text, y, size=10, left=40):
    return PdfPhrase(text, left, left + 5 * len(text), y, size, bold=False)


def lines_of(*phrases):
    body = [phrase(filler(60), 100 + 12 * n) for n in range(9)]
    return make_lines([group_into_rows([*body, *phrases])])[len(body) :]


def test_a_heading_in_a_pdf_is_a_few_lines_in_larger_type():
    assert [lines_of(phrase("Raids", 220, size))[0].heading for size in (11, 12)] == [0, 1]
    assert [lines_of(phrase(text, 220, 14))[0].heading for text in ("II", "III")] == [0, 1]
    several = ([phrase("Raids", 220 + 16 * n, 14) for n in range(count)] for count in (3, 4))
    assert [lines_of(*phrases)[0].heading for phrases in several] == [1, 0]
    assert [lines_of(phrase(filler(n), 220, 14))[0].heading for n in (179, 180)] == [1, 0]


def test_a_longer_step_down_a_page_parts_paragraphs():
    assert [lines_of(phrase("So.", 196 + step))[0].gap for step in (14, 15)] == [False, True]


def test_the_rows_of_a_table_in_a_pdf_lie_close_together():
    def row(y):
        return phrase("Ford", y), phrase("2", y, left=140)

    assert [bool(lines_of(*row(220), *row(220 + step))[0].cells) for step in (40, 41)] == [True, False]


@pytest.mark.parametrize(
    ("head", "body", "is_head"), [(71, 200, True), (73, 200, False), (30, 47, True), (30, 46, False)]
)
def test_a_running_head_stands_apart_in_the_margin(head, body, is_head):
    first, _ = order_for_reading([phrase("Body", body), phrase("Head", head)], 800, set())
    assert (first.text == "Head") == is_head


@pytest.mark.parametrize(
    ("text", "rows", "are_columns"), [("a b c d", 3, True), ("a b c d", 2, False), ("a b c", 3, False)]
)
def test_prose_that_is_drawn_across_the_page_is_in_columns(text, rows, are_columns):
    drawn = [phrase(text, 100 + 12 * (n // 2), left=40 + 260 * (n % 2)) for n in range(2 * rows)]
    assert (order_for_reading(drawn, 800, set()) != drawn) == are_columns


def test_a_wide_space_in_a_pdf_parts_cells(parse):
    def has_cells(space):
        cells = [(40 + (11 + space) * x, 700 - 14 * y, "22") for y in range(2) for x in range(2)]
        return bool(parse(pdf_file([cells]), "a.pdf").tables)

    assert [has_cells(12), has_cells(14)] == [False, True]
