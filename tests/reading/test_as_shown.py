"""Workbooks are read as their sheets show them. LibreOffice saved the files `looks`."""

import shutil

import openpyxl
import pytest
from openpyxl.styles import Font

from games import findings, game, write_game
from hexwright.modules.piece_ids import hash_to_id, piece_ids
from support import DATA

MAP = "maps: {Main: {grid: {columns: 4, rows: 4, orientation: flat, shifted: even}}}"
LOOKS = ("hidden-cells", "struck-cells", "formatted-number")


@pytest.fixture(params=["looks.xlsx", "looks.xls", "looks.ods"])
def book(request, tmp_path):
    shutil.copy(DATA / "workbooks" / request.param, tmp_path)
    return request.param


def told(folder):
    return sorted((f.where, f.severity, f.message) for f in findings(folder) if f.check in LOOKS)


def test_text_is_as_shown_and_quantities_keep_their_values(tmp_path, book):
    setup = f"scenarios: {{S: {{setup: {{file: {book}, sheet: Setup}}}}}}"
    read = game(write_game(tmp_path, f"{MAP}\nunits: {{file: {book}, sheet: Units}}\n{setup}"))
    factors = [read.units[id].factors for id in ("brackets", "plus", "third", "rounded", "007", "sum")]
    assert factors == ["(4)", "+1", "1/3", "3", "2-2", "[5]"]
    assert read.units["brackets"].count == 2
    assert read.units["brackets"].properties == {"cost": "1200", "bonus": "+1", "old": "x", "secret": "s"}
    assert read.units["plus"].properties["bonus"] == "0.5"
    assert read.units["third"].properties == {"bonus": "0.333333333333333"}
    assert [placed.location.label for placed in read.scenarios[0].placements] == ["0101", "0202"]


def test_a_unit_whose_id_gains_its_zeros_keeps_its_place_in_saved_games(tmp_path, book):
    read = game(write_game(tmp_path, f"units: {{file: {book}, sheet: Units}}"))
    assert piece_ids(read).ids["unit", "007"] == hash_to_id("unit", "7")


def test_what_is_hidden_or_struck_is_reported(tmp_path, book):
    struck = "has text that is struck through, and is read"
    assert told(write_game(tmp_path, f"units: {{file: {book}, sheet: Units}}")) == [
        ("Units!7:7", "warning", "1 hidden row is read: hidden"),
        ("Units!A8", "warning", f"the row of 'struck' {struck}: struck, 1-1"),
        ("Units!B9", "warning", f"the row of 'changed' {struck}: 4-4 5-4"),
        ("Units!D2", "note", "the column 'cost' is read as plain numbers, so '$1,200' is 1200"),
        ("Units!F2", "warning", "column F of 'Units' is struck through, and is read"),
        ("Units!G2", "warning", "column G of 'Units' is hidden, and is read"),
    ]


def test_rows_that_are_left_out_are_not_reported(tmp_path, book):
    write_game(tmp_path, f"units: {{file: {book}, sheet: Units, only: {{id: [third, rounded]}}}}")
    assert told(tmp_path) == []


def test_a_hidden_sheet_that_is_read_is_reported(tmp_path, book):
    write_game(tmp_path, f"units: {{file: {book}, sheet: old}}")
    assert told(tmp_path) == [("Old", "warning", "the sheet 'Old' is hidden, and is read")]


def save(path, rows, change):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    change(workbook)
    workbook.save(path)


def test_a_hidden_sheet_that_is_passed_over_is_a_note(tmp_path):
    def hide_a_copy(workbook):
        workbook.copy_worksheet(workbook.active).sheet_state = "hidden"

    save(tmp_path / "u.xlsx", [["id"], ["a"]], hide_a_copy)
    assert told(write_game(tmp_path, "units: u.xlsx")) == [
        ("Sheet", "note", "the hidden sheet Sheet Copy is passed over for 'Sheet'")
    ]


def test_a_matrix_is_looked_at_too(tmp_path):
    def strike(workbook):
        workbook.active["B2"].font = Font(strike=True)

    save(tmp_path / "m.xlsx", [["clear"] * 4] * 4, strike)
    write_game(tmp_path, MAP.replace("}}}", "}, hexes: {file: m.xlsx, matrix: terrain}}}"))
    assert [where for where, _, _ in told(tmp_path)] == ["Sheet!B2"]


@pytest.mark.parametrize("number_format", ["0." + "0" * 200, "0" * 5000])
def test_a_format_that_cannot_be_applied_leaves_the_number(tmp_path, number_format):
    def apply(workbook):
        workbook.active["B2"].number_format = number_format

    save(tmp_path / "u.xlsx", [["id", "factors"], ["a", 1.25]], apply)
    assert game(write_game(tmp_path, "units: u.xlsx")).units["a"].factors == "1.25"
