"""Grids as game.yaml describes them: labels, staggers, diagonals, sheets and anchors."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from games import found, game, write_game
from hexwright.board.labels import LabelError, infer_numbering

FLAT = "orientation: flat, shifted: even"


def grid(tmp_path, keys, more=""):
    return game(write_game(tmp_path, f"maps:\n  M:\n    grid: {{{keys}}}\n    {more}")).maps["M"].grid


@pytest.mark.parametrize(
    ("keys", "count", "second_column", "second_row"),
    [
        ("top_left: 0101, bottom_right: 0512", 60, "0201", "0102"),
        ("top_left: 0512, bottom_right: 0101", 60, "0412", "0511"),
        ("top_left: 0000, bottom_right: 0202", 9, "0100", "0001"),
        ("top_left: 101, bottom_right: 1003", 30, "201", "102"),
        ("top_left: 001001, bottom_right: 101002", 202, "002001", "001002"),
        ("top_left: 10101, bottom_right: 10303, last_digits: 2", 9, "10201", "10102"),
        ("top_left: 0101, bottom_right: 0305, order: row-column", 15, "0102", "0201"),
        ("top_left: 33.20, bottom_right: 35.08", 39, "34.20", "33.19"),
        ("top_left: Z9, bottom_right: CC17", 36, "AA9", "Z10"),
        ("top_left: AA1, bottom_right: CC2", 6, "BB1", "AA2"),
        ("top_left: AA1, bottom_right: AC2", 6, "AB1", "AA2"),
        ("top_left: A1, bottom_right: BB1, letters: spreadsheet, skip_letters: []", 54, "B1", None),
        ("top_left: H1, bottom_right: K2, skip_letters: [I]", 6, "J1", "H2"),
        ("top_left: a1, bottom_right: c2", 6, "b1", "a2"),
        ("top_left: 17-C, bottom_right: 19-A", 9, "18-C", "17-B"),
        ("columns: 100, rows: 2", 200, "002001", "001002"),
    ],
)
def test_labels_are_inferred_from_two_corners(tmp_path, keys, count, second_column, second_row):
    labels = grid(tmp_path, f"{keys}, {FLAT}").labels
    assert (len(labels), labels[1, 0], labels.get((0, 1))) == (count, second_column, second_row)


@pytest.mark.parametrize("pointy", [False, True])
@pytest.mark.parametrize("odd", [False, True])
def test_shifted_is_about_printed_numbers_in_every_direction(pointy, odd):
    for columns, rows in itertools.product([(1, 4), (2, 5), (4, 1), (5, 2)], repeat=2):
        corners = (f"{column:02}{row:02}" for column, row in zip(columns, rows, strict=True))
        numbering = infer_numbering(*corners, pointy=pointy, odd_shifted=odd)
        at = {numbering.label(cell): numbering.lattice.center(cell) for cell in numbering.cells()}
        lead = at["0303"][0] - at["0302"][0] if pointy else at["0303"][1] - at["0203"][1]
        assert lead == (1 if odd else -1)


@pytest.mark.parametrize("shifted", ["odd", "even"])
@pytest.mark.parametrize(
    ("orientation", "diagonal", "last", "signs"),
    [
        ("flat", "down", "G14", (1, 1)),
        ("flat", "up", "G18", (1, -1)),
        ("pointy", "right", "G14", (1, 1)),
        ("pointy", "left", "G18", (-1, 1)),
    ],
)
def test_a_diagonal_of_one_number_is_straight(tmp_path, shifted, orientation, diagonal, last, signs):
    order = "row-column" if orientation == "pointy" else "column-row"
    keys = f"orientation: {orientation}, shifted: {shifted}, diagonal: {diagonal}, order: {order}"
    made = grid(tmp_path, f"top_left: A10, bottom_right: {last}, {keys}")
    assert [made.labels[corner] for corner in made.sheets[0].corners()] == ["A10", last]
    line = [f"{letter}14" for letter in "ABCDEFG"]
    for a, b in itertools.pairwise(line):
        assert b in made.neighbors[a]
        assert tuple(1 if q > p else -1 for p, q in zip(made.center(a), made.center(b), strict=True)) == signs
    assert made.distance("A14", "G14") == 6


@given(*[st.text("019AZaz-. ", max_size=7)] * 2, st.booleans(), st.sampled_from([0, 1, -1]))
def test_any_corners_give_a_numbering_or_a_message(first, last, pointy, slant):
    try:
        numbering = infer_numbering(first, last, pointy=pointy, odd_shifted=True, slant=slant)
    except LabelError as error:
        assert str(error)
    else:
        assert numbering.columns.count > 0 and numbering.rows.count > 0
        assert numbering.label((0, 0))


@pytest.mark.parametrize(
    "corners", ["10101, bottom_right: 10303", "A1, bottom_right: 0303", "1.1, bottom_right: 3-3"]
)
def test_corners_that_do_not_tell_are_refused(tmp_path, corners):
    write_game(tmp_path, f"maps:\n  M:\n    grid: {{top_left: {corners}, {FLAT}}}")
    assert found(tmp_path) == [("invalid-grid", "game.yaml", 6)]


def test_labels_are_found_as_spreadsheets_leave_them(tmp_path):
    made = grid(tmp_path, f"top_left: 33.01, bottom_right: 35.21, {FLAT}")
    assert made.find("33.2") == ["33.02", "33.20"]
    assert made.find("34,11") == ["34.11"]
    assert made.span("33.16-18") == ["33.16", "33.17", "33.18"]
    assert made.span("34.02..33.01") == ["33.01", "33.02", "34.01", "34.02"]


def test_missing_hexes_are_no_neighbours_but_count_in_distance(tmp_path):
    made = grid(tmp_path, f"columns: 3, rows: 3, {FLAT}", "missing: [0201-0203]")
    assert made.neighbors["0102"] == ("0101", "0103")
    assert made.distance("0102", "0302") == 2


def sheets(second, columns=4):
    own = f"grid: {{columns: {columns}, rows: 3, {FLAT}}}"
    return f"maps:\n  M:\n    sheets:\n      A: {{{own}}}\n      B: {{{own}, {second}}}"


@pytest.mark.parametrize(
    ("second", "columns", "hex", "neighbors"),
    [
        ("right_of: A", 4, "A0402", "A0401 B0102 B0103 A0403 A0303 A0302"),
        ("right_of: A, offset: -1", 4, "A0401", "B0102 B0103 A0402 A0302 A0301"),
        ("below: A", 4, "A0203", "A0202 A0303 B0301 B0201 B0101 A0103"),
        ("right_of: A, overlap: 1", 5, "A0502", "A0501 B0201 B0202 A0503 A0402 A0401"),
    ],
)
def test_neighbours_run_across_seams(tmp_path, second, columns, hex, neighbors):
    made = game(write_game(tmp_path, sheets(second, columns))).maps["M"].grid
    assert made.neighbors[hex] == tuple(neighbors.split())


def test_a_shared_hex_answers_to_both_labels(tmp_path):
    made = game(write_game(tmp_path, sheets("right_of: A, overlap: 1", 5))).maps["M"].grid
    assert (len(made.cells), made.find("B0102")) == (27, ["A0502"])


@pytest.mark.parametrize(
    ("second", "check"), [("right_of: A", "invalid-grid"), ("below: C", "unknown-sheet")]
)
def test_sheets_that_cannot_join(tmp_path, second, check):
    assert found(write_game(tmp_path, sheets(second, columns=5))) == [(check, "game.yaml", 8)]


def scanned(tmp_path, anchors):
    Image.new("RGB", (500, 500)).save(tmp_path / "scan.png")
    keys = f"columns: 5, rows: 4, {FLAT}, anchors: {{0101: [60, 50], {anchors}}}"
    return write_game(tmp_path, f"maps:\n  M:\n    image: scan.png\n    grid: {{{keys}}}")


def test_anchors_pin_hexes_to_the_scan(tmp_path):
    made = game(scanned(tmp_path, "0504: [408, 350]")).maps["M"].grid
    assert made.center("0202") == pytest.approx((147, 200))


@pytest.mark.parametrize(
    ("anchors", "check"),
    [
        ("0504: [408, 250]", "doubtful-grid"),
        ("0504: [408, 350], 0202: [147, 150]", "doubtful-grid"),
        ("0504: [756, 650]", "doubtful-grid"),
        ("0504: [10, 10]", "invalid-grid"),
        ("0909: [408, 350]", "invalid-grid"),
        ("", "invalid-grid"),
    ],
)
def test_unlikely_anchors_are_reported(tmp_path, anchors, check):
    assert found(scanned(tmp_path, anchors)) == [(check, "game.yaml", 7)]
