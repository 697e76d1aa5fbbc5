"""Moving a mesh onto the print, by measuring how far off it is in each part of the scan.

A part is a square of the scan with a few hexes in it. Plainness is how clearly a hex's outline shows. `mesh`
explains counts and steps, and `cells` explains cells and samples.
"""

import math
from typing import NamedTuple

import numpy as np

from hexwright.board.walks import patches
from hexwright.scan.arrays import Array, correlate, locate_summit
from hexwright.scan.cells import CELL_AXES, SAMPLES
from hexwright.scan.hex_likeness import HexStyle, measure_off_centre, measure_plainness
from hexwright.scan.mesh import Mesh, ScanSampler

# In hexes, for each round: a part that is further off than this counts for less.
_TOLERANCES = (0.05, 0.05, 0.12, 0.12)
# Within a round the tolerance starts this many times wider, to draw in a mesh that is well off.
_SLACKS = (2, 1.5, 1, 1)
# How firmly the origin and each step stay as they are, in a direction that too few parts speak for.
_STIFFNESS = np.diag([1e-6, 0.05, 0.05])

_MOST_HEXES, _MOST_PARTS, _FEWEST_HEXES_PER_PART = 1000, 50, 3
# In samples: how far from the mesh the print of one part is looked for.
_REACH = SAMPLES // 5
# A part with this share of the usual plainness has full weight.
_PLAIN_ENOUGH = 0.6

# A hex is printed if it has this share of the plainness of the plainest tenth.
_PRINTED_PLAINNESS = 0.4
# A patch of printed hexes is chance, if it has less than this share of the hexes of the largest.
_SMALLEST_PATCH = 1 / 8
# To bound the memory that cells take.
_HEXES_PER_BATCH = 500
_NEIGHBOURS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Alignment(NamedTuple):
    """How well a mesh lies on the print. Each array has a row for each part of the scan."""

    mesh: Mesh
    places: Array  # of the parts, as counts of steps
    shifts: Array  # from the mesh to the print, in steps
    weights: Array  # from 0, where no grid is to be seen, to 1
    sharpness: float  # the plainness of the average hex


def align_mesh(sampler: ScanSampler, mesh: Mesh, style: HexStyle) -> Alignment:
    """The best alignment, of several rounds of measuring the mesh and moving it."""
    rounds = []
    for tolerance in _TOLERANCES:
        alignment = _measure_alignment(sampler, mesh, style)
        rounds.append(alignment)
        mesh = _move_mesh(alignment, tolerance)
    # Where the print is barely there, clutter can lead the mesh astray, and that blurs the average hex.
    sharpest = max(alignment.sharpness for alignment in rounds)
    # So the last round is taken that is within a tenth of the sharpest.
    sharp_enough = sharpest - abs(sharpest) / 10
    return next(alignment for alignment in reversed(rounds) if alignment.sharpness >= sharp_enough)


def find_printed_hexes(sampler: ScanSampler, mesh: Mesh, style: HexStyle) -> Array:
    """The counts of the hexes that show their outline, but for small stray patches of them.

    If no hex shows it, all the hexes on the picture are given.
    """
    counts = mesh.list_hexes(sampler.size)
    batches = []
    for batch in np.array_split(counts, len(counts) // _HEXES_PER_BATCH + 1):
        batches.append(measure_plainness(sampler.sample_hexes(mesh, batch, style), style))
    plainness = np.concatenate(batches)
    plain = counts[plainness > _PRINTED_PLAINNESS * np.quantile(plainness, 0.9)]
    if len(plain) == 0:
        return counts

    plain_patches = list(patches([(u, v) for u, v in plain.tolist()], _list_neighbours))
    largest = max(map(len, plain_patches))
    return np.concatenate([patch for patch in plain_patches if len(patch) >= largest * _SMALLEST_PATCH])


def _list_neighbours(counts: tuple[int, int]) -> list[tuple[int, int]]:
    u, v = counts
    return [(u + along_u, v + along_v) for along_u, along_v in _NEIGHBOURS]


def _measure_alignment(sampler: ScanSampler, mesh: Mesh, style: HexStyle) -> Alignment:
    """How far the print is from the mesh in each part of the scan, and how far each part can be trusted."""
    counts = mesh.list_hexes(sampler.size, _MOST_HEXES)
    cells = sampler.sample_hexes(mesh, counts, style)
    total = cells.sum(axis=0)
    off_centre = measure_off_centre(total, style)

    part_of_hex = _divide_into_parts(mesh.to_pixels(counts), sampler.size)
    places, shifts, evidence = [], [], []
    for part in range(part_of_hex.max() + 1):
        members = cells[part_of_hex == part]
        # The best pattern to look for is the rest of the map, with its hex numbers and all.
        shift, matches = _find_shift(members, pattern=total - members.sum(axis=0))
        shift += off_centre
        centred = np.roll(members.mean(axis=0), np.rint(-shift * SAMPLES).astype(int), CELL_AXES)
        (plainness,) = measure_plainness(centred[None], style)
        # The shift is truest of the hexes that match best, so they count most towards the part's place.
        places.append(np.average(counts[part_of_hex == part], axis=0, weights=np.maximum(matches, 0) + 1e-9))
        shifts.append(shift)
        # Chance marks average out as the square root of the number of hexes.
        evidence.append(plainness * math.sqrt(len(members)))

    (sharpness,) = measure_plainness(total[None] / len(counts), style)
    return Alignment(mesh, np.array(places), np.array(shifts), _weigh_parts(evidence), float(sharpness))


def _divide_into_parts(centres: Array, size: tuple[int, int]) -> Array:
    """For each hex, the number of the square of the scan that it is in."""
    wanted = min(_MOST_PARTS, len(centres) / _FEWEST_HEXES_PER_PART)
    side = math.sqrt(math.prod(size) / wanted)
    column, row = (centres // side).T
    # No scan is 10,000 squares wide, so each square has its own key.
    _, numbers = np.unique(column + 10_000 * row, return_inverse=True)
    return numbers


def _find_shift(cells: Array, pattern: Array) -> tuple[Array, Array]:
    """The small shift, in steps, at which `pattern` best matches all the cells, and how well each does."""
    near = slice(2 * _REACH + 1)
    matches = np.roll(correlate(cells, pattern), (_REACH, _REACH), CELL_AXES)[:, near, near]
    summit = locate_summit(matches.sum(axis=0))
    u, v = np.rint(summit).astype(int).clip(0, 2 * _REACH)
    return (summit - _REACH) / SAMPLES, matches[:, u, v]


def _weigh_parts(evidence: list[float]) -> Array:
    """A weight from 0 to 1 for each part, by the evidence that it shows the grid.

    All that show it well get 1, or the mesh of a bent map would fit only its plainest end.
    """
    positive = np.maximum(evidence, 1e-6)
    usual = np.median(positive[positive >= positive.max() / 4])
    return np.asarray(np.minimum(positive / usual / _PLAIN_ENOUGH, 1) ** 3)


def _move_mesh(alignment: Alignment, tolerance: float) -> Mesh:
    """The mesh moved onto the print, by least squares in which parts that disagree count for less."""
    mesh, places, shifts, weights, _ = alignment
    terms = np.column_stack([np.ones(len(places)), places])
    change = np.zeros((3, 2))  # to the origin and to each step, in steps
    for slack in _SLACKS:
        misses = (shifts - terms @ change) / tolerance / slack
        trust = weights / (1 + (misses**2).sum(axis=1)) ** 2
        trusted = terms.T * trust
        change = np.linalg.solve(trusted @ terms + _STIFFNESS, trusted @ shifts)
    origin_change, step_changes = change[0], change[1:]
    return Mesh(mesh.to_pixels(origin_change), (np.eye(2) + step_changes) @ mesh.steps)
