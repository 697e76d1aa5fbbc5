"""The least and the most that a number can be, as far as its typed tree tells."""

import functools
import math
from collections.abc import Iterable

from hexwright.model.game import Game
from hexwright.rules import tree
from hexwright.rules.domains import Interval
from hexwright.rules.tree import Expression

_ANY = Interval(-math.inf, math.inf)
_ZERO = Interval(0, 0)
_NOT_NEGATIVE = Interval(0, math.inf)


def estimate_bounds(number: Expression, game: Game) -> Interval:
    """An interval that holds every value. What a unit, a hex or a place has is taken not to be negative."""
    tracks = {track.name: Interval(track.least, track.most) for track in game.tracks}

    # Terms share their nodes.
    @functools.cache
    def estimate(node: Expression) -> Interval:
        match node:
            case tree.Constant():
                return Interval(node.value or 0, node.value or 0)
            case tree.GivenNumber():
                return tracks.get(node.name, _ANY)
            case (
                tree.GameValue()
                | tree.FieldValue()
                | tree.FunctionCall(function="count" | "distance" | "abs")
            ):
                return _NOT_NEGATIVE
            case tree.TermUse(meaning=part) | tree.ExtremeOver(amount=part):
                return estimate(part)
            case tree.Arithmetic():
                return _calculate(node.op, estimate(node.left), estimate(node.right))
            case tree.IfThenElse():
                return _cover([estimate(node.if_true), estimate(node.if_false)])
            case tree.FunctionCall():
                return _call(node.function, list(map(estimate, node.arguments)))
            case tree.SumOver():
                return _calculate("*", _NOT_NEGATIVE, estimate(node.amount))
            case tree.TableLookup():
                return _cover(map(estimate, node.results.values()))
            case tree.IncomeOf():
                total = _ZERO
                for payment in node.payments:
                    total = _calculate("+", total, _cover([_ZERO, estimate(payment.amount)]))
                return total
        return _ANY

    return estimate(number)


def _calculate(op: str, left: Interval, right: Interval) -> Interval:
    if op == "+":
        return Interval(left.low + right.low, left.high + right.high)
    if op == "-":
        return Interval(left.low - right.high, left.high - right.low)
    if op == "/":
        return _NOT_NEGATIVE if min(left.low, right.low) >= 0 else _ANY
    # No number of zeros adds up to anything, though Python makes infinity times zero no number at all.
    products = [x * y if x and y else 0 for x in left for y in right]
    return Interval(min(products), max(products))


def _call(function: str, arguments: list[Interval]) -> Interval:
    """The bounds of min, max, or one of the ways to round."""
    lows, highs = zip(*arguments, strict=True)
    if function == "min":
        return Interval(min(lows), min(highs))
    if function == "max":
        return Interval(max(lows), max(highs))
    low, high = _cover(arguments)
    return Interval(
        math.floor(low) if math.isfinite(low) else low, math.ceil(high) if math.isfinite(high) else high
    )


def _cover(intervals: Iterable[Interval]) -> Interval:
    lows, highs = zip(*intervals, strict=True)
    return Interval(min(lows), max(highs))
