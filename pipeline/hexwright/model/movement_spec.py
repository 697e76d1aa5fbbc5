"""`movement` in game.yaml."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from hexwright.formats.numbers import parse_number
from hexwright.formats.words import fold
from hexwright.model.base import Spec
from hexwright.model.movement import LONGEST_RETREAT, UNLIMITED, Allowance, ZoneEffect
from hexwright.model.values import Many, Name, Whole, lower

_FIGURES = re.compile(r"(?P<sign>[x×*+]?) ?(?P<number>[-0-9.,/ ¼-¾]+)")
_EXTRA_COST = re.compile(r"\+? ?(?P<points>[0-9]{1,3})")
_DOUBLED = ("double", "doubled")


def _parse_allowance(value: Any) -> Allowance:
    text = fold(value) if isinstance(value, str) else ""
    if not text:
        raise ValueError("should be a number, the name of a factor or a column, x2, +1 or any")
    if text in ("any", "unlimited"):
        return UNLIMITED
    if text in _DOUBLED:
        return Allowance(times=Fraction(2))
    figures = _FIGURES.fullmatch(text)
    if figures is None:
        return Allowance(name=text)
    number = parse_number(figures["number"])
    if number < 0:
        raise ValueError("cannot be negative")
    if figures["sign"] == "+":
        return Allowance(plus=number)
    return Allowance(times=number) if figures["sign"] else Allowance(points=number)


def _parse_zone_effect(value: Any) -> ZoneEffect:
    text = fold(value) if isinstance(value, str) else ""
    if text in ("stop", "yes", "true"):
        return ZoneEffect(stops=True)
    if text in ("no", "none", "false"):
        return ZoneEffect()
    if extra := _EXTRA_COST.fullmatch(text):
        return ZoneEffect(cost=int(extra["points"]))
    raise ValueError("should be stop, no, or an extra cost such as +2")


def _key_by_units(value: Any) -> Any:
    """The allowances by the units that have them. A lone one is the default for all."""
    return value if isinstance(value, dict) else {"default": value}


_SCALAR = {"type": ["string", "number", "boolean"]}
WrittenAllowance = Annotated[Allowance, PlainValidator(_parse_allowance), WithJsonSchema(_SCALAR)]
Allowances = Annotated[
    dict[Name, WrittenAllowance],
    BeforeValidator(_key_by_units),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "object", "additionalProperties": _SCALAR}]}),
]


class SpecialMoveSpec(Spec):
    """Another way to move, such as by rail or by forced march."""

    shorthand = "allowance"

    allowance: WrittenAllowance | None = None
    """A number, a factor, a change such as x2 or +1, or `any`. By default, the usual one."""
    by: Annotated[Literal["land", "rail", "air"], BeforeValidator(lower)] = "land"
    """`rail` keeps to railways. `air` pays 1 for each hex, whatever is in it."""
    phases: Many[Name] = ()
    """When it can be used. By default, in the movement phases."""
    units: Many[Name] = ()
    """Types, classes, nations, sides or ids of the units that can use it. By default, all."""
    condition: Name | None = None
    """A condition that the unit must have."""


class MovementSpec(Spec):
    """How units move. The moves in a log are checked against it."""

    phases: Many[Name] = ()
    """The movement phases. By default, those whose names say so."""
    allowance: Allowances = {}
    """A factor, a column or a number; or one for each type of unit. By default, the factor `move`."""
    zoc: Annotated[ZoneEffect, PlainValidator(_parse_zone_effect), WithJsonSchema(_SCALAR)] | None = None
    """What an enemy zone of control does to a unit that enters it: `stop`, `no`, or a cost such as +2."""
    no_zoc: Many[Name] = ()
    """The units that have no zone of control."""
    ignore: Many[Name] = ()
    """The units that move freely, and are in nobody's way."""
    allies: Many[Name] = ()
    """Sides that are not each other's enemies."""
    retreat: Annotated[Whole, Field(ge=0, le=100)] = LONGEST_RETREAT
    """The most hexes that a unit retreats or advances after combat."""
    special: dict[Name, SpecialMoveSpec] = {}
    """Other ways to move, by their names."""
