"""VASSAL's components, each with its title in text and the form of each attribute.

kinds.json has the attributes that VASSAL 3.7 declares, and those that older versions wrote. Its titles are
the editor's, with a word more where the editor gives one title to two classes. They are for good.
"""

import functools
import json
from collections.abc import Mapping
from importlib import resources
from typing import NamedTuple

from hexwright.formats.yaml_writer import Plain
from hexwright.vassal.notation.forms import (
    COLOR,
    FLAG,
    TEXT,
    WHOLE,
    CodedWord,
    Form,
    FormReader,
    FormWriter,
    ListOf,
    expect_text,
    fold,
)
from hexwright.vassal.notation.key_form import KEY
from hexwright.vassal.notation.packed_forms import FastMatch
from hexwright.vassal.sequence import decode, encode

# Stands before the class of a component that has no title, as in `class wga.Refresher`.
CLASS_PREFIX = "class "
# What a Global Key Command calls itself in its target, where that is not MODULE.
_SENDERS = {"Map Global Key Command": "MAP", "Deck Global Key Command": "DECK"}


class _AnyText(Form):
    """Text that is a whole attribute, and so may end in a backslash."""

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        return expect_text(written, name)


class _ButtonTarget(FastMatch):
    """The pieces that a component looks among. Before 3.7 it lacked the two parts for attachments."""

    _PARTS = 16

    def __init__(self, sender: str) -> None:
        self._sender = sender

    def show(self, raw: str, showing: FormWriter) -> Plain:
        parts = decode(raw, "|")
        return super().show(encode(parts + [""] * (self._PARTS - len(parts)), "|"), showing)

    def read(self, written: Plain, name: str, reading: FormReader) -> str:
        _sender, _, rest = super().read(written, name, reading).partition("|")
        return f"{self._sender}|{rest}"


ANY_TEXT = _AnyText()
KEYS = ListOf(KEY)
_FORMS = {
    "text": ANY_TEXT, "flag": FLAG, "number": WHOLE, "colour": COLOR, "key": KEY, "keys": KEYS,
    "list": ListOf(TEXT),
}  # fmt: skip
# VASSAL compares these attributes letter for letter, and takes any other value for one of them in silence.
_WHEN = ("Always", "Never", "Use Preferences Setting")
_DECK_WHEN = ("Always", "Never", "Via right-click Menu")
_CHOICES = {
    "markMoved": _WHEN,
    "autoReport": _WHEN,
    "centerOnMove": _WHEN,
    "chatterHTMLSupport": _WHEN,
    "nonOwnerUnmaskable": _WHEN,
    "shuffle": _DECK_WHEN,
    "faceDown": (*_DECK_WHEN, "MenuDefaultUp"),
    "loopType": ("counted", "until", "while"),
}


class ComponentKind(NamedTuple):
    title: str
    tag: str
    forms: Mapping[str, Form] | None = None  # by attribute; None where any attribute may be given

    @property
    def holds_piece(self) -> bool:
        return self.tag.endswith(("PieceSlot", "CardSlot", "PrototypeDefinition"))


@functools.cache
def list_kinds() -> list[ComponentKind]:
    table = json.loads(resources.files(__package__).joinpath("kinds.json").read_text("utf-8"))
    kinds = []
    for title, names_by_form in table.items():
        tag = names_by_form.pop("class")
        known = {**_FORMS, "target": _ButtonTarget(_SENDERS.get(title, "MODULE"))}
        forms = {}
        for form, names in names_by_form.items():
            forms.update(dict.fromkeys(names.split(), known[form]))
        for name in forms.keys() & _CHOICES.keys():
            forms[name] = CodedWord({word: word for word in _CHOICES[name]})
        kinds.append(ComponentKind(title, tag, forms))
    return kinds


def get_kind(tag: str) -> ComponentKind:
    """The kind of the elements that have this tag, known or not."""
    return _index_by_tag().get(tag) or ComponentKind(CLASS_PREFIX + tag, tag)


def find_kind(title: str) -> ComponentKind | None:
    """The kind with this title, in any letter case."""
    if title.lower().startswith(CLASS_PREFIX):
        return get_kind(title[len(CLASS_PREFIX) :].strip())
    return _index_by_title().get(fold(title))


@functools.cache
def _index_by_tag() -> dict[str, ComponentKind]:
    return {kind.tag: kind for kind in list_kinds()}


@functools.cache
def _index_by_title() -> dict[str, ComponentKind]:
    return {fold(kind.title): kind for kind in list_kinds()}
