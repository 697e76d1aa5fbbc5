"""The menu from which players look up the game's tables, and roll on them."""

import dataclasses
import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from hexwright.export.module.battles.columns import TableFight, read_clamped
from hexwright.export.module.battles.markers import HAND_ROLL, HAND_SHIFT, ROLL, SHIFT
from hexwright.export.module.builder import LeftToPlayers, ModuleBuilder
from hexwright.export.module.chat_lines import THEN, begin_line, escape, show_number, tell
from hexwright.export.module.html_pages import write_paragraph
from hexwright.export.module.names import list_engine_names
from hexwright.export.module.programs import Program
from hexwright.export.module.rolling import PLAYER, roll_total
from hexwright.export.module.routines import Routines
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.toolbar import add_menu
from hexwright.export.module.translation.choices import UNKNOWN, Choice, write_integer, write_is
from hexwright.export.module.translation.code import Untranslatable, any_of, negate, pick, quote, read_text
from hexwright.export.module.translation.numbers import EngineNumber, WholeCode
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import as_choice
from hexwright.export.module.translation.translator import Translator
from hexwright.model.game import Game
from hexwright.model.play import Dice
from hexwright.model.play_spec import parse_roll
from hexwright.rules import tree
from hexwright.rules.combat.entries import Combat
from hexwright.rules.domains import InputDomain
from hexwright.rules.entries import LookupTable
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.value_types import DATE, NUMBER, TRUTH
from hexwright.rules.values import Period, show_decimal, show_value
from hexwright.vassal.text import simplify_name

_NAME_OF_ROLL = re.compile(r"\b(roll|rolls|die|dice|dr)\b", re.IGNORECASE)
_NAME_OF_DICE = re.compile(r"[1-9]?d[1-9][0-9]{0,2}")
_USUAL_DICE = ("1d6", "2d6", "1d10", "1d10-1", "3d6", "1d8", "1d12", "1d20", "1d100", "1d4", "2d10")
# A player picks a number from a list if there are no more, and otherwise types it.
_MOST_LISTED = 40
_MODIFIERS = (0, *range(1, 10), *range(-1, -10, -1))
_TYPED_NUMBER, _LARGEST_TYPED = "[-+]?[0-9]{1,7}([.][0-9]{1,2})?", 10**9
_HELP = "The menu Tables asks for a table's inputs, or rolls for them, and gives the result in the chat."


class _TableAnswer(NamedTuple):
    value: Choice | EngineNumber
    text: str  # code for how the chat gives it


def add_table_menu(builder: ModuleBuilder, editions: list[PlayedRules]) -> None:
    if "tables" in builder.game.aids_off:
        return
    routines = Routines(builder, "Tables")
    steps: dict[str, list[str]] = defaultdict(list)
    for edition in editions:
        for text, program in _write_programs(routines, edition):
            steps[text].append(program.finish(text, edition.is_played))
    if steps:
        texts = [routines.offer(f"{text}…", text, taken) for text, taken in steps.items()]
        name = builder.name_window("Tables")
        add_menu(builder, name, "Look up a table, or roll on it", "dice", texts)
        builder.aid_buttons.append(name)
        builder.aid_help += ["<h3>Tables</h3>", write_paragraph(_HELP)]


def _write_programs(routines: Routines, edition: PlayedRules) -> Iterator[tuple[str, Program]]:
    """The text of each item of the menu, and what it does."""
    rulebook = edition.rulebook
    if rulebook.combat and rulebook.combat.tables:
        yield "Roll on the combat table", _roll_on_combat_table(routines, rulebook.combat)
    for name, table in zip(list_engine_names(rulebook.tables), rulebook.tables.values(), strict=True):
        all_dice = [_find_dice(routines.builder.game, input) for input in table.bands.inputs]
        ways = {"Roll on": all_dice} if any(all_dice) else {}
        ways["Look up"] = [None] * len(all_dice)
        for verb, dice in ways.items():
            translator = edition.make_translator()
            program = Program(routines, translator)
            try:
                _look_up(program, translator, table, dice)
            except Untranslatable as refusal:
                left = LeftToPlayers(f"the table '{table.name}'", refusal.reason, table.origin.at())
                routines.builder.left_to_players.append(left)
            else:
                yield f"{verb} {name}", program


def _roll_on_combat_table(routines: Routines, combat: Combat) -> Program:
    program, fight = Program(routines), TableFight(combat)
    fight.ask_for_column(program)
    program.set(HAND_ROLL, _ask_for_modifier(program, 0))
    for property in (SHIFT, HAND_SHIFT, ROLL):
        program.set(property, "0")
    fight.roll(program, ['"Combat: "'])
    return program


def _find_dice(game: Game, input: InputDomain) -> Dice | None:
    """The dice that an input stands for, if its name says that it is a roll.

    They are those that it is named after, or that give just its values, or else the first that fit in those.
    """
    if input.type != NUMBER or input.extent is None:
        return None
    for word in input.name.lower().split():
        if _NAME_OF_DICE.fullmatch(word):
            return parse_roll(word)
    if not _NAME_OF_ROLL.search(input.name):
        return None
    own = [dice for dice in game.dice if not dice.faces and not dice.asks]
    least, most = input.extent
    fitting = []
    for dice in (*own, *map(parse_roll, _USUAL_DICE)):
        lowest, highest = dice.number + dice.plus, dice.number * dice.sides + dice.plus
        if (lowest, highest) == (least, most):
            return dice
        if least <= lowest and highest <= most:
            fitting.append(dice)
    return fitting[0] if fitting else None


def _look_up(
    program: Program, translator: Translator, table: LookupTable, all_dice: list[Dice | None]
) -> None:
    """No die is rolled until every question has been answered."""
    title = begin_line(table.name)
    inputs = list(enumerate(table.bands.inputs))
    answers = {place: _ask_for_input(program, table, place) for place, _ in inputs if not all_dice[place]}
    modifiers = {place: _ask_for_modifier(program, place) for place, _ in inputs if all_dice[place]}
    for place, input in inputs:
        if (dice := all_dice[place]) and input.extent:
            rolled = roll_total(program, dice, modifiers[place])
            program.say(quote(f"{title}: "), PLAYER, rolled.text)
            value = program.keep_choice(f"Table_Input_{place}", read_clamped(rolled.total, *input.extent))
            answers[place] = _TableAnswer(value, tell(value, str))
    parts = [quote(title)]
    for place, input in inputs:
        parts += [quote(f"{', ' if place else THEN}{escape(input.name)} = "), answers[place].text]
    result = _write_result(program, translator, table, tuple(answers[place].value for place, _ in inputs))
    program.say(*parts, quote(THEN), result)


def _ask_for_modifier(program: Program, place: int) -> str:
    choices = [(f"{number:+}" if number else "0", number) for number in _MODIFIERS]
    answer = program.ask(f"Table_Modifier_{place}", "What is added to the roll?", choices)
    program.stop_if(write_is(answer, None))
    return write_integer(answer.map(lambda number: number or 0))


def _ask_for_input(program: Program, table: LookupTable, place: int) -> _TableAnswer:
    input, property = table.bands.inputs[place], f"Table_Answer_{place}"
    question = simplify_name(f"{table.name} - {input.name}") + "?"
    choices = _list_choices(table, place)
    if choices is None:
        return _ask_for_number(program, property, question)
    texts = list_engine_names(text for text, _value in choices)
    answer = program.ask(property, question, zip(texts, choices, strict=True))
    program.stop_if(write_is(answer, None))
    answer = answer.map(lambda choice: choice or choices[0])
    return _TableAnswer(answer.map(lambda choice: choice[1]), tell(answer, lambda choice: escape(choice[0])))


def _list_choices(table: LookupTable, place: int) -> list[tuple[str, Any]] | None:
    """Each text that a player can pick for an input, with its value. None if they must type a number."""
    input = table.bands.inputs[place]
    if input.words:
        return [(word, word == "yes" if input.type == TRUTH else word) for word in input.words]
    if input.type == DATE:
        spans = input.cut_at([row.bands[place] for row in table.bands.rows if row.bands])
        days = [datetime.date.fromordinal(span.low) for span in spans]
        return [
            (input.show_interval(span), Period.of_days(day, day))
            for span, day in zip(spans, days, strict=True)
        ]
    if input.extent is None or input.extent.high - input.extent.low >= _MOST_LISTED:
        return None
    return [(str(number), number) for number in range(input.extent.low, input.extent.high + 1)]


def _ask_for_number(program: Program, property: str, question: str) -> _TableAnswer:
    typed = f'{read_text(property)}.trim().replace(",", ".")'
    program.set(property, '""')
    program.take(program.routines.ask_for(property, question))
    program.stop_if(f"{typed}.isEmpty()")
    program.stop_if(negate(f"{typed}.matches({quote(_TYPED_NUMBER)})"), "Type a number, such as 12 or 2.5.")
    hundredths = WholeCode(f"((int) Math.round(100 * Double.parseDouble({typed})))", _LARGEST_TYPED)
    number = program.keep_number(f"{property}_Number", EngineNumber(hundredths, WholeCode.of(100)))
    return _TableAnswer(number, show_number(number))


def _write_result(
    program: Program, translator: Translator, table: LookupTable, inputs: tuple[Any, ...]
) -> str:
    """Code for the result. A formula that cannot be worked out is given as it is written."""
    arguments = tuple(
        tree.TableInput(input.type, input.name, place) for place, input in enumerate(table.bands.inputs)
    )
    lookup, scope = tree.TableLookup(table.type, table.bands, table.results, arguments), Scope(inputs=inputs)
    try:
        _require_plain_formulas(table)
        value = translator.translate(lookup, scope)
        if isinstance(value, EngineNumber):
            kept = program.keep_number("Table_Result", value)
            return pick(any_of(kept.doubt, kept.is_none), '"no result"', show_number(kept))
        return tell(as_choice(value), _show_result)
    except Untranslatable as refusal:
        left = LeftToPlayers(f"the formulas of the table '{table.name}'", refusal.reason, table.origin.at())
        program.routines.builder.left_to_players.append(left)
    texts = {text: tree.Constant(table.type, text) for text in table.results}
    return tell(
        as_choice(translator.translate(dataclasses.replace(lookup, results=texts), scope)), _show_result
    )


def _require_plain_formulas(table: LookupTable) -> None:
    has_dates = any(input.type == DATE for input in table.bands.inputs)
    if has_dates and any(
        Dependency.INPUTS in measure(result).dependencies for result in table.results.values()
    ):
        raise Untranslatable("players pick only a span of dates")


def _show_result(value: Any) -> str:
    if value is UNKNOWN:
        return "no result"
    return escape(
        show_decimal(value)
        if hasattr(value, "denominator") and type(value) is not bool
        else show_value(value)
    )
