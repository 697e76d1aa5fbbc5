"""A maker's SVG is drawn with its text, and reaches VASSAL in a form that it can show."""

import io
import zipfile

import pytest
from PIL import Image

import hexwright
from drawings import COUNTERS, GROUND, TEXT, svg, write_counters
from games import edit, findings
from hexwright.findings import Source
from hexwright.formats import svg_text
from hexwright.formats.images import read_pixels
from hexwright.formats.svg_drawing import find_svg_doubts
from hexwright.vassal.plain_svg import is_plain_svg
from support import run

TAN = (210, 180, 140)


def count_ink(image):
    return sum(image.convert("L").histogram()[:100])


def build_images(folder):
    with zipfile.ZipFile(hexwright.build(folder, folder / "out")[0]) as module:
        return {name.removeprefix("images/"): module.read(name) for name in module.namelist()}


def list_doubts(folder):
    return [(f.file, f.message) for f in findings(folder) if f.check in ("missing-font", "doubtful-svg")]


@pytest.mark.parametrize("name", COUNTERS)
def test_it_is_drawn_with_its_text(name):
    image = read_pixels(COUNTERS[name].encode(), Source("a.svg")).convert("RGB")
    assert image.getpixel((1, 1)) == TAN
    assert count_ink(image) > 100


def test_our_own_font_serves_a_machine_that_has_no_other(monkeypatch):
    monkeypatch.setattr(svg_text, "_has_font", lambda family: False)
    monkeypatch.setattr(svg_text, "_choose_family", svg_text._choose_family.__wrapped__)
    bare = read_pixels(svg(GROUND + TEXT.format("serif")).encode(), Source("a.svg"))
    monkeypatch.undo()
    assert bare == read_pixels(svg(GROUND + TEXT.format("roboto condensed")).encode(), Source("a.svg"))
    assert count_ink(bare) > 100


def test_plain_art_is_passed_on_and_the_rest_keeps_its_name_as_pixels(tmp_path):
    images = build_images(write_counters(tmp_path, COUNTERS))
    redrawn = [name for name in COUNTERS if b"data:image/png" in images[f"own-{name}.svg"]]
    assert set(COUNTERS) - set(redrawn) == {"no-font", "inkscape-plain", "inkscape-path"}
    for name in redrawn:
        assert is_plain_svg(images[f"own-{name}.svg"].replace(b' image-rendering="optimizeQuality"', b""))
        assert count_ink(read_pixels(images[f"own-{name}.svg"], Source(name))) > 100


def test_a_large_map_that_is_not_plain_becomes_a_png(tmp_path):
    write_counters(tmp_path, {"a": svg(GROUND)})
    (tmp_path / "board.svg").write_text(svg('<rect width="9" height="9" fill="hsl(0,0%,0%)"/>', size=2100))
    edit(tmp_path / "game.yaml", "maps: {", "maps: {Board: {image: board.svg}, ")
    [board] = [data for name, data in build_images(tmp_path).items() if name.startswith("own-map-board")]
    assert Image.open(io.BytesIO(board)).size == (2100, 2100)


def test_a_shrunk_counter_keeps_its_text(tmp_path):
    images = build_images(write_counters(tmp_path, {"a": COUNTERS["no-font"]}, size=50))
    assert count_ink(Image.open(io.BytesIO(images["unit-a.png"]))) > 30


def test_a_missing_font_is_named_once_and_only_where_it_is_needed(tmp_path):
    counters = {
        "a": COUNTERS["no-font"],
        "b": COUNTERS["href"],
        "second-choice": svg(TEXT.format("Lost, 'Roboto Condensed'")),
        "outlines": svg(f'<g font-family="Lost">{GROUND}{TEXT.format("Sans")}</g>'),
        "inherited": svg('<style>g {font: 9px "Gone"}</style><g><text><tspan>1</tspan></text></g>'),
    }
    assert list_doubts(write_counters(tmp_path, counters)) == [
        ("a.svg", "the font 'No Such Face' is not on this machine, so another is used"),
        ("inherited.svg", "the font 'Gone' is not on this machine, so another is used"),
    ]


def test_what_is_not_drawn_well_is_named(tmp_path):
    counters = {
        "empty": svg(GROUND + "<flowRoot><flowRegion/><flowPara/></flowRoot>"),
        "flow": COUNTERS["inkscape-flow"],
        "mesh": svg('<meshgradient id="m"/>'),
        "wrap": COUNTERS["inkscape-wrap"],
    }
    assert list_doubts(write_counters(tmp_path, counters)) == [
        ("flow.svg", "this SVG has flowed text, which may not be laid out as you drew it"),
        ("mesh.svg", "this SVG has a mesh gradient, which is not drawn"),
    ]


def test_a_cut_sheet_keeps_its_text_and_names_the_font(tmp_path):
    (tmp_path / "sheet.svg").write_text(COUNTERS["no-font"])
    result = run("map", "cut", tmp_path / "sheet.svg", "--rows", 1, "--columns", 1, "-o", tmp_path / "cut")
    assert "the font 'No Such Face' is not on this machine" in result.stderr
    assert count_ink(Image.open(tmp_path / "cut/sheet-r01-c01.png")) > 100


@pytest.mark.parametrize(
    ("fill", "count"),
    [("oklch(70% 0.1 200)", 1), ("rgb(9 9 9 / 50%)", 1), ("rgba(9,9,9,50%)", 1), ("rgb(9%, 9%, 9%)", 0)],
)
def test_a_colour_that_is_not_drawn_is_reported(fill, count):
    drawing = svg(f'<rect width="9" height="9" fill="{fill}"/>').encode()
    assert len(list(find_svg_doubts(drawing, Source("a.svg")))) == count
