"""The typed tree of an expression. Every name in it is bound, and every node has its type.

Nodes hold only data, so a `match` over `Expression` can evaluate a tree, write it out or translate it. All
uses of a term or a table share its nodes, and a node equals only itself.

A value may be none. Arithmetic on none gives none, none is neither above nor below a number, and as a
condition it is false.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from hexwright.board.location import Locations
from hexwright.rules.fields import AnyField, BuiltInField
from hexwright.rules.tables import BandTable
from hexwright.rules.value_types import ValueKind, ValueType


@dataclass(frozen=True, eq=False)
class _TypedNode:
    type: ValueType
    # As it was written. Empty for a node that the text only implies.
    text: str = field(default="", kw_only=True)


# Values that are given


@dataclass(frozen=True, eq=False)
class Constant(_TypedNode):
    """None, a truth, a number, a word, a Period, a Location, a NamedHex, or the Locations of a region."""

    value: Any
    # Whether it was written as a name for the value, as an alias is, and not as a number or in quotes.
    is_named: bool = False


@dataclass(frozen=True, eq=False)
class RuleSubject(_TypedNode):
    """`this`."""


@dataclass(frozen=True, eq=False)
class ListItem(_TypedNode):
    """`it`: the item that the nearest Filtered, SumOver or ExtremeOver is looking at."""


@dataclass(frozen=True, eq=False)
class TableInput(_TypedNode):
    """In a table's formula, one of its inputs."""

    name: str
    place: int  # among the table's inputs


@dataclass(frozen=True, eq=False)
class GivenNumber(_TypedNode):
    """A track, or one of a budget's choices."""

    name: str


@dataclass(frozen=True, eq=False)
class GameValue(_TypedNode):
    """Something that the game has: `turn`, `units`."""

    field: BuiltInField


@dataclass(frozen=True, eq=False)
class FieldValue(_TypedNode):
    """`owner.field`. If the owner is none, so is this, or else it is an empty list."""

    owner: "Expression"
    field: AnyField


@dataclass(frozen=True, eq=False)
class UnitById(_TypedNode):
    """`unit(ko-1)`: the game's one piece with that id. It is none unless on a map, in a box or eliminated."""

    id: str


# Logic and numbers


@dataclass(frozen=True, eq=False)
class Junction(_TypedNode):
    op: Literal["and", "or"]
    parts: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Negation(_TypedNode):
    part: "Expression"


@dataclass(frozen=True, eq=False)
class IfThenElse(_TypedNode):
    condition: "Expression"
    if_true: "Expression"
    if_false: "Expression"


@dataclass(frozen=True, eq=False)
class Comparison(_TypedNode):
    """`op` is =, !=, <, <=, > or >=. Two dates are equal if they overlap."""

    op: str
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, eq=False)
class OneOf(_TypedNode):
    """`type in (armor, cavalry)`."""

    value: "Expression"
    choices: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Arithmetic(_TypedNode):
    """`op` is +, -, * or /."""

    op: str
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, eq=False)
class FunctionCall(_TypedNode):
    """A call of one of the functions that have no node of their own.

    count, any                      a list. `all(list, a)` is bound as `not any(list where not a)`
    min, max, abs, round, round up, round down      numbers
    zoc                             a region
    distance                        two regions. It gives the least between them, or none
    hexside                         two things that are in a hex. It gives a mix of features, or none
    trace, trace rail, trace cost   the sources, and then maybe the blocked hexes and a limit
    trace along                     the same, after a Constant with a mix of features: "road|trail"
    """

    function: str
    arguments: tuple["Expression", ...]


# Lists


@dataclass(frozen=True, eq=False)
class Filtered(_TypedNode):
    """`items where condition`."""

    items: "Expression"
    condition: "Expression"


@dataclass(frozen=True, eq=False)
class SumOver(_TypedNode):
    """`sum(items, amount)`."""

    items: "Expression"
    amount: "Expression"


@dataclass(frozen=True, eq=False)
class ExtremeOver(_TypedNode):
    """`max(items, amount)` or `min(items, amount)`. It passes over none, and is none if nothing is left."""

    op: Literal["min", "max"]
    items: "Expression"
    amount: "Expression"


@dataclass(frozen=True, eq=False)
class JoinedLists(_TypedNode):
    """With "+" the items of either list, and with "-" those of the left that the right lacks."""

    op: str
    left: "Expression"
    right: "Expression"


# Hexes and regions


@dataclass(frozen=True, eq=False)
class NamedRegion(_TypedNode):
    name: str


@dataclass(frozen=True, eq=False)
class HexesByTurn(_TypedNode):
    """A place in quotes that is measured from a region, and so may change when that does."""

    eras: Mapping[int, Locations]  # by the first turn of each, from 1


@dataclass(frozen=True, eq=False)
class LocationOf(_TypedNode):
    """The hex of a place, or a hex itself, where the two are compared."""

    thing: "Expression"


@dataclass(frozen=True, eq=False)
class HexesOf(_TypedNode):
    """The region that a unit, a hex, a place or a list of those stands for."""

    things: "Expression"


@dataclass(frozen=True, eq=False)
class HomeTerritory(_TypedNode):
    """The region that a nation, or a list of nations, stands for."""

    nations: "Expression"
    with_boxes: bool = False  # in a trace, their places off the map count too


@dataclass(frozen=True, eq=False)
class JoinedRegions(_TypedNode):
    """With "+" the hexes of any part, and with "-" those of the first that are in no other."""

    op: str
    parts: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Surroundings(_TypedNode):
    """The hexes at most `radius` from a region."""

    region: "Expression"
    radius: "Expression"


@dataclass(frozen=True, eq=False)
class InRegion(_TypedNode):
    """Whether a unit, a hex or a place is in a region."""

    thing: "Expression"
    region: "Expression"


# What game.yaml defines


@dataclass(frozen=True, eq=False)
class TermUse(_TypedNode):
    """A term, or a budget's total, with what it means here. `meaning` is never another TermUse."""

    name: str
    meaning: "Expression"


@dataclass(frozen=True, eq=False)
class TableLookup(_TypedNode):
    table: BandTable
    results: Mapping[str, "Expression"]  # by the text of each row's result
    arguments: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Payment(_TypedNode):
    """What one entry under `income` or `points` gives to `this`, which is one of its recipients."""

    recipient_kind: ValueKind  # nation or side
    recipients: tuple[str, ...]
    when: "Expression"
    amount: "Expression"


@dataclass(frozen=True, eq=False)
class IncomeOf(_TypedNode):
    """`income(who, resource)`. A side has its own income and that of its nations. Also `points(side)`."""

    who: "Expression"
    payments: tuple[Payment, ...]  # all those of the resource


@dataclass(frozen=True, eq=False)
class Remainder(_TypedNode):
    """What is left of a budget."""

    total: "Expression"
    choices: tuple[GivenNumber, ...]


GivenNode = Constant | RuleSubject | ListItem | TableInput | GivenNumber | GameValue | FieldValue | UnitById
LogicNode = Junction | Negation | IfThenElse | Comparison | OneOf | Arithmetic | FunctionCall
ListNode = Filtered | SumOver | ExtremeOver | JoinedLists
RegionNode = (
    NamedRegion | HexesByTurn | LocationOf | HexesOf | HomeTerritory | JoinedRegions | Surroundings | InRegion
)
DefinedNode = TermUse | TableLookup | Payment | IncomeOf | Remainder
Expression = GivenNode | LogicNode | ListNode | RegionNode | DefinedNode


def expand_term(node: Expression) -> Expression:
    """What a term means. Any other node is left as it is."""
    return node.meaning if isinstance(node, TermUse) else node


def list_conjuncts(condition: Expression) -> tuple[Expression, ...]:
    """The parts of an `and`, or else the condition alone."""
    if isinstance(condition, Junction) and condition.op == "and":
        return condition.parts
    return (condition,)
