"""What one side may see of the pieces in a save."""

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.vassal.commands import AddDeck, Player
from hexwright.vassal.components import PRIVATE_WINDOWS, Component
from hexwright.vassal.module import Module
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.sequence import decode, decode_list
from hexwright.vassal.text import is_computed, remove_guards
from hexwright.vassal.traits import Trait

_FACE_DOWN, _MASKED = "a face-down card", "a hidden piece"


class SideView:
    """A save as the player of one side sees it."""

    def __init__(self, save: Save, module: Module, side: str) -> None:
        self._side = side
        self._passwords = {player.password for player in save.all(Player) if player.side == side}
        self._closed_maps = set()
        for map in module.maps:
            if map.component.kind in PRIVATE_WINDOWS and not self._may_open(map.component):
                self._closed_maps |= {map.name, map.id}

    def is_in_sight(self, saved: SavedPiece) -> bool:
        """Whether the side can tell that the piece is there."""
        if saved.position.map is None or saved.position.map in self._closed_maps:
            return False
        return all(map(self._has_access, saved.piece.find("hide")))

    def find_disguise(self, saved: SavedPiece) -> str | None:
        """What the side knows a piece as, if it cannot see its face."""
        if isinstance(saved.holder, AddDeck) and saved.holder.face_down:
            return _FACE_DOWN
        for mask in saved.piece.find("obs"):
            if not self._has_access(mask):
                name = mask.get("mask_name")
                return _MASKED if name in ("", "?") or is_computed(name) else remove_guards(name)
        return None

    def _may_open(self, window: Component) -> bool:
        return window.flag("visible") or self._side in decode_list(window.get("side"))

    def _has_access(self, trait: Trait) -> bool:
        """Whether a Mask or an Invisible trait is off, or lets this side see through it."""
        if not trait.owner:
            return True
        rule, *sides = decode(trait.get("access"), ":")
        if rule == "sides":
            return trait.owner in sides and self._side in sides
        if rule == "side":
            return trait.owner == self._side
        return trait.owner in self._passwords


def find_side(module: Module, written: str) -> str:
    """The module's side of this name, in any letter case. Raises CallError if it has none."""
    for side in (*module.sides, "<observer>"):
        if fold(written) in (fold(side), fold(remove_guards(side)), fold(side.strip("<>"))):
            return side
    hint = did_you_mean(written, [*module.sides, "observer"])
    raise CallError("; ".join(filter(None, (f"the module has no side '{written}'", hint))))
