"""What is particular to each format."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from hexwright.findings import FindingError
from hexwright.limits import Limit
from rulebooks import RULES, as_docx, as_pdf, findings, pdf_file, read, word_file, word_paragraph


def refusal(tmp_path, content, name):
    with pytest.raises(FindingError) as caught:
        read(tmp_path, content, name)
    assert caught.value.finding.file == name
    return caught.value.finding


def test_a_scan_says_so(tmp_path):
    scan = io.BytesIO()
    Image.new("L", (60, 80), 200).save(scan, "PDF")
    finding = refusal(tmp_path, scan.getvalue(), "scan.pdf")
    assert (finding.check, "scan" in finding.message, "OCR" in finding.hint) == ("no-text", True, True)


@pytest.mark.parametrize(
    ("content", "name", "check"),
    [
        (b" \n", "empty.txt", "no-text"),
        (b"words", "a.pdf", "malformed-file"),
        (b"words", "a.docx", "malformed-file"),
        (as_docx(RULES)[:900], "cut.docx", "malformed-file"),
        (word_file("<w:p>"), "xml.docx", "malformed-file"),
        (b"\xd0\xcf\x11\xe0old", "old.docx", "malformed-file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_cannot_be_read(tmp_path, content, name, check):
    assert refusal(tmp_path, content, name).check == check


def test_too_many_lines(tmp_path, monkeypatch):
    monkeypatch.setattr("hexwright.documents.formats.ROWS", Limit("rows", 10))
    assert refusal(tmp_path, b"a\n" * 11, "long.txt").check == "limit-exceeded"


@given(st.sampled_from(["a.pdf", "a.docx"]), st.integers(0, 900), st.binary(min_size=1, max_size=4))
def test_a_damaged_file_gives_a_result_or_a_finding(tmp_path_factory, name, at, noise):
    data = (as_pdf if name == "a.pdf" else as_docx)("1.1 Moving\nSee 1.2.")
    try:
        assert read(tmp_path_factory.getbasetemp(), data[:at] + noise + data[at + len(noise) :], name).blocks
    except FindingError as error:
        assert error.finding.file == name


def test_words_automatic_numbers_are_section_numbers(tmp_path):
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/>'
        f'<w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (style, text) in enumerate(
            [("decimal", "%1.0"), ("decimal", "%1.%2"), ("lowerLetter", "%3)")]
        )
    )
    numbering = f'<w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    outline = [(0, "Moving"), (1, "Roads"), (2, "Pay 1."), (2, "See 2.4."), (0, "Fighting"), (1, "Odds")]
    body = "".join(
        word_paragraph(text, f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="1"/></w:numPr>')
        for at, text in outline
    )
    body += "<w:p><w:del><w:r><w:delText>Cut.</w:delText></w:r></w:del>"
    body += "<w:ins><w:r><w:t>New.</w:t></w:r></w:ins></w:p>"
    body += (
        f"<w:tbl><w:tr><w:tc>{word_paragraph('Ford')}</w:tc><w:tc>{word_paragraph('2')}</w:tc></w:tr></w:tbl>"
    )
    document = read(tmp_path, word_file(body, numbering), "a.docx")
    assert [f"{block.marker} {block.text}".strip() for block in document.blocks] == [
        *(
            "1.0 Moving",
            "1.1 Roads",
            "a) Pay 1.",
            "b) See 2.4.",
            "2.0 Fighting",
            "2.1 Odds",
            "New.",
            "Ford | 2",
        )
    ]
    [finding] = findings(tmp_path, word_file(body, numbering), "a.docx")
    assert (finding.line, finding.where) == (None, "paragraph 4")


def test_a_pdf_keeps_pages_and_tables(tmp_path):
    rows = [
        (40 + 100 * x, 700 - 14 * y, cell)
        for y, row in enumerate(["Dune 2", "Ridge 3"])
        for x, cell in enumerate(row.split())
    ]
    document = read(tmp_path, pdf_file([[(40, 700, "Move first.")], rows]), "a.pdf")
    assert [(block.where, block.cells) for block in document.blocks] == [
        ("page 1, line 1", ()),
        ("page 2, line 1", ("Dune", "2")),
        ("page 2, line 2", ("Ridge", "3")),
    ]


def test_html(tmp_path):
    page = (
        '<meta charset="iso-8859-2"><script>var a = "1.1 No";</script>\n'
        "<h1>Łódź</h1><ol start=3><li>One<ul><li>T<b>w</b>o &amp;\nmore</ul><li>Three</ol>\n"
        "<table><tr><th>Dune<td><p>2</table><p>It is set out as follows:<p><img src=a.png>"
    )
    document = read(tmp_path, page.encode("iso-8859-2"), "a.html")
    assert [(b.line, b.kind, b.marker, b.depth, b.text) for b in document.blocks] == [
        (2, "heading", "", 0, "Łódź"),
        (2, "item", "3.", 0, "One"),
        (2, "item", "•", 1, "Two & more"),
        (3, "item", "4.", 0, "Three"),
        (4, "row", "", 0, "Dune | 2"),
        (4, "paragraph", "", 0, "It is set out as follows:"),
        (4, "figure", "", 0, ""),
    ]


def test_markdown(tmp_path):
    text = "Rules\n=====\n\n**1.1 Odds**\n\nUse *2*3*4* and [1.1](#odds) <hex>."
    text += "\n\n    1.2 Indented\n\n[1.3]: Rivers"
    document = read(tmp_path, text, "a.md")
    assert [section.label for section in document.sections] == [
        "Rules",
        "1.1 Odds",
        "1.2 Indented",
        "1.3 Rivers",
    ]
    assert document.blocks[2].text == "Use 2*3*4 and 1.1 <hex>."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(tmp_path, encoding):
    text = RULES.replace("Margrave's", "Margrave’s")
    assert read(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == read(tmp_path, text)
