"""Code for the lines that the aids write in the chat.

They have no bold or other tags, which the engine would spell out when Undo repeats the line. It does read
entities, so a maker's text is escaped as for HTML.
"""

import html
from collections.abc import Callable
from typing import Any

from hexwright.export.module.translation.choices import Choice, write_text
from hexwright.export.module.translation.code import concatenate, pick, quote, read_text
from hexwright.export.module.translation.numbers import EngineNumber
from hexwright.vassal.text import guard_text, remove_guards

# A space that the engine does not trim from the ends of a text.
SPACE = "\N{NO-BREAK SPACE}"
# Goes before each step of a sum.
THEN = f"{SPACE}· "
NOTHING = '""'
_COLOR_SIGNS = tuple("|!?~`")


def escape(text: str) -> str:
    """Any text as HTML. It can also pass through a property, where the engine would act on $ and {."""
    escaped = html.escape(remove_guards(guard_text(text)), quote=False)
    return escaped.replace("$", "&#36;").replace("{", "&#123;").replace("\\", "&#92;")


def begin_line(text: str) -> str:
    """A maker's text, escaped, for the start of a line. The engine takes some signs there for a colour."""
    escaped = escape(text)
    return f"&#{ord(escaped[0])};{escaped[1:]}" if escaped.startswith(_COLOR_SIGNS) else escaped


def write_line(*parts: str) -> str:
    """Code for a line. The first part must be a text that is not empty."""
    return concatenate(*(part for part in parts if part != NOTHING))


def read_escaped(property: str) -> str:
    """Code for a property's text as HTML."""
    return f'{read_text(property)}.replace("&", "&amp;").replace("<", "&lt;")'


def tell(choice: Choice, describe: Callable[[Any], str]) -> str:
    """Code for the HTML that `describe` gives for the value."""
    return write_text(choice.map(describe))


def tell_if(condition: str, first: str, *parts: str) -> str:
    """Code for a text, and then further parts, or for nothing while the condition is false."""
    return pick(condition, concatenate(quote(first), *parts), NOTHING)


def show_signed(integer: str) -> str:
    """Code for +1, +0 or -1."""
    return pick(f"({integer} < 0)", f"String.valueOf({integer})", f'"+".concat(String.valueOf({integer}))')


def show_number(number: EngineNumber) -> str:
    """Code for a number as `show_decimal` gives it: 9.5 where two decimals are exact, and otherwise 3 1/3."""
    top, bottom = number.top.code, number.bottom.code
    if number.bottom.fixed == 1:
        return f"String.valueOf({top})"
    decimal = f'String.valueOf(1.0 * {top} / {bottom}).replaceFirst("[.]0(?![0-9])", "")'
    if number.bottom.fixed and 100 % number.bottom.fixed == 0:
        return decimal
    size = f"Math.abs({top})"
    common = f"java.math.BigInteger.valueOf({top}).gcd(java.math.BigInteger.valueOf({bottom})).longValue()"
    parts = [f"{size} / {bottom}", '" "', f"{size} % {bottom} / {common}", '"/"', f"{bottom} / {common}"]
    mixed = concatenate(pick(f"({top} < 0)", '"~-"', '"~"'), *parts)
    tidied = f'{mixed}.replace("~0 ", "").replace("~-0 ", "-").replace("~", "")'
    return pick(f"(100L * {top} % {bottom} == 0)", decimal, tidied)
