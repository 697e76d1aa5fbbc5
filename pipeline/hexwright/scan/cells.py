"""Cutting a picture into its repeats, as arrays that tell how strongly each point is marked.

A cell is one repeat, sampled along the two steps between hexes. Its axes are called u and v. They are 60
degrees apart, so a hex's outline falls on whole samples, and turning it is exact.
"""

from typing import Literal

import numpy as np
from PIL import Image

from hexwright.scan.arrays import Array

SAMPLES = 36  # along each side of a cell
# Samples that are taken beyond each side and then dropped, because smoothing wraps round and spoils them.
_MARGIN = 6
# In levels of grey. It keeps the grain of blank paper from being raised to the strength of print.
_PAPER_GRAIN = 0.7
# The axes of u and v, in a cell or in any stack of them.
CELL_AXES = (-2, -1)

SampleOffset = tuple[int, int]  # u and v
# Ink shows the faintest lines. Edges also show lines that differ only in hue, and hexes with no lines.
MarkKind = Literal["ink", "edge"]


def turn_six_ways(u: int, v: int) -> list[SampleOffset]:
    """An offset, and its turns by 60 degrees at a time."""
    return [(u, v), (-v, u + v), (-u - v, u), (-u, -v), (v, -u - v), (u + v, -u)]


def sample_cells(image: Image.Image, origins: Array, steps: Array, kind: MarkKind) -> Array:
    """A cell for each origin: how strongly marked each sample is, by origin, u and v.

    `origins` and `steps` are in pixels. For the kind "ink", `image` must be grey.
    """
    colours = _resample(image, origins, steps)
    near = smooth(colours, 1)
    surroundings = smooth(smooth(near, 1), 2)
    detail = surroundings - (colours + near) / 2
    if kind == "edge":
        slope = sum((np.roll(near, way, CELL_AXES) - near) ** 2 for way in turn_six_ways(1, 0))
        marks = np.sqrt((detail**2 + slope / 4).mean(axis=0))
    else:
        (marks,) = detail
    return _even_out(marks[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN])


def smooth(cells: Array, reach: int) -> Array:
    """The cells blurred alike in all six directions, by `reach` samples."""
    for way in ((reach, 0), (0, -reach), (-reach, reach)):
        cells = cells + np.roll(cells, way, CELL_AXES)
    # Each of the three passes has doubled the total.
    return cells / 8


def _resample(image: Image.Image, origins: Array, steps: Array) -> Array:
    """The picture's values, by channel, origin, u and v. Each cell has a margin."""
    side = SAMPLES + 2 * _MARGIN
    along_u, along_v = steps / SAMPLES
    (ux, uy), (vx, vy) = along_u, along_v
    cells = []
    for x, y in origins - (along_u + along_v) * (_MARGIN + 0.5):
        matrix = (vx, ux, x, vy, uy, y)
        cell = image.transform((side, side), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        cells.append(np.atleast_3d(np.asarray(cell)))
    return np.moveaxis(np.stack(cells), -1, 0).astype(np.float32, order="C")


def _even_out(marks: Array) -> Array:
    """The marks, scaled so that bold print counts little more than faint, and a busy cell as a quiet one."""
    usual = np.median(np.abs(marks[:, ::3, ::3]), axis=CELL_AXES, keepdims=True)
    marks = marks / (np.abs(marks) / 2 + 1.5 * usual + _PAPER_GRAIN)
    return np.asarray(marks - marks.mean(axis=CELL_AXES, keepdims=True))
