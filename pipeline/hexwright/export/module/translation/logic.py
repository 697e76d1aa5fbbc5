"""The translation of conditions, arithmetic and tables."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import UNKNOWN, Choice, choose, combine, fix, write_is
from hexwright.export.module.translation.code import FALSE, TRUE, Untranslatable, add_up, negate, pick
from hexwright.export.module.translation.numbers import EngineNumber, as_number
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import Translating, as_choice, list_operands
from hexwright.export.module.translation.truths import EngineCondition, as_truth, conjoin, disjoin, invert
from hexwright.rules import tree
from hexwright.rules.tables import BandTable

# Less than the gap that a band such as "under 3" leaves before its end.
_SLIVER = Fraction(1, 10**30)


def translate_junction(work: Translating, node: tree.Junction, scope: Scope) -> EngineCondition:
    """A part that settles the matter spares those after it, even if they cannot be translated."""
    is_or = node.op == "or"
    parts = []
    for part in node.parts:
        condition = work.translate(part, scope)
        parts.append(invert(condition) if is_or else condition)
        fails = as_truth(parts[-1]).fails if scope.frame is None or _is_fixed(condition) else FALSE
        if fails == TRUE:
            break
        scope = scope.only_if(negate(fails))
    return invert(conjoin(parts)) if is_or else conjoin(parts)


def translate_if(work: Translating, test: tree.Expression, branches: Sequence[Any], scope: Scope) -> Any:
    """`branches` has the node for where the test holds, and that for where it does not."""
    outcome = as_choice(work.translate(test, scope))
    outcome = outcome.map(lambda value: value if value is UNKNOWN else bool(value))
    values = {}
    for case, branch in zip((True, False), branches, strict=True):
        if case in outcome.distinct:
            values[case] = work.translate(branch, scope.only_if(write_is(outcome, case)))
    return select(outcome, values)


def select(case: Choice, values: Mapping[Any, Any]) -> Any:
    """The value that goes with the case. A case that has none cannot be judged."""
    values = {key: values.get(key, fix(UNKNOWN)) for key in case.distinct}
    if case.is_fixed:
        return values[case.values[0]]
    if any(isinstance(value, EngineNumber) for value in values.values()):
        *others, last = values
        number = as_number(values[last])
        for key in others:
            number = numbers.pick_number(write_is(case, key), as_number(values[key]), number)
        return number
    places = {key: place for place, key in enumerate(values)}
    return combine(lambda key, *results: results[places[key]], case, *map(as_choice, values.values()))


def translate_calculation(work: Translating, node: tree.Expression, operands: Sequence[Any]) -> Any:
    """A node that only works on the values of its operands. The engine does it where Python cannot."""
    if not any(isinstance(operand, EngineNumber) for operand in operands):
        try:
            return work.look_up(node, operands)
        except Untranslatable:
            if any(operand.type.kind != "number" for operand in list_operands(node)):
                raise
    first, *others = all_numbers = list(map(as_number, operands))
    match node:
        case tree.Comparison():
            return numbers.compare(node.op, *all_numbers)
        case tree.OneOf():
            return disjoin(numbers.compare("=", first, other) for other in others)
        case tree.Arithmetic():
            return numbers.calculate(node.op, *all_numbers)
        case tree.FunctionCall(function="min" | "max" | "abs" | "round" | "round up" | "round down"):
            return numbers.call_function(node.function, all_numbers)
    raise Untranslatable(f"the module cannot work out `{node.text}`")


def translate_lookup(work: Translating, node: tree.TableLookup, scope: Scope) -> Any:
    """Python finds the row for each case of the inputs, and the engine works out that row's formula."""
    inputs = work.translate_all(node.arguments, scope)
    cases = []
    for place, value in enumerate(inputs):
        cases.append(find_band(node.table, place, value) if isinstance(value, EngineNumber) else value)
    texts = {text: tree.Constant(node.type, text) for text in node.results}
    written = work.look_up(dataclasses.replace(node, results=texts), cases)
    inside = Scope(inputs=tuple(inputs), frame=scope.frame, needed_if=scope.needed_if)
    results = {text: work.translate(node.results[text], inside) for text in written.distinct if text in texts}
    return select(written, results)


def find_band(table: BandTable, place: int, number: EngineNumber) -> Choice:
    """A number that is in just the same bands of one of a table's inputs."""
    starts: set[Any] = set()
    for row in table.rows:
        for interval in row.bands[place] if row.bands else ():
            starts.update((interval.low, interval.high + _SLIVER))
    cuts = sorted(start for start in starts if not math.isinf(start))
    below_all = cuts[0] - 1 if cuts else 0
    reached = add_up(pick(numbers.write_reaches(number, cut), "1", "0") for cut in cuts)
    key = pick(number.doubt, str(len(cuts) + 2), pick(number.is_none, str(len(cuts) + 1), reached))
    return choose(key, [below_all, *cuts, None, UNKNOWN])


def translate_payment(work: Translating, node: tree.Payment, scope: Scope) -> Any:
    return translate_if(work, node.when, (node.amount, tree.Constant(node.type, 0)), scope)


def translate_income(work: Translating, node: tree.IncomeOf, scope: Scope) -> Any:
    """All that is paid to a nation, or to a side and its nations."""
    who, kind = as_choice(work.translate(node.who, scope)), node.who.type.kind
    nations = work.reading.game.nations
    totals = {}
    for name in who.distinct:
        paid = []
        is_needed = scope.only_if(write_is(who, name))
        for payment in node.payments:
            for recipient in payment.recipients:
                is_own = (payment.recipient_kind, recipient) == (kind, name)
                is_of_side = (kind, payment.recipient_kind) == ("side", "nation") and nations[
                    recipient
                ].side == name
                if is_own or is_of_side:
                    inside = Scope(subject=fix(recipient), frame=scope.frame, needed_if=is_needed.needed_if)
                    paid.append(work.translate(payment, inside))
        if name is not UNKNOWN:
            totals[name] = add_amounts(paid)
    return select(who, totals)


def add_amounts(amounts: Sequence[Any]) -> EngineNumber | Choice:
    """Their sum, in which none counts for nothing."""
    fixed = [amount.values[0] for amount in amounts if _is_fixed(amount)]
    known = fix(UNKNOWN if UNKNOWN in fixed else sum(amount or 0 for amount in fixed))
    others = [numbers.count_none_as_zero(as_number(amount)) for amount in amounts if not _is_fixed(amount)]
    return numbers.total([as_number(known), *others]) if others else known


def _is_fixed(value: Any) -> bool:
    return isinstance(value, Choice) and value.is_fixed
