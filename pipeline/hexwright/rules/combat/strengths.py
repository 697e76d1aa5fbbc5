"""Each side's strength in a battle, and all that changes it. `entries.py` gives the order."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from hexwright.model.combat_effects import NO_EFFECT, CombatEffect, StrengthChange
from hexwright.model.combat_spec import BattleRole, Rounding
from hexwright.model.maps import split_terrain
from hexwright.rules.combat.entries import Combat, StrengthFormula
from hexwright.rules.combat.setting import list_crossed_features
from hexwright.rules.entries import Formula
from hexwright.rules.evaluation.battle import BattleSetting
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.values import GamePiece

StrengthKind = Literal["attack", "defense"]


class NamedEffect(NamedTuple):
    """An effect, with the terrain, the feature or the modifier that has it."""

    cause: str
    effect: CombatEffect


class UnitStrength(NamedTuple):
    piece: GamePiece
    basic: Fraction
    effects: tuple[NamedEffect, ...]  # those on this unit alone
    total: Fraction


class BattleEvaluator:
    """Evaluates the expressions of `combat` in one battle. Its methods may raise Undecidable."""

    def __init__(self, combat: Combat, evaluator: Evaluator, state: TurnState, battle: BattleSetting) -> None:
        self.combat = combat
        self.battle = battle
        self._evaluator = evaluator
        self._state = state.with_battle(battle)
        self._game = state.position.game

    def evaluate(self, formula: Formula, this: Any) -> Any:
        return self._evaluator.evaluate(formula.tree, self._state, this)

    def list_strengths(self, kind: StrengthKind) -> list[UnitStrength]:
        """The strength of each unit that attacks, or of each that defends."""
        is_attack = kind == "attack"
        strengths = []
        for piece in self.battle.attackers if is_attack else self.battle.defenders:
            basic = Fraction(self.evaluate(getattr(self.combat, kind), piece) or 0)
            effects = [*self._list_crossings(piece)] if is_attack else []
            effects += self._list_modifiers("attacker" if is_attack else "defender", piece)
            total = max(apply_effects(basic, effects, kind), Fraction(0))
            strengths.append(UnitStrength(piece, basic, tuple(effects), total))
        return strengths

    def list_battle_effects(self) -> list[NamedEffect]:
        """What applies to the battle as a whole: terrain, features that all cross, and modifiers."""
        target = self.battle.target
        effects = []
        if terrain := self._game.terrain_at(target):
            effects += [NamedEffect(kind, self._game.terrain[kind].combat) for kind in split_terrain(terrain)]
        for feature in self._list_features_that_all_cross():
            effect = self._get_feature_effect(feature)
            # Each attacker has been multiplied already.
            effects.append(
                NamedEffect(feature, effect._replace(attack=StrengthChange(plus=effect.attack.plus)))
            )
        effects += self._list_modifiers("battle", target)
        return [named for named in effects if named.effect != NO_EFFECT]

    def _get_feature_effect(self, feature: str) -> CombatEffect:
        effects = self._game.feature_effects.get(feature)
        return effects.combat if effects else NO_EFFECT

    def _list_crossings(self, attacker: GamePiece) -> Iterator[NamedEffect]:
        for feature in list_crossed_features(self._state.position, attacker.hex, self.battle.target) or ():
            times = self._get_feature_effect(feature).attack.times
            if times != 1:
                yield NamedEffect(feature, CombatEffect(attack=StrengthChange(times)))

    def _list_features_that_all_cross(self) -> list[str]:
        """Attackers that fire from further off do not count."""
        crossed = []
        for hex in self.battle.attacking_hexes:
            features = list_crossed_features(self._state.position, hex, self.battle.target)
            if features is not None:
                crossed.append(features)
        first, *others = crossed or [[]]
        return [feature for feature in first if all(feature in features for features in others)]

    def _list_modifiers(self, role: BattleRole, this: Any) -> Iterator[NamedEffect]:
        for modifier in self.combat.modifiers:
            if modifier.role != role or (modifier.when and not self.evaluate(modifier.when, this)):
                continue
            effect = CombatEffect(
                attack=self._evaluate_change(modifier.attack, this),
                defense=self._evaluate_change(modifier.defense, this),
                shift=self._evaluate_step(modifier.shift, this),
                roll=self._evaluate_step(modifier.roll, this),
            )
            if effect != NO_EFFECT:
                yield NamedEffect(modifier.name, effect)

    def _evaluate_change(self, change: StrengthFormula | None, this: Any) -> StrengthChange:
        amount = self.evaluate(change.amount, this) if change else None
        if change is None or amount is None:
            return StrengthChange()
        return (
            StrengthChange(times=Fraction(amount))
            if change.is_multiple
            else StrengthChange(plus=Fraction(amount))
        )

    def _evaluate_step(self, formula: Formula | None, this: Any) -> int:
        return math.floor(self.evaluate(formula, this) or 0) if formula else 0


def apply_effects(strength: Fraction, effects: Sequence[NamedEffect], kind: StrengthKind) -> Fraction:
    """The strength once all the effects have multiplied it, and then added to it."""
    change = StrengthChange()
    for named in effects:
        change = change.join(getattr(named.effect, kind))
    return strength * change.times + change.plus


def round_strength(strength: Fraction, rounding: Rounding | None) -> Fraction:
    """A side's total as it counts: rounded if the game says so, and never below 0."""
    match rounding:
        case "down":
            strength = Fraction(math.floor(strength))
        case "up":
            strength = Fraction(math.ceil(strength))
        case "nearest":
            strength = Fraction(math.floor(strength + Fraction(1, 2)))
    return max(strength, Fraction(0))
