"""Guessing the terrain of a scan's hexes from a few examples.

A hex is described by how much of it has each look, a look being a colour with a texture. Hexes are then
compared in a way that plays down what varies within a terrain, such as roads, rivers and names.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from hexwright.board.lattice import Point
from hexwright.scan.repeats import Array

# The pixels across a hex once it is resized, and between the samples taken from it.
_ACROSS, _PITCH = 48, 2
_LOOKS = 40


class Guess(NamedTuple):
    terrain: str
    confidence: float  # 0 where another terrain fits as well; 1 for an example
    runner_up: str


class Patch(NamedTuple):
    """Some hexes of one picture."""

    image: Image.Image
    spacing: float
    centres: Mapping[str, Point]


def guess_terrain(patches: Sequence[Patch], examples: Mapping[str, str]) -> dict[str, Guess]:
    """`examples` gives at least two terrains, by labels that are in `patches`."""
    labels = [label for patch in patches for label in patch.centres]
    kinds = sorted(set(examples.values()))
    given = np.array([kinds.index(examples[label]) if label in examples else -1 for label in labels])
    samples = np.concatenate([_samples(patch) for patch in patches])
    mixtures = _mixtures(samples, _looks(samples, given))
    known = given
    for _ in range(3):
        distances = _distances(mixtures, given, known)
        best, second = np.argsort(distances, axis=1, kind="stable")[:, :2].T
        nearest, next_nearest = np.sort(distances, axis=1)[:, :2].T
        confidence = 1 - (nearest / next_nearest) ** 2
        # The surer guesses show far more of how each terrain varies than the examples can.
        known = np.where(given >= 0, given, np.where(confidence > 0.5, best, -1))
    return {
        label: Guess(examples[label], 1, "")
        if label in examples
        else Guess(kinds[best[i]], min(0.99, round(float(confidence[i]), 2)), kinds[second[i]])
        for i, label in enumerate(labels)
    }


def _offsets() -> Array:
    """A disc that stops short of the hexsides, where rivers and the grid run."""
    square = np.mgrid[-_ACROSS : _ACROSS + 1 : _PITCH, -_ACROSS : _ACROSS + 1 : _PITCH].reshape(2, -1).T
    return np.asarray(square[np.hypot(*square.T) <= 0.43 * _ACROSS])


def _samples(patch: Patch) -> Array:
    """By hex and sample: its colour, the colour around it, and how busy it is there."""
    scale = _ACROSS / patch.spacing
    centres = np.array(list(patch.centres.values())).reshape(-1, 1, 2) * scale
    size = (max(1, round(patch.image.width * scale)), max(1, round(patch.image.height * scale)))
    sharp = patch.image.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    sharp, soft = sharp.convert("YCbCr"), sharp.filter(ImageFilter.GaussianBlur(2)).convert("YCbCr")
    busy = ImageChops.difference(sharp.getchannel(0), soft.getchannel(0)).filter(ImageFilter.GaussianBlur(2))
    x, y = np.moveaxis((centres + _offsets()).astype(np.int32).clip(0, np.array(size) - 1), 2, 0)
    return np.dstack([np.atleast_3d(np.asarray(layer))[y, x] for layer in (sharp, soft, busy)])


def _measured(samples: Array) -> Array:
    """Hue tells terrains apart more surely than lightness does."""
    return np.asarray(samples * np.array([0.5, 1.5, 1.5, 0.5, 1.5, 1.5, 1.5], np.float32))


def _looks(samples: Array, given: Array) -> Array:
    """Cluster centres. Each terrain's examples are sampled alike, so that a rare one gets its own looks."""
    rng = np.random.default_rng(0)
    groups = [samples, *(samples[given == kind] for kind in range(given.max() + 1))]
    counts = [6000] + [6000 // len(groups) + 1] * (len(groups) - 1)
    points = np.concatenate(
        [_measured(rng.choice(g.reshape(-1, g.shape[2]), n)) for g, n in zip(groups, counts, strict=True)]
    )
    looks = points[:1]
    while len(looks) < _LOOKS:
        far = _squared(points, looks).min(axis=1).astype(float) + 1e-3
        looks = np.vstack([looks, rng.choice(points, p=far / far.sum())])
    for _ in range(8):
        members = np.eye(_LOOKS, dtype=np.float32)[_squared(points, looks).argmin(axis=1)]
        looks = (members.T @ points + looks) / (members.sum(axis=0)[:, None] + 1)
    return looks


def _mixtures(samples: Array, looks: Array) -> Array:
    """Square roots of shares, so that a small patch of a telling look counts."""
    weights = (1.2 - (np.hypot(*_offsets().T) / (0.43 * _ACROSS)) ** 2).astype(np.float32)
    mixtures = []
    for batch in np.array_split(samples, len(samples) // 200 + 1):
        squared = _squared(_measured(batch.reshape(-1, batch.shape[2])), looks)
        shares = np.exp((squared.min(axis=1, keepdims=True) - squared) / 200)
        shares /= shares.sum(axis=1, keepdims=True)
        mixtures.append(weights @ shares.reshape(len(batch), -1, _LOOKS) / weights.sum())
    return np.asarray(np.sqrt(np.concatenate(mixtures)))


def _distances(mixtures: Array, given: Array, known: Array) -> Array:
    """From each hex to each terrain: to its nearest example or, if that is nearer, to their average."""
    kinds = range(given.max() + 1)
    spread = np.mean([np.cov(mixtures[known == kind].T, bias=True) for kind in kinds], axis=0)
    spread += np.eye(_LOOKS) * (np.trace(spread) / _LOOKS + 1e-4)
    points = mixtures @ np.linalg.cholesky(np.linalg.inv(spread))
    distances = []
    for kind in kinds:
        examples = points[given == kind]
        typical = np.vstack([examples[:: len(examples) // 200 + 1], examples.mean(axis=0)])
        distances.append(np.sqrt(_squared(points, typical).min(axis=1)) + 1e-6)
    return np.column_stack(distances)


def _squared(points: Array, others: Array) -> Array:
    """The squared distance from each of `points` to each of `others`."""
    squared = (points**2).sum(axis=1)[:, None] - 2 * points @ others.T + (others**2).sum(axis=1)
    return np.asarray(np.maximum(squared, 0))
