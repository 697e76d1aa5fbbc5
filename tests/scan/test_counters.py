import pytest
from PIL import Image, ImageDraw, ImageOps

from hexwright.art.font import load_font
from hexwright.scan.counters import find_counters
from scan.counter_sheets import SheetDesign, draw_sheet, is_right
from scan.scans import scan
from support import run

DESIGNS = {
    "blocks with no lines": SheetDesign(),
    "bleed, cut marks and a title": SheetDesign(bleed=5, cut_marks=True, title=True),
    "outlines and blanks": SheetDesign(outlined=True, blanks=0.2),
    "strips": SheetDesign(block=(8, 1), blocks=(1, 4), bleed=5, title=True),
    "apart": SheetDesign(block=(1, 1), blocks=(6, 4), blanks=0.2),
    "no margin": SheetDesign(block=(7, 3), blocks=(1, 1), margin=0),
    "one row": SheetDesign(block=(8, 1), blocks=(1, 1)),
    "a crooked scan": SheetDesign(block=(6, 2), blocks=(2, 3), tilt=0.8, scanned=True),
}


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", DESIGNS)
def test_the_counters_are_found(name):
    sheet, places = draw_sheet(DESIGNS[name])
    assert is_right(find_counters(sheet), places, DESIGNS[name].size)


def test_a_title_on_the_counters_own_colour_is_not_cut():
    design = SheetDesign(block=(10, 4), blocks=(1, 1), bleed=62, outlined=True)
    sheet, places = draw_sheet(design)
    ImageDraw.Draw(sheet).text((90, 14), "The Battle for the Salt Road, 1811", "black", load_font(38))
    assert is_right(find_counters(sheet), places, design.size)


def test_other_pictures_have_no_counters():
    map_, *_ = scan(2, "lines", spacing=40, shape=(14, 12))
    for picture in (map_, Image.new("RGB", (300, 200), "white"), Image.new("RGBA", (1, 1))):
        assert find_counters(picture) == []


def test_a_blank_keeps_its_number_and_each_front_gets_its_own_back(tmp_path):
    sheet, _ = draw_sheet(SheetDesign(outlined=True))
    sheet.paste("white", (132, 72, 188, 128))
    sheet.save("front.png")
    # The back lies elsewhere on its scan, and the first counter has none.
    sheet.paste("white", (72, 72, 128, 128))
    ImageOps.expand(ImageOps.mirror(sheet), (90, 10, 0, 0), "white").save("back.png")
    assert "31 counters of 60 by 60" in run("map", "cut", "front.png", "back.png").stdout
    names = {path.stem.removeprefix("front-") for path in tmp_path.glob("images/*-r01-c0[123]*")}
    assert names == {"r01-c01", "r01-c03", "r01-c03-back"}
    for back in tmp_path.glob("images/*-back.png"):
        front = Image.open(str(back).replace("-back.png", ".png"))
        ink = [face.convert("L").crop((4, 4, 56, 56)).histogram()[0] for face in (front, Image.open(back))]
        assert ink[0] == pytest.approx(ink[1], abs=3)


def test_margins_say_where_to_look():
    draw_sheet(SheetDesign())[0].save("sheet.png")
    assert "16 counters" in run("map", "cut", "sheet.png", "--margin=0,0,322,0").stdout


@pytest.mark.parametrize("option", ["--margin=0", "--rows=2", "--gutter=4", "--margin=900"])
def test_nothing_is_cut_from_what_is_no_sheet(tmp_path, option):
    Image.new("RGB", (300, 200), "white").save("sheet.png")
    assert run("map", "cut", "sheet.png", option).exit_code == 2
    assert not (tmp_path / "images").exists()


@pytest.fixture
def kit():
    """A PDF with a map and a counter sheet."""
    map_, *_ = scan(2, "lines", spacing=40, shape=(14, 12))
    sheet, _ = draw_sheet(SheetDesign())
    map_.save("kit.pdf", save_all=True, append_images=[sheet], resolution=150, quality=90)


@pytest.mark.usefixtures("kit")
def test_a_scan_or_a_sheet_may_be_a_page(tmp_path):
    assert "32 counters of 60 by 60" in run("map", "cut", "kit.pdf#page=2").stdout
    assert (tmp_path / "images/kit-p2-r04-c08.png").exists()
    assert "of 120 by 120" in run("map", "cut", "kit.pdf#page=2&dpi=300", "--force").stdout
    assert run("map", "fit", "kit.pdf#page=1").exit_code == 0 and (tmp_path / "kit-p1.overlay.jpg").exists()
    (tmp_path / "game.yaml").write_text(
        "format: 1\nid: kit\nname: Kit\nmaps: {Main: {image: kit.pdf#page=1}}\n"
    )
    assert run("build", ".").exit_code == 0


@pytest.mark.usefixtures("kit")
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("kit.pdf", "this PDF has 2 pages"),
        ("kit.pdf#page=3", "this PDF has 2 pages"),
        ("kit.pdf#page=1&dpi=9999", "limit-exceeded"),
        ("bad.pdf", "not a PDF"),
    ],
)
def test_a_page_that_cannot_be_drawn(tmp_path, name, said):
    (tmp_path / "bad.pdf").write_text("%PDF")
    result = run("map", "fit", name)
    assert result.exit_code == 1 and said in result.output
