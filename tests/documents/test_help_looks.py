"""The help keeps a document's emphasis, pictures and tables."""

import io
from pathlib import Path

import pytest
from lxml import html
from PIL import Image

from hexwright.export.help import render_help_pages
from rulebooks import read

SAVED = Path(__file__).parents[1] / "data" / "illustrated"
BLUE = (0x33, 0x66, 0xCC)


def render(folder, content, name, cache=None):
    files = render_help_pages([read(folder, content, name)], cache)
    [main] = html.fromstring(files[f"{Path(name).stem}.html"]).xpath("//main")
    return main, files


def save_picture(path, size=(120, 80)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, BLUE).save(path)


def assert_kept(main, files):
    [rule] = main.xpath("//p[starts-with(., 'A unit')]")
    assert rule.xpath("b/text()") == ["must"]
    assert rule.xpath("i/text()") == ["unless it is at a ford"]
    [picture] = rule.getnext().xpath("self::figure/img")
    assert rule.getnext().getnext().text_content() == "Roads cost one point."
    image = Image.open(io.BytesIO(files[picture.get("src")])).convert("RGB")
    assert image.width / image.height == pytest.approx(1.5, abs=0.05)
    assert image.getpixel((image.width * 3 // 4, image.height * 3 // 4)) == pytest.approx(BLUE, abs=6)


@pytest.mark.parametrize("name", ["book.html", "book.docx", "book.pdf"])
def test_one_book_in_each_format(tmp_path, name):
    assert_kept(*render(tmp_path, (SAVED / name).read_bytes(), name))


def test_markdown_with_a_picture_beside_it(tmp_path):
    save_picture(tmp_path / "Art" / "a ford.png")
    text = (
        "# 1.0 Movement\n\nA unit **must** stop, *unless it is at a ford*.\n\n![A ford](art/a%20ford.png)\n\n"
    )
    assert_kept(*render(tmp_path, text + "Roads cost one point.\n", "book.md"))


def test_a_drawn_part_of_a_pdf_comes_from_the_cache(tmp_path, monkeypatch):
    content = (SAVED / "book.pdf").read_bytes()
    _, drawn = render(tmp_path, content, "book.pdf", tmp_path / "cache")
    monkeypatch.setattr("hexwright.documents.looks.pdf.draw_crops", None)
    assert render(tmp_path, content, "book.pdf", tmp_path / "cache")[1] == drawn


@pytest.mark.parametrize(
    "address", ["gone.png", "book.md", "../private.png", "https://example.invalid/a.png"]
)
def test_a_picture_that_cannot_be_had_leaves_its_description(tmp_path, address):
    save_picture(tmp_path / "private.png")
    (tmp_path / "game").mkdir()
    main, files = render(tmp_path / "game", f"Roads.\n\n![A <b> ford]({address})\n", "book.md")
    assert main.xpath("//figure/span/text()")[0].startswith("[A ")
    assert sorted(files) == ["book.html", "index.html"]


def test_a_large_picture_is_shrunk(tmp_path):
    save_picture(tmp_path / "map.png", (3200, 200))
    main, files = render(tmp_path, "Roads.\n\n![](map.png)\n", "book.md")
    assert Image.open(io.BytesIO(files[main.xpath("//img/@src")[0]])).size == (1600, 100)


def test_styles_of_a_page_and_a_link_in_bold(tmp_path):
    page = (
        "<style>.c1{font-weight:700}</style><h2>1.1 Roads</h2><p>Always <span class=c1>see 1.2 first</span>."
        "<img hidden src=old.png><h2>1.2 Rivers</h2><p>Stop."
    )
    main, _ = render(tmp_path, page, "book.html")
    assert ["".join(bold.itertext()) for bold in main.xpath("//p/b")] == ["see ", "1.2", " first"]
    assert not main.xpath("//figure")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "book.txt",
            "Terrain costs\n\nTerrain    Foot    Horse\nClear      1       1\nBog        3       3\n",
        ),
        (
            "book.html",
            "<table><tr><th>Terrain<th>Foot<th>Horse<tr><td>Clear<td colspan=2>1<tr><td>Bog<td>3<td>3",
        ),
    ],
)
def test_cells_stand_under_their_headings(tmp_path, name, content):
    main, _ = render(tmp_path, content, name)
    rows = [[cell.text_content() for cell in row] for row in main.xpath("//tr")]
    assert rows == [["Terrain", "Foot", "Horse"], ["Clear", "1", "1"], ["Bog", "3", "3"]]
