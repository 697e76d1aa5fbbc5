"""Comparing a grid that game.yaml gives with the hexes that are printed on its scan.

A grid that lies on the print is told from a small sample of its hexes and its rim. Only one that does not is
worth the search that `map fit` makes.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from hexwright.board.lattice import Cell, Layout
from hexwright.findings import FindingError, Source
from hexwright.formats.images import read_pixels
from hexwright.formats.picture import Picture
from hexwright.scan.agreement import PrintAgreement, PrintVerdict
from hexwright.scan.arrays import Array
from hexwright.scan.cells import MarkKind
from hexwright.scan.fit import fit_grid
from hexwright.scan.hex_likeness import HexStyle, find_likenesses, measure_plainness
from hexwright.scan.mesh import Mesh, ScanSampler
from hexwright.scan.pictures import put_on_white

_HEXES_SAMPLED, _RIM_HEXES_SAMPLED = 150, 24
# Fewer hexes than these tell nothing: in all, and along one edge.
_FEWEST_HEXES, _FEWEST_AT_RIM = 12, 2
# In pixels across. Smaller hexes cannot be made out.
_SMALLEST_HEX = 14
# In hexes. Anchors that are set by eye miss by less, and so does a scan that is a little crooked.
_MOST_MISS = 0.25
# The grid is astray if more than this share of its hexes miss by more.
_MOST_MISSING = 0.3
# As shares of the usual hex's plainness. A hex just beyond the rim has some, from its neighbours' sides.
_BARE_EDGE, _FULL_EDGE = 0.25, 0.5
_MARK_KINDS: tuple[MarkKind, ...] = ("ink", "edge")


def compare_with_print(picture: Picture, layout: Layout, cells: Sequence[Cell], at: Source) -> PrintAgreement:
    """How these cells of a layout agree with the hexes in a picture."""
    if layout.dy < _SMALLEST_HEX or len(cells) < _FEWEST_HEXES:
        return PrintAgreement("unseen")
    try:
        image = put_on_white(read_pixels(picture.data, at))
    except FindingError:
        return PrintAgreement("unseen")
    view = _ScanUnderGrid(image, layout)
    sample = _thin_out([cell for cell in cells if view.shows(cell)], _HEXES_SAMPLED)
    if len(sample) < _FEWEST_HEXES or image.getcolors(1):
        return PrintAgreement("unseen")
    if style := view.find_style(sample):
        return _compare_rims(view, style, set(cells), sample)
    return PrintAgreement(_compare_with_fitted_grid(image, layout, sample, at))


def _thin_out(cells: Sequence[Cell], most: int) -> list[Cell]:
    """Up to `most` of the cells, shuffled the same way each time."""
    ordered = sorted(cells)
    return [ordered[index] for index in np.random.default_rng(0).permutation(len(ordered))[:most]]


class _ScanUnderGrid:
    """A picture, sampled at the hexes of a layout."""

    def __init__(self, image: Image.Image, layout: Layout) -> None:
        self.layout = layout
        self._sampler = ScanSampler(image)
        turn = layout.lattice.turn
        # A mesh's second step is its first turned by 60 degrees, always the same way round.
        across = layout.dx if layout.lattice.pointy else -layout.dx
        self._mesh = Mesh(np.zeros(2), np.array([turn(0, layout.dy), turn(across, layout.dy / 2)]))

    def shows(self, cell: Cell) -> bool:
        """Whether a hex is on the picture, with no more than its rim cut off."""
        x, y = self.layout.center(cell)
        width, height = self._sampler.size
        margin = self.layout.dy * 0.4
        return margin <= x <= width - margin and margin <= y <= height - margin

    def find_style(self, cells: Sequence[Cell]) -> HexStyle | None:
        """How hexes are printed under these cells, or None if none are seen in just that place."""
        for kind in _MARK_KINDS:
            samples = self._sampler.sample_cells(self._mesh, self._count_steps(cells) - 0.5, kind)
            for likeness in sorted(find_likenesses(samples, kind), key=lambda each: -each.strength):
                miss = (likeness.centre - 0.5) @ self._mesh.steps
                if math.hypot(*miss) < _MOST_MISS * self.layout.dy:
                    self._mesh = self._mesh._replace(origin=miss)
                    return likeness.style
        return None

    def measure(self, cells: Sequence[Cell], style: HexStyle) -> Array:
        """How plainly each of the cells is printed."""
        return measure_plainness(
            self._sampler.sample_hexes(self._mesh, self._count_steps(cells), style), style
        )

    def _count_steps(self, cells: Sequence[Cell]) -> Array:
        centres = np.array([self.layout.center(cell) for cell in cells])
        return np.asarray(centres @ np.linalg.inv(self._mesh.steps))


def _compare_rims(
    view: _ScanUnderGrid, style: HexStyle, cells: set[Cell], sample: list[Cell]
) -> PrintAgreement:
    """Whether the grid would fit the print better if it, or every other line of it, were moved by a hex."""
    usual = float(np.median(view.measure(sample, style)))
    if usual <= 0:
        return PrintAgreement("unseen")

    def measure_edge(edge: set[Cell]) -> float | None:
        """How plain the hexes along an edge are beside the usual one. Those off the picture are not."""
        tried = _thin_out(list(edge), _RIM_HEXES_SAMPLED)
        shown = list(filter(view.shows, tried))
        if len(tried) < _FEWEST_AT_RIM:
            return None
        if len(shown) <= len(tried) / 2:
            return 0
        return float(np.mean(view.measure(shown, style))) / usual

    verdict: PrintVerdict = "sound"
    for mistake, moved in _list_moves(view.layout, cells):
        lost, gained = measure_edge(cells - moved), measure_edge(moved - cells)
        if lost is None or gained is None:
            continue
        if lost < _BARE_EDGE and gained > _FULL_EDGE:
            return PrintAgreement(mistake, tuple(sorted(cells - moved)))
        if mistake == "shifted" and (gained > _FULL_EDGE or lost < _BARE_EDGE):
            verdict = "either"
    return PrintAgreement(verdict)


def _list_moves(layout: Layout, cells: set[Cell]) -> Iterator[tuple[PrintVerdict, set[Cell]]]:
    """The cells that the grid would have but for each likely mistake."""
    lattice = layout.lattice
    lines_and_places = [lattice.turn(*cell) for cell in cells]
    for step in (1, -1):
        yield "displaced", {lattice.turn(line, place + step) for line, place in lines_and_places}
    # The lines that sit lower would sit higher, or the others lower.
    for parity, step in ((lattice.shifted, -1), (1 - lattice.shifted, 1)):
        moved = {lattice.turn(line, place + step * (line % 2 == parity)) for line, place in lines_and_places}
        yield "shifted", moved
    for step in (1, -1):
        yield "displaced", {lattice.turn(line + step, place) for line, place in lines_and_places}


def _compare_with_fitted_grid(
    image: Image.Image, layout: Layout, sample: list[Cell], at: Source
) -> PrintVerdict:
    try:
        fit = fit_grid(image, at)
    except FindingError:
        return "unseen"
    if fit.is_rough:
        return "unseen"
    misses = 0
    for cell in sample:
        centre = layout.center(cell)
        printed_centre = fit.layout.center(fit.layout.cell_at(*centre))
        misses += math.dist(centre, printed_centre) > _MOST_MISS * fit.layout.dy
    return "astray" if misses > _MOST_MISSING * len(sample) else "sound"
