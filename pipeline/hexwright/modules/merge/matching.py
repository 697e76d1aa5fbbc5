"""Which components of two versions of a module are the same, by `diff`'s pairings."""

from collections import defaultdict
from collections.abc import Hashable

from hexwright.modules.diff.attributes import read_settings
from hexwright.modules.diff.components import (
    ADDED_BY_ENGINE,
    find_holder,
    is_wrapper,
    list_children,
    pair_components,
)
from hexwright.modules.diff.pieces import strip_play_state
from hexwright.modules.diff.slots import pair_prototypes, pair_slots
from hexwright.modules.index import PROTOTYPE
from hexwright.modules.merge.settings import HOLDS_PIECE, list_parts
from hexwright.modules.pairing import pair
from hexwright.vassal.components import Component
from hexwright.vassal.module import SLOTS, Module

Partners = dict[Component, Component]
# A parent can use only one of each of these, so if both sides add one, it is the same one.
_ONE_TO_A_PARENT = (
    *ADDED_BY_ENGINE, "BoardPicker", "Zoomer", "GlobalMap", "LayeredPieceCollection", "HexGrid", "SquareGrid",
    "RegionGrid", "ZonedGrid", "HexGridNumbering", "SquareGridNumbering",
)  # fmt: skip


def match_components(old: Module, new: Module) -> Partners:
    """The new component for each old one that is still there."""
    partners: Partners = {}
    removed, added = _match_below(old.root, new.root, partners)
    _match_moved(removed, added, partners)
    for pairing in (pair_prototypes(old, new), pair_slots(old, new, partners)):
        partners.update((was.component, now.component) for was, now in pairing.pairs)
    _match_copies_in_order(old, new, partners)
    _match_folders(old, new, partners)
    return partners


def match_additions(ours: Module, theirs: Module, shared: Partners, our_old: set[Component]) -> Partners:
    """Our component for each new one of theirs that we have added too.

    `shared` has our component, or else the base's, for each of theirs that is not new. `our_old` are ours
    that are not new.
    """
    twins: Partners = {}
    our_pieces = [part for part in ours.all(*HOLDS_PIECE) if part not in our_old]
    their_pieces = [part for part in theirs.all(*HOLDS_PIECE) if part not in shared]
    module_of = dict.fromkeys(our_pieces, ours) | dict.fromkeys(their_pieces, theirs)
    pieces = pair(our_pieces, their_pieces, lambda part: identify_new_piece(module_of[part], part))
    twins.update((other, mine) for mine, other in pieces.pairs)

    for parent in theirs.components:
        our_parent = shared.get(parent) or twins.get(parent)
        new = [part for part in _list_twin_candidates(parent) if part not in shared]
        if our_parent and new:
            also_new = [part for part in _list_twin_candidates(our_parent) if part not in our_old]
            pairing = pair(also_new, new, _identify_wholly, _identify_new_component)
            twins.update((other, mine) for mine, other in pairing.pairs)
    return twins


def _list_twin_candidates(parent: Component) -> list[Component]:
    """Its own folders and, unless it is one, the components in it and in all its folders."""
    folders = list(filter(is_wrapper, parent.children))
    return folders if is_wrapper(parent) else folders + list_children(parent)


def identify_new_piece(module: Module, component: Component) -> Hashable:
    """What a new piece or prototype has in common with the same one, added on the other side."""
    if component.kind == PROTOTYPE:
        return component.name
    slot = module.slot(component)
    if slot.piece is None:
        return component.text
    if slot.gpid:
        return slot.gpid, slot.name, *slot.piece.basic.images()
    return component.names, strip_play_state(slot.piece)


def _match_below(
    old: Component, new: Component, partners: Partners
) -> tuple[list[Component], list[Component]]:
    """Add the two, and all that is in both, to `partners`. Gives what is left over on either side."""
    partners[old] = new
    if not old.children and not new.children:
        return [], []
    children = pair_components(list_children(old), list_children(new))
    removed, added = children.removed, children.added
    for was, now in children.pairs:
        gone, come = _match_below(was, now, partners)
        removed += gone
        added += come
    return removed, added


def _match_moved(removed: list[Component], added: list[Component], partners: Partners) -> None:
    """Pair what has gone from one parent with what has come to another."""
    gone, come = _list_with_contents(removed), _list_with_contents(added)
    taken: set[Component] = set()
    for was, now in pair(gone, come, _identify_moved_wholly, _identify_moved_container).pairs:
        if was not in partners and now not in taken:
            found: Partners = {}
            _match_below(was, now, found)
            for old, new in found.items():
                if old not in partners and new not in taken:
                    partners[old] = new
                    taken.add(new)


def _list_with_contents(components: list[Component]) -> list[Component]:
    listed = []
    for component in components:
        listed += [component, *_list_with_contents(list_children(component))]
    return listed


def _identify_moved_wholly(component: Component) -> Hashable:
    # Every map has the same nameless parts, and they never move by themselves.
    return _identify_wholly(component) if component.name else None


def _identify_moved_container(component: Component) -> Hashable:
    return (component.kind, component.name) if component.name and component.all(*SLOTS) else None


def _identify_wholly(component: Component) -> Hashable:
    contents = tuple((part.kind, part.name) for part in list_parts(component))
    return component.kind, *sorted(read_settings(component).items()), contents


def _identify_new_component(component: Component) -> Hashable:
    if component.kind in _ONE_TO_A_PARENT:
        return component.kind, component.name
    # Makers often give many stacks one name.
    if component.name and component.kind != "SetupStack":
        return component.kind, component.name
    return None


def _match_copies_in_order(old: Module, new: Module, partners: Partners) -> None:
    """Pair like copies that have no gpid by their order, so that an edit stays with the copy that got it."""
    copies = defaultdict(list)
    for slot in old.slots:
        if not slot.gpid and slot.component in partners:
            copies[slot.component.parent, slot.component.text].append(slot.component)
    rank = {slot.component: number for number, slot in enumerate(new.slots)}
    for alike in copies.values():
        partners.update(
            zip(alike, sorted(map(partners.__getitem__, alike), key=rank.__getitem__), strict=True)
        )


def _match_folders(old: Module, new: Module, partners: Partners) -> None:
    """Pair folders, and an extension's wrappers, which `diff` looks through."""

    def as_new(component: Component) -> Component:
        return partners.get(component, component)

    def list_contents(folder: Component) -> tuple[Component, ...]:
        return tuple(as_new(part) for part in folder.walk() if not is_wrapper(part))

    def identify_by_place(folder: Component) -> Hashable:
        return (folder.kind, folder.name, as_new(find_holder(folder))) if folder.name else None

    pairing = pair(
        list(filter(is_wrapper, old.components)),
        list(filter(is_wrapper, new.components)),
        lambda folder: (folder.kind, folder.names, list_contents(folder)),
        lambda folder: (identify_by_place(folder), folder.names) if folder.name else None,
        identify_by_place,
        lambda folder: (folder.kind, list_contents(folder)[:1]) if folder.children else None,
    )
    partners.update(pairing.pairs)
