"""The traits that a maker has written out for a type."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, takewhile

from hexwright.export.module.names import slugify
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.findings import Source
from hexwright.model.own_traits import OwnTraits
from hexwright.model.pieces import Unit
from hexwright.modules.piece_ids import hash_to_id
from hexwright.vassal.notation.forms import NamedThing
from hexwright.vassal.notation.traits import rename_things
from hexwright.vassal.pieces import Piece, read_inline_piece
from hexwright.vassal.sounds import SOUND_FOLDER
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait

# Restrict Commands, Restricted Access and Sub-Menu act on the commands of the traits inside them.
_GOVERNING = ("hideCmd", "restrict", "submenu")


def give_own_traits(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    """A prototype for each type that gives the unit traits, the most particular outermost.

    Governing traits at the end of a list go outside the menu, so that they govern its commands too.
    """
    for own in reversed(unit.piece_type.traits):
        governing = list(takewhile(lambda trait: trait.id in _GOVERNING, own.traits))
        if governing:
            yield kit.define(f"Restrictions of {own.type_name}", Depth.ACCESS, governing.copy)
        if others := own.traits[len(governing) :]:
            yield kit.define(f"Traits of {own.type_name}", Depth.SECRET, partial(_fit, kit, own, others))


def _fit(kit: PieceKit, own: OwnTraits, traits: Sequence[Trait], use: str = "") -> list[Trait]:
    """The traits as the module holds them: with its names for things, and an id for each piece they make."""
    gpids = (hash_to_id("trait", own.type_name, use, str(number)) for number in count())
    return _number_markers(rename_things(traits, partial(_add_thing, kit, own)), gpids)


def _add_thing(kit: PieceKit, own: OwnTraits, thing: NamedThing, name: str, at: Source) -> str:
    """Add what a trait names to the module, unless it is the base's or the engine's. Gives its name there."""
    if thing == "image" and name in own.pictures:
        return kit.builder.embed(name, own.pictures[name])
    if thing == "sound" and name in own.sounds:
        return _embed_sound(kit.builder.files, name, own.sounds[name])
    if thing == "prototype" and name in own.borrowed:
        lender = own.borrowed[name]
        make_traits = partial(_fit, kit, lender, lender.traits, "lent")
        return kit.prototypes.use(f"Traits lent by {name}", make_traits).get("name")
    return name


def _embed_sound(files: dict[str, bytes], written: str, sound: bytes) -> str:
    path, suffix = posixpath.splitext(written.replace("\\", "/"))
    name = f"own-{slugify(path)}.{slugify(suffix.removeprefix('.').lower())}"
    if files.setdefault(SOUND_FOLDER + name, sound) != sound:
        return _embed_sound(files, f"{path}-2{suffix}", sound)
    return name


def _number_markers(traits: Sequence[Trait], gpids: Iterator[int]) -> list[Trait]:
    """The traits, with a gpid for each that makes a piece. Refresh Counters will not run if one lacks it."""
    numbered = []
    # From the inside out, so that a trait added at the end of the list leaves the others their ids.
    for trait in reversed(traits):
        if trait.id in MARKERS and trait.kind:
            trait = trait.with_fields(gpid=trait.get("gpid") or next(gpids))
            if inner := read_inline_piece(trait):
                trait = trait.with_fields(spec=Piece(tuple(_number_markers(inner.traits, gpids))).slot_text())
        numbered.append(trait)
    return numbered[::-1]
