"""One trait of a piece. Its text is kept exactly as read, so unknown traits and fields survive.

A trait is one of the parts that VASSAL builds a piece from, such as a Layer, a Mask or a Marker.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexwright.vassal.sequence import decode, decode_list, encode, encode_flag
from hexwright.vassal.trait_table import FREE_ROTATE, NEW_TRAITS, TRAITS, Field, TraitKind
from hexwright.vassal.trait_text import (
    canonicalize_type,
    list_images,
    list_menu_commands,
    name_fields,
    parse_type,
    write_type,
)

TraitValue = str | int | float | bool | Sequence[str]


class Trait(NamedTuple):
    type: str  # its id and its fields, which the module defines
    state: str = ""  # what changes in play

    @property
    def id(self) -> str:
        return parse_type(self.type).id

    @property
    def fields(self) -> tuple[str, ...]:
        """Their values as written: perhaps fewer than its kind has, perhaps more."""
        return parse_type(self.type).fields

    @property
    def extra_fields(self) -> tuple[str, ...]:
        """The values that follow those that its kind names."""
        return parse_type(self.type).extra_fields

    @property
    def kind(self) -> TraitKind | None:
        """Its row of the table of traits, or None if VASSAL itself has no such trait."""
        return parse_type(self.type).kind

    @property
    def owner(self) -> str:
        """Who hid it or holds it: a side, or a password that must never be shown. Empty for nobody."""
        if not self.type.startswith(("obs;", "hide;", "restrict;")):
            return ""
        owner, *_ = decode(self.state, ";")
        return "" if owner == "null" else owner

    @property
    def goes_by_player(self) -> bool:
        """Whether a Mask, Invisible or Restricted Access trait is owned by a player, whatever their side."""
        if self.id == "restrict":
            return self.flag("by_player")
        return not self.get("access").startswith("side")

    def get(self, name: str) -> str:
        """A field by name; the engine's default where it was left off."""
        parsed = parse_type(self.type)
        if parsed.kind is None:
            raise KeyError(name)
        position = parsed.kind.positions[name]
        if position < len(parsed.fields):
            return parsed.fields[position]
        return parsed.kind.fields[position].default

    def items(self, name: str) -> list[str]:
        """A field that is a list."""
        return decode_list(self.get(name))

    def flag(self, name: str) -> bool:
        """A field that is true or false."""
        return self.get(name).lower() == "true"

    def named_fields(self) -> list[tuple[Field, str]]:
        """Each field of its kind, with its value or else its default."""
        return name_fields(self.type)

    def images(self) -> list[str]:
        """The names of all that it may draw."""
        return list_images(self.type)

    def menu(self) -> list[tuple[str, str]]:
        """The text and key of each command that it adds to the piece's menu."""
        return list_menu_commands(self.type)

    def with_state(self, state: str) -> "Trait":
        return Trait(self.type, state)

    def with_fields(self, **values: TraitValue) -> "Trait":
        """The trait with these fields changed, and every other written out."""
        if self.kind is None:
            raise KeyError(f"the fields of '{self.id}' have no names")
        fields = [value for _, value in self.named_fields()]
        for name, value in values.items():
            fields[self.kind.positions[name]] = _write_value(value)
        return Trait(write_type(self.id, [*fields, *self.extra_fields]), self.state)

    def canonical(self) -> "Trait":
        """The trait as the engine writes it back, so that those saved by different versions compare equal."""
        return Trait(canonicalize_type(self.type), self.state)


def make_trait(id: str, /, state: str | None = None, **values: TraitValue) -> Trait:
    """A new trait with every field written. Keys and menu texts that are not given are left empty."""
    kind = TRAITS[id]
    if id == "rotate" and str(values.get("facings")) == "1":
        kind = FREE_ROTATE
    if not values.keys() <= kind.positions.keys():
        unknown = min(values.keys() - kind.positions.keys())
        raise KeyError(f"'{id}' has no field {unknown}; it has {', '.join(kind.positions)}")

    fields = list(kind.blank_fields)
    for name, value in (NEW_TRAITS.get(id, {}) | values).items():
        fields[kind.positions[name]] = _write_value(value)
    built = Trait(write_type(id, fields), kind.state if state is None else state)
    # Each level gets a name, if only an empty one.
    if id == "emb2" and "level_names" not in values:
        return built.with_fields(level_names=[""] * len(built.items("images")))
    return built


def make_marker(properties: Mapping[str, str]) -> Trait:
    """A trait of fixed properties. Their values are never evaluated."""
    return make_trait("mark", encode(properties.values(), ","), names=list(properties))


def encode_property_command(text: str, key: str, *change: str) -> str:
    """One of the `commands` of a property: the change is ("P", value), ("I", step) or ("R", prompt)."""
    return encode((text, key, encode(change, ",")), ":")


def _write_value(value: TraitValue) -> str:
    if isinstance(value, bool):
        return encode_flag(value)
    if isinstance(value, (str, int, float)):
        return str(value)
    return encode(value, ",")
