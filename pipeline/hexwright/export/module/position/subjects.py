"""What a rule is tried on in play: the pieces themselves, the hexes that they stand in, or a list."""

from collections.abc import Sequence
from typing import Any

from hexwright.board.location import Location
from hexwright.checks.rules._breaches import find_breach
from hexwright.export.module.translation.choices import Choice, combine
from hexwright.export.module.translation.code import Untranslatable
from hexwright.export.module.translation.lists import MOST_ITEMS, list_conditions
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import walk
from hexwright.export.module.translation.translator import Translator
from hexwright.model.game import Game
from hexwright.model.scenarios import Scenario
from hexwright.rules import tree
from hexwright.rules.entries import Rule
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.fields import BuiltInField, Dependency, StatusField
from hexwright.rules.values import show_value


def list_subjects(translator: Translator, rule: Rule) -> Sequence[Any] | None:
    """The subjects to go through, or None if the rule is tried on pieces or on the hexes that hold any."""
    reading = translator.reading
    fields = reading.engine.evaluator.fields
    match rule.subject_kind:
        case "unit" | "piece" | "arrival":
            return None
        case "nation":
            return list(reading.game.nations)
        case "side":
            return reading.game.sides
        case "hex" if rule.is_stacking:
            return None
        case "hex" | "place":
            subjects = _rule_out(
                translator, rule, fields.hexes if rule.subject_kind == "hex" else fields.places
            )
            if len(subjects) <= MOST_ITEMS:
                return subjects
            if rule.subject_kind == "hex" and _is_met_while_empty(translator, rule, subjects):
                return None
            raise Untranslatable(f"it would go through over {MOST_ITEMS} of them; a `when` could name fewer")
    return [None]


def _rule_out(translator: Translator, rule: Rule, subjects: Sequence[Any]) -> Sequence[Any]:
    """The subjects, less those to which the rule never applies."""
    for condition in list_conditions(rule.when.tree) if rule.when else ():
        every = Choice("Subject", tuple(subjects))
        applies = translator.foresee(condition, Scope(subject=every)) if len(subjects) > 1 else None
        if applies and applies.key == every.key:
            subjects = [subject for subject, holds in zip(subjects, applies.values, strict=True) if holds]
    return subjects


def _is_met_while_empty(translator: Translator, rule: Rule, hexes: Sequence[Location]) -> bool:
    """Whether a rule looks only at its hex and the stack there, and no hex breaks it without one."""
    if not rule.dependencies <= {Dependency.SCENARIO, Dependency.UNITS}:
        return False
    for formula in rule.formulas:
        for node in walk(formula.tree):
            if _looks_beyond_stack(node):
                return False
    reading = translator.reading
    state = TurnState(reading.find_position(reading.scenarios[0]), 1, {}, are_units_placed=True)
    try:
        return not any(find_breach(reading.engine.evaluator, rule, state, hex) for hex in hexes)
    except Undecidable:
        return False


def _looks_beyond_stack(node: tree.Expression) -> bool:
    if isinstance(node, tree.FieldValue):
        if isinstance(node.field, BuiltInField) and node.field.dependencies:
            return node.field.name != "stack" or not isinstance(node.owner, tree.RuleSubject)
        return isinstance(node.field, StatusField)
    return isinstance(node, tree.GameValue | tree.GivenNumber | tree.UnitById | tree.IncomeOf)


def name_subject(game: Game, subject: Any) -> str:
    return game.hex_name(subject) if isinstance(subject, Location) else show_value(subject)


def find_whether_in_force(translator: Translator, rule: Rule, subject: Choice | None) -> Choice:
    """Whether a rule is in force in the scenario, and the game has not waived it for this subject.

    A waiver counts if what it matches is sure to be in the finding. With no subject, that must be so for all.
    """
    game = translator.reading.game
    check = "overstacked" if rule.is_stacking else "broken-limit" if rule.count else "broken-rule"
    waivers = [
        one for one in game.policy.waivers if one.check == check and not one.file and not one.fingerprint
    ]

    def applies(scenario: Scenario, *subjects: Any) -> bool:
        message = f" breaks '{rule.name}', in {scenario.name}: "
        if subjects == (None,):
            message = f"{scenario.name} breaks '{rule.name}': "
        elif subjects:
            message = name_subject(game, *subjects) + message
        is_waived = any((waiver.match or "").casefold() in message.casefold() for waiver in waivers)
        return rule.applies_in(scenario.name) and not is_waived and game.policy.severities.get(check) != "off"

    return combine(applies, translator.scenario, *([subject] if subject else []))
