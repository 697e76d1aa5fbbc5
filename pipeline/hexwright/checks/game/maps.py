"""Slips in a map's tables. What real geography could also cause is a note at most.

A patch is a set of hexes that are joined to each other. A feature is a link if it crosses its hexside, as a
road does, and does not run along it.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from hexwright.board.location import Location
from hexwright.board.network import Feature
from hexwright.board.walks import patches
from hexwright.checks.game.ground import SIDES_OF_A_HEX, is_open_to_some, list_linked_labels
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game
from hexwright.model.maps import GameMap, Place

_NAME_OF_WATER = re.compile(
    r"""\b(?: sea | lake | ocean | gulf | bay | straits? | channel | sound | bight | firth | fjord | lagoon
            | reservoir | estuary | bank | approaches | narrows | roads | anchorage | zone
            | loch | lough | lac | lago | mer | mar | mare | golfe? | ozero )\b
        | (?: see | meer | haff | bucht | järvi | fjorden )\b  # These end a longer word: Bodensee.""",
    re.IGNORECASE | re.VERBOSE,
)
# Where more than this share of the land has no nation, the map does not try to give all of it one.
_MOST_LAND_WITHOUT_NATION = 1 / 4
# A wider stretch without a nation is hardly a slip of the hand.
_LARGEST_SLIP = 3


@check("land-without-nation", "warning", Input.MAP, on=Game)
def land_without_nation(game: Game, found: Check) -> Iterator[Finding]:
    """Land belongs to no nation, on a map where most land has one.

    A hex or two amid a nation's land is nearly always an empty cell in the table. An island, a coast or a
    wider stretch may be meant, and is a note. Water, impassable terrain and claimed land need no nation.

    Example:
        == hexes.csv
        hex,terrain,nation
        0101-0304,clear,Arland
        0401-0603,forest,Korsk
      - 0404-0604,clear,
      + 0404-0604,clear,Korsk
    """
    for map in game.maps.values():
        for patch in patches(_list_nationless_land(game, map), map.board.around):
            yield _describe_nationless(found, game, map, patch)


def _list_nationless_land(game: Game, map: GameMap) -> list[str]:
    """The hexes that should have a nation, and have none."""
    barren = {name for name, kind in game.terrain.items() if kind.is_water or not is_open_to_some(kind.move)}
    land = [label for label, terrain in map.terrain.items() if terrain not in barren]
    nationless = [label for label in land if label not in map.nation]
    if not nationless or len(nationless) > len(land) * _MOST_LAND_WITHOUT_NATION:
        return []
    claimed = frozenset[Location]().union(*game.territories(1).rightful.values())
    return [label for label in nationless if Location(map.name, label) not in claimed]


def _describe_nationless(found: Check, game: Game, map: GameMap, patch: list[str]) -> Finding:
    """The finding for a patch with no nation: a warning if it is small and mostly amid nations, or a note."""
    ring = _find_ring(map, patch)
    nations_around = [map.nation[label] for label in ring if label in map.nation]
    is_slip = len(patch) <= _LARGEST_SLIP and len(nations_around) > len(ring) / 2
    owners = ", ".join(sorted(set(nations_around)))
    first, *others = patch
    at = map.at(first)
    describe = partial(
        found,
        hint=f"the land around belongs to {owners}" if owners else None,
        key=f"{map.name} {first}",
        severity=None if is_slip else "note",
        hexes=[Location(map.name, label) for label in patch],
        hex=game.hex_name(Location(map.name, first)),
    )
    match others:
        case []:
            return describe("{hex} has no nation", at)
        case [other]:
            return describe("{hex} and {other} have no nation", at, other=other)
    if not map.has_hexes:
        return describe("{hex} and {count} spaces joined to it have no nation", at, count=len(others))
    return describe("{hex} and {count} hexes joined to it have no nation", at, count=len(others))


def _find_ring(map: GameMap, patch: list[str]) -> set[str]:
    """The hexes that touch a patch from outside."""
    touching: set[str] = set()
    for label in patch:
        touching.update(map.board.around(label))
    return touching.difference(patch)


@check("place-in-water", "warning", Input.MAP, on=Game)
def place_in_water(game: Game, found: Check) -> Iterator[Finding]:
    """A city or a town lies in a sea or lake hex.

    Its hex is off by one, or the hex should be land. A place with the name of a body of water is left
    alone, and one that is no city and has no nation is a note, since it may be such a name too.

    Example:
        == hexes.csv
        hex,terrain,nation,place
        0101-0504,clear,Arland,
      - 0601,lake,Arland,Port Ann
      + 0601,clear,Arland,Port Ann
        0602-0604,lake,,
    """
    for place in game.places.values():
        if game.is_water(place.location) and (_is_city(place) or not _NAME_OF_WATER.search(place.name)):
            yield _describe_place_in_water(found, game, place)


def _is_city(place: Place) -> bool:
    return place.rank in ("city", "capital")


def _describe_place_in_water(found: Check, game: Game, place: Place) -> Finding:
    """The finding for a place in water. It is only a note if the place is no city and has no nation."""
    map = game.maps[place.location.map]
    label = place.location.label
    shore = [other for other in map.board.around(label) if not game.is_water(Location(map.name, other))]
    hex_at = map.at(label)
    related = []
    # The hex's row is worth pointing to only if the place is written elsewhere.
    if (hex_at.file, hex_at.line) != (place.at.file, place.at.line):
        related.append((hex_at, f"{label} is {map.terrain[label]}"))
    return found(
        "{place} is in {hex}, which is {terrain}",
        place.at,
        hint=f"the land beside it is {', '.join(shore)}" if shore else None,
        related=related,
        severity=None if _is_city(place) or place.nation else "note",
        hexes=[place.location],
        place=place.name,
        hex=game.hex_name(place.location),
        terrain=map.terrain[label],
    )


@check("unreachable-hex", "warning", Input.MAP, on=Game)
def unreachable_hex(game: Game, found: Check) -> Iterator[Finding]:
    """No unit can enter a piece of land, because impassable terrain or hexsides wall it in.

    A pass, a bridge or a link may be lacking. Islands and other shores can be reached by water, and are not
    reported. Land on the map's rim may be entered from beyond it, and is a note.

    Example:
        == game.yaml
        terrain: {clear: {}, peak: {passable: false}}
        == hexes.csv
        hex,terrain
        0101-0304,clear
      - 0401-0404,peak
      + 0401-0403,peak
      + 0404,clear
        0501-0604,clear
    """
    for map in game.maps.values():
        for patch in _Walls(game, map).find_walled_in():
            yield _describe_unreachable(found, game, map, patch)


def _describe_unreachable(found: Check, game: Game, map: GameMap, patch: list[str]) -> Finding:
    """The finding for a walled-in patch. It is only a note if the patch touches the map's rim."""
    is_inland = not map.has_hexes or all(len(map.board.around(label)) == SIDES_OF_A_HEX for label in patch)
    first, *others = patch
    at = map.at(first)
    describe = partial(
        found,
        key=f"{map.name} {first}",
        severity=None if is_inland else "note",
        hexes=[Location(map.name, label) for label in patch],
        hex=game.hex_name(Location(map.name, first)),
    )
    match others:
        case []:
            return describe("{hex} cannot be reached from the rest of the map", at)
        case [other]:
            return describe("{hex} and {other} cannot be reached from the rest of the map", at, other=other)
    if not map.has_hexes:
        return describe("{hex} and {count} spaces joined to it cannot be reached", at, count=len(others))
    return describe(
        "{hex} and {count} hexes joined to it cannot be reached from the rest of the map",
        at,
        count=len(others),
    )


class _Walls:
    """What stops every class of unit on one map.

    A Network cannot say this: it moves one class at a time, and takes water for a wall like any other.
    """

    def __init__(self, game: Game, map: GameMap) -> None:
        self._game = game
        self._map = map
        self._closed = _list_closed_land(game, map)
        self._barred_steps = _list_steps_across(game, map, _is_barrier)
        self._road_steps = _list_steps_across(game, map, _is_road)
        self._free_steps = _list_steps_across(game, map, _costs_the_terrain)

    def find_walled_in(self) -> Iterator[list[str]]:
        """Each patch of ground, but for the largest, that has no way in."""
        if not self._closed and not self._barred_steps:
            return
        on_roads = {label for label, _ in self._road_steps}
        open_ground = [label for label in self._map.board if label not in self._closed or label in on_roads]
        largest_first = sorted(patches(open_ground, self._list_onward), key=len, reverse=True)
        ports = self._list_ports()
        for patch in largest_first[1:]:
            # A part of the map that touches no other has no walls.
            if ports.isdisjoint(patch) and _find_ring(self._map, patch):
                yield patch

    def _list_onward(self, here: str) -> Iterator[str]:
        """The neighbours that some unit can step to. A road leads through any wall."""
        for there in self._map.board.around(here):
            is_barred = (here, there) in self._barred_steps and (here, there) not in self._free_steps
            is_walled = here in self._closed or there in self._closed or is_barred
            if not is_walled or (here, there) in self._road_steps:
                yield there

    def _list_ports(self) -> set[str]:
        """The hexes on the water or at the end of a link, which can be reached other than overland."""
        ports = list_linked_labels(self._game, self._map)
        for label, terrain in self._map.terrain.items():
            if self._game.terrain[terrain].is_water:
                ports.add(label)
        for side in self._map.hexsides:
            if _NAME_OF_WATER.search(side.feature):
                ports.update((side.a, side.b))
        return ports


def _list_closed_land(game: Game, map: GameMap) -> set[str]:
    """The hexes that no unit can enter, and that are not water."""
    closed = {
        name for name, kind in game.terrain.items() if not kind.is_water and not is_open_to_some(kind.move)
    }
    return {label for label, terrain in map.terrain.items() if terrain in closed}


def _is_barrier(feature: Feature) -> bool:
    return not feature.link and not is_open_to_some(feature.move)


def _is_road(feature: Feature) -> bool:
    """Whether it is a link that takes some class of unit through any terrain."""
    return feature.link and is_open_to_some(feature.move)


def _costs_the_terrain(feature: Feature) -> bool:
    """Whether it is a link between spaces that passes a barrier, but not closed terrain."""
    return feature.link and "default" not in feature.move


def _list_steps_across(
    game: Game, map: GameMap, is_wanted: Callable[[Feature], bool]
) -> set[tuple[str, str]]:
    """The steps, both ways, across each hexside that has such a feature."""
    wanted = {name for name, feature in game.features.items() if is_wanted(feature)}
    steps = set()
    for side in map.hexsides:
        if side.feature in wanted:
            steps |= {(side.a, side.b), (side.b, side.a)}
    if not map.has_hexes:
        for link in game.links:
            if link.a.map == link.b.map == map.name and is_wanted(link.feature):
                steps |= {(link.a.label, link.b.label), (link.b.label, link.a.label)}
    return steps
