"""What changes a battle, as code: terrain, features and the maker's modifiers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from hexwright.export.module.chat_lines import (
    NOTHING,
    SPACE,
    THEN,
    escape,
    show_number,
    show_signed,
    tell,
    tell_if,
)
from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import Choice, fix
from hexwright.export.module.translation.code import all_of, any_of, negate, pick, quote
from hexwright.export.module.translation.numbers import EngineNumber, as_number
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import as_truth
from hexwright.model.combat_effects import CombatEffect, StrengthChange, join_effects
from hexwright.rules.combat.entries import CombatModifier
from hexwright.rules.combat.strengths import NamedEffect, StrengthKind
from hexwright.rules.combat.wording import name_shift

ZERO, ONE = as_number(fix(0)), as_number(fix(1))
# The parts of an effect.
ATTACK_TIMES, ATTACK_PLUS, DEFENSE_TIMES, DEFENSE_PLUS = "attack x", "attack +", "defense x", "defense +"
SHIFT, ROLL = "shift", "roll"


class EffectPart(NamedTuple):
    kind: str
    amount: EngineNumber  # 1 or 0 where it does not apply
    text: str  # code for its step of the sum. It is empty where it does not apply


class TranslatedModifier(NamedTuple):
    name: str
    applies: str
    amounts: dict[str, EngineNumber]  # by the kind of part
    doubt: str  # code for whether it cannot be judged. It then does not apply


_READERS: dict[str, Callable[[CombatEffect], object]] = {
    ATTACK_TIMES: lambda effect: effect.attack.times,
    ATTACK_PLUS: lambda effect: effect.attack.plus,
    DEFENSE_TIMES: lambda effect: effect.defense.times,
    DEFENSE_PLUS: lambda effect: effect.defense.plus,
    SHIFT: lambda effect: effect.shift,
    ROLL: lambda effect: effect.roll,
}


def list_known_parts(effects: Choice) -> list[EffectPart]:
    """The parts of some effects that Python knows. Each value of the choice is a tuple of NamedEffect."""
    parts = []
    for kind, read in _READERS.items():
        amount = effects.map(lambda named, read=read: read(join_effects(one.effect for one in named)))
        text = tell(effects, lambda named, kind=kind: "".join(_describe(kind, one) for one in named))  # type: ignore[misc]
        if text != quote(""):
            parts.append(EffectPart(kind, as_number(amount), text))
    return parts


def _describe(kind: str, named: NamedEffect) -> str:
    amount = _READERS[kind](named.effect)
    if amount == _READERS[kind](CombatEffect()):
        return ""
    cause = f" ({escape(named.cause)})"
    if kind == SHIFT:
        return THEN + name_shift(named.effect.shift) + cause
    if kind == ROLL:
        return f"{THEN}{named.effect.roll:+}{cause}"
    change = StrengthChange(**{"times" if _is_multiple(kind) else "plus": amount})  # type: ignore[arg-type]
    return f"{SPACE}{change}{cause}"


def _is_multiple(kind: str) -> bool:
    return kind in (ATTACK_TIMES, DEFENSE_TIMES)


def translate_modifier(translator: Translator, modifier: CombatModifier, scope: Scope) -> TranslatedModifier:
    """Raises Untranslatable."""
    when = translator.translate_truth(modifier.when.tree, scope) if modifier.when else as_truth(fix(True))
    amounts = {}
    for side, change in (("attack", modifier.attack), ("defense", modifier.defense)):
        if change:
            kind = f"{side} {'x' if change.is_multiple else '+'}"
            amounts[kind] = translator.translate_number(change.amount.tree, scope)
    for kind, formula in ((SHIFT, modifier.shift), (ROLL, modifier.roll)):
        if formula:
            amounts[kind] = numbers.call_function(
                "round down", [translator.translate_number(formula.tree, scope)]
            )
    amount_doubt = any_of(*(amount.doubt for amount in amounts.values()))
    doubt = any_of(when.doubt, all_of(when.holds, amount_doubt))
    return TranslatedModifier(modifier.name, all_of(when.holds, negate(amount_doubt)), amounts, doubt)


def list_modifier_parts(modifier: TranslatedModifier) -> list[EffectPart]:
    parts = []
    for kind, number in modifier.amounts.items():
        plain = EngineNumber(number.top, number.bottom)
        usual = ONE if _is_multiple(kind) else ZERO
        applies = all_of(modifier.applies, negate(number.is_none))
        is_told = all_of(applies, numbers.compare("!=", plain, usual).holds)
        text = _write_step(kind, plain, is_told, quote(f" ({escape(modifier.name)})"))
        parts.append(EffectPart(kind, numbers.pick_number(applies, plain, usual), text))
    return parts


def _write_step(kind: str, amount: EngineNumber, is_told: str, cause: str) -> str:
    top = amount.top.code
    if kind == SHIFT:
        return tell_if(
            is_told, f"{THEN}Shift ", f"Math.abs({top})", pick(f"({top} > 0)", '" right"', '" left"'), cause
        )
    if kind == ROLL:
        return tell_if(is_told, THEN, show_signed(top), cause)
    if _is_multiple(kind):
        return tell_if(is_told, f"{SPACE}x", _show_amount(amount), cause)
    return tell_if(is_told, SPACE, pick(f"({top} > 0)", '"+"', NOTHING), _show_amount(amount), cause)


def _show_amount(amount: EngineNumber) -> str:
    """One that is always the same is given as makers write it: 1/2."""
    if amount.top.fixed and amount.bottom.fixed:
        return quote(str(Fraction(amount.top.fixed, amount.bottom.fixed)))
    return show_number(amount)


class Adjustment(NamedTuple):
    """All that is done to a strength. What multiplies comes before what adds."""

    times: EngineNumber
    plus: EngineNumber
    texts: list[str]

    @classmethod
    def of(cls, parts: Sequence[EffectPart], side: StrengthKind) -> "Adjustment":
        multiples = [part for part in parts if part.kind == f"{side} x"]
        additions = [part for part in parts if part.kind == f"{side} +"]
        times = reduce(lambda so_far, part: numbers.calculate("*", so_far, part.amount), multiples, ONE)
        plus = numbers.total([ZERO, *(part.amount for part in additions)])
        return cls(times, plus, [part.text for part in (*multiples, *additions)])

    def apply(self, strength: EngineNumber) -> EngineNumber:
        return numbers.total([numbers.calculate("*", strength, self.times), self.plus])

    @property
    def is_told(self) -> str:
        return any_of(*(f"({text}.length() > 0)" for text in self.texts))
