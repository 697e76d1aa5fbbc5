"""Where a part of an expression runs, and what `this` and `it` are there.

The engine has no loop in an expression, but it counts the pieces that pass a filter. A filter runs on each
piece in turn, and can read only that piece. What it needs of its subject is written into its text first.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hexwright.export.module.translation.choices import Choice
from hexwright.export.module.translation.code import FALSE, TRUE, Untranslatable, all_of, quote_filter
from hexwright.export.module.translation.numbers import LARGEST_INT, EngineNumber, WholeCode
from hexwright.export.module.translation.truths import Truth

# The engine parses a filter anew for each value that is written into it, which takes some milliseconds.
_MOST_PASSED_BY_PIECES = 300
EVERY_PAIR = "it would compare every piece with every other, which takes VASSAL too long"


class PassedValue(NamedTuple):
    word: str  # stands for it in the filter's text
    cases: int | None  # it is a whole number below this, if that is known


class PieceFrame:
    """One filter, or other code that runs on a piece. `parent` is that of any code which starts it."""

    def __init__(self, parent: "PieceFrame | None" = None, is_on_map: bool = False) -> None:
        self.parent = parent
        self.is_on_map = is_on_map  # whether only pieces in a hex or a space matter to it
        self._depth: int = parent._depth + 1 if parent else 0
        self._passed: dict[str, PassedValue] = {}

    def receive(self, value: Any) -> Any:
        """A value that the starting code works out, as this code can read it."""
        if isinstance(value, Truth):
            value = value.as_choice()
        if isinstance(value, EngineNumber):
            top, bottom = self._receive_whole(value.top), self._receive_whole(value.bottom)
            return EngineNumber(top, bottom, self._pass(value.is_none), self._pass(value.doubt))
        if not isinstance(value, Choice):
            raise Untranslatable(EVERY_PAIR)
        if value.is_fixed:
            return value
        if self.parent and len(value.distinct) > _MOST_PASSED_BY_PIECES:
            raise Untranslatable(EVERY_PAIR)
        short = value.compress()
        return Choice(self._pass(short.key, len(short.values)), short.values)

    def receive_text(self, code: str) -> str:
        """Code for a text that the starting code works out, in brackets. It may hold no odd signs."""
        return f'"{self._pass(code)}"'

    def list_passed(self, condition: str) -> dict[str, PassedValue]:
        """What a condition needs of the starting code, by the code that gives each."""
        return {code: passed for code, passed in self._passed.items() if passed.word in condition}

    def write_filter(self, condition: str) -> str:
        """Code for the text of the filter, with all that it needs written in."""
        text = quote_filter(condition)
        for code, passed in self.list_passed(condition).items():
            text += f'.replace("{passed.word}", "(" + {code} + ")")'
        return text

    def write_in_place(self, condition: str) -> str:
        """The condition with the code for all that it needs, which must then run on no piece."""
        for code, passed in self.list_passed(condition).items():
            condition = condition.replace(passed.word, code)
        return condition

    def _receive_whole(self, number: WholeCode) -> WholeCode:
        if number.reach > LARGEST_INT:
            raise Untranslatable("its numbers grow too large")
        return number._replace(code=self._pass(number.code))

    def _pass(self, code: str, cases: int | None = None) -> str:
        if code in (TRUE, FALSE) or code.isdecimal():
            return code
        word = f"Given_{self._depth}_{len(self._passed)}_"
        return self._passed.setdefault(code, PassedValue(word, cases)).word


class RunningPiece(NamedTuple):
    """A unit, as a value: the piece on which a frame's code runs."""

    frame: PieceFrame


@dataclass(frozen=True)
class Scope:
    subject: Any = None  # `this`
    item: Any = None  # `it`
    inputs: tuple[Any, ...] = ()  # of the table that it is a formula of
    frame: PieceFrame | None = None  # None where the code runs on no piece
    outer: "Scope | None" = None  # where the subject and the inputs can be read, if not here
    needed_if: str = TRUE  # code that runs on no piece. While it is false, no count need be made

    @classmethod
    def on_piece(cls, is_on_map: bool = True) -> "Scope":
        """The scope of code that runs on a piece, whose subject is that piece."""
        frame = PieceFrame(is_on_map=is_on_map)
        return cls(subject=RunningPiece(frame), frame=frame)

    def enter(self, frame: PieceFrame) -> "Scope":
        """The scope of a filter that is started from here."""
        return replace(self, item=RunningPiece(frame), frame=frame, outer=self)

    def only_if(self, condition: str) -> "Scope":
        """The scope of what matters only while a condition is true."""
        return self if self.frame else replace(self, needed_if=all_of(self.needed_if, condition))
