"""Fitting groups of units into the hexes that are open to them, as a maximum flow.

The groups are put down one by one. When all the hexes of one are full, earlier groups move aside if they can.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from hexwright.board.location import Location, Locations


class UnitsToFit(NamedTuple):
    """So many units, each of which may go in any of these hexes."""

    hexes: Locations
    size: int


def find_crowds(groups: Sequence[UnitsToFit], space: Mapping[Location, int]) -> list[list[UnitsToFit]]:
    """The crowds: sets of groups that together have more units than their hexes have `space` for."""
    pools = _pool_hexes(groups, space)
    crowds: list[set[int]] = []
    for number, group in enumerate(groups):
        if crowd := _put_down(number, group.size, pools):
            crowds = _join_crowd(crowds, crowd)
    return [_pick_groups(groups, crowd) for crowd in crowds]


@dataclass(eq=False)
class _HexPool:
    """The hexes that are open to exactly the same groups. Any of them serves a unit equally well."""

    free: int = 0  # how many more units they can hold
    units: Counter[int] = field(default_factory=Counter)  # by the number of their group


# The pools that are open to each group, by its number.
_OpenPools = Mapping[int, list[_HexPool]]


class _MoveToPool(NamedTuple):
    group: int
    into: _HexPool


def _pool_hexes(groups: Sequence[UnitsToFit], space: Mapping[Location, int]) -> _OpenPools:
    """The empty pools that are open to each group."""
    users_by_hex: dict[Location, list[int]] = defaultdict(list)
    for number, group in enumerate(groups):
        for hex in group.hexes:
            users_by_hex[hex].append(number)
    pools_by_users: dict[tuple[int, ...], _HexPool] = defaultdict(_HexPool)
    for hex, users in users_by_hex.items():
        pools_by_users[tuple(users)].free += space[hex]
    open_pools = defaultdict(list)
    for numbers, pool in pools_by_users.items():
        for number in numbers:
            open_pools[number].append(pool)
    return open_pools


def _put_down(group: int, size: int, pools: _OpenPools) -> set[int]:
    """Put a group's units into pools. Gives the groups that it is crowded with, or none if all of it fits."""
    waiting = size
    while waiting:
        moves, reached = _find_moves(group, pools)
        if not moves:
            return reached
        waiting -= _make_moves(moves, most=waiting)
    return set()


def _find_moves(group: int, pools: _OpenPools) -> tuple[list[_MoveToPool], set[int]]:
    """The fewest moves that make way for a unit of `group`, if any do, and the groups that were tried.

    The first move is into free space, and each later one is into the pool that the one before it leaves.
    """
    # A breadth-first search. For each group that is reached, the move that it would make way for.
    makes_way_for: dict[int, _MoveToPool | None] = {group: None}
    queue = [group]
    for mover in queue:
        for pool in pools[mover]:
            move = _MoveToPool(mover, pool)
            if pool.free:
                moves = [move]
                while following := makes_way_for[moves[-1].group]:
                    moves.append(following)
                return moves, set(queue)
            for occupant, count in pool.units.items():
                if count and occupant not in makes_way_for:
                    makes_way_for[occupant] = move
                    queue.append(occupant)
    return [], set(queue)


def _make_moves(moves: list[_MoveToPool], most: int) -> int:
    """Move as many units as every one of the moves allows, up to `most`. Gives their number."""
    with_space = moves[0].into
    departures = [(move.group, following.into) for move, following in pairwise(moves)]
    count = min(most, with_space.free, *(pool.units[group] for group, pool in departures))
    with_space.free -= count
    for group, pool in moves:
        pool.units[group] += count
    for group, pool in departures:
        pool.units[group] -= count
    return count


def _join_crowd(crowds: list[set[int]], new: set[int]) -> list[set[int]]:
    """The crowds with `new` added last, merged with any that share a group with it."""
    apart = []
    joined = set(new)
    for crowd in crowds:
        if crowd.isdisjoint(new):
            apart.append(crowd)
        else:
            joined |= crowd
    return [*apart, joined]


def _pick_groups(groups: Sequence[UnitsToFit], numbers: set[int]) -> list[UnitsToFit]:
    return [groups[number] for number in sorted(numbers)]
