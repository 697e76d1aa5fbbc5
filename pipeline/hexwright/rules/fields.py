"""How the typed tree names what a thing has, such as a unit's steps or a nation's status."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from hexwright.rules.value_types import ValueType

FieldOwner = Literal["game", "unit", "hex", "place", "nation", "level"]
ColumnTable = Literal["units", "setups", "hexes", "places"]


class Dependency(enum.Enum):
    """Something that may change the value of an expression, besides the rule's subject."""

    ITEM = "item"  # the one that a `where` around it is looking at
    INPUTS = "inputs"  # those of the table that it is a formula of
    SCENARIO = "scenario"
    TURN = "turn"
    STATUS = "status"
    REGIONS = "regions"  # which may change from turn to turn
    UNITS = "units"  # where they stand
    ARRIVALS = "arrivals"
    BATTLE = "battle"  # which only the expressions of `combat` have


@dataclass(frozen=True, eq=False)
class BuiltInField:
    """A field that every game has. Its owner and its name say which."""

    owner: FieldOwner
    name: str
    type: ValueType
    dependencies: tuple[Dependency, ...] = ()
    # Whether anything else that a game calls so goes first. A name that is new since release 1.0.0 must.
    gives_way: bool = False


@dataclass(frozen=True, eq=False)
class ColumnField:
    """A column that the game's maker added to a table."""

    owner: FieldOwner
    name: str
    type: ValueType
    table: ColumnTable
    headings: tuple[str, ...]  # each way in which the tables spell it


@dataclass(frozen=True, eq=False)
class StateField:
    """A condition, a named back or a number that `piece_types` gives some units."""

    owner: FieldOwner
    name: str
    type: ValueType  # a truth, or else a number
    spellings: frozenset[str]  # each way in which the types spell it


@dataclass(frozen=True, eq=False)
class FactorField:
    """A figure of the face that a unit shows: its number, or its mark. It is none if the face lacks that."""

    owner: FieldOwner
    name: str
    type: ValueType
    factor: str  # for `Face.find_factor`
    part: Literal["value", "mark"]


@dataclass(frozen=True, eq=False)
class StatusField:
    """A nation's level of a status, or the turn on which it reached that."""

    owner: FieldOwner
    name: str
    type: ValueType
    status: str
    part: Literal["level", "since"]


@dataclass(frozen=True, eq=False)
class LevelField:
    """Something that the levels of a status give, or a property of terrain or of features."""

    owner: FieldOwner
    name: str
    type: ValueType
    by_level: Mapping[str, Any]  # by each level, terrain, mix of terrains or feature


AnyField = BuiltInField | ColumnField | StateField | FactorField | StatusField | LevelField


def gives_way(field: AnyField) -> bool:
    return isinstance(field, BuiltInField) and field.gives_way
