"""Asking the selected units, each in turn.

A unit has one trait for this, which runs whatever code the module names. So the trait is short, and is the
same after any change to the game. It lies outside a block's restriction, which would refuse an enemy's keys.
"""

from collections.abc import Sequence

from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.programs import Program
from hexwright.export.module.routines import Routines
from hexwright.export.module.translation.code import pick, publish, read_integer, read_text
from hexwright.export.module.translation.counting import PieceCounter, Tally
from hexwright.export.module.translation.reading import EngineReading
from hexwright.export.module.translation.scope import PieceFrame, Scope
from hexwright.export.module.translation.translator import Translator
from hexwright.findings import digest
from hexwright.modules.piece_commands import name_signal
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

SELECTED = ("Selected", "true")
# Global properties: the one that the units are to set, and the message that holds the code for its value.
_INTO, _CODE = "Battle_Into", "Battle_Code"
_ANSWER = name_signal("answer")


def make_answering_trait() -> Trait:
    command = encode_property_command("", _ANSWER, "P", f"{{GetString({_CODE})}}")
    return make_trait("setprop", name=f"${_INTO}$", commands=[command])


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

    def gather(self, property: str, start: str, condition: str, code: str) -> None:
        """Set a property to `start`, and then to `code` as each unit that meets a condition works it out."""
        routines = self.routines
        self.prepare(condition + code)
        # The engine evaluates a new value once more, on the piece, if it finds a $ in it.
        text = f"{{/* $ */ {publish(routines.builder, pick(condition, code, read_text(property)))}}}"
        name = f"Battle_Code_{digest(text)[:10]}"
        messages = find_or_add(routines.builder.root, "properties.GlobalTranslatableMessages")
        if messages.find(f"*[@name='{name}']") is None:
            add(messages, "properties.GlobalTranslatableMessage", name=name, initialValue=text)
        self.set(property, start)
        self.set(_INTO, f'"{property}"')
        self.set(_CODE, f'"{name}"')
        self.take(routines.send("ask the selected units", _ANSWER, SELECTED))

    def count(self, property: str, condition: str) -> str:
        """Code for how many of the selected units meet a condition."""
        self.gather(property, "0", condition, f"({read_integer(property)} + 1)")
        return read_integer(property)

    def make_tally(self, tally: Tally) -> None:
        if tally.property in self._counter.of_selected:
            self.count(tally.property, tally.code)
        else:
            super().make_tally(tally)
