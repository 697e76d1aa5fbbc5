"""Why a rule applied to nothing: by a slip, or only because play has not yet begun."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from hexwright.board.location import Location
from hexwright.checks.rules._foregone import list_nodes
from hexwright.model.pieces import PieceState
from hexwright.model.scenarios import Placement
from hexwright.rules import tree
from hexwright.rules.domains import HAIR, Interval
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Rule
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.fields import BuiltInField, StateField
from hexwright.rules.measures import measure
from hexwright.rules.tree import Expression, expand_term
from hexwright.rules.value_types import TRUTH
from hexwright.rules.values import GamePiece

_PIECE_SUBJECTS = ("unit", "arrival", "piece")
# What play changes in a piece, besides its face and what its type gives it.
_CHANGING_FIELDS = ("hex", "hidden", "facing", "facing direction", "arrival")


def waits_for_play(rule: Rule) -> bool:
    """Whether a rule says that it is for a game in progress."""
    return any(_names_play(test, wanted=True) for test in _list_tests(rule))


def may_apply_in_play(engine: RuleEngine, rule: Rule, state: TurnState) -> bool:
    """Whether some subject meets all those of a rule's conditions that play cannot change."""
    tests = _list_tests(rule)
    if any(isinstance(test, tree.GameValue) and test.field.name == "setting up" for test in tests):
        return False
    lasting = tuple(test for test in tests if not _may_change(test, rule))
    condition = tree.Junction(TRUTH, "and", lasting)
    for subject in _list_possible_subjects(engine, rule, waits_for_change=len(lasting) < len(tests)):
        try:
            if engine.evaluator.evaluate(condition, state, subject):
                return True
        except Undecidable:
            return True
    return False


def find_impossible_tests(engine: RuleEngine, rule: Rule, state: TurnState) -> list[str]:
    """One test of a rule's `when` or of a `where` in it that can never hold, or two that cannot together."""
    conditions = [rule.when.tree] if rule.when else []
    conditions += [node.condition for node in list_nodes(rule) if isinstance(node, tree.Filtered)]
    for condition in conditions:
        tests = tree.list_conjuncts(expand_term(condition))
        for test in tests:
            if _is_out_of_range(engine, test):
                return [test.text]
        for first, second in combinations(tests, 2):
            if _do_values_clash(first, second) or _do_regions_clash(engine, state, first, second):
                return [first.text, second.text]
    return []


def _list_tests(rule: Rule) -> list[Expression]:
    """All that must hold for a rule to apply."""
    tests = list(tree.list_conjuncts(expand_term(rule.when.tree))) if rule.when else []
    if rule.unless:
        exception = expand_term(rule.unless.tree)
        parts = (
            exception.parts if isinstance(exception, tree.Junction) and exception.op == "or" else [exception]
        )
        tests += [tree.Negation(TRUTH, part) for part in parts]
    return tests


def _names_play(condition: Expression, wanted: bool) -> bool:
    """Whether a condition may come out as `wanted` through the phase, or through the set-up being over."""
    match expand_term(condition):
        case tree.GameValue(field=field):
            return field.name == "phase" or (field.name == "setting up" and not wanted)
        case tree.Negation(part=part):
            return _names_play(part, not wanted)
        case tree.Junction(parts=parts):
            return any(_names_play(part, wanted) for part in parts)
        case tree.Comparison(left=left, right=right):
            return _names_play(left, wanted=False) or _names_play(right, wanted=False)
        case tree.OneOf(value=value):
            return _names_play(value, wanted=False)
    return False


def _may_change(test: Expression, rule: Rule) -> bool:
    measures = measure(test)
    if measures.dependencies:
        return True
    if rule.subject_kind not in _PIECE_SUBJECTS:
        return False
    for path in measures.subject_paths:
        field = path[0] if path else None
        if field is None or isinstance(field, StateField):
            return True
        if isinstance(field, BuiltInField) and field.name in _CHANGING_FIELDS:
            return True
    return False


def _list_possible_subjects(engine: RuleEngine, rule: Rule, waits_for_change: bool) -> Iterable[Any]:
    game, fields = engine.game, engine.evaluator.fields
    if rule.subject_kind in _PIECE_SUBJECTS:
        return _list_possible_pieces(engine, rule, waits_for_change)
    if not waits_for_change:
        return ()
    subjects: dict[str, Iterable[Any]] = {
        "hex": fields.hexes,
        "place": fields.places,
        "nation": game.nations,
        "side": game.sides,
    }
    return subjects.get(rule.subject_kind, [None])


def _list_possible_pieces(engine: RuleEngine, rule: Rule, waits_for_change: bool) -> Iterator[GamePiece]:
    """Each face of each unit. Unless the rule waits for a change anyway, only of those in some scenario."""
    units = set(engine.game.units.values()) if waits_for_change else set()
    # Nothing comes to be an arrival in play.
    for scenario in engine.game.scenarios if rule.subject_kind != "arrival" else ():
        units.update(placement.unit for placement in scenario.placements)
    for unit in units:
        if unit.piece_type.is_unit or rule.subject_kind != "unit":
            for steps_lost in range(len(unit.faces)):
                yield GamePiece(
                    Placement(unit, unit.origin, Location.off_map(""), state=PieceState(steps_lost))
                )


def _find_wanted_numbers(test: Expression) -> Interval | None:
    """The values of its left side for which a comparison with a number holds."""
    match test:
        case tree.Comparison(op=op, right=tree.Constant(value=number)) if test.right.type.kind == "number":
            return {
                "=": Interval(number, number),
                "<": Interval(-math.inf, number - HAIR),
                "<=": Interval(-math.inf, number),
                ">": Interval(number + HAIR, math.inf),
                ">=": Interval(number, math.inf),
            }.get(op)
    return None


def _are_apart(first: Interval | None, second: Interval | None) -> bool:
    return bool(first and second and (first.high < second.low or second.high < first.low))


def _is_out_of_range(engine: RuleEngine, test: Expression) -> bool:
    """Whether a test asks for a turn that the calendar lacks, or a value that a track cannot have."""
    game, possible = engine.game, None
    match test:
        case tree.Comparison(left=tree.GameValue(field=field)) if field.name == "turn":
            possible = Interval(1, game.calendar.turns or math.inf)
        case tree.Comparison(left=tree.GivenNumber(name=name)):
            possible = {track.name: Interval(track.least, track.most) for track in game.tracks}.get(name)
    return _are_apart(possible, _find_wanted_numbers(test))


def _do_values_clash(first: Expression, second: Expression) -> bool:
    """Whether two comparisons ask for different values of one thing."""
    if not isinstance(first, tree.Comparison) or not isinstance(second, tree.Comparison):
        return False
    if not first.left.text or first.left.text.casefold() != second.left.text.casefold():
        return False
    match first, second:
        case tree.Comparison(op="=", right=tree.Constant() as one), tree.Comparison(
            op="=", right=tree.Constant() as other
        ) if one.type.words and not first.left.type.may_be_several:
            return str(one.value).casefold() != str(other.value).casefold()
    return _are_apart(_find_wanted_numbers(first), _find_wanted_numbers(second))


def _do_regions_clash(engine: RuleEngine, state: TurnState, first: Expression, second: Expression) -> bool:
    """Whether two tests put one thing in two regions that never change, and that share no hex."""
    if not isinstance(first, tree.InRegion) or not isinstance(second, tree.InRegion):
        return False
    if first.thing.text.casefold() != second.thing.text.casefold() or len(engine.game.eras) > 1:
        return False
    regions = (first.region, second.region)
    if not all(map(_is_named_outright, regions)):
        return False
    these, those = (engine.evaluator.evaluate(region, state) for region in regions)
    return bool(these.isdisjoint(those))


def _is_named_outright(region: Expression) -> bool:
    match region:
        case tree.HexesOf(things=named) | tree.HomeTerritory(nations=named):
            return isinstance(named, tree.Constant)
    return isinstance(region, tree.Constant | tree.NamedRegion)
