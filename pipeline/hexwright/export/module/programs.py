"""A row of steps that may stop early, with the tallies that its code reads made just in time."""

from collections.abc import Iterable
from typing import NamedTuple

from hexwright.export.module.chat_lines import write_line
from hexwright.export.module.routines import Routines
from hexwright.export.module.translation.choices import Choice, choose, find_by_name
from hexwright.export.module.translation.code import FALSE, TRUE, negate, pick, quote, read_integer, read_text
from hexwright.export.module.translation.counting import Tally
from hexwright.export.module.translation.numbers import LARGEST_INT, EngineNumber, WholeCode
from hexwright.export.module.translation.translator import Translator
from hexwright.vassal.text import GUARD


class _Stop(NamedTuple):
    condition: str
    last_words: str


class Program:
    """Each method adds to its end. Those that keep a value give the code that reads it."""

    def __init__(self, routines: Routines, translator: Translator | None = None) -> None:
        self.routines = routines
        self._translator = translator
        self._steps: list[str | _Stop] = []
        self._tallied: set[str] = set()
        self._has_levels = False

    def take(self, *steps: str) -> None:
        self._steps += steps

    def set(self, property: str, code: str) -> None:
        self.prepare(code)
        self.take(self.routines.assign(property, code))

    def keep_integer(self, property: str, code: str) -> str:
        self.set(property, code)
        return read_integer(property)

    def keep_test(self, property: str, condition: str) -> str:
        if condition in (TRUE, FALSE):
            return condition
        return f"({self.keep_integer(property, pick(condition, '1', '0'))} == 1)"

    def keep_choice(self, property: str, choice: Choice) -> Choice:
        if choice.is_fixed:
            return choice
        short = choice.compress()
        return Choice(self.keep_integer(property, short.key), short.values)

    def keep_number(self, property: str, number: EngineNumber) -> EngineNumber:
        return EngineNumber(
            self._keep_whole(property, number.top),
            self._keep_whole(f"{property}_Over", number.bottom),
            self.keep_test(f"{property}_None", number.is_none),
            self.keep_test(f"{property}_Doubt", number.doubt),
        )

    def _keep_whole(self, property: str, number: WholeCode) -> WholeCode:
        if number.fixed is not None:
            return number
        self.set(property, number.code)
        return read_whole(property, number.reach)

    def say(self, *parts: str, only_if: str = TRUE) -> None:
        """Write a line of the chat. Each part is code for some escaped text."""
        if only_if != FALSE:
            code = pick(only_if, write_line(*parts), '""')
            self.prepare(code)
            self.take(self.routines.say(code))

    def ask(
        self, property: str, question: str, choices: Iterable[tuple[str, object]], only_if: str = TRUE
    ) -> Choice:
        """The value that goes with the text that the player picks. None if they cancel, or are not asked.

        The engine evaluates those texts, so each must be one that `name_for_engine` gives.
        """
        # One that looks like a number would come back respelt.
        values = {text if text[0].isalpha() else text + GUARD: value for text, value in choices}
        self.set(property, '""')
        self.take(self.routines.run("ask", [self.routines.ask_among(property, question, values)], only_if))
        answer = find_by_name(read_text(property), values.items())
        return choose(answer.key, answer.values)

    def stop_if(self, condition: str, reason: str = "") -> None:
        """Go no further if the condition is true, and then say the reason, which is escaped text."""
        if condition != FALSE:
            self.prepare(condition)
            self._steps.append(_Stop(condition, reason))

    def prepare(self, code: str) -> None:
        """Work out the statuses and make the tallies that some code reads, unless that is done."""
        if self._translator is None:
            return
        tallies, levels = self._translator.list_tallies(code), self._translator.levels
        tallied = [one for tally in tallies for one in tally.list_codes()]
        if levels and not self._has_levels and levels.is_read_by(code, *tallied):
            self._has_levels = True
            self.take(*levels.settle)
        for tally in tallies:
            if tally.property not in self._tallied:
                self._tallied.add(tally.property)
                self.make_tally(tally)

    def make_tally(self, tally: Tally) -> None:
        self.take(*self.routines.make_tally(tally))

    def finish(self, what: str, only_if: str = TRUE) -> str:
        """The one step that runs it all."""
        rest: list[str] = []
        for step in reversed(self._steps):
            if isinstance(step, str):
                rest.insert(0, step)
                continue
            rest = [self.routines.run(f"{what}, go on", rest, negate(step.condition))]
            if step.last_words:
                line = pick(step.condition, write_line(quote(step.last_words)), '""')
                rest.insert(0, self.routines.say(line))
        return self.routines.run(what, rest, only_if)


def read_whole(property: str, reach: int) -> WholeCode:
    """A whole number in a property. The engine would take a large one for a text."""
    code = read_integer(property) if reach <= LARGEST_INT else f"Long.parseLong({read_text(property)})"
    return WholeCode(code, reach)
