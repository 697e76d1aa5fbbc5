"""A source that cannot be written says why, and its CSV copy gives the same game."""

import csv
import json

import openpyxl
import pytest

from editing import EditorClient
from editor_probes import WEST, read_all
from games import edit, game, write_game


def describe(folder):
    loaded = game(folder)
    map = loaded.maps["Main"]
    return {
        "centers": {label: map.board.center(label) for label in map.board},
        "ground": (map.terrain, map.nation, map.properties),
        "hexsides": {side[:4] for side in map.hexsides},
        "places": {place.name: (place.locations, place.rank) for place in loaded.places.values()},
        "units": {id: (unit.name, unit.faces, unit.properties) for id, unit in loaded.units.items()},
        "pieces": [
            (p.unit.id, p.where, p.state, p.turn) for each in loaded.scenarios for p in each.placements
        ],
    }


def use_workbook(folder):
    book = openpyxl.Workbook()
    book.active.title = "Ground"
    for row in csv.reader((folder / "hexes.csv").read_text().splitlines()):
        book.active.append([*row, "Notiz ä" if row[0] == "hex" else "a, b"])
    book.save(folder / "hexes.xlsx")
    edit(folder / "game.yaml", "hexes.csv", "{file: hexes.xlsx, sheet: Ground}")


def use_matrix(folder):
    (folder / "matrix.csv").write_text("clear,forest,clear,clear,clear,lake\n" * 4)
    edit(folder / "game.yaml", "hexes.csv", "{file: matrix.csv, matrix: terrain}")


def use_json(folder):
    (folder / "hexes.json").write_text(json.dumps([{"hex": "0101-0604", "terrain": "clear", "height": 3}]))
    edit(folder / "game.yaml", "hexes.csv", "hexes.json")


def use_no_headings(folder):
    (folder / "bare.csv").write_text("0101-0604,clear\n")
    columns = "{hex: column A, terrain: column B}"
    edit(folder / "game.yaml", "hexes.csv", f"{{file: bare.csv, header: false, columns: {columns}}}")


def use_tiled(folder):
    tiles = ",".join(["1"] * 23 + ["0"])
    (folder / "map.tmx").write_text(
        '<map orientation="hexagonal" width="6" height="4" tilewidth="64" tileheight="56" hexsidelength="32" '
        'staggeraxis="x" staggerindex="odd"><tileset firstgid="1" name="clear" tilecount="1"/>'
        f'<layer name="terrain" width="6" height="4"><data encoding="csv">{tiles}</data></layer>'
        '<objectgroup name="river"><object x="16" y="56"><polyline points="0,0 32,0"/></object></objectgroup>'
        '<objectgroup name="places"><object name="Arl" type="city" x="32" y="28"><point/></object>'
        '<object name="Dorf" x="32" y="84"><point/></object></objectgroup></map>'
    )
    grid = "    grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}\n"
    edit(folder / "game.yaml", f"{grid}    hexes: hexes.csv", "    hexes: map.tmx")


def use_joined_column(folder):
    (folder / "joined.csv").write_text("Feld,Art,Dazu,nation\n0101-0604,forest,,mine\n")
    columns = '{hex: Feld, terrain: {from: [Art, Dazu], join: "|"}}'
    table = f"{{file: joined.csv, columns: {columns}, properties: nation}}"
    edit(folder / "game.yaml", "hexes.csv", table)


@pytest.mark.parametrize(
    ("prepare", "reason"),
    [
        (use_workbook, "it is a workbook"),
        (use_matrix, "laid out as the map is"),
        (use_json, "it is JSON"),
        (use_no_headings, "it has no headings"),
        (use_tiled, "Tiled"),
        (use_joined_column, "put together from several columns"),
    ],
)
def test_hexes(sample, prepare, reason):
    prepare(sample)
    client, files, before = EditorClient(sample), read_all(sample), describe(sample)
    refusal = client.refuse("probe-hex", hex="0101-0604", terrain="lake")
    assert reason in refusal["message"]
    assert read_all(sample) == files

    client.edit("copy-to-csv", **refusal["copy"])
    assert describe(sample) == before
    assert read_all(sample)[refusal["file"]] == files[refusal["file"]]
    client.edit("probe-hex", **WEST)


def test_a_workbook_is_cited_by_its_sheet_and_its_row_or_cell(sample):
    book = openpyxl.Workbook()
    for row in (["id", "nation"], ["guards", "Arland"], ["rifles", "Arlund"]):
        book.active.append(row)
    book.save(sample / "units.xlsx")
    edit(sample / "game.yaml", "units.csv", "units.xlsx")
    client = EditorClient(sample)
    assert client.ask("units")["units"][0]["written"] == "units.xlsx, sheet Sheet, row 2"
    places = [finding["place"] for finding in client.ask("findings")["listed"]]
    assert "units.xlsx, sheet Sheet, cell B3" in places


def test_a_printed_list(sample):
    (sample / "setup.txt").write_text("0202: Guards (reduced), Rifles\n0502: Lancers\n")
    edit(sample / "game.yaml", "setup.csv", "setup.txt")
    client, before = EditorClient(sample), describe(sample)
    (table,) = [table for table in client.ask("tables") if "reason" in table]
    assert (table["file"], table["reason"]) == ("setup.txt", "it is a printed list")
    client.edit("copy-to-csv", **table["copy"])
    assert describe(sample) == before
    assert "Opening: setup-2.csv" in (sample / "game.yaml").read_text()


def test_a_list_with_an_error_is_not_copied_without_that_line(sample):
    (sample / "setup.txt").write_text("0202: Guards\n0502: Zouaves\n")
    edit(sample / "game.yaml", "setup.csv", "setup.txt")
    refusal = EditorClient(sample).refuse(
        "copy-to-csv", path=["scenarios", "Opening", "setup", 0], rows="SetupRow"
    )
    assert "Zouaves" in refusal["message"]


def test_a_shared_map_s_table_is_taken_over_by_this_game_alone(tmp_path):
    grid = "grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}"
    shared = write_game(
        tmp_path / "shared", "", west="hex,terrain\n0101-0304,clear", east="hex,terrain\n0401,lake"
    )
    main = f"{{{grid}, hexes: [west.csv, {{file: east.csv}}]}}"
    (shared / "map.yaml").write_text(f"maps:\n  First: {{size: [500, 500]}}\n  Main: {main}\n")
    folder = write_game(tmp_path / "mine", "include: ../shared/map.yaml")
    client, files, before = EditorClient(folder), read_all(shared), describe(folder)
    client.edit("copy-to-csv", **client.refuse("probe-hex", **WEST)["copy"])
    assert (describe(folder), list(game(folder).maps)) == (before, ["First", "Main"])
    client.edit("probe-hex", **WEST)
    assert game(folder).maps["Main"].terrain["0101"] == "forest"
    assert read_all(shared) == files


def test_a_table_that_cannot_be_read_says_why_and_offers_no_copy(sample):
    (sample / "hexes.csv").write_text("terrain,nation\nclear,Arland\n")
    refusal = EditorClient(sample).refuse("probe-hex", **WEST)
    assert list(refusal) == ["message"]
    assert refusal["message"].startswith("hexes.csv:1: ") and "'hex'" in refusal["message"]
