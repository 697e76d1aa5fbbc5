"""The buttons that count victory points, and that show who controls the places which count."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hexwright.export.module.chat_lines import show_number
from hexwright.export.module.html_pages import write_paragraph
from hexwright.export.module.pieces.naming import DOLLAR
from hexwright.export.module.position.steps import AidSteps
from hexwright.export.module.position.subjects import name_subject
from hexwright.export.module.position.wording import cite, explain_doubt, write_line, write_name, write_words
from hexwright.export.module.programs import Program
from hexwright.export.module.rulebooks import PlayedRules
from hexwright.export.module.translation.choices import UNKNOWN, fix, write_is
from hexwright.export.module.translation.code import (
    Untranslatable,
    all_of,
    concatenate,
    pick,
    quote,
    read_text,
)
from hexwright.export.module.translation.fields import find_control
from hexwright.export.module.translation.logic import add_amounts
from hexwright.export.module.translation.numbers import EngineNumber, as_number, count_none_as_zero
from hexwright.export.module.translation.reading import refuse_unknown_scenario
from hexwright.export.module.translation.scope import Scope
from hexwright.export.module.translation.translating import as_choice
from hexwright.export.module.translation.translator import Translator
from hexwright.model.control import is_control_marker
from hexwright.model.scenarios import Scenario
from hexwright.rules import tree
from hexwright.rules.entries import Victory
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.value_types import NUMBER
from hexwright.rules.values import show_value

_COUNT_TEXT, _CONTROL_TEXT = "Count the victory points", "Show who controls what"
_NOT_KNOWN = "not known"
_NONE = "This scenario has no victory conditions."


def add_victory_buttons(steps: AidSteps, editions: Sequence[PlayedRules]) -> None:
    if not any(edition.rulebook.victories for edition in editions):
        return
    counting: list[str] = []
    showing: list[str] = []
    for edition in editions:
        victory = edition.reading.read_scenario(edition.scenarios).map(_find_victory, edition.rulebook)
        for conditions in victory.distinct:
            is_played = all_of(edition.is_played, write_is(victory, conditions))
            if steps.builder.game.base and not victory.is_fixed:
                reason = "they differ by scenario, which the base module does not record"
                steps.leave_to_players(
                    "the victory conditions", reason, edition.reading.game.origin.at("victory")
                )
            elif conditions is None:
                counting += steps.run_if("count no points", is_played, steps.say(write_line(_NONE)))
            else:
                translator = edition.make_translator()
                counting.append(_VictoryCounter(steps, translator, conditions).count(is_played))
                showing += steps.run_if("show control", is_played, _show_control(steps, translator))
    if not counting:
        return
    steps.offer(_COUNT_TEXT, "Say in the chat how the game would end as it stands", counting)
    advice = f"Aids > {_COUNT_TEXT} says how the game would end as it stands."
    if showing:
        steps.offer(_CONTROL_TEXT, "List the places that count for victory, by side", showing)
        advice += f" {_CONTROL_TEXT} lists the places that count."
        advice += " A side controls one if only its units stand there."
        if any(map(is_control_marker, steps.builder.game.units.values())):
            advice += " To give a side any other, put its control marker there."
    steps.builder.aid_help.append(f"<h3>Victory</h3>{write_paragraph(advice)}")


def _find_victory(scenario: Scenario, rulebook: Rulebook) -> Victory | None:
    return rulebook.find_victory(scenario.name)


class _VictoryCounter:
    """Each part is told if it can be translated, whatever becomes of the others."""

    def __init__(self, steps: AidSteps, translator: Translator, victory: Victory) -> None:
        self._steps = steps
        self._translator = translator
        self._victory = victory
        self._program = Program(steps.routines, translator)
        self._properties = (f"Aid_Points_{number}" for number in itertools.count(1))

    def count(self, only_if: str) -> str:
        """The step that tells it all."""
        for side in self._steps.builder.game.sides:
            self._tell_points(side)
        self._tell_level()
        for result, condition in self._victory.outright.items():
            self._tell_outright(result, condition.tree)
        return self._program.finish("count the points", only_if)

    def _tell_points(self, side: str) -> None:
        amounts = []
        parts: list[str] = []
        for entry in self._victory.points:
            if side in entry.payment.recipients:
                try:
                    amount = self._keep(self._translator.translate(entry.payment, Scope(subject=fix(side))))
                    told = _write_amount(count_none_as_zero(amount))
                except Untranslatable as refusal:
                    self._steps.leave_to_players(
                        f"the points for '{entry.name}'", refusal.reason, entry.origin.at()
                    )
                    amount, told = as_number(fix(UNKNOWN)), quote("left to you")
                amounts.append(amount)
                parts += [write_words(f"{'; ' if parts else ' ('}{cite(entry)}: "), told]
        if amounts:
            total = _write_amount(as_number(add_amounts(amounts)))
            self._say(write_line("Points of ", write_words(f"{side}: "), total, *parts, quote(")")))

    def _tell_level(self) -> None:
        victory = self._victory
        if victory.score is None:
            return
        try:
            score = self._keep(self._translator.translate(victory.score.tree, Scope()))
            parts = [_write_amount(score), quote(".")]
            if isinstance(victory.level, tree.TableLookup):
                whole = tree.FunctionCall(NUMBER, "round down", (tree.TableInput(NUMBER, "score", 0),))
                level = self._translator.translate(
                    replace(victory.level, arguments=(whole,)), Scope(inputs=(score,))
                )
                if isinstance(level, EngineNumber):
                    named = _write_amount(level)
                else:
                    named = write_name(
                        as_choice(level).map(lambda one: _NOT_KNOWN if one is UNKNOWN else show_value(one))
                    )
                parts += [quote(" Level: "), named, quote(".")]
            unknown = concatenate(quote(f"{_NOT_KNOWN}."), explain_doubt(self._translator.reading))
            standing = pick(score.doubt, unknown, concatenate(*parts))
            self._say(write_line("Score: ", standing, write_words(f" Victory conditions: {cite(victory)}.")))
        except Untranslatable as refusal:
            self._steps.leave_to_players(
                f"the score of '{victory.name}'", refusal.reason, victory.origin.at()
            )
            self._say(write_line("The score is left to you."))

    def _tell_outright(self, result: str, condition: tree.Expression) -> None:
        try:
            truth = self._translator.translate_truth(condition, Scope())
            reason = explain_doubt(self._translator.reading)
            doubt = pick(
                truth.doubt, write_line("Not judged: ", write_words(f"{result}."), reason), quote("")
            )
            self._say(
                pick(truth.holds, write_line("Reached, which ends the game: ", write_words(result)), doubt)
            )
        except Untranslatable as refusal:
            self._steps.leave_to_players(f"the result '{result}'", refusal.reason, self._victory.origin.at())
            self._say(write_line("Left to you: ", write_words(result)))

    def _keep(self, value: Any) -> EngineNumber:
        """The number, once it is worked out into global properties, so that it is cheap to read again."""
        number = as_number(value)
        refuse_unknown_scenario(number.top.code + number.bottom.code + number.is_none + number.doubt)
        return self._program.keep_number(next(self._properties), number)

    def _say(self, line: str) -> None:
        refuse_unknown_scenario(line)
        self._program.prepare(line)
        self._program.take(*self._steps.say(line))


def _write_amount(number: EngineNumber) -> str:
    written = pick(number.is_none, quote("none"), show_number(number))
    return pick(number.doubt, quote(_NOT_KNOWN), written)


def _show_control(steps: AidSteps, translator: Translator) -> list[str]:
    """A line for each side, with those places whose control the translator has been asked."""
    game = steps.builder.game
    places = sorted(translator.controlled, key=lambda place: name_subject(game, place))
    if not places:
        return []
    loop = steps.plan_loop(places)
    control = find_control(translator, loop.item, Scope())
    name = write_name(loop.item.map(lambda place: name_subject(game, place).replace("$", DOLLAR)))
    start, each, lines = [], steps.tally(translator, control.key), []
    for number, side in enumerate([*game.sides, None]):
        property = f"Aid_Control_{number}"
        listed = read_text(property)
        start += steps.assign(property, quote(""))
        is_theirs = write_is(control, side)
        each += steps.assign(property, pick(is_theirs, concatenate(listed, quote("; "), name), listed))
        names = f"{listed}.substring(2).replace({quote(DOLLAR)}, {quote('$')})"
        line = write_line("Controlled by ", write_words(f"{side or 'nobody'}: "), names)
        lines += steps.say(pick(f"{listed}.isEmpty()", quote(""), line))
    return [*start, *steps.run_loop("ask each place", loop, each), *lines]
