"""How to work out a `where` for thousands of subjects, without looking at every item for each of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexwright.rules import tree
from hexwright.rules.evaluation.logic import has_plain_equality
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.tree import Expression, expand_term
from hexwright.rules.value_types import HEX, REGION, TRUTH

# A game has only a few values of these kinds, however many units it has.
_FEW_VALUED = ("side", "nation", "truth", "region")


class FilterPlan(NamedTuple):
    """A list that many subjects share, and the tests that are left to make on its items."""

    items: Expression
    tests: tuple[Expression, ...]


class KeyTest(NamedTuple):
    """A condition that holds only where `key` equals `wanted`, or is one of those if there are several."""

    key: Expression
    wanted: Expression
    wants_several: bool = False
    is_folded: bool = False  # whether the two are words that may be spelt differently


class NearTest(NamedTuple):
    """A condition that holds just where an item's `spot` is within `radius` of the subject's `center`."""

    spot: Expression
    center: Expression  # a region
    radius: Expression  # the item's own, or else the same for all items
    is_strict: bool = False  # whether it must be nearer than that
    # If not, the condition may fail for a near item, and may hold for one to which there is no distance.
    is_exact: bool = True


def plan_filter(node: tree.Filtered) -> FilterPlan:
    """The same list, with the tests that do not depend on the subject made first, and then those that
    depend only on something like its side. What each stage leaves is then worked out once, and kept.
    """
    items, tests = expand_term(node.items), _list_tests(node.condition)
    while isinstance(items, tree.Filtered) and is_personal(items):
        tests = _list_tests(items.condition) + tests
        items = expand_term(items.items)
    if is_personal(items) or measure(items).varies_by_item:
        return FilterPlan(items, tuple(tests))
    stages: dict[int, list[Expression]] = {}
    for test in tests:
        stages.setdefault(_find_stage(test), []).append(test)
    *shared, last = sorted(stages)
    for stage in shared:
        items = tree.Filtered(node.type, items, join_tests(stages[stage]))
    return FilterPlan(items, tuple(stages[last]))


def join_tests(tests: Sequence[Expression]) -> Expression:
    return tests[0] if len(tests) == 1 else tree.Junction(TRUTH, "and", tuple(tests))


def is_personal(node: Expression) -> bool:
    """Whether it depends on the subject itself or on where that is, so that few subjects share its value."""
    return any(not path or path[-1].type.is_located for path in measure(node).subject_paths)


def is_of_item_alone(node: Expression) -> bool:
    measures = measure(node)
    uses = measures.dependencies
    return Dependency.ITEM in uses and Dependency.INPUTS not in uses and not measures.subject_paths


def is_same_for_items(*nodes: Expression | None) -> bool:
    return not any(node and measure(node).varies_by_item for node in nodes)


def list_key_tests(test: Expression) -> Iterator[KeyTest]:
    """The ways in which one index of the items could answer a test for many subjects."""
    candidates = []
    match test:
        case tree.InRegion():
            candidates = [KeyTest(tree.LocationOf(HEX, test.thing), test.region, wants_several=True)]
        case tree.Comparison(op="=", left=left, right=right):
            is_plain = has_plain_equality(left.type, right.type)
            if is_plain or all(side.type.words and not side.type.may_be_several for side in (left, right)):
                candidates = [
                    KeyTest(left, right, is_folded=not is_plain),
                    KeyTest(right, left, is_folded=not is_plain),
                ]
    for candidate in candidates:
        wanted = measure(candidate.wanted)
        is_of_subject = Dependency.ITEM not in wanted.dependencies and wanted.subject_paths
        if is_of_subject and is_of_item_alone(candidate.key):
            yield candidate


def find_near_test(test: Expression) -> NearTest | None:
    """The test as one of nearness, be it `within 3 hexes of this`, the other way round, or by `distance`."""
    for near in _list_near_readings(test):
        has_usable_radius = is_of_item_alone(near.radius) or is_same_for_items(near.radius)
        is_from_subject = is_personal(near.center) and is_same_for_items(near.center)
        if (
            has_usable_radius
            and is_from_subject
            and near.spot.type.is_located
            and is_of_item_alone(near.spot)
        ):
            return near
    return None


def list_distance_ends(node: Expression) -> Iterator[tuple[Expression, Expression]]:
    """For a `distance`, each end that is one thing or a list, with the region at the other end."""
    call = expand_term(node)
    if isinstance(call, tree.FunctionCall) and call.function == "distance":
        for end, other in (call.arguments, reversed(call.arguments)):
            if isinstance(end, tree.HexesOf):
                yield end.things, other


def _list_near_readings(test: Expression) -> Iterator[NearTest]:
    match test:
        case tree.InRegion(thing=thing, region=tree.Surroundings(region=center, radius=radius)):
            yield NearTest(thing, center, radius)
            if isinstance(center, tree.HexesOf):
                yield NearTest(center.things, tree.HexesOf(REGION, thing), radius)
        case tree.Comparison(op="<" | "<=" | ">" | ">=", left=distance, right=radius):
            if test.op in (">", ">="):
                distance, radius = radius, distance
            for spot, center in list_distance_ends(distance):
                yield NearTest(spot, center, radius, is_strict=test.op in ("<", ">"))
        case tree.Comparison(op="=", left=left, right=right):
            yield from _list_bounds(left, right)
            yield from _list_bounds(right, left)
        # This is how `all(enemies, distance(this, it) > 2)` is bound.
        case tree.Negation(part=tree.Comparison(op=">" | ">=", left=distance, right=radius)):
            yield from _list_bounds(distance, radius)
        case tree.Negation(part=tree.Comparison(op="<" | "<=", left=radius, right=distance)):
            yield from _list_bounds(distance, radius)


def _list_bounds(distance: Expression, radius: Expression) -> Iterator[NearTest]:
    """The readings of a condition that fails wherever the distance is more than the radius."""
    # Any other radius might be none, and so bound nothing.
    if isinstance(radius, tree.Constant) and radius.value is not None:
        for spot, center in list_distance_ends(distance):
            yield NearTest(spot, center, radius, is_exact=False)


def _list_tests(condition: Expression) -> list[Expression]:
    """All the parts that `and` joins, through brackets and terms."""
    parts = tree.list_conjuncts(expand_term(condition))
    if len(parts) == 1:
        return list(parts)
    tests = []
    for part in parts:
        tests += _list_tests(part)
    return tests


def _find_stage(test: Expression) -> int:
    """0 for a test that all subjects share, 1 for one that many do, and 2 for any other."""
    measures = measure(test)
    if is_personal(test) or Dependency.INPUTS in measures.dependencies:
        return 2
    if not measures.subject_paths:
        return 0
    is_few_valued = all(path[-1].type.kind in _FEW_VALUED for path in measures.subject_paths)
    # With an index, each of many corps costs only as much as it has units.
    return 1 if is_few_valued or any(list_key_tests(test)) else 2
