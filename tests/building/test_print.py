"""The PDF is drawn by PDFium, and measured as a ruler would measure the paper."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from games import write_game
from support import DATA, run

DOTS_PER_MM = 4
RED, GREEN, BLUE, PINK = (200, 0, 0), (0, 160, 0), (0, 0, 200), (255, 0, 255)
GRID = "{columns: 3, rows: 2, orientation: flat, shifted: even}"
SMALL_MAP = f"maps:\n  Main:\n    grid: {GRID}\n"


def print_game(folder, *options):
    out = folder.parent / "game.pdf"
    result = run("export", "print", folder, "-o", out, *options)
    assert result.exit_code == 0, result.output
    return pypdfium2.PdfDocument(out.read_bytes())


def list_parts(pdf):
    # pypdfium2 4 gives plain records.
    return [mark.title if isinstance(mark, tuple) else mark.get_title() for mark in pdf.get_toc()]


def read_text(page):
    return page.get_textpage().get_text_range()


def find_pages(pdf, words):
    return [page for page in pdf if words in read_text(page)]


def draw(page):
    return np.asarray(page.render(scale=DOTS_PER_MM * 25.4 / 72).to_pil().convert("RGB")).astype(int)


def find_color(page, color):
    """The left, top, right and bottom of all that has the colour, in millimetres."""
    rows, columns = np.nonzero(np.abs(draw(page) - color).max(axis=2) < 30)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / DOTS_PER_MM


def save_spot(path, color, size=(80, 80)):
    """A grey picture, of which the middle half has the colour."""
    width, height = size
    image = Image.new("RGB", size, (150, 150, 150))
    image.paste(color, (width // 4, height // 4, width * 3 // 4, height * 3 // 4))
    image.save(path)


@pytest.fixture
def pictured(tmp_path):
    units = "id,count,image,reduced_image\nfirst,13,plain.png,\nsecond,1,red.png,green.png\n"
    units += "wide,1,blue.png,pink.png\n"
    folder = write_game(tmp_path / "game", f"{SMALL_MAP}units: units.csv", units=units)
    for name, color in {"plain": (90, 90, 90), "red": RED, "green": GREEN}.items():
        save_spot(folder / f"{name}.png", color)
    for name, color in {"blue": BLUE, "pink": PINK}.items():
        save_spot(folder / f"{name}.png", color, (160, 80))
    return folder


@pytest.mark.parametrize(
    ("options", "paper_width", "counter"),
    [((), 210, 15.875), (("--paper", "Letter", "--counter-mm", "12.7"), 215.9, 12.7)],
)
def test_counters_are_at_true_size_and_their_backs_line_up(pictured, options, paper_width, counter):
    pdf = print_game(pictured, *options)
    assert list_parts(pdf)[0] == "Counters (pages 1-2, on both sides)"
    assert pdf[0].get_width() * 25.4 / 72 == pytest.approx(paper_width)
    for front, back, width in ((RED, GREEN, counter), (BLUE, PINK, 2 * counter)):
        left, top, right, bottom = find_color(pdf[0], front)
        assert [right - left, bottom - top] == pytest.approx([width / 2, counter / 2], abs=0.5)
        mirrored = [paper_width - right, top, paper_width - left, bottom]
        assert find_color(pdf[1], back) == pytest.approx(mirrored, abs=0.5)


def test_a_cutting_mark_points_at_each_edge_of_a_counter(pictured):
    page = print_game(pictured)[0]
    left, _, right, _ = find_color(page, RED)
    # This row of dots lies between the heading and the colour.
    marks = np.nonzero(draw(page)[10 * DOTS_PER_MM].max(axis=1) < 230)[0] / DOTS_PER_MM
    for edge in ((left + right - 15.875) / 2, (left + right + 15.875) / 2):
        assert np.abs(marks - edge).min() < 0.4


def count_pictures(page):
    return len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])))


def test_each_copy_and_each_step_gets_a_counter(tmp_path):
    units = "id,count,steps\nfour,1,4-4|3-4|2-4|1-4\nthree,3,2-2\nmany,unlimited,1-1\n"
    setup = "unit,hex,count\nmany,0101,8\n"
    yaml = f"{SMALL_MAP}units: units.csv\nscenarios:\n  Opening: setup.csv"
    pdf = print_game(write_game(tmp_path / "game", yaml, units=units, setup=setup))
    assert [count_pictures(pdf[0]), count_pictures(pdf[1])] == [2 + 3 + 8, 2]
    assert "0101 8 × many (1-1)" in read_text(pdf[len(pdf) - 1])


@pytest.mark.parametrize(("paper", "counts"), [("a4", [9, 9, 1, 1]), ("letter", [6, 6, 4, 4])])
def test_cards_come_first_with_their_backs(tmp_path, paper, counts):
    cards = "id,name,text,count\nraid,Raid,Take a hex.,10\n"
    folder = write_game(tmp_path / "game", f"{SMALL_MAP}decks:\n  Events: cards.csv", cards=cards)
    pdf = print_game(folder, "--paper", paper)
    assert list_parts(pdf)[0] == "Cards (pages 1-4, on both sides)"
    assert [count_pictures(pdf[page]) for page in range(4)] == counts


def test_neighbouring_pages_of_a_map_meet_at_their_marks(tmp_path):
    folder = write_game(tmp_path / "game", "counter_size: 50\nmaps:\n  Main:\n    image: map.png")
    image = Image.new("RGB", (1000, 700), (220, 220, 200))
    image.paste(RED, (490, 100, 510, 300))
    image.save(folder / "map.png")
    pdf = print_game(folder)
    assert list_parts(pdf) == ["Map: Main (pages 1-2)"]
    # The red bar lies on the seam, so both pages have all of it, and the mark points at its middle.
    for page in pdf:
        left, top, right, bottom = find_color(page, RED)
        assert [right - left, bottom - top] == pytest.approx([20 * 15.875 / 50, 200 * 15.875 / 50], abs=0.6)
        marks = np.nonzero(draw(page)[13 * DOTS_PER_MM].max(axis=1) < 230)[0] / DOTS_PER_MM
        assert marks == pytest.approx((left + right) / 2, abs=0.8)


def test_a_blank_part_of_a_map_takes_no_page(tmp_path):
    folder = write_game(tmp_path / "game", "counter_size: 50\nmaps:\n  Main:\n    image: map.png")
    image = Image.new("RGB", (1000, 700), (220, 220, 200))
    image.paste(RED, (800, 100, 820, 300))
    image.save(folder / "map.png")
    (page,) = print_game(folder)
    assert "row 1 of 1, column 2 of 2" in read_text(page)


def test_a_drawn_map_is_printed_as_the_module_shows_it(tmp_path):
    folder = write_game(tmp_path / "game", f"counter_size: 50\n{SMALL_MAP}")
    run("export", "png", folder, "-o", tmp_path / "map.png")
    (page,) = print_game(folder)
    (printed,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    with Image.open(tmp_path / "map.png") as shown:
        pixels = np.asarray(printed.get_bitmap().to_pil().convert("RGB").resize(shown.size)).astype(int)
        assert np.abs(pixels - np.asarray(shown.convert("RGB"))).mean() < 5


def test_a_table_that_is_too_long_and_too_wide_loses_no_cell(tmp_path):
    rows = [[f"r{row}c{column}" for column in range(24)] for row in range(60)]
    rows[5][3] = " ".join(f"word{number}" for number in range(400))
    rows[6][1] = "<b>&amp; (x) \\"
    table = "\n".join(map(",".join, rows))
    pdf = print_game(write_game(tmp_path / "game", f"{SMALL_MAP}charts:\n  Big: big.csv", big=table))
    pages = find_pages(pdf, "Charts")
    assert set(" ".join(map(read_text, pages)).split()) >= set(table.replace(",", " ").split())
    assert all("r0c0" in read_text(page) for page in pages)


def test_a_side_with_hidden_pieces_has_a_page_to_itself(tmp_path):
    units = "id,name,nation,kind\nspy,Spy,Red,block\nguard,Guard,Blue,counter\nscout,Scout,Red,block\n"
    setup = "unit,hex,turn\nspy,0101,\nguard,0201,\nscout,0301,2\n"
    nations = "nations:\n  Red: {side: Red}\n  Blue: {side: Blue}\n"
    yaml = f"sides: [Red, Blue]\n{nations}{SMALL_MAP}units: units.csv\nscenarios:\n  Opening: setup.csv"
    pdf = print_game(write_game(tmp_path / "game", yaml, units=units, setup=setup))
    open_page, secret_page = map(read_text, find_pages(pdf, "Set-up: Opening"))
    assert "0201 Guard" in open_page and "Spy" not in open_page
    assert "0101 Spy" in secret_page and "2 0301 Scout" in secret_page


def test_printing_again_gives_the_same_file(tmp_path):
    out = tmp_path / "sample.pdf"
    run("export", "print", DATA / "sample", "-o", out)
    first = out.read_bytes()
    assert run("export", "print", DATA / "sample", "-o", out).output == f"Wrote {out}\n"
    assert out.read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["print"], "print needs --out"),
        (["print", "-o", "game.png"], "would not be a .png file"),
        (["svg", "--paper", "a4"], "--paper and --counter-mm are for print"),
        (["print", "-o", "game.pdf", "--counter-mm", "0.625"], "is not in the range"),
        (["print", "-o", "game.pdf", "--counter-mm", "nan"], "--counter-mm"),
        (["print", "-o", "game.pdf", "--counter-mm", "60"], "and the limit is 500"),
    ],
)
def test_what_cannot_be_printed_is_refused(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path, SMALL_MAP.replace("columns: 3, rows: 2", "columns: 90, rows: 70"))
    format, *options = arguments
    result = run("export", format, ".", *options)
    assert (result.exit_code, message in result.output) == (2, True), result.output
    assert [path.name for path in tmp_path.iterdir()] == ["game.yaml"]


@pytest.mark.parametrize(
    ("keys", "unit", "letters"),
    [
        ("", "近衛", "近衛"),
        ("scenarios: {橋の橋: setup.csv}\n", "Guards", "橋の"),
        ("scenarios: {Мост: setup.csv}\n", "Φρουρά", None),
    ],
)
def test_letters_that_would_be_printed_as_boxes_are_named(tmp_path, keys, unit, letters):
    tables = {"units": f"id,name\nguards,{unit}\n", "setup": "unit,hex\nguards,0101\n"}
    folder = write_game(tmp_path / "game", f"{SMALL_MAP}units: units.csv\n{keys}", **tables)
    result = run("export", "print", folder, "-o", tmp_path / "game.pdf")
    warnings = [f"warning: the typeface lacks {letters}, so the pages have empty boxes there"]
    assert (result.exit_code, result.stderr.splitlines()[:1]) == (0, warnings if letters else [])
