"""Logic, arithmetic and comparison. Each takes checked code and gives checked code, or raises Mistake."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from hexwright.rules.syntax import Mistake
from hexwright.rules.values import NUMBER, TRUTH, Period, Type, Unknown, exact, fold, selection
from hexwright.rules.world import Code, Env, made_of

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# A month or a year is a span, so "before July" and "after July" both leave July out.
_DATE_ORDERS: dict[str, Callable[[Period, Period], bool]] = {
    "<": lambda a, b: a.last < b.first,
    "<=": lambda a, b: a.first <= b.last,
    ">": lambda a, b: a.first > b.last,
    ">=": lambda a, b: a.last >= b.first,
}
_MOST_BITS = 256


def junction(parts: Sequence[Code], decisive: bool) -> Code:
    """`or` if a true part decides it, `and` if a false one does. A part that decides outweighs a doubt."""
    runs = [part.run for part in parts]

    def run(env: Env, it: Any) -> bool:
        doubt = None
        for part in runs:
            try:
                if bool(part(env, it)) is decisive:
                    return decisive
            except Unknown as unknown:
                doubt = doubt or unknown.args[0]
        if doubt:
            raise Unknown(doubt)
        return not decisive

    return parts[0] if len(parts) == 1 else made_of(TRUTH, run, *parts)


def negation(part: Code) -> Code:
    run = part.run
    return made_of(TRUTH, lambda env, it: not run(env, it), part)


def choice(test: Code, yes: Code, no: Code) -> Code:
    type = common(yes.type, no.type)
    if type is None:
        raise Mistake(f"`then` gives {yes.type}, but `else` gives {no.type}")
    return made_of(type, lambda env, it: (yes if test.run(env, it) else no).run(env, it), test, yes, no)


def common(a: Type, b: Type) -> Type | None:
    """The type that holds values of both, if there is one."""
    if "none" in (a.kind, b.kind):
        return b if a.kind == "none" else a
    if a.kind != b.kind or (a.item and b.item and common(a.item, b.item) is None):
        return None
    if a.words is not None and b.words is not None and a.words != b.words:
        return Type(a.kind, {**b.words, **a.words}, label="word", open=a.open or b.open)
    return a


def arithmetic(op: str, a: Code, b: Code) -> Code:
    """An empty cell makes the result none."""
    apply = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}[op]

    def run(env: Env, it: Any) -> Any:
        x, y = a.run(env, it), b.run(env, it)
        if x is None or y is None:
            return None
        if op == "/" and not y:
            raise Unknown("it divides by zero")
        result = exact(apply(x, y))
        if result.numerator.bit_length() + result.denominator.bit_length() > _MOST_BITS:
            raise Unknown("its numbers grow too large")
        return result

    return made_of(NUMBER, run, a, b)


def joined(op: str, a: Code, b: Code) -> Code:
    """Two lists together, or one without the other."""

    def run(env: Env, it: Any) -> Any:
        x, y = a.run(env, it), b.run(env, it)
        env.world.position.spend(len(x) + len(y))
        if op == "+":
            maybe = None if None in (x.maybe, y.maybe) else (*x.maybe, *y.maybe)
            return selection(dict.fromkeys((*x, *y)), x.doubt or y.doubt, maybe)
        gone = set(y.certain())
        return selection((item for item in x if item not in gone), x.doubt, x.maybe)

    return made_of(a.type, run, a, b)


def comparison(op: str, a: Code, b: Code) -> Code:
    type = common(a.type, b.type)
    if type is None or type.kind == "list":
        hint = "count( ) gives the length of a list" if "list" in (a.type.kind, b.type.kind) else None
        raise Mistake(f"{a.type} cannot be compared with {b.type}", hint)
    left, right = a.run, b.run
    if op in ("=", "!="):
        same, wanted = _sameness(a.type, b.type), op == "="
        return made_of(TRUTH, lambda env, it: same(left(env, it), right(env, it)) is wanted, a, b)
    if type.kind not in ("number", "date"):
        raise Mistake(f"only numbers and dates have an order, and this is {type}")
    order: Callable[[Any, Any], bool] = (_DATE_ORDERS if type.kind == "date" else _ORDERS)[op]

    def run(env: Env, it: Any) -> bool:
        x, y = left(env, it), right(env, it)
        return x is not None and y is not None and order(x, y)

    return made_of(TRUTH, run, a, b)


def plainly_equal(a: Type, b: Type) -> bool:
    """Whether equal values are equal in Python too, so that they can be looked up."""
    return a.kind == b.kind != "date" and (a.kind != "word" or a.words is b.words)


def _sameness(a: Type, b: Type) -> Callable[[Any, Any], bool]:
    if plainly_equal(a, b) or "none" in (a.kind, b.kind):
        return operator.eq
    if a.kind == "date":
        return lambda x, y: x is y or bool(x and y and x.first <= y.last and y.first <= x.last)
    return lambda x, y: x is y or bool(x and y and fold(x) == fold(y))
