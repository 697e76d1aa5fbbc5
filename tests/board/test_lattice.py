"""The lattice and its Shapely polygons, against plain axial arithmetic."""

import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from hexwright.board.grid import Grid, Sheet
from hexwright.board.labels import generate_numbering
from hexwright.board.lattice import Lattice, Layout, fit_layout
from hexwright.board.shapes import inside, outline

# Axial steps, clockwise from the top of the image.
FLAT = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
POINTY = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]


def axial(lattice, cell):
    """The textbook conversion from offset coordinates."""
    column, row = cell
    if lattice.pointy:
        return column - (row + (lattice.shifted == 0)) // 2, row
    return column, row - (column + (lattice.shifted == 0)) // 2


def axial_distance(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def grid_of(columns, rows, pointy=False, odd=False):
    numbering = generate_numbering(columns, rows, pointy, odd)
    return Grid.of(Layout(numbering.lattice, 50, 40, 52, 60), [Sheet("", numbering)])


@st.composite
def grids(draw):
    grid = grid_of(draw(st.integers(1, 7)), draw(st.integers(1, 7)), draw(st.booleans()), draw(st.booleans()))
    return grid.without(draw(st.sets(st.sampled_from(list(grid.cells)), max_size=len(grid.cells) - 1)))


@given(grids())
def test_neighbours_are_the_axial_ones_clockwise(grid):
    lattice = grid.layout.lattice
    at = {axial(lattice, cell): label for label, cell in grid.cells.items()}
    for (q, r), label in at.items():
        steps = POINTY if lattice.pointy else FLAT
        expected = [at[q + i, r + j] for i, j in steps if (q + i, r + j) in at]
        assert list(grid.neighbors[label]) == grid.around(label) == expected


@given(grids(), st.data())
def test_distance_and_within_are_axial(grid, data):
    at = {label: axial(grid.layout.lattice, cell) for label, cell in grid.cells.items()}
    start, radius = data.draw(st.sampled_from(list(at))), data.draw(st.integers(0, 9))
    distances = {label: axial_distance(at[start], there) for label, there in at.items()}
    assert {label: grid.distance(start, label) for label in at} == distances
    assert grid.within([start], radius) == {label for label in at if distances[label] <= radius}


@given(grids(), st.data())
def test_an_outline_covers_its_hexes_and_no_other(grid, data):
    chosen = data.draw(st.sets(st.sampled_from(list(grid.cells)), min_size=1))
    shape = outline(grid.layout, [grid.cells[label] for label in chosen])
    assert shape.is_valid
    assert shape.area == pytest.approx(len(chosen) * 52 * 60)
    assert {label for label in grid.cells if shapely.contains_xy(shape, *grid.center(label))} == chosen
    pairs = {(a, b) for a in chosen for b in grid.cells if b not in chosen and grid.distance(a, b) == 1}
    assert sorted(grid.border(chosen)) == sorted(pairs)


def test_an_outline_keeps_holes_and_exclaves():
    grid = grid_of(9, 9)
    shape = outline(grid.layout, [grid.cells[label] for label in (*grid.neighbors["0303"], "0808")])
    assert sorted(len(part.interiors) for part in shape.geoms) == [0, 1]
    assert outline(grid.layout, []).is_empty


@given(grids())
def test_a_pixel_is_in_the_hex_that_surrounds_it(grid):
    for label, cell in grid.cells.items():
        x, y = grid.center(label)
        for far_x, far_y in grid.layout.corners(cell):
            assert grid.label_at(x + (far_x - x) * 0.97, y + (far_y - y) * 0.97) == label


@pytest.mark.parametrize(
    "lattice", [Lattice(pointy, shifted) for pointy in (False, True) for shifted in (0, 1)]
)
def test_anchors_give_back_their_layout(lattice):
    layout = Layout(lattice, 31.5, 48.25, 71.3, 83.9)
    fitted = fit_layout(lattice, [(cell, layout.center(cell)) for cell in ((1, 0), (12, 9))])
    assert math.dist(fitted.center((30, 30)), layout.center((30, 30))) < 1e-6


def test_anchors_in_one_row_imply_regular_hexes():
    fitted = fit_layout(Lattice(False, 1), [((0, 0), (0, 0)), ((10, 0), (866, 0))])
    assert (fitted.dx, fitted.dy) == pytest.approx((86.6, 100), abs=0.01)


def test_a_polygon_may_cross_itself():
    centers = {"left": (1, 5), "top": (5, 1), "right": (9, 5)}
    assert inside(centers, [(0, 0), (10, 10), (10, 0), (0, 10)]) == {"left", "right"}
