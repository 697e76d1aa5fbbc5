"""Finding the hex grid that is printed on a scan.

1. `repeats` and `peaks` guess at the steps by which the picture repeats.
2. `search` cuts it into `cells` by each guess, and `hex_likeness` tells whether their average is a hex.
3. `alignment` moves the best guess's mesh onto the print.
4. The mesh, which may be tilted, is made upright here.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.scan.alignment import Alignment, align_mesh, find_printed_hexes
from hexwright.scan.arrays import Array
from hexwright.scan.mesh import Mesh
from hexwright.scan.search import SURE, find_hairline_hexes, find_hexes


@check("no-grid", "error", Input.SCAN, waivable=False)
def no_grid() -> None:
    """No hex grid was found in a picture.

    `map fit` needs hexsides or hex corners, on hexes at least 14 pixels across that stand within 5 degrees of
    upright. Crop the picture to the map and straighten it, or give `anchors` in game.yaml yourself.

    Example:
        $ hexwright map fit map.png
        == map.png (a scanned map)
      - hexes 8 pixels across
      + hexes 40 pixels across
    """


@check("crooked-scan", "warning", Input.SCAN)
def crooked_scan() -> None:
    """The hexes of a scan stray from any upright, even grid.

    VASSAL's grid cannot be turned or bent, so pieces will sit off centre. Straighten the picture in an image
    editor; if it is joined from several scans, line them up again.

    Example:
        $ hexwright map fit map.png
        == map.png (a scanned map)
        hexes 40 pixels across
      - turned by 2 degrees
    """


@check("faint-grid", "warning", Input.SCAN)
def faint_grid() -> None:
    """A scan has few hexes, and they are barely to be seen.

    The spacings that `map fit` gives may be a per cent or two out. Look at the corners of the overlay, and
    move the `anchors` if it misses the print there.

    Example:
        $ hexwright map fit map.png
        == map.png (a scanned map)
      - a few large hexes among woods, with only their corners printed
      + hexes 40 pixels across
    """


# An outline that is less than this many times as strong as chance gives only rough spacings,
_ROUGH_CERTAINTY = 5
# unless there are so many hexes that their errors cancel out.
_MANY_HEXES = 150
# In hexes. A piece that sits further off centre than this looks wrong.
_NOTICEABLE_STRAY = 0.08
# In degrees. A smaller tilt is not why a scan strays.
_NOTICEABLE_TILT = 0.1
# Only parts of the scan with more weight than this place the upright grid.
_PLAIN_WEIGHT = 0.7
# The stray is that which this share of those parts keep within, since the worst few are mostly mismeasured.
_STRAY_QUANTILE = 0.85


@dataclass(frozen=True)
class GridFit:
    """The upright grid that is nearest to the print.

    The cell (0, 0) of `layout` is a hex near the middle of the grid, and its odd lines are shifted.
    """

    layout: Layout
    find_printed: Callable[[], set[Cell]]  # the hexes that are on the map, which is slow to tell
    tilt: float  # of the print, in degrees clockwise
    stray: float  # how far the print is from the layout where they differ most, in hexes
    is_rough: bool  # whether too little print speaks for it

    def list_cells(self, size: tuple[int, int]) -> list[Cell]:
        """Every hex that touches a picture of this size."""
        left, top = self.layout.cell_at(0, 0)
        right, bottom = self.layout.cell_at(*size)
        return list(itertools.product(range(left - 1, right + 2), range(top - 1, bottom + 2)))

    def list_findings(self, at: Source) -> list[Finding]:
        """A warning if the print is crooked, or else if it is too faint for exact spacings."""
        if self.stray > _NOTICEABLE_STRAY:
            return [
                crooked_scan(
                    "the printed hexes are up to {stray:.0%} of a hex away from the best upright grid",
                    at,
                    hint=self._advise_turning(),
                    stray=self.stray,
                )
            ]
        if self.is_rough:
            hint = "compare the overlay with the print in its four corners"
            return [faint_grid("the hexes are few and faint, so the spacings may be 2% out", at, hint=hint)]
        return []

    def _advise_turning(self) -> str | None:
        """The hint on how to straighten the picture, or None if it is as good as straight."""
        if abs(self.tilt) < _NOTICEABLE_TILT:
            return None
        way = "anticlockwise" if self.tilt > 0 else "clockwise"
        return f"turn the picture {abs(self.tilt):.2f} degrees {way}"


def fit_grid(image: Image.Image, at: Source) -> GridFit:
    """The grid of an RGB picture. Raises FindingError if it shows none."""
    sighting = find_hexes(image)
    is_faint = sighting is None or sighting.likeness.certainty < SURE
    if is_faint:
        sighting = find_hairline_hexes(image, earlier=sighting) or sighting
    if sighting is None:
        hint = "hexes must be at least 14 pixels across, and within 5 degrees of upright"
        raise FindingError(no_grid("no hex grid was found in this picture", at, hint=hint))

    sampler, first_mesh, likeness = sighting
    alignment = align_mesh(sampler, first_mesh, likeness.style)
    if is_faint:
        # Single parts of so faint a grid are mostly chance, and no sign that it is bent.
        alignment = alignment._replace(shifts=np.zeros_like(alignment.shifts))
    mesh = alignment.mesh
    upright = _make_upright(alignment)

    def find_printed() -> set[Cell]:
        centres = upright.to_pixels(find_printed_hexes(sampler, mesh, likeness.style))
        return {upright.layout.cell_at(x, y) for x, y in centres.tolist()}

    is_rough = likeness.certainty < _ROUGH_CERTAINTY and len(mesh.list_hexes(image.size)) < _MANY_HEXES
    tilt = _measure_tilt(mesh, upright.layout.lattice)
    return GridFit(upright.layout, find_printed, tilt, _measure_stray(alignment, upright), is_rough)


class _UprightMesh(NamedTuple):
    """A layout that VASSAL can have, and where in it each hex of a tilted mesh lies."""

    layout: Layout
    middle: Array  # the counts of the hex at the layout's origin
    line_direction: int  # 1 if the mesh's second step leads right or down, and else -1

    def to_pixels(self, counts: Array) -> Array:
        """The centres, in the upright layout, of the hexes that have these counts of steps in the mesh."""
        along_line, lines = (counts - self.middle).T
        across = lines * self.line_direction * self.layout.dx
        along = (along_line + lines / 2) * self.layout.dy
        return np.asarray(np.column_stack(self.layout.lattice.turn(across, along)) + self.origin)

    @property
    def origin(self) -> Array:
        return np.array([self.layout.x, self.layout.y])


def _make_upright(alignment: Alignment) -> _UprightMesh:
    """The upright grid with the mesh's spacings, laid where it best fits the plain parts of the scan."""
    along_line, to_next_line = alignment.mesh.steps
    x, y = along_line
    lattice = Lattice(pointy=bool(abs(x) > abs(y)), shifted=1)
    _, dy = lattice.turn(x, y)
    signed_dx, _ = lattice.turn(*(to_next_line - along_line / 2))
    dx = abs(signed_dx)

    counts = alignment.places[alignment.weights > _PLAIN_WEIGHT]
    middle = np.rint(np.median(counts, axis=0))
    unplaced = _UprightMesh(Layout(lattice, 0, 0, dx, dy), middle, int(math.copysign(1, signed_dx)))
    x, y = (alignment.mesh.to_pixels(counts) - unplaced.to_pixels(counts)).mean(axis=0)
    return unplaced._replace(layout=Layout(lattice, float(x), float(y), float(dx), float(dy)))


def _measure_stray(alignment: Alignment, upright: _UprightMesh) -> float:
    """How far the print is from the upright grid, in hexes, in all but the worst few of the plain parts."""
    is_plain = alignment.weights > _PLAIN_WEIGHT
    printed = alignment.mesh.to_pixels(alignment.places + alignment.shifts)
    misses = (printed - upright.to_pixels(alignment.places))[is_plain]
    return float(np.quantile(np.hypot(*misses.T), _STRAY_QUANTILE) / upright.layout.dy)


def _measure_tilt(mesh: Mesh, lattice: Lattice) -> float:
    """How far the mesh's lines of hexes are turned from upright, in degrees clockwise."""
    (x, y), _ = mesh.steps
    if lattice.pointy:
        return math.degrees(math.atan2(y, x))
    return math.degrees(math.atan2(-x, y))
