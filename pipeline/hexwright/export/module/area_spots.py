"""Where a set-up's pieces stand in areas: in low stacks near the middle, each side's together."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from hexwright.board.location import Location
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.space_zones import locate_center
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.scenarios import Scenario
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Position

# A side's pieces are split into stacks of so many, as long as there is room for more stacks.
_LOW_STACK = 3
# In counters: how far apart stacks stand, and how far their middles are from the area's edge. Each pair is
# tried in turn, until every side has a spot.
_ROOMINESS = ((1.4, 0.55), (1.1, 0.3), (0.5, 0.1), (0.25, 0.03))
# Stacks stand at most so many steps from the middle, each way.
_FURTHEST_STEP = 5


class AreaSpots:
    """The spots for stacks in each area, worked out once for all scenarios."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._areas: set[Location] = set()
        for map in builder.game.maps.values():
            if not map.has_hexes:
                spaces = map.spaces.spaces.values()
                self._areas.update(Location(map.name, space.label) for space in spaces if space.is_area)
        self._spots: dict[tuple[Location, int], list[PixelPoint]] = {}

    def spread(self, scenario: Scenario) -> dict[int, Position]:
        """The position of each piece that is set up in an area, by its index among the placements."""
        if not self._areas:
            return {}
        gathered: dict[Location, dict[str | None, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, placement in enumerate(scenario.placements):
            if isinstance(placement.where, Location) and placement.where in self._areas:
                gathered[placement.where][placement.unit.side].append(index)
        positions: dict[int, Position] = {}
        for area, by_side in gathered.items():
            groups = [by_side[side] for side in (*self._builder.game.sides, None) if side in by_side]
            spots = self._find_spots(area, fewest=len(groups))
            stacks = _split_into_stacks(groups, most=len(spots))
            # From left to right, so that sides do not mingle. With too few spots they must share.
            for stack, spot in zip(stacks, itertools.cycle(sorted(spots[: len(stacks)]))):
                positions |= dict.fromkeys(stack, Position(self._builder.maps[area.map], *spot))
        return positions

    def _find_spots(self, area: Location, fewest: int) -> list[PixelPoint]:
        """An area's spots, the best first: at least `fewest` if it has the room, and never none."""
        if (area, fewest) not in self._spots:
            self._spots[area, fewest] = _lay_out_spots(self._builder, area, fewest)
        return self._spots[area, fewest]


def _lay_out_spots(builder: ModuleBuilder, area: Location, fewest: int) -> list[PixelPoint]:
    map, counter_size = builder.game.maps[area.map], builder.counter_size
    ground = _find_own_ground(builder.game, map, area.label)
    middle = locate_center(map.spaces, area.label)
    if not ground.is_empty and not shapely.contains_xy(ground, *middle):
        inside = ground.representative_point()
        middle = (round(inside.x), round(inside.y))
    middle_x, middle_y = middle
    each_way = range(-_FURTHEST_STEP, _FURTHEST_STEP + 1)
    steps = sorted(itertools.product(each_way, each_way), key=_rate_step)
    for pitch, clearance in _ROOMINESS:
        room, step = ground.buffer(-clearance * counter_size), round(pitch * counter_size)
        tried = [(middle_x + across * step, middle_y + down * step) for across, down in steps]
        spots = [spot for spot in tried if shapely.contains_xy(room, *spot)]
        if len(spots) >= fewest:
            break
    # Taller stacks are better than one on the name.
    clear_of_name = [(x, y) for x, y in spots if y >= middle_y]
    return spots[: max(fewest, len(clear_of_name))] or [middle]


def _find_own_ground(game: Game, map: GameMap, label: str) -> BaseGeometry:
    """The part of an area in which the engine gives its name: on the map, and in no box or smaller space."""
    shapes = map.spaces.shapes
    area = shapes[label]
    inner = [shape for shape in shapes.values() if shape.area < area.area and shape.intersects(area)]
    inner += [shapely.Polygon(box.outline) for box in game.printed_places[map.name].values()]
    return (area & shapely.box(0, 0, *map.size)) - shapely.union_all(inner)


def _rate_step(step: tuple[int, int]) -> tuple[bool, float, int, int]:
    """A key that sorts the best first: near the middle, and beside it sooner than below it.

    The rows above the middle come last, since a drawn map has the area's name there.
    """
    across, down = step
    return down < 0, math.hypot(across, down), abs(down), -across


def _split_into_stacks(groups: Sequence[list[int]], most: int) -> list[list[int]]:
    """Each group in stacks that are as low as `most` stacks in all allow. Every group has at least one."""
    height = _LOW_STACK
    while sum(math.ceil(len(group) / height) for group in groups) > max(most, len(groups)):
        height += 1
    stacks = []
    for group in groups:
        stacks += [group[start : start + height] for start in range(0, len(group), height)]
    return stacks
