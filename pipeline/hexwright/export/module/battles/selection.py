"""Asking the selected units, each in turn.

A unit has two traits for this, which run whatever code the module names. So they are short, and are the same
after any change to the game. They lie outside a block's restriction, which would refuse an enemy's keys.
"""

import re
from collections.abc import Sequence

from hexwright.export.module.programs import Program
from hexwright.export.module.routines import Routines
from hexwright.export.module.translation.code import add_message, publish, quote, read_integer, read_text
from hexwright.export.module.translation.counting import PieceCounter, Tally
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.scope import PieceFrame, Scope
from hexwright.export.module.translation.translator import Translator
from hexwright.findings import digest
from hexwright.modules.piece_commands import name_signal
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

SELECTED = ("Selected", "true")
IS_SELECTED = f'{read_text("Selected")}.equals("true")'
# A global property that names a row of messages: how many steps a unit is to take, and for each the property
# that it sets and the code for the value. The unit counts those steps in a property of its own.
_TASK, _STEP = "Battle_Task", "Battle_Step"
_ANSWER, _TAKE_STEP = name_signal("answer"), name_signal("one step")
# In letters. Shorter code is as quick to run again as to keep.
_WORTH_KEEPING = 60


def make_answering_traits() -> list[Trait]:
    step = encode_property_command("", _TAKE_STEP, "P", f'{{GetString({_TASK}+"="+{_STEP})}}')
    return [
        make_trait(
            "macro", key=_ANSWER, send_keys=[_TAKE_STEP], loop=True, count=f"{{GetString({_TASK})}}",
            use_index=True, index=_STEP,
        ),
        make_trait("setprop", name=f'{{GetString({_TASK}+"."+{_STEP})}}', commands=[step]),
    ]  # fmt: skip


class SelectedIn(tuple[str, ...]):
    """The windows of a list of pieces that are all selected."""


class SelectionCounter(PieceCounter):
    """Counts among the selected pieces by asking only those, which is far quicker than a filter on all."""

    def __init__(self, reading: EngineReading) -> None:
        super().__init__(reading)
        # The tallies whose code is a condition on one selected piece.
        self.of_selected: set[str] = set()

    def _tally(self, condition: str, windows: Sequence[str], frame: PieceFrame, scope: Scope) -> str:
        passed = frame.list_passed(condition)
        if not isinstance(windows, SelectedIn) or (scope.frame and passed):
            return super()._tally(condition, windows, frame, scope)
        for code, value in passed.items():
            condition = condition.replace(value.word, f"({code})")
        name = f"Battle_Tally_{digest(condition)[:10]}"
        self._tallies[name] = [Tally(name, condition)]
        self.of_selected.add(name)
        return read_integer(name)


class SelectionProgram(Program):
    def __init__(self, routines: Routines, translator: Translator) -> None:
        super().__init__(routines, translator)
        self.translator = translator
        translator.counter = self._counter = SelectionCounter(translator.reading)

    def gather(self, property: str, start: str, condition: str, code: str, parts: Sequence[str] = ()) -> None:
        """Set a property to `start`, and then to `code` as each unit that meets a condition works it out.

        The engine is slow to parse deep code. So `parts` of it, which are small whole numbers or conditions,
        are worked out first, in order.
        """
        routines, pieces = self.routines, self.translator.reading.pieces
        self.prepare(condition + code)
        steps: list[tuple[str, str]] = []
        parts = [pieces.hex.key, pieces.unit.key, *(part.removeprefix("!") for part in parts)]
        while parts:
            part, name = parts.pop(0), f"Battle_Part_{len(steps) + 1}"
            later = [_replace_part(one, part, read_integer(name)) for one in (*parts, code)]
            if len(part) >= _WORTH_KEEPING and later != [*parts, code]:
                routines.declare(name)
                steps.append((name, part))
                *parts, code = later
        self.set(property, start)
        self.set(_TASK, f'"{self._add_task([*steps, (property, code)])}"')
        self.take(routines.send("ask the selected units", _ANSWER, SELECTED, condition))

    def _add_task(self, steps: Sequence[tuple[str, str]]) -> str:
        """Add the messages that have a unit set each property to its code, and give the task's name."""
        builder = self.routines.builder
        texts = {"": str(len(steps))}
        for number, (property, code) in enumerate(steps, 1):
            # The engine evaluates a new value once more, on the piece, if it finds a $ in it.
            texts |= {f".{number}": property, f"={number}": f"{{/* $ */ {publish(builder, code)}}}"}
        name = f"Battle_Task_{digest(*texts.values())[:10]}"
        for suffix, text in texts.items():
            add_message(builder, name + suffix, text)
        return name

    def count(self, property: str, condition: str) -> str:
        """Code for how many of the selected units meet a condition."""
        self.gather(property, "0", condition, f"({read_integer(property)} + 1)")
        return read_integer(property)

    def make_tally(self, tally: Tally) -> None:
        if tally.property in self._counter.of_selected:
            self.count(tally.property, tally.code)
        else:
            super().make_tally(tally)


def _replace_part(code: str, part: str, other: str) -> str:
    """The code with other code wherever it has a part, except within its texts."""
    opening, closing = list(quote(""))

    def replace(match: re.Match[str]) -> str:
        is_in_text = code.count(opening, 0, match.start()) > code.count(closing, 0, match.start())
        return part if is_in_text else other

    return re.sub(rf"(?<![\w.]){re.escape(part)}", replace, code)
