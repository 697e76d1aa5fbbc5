"""The grammar of set-up lists as rulebooks print them. What the words name is for the caller to find."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.formats.tables.sheet import visible
from hexwright.limits import PIECES, ROWS
from hexwright.model.values import parse_date


@check("unread-line", "error", Input.SETUP)
def unread_line() -> None:
    """A line of a set-up list is not understood.

    A line is a heading such as `Turn 2:`, or a place, a colon and units. Begin a remark with `#`. Nothing
    is skipped, since it might place a unit.
    """


_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER = rf"[0-9]{{1,6}}|{'|'.join(_WORDS)}"
_BULLET = re.compile(r"[-*•·–]\s+")
_ARRIVALS = r"(?:reinforcements?|arrivals?)(?: schedule)?"
_TURN = re.compile(
    rf"(?:{_ARRIVALS}[ ,]+(?:on |for )?)?(?:(?:game[- ]?)?turn|gt)"
    rf"(?: ?({_NUMBER})\b(?: ?\(.*\))?| (.+?))(?: {_ARRIVALS})?",
    re.IGNORECASE,
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NTH_TURN = re.compile(
    rf"(?:([0-9]{{1,4}})(?:st|nd|rd|th)|({'|'.join(_ORDINALS)})) (?:game[- ]?)?turn(?: {_ARRIVALS})?",
    re.IGNORECASE | re.ASCII,
)
_TURN_FIRST = re.compile(
    rf"((?:(?:game[- ]?)?turn|gt) ?(?:{_NUMBER}))\b[-–—, ]*(.+)", re.IGNORECASE | re.ASCII
)
_STAGE = re.compile(
    rf"(?:(.+?) )??(?:({_ARRIVALS})|at[- ]start(?: forces| units)?|start"
    r"|(?:initial )?(?:set[- ]?up|deployment|placement))",
    re.IGNORECASE,
)
_COUNT_FIRST = re.compile(rf"({_NUMBER}) ?(?:[x×*] |×|x(?=[0-9(]))\s*(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+) \(?[x×] ?([0-9]{1,6})\)?", re.IGNORECASE)
_BARE_COUNT = re.compile(rf"({_NUMBER}) (\(?[0-9]+\)?[-–].+)", re.IGNORECASE)
_STATE = re.compile(r"reduced|flipped|full|hidden|revealed|[0-9]{1,2} steps?", re.IGNORECASE)
_LONGEST = 10_000


class Line(NamedTuple):
    text: str
    at: Source
    indent: int
    remark: bool  # A heading in Markdown, which may name a turn or a place, or nothing.


def lines_of(content: str, name: str) -> Iterator[Line]:
    """Without bullets and emphasis. A line that stops at a comma or inside brackets takes in the next."""
    ROWS.enforce(content.count("\n"), Source(name))
    PIECES.enforce(sum(map(content.count, (",", ";", " and ", " & ", " + "))), Source(name))
    held: Line | None = None
    for number, written in enumerate(visible(content).split("\n"), 1):
        text = " ".join(written.replace("**", "").replace("：", ":").split())
        if (
            not text.strip("-=_*#")
            or text.startswith("```")
            or (text.startswith("<!--") and text.endswith("-->"))
        ):
            continue
        if text.startswith("#") and not name.lower().endswith(".md"):
            continue
        indent = len(written.expandtabs(8)) - len(written.expandtabs(8).lstrip())
        if bullet := _BULLET.match(text):
            text, indent = text[bullet.end() :], indent + 1
        line = Line(text.lstrip("# "), Source(name, number), indent, text.startswith("#"))
        if held and not line.remark and ":" not in text and len(held.text) < _LONGEST:
            line = held._replace(text=f"{held.text} {text}")
        elif held:
            yield held
        unfinished = not line.remark and (
            line.text.endswith((",", ";")) or line.text.count("(") > line.text.count(")")
        )
        held = line if unfinished else None
        if not unfinished:
            yield line
    if held:
        yield held


def flaw(text: str) -> str | None:
    """Why a line cannot be taken apart."""
    if len(text) > _LONGEST:
        return f"it has more than {_LONGEST:,} characters"
    opened: list[str] = []
    for mark in re.findall(r"[][()]", text):
        if mark in "([":
            opened.append(mark)
        elif not opened or opened.pop() + mark not in ("()", "[]"):
            return f"its brackets do not match at '{mark}'"
    return f"a '{opened[-1]}' is not closed" if opened else None


def cut(text: str, marks: str) -> list[str]:
    """At each match of `marks` outside brackets. Parts and marks alternate."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[][()]|{marks}", text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth -= 1
        elif not depth:
            parts += [text[start : found.start()], found[0]]
            start = found.end()
    return [*parts, text[start:]]


def label_and_rest(text: str) -> tuple[str, str] | None:
    label, *rest = cut(text, ":")
    return (label.strip(), "".join(rest[1:]).strip()) if rest else None


def bracketed(text: str) -> tuple[str, str] | None:
    """What stands before the brackets that end a text, and what is in them."""
    depth = 0
    for index in reversed(range(len(text) if text.endswith((")", "]")) else 0)):
        depth += (text[index] in ")]") - (text[index] in "([")
        if not depth:
            return text[:index].strip(), text[index + 1 : -1].strip()
    return None


def number(text: str) -> int:
    return int(text) if text.isdigit() else _WORDS.index(text.casefold()) + 1


def turn_of(label: str) -> str | None:
    """The turn that a heading names, by its number, name or date."""
    if found := _TURN.fullmatch(label[:200]):
        return str(number(found[1])) if found[1] and found[1].isascii() else found[2]
    if found := _NTH_TURN.fullmatch(label[:200]):
        return found[1] or str(_ORDINALS.index(found[2].lower()) + 1)
    if not re.search(r"\b[0-9]{4}\b", label) or not re.search(r"[^\W\d]{3}|([-/.]).+\1", label):
        return None
    try:
        parse_date(label)
    except ValueError:
        return None
    return label


def turn_and_rest(label: str) -> tuple[str, str] | None:
    """`Turn 2, 0101` or `Turn 2 (enter at 0101)`, cut after the turn. The rest may be a place."""
    found = _TURN_FIRST.fullmatch(label[:200])
    if not found:
        return None
    rest = inside[1] if (inside := bracketed(found[2])) and not inside[0] else found[2]
    return found[1], re.sub(r"^(?:(?:enter|arrive)s? )?(?:at|in|on) ", "", rest, flags=re.IGNORECASE)


def unit_and_place(item: str) -> tuple[str, str] | None:
    """`1st Army at 0101` or `1st Army (0101)`, if the second part proves to be a place."""
    *before, last = cut(item.removesuffix("."), " at | in ")
    return ("".join(before[:-1]), last) if before else bracketed(last)


def stage_of(label: str) -> tuple[str | None, bool] | None:
    """For a heading such as `German reinforcements`: whose they are, and whether they come later."""
    found = _STAGE.fullmatch(label[:200])
    return (found[1], bool(found[2])) if found else None


def counted(item: str) -> tuple[int, str] | None:
    """3 x Militia, Militia (x3), or three 2-6 Inf."""
    if (found := _COUNT_FIRST.fullmatch(item) or _BARE_COUNT.fullmatch(item)) and found[1].isascii():
        return number(found[1]), found[2]
    found = _COUNT_LAST.fullmatch(item)
    return (int(found[2]), found[1]) if found else None


def is_state(text: str) -> bool:
    return all(_STATE.fullmatch(part.strip()) for part in text.split(","))


def plain_place(label: str) -> str:
    """A place in the words that set-up tables use."""
    label = re.sub(r"^(?:(?:in|at|on) )?hex(?:es)? ", "", label, flags=re.IGNORECASE)
    if found := re.fullmatch(
        rf"(?:anywhere )?within ({_NUMBER}) hex(?:es)? of (?:hex )?(.+)", label, re.I | re.A
    ):
        return f"within {number(found[1])} hexes of {found[2]}"
    if found := re.fullmatch(r"(?:in|on|at) or (?:adjacent|next) to (?:hex )?(.+)", label, re.IGNORECASE):
        return f"within 1 hex of {found[1]}"
    return label
