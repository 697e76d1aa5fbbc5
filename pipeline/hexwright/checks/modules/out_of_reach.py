"""The pieces that cannot come into play, and the prototypes that only they have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from hexwright.checks.modules.certainty import has_known_boards
from hexwright.modules.index import PROTOTYPE, ModuleParts
from hexwright.modules.trait_fields import is_palette_path
from hexwright.modules.unsent_keys import find_idle_traits
from hexwright.vassal.components import Component
from hexwright.vassal.maps import ANY_BOARD
from hexwright.vassal.module import SLOTS
from hexwright.vassal.saves import Save
from hexwright.vassal.text import is_computed
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait

_IN_HIDDEN_PALETTE = "the piece is in a hidden palette, and nothing places it"
_ON_ABSENT_BOARD = "the piece starts on a board that is not there"
_OF_SUCH_PIECES = "no piece that has this prototype can come into play"


@dataclass
class SetupContents:
    """What a module's set-ups bring into play."""

    gpids: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)  # of the pieces that are too old to have a gpid
    traits: set[Trait] = field(default_factory=set)
    is_complete: bool = True  # False if a set-up could not be read

    def add(self, save: Save, traits: set[Trait]) -> None:
        self.traits |= traits
        for saved in save.pieces:
            if saved.piece.gpid:
                self.gpids.add(saved.piece.gpid)
            else:
                self.names.add(saved.piece.name)


def find_out_of_reach(parts: ModuleParts, setups: SetupContents) -> dict[Component, str]:
    """Each slot or used prototype that no player can meet, with the reason."""
    shut_away = {slot: why for slot in parts.module.all(*SLOTS) if (why := _tell_why_shut_away(parts, slot))}
    if not shut_away or not parts.is_all_known:
        return {}
    uses = _list_uses(parts)
    in_play = [slot.component for slot in parts.slots if slot.component.kind != PROTOTYPE]
    in_play = [slot for slot in in_play if slot not in shut_away or _is_in_setup(parts, slot, setups)]
    reached = _follow([*in_play, *_find_placed(parts, setups.traits)], uses)
    has_other_setups = any(setup not in parts.own for setup in parts.module.setups)
    if parts.has_custom_code or has_other_setups or not setups.is_complete:
        reached |= _follow(_find_placed_unseen(parts, reached), uses)

    reasons = {slot: why for slot, why in shut_away.items() if slot not in reached}
    for prototype in _follow(reasons, uses) - reached:
        reasons.setdefault(prototype, _OF_SUCH_PIECES)
    return reasons


def _tell_why_shut_away(parts: ModuleParts, slot: Component) -> str | None:
    """Why a player cannot take this piece for themselves; None if they can."""
    if palette := slot.above("PieceWindow"):
        return _IN_HIDDEN_PALETTE if palette.flag("hidden") else None
    holder = slot.above("SetupStack", "DrawPile")
    map = holder and parts.module.map_of(holder)
    if (
        holder
        and map
        and has_known_boards(map)
        and holder.get("owningBoard") not in (*ANY_BOARD, *map.boards)
    ):
        return _ON_ABSENT_BOARD
    return None


def _is_in_setup(parts: ModuleParts, slot: Component, setups: SetupContents) -> bool:
    piece = parts.module.slot(slot).piece
    return slot.get("gpid") in setups.gpids or (piece is not None and piece.name in setups.names)


def _list_uses(parts: ModuleParts) -> dict[Component, list[Component]]:
    """For each slot and prototype, the prototypes that it includes and the slots that it can place."""
    definitions = {component.get("name"): component for component in parts.module.all(PROTOTYPE)}
    idle = find_idle_traits(parts)
    uses: dict[Component, list[Component]] = defaultdict(list)
    for component, trait in parts.find_traits("prototype", with_base=True):
        if is_computed(trait.get("name")):
            uses[component] += definitions.values()
        elif trait.get("name") in definitions:
            uses[component].append(definitions[trait.get("name")])
    for component, trait in parts.find_traits(*MARKERS, with_base=True):
        if trait.type not in idle:
            uses[component] += _find_placed(parts, [trait])
    return uses


def _find_placed(parts: ModuleParts, traits: Iterable[Trait]) -> Iterator[Component]:
    """The slot that each Place Marker or Replace trait takes its piece from."""
    root = (parts.module.base or parts.module).root
    for trait in traits:
        is_marker = trait.id in MARKERS and trait.kind and is_palette_path(trait.get("spec"))
        if is_marker and (target := root.follow(trait.get("spec"))):
            yield target.component


def _find_placed_unseen(parts: ModuleParts, reached: set[Component]) -> Iterator[Component]:
    """The slots of each palette that is mostly unreached. A class, or a set-up, must be what draws on it."""
    for palette in parts.module.all("PieceWindow"):
        slots = palette.all(*SLOTS)
        if len(reached.intersection(slots)) * 2 <= len(slots):
            yield from slots


def _follow(starts: Iterable[Component], uses: dict[Component, list[Component]]) -> set[Component]:
    """These components, and all that they use, directly or through others."""
    reached, waiting = set(), list(starts)
    while waiting:
        component = waiting.pop()
        if component not in reached:
            reached.add(component)
            waiting += uses.get(component, ())
    return reached
