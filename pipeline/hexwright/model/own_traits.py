"""VASSAL's own traits, where a maker has given them to a piece type."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexwright.findings import Source
from hexwright.formats.picture import Picture
from hexwright.vassal.traits import Trait


@dataclass(frozen=True, eq=False)
class OwnTraits:
    """The `traits` of one type, without those of the types that it is like.

    The mappings go by the names that the traits use. Any other name is the base's or the engine's.
    """

    type_name: str
    traits: tuple[Trait, ...]  # outermost first
    written_at: tuple[Source, ...]  # one for each trait
    pictures: Mapping[str, Picture]
    sounds: Mapping[str, bytes]
    borrowed: Mapping[str, "OwnTraits"]  # of the types that its Prototype traits name
