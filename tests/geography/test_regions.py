"""The region language, on the crossing."""

import pytest

from games import append, crossing, edit, found, game, write_game


def with_regions(tmp_path, *lines):
    folder = crossing(tmp_path)
    edit(folder / "game.yaml", "regions:\n", "regions:\n" + "".join(f"  {line}\n" for line in lines))
    append(folder / "game.yaml", "calendar: {start: 1941-06-22, length: 1 week}")
    return folder


def labels(hexes):
    return " ".join(sorted(hex.label for hex in hexes))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("{hexes: [0101-0202, Ostrau]}", "0101 0102 0201 0202 0807"),
        ("[Free Port, Arlburg, 0101]", "0101 0202 1002"),
        ("{terrain: city, nation: [Korsk, Borovia]}", "0307 0807 1105"),
        ("{terrain: city, rightful: Borovia}", "0307 0807"),
        ("{within: 1, of: 0101}", "0101 0102 0201"),
        ("{within: 0, of: Free Port}", "1002"),
        ("{within: 1, of: Ostrau, except: Eastmark}", "0907 0908"),
        ("{union: [Free Port, {terrain: lake}]}", "0303 1002"),
        ("{intersection: [Eastmark, {terrain: city}]}", "0807"),
        ("{except: [Arland, Borovia, Korsk]}", "0303"),
        ("{polygon: [[0, 0], [150, 0], [150, 230], [0, 230]]}", "0101 0102"),
        ("{enclosed: {around: 0101, hexsides: [0101/0201, 0101/0102]}}", "0101"),
        ("{enclosed: {around: Arlburg, features: river}, terrain: city}", "0202 0307"),
    ],
)
def test_expressions(tmp_path, expression, expected):
    assert labels(game(with_regions(tmp_path, f"R: {expression}")).territories(1).regions["R"]) == expected


def test_a_polygon_on_the_globe(tmp_path):
    folder = with_regions(tmp_path, "R: {lonlat: [[14.9, 50.1], [15.1, 50.1], [15.1, 49.6], [14.9, 49.6]]}")
    projection = "projection: {crs: EPSG:32633, km: 30, origin: [15, 50]}"
    edit(folder / "game.yaml", "    hexes: hexes.csv", f"    {projection}\n    hexes: hexes.csv")
    assert labels(game(folder).territories(1).regions["R"]) == "0101 0102"


def test_regions_and_territories_change_with_the_turn(tmp_path):
    folder = with_regions(tmp_path, "R: {union: [{hexes: 0101, until: June 1941}, {hexes: 0102, from: 4}]}")
    edit(folder / "game.yaml", "claims: [Free Port]", "claims: [R]")
    turns = [game(folder).territories(turn) for turn in (2, 3, 4)]
    assert [labels(turn.regions["R"]) for turn in turns] == ["0101", "", "0102"]
    assert [labels(turn.rightful["Korsk"] - turn.home["Korsk"]) for turn in turns] == ["0101", "", "0102"]


def test_territories_overlap(tmp_path):
    land = game(crossing(tmp_path)).territories(1)
    assert land.rightful["Borovia"] & land.rightful["Korsk"] == land.regions["Eastmark"]


def test_a_region_may_take_the_name_of_its_place(tmp_path):
    regions = game(with_regions(tmp_path, "Ostrau: {within: 1, of: Ostrau}")).territories(1).regions
    assert len(regions["Ostrau"]) == 7


@pytest.mark.parametrize(
    ("line", "check"),
    [
        ("R: {within: 1, of: R}", "region-cycle"),
        ("R: {terrain: lake, nation: Korsk}", "empty-region"),
        ("R: {hexes: 0101, from: 3, until: 2}", "empty-region"),
        ("R: {enclosed: {around: 0505, hexsides: [0101/0201]}}", "open-enclosure"),
        ("R: {enclosed: {around: 0505, hexsides: [0101/0301]}}", "not-adjacent"),
        ("R: {enclosed: {around: 0505, hexsides: [0101]}}", "invalid-value"),
        ("R: {enclosed: {around: 0505, features: rivr}}", "unknown-feature"),
        ("R: {lonlat: [[0, 0], [1, 0], [1, 1]]}", "missing-value"),
        ("R: Eastmrk", "unknown-region"),
        ("R: {hexes: 1309}", "unknown-hex"),
        ("R: {terrain: swamp}", "unknown-terrain"),
        ("R: {nation: Atlantis}", "unknown-nation"),
        ("R: {map: Other}", "unknown-map"),
        ("R: {hexes: 0101, from: someday}", "unknown-turn"),
    ],
)
def test_one_mistake_gives_one_finding(tmp_path, line, check):
    assert found(with_regions(tmp_path, line)) == [(check, "game.yaml", 29)]


def test_a_cycle_through_a_territory(tmp_path):
    folder = crossing(tmp_path)
    edit(folder / "game.yaml", "{hexes: [1002]}", "{within: 1, of: {rightful: Korsk}}")
    assert [check for check, *_ in found(folder)] == ["region-cycle"]


def test_a_region_that_begins_after_the_game_is_empty(tmp_path):
    folder = with_regions(tmp_path, "R: {hexes: 0101, from: 1951-07-01}")
    edit(folder / "game.yaml", "length: 1 week", "length: 1 week, turns: 10")
    assert found(folder) == [("empty-region", "game.yaml", 29)]


@pytest.mark.parametrize("east", ["179.9, 181", "-180.1, -179"])
def test_a_polygon_across_the_180th_meridian(tmp_path, east):
    a, b = east.split(", ")
    folder = with_regions(tmp_path, f"R: {{lonlat: [[{a}, 0.05], [{b}, 0.05], [{b}, -0.3], [{a}, -0.3]]}}")
    projection = "projection: {crs: +proj=aeqd +lon_0=180, km: 60, origin: [179.95, 0]}"
    edit(folder / "game.yaml", "    hexes: hexes.csv", f"    {projection}\n    hexes: hexes.csv")
    assert labels(game(folder).territories(1).regions["R"]) == "0101 0201 0301"


@pytest.mark.parametrize("fence", ["hexsides: [0202/0203]", "features: river"])
def test_water_closes_a_chain_that_ends_at_a_shore(tmp_path, fence):
    folder = write_game(
        tmp_path,
        f"""terrain: {{clear: {{}}, sea: {{passable: false}}}}
features: {{river: {{kind: edge}}}}
regions: {{R: {{enclosed: {{around: 0201, {fence}}}}}}}
maps:
  M:
    grid: {{columns: 3, rows: 4, orientation: flat, shifted: even}}
    unlisted: sea
    hexes: hexes.csv
    hexsides: sides.csv""",
        hexes="hex,terrain\n0201-0204,clear\n",
        sides="from,to,feature\n0202,0203,river\n",
    )
    assert labels(game(folder).territories(1).regions["R"]) == "0201 0202"
    edit(folder / "hexes.csv", "0201-0204", "0201-0304")
    assert [check for check, *_ in found(folder)] == ["open-enclosure"]
