"""JSON within its limits, with numbers as they are written, and the line of each list or object."""

import json
import re
from typing import Any, NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.limits import CELLS, JSON_GROUPS, NESTING

# Strings are matched so that the brackets within them are passed over.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<opening>[\[{])|(?P<closing>[\]}])', re.DOTALL)
_COLON = re.compile(r"\s*:")
_NOT_SPACE = re.compile(r"\S")


class JsonOutline(NamedTuple):
    """The line on which a list or an object opens, and the outlines of the lists and objects within it."""

    line: int
    parts: list["JsonOutline"]
    start: int = 0  # the index of its bracket in the text


def parse_json(content: str, name: str, object_type: type = dict) -> tuple[Any, JsonOutline]:
    """The value and its outline. Values that follow one another, as in JSON Lines, are given as a list.

    `object_type` is called with the keys and values of each object, as a list of pairs.
    """
    outline = _make_outline(content, name)
    try:
        values = _decode_values(content, object_type)
    except json.JSONDecodeError as error:
        at = Source(name, error.lineno)
        raise FindingError(malformed_file("not valid JSON: {reason}", at, reason=error.msg)) from None
    if len(values) == 1:
        return values[0], outline.parts[0]
    return values, outline


def list_key_lines(content: str, outline: JsonOutline) -> list[int]:
    """The line of each key of an object."""
    lines = []
    line, counted_up_to, depth = outline.line, outline.start, 0
    for token in _STRING_OR_BRACKET.finditer(content, outline.start):
        if token["opening"]:
            depth += 1
        elif token["closing"]:
            depth -= 1
            if depth == 0:
                break
        elif depth == 1 and _COLON.match(content, token.end()):
            line += content.count("\n", counted_up_to, token.start())
            counted_up_to = token.start()
            lines.append(line)
    return lines


def _make_outline(content: str, name: str) -> JsonOutline:
    """The outline of the whole text. Limits are enforced here, before the parser can exhaust the stack."""
    CELLS.enforce(content.count(","), Source(name))
    JSON_GROUPS.enforce(content.count("[") + content.count("{"), Source(name))
    whole = JsonOutline(1, [])
    still_open = [whole]
    line, counted_up_to = 1, 0
    for token in _STRING_OR_BRACKET.finditer(content):
        if token["opening"]:
            line += content.count("\n", counted_up_to, token.start())
            counted_up_to = token.start()
            part = JsonOutline(line, [], token.start())
            still_open[-1].parts.append(part)
            still_open.append(part)
            if len(still_open) > NESTING.most:
                raise FindingError(NESTING.describe(Source(name, line)))
        elif token["closing"] and still_open.pop() is whole:
            break  # It closes nothing, which the parser will report.
    return whole


def _decode_values(content: str, object_type: type) -> list[Any]:
    """Each list or object at the top level. Numbers stay text, and NaN and Infinity become None."""
    decoder = json.JSONDecoder(
        object_pairs_hook=object_type, parse_float=str, parse_int=str, parse_constant=lambda _: None
    )
    values = []
    end = 0
    while first_character := _NOT_SPACE.search(content, end):
        value, end = decoder.raw_decode(content, first_character.start())
        if not isinstance(value, list | dict):
            raise json.JSONDecodeError("Expecting a list or an object", content, first_character.start())
        values.append(value)
    return values
