"""Statuses, income and withdrawals."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from hexwright.checks.rules._runs import ScenarioRun
from hexwright.checks.rules._sections import point_to_entry
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.model.scenarios import Placement
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Status, Withdrawal
from hexwright.rules.evaluation.state import StatusAndNation
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.timeline import StatusEvent


@check("status-triggered", "warning", Input.RULE, on=ScenarioRun)
def status_triggered(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """A scenario gives a nation a status that its own set-up ends at once.

    A trigger already holds on the first turn, as when an enemy starts inside a nation's borders. The
    scenario is checked with the new level. Give that level under its `statuses`, or move the units.

    Example:
        == game.yaml
        statuses:
          stance:
            levels: {Neutral: [Korsk], At War: [Arland]}
            changes:
              Invaded: {to: At War, when: any(units where side != this.side and in this.home)}
        == setup.csv
        unit,hex
      - guards,0402
      + guards,0302
    """
    timeline, scenario = run.timeline, run.scenario
    timeline.advance_to(scenario.start)
    for change, reason in timeline.doubts.items():
        run.note_unjudged(found, change, reason)
    # In a saved game, a trigger that holds has come of play, and not of the set-up.
    if run.is_in_progress:
        return
    for event in timeline.events:
        # What the calendar alone brings about is no mistake in a set-up.
        if event.turn == scenario.start and _is_caused_by_units(event):
            yield _report_triggered(run, found, event)


def _is_caused_by_units(event: StatusEvent) -> bool:
    return all(Dependency.UNITS in measure(change.when.tree).dependencies for change in event.all_changes)


def _report_triggered(run: ScenarioRun, found: Check, event: StatusEvent) -> Finding:
    at, related = run.scenario.origin.at("statuses"), point_to_entry(run.game, event.change)
    facts: dict[str, Any] = {
        "scenario": run.scenario.name,
        "nation": event.nation,
        "status": event.status,
        "level": event.former_level,
        "change": event.change.name,
        "new_level": event.change.to_level,
    }
    if event.former_level is None:
        return found(
            "{scenario} starts {nation} as having no {status}, but '{change}' makes it {new_level} at once",
            at,
            related=related,
            **facts,
        )
    return found(
        "{scenario} starts {nation} as {level}, but '{change}' makes it {new_level} at once",
        at,
        related=related,
        **facts,
    )


@check("status-conflict", "error", Input.RULE, on=ScenarioRun)
def status_conflict(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """Two triggers would move a nation to different levels at the same moment.

    The one that is written first is followed. Narrow the `from` or the `when` of one of them.

    Example:
        == game.yaml
        calendar: {turns: 6}
        statuses:
          stance:
            levels: {Neutral: [Korsk], Wary: [], At War: []}
            changes:
              Alarm: {from: Neutral, to: Wary, when: turn = 3}
      -       Ultimatum: {from: Neutral, to: At War, when: turn >= 3}
      +       Ultimatum: {from: Wary, to: At War, when: turn >= 3}
    """
    # Working out every turn is slow, and needless where no two triggers lead to different levels.
    if not any(map(_has_rival_changes, run.rulebook.statuses.values())):
        return
    scenario = run.scenario
    run.timeline.advance_to(scenario.start if run.is_in_progress else run.game.last_turn)
    for event in run.timeline.events:
        for other in event.overruled:
            if other.to_level == event.change.to_level:
                continue
            yield found(
                "on turn {turn} of {scenario}, '{change}' makes {nation} {level}, "
                "but '{other_change}' makes it {other_level}",
                other.origin.at(),
                related=point_to_entry(run.game, event.change),
                key=f"{scenario.name} {event.nation} {event.change.name} {other.name}",
                turn=event.turn,
                scenario=scenario.name,
                nation=event.nation,
                change=event.change.name,
                level=event.change.to_level,
                other_change=other.name,
                other_level=other.to_level,
            )


def _has_rival_changes(status: Status) -> bool:
    """Whether two changes of a status lead to different levels, so that they could conflict."""
    return len({change.to_level for change in status.changes}) > 1


@check("unreachable-level", "warning", Input.RULE, on=RuleEngine)
def unreachable_level(engine: RuleEngine, found: Check) -> Iterator[Finding]:
    """No nation can ever have a level of a status.

    No roster or scenario starts one there, and no change leads to it from a level that can be reached.

    Example:
        == game.yaml
        statuses:
          stance:
            levels: {Neutral: [Arland, Korsk], At War: []}
      +     changes:
      +       Ultimatum: {to: At War, when: turn = 3}
    """
    # Both are keyed by the names of a status and of one of its levels.
    defined_at: dict[tuple[str, str], Source] = {}
    reached: set[tuple[str, str]] = set()
    for options in engine.rules.editions:
        rulebook = engine.find_rulebook(options)
        starts = [rulebook.find_starting_levels(None)]
        for scenario in (*engine.game.scenarios, *engine.rules.variants):
            if scenario.options == options:
                starts.append(rulebook.find_starting_levels(scenario))
        for status in rulebook.statuses.values():
            # A change that has a mistake may be the one that leads there.
            if not status.has_all_changes:
                return
            for level in status.levels:
                defined_at[status.name, level.name] = level.origin.at()
            reached.update((status.name, level) for level in _list_reachable_levels(status, starts))
    for (status_name, level_name), at in defined_at.items():
        if (status_name, level_name) not in reached:
            yield found(
                "no nation can ever have the {status} {level}", at, status=status_name, level=level_name
            )


def _list_reachable_levels(status: Status, starts: list[dict[StatusAndNation, str]]) -> set[str]:
    """The levels that some nation starts at, or could come to if every trigger held."""
    levels_by_nation: dict[str, set[str]] = defaultdict(set)
    for starting_levels in starts:
        for (status_name, nation), level in starting_levels.items():
            if status_name == status.name:
                levels_by_nation[nation].add(level)
    # No chain of changes is longer than their number.
    for _ in status.changes:
        for change in status.changes:
            for nation in change.nations:
                levels = levels_by_nation[nation]
                if not change.from_levels or not levels.isdisjoint(change.from_levels):
                    levels.add(change.to_level)
    return set().union(*levels_by_nation.values())


@check("unsettled-income", "warning", Input.RULE, on=ScenarioRun)
def unsettled_income(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """An income cannot be worked out for a scenario's first turn.

    It needs a row that a table lacks, or the hex of a unit that the players place, or it divides by zero.
    The pack gives it as null.

    Example:
        == game.yaml
        tracks: {Losses: 0}
        income:
      -   Volunteers: {of: PP, amount: 12 / Losses}
      +   Volunteers: {of: PP, amount: 12 / (1 + Losses)}
    """
    if run.is_in_progress:
        return
    scenario = run.scenario
    for paid in run.timeline.list_payments(scenario.start):
        if paid.doubt:
            yield found(
                "{income} cannot be worked out for {recipient} in {scenario}: {reason}",
                paid.income.origin.at(),
                key=f"{scenario.name} {paid.income.name}",
                income=paid.income.name,
                recipient=paid.recipient,
                scenario=scenario.name,
                reason=paid.doubt,
            )


@check("withdrawn-unit", "error", Input.RULE, on=ScenarioRun)
def withdrawn_unit(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """A unit is on the map, or arrives, after the turn on which it is withdrawn.

    Take it out of the set-up, or mend the turn under `withdrawals`.

    Example:
        == game.yaml
        withdrawals:
          Recall: {turn: 3, units: guards}
        == setup.csv
        unit,hex,turn
      - guards,0202,4
      + guards,0202,2
    """
    for withdrawal in run.rulebook.withdrawals.values():
        ids = set(withdrawal.units)
        for placement in run.scenario.placements:
            unit = placement.unit
            is_withdrawn = (unit.version_of or unit.id) in ids
            # A unit in a box is off the map, and naming a hidden one would give it away.
            if not is_withdrawn or placement.box or placement.state.is_secret:
                continue
            if (placement.turn or run.scenario.start) > withdrawal.turn:
                yield _report_withdrawn(run, found, placement, withdrawal)


def _report_withdrawn(
    run: ScenarioRun, found: Check, placement: Placement, withdrawal: Withdrawal
) -> Finding:
    at = placement.origin.at("unit")
    details: dict[str, Any] = {
        "related": point_to_entry(run.game, withdrawal),
        "hexes": [placement.hex] if placement.hex else [],
        "unit": placement.unit.name,
        "scenario": run.scenario.name,
        "withdrawal_turn": withdrawal.turn,
    }
    if placement.turn:
        return found(
            "{unit} arrives on turn {turn} of {scenario}, but is withdrawn on turn {withdrawal_turn}",
            at,
            turn=placement.turn,
            **details,
        )
    return found(
        "{unit} is on the map on turn {turn} of {scenario}, but is withdrawn on turn {withdrawal_turn}",
        at,
        turn=run.scenario.start,
        **details,
    )
