"""A battle in which each side rolls a die for each point of its strength."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.battles.effects import ZERO
from hexwright.export.module.battles.markers import MODIFIER, ODDS, RESULT
from hexwright.export.module.battles.selection import SelectionProgram
from hexwright.export.module.battles.strengths import SideSum, round_strength, sum_selected
from hexwright.export.module.chat_lines import SPACE, THEN, tell_if
from hexwright.export.module.programs import Program
from hexwright.export.module.rolling import PLAYER, roll_each
from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import UNKNOWN, Choice, write_is
from hexwright.export.module.translation.code import (
    FALSE,
    Untranslatable,
    add_up,
    all_of,
    any_of,
    concatenate,
    is_positive,
    pick,
    quote,
    read_integer,
    read_text,
)
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import as_choice
from hexwright.export.module.translation.translator import Translator
from hexwright.rules.combat.entries import Combat, HitRoll
from hexwright.rules.combat.odds import MOST_DICE

# Each roll that some unit may need takes steps of its own.
_MOST_POOLS = 20
_SIDES = ("attackers", "defenders")
_FACES = "Battle_Faces"


class _Pool(NamedTuple):
    """The dice of one side that need the same roll."""

    side: str
    needed: int  # before any modifier

    @property
    def property(self) -> str:
        return f"Battle_Dice_{self.side}_{self.needed}".replace("-", "minus")


class HitsFight:
    """The steps of a battle that depend on its being fought with dice that hit. Raises Untranslatable."""

    can_shift = False

    def __init__(self, combat: Combat, hits: HitRoll, translator: Translator) -> None:
        self._combat = combat
        self._is_at_least = hits.is_at_least
        to_whole = math.ceil if hits.is_at_least else math.floor
        needed = as_choice(translator.translate(hits.needed.tree, Scope.on_piece()))
        self._needed = needed.map(lambda roll: roll if roll in (None, UNKNOWN) else to_whole(roll))
        # From the easiest.
        rolls = sorted(
            (roll for roll in self._needed.distinct if isinstance(roll, int)), reverse=not hits.is_at_least
        )
        if len(rolls) > _MOST_POOLS:
            raise Untranslatable(f"units may need more than {_MOST_POOLS} different rolls")
        self._pools = {side: [_Pool(side, roll) for roll in rolls] for side in _SIDES}
        self.kept = tuple(pool.property for side in _SIDES for pool in self._pools[side])

    def list_plaque_texts(self) -> tuple[list[str], list[str]]:
        return ["10 v 8"], ["10 – 8"]

    def work_out(self, program: SelectionProgram, target: Choice, attack: SideSum, defense: SideSum) -> None:
        if (doubt := write_is(self._needed, UNKNOWN)) != FALSE:
            unsure = program.count(
                "Battle_Unsure", all_of(any_of(attack.is_member, defense.is_member), doubt)
            )
            program.stop_if(is_positive(unsure), "The roll that a unit needs cannot be worked out just now.")
        for side, summed in zip(_SIDES, (attack, defense), strict=True):
            self._fill_pools(program, self._pools[side], summed)
            program.stop_if(
                f"({self._count_dice(side)} > {MOST_DICE})", f"A side would roll over {MOST_DICE} dice."
            )

    def _fill_pools(self, program: SelectionProgram, pools: Sequence[_Pool], side: SideSum) -> None:
        """What is added to the side goes to the first pool that has any unit."""
        has_addition = side.change.plus != ZERO
        program.set("Battle_Pooled", "0")
        for pool in pools:
            is_member = all_of(side.is_member, write_is(self._needed, pool.needed))
            strength = sum_selected(program, "Battle_Pool", is_member, side.each, side.parts)
            added = ZERO
            if has_addition:
                members, before = program.count("Battle_Members", is_member), read_integer("Battle_Pooled")
                is_first = program.keep_test("Battle_First", all_of(is_positive(members), f"({before} == 0)"))
                program.set("Battle_Pooled", f"({before} + {members})")
                added = numbers.pick_number(is_first, side.change.plus, ZERO)
            changed = side.change._replace(plus=added).apply(strength)
            program.set(pool.property, round_strength(changed, self._combat.rounding or "down").top.code)

    def _count_dice(self, side: str) -> str:
        return add_up(read_integer(pool.property) for pool in self._pools[side])

    def _find_needed(self, pool: _Pool) -> str:
        """Code for what a die must show. Only the attackers have the modifier."""
        needed = f"({pool.needed - self._combat.dice.plus})"
        return f"({needed} - {MODIFIER})" if pool.side == _SIDES[0] else needed

    def _describe_pool(self, pool: _Pool) -> list[str]:
        dice, way = read_integer(pool.property), "more" if self._is_at_least else "less"
        return [dice, f'"d{self._combat.dice.sides} for "', self._find_needed(pool), f'" or {way}"']

    def _describe_side(self, side: str) -> list[str]:
        pools = []
        for pool in self._pools[side]:
            pools.append(
                tell_if(is_positive(read_integer(pool.property)), " and ", *self._describe_pool(pool))
            )
        listed = concatenate('"~"', *pools) + '.replace("~ and ", "").replace("~", "no dice")'
        return [f'"The {side} roll "', listed]

    def explain(self, program: Program, shifts: Sequence[str], rolls: Sequence[str]) -> None:
        attackers, defenders = map(self._describe_side, _SIDES)
        program.say(*attackers, *rolls)
        program.say(*defenders)

    def describe(self) -> list[str]:
        return self._describe_side(_SIDES[0])

    def show(self, program: Program) -> None:
        attackers, defenders = map(self._count_dice, _SIDES)
        program.set(ODDS, concatenate('"<html>"', attackers, quote(f"{SPACE}v{SPACE}"), defenders))

    def roll(self, program: Program, title: Sequence[str]) -> None:
        for side in _SIDES:
            property = f"Battle_Hits_{side}"
            hits = program.keep_integer(property, "0")
            program.set(_FACES, '"~"')
            for pool in self._pools[side]:
                count = read_integer(pool.property)
                worth = pick(
                    f"({{}} {'>=' if self._is_at_least else '<='} {self._find_needed(pool)})", "1", "0"
                )
                faces = roll_each(program, self._combat.dice.sides, count, property, worth)
                told = tell_if(is_positive(count), THEN, *self._describe_pool(pool), '": "', faces)
                program.set(_FACES, concatenate(read_text(_FACES), told))
            scored = [hits, pick(f"({hits} == 1)", '" hit"', '" hits"')]
            program.say(
                *title,
                PLAYER,
                f'" rolls for the {side}"',
                f"{read_text(_FACES)}.substring(1)",
                quote(THEN),
                *scored,
            )
        attackers, defenders = (read_integer(f"Battle_Hits_{side}") for side in _SIDES)
        program.set(RESULT, concatenate('"<html>"', attackers, quote(f"{SPACE}–{SPACE}"), defenders))
