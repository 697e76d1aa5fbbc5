"""The one evaluator of typed trees.

For speed, it turns each node into a closure, its runner, the first time that it is met.
"""

from collections.abc import Iterable
from typing import Any

from hexwright.model.game import Game
from hexwright.rules import tree
from hexwright.rules.evaluation import defined, lists, logic, regions, searches, traces
from hexwright.rules.evaluation import filter_plans as plans
from hexwright.rules.evaluation.field_readers import FieldReaders
from hexwright.rules.evaluation.memo import memoize
from hexwright.rules.evaluation.shortcuts import find_shortcut
from hexwright.rules.evaluation.state import Runner, TurnState
from hexwright.rules.fields import AnyField, BuiltInField
from hexwright.rules.measures import Measures, measure, measure_loop
from hexwright.rules.tree import Expression
from hexwright.rules.value_types import REGION
from hexwright.rules.values import Selection


class Evaluator:
    def __init__(self, game: Game) -> None:
        self.fields = FieldReaders(game)
        self._game = game
        self._runners: dict[Expression, Runner] = {}
        # For each runner that gives a unit's hex, the runner that gives the unit.
        self._units_of_hexes: dict[Runner, Runner] = {}

    def evaluate(self, node: Expression, state: TurnState, this: Any = None) -> Any:
        """The value of an expression on a turn, for the subject `this`. Raises Undecidable."""
        runner = self._runners.get(node) or self._compile(node)
        return runner(state, this, None)

    def _compile(self, node: Expression) -> Runner:
        """The node's runner. All uses of a term get the same one, and so share what it has worked out."""
        meaning = tree.expand_term(node)
        if meaning not in self._runners:
            if isinstance(meaning, tree.GivenNode):
                runner = self._compile_given(meaning)
            elif isinstance(meaning, tree.LogicNode):
                runner = self._compile_logic(meaning)
            elif isinstance(meaning, tree.ListNode):
                runner = self._memoize(self._compile_list(meaning), measure(meaning))
            elif isinstance(meaning, tree.RegionNode):
                runner = self._compile_region(meaning)
            else:
                runner = self._compile_defined(meaning)
            if shortcut := find_shortcut(meaning):
                guards = self._compile_all(tree.HexesOf(REGION, things) for things in shortcut.placed)
                runner = logic.make_shortcut(guards, self._compile(shortcut.quicker), runner)
            self._runners[meaning] = runner
        self._runners[node] = self._runners[meaning]
        return self._runners[node]

    def _compile_all(self, nodes: Iterable[Expression]) -> list[Runner]:
        return list(map(self._compile, nodes))

    def _compile_given(self, node: tree.GivenNode) -> Runner:
        match node:
            case tree.Constant(value=value):
                return lambda state, this, it: value
            case tree.RuleSubject():
                return _give_subject
            case tree.ListItem():
                return _give_item
            case tree.TableInput(place=place):
                return lambda state, inputs, it: inputs[place]
            case tree.GivenNumber():
                return defined.make_given_number(node.name)
            case tree.GameValue():
                read = self.fields.find(node.field)
                return lambda state, this, it: read(state, None)
            case tree.FieldValue():
                return self._make_field_runner(self._compile(node.owner), node.field)
            case tree.UnitById():
                return lists.make_unit_by_id(self._game.units[node.id])

    def _compile_logic(self, node: tree.LogicNode) -> Runner:
        match node:
            case tree.Junction():
                return logic.make_junction(node.op, self._compile_all(node.parts))
            case tree.Negation():
                return logic.make_negation(self._compile(node.part))
            case tree.IfThenElse():
                return logic.make_if(*self._compile_all([node.condition, node.if_true, node.if_false]))
            case tree.Comparison():
                left, right = self._compile(node.left), self._compile(node.right)
                return logic.make_comparison(node.op, left, right, (node.left.type, node.right.type))
            case tree.OneOf():
                choices = [(self._compile(choice), choice.type) for choice in node.choices]
                return logic.make_one_of(self._compile(node.value), node.value.type, choices)
            case tree.Arithmetic():
                return logic.make_arithmetic(node.op, self._compile(node.left), self._compile(node.right))
            case tree.FunctionCall():
                return self._compile_call(node)

    def _compile_call(self, node: tree.FunctionCall) -> Runner:
        if node.function == "any" and isinstance(items := tree.expand_term(*node.arguments), tree.Filtered):
            first_item = self._compile_filter(items, wants_one=True).run
            return self._memoize(lists.make_any(first_item), measure(node))
        if node.function.removeprefix(traces.BACKWARDS) in traces.TRACES:
            trace = traces.Trace.of(node)
            sources, blocked = self._compile_all([trace.sources, trace.blocked])
            limit = self._compile(trace.limit) if trace.limit else None
            return self._memoize(traces.make_trace(trace, sources, blocked, limit), measure(node))
        arguments = self._compile_all(node.arguments)
        match node.function:
            case "count":
                return lists.make_count(*arguments)
            case "any":
                return lists.make_any(*arguments)
            case "zoc":
                return self._memoize(regions.make_zone_of_control(*arguments), measure(node))
            case "distance":
                return regions.make_distance(*arguments)
            case "hexside":
                return regions.make_hexside(arguments, self.fields.name_features)
        return logic.make_numeric_call(node.function, arguments)

    def _compile_list(self, node: tree.ListNode) -> Runner:
        match node:
            case tree.Filtered():
                return self._compile_filter(node).run
            case tree.SumOver():
                items, amount = self._compile(node.items), self._compile(node.amount)
                return lists.make_sum(items, amount, measure(node.amount).work)
            case tree.ExtremeOver():
                items, amount = self._compile(node.items), self._compile(node.amount)
                return lists.make_extreme(node.op, items, amount, measure(node.amount).work)
            case tree.JoinedLists():
                return lists.make_joined_lists(node.op, self._compile(node.left), self._compile(node.right))

    def _compile_filter(self, node: tree.Filtered, wants_one: bool = False) -> lists.ListFilter:
        """A `where`, with the searches that can spare it from looking at every item."""
        items, tests = plans.plan_filter(node)
        condition = plans.join_tests(tests)
        key_tests: list[plans.KeyTest] = []
        near = once_near = None
        # A list that is a new one each time would have an index that serves only once.
        for test in () if measure(items).varies_by_item else tests:
            near_test = plans.find_near_test(test)
            if near_test is None:
                key_tests += plans.list_key_tests(test)
            elif near is None:
                near = self._compile_near_search(items, near_test)
                if others := [other for other in tests if other is not test]:
                    once_near = self._compile(plans.join_tests(others))
        return lists.ListFilter(
            items=self._compile(items),
            condition=self._compile(condition),
            work_per_item=measure(condition).work,
            searches=[self._compile_indexed_search(items, test) for test in key_tests],
            differs_by_subject=plans.is_personal(items),
            near=near,
            once_near=once_near,
            wants_one=wants_one,
        )

    def _compile_indexed_search(self, items: Expression, test: plans.KeyTest) -> searches.IndexedSearch:
        key, wanted = self._compile(test.key), self._compile(test.wanted)
        if test.is_folded:
            key, wanted = searches.make_folded(key), searches.make_folded(wanted)
        index = self._memoize(searches.make_index(self._compile(items), key), measure_loop(items, test.key))
        return searches.IndexedSearch(index, wanted, test.wants_several)

    def _compile_near_search(self, items: Expression, test: plans.NearTest) -> searches.NearSearch:
        radius = self._compile(test.radius)
        is_own = plans.is_of_item_alone(test.radius)
        index = searches.make_spot_index(
            self._compile(items), self._compile(test.spot), radius if is_own else None
        )
        measures = measure_loop(items, test.spot, test.radius) if is_own else measure_loop(items, test.spot)
        return searches.NearSearch(
            self._memoize(index, measures),
            self._compile(test.center),
            None if is_own else radius,
            test.is_strict,
            test.is_exact,
        )

    def _compile_region(self, node: tree.RegionNode) -> Runner:
        match node:
            case tree.NamedRegion():
                return regions.make_named_region(node.name)
            case tree.HexesByTurn():
                return regions.make_hexes_by_turn(node.eras)
            case tree.LocationOf():
                return regions.make_location(self._compile(node.thing))
            case tree.InRegion():
                return self._compile_in_region(node)
            case tree.HexesOf(things=things):
                runner = regions.make_hexes_of(self._compile(things), is_list=things.type.kind == "list")
            case tree.HomeTerritory(nations=nations):
                is_list = nations.type.kind == "list"
                runner = regions.make_home_territory(
                    self._compile(nations), is_list, node.with_boxes, self._game
                )
            case tree.JoinedRegions():
                runner = regions.make_joined_regions(node.op, self._compile_all(node.parts))
            case tree.Surroundings():
                runner = regions.make_surroundings(self._compile(node.region), self._compile(node.radius))
        # These four build a new set of hexes, which is worth keeping.
        return self._memoize(runner, measure(node))

    def _compile_in_region(self, node: tree.InRegion) -> Runner:
        thing, region = self._compile(node.thing), node.region
        is_inside = regions.make_in_region(thing, self._compile(region))
        measures = measure(region)
        # Hexes that serve only some subjects or items are not worth listing.
        if isinstance(region, tree.Surroundings) and (measures.subject_paths or measures.varies_by_item):
            centers, radius = self._compile(region.region), self._compile(region.radius)
            return regions.make_is_near(thing, centers, radius, is_inside)
        return is_inside

    def _compile_defined(self, node: tree.DefinedNode) -> Runner:
        match node:
            case tree.TermUse():
                return self._compile(node.meaning)
            case tree.TableLookup():
                results = {text: self._compile(result) for text, result in node.results.items()}
                arguments = list(self._compile_all(node.arguments))
                for place, (argument, input) in enumerate(
                    zip(node.arguments, node.table.inputs, strict=True)
                ):
                    if argument.type.label == "kind" and argument.type.may_be_several:
                        arguments[place] = defined.make_nearest_kind(arguments[place], input)
                return defined.make_lookup(node.table, results, arguments)
            case tree.Payment():
                is_due = self._memoize(self._compile(node.when), measure(node.when))
                return logic.make_if(is_due, self._compile(node.amount), lambda state, this, it: 0)
            case tree.IncomeOf():
                payments = {payment: self._compile(payment) for payment in node.payments}
                return defined.make_income(self._compile(node.who), node.who.type.kind, payments, self._game)
            case tree.Remainder():
                spent = defined.make_total(self._compile_all(node.choices))
                return logic.make_arithmetic("-", self._compile(node.total), spent)

    def _make_field_runner(self, owner: Runner, field: AnyField) -> Runner:
        """A runner for `owner.field`. If the owner is none, it gives none, or an empty list for a list."""
        read = self.fields.find(field)
        without_owner = Selection() if field.type.item else None
        if unit := self._units_of_hexes.get(owner):
            owner = regions.make_settled_hex(unit)

        def run(state: TurnState, this: Any, it: Any) -> Any:
            value = owner(state, this, it)
            return without_owner if value is None else read(state, value)

        if isinstance(field, BuiltInField) and (field.owner, field.name) == ("unit", "hex"):
            self._units_of_hexes[run] = owner
        return run

    def _memoize(self, compute: Runner, measures: Measures) -> Runner:
        """A runner that keeps its results, and shares them among subjects that are alike in what it reads."""
        subject_readers = []
        for path in measures.subject_paths:
            reader: Runner = _give_subject
            for field in path:
                reader = self._make_field_runner(reader, field)
            subject_readers.append(reader)
        return memoize(compute, measures, subject_readers)


def _give_subject(state: TurnState, this: Any, it: Any) -> Any:
    return this


def _give_item(state: TurnState, this: Any, it: Any) -> Any:
    return it
