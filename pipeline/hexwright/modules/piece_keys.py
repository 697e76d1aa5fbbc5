"""The keys that a trait answers to, and those that it sends to its own piece. All are in one spelling."""

import functools

from hexwright.modules.trait_fields import read_property_changers
from hexwright.vassal.keys import canonical_key, parse_keystroke
from hexwright.vassal.sequence import decode_list
from hexwright.vassal.traits import Trait

SENDING_FIELDS = ("send_key", "send_keys", "pre_key", "post_key", "after_key")
# These hold keys, but do nothing when one comes.
_DEAF_TRAITS = ("hideCmd", "menuSeparator", "button")
# Where the oldest traits keep the letter that goes with Ctrl.
_LETTER_FIELDS = ("clone_letter", "delete_letter", "letter")
# Every piece moves within its stack by these.
_ARROWS = tuple(map(parse_keystroke, ("Up", "Down", "Left", "Right")))
_CACHED_TRAITS = 1 << 14


@functools.lru_cache(_CACHED_TRAITS)
def list_answered_keys(type: str) -> frozenset[str] | None:
    """The keys that a trait of this type acts on; None if they cannot be told."""
    trait = Trait(type).canonical()
    is_old_layer = trait.id == "emb" or (trait.id == "emb2" and trait.kind and trait.get("version") == "0")
    if trait.kind is None or is_old_layer:
        return None
    if trait.id in _DEAF_TRAITS:
        return frozenset()
    keys = []
    for field, value in trait.named_fields():
        if not value or field.name in SENDING_FIELDS:
            continue
        if field.kind == "key":
            keys.append(value)
        elif field.kind == "keys":
            keys += decode_list(value)
        elif field.kind == "commands":
            keys += [changer.key for changer in read_property_changers(value)]
        elif field.name in _LETTER_FIELDS:
            keys.append(canonical_key(value))
    if trait.id == "piece":
        keys += _ARROWS
    if trait.id == "obs" and trait.get("style").startswith("P"):
        keys.append(trait.get("style").removeprefix("P"))  # the key to peek with
    return frozenset(filter(None, keys))


def list_sent_keys(type: str) -> list[str]:
    """The keys that a trait of this type sends to any piece or button."""
    trait = Trait(type).canonical()
    keys = [trait.get("key")] if trait.id == "button" else []
    for field, value in trait.named_fields():
        if field.name in SENDING_FIELDS:
            keys += decode_list(value) if field.kind == "keys" else [value]
    return list(filter(None, keys))


@functools.lru_cache(_CACHED_TRAITS)
def list_keys_sent_to_self(type: str) -> tuple[str, ...]:
    """The keys that a Trigger Action, Action Button or Multi-Location Command sends to its own piece."""
    if not type.startswith(("macro;", "button;", "locCommand;")):
        return ()
    trait = Trait(type).canonical()
    if trait.id == "button":
        keys = [] if trait.flag("opens_menu") else [trait.get("key")]
    elif trait.id == "locCommand":
        keys = [trait.get("send_key")]
    elif trait.flag("loop"):
        keys = [trait.get("pre_key"), *trait.items("send_keys"), trait.get("post_key")]
    else:
        keys = trait.items("send_keys")
    return tuple(dict.fromkeys(filter(None, keys)))


def list_restricted_keys(traits: tuple[Trait, ...]) -> set[str]:
    """The keys that a piece's Restrict Commands traits may hide or disable."""
    keys = set()
    for trait in traits:
        if trait.type.startswith("hideCmd;"):
            keys.update(trait.canonical().items("keys"))
    return keys
