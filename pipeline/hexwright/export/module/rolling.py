"""Dice that an aid rolls itself, so that it can read the result."""

from typing import NamedTuple

from hexwright.export.module.chat_lines import NOTHING, SPACE, read_escaped, show_signed, tell_if
from hexwright.export.module.programs import Program
from hexwright.export.module.translation.code import concatenate, quote, read_integer, read_text
from hexwright.model.play import Dice
from hexwright.rules.combat.headings import TENS_AND_UNITS

PLAYER = read_escaped("PlayerName")
_DIE, _FACES, _TOTAL = "Dice_Face", "Dice_Faces", "Dice_Total"
_DIGIT_PAIRS = "".join(f"{tens}{units}" for tens in "123456" for units in "123456")


class Roll(NamedTuple):
    total: str  # code for it, with the modifier
    text: str  # code for "7 (3, 4) -1 = 6"


def roll_each(program: Program, sides: int, count: str, total: str, worth: str) -> str:
    """Roll `count` dice, and give code for their faces. `worth` is code for what each adds to `total`.

    In it, {} stands for the die's face.
    """
    routines, faces = program.routines, read_text(_FACES)
    program.set(_FACES, quote(SPACE))
    one_die = [
        routines.assign(_DIE, f"Random({sides})"),
        routines.assign(total, f"({read_integer(total)} + {worth.format(read_integer(_DIE))})"),
        routines.assign(_FACES, concatenate(faces, '", "', read_integer(_DIE))),
    ]
    program.take(routines.repeat("roll the dice", one_die, count))
    return f'{faces}.replaceFirst("^.(, )?", "")'


def roll_total(program: Program, dice: Dice, modifier: str) -> Roll:
    """Roll the dice, and add code for a modifier."""
    program.set(_TOTAL, str(dice.plus))
    faces = roll_each(program, dice.sides, str(dice.number), _TOTAL, "{}")
    rolled = read_integer(_TOTAL)
    total = f"({rolled} + {modifier})"
    if dice == TENS_AND_UNITS:
        # Players know the roll by its digits, and the table by its place among the 36.
        digits = f'"{_DIGIT_PAIRS}".substring(2 * {rolled} - 2, 2 * {rolled})'
        moved = tell_if(f"({modifier} != 0)", " ", show_signed(modifier))
        return Roll(total, concatenate(quote(f" rolls {dice.name}: "), digits, moved))
    shown = concatenate('" ("', faces, '")"') if dice.number > 1 else NOTHING
    modified = tell_if(f"({modifier} != 0)", " ", show_signed(modifier), '" = "', total)
    return Roll(total, concatenate(quote(f" rolls {dice.name}: "), rolled, shown, modified))
