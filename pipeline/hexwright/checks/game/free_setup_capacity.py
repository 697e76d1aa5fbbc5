"""Whether the units of a free set-up can all be put down."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from hexwright.board.location import Location, Locations
from hexwright.board.network import cost_for
from hexwright.board.places import Area
from hexwright.checks.game.placements import takes_room
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement, Scenario


@check("no-room", "error", Input.SETUP, on=Game)
def no_room(game: Game, found: Check) -> Iterator[Finding]:
    """The units of a free set-up cannot all be placed, however the player arranges them.

    A unit needs a hex of its area that is in play and that it can enter. At the start no hex may hold more
    than `stacking` allows, counting the units with fixed places and those of areas that overlap. Markers
    and reinforcements take no room.
    """
    for scenario in game.scenarios:
        groups: dict[Locations, list[Placement]] = defaultdict(list)
        for hexes, placements in _by_open_hexes(game, scenario):
            if not hexes:
                first = placements[0]
                message = f"no hex of {_names(placements)} is open to {first.unit.name}"
                yield found(message, first.origin.at("region" if first.row.region else "hex"))
            elif stacked := list(filter(takes_room, placements)):
                groups[hexes] += stacked
        if groups and (limit := game.stacking):
            fixed = Counter(p.hex for p in scenario.placements if p.hex and takes_room(p))
            space = {hex: max(0, limit - fixed[hex]) for hexes in groups for hex in hexes}
            areas = list(groups)
            for crowded in _crowded([(hexes, len(groups[hexes])) for hexes in areas], space):
                placements = [p for index in crowded for p in groups[areas[index]]]
                hexes = frozenset().union(*(areas[index] for index in crowded))
                lines = {p.origin.at("region" if p.row.region else "hex"): p for p in placements}
                *others, (last, _) = lines.items()
                yield found(
                    f"{_names(placements)} has room for {sum(space[hex] for hex in hexes)} of the "
                    f"{len(placements)} units that set up there",
                    last,
                    related=[
                        *((at, f"{p.unit.name} sets up in {_names([p])}") for at, p in others[:10]),
                        (game.origin.at("stacking"), f"a hex holds {limit}"),
                    ],
                    key=f"{scenario.name} {_names(placements)}",
                    hexes=sorted(hexes),
                )


def _names(placements: list[Placement]) -> str:
    names = list(dict.fromkeys(p.area.name for p in placements if p.area))
    return " with ".join(f"'{name}'" for name in names[:4]) + " and more" * (len(names) > 4)


def _by_open_hexes(game: Game, scenario: Scenario) -> Iterator[tuple[Locations, list[Placement]]]:
    """Placements of one area and one class, with the hexes that they may take."""
    alike: dict[tuple[Area, str | None, bool], list[Placement]] = defaultdict(list)
    for placement in scenario.placements:
        if placement.area:
            unit = placement.unit
            alike[placement.area, unit.move_class, unit.piece_type.kind == "marker"].append(placement)
    costs = {name: terrain.move for name, terrain in game.terrain.items()}
    out_of_play = game.out_of_play(scenario.sheets)
    known: dict[tuple[Area, frozenset[str]], Locations] = {}
    for (area, move_class, marker), placements in alike.items():
        closed = frozenset(
            n for n, cost in costs.items() if not marker and cost_for(cost, move_class) is None
        )
        if (area, closed) not in known:
            usable = (h for h in area.locations if game.terrain_at(h) not in closed and h not in out_of_play)
            known[area, closed] = frozenset(usable)
        # An area that is empty because a name in it was wrong has been reported.
        if area.locations:
            yield known[area, closed], placements


def _crowded(groups: Sequence[tuple[Locations, int]], space: Mapping[Location, int]) -> list[list[int]]:
    """The sets of groups that have more units than their hexes have space, found by a maximum flow.

    Hexes that are open to the same groups are pooled, which keeps the network small.
    """
    users: dict[Location, list[int]] = defaultdict(list)
    for group, (hexes, _) in enumerate(groups):
        for hex in hexes:
            users[hex].append(group)
    pooled: Counter[tuple[int, ...]] = Counter()
    for hex, own in users.items():
        pooled[tuple(own)] += space[hex]
    free = list(pooled.values())
    pools: list[list[int]] = [[] for _ in groups]
    for pool, members in enumerate(pooled):
        for group in members:
            pools[group].append(pool)
    held: list[Counter[int]] = [Counter() for _ in free]
    crowded: list[set[int]] = []
    for group, (_, waiting) in enumerate(groups):
        while waiting:
            path, reached = _way_to_space(group, pools, held, free)
            if not path:
                joined = reached.union(*(other for other in crowded if other & reached))
                crowded = [*(other for other in crowded if not other & reached), joined]
                break
            # Each group on the path moves units into its pool, out of the pool that the one before takes.
            moves = [(mover, before) for (mover, _), (_, before) in pairwise(path)]
            amount = min([waiting, free[path[0][1]], *(held[pool][mover] for mover, pool in moves)])
            for mover, pool in path:
                held[pool][mover] += amount
            for mover, pool in moves:
                held[pool][mover] -= amount
            free[path[0][1]] -= amount
            waiting -= amount
    return [sorted(members) for members in crowded]


def _way_to_space(
    start: int, pools: list[list[int]], held: list[Counter[int]], free: list[int]
) -> tuple[list[tuple[int, int]], set[int]]:
    """(group, pool) steps from a pool with space back to `start`, and the groups that the search reached."""
    came: dict[int, tuple[int, int] | None] = {start: None}
    queue = [start]
    for group in queue:
        for pool in pools[group]:
            if free[pool]:
                path = [(group, pool)]
                while step := came[path[-1][0]]:
                    path.append(step)
                return path, set(came)
            for other, count in held[pool].items():
                if count and other not in came:
                    came[other] = (group, pool)
                    queue.append(other)
    return [], set(came)
