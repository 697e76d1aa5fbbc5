"""Steps whose expressions come from the translator."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from hexwright.export.module.builder import LeftToPlayers, ModuleBuilder
from hexwright.export.module.elements import XmlValue
from hexwright.export.module.routines import Routines
from hexwright.export.module.translation.choices import Choice, choose
from hexwright.export.module.translation.code import FALSE, TRUE, negate, publish, read_integer
from hexwright.export.module.translation.translator import Translator
from hexwright.findings import Source


class Loop(NamedTuple):
    """Goes through some values, one by one."""

    property: str  # counts them. The engine neither logs nor saves it
    item: Choice
    length: int


class AidSteps:
    """Each method gives a list of steps, which is empty if there is nothing to do."""

    def __init__(self, builder: ModuleBuilder, title: str) -> None:
        self.builder = builder
        self.routines = Routines(builder, title)
        self._indexes = (f"Aid_{title}_{number}" for number in count(1))

    def assign(self, property: str, code: str) -> list[str]:
        return [self.routines.assign(property, code)]

    def say(self, code: str) -> list[str]:
        return [self.routines.say(code)]

    def run_if(self, what: str, condition: str, steps: Sequence[str]) -> list[str]:
        if condition == FALSE or not steps:
            return []
        if condition == TRUE:
            return list(steps)
        return [self.routines.run(what, steps, only_if=condition)]

    def run_while(self, what: str, condition: str, steps: Sequence[str]) -> list[str]:
        """The steps are taken once, and then again for as long as the condition is true."""
        until = f"{{{publish(self.builder, negate(condition))}}}"
        return [self.routines.loop(what, steps, loopType="until", untilExpression=until)]

    def plan_loop(self, values: Iterable[Any]) -> Loop:
        index, listed = next(self._indexes), list(values)
        return Loop(index, choose(read_integer(index), listed), len(listed))

    def run_loop(self, what: str, loop: Loop, steps: Sequence[str]) -> list[str]:
        if loop.length == 1 or not steps:
            return list(steps)
        settings: dict[str, XmlValue] = {
            "index": True,
            "indexProperty": loop.property,
            "indexStart": 0,
            "indexStep": 1,
        }
        return [self.routines.loop(what, steps, loopType="counted", loopCount=loop.length, **settings)]

    def tally(self, translator: Translator, *codes: str) -> list[str]:
        """The steps that must come before these codes run."""
        return [step for tally in translator.list_tallies(*codes) for step in self.routines.make_tally(tally)]

    def send(self, what: str, key: str, condition: str) -> list[str]:
        """Give a key to each piece that meets a condition."""
        return [self.routines.send_to_any(what, key, condition)]

    def offer(self, text: str, tooltip: str, steps: Sequence[str]) -> None:
        """Add a button to the menu of aids."""
        self.builder.aid_buttons.append(self.routines.offer(text, tooltip, steps))

    def leave_to_players(self, what: str, reason: str, at: Source) -> None:
        self.builder.left_to_players.append(LeftToPlayers(what, reason, at))
