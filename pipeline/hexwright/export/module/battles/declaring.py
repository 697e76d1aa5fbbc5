"""The steps that work a battle out from the selected units, say the sum, and place its markers."""

from typing import Any

from hexwright.export.module.battles import effects, markers
from hexwright.export.module.battles.columns import TableFight
from hexwright.export.module.battles.crossings import find_concentric, find_crossing
from hexwright.export.module.battles.hits import HitsFight
from hexwright.export.module.battles.markers import HAND_ROLL, HAND_SHIFT, NUMBER, RESULT, ROLL, SHIFT, STATE
from hexwright.export.module.battles.parties import Parties, find_parties
from hexwright.export.module.battles.selection import (
    IS_SELECTED,
    SELECTED,
    RunningValue,
    SelectedIn,
    SelectionProgram,
)
from hexwright.export.module.battles.strengths import StrengthSums
from hexwright.export.module.chat_lines import NOTHING, SPACE, escape, read_escaped, tell
from hexwright.export.module.programs import Program
from hexwright.export.module.translation.choices import Choice
from hexwright.export.module.translation.code import (
    Untranslatable,
    add_up,
    all_of,
    any_of,
    concatenate,
    is_positive,
    negate,
    pick,
    quote,
    read_integer,
    read_text,
)
from hexwright.export.module.translation.fields import list_on_map
from hexwright.export.module.translation.numbers import EngineNumber, WholeCode
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import walk
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import Truth
from hexwright.rules import tree
from hexwright.rules.combat.entries import Combat

Fight = TableFight | HitsFight

# A global property: the number of the latest battle since all were cleared.
LATEST = "Battle_Latest"
# And one that is 1 once the battle in hand has been rolled for.
IS_ROLLED = "Battle_Rolled"
TITLE = ('"Battle "', read_text(NUMBER), '": "')
IS_OF_BATTLE = f"({read_integer(markers.OWN_NUMBER)} == {read_integer(NUMBER)})"
_HEXES, _PLACE, _MARKED = "Battle_Hexes", "Battle_Place", "Battle_Marked"
_MOST_HEXES = 500


class BattleTranslator(Translator):
    def translate(self, node: tree.Expression, scope: Scope) -> Any:
        """Of the attacking hexes, the engine knows only how many there are."""
        match tree.expand_term(node):
            case tree.FunctionCall(function="count", arguments=[items]) if _is_field(
                items, "attacking hexes"
            ):
                return EngineNumber(WholeCode(read_integer(_HEXES), _MOST_HEXES))
            case meaning if _is_field(meaning, "attacking hexes"):
                raise Untranslatable(
                    "the module can only count `attacking hexes`; ask `attackers` for their `hex`"
                )
        return super().translate(node, scope)


def _is_field(node: tree.Expression, name: str) -> bool:
    meaning = tree.expand_term(node)
    return isinstance(meaning, tree.GameValue) and meaning.field.name == name


def declare_battle(program: SelectionProgram, combat: Combat) -> Fight:
    """Add all the steps, and give what adds those of a later shift or roll. Raises Untranslatable."""
    parties = find_parties(program)
    _note_hexes(program, parties)
    crossing = _describe_battle(program, combat, parties)
    fight = HitsFight(combat, combat.hits, program.translator) if combat.hits else TableFight(combat)
    sums = StrengthSums(program, combat, parties, crossing)
    attack, defense = sums.add_up("attack"), sums.add_up("defense")
    fight.work_out(program, parties.target, attack, defense)

    steps = {}
    for kind, property in ((effects.SHIFT, SHIFT), (effects.ROLL, ROLL)):
        parts = [part for part in sums.parts if part.kind == kind]
        program.set(property, add_up(part.amount.top.code for part in parts))
        steps[kind] = [part.text for part in parts]
    for property in (HAND_SHIFT, HAND_ROLL, IS_ROLLED):
        program.set(property, "0")
    _place_markers(program, parties)
    update_markers(program, fight)

    program.say(*TITLE, tell(parties.attacker, escape), '" attacks"', read_text(_PLACE))
    program.say(*attack.line)
    program.say(*defense.line)
    fight.explain(program, steps[effects.SHIFT], steps[effects.ROLL])
    uncounted = [text for text in sums.uncounted if text != NOTHING]
    has_any = any_of(*(f"({text}.length() > 0)" for text in uncounted))
    program.say('"Not counted"', *uncounted, only_if=has_any)
    return fight


def _note_hexes(program: SelectionProgram, parties: Parties) -> None:
    """List one unit in each hex, to place its marker, and note the count of hexes and the target."""
    here, marked = program.translator.reading.pieces.hex.key, read_text(_MARKED)
    is_first = negate(f'{marked}.contains("(" + {here} + ")")')
    entry = concatenate(marked, '"("', here, '")["', read_text("PieceUID"), '"]"')
    program.gather(all_of(parties.is_attacker, is_first), RunningValue(_MARKED, '"~"', entry))
    program.set(_HEXES, f'({marked}.split("[(]").length - 1)')
    program.gather(all_of(parties.is_defender, is_first), RunningValue(_MARKED, marked, entry))
    place = concatenate(quote(SPACE), read_escaped("LocationName"), read_escaped("Whereabouts"))
    program.gather(
        _is_on_target(program, parties),
        RunningValue(markers.TARGET_X, "0", read_text("CurrentX")),
        RunningValue(markers.TARGET_Y, "0", read_text("CurrentY")),
        RunningValue(_PLACE, NOTHING, place),
    )


def _is_marked() -> str:
    return f'{read_text(_MARKED)}.contains("[" + {read_text("PieceUID")} + "]")'


def _is_on_target(program: SelectionProgram, parties: Parties) -> str:
    """Code that is true of one unit in the defenders' hex."""
    return all_of(_is_marked(), f"({program.translator.reading.pieces.hex.key} == {parties.target.key})")


def _describe_battle(program: SelectionProgram, combat: Combat, parties: Parties) -> Choice:
    """Give the translator the battle's own fields, and give what each attacker crosses."""
    translator = program.translator
    units = list_on_map(translator, lambda placed: placed.unit.piece_type.is_unit)
    for name, is_member in (("attackers", parties.is_attacker), ("defenders", parties.is_defender)):
        conditions = [Truth.of(all_of(IS_SELECTED, is_member))]
        translator.given[name] = units._replace(
            list_conditions=lambda frame, conditions=conditions: conditions,  # type: ignore[misc]
            windows=SelectedIn(units.windows),
        )
    translator.given["target"] = parties.target
    asks = any(_is_field(node, "concentric") for formula in combat.formulas for node in walk(formula.tree))
    crossing = find_crossing(program, parties, with_directions=asks)
    if asks:
        is_leader = all_of(_is_marked(), parties.is_attacker)
        is_concentric = program.keep_test("Battle_Concentric", find_concentric(program, is_leader, crossing))
        translator.given["concentric"] = Truth.of(is_concentric)
    return crossing


def _place_markers(program: SelectionProgram, parties: Parties) -> None:
    """A battle for a hex that is attacked already takes the place of that one, and its number."""
    routines = program.routines
    program.gather(
        _is_on_target(program, parties), RunningValue(NUMBER, "0", f'SumLocation("{markers.DEFENDED}")')
    )
    number, latest = read_integer(NUMBER), read_integer(LATEST)
    program.take(routines.send("remove its markers", markers.REMOVE, markers.IS_MARKER, IS_OF_BATTLE))
    routines.declare(LATEST, "0")
    program.set(NUMBER, pick(is_positive(number), number, f"({latest} + 1)"))
    program.set(LATEST, f"Math.max({latest}, {number})")
    program.take(routines.send("place its markers", markers.PLACE, SELECTED, _is_marked()))


def _list_kept(fight: Fight) -> tuple[str, ...]:
    return NUMBER, SHIFT, ROLL, HAND_SHIFT, HAND_ROLL, IS_ROLLED, *fight.kept


def update_markers(program: Program, fight: Fight, keeps_result: bool = False) -> None:
    """Hand the battle's markers all that they keep and show."""
    if not keeps_result:
        program.set(RESULT, markers.write_modifier())
    fight.show(program)
    program.set(
        STATE, concatenate(*(part for kept in _list_kept(fight) for part in ('"~"', read_text(kept))))
    )
    program.take(program.routines.send("update its markers", markers.UPDATE, markers.IS_MARKER, IS_OF_BATTLE))


def recall_battle(program: Program, fight: Fight) -> None:
    """Read what a marker has handed back. One from a module with other rules may not fit."""
    kept, parts = _list_kept(fight), f'{read_text(STATE)}.split("~")'
    program.stop_if(f"({parts}.length != {len(kept) + 1})", "Work out the odds of a battle first.")
    for place, property in enumerate(kept, 1):
        program.set(property, f"{parts}[{place}]")
