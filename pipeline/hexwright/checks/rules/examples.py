"""Worked examples, run as tests."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from hexwright.checks.rules._clauses import MessageClause, state_number
from hexwright.checks.rules._explain import explain_failure
from hexwright.findings import CallError, Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.formats.words import fold
from hexwright.rules.combat.entries import Combat
from hexwright.rules.combat.odds import BattleSum, work_out_battle
from hexwright.rules.combat.setting import gather_battle
from hexwright.rules.combat.strengths import BattleEvaluator
from hexwright.rules.combat.wording import name_hits
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import ExampleBattle, WorkedExample
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.timeline import Timeline
from hexwright.rules.values import simplify
from hexwright.rules.victory import find_outright_result, find_standing


class _FalseClaim(NamedTuple):
    claim: str  # tells it from the example's others
    at: Source
    why: MessageClause
    hint: str | None = None


@check("failed-example", "error", Input.RULE, on=RuleEngine)
def failed_example(engine: RuleEngine, found: Check) -> Iterator[Finding]:
    """A worked example does not come out as it says.

    Either the rules as data differ from the rulebook, or the rulebook's example is wrong.

    Example:
        == game.yaml
        tables:
          Weather:
            by: {roll: 1 to 6}
      -     rows: {1 to 4: clear, 5 or more: mud}
      +     rows: {1 to 3: clear, 4 or more: mud}
        examples:
          A wet spring: {expect: Weather(4) = mud}
    """
    evaluator = engine.evaluator
    for name, (options, scenario) in engine.rules.examples.items():
        rulebook = engine.find_rulebook(options)
        example = rulebook.bind_example(name, scenario)
        if example is None:
            continue
        position = engine.make_position(scenario, example.given)
        position.phase = example.phase
        timeline = Timeline(rulebook, evaluator, position)
        state = timeline.make_state(example.turn or position.first_turn, keeps_units_in_place=True)
        failures = [*_try_expectations(evaluator, example, state), *_try_victory(evaluator, example, state)]
        if example.battle and rulebook.combat:
            failures += _try_battle(evaluator, rulebook.combat, example.battle, state)
        for claim, at, why, hint in failures:
            message = MessageClause("the example '{example}' fails: ", example=name) + why
            yield found(message.wording, at, key=f"{name} {claim}", hint=hint, **message.facts)


def _try_expectations(
    evaluator: Evaluator, example: WorkedExample, state: TurnState
) -> Iterator[_FalseClaim]:
    this = state.position.pieces_by_id.get(example.subject or "")
    if example.subject and this is None:
        why = MessageClause("{unit} is not in play", unit=example.subject)
        yield _FalseClaim("this", example.origin.at("this"), why)
        return
    for i, expectation in enumerate(example.expectations):
        try:
            if evaluator.evaluate(expectation.tree, state, this):
                continue
            why = explain_failure(evaluator, expectation.tree, state, this)
        except Undecidable as undecidable:
            why = _describe_unsettled(expectation.text, undecidable.reason)
        yield _FalseClaim(expectation.text, example.origin.at("expect", i), why)


def _try_victory(evaluator: Evaluator, example: WorkedExample, state: TurnState) -> Iterator[_FalseClaim]:
    if example.victory is None:
        return
    conditions, stated = example.victory
    at = example.origin.at("victory")
    try:
        result = find_outright_result(evaluator, conditions, state)
        result = result or find_standing(evaluator, conditions, state).level
    except Undecidable as undecidable:
        yield _FalseClaim("victory", at, _describe_unsettled("victory", undecidable.reason))
        return
    if result != stated:
        yield _FalseClaim("victory", at, _describe_difference("the result", result or "none", stated))


def _try_battle(
    evaluator: Evaluator, combat: Combat, battle: ExampleBattle, state: TurnState
) -> list[_FalseClaim]:
    """The first figure that differs, since the later ones follow from it."""
    at = battle.spec.at()
    try:
        setting = gather_battle(state.position, battle.sources, battle.target)
        summed = work_out_battle(BattleEvaluator(combat, evaluator, state, setting))
    except CallError as error:
        return [_FalseClaim("battle", at, _describe_unsettled("battle", str(error)))]
    except Undecidable as undecidable:
        return [_FalseClaim("battle", at, _describe_unsettled("battle", undecidable.reason))]
    return list(_compare_figures(battle, summed))[:1]


def _compare_figures(battle: ExampleBattle, summed: BattleSum) -> Iterator[_FalseClaim]:
    totals = {"attack": summed.attack.total, "defense": summed.defense.total, "roll": Fraction(summed.roll)}
    for key, stated in battle.totals.items():
        if not stated.allows(totals[key]):
            why = _describe_difference(f"the {key}", state_number(simplify(totals[key])), stated.text)
            yield _FalseClaim(key, stated.at, why, _list_causes(summed))
    column = summed.on_table.heading if summed.on_table else "none"
    if battle.spec.column and fold(battle.spec.column) != fold(column):
        why = _describe_difference("the column", column, battle.spec.column)
        yield _FalseClaim("column", battle.spec.at("column"), why, _list_causes(summed))
    for (key, result), stated in battle.chances.items():
        chances = _list_chances(summed, key)
        named = name_hits(int(result)) if summed.hits and result.isdecimal() else result
        chance = next((each for name, each in chances.items() if fold(name) == fold(named)), Fraction(0))
        if not stated.allows(chance):
            why = _describe_difference(f"the chance of {named}", str(chance), stated.text)
            hint = f"it can end in {', '.join(chances)}" if chances and not chance else None
            yield _FalseClaim(f"{key} {result}", stated.at, why, hint)


def _list_chances(summed: BattleSum, key: str) -> Mapping[str, Fraction]:
    """What `hexwright odds` gives under `chances` or `defender_chances`."""
    if summed.on_table:
        return summed.on_table.chances if key == "chances" else {}
    attackers, defenders = summed.hits
    fire = attackers if key == "chances" else defenders
    return {name_hits(count): chance for count, chance in fire.chances.items()}


def _list_causes(summed: BattleSum) -> str:
    """The terrain, features and modifiers that had an effect, since a wrong sum mostly lacks one."""
    effects = list(summed.effects)
    for unit in (*summed.attack.units, *summed.defense.units):
        effects += unit.effects
    causes = dict.fromkeys(f"{cause} ({effect})" for cause, effect in effects)
    return f"counted were {', '.join(causes)}" if causes else "no terrain and no modifier had any effect"


def _describe_difference(figure: str, value: int | str, stated: str) -> MessageClause:
    return MessageClause("{figure} is {value}, not {stated}", figure=figure, value=value, stated=stated)


def _describe_unsettled(condition: str, reason: str) -> MessageClause:
    return MessageClause("`{condition}` cannot be worked out: {reason}", condition=condition, reason=reason)
