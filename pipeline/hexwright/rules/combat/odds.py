"""A battle's column and the chance of each result, or the chance of each number of hits."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from hexwright.model.combat_effects import CombatEffect, join_effects
from hexwright.rules.combat.entries import CombatTable, HitRoll
from hexwright.rules.combat.strengths import (
    BattleEvaluator,
    NamedEffect,
    StrengthKind,
    UnitStrength,
    apply_effects,
    round_strength,
)
from hexwright.rules.combat.tables import count_totals
from hexwright.rules.errors import Undecidable

# Nobody rolls more, and the chances of thousands would be slow to count exactly.
MOST_DICE = 500


class SideStrength(NamedTuple):
    units: tuple[UnitStrength, ...]
    total: Fraction  # with the effects on the whole battle, and rounded if the game says so


class TableOutcome(NamedTuple):
    table: CombatTable
    reached: int  # the place of the column before shifts
    column: int
    chances: Mapping[str, Fraction]  # by result, in the order of the rolls

    @property
    def heading(self) -> str:
        return self.table.results.columns[self.column].heading


class HitsOutcome(NamedTuple):
    """One side's fire."""

    dice: Mapping[int, int]  # how many, by the roll that they need once it is modified
    chances: Mapping[int, Fraction]  # by number of hits, from the fewest


class BattleSum(NamedTuple):
    """It has either `on_table`, or else `hits` for the attackers and then the defenders."""

    attack: SideStrength
    defense: SideStrength
    effects: tuple[NamedEffect, ...]  # on the whole battle
    shift: int
    roll: int
    on_table: TableOutcome | None = None
    hits: tuple[HitsOutcome, ...] = ()


def work_out_battle(
    battle: BattleEvaluator, shift: int = 0, roll: int = 0, table: CombatTable | None = None
) -> BattleSum:
    """The whole sum. `shift` and `roll` are the players' own, and so is `table`. Raises Undecidable."""
    effects = battle.list_battle_effects()
    if shift or roll:
        effects.append(NamedEffect("by hand", CombatEffect(shift=shift, roll=roll)))
    joined = join_effects(named.effect for named in effects)
    attack, defense = _total_side(battle, "attack", effects), _total_side(battle, "defense", effects)
    summed = BattleSum(attack, defense, tuple(effects), joined.shift, joined.roll)
    if hits := battle.combat.hits:
        fire = _fire(battle, hits, summed, "attack"), _fire(battle, hits, summed, "defense")
        return summed._replace(hits=fire)
    return summed._replace(on_table=_look_up(battle, table or _choose_table(battle), summed))


def _total_side(battle: BattleEvaluator, kind: StrengthKind, effects: Sequence[NamedEffect]) -> SideStrength:
    units = battle.list_strengths(kind)
    total = apply_effects(sum((unit.total for unit in units), Fraction(0)), effects, kind)
    return SideStrength(tuple(units), round_strength(total, battle.combat.rounding))


def _choose_table(battle: BattleEvaluator) -> CombatTable:
    for table in battle.combat.tables:
        if table.when is None or battle.evaluate(table.when, battle.battle.target):
            return table
    raise Undecidable("no combat table is for this battle")


def _look_up(battle: BattleEvaluator, table: CombatTable, summed: BattleSum) -> TableOutcome:
    reached = table.results.find_column(summed.attack.total, summed.defense.total)
    column = table.results.shift_column(reached, summed.shift)
    ways_by_total = count_totals(battle.combat.dice)
    all_ways = sum(ways_by_total.values())
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for total, ways in ways_by_total.items():
        chances[table.results.find_row(total + summed.roll).results[column]] += Fraction(ways, all_ways)
    return TableOutcome(table, reached, column, dict(chances))


def _fire(battle: BattleEvaluator, hits: HitRoll, summed: BattleSum, kind: StrengthKind) -> HitsOutcome:
    """Units that need the same roll pool their dice, which are rounded down unless the game says otherwise.

    What multiplies the side multiplies each pool, and what is added goes to the one that hits most easily.
    """
    side: SideStrength = getattr(summed, kind)
    bonus = battle.combat.dice.plus + (summed.roll if kind == "attack" else 0)
    change = getattr(join_effects(named.effect for named in summed.effects), kind)
    pools: dict[int, Fraction] = defaultdict(Fraction)
    for unit in side.units:
        needed = battle.evaluate(hits.needed, unit.piece)
        if needed is not None:
            whole = math.ceil(needed) if hits.is_at_least else math.floor(needed)
            pools[whole - bonus] += unit.total * change.times
    if pools:
        pools[min(pools) if hits.is_at_least else max(pools)] += change.plus
    rounding = battle.combat.rounding or "down"
    dice = {needed: int(round_strength(strength, rounding)) for needed, strength in sorted(pools.items())}
    if sum(dice.values()) > MOST_DICE:
        raise Undecidable(f"a side would roll more than {MOST_DICE} dice")
    dice = {needed: count for needed, count in dice.items() if count}
    return HitsOutcome(dice, _count_hits(dice, hits.is_at_least, battle.combat.dice.sides))


def _count_hits(dice: Mapping[int, int], is_at_least: bool, sides: int) -> dict[int, Fraction]:
    """The chance of each number of hits that can happen."""
    ways = [1]  # by number of hits
    for needed, count in dice.items():
        hitting = min(max(sides + 1 - needed if is_at_least else needed, 0), sides)
        for _ in range(count):
            pairs = zip([*ways, 0], [0, *ways], strict=True)
            ways = [same * (sides - hitting) + one_fewer * hitting for same, one_fewer in pairs]
    all_ways = sum(ways)
    return {hits: Fraction(count, all_ways) for hits, count in enumerate(ways) if count}
