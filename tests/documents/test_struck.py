"""Text that is struck out or hidden is not live, in any format."""

from pathlib import Path

import pytest

from rulebooks import findings, pdf_file, read, word_file

SAVED = Path(__file__).parents[1] / "data" / "struck"


def read_texts(folder, content, name):
    notes = []
    document = read(folder, content, name, notes)
    texts = [f"{block.marker} {block.text}".strip() for block in document.blocks]
    return texts, [note.check for note in notes]


def word_run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "Units may ~~not~~ retreat ~~(see 2.7)~~."),
        ("a.md", "Units may ~~**not**\never~~ retreat (<del>see 2.7</del>)."),
        ("a.md", 'Units may <span style="text-decoration: line-through">not</span> retreat.'),
        ("a.md", "<del>\n\n## Old\n\nUnits stay.\n\n</del>\n\nUnits may <strike>not</strike> retreat."),
        ("a.txt", "Units may [s]not[/s] retreat [-]at all[/-]."),
        ("a.txt", "Units may ~~not~~ retreat."),
        ("a.txt", "Units may n\u0336o\u0336t\u0336 retreat."),
        ("a.md", "[//]: # (Ask the designer.)\n\nUnits may ~~not~~ retreat."),
        ("a.html", "<p>Units may <i style='font-size:0px'>not</i> retreat <i style='opacity:0'>far</i>."),
        ("a.html", "<p>Units may <font color=white>not</font> retreat <i style='color:#FFF'>far</i>."),
        ("a.html", "<p>Units may <S>not <b>ever</b></S> retreat <del>(see 2.7)</del>."),
        ("a.html", "<p hidden>Units stay.<p>Units may <span style='DISPLAY:none'>not</span> retreat."),
        (
            "a.html",
            "<style>p .c3{text-decoration:line-through}</style><p>Units may <i class=c3>not</i> retreat.",
        ),
        ("a.html", "<style><!-- #x{visibility:hidden} --></style><div id=x><p>No.</div>Units may retreat."),
        ("a.html", "<![if !x]><p>Units may <span style='mso-hide:all'>not</span><![endif]> retreat."),
    ],
)
def test_struck_words_are_left_out(tmp_path, name, content):
    assert read_texts(tmp_path, content, name) == (["Units may retreat."], ["struck-text"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "Write `<s>` for a side. It is ~5 or ~6 hexes. Units may retreat."),
        ("a.txt", "Ships [s] and ~~ waves ~~ stay. Units may retreat."),
        ("a.html", "<style>a:hover, p::after{display:none}</style><p><a>Units may retreat.</a>"),
        ("a.html", "<style>@media print{p{display:none}}</style><p>Units may retreat."),
        ("a.html", "<style>p{display:none} p.on{display:block}</style><p class=on>Units may retreat."),
        ("a.html", "<body bgcolor=black><p style='color:white'>Units may retreat."),
        ("a.html", "<link rel=stylesheet href=dark.css><p style='color:white'>Units may retreat."),
        ("a.html", "<div style='font-size:0'><p style='font-size:0.9rem'>Units may retreat.</div>"),
        ("a.html", "<body style='display:none'><p style='overflow:hidden'>Units may retreat."),
        ("a.html", "<script></script><div hidden><h2>Moving</h2><p>Units may retreat.</div>"),
    ],
)
def test_text_that_is_seen_stays(tmp_path, name, content):
    texts, notes = read_texts(tmp_path, content, name)
    assert texts[-1].endswith("Units may retreat.")
    assert notes == []


def test_later_lines_keep_their_numbers(tmp_path):
    page = "<h2>1.0 Moving</h2>\n<p><del>See\n1.8\n</del></p>\n<h3>1.1 Roads</h3>\n<p>See 1.7.</p>"
    [finding] = findings(tmp_path, page, "a.html")
    assert (finding.check, finding.line) == ("dangling-reference", 6)


def test_a_struck_cell_keeps_its_column_and_a_struck_item_its_number(tmp_path):
    page = (
        "<table><tr><td>Ford<td><s>2</s><td>3<tr hidden><td>Bog<td>4<td>5</table>"
        "<ol><li><s>Old.</s><li><s>Once</s>\nNew.</ol>"
    )
    row, item = read(tmp_path, page, "a.html").blocks
    assert row.cells == ("Ford", "", "3")
    assert (item.marker, item.text) == ("2.", "New.")


@pytest.mark.parametrize("setting", ["<w:strike/>", '<w:dstrike w:val="true"/>', "<w:vanish/>"])
def test_word_runs(tmp_path, setting):
    runs = word_run("Units may ", '<w:strike w:val="0"/>') + word_run("not ", setting) + word_run("retreat.")
    assert read_texts(tmp_path, word_file(f"<w:p>{runs}</w:p>"), "a.docx")[0] == ["Units may retreat."]


@pytest.mark.parametrize("name", ["rules.docx", "rules.pdf", "rules.html"])
def test_files_saved_by_libreoffice(tmp_path, name):
    """Words are struck directly and by styles. Others are underlined, or white on a dark ground."""
    texts, notes = read_texts(tmp_path, (SAVED / name).read_bytes(), name)
    assert texts == [
        "1.0 Movement",
        "A unit has 5 movement points, and may retreat.",
        "Roads cost one point.",
        "White on black is read.",
    ]
    assert notes == ["struck-text"]


def write_pdf_with(ink="", page_keys=""):
    """PDFium finds the objects again by itself, though their places have moved."""
    file = pdf_file([[(40, 700, "Units may"), (90, 700, "not"), (108, 700, "retreat.")]]).decode()
    file = file.replace("endstream", f"{ink}\nendstream").replace("/MediaBox", f"{page_keys}/MediaBox")
    return file.encode()


@pytest.mark.parametrize(
    ("ink", "page_keys", "wanted"),
    [
        ("90 702.5 14 0.5 re f", "", "Units may retreat."),
        (
            "",
            "/Annots[<</Subtype/StrikeOut/QuadPoints[90 709 104 709 90 697 104 697]>>]",
            "Units may retreat.",
        ),
        ("90 698.5 14 0.5 re f", "", "Units may not retreat."),
        ("10 702.5 400 0.5 re f", "", "Units may not retreat."),
        ("BT/F 10 Tf 1 g 40 688 Td(Never.)Tj ET", "", "Units may not retreat."),
        ("BT/F 10 Tf 3 Tr 40 688 Td(Never.)Tj ET", "", "Units may not retreat."),
        ("BT/F 10 Tf 40 -90 Td(Never.)Tj ET", "", "Units may not retreat."),
    ],
    ids=["line", "annotation", "underline", "border", "white", "no ink", "off the page"],
)
def test_ink_in_a_pdf(tmp_path, ink, page_keys, wanted):
    assert read_texts(tmp_path, write_pdf_with(ink, page_keys), "a.pdf")[0] == [wanted]


@pytest.mark.parametrize(
    ("of_run", "of_paragraph", "text"),
    [
        ("", "", "Units may retreat."),
        ('<w:highlight w:val="black"/>', "", "Units may not retreat."),
        ("", '<w:shd w:val="clear" w:fill="203040"/>', "Units may not retreat."),
    ],
)
def test_white_words_in_word_are_seen_only_on_a_colour(tmp_path, of_run, of_paragraph, text):
    white = word_run("not", f'<w:color w:val="ffffff"/>{of_run}')
    body = f"<w:p><w:pPr>{of_paragraph}</w:pPr>{word_run('Units may ')}{white}{word_run(' retreat.')}</w:p>"
    assert read_texts(tmp_path, word_file(body), "a.docx")[0] == [text]
