"""Whether the units of a free set-up, in which the players choose hexes within areas, can all be put down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.nouns import name_location
from hexwright.board.places import Area
from hexwright.checks.game.crowding import UnitsToFit, find_crowds
from hexwright.checks.game.ground import is_closed_to
from hexwright.checks.game.placements import MOST_RELATED_ROWS, counts_for_stacking
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement, Scenario

# A message names no more areas than fit on a line.
_MOST_NAMED_AREAS = 4


@check("no-room", "error", Input.SETUP, on=Game)
def no_room(game: Game, found: Check) -> Iterator[Finding]:
    """The units of a free set-up cannot all be placed, however the player arranges them.

    A unit needs a hex of its area that is in play and that it can enter. At the start no hex may hold more
    than `stacking` allows, counting the units with fixed places and those of areas that overlap. Markers
    and reinforcements take no room.

    Example:
        == game.yaml
        stacking: 1
        == setup.csv
        unit,hex
      - lancers,0102
      + lancers,0502
        guards,0101-0102
        rifles,0101-0102
    """
    for scenario in game.scenarios:
        by_open_hexes: dict[Locations, list[Placement]] = defaultdict(list)
        for group in _group_free_placements(game, scenario):
            if not group.open_hexes:
                first = group.placements[0]
                yield found(
                    "no {noun} of '{area}' is open to {unit}",
                    first.where_written,
                    formerly="no hex of '{area}' is open to {unit}",
                    noun=name_location(game.boards.values()),
                    area=group.area.name,
                    unit=first.unit.name,
                )
            elif stacking_units := list(filter(counts_for_stacking, group.placements)):
                by_open_hexes[group.open_hexes] += stacking_units
        if by_open_hexes and game.stacking:
            space = _count_space(scenario, by_open_hexes, game.stacking)
            for hexes, placements in _find_overfull_ground(by_open_hexes, space):
                room = sum(space[hex] for hex in hexes)
                yield _describe_lack_of_room(found, game, scenario, placements, hexes, room)


class _FreeGroup(NamedTuple):
    """The pieces that set up in one area and move alike."""

    area: Area
    open_hexes: Locations
    placements: list[Placement]


class _GroupKey(NamedTuple):
    """What the pieces of one group share."""

    area: Area
    move_class: str | None
    is_unit: bool


def _group_free_placements(game: Game, scenario: Scenario) -> Iterator[_FreeGroup]:
    """The pieces whose hexes the players choose, in groups, each with the hexes that it may take."""
    alike: dict[_GroupKey, list[Placement]] = defaultdict(list)
    for placement in scenario.placements:
        area = placement.area
        # An area is empty where a name in it was wrong, which has been reported.
        if area and area.locations:
            unit = placement.unit
            alike[_GroupKey(area, unit.move_class, unit.piece_type.is_unit)].append(placement)
    out_of_play = game.out_of_play(scenario.sheets)
    # Most classes are kept out of the same terrain, so an area is seldom gone through twice.
    open_hexes: dict[tuple[Area, frozenset[str]], Locations] = {}
    for key, placements in alike.items():
        area, unit = key.area, placements[0].unit
        closed = frozenset(name for name, terrain in game.terrain.items() if is_closed_to(terrain.move, unit))
        if (area, closed) not in open_hexes:
            in_play = area.locations - out_of_play
            open_hexes[area, closed] = frozenset(hex for hex in in_play if game.terrain_at(hex) not in closed)
        yield _FreeGroup(area, open_hexes[area, closed], placements)


def _count_space(scenario: Scenario, areas: Iterable[Locations], limit: int) -> dict[Location, int]:
    """How many more units each hex of the areas can hold, after those that have fixed places."""
    fixed = Counter(placement.hex for placement in scenario.placements if counts_for_stacking(placement))
    return {hex: max(0, limit - fixed[hex]) for hex in frozenset[Location]().union(*areas)}


def _find_overfull_ground(
    by_open_hexes: Mapping[Locations, list[Placement]], space: Mapping[Location, int]
) -> Iterator[tuple[Locations, list[Placement]]]:
    """Each set of hexes with too little space for the units that can go nowhere else, and those units."""
    groups = [UnitsToFit(hexes, len(placements)) for hexes, placements in by_open_hexes.items()]
    for crowd in find_crowds(groups, space):
        hexes: Locations = frozenset()
        placements = []
        for group in crowd:
            hexes |= group.hexes
            placements += by_open_hexes[group.hexes]
        yield hexes, placements


def _describe_lack_of_room(
    found: Check, game: Game, scenario: Scenario, placements: list[Placement], hexes: Locations, room: int
) -> Finding:
    """The finding for units that have too little `room` in `hexes`. It stands at the last of their rows."""
    by_row = {placement.where_written: placement for placement in placements}
    *earlier_rows, last_row = by_row
    related = []
    for at in earlier_rows[:MOST_RELATED_ROWS]:
        placement = by_row[at]
        related.append((at, f"{placement.unit.name} sets up in {_quote_areas(_list_areas([placement]))}"))
    related.append(
        (game.origin.at("stacking"), f"a {name_location(game.boards.values())} holds {game.stacking}")
    )
    areas = _list_areas(placements)
    return found(
        "{ground} has room for {room} of the {count} units that set up there",
        last_row,
        related=related,
        key=f"{scenario.name} {_quote_areas(areas)}",
        hexes=sorted(hexes),
        ground=_quote_areas(areas),
        areas=areas,
        room=room,
        count=len(placements),
    )


def _list_areas(placements: list[Placement]) -> list[str]:
    """The name of each area that these are in, once."""
    return list(dict.fromkeys(placement.area.name for placement in placements if placement.area))


def _quote_areas(names: list[str]) -> str:
    """The areas as one piece of ground: 'Coast' with 'Hills'."""
    quoted = " with ".join(f"'{name}'" for name in names[:_MOST_NAMED_AREAS])
    return f"{quoted} and more" if len(names) > _MOST_NAMED_AREAS else quoted
