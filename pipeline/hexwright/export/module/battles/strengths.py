"""Each side's strength, with its line of the chat. `rules/combat/entries.py` gives the order of the sum."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.battles.crossings import Approach, find_crossed_by_all
from hexwright.export.module.battles.effects import (
    ZERO,
    Adjustment,
    EffectPart,
    TranslatedModifier,
    list_known_parts,
    list_modifier_parts,
    translate_modifier,
)
from hexwright.export.module.battles.parties import Parties
from hexwright.export.module.battles.selection import RunningValue, SelectionProgram
from hexwright.export.module.builder import LeftToPlayers
from hexwright.export.module.chat_lines import SPACE, THEN, escape, read_escaped, show_number, tell_if
from hexwright.export.module.programs import read_whole
from hexwright.export.module.translation import numbers
from hexwright.export.module.translation.choices import Choice, fix, write_test
from hexwright.export.module.translation.code import (
    FALSE,
    Untranslatable,
    all_of,
    concatenate,
    is_positive,
    negate,
    quote,
    read_text,
)
from hexwright.export.module.translation.numbers import LARGEST_INT, EngineNumber, WholeCode, as_number
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.truths import Truth
from hexwright.model.combat_effects import NO_EFFECT, CombatEffect, StrengthChange
from hexwright.model.combat_spec import BattleRole, Rounding
from hexwright.model.maps import split_terrain
from hexwright.rules.combat.entries import Combat
from hexwright.rules.combat.strengths import NamedEffect, StrengthKind
from hexwright.rules.values import GamePiece

# Nobody selects more, so no total is larger than theirs.
_MOST_UNITS = 500
_ROUNDINGS = {"down": "round down", "up": "round up", "nearest": "round"}


class SideSum(NamedTuple):
    is_member: str  # code that runs on a selected piece, as `each` does
    each: EngineNumber
    parts: list[str]  # of the code for `each`
    change: Adjustment  # to the whole side
    total: EngineNumber
    line: list[str]  # the parts of its line in the chat


class StrengthSums:
    """Adds the steps of a battle's sums to a program. Its methods may raise Untranslatable."""

    def __init__(self, program: SelectionProgram, combat: Combat, parties: Parties, crossing: Choice) -> None:
        self._program = program
        self._game = program.routines.builder.game
        self._combat = combat
        self._parties = parties
        self._crossing = crossing
        # Code for the name of each modifier that is not counted, or for nothing where it is.
        self.uncounted: list[str] = []
        self.parts = [*self._list_terrain_parts(), *self._list_feature_parts(), *self._list_battle_parts()]

    def add_up(self, side: StrengthKind) -> SideSum:
        program, name = self._program, f"Battle_{side.capitalize()}"
        is_member = self._parties.is_attacker if side == "attack" else self._parties.is_defender
        each, parts, step = self._describe_unit(side, is_member)
        told = RunningValue(f"{name}_Steps", '"~"', concatenate(read_text(f"{name}_Steps"), *step))
        together = sum_selected(program, f"{name}_Sum", is_member, each, parts, told)
        change = Adjustment.of(self.parts, side)
        changed = program.keep_number(f"{name}_Changed", change.apply(together))
        total = program.keep_number(name, round_strength(changed, self._combat.rounding))
        in_all = [show_number(together), *change.texts, '" = "', show_number(changed)]
        is_rounded = numbers.compare("!=", changed, total).holds
        line = [
            quote(f"{side.capitalize()}: "),
            show_number(total),
            f"{read_text(f'{name}_Steps')}.substring(1)",
            tell_if(change.is_told, f"{THEN}In all: ", *in_all),
            tell_if(is_rounded, THEN, show_number(changed), '" counts as "', show_number(total)),
        ]
        return SideSum(is_member, each, parts, change, total, line)

    def _describe_unit(self, side: StrengthKind, is_member: str) -> tuple[EngineNumber, list[str], list[str]]:
        """A unit's strength, the parts of that code, and the texts of its step in the sum."""
        program, scope = self._program, Scope.on_piece()
        written = program.translator.translate_number(getattr(self._combat, side).tree, scope)
        if written.doubt != FALSE:
            unsure = program.count("Battle_Unsure", all_of(is_member, written.doubt))
            program.stop_if(is_positive(unsure), "A unit's strength cannot be worked out just now.")
        basic = numbers.count_none_as_zero(written)._replace(doubt=FALSE)
        parts = list_known_parts(self._crossing.map(self._list_crossed)) if side == "attack" else []
        codes = [self._crossing.key, written.is_none, *_list_small_codes(written, basic)]
        notes = [self._write_distance()] if side == "attack" else []
        for modifier in self._translate_modifiers("attacker" if side == "attack" else "defender", scope):
            parts += list_modifier_parts(modifier)
            codes += [modifier.applies, modifier.doubt, *_list_small_codes(*modifier.amounts.values())]
            notes.append(
                tell_if(modifier.doubt, f" ({escape(modifier.name)} cannot be judged, and is not counted)")
            )
        change = Adjustment.of(parts, side)
        changed = change.apply(basic)
        each = round_strength(changed, rounding=None)
        codes += _list_small_codes(*(part.amount for part in parts), changed, each)
        if any(part.kind == f"{side} +" for part in parts):
            notes.insert(0, tell_if(numbers.compare("<", changed, ZERO).holds, ", which counts as 0"))
        step = [quote(THEN), read_escaped("BasicName"), '" in "', read_escaped("LocationName"), '": "']
        step += [show_number(basic), *change.texts, tell_if(change.is_told, " = ", show_number(changed))]
        return each, codes, step + notes

    def _write_distance(self) -> str:
        """Code for a word of warning, on an attacker that has no range and is not next to the target."""
        pieces = self._program.translator.reading.pieces
        is_elsewhere = f"({pieces.hex.key} != {self._parties.target.key})"
        is_too_far = all_of(
            is_elsewhere, negate(write_test(self._crossing)), negate(write_test(pieces.unit, _has_range))
        )
        return tell_if(is_too_far, f"{SPACE}(not adjacent)")

    def _list_crossed(self, crossing: Approach | None) -> tuple[NamedEffect, ...]:
        effects = []
        for feature in crossing.features if crossing else ():
            times = self._game.feature_effects[feature].combat.attack.times
            effects.append(NamedEffect(feature, CombatEffect(attack=StrengthChange(times))))
        return tuple(effects)

    def _list_terrain_parts(self) -> list[EffectPart]:
        game = self._game

        def list_effects(terrain: str | None) -> tuple[NamedEffect, ...]:
            named = [
                NamedEffect(kind, game.terrain[kind].combat) for kind in split_terrain(terrain or "") if kind
            ]
            return tuple(one for one in named if one.effect != NO_EFFECT)

        effects = self._parties.target.map(lambda hex: hex and game.terrain_at(hex)).map(list_effects)
        return list_known_parts(self._program.keep_choice("Battle_Terrain", effects))

    def _list_feature_parts(self) -> list[EffectPart]:
        """Those of the features that count once, if all attackers cross them."""
        parts = []
        crossed = {
            feature for crossing in self._crossing.distinct if crossing for feature in crossing.features
        }
        for place, (feature, effects) in enumerate(self._game.feature_effects.items()):
            effect = effects.combat._replace(attack=StrengthChange(plus=effects.combat.attack.plus))
            if feature in crossed and effect != NO_EFFECT:
                by_all = find_crossed_by_all(self._program, self._parties, self._crossing, feature)
                applies = Truth.of(self._program.keep_test(f"Battle_Feature_{place}", by_all)).as_choice()
                parts += list_known_parts(applies.map(_list_if, NamedEffect(feature, effect)))
        return parts

    def _list_battle_parts(self) -> list[EffectPart]:
        program, parts = self._program, []
        for place, modifier in enumerate(
            self._translate_modifiers("battle", Scope(subject=self._parties.target))
        ):
            name = f"Battle_Modifier_{place}"
            kept = modifier._replace(applies=program.keep_test(name, modifier.applies), amounts={})
            for number, (kind, amount) in enumerate(modifier.amounts.items()):
                kept.amounts[kind] = program.keep_number(f"{name}_{number}", amount)
            parts += list_modifier_parts(kept)
            is_unsure = program.keep_test(f"{name}_Unsure", modifier.doubt)
            self.uncounted.append(
                tell_if(is_unsure, f"{THEN}{escape(modifier.name)}, {self._explain_doubt()}")
            )
        return parts

    def _explain_doubt(self) -> str:
        units = self._program.routines.builder.game.units.values()
        if any(unit.piece_type.is_concealed for unit in units):
            return "which may depend on a hidden piece"
        return "which cannot be judged just now"

    def _translate_modifiers(self, role: BattleRole, scope: Scope) -> list[TranslatedModifier]:
        """Those that can be. The others are left to the players, who are told so in every battle."""
        translated = []
        for modifier in self._combat.modifiers:
            if modifier.role != role:
                continue
            try:
                translated.append(translate_modifier(self._program.translator, modifier, scope))
            except Untranslatable as refusal:
                left = LeftToPlayers(f"the modifier '{modifier.name}'", refusal.reason, modifier.origin.at())
                self._program.routines.builder.left_to_players.append(left)
                self.uncounted.append(quote(THEN + escape(modifier.name)))
        return translated


def _list_small_codes(*amounts: EngineNumber) -> list[str]:
    return [amount.top.code for amount in amounts if amount.top.reach <= LARGEST_INT]


def _list_if(applies: bool, effect: NamedEffect) -> tuple[NamedEffect, ...]:
    return (effect,) if applies else ()


def _has_range(piece: GamePiece | None) -> bool:
    if piece is None:
        return False
    unit = piece.placement.unit
    return bool(unit.piece_type.range or any(face.find_factor("range") for face in unit.faces))


def sum_selected(
    program: SelectionProgram,
    property: str,
    condition: str,
    each: EngineNumber,
    parts: Sequence[str],
    *more: RunningValue,
) -> EngineNumber:
    """The sum of a number over the selected units that meet a condition. They gather `more` as they go."""
    if each.bottom.fixed is None:
        raise Untranslatable("a unit's strength is divided by a number that is counted in play")
    so_far = read_whole(property, each.top.times(WholeCode.of(_MOST_UNITS)).reach)
    program.gather(
        condition, RunningValue(property, "0", f"({so_far.code} + {each.top.code})"), *more, parts=parts
    )
    return EngineNumber(so_far, each.bottom)


def round_strength(strength: EngineNumber, rounding: Rounding | None) -> EngineNumber:
    """As in Python: rounded if the game says so, and never below 0."""
    if rounding:
        strength = numbers.call_function(_ROUNDINGS[rounding], [strength])
    return numbers.call_function("max", [strength, as_number(fix(0))])
