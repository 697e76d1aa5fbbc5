"""A key: a keystroke such as Ctrl+K, or the name of a command that no keyboard sends."""

import re
from collections.abc import Iterator, Mapping

from hexwright.findings.hints import nearest
from hexwright.formats.yaml_writer import Plain
from hexwright.vassal.keys import KEY_NAMES, MODIFIERS, NAMED_KEY_CODE, canonical_key, describe_key, key_name
from hexwright.vassal.notation.forms import (
    TEXT,
    Form,
    FormReader,
    FormWriter,
    Schema,
    UnreadableError,
    expect_text,
    refuse,
)
from hexwright.vassal.sequence import decode_first, decode_list, parse_integer
from hexwright.vassal.traits import Trait

_NAMED = "named"
_CODES = {name.casefold(): code for code, name in KEY_NAMES.items()}
_BITS = {name.casefold(): bits for name, bits in MODIFIERS.items()}
_NUMBERED_KEY = re.compile(r"key ([0-9]{1,8})")
# VASSAL itself turns Ctrl into Cmd on a Mac.
_OTHER_SPELLINGS = {
    "control": "Ctrl", "cmd": "Ctrl", "command": "Ctrl", "strg": "Ctrl", "option": "Alt",
    "del": "Delete", "escape": "Esc", "return": "Enter",
}  # fmt: skip
_HOW_TO_WRITE = "write a keystroke as Ctrl+Shift+K or F5, and a command of this very name as {named: ...}"


class KeyForm(Form):
    description = "key"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        key = canonical_key(raw)
        if name := key_name(key):
            is_plainly_a_name = _parse_stroke(name) is None and not _looks_like_stroke(name)
            return name if is_plainly_a_name else {_NAMED: name}
        shown = describe_key(key)
        if key and _parse_stroke(shown) != key:
            raise UnreadableError
        return shown

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        if isinstance(written, Mapping) and list(written) == [_NAMED]:
            return _read_named_key(written[_NAMED], name, reading)
        text = expect_text(written, name)
        if not text:
            return ""
        if stroke := _parse_stroke(text):
            return stroke
        if not _looks_like_stroke(text):
            return _read_named_key(written, name, reading)
        meant = _guess_stroke(text)
        hint = f"did you mean '{meant}'?" if meant else _HOW_TO_WRITE
        raise refuse(written, name, "is not a keystroke", among=[meant] if meant else [], hint=hint)

    def make_schema(self) -> Schema:
        named = {"type": "object", "properties": {_NAMED: TEXT.make_schema()}, "additionalProperties": False}
        return {"anyOf": [TEXT.make_schema(), named]}


KEY = KeyForm()


def list_key_numbers(trait: Trait) -> Iterator[tuple[str, int]]:
    """Each named key in a trait's own fields, with the number that VASSAL happened to give it."""
    keys = []
    for field, value in trait.named_fields():
        if field.kind == "key":
            keys.append(value)
        elif field.kind == "keys":
            keys += decode_list(value)
        elif field.kind == "commands":
            for command in decode_list(value):
                _text, key = decode_first(command, ":", 2)
                keys.append(key)
    for key in keys:
        number, _, _ = key.partition(",")
        if (name := key_name(key)) and parse_integer(number) > 0:
            yield name, parse_integer(number)


def _read_named_key(written: Plain, name: str, reading: FormReader) -> str:
    command = TEXT.read(written, name, reading)
    if "," in command or not command:
        hint = "write several keys as a list, such as [Ctrl+A, Ctrl+B]"
        raise refuse(written, name, "should be a name with no comma", hint=hint)
    return f"{reading.key_numbers.get(command, NAMED_KEY_CODE)},0,{command}"


def _parse_stroke(text: str) -> str | None:
    """VASSAL's text for a keystroke in any letter case, or None. `key 521` is a key that has no name."""
    *held, last = (part.strip() for part in text.casefold().split("+"))
    numbered = _NUMBERED_KEY.fullmatch(last)
    code = int(numbered[1]) if numbered else _CODES.get(last)
    if code is None or not set(held) <= _BITS.keys():
        return None
    return f"{code},{sum(_BITS[modifier] for modifier in set(held))}"


def _looks_like_stroke(text: str) -> bool:
    """Whether text is a keystroke with a slip in it, such as Crtl+K or Ctrl-K, rather than a name."""
    first, plus, _ = text.partition("+")
    if plus:
        return _guess_word(first.strip(), MODIFIERS) is not None
    return re.fullmatch(r"((ctrl|alt|shift|meta|cmd)[- ])+\w\d*|f\d+", text, re.IGNORECASE) is not None


def _guess_stroke(text: str) -> str | None:
    *held, last = re.split(r"[-+ ]+(?=.)", text.strip())
    modifiers = [_guess_word(word, MODIFIERS) for word in held]
    # Any one sign is a slip away from every other, so there is no telling which was meant.
    if len(last) == 1 and last.casefold() not in _CODES:
        return None
    key = _guess_word(last, dict.fromkeys(KEY_NAMES.values(), 0))
    if key is None or None in modifiers:
        return None
    return "+".join([*filter(None, modifiers), key])


def _guess_word(word: str, known: Mapping[str, int]) -> str | None:
    other_spelling = _OTHER_SPELLINGS.get(word.casefold())
    return other_spelling if other_spelling in known else nearest(word, known)
