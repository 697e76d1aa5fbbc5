"""Where a name goes: beside its town, or along its river, wherever it covers least."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexwright.art.map.courses import Course
from hexwright.art.map.crowding import FORBIDDEN, TOLERABLE, Bounds, Crowding, make_square
from hexwright.art.map.curves import Curve
from hexwright.art.map.plan import MapPlan
from hexwright.art.map.scene import Fragment, MapText
from hexwright.art.map.styles import WATER_WIDTHS
from hexwright.board.lattice import Point

# In hexes.
_LONGEST_NAME = 3
_SIDE_GAP, _GAP_BELOW, _EXTRA_GAP_BELOW = 0.04, 0.03, 0.08
_RIVER_TEXT, _GREAT_RIVER_TEXT = 0.17, 0.2
_DRY_LINE_WIDTH = 0.1
_BETWEEN_RIVER_NAMES = 9

# As shares of the font's size.
_NAME_HALF_HEIGHT = 0.46
_LETTER_HALF_HEIGHT = 0.42
_BANK_CLEARANCE = 0.62

_SHRINK_STEPS = (1, 0.85, 0.7)
# In square hexes of line covered: the cost of each step down the list of spots, and of shrinking to nothing.
_LATER_SPOT_COST, _SHRINKING_COST = 0.002, 2
# A slope of so many degrees is as bad as a river that strays a hex from straight.
_DEGREES_PER_HEX = 400
# The part of a river that is judged for straightness is this many times as long as its name.
_REACH_LENGTH = 1.2
_SQUARES_PER_EM = 1.3


class _TownSpot(NamedTuple):
    """A place for a town's name. Spots compare by their cost, so `min` gives the best."""

    cost: float
    box: Bounds
    text: MapText
    x: float
    y: float


class _BankSpot(NamedTuple):
    x: float
    y: float
    angle: float
    straying: float  # how far the line is from straight there, in pixels


def place_beside(crowding: Crowding, text: MapText, center: Point, radius: float, unit: float) -> Fragment:
    """A name in the best spot beside a round symbol, which is then taken in `crowding`.

    Where there is little room it shrinks, but it is never left out.
    """
    center_x, center_y = center
    text = text.shrink_to(unit * _LONGEST_NAME)
    tried = []
    for shrink in _SHRINK_STEPS:
        sized = text._replace(size=text.size * shrink)
        half_width, half_height = sized.width / 2 + 1, sized.size * _NAME_HALF_HEIGHT
        for order, (dx, dy) in enumerate(_list_offsets(half_width, half_height, radius, unit)):
            x, y = center_x + dx, center_y + dy
            box = (x - half_width, y - half_height, x + half_width, y + half_height)
            dislike = unit * unit * (_LATER_SPOT_COST * order + _SHRINKING_COST * (1 - shrink))
            tried.append(_TownSpot(crowding.measure_cost([box]) + dislike, box, sized, x, y))
        best = min(tried)
        if crowding.measure_cost([best.box]) < TOLERABLE:
            break
    crowding.take([best.box], FORBIDDEN)
    return best.text.place(best.x, best.y)


def place_along(
    crowding: Crowding, plan: MapPlan, course: Course, name: str, placed: list[Point]
) -> list[Fragment]:
    """A river's name, repeated beside its straightest stretches, which are then taken in `crowding`.

    `placed` holds where this name stands already. New spots keep well away from those, and are added to it.
    """
    unit = plan.unit
    size = _GREAT_RIVER_TEXT if course.look.style == "great river" else _RIVER_TEXT
    text = MapText(name, max(9, unit * size), slanted=True).shrink_to(unit * _LONGEST_NAME)
    spots = _rank_bank_spots(plan, course, text)

    names = []
    # First where it covers next to nothing, and then where it covers only lines.
    for most_cost in (unit, TOLERABLE):
        for x, y, angle, _ in spots:
            if any(math.dist((x, y), other) <= unit * _BETWEEN_RIVER_NAMES for other in placed):
                continue
            squares = cover_with_squares(text, x, y, angle)
            if crowding.measure_cost(squares, too_dear=most_cost) < most_cost:
                crowding.take(squares, FORBIDDEN)
                placed.append((x, y))
                names.append(text.place(x, y, angle))
    return names


def cover_with_squares(text: MapText, x: float, y: float, angle: float) -> list[Bounds]:
    """The room that text takes, as a row of squares, which can lie at any angle."""
    width, half_side = text.width, text.size * _LETTER_HALF_HEIGHT
    count = math.ceil(width / text.size * _SQUARES_PER_EM) + 1
    dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    squares = []
    for i in range(count):
        from_middle = ((i + 0.5) / count - 0.5) * width
        squares.append(make_square(x + from_middle * dx, y + from_middle * dy, half_side))
    return squares


def _list_offsets(half_width: float, half_height: float, radius: float, unit: float) -> list[Point]:
    """Where the middle of a name may lie, from the middle of its symbol, the best first."""
    right = radius + half_width + unit * _SIDE_GAP
    below = radius + half_height + unit * _GAP_BELOW
    left, above, raised = -right, -below, -half_height * 0.7
    offsets: list[Point] = [(0, below), (right, raised), (left, raised), (right, 0), (left, 0)]
    for y in (below, below + unit * _EXTRA_GAP_BELOW):
        for slide in (0, 0.5, -0.5, 1, -1):
            offsets.append((slide * half_width, y))
    a_line_lower = below + 2 * half_height + 1
    offsets += [(0, above), (right, below), (left, below), (0, a_line_lower), (right, above), (left, above)]
    return offsets


def _rank_bank_spots(plan: MapPlan, course: Course, text: MapText) -> list[_BankSpot]:
    """The spots for a line's name, the straightest and most level first. Only a strait's may be on water."""
    style, unit = course.look.style, plan.unit
    clearance = unit * WATER_WIDTHS.get(style, _DRY_LINE_WIDTH) / 2 + text.size * _BANK_CLEARANCE
    spots = []
    for spot in _find_bank_spots(course.points, text.width, clearance):
        if style == "strait" or plan.layout.cell_at(spot.x, spot.y) not in plan.water:
            spots.append(spot)
    return sorted(spots, key=lambda spot: (spot.straying + abs(spot.angle) / _DEGREES_PER_HEX * unit, spot))


def _find_bank_spots(points: Curve, name_length: float, clearance: float) -> Iterator[_BankSpot]:
    """A spot on either side of each stretch of a line that is about as long as the name.

    The stretches overlap by half.
    """
    step_length = float(np.hypot(*np.diff(points, axis=0).T).mean())
    steps = min(max(2, math.ceil(name_length * _REACH_LENGTH / step_length)), len(points) - 1)
    for start in range(0, len(points) - steps, max(1, steps // 2)):
        end = start + steps
        dx, dy = (points[end] - points[start]).tolist()
        # From -90 to 90, so that no name is upside down.
        angle = (math.degrees(math.atan2(dy, dx)) + 90) % 180 - 90
        upwards = np.array([math.sin(math.radians(angle)), -math.cos(math.radians(angle))])
        middle = (points[start] + points[end]) / 2
        heights = (points[start : end + 1] - middle) @ upwards
        lowest, highest = float(heights.min()), float(heights.max())
        for height in (highest + clearance, lowest - clearance):
            x, y = (middle + upwards * height).tolist()
            yield _BankSpot(round(x, 1), round(y, 1), round(angle), round(highest - lowest, 1))
