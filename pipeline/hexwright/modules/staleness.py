"""Which saved pieces differ from their module's definitions, and what they should be.

A slot is a piece's definition in the module, and a gpid is the id by which a saved piece names its slot.
"""

from collections import defaultdict

from hexwright.modules.diff.pieces import have_same_traits, strip_play_state
from hexwright.modules.index import ModuleParts
from hexwright.vassal.module import SLOTS
from hexwright.vassal.pieces import Piece
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait


class CurrentPieces:
    """A module's pieces as it now defines them, by gpid or, where slots have none, by name."""

    def __init__(self, parts: ModuleParts) -> None:
        self._gpids = {slot.get("gpid") for slot in parts.module.all(*SLOTS)}
        self._gpids |= {use.trait.get("gpid") for use in parts.find_traits(*MARKERS, with_base=True)}
        extensions = [module for module in parts.module.loaded if module.is_extension]
        self._extension_ids = {extension.root.get("extensionId") for extension in extensions}
        self._candidates: dict[str, list[Piece]] = defaultdict(list)
        for defined in parts.playable_pieces:
            self._candidates[_identify(defined.gpid, defined.piece)].append(defined.piece)
        self._stripped_candidates: dict[str, dict[tuple[Trait, ...], Piece]] = {}

    def is_orphan(self, saved: Piece) -> bool:
        """Whether the piece's slot is gone. One of an extension that is not loaded is not judged."""
        gpid = saved.gpid
        return bool(gpid) and gpid not in self._gpids and self.find_absent_extension(saved) is None

    def find_absent_extension(self, saved: Piece) -> str | None:
        """The id of the extension that the piece is from, if that is not loaded. Its gpids begin with it."""
        id, colon, _number = saved.gpid.rpartition(":")
        if colon and id not in self._extension_ids and saved.gpid not in self._gpids:
            return id
        return None

    def find_replacement(self, saved: Piece) -> Piece | None:
        """What Refresh Counters would put in the piece's place; None if that is no different, or unknown."""
        identity = _identify(saved.gpid, saved)
        candidates = self._candidates.get(identity)
        if not identity or not candidates:
            return None
        # Most pieces are just as their slot has them, and that is quick to see.
        if have_same_traits(candidates[0], saved):
            return None
        if identity not in self._stripped_candidates:
            self._stripped_candidates[identity] = {strip_play_state(piece): piece for piece in candidates}
        stripped = self._stripped_candidates[identity]
        if strip_play_state(saved) in stripped:
            return None
        return next(iter(stripped.values()))


def _identify(gpid: str, piece: Piece) -> str:
    """What a piece is matched by; empty if it has neither a gpid nor a name."""
    if gpid:
        return gpid
    return f"name {piece.name}" if piece.name else ""
