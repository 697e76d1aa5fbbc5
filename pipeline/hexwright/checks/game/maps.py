"""Slips in a map's tables. What real geography could also cause is a note at most."""

import re
from collections.abc import Iterator

from hexwright.board.location import Location
from hexwright.board.network import Costs
from hexwright.board.walks import patches
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game
from hexwright.model.maps import GameMap

_WATERS = re.compile(
    r"\b(sea|lake|ocean|gulf|bay|straits?|channel|sound|bight|firth|fjord|lagoon|reservoir|estuary|bank"
    r"|approaches|narrows|roads|anchorage|zone|loch|lough|lac|lago|mer|mar|mare|golfe?|ozero)\b"
    r"|(see|meer|haff|bucht|järvi|fjorden)\b",
    re.IGNORECASE,
)


@check("land-without-nation", "warning", Input.MAP, on=Game)
def land_without_nation(game: Game, found: Check) -> Iterator[Finding]:
    """Land belongs to no nation, on a map where most land has one.

    A hex or two amid a nation's land is nearly always an empty cell in the table. An island, a coast or a
    wider stretch may be meant, and is a note. Water, impassable terrain and claimed land need no nation.
    """
    barren = {n for n, t in game.terrain.items() if t.is_water or not _enterable(t.move)}
    for map in game.maps.values():
        land = [label for label, terrain in map.terrain.items() if terrain not in barren]
        empty = [label for label in land if label not in map.nation]
        if not empty or len(empty) > len(land) / 4:
            continue
        claimed = frozenset[Location]().union(*game.territories(1).rightful.values())
        unclaimed = [label for label in empty if (map.name, label) not in claimed]
        for patch in patches(unclaimed, map.grid.around):
            rim = {other for label in patch for other in map.grid.around(label)} - set(patch)
            owners = sorted({map.nation[label] for label in rim if label in map.nation})
            amid = len(patch) <= 3 and sum(label in map.nation for label in rim) > len(rim) / 2
            yield found(
                f"{_patch_name(game, map, patch)} {'has' if len(patch) == 1 else 'have'} no nation",
                map.at(patch[0]),
                hint=f"the land around belongs to {', '.join(owners)}" if owners else None,
                key=f"{map.name} {patch[0]}",
                severity=None if amid else "note",
                hexes=[(map.name, label) for label in patch],
            )


@check("place-in-water", "warning", Input.MAP, on=Game)
def place_in_water(game: Game, found: Check) -> Iterator[Finding]:
    """A city or a town lies in a sea or lake hex.

    Its hex is off by one, or the hex should be land. A place with the name of a body of water is left
    alone, and one that is no city and has no nation is a note, since it may be such a name too.
    """
    for place in game.places.values():
        settled = place.rank in ("city", "capital")
        if game.is_water(place.location) and (settled or not _WATERS.search(place.name)):
            map, label = game.maps[place.location.map], place.location.label
            shore = [
                other for other in map.grid.around(label) if not game.is_water(Location(map.name, other))
            ]
            apart = map.at(label)[:2] != place.at[:2]
            yield found(
                f"{place.name} is in {game.hex_name(place.location)}, which is {map.terrain[label]}",
                place.at,
                hint=f"the land beside it is {', '.join(shore)}" if shore else None,
                related=[(map.at(label), f"{label} is {map.terrain[label]}")] if apart else [],
                severity=None if settled or place.nation else "note",
                hexes=[place.location],
            )


@check("unreachable-hex", "warning", Input.MAP, on=Game)
def unreachable_hex(game: Game, found: Check) -> Iterator[Finding]:
    """No unit can enter a piece of land, because impassable terrain or hexsides wall it in.

    A pass, a bridge or a link may be lacking. Islands and other shores can be reached by water, and are not
    reported. Land on the map's rim may be entered from beyond it, and is a note.
    """
    water = {name for name, terrain in game.terrain.items() if terrain.is_water}
    closed = {name for name, terrain in game.terrain.items() if not _enterable(terrain.move)} - water
    barriers = {name for name, f in game.features.items() if not f.link and not _enterable(f.move)}
    for map in game.maps.values():
        if closed & set(map.terrain.values()) or any(side.feature in barriers for side in map.hexsides):
            for patch in _walled_in(game, map, water, closed, barriers):
                inland = all(len(map.grid.around(label)) == 6 for label in patch)
                yield found(
                    f"{_patch_name(game, map, patch)} cannot be reached from the rest of the map",
                    map.at(patch[0]),
                    key=f"{map.name} {patch[0]}",
                    severity=None if inland else "note",
                    hexes=[(map.name, label) for label in patch],
                )


def _walled_in(
    game: Game, map: GameMap, water: set[str], closed: set[str], barriers: set[str]
) -> Iterator[list[str]]:
    walls = {pair for s in map.hexsides if s.feature in barriers for pair in ((s.a, s.b), (s.b, s.a))}
    ways = {name for name, feature in game.features.items() if feature.link and _enterable(feature.move)}
    bridges = {pair for s in map.hexsides if s.feature in ways for pair in ((s.a, s.b), (s.b, s.a))}
    # What lies on the water or at the end of a link can be reached in ways that are not followed here.
    ports = {hex.label for link in game.links for hex in (link.a, link.b) if hex.map == map.name}
    ports |= {label for s in map.hexsides if _WATERS.search(s.feature) for label in (s.a, s.b)}
    ports |= {label for label, terrain in map.terrain.items() if terrain in water}
    passes = {label for label, _ in bridges}
    open_ground = [h for h in map.grid.cells if map.terrain.get(h) not in closed or h in passes]

    def steps(here: str) -> Iterator[str]:
        for there in map.grid.around(here):
            blocked = (here, there) in walls or not closed.isdisjoint(
                map.terrain.get(h) for h in (here, there)
            )
            if (here, there) in bridges or not blocked:
                yield there

    for patch in sorted(patches(open_ground, steps), key=len, reverse=True)[1:]:
        inside = set(patch)
        walled = any(other not in inside for label in patch for other in map.grid.around(label))
        if walled and ports.isdisjoint(patch):
            yield patch


def _enterable(costs: Costs) -> bool:
    return any(cost is not None for cost in costs.values())


def _patch_name(game: Game, map: GameMap, labels: list[str]) -> str:
    first = game.hex_name(Location(map.name, labels[0]))
    if len(labels) == 1:
        return first
    return f"{first} and {labels[1] if len(labels) == 2 else f'{len(labels) - 1} hexes joined to it'}"
