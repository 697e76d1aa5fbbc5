"""Counting the pieces in a wide region by going through its hexes.

The engine starts its interpreter anew for each piece that a filter is tried on. It finds a hex's pieces in an
index, so this way only those in the region are tried.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.export.module.translation.choices import Choice, measure_text, write_integer
from hexwright.export.module.translation.code import add_up, pick, quote

# A global property: where the hexes of the present round begin in their list.
SWEPT_TO = "Aid_Swept_To"
# Each round is a step, which the engine logs. It parses the code for a round only once.
_SPOTS_OF_ROUND = 20


class HexSweep(NamedTuple):
    """A way through a text that lists hexes, some at a time. All but `stride` is code."""

    start: str  # the first value of SWEPT_TO
    stride: int
    rounds: str


def name_spots(region: Locations | None, locations: Mapping[str, Location]) -> tuple[str, ...]:
    """The names of those of a window's locations that are in a region."""
    return tuple(name for name, location in locations.items() if location in region) if region else ()


def plan_sweep(window: str, names: Choice, filter: str, needed_if: str) -> tuple[str, HexSweep]:
    """Code for the count of one round, and the rounds that go through the locations of these names."""
    lengths = {name: measure_text(name) for name in {""}.union(*names.distinct)}
    width = max(lengths.values())
    cells: list[str] = []
    starts = {}
    for case in names.distinct:
        starts[case] = len(cells) * width
        # No piece is in a location that has no name.
        blanks = [""] * (-len(case) % _SPOTS_OF_ROUND)
        cells += [name + " " * (width - lengths[name]) for name in (*case, *blanks)]

    listed, stride = quote("".join(cells)), width * _SPOTS_OF_ROUND
    counts = []
    for start in range(0, stride, width):
        name = f"{listed}.substring({SWEPT_TO} + {start}, {SWEPT_TO} + {start + width}).trim()"
        counts.append(f'CountLocation({name}, {quote(window)}, "", {filter})')
    rounds = write_integer(names.map(lambda case: math.ceil(len(case) / _SPOTS_OF_ROUND)))
    first = write_integer(names.map(starts.__getitem__))
    return add_up(counts), HexSweep(first, stride, pick(needed_if, rounds, "0"))
