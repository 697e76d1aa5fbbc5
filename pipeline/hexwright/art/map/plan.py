"""All that decides how a drawn map looks, as plain values that can be compared and sent to a worker."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hexwright.art.map import styles
from hexwright.art.map.styles import Ground, Line
from hexwright.board.lattice import Cell, Layout, Point
from hexwright.model.game import Game
from hexwright.model.maps import GameMap


class Tile(NamedTuple):
    cell: Cell
    label: str
    terrain: str | None
    nation: str | None
    land: float | None  # the share of it that is dry, where the table says


class Crossing(NamedTuple):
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


class Caption(NamedTuple):
    cell: Cell
    text: str
    style: str
    size: float | None
    angle: float


@dataclass(frozen=True)
class Plan:
    title: str
    credit: str
    km: float | None
    size: tuple[int, int]
    layout: Layout
    grounds: tuple[Ground, ...]
    lines: tuple[Line, ...]
    nations: tuple[tuple[str, str], ...]  # with their colours
    tiles: tuple[Tile, ...]
    hexsides: tuple[Crossing, ...]
    links: tuple[Crossing, ...]
    exits: tuple[Exit, ...]
    towns: tuple[Town, ...]
    captions: tuple[Caption, ...]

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

    @cached_property
    def water(self) -> set[Cell]:
        wet = {ground.name for ground in self.grounds if ground.water}
        return {tile.cell for tile in self.tiles if tile.terrain in wet}


def plan_of(game: Game, map: GameMap) -> Plan:
    cells = map.grid.cells
    links, exits = [], []
    for link in game.links:
        here, there = (link.a, link.b) if link.a.map == map.name else (link.b, link.a)
        if there.map == map.name:
            links.append(Crossing(cells[here.label], cells[there.label], link.feature.name, None))
        elif here.map == map.name:
            exits.append(Exit(cells[here.label], game.hex_name(there)))
    terrain = set(map.terrain.values())
    features = {side.feature for side in map.hexsides} | {link.feature for link in links}
    owners = set(map.nation.values())
    return Plan(
        title=map.name if len(game.maps) > 1 or map.name.lower() not in ("main", "map") else game.name,
        credit=map.credit or "",
        km=map.projection.km if map.projection else None,
        size=map.size,
        layout=map.grid.layout,
        grounds=tuple(g for g in styles.grounds(game.terrain).values() if g.name in terrain),
        lines=tuple(line for line in styles.lines(game.features).values() if line.name in features),
        nations=tuple((name, nation.color) for name, nation in game.nations.items() if name in owners),
        tiles=tuple(
            Tile(cell, label, map.terrain.get(label), map.nation.get(label), _land(map, label))
            for label, cell in cells.items()
        ),
        hexsides=tuple(Crossing(cells[s.a], cells[s.b], s.feature, s.name) for s in map.hexsides),
        links=tuple(links),
        exits=tuple(exits),
        towns=tuple(
            Town(cells[place.location.label], place.name, place.rank)
            for place in game.places.values()
            if place.location.map == map.name
        ),
        captions=tuple(
            Caption(cells[each.label], each.text, each.style, each.size, each.angle) for each in map.captions
        ),
    )


def _land(map: GameMap, label: str) -> float | None:
    written = map.properties.get(label, {}).get("land", "")
    percent = re.fullmatch(r"([0-9]{1,3})([.,][0-9]*)? ?%?", written)
    return min(int(percent[1]), 100) / 100 if percent else None
