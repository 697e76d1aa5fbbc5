"""`combat`, with its names bound and its expressions typed.

Besides all that a rule may say, these expressions have the game's fields of `BATTLE_FIELDS`. In one that is
about a unit, `this` is that unit. In the others, `this` is the defenders' hex.

A battle is worked out in this order, and `odds.py` is the reference:

1. Each unit has its strength (none counts as 0). It is multiplied by each feature that it attacks across and
   by each modifier for its role, and then gains what those modifiers add. It is never below 0.
2. Each side's total is multiplied by the defenders' terrain, by features that all attackers cross, and by
   each modifier for the battle, and then gains what all those add. It is rounded if `rounding` says so,
   and is never below 0.
3. The first table whose `when` holds gives the column. Shifts move it, and `roll` is added to the dice.

With `hits` there is no table: a strength is a number of dice, and `roll` is added to each attacking die.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.formats.words import fold
from hexwright.model.combat_spec import BattleRole, Rounding
from hexwright.model.play import Dice
from hexwright.rules.combat.tables import ResultsTable
from hexwright.rules.entries import Formula, LookupTable, RulebookEntry

_BETWEEN_RESULTS = re.compile(r"[\s/,+&]+")


class StrengthFormula(NamedTuple):
    """A number by which a strength is multiplied, or else one that is added to it."""

    is_multiple: bool
    amount: Formula


@dataclass(frozen=True, eq=False)
class CombatModifier(RulebookEntry):
    """One for a role has only the `attack` or the `defense` of that role. An amount of none does nothing."""

    role: BattleRole
    when: Formula | None = None
    attack: StrengthFormula | None = None
    defense: StrengthFormula | None = None
    shift: Formula | None = None  # its value and that of `roll` are rounded down
    roll: Formula | None = None


@dataclass(frozen=True, eq=False)
class CombatTable(RulebookEntry):
    when: Formula | None
    results: ResultsTable
    # Its rows and its columns as tables of one input each, to be proved free of gaps and overlaps.
    axes: tuple[LookupTable, ...]


class HitRoll(NamedTuple):
    """The roll that a unit's dice need. A unit for which it is none rolls no dice."""

    is_at_least: bool  # otherwise a die hits with this or less
    needed: Formula


@dataclass(frozen=True, eq=False)
class Combat(RulebookEntry):
    """It has either `tables` or `hits`."""

    dice: Dice
    attack: Formula  # of one unit
    defense: Formula
    modifiers: tuple[CombatModifier, ...]
    rounding: Rounding | None
    tables: tuple[CombatTable, ...]
    hits: HitRoll | None
    meanings: Mapping[str, str]  # of results

    @property
    def formulas(self) -> list[Formula]:
        possible = [
            self.attack,
            self.defense,
            self.hits and self.hits.needed,
            *(one.when for one in self.tables),
        ]
        for one in self.modifiers:
            possible += [
                one.when,
                one.shift,
                one.roll,
                one.attack and one.attack.amount,
                one.defense and one.defense.amount,
            ]
        return [formula for formula in possible if formula]

    def explain_result(self, result: str) -> str | None:
        """What a result means, or None if `meanings` lacks it. One such as AR/DE is read part by part."""
        meanings = {fold(name): meaning for name, meaning in self.meanings.items()}
        if fold(result) in meanings:
            return meanings[fold(result)]
        parts = [meanings.get(fold(part)) for part in _BETWEEN_RESULTS.split(result) if part.strip("-–—")]
        return "; ".join(filter(None, parts)) if parts and all(parts) else None
