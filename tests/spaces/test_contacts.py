"""Which areas are neighbours, however they were traced."""

import random

import pytest

from games import found, game
from theatres import write_theatre

SQUARE = "100,100 200,100 200,200 100,200"


def write_areas(tmp_path, *polygons, keys=""):
    rows = "".join(f'{name},"{polygon}"\n' for name, polygon in zip("ABCDEFGH", polygons, strict=False))
    return write_theatre(tmp_path, "space,polygon\n" + rows, links=None, keys=keys)


def pairs(folder):
    return {a + b for a, b in game(folder).maps["Theatre"].spaces.touching}


@pytest.mark.parametrize(
    "other",
    [
        "200,100 300,100 300,200 200,200",
        "202,101 300,100 300,200 201,199",  # a little apart
        "203,100 300,100 300,200 203,200",
        "198,100 300,100 300,200 197,200",  # a little over
        "198,100 300,100 300,200 202,200",  # across
        "200,130 300,130 300,160 200,160",  # with no corner in common
        "200,190 300,190 300,300 200,300",  # along ten pixels
        "200,100 300,100 300,200 200,200 205,180 200,160 205,140 200,120",  # wavering
    ],
)
def test_areas_that_share_an_edge_are_neighbours(tmp_path, other):
    folder = write_areas(tmp_path, SQUARE, other)
    assert (pairs(folder), found(folder)) == ({"AB"}, [])


@pytest.mark.parametrize(
    "other",
    [
        "200,200 300,200 300,300 200,300",
        "202,201 300,200 300,300 200,300",
        "198,198 300,200 300,300 200,300",
        "197,197 300,197 300,300 197,300",
        "200,198 300,200 300,300 200,300",
        "200,150 300,100 300,200",  # a tip on an edge
        "198,150 300,100 300,200",
        "200,100 300,100 300,200 218,200",  # parting at ten degrees
    ],
)
def test_a_corner_is_not_enough(tmp_path, other):
    folder = write_areas(tmp_path, SQUARE, other)
    assert pairs(folder) == set()
    assert [check for check, _, _ in found(folder)] == ["isolated-space"]


def test_a_thin_wedge_parts_the_areas_beside_it(tmp_path):
    folder = write_areas(tmp_path, SQUARE, "200,100 215,200 200,200", "200,100 300,100 300,200 215,200")
    assert (pairs(folder), found(folder)) == ({"AB", "BC"}, [])


def test_two_areas_may_lie_along_one_side_of_a_third(tmp_path):
    folder = write_areas(
        tmp_path, SQUARE, "201,100 300,100 300,150 199,151", "200,150 300,150 300,200 200,200"
    )
    assert pairs(folder) == {"AB", "AC", "BC"}


def test_a_wider_gap_is_reported_until_the_tolerance_or_a_link_closes_it(tmp_path):
    apart = "207,100 300,100 300,200 207,200"
    folder = write_areas(tmp_path, SQUARE, apart)
    assert (pairs(folder), found(folder)) == (set(), [("gap-between-areas", "spaces.csv", 3)])
    folder = write_areas(tmp_path, SQUARE, apart, keys="tolerance: 8")
    assert (pairs(folder), found(folder)) == ({"AB"}, [])
    (folder / "strait.csv").write_text("from,to\nA,B\n", "utf-8")
    assert found(write_areas(tmp_path, SQUARE, apart, keys="links: strait.csv")) == []


def test_very_small_areas_get_a_smaller_tolerance(tmp_path):
    folder = write_areas(tmp_path, "0,0 4,0 4,4 0,4", "4,0 8,0 8,4 4,4", "4,4 8,4 8,8 4,8")
    assert pairs(folder) == {"AB", "BC"}


def test_an_enclave_is_a_neighbour_and_a_hole(tmp_path):
    folder = write_areas(tmp_path, SQUARE, "110,110 130,110 130,130 110,130")
    board = game(folder).maps["Theatre"].spaces
    assert (pairs(folder), found(folder)) == ({"AB"}, [("overlapping-spaces", "spaces.csv", 3)])
    assert (board.label_at(120, 120), board.label_at(160, 160), board.label_at(10, 10)) == ("B", "A", None)
    assert (board.shapes.join("A").area, board.shapes.join("AB").area) == (9600, 10_000)


@pytest.mark.parametrize("seed", range(4))
def test_a_shakily_traced_chessboard_has_only_its_true_neighbours_and_one_outline(tmp_path, seed):
    shake, count, side = random.Random(seed).uniform, 8, 50
    rows, expected = ["space,polygon"], set()
    for column in range(count):
        for row in range(count):
            corners = [(column + dx, row + dy) for dx, dy in ((1, 1), (2, 1), (2, 2), (1, 2))]
            polygon = " ".join(
                f"{x * side + shake(-1.4, 1.4):.1f},{y * side + shake(-1.4, 1.4):.1f}" for x, y in corners
            )
            rows.append(f'{column}-{row},"{polygon}"')
            expected |= {(f"{column}-{row}", f"{column}-{row + 1}")} if row + 1 < count else set()
            expected |= {(f"{column}-{row}", f"{column + 1}-{row}")} if column + 1 < count else set()
    folder = write_theatre(tmp_path, "\n".join(rows), links=None)
    board = game(folder).maps["Theatre"].spaces
    assert (set(board.touching), found(folder)) == (expected, [])
    whole = board.shapes.join(board)
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
