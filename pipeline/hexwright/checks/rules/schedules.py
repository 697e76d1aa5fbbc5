"""Statuses, income and withdrawals, in each scenario."""

from collections.abc import Iterator

from hexwright.checks.rules._subjects import Trial
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.values import Unknown


@check("status-triggered", "warning", Input.RULE, on=Trial)
def status_triggered(trial: Trial, found: Check) -> Iterator[Finding]:
    """A scenario gives a nation a status that its own set-up ends at once.

    A trigger already holds on the first turn, as when an enemy starts inside a nation's borders. The
    scenario is checked with the new level. Give that level under its `statuses`, or move the units.
    """
    timeline, scenario = trial.timeline, trial.scenario
    timeline.world(scenario.start)
    for name, why in timeline.doubts.items():
        trial.doubt(found, scenario.origin.at(), f"{name} was not judged in {scenario.name}: {why}")
    for event in () if trial.in_progress else timeline.events:
        change = event.changes[0]
        # What the calendar alone brings about is no mistake in a set-up.
        if event.turn == scenario.start and all("units" in c.when.needs for c in event.changes):
            yield found(
                f"{scenario.name} starts {event.nation} as {event.was or f'having no {event.status}'}, "
                f"but '{change.name}' makes it {change.target} at once",
                scenario.origin.at("statuses"),
                related=trial.grounds(change.spec, change.name),
            )


@check("status-conflict", "error", Input.RULE, on=Trial)
def status_conflict(trial: Trial, found: Check) -> Iterator[Finding]:
    """Two triggers would move a nation to different levels at the same moment.

    The one that is written first is followed. Narrow the `from` or the `when` of one of them.
    """
    timeline = trial.timeline
    if not any(len({c.target for c in s.changes}) > 1 for s in trial.book.statuses.values()):
        return
    timeline.world(trial.scenario.start if trial.in_progress else trial.game.last_turn)
    for turn, _, nation, _, (first, *others) in timeline.events:
        for other in (other for other in others if other.target != first.target):
            yield found(
                f"on turn {turn} of {trial.scenario.name}, '{first.name}' makes {nation} {first.target}, "
                f"but '{other.name}' makes it {other.target}",
                other.spec.at(),
                related=trial.grounds(first.spec, first.name),
                key=f"{trial.scenario.name} {nation} {first.name} {other.name}",
            )


@check("unsettled-income", "warning", Input.RULE, on=Trial)
def unsettled_income(trial: Trial, found: Check) -> Iterator[Finding]:
    """An income cannot be worked out for a scenario's first turn.

    It needs a row that a table lacks, or the hex of a unit that the players place, or it divides by zero.
    The pack gives it as null.
    """
    for name, who, amount in () if trial.in_progress else trial.timeline.payments(trial.scenario.start):
        if isinstance(amount, Unknown):
            message = f"{name} cannot be worked out for {who} in {trial.scenario.name}: {amount}"
            yield found(message, trial.book.spec.income[name].at(), key=f"{trial.scenario.name} {name}")


@check("withdrawn-unit", "error", Input.RULE, on=Trial)
def withdrawn_unit(trial: Trial, found: Check) -> Iterator[Finding]:
    """A unit is on the map, or arrives, after the turn on which it is withdrawn.

    Take it out of the set-up, or mend the turn under `withdrawals`.
    """
    scenario = trial.scenario
    for name, withdrawal in trial.book.withdrawals.items():
        ids = set(withdrawal.units)
        for placement in scenario.placements:
            unit, turn = placement.unit, placement.turn or scenario.start
            if turn > withdrawal.turn and (unit.version_of or unit.id) in ids:
                if placement.box or placement.state.is_secret:
                    continue
                yield found(
                    f"{unit.name} {'arrives' if placement.turn else 'is on the map'} on turn {turn} of "
                    f"{scenario.name}, but is withdrawn on turn {withdrawal.turn}",
                    placement.origin.at("unit"),
                    related=trial.grounds(withdrawal.spec, name),
                    hexes=[placement.hex] if placement.hex else [],
                )
