"""Keeping a piece's state in a property, and showing it.

Refresh Counters keeps a state only where the trait is the same in every field. So the property has no
limits, menu text, keystroke or art of the maker's. Those belong to traits that have nothing to keep.
"""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.vassal.traits import Trait, TraitValue, encode_property_command, make_trait


class PropertyChange(NamedTuple):
    """What a key does to a property."""

    how: str  # as in `encode_property_command`
    value: str


def add_up(amount: int) -> PropertyChange:
    return PropertyChange("I", str(amount))


def set_to(value: str) -> PropertyChange:
    return PropertyChange("P", value)


def ask_for(prompt: str) -> PropertyChange:
    return PropertyChange("R", prompt)


def make_property(
    name: str,
    start: int | str,
    changes: Mapping[str, PropertyChange],
    limits: range | None = None,
    wraps: bool = False,
) -> Trait:
    """A property that each of these keys changes."""
    commands = [encode_property_command("", key, *change) for key, change in changes.items()]
    trait = make_trait("PROP", str(start), name=name, commands=commands)
    if limits is None:
        return trait
    is_numeric = "true"
    return trait.with_fields(limits=[is_numeric, str(limits[0]), str(limits[-1]), str(wraps).lower()])


def read_property(name: str) -> str:
    """A property's value, in an expression. Only a plain name can stand there by itself."""
    return name if name.isascii() else f'GetProperty("{name}")'


def show_text(format: str, description: str, /, **placing: TraitValue) -> Trait:
    """A text that the engine works out and draws on the piece. It draws nothing while that is empty."""
    return make_trait(
        "label",
        format,
        description=description,
        name_format="$pieceName$",
        property="",
        background="255,252,235",
        v_position="c",
        h_position="c",
        v_justify="t",
        **placing,
    )
