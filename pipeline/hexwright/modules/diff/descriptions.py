"""Traits and their fields in a maker's words."""

from hexwright.modules.diff.differences import quote
from hexwright.modules.trait_fields import (
    PropertyChanger,
    describe_path,
    is_palette_path,
    read_property_changers,
)
from hexwright.vassal.keys import describe_key
from hexwright.vassal.pieces import Piece, read_inline_piece
from hexwright.vassal.sequence import decode, decode_list
from hexwright.vassal.trait_table import Field
from hexwright.vassal.traits import Trait

# The id of a trait that is not known may be any stretch of damaged text.
LONGEST_TRAIT_ID = 40
# The fields by which a maker knows a trait, best first.
_NAMING_FIELDS = ("name", "names", "description", "text", "up_text", "activate_text", "comment", "sound")
_CHANGER_VERBS = {"P": "set to", "I": "add", "R": "ask", "E": "choose"}
# Older versions wrote fewer of a pre-selection's fields.
_TARGET_PADDING = [""] * 14


def describe_trait(trait: Trait) -> str:
    """Its kind, and its name or else its key: Send To Location 'Kill'."""
    if trait.kind is None:
        return f"custom trait {quote(trait.id[:LONGEST_TRAIT_ID])}"
    name = _name_trait(trait)
    if not name or trait.id == "piece":
        return trait.kind.title
    return f"{trait.kind.title} {quote(name)}"


def describe_new_trait(trait: Trait) -> str:
    """As `describe_trait`, but a Marker is given with its values."""
    if trait.kind is None or trait.id != "mark":
        return describe_trait(trait)
    values = [f"{name} = {quote(value)}" for name, value in read_marks(trait).items()]
    return f"Marker {', '.join(values)}"


def describe_target(target: str) -> str:
    """The pre-selection of a Global Key Command, without the parts that are switched off."""
    _source, by_place, kind, map, board, zone, location, x, y, deck, *rest = (
        decode(target, "|") + _TARGET_PADDING
    )
    by_property, name, value, comparison, *attachment = rest
    places = {
        "MAP": [map],
        "ZONE": [map, zone],
        "LOCATION": [map, location],
        "XY": [map, board, x, y],
        "DECK": [deck],
    }
    words = []
    if by_place == "true":
        words += [kind.lower(), *places.get(kind, attachment)]
    if by_property == "true":
        words += [name, comparison.lower(), value]
    return " ".join(filter(None, words))


def describe_items(field: Field, value: str) -> list[str]:
    """Each item of a field that is a list."""
    if field.kind == "commands":
        return [_describe_changer(changer) for changer in read_property_changers(value)]
    if field.kind == "keys":
        return [describe_key(key) for key in decode_list(value) if key]
    return decode_list(value)


def describe_placed_piece(marker: Trait) -> str:
    """The piece that a Place Marker or Replace trait makes; empty if it has none."""
    if piece := read_inline_piece(marker):
        return f"its own piece {piece.name}".strip()
    spec = marker.get("spec")
    return describe_path(spec) if is_palette_path(spec) else ""


def get_field(trait: Trait, name: str) -> str:
    """A field's value; empty if this kind of trait has no such field."""
    if trait.kind and name in trait.kind.positions:
        return trait.get(name)
    return ""


def read_marks(marker: Trait) -> dict[str, str]:
    """The properties of a Marker trait."""
    return Piece((marker,)).properties()


def _name_trait(trait: Trait) -> str:
    """What a maker knows a trait by: its first naming field that is filled, or else its keys."""
    for field in _NAMING_FIELDS:
        if name := get_field(trait, field):
            return name
    if key := describe_key(get_field(trait, "key")):
        return key
    return ", ".join(map(describe_key, decode_list(get_field(trait, "keys"))))


def _describe_changer(changer: PropertyChanger) -> str:
    verb = _CHANGER_VERBS.get(changer.how, changer.how)
    words = [changer.text, f"[{describe_key(changer.key)}]", verb, *changer.values]
    return " ".join(filter(None, words))
