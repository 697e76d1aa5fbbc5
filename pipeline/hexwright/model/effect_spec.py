"""The `combat` and `properties` of a terrain or a feature in game.yaml."""

import re
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema, model_validator

from hexwright.formats.numbers import parse_number, try_parse_number
from hexwright.formats.tree import Entries
from hexwright.model.base import Spec
from hexwright.model.combat_effects import CombatEffect, StrengthChange
from hexwright.model.values import Name, Prose

# No table has so many columns or rows.
_LARGEST_STEP = 99
_NOTHING = ("-", "–", "—", "none", "no", "ne", "no effect")
_MULTIPLES = {"halved": "x1/2", "half": "x1/2", "doubled": "x2", "double": "x2", "tripled": "x3"}
_TIMES = re.compile(r"[x×*] ?(?P<after>.+)|(?P<before>.+?) ?[x×]")
_DIVIDED = re.compile(r"[/÷] ?(?P<by>.+)")
# 1L, L1, 2 left, right 1.
_SIDEWAYS = re.compile(r"(?P<before>\d*) ?(?P<way>l|r|left|right) ?(?P<after>\d*)")


def parse_strength_change(value: Any) -> StrengthChange:
    """The change that x2, x1/2, /2, halved or +1 stands for. Raises ValueError, with what is wrong."""
    text = str(value).strip().lower()
    text = _MULTIPLES.get(text, text)
    if text in (*_NOTHING, "0"):
        return StrengthChange()
    try:
        if times := _TIMES.fullmatch(text):
            multiple = parse_number(times["after"] or times["before"])
            if multiple >= 0:
                return StrengthChange(times=multiple)
        if divided := _DIVIDED.fullmatch(text):
            return StrengthChange(times=1 / abs(parse_number(divided["by"])))
        if text.startswith(("+", "-", "−")):
            return StrengthChange(plus=parse_number(text))
    except (ValueError, ZeroDivisionError):
        pass
    raise ValueError("should multiply, as x2 and x1/2 do, or add, as +1 and -1 do")


def parse_step(value: Any) -> int:
    """The columns of a shift, or what is added to a roll: -1, +2, 1L, 2 right. Raises ValueError."""
    text = str(value).strip().lower()
    if text in _NOTHING:
        return 0
    if sideways := _SIDEWAYS.fullmatch(text):
        sign = "-" if sideways["way"].startswith("l") else ""
        text = sign + (sideways["before"] or sideways["after"] or "1")
    number = try_parse_number(text)
    if number is None or number.denominator != 1 or abs(number) > _LARGEST_STEP:
        raise ValueError("should be a small whole number, such as -1 or +2")
    return int(number)


_NUMERIC = WithJsonSchema({"type": ["string", "number"]})
StatedChange = Annotated[StrengthChange, PlainValidator(parse_strength_change), _NUMERIC]
StatedStep = Annotated[int, PlainValidator(parse_step), _NUMERIC]
OwnProperties = dict[Name, Annotated[Prose, WithJsonSchema({"type": ["string", "number", "boolean"]})]]


class DefenseSpelling(Spec):
    """A mapping whose key `defense` may be spelt `defence`."""

    @model_validator(mode="before")
    @classmethod
    def _locate(cls, data: Any) -> Any:
        if isinstance(data, Entries) and "defence" in data and "defense" not in data:
            data["defense"] = data.pop("defence")
        return super()._locate(data)  # type: ignore[operator]


class EffectSpec(DefenseSpelling):
    """What it does to a battle."""

    attack: StatedChange | None = None
    """Such as x1/2 or -1."""
    defense: StatedChange | None = None
    """Such as x2 or +1."""
    shift: StatedStep = 0
    """How many columns the battle moves. Below 0 helps the defender."""
    roll: StatedStep = 0
    """What is added to the dice."""

    def resolve(self) -> CombatEffect:
        unchanged = StrengthChange()
        return CombatEffect(self.attack or unchanged, self.defense or unchanged, self.shift, self.roll)
