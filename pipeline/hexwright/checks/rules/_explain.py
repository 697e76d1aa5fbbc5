"""Why a condition failed, in the words that it was written in."""

from typing import Any

from hexwright.checks.rules._clauses import MessageClause, state_number
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.tree import Comparison, Constant, Expression, LocationOf, list_conjuncts
from hexwright.rules.values import show_value


def explain_failure(
    evaluator: Evaluator, condition: Expression, state: TurnState, this: Any = None
) -> MessageClause:
    """The part of a false condition that does not hold, with the values that it compares."""
    failed = _find_failed_part(evaluator, condition, state, this)
    clause = MessageClause("`{condition}` does not hold", condition=failed.text)
    if not isinstance(failed, Comparison):
        return clause
    left, right = _strip_conversion(failed.left), _strip_conversion(failed.right)
    left_value = _state_value(evaluator, left, state, this)
    right_value = _state_value(evaluator, right, state, this)
    if left_value is not None and right_value is not None:
        return clause + MessageClause(
            " ({left} is {left_value}; {right} is {right_value})",
            left=left.text,
            left_value=left_value,
            right=right.text,
            right_value=right_value,
        )
    if left_value is not None:
        return clause + MessageClause(" ({left} is {left_value})", left=left.text, left_value=left_value)
    if right_value is not None:
        return clause + MessageClause(
            " ({right} is {right_value})", right=right.text, right_value=right_value
        )
    return clause


def _find_failed_part(evaluator: Evaluator, condition: Expression, state: TurnState, this: Any) -> Expression:
    """The first part of an `and` that is plainly false, or else the whole condition."""
    for part in list_conjuncts(condition):
        try:
            if part is condition or evaluator.evaluate(part, state, this) is False:
                return part
        except Undecidable:
            continue
    return condition


def _strip_conversion(side: Expression) -> Expression:
    """A side as it is written, where a place was turned into its hex to be compared."""
    return side.thing if isinstance(side, LocationOf) else side


def _state_value(evaluator: Evaluator, side: Expression, state: TurnState, this: Any) -> int | str | None:
    """The value of one side of a comparison, as a fact. None if it is unknown, or would tell nothing new."""
    # A region has no short form to show.
    if side.type.kind == "region":
        return None
    # The condition, which is quoted, already shows such a value.
    if isinstance(side, Constant) and (side.type.kind == "word" or not side.is_named):
        return None
    try:
        value = evaluator.evaluate(side, state, this)
    except Undecidable:
        return None
    if show_value(value).casefold() == side.text.casefold():
        return None
    if side.type.kind == "number" and value is not None:
        return state_number(value)
    return show_value(value)
