"""What an expression is evaluated against: a scenario's pieces, on one turn."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from hexwright.board.location import Location, Locations
from hexwright.board.queries import MapQueries
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement, Scenario
from hexwright.rules.values import Selection, Type, Unknown, selection

# How many items one scenario's expressions may look at, in all.
MOST_WORK = 20_000_000
LATER = "where units will stand after the first turn is not known"
HIDDEN = "it depends on a hidden piece"
NOT_IN_SAVE = "only the turn and the pieces in hexes are read from a saved game"
UNPLACED = "it depends on a unit whose hex the players choose"


class Piece:
    """A placement with an identity: two alike are still two."""

    __slots__ = ("hex", "placement")

    def __init__(self, placement: Placement) -> None:
        self.placement, self.hex = placement, placement.hex

    @property
    def name(self) -> str:
        return "a hidden piece" if self.placement.state.is_secret else self.placement.unit.name

    @property
    def is_marker(self) -> bool:
        return self.placement.unit.piece_type.kind == "marker"

    @property
    def unplaced(self) -> bool:
        """Whether it goes on the map in a hex that the set-up leaves open."""
        return self.hex is None and self.placement.box is None and self.placement.pixel is None


class Level(NamedTuple):
    name: str
    since: int  # the turn on which a nation reached it, or the scenario's first
    doubt: str | None = None  # why a trigger may have changed it


class Lookup(NamedTuple):
    table: str
    inputs: tuple[Any, ...]
    rows: tuple[int, ...]  # those that apply


@dataclass(eq=False)
class Position:
    """`given` has the values of tracks and choices. `lookups`, if it is a list, notes each use of a table."""

    game: Game
    ground: MapQueries
    scenario: Scenario | None
    given: Mapping[str, Any]
    lookups: list[Lookup] | None = None
    in_progress: bool = False
    memo: dict[Hashable, Any] = field(default_factory=dict)
    stamps: dict[Hashable, int] = field(default_factory=dict)
    work: int = 0

    @property
    def start(self) -> int:
        return self.scenario.start if self.scenario else 1

    @cached_property
    def pieces(self) -> Selection:
        return Selection(map(Piece, self.scenario.placements if self.scenario else ()))

    @cached_property
    def units(self) -> Selection:
        return Selection(p for p in self._on_map if not p.is_marker)

    @cached_property
    def markers(self) -> Selection:
        return Selection(p for p in self._on_map if p.is_marker)

    @cached_property
    def _on_map(self) -> list[Piece]:
        return [p for p in self.pieces if p.placement.turn is None and p.placement.box is None]

    @cached_property
    def arrivals(self) -> Mapping[int, Selection]:
        """By turn, those that come on to the map."""
        turns = defaultdict(list)
        for piece in self.pieces:
            if piece.placement.turn is not None and piece.placement.box is None:
                turns[piece.placement.turn].append(piece)
        return {turn: Selection(turns[turn]) for turn in sorted(turns)}

    @cached_property
    def stacks(self) -> Mapping[Location | None, Selection]:
        return self._grouped(lambda piece: piece.hex)

    @cached_property
    def forces(self) -> Mapping[str | None, Selection]:
        """By nation, with the hidden under None."""
        return self._grouped(
            lambda piece: None if piece.placement.state.is_secret else piece.placement.unit.nation
        )

    def _grouped(self, key: Callable[[Piece], Any]) -> dict[Any, Selection]:
        groups = defaultdict(list)
        for piece in self.units:
            groups[key(piece)].append(piece)
        return {name: Selection(pieces) for name, pieces in groups.items()}

    def paid_for(self, hexes: Locations) -> Locations:
        """A region is slow to find, and is kept, so each of its hexes counts for several items."""
        self.spend(10 * len(hexes))
        return hexes

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise Unknown(f"the rules take more than {MOST_WORK:,} steps to try")


class World:
    """A position on a turn. After the first, units stand where they were only if it is `frozen`."""

    def __init__(
        self, position: Position, turn: int, levels: Mapping[tuple[str, str], Level], frozen: bool = False
    ) -> None:
        self.position, self.game, self.turn, self.levels = position, position.game, turn, levels
        self.known = frozen or turn <= position.start
        self.territories = self.game.territories(turn)

    @cached_property
    def stamp(self) -> int:
        """The same for worlds whose levels are, and much quicker to compare."""
        stamps = self.position.stamps
        return stamps.setdefault(frozenset(self.levels.items()), len(stamps))

    def seen(self, pieces: Selection | None) -> Selection:
        return (pieces or Selection()) if self.known else selection((), LATER, None)


class Env(NamedTuple):
    world: World
    this: Any = None
    inputs: tuple[Any, ...] = ()


Run = Callable[[Env, Any], Any]


class Code(NamedTuple):
    """A checked expression. `run` takes the item that a `where` is looking at."""

    type: Type
    run: Run
    # What it depends on, of: it, inputs, turn, status, regions, units, arrivals, scenario.
    needs: frozenset[str] = frozenset()
    # All that it reads of `this`, so that subjects which are alike in these share its value.
    keys: tuple[Run, ...] = ()
    size: int = 1
    depth: int = 1

    @property
    def work(self) -> int:
        """How many items one run of it counts for. Terms can make a short line very long."""
        return 1 + self.size // 20


def constant(type: Type, value: Any) -> Code:
    return Code(type, lambda env, it: value)


def made_of(type: Type, run: Run, *parts: Code, needs: tuple[str, ...] = ()) -> Code:
    return Code(
        type,
        run,
        frozenset(needs).union(*(part.needs for part in parts)),
        tuple(dict.fromkeys(key for part in parts for key in part.keys)),
        1 + sum(part.size for part in parts),
        1 + max((part.depth for part in parts), default=0),
    )


def remembered(code: Code) -> Code:
    """Worked out once for all subjects, items and turns that cannot differ in it."""
    if code.needs & {"it", "inputs"}:
        return code
    compute, keys = code.run, code.keys
    by_turn, by_status, by_regions = (need in code.needs for need in ("turn", "status", "regions"))

    def run(env: Env, it: Any) -> Any:
        world = env.world
        moment = (by_turn and world.turn, by_status and world.stamp, by_regions and id(world.territories))
        key = (compute, moment, world.known, *[read(env, it) for read in keys])
        memo = world.position.memo
        if key not in memo:
            try:
                memo[key] = compute(env, it)
            except Unknown as unknown:
                memo[key] = unknown
        if isinstance(value := memo[key], Unknown):
            raise Unknown(*value.args)
        return value

    return code._replace(run=run)
