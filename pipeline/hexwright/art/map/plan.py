"""All that decides how a drawn map looks, as plain values that can be compared and sent to a worker."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hexwright.art.map import styles
from hexwright.art.map.printed import DrawnBox, plan_boxes
from hexwright.art.map.styles import LineLook, TerrainLook
from hexwright.board.lattice import Cell, Layout, Point
from hexwright.model.game import Game
from hexwright.model.lookup import choose_title
from hexwright.model.maps import GameMap, split_terrain

Kept = TypeVar("Kept")

_PERCENTAGE = re.compile(r"(?P<whole>[0-9]{1,3})([.,][0-9]*)? ?%?")


class Tile(NamedTuple):
    cell: Cell
    label: str
    terrain: str | None
    nation: str | None
    land: float | None  # the share of it that is dry, where the table says


class DrawnCrossing(NamedTuple):
    """A feature on a hexside, or a link between hexes further apart."""

    a: Cell
    b: Cell
    feature: str
    name: str | None


class Exit(NamedTuple):
    """A link that leaves the map."""

    cell: Cell
    to: str


class Town(NamedTuple):
    cell: Cell
    name: str
    rank: str
    further: tuple[Cell, ...] = ()  # the other hexes of a large one


class Caption(NamedTuple):
    center: Point
    text: str
    style: str
    size: float | None  # the height of its capitals, in hexes; None for its style's own
    angle: float


@dataclass(frozen=True)
class MapPlan:
    title: str
    credit: str
    km: float | None  # the width of a hex on the ground
    size: tuple[int, int]
    layout: Layout
    grounds: tuple[TerrainLook, ...]  # of the terrains that the map has, and of the parts of its mixes
    lines: tuple[LineLook, ...]  # of its features
    nations: tuple[tuple[str, str], ...]  # with their colours
    tiles: tuple[Tile, ...]
    hexsides: tuple[DrawnCrossing, ...]
    links: tuple[DrawnCrossing, ...]
    exits: tuple[Exit, ...]
    towns: tuple[Town, ...]
    captions: tuple[Caption, ...]
    boxes: tuple[DrawnBox, ...]

    def __repr__(self) -> str:
        return self._description

    @cached_property
    def _description(self) -> str:
        """Its usual repr, which is long, and from which each of its keys in the cache is made."""
        values = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(self))
        return f"MapPlan({', '.join(values)})"

    @property
    def unit(self) -> float:
        """A hex's width across its flats, by which everything is sized."""
        return self.layout.dy

    @cached_property
    def tile_at(self) -> dict[Cell, Tile]:
        return {tile.cell: tile for tile in self.tiles}

    @cached_property
    def centers(self) -> list[Point]:
        return [self.layout.center(tile.cell) for tile in self.tiles]

    def select_tiles(self, top: float, bottom: float) -> list[tuple[Tile, Point]]:
        """The tiles whose centres lie between two heights, each with its centre."""
        is_between = (top <= self._heights) & (self._heights <= bottom)
        return [(self.tiles[i], self.centers[i]) for i in np.flatnonzero(is_between).tolist()]

    @cached_property
    def _heights(self) -> NDArray[np.float64]:
        return np.array([y for _x, y in self.centers])

    @cached_property
    def water(self) -> set[Cell]:
        wet = {ground.name for ground in self.grounds if ground.water}
        return {tile.cell for tile in self.tiles if tile.terrain in wet}


# A build asks for a plan three times.
_plans: WeakKeyDictionary[Game, dict[GameMap, MapPlan]] = WeakKeyDictionary()


def make_plan(game: Game, map: GameMap) -> MapPlan:
    plans = _plans.setdefault(game, {})
    if map not in plans:
        plans[map] = _make_plan_anew(game, map)
    return plans[map]


def _make_plan_anew(game: Game, map: GameMap) -> MapPlan:
    cells = map.grid.cells
    hexsides = [DrawnCrossing(cells[side.a], cells[side.b], side.feature, side.name) for side in map.hexsides]
    links, exits = _split_links(game, map)
    terrains = set(map.terrain.values())
    kinds = [kind for name in terrains for kind in split_terrain(name)]
    terrain_looks = styles.choose_terrain_looks(game.terrain)
    line_looks = styles.choose_line_looks(game.features)
    nation_colors = {name: (name, nation.color) for name, nation in game.nations.items()}
    return MapPlan(
        title=choose_title(game, map),
        credit=map.credit or "",
        km=map.projection.km if map.projection else None,
        size=map.size,
        layout=map.grid.layout,
        grounds=keep_used(terrain_looks, [*terrains, *kinds]),
        lines=keep_used(line_looks, [crossing.feature for crossing in hexsides + links]),
        nations=keep_used(nation_colors, map.nation.values()),
        tiles=_list_tiles(map),
        hexsides=tuple(hexsides),
        links=tuple(links),
        exits=tuple(exits),
        towns=_list_towns(game, map),
        captions=list_captions(map),
        boxes=plan_boxes(game, map),
    )


def keep_used(by_name: Mapping[str, Kept], used_names: Iterable[str]) -> tuple[Kept, ...]:
    """Those that the map has, in the game's order."""
    used = set(used_names)
    return tuple(value for name, value in by_name.items() if name in used)


def _split_links(game: Game, map: GameMap) -> tuple[list[DrawnCrossing], list[Exit]]:
    """The links that have both ends on the map, and those that have one."""
    cells = map.grid.cells
    links, exits = [], []
    for link in game.links:
        if link.a.map == link.b.map == map.name:
            links.append(DrawnCrossing(cells[link.a.label], cells[link.b.label], link.feature.name, None))
        elif link.a.map == map.name:
            exits.append(Exit(cells[link.a.label], game.hex_name(link.b)))
        elif link.b.map == map.name:
            exits.append(Exit(cells[link.b.label], game.hex_name(link.a)))
    return links, exits


def _list_tiles(map: GameMap) -> tuple[Tile, ...]:
    tiles = []
    for label, cell in map.grid.cells.items():
        land = _parse_share(map.properties.get(label, {}).get("land", ""))
        tiles.append(Tile(cell, label, map.terrain.get(label), map.nation.get(label), land))
    return tuple(tiles)


def _list_towns(game: Game, map: GameMap) -> tuple[Town, ...]:
    towns = []
    for place in game.places.values():
        if cells := [map.grid.cells[hex.label] for hex in place.locations if hex.map == map.name]:
            first, *further = cells
            towns.append(Town(first, place.name, place.rank, tuple(further)))
    return tuple(towns)


def list_captions(map: GameMap) -> tuple[Caption, ...]:
    captions = []
    for caption in map.captions:
        center = map.board.center(caption.label)
        captions.append(Caption(center, caption.text, caption.style, caption.size, caption.angle))
    return tuple(captions)


def _parse_share(percentage: str) -> float | None:
    """A percentage such as "40%" as a share from 0 to 1, ignoring decimals. None for any other text."""
    match = _PERCENTAGE.fullmatch(percentage)
    if not match:
        return None
    return min(int(match["whole"]), 100) / 100
