"""All that decides how a map of spaces looks, as plain values that can be compared and sent to a worker."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import shapely

from hexwright.art.counter_size import SHARE_OF_HEX, choose_counter_size
from hexwright.art.map import styles
from hexwright.art.map.crowding import Bounds
from hexwright.art.map.plan import Caption, keep_used, list_captions
from hexwright.art.map.printed import DrawnBox, plan_boxes
from hexwright.art.map.styles import LineLook, TerrainLook
from hexwright.board.lattice import Point
from hexwright.board.location import Location
from hexwright.model.game import Game
from hexwright.model.lookup import choose_title
from hexwright.model.maps import RANKS, GameMap, split_terrain

# Lines and letters are sized by the counters, but no larger than for spaces this share further apart.
_MOST_UNIT_PER_SPACING = 1.3
# In pixels. Below this nothing could be read.
_SMALLEST_UNIT = 40
# A link of no feature, which needs no explaining in the legend.
PLAIN_LINK = LineLook("", "plain", "#6b6252", link=True)


class Site(NamedTuple):
    """A space as it is drawn."""

    name: str
    center: Point
    outline: tuple[Point, ...]  # a disc, for a point
    is_area: bool
    terrain: TerrainLook | None
    nation: str | None
    rank: str | None  # of the foremost place in it
    notes: tuple[str, ...]  # written under its name: its places, and its ways off the map


class DrawnRoute(NamedTuple):
    """A link between two spaces, or a feature such as a river that lies between them."""

    a: str
    b: str
    look: LineLook


@dataclass(frozen=True)
class SpacePlan:
    title: str
    credit: str
    size: tuple[int, int]
    counter_size: int
    spacing: float  # the usual distance from a space to the nearest other
    tolerance: float  # edges this near are one
    grounds: tuple[TerrainLook, ...]  # of the kinds of terrain that the map has
    nations: tuple[tuple[str, str], ...]  # with their colours
    sites: tuple[Site, ...]
    routes: tuple[DrawnRoute, ...]
    captions: tuple[Caption, ...]
    boxes: tuple[DrawnBox, ...]

    @property
    def unit(self) -> float:
        """The width of the hex that would suit these spaces, by which everything is sized."""
        return max(
            _SMALLEST_UNIT, min(self.counter_size / SHARE_OF_HEX, self.spacing * _MOST_UNIT_PER_SPACING)
        )

    @cached_property
    def site_named(self) -> dict[str, Site]:
        return {site.name: site for site in self.sites}

    @cached_property
    def shapes(self) -> dict[str, shapely.Polygon]:
        return {site.name: shapely.Polygon(site.outline) for site in self.sites}

    def cover_counter(self, site: Site) -> Bounds:
        """The room of a counter in a space, and of the space itself unless it is an area."""
        (x, y), half = site.center, self.counter_size / 2
        left, top, right, bottom = (x, y, x, y) if site.is_area else self.shapes[site.name].bounds
        return min(left, x - half), min(top, y - half), max(right, x + half), max(bottom, y + half)


def make_space_plan(game: Game, map: GameMap) -> SpacePlan:
    counter_size = choose_counter_size(game)
    terrain_looks = styles.choose_terrain_looks(game.terrain)
    kinds = [kind for name in set(map.terrain.values()) for kind in split_terrain(name)]
    nation_colors = {name: (name, nation.color) for name, nation in game.nations.items()}
    spacing = None if map.is_gridless else map.spaces.shapes.spacing
    return SpacePlan(
        title=choose_title(game, map),
        credit=map.credit or "",
        size=map.size,
        counter_size=counter_size,
        spacing=spacing or 2 * counter_size,
        tolerance=map.spaces.tolerance,
        grounds=keep_used(terrain_looks, kinds),
        nations=keep_used(nation_colors, map.nation.values()),
        sites=_list_sites(game, map, terrain_looks),
        routes=_list_routes(game, map),
        captions=list_captions(map),
        boxes=plan_boxes(game, map),
    )


def _list_sites(game: Game, map: GameMap, terrain_looks: dict[str, TerrainLook]) -> tuple[Site, ...]:
    exits = _gather_exits(game, map)
    sites = []
    for label, space in map.spaces.spaces.items():
        places = game.places_at.get(Location(map.name, label), ())
        notes = [", ".join(place.name for place in places if place.name != label)]
        if label in exits:
            notes.append("to " + ", ".join(dict.fromkeys(exits[label])))
        ranks = {place.rank for place in places}
        site = Site(
            name=label,
            center=space.center,
            outline=space.outline or _trace_circle(space.center, map.spaces.shapes.point_radius),
            is_area=space.is_area,
            terrain=terrain_looks.get(map.terrain.get(label, "")),
            nation=map.nation.get(label),
            rank=next((rank for rank in RANKS if rank in ranks), None),
            notes=tuple(filter(None, notes)),
        )
        sites.append(site)
    return tuple(sites)


def _trace_circle(center: Point, radius: float) -> tuple[Point, ...]:
    """A point's disc, with more corners than it needs for finding pieces."""
    return tuple((x, y) for x, y in shapely.Point(center).buffer(radius).exterior.coords)


def _gather_exits(game: Game, map: GameMap) -> dict[str, list[str]]:
    """For each space, the places off this map to which it is linked."""
    exits = defaultdict(list)
    for link in game.links:
        for here, there in ((link.a, link.b), (link.b, link.a)):
            if here.map == map.name != there.map:
                exits[here.label].append(game.hex_name(there))
    return exits


def _list_routes(game: Game, map: GameMap) -> tuple[DrawnRoute, ...]:
    looks = styles.choose_line_looks(game.features)
    crossings = [(side.a, side.b, side.feature) for side in map.hexsides]
    for link in game.links:
        if link.a.map == link.b.map == map.name and link.a != link.b:
            crossings.append((link.a.label, link.b.label, link.feature.name))
    # Tables often list a link from both its ends.
    routes = [DrawnRoute(min(a, b), max(a, b), looks.get(feature, PLAIN_LINK)) for a, b, feature in crossings]
    return tuple(dict.fromkeys(routes))
