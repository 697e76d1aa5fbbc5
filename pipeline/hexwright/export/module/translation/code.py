"""Writing the engine's expressions, without their braces. What is known at once is worked out at once."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.translation.brackets import PLUS, drop_spare_brackets
from hexwright.export.module.translation.easing import ease_parsing
from hexwright.findings import digest
from hexwright.modules.diff.workings import AID_MARK

TRUE, FALSE = "true", "false"

# These stand round a text until it is published. No text of a module can hold them.
_OPEN, _CLOSE = "\x01", "\x02"
# Begins a text that is itself code.
_FILTER = "\x03"
_INNERMOST_TEXT = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_TEXT_OR_ITS_END = re.compile(f"({_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}|[{_OPEN}{_CLOSE}])")
_BRACKET_OR_TEXT = re.compile(f"[(){_OPEN}{_CLOSE}]")
# A text that may stand between quotes in any expression, and is short enough to be read there.
_PLAIN_TEXT = re.compile(r"[\w .,:;()|~#+*/=<>'!?\[\]-]{0,120}", re.ASCII)
# One that may stand between quotes in a filter, whatever its length.
_SAFE_IN_QUOTES = re.compile(r"[\w .,:;()|~#'-]*")
_STAND_IN = "@"
# The engine works through a sum by recursion, so a long one is written in groups.
_LONGEST_ROW = 20


class Untranslatable(Exception):
    """The engine cannot be made to work something out exactly. `reason` says why, in a maker's words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def quote(text: str) -> str:
    """Code for any text, which may itself be code. It stays text, whatever it holds."""
    return f"{_OPEN}{text}{_CLOSE}"


def quote_filter(condition: str) -> str:
    """Code for the text of a filter."""
    return quote(f"{_FILTER}{condition}")


def splice_texts(filter: str) -> str:
    """Code for the same filter, with its long texts written into it before it runs.

    A piece would read each from a message, and first search the zones for a property of that name. That is
    worth saving where a filter runs on every piece. The module still holds each text only once.
    """
    if _STAND_IN in filter:
        return filter
    words: dict[str, str] = {}
    parts, depth, is_past_end = [], 0, False
    for part in _TEXT_OR_ITS_END.split(filter):
        text = part[1:-1]
        is_own = part.startswith(_OPEN) and depth == 1 and not is_past_end
        if is_own and _is_worth_splicing(text):
            word = words.setdefault(text, f"{_STAND_IN}{len(words)}{_STAND_IN}")
            part = f'"{word}"'
        parts.append(part)
        depth += part.count(_OPEN) - part.count(_CLOSE)
        is_past_end |= depth == 0 and _CLOSE in part
    replacements = [f'.replace("{word}", {quote(text)})' for text, word in words.items()]
    return "".join([*parts, *replacements])


def publish(builder: ModuleBuilder, code: str) -> str:
    """The code as the module holds it. Each text that is long or odd becomes a message of the module's.

    Unlike a global property, a message is not written into saved games, where it would grow stale.
    """
    # Code may hold one long text dozens of times.
    publish_text = cache(partial(_publish_text, builder))
    count = 1
    while count:
        code, count = _INNERMOST_TEXT.subn(lambda match: publish_text(match[1]), code)
    return _tidy(code)


def publish_filter(builder: ModuleBuilder, condition: str) -> str:
    """The same for the filter of a Global Key Command. Its long texts are written in as it starts."""
    parts, depth = [], 0
    for part in _TEXT_OR_ITS_END.split(condition):
        is_spliced = depth == 0 and part.startswith(_OPEN) and _is_worth_splicing(part[1:-1])
        parts.append(f'"${store_text(builder, part[1:-1])}$"' if is_spliced else part)
        depth += part.count(_OPEN) - part.count(_CLOSE)
    return publish(builder, "".join(parts))


def publish_for_piece(builder: ModuleBuilder, code: str) -> str:
    """A text that a piece takes for code, when it is about to set a property to that text."""
    # The engine evaluates a new value once more, on the piece, if it finds a $ in it.
    return f"{{/* $ */ {publish(builder, code)}}}"


@lru_cache(maxsize=64)
def _is_worth_splicing(text: str) -> bool:
    return bool(_SAFE_IN_QUOTES.fullmatch(text)) and not _PLAIN_TEXT.fullmatch(text)


def replace_part(code: str, part: str, other: str) -> str:
    """The code with other code wherever it has a part, except within its texts."""

    def replace(match: re.Match[str]) -> str:
        is_in_text = code.count(_OPEN, 0, match.start()) > code.count(_CLOSE, 0, match.start())
        return part if is_in_text else other

    return re.sub(rf"(?<![\w.]){re.escape(part)}", replace, code)


# Each edition of the rules repeats most of its code.
@lru_cache(maxsize=1024)
def _tidy(code: str) -> str:
    return ease_parsing(drop_spare_brackets(code))


def measure_code(code: str) -> int:
    """How many letters it has, apart from those of its texts."""
    count = 1
    while count:
        code, count = _INNERMOST_TEXT.subn("", code)
    return len(code)


def measure_depth(code: str) -> int:
    """How many brackets lie within one another, before the spare ones are dropped. Texts do not count."""
    depth = deepest = texts = 0
    for sign in _BRACKET_OR_TEXT.findall(code):
        texts += (sign == _OPEN) - (sign == _CLOSE)
        if not texts:
            depth += (sign == "(") - (sign == ")")
            deepest = max(deepest, depth)
    return deepest


def _publish_text(builder: ModuleBuilder, text: str) -> str:
    if text.startswith(_FILTER):
        text = f"{{{_tidy(text.removeprefix(_FILTER))}}}"
    if _PLAIN_TEXT.fullmatch(text):
        return f'"{text}"'
    return read_text(store_text(builder, text))


def store_text(builder: ModuleBuilder, text: str) -> str:
    """The name of a message that holds a text."""
    name = f"Aid_{digest(text)[:10]}"
    add_message(builder, name, text)
    return name


def add_message(builder: ModuleBuilder, name: str, text: str) -> None:
    """Add a text that an aid reads, unless one of that name is there."""
    messages = find_or_add(builder.root, "properties.GlobalTranslatableMessages")
    if messages.find(f"*[@name='{name}']") is None:
        add(
            messages,
            "properties.GlobalTranslatableMessage",
            name=name,
            initialValue=text,
            description=AID_MARK,
        )


def read_text(property: str) -> str:
    """Code for a property as text. Named bare, it would be read even if unused, and respelt if a number."""
    return f'GetString("{property}")'


def read_integer(property: str) -> str:
    """Code for a property that holds a whole number."""
    return f'GetProperty("{property}")'


def negate(condition: str) -> str:
    if condition in (TRUE, FALSE):
        return FALSE if condition == TRUE else TRUE
    # Every piece of code is a name, a call or in brackets, so a sign at its start applies to it all.
    return condition[1:] if condition.startswith("!") else f"!{condition}"


def all_of(*conditions: str) -> str:
    return FALSE if FALSE in conditions else _join(" && ", _list_open(conditions), TRUE)


def any_of(*conditions: str) -> str:
    return TRUE if TRUE in conditions else _join(" || ", _list_open(conditions), FALSE)


def _list_open(conditions: Iterable[str]) -> list[str]:
    return [condition for condition in dict.fromkeys(conditions) if condition not in (TRUE, FALSE)]


def pick(condition: str, if_true: str, if_false: str) -> str:
    if condition == TRUE or if_true == if_false:
        return if_true
    return if_false if condition == FALSE else f"({condition} ? {if_true} : {if_false})"


def add_up(terms: Iterable[str]) -> str:
    return _join(f" {PLUS} ", [term for term in terms if term != "0"], "0")


def concatenate(*texts: str) -> str:
    """Code for texts and numbers in a row. The first must be a text that is not empty.

    The engine takes an empty text beside a number for 0, and adds the two.
    """
    return f"({' + '.join(texts)})"


def is_positive(count: str) -> str:
    if count.isdecimal():
        return FALSE if count == "0" else TRUE
    return f"({count} > 0)"


def _join(sign: str, parts: list[str], if_none: str) -> str:
    if len(parts) > _LONGEST_ROW:
        starts = range(0, len(parts), _LONGEST_ROW)
        rows = [_join(sign, parts[start : start + _LONGEST_ROW], if_none) for start in starts]
        return _join(sign, rows, if_none)
    if len(parts) > 1:
        return f"({sign.join(parts)})"
    return parts[0] if parts else if_none
