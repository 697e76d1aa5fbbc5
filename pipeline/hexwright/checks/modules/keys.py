"""Key commands that nothing answers to, or that two commands share.

A named key is a command that no keyboard sends: one trait or button sends it, and others answer to it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import skip_unless_all_read
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import ModuleParts
from hexwright.modules.piece_keys import SENDING_FIELDS
from hexwright.vassal.components import Component
from hexwright.vassal.keys import describe_key, key_name
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import Trait

# A named key is written as a code of five digits, no modifiers, and its name.
_NAMED_KEY = re.compile(r"\d{5},0,(?P<name>[^,;:\t|]+)")


class _NamedKeys(NamedTuple):
    sent: list[str]
    heard: list[str]


class _SentKey(NamedTuple):
    sender: Component
    name: str
    sets_properties: bool  # on the pieces that it is sent to, whether or not they answer


@check("unhandled-key", "note", Input.MODULE, on=ModuleParts)
def unhandled_key(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A named key command is sent that no trait or button answers to.

    Nothing happens. It is often a misspelling, or the remains of a feature that was removed. A Global Key
    Command that sets properties needs a key even so, and is reported only if that looks misspelt.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Delete: key = eliminate
      -   Trigger Action: menu text = Surrender, key = Ctrl+S, send keys = eliminated
      +   Trigger Action: menu text = Surrender, key = Ctrl+S, send keys = eliminate
    """
    skip_unless_all_read(parts)
    senders, heard = _trace_named_keys(parts)
    known = sorted(heard)
    causes = Causes(found)
    for component, name, sets_properties in senders:
        if name in heard:
            continue
        if not sets_properties or nearest(name, known):
            hint = suggest(name, known)
            causes.add("nothing answers to the key command '{command}'", component, hint=hint, command=name)
    yield from causes.make_findings()


def _trace_named_keys(parts: ModuleParts) -> tuple[list[_SentKey], set[str]]:
    """Each named key that the module sends, with its sender; and those that it or its base answers to."""
    traits = {use.trait for use in parts.find_traits(with_base=True)}
    keys_by_trait = {trait: _read_trait_keys(trait) for trait in traits}
    heard = set()
    for keys in keys_by_trait.values():
        heard.update(keys.heard)
    senders = []
    for component, trait in parts.find_traits():
        for name in keys_by_trait[trait].sent:
            sets_properties = trait.id == "globalkey" and bool(trait.get("parameters"))
            senders.append(_SentKey(component, name, sets_properties))
    for component in parts.module.everything:
        keys = _read_component_keys(component)
        heard.update(keys.heard)
        if component in parts.own:
            sets_properties = bool(component.attributes.get("parameters"))
            senders += [_SentKey(component, name, sets_properties) for name in keys.sent]
    return senders, heard


def _read_trait_keys(trait: Trait) -> _NamedKeys:
    """The named keys that a trait sends, and those that it answers to."""
    if trait.kind is None:
        # An unknown trait may answer to any key that it holds.
        return _NamedKeys(sent=[], heard=_find_key_names(trait.type))
    keys = _NamedKeys([], [])
    for field, value in trait.named_fields():
        # Every named key holds a 0, so that test passes over most fields quickly. A marker's `spec` is
        # another piece, whose traits are read in their own turn.
        if "0" not in value or field.name == "spec":
            continue
        if field.name in SENDING_FIELDS:
            keys.sent.extend(_find_key_names(value))
        else:
            keys.heard.extend(_find_key_names(value))
    return keys


def _read_component_keys(component: Component) -> _NamedKeys:
    """The named keys that a component sends, and those that it answers to."""
    keys = _NamedKeys([], [])
    for attribute, value in component.attributes.items():
        if attribute == "hotkey" and component.kind.endswith(("GlobalKeyCommand", "MassKeyCommand")):
            keys.sent.extend(_find_key_names(value))
        elif ",0" in value:
            keys.heard.extend(_find_key_names(value))
    return keys


def _find_key_names(text: str) -> list[str]:
    """The names of the named keys in a text, however deeply they are escaped."""
    return _NAMED_KEY.findall(text.replace("\\", ""))


@check("key-clash", "note", Input.MODULE, on=ModuleParts)
def key_clash(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """Two commands in a piece's menu have the same key.

    Choosing either one runs both. Give one another key, unless that is meant.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Delete: menu text = Delete, key = Ctrl+D
      -   Clone: menu text = Duplicate, key = Ctrl+D
      +   Clone: menu text = Duplicate, key = Ctrl+C
    """
    causes = Causes(found)
    for piece, components in parts.like_pieces:
        for key, texts in _group_menu_by_key(piece).items():
            if len(texts) > 1:
                commands = tuple(sorted(texts))
                causes.add(
                    "{keystroke} is the key of {quoted}",
                    components,
                    keystroke=describe_key(key),
                    quoted=" and ".join(f"'{text}'" for text in commands),
                    commands=commands,
                )
    yield from causes.make_findings()


def _group_menu_by_key(piece: Piece) -> dict[str, set[str]]:
    """The texts of the menu's commands, by keystroke. Named keys are left out, being shared on purpose.

    So is a command that a Restrict Commands can hide, which is how one takes the place of another.
    """
    texts = defaultdict(set)
    hidden: set[str] = set()
    for trait in piece.traits:
        for text, key in trait.menu():
            if not key_name(key) and key not in hidden:
                texts[key].add(text)
        if trait.id == "hideCmd" and trait.kind and trait.get("action") == "Hide":
            hidden.update(trait.items("keys"))
    return texts
