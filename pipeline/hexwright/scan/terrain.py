"""Guessing the terrain of a scan's hexes from a few examples.

A hex is described by how much of it has each look, a look being a colour with a texture. Hexes are then
compared in a way that plays down what varies within a terrain, such as roads, rivers and names.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from hexwright.board.lattice import Point
from hexwright.scan.arrays import Array, list_grid_points

# In pixels, once a scan is resized: across a hex, between the samples taken from it, and of the blur that
# gives the colour around a sample.
_HEX_WIDTH, _SAMPLE_PITCH, _BLUR_RADIUS = 48, 2, 2
# Samples are taken from a disc that stops short of the hexsides, where rivers and the grid run.
_DISC_RADIUS = 0.43 * _HEX_WIDTH
# For lightness and two hues, the same around the sample, and busyness. Hue tells terrains apart more surely
# than lightness does.
_CHANNEL_WEIGHTS = np.array([0.5, 1.5, 1.5, 0.5, 1.5, 1.5, 1.5], np.float32)

_LOOKS = 40
# The looks are found from this many samples of the whole map, and about as many of the examples.
_CLUSTERED_SAMPLES, _CLUSTERING_ROUNDS = 6000, 8
# A squared distance. A sample counts partly for the looks that are about this much further than its nearest.
_LOOK_SOFTNESS = 200
# These bound the memory that distances take.
_HEXES_PER_BATCH, _MOST_EXAMPLES = 200, 200

_LEARNING_ROUNDS = 3
# A guess with more confidence than this teaches the next round.
_TRUSTED = 0.5
# A confidence of 1 marks an example.
_SUREST_GUESS = 0.99
# In place of a terrain's number.
_UNKNOWN = -1
# As a share of the spread that a terrain's examples show: how much more is assumed in every direction.
_UNSEEN_SPREAD = 0.3

# The examples are judged in this many groups, each by the examples of the other groups.
_EXAMPLE_GROUPS = 16
# An example looks wrong if another terrain wins it with more confidence than this.
_SUSPECT = 0.6


class TerrainGuess(NamedTuple):
    terrain: str
    confidence: float  # 0 where another terrain fits as well; 1 for an example
    runner_up: str


class ScannedHexes(NamedTuple):
    """Some hexes of one picture."""

    image: Image.Image
    spacing: float  # in pixels, from one hex to the next
    centres: Mapping[str, Point]  # in pixels, by label


class SampledHexes(NamedTuple):
    """All that guessing needs of the pictures. It does not depend on the examples."""

    labels: list[str]
    samples: Array


class TerrainGuesses(NamedTuple):
    guesses: dict[str, TerrainGuess]  # for each hex, by label
    suspects: dict[str, str]  # what each example that looks wrong is more like, the worst first


def sample_hexes(scans: Sequence[ScannedHexes]) -> SampledHexes:
    labels: list[str] = []
    for scan in scans:
        labels += scan.centres
    return SampledHexes(labels, np.concatenate([_take_samples(scan) for scan in scans]))


def guess_terrain(hexes: SampledHexes, examples: Mapping[str, str]) -> TerrainGuesses:
    """`examples` gives at least two terrains, by the labels of some of the hexes."""
    labels, samples = hexes
    terrains = sorted(set(examples.values()))
    numbers = {label: terrains.index(terrain) for label, terrain in examples.items()}
    # By hex: the number of its terrain if it is an example, and else _UNKNOWN.
    example_terrains = np.array([numbers.get(label, _UNKNOWN) for label in labels])

    mixtures = _measure_mixtures(samples, _find_looks(samples, example_terrains))
    best, second, confidence = _rank(_learn_distances(mixtures, example_terrains, _measure_to_examples))

    guesses = {}
    for i, label in enumerate(labels):
        if label in examples:
            guesses[label] = TerrainGuess(examples[label], confidence=1, runner_up="")
        else:
            rounded = min(_SUREST_GUESS, round(float(confidence[i]), 2))
            guesses[label] = TerrainGuess(terrains[best[i]], rounded, terrains[second[i]])
    suspects = {labels[i]: terrains[likelier] for i, likelier in _find_suspects(mixtures, example_terrains)}
    return TerrainGuesses(guesses, suspects)


def _list_sample_offsets() -> Array:
    """From a hex's centre to each of its samples, as rows of x and y."""
    side = slice(-_HEX_WIDTH, _HEX_WIDTH + 1, _SAMPLE_PITCH)
    square = list_grid_points(side, side)
    return np.asarray(square[np.hypot(*square.T) <= _DISC_RADIUS])


def _take_samples(scan: ScannedHexes) -> Array:
    """By hex, sample and channel: the sample's colour, the colour around it, and how busy it is there."""
    scale = _HEX_WIDTH / scan.spacing
    size = (max(1, round(scan.image.width * scale)), max(1, round(scan.image.height * scale)))
    resized = scan.image.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    blur = ImageFilter.GaussianBlur(_BLUR_RADIUS)
    sharp = resized.convert("YCbCr")
    soft = resized.filter(blur).convert("YCbCr")
    busy = ImageChops.difference(sharp.getchannel("Y"), soft.getchannel("Y")).filter(blur)

    centres = np.array(list(scan.centres.values())).reshape(-1, 1, 2) * scale
    pixels = (centres + _list_sample_offsets()).astype(np.int32).clip(0, np.array(size) - 1)
    x, y = np.moveaxis(pixels, -1, 0)
    return np.dstack([np.atleast_3d(np.asarray(layer))[y, x] for layer in (sharp, soft, busy)])


def _pool(samples: Array) -> Array:
    """The samples of several hexes as one list, by sample and channel."""
    return samples.reshape(-1, len(_CHANNEL_WEIGHTS))


def _find_looks(samples: Array, example_terrains: Array) -> Array:
    """The map's typical looks, by look and weighted channel: the centres of k-means++ clusters of samples."""
    rng = np.random.default_rng(0)
    drawn = [rng.choice(_pool(samples), _CLUSTERED_SAMPLES)]
    # Each terrain's examples are sampled alike, so that a rare one gets its own looks.
    terrains = example_terrains.max() + 1
    for terrain in range(terrains):
        drawn.append(
            rng.choice(_pool(samples[example_terrains == terrain]), _CLUSTERED_SAMPLES // (terrains + 1) + 1)
        )
    points = np.concatenate(drawn) * _CHANNEL_WEIGHTS

    looks = points[:1]
    while len(looks) < _LOOKS:
        remoteness = _square_distances(points, looks).min(axis=1).astype(float) + 1e-3
        looks = np.vstack([looks, rng.choice(points, p=remoteness / remoteness.sum())])
    for _ in range(_CLUSTERING_ROUNDS):
        nearest = _square_distances(points, looks).argmin(axis=1)
        membership = np.eye(_LOOKS, dtype=np.float32)[nearest]
        # A look counts as one of its own points, so that one with no others stays where it is.
        looks = (membership.T @ points + looks) / (membership.sum(axis=0)[:, None] + 1)
    return np.asarray(looks)


def _measure_mixtures(samples: Array, looks: Array) -> Array:
    """By hex and look, how much of the hex has that look.

    It is the fourth root of the share, so that a small patch of a telling look counts.
    """
    # A sample at the middle counts six times as much as one at the rim.
    weights = (1.2 - (np.hypot(*_list_sample_offsets().T) / _DISC_RADIUS) ** 2).astype(np.float32)
    mixtures = []
    for batch in np.array_split(samples, len(samples) // _HEXES_PER_BATCH + 1):
        distances = _square_distances(_pool(batch) * _CHANNEL_WEIGHTS, looks)
        shares = np.exp((distances.min(axis=1, keepdims=True) - distances) / _LOOK_SOFTNESS)
        shares /= shares.sum(axis=1, keepdims=True)
        mixtures.append(weights @ shares.reshape(len(batch), -1, _LOOKS) / weights.sum())
    return np.asarray(np.concatenate(mixtures) ** 0.25)


def _learn_distances(
    mixtures: Array, example_terrains: Array, measure: Callable[[Array, Array], Array]
) -> Array:
    """By hex and terrain, how far apart they are. `measure` takes all hexes, and a terrain's examples."""
    known = example_terrains
    for _ in range(_LEARNING_ROUNDS):
        points = _whiten(mixtures, known)
        terrains = range(example_terrains.max() + 1)
        distances = np.column_stack([measure(points, points[example_terrains == each]) for each in terrains])
        best, _, confidence = _rank(distances)
        # The surer guesses show far more of how each terrain varies than the examples can.
        trusted = np.where(confidence > _TRUSTED, best, _UNKNOWN)
        known = np.where(example_terrains == _UNKNOWN, trusted, example_terrains)
    return distances


def _rank(distances: Array) -> tuple[Array, Array, Array]:
    """For each hex, the numbers of its nearest terrain and its next nearest, and the confidence."""
    best, second = np.argsort(distances, axis=1, kind="stable")[:, :2].T
    nearest, next_nearest = np.sort(distances, axis=1)[:, :2].T
    return best, second, 1 - (nearest / next_nearest) ** 2


def _find_suspects(mixtures: Array, example_terrains: Array) -> list[tuple[int, int]]:
    """The examples that the others take for another terrain, as hex and terrain, the worst first.

    They are compared with averages, since a wrong example would attract the sound ones that are like it.
    """
    examples = np.flatnonzero(example_terrains != _UNKNOWN)
    # A terrain's only example has nothing to be compared with.
    examples = examples[np.bincount(example_terrains[examples])[example_terrains[examples]] > 1]
    # In this order, no group has all the examples of a terrain.
    examples = examples[np.argsort(example_terrains[examples], kind="stable")]
    suspects = []
    for first in range(min(_EXAMPLE_GROUPS, len(examples))):
        group = examples[first::_EXAMPLE_GROUPS]
        others = example_terrains.copy()
        others[group] = _UNKNOWN
        distances = _learn_distances(mixtures, others, _measure_to_average)
        for hex in group:
            confidence = 1 - (distances[hex].min() / distances[hex, example_terrains[hex]]) ** 2
            if confidence > _SUSPECT:
                suspects.append((confidence, int(hex), int(distances[hex].argmin())))
    return [(hex, terrain) for _, hex, terrain in sorted(suspects, reverse=True)]


def _whiten(mixtures: Array, known: Array) -> Array:
    """The mixtures, shrunk in the directions in which hexes of one terrain differ among themselves.

    `known` has the number of each hex's terrain, or _UNKNOWN.
    """
    spreads = [np.cov(mixtures[known == terrain].T, bias=True) for terrain in range(known.max() + 1)]
    spread = np.mean(spreads, axis=0)
    # A few examples cannot show every way in which hexes vary, so some spread is assumed in all of them.
    spread += np.eye(_LOOKS) * (_UNSEEN_SPREAD * np.trace(spread) / _LOOKS + 1e-4)
    return np.asarray(mixtures @ np.linalg.cholesky(np.linalg.inv(spread)))


def _measure_to_examples(points: Array, examples: Array) -> Array:
    """From each hex to the nearest of a terrain's examples or, if that is nearer, to their average."""
    stride = len(examples) // _MOST_EXAMPLES + 1
    typical = np.vstack([examples[::stride], examples.mean(axis=0)])
    return np.asarray(np.sqrt(_square_distances(points, typical).min(axis=1)) + 1e-6)


def _measure_to_average(points: Array, examples: Array) -> Array:
    return _measure_to_examples(points, examples.mean(axis=0, keepdims=True))


def _square_distances(points: Array, others: Array) -> Array:
    """The squared distance from each of `points` to each of `others`."""
    squared = (points**2).sum(axis=1)[:, None] - 2 * points @ others.T + (others**2).sum(axis=1)
    return np.asarray(np.maximum(squared, 0))
