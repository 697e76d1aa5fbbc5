"""The names of spaces. Each goes where it covers least, and clear of where a counter will stand."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from hexwright.art.map.courses import Course
from hexwright.art.map.crowding import CAPTION, FORBIDDEN, LINE, TOLERABLE, Bounds, Crowding, make_square
from hexwright.art.map.scene import Fragment, MapText, Scene, make_halo
from hexwright.art.map.spaces.ground import trace_rings
from hexwright.art.map.spaces.plan import Site, SpacePlan
from hexwright.art.map.styles import GRID_INK, INK, WATER_INK
from hexwright.board.lattice import Point

_TAG = "#fdf9ec"
# In units.
_TAG_ROUNDING = 0.025
_POINT_TEXT, _AREA_TEXT, _LONGEST_NAME = 0.18, 0.23, 2.6
_HALO, _LINE_CLEARANCE, _GAP = 0.045, 0.035, 0.035
# A name this near to another point might be taken for that one's.
_TOO_NEAR = 0.12
# In pixels.
_SMALLEST_TEXT, _PADDING, _BETWEEN_NAMES = 9, 3, 2
# As shares of the name's size.
_NOTE_SIZE, _LINE_PITCH = 0.78, 1.1
_SHRINK_STEPS = (1, 0.88, 0.76, 0.64)
# In square units of line covered: the cost of each step down the list of spots, and of a second line.
_LATER_SPOT_COST, _WRAPPING_COST = 0.004, 0.03
# In counters: the row of stacks across an area's middle, and the steps in which a name looks for room there.
_STACKS_HALF_WIDTH, _STACKS_HALF_HEIGHT, _SEARCH_STEP = 2, 0.7, 0.45
_SEARCH_STEPS = sorted(itertools.product(range(-4, 5), range(-4, 5)), key=lambda step: math.hypot(*step))
# For each pixel outside its area. A name had better lie under a counter than seem to be another area's.
_ASTRAY = 3 * FORBIDDEN


class _Lettering(NamedTuple):
    """A name and its notes, as lines that are centred one below another."""

    lines: tuple[MapText, ...]
    dislike: float  # in square units

    @property
    def half_size(self) -> Point:
        height = sum(line.size for line in self.lines) * _LINE_PITCH
        return max(line.width for line in self.lines) / 2 + _PADDING, height / 2

    def place(self, bounds: Bounds) -> list[Fragment]:
        left, top, right, _ = bounds
        fragments = []
        for line in self.lines:
            fragments.append(line.place((left + right) / 2, top + line.size * _LINE_PITCH / 2))
            top += line.size * _LINE_PITCH
        return fragments


class NameSpot(NamedTuple):
    cost: float
    bounds: Bounds
    lettering: _Lettering


def draw_name_tags(scene: Scene, plan: SpacePlan, spots: dict[str, NameSpot]) -> None:
    """Draw a tag under each point's name that runs on under the point, to show whose name it is."""
    layer = scene.add_layer(f'fill="{_TAG}" stroke="{GRID_INK}" stroke-width="0.8" stroke-opacity="0.7"')
    rounding = plan.unit * _TAG_ROUNDING
    for name, spot in spots.items():
        site = plan.site_named[name]
        if not site.is_area:
            plate = shapely.box(*spot.bounds).buffer(-rounding)
            left, top, right, bottom = _widen(spot.bounds, -3 * rounding)
            x, y = site.center
            nearest = min(max(x, left), right), min(max(y, top), bottom)
            stem = shapely.LineString([nearest, site.center]).buffer(2 * rounding, cap_style="flat")
            for ring in trace_rings(plate.buffer(rounding, quad_segs=3) | stem):
                layer.add(ring._replace(svg=f'<path d="{ring.svg}"/>'))


def draw_space_names(scene: Scene, plan: SpacePlan, spots: dict[str, NameSpot]) -> None:
    halo = make_halo(_TAG, width=plan.unit * _HALO, opacity=0.85)
    on_land = scene.add_layer(f'fill="{INK}" {halo}')
    on_water = scene.add_layer(f'fill="{WATER_INK}" {halo}')
    for name, spot in spots.items():
        terrain = plan.site_named[name].terrain
        layer = on_water if terrain and terrain.water else on_land
        layer.add(*spot.lettering.place(spot.bounds))


def place_names(
    plan: SpacePlan, courses: Sequence[Course], printed: Sequence[Bounds], captions: Sequence[Bounds]
) -> dict[str, NameSpot]:
    """The spot of each space's name. Those with the least room choose first."""
    crowding = Crowding(plan.size, square_size=plan.unit)
    width, height = plan.size
    frame = [(0, 0, width, 0), (0, 0, 0, height), (width, 0, width, height), (0, height, width, height)]
    crowding.take([*printed, *(_widen(side, _PADDING) for side in frame)], FORBIDDEN)
    crowding.take(captions, CAPTION)
    _take_spaces(crowding, plan)
    for course in courses:
        half_side = plan.unit * _LINE_CLEARANCE
        points = shapely.get_coordinates(shapely.LineString(course.points).segmentize(3 * half_side))
        crowding.take([make_square(x, y, half_side) for x, y in points.tolist()], LINE)

    spots = {}
    for site in sorted(plan.sites, key=lambda site: _count_free_spots(crowding, plan, site)):
        spots[site.name] = _choose_spot(crowding, plan, site)
        crowding.take([_widen(spots[site.name].bounds, _BETWEEN_NAMES)], FORBIDDEN)
    return spots


def _take_spaces(crowding: Crowding, plan: SpacePlan) -> None:
    for site in plan.sites:
        room = plan.cover_counter(site)
        # A little less than the gap, which a space's own name keeps exactly.
        crowding.take([_widen(room, plan.unit * _GAP * 0.9)], FORBIDDEN)
        if site.is_area:
            x, y = site.center
            across, down = plan.counter_size * _STACKS_HALF_WIDTH, plan.counter_size * _STACKS_HALF_HEIGHT
            crowding.take([(x - across, y - down, x + across, y + down)], CAPTION)
        else:
            crowding.take([_widen(room, plan.unit * _TOO_NEAR)], LINE)


def _widen(bounds: Bounds, margin: float) -> Bounds:
    left, top, right, bottom = bounds
    return left - margin, top - margin, right + margin, bottom + margin


def _count_free_spots(crowding: Crowding, plan: SpacePlan, site: Site) -> float:
    if site.is_area:
        return math.inf
    lettering, *_ = _list_letterings(plan, site, shrink=1)
    spots = _list_spots_beside(plan, site, lettering)
    return sum(crowding.measure_cost([bounds]) < TOLERABLE for bounds in spots)


def _choose_spot(crowding: Crowding, plan: SpacePlan, site: Site) -> NameSpot:
    """The best spot at the largest size that has a free one. A name is never left out."""
    best = None
    for shrink in _SHRINK_STEPS:
        for lettering in _list_letterings(plan, site, shrink):
            for dislike, bounds in _rank_spots(plan, site, lettering):
                if best and dislike >= best.cost:
                    break
                cost = dislike + crowding.measure_cost([bounds])
                if best is None or cost < best.cost:
                    best = NameSpot(cost, bounds, lettering)
        if best and best.cost < TOLERABLE:
            break
    assert best is not None
    return best


def _rank_spots(plan: SpacePlan, site: Site, lettering: _Lettering) -> list[tuple[float, Bounds]]:
    """Each spot with what it costs before it covers anything, the cheapest first."""
    spots = list((_list_spots_within if site.is_area else _list_spots_beside)(plan, site, lettering))
    dislikes = plan.unit**2 * (lettering.dislike + _LATER_SPOT_COST * np.arange(len(spots)))
    if site.is_area:
        shape, boxes = plan.shapes[site.name], shapely.box(*np.array(spots).T)
        shapely.prepare(shape)
        is_astray = ~shapely.contains(shape, boxes)
        if is_astray.all():
            dislikes += shapely.area(shapely.difference(boxes, shape)) * _ASTRAY
        else:
            dislikes[is_astray] = math.inf
    return sorted(zip(dislikes.tolist(), spots, strict=True))


def _list_letterings(plan: SpacePlan, site: Site, shrink: float) -> list[_Lettering]:
    """The name on one line and, if it has several words, on two."""
    size = max(_SMALLEST_TEXT, plan.unit * (_AREA_TEXT if site.is_area else _POINT_TEXT) * shrink)
    name = site.name.upper() if site.is_area or site.rank == "capital" else site.name
    style = MapText(name, size, bold=True, spacing=0.06 if site.is_area else 0)
    notes = [MapText(note, size * _NOTE_SIZE, slanted=True) for note in site.notes]
    letterings = []
    for parts in filter(None, ([name], _break_in_two(name))):
        lines = [*(style._replace(text=part) for part in parts), *notes]
        fitted = tuple(line.shrink_to(plan.unit * _LONGEST_NAME) for line in lines)
        is_squeezed = fitted[0].size < size
        letterings.append(_Lettering(fitted, _WRAPPING_COST * (len(parts) - 1 + 2 * is_squeezed)))
    return letterings


def _break_in_two(name: str) -> list[str]:
    """The name broken at the space or hyphen nearest its middle. Empty if it has none."""
    breaks = [index + 1 for index, letter in enumerate(name[:-1]) if letter in " -" and index]
    if not breaks:
        return []
    best = min(breaks, key=lambda index: abs(index - len(name) / 2))
    return [name[:best].strip(), name[best:].strip()]


def _list_spots_beside(plan: SpacePlan, site: Site, lettering: _Lettering) -> Iterator[Bounds]:
    """Where a name may lie round a point, the best first: below it, above it, and then at its sides."""
    (x, y), (half_width, half_height) = site.center, lettering.half_size
    left, top, right, bottom = plan.cover_counter(site)
    gap = plan.unit * _GAP
    below, above = bottom + gap + half_height, top - gap - half_height
    after, before = right + gap + half_width, left - gap - half_width
    middles = [(x, below), (x, above), (after, y), (before, y)]
    for share in (0.25, -0.25, 0.5, -0.5):
        slide_x, slide_y = share * (right - left), share * (bottom - top) * 0.8
        middles += [(x + slide_x, below), (x + slide_x, above), (after, y + slide_y), (before, y + slide_y)]
    for share in (1, -1):
        slide_x = share * max(half_width, (right - left) * 0.75)
        middles += [(x + slide_x, below), (x + slide_x, above)]
    for middle_x, middle_y in middles:
        yield middle_x - half_width, middle_y - half_height, middle_x + half_width, middle_y + half_height


def _list_spots_within(plan: SpacePlan, site: Site, lettering: _Lettering) -> Iterator[Bounds]:
    """Where a name may lie in an area, the best first: nearest to just above the stacks at its middle."""
    (x, y), (half_width, half_height) = site.center, lettering.half_size
    y -= plan.counter_size * _STACKS_HALF_HEIGHT + half_height + plan.unit * _GAP
    step = plan.counter_size * _SEARCH_STEP
    middles = [(x + across * step, y + down * step) for across, down in _SEARCH_STEPS]
    for middle_x, middle_y in [*middles, site.center]:
        yield middle_x - half_width, middle_y - half_height, middle_x + half_width, middle_y + half_height
