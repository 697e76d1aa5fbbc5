"""The typed tree of a syntax tree. Every function here raises ExpressionError for a mistake in it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hexwright.findings.hints import did_you_mean
from hexwright.rules import tree
from hexwright.rules.binding.hints import suggest_distance
from hexwright.rules.binding.map_functions import bind_features, bind_hexside, bind_trace, bind_unit
from hexwright.rules.binding.operands import (
    convert_to_region,
    explain_wrong_type,
    require_comparable,
    require_type,
    reread_as_place,
)
from hexwright.rules.binding.scope import BindingScope
from hexwright.rules.binding.signatures import FUNCTIONS, require_argument_count
from hexwright.rules.errors import ExpressionError, UnknownName
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.measures import measure
from hexwright.rules.syntax import COMPARISONS, Syntax
from hexwright.rules.tree import Expression
from hexwright.rules.value_types import HEX, NUMBER, REGION, TRUTH, ValueType, find_common_type

# With terms and tables written out. These keep a few lines from asking for years of work.
_MOST_NODES = 20_000
_MOST_DEPTH = 120
# Words with a dash between them and no space before it: ko-1, 17-C.
_HYPHENATED = re.compile(r"\w[\w .]*(?:(?<! )[-–]\w[\w .]*)+")


def bind(syntax: Syntax, scope: BindingScope, expected: ValueType | None = None) -> Expression:
    """The typed tree, of whatever type. `expected` only guides how a bare name or a number is read."""
    with scope.definitions.count_nesting():
        node = replace(_bind_by_operator(syntax, scope, expected), text=syntax.text)
    measures = measure(node)
    if measures.size > _MOST_NODES or measures.depth > _MOST_DEPTH:
        raise ExpressionError("with its terms and tables written out, this expression is too large")
    return node


def bind_as(syntax: Syntax, scope: BindingScope, wanted: ValueType) -> Expression:
    return require_type(bind(syntax, scope, wanted), wanted)


def bind_list(syntax: Syntax, scope: BindingScope) -> Expression:
    node = bind(syntax, scope)
    if node.type.item is None:
        raise explain_wrong_type(node, "a list", "as in: units where …")
    return node


def _bind_region(syntax: Syntax, scope: BindingScope) -> Expression:
    return convert_to_region(reread_as_place(bind(syntax, scope, REGION), scope.names.places))


def _bind_by_operator(syntax: Syntax, scope: BindingScope, expected: ValueType | None) -> Expression:
    """The node for the outermost operator, with its parts bound. `bind` then gives it its text."""
    if syntax.is_leaf:
        return scope.bind_leaf(syntax, expected)
    match syntax.op, syntax.parts:
        case ("and" | "or") as op, parts:
            return tree.Junction(TRUTH, op, tuple(bind_as(part, scope, TRUTH) for part in parts))
        case "not", [part]:
            return tree.Negation(TRUTH, bind_as(part, scope, TRUTH))
        case "if", _:
            return _bind_if(syntax, scope, expected)
        case ".", [owner]:
            return scope.bind_field(bind(owner, scope), syntax.word)
        case "call", _:
            return _bind_call(syntax, scope)
        case "list", parts:
            return tree.JoinedRegions(REGION, "+", tuple(_bind_region(part, scope) for part in parts))
        case "where", [source, condition]:
            items = bind_list(source, scope)
            return tree.Filtered(items.type, items, bind_as(condition, scope.look_at_items(items), TRUTH))
        case "in", _:
            return _bind_in(syntax, scope)
        case "within", _:
            return _bind_within(syntax, scope)
    if syntax.op in COMPARISONS:
        return _bind_comparison(syntax, scope)
    return _find_hyphenated(syntax, scope, expected) or _bind_arithmetic(syntax, scope, expected)


def _bind_if(syntax: Syntax, scope: BindingScope, expected: ValueType | None) -> Expression:
    if_part, then_part, else_part = syntax.parts
    condition = bind_as(if_part, scope, TRUTH)
    if_true, if_false = _bind_pair(then_part, else_part, scope, expected)
    type = find_common_type(if_true.type, if_false.type)
    if type is None:
        raise ExpressionError(
            "`then` gives {then_type}, but `else` gives {else_type}",
            then_type=str(if_true.type),
            else_type=str(if_false.type),
        )
    return tree.IfThenElse(type, condition, if_true, if_false)


def _bind_comparison(syntax: Syntax, scope: BindingScope) -> Expression:
    left_part, right_part = syntax.parts
    left, right = _bind_pair(left_part, right_part, scope, None)
    # A place is compared with a hex by the hex that it is in.
    if {left.type.kind, right.type.kind} == {"hex", "place"}:
        left, right = tree.LocationOf(HEX, left), tree.LocationOf(HEX, right)
    require_comparable(syntax.op, left.type, right.type)
    return tree.Comparison(TRUTH, syntax.op, left, right)


def _bind_pair(
    left: Syntax, right: Syntax, scope: BindingScope, expected: ValueType | None
) -> tuple[Expression, Expression]:
    """The trees of two sides. Each side's type helps to read the other: `type = armor`, `armor = type`."""
    try:
        # Such a name may be a word of the right side's, as it was before it was built in: `hidden = status`.
        if left.is_leaf and scope.has_name_that_gives_way(left.word):
            right_node = _bind_if_worded(right, scope, expected)
            if right_node and right_node.type.find_word(left.word):
                return bind(left, scope, right_node.type), right_node
        left_node = bind(left, scope, expected)
    except UnknownName:
        # The left may be a word that only the type of the right side knows.
        right_node = _bind_if_worded(right, scope, expected) if left.is_leaf else None
        if right_node is None:
            raise
        return bind(left, scope, right_node.type), right_node
    return left_node, bind(right, scope, expected or left_node.type)


def _bind_if_worded(syntax: Syntax, scope: BindingScope, expected: ValueType | None) -> Expression | None:
    """The tree, if its value is a word, a nation or a side. None otherwise, or if a name is unknown."""
    try:
        node = bind(syntax, scope, expected)
    except UnknownName:
        return None
    return None if node.type.words is None else node


def _bind_in(syntax: Syntax, scope: BindingScope) -> Expression:
    """`in Finland`, or `type in (armor, cavalry)`."""
    left, right = syntax.parts
    thing = bind(left, scope)
    if thing.type.is_located:
        return tree.InRegion(TRUTH, thing, _bind_region(right, scope))
    written_choices = right.parts if right.op == "list" else [right]
    choices = tuple(bind(choice, scope, thing.type) for choice in written_choices)
    for choice in choices:
        require_comparable("=", thing.type, choice.type)
    return tree.OneOf(TRUTH, thing, choices)


def _bind_within(syntax: Syntax, scope: BindingScope) -> Expression:
    left, radius, center = syntax.parts
    thing = bind(left, scope)
    if not thing.type.is_located:
        raise ExpressionError(
            "'{text}' is {type}, which is not in any one hex", text=left.text, type=str(thing.type)
        )
    surroundings = tree.Surroundings(REGION, _bind_region(center, scope), bind_as(radius, scope, NUMBER))
    return tree.InRegion(TRUTH, thing, surroundings)


def _find_hyphenated(syntax: Syntax, scope: BindingScope, expected: ValueType | None) -> Expression | None:
    """The name or the hexes that a seeming subtraction spells: ko-1, 17-C, 0101-0304. Otherwise None."""
    if syntax.op != "-" or expected is None:
        return None
    text = syntax.text
    is_one_word = _HYPHENATED.fullmatch(text)
    if is_one_word and expected.words is not None:
        return scope.bind_leaf(Syntax("name", text, word=text), expected)
    # The parser of places would take `Korsk - (0101)` for a name beside its hex.
    if expected.kind not in ("region", "hex", "place") or "(" in text:
        return None
    if is_one_word and (named := scope.names.find_proper_name(text, expected)):
        return named
    return scope.names.places.find_hexes(text, may_be_several=True)


def _bind_arithmetic(syntax: Syntax, scope: BindingScope, expected: ValueType | None) -> Expression:
    """Arithmetic on numbers. `+` and `-` also serve for two lists of one kind, and for regions."""
    op = syntax.op
    left, right = (bind(part, scope, REGION if expected == REGION else None) for part in syntax.parts)
    if op in ("+", "-"):
        if left.type.item and right.type.item and left.type.item.kind == right.type.item.kind:
            return tree.JoinedLists(left.type, op, left, right)
        left, right = reread_as_place(left, scope.names.places), reread_as_place(right, scope.names.places)
        if left.type.is_spatial:
            return tree.JoinedRegions(REGION, op, (convert_to_region(left), convert_to_region(right)))
    return tree.Arithmetic(NUMBER, op, require_type(left, NUMBER), require_type(right, NUMBER))


def _bind_call(syntax: Syntax, scope: BindingScope) -> Expression:
    """A call of a built-in function, or else a lookup in the table of that name."""
    function, parts = fold_identifier(syntax.word), syntax.parts
    if function not in FUNCTIONS or (FUNCTIONS[function].gives_way and function in scope.names.tables):
        return _bind_lookup(syntax.word, parts, scope)
    require_argument_count(function, len(parts))
    match function, parts:
        case "count", [source]:
            return tree.FunctionCall(NUMBER, function, (bind_list(source, scope),))
        case "any", [source]:
            return tree.FunctionCall(TRUTH, function, (bind_list(source, scope),))
        case "any" | "all", [source, condition]:
            return _bind_quantifier(function, bind_list(source, scope), condition, scope)
        case ("min" | "max") as op, [source, amount]:
            first = bind(source, scope, NUMBER)
            if first.type.item:
                return tree.ExtremeOver(
                    NUMBER, op, first, bind_as(amount, scope.look_at_items(first), NUMBER)
                )
            return tree.FunctionCall(
                NUMBER, op, (require_type(first, NUMBER), bind_as(amount, scope, NUMBER))
            )
        case "sum", [source, amount]:
            items = bind_list(source, scope)
            return tree.SumOver(NUMBER, items, bind_as(amount, scope.look_at_items(items), NUMBER))
        case "zoc", [units, *barriers]:
            features = [bind_features(part, scope) for part in barriers]
            return tree.FunctionCall(REGION, function, (_bind_region(units, scope), *features))
        case "trace" | "trace rail" | "trace along" | "trace cost", _:
            return bind_trace(function, parts, scope, bind)
        case "distance", _:
            return tree.FunctionCall(NUMBER, function, tuple(_bind_region(part, scope) for part in parts))
        case "hexside", _:
            return bind_hexside(parts, scope, bind)
        case "unit", [id]:
            return bind_unit(id, scope)
        case "points", [side]:
            return _bind_points(side, scope)
        case "income", [who, resource]:
            return _bind_income(bind(who, scope), resource.word, scope)
    # The rest take numbers: min, max, abs and the ways to round.
    return tree.FunctionCall(NUMBER, function, tuple(bind_as(part, scope, NUMBER) for part in parts))


def _bind_quantifier(function: str, items: Expression, written: Syntax, scope: BindingScope) -> Expression:
    """`any(items, condition)` or `all(items, condition)`. All meet it where none fails it."""
    condition = bind_as(written, scope.look_at_items(items), TRUTH)
    if function == "all":
        condition = (
            condition.part if isinstance(condition, tree.Negation) else tree.Negation(TRUTH, condition)
        )
    is_any = tree.FunctionCall(TRUTH, "any", (tree.Filtered(items.type, items, condition),))
    return tree.Negation(TRUTH, is_any) if function == "all" else is_any


def _bind_points(side: Syntax, scope: BindingScope) -> Expression:
    if not scope.points:
        hint = (
            "it is for the `score` and the `outright` results of an entry under `victory` that has `points`"
        )
        raise ExpressionError("there are no victory points here", hint=hint)
    return tree.IncomeOf(NUMBER, bind_as(side, scope, scope.names.fields.side_type), scope.points)


def _bind_income(who: Expression, resource: str, scope: BindingScope) -> Expression:
    """`income(who, resource)`, with every entry under `income` that pays that resource."""
    if who.type.kind not in ("nation", "side"):
        raise ExpressionError("only a nation or a side has income, and this is {type}", type=str(who.type))
    incomes = scope.names.spec.income
    payments = []
    for name, income in incomes.items():
        if fold_identifier(income.of) == fold_identifier(resource):
            payments.append(scope.definitions.bind_payment(name))
    if not payments:
        hint = did_you_mean(resource, dict.fromkeys(income.of for income in incomes.values()))
        raise UnknownName("no income is of '{resource}'", hint=hint, resource=resource)
    return tree.IncomeOf(NUMBER, who, tuple(payments))


def _bind_lookup(written_name: str, parts: Sequence[Syntax], scope: BindingScope) -> Expression:
    """A lookup such as `Weather(4)`, with one argument of the right type for each input of the table."""
    name = scope.names.tables.get(fold_identifier(written_name))
    if name is None:
        known = [*scope.names.spec.tables, *FUNCTIONS]
        hint = suggest_distance(written_name) or did_you_mean(written_name, known)
        raise UnknownName("there is no table or function '{name}'", hint=hint, name=written_name)
    table = scope.definitions.bind_table(name)
    inputs = table.bands.inputs
    if len(parts) != len(inputs):
        input_names = tuple(input.name for input in inputs)
        raise ExpressionError("{table} is looked up by {inputs}", table=name, inputs=input_names)
    arguments = []
    for part, input in zip(parts, inputs, strict=True):
        argument = bind(part, scope, input.type)
        # A nation or a side may serve for a word.
        are_both_words = argument.type.words is not None and input.type.words is not None
        if argument.type.kind != input.type.kind and not are_both_words:
            raise explain_wrong_type(argument, str(input.type))
        arguments.append(argument)
    return tree.TableLookup(table.type, table.bands, table.results, tuple(arguments))
