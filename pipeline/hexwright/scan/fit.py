"""Finding the hex grid that is printed on a scan."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexwright.board.lattice import Cell, Lattice, Layout
from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.scan import honeycomb
from hexwright.scan.honeycomb import SAMPLES, Likeness, Mark
from hexwright.scan.repeats import Array, hairlines, repeats, summit


@check("no-grid", "error", Input.SCAN, waivable=False)
def no_grid() -> None:
    """No hex grid was found in a picture.

    `map fit` needs hexsides or hex corners, on hexes at least 14 pixels across that stand within 5 degrees of
    upright. Crop the picture to the map and straighten it, or give `anchors` in game.yaml yourself.
    """


@check("crooked-scan", "warning", Input.SCAN)
def crooked_scan() -> None:
    """The hexes of a scan stray from any upright, even grid.

    VASSAL's grid cannot be turned or bent, so pieces will sit off centre. Straighten the picture in an image
    editor; if it is joined from several scans, line them up again.
    """


@check("faint-grid", "warning", Input.SCAN)
def faint_grid() -> None:
    """A scan has few hexes, and they are barely to be seen.

    The spacings that `map fit` gives may be a per cent or two out. Look at the corners of the overlay, and
    move the `anchors` if it misses the print there.
    """


_SURE, _ROUGH = 6, 5
# Over this many, the errors of single hexes cancel out.
_MANY_HEXES = 150
_LARGE, _MOST_RETRIED = 80, 16_000_000  # pixels across a hex, and in a picture
_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_FEWEST_HEXES = 6
# As a share of the distance between neighbours.
_NOTICEABLE = 0.08


@dataclass(frozen=True)
class Fit:
    """The cell (0, 0) of `layout` is a hex near the middle of the grid, and its odd lines are shifted."""

    layout: Layout
    printed: Callable[[], set[Cell]]  # the hexes that are on the map, which is slow to tell
    tilt: float  # degrees clockwise
    stray: float  # how far the print is from the layout where they differ most, in hexes
    rough: bool = False  # whether too little print speaks for it

    def within(self, size: tuple[int, int]) -> list[Cell]:
        """Every hex that touches a picture of this size."""
        (left, top), (right, bottom) = self.layout.cell_at(0, 0), self.layout.cell_at(*size)
        return list(itertools.product(range(left - 1, right + 2), range(top - 1, bottom + 2)))

    def findings(self, at: Source) -> list[Finding]:
        if self.stray <= _NOTICEABLE:
            message = "the hexes are few and faint, so the spacings may be 2% out"
            advice = "compare the overlay with the print in its four corners"
            return [faint_grid(message, at, hint=advice)] if self.rough else []
        way = "anticlockwise" if self.tilt > 0 else "clockwise"
        hint = f"turn the picture {abs(self.tilt):.2f} degrees {way}" if abs(self.tilt) >= 0.1 else None
        message = f"the printed hexes are up to {self.stray:.0%} of a hex away from the best upright grid"
        return [crooked_scan(message, at, hint=hint)]


class _Mesh(NamedTuple):
    """A grid that may be tilted. A hex is known by how many of each step lead to it from `origin`."""

    origin: Array
    steps: Array

    @property
    def spacing(self) -> float:
        return math.hypot(*self.steps[0])

    def pixels(self, counts: Array) -> Array:
        return np.asarray(self.origin + counts @ self.steps)

    def hexes(self, size: tuple[int, int], most: int | None = None) -> Array:
        """Those whose centres are on the picture, or an even sample of them."""
        corners = np.array([(0, 0), (size[0], 0), (0, size[1]), size]) - self.origin
        reach = corners @ np.linalg.inv(self.steps)
        low, high = np.floor(reach.min(axis=0)).astype(int), np.ceil(reach.max(axis=0)).astype(int) + 1
        counts = np.mgrid[low[0] : high[0], low[1] : high[1]].reshape(2, -1).T
        counts = counts[((self.pixels(counts) >= 0) & (self.pixels(counts) < size)).all(axis=1)]
        return counts[np.random.default_rng(0).permutation(len(counts))[:most]]


class _Survey(NamedTuple):
    """For each part of the picture: its place on the mesh, how far off the print is, and how plain."""

    mesh: _Mesh
    places: Array
    shifts: Array
    weights: Array
    sharpness: float  # of the average hex


class _Scan:
    def __init__(self, image: Image.Image) -> None:
        self.size = image.size
        self._reduced = {
            "edge": functools.cache(image.reduce),
            "ink": functools.cache(image.convert("L").reduce),
        }

    def cells(self, mesh: _Mesh, counts: Array, mark: Mark) -> Array:
        factor = max(1, round(mesh.spacing / SAMPLES / 1.2))
        image = self._reduced[mark](factor)
        return honeycomb.cells(image, mesh.pixels(counts) / factor, mesh.steps / factor, mark)

    def hexes(self, mesh: _Mesh, counts: Array, look: Likeness) -> Array:
        """A cell centred on each hex."""
        return look.sign * self.cells(mesh, counts - 0.5, look.mark)

    def whole_cells(self, mesh: _Mesh, most: int) -> Array:
        """The picture's own edge is no part of the pattern."""
        counts = mesh.hexes(self.size, 3 * most)
        corners = np.stack([mesh.pixels(counts + corner) for corner in ((0, 0), (0, 1), (1, 0), (1, 1))])
        return np.asarray(counts[((corners >= 0) & (corners < self.size)).all(axis=(0, 2))][:most])


def fit_grid(image: Image.Image, at: Source) -> Fit:
    """`image` is RGB. Raises FindingError if it shows no hex grid."""
    scan = _Scan(image)
    found = _search(scan, repeats(image))
    faint = found is None or found[1].certainty < _SURE
    if faint and (better := _by_hairlines(image, found)):
        scan, found = better
    if found is None:
        hint = "hexes must be at least 14 pixels across, and within 5 degrees of upright"
        raise FindingError(no_grid("no hex grid was found in this picture", at, hint=hint))
    mesh, look = found
    surveys = []
    for tolerance in (0.05, 0.05, 0.12, 0.12):
        surveys.append(survey := _survey(scan, mesh, look))
        mesh = _adjusted(survey, tolerance)
    # Where the print is barely there, clutter can lead the mesh astray, and that blurs the average hex.
    sharpest = max(survey.sharpness for survey in surveys)
    best = [survey for survey in surveys if survey.sharpness >= sharpest - abs(sharpest) / 10][-1]
    if faint:
        # Single parts of so faint a grid are mostly chance, and no sign that it is bent.
        best = best._replace(shifts=np.zeros_like(best.shifts))
    fit = _upright(best, functools.partial(_printed, scan, best.mesh, look))
    return replace(fit, rough=look.certainty < _ROUGH and len(best.mesh.hexes(scan.size)) < _MANY_HEXES)


def _search(scan: _Scan, rounds: Iterable[list[Array]]) -> tuple[_Mesh, Likeness] | None:
    found: list[tuple[_Mesh, Likeness]] = []
    for guesses in rounds:
        for steps in guesses:
            mesh = _Mesh(np.array(scan.size) / 2, steps)
            if abs(np.linalg.det(steps)) < 100 or len(counts := scan.whole_cells(mesh, 300)) < _FEWEST_HEXES:
                continue
            for mark in ("ink", "edge"):
                looks = list(honeycomb.likenesses(scan.cells(mesh, counts, mark), mark))
                found += [(mesh._replace(origin=mesh.pixels(look.centre)), look) for look in looks]
                if any(look.certainty > _SURE for look in looks):
                    break
        if any(look.certainty > _SURE for _, look in found):
            break
    return max(found, key=lambda pair: pair[1].strength, default=None)


def _by_hairlines(
    image: Image.Image, found: tuple[_Mesh, Likeness] | None
) -> tuple[_Scan, tuple[_Mesh, Likeness]] | None:
    """A second look for large hexes, whose thin marks are lost among woods when a cell is sampled."""
    if min(image.size) < 5 * _LARGE or image.width * image.height > _MOST_RETRIED:
        return None
    if found and found[0].spacing < _LARGE:
        return None
    scan = _Scan(thin := hairlines(image))
    rounds = itertools.chain([[found[0].steps]] if found else [], itertools.islice(repeats(thin), 2))
    again = _search(scan, ([s for s in guesses if math.hypot(*s[0]) >= _LARGE] for guesses in rounds))
    if again is None or (found and again[1].certainty <= found[1].certainty):
        return None
    # Every third of a field of spots is the centre of a hex. True corners repeat only half of their cell.
    marks = scan.hexes(again[0], again[0].hexes(scan.size, 300), again[1])
    spots = honeycomb.repeats_within(marks[::2].mean(axis=0), marks[1::2].mean(axis=0), 0.7)
    return None if spots else (scan, again)


def _survey(scan: _Scan, mesh: _Mesh, look: Likeness) -> _Survey:
    counts = mesh.hexes(scan.size, 1000)
    marks = scan.hexes(mesh, counts, look)
    whole, reach = marks.sum(axis=0), SAMPLES // 5
    off_centre = honeycomb.centre_shift(whole, look.corners_only)
    side = math.sqrt(scan.size[0] * scan.size[1] / min(50, len(counts) / 3))
    _, parts = np.unique(mesh.pixels(counts) // side @ (1, 10_000), return_inverse=True)
    places, shifts, weights = [], [], []
    for part in range(parts.max() + 1):
        members = marks[parts == part]
        # The best pattern to look for is the rest of the map, with its hex numbers and all.
        matches = honeycomb.correlate(members, whole - members.sum(axis=0))
        matches = np.roll(matches, (reach, reach), (1, 2))[:, : 2 * reach + 1, : 2 * reach + 1]
        shift = summit(matches.sum(axis=0))
        row, column = np.rint(shift).astype(int).clip(0, 2 * reach)
        places.append(np.average(counts[parts == part], 0, np.maximum(matches[:, row, column], 0) + 1e-9))
        shifts.append((shift - reach) / SAMPLES + off_centre)
        centred = np.roll(members.mean(axis=0), np.rint(-shifts[-1] * SAMPLES).astype(int), (0, 1))
        weights.append(honeycomb.plainness(centred[None], look.corners_only)[0] * math.sqrt(len(members)))
    weight = np.maximum(weights, 1e-6)
    # All parts that show the grid count alike, or a bent map would be fitted to its plainest end.
    weight = np.minimum(weight / np.median(weight[weight >= weight.max() / 4]) / 0.6, 1) ** 3
    sharpness = honeycomb.plainness(whole[None] / len(counts), look.corners_only)[0]
    return _Survey(mesh, np.array(places), np.array(shifts), weight, float(sharpness))


def _adjusted(survey: _Survey, tolerance: float) -> _Mesh:
    """The mesh, moved onto the print. Parts that are more than `tolerance` hexes off count for less."""
    mesh, places, shifts, weights, _ = survey
    terms = np.column_stack([np.ones(len(places)), places])
    change = np.zeros((3, 2))
    for slack in (2, 1.5, 1, 1):
        trust = weights / (1 + (((shifts - terms @ change) / tolerance / slack) ** 2).sum(axis=1)) ** 2
        # The last term keeps the mesh as it is in a direction that too few parts speak for.
        normal = terms.T * trust @ terms + np.diag([1e-6, 0.05, 0.05])
        change = np.linalg.solve(normal, terms.T * trust @ shifts)
    return _Mesh(mesh.pixels(change[0]), (np.eye(2) + change[1:]) @ mesh.steps)


def _printed(scan: _Scan, mesh: _Mesh, look: Likeness) -> Array:
    """The hexes that show their outline, in patches too large to be chance."""
    counts = mesh.hexes(scan.size)
    batches = np.array_split(counts, len(counts) // 500 + 1)
    plainness = np.concatenate(
        [honeycomb.plainness(scan.hexes(mesh, batch, look), look.corners_only) for batch in batches]
    )
    unseen = set(map(tuple, counts[plainness > 0.4 * np.quantile(plainness, 0.9)].tolist()))
    patches = []
    while unseen:
        patch = [unseen.pop()]
        for u, v in patch:
            touching = unseen & {(u + i, v + j) for i, j in _AROUND}
            unseen -= touching
            patch += touching
        patches.append(patch)
    largest = max(map(len, patches), default=0)
    return np.array([hex for patch in patches if len(patch) >= largest / 8 for hex in patch] or counts)


def _upright(survey: _Survey, printed: Callable[[], Array]) -> Fit:
    """The grid nearest to the mesh that VASSAL can have."""
    mesh, plain = survey.mesh, survey.weights > 0.7
    counts, centres = survey.places[plain], mesh.pixels(survey.places + survey.shifts)[plain]
    (along_x, along_y), _ = mesh.steps
    lattice = Lattice(pointy=bool(abs(along_x) > abs(along_y)), shifted=1)
    across, along = lattice.turn(0, 1)
    between = mesh.steps[1] - mesh.steps[0] / 2
    middle = np.rint(np.median(counts, axis=0))
    sign = int(math.copysign(1, between[across]))
    dx, dy = abs(between[across]), mesh.steps[0, along]

    def offsets(counts: Array) -> Array:
        first, second = (counts - middle).T
        return np.column_stack(lattice.turn(second * sign * dx, (first + second / 2) * dy))

    x, y = (mesh.pixels(counts) - offsets(counts)).mean(axis=0)
    layout = Layout(lattice, float(x), float(y), float(dx), float(dy))

    def cells() -> set[Cell]:
        return {layout.cell_at(x + right, y + down) for right, down in offsets(printed()).tolist()}

    errors = np.hypot(*(centres - offsets(counts) - (x, y)).T)
    tilt = math.degrees(math.atan2(along_y, along_x) if lattice.pointy else math.atan2(-along_x, along_y))
    return Fit(layout, cells, tilt, float(np.quantile(errors, 0.85) / dy))
