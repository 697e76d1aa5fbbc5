"""Counting pieces in the engine, in a time that grows no faster than their number.

Those in a few hexes are found by the engine's own index. A count over the whole map is a tally: it is made
once, into a global property, before the code that reads it runs.
"""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from hexwright.board.location import Locations
from hexwright.export.module.translation.choices import (
    UNKNOWN,
    Choice,
    choose,
    list_members,
    write_test,
    write_text,
)
from hexwright.export.module.translation.code import (
    FALSE,
    Untranslatable,
    add_up,
    any_of,
    is_positive,
    pick,
    quote,
    quote_filter,
    read_integer,
    replace_part,
    splice_texts,
)
from hexwright.export.module.translation.numbers import EngineNumber, WholeCode
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.scope import EVERY_PAIR, PieceFrame, Scope
from hexwright.export.module.translation.sweeps import HexSweep, name_spots, plan_sweep
from hexwright.export.module.translation.truths import EngineCondition, as_truth, conjoin
from hexwright.findings import digest

# No game in VASSAL has more, so no count is larger.
_MOST_PIECES = 100_000
# Each is a look at every piece, and takes a tenth of a second among 2,000.
_MOST_TALLIES_OF_ONE_COUNT = 40
# Up to this many hexes are asked one by one. They are those within 4 of one hex.
_MOST_SPOTS = 61
# Where the hexes differ from case to case, their names are listed for each, and this many in all.
_MOST_LISTED_SPOTS = 400_000
# The hexes that the module lists for all the cases of one sweep.
_MOST_SWEPT_SPOTS = 50_000
IS_ALONE = "(CountLocation() == 1)"
_COUNTS_PIECES = re.compile(r"Count(Location|Range)\(|Aid_Tally_")


class Tally(NamedTuple):
    property: str
    code: str
    sweep: HexSweep | None = None  # with one, the code is added up over its rounds

    def list_codes(self) -> list[str]:
        return [self.code, self.sweep.start, self.sweep.rounds] if self.sweep else [self.code]


class Vicinity(NamedTuple):
    """The hexes at most `radius` from some centres, or without a radius the centres themselves."""

    centers: Choice  # of Locations
    radius: int | None = None


class PieceList(NamedTuple):
    """A list of pieces in play."""

    list_conditions: Callable[[PieceFrame], Sequence[EngineCondition]]  # all that one of them meets
    windows: tuple[str, ...]  # those in which they can be
    is_on_map: bool = True  # whether each is in a hex or a space
    vicinity: Vicinity | None = None  # where they are, if that is known. The conditions leave it out
    bounds: Vicinity | None = None  # a wider region to which the conditions keep them
    is_open: str = FALSE  # code for whether it may hold pieces that cannot be seen
    doubt: str = FALSE  # code for whether it cannot be judged at all

    def where(self, list_more: Callable[[PieceFrame], Sequence[EngineCondition]]) -> "PieceList":
        return self._replace(list_conditions=lambda frame: [*self.list_conditions(frame), *list_more(frame)])


class ItemCount(NamedTuple):
    """How many items a list is known to hold."""

    known: EngineNumber  # in doubt only if the list cannot be judged at all
    undecided: str = "0"  # code for how many more it may hold
    is_open: str = FALSE  # code for whether it may hold any number besides

    @property
    def may_be_more(self) -> str:
        return any_of(self.is_open, is_positive(self.undecided))

    @property
    def number(self) -> EngineNumber:
        return self.known._replace(doubt=any_of(self.known.doubt, self.may_be_more))


class PieceCounter:
    def __init__(self, reading: EngineReading) -> None:
        self._reading = reading
        self._tallies: dict[str, list[Tally]] = {}  # by what their names begin with
        self._are_own_hex: dict[Choice, bool] = {}
        self._own_shares: dict[str, str] = {}  # by the code that counts in a piece's own hex

    def count(self, pieces: PieceList, scope: Scope) -> ItemCount:
        frame = PieceFrame(scope.frame, pieces.is_on_map)
        truth = as_truth(conjoin(self._list_quick_conditions(pieces, frame, scope)))
        known, maybe = (self._count_where(test, pieces, frame, scope) for test in (truth.holds, truth.doubt))
        number = EngineNumber(WholeCode(known, _MOST_PIECES), doubt=pieces.doubt)
        return ItemCount(number, maybe, pieces.is_open)

    def _list_quick_conditions(
        self, pieces: PieceList, frame: PieceFrame, scope: Scope
    ) -> Sequence[EngineCondition]:
        """The list's conditions, as they are quickest to try."""
        conditions, reader = pieces.list_conditions(frame), self._reading.pieces
        if pieces.vicinity is None:
            return _put_rare_first(conditions)
        is_own_stack = not pieces.vicinity.radius and self._is_around_piece(pieces.vicinity, scope)
        if is_own_stack and not reader.has_own_traits:
            # They share the hex of the piece that asks, and none can be invisible.
            return [condition for condition in conditions if condition != reader.is_in_hex]
        return conditions

    def find_doubt(self, pieces: PieceList, scope: Scope) -> str:
        """Code for whether it is not known just which pieces the list holds."""
        frame = PieceFrame(scope.frame, pieces.is_on_map)
        maybe = self._count_where(
            as_truth(conjoin(pieces.list_conditions(frame))).doubt, pieces, frame, scope
        )
        return any_of(pieces.doubt, pieces.is_open, is_positive(maybe))

    def keep(self, code: str) -> str:
        """Code that reads a tally of this whole number or condition, which must run on no piece."""
        name = f"Aid_Tally_{digest(code)[:10]}"
        self._tallies.setdefault(name, [Tally(name, code)])
        return read_integer(name)

    def list_tallies(self, *codes: str) -> list[Tally]:
        """The tallies that these codes read, in the order in which to make them."""
        readers = list(codes)
        needed: list[Tally] = []
        for name, tallies in reversed(self._tallies.items()):
            if any(name in code for code in readers):
                needed += reversed(tallies)
                readers += [code for tally in tallies for code in tally.list_codes()]
        return needed[::-1]

    def assume_alone(self, code: str) -> str:
        """Code for a piece that IS_ALONE. It means the same, but starts no filter on the piece's own hex."""
        for count, share in self._own_shares.items():
            code = replace_part(code, count, share)
        return code

    def can_visit(self, vicinity: Vicinity, scope: Scope) -> bool:
        """Whether the pieces there can be counted without a look at every piece."""
        if UNKNOWN in vicinity.centers.distinct:
            return False
        if self._is_around_piece(vicinity, scope):
            return True
        cases = len(vicinity.centers.distinct)
        most = min(_MOST_SPOTS, _MOST_LISTED_SPOTS // cases)
        for centers in vicinity.centers.distinct:
            if len(centers or ()) > most or len(self._widen(centers, vicinity.radius)) > most:
                return False
        return True

    def list_hexes(self, vicinity: Vicinity) -> Choice:
        """The Locations in a vicinity."""
        if vicinity.radius is None:
            return vicinity.centers
        return vicinity.centers.map(
            lambda centers: centers if centers is UNKNOWN else self._widen(centers, vicinity.radius)
        )

    def _widen(self, centers: Locations | None, radius: int | None) -> Locations:
        if radius is None or not centers:
            return centers or frozenset()
        return self._reading.game.map_queries().within(centers, radius)

    def _is_around_piece(self, vicinity: Vicinity, scope: Scope) -> bool:
        """Whether the engine itself can find the vicinity, from the piece on which the code runs."""
        if scope.frame is None or (vicinity.radius and not self._reading.has_hex_ranges):
            return False
        pieces, centers = self._reading.pieces, vicinity.centers
        if centers.key != pieces.hex.key:
            return False
        if centers not in self._are_own_hex:
            pairs = zip(pieces.hex.values, centers.values, strict=True)
            self._are_own_hex[centers] = all(hex is None or around == {hex} for hex, around in pairs)
        return self._are_own_hex[centers]

    def _count_where(self, condition: str, pieces: PieceList, frame: PieceFrame, scope: Scope) -> str:
        if condition == FALSE:
            return "0"
        if pieces.vicinity is None:
            return self._tally(condition, pieces, frame, scope)
        filter = frame.write_filter(condition)
        if scope.frame is None or not self._is_around_piece(pieces.vicinity, scope):
            return add_up(self._visit(self.list_hexes(pieces.vicinity), filter))
        radius = pieces.vicinity.radius
        count = f"CountRange(0, {radius}, {filter})" if radius else f"CountLocation({filter})"
        if not radius and scope.frame.parent is None:
            self._own_shares[count] = pick(frame.write_in_place(condition), "1", "0")
        return count if scope.frame.is_on_map else pick(write_test(self._reading.pieces.hex), count, "0")

    def _visit(self, hexes: Choice, filter: str) -> Iterable[str]:
        """Code for the count in the first of the hexes, in the second, and so on."""
        spots = self._reading.names.spots

        # No piece is in a location that has no name.
        nowhere = (next(iter(self._reading.names.locations), ""), "")
        for hex in list_members(hexes):
            window = hex.map(lambda location: spots.get(location, nowhere)[0])
            name = hex.map(lambda location: spots.get(location, nowhere)[1])
            yield f'CountLocation({write_text(name)}, {write_text(window)}, "", {filter})'

    def _tally(self, condition: str, pieces: PieceList, frame: PieceFrame, scope: Scope) -> str:
        """Code that reads a tally. One that differs from piece to piece is made for each case beforehand."""
        if scope.frame is None and (spots := self._list_bounding_spots(pieces)):
            filter = quote_filter(frame.write_in_place(condition))
            return add_up(self._sweep(window, names, filter, scope) for window, names in spots.items())
        passed, windows = frame.list_passed(condition), pieces.windows
        if scope.frame is None or not passed:
            code = pick(scope.needed_if, count_in_windows(windows, frame.write_filter(condition)), "0")
            return self.keep(code)
        cases = [value.cases or math.inf for value in passed.values()]
        if math.prod(cases) > _MOST_TALLIES_OF_ONE_COUNT:
            raise Untranslatable(EVERY_PAIR)
        name = f"Aid_Tally_{digest(scope.needed_if, condition, *windows)[:10]}"
        self._tallies[name] = []
        for case in itertools.product(*(range(int(count)) for count in cases)):
            filter = quote_filter(condition)
            for value, number in zip(passed.values(), case, strict=True):
                filter += f'.replace("{value.word}", "{number}")'
            code = pick(scope.needed_if, count_in_windows(windows, filter), "0")
            self._tallies[name].append(Tally("_".join(map(str, (name, *case))), code))
        suffix = ' + "_" + '.join(passed)
        return f'GetProperty("{name}_" + {suffix})'

    def _list_bounding_spots(self, pieces: PieceList) -> dict[str, Choice]:
        """For each window, the names of the locations where the pieces may be. Empty if that is no help."""
        if pieces.bounds is None or UNKNOWN in pieces.bounds.centers.distinct:
            return {}
        hexes = self.list_hexes(pieces.bounds)
        if sum(len(region or ()) for region in hexes.distinct) > _MOST_SWEPT_SPOTS:
            return {}
        spots = {}
        for window, locations in self._reading.names.locations.items():
            # Each edition of the rules asks again, by a key of its own.
            question = (name_spots, window, Choice("Region", hexes.values))
            named = self._reading.recall(question, partial(hexes.map, name_spots, locations))
            names = choose(hexes.key, named.values)
            if window in pieces.windows and any(names.distinct):
                spots[window] = names
        return spots

    def _sweep(self, window: str, names: Choice, filter: str, scope: Scope) -> str:
        """Code that reads a tally of the pieces in some locations of a window."""
        code, sweep = plan_sweep(window, names, filter, scope.needed_if)
        property = f"Aid_Tally_{digest(code, sweep.start, sweep.rounds)[:10]}"
        self._tallies.setdefault(property, [Tally(property, code, sweep)])
        return read_integer(property)


def counts_pieces(code: str) -> bool:
    """Whether code that runs on a piece starts a filter on others."""
    return "CountLocation(" in code or "CountRange(" in code


def _put_rare_first(conditions: Sequence[EngineCondition]) -> list[EngineCondition]:
    """The same conditions, led by the lookups that the fewest cases pass."""

    def find_share(condition: EngineCondition) -> float:
        if not isinstance(condition, Choice) or _COUNTS_PIECES.search(condition.key):
            return 1
        return sum(map(bool, condition.values)) / len(condition.values)

    return sorted(conditions, key=find_share)


def count_in_windows(windows: Sequence[str], filter: str) -> str:
    return add_up(f'CountMap({quote(window)}, "", {splice_texts(filter)})' for window in windows)


def count_plainly(windows: Iterable[str], comparisons: str) -> str:
    """Code for a count by a filter of the engine's older kind, such as `Side = Red`, which takes no time."""
    return add_up(f'CountMap({quote(window)}, "", {quote(comparisons)})' for window in windows)
