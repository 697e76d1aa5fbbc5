"""A scenario turn by turn: the statuses and the income that it has if no unit moves."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from hexwright.rules.rulebook import Change, Rulebook
from hexwright.rules.values import Number, Unknown, exact
from hexwright.rules.world import Env, Level, Position, World

Levels = Mapping[tuple[str, str], Level]


class Event(NamedTuple):
    """The changes that applied to a nation at one moment. The first took effect."""

    turn: int
    status: str
    nation: str
    was: str | None
    changes: tuple[Change, ...]


class Timeline:
    """In a game in progress, `opening` is the scenario's own first turn, and the position's is later."""

    def __init__(self, book: Rulebook, position: Position, opening: int | None = None) -> None:
        self.book, self.position = book, position
        self.events: list[Event] = []
        self.doubts: dict[str, str] = {}  # by the change that could not be judged
        self._unseen: dict[tuple[str, str], dict[str, Change]] = {}  # what may have fired, by its target
        self._next = min(opening or position.start, position.start)
        self._levels: dict[int, Levels] = {
            self._next - 1: book.starting_levels(position.scenario, self._next)
        }

    def world(self, turn: int, frozen: bool = False) -> World:
        while self._next <= turn:
            self._levels[self._next] = self._settled(self._next)
            self._next += 1
        return World(self.position, turn, self._levels[max(turn, min(self._levels))], frozen)

    @cached_property
    def with_history(self) -> World:
        """A save's present turn, with a doubt on each level that a trigger may have changed unseen."""
        turn = self.position.start
        levels = self.world(turn).levels
        list(self._due(turn, self._levels[turn - 1], set(), {}, known=False))
        while True:
            list(self._due(turn, levels, set(), {}, known=False))
            doubted = dict(self._doubted(levels))
            if not doubted:
                return World(self.position, turn, levels)
            levels = {**levels, **doubted}

    def _doubted(self, levels: Levels) -> Iterator[tuple[tuple[str, str], Level]]:
        for (status, nation), changes in self._unseen.items():
            level = levels.get((status, nation), Level("", 0))
            change = next((c for c in changes.values() if c.target != level.name), None)
            if change and not level.doubt:
                why = f"'{change.name}' may have made {nation} {change.target} earlier"
                yield (status, nation), level._replace(doubt=why)

    def income(self, turn: int) -> dict[str, dict[str, Number | None]]:
        """By nation or side, and resource. None where the sources do not settle it."""
        found: dict[str, dict[str, Number | None]] = {}
        resources = {name: spec.of for name, spec in self.book.spec.income.items()}
        for name, who, amount in self.payments(turn):
            resource, own = resources[name], found.setdefault(who, {})
            before = own.setdefault(resource, 0)
            if amount and before is not None:
                own[resource] = None if isinstance(amount, Unknown) else exact(before + amount)
        return found

    def payments(self, turn: int) -> Iterator[tuple[str, str, Number | Unknown]]:
        world = self.world(turn, frozen=True)
        for name, code in self.book.payments.items():
            for who in self.book.recipients[name]:
                try:
                    yield name, who, code.run(Env(world, who), None) or 0
                except Unknown as unknown:
                    yield name, who, unknown

    def _settled(self, turn: int) -> Levels:
        """One change may lead to another, but each applies to a nation once a turn at most."""
        levels, spent = self._levels[turn - 1], set[tuple[str, str, str]]()
        while True:
            unsure: dict[tuple[str, str], Level] = {}
            # Where the units stood on earlier turns is not known, and nothing is taken to have come of it.
            events = list(self._due(turn, levels, spent, unsure, turn >= self.position.start))
            if not events:
                return {**levels, **unsure} if unsure else levels
            self.events += events
            levels = {**levels, **{(e.status, e.nation): Level(e.changes[0].target, turn) for e in events}}
            spent |= {(e.status, e.nation, change.name) for e in events for change in e.changes}

    def _due(
        self,
        turn: int,
        levels: Levels,
        spent: set[tuple[str, str, str]],
        unsure: dict[tuple[str, str], Level],
        known: bool,
    ) -> Iterator[Event]:
        world = World(self.position, turn, levels)
        world.known = known
        for name, status in self.book.statuses.items():
            due: dict[str, list[Change]] = {}
            for change, nation in ((c, n) for c in status.changes for n in c.nations):
                level = levels.get((name, nation))
                if (name, nation, change.name) in spent or not change.leaves(level.name if level else None):
                    continue
                try:
                    if change.when.run(Env(world, nation), None):
                        due.setdefault(nation, []).append(change)
                except Unknown as unknown:
                    if not known:
                        self._unseen.setdefault((name, nation), {}).setdefault(change.target, change)
                    else:
                        why = self.doubts.setdefault(change.name, unknown.args[0])
                        unsure |= {(name, nation): level._replace(doubt=why)} if level else {}
            for nation, changes in due.items():
                level = levels.get((name, nation))
                yield Event(turn, name, nation, level.name if level else None, tuple(changes))
