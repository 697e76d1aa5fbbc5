"""A module's components, pieces and traits, indexed so that each is worked out once.

A slot is a component that defines a piece, and a prototype is a named list of traits that pieces include. An
extension is a file that adds to another module, its base.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.vassal.components import Component
from hexwright.vassal.module import SLOTS, Module, Slot
from hexwright.vassal.pieces import Piece, PieceError, read_inline_piece
from hexwright.vassal.text import is_computed
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait

PROTOTYPE = "PrototypeDefinition"
# Stands for the id of every trait that VASSAL itself does not have.
UNKNOWN_TRAIT = "?"
# No real marker is defined this deep within other markers, and each level costs a reading of all below it.
_DEEPEST_MARKER = 12
# A Basic Piece that follows white space, which is how a piece reads once its tabs have been replaced.
_SPACED_BASIC_PIECE = re.compile(r"(?<![\w$])(?<=\s)piece;|\\\s+piece;")


class DefinedPiece(NamedTuple):
    """A piece, and the component whose text defines it."""

    component: Component
    piece: Piece
    gpid: str
    inline: bool = False  # defined inside a Place Marker or Replace trait

    @property
    def is_prototype(self) -> bool:
        return self.component.kind == PROTOTYPE and not self.inline


class TraitUse(NamedTuple):
    """A trait, and the slot or prototype in which it is written."""

    component: Component
    trait: Trait


# Where something is written: in a component's own settings, or in one of its traits.
WrittenIn = Component | TraitUse


class LikePieces(NamedTuple):
    """Pieces that differ only in name and picture: the first of them, and where each is defined."""

    piece: Piece
    components: list[Component]


class _ExpandedPieces(NamedTuple):
    pieces: list[DefinedPiece]
    failures: list[tuple[Component, str]]


class ModuleParts:
    """The parts of a module or an extension, with all that is loaded with it. `own` has only its own."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.own = set(module.components)
        self.slots = [module.slot(component) for component in module.all(PROTOTYPE, *SLOTS)]

    @property
    def lacks_base(self) -> bool:
        """Whether this is an extension, and the module that it extends was not given."""
        return self.module.is_extension and self.module.base is None

    @functools.cached_property
    def is_all_known(self) -> bool:
        """Whether every piece is known, as it must be to say that something is nowhere."""
        return not self.lacks_base and all(is_readable(slot) for slot in self.slots if slot.component.text)

    @functools.cached_property
    def has_custom_code(self) -> bool:
        if any(component.custom for component in self.module.everything):
            return True
        return any(entry.endswith(".class") for entry in self.module.files)

    @functools.cached_property
    def readable_slots(self) -> list[tuple[Slot, Piece]]:
        """Each slot and prototype whose piece can be read, with that piece."""
        return [(slot, slot.piece) for slot in self.slots if slot.piece and is_readable(slot)]

    def owns_clash(self, components: list[Component]) -> bool:
        """Whether these rivals for a name or an id are its fault. A module is not blamed for an extension."""
        own_count = sum(component in self.own for component in components)
        return own_count > 1 or (self.module.is_extension and 0 < own_count < len(components))

    def find_components(self, *kinds: str) -> list[Component]:
        """Its own components of these kinds, without those of custom classes."""
        return [part for part in self.module.all(*kinds) if part in self.own and not part.custom]

    def find_traits(self, *ids: str, with_base: bool = False) -> list[TraitUse]:
        """Each trait with one of these ids, or with no ids every trait. Prototypes are not expanded.

        The traits of its base, and of other extensions, are included only `with_base`.
        """
        uses: list[TraitUse] = []
        for id in ids or self._uses_by_id:
            uses += self._uses_by_id.get(id, ())
        if with_base or len(self.module.loaded) == 1:
            return uses
        return [use for use in uses if use.component in self.own]

    @functools.cached_property
    def written_pieces(self) -> list[DefinedPiece]:
        """Every piece and prototype as it is written, each followed by the markers that it defines."""
        pieces: list[DefinedPiece] = []
        for slot, piece in self.readable_slots:
            pieces += _walk_markers(DefinedPiece(slot.component, piece, slot.gpid), depth=0)
        return pieces

    @property
    def playable_pieces(self) -> list[DefinedPiece]:
        """Every piece that can come into play, with its prototypes expanded."""
        return self._expanded.pieces

    @property
    def unexpandable(self) -> list[tuple[Component, str]]:
        """Where a piece is defined whose prototypes cannot be expanded, and why they cannot."""
        return self._expanded.failures

    @functools.cached_property
    def like_pieces(self) -> list[LikePieces]:
        """Its own playable pieces, with those that behave alike taken together."""
        by_traits: dict[tuple[Trait, ...], LikePieces] = {}
        for defined in self.playable_pieces:
            if defined.component in self.own:
                alike = by_traits.setdefault(defined.piece.outer_traits, LikePieces(defined.piece, []))
                alike.components.append(defined.component)
        return list(by_traits.values())

    @functools.cached_property
    def used_prototypes(self) -> set[str]:
        """The names of the prototypes that some piece includes, directly or through others."""
        waiting = []
        included_by = defaultdict(list)
        for component, trait in self.find_traits("prototype", with_base=True):
            if component.kind == PROTOTYPE:
                included_by[component.get("name")].append(trait.get("name"))
            else:
                waiting.append(trait.get("name"))
        used = set()
        while waiting:
            name = waiting.pop()
            if name not in used:
                used.add(name)
                waiting += included_by[name]
        return used

    @functools.cached_property
    def computes_prototypes(self) -> bool:
        """Whether a parameter chooses a prototype, so that any may be in use."""
        return any(map(is_computed, self.used_prototypes))

    @functools.cached_property
    def _uses_by_id(self) -> dict[str, list[TraitUse]]:
        uses = defaultdict(list)
        for defined in self.written_pieces:
            for trait in defined.piece.traits:
                id = trait.id if trait.kind else UNKNOWN_TRAIT
                uses[id].append(TraitUse(defined.component, trait))
        return dict(uses)

    @functools.cached_property
    def _expanded(self) -> _ExpandedPieces:
        """Every piece with its prototypes expanded, and the reason for each that cannot be."""
        prototypes = {
            defined.component.get("name"): defined.piece
            for defined in self.written_pieces
            if defined.is_prototype
        }
        result = _ExpandedPieces([], [])
        # Most pieces share all but their Basic Piece with many others, so that part is expanded once.
        expansions: dict[tuple[Trait, ...], tuple[Trait, ...] | PieceError] = {}
        for defined in self.written_pieces:
            if defined.is_prototype:
                continue
            outer, basic = defined.piece.outer_traits, defined.piece.basic
            if outer not in expansions:
                try:
                    expansions[outer] = defined.piece.expanded(prototypes).outer_traits
                except PieceError as error:
                    expansions[outer] = error.with_traceback(None)
            expansion = expansions[outer]
            if isinstance(expansion, PieceError):
                result.failures.append((defined.component, str(expansion)))
            else:
                result.pieces.append(defined._replace(piece=Piece((*expansion, basic))))
        return result


def is_readable(slot: Slot) -> bool:
    """Whether the slot's traits can be told from its text, if only as a best guess."""
    return slot.piece is not None and not has_lost_tabs(slot.component.text)


def has_lost_tabs(text: str) -> bool:
    """Whether the tabs between a piece's traits have become spaces or line breaks."""
    return "\t" not in text and bool(_SPACED_BASIC_PIECE.search(text))


def _walk_markers(defined: DefinedPiece, depth: int) -> Iterator[DefinedPiece]:
    """The piece, and then each piece that is defined within it."""
    yield defined
    if depth == _DEEPEST_MARKER:
        return
    for trait in defined.piece.traits:
        if trait.id in MARKERS and trait.kind and (piece := read_inline_piece(trait)):
            marker = DefinedPiece(defined.component, piece, trait.get("gpid"), inline=True)
            yield from _walk_markers(marker, depth + 1)
