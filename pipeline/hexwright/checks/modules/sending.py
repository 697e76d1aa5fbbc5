"""A module's Send To Location traits, and the maps that they send to."""

from collections.abc import Iterator
from typing import NamedTuple

from hexwright.modules.index import ModuleParts, TraitUse
from hexwright.modules.trait_fields import read_send_mode
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.text import is_computed
from hexwright.vassal.traits import Trait


class SendToLocation(NamedTuple):
    at: TraitUse
    trait: Trait
    map: MapWindow | None  # None if the trait names no map that is there


def find_sends(parts: ModuleParts, modes: str) -> Iterator[SendToLocation]:
    """Each Send To Location that has a key, and whose mode is one of these letters; see `read_send_mode`."""
    for use in parts.find_traits("sendto"):
        trait = use.trait
        if read_send_mode(trait) in modes and trait.get("key"):
            yield SendToLocation(use, trait, parts.module.map(trait.get("map")))


def is_fixed_name(name: str) -> bool:
    """Whether a field gives a name outright, being neither blank nor worked out in play."""
    return bool(name.strip()) and not is_computed(name)
