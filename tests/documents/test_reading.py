"""What the reader makes of a text, whatever its format."""

import re
import subprocess
import sys

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexwright.checks.documents import check_documents
from hexwright.findings import FindingError
from hexwright.model.document import Document
from hexwright.model.section_numbers import find_rising_chain, parse_key
from rulebooks import ERRATA, FORMATS, RULES, read


def texts(document):
    return [block.text for block in document.blocks]


def numbers(document):
    return [section.number for section in document.sections if section.number]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_model(tmp_path, name):
    document = read(tmp_path, FORMATS[name](RULES), name)
    assert texts(document) == [re.sub(r"^(-|[0-9]\.|[QA]:) ", "", line) for line in RULES.splitlines()]
    assert numbers(document) == re.findall(r"^[0-9]\.[0-9.]+", RULES, re.M)
    assert document.title == "The Salt Road: Rules of Play"
    assert [component.count for component in document.components] == [1, 120, 2, 24]
    assert [q.answer for q in document.questions] == ["Yes, since pursuit costs no points.", "No."]
    assert (len(document.lists), len(document.examples)) == (4, 2)
    assert " ".join(r.number for r in document.references) == "4.2 6.1 4.0 5.0 7.1 4.2 4.1 4.2 5.1 5.3"


@pytest.mark.parametrize("name", ["wrapped.txt", "columns.pdf"])
def test_page_headers_are_kept_apart(tmp_path, name):
    furniture = [block.text for block in read(tmp_path, FORMATS[name](RULES), name).furniture]
    assert sum("Dune Press" in text for text in furniture) == len(furniture) / 2 >= 2


def test_sections_are_found_by_number_or_heading(tmp_path):
    document = read(tmp_path, RULES + "Designer’s Notes\nIt began as a map.\n")
    assert document.section("4") is document.section("[4.0]") is document.section("movement")
    assert document.section("designer's notes").line == 56
    assert document.section("4.20") is None
    lineage = document.lineage(document.section_index("4.2.1"))
    assert [document.sections[at].label for at in lineage] == [
        "4.2.1 Leaders",
        "4.2 Stacking",
        "4.0 Movement",
    ]


@pytest.mark.parametrize(
    ("written", "numbering", "levels"),
    [
        ("[30.0] [30.1] [30.1.1] [30.2]", "dotted", [1, 2, 3, 2]),
        ("7.6 7.61 7.62 7.7", "decimal", [1, 2, 2, 1]),
        ("7.8 7.9 7.10 7.11", "dotted", [1, 1, 1, 1]),
        ("11.6 11.606 11.6063 11.61 11.610", "decimal", [1, 2, 3, 2, 3]),
        ("A12.3 A12.31 A12.32 A12.4 B1.1", "decimal", [1, 2, 2, 1, 1]),
        ("1. 1.1. 1.2. 2. 2.1.", "dotted", [1, 2, 2, 1, 2]),
        ("§3.1 §3.1a §3.1b §3.2", "dotted", [1, 2, 2, 1]),
    ],
)
def test_styles_of_numbering(tmp_path, written, numbering, levels):
    document = read(
        tmp_path, "".join(f"{n} Rule {at}\nMove {at} hexes.\n" for at, n in enumerate(written.split()))
    )
    assert numbers(document) == [number.strip("[].§") for number in written.split()]
    assert (document.numbering, [section.level for section in document.sections]) == (numbering, levels)
    assert not check_documents([document]).fails(strict=True)


def test_a_lettered_chapter_may_leave_out_its_letter(tmp_path):
    document = read(tmp_path, "A1.1 Moving\nSee 1.2, B1.1 and C4.4.\nA1.2 Halting\nStop.\nB1.1 Woods\nSlow.")
    assert [(r.points, r.section) for r in document.references] == [
        ("here", 1),
        ("here", 2),
        ("outside", None),
    ]


def test_ranges_are_written_out(tmp_path):
    document = read(tmp_path, "Roll as before (11.6041-42), and see 7.2 through 7.4.")
    assert [(r.range_from, r.number) for r in document.references if r.range_from] == [
        ("11.6041", "11.6042"),
        ("7.2", "7.4"),
    ]


def test_wraps_hyphens_and_ligatures(tmp_path):
    text = (
        "1.1 Flanks\n"
        "A non-phasing unit on the ﬂank may always with-\n"
        "draw, and so may any other unit that is non-\n"
        "phasing, unless it is held by the rule given in\n"
        "1.3. Units that with\xaddraw are then in an Anti-\n"
        "Tank screen until the end of the turn.\n"
        "1.2 Rear\nNone.\n1.3 Holding\nNone.\n"
    )
    document = read(tmp_path, text)
    assert texts(document)[1] == (
        "A non-phasing unit on the flank may always withdraw, and so may any other unit that is non-phasing, "
        "unless it is held by the rule given in 1.3. Units that withdraw are then in an Anti-Tank screen "
        "until the end of the turn."
    )
    assert [(r.number, r.line) for r in document.references] == [("1.3", 5)]
    assert document.excerpt(5, None) == texts(document)[1]
    assert document.excerpt(99, None) is None


def test_errata(tmp_path):
    document = read(tmp_path, ERRATA, "errata.md")
    assert [(c.line, c.action, c.target, c.old, c.new) for c in document.corrections] == [
        (12, "replace", "4.2", "three (3) units", "four (4) units"),
        (13, "replace", "6.1", "three", "two"),
        (14, "add", "6.3", None, "A dry well may be dug again by any unit that spends a whole turn there"),
        (15, "remove", "5.3", "but pays no points for it", None),
        (19, "replace", None, "4-6 Lancers", "3-6 Scouts"),
    ]
    assert [(r.iso_date, r.text) for r in document.revisions] == [
        ("2031-03-09", "Added the answer on caravans."),
        ("2031-01-02", "First issue."),
    ]
    assert numbers(document) == []


def test_a_rule_that_says_should_is_no_correction(tmp_path):
    assert read(tmp_path, "1.1 Set-up\nThe map should be laid flat, not folded.").corrections == ()


def test_a_date_that_could_be_two_is_not_guessed(tmp_path):
    document = read(tmp_path, "Change Log\n- v1.2 (03/04/2031): Maps.\n- v1.1 (25/01/2031): Cards.\n")
    assert [(r.version, r.iso_date) for r in document.revisions] == [("1.2", None), ("1.1", "2031-01-25")]


@pytest.mark.parametrize(
    "text",
    [
        "Q: May it move? A: Yes.",
        "Q. May it move?\nA. Yes.",
        "Question 1: May it move?\nAnswer: Yes.",
        "1. Q: May it move?\nYes.",
        "FAQ\nMay it move?\nYes.",
        "FAQ\n## May it move?\nYes.",
    ],
)
def test_styles_of_question(tmp_path, text):
    assert [(q.question, q.answer) for q in read(tmp_path, text).questions] == [("May it move?", "Yes.")]


def test_scopes(tmp_path):
    document = read(tmp_path, "Options\nFog (applies to: North, East & South)\nRoll a die.")
    assert document.section("Fog").applies_to == ("North", "East", "South")


def test_the_json_fits_the_schema(tmp_path):
    exported = read(tmp_path, ERRATA, "errata.md").model_dump(mode="json")
    jsonschema.validate(exported, Document.model_json_schema())
    assert Document.model_validate(exported).model_dump(mode="json") == exported


def test_the_list_of_suffixes_is_cheap_to_import():
    code = "import sys, hexwright.documents as d; assert d.SUFFIXES and 'pydantic' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 12))))
def test_the_chain_of_numbers_in_order_rises(pairs):
    keys = [parse_key(f"{a}.{b}", False) for a, b in pairs]
    chain = [keys[index] for index in find_rising_chain(keys)]
    assert chain == sorted(set(chain))
    assert bool(chain) == bool(keys)


SCRAPS = [
    *(
        "1.1",
        "[2.0]",
        "A1.2b",
        "3.",
        "00.00",
        "1.2-3",
        "(see 4.4)",
        "4 + 4 = 9",
        "7/0 = 1",
        "(",
        ")",
        "=",
        "|",
    ),
    *(
        "Q:",
        "A:",
        "-",
        "•",
        "#",
        "**",
        "<li>",
        "<tr><td>",
        "</table>",
        "<h1>",
        "<!--",
        "\xad",
        "\f",
        ":",
        ".",
    ),
    *("Errata", "Contents", "Total", "Change Log", "2031-02-31", "three units", "should be", "Before Turn 2"),
    *(
        "After Turn 2",
        "Components",
        "Example:",
        "Tamaresk",
        "Tamarisk",
        "the",
        "....",
        "12",
        "\n",
        "\n",
        "\n\n",
    ),
]


@given(
    st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=60).map(" ".join),
    st.sampled_from(["a.txt", "a.md", "a.html"]),
)
def test_any_text_gives_a_result_or_a_finding(tmp_path_factory, text, name):
    try:
        document = read(tmp_path_factory.getbasetemp(), text, name)
    except FindingError as error:
        assert error.finding.check in ("no-text", "malformed-file")
        return
    assert all(finding.line for finding in check_documents([document]).findings)
    if name == "a.txt":
        kept = "".join(f"{b.marker}{b.text}" for b in (*document.blocks, *document.furniture))
        assert (
            sorted(re.findall("[A-Za-z0-9]", kept)) == sorted(re.findall("[A-Za-z0-9]", text))
            or not text.isascii()
        )


@pytest.mark.parametrize("ending", ["Units move one hex.", "Q: May a unit retreat?"])
def test_the_last_block_has_no_bearing_on_the_title(tmp_path, ending):
    document = read(tmp_path, f"No Retreat\n\nThis is a game for two players.\n\n{ending}\n")
    assert document.blocks[0].kind == "heading"
