"""Places and names. Each name goes where it covers least, and the more important choose first."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.art.font import CAP_HEIGHT
from hexwright.art.map import numbers
from hexwright.art.map.borders import BORDER_INK, BorderStretch
from hexwright.art.map.courses import Course
from hexwright.art.map.crowding import CAPTION, FORBIDDEN, LINE, Bounds, Crowding, make_square
from hexwright.art.map.curves import smooth
from hexwright.art.map.ground import trace_outline
from hexwright.art.map.name_spots import cover_with_squares, place_along, place_beside
from hexwright.art.map.plan import Caption, MapPlan, Town
from hexwright.art.map.printed import list_taken_room
from hexwright.art.map.scene import Fragment, MapText, Scene, make_halo, make_pen
from hexwright.art.map.styles import INK, PAPER, WATER_INK
from hexwright.board.lattice import Cell, Point
from hexwright.model.maps import RANKS

_RED, _STAR = "#c8372d", "#ffe9a8"


class _TownLook(NamedTuple):
    """Its lengths are in hexes."""

    radius: float
    text_size: float
    color: str


class _CaptionLook(NamedTuple):
    cap: float  # in hexes
    spacing: float
    paint: str


class _Direction(NamedTuple):
    angle: int
    dx: int
    dy: int


_TOWN_LOOKS = {
    "capital": _TownLook(radius=0.135, text_size=0.26, color=_RED),
    "city": _TownLook(radius=0.1, text_size=0.22, color=_RED),
    "town": _TownLook(radius=0.06, text_size=0.175, color=PAPER),
}
_CAPTION_LOOKS = {
    "nation": _CaptionLook(cap=0.55, spacing=0.3, paint=f'fill="{BORDER_INK}" fill-opacity="0.36"'),
    "land": _CaptionLook(cap=0.26, spacing=0.18, paint='fill="#5d4a2c" fill-opacity="0.8"'),
    "water": _CaptionLook(cap=0.34, spacing=0.22, paint='fill="#39719a"'),
}
_DIRECTIONS = (_Direction(180, -1, 0), _Direction(0, 1, 0), _Direction(90, 0, 1), _Direction(-90, 0, -1))

# In hexes.
_TOWN_RING = 0.022
_TOWN_RIM = 0.03
_HALO = 0.04
_LINE_CLEARANCE = 0.05
_EXIT_TEXT, _EXIT_RADIUS = 0.165, 0.13
_ARROW_HEAD_AT, _ARROW_HEAD_RADIUS, _ARROW_BESIDE_NUMBER = 0.36, 0.12, 0.27
# As shares of the radius of a capital's symbol.
_STAR_TIP, _STAR_NOTCH = 0.88, 0.36


def draw_town_symbol(rank: str, x: float, y: float, unit: float) -> str:
    """The SVG of a dot, with a star on it for a capital."""
    look = _TOWN_LOOKS[rank]
    radius = look.radius * unit
    paint = f'fill="{look.color}" stroke="{INK}" stroke-width="{max(1, unit * _TOWN_RING):.1f}"'
    svg = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {paint}/>'
    if rank == "capital":
        svg += _draw_star(x, y, radius)
    return svg


def draw_captions(scene: Scene, captions: Sequence[Caption], unit: float) -> list[Bounds]:
    """Draw the captions where their table puts them, and give the room that they take."""
    squares = []
    for caption in captions:
        look = _CAPTION_LOOKS[caption.style]
        size = (caption.size or look.cap) * unit / CAP_HEIGHT
        if caption.style == "nation":
            text = MapText(caption.text.upper(), size, bold=True, spacing=look.spacing)
        else:
            text = MapText(caption.text, size, slanted=True, spacing=look.spacing)
        text = text.shrink_to(max(scene.width, scene.height))

        # One at the map's edge is moved in.
        x, y = caption.center
        leftmost = abs(math.cos(math.radians(caption.angle))) * text.width / 2 + unit / 2
        rightmost = max(scene.width - leftmost, scene.width / 2)
        x = min(max(x, leftmost), rightmost)

        paint = look.paint
        if caption.style == "land":
            paint += " " + make_halo(PAPER, width=size / 7, opacity=0.5)
        scene.add_layer(paint).add(text.place(x, y, caption.angle))
        squares += cover_with_squares(text, x, y, caption.angle)
    return squares


def draw_names(
    scene: Scene,
    plan: MapPlan,
    courses: Sequence[Course],
    borders: Sequence[BorderStretch],
    captions: Sequence[Bounds],
) -> None:
    """Draw the towns and the ways off the map, and name them and the rivers."""
    if not (plan.towns or plan.exits or any(course.name for course in courses)):
        return
    crowding = Crowding(plan.size, square_size=plan.unit)
    crowding.take(numbers.list_number_bounds(plan), FORBIDDEN)
    crowding.take(list_taken_room(plan.boxes, plan.size), FORBIDDEN)
    crowding.take(captions, CAPTION)
    _take_lines(crowding, plan, courses, borders)

    halo = make_halo(PAPER, width=plan.unit * _HALO, opacity=0.75)
    river_names = scene.add_layer(f'fill="{WATER_INK}" {halo}')
    _outline_large_towns(scene, plan)
    symbols = scene.add_layer()
    names = scene.add_layer(f'fill="{INK}" {halo}')

    towns = sorted(plan.towns, key=lambda town: (RANKS.index(town.rank), town.name))
    # A hex with several towns has one symbol, that of the most important.
    foremost_in = {town.cell: town for town in reversed(towns)}
    destinations: dict[Cell, list[str]] = defaultdict(list)
    for exit in plan.exits:
        destinations[exit.cell].append(exit.to)

    # All symbols come before any name, so that no name takes a symbol's room.
    for town in foremost_in.values():
        symbols.add(_mark_town(crowding, plan, town))
    for cell in destinations:
        symbols.add_svg(_mark_exit(crowding, plan, cell))
    for town in towns:
        names.add(_name_town(crowding, plan, town))
    for cell, places in destinations.items():
        names.add(_name_exit(crowding, plan, cell, places))
    river_names.add(*_name_courses(crowding, plan, courses))


def _draw_star(x: float, y: float, radius: float) -> str:
    points = []
    for i, share in enumerate([_STAR_TIP, _STAR_NOTCH] * 5):
        length, angle = radius * share, i * math.pi / 5
        points.append(f"{x + length * math.sin(angle):.1f},{y - length * math.cos(angle):.1f}")
    return f'<polygon points="{" ".join(points)}" fill="{_STAR}"/>'


def _take_lines(
    crowding: Crowding, plan: MapPlan, courses: Sequence[Course], borders: Sequence[BorderStretch]
) -> None:
    """Take a small square at every few pixels along each line."""
    lines = [course.points[::2] for course in courses]
    lines += [smooth(border.line, times=2) for border in borders]
    half_side = plan.unit * _LINE_CLEARANCE
    for points in lines:
        crowding.take([make_square(x, y, half_side) for x, y in points.tolist()], LINE)


def _outline_large_towns(scene: Scene, plan: MapPlan) -> None:
    """Draw a dotted line round each place that has several hexes, since one name serves them all."""
    rims = []
    for town in plan.towns:
        if town.further:
            rims += trace_outline(plan, {town.cell, *town.further})
    width = plan.unit * _TOWN_RIM
    scene.add_strokes(rims, make_pen(_RED, width, dashes=(width, width * 1.5), opacity=0.8))


def _mark_town(crowding: Crowding, plan: MapPlan, town: Town) -> Fragment:
    """The SVG of a town's symbol, whose room is then taken in `crowding`."""
    x, y = plan.layout.center(town.cell)
    crowding.take([make_square(x, y, _TOWN_LOOKS[town.rank].radius * plan.unit)], FORBIDDEN)
    return Fragment(draw_town_symbol(town.rank, x, y, plan.unit), top=y, bottom=y)


def _mark_exit(crowding: Crowding, plan: MapPlan, cell: Cell) -> str:
    """The SVG of an arrow to the nearest edge of the map, whose head's room is taken in `crowding`."""
    unit = plan.unit
    x, y = plan.layout.center(cell)
    angle, dx, dy = _find_nearest_edge(plan, cell)
    if dy < 0:
        # An arrow that points up would run through the hex's number.
        x += unit * _ARROW_BESIDE_NUMBER
    head_x, head_y = x + dx * unit * _ARROW_HEAD_AT, y + dy * unit * _ARROW_HEAD_AT
    crowding.take([make_square(head_x, head_y, unit * _ARROW_HEAD_RADIUS)], FORBIDDEN)
    return (
        f'<path transform="translate({x:.1f} {y:.1f})rotate({angle})scale({unit / 100:.2f})"'
        f' d="M15-4h18v-7l19 11-19 11v-7h-18z" fill="{_RED}" stroke="{INK}" stroke-width="1.5"/>'
    )


def _find_nearest_edge(plan: MapPlan, cell: Cell) -> _Direction:
    column, row = cell

    def count_steps(direction: _Direction) -> int:
        steps = 1
        while (column + direction.dx * steps, row + direction.dy * steps) in plan.tile_at:
            steps += 1
        return steps

    return min(_DIRECTIONS, key=count_steps)


def _name_town(crowding: Crowding, plan: MapPlan, town: Town) -> Fragment:
    look, unit = _TOWN_LOOKS[town.rank], plan.unit
    name = town.name.upper() if town.rank == "capital" else town.name
    text = MapText(name, max(9, look.text_size * unit), bold=town.rank != "town")
    return place_beside(crowding, text, plan.layout.center(town.cell), look.radius * unit, unit)


def _name_exit(crowding: Crowding, plan: MapPlan, cell: Cell, places: list[str]) -> Fragment:
    unit = plan.unit
    text = MapText("to " + ", ".join(dict.fromkeys(places)), max(8, unit * _EXIT_TEXT), slanted=True)
    return place_beside(crowding, text, plan.layout.center(cell), unit * _EXIT_RADIUS, unit)


def _name_courses(crowding: Crowding, plan: MapPlan, courses: Sequence[Course]) -> list[Fragment]:
    """The names of rivers and other lines. The longest lines choose their spots first."""
    spots_of: dict[str, list[Point]] = defaultdict(list)
    names = []
    for course in sorted(courses, key=lambda course: len(course.points), reverse=True):
        if course.name:
            names += place_along(crowding, plan, course, course.name, spots_of[course.name])
    return names
