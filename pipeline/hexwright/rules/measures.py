"""What an expression depends on, and how large it is, worked out from its typed tree."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hexwright.rules import tree
from hexwright.rules.fields import AnyField, BuiltInField, Dependency, StatusField
from hexwright.rules.tree import Expression

# The fields that lead from `this` to a value: `this.nation.side`. With none, it is `this` itself.
SubjectPath = tuple[AnyField, ...]

# Evaluating this many nodes takes about as long as looking at one item of a list does.
_NODES_PER_STEP = 20


class Measures(NamedTuple):
    """What an expression depends on, and its size and depth with its terms and tables written out."""

    dependencies: frozenset[Dependency] = frozenset()
    # All that it reads of `this`, so that subjects which are alike in these share its value.
    subject_paths: tuple[SubjectPath, ...] = ()
    size: int = 1  # in nodes
    depth: int = 1

    @property
    def work(self) -> int:
        """How many steps one evaluation counts for. Terms can make a short line very long."""
        return 1 + self.size // _NODES_PER_STEP

    @property
    def varies_by_item(self) -> bool:
        """Whether it may differ between two evaluations for one subject on one turn."""
        return Dependency.ITEM in self.dependencies or Dependency.INPUTS in self.dependencies

    def with_dependencies(self, *more: Dependency) -> "Measures":
        return self._replace(dependencies=self.dependencies.union(more))

    def without_dependency(self, dependency: Dependency) -> "Measures":
        return self._replace(dependencies=self.dependencies - {dependency})


# Terms share their nodes, so without this a few lines could take years to measure.
_MEASURED: WeakKeyDictionary[Expression, Measures] = WeakKeyDictionary()


def measure(node: Expression) -> Measures:
    measures = _MEASURED.get(node)
    if measures is None:
        measures = _MEASURED[node] = _measure_anew(node)
    return measures


def measure_loop(items: Expression, *body: Expression) -> Measures:
    """The measures of evaluating `body` for each of `items`. No `it` from outside reaches the body."""
    return _combine([measure(items), *(measure(part).without_dependency(Dependency.ITEM) for part in body)])


def _measure_anew(node: Expression) -> Measures:
    """The measures of a node, from those of its parts."""
    match node:
        case tree.RuleSubject():
            return Measures(subject_paths=((),))
        case tree.HomeTerritory():
            return _combine([measure(node.nations)]).with_dependencies(Dependency.REGIONS)
        case tree.TermUse():
            return measure(node.meaning)
        case tree.FieldValue():
            return _measure_field(node)
        case tree.Filtered():
            return measure_loop(node.items, node.condition)
        case tree.SumOver() | tree.ExtremeOver():
            return measure_loop(node.items, node.amount)
        case tree.TableLookup():
            return _combine([*map(measure, node.arguments), _measure_results(node.results.values())])
        case tree.IncomeOf():
            # A payment's `this` is its recipient, and not the subject of the expression that asks.
            payments = [measure(payment)._replace(subject_paths=()) for payment in node.payments]
            return _combine([measure(node.who), *payments])
    if (dependencies := _find_leaf_dependencies(node)) is not None:
        return Measures(frozenset(dependencies))
    return _combine(map(measure, _list_operands(node)))


def _list_operands(node: Expression) -> tuple[Expression, ...]:
    """The parts of a node that depends on nothing but its parts."""
    match node:
        case tree.Comparison() | tree.Arithmetic() | tree.JoinedLists():
            return node.left, node.right
        case tree.Junction() | tree.JoinedRegions():
            return node.parts
        case tree.Negation(part=part) | tree.LocationOf(thing=part) | tree.HexesOf(things=part):
            return (part,)
        case tree.IfThenElse():
            return node.condition, node.if_true, node.if_false
        case tree.OneOf():
            return node.value, *node.choices
        case tree.FunctionCall():
            return node.arguments
        case tree.Surroundings():
            return node.region, node.radius
        case tree.InRegion():
            return node.thing, node.region
        case tree.Payment():
            return node.when, node.amount
        case tree.Remainder():
            return node.total, *node.choices
    raise NotImplementedError(f"a {type(node).__name__} cannot be measured")


def _find_leaf_dependencies(node: Expression) -> tuple[Dependency, ...] | None:
    """What a node without parts depends on. None for a node that has parts."""
    match node:
        case tree.Constant():
            return ()
        case tree.ListItem():
            return (Dependency.ITEM,)
        case tree.TableInput():
            return (Dependency.INPUTS,)
        case tree.GivenNumber():
            return (Dependency.SCENARIO,)
        case tree.UnitById():
            return Dependency.SCENARIO, Dependency.UNITS
        case tree.GameValue():
            return node.field.dependencies
        case tree.NamedRegion() | tree.HexesByTurn():
            return Dependency.SCENARIO, Dependency.REGIONS
    return None


def _measure_field(node: tree.FieldValue) -> Measures:
    """The measures of `owner.field`. For a field of `this`, only that field counts as read, not all of it."""
    measures = _combine([measure(node.owner)])
    if isinstance(node.field, BuiltInField):
        measures = measures.with_dependencies(*node.field.dependencies)
    elif isinstance(node.field, StatusField):
        measures = measures.with_dependencies(Dependency.SCENARIO, Dependency.STATUS)
    path = _find_subject_path(node)
    return measures if path is None else measures._replace(subject_paths=(path,))


def _find_subject_path(node: Expression) -> SubjectPath | None:
    """The fields that lead from `this` to a node, or None if it is no such chain.

    A chain that holds a list gives None too: paths serve as keys of kept values, and lists are slow to
    compare.
    """
    fields: list[AnyField] = []
    while isinstance(node, tree.FieldValue) and node.type.item is None:
        fields.insert(0, node.field)
        node = tree.expand_term(node.owner)
    return tuple(fields) if isinstance(node, tree.RuleSubject) else None


def _measure_results(results: Iterable[Expression]) -> Measures:
    """The measures of a table's results. Only one is evaluated, so they count as large as the largest."""
    measured = [measure(result) for result in results]
    dependencies = _combine(measured).without_dependency(Dependency.INPUTS).dependencies
    size = max(result.size for result in measured)
    depth = max(result.depth for result in measured)
    return Measures(dependencies, size=size, depth=depth)


def _combine(parts: Iterable[Measures]) -> Measures:
    """The measures of a node with these parts, and with no dependency of its own."""
    dependencies: set[Dependency] = set()
    paths: list[SubjectPath] = []
    size = depth = 0
    for part in parts:
        dependencies |= part.dependencies
        paths += part.subject_paths
        size += part.size
        depth = max(depth, part.depth)
    return Measures(frozenset(dependencies), tuple(dict.fromkeys(paths)), size + 1, depth + 1)
