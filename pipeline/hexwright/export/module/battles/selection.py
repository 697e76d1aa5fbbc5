"""Asking the selected units, each in turn.

A unit has two traits for this, which run whatever code the module names. So they are short, and are the same
after any change to the game. They lie outside a block's restriction, which would refuse an enemy's keys.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.programs import Program
from hexwright.export.module.routines import Routines
from hexwright.export.module.translation.code import (
    FALSE,
    add_message,
    measure_code,
    publish_for_piece,
    read_integer,
    read_text,
    replace_part,
)
from hexwright.export.module.translation.counting import PieceCounter, PieceList, Tally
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
# In letters. Each step takes a key through all of a unit's traits, so less code is quicker to run again.
_WORTH_KEEPING = 200


def make_answering_traits() -> list[Trait]:
    step = encode_property_command("", _TAKE_STEP, "P", f'{{GetString({_TASK}+"="+{_STEP})}}')
    return [
        make_trait(
            "macro", key=_ANSWER, send_keys=[_TAKE_STEP], loop=True, count=f"{{GetString({_TASK})}}",
            use_index=True, index=_STEP,
        ),
        make_trait("setprop", name=f'{{GetString({_TASK}+"."+{_STEP})}}', commands=[step]),
    ]  # fmt: skip


class RunningValue(NamedTuple):
    """A property that is set to `start`, and then to `code` as each unit works that out."""

    property: str
    start: str
    code: str


class SelectedIn(tuple[str, ...]):
    """The windows of a list of pieces that are all selected."""


class SelectionCounter(PieceCounter):
    """Counts among the selected pieces by asking only those, which is far quicker than a filter on all."""

    def __init__(self, reading: EngineReading) -> None:
        super().__init__(reading)
        # The tallies whose code is a condition on one selected piece.
        self.of_selected: set[str] = set()

    def _tally(self, condition: str, pieces: PieceList, frame: PieceFrame, scope: Scope) -> str:
        passed = frame.list_passed(condition)
        if not isinstance(pieces.windows, SelectedIn) or (scope.frame and passed):
            return super()._tally(condition, pieces, frame, scope)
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

    def gather(self, condition: str, *gathered: RunningValue, parts: Sequence[str] = ()) -> None:
        """Have each unit that meets a condition work on some properties. Each is tested in its turn.

        The engine is slow to parse long code. So those `parts` of it that it repeats are worked out first, in
        order. They are small whole numbers or conditions.
        """
        self.prepare(condition + "".join(one.code for one in gathered))
        for one in gathered:
            self.set(one.property, one.start)
        if condition != FALSE:
            self.set(_TASK, f'"{self._add_task(self._list_steps(gathered, parts))}"')
            self.take(self.routines.send("ask the selected units", _ANSWER, SELECTED, condition))

    def _list_steps(self, gathered: Sequence[RunningValue], parts: Sequence[str]) -> list[tuple[str, str]]:
        """Each property that a unit is to set, with its code."""
        pieces = self.translator.reading.pieces
        parts = [pieces.hex.key, pieces.unit.key, *(part.removeprefix("!") for part in parts)]
        codes = [one.code for one in gathered]
        steps: list[tuple[str, str]] = []
        while parts:
            part, name = parts.pop(0), f"Battle_Part_{len(steps) + 1}"
            kept = read_integer(name)
            shorter = [replace_part(code, part, kept) for code in codes]
            repeats = sum(code.count(kept) for code in shorter) - 1
            if measure_code(part) > len(kept) and repeats * measure_code(part) >= _WORTH_KEEPING:
                self.routines.declare(name)
                steps.append((name, part))
                parts, codes = [replace_part(later, part, kept) for later in parts], shorter
        return steps + [(one.property, code) for one, code in zip(gathered, codes, strict=True)]

    def _add_task(self, steps: Sequence[tuple[str, str]]) -> str:
        """Add the messages that have a unit set each property to its code, and give the task's name."""
        builder = self.routines.builder
        texts = {"": str(len(steps))}
        for number, (property, code) in enumerate(steps, 1):
            texts |= {f".{number}": property, f"={number}": publish_for_piece(builder, code)}
        name = f"Battle_Task_{digest(*texts.values())[:10]}"
        for suffix, text in texts.items():
            add_message(builder, name + suffix, text)
        return name

    def count(self, property: str, condition: str) -> str:
        """Code for how many of the selected units meet a condition."""
        self.gather(condition, RunningValue(property, "0", f"({read_integer(property)} + 1)"))
        return read_integer(property)

    def make_tally(self, tally: Tally) -> None:
        if tally.property in self._counter.of_selected:
            self.count(tally.property, tally.code)
        else:
            super().make_tally(tally)
