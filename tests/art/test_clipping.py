"""A band of the map is given only its own part of each patch of terrain."""

import numpy as np
import pytest

from hexwright.art.map.clipping import clip_ring
from hexwright.art.map.scene import Scene, make_path


def is_filled(rings, x, y):
    crossings = 0
    for ring in rings:
        for (x1, y1), (x2, y2) in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                crossings += 1
    return crossings % 2 == 1


@pytest.mark.parametrize("seed", range(20))
def test_the_parts_fill_what_the_ring_does(seed):
    dice = np.random.default_rng(seed)
    ring = dice.uniform(-30, 100, (dice.integers(3, 20), 2))
    parts = clip_ring(ring, 40, 60)
    for x, y in dice.uniform((0, 40), (100, 60), (30, 2)):
        assert is_filled(parts, x, y) == is_filled([ring], x, y)


def test_a_change_far_along_a_patch_leaves_a_band_as_it_was():
    def write_band(tip):
        left, right = [(10, y) for y in range(0, 1000, 20)], [(90, y) for y in range(980, -1, -20)]
        scene = Scene(100, 1000, reach=10, id_prefix="m")
        scene.add_shape([make_path([tip, *left, *right], closed=True)], 'fill="green"')
        return scene.write_svg(0, 100), scene.write_svg(500, 600)

    (top, middle), (other_top, other_middle) = write_band((50, 5)), write_band((60, 30))
    assert top != other_top and middle == other_middle and "green" in middle
