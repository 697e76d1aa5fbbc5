"""Quicker trees for expressions that would measure or trace anew for each subject and each item.

A shortcut gives the same value as the tree that it stands for, or else it is undecidable. That tree is then
evaluated after all.
"""

from dataclasses import replace
from typing import NamedTuple

from hexwright.rules import tree
from hexwright.rules.evaluation.filter_plans import (
    find_near_test,
    is_personal,
    is_same_for_items,
    list_distance_ends,
    plan_filter,
)
from hexwright.rules.evaluation.traces import BACKWARDS, TRACES, Trace
from hexwright.rules.tree import Expression, expand_term
from hexwright.rules.value_types import HEX, NUMBER, REGION, TRUTH, UNIT

# The comparisons of a count that ask only whether there is any, or whether there is none.
_MEANS_ANY = ((">", 0), (">=", 1), ("!=", 0))
_MEANS_NONE = (("=", 0), ("<", 1), ("<=", 0))
# A ring holds few units if the one before it held none. No map outgrows the last.
_SEARCH_RADII = (1, 3, 8, 20, 60, 10_000)


class Shortcut(NamedTuple):
    quicker: Expression
    # It serves only where each of these, a thing or a list, is known to be in some hexes or in none.
    placed: tuple[Expression, ...] = ()


def find_shortcut(node: Expression) -> Shortcut | None:
    match node:
        case tree.FunctionCall(function="any", arguments=[items]):
            return _trace_to_all(items)
        case tree.Comparison(
            left=tree.FunctionCall(function="count") as count, right=tree.Constant() as number
        ):
            is_any = _trace_to_all(*count.arguments)
            if is_any and (node.op, number.value) in _MEANS_NONE:
                return is_any._replace(quicker=tree.Negation(TRUTH, is_any.quicker))
            return is_any if (node.op, number.value) in _MEANS_ANY else None
        case tree.ExtremeOver(op="min"):
            return _measure_to_nearest(node)
        case tree.FunctionCall(function="distance"):
            return _search_outwards(node)
        case tree.InRegion(region=tree.Surroundings(region=tree.HexesOf() as centers) as surroundings):
            return _look_near_subject(node.thing, centers.things, surroundings.radius)
    return None


def _trace_to_all(items: Expression) -> Shortcut | None:
    """One trace from all the items, for `any(items where this in trace(it))` or `… it in trace(this)`."""
    filtered = expand_term(items)
    if not isinstance(filtered, tree.Filtered) or filtered.type.item not in (UNIT, HEX):
        return None
    shared, (test, *other_tests) = plan_filter(filtered)
    if other_tests or not isinstance(test, tree.InRegion):
        return None
    call = expand_term(test.region)
    if not isinstance(call, tree.FunctionCall) or call.function not in TRACES:
        return None
    trace = Trace.of(call)
    if not isinstance(trace.sources, tree.HexesOf) or not is_same_for_items(trace.blocked, trace.limit):
        return None
    start, source = expand_term(test.thing), expand_term(trace.sources.things)
    all_items = tree.HexesOf(REGION, shared)
    arguments = tuple(all_items if argument is trace.sources else argument for argument in call.arguments)
    if isinstance(source, tree.ListItem) and is_same_for_items(start):
        return Shortcut(tree.InRegion(TRUTH, start, replace(call, arguments=arguments)), (start,))
    if isinstance(start, tree.ListItem) and source.type in (UNIT, HEX) and is_same_for_items(source):
        ends = tree.FunctionCall(REGION, BACKWARDS + call.function, arguments)
        return Shortcut(tree.InRegion(TRUTH, source, ends), (source,))
    return None


def _measure_to_nearest(node: tree.ExtremeOver) -> Shortcut | None:
    """`distance(items, this)`, for `min(items, distance(it, this))`."""
    for end, other in list_distance_ends(node.amount):
        if isinstance(end, tree.ListItem) and is_same_for_items(other):
            return Shortcut(tree.FunctionCall(NUMBER, "distance", (tree.HexesOf(REGION, node.items), other)))
    return None


def _search_outwards(node: tree.FunctionCall) -> Shortcut | None:
    """The distance to the nearest few, for such as `distance(this, friends where it != this)`."""
    for items, center in list_distance_ends(node):
        filtered = expand_term(items)
        if not isinstance(filtered, tree.Filtered) or filtered.type.item != UNIT or not is_personal(filtered):
            continue
        if not isinstance(center, tree.HexesOf) or not is_personal(center) or not is_same_for_items(center):
            continue
        shared, tests = plan_filter(filtered)
        # A list that is kept to the subject's surroundings is short already.
        if is_personal(shared) or any(map(find_near_test, tests)):
            continue
        nearest: Expression = tree.Constant(NUMBER, None)
        for radius in reversed(_SEARCH_RADII):
            around = tree.Surroundings(REGION, center, tree.Constant(NUMBER, radius))
            near = tree.Filtered(filtered.type, filtered, tree.InRegion(TRUTH, tree.ListItem(UNIT), around))
            gap = tree.FunctionCall(NUMBER, "distance", (center, tree.HexesOf(REGION, near)))
            nearest = tree.IfThenElse(NUMBER, tree.FunctionCall(TRUTH, "any", (near,)), gap, nearest)
        return Shortcut(nearest, (center.things, shared))
    return None


def _look_near_subject(thing: Expression, centers: Expression, radius: Expression) -> Shortcut | None:
    """A search round the subject, for such as `within 3 hexes of (friends where it != this)`."""
    filtered = expand_term(centers)
    if not isinstance(filtered, tree.Filtered) or not is_personal(filtered):
        return None
    if filtered.type.item != UNIT or not is_same_for_items(thing, radius):
        return None
    shared = plan_filter(filtered).items
    if is_personal(shared):
        return None
    around_item = tree.Surroundings(REGION, tree.HexesOf(REGION, tree.ListItem(UNIT)), radius)
    near = tree.Filtered(filtered.type, filtered, tree.InRegion(TRUTH, thing, around_item))
    return Shortcut(tree.FunctionCall(TRUTH, "any", (near,)), (thing, shared))
