"""Working out nations' statuses in the engine, just as `check` does for a saved game.

A level that a player has set stands. Any other starts from what the calendar alone makes of it, and then has
each change whose trigger holds in the position. That is worked out afresh whenever it is needed.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.translation.choices import (
    UNKNOWN,
    Choice,
    choose,
    combine,
    find_zero,
    fix,
    read_letter,
    write_integer,
    write_test,
    write_text,
)
from hexwright.export.module.translation.code import (
    Untranslatable,
    any_of,
    concatenate,
    pick,
    quote,
    read_integer,
    read_text,
)
from hexwright.export.module.translation.reading import LAST_JUDGED_TURN, refuse_unknown_scenario
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import as_choice
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import conjoin
from hexwright.model.scenarios import Scenario
from hexwright.modules.chosen_levels import begin_entry, name_levels_property
from hexwright.rules.entries import Status, StatusChange
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.timeline import Timeline

# Global properties: the standings in each status, and whether a round of changes has altered any.
_LEVELS = "Aid_Levels_"
_HAS_CHANGED = "Aid_Changed"
# A status remembers which of so many changes it has had, and its cases double with each.
_MOST_REMEMBERED = 6


class NationStanding(NamedTuple):
    """Where one nation stands in one status."""

    level: str | None
    # "doubted" if a trigger that cannot be judged may have changed it, "unknown" if the start is not known.
    source: Literal["rules", "doubted", "unknown", "player"] = "rules"
    spent: frozenset[StatusChange] = frozenset()  # none applies twice in a turn


class KeptStatus:
    """The property in which all nations' standings in one status are worked out, with a letter for each."""

    def __init__(self, status: Status, number: int, nations: Sequence[str]) -> None:
        self.status = status
        self.property = f"{_LEVELS}{number}"
        self.levels = [*(level.name for level in status.levels), None]
        self._nations = {nation: place for place, nation in enumerate(nations)}
        targets = {change.to_level for change in status.changes}
        # Only a change that could apply again after another has to be remembered.
        self.remembered = [change for change in status.changes if any(map(change.can_leave, targets))]
        self.can_change = len(self.remembered) <= _MOST_REMEMBERED
        self.standings = {standing: place for place, standing in enumerate(self._list_standings())}
        self._zero = find_zero(len(self.standings))

    def _list_standings(self) -> Iterator[NationStanding]:
        yield NationStanding(None, "unknown")
        remembered = self.remembered if self.can_change else []
        for level in self.levels:
            yield NationStanding(level, "player")
            for size in range(len(remembered) + 1):
                for spent in map(frozenset, itertools.combinations(remembered, size)):
                    yield from (
                        NationStanding(level, "rules", spent),
                        NationStanding(level, "doubted", spent),
                    )

    def read(self, nation: Choice) -> Choice:
        """A nation's standing. For none it is None, and for an unknown nation UNKNOWN."""
        places = nation.map(lambda name: self._nations.get(name, 0))
        standing = choose(
            read_letter(read_text(self.property), write_integer(places), self._zero), self.standings
        )
        if all(name in self._nations for name in nation.distinct):
            return standing
        missing = nation.map(lambda name: name in self._nations or name)
        return combine(lambda one, other: one if other is True else other, standing, missing)

    def spell(self, standing: NationStanding) -> str:
        return chr(self._zero + self.standings[standing])


class LevelKeeper:
    """Lets a translator read statuses. `settle` must then run before any code of that translator's."""

    def __init__(
        self, steps: AidSteps, translator: Translator, rulebook: Rulebook, scenarios: Sequence[Scenario]
    ) -> None:
        self._steps = steps
        self._translator = translator
        self._rulebook = rulebook
        self._scenarios = scenarios
        self._game = translator.reading.game
        self._nations = list(self._game.nations)
        statuses = rulebook.statuses.values() if self._nations else ()
        self.kept = {
            one.name: KeptStatus(one, number, self._nations) for number, one in enumerate(statuses, 1)
        }
        self._is_settling = False
        self._read_by_changes: set[str] = set()  # the names of statuses
        translator.levels = self

    def is_read_by(self, *codes: str) -> bool:
        return any(_LEVELS in code for code in codes)

    def read_level(self, status: str, nation: Choice) -> Choice:
        if self._is_settling:
            self._read_by_changes.add(status)
        # As in Python, a doubt counts only once nothing changes any more.
        doubtful = ("unknown",) if self._is_settling else ("doubted", "unknown")

        def name_level(standing: Any) -> Any:
            if not isinstance(standing, NationStanding):
                return standing
            return UNKNOWN if standing.source in doubtful else standing.level

        return self.kept[status].read(nation).map(name_level) if self.kept else fix(None)

    @cached_property
    def settle(self) -> list[str]:
        """The steps that work out every standing."""
        steps = self._steps
        starts = [step for kept in self.kept.values() for step in self._start(kept)]
        changing = [kept for kept in self.kept.values() if kept.status.changes]
        if changing:
            self._is_settling = True
            one_round = [step for kept in changing for step in self._try_changes(kept)]
            self._is_settling = False
            differences = [
                f"!{read_text(kept.property)}.equals({read_text(_name_next(kept))})" for kept in changing
            ]
            one_round += steps.assign(_HAS_CHANGED, pick(any_of(*differences), "1", "0"))
            for kept in changing:
                one_round += steps.assign(kept.property, read_text(_name_next(kept)))
            if any(map(self._can_lead_on, changing)):
                one_round = steps.run_while(
                    "apply the changes", f"({read_integer(_HAS_CHANGED)} == 1)", one_round
                )
            starts += one_round
        return [steps.routines.run("work out the statuses", starts)] if starts else []

    def _can_lead_on(self, kept: KeptStatus) -> bool:
        """Whether a change of a status may make another due. If none can, one round of changes is enough."""
        pairs = itertools.product(kept.status.changes, repeat=2)
        can_follow = any(second.can_leave(first.to_level) for first, second in pairs)
        return can_follow or kept.status.name in self._read_by_changes

    def find_scheduled(self, kept: KeptStatus, turns_back: int = 0) -> Choice:
        """Each nation's standing by the calendar alone, in a tuple. What a base cannot tell is unknown."""
        reading = self._translator.reading

        def list_standings(scenario: Scenario, turn: Any) -> tuple[NationStanding, ...]:
            if turn is UNKNOWN:
                return (NationStanding(None, "unknown"),) * len(self._nations)
            levels = self._timelines[scenario].make_state(turn - turns_back).levels
            held = [levels.get((kept.status.name, nation)) for nation in self._nations]
            return tuple(NationStanding(level and level.name) for level in held)

        if not self._game.base:
            return combine(
                list_standings, self._translator.scenario, reading.turn if kept.status.changes else fix(1)
            )
        turns = range(1, (self._game.calendar.turns or LAST_JUDGED_TURN) + 1) if kept.status.changes else [1]
        cases = {list_standings(scenario, turn) for scenario in self._scenarios for turn in turns}
        possible = [set(standings) for standings in zip(*cases, strict=True)]
        return fix(tuple(one.pop() if len(one) == 1 else NationStanding(None, "unknown") for one in possible))

    @cached_property
    def _timelines(self) -> dict[Scenario, Timeline]:
        """Those of games that were saved so late that no unit is seen on any turn."""
        engine, timelines = self._translator.reading.engine, {}
        after_all = max(self._game.calendar.turns or 0, LAST_JUDGED_TURN) + 1
        for scenario in self._scenarios:
            position = engine.make_position(
                replace(scenario, start=after_all, placements=()), is_in_progress=True
            )
            timelines[scenario] = Timeline(self._rulebook, engine.evaluator, position, scenario.start)
        return timelines

    def _start(self, kept: KeptStatus) -> list[str]:
        """Set each nation to the level that a player has chosen, or else to last turn's."""
        steps, scheduled = self._steps, self.find_scheduled(kept, turns_back=1)
        row = write_text(scheduled.map(lambda standings: "".join(map(kept.spell, standings))))
        if "statuses" in self._game.aids_off:
            return steps.assign(kept.property, row)
        chosen = name_levels_property(kept.status.name)
        steps.routines.declare(chosen)
        loop = steps.plan_loop(self._nations)
        cell = write_text(kept.read(loop.item).map(kept.spell))
        for level in kept.levels:
            is_chosen = f"{read_text(chosen)}.contains({write_text(loop.item.map(begin_entry, level))})"
            cell = pick(is_chosen, quote(kept.spell(NationStanding(level, "player"))), cell)
        overrule = [
            *steps.assign(_name_next(kept), quote("")),
            *steps.run_loop("take players' levels", loop, self._append(kept, cell)),
            *steps.assign(kept.property, read_text(_name_next(kept))),
        ]
        is_any_chosen = f"!{read_text(chosen)}.isEmpty()"
        return [
            *steps.assign(kept.property, row),
            *steps.run_if("see what players set", is_any_chosen, overrule),
        ]

    def _append(self, kept: KeptStatus, cell: str) -> list[str]:
        return self._steps.assign(_name_next(kept), concatenate(read_text(_name_next(kept)), cell))

    def _try_changes(self, kept: KeptStatus) -> list[str]:
        """Work out each nation's next standing, all from the standings as they are."""
        steps = self._steps
        loop = steps.plan_loop(self._nations)
        standing = kept.read(loop.item)
        trial = standing.map(lambda one: _Trial(one, one._replace(source=_clear_doubt(one.source))))
        for change in kept.status.changes:
            trial = combine(_apply, trial, self._test_change(kept, change, loop.item), fix((kept, change)))
        cell = write_text(trial.map(lambda done: kept.spell(done.after)))
        each = [*steps.tally(self._translator, cell), *self._append(kept, cell)]
        return [*steps.assign(_name_next(kept), quote("")), *steps.run_loop("try the changes", loop, each)]

    def _test_change(self, kept: KeptStatus, change: StatusChange, nation: Choice) -> Choice:
        """Whether a change is due. One that cannot be translated may always be."""

        def is_open(standing: NationStanding) -> bool:
            is_free = standing.source in ("rules", "doubted") and change not in standing.spent
            return is_free and change.can_leave(standing.level)

        can_apply = [nation.map(change.nations.__contains__), kept.read(nation).map(is_open)]
        scope = Scope(subject=nation)
        for condition in can_apply:
            scope = scope.only_if(write_test(condition))
        try:
            if not kept.can_change:
                raise Untranslatable("too many of the status's changes can follow one another")
            is_due = as_choice(conjoin([*can_apply, self._translator.translate(change.when.tree, scope)]))
            refuse_unknown_scenario(is_due.key)
        except Untranslatable as refusal:
            self._steps.leave_to_players(f"the change '{change.name}'", refusal.reason, change.origin.at())
            return as_choice(conjoin([*can_apply, fix(UNKNOWN)]))
        return is_due


class _Trial(NamedTuple):
    """A standing, while the changes are tried on it one by one."""

    before: NationStanding
    after: NationStanding


def _clear_doubt(source: Any) -> Any:
    return "rules" if source == "doubted" else source


def _apply(trial: _Trial, is_due: Any, status_and_change: tuple[KeptStatus, StatusChange]) -> _Trial:
    """Of the changes that are due at once, the first counts, and all are spent."""
    (before, after), (kept, change) = trial, status_and_change
    if not is_due or after.source not in ("rules", "doubted"):
        return trial
    if is_due is UNKNOWN:
        return trial._replace(after=after._replace(source="doubted")) if after.level else trial
    level = change.to_level if after.level == before.level else after.level
    spent = after.spent | {change} if kept.can_change and change in kept.remembered else after.spent
    return trial._replace(after=after._replace(level=level, spent=spent))


def _name_next(kept: KeptStatus) -> str:
    return f"{kept.property}_Next"
