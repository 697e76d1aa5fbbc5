"""Places and names. Each name goes where it covers least, and the more important choose first."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hexwright.art.font import CAP_HEIGHT
from hexwright.art.map import numbers
from hexwright.art.map.curves import Curve, roughened
from hexwright.art.map.lines import FLOWING, Course
from hexwright.art.map.numbers import Box
from hexwright.art.map.plan import Plan, Town
from hexwright.art.map.scene import Item, Scene, Words
from hexwright.art.map.styles import INK, PAPER
from hexwright.board.lattice import Cell, Point

RANKS = ("capital", "city", "town")

# What it costs to cover a pixel of something.
_FORBIDDEN, _CAPTION, _LINE = 1000, 3, 1
_RADII = {"capital": 0.135, "city": 0.1, "town": 0.06}
_SIZES = {"capital": 0.26, "city": 0.22, "town": 0.175}
_CAPTIONS = {
    "nation": (0.55, 0.3, 'fill="#54262e" fill-opacity="0.36"'),
    "land": (0.26, 0.18, 'fill="#5d4a2c" fill-opacity="0.8"'),
    "water": (0.34, 0.22, 'fill="#39719a"'),
}


class Room:
    """What is already on the map."""

    def __init__(self, plan: Plan) -> None:
        self._size, self._step = plan.size, plan.unit
        self._squares: dict[tuple[int, int], list[tuple[Box, float]]] = defaultdict(list)

    def take(self, boxes: Iterable[Box], price: float) -> None:
        for box in boxes:
            for square in self._under(box):
                self._squares[square].append((box, price))

    def cost(self, boxes: Iterable[Box]) -> float:
        total = 0.0
        for box in boxes:
            left, top, right, bottom = box
            beyond = max(-left, -top, right - self._size[0], bottom - self._size[1], 0)
            total += beyond * (bottom - top) * _FORBIDDEN * 3
            near = dict.fromkeys(
                taken for square in self._under(box) for taken in self._squares.get(square, ())
            )
            for (x0, y0, x1, y1), price in near:
                if x0 < right and x1 > left and y0 < bottom and y1 > top:
                    total += price * max(
                        (min(right, x1) - max(left, x0)) * (min(bottom, y1) - max(top, y0)), 4
                    )
        return total

    def is_free(self, boxes: Iterable[Box]) -> bool:
        return self.cost(boxes) < _FORBIDDEN * 4

    def _under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._step) for edge in box)
        return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


def symbol(rank: str, x: float, y: float, unit: float) -> str:
    radius, fill = _RADII[rank] * unit, PAPER if rank == "town" else "#c8372d"
    ring = f'fill="{fill}" stroke="{INK}" stroke-width="{max(1, unit * 0.022):.1f}"'
    svg = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {ring}/>'
    if rank == "capital":
        spokes = ((radius * (0.36 if i % 2 else 0.88), i * math.pi / 5) for i in range(10))
        star = " ".join(f"{x + r * math.sin(turn):.1f},{y - r * math.cos(turn):.1f}" for r, turn in spokes)
        svg += f'<polygon points="{star}" fill="#ffe9a8"/>'
    return svg


def draw_captions(scene: Scene, plan: Plan) -> list[Box]:
    """Gives the room that they take."""
    boxes = []
    for caption in plan.captions:
        height, spacing, paint = _CAPTIONS[caption.style]
        nation = caption.style == "nation"
        size = (caption.size or height) * plan.unit / CAP_HEIGHT
        words = Words(caption.text.upper() if nation else caption.text, size, nation, not nation, spacing)
        words = words.within(max(plan.size))
        x, y = plan.layout.center(caption.cell)
        # One at the map's edge is moved in.
        across = abs(math.cos(math.radians(caption.angle))) * words.width / 2 + plan.unit / 2
        x = min(max(x, across), max(plan.size[0] - across, plan.size[0] / 2))
        if caption.style == "land":
            paint += (
                f' stroke="{PAPER}" stroke-opacity="0.5" stroke-width="{size / 7:.1f}" paint-order="stroke"'
            )
        scene.layer(paint).items.append(words.at(x, y, caption.angle))
        boxes += _covered(words, x, y, caption.angle)
    return boxes


def draw_names(
    scene: Scene, plan: Plan, courses: Sequence[Course], borders: Iterable[Curve], captions: list[Box]
) -> None:
    unit, room = plan.unit, Room(plan)
    if not (plan.towns or plan.exits or any(course.name for course in courses)):
        return
    room.take(numbers.boxes(plan), _FORBIDDEN)
    room.take(captions, _CAPTION)
    half = unit * 0.05
    traced = [course.points[::2] for course in courses] + [roughened(line, [0, 0]) for line in borders]
    room.take(((x - half, y - half, x + half, y + half) for line in traced for x, y in line.tolist()), _LINE)
    halo = f'stroke="{PAPER}" stroke-opacity="0.75" stroke-width="{unit * 0.04:.1f}" paint-order="stroke"'
    waters = scene.layer(f'fill="#2c6590" {halo}')
    symbols = scene.layer()
    names = scene.layer(f'fill="{INK}" {halo}')
    towns = sorted(plan.towns, key=lambda town: (RANKS.index(town.rank), town.name))
    for town in {town.cell: town for town in reversed(towns)}.values():
        (x, y), radius = plan.layout.center(town.cell), _RADII[town.rank] * unit
        symbols.add(symbol(town.rank, x, y, unit), y, y)
        room.take([(x - radius, y - radius, x + radius, y + radius)], _FORBIDDEN)
    ways_out = defaultdict(list)
    for exit in plan.exits:
        ways_out[exit.cell].append(exit.to)
    for cell in ways_out:
        symbols.add(_arrow(plan, room, cell))
    for town in towns:
        names.items.append(_name(plan, room, town))
    for cell, places in ways_out.items():
        words = Words("to " + ", ".join(dict.fromkeys(places)), max(8, unit * 0.165), slanted=True)
        names.items.append(_beside(room, words, plan.layout.center(cell), unit * 0.13, unit))
    named: dict[str, list[Point]] = defaultdict(list)
    for course in sorted(courses, key=lambda course: -len(course.points)):
        if course.name:
            waters.items += _along(plan, room, course, course.name, named[course.name])


def _arrow(plan: Plan, room: Room, cell: Cell) -> str:
    """It points to the nearest edge of the map."""
    (x, y), unit = plan.layout.center(cell), plan.unit
    angle, dx, dy = next(
        (angle, dx, dy)
        for steps in itertools.count(1)
        for angle, dx, dy in ((180, -1, 0), (0, 1, 0), (90, 0, 1), (-90, 0, -1))
        if (cell[0] + dx * steps, cell[1] + dy * steps) not in plan.tile_at
    )
    # Upwards it passes beside the hex's number.
    x += unit * 0.27 * (dy < 0)
    tip, half = (x + dx * unit * 0.36, y + dy * unit * 0.36), unit * 0.12
    room.take([(tip[0] - half, tip[1] - half, tip[0] + half, tip[1] + half)], _FORBIDDEN)
    return (
        f'<path transform="translate({x:.1f} {y:.1f})rotate({angle})scale({unit / 100:.2f})"'
        f' d="M15-4h18v-7l19 11-19 11v-7h-18z" fill="#c8372d" stroke="{INK}" stroke-width="1.5"/>'
    )


def _name(plan: Plan, room: Room, town: Town) -> Item:
    text = town.name.upper() if town.rank == "capital" else town.name
    words = Words(text, max(9, _SIZES[town.rank] * plan.unit), town.rank != "town")
    return _beside(room, words, plan.layout.center(town.cell), _RADII[town.rank] * plan.unit, plan.unit)


def _beside(room: Room, words: Words, center: Point, radius: float, unit: float) -> Item:
    """In a crowd a name shrinks, but it is never left out."""
    words, tried = words.within(unit * 3), []
    for shrink in (1, 0.85, 0.7):
        sized = words._replace(size=words.size * shrink)
        width, height = sized.width / 2 + 1, sized.size * 0.46
        across, down = radius + width + unit * 0.04, radius + height + unit * 0.03
        spots = [(0, down), (across, -height * 0.7), (-across, -height * 0.7), (across, 0), (-across, 0)]
        spots += [(slide * width, y) for y in (down, down + unit * 0.08) for slide in (0, 0.5, -0.5, 1, -1)]
        spots += [(0, -down), (across, down), (-across, down), (0, down + 2 * height + 1)]
        spots += [(across, -down), (-across, -down)]
        for order, (dx, dy) in enumerate(spots):
            x, y = center[0] + dx, center[1] + dy
            box = (x - width, y - height, x + width, y + height)
            dislike = unit * unit * (0.002 * order + 2 * (1 - shrink))
            tried.append((room.cost([box]) + dislike, box, sized, x, y))
        _, box, sized, x, y = min(tried)
        if room.is_free([box]):
            break
    room.take([box], _FORBIDDEN)
    return sized.at(x, y)


def _along(plan: Plan, room: Room, course: Course, name: str, placed: list[Point]) -> Iterator[Item]:
    """A river's name lies beside its straightest reaches, every dozen hexes."""
    unit, wet = plan.unit, set() if course.line.style == "strait" else plan.water
    words = Words(name, max(9, unit * (0.2 if course.line.style == "great river" else 0.17)), slanted=True)
    words = words.within(unit * 3)
    clearance = unit * FLOWING.get(course.line.style, 0.1) / 2 + words.size * 0.62
    spots = sorted(
        (gap + abs(angle) / 400 * unit, x, y, angle)
        for x, y, angle, gap in _banks(course.points, words.width, clearance)
        if plan.layout.cell_at(x, y) not in wet
    )
    # First where it covers nothing, and then where it covers only lines.
    for most in (unit, _FORBIDDEN * 4):
        for _, x, y, angle in spots:
            if all(math.dist((x, y), other) > unit * 9 for other in placed):
                boxes = _covered(words, x, y, angle)
                if room.cost(boxes) < most:
                    room.take(boxes, _FORBIDDEN)
                    placed.append((x, y))
                    yield words.at(x, y, angle)


def _banks(points: Curve, length: float, clearance: float) -> Iterator[tuple[float, float, float, float]]:
    """Spots on either side of a line: where, at what angle, and how far the line strays from straight."""
    step = float(np.hypot(*np.diff(points, axis=0).T).mean())
    span = min(max(2, math.ceil(length * 1.2 / step)), len(points) - 1)
    for start in range(0, len(points) - span, max(1, span // 2)):
        reach = points[start : start + span + 1]
        dx, dy = (reach[-1] - reach[0]).tolist()
        angle = (math.degrees(math.atan2(dy, dx)) + 90) % 180 - 90
        normal = np.array([math.sin(math.radians(angle)), -math.cos(math.radians(angle))])
        middle = (reach[0] + reach[-1]) / 2
        offsets = (reach - middle) @ normal
        low, high = float(offsets.min()), float(offsets.max())
        for offset in (high + clearance, low - clearance):
            x, y = (middle + normal * offset).tolist()
            yield round(x, 1), round(y, 1), round(angle), round(high - low, 1)


def _covered(words: Words, x: float, y: float, angle: float) -> list[Box]:
    """A row of squares, which can lie at any angle."""
    half, width = words.size * 0.42, words.width
    count = math.ceil(width / words.size * 1.3) + 1
    dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    steps = (((i + 0.5) / count - 0.5) * width for i in range(count))
    return [(x + s * dx - half, y + s * dy - half, x + s * dx + half, y + s * dy + half) for s in steps]
