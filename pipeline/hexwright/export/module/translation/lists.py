"""The translation of lists. The engine counts pieces in play, and other things are gone through here."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import UNKNOWN, Choice, choose, fix, write_is
from hexwright.export.module.translation.code import (
    FALSE,
    Untranslatable,
    add_up,
    all_of,
    any_of,
    is_positive,
    negate,
    pick,
)
from hexwright.export.module.translation.counting import ItemCount, PieceList, Vicinity
from hexwright.export.module.translation.logic import add_amounts, select
from hexwright.export.module.translation.numbers import EngineNumber, WholeCode, as_number
from hexwright.export.module.translation.regions import as_region, spell_out
from hexwright.export.module.translation.scope import PieceFrame, Scope
from hexwright.export.module.translation.translating import ItemList, Translating, as_choice
from hexwright.export.module.translation.truths import (
    EngineCondition,
    Truth,
    as_truth,
    conjoin,
    disjoin,
    invert,
    settle,
)
from hexwright.rules import tree
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.values import Selection

# Each item is written out in the module, with all that is asked of it.
MOST_ITEMS = 600
# To tell which value some piece has, the pieces are counted once for each.
_MOST_SOUGHT_VALUES = 16
# Each is one call within another, and the engine's parser has only so much room.
_MOST_COMPARED = 40

AnyList = PieceList | ItemList


def as_list(value: Any) -> AnyList:
    if isinstance(value, PieceList | ItemList):
        return value
    lists = as_choice(value)
    known = {items: set(items) for items in lists.distinct if items is not UNKNOWN}
    everything = dict.fromkeys(item for items in known for item in items)
    if len(everything) > MOST_ITEMS:
        raise Untranslatable(f"it asks something that changes in play of more than {MOST_ITEMS} things")

    def has(items: Any, item: Any) -> bool:
        return item in known.get(items, ())

    members = {item: lists.map(has, item) for item in everything}
    return ItemList(members, write_is(lists, UNKNOWN))


def list_conditions(condition: tree.Expression) -> Iterator[tree.Expression]:
    """The parts of an `and`, with those of its terms and brackets too."""
    meaning = tree.expand_term(condition)
    if isinstance(meaning, tree.Junction) and meaning.op == "and":
        for part in meaning.parts:
            yield from list_conditions(part)
    else:
        yield meaning


def translate_filtered(work: Translating, node: tree.Filtered, scope: Scope) -> AnyList:
    conditions = list(list_conditions(node.condition))
    items = work.translate(node.items, scope)
    if isinstance(items, PieceList):
        return _filter_pieces(work, items, conditions, scope)
    # What Python can rule out need not be written out.
    for condition in conditions:
        narrowed = tree.Filtered(node.type, node.items, condition)
        if isinstance(items, Choice) and work.foresee(narrowed, scope):
            rest = [other for other in conditions if other is not condition]
            everything = tree.Junction(node.condition.type, "and", tuple(rest))
            return translate_filtered(work, tree.Filtered(node.type, narrowed, everything), scope)
    listed = as_list(items)
    assert isinstance(listed, ItemList)
    members = {}
    for item, is_member in listed.members.items():
        inside = replace(scope, item=fix(item))
        members[item] = conjoin([is_member, work.translate(node.condition, inside)])
    return listed._replace(members={item: test for item, test in members.items() if test != fix(False)})


def _filter_pieces(
    work: Translating, pieces: PieceList, conditions: Sequence[tree.Expression], scope: Scope
) -> PieceList:
    """A condition that says where the pieces are is met by looking only there."""
    others = []
    for condition in conditions:
        vicinity = (
            _find_vicinity(work, condition, scope) if pieces.is_on_map and not pieces.vicinity else None
        )
        if vicinity and work.counter.can_visit(vicinity, scope):
            pieces = pieces._replace(vicinity=vicinity)
            continue
        others.append(condition)
        if vicinity and scope.frame is None and pieces.bounds is None:
            pieces = pieces._replace(bounds=vicinity)
    return pieces.where(lambda frame: work.translate_all(others, scope.enter(frame)))


def _find_vicinity(work: Translating, condition: tree.Expression, scope: Scope) -> Vicinity | None:
    """Where a piece must be to meet the condition, if that is all that it asks."""
    if isinstance(condition, tree.InRegion) and _is_item(condition.thing) and _is_apart(condition.region):
        region = work.translate(condition.region, scope)
        if isinstance(region, Choice):
            return Vicinity(region)
        return region if isinstance(region, Vicinity) else None
    if isinstance(condition, tree.Comparison) and condition.op == "=":
        for own, other in ((condition.left, condition.right), (condition.right, condition.left)):
            if own.type.kind == "hex" and _is_item(own) and _is_apart(other):
                hex = as_choice(work.translate(other, scope))
                return None if UNKNOWN in hex.distinct else Vicinity(as_region(hex))
    return None


def _is_item(node: tree.Expression) -> bool:
    """Whether it is `it`, or the hex of that."""
    node = tree.expand_term(node)
    if isinstance(node, tree.LocationOf):
        return _is_item(node.thing)
    if isinstance(node, tree.FieldValue) and (node.field.owner, node.field.name) == ("unit", "hex"):
        return _is_item(node.owner)
    return isinstance(node, tree.ListItem)


def _is_apart(node: tree.Expression) -> bool:
    return Dependency.ITEM not in measure(node).dependencies


def translate_joined_lists(work: Translating, node: tree.JoinedLists, scope: Scope) -> Any:
    left, right = work.translate(node.left, scope), work.translate(node.right, scope)
    if isinstance(left, Choice) and isinstance(right, Choice):
        return work.look_up(node, [left, right])
    left, right = as_list(left), as_list(right)
    doubt = any_of(left.doubt, right.doubt)
    if node.op == "-":
        doubt = any_of(doubt, count_items(work, right, scope).may_be_more)
    if isinstance(left, ItemList) and isinstance(right, ItemList):
        members = dict(left.members)
        for item, is_right in right.members.items():
            is_left = members.get(item, fix(False))
            members[item] = (
                disjoin([is_left, is_right]) if node.op == "+" else conjoin([is_left, invert(is_right)])
            )
        return ItemList(members, doubt)
    if isinstance(left, PieceList) and isinstance(right, PieceList):
        return _join_pieces(work, node.op, left, right)._replace(doubt=doubt)
    if isinstance(right, ItemList) and not right.members:
        return left._replace(doubt=doubt)
    if isinstance(left, ItemList) and not left.members:
        return (right if node.op == "+" else left)._replace(doubt=doubt)
    raise Untranslatable("it joins pieces in play with those of the game's box")


def _join_pieces(work: Translating, op: str, left: PieceList, right: PieceList) -> PieceList:
    def is_member(pieces: PieceList, frame: PieceFrame) -> EngineCondition:
        whole = pieces if left.vicinity == right.vicinity else spell_out(work, pieces)
        return conjoin(whole.list_conditions(frame))

    if op == "-":
        return left.where(lambda frame: [invert(is_member(right, frame))])

    def list_either(frame: PieceFrame) -> list[EngineCondition]:
        return [disjoin([is_member(left, frame), is_member(right, frame)])]

    return PieceList(
        list_either,
        tuple(dict.fromkeys(left.windows + right.windows)),
        left.is_on_map and right.is_on_map,
        left.vicinity if left.vicinity == right.vicinity else None,
        is_open=any_of(left.is_open, right.is_open),
    )


def count_items(work: Translating, value: Any, scope: Scope) -> ItemCount:
    if isinstance(value, PieceList):
        return work.counter.count(value, scope)
    if isinstance(value, Choice):
        return ItemCount(as_number(value.map(lambda items: items if items is UNKNOWN else len(items))))
    items = as_list(value)
    assert isinstance(items, ItemList)
    truths = list(map(as_truth, items.members.values()))
    known = WholeCode(add_up(pick(truth.holds, "1", "0") for truth in truths), len(truths))
    undecided = add_up(pick(truth.doubt, "1", "0") for truth in truths)
    return ItemCount(EngineNumber(known, doubt=items.doubt), undecided)


def translate_any(work: Translating, value: Any, scope: Scope) -> EngineCondition:
    """One known item settles it, whatever else the list may hold."""
    count = count_items(work, value, scope)
    is_judged, has_one = negate(count.known.doubt), is_positive(count.known.top.code)
    has_none = all_of(negate(has_one), negate(count.may_be_more))
    return settle(Truth(all_of(is_judged, has_one), all_of(is_judged, has_none)))


def translate_sum(work: Translating, node: tree.SumOver, scope: Scope) -> EngineNumber | Choice:
    items = as_list(work.translate(node.items, scope))
    if isinstance(items, PieceList):
        return sum_over_pieces(
            work, items, lambda frame: work.translate(node.amount, scope.enter(frame)), scope
        )
    amounts = [as_number(fix(0))._replace(doubt=items.doubt)] if items.doubt != FALSE else []
    for item, is_member in items.members.items():
        amount = work.translate(node.amount, replace(scope, item=fix(item)))
        amounts.append(select(as_choice(is_member), {True: amount, False: fix(0)}))
    return add_amounts(amounts)


def sum_over_pieces(
    work: Translating, pieces: PieceList, find_amount: Callable[[PieceFrame], Any], scope: Scope
) -> EngineNumber:
    """The engine can only count, so the pieces are counted once for each binary digit of their amounts."""
    sample = _require_choice(find_amount(PieceFrame(scope.frame, pieces.is_on_map)))
    bottom = as_number(sample).bottom
    tops = {
        amount: int(amount * bottom.reach) for amount in sample.distinct if amount and amount is not UNKNOWN
    }

    def count_where(test: Callable[[Any], bool]) -> ItemCount:
        return work.counter.count(pieces.where(lambda frame: [find_amount(frame).map(test)]), scope)

    terms = []
    for sign in (1, -1):
        for digit in range(max(map(abs, tops.values()), default=0).bit_length()):
            having = {amount for amount, top in tops.items() if top * sign > 0 and abs(top) >> digit & 1}
            count = count_where(having.__contains__).known
            terms.append(EngineNumber(count.top.times(WholeCode.of(sign << digit)), bottom))
    has_unknown = is_positive(count_where(lambda amount: amount is UNKNOWN).known.top.code)
    doubt = any_of(work.counter.find_doubt(pieces, scope), has_unknown)
    return numbers.total(terms)._replace(doubt=doubt)


def translate_extreme(work: Translating, node: tree.ExtremeOver, scope: Scope) -> Any:
    items = as_list(work.translate(node.items, scope))
    if isinstance(items, PieceList):

        def rank(amounts: list[Any]) -> list[Any]:
            return sorted(amounts, reverse=node.op == "max")

        return seek_value(
            work, items, lambda frame: work.translate(node.amount, scope.enter(frame)), scope, rank
        )
    if len(items.members) > _MOST_COMPARED:
        raise Untranslatable(
            f"it takes the {node.op} of more than {_MOST_COMPARED} things that change in play"
        )
    amounts = []
    for item, is_member in items.members.items():
        amount = work.translate(node.amount, replace(scope, item=fix(item)))
        amounts.append(as_number(select(as_choice(is_member), {True: amount, False: fix(None)})))
    extreme = numbers.find_extreme(node.op, amounts)
    return extreme._replace(doubt=any_of(items.doubt, extreme.doubt))


def seek_value(
    work: Translating,
    pieces: PieceList,
    find_value: Callable[[PieceFrame], Any],
    scope: Scope,
    rank: Callable[[list[Any]], list[Any]] = list,
) -> Choice:
    """The first value, in the order that `rank` gives, that any of the pieces has. None if none has any."""
    sample = _require_choice(find_value(PieceFrame(scope.frame, pieces.is_on_map)))
    values = rank([one for one in sample.distinct if one is not None and one is not UNKNOWN])

    def write_any_has(value: Any) -> str:
        having = pieces.where(lambda frame: [as_choice(find_value(frame)).map(operator.eq, value)])
        return is_positive(work.counter.count(having, scope).known.top.code)

    found = {}
    for value in (UNKNOWN, *values):
        if (is_found := write_any_has(value)) != FALSE:
            found[value] = is_found
        if len(found) > _MOST_SOUGHT_VALUES:
            raise Untranslatable(f"it asks pieces for a value that can be over {_MOST_SOUGHT_VALUES} things")
    if (doubt := any_of(work.counter.find_doubt(pieces, scope), found.pop(UNKNOWN, FALSE))) != FALSE:
        found = {UNKNOWN: doubt, **found}
    key = str(len(found))
    for place, is_found in reversed(list(enumerate(found.values()))):
        key = pick(is_found, str(place), key)
    return choose(key, [*found, None])


def _require_choice(amount: Any) -> Choice:
    if isinstance(amount, EngineNumber):
        raise Untranslatable(
            "it adds up or compares, for each piece, a number that is itself counted in play"
        )
    return as_choice(amount)


NO_ITEMS = fix(Selection())
