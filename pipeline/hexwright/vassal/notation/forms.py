"""The forms that a single value takes: how VASSAL's text for it is shown, and read back."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean, nearest, offer_respelling
from hexwright.findings.wording import mask_unprintable
from hexwright.formats.yaml_writer import Plain
from hexwright.vassal.sequence import decode, encode
from hexwright.vassal.traits import Trait

Schema = dict[str, Any]
NamedThing = Literal["image", "sound", "prototype"]
# Is given each thing that a trait names and the place, and gives the name to write in the module.
NameResolver = Callable[[NamedThing, str, Source], str]

SCALAR_SCHEMA: Schema = {"type": ["string", "number", "boolean", "null"]}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FLAGS = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_LARGEST_INTEGER = 2**31 - 1
_LONGEST_VALUE_SHOWN = 60
# YAML cannot have a very long key, and gives this one a meaning of its own.
_LONGEST_KEY, _MERGE_KEY = 200, "<<"


@check("invalid-trait", "error", Input.FILE, waivable=False)
def invalid_trait() -> None:
    """A VASSAL trait that is written out has a name, a field or a value that means nothing.

    VASSAL would pass over it in silence. docs/traits.md lists every trait with its fields.

    Example:
        == game.yaml
        piece_types:
          counter:
            traits:
      -       - Text Label: {text: Name it, key: Ctrl+I, font_sise: 12}
      +       - Text Label: {text: Name it, key: Ctrl+I, font_size: 12}
    """


class UnreadableError(ValueError):
    """Text of VASSAL's that the readable syntax cannot say, so that its trait is kept verbatim."""


class FormReader(Protocol):
    """What a form may ask of the reader that calls it."""

    key_numbers: Mapping[str, int]
    resolve_name: NameResolver

    def report(self, finding: Finding) -> None: ...
    def read_traits(self, written: Plain) -> list[Trait]: ...


class FormWriter(Protocol):
    """What a form may ask of the writer that calls it."""

    def show_traits(self, traits: Sequence[Trait]) -> list[Plain]: ...


class Form:
    """Plain text, and the base of every other form."""

    description = "text"
    # Whether nothing after a key is a value. If it is not, the key counts as absent.
    may_be_empty = True

    def show(self, raw: str, showing: FormWriter) -> Plain:
        return raw

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        """VASSAL's text for what is written under the key `name`. Raises FindingError at a mistake."""
        text = expect_text(written, name)
        if text.endswith("\\"):
            raise refuse(written, name, "cannot end in a backslash, which VASSAL joins to the next field")
        return text

    def make_schema(self) -> Schema:
        return SCALAR_SCHEMA


@dataclass
class NameOf(Form):
    """The name of something that the module must hold."""

    thing: NamedThing

    def __post_init__(self) -> None:
        self.description = f"{self.thing} name"

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        text = super().read(written, name, reading)
        return reading.resolve_name(self.thing, text, locate(written)) if text.strip() else text


class Flag(Form):
    description = "true or false"
    may_be_empty = False

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        flag = _FLAGS.get(expect_text(written, name).lower())
        if flag is None:
            raise refuse(written, name, "should be true or false", among=("true", "false"))
        return flag

    def make_schema(self) -> Schema:
        return {"enum": [True, False, "yes", "no"]}


@dataclass
class WholeNumber(Form):
    least: int = -_LARGEST_INTEGER
    most: int = _LARGEST_INTEGER
    description = "whole number"
    may_be_empty = False

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        text = expect_text(written, name)
        if not re.fullmatch(r"[-+]?[0-9]{1,20}", text):
            raise refuse(written, name, "should be a whole number")
        if int(text) < self.least:
            raise refuse(written, name, f"should be at least {self.least}")
        if int(text) > self.most:
            raise refuse(written, name, f"should be at most {self.most}")
        return str(int(text))

    def make_schema(self) -> Schema:
        return {"type": "integer"}


class Amount(Form):
    """A number or an expression, for which the editor leaves a blank in place of 0."""

    def show(self, raw: str, showing: FormWriter) -> Plain:
        return raw or "0"


class DecimalNumber(Form):
    description = "number"
    may_be_empty = False

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        try:
            number = float(expect_text(written, name))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise refuse(written, name, "should be a number")
        return repr(number)

    def make_schema(self) -> Schema:
        return {"type": "number"}


class RgbColor(Form):
    description = "colour"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        if raw in ("", "null"):
            return ""
        try:
            return "#" + bytes(map(int, raw.split(","))).hex()
        except ValueError:
            raise UnreadableError from None

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        from PIL import ImageColor

        text = expect_text(written, name)
        try:
            levels = ImageColor.getrgb(text) if text else ()
        except ValueError:
            reason = 'should be a colour such as "#7f9cc4" or olive'
            raise refuse(written, name, reason, among=ImageColor.colormap) from None
        return ",".join(str(min(level, 255)) for level in levels)


class CodedWord(Form):
    """One of a few words, each of which stands for a code. `otherwise` takes any other value."""

    may_be_empty = False

    def __init__(self, words: Mapping[str, str], otherwise: Form | None = None) -> None:
        self.words = words
        self._codes = {fold(word): code for code, word in words.items()}
        self._otherwise = otherwise
        self.description = ", ".join(f"`{word}`" for word in words.values())
        if otherwise:
            self.description += f", or {otherwise.description}"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        if raw not in self.words and self._otherwise is None:
            raise UnreadableError
        return self.words.get(raw, raw)

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        word = fold(expect_text(written, name))
        if word in self._codes:
            return self._codes[word]
        if self._otherwise:
            return self._otherwise.read(written, name, reading)
        raise refuse(written, name, "is not one of its choices", among=self.words.values())

    def make_schema(self) -> Schema:
        words = {"enum": list(self.words.values())}
        return {"anyOf": [words, self._otherwise.make_schema()]} if self._otherwise else words


@dataclass
class ListOf(Form):
    """A list, for which a lone item may stand."""

    item: Form
    delimiter: str = ","

    def __post_init__(self) -> None:
        self.description = f"list of {self.item.description}"

    def show(self, raw: str, showing: FormWriter) -> Plain:
        return [self.item.show(part, showing) for part in decode(raw, self.delimiter)] if raw else []

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        parts = []
        for item in list_written(written):
            try:
                parts.append(self.item.read(item, name, reading))
            except FindingError as mistake:
                reading.report(mistake.finding)
        return encode(parts, self.delimiter)

    def make_schema(self) -> Schema:
        item = self.item.make_schema()
        return {"anyOf": [{"type": "array", "items": item}, item]}


TEXT, FLAG, WHOLE, DECIMAL, COLOR = Form(), Flag(), WholeNumber(), DecimalNumber(), RgbColor()
IMAGE = NameOf("image")


def fold(word: str) -> str:
    """A name or a word as it is compared: in any letter case, with spaces, hyphens or underscores."""
    return word.casefold().replace("_", " ").replace("-", " ").strip()


def locate(written: Plain) -> Source:
    source: Source = getattr(written, "source", Source(""))
    return source


def list_written(written: Plain) -> Sequence[Plain]:
    """The items of a list, a lone value as a list of one, or none for nothing."""
    if isinstance(written, str | Mapping):
        return [written] if written else []
    return written


def make_mapping(pairs: Iterable[tuple[str, str]]) -> dict[str, Plain]:
    """Names with their values. Raises UnreadableError if YAML could not hold them all."""
    mapping: dict[str, Plain] = {}
    for name, value in pairs:
        if name in mapping or name == _MERGE_KEY or len(name) > _LONGEST_KEY:
            raise UnreadableError
        mapping[name] = value
    return mapping


def expect_text(written: Plain, name: str) -> str:
    if not isinstance(written, str):
        hint = "put quotes round text that begins with { or [, as an expression does"
        raise FindingError(invalid_trait("{name} should be text", locate(written), hint=hint, name=name))
    if control := _NOT_IN_XML.search(written):
        raise refuse(written, name, f"holds the control character U+{ord(control.group()):04X}")
    return str(written)


def expect_mapping(written: Plain, name: str) -> Mapping[str, Plain]:
    if isinstance(written, Mapping):
        return written
    if not written:
        return {}
    raise refuse(written, name, "should be a mapping of the form `field: value`")


def refuse(
    written: Plain, name: str, reason: str, *, among: Iterable[str] = (), hint: str | None = None
) -> FindingError:
    """The error to raise for a wrong value, with the one of `among` that was probably meant."""
    at = locate(written)
    if not isinstance(written, str):
        return FindingError(invalid_trait("{name} {reason}", at, hint=hint, name=name, reason=reason))
    known = list(among)
    shown = mask_unprintable(written[:_LONGEST_VALUE_SHOWN])
    finding = invalid_trait(
        "{name} '{value}' {reason}",
        at,
        hint=hint or did_you_mean(written, known),
        fix=offer_respelling(at, nearest(written, known)),
        name=name,
        value=shown,
        reason=reason,
    )
    return FindingError(finding)
