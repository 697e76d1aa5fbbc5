"""What terrain and features do to a battle."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple


class StrengthChange(NamedTuple):
    """What is done to a strength. Of several changes, all multiply before any adds."""

    times: Fraction = Fraction(1)
    plus: Fraction = Fraction(0)

    def __str__(self) -> str:
        """As makers write it: "x1/2", "+1". Empty for no change."""
        parts = []
        if self.times != 1:
            parts.append(f"x{self.times}")
        if self.plus:
            parts.append(f"+{self.plus}" if self.plus > 0 else str(self.plus))
        return " ".join(parts)

    def join(self, other: "StrengthChange") -> "StrengthChange":
        return StrengthChange(self.times * other.times, self.plus + other.plus)


class CombatEffect(NamedTuple):
    """The effect of the defenders' terrain, or of a feature on a hexside that is attacked across.

    A feature's `attack.times` applies to each attacker that crosses it. The rest of a feature's effect
    counts once, and only if every attacker that is next to the defenders crosses that feature. All else
    applies to a side's total.
    """

    attack: StrengthChange = StrengthChange()
    defense: StrengthChange = StrengthChange()
    shift: int = 0  # in columns; above 0 helps the attacker
    roll: int = 0

    def __str__(self) -> str:
        """For a chart: "defense x2, shift -1". Empty for no effect."""
        shift, roll = (f"{amount:+}" if amount else "" for amount in (self.shift, self.roll))
        parts = {"attack": str(self.attack), "defense": str(self.defense), "shift": shift, "roll": roll}
        return ", ".join(f"{name} {text}" for name, text in parts.items() if text)


NO_EFFECT = CombatEffect()


class FeatureEffects(NamedTuple):
    """What a feature does besides its cost."""

    combat: CombatEffect = NO_EFFECT
    properties: Mapping[str, str] = {}


def join_effects(effects: Iterable[CombatEffect]) -> CombatEffect:
    """The effect of all of these together."""
    total = NO_EFFECT
    for effect in effects:
        total = CombatEffect(
            attack=total.attack.join(effect.attack),
            defense=total.defense.join(effect.defense),
            shift=total.shift + effect.shift,
            roll=total.roll + effect.roll,
        )
    return total
