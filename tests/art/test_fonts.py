"""The maker's fonts, and the bundled symbols."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

import hexwright
from games import write_game
from hexwright.art import font, lettering
from hexwright.art.map.scene import MapText
from hexwright.formats.fonts import read_font

GAME = """nations: {Arland: {side: Blue}}
maps:
  Main: {grid: {top_left: 0101, bottom_right: 0403, orientation: flat, shifted: even}, places: places.csv}
units: units.csv
"""


def write(folder, name="Guards", more=""):
    units, places = f"id,name,nation\nu,{name},Arland\n", "name,hex\nLyon,0202\n"
    write_game(folder, GAME + more, units=units, places=places)
    return folder


def list_problems(folder):
    return [finding for finding in hexwright.check(folder) if finding.severity != "note"]


def draw(folder):
    with zipfile.ZipFile(hexwright.build(folder, folder / "out")[0]) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".png")}


def test_common_symbols_need_no_font():
    assert font.find_missing_characters("★●▲→☆○■□◆◇▼△←↑↓½×†‡⅓♠♥✓✗⚔⚓①Ⅳ≤") == ""


def test_a_missing_letter_points_to_the_key(tmp_path):
    (finding,) = list_problems(write(tmp_path, "★ 第五"))
    assert finding.facts["letters"] == "第五"
    assert "`font`" in finding.hint


def test_each_letter_comes_from_the_first_font_that_has_it():
    symbols, regular, bold = (read_font(path, "") for path in (font.SYMBOLS, font.REGULAR, font.BOLD))
    with font.use_fonts((symbols, regular)):
        runs = font.get_typeface().split_runs("A★b", bold=True)
    assert [(face.path.name, text) for face, text in runs] == [
        (font.REGULAR.name, "A"),
        (font.SYMBOLS.name, "★"),
        (font.REGULAR.name, "b"),
    ]
    with font.use_fonts((regular, bold)):
        assert font.get_typeface().choose_face("A", bold=True).is_bold


def test_text_is_measured_in_the_font_in_use():
    usual, bold = MapText("Moscow", 20).width, MapText("Moscow", 20, bold=True).width
    with font.use_fonts((read_font(font.BOLD, ""),)):
        assert MapText("Moscow", 20).width == pytest.approx(bold, abs=0.1) != usual
    assert MapText("Moscow", 20).width == usual


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open font be replaced")
def test_the_cache_goes_by_the_fonts_content(tmp_path):
    write(tmp_path, more="font: own.ttf\n")
    drawn = []
    for file in (font.REGULAR, font.BOLD):
        shutil.copy(file, tmp_path / "new.ttf")
        (tmp_path / "new.ttf").replace(tmp_path / "own.ttf")
        drawn.append(draw(tmp_path))
    light, heavy = drawn
    changed = " ".join(name for name in light if light[name] != heavy[name])
    assert "unit-u" in changed and "map-" in changed and "cover" in changed


@pytest.mark.parametrize("length", [0, 3, 200, 20_000])
def test_a_broken_font_is_one_finding(tmp_path, length):
    write(tmp_path, "第五", "font: own.ttf\n")
    (tmp_path / "own.ttf").write_bytes(font.BOLD.read_bytes()[:length])
    assert [(finding.check, Path(finding.file).name) for finding in list_problems(tmp_path)] == [
        ("malformed-file", "own.ttf")
    ]


def test_japanese_breaks_between_letters_but_not_before_a_stop():
    lines = lettering.fit("第五師団は「前進」する。" * 3, 70, 300, 10, prose=True).lines
    assert "".join(lines) == "第五師団は「前進」する。" * 3
    assert len(lines) > 2
    assert not any(line[0] in "。」" or line[-1] == "「" for line in lines)


@pytest.mark.parametrize("more", ["boxes: {予備: {}}", "piece_types: {counter: {conditions: 混乱}}"])
def test_boxes_and_badges_are_checked_too(tmp_path, more):
    assert [finding.check for finding in list_problems(write(tmp_path, more=more))] == ["undrawable-text"]


@pytest.mark.parametrize(
    ("terrain", "river", "more", "letters"),
    [
        ("森", "Rhone", "", "森"),
        ("forest", "利根川", "", "利根川"),
        ("forest", "Rhone", "tracks: {得点: {max: 3, printed: {first: [40, 40], last: [280, 40]}}}", "得点"),
        (
            "forest",
            "Rhone",
            "  対馬: {grid: {columns: 2, rows: 2, orientation: flat, shifted: even}}",
            "対馬",
        ),
    ],
)
def test_what_a_drawn_map_lacks_is_reported_once(tmp_path, terrain, river, more, letters):
    keys = f"""features: {{river: {{kind: edge}}}}
terrain: [{terrain}]
maps:
  Main:
    grid: {{top_left: 0101, bottom_right: 0403, orientation: flat, shifted: even}}
    hexes: hexes.csv
    hexsides: hexsides.csv
{more}"""
    hexsides = f"from,to,feature,name\n0102,0201,river,{river}\n0102,0202,river,{river}\n"
    write_game(tmp_path, keys, hexes=f"hex,terrain\n0101-0403,{terrain}\n", hexsides=hexsides)
    found = [finding for finding in hexwright.check(tmp_path) if finding.check == "undrawable-text"]
    assert [finding.facts["letters"] for finding in found] == [letters]
