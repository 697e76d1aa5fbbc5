"""Runners for logic, comparison and arithmetic, made from the runners of their parts.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from hexwright.model.maps import split_terrain
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import Runner, TurnState
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.value_types import ValueType
from hexwright.rules.values import ExactNumber, Period, simplify

_ARITHMETIC: dict[str, Callable[[Any, Any], ExactNumber]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
_NUMERIC_FUNCTIONS: dict[str, Callable[..., ExactNumber]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "round down": math.floor,
    "round up": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
}
_NUMBER_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# A month or a year is a span, so "before July" and "after July" both leave July out.
_DATE_ORDERS: dict[str, Callable[[Period, Period], bool]] = {
    "<": lambda left, right: left.last < right.first,
    "<=": lambda left, right: left.first <= right.last,
    ">": lambda left, right: left.first > right.last,
    ">=": lambda left, right: left.last >= right.first,
}
# Far more than any game needs. Terms that square a number could otherwise fill the memory.
_MOST_BITS = 256


def make_junction(op: str, parts: Sequence[Runner]) -> Runner:
    """`and` or `or`. A part that decides the matter outweighs one that is undecidable."""
    # One true part settles an `or`, and one false part an `and`.
    decisive = op == "or"

    def run(state: TurnState, this: Any, it: Any) -> bool:
        doubt = None
        for part in parts:
            try:
                if bool(part(state, this, it)) is decisive:
                    return decisive
            except Undecidable as undecidable:
                doubt = doubt or undecidable.reason
        if doubt:
            raise Undecidable(doubt)
        return not decisive

    return run


def make_negation(part: Runner) -> Runner:
    return lambda state, this, it: not part(state, this, it)


def make_if(condition: Runner, if_true: Runner, if_false: Runner) -> Runner:
    def run(state: TurnState, this: Any, it: Any) -> Any:
        if condition(state, this, it):
            return if_true(state, this, it)
        return if_false(state, this, it)

    return run


def make_shortcut(guards: Sequence[Runner], quicker: Runner, usual: Runner) -> Runner:
    """A runner that goes the usual way only if the quicker one, or any of the guards, is undecidable."""

    def run(state: TurnState, this: Any, it: Any) -> Any:
        try:
            for guard in guards:
                guard(state, this, it)
            return quicker(state, this, it)
        except Undecidable:
            return usual(state, this, it)

    return run


def make_comparison(op: str, left: Runner, right: Runner, types: tuple[ValueType, ValueType]) -> Runner:
    """A runner that compares two sides of these `types`. None is neither above nor below anything."""
    # This is by far the commonest comparison, and is quicker without a call.
    if op == "=" and has_plain_equality(*types):
        return lambda state, this, it: left(state, this, it) == right(state, this, it)
    if op in ("=", "!="):
        are_equal, wanted = _choose_equality(*types), op == "="
        return lambda state, this, it: are_equal(left(state, this, it), right(state, this, it)) is wanted
    are_dates = any(type.kind == "date" for type in types)
    are_in_order: Callable[[Any, Any], bool] = _DATE_ORDERS[op] if are_dates else _NUMBER_ORDERS[op]

    def run(state: TurnState, this: Any, it: Any) -> bool:
        x, y = left(state, this, it), right(state, this, it)
        return x is not None and y is not None and are_in_order(x, y)

    return run


def make_one_of(value: Runner, type: ValueType, choices: Sequence[tuple[Runner, ValueType]]) -> Runner:
    """Whether a value equals any of the choices. As with `or`, one that does outweighs an undecidable one."""
    comparisons = [(choice, _choose_equality(type, choice_type)) for choice, choice_type in choices]

    def run(state: TurnState, this: Any, it: Any) -> bool:
        actual = value(state, this, it)
        doubt = None
        for choice, are_equal in comparisons:
            try:
                if are_equal(actual, choice(state, this, it)):
                    return True
            except Undecidable as undecidable:
                doubt = doubt or undecidable.reason
        if doubt:
            raise Undecidable(doubt)
        return False

    return run


def has_plain_equality(left: ValueType, right: ValueType) -> bool:
    """Whether equal values of these types are equal in Python too, so that they can be looked up."""
    if left.kind != right.kind or left.kind == "date" or left.may_be_several or right.may_be_several:
        return False
    # Two columns may spell one word in two ways.
    return left.kind != "word" or left.words is right.words


def make_arithmetic(op: str, left: Runner, right: Runner) -> Runner:
    """A runner for exact arithmetic. It gives none if either side is none."""
    calculate = _ARITHMETIC[op]

    def run(state: TurnState, this: Any, it: Any) -> ExactNumber | None:
        x, y = left(state, this, it), right(state, this, it)
        if x is None or y is None:
            return None
        if op == "/" and y == 0:
            raise Undecidable("it divides by zero")
        result = simplify(calculate(x, y))
        if result.numerator.bit_length() + result.denominator.bit_length() > _MOST_BITS:
            raise Undecidable("its numbers grow too large")
        return result

    return run


def make_numeric_call(function: str, arguments: Sequence[Runner]) -> Runner:
    calculate = _NUMERIC_FUNCTIONS[function]

    def run(state: TurnState, this: Any, it: Any) -> ExactNumber | None:
        numbers = [argument(state, this, it) for argument in arguments]
        return None if None in numbers else calculate(*numbers)

    return run


def _choose_equality(left: ValueType, right: ValueType) -> Callable[[Any, Any], bool]:
    """The function that tells whether values of these types are equal. Dates are if they overlap."""
    if has_plain_equality(left, right) or "none" in (left.kind, right.kind):
        return operator.eq
    if left.may_be_several or right.may_be_several:
        return _share_a_word
    return _do_periods_overlap if left.kind == "date" else _are_one_word


def _do_periods_overlap(x: Period | None, y: Period | None) -> bool:
    if x is None or y is None:
        return x is y
    return x.first <= y.last and y.first <= x.last


def _are_one_word(x: str | None, y: str | None) -> bool:
    if x is None or y is None:
        return x is y
    return fold_identifier(x) == fold_identifier(y)


def _share_a_word(x: str | None, y: str | None) -> bool:
    if x is None or y is None:
        return x is y
    words = {fold_identifier(word) for word in split_terrain(x)}
    return any(fold_identifier(word) in words for word in split_terrain(y))
