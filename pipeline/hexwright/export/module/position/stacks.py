"""Trying a rule on the hexes that hold pieces, by asking as few of those pieces as possible.

Each piece that is asked counts all in its hex, and the engine starts its interpreter anew for each of those.
"""

from hexwright.export.module.pieces.naming import CAN_NAME
from hexwright.export.module.translation.choices import Choice, write_test
from hexwright.export.module.translation.code import TRUE, all_of, any_of, negate, pick, read_integer
from hexwright.export.module.translation.counting import IS_ALONE
from hexwright.export.module.translation.translator import Translator
from hexwright.export.module.translation.truths import Truth

_IS_ON_TOP = f"({read_integer('StackPos')} == 1)"
_IS_STACKED = f"({read_integer('StackSize')} > 1)"
# Such as a card, which could not name the hex if it were on top.
_HAS_STRANGER = f'(CountStack("{CAN_NAME}") < {read_integer("StackSize")})'


def ask_each_stack(translator: Translator, is_broken: Truth, is_piece: Choice) -> Truth:
    """Whether a piece speaks for a hex that breaks a rule. At least one in each such hex does."""
    pieces = translator.reading.pieces
    is_placed, is_known = write_test(pieces.is_in_hex), write_test(is_piece)
    # A piece with traits of the maker's own may be invisible, and so in no hex.
    if pieces.has_own_traits:
        is_asked, can_speak = TRUE, is_known
    else:
        is_asked, can_speak = any_of(_IS_ON_TOP, _HAS_STRANGER), any_of(_IS_STACKED, is_known)

    def ask(condition: str) -> str:
        answer = all_of(is_placed, can_speak, condition)
        if (if_alone := translator.counter.assume_alone(condition)) != condition:
            answer = pick(IS_ALONE, all_of(if_alone, is_placed, is_known), answer)
        return all_of(is_asked, answer)

    if is_broken.is_certain:
        return Truth.of(ask(is_broken.holds))
    return Truth(ask(is_broken.holds), negate(ask(negate(is_broken.fails))))
