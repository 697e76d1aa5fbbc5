"""Trying each guess at how a scan repeats, until one shows hexes."""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexwright.scan.arrays import Array
from hexwright.scan.hex_likeness import HalfAverages, HexLikeness, find_likenesses
from hexwright.scan.mesh import Mesh, ScanSampler
from hexwright.scan.repeats import guess_steps

# An outline this many times as strong as chance ends the search.
SURE = 6
# The average of fewer cells can look like anything by chance, and more than the most add only time.
_FEWEST_CELLS, _MOST_CELLS = 6, 300
# In square pixels. A smaller cell has no room for an outline.
_SMALLEST_CELL = 100

# In pixels across. Hexes this large get a second look, on a picture that has room for five of them.
_LARGE_HEX = 80
# In pixels. A second look at a larger picture takes too long.
_LARGEST_RETRIED = 16_000_000
# Every third of a field of spots is the centre of a hex, so its cell matches itself this well at some shift.
# True corners repeat only half of their cell.
_SPOTS_SELF_LIKENESS = 0.7


class Sighting(NamedTuple):
    """Hexes seen in a picture. The origin of the mesh is the centre of one."""

    sampler: ScanSampler
    mesh: Mesh
    likeness: HexLikeness

    @property
    def is_sure(self) -> bool:
        return self.likeness.certainty > SURE


def find_hexes(image: Image.Image) -> Sighting | None:
    """The strongest sighting of hexes in the picture as it stands, or None if it shows none."""
    return _try_guesses(ScanSampler(image), guess_steps(image))


def find_hairline_hexes(image: Image.Image, earlier: Sighting | None) -> Sighting | None:
    """A second look, for large hexes whose thin lines are lost among woods when they are sampled.

    None unless it gives a surer sighting than `earlier`.
    """
    if min(image.size) < 5 * _LARGE_HEX or image.width * image.height > _LARGEST_RETRIED:
        return None
    if earlier and earlier.mesh.spacing < _LARGE_HEX:
        return None

    hairlines = _keep_hairlines(image)
    sighting = _try_guesses(ScanSampler(hairlines), _guess_large_steps(hairlines, earlier))
    if sighting is None:
        return None
    if earlier and sighting.likeness.certainty <= earlier.likeness.certainty:
        return None
    if _is_field_of_spots(sighting):
        return None
    return sighting


def _try_guesses(sampler: ScanSampler, rounds: Iterable[list[Array]]) -> Sighting | None:
    """The strongest sighting, from as many rounds as it takes to get a sure one."""
    sightings: list[Sighting] = []
    for guesses in rounds:
        for steps in guesses:
            sightings += _try_steps(sampler, steps)
        if any(sighting.is_sure for sighting in sightings):
            break
    return max(sightings, key=lambda sighting: sighting.likeness.strength, default=None)


def _try_steps(sampler: ScanSampler, steps: Array) -> list[Sighting]:
    """The sightings of hexes that repeat by these steps. Edges are tried only if ink gives no sure one."""
    if abs(np.linalg.det(steps)) < _SMALLEST_CELL:
        return []
    mesh = Mesh(np.array(sampler.size) / 2, steps)
    counts = mesh.list_whole_cells(sampler.size, _MOST_CELLS)
    if len(counts) < _FEWEST_CELLS:
        return []

    sightings = []
    for kind in ("ink", "edge"):
        for likeness in find_likenesses(sampler.sample_cells(mesh, counts, kind), kind):
            centred = Mesh(mesh.to_pixels(likeness.centre), steps)
            sightings.append(Sighting(sampler, centred, likeness))
        if any(sighting.is_sure for sighting in sightings):
            break
    return sightings


def _keep_hairlines(image: Image.Image) -> Image.Image:
    """Only what is dark and a few pixels wide, on white. That leaves out most woods, roads and names."""
    grey = np.asarray(image.convert("L"))
    # Spreading the light by two pixels and then the dark by as many wipes out thin lines, and nothing else.
    wiped = grey
    for extreme in (np.maximum, np.minimum):
        for axis in (0, 0, 1, 1):
            wiped = extreme(wiped, extreme(np.roll(wiped, 1, axis), np.roll(wiped, -1, axis)))
    return Image.fromarray(255 - (wiped - grey)).convert("RGB")


def _guess_large_steps(hairlines: Image.Image, earlier: Sighting | None) -> Iterator[list[Array]]:
    """Rounds of guesses: the earlier sighting's steps, then the large ones from the coarsest view."""
    if earlier:
        yield [earlier.mesh.steps]
    # Each view gives two rounds, one for each kind of detail.
    for guesses in itertools.islice(guess_steps(hairlines), 2):
        yield [steps for steps in guesses if math.hypot(*steps[0]) >= _LARGE_HEX]


def _is_field_of_spots(sighting: Sighting) -> bool:
    """Whether the supposed corners are only evenly spread spots, with one more in each hex's centre."""
    sampler, mesh, likeness = sighting
    cells = sampler.sample_hexes(mesh, mesh.list_hexes(sampler.size, _MOST_CELLS), likeness.style)
    return HalfAverages.of(cells).repeats_within(_SPOTS_SELF_LIKENESS)
