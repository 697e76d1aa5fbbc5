"""Exact numbers that the engine works out, as one whole number over another.

The engine's own division rounds, and its fractions are floats, so neither is used.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from hexwright.export.module.translation.choices import UNKNOWN, Choice, write_integer, write_test
from hexwright.export.module.translation.code import (
    FALSE,
    TRUE,
    Untranslatable,
    add_up,
    all_of,
    any_of,
    negate,
    pick,
)
from hexwright.export.module.translation.truths import Truth

LARGEST_INT = 2**31 - 1
_LARGEST_LONG = 2**63 - 1
_SIGNS = {"=": "==", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


class WholeCode(NamedTuple):
    """Code for a whole number, and how far from 0 that can be, so that it never overflows unseen."""

    code: str
    reach: int

    @classmethod
    def of(cls, number: int) -> "WholeCode":
        digits = f"{number}L" if _check_reach(abs(number)) > LARGEST_INT else str(number)
        return cls(f"({digits})" if number < 0 else digits, abs(number))

    @property
    def fixed(self) -> int | None:
        """The number, if it is known already and is not below 0."""
        return int(self.code) if self.code.isdecimal() else None

    def times(self, other: "WholeCode") -> "WholeCode":
        if self.fixed is not None and other.fixed is not None:
            return WholeCode.of(self.fixed * other.fixed)
        if self.fixed == 1 or other.fixed == 0:
            return other
        if other.fixed == 1 or self.fixed == 0:
            return self
        reach = _check_reach(self.reach * other.reach)
        return WholeCode(f"({self._widen(reach)} * {other.code})", reach)

    def _widen(self, reach: int) -> str:
        return f"(1L * {self.code})" if reach > LARGEST_INT >= self.reach else self.code


ONE = WholeCode("1", 1)


class EngineNumber(NamedTuple):
    top: WholeCode
    bottom: WholeCode = ONE  # always above 0
    is_none: str = FALSE
    doubt: str = FALSE  # code for whether it cannot be judged


def as_number(value: EngineNumber | Choice) -> EngineNumber:
    if isinstance(value, EngineNumber):
        return value
    known = value.map(lambda number: 0 if number is None or number is UNKNOWN else number)
    bottom = math.lcm(*(number.denominator for number in known.distinct))
    tops = known.map(lambda number: int(number * bottom))
    return EngineNumber(
        WholeCode(write_integer(tops), max(map(abs, tops.distinct))),
        WholeCode.of(bottom),
        write_test(value, lambda number: number is None),
        write_test(value, lambda number: number is UNKNOWN),
    )


def total(numbers: Sequence[EngineNumber]) -> EngineNumber:
    """Their sum, which is none if any is."""
    tops, bottom = _align(numbers)
    reach = _check_reach(sum(top.reach for top in tops))
    top = WholeCode(add_up(top._widen(reach) for top in tops if top.fixed != 0), reach)
    return _derive(numbers, top, bottom)


def calculate(op: str, left: EngineNumber, right: EngineNumber) -> EngineNumber:
    """`op` is +, -, * or /. A division by 0 cannot be judged."""
    if op in "+-":
        return total([left, right if op == "+" else right._replace(top=right.top.times(WholeCode.of(-1)))])
    if op == "*":
        return _derive([left, right], left.top.times(right.top), left.bottom.times(right.bottom))
    top = left.top.times(right.bottom)
    if right.top.fixed:
        return _derive([left, right], top, left.bottom.times(right.top))
    divisor = right.top.code
    sign = WholeCode(pick(f"({divisor} < 0)", "(-1)", "1"), 1)
    size = WholeCode(f"Math.max(1, Math.abs({divisor}))", max(1, right.top.reach))
    quotient = _derive([left, right], top.times(sign), left.bottom.times(size))
    return quotient._replace(
        doubt=any_of(quotient.doubt, all_of(negate(quotient.is_none), f"({divisor} == 0)"))
    )


def call_function(function: str, numbers: Sequence[EngineNumber]) -> EngineNumber:
    """min, max, abs, round, round up or round down."""
    if function in ("min", "max"):
        tops, bottom = _align(numbers)
        code = reduce(lambda a, b: f"Math.{function}({a}, {b})", (top.code for top in tops))
        return _derive(numbers, WholeCode(code, max(top.reach for top in tops)), bottom)
    [number] = numbers
    if function == "abs":
        return number._replace(top=number.top._replace(code=f"Math.abs({number.top.code})"))
    if number.bottom == ONE:
        return number
    if function == "round":
        number = total([number, EngineNumber(ONE, WholeCode.of(2))])
    sign = "-" if function == "round up" else ""
    code = f"({sign}Math.floorDiv({sign}{number.top.code}, {number.bottom.code}))"
    return number._replace(top=number.top._replace(code=code), bottom=ONE)


def find_extreme(function: str, numbers: Sequence[EngineNumber]) -> EngineNumber:
    """The min or the max of those that are not none. It is none if all are."""
    tops, bottom = _align(numbers)
    reach = max((top.reach for top in tops), default=0)
    code = beyond = WholeCode.of(reach if function == "min" else -reach).code
    for number, top in zip(numbers, tops, strict=True):
        code = f"Math.{function}({code}, {pick(number.is_none, beyond, top.code)})"
    is_none = all_of(*(number.is_none for number in numbers))
    return EngineNumber(
        WholeCode(code, reach), bottom, is_none, any_of(*(number.doubt for number in numbers))
    )


def compare(op: str, left: EngineNumber, right: EngineNumber) -> Truth:
    """None equals only none, and is neither above nor below a number."""
    if op == "!=":
        equal = compare("=", left, right)
        return Truth(equal.fails, equal.holds)
    (x, y), _bottom = _align([left, right])
    holds = all_of(negate(left.is_none), negate(right.is_none), f"({x.code} {_SIGNS[op]} {y.code})")
    if op == "=":
        holds = any_of(all_of(left.is_none, right.is_none), holds)
    return Truth.of(holds, any_of(left.doubt, right.doubt))


def pick_number(condition: str, if_true: EngineNumber, if_false: EngineNumber) -> EngineNumber:
    (first, second), bottom = _align([if_true, if_false])
    return EngineNumber(
        WholeCode(pick(condition, first.code, second.code), max(first.reach, second.reach)),
        bottom,
        pick(condition, if_true.is_none, if_false.is_none),
        pick(condition, if_true.doubt, if_false.doubt),
    )


def count_none_as_zero(number: EngineNumber) -> EngineNumber:
    top = number.top._replace(code=pick(number.is_none, "0", number.top.code))
    return number._replace(top=top, is_none=FALSE)


def write_reaches(number: EngineNumber, least: Fraction | float) -> str:
    """Code for whether a number is at least this, which may lie a hair above or below a plain fraction."""
    if math.isinf(least):
        return TRUE if least < 0 else FALSE
    near = Fraction(least).limit_denominator(LARGEST_INT)
    bound = EngineNumber(WholeCode.of(near.numerator), WholeCode.of(near.denominator))
    return compare(">" if least > near else ">=", EngineNumber(number.top, number.bottom), bound).holds


def _align(numbers: Sequence[EngineNumber]) -> tuple[list[WholeCode], WholeCode]:
    """Their tops over one bottom."""
    fixed = WholeCode.of(math.lcm(*(number.bottom.fixed or 1 for number in numbers)))
    varying = list(dict.fromkeys(number.bottom for number in numbers if not number.bottom.fixed))
    tops = []
    for number in numbers:
        top = number.top.times(WholeCode.of(fixed.reach // (number.bottom.fixed or 1)))
        tops.append(reduce(WholeCode.times, (other for other in varying if other != number.bottom), top))
    return tops, reduce(WholeCode.times, varying, fixed)


def _derive(sources: Sequence[EngineNumber], top: WholeCode, bottom: WholeCode) -> EngineNumber:
    """A number that is none, or in doubt, if any of its sources is."""
    is_none = any_of(*(source.is_none for source in sources))
    return EngineNumber(top, bottom, is_none, any_of(*(source.doubt for source in sources)))


def _check_reach(reach: int) -> int:
    if reach > _LARGEST_LONG:
        raise Untranslatable("its numbers grow too large")
    return reach
