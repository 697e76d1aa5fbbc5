"""How much a picture's average cell looks like a hex, and where in the cell that hex is centred.

`cells` explains cells, samples, u and v. The ground is the paper beside a line. Chance is what differs
between two halves of the cells, and clutter is all that shows in their average, whether outline or not.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hexwright.scan.arrays import Array, correlate, locate_maximum, locate_summit
from hexwright.scan.cells import CELL_AXES, SAMPLES, MarkKind, SampleOffset, smooth, turn_six_ways

# An outline must be this many times as strong as chance, and as all else that repeats.
_OVER_CHANCE, _OVER_CLUTTER = 2, 0.7
# An outline that is less symmetrical than this may be brickwork, and must be twice as far over the clutter.
_LEAST_SYMMETRY = 0.45
# A cell that matches itself this well at some shift holds several repeats of something smaller.
_SELF_LIKENESS = 0.8
# As a share of the cell. At smaller shifts than this, any cell matches itself.
_LEAST_SHIFT = 0.15
# A centre whose corners have this share of the best one's strength may yet be the true one.
_RIVAL_STRENGTH = 0.4

# A corner is this far from its hex's centre in both u and v, and a side is this many samples long.
_SIDE = SAMPLES // 3
_MIDDLE = SAMPLES // 2
# In samples: how far beside a side the ground is sure to be clear of its line.
_CLEAR = 4


def _locate_on_side(along: int, outward: int = 0) -> SampleOffset:
    """The offset from a hex's centre to a point `along` its first side, and `outward` of it, in samples."""
    return _SIDE - 2 * along, _SIDE + along + outward


def _turn_to_every_side(offsets: Iterable[SampleOffset]) -> list[tuple[SampleOffset, ...]]:
    """For each of the six sides, these offsets turned to it."""
    return list(zip(*itertools.starmap(turn_six_ways, offsets), strict=True))


_CORNERS = turn_six_ways(*_locate_on_side(0))
_SIDES = _turn_to_every_side(map(_locate_on_side, range(1, _SIDE)))
# A straight line through a corner would cross one of these, but no hexside does.
_INSIDE_CORNERS = [
    *turn_six_ways(9, 9),
    *turn_six_ways(7, 12),
    *turn_six_ways(12, 7),
    *turn_six_ways(8, 11),
    *turn_six_ways(11, 8),
]


class HexStyle(NamedTuple):
    """How a map prints its hexes."""

    kind: MarkKind
    sign: int  # -1 for light ink on a dark ground
    corners_only: bool  # whether only the corners are printed, and not whole sides


class HexLikeness(NamedTuple):
    """One way in which the average cell is a hex."""

    style: HexStyle
    strength: float  # of the hex's outline
    certainty: float  # the strength, divided by what chance would give
    centre: Array  # in steps from the cell's origin


class HalfAverages(NamedTuple):
    """The averages of two halves of some cells. What they have in common is pattern, and the rest chance."""

    one: Array
    other: Array

    @classmethod
    def of(cls, cells: Array) -> "HalfAverages":
        return cls(cells[::2].mean(axis=0), cells[1::2].mean(axis=0))

    def repeats_within(self, likeness: float) -> bool:
        """Whether the cell holds several repeats of something smaller, such as squares or lesser hexes.

        It does if, shifted some way, it matches itself over `likeness` times as well as unshifted.
        """
        matches = correlate(self.one - self.one.mean(), self.other - self.other.mean())
        shifts = np.abs(np.fft.fftfreq(SAMPLES))
        is_far = np.maximum.outer(shifts, shifts) > _LEAST_SHIFT
        unshifted = matches[0, 0]
        return bool(matches[is_far].max() > likeness * unshifted)

    def measure_symmetry(self, centre: Array) -> float:
        """How much of the pattern along a hex's outline stays the same when it is turned."""
        rim = itertools.starmap(_locate_on_side, itertools.product(range(_SIDE), range(1 - _CLEAR, _CLEAR)))
        turned = np.array([turn_six_ways(*offset) for offset in rim])
        u, v = ((turned + centre) % SAMPLES).T
        one = self.one[u, v] - self.one[u, v].mean()
        other = self.other[u, v] - self.other[u, v].mean()
        on_every_side = (one.mean(axis=0) * other.mean(axis=0)).mean()
        return float(on_every_side / max((one * other).mean(), 1e-9))


def find_likenesses(cells: Array, kind: MarkKind) -> Iterator[HexLikeness]:
    """Each style in which the average of `cells` shows a hex more strongly than chance or clutter would."""
    halves = HalfAverages.of(cells)
    if halves.repeats_within(_SELF_LIKENESS):
        return
    average = (halves.one + halves.other) / 2
    chance = (halves.one - halves.other).std() / 2 + 1e-3
    clutter = average.std() + 1e-3

    # Ink may be darker or lighter than its ground, but an edge has only a strength.
    signs = (1, -1) if kind == "ink" else (1,)
    for sign, corners_only in itertools.product(signs, (False, True)):
        find_hex = _find_by_corners if corners_only else _find_by_sides
        strength, centre = find_hex(sign * average)
        needed = _OVER_CLUTTER * clutter
        if halves.measure_symmetry(centre) <= _LEAST_SYMMETRY:
            needed *= 2
        if strength > max(_OVER_CHANCE * chance, needed):
            style = HexStyle(kind, sign, corners_only)
            yield HexLikeness(style, strength, strength / chance, centre / SAMPLES)


def measure_off_centre(cell: Array, style: HexStyle) -> Array:
    """How far the hex in a cell is from its middle, in steps. It is looked for within three samples."""
    reach = 3
    near = slice(_MIDDLE - reach, _MIDDLE + reach + 1)
    matches = correlate(cell, _draw_outline(style.corners_only))
    return np.asarray((locate_summit(matches[near, near]) - reach) / SAMPLES)


def measure_plainness(cells: Array, style: HexStyle) -> Array:
    """How plainly a hex is printed in the middle of each cell, going by its faintest part."""
    # A cell holds two of its hex's own corners, and half of the two sides that meet at each.
    if style.corners_only:
        one = _read_from_middle(cells, [(_SIDE, _SIDE)])
        other = _read_from_middle(cells, [(-_SIDE, -_SIDE)])
        return np.asarray(np.minimum(one, other) - _read_from_middle(cells, _INSIDE_CORNERS))
    arms = []
    for view in (cells, cells.swapaxes(*CELL_AXES)):
        arms += [_measure_arm(view, corner=1), _measure_arm(view, corner=-1)]
    return np.asarray(np.min(arms, axis=0))


def _measure_arm(cells: Array, corner: int) -> Array:
    """How far an arm stands out from its ground in each cell. An arm is the end of a side, at a corner.

    `corner` is 1 for the first side's, and -1 for the one opposite.
    """

    def read_line(outward: int) -> Array:
        line = np.array([_locate_on_side(along, outward) for along in range(5)])
        return _read_from_middle(cells, corner * line)

    # The print may be a sample off.
    line = np.max([read_line(-1), read_line(0), read_line(1)], axis=0)
    ground = np.maximum(read_line(-_CLEAR), 0)
    return np.asarray(line - ground / 2)


def _read_from_middle(cells: Array, offsets: Sequence[SampleOffset] | Array) -> Array:
    """Each cell's mean at these offsets from its middle."""
    u, v = (np.array(offsets).T + _MIDDLE) % SAMPLES
    return np.asarray(cells[:, u, v].mean(axis=1))


def _read_from_everywhere(cell: Array, offsets: Sequence[SampleOffset]) -> Array:
    """For each offset, an array that has at each u and v the cell's value that far from there."""
    return np.stack([np.roll(cell, (-u, -v), CELL_AXES) for u, v in offsets])


def _find_by_sides(cell: Array) -> tuple[float, Array]:
    """The strength and centre of the hex with the plainest sides. Its faintest half side decides."""
    contrasts = []
    for line, ground in _list_half_sides():
        on_line = _read_from_everywhere(cell, line).mean(axis=0)
        contrasts.append(on_line - _read_from_everywhere(cell, ground).mean(axis=0))
    strengths = np.min(contrasts, axis=0)
    return float(strengths.max()), locate_maximum(strengths)


@functools.cache
def _list_half_sides() -> list[tuple[Sequence[SampleOffset], Sequence[SampleOffset]]]:
    """For each half of three sides, the offsets of its line and those of the ground on either side of it.

    The other three sides are repeats of these, being the neighbours' too.
    """
    half = _SIDE // 2
    halves: list[tuple[Sequence[SampleOffset], Sequence[SampleOffset]]] = []
    # The ground is not read next to a corner, where the other sides come close.
    for line, ground in (
        (range(1, half + 1), range(2, half + 1)),
        (range(half, _SIDE), range(half, _SIDE - 1)),
    ):
        lines = _turn_to_every_side(map(_locate_on_side, line))
        grounds = _turn_to_every_side(
            itertools.starmap(_locate_on_side, itertools.product(ground, (-_CLEAR, _CLEAR)))
        )
        halves += zip(lines[:3], grounds[:3], strict=True)
    return halves


def _find_by_corners(cell: Array) -> tuple[float, Array]:
    """The strength and centre of the hex with the plainest corners."""
    # A cell has two corners. The other four are their repeats.
    fainter_corner = _read_from_everywhere(cell, _CORNERS[:2]).min(axis=0)
    strengths = (fainter_corner - _read_from_everywhere(cell, _INSIDE_CORNERS).max(axis=0)) / 2
    best = float(strengths.max())
    if best <= 0:  # No corners show, so there are no rivals to choose among.
        return best, locate_maximum(strengths)
    # A dot in each hex passes for a corner, but the arms of true corners lie along the sides.
    with_arms = np.where(strengths >= _RIVAL_STRENGTH * best, strengths + _measure_corner_arms(cell), -np.inf)
    return best, locate_maximum(with_arms)


def _measure_corner_arms(cell: Array) -> Array:
    """For each centre, the marks that leave its corners along the sides, less those that leave inwards."""
    along_sides: list[SampleOffset] = []
    for side in _SIDES:
        along_sides += side[:2] + side[-2:]
    inwards = turn_six_ways(_SIDE - 1, _SIDE - 1) + turn_six_ways(_SIDE - 2, _SIDE - 2)
    arms = _read_from_everywhere(cell, along_sides).mean(axis=0)
    return np.asarray(arms - _read_from_everywhere(cell, inwards).mean(axis=0))


@functools.cache
def _draw_outline(corners_only: bool) -> Array:
    """A cell with an ideal hex centred on its origin."""
    outline = np.zeros((SAMPLES, SAMPLES))
    parts = [_CORNERS] if corners_only else [_CORNERS, *_SIDES]
    for u, v in itertools.chain.from_iterable(parts):
        outline[u, v] = 1
    outline = smooth(smooth(outline, 1), 1)
    return np.asarray(outline - outline.mean())
