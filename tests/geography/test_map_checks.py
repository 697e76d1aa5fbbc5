"""The map checks: each slip is found, and real geography is left alone."""

import subprocess
import sys

import pytest

from games import append, crossing, edit, findings, write_game
from support import DATA

WORLD = """
nations: {Land: {}}
terrain: {clear: {}, sea: {passable: false}, peak: {passable: false}}
features:
  river: {kind: edge}
  cliff: {kind: edge, passable: false}
  ford: {kind: edge}
  railway: {kind: link}
  road: {kind: link, move: 1}
maps:
  M:
    grid: {columns: 9, rows: 9, orientation: flat, shifted: even}
    hexes: hexes.csv
    hexsides: sides.csv
"""
AROUND_0505 = ["0504", "0604", "0605", "0506", "0405", "0404"]
# Down the right of column 3, from the rim to a source.
RIVER = ["0301,0401", "0302,0401", "0302,0402", "0303,0402", "0303,0403", "0304,0403", "0304,0404"]
RAILWAY = [f"070{row},070{row + 1}" for row in range(1, 8)]


def world(tmp_path, hexes=None, sides=(), usual="clear,Land,"):
    cells = {f"0{c}0{r}": usual for c in range(1, 10) for r in range(1, 10)} | (hexes or {})
    return write_game(
        tmp_path,
        WORLD,
        hexes="hex,terrain,nation,place\n" + "".join(f"{hex},{row}\n" for hex, row in cells.items()),
        sides="from,to,feature,name\n" + "".join(f"{side}\n" for side in sides),
    )


def seen(folder):
    return [(f.check, f.severity, " ".join(label for _, label in f.hexes)) for f in findings(folder)]


def line(sides, feature, name="", without=()):
    return [f"{side},{feature},{name}" for number, side in enumerate(sides) if number not in without]


def test_the_crossing_is_clean_and_needs_neither_shapely_nor_numpy():
    script = (
        "import sys, hexwright; assert not hexwright.check(sys.argv[1]);"
        "assert not {'shapely', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, DATA / "crossing"], check=True)


def test_land_without_nation(tmp_path):
    assert seen(world(tmp_path, {"0505": "clear,,"})) == [("land-without-nation", "warning", "0505")]
    island = dict.fromkeys(AROUND_0505, "sea,,") | {"0505": "clear,,"}
    assert seen(world(tmp_path, island)) == [("land-without-nation", "note", "0505")]


def test_a_map_need_not_have_nations(tmp_path):
    assert seen(world(tmp_path, usual="clear,,")) == []
    assert seen(world(tmp_path, {"0505": "clear,Land,"}, usual="clear,,")) == []
    assert seen(world(tmp_path, {"0505": "peak,,"})) == []


@pytest.mark.parametrize(
    ("row", "severity"),
    [("sea,Land,Port Royal", "warning"), ("sea,,Ladoga", "note"), ("sea,,Gulf of Riga", None)],
)
def test_place_in_water(tmp_path, row, severity):
    assert seen(world(tmp_path, {"0505": row})) == (
        [("place-in-water", severity, "0505")] if severity else []
    )


def test_a_listed_city_in_a_lake_names_both_rows(tmp_path):
    folder = crossing(tmp_path)
    edit(folder / "game.yaml", "    hexes: hexes.csv", "    places: places.csv\n    hexes: hexes.csv")
    append(folder / "places.csv", "name,hex,rank\nSalt Lake,0303,city")
    (finding,) = findings(folder)
    assert (finding.severity, finding.file, finding.related[0].file) == ("warning", "places.csv", "hexes.csv")


def test_unreachable_hex(tmp_path):
    peaks = dict.fromkeys(AROUND_0505, "peak,,")
    cliffs = [f"0505,{other},cliff," for other in AROUND_0505]
    walled = [("unreachable-hex", "warning", "0505")]
    assert seen(world(tmp_path, peaks)) == seen(world(tmp_path, sides=cliffs)) == walled
    assert seen(world(tmp_path, peaks, ["0505,0504,road,"])) != []
    assert seen(world(tmp_path, peaks, ["0505,0504,road,", "0504,0503,road,"])) == []
    assert seen(world(tmp_path, sides=cliffs[1:])) == []
    corner = {"0102": "peak,,", "0201": "peak,,"}
    assert seen(world(tmp_path, corner)) == [("unreachable-hex", "note", "0101")]


def test_islands_and_coves_are_reached_by_sea(tmp_path):
    assert seen(world(tmp_path, dict.fromkeys(AROUND_0505, "sea,,") | {"0909": "peak,,"})) == []
    assert seen(world(tmp_path, dict.fromkeys(AROUND_0505, "peak,,") | {"0504": "sea,,"})) == []


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        (line(RIVER, "river", without=[3]), ("warning", "0303 0402")),
        (line(RIVER, "river", "Don", without=[2, 3]), ("warning", "0302 0402 0303")),
        (line(RIVER[:3], "river") + line(RIVER[:3:-1], "river"), ("note", "0303 0402")),
        (line(RAILWAY, "railway", without=[3]), ("warning", "0704 0705")),
        (line([*RAILWAY, "0404,0504", "0504,0604"], "railway"), ("note", "0604 0704")),
        (line(RIVER, "river") + line(RAILWAY, "railway"), None),
        (line(RIVER[:1], "river", "Short") + line(RAILWAY[:2], "railway", "Spur"), None),
        (line(RIVER[:3], "river", "Don") + line(RIVER[4:], "river", "Oka"), None),
        (line(RIVER, "river", without=[3]) + line(RIVER[3:4], "ford"), None),
        (line(RIVER, "cliff", without=[3]), None),
        (line(RAILWAY, "railway", without=[3]) + line(RAILWAY[3:4], "cliff"), None),
        (line(["0703,0704", "0704,0705", "0704,0804"], "railway"), None),
    ],
)
def test_line_gap(tmp_path, sides, expected):
    assert seen(world(tmp_path, sides=sides)) == ([("line-gap", *expected)] if expected else [])


def test_a_river_may_run_through_a_lake_and_two_towns_may_each_end_a_line(tmp_path):
    hexes = {"0402": "sea,,", "0704": "clear,Land,Ayton", "0705": "clear,Land,Beeton"}
    sides = line(RIVER, "river", "Don", without=[2, 3]) + line(RAILWAY, "railway", without=[3])
    assert seen(world(tmp_path, hexes, sides)) == []


def test_a_lost_row_of_the_crossing_s_river(tmp_path):
    folder = crossing(tmp_path)
    edit(folder / "hexsides.csv", "0604,0704,river\n", "")
    (finding,) = findings(folder)
    assert (finding.message, finding.line) == ("the river has a gap at 0604/0704", 7)


@pytest.mark.parametrize(("hexes", "severities"), [("0505 0506 0507", []), ("0505 0507", ["warning"])])
def test_a_city_may_fill_hexes_that_touch(tmp_path, hexes, severities):
    folder = world(tmp_path, dict.fromkeys(hexes.split(), "clear,Land,Sprawl"))
    assert [found[:2] for found in seen(folder)] == [("duplicate-place", s) for s in severities]
