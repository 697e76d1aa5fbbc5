"""The typed trees of the functions that ask about the map: traces, distances, hexsides and single units.

Each is given a way to bind its arguments, and raises ExpressionError for a mistake in them.
"""

from collections.abc import Callable, Sequence

from hexwright.findings.hints import did_you_mean
from hexwright.model.maps import TERRAIN_BAR
from hexwright.rules import tree
from hexwright.rules.binding.operands import (
    add_boxes,
    convert_to_region,
    explain_wrong_type,
    require_type,
    reread_as_place,
)
from hexwright.rules.binding.scope import BindingScope
from hexwright.rules.errors import ExpressionError, UnknownName
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.syntax import Syntax
from hexwright.rules.tree import Expression
from hexwright.rules.value_types import HEX, NUMBER, REGION, UNIT, ValueType

Binder = Callable[[Syntax, BindingScope, ValueType | None], Expression]


def bind_trace(function: str, parts: Sequence[Syntax], scope: BindingScope, bind: Binder) -> Expression:
    """One of the traces. Its arguments are any features, the sources, the blocked hexes and a limit."""
    arguments: list[Expression] = []
    if function == "trace along":
        features, *parts = parts
        arguments.append(bind_features(features, scope))
    for part in parts[:2]:
        region = reread_as_place(bind(part, scope, REGION), scope.names.places)
        if isinstance(region, tree.Constant) and region.value is None:
            region = tree.Constant(REGION, frozenset(), text=part.text)
        arguments.append(add_boxes(convert_to_region(region)))
    for limit in parts[2:]:
        arguments.append(require_type(bind(limit, scope, NUMBER), NUMBER))
    return tree.FunctionCall(REGION, function, tuple(arguments))


def bind_hexside(parts: Sequence[Syntax], scope: BindingScope, bind: Binder) -> Expression:
    """`hexside(a, b)`: the features between two hexes, as a mix that equals each of them."""
    ends = []
    for part in parts:
        end = reread_as_place(bind(part, scope, HEX), scope.names.places)
        if not end.type.is_located:
            raise explain_wrong_type(end, "a hex, a unit or a place")
        ends.append(end)
    return tree.FunctionCall(scope.names.fields.feature_type, "hexside", tuple(ends))


def bind_unit(part: Syntax, scope: BindingScope) -> Expression:
    """`unit(ko-1)`. The id is taken as it is written, though it looks like a sum."""
    written = part.word if part.op == "quoted" else part.text
    units = {id: unit for id, unit in scope.names.game.units.items() if unit.version_of is None}
    unit = units.get(written)
    if unit is None:
        matches = (units[id] for id in units if fold_identifier(id) == fold_identifier(written))
        unit = next(matches, None)
    if unit is None:
        hint = did_you_mean(written, units)
        raise UnknownName("there is no {kind} '{name}'", hint=hint, kind="unit with the id", name=written)
    if unit.count != 1:
        hint = f"write `units where id = {part.text}`"
        raise ExpressionError("the game has more than one {unit}", hint=hint, unit=unit.id)
    return tree.UnitById(UNIT, unit.id)


def bind_features(syntax: Syntax, scope: BindingScope) -> Expression:
    """`road`, or `(road, trail)`, as one mix of words."""
    type = scope.names.fields.feature_type
    names = []
    for part in syntax.parts if syntax.op == "list" else [syntax]:
        written = part.word if part.is_leaf else part.text
        name = type.find_word(written)
        if name is None:
            hint = did_you_mean(written, scope.names.game.features)
            raise UnknownName("there is no {kind} '{name}'", hint=hint, kind="feature", name=written)
        names.append(name)
    return tree.Constant(type, TERRAIN_BAR.join(names), text=syntax.text)
