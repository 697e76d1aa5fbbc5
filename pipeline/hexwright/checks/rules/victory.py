"""Victory conditions, and a scenario's last turn."""

from collections.abc import Iterator

from hexwright.checks.policy import SAVE_FILE
from hexwright.checks.rules._clauses import MessageClause, state_number
from hexwright.checks.rules._runs import ScenarioRun
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.entries import Victory
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.values import ExactNumber, show_value, simplify
from hexwright.rules.victory import find_outright_result, find_standing


@check("won-at-start", "warning", Input.RULE, on=ScenarioRun)
def won_at_start(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """A scenario is won outright before anybody has moved.

    Mend the set-up or the scenario's `control`, or give the scenario victory conditions of its own.

    Example:
        == game.yaml
        victory:
          Campaign:
      -     outright: {Blue wins: any(units where side = Blue and in Arland)}
      +     outright: {Blue wins: any(units where side = Blue and in Korsk)}
    """
    scenario = run.scenario
    victory = run.rulebook.find_victory(scenario.name)
    if victory is None or run.is_in_progress:
        return
    state = run.timeline.make_state(scenario.start)
    try:
        result = find_outright_result(run.engine.evaluator, victory, state)
        if result:
            at = victory.origin.at("outright", result)
            yield found("{scenario} starts with '{result}'", at, scenario=scenario.name, result=result)
        find_standing(run.engine.evaluator, victory, state)
    except Undecidable as undecidable:
        run.note_unjudged(found, victory, undecidable.reason)


@check("victory-standing", "note", Input.SAVE, on=ScenarioRun)
def victory_standing(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """How a saved game stands by its victory conditions.

    It gives each side's points, the score, and the result if the game ended now.

    Example:
        $ hexwright check june.vsav --game .
        == june.vsav (a saved game of Sample)
        == game.yaml
        victory:
          Campaign: {points: {Army: count(units where side = this)}}
      + severity: {victory-standing: "off"}
    """
    scenario = run.scenario
    victory = run.rulebook.find_victory(scenario.name)
    if victory is None or not run.is_in_progress:
        return
    state = run.timeline.make_state(scenario.start)
    clauses = []
    for describe in (_describe_standing, _describe_outright_result):
        try:
            clauses += describe(run, victory, state)
        except Undecidable as undecidable:
            run.note_unjudged(found, victory, undecidable.reason)
    if not clauses:
        return
    message = MessageClause("on turn {turn}", turn=scenario.start)
    if last_turn := scenario.end or run.game.calendar.turns:
        message += MessageClause(" of {last_turn}", last_turn=last_turn)
    for place, clause in enumerate(clauses):
        message += MessageClause("; " if place else ", ") + clause
    yield found(message.wording, Source(SAVE_FILE), key=victory.name, **message.facts)


def _describe_standing(run: ScenarioRun, victory: Victory, state: TurnState) -> list[MessageClause]:
    points, score, level = find_standing(run.engine.evaluator, victory, state)
    clauses = []
    if points:
        clauses.append(
            MessageClause(
                "{points:; }",
                points=tuple(_describe_points(side, amounts) for side, amounts in points.items()),
                sides=tuple(points),
                totals=tuple(state_number(simplify(sum(amounts.values()))) for amounts in points.values()),
            )
        )
    if score is not None:
        clause = MessageClause("the score is {score}", score=state_number(score))
        clauses.append(clause + MessageClause(": {level}", level=level) if level else clause)
    return clauses


def _describe_points(side: str, amounts: dict[str, ExactNumber]) -> str:
    """A side's total, with what it is made of: Blue has 8 points (Cities 5, Losses 3)."""
    total = simplify(sum(amounts.values()))
    text = f"{side} has {show_value(total)} {'point' if total == 1 else 'points'}"
    parts = [f"{name} {show_value(amount)}" for name, amount in amounts.items() if amount]
    return f"{text} ({', '.join(parts)})" if parts else text


def _describe_outright_result(run: ScenarioRun, victory: Victory, state: TurnState) -> list[MessageClause]:
    result = find_outright_result(run.engine.evaluator, victory, state)
    return [MessageClause("the game ends outright: {outright}", outright=result)] if result else []
