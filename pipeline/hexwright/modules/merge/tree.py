"""Merging the tree of components: what each side added, removed, moved and changed."""

from hexwright.formats.xml import Element
from hexwright.modules.diff.attributes import compare_settings, label_attribute
from hexwright.modules.diff.components import is_added_by_engine
from hexwright.modules.diff.differences import quote
from hexwright.modules.diff.pieces import compare_pieces
from hexwright.modules.merge.conflicts import REMOVED, Referee
from hexwright.modules.merge.layout import arrange, list_part_elements
from hexwright.modules.merge.matching import Partners, match_additions, match_components
from hexwright.modules.merge.order import merge_order
from hexwright.modules.merge.pieces import merge_pieces
from hexwright.modules.merge.settings import (
    HOLDS_PIECE,
    list_changed_settings,
    list_parts,
    merge_settings,
    read_spelt_settings,
    show_setting,
    write_setting,
)
from hexwright.vassal.archive import VASSAL_VERSION
from hexwright.vassal.components import VALUES, Component
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece


class MergeSide:
    """One side's module, and how its components follow from the base's."""

    def __init__(self, base: Module, module: Module) -> None:
        self.base, self.module = base, module
        self.now: Partners = match_components(base, module)
        self.was: Partners = {now: was for was, now in self.now.items()}
        # All that the editor adds to a module in our own format is known, so nothing need be guessed.
        self.is_upgraded = base.engine_version not in (module.engine_version, VASSAL_VERSION)
        self.parts = [component for component in module.components if component.kind not in VALUES]

    def has_moved(self, component: Component) -> bool:
        """Whether one of its old components has another parent now."""
        old_parent = self.was[component].parent
        return old_parent is not None and self.now.get(old_parent) is not component.parent

    def describe_change(self, component: Component) -> str:
        """The first change to a component itself, in words; empty if there is none."""
        old = self.was[component]
        changes = list(compare_settings(old, component, self.is_upgraded))
        if component.kind in HOLDS_PIECE and old.text != component.text:
            before, after = self.base.slot(old).piece, self.module.slot(component).piece
            changes += compare_pieces(before, after) if before and after else ["its text"]
        return next(iter(changes), "")


class TreeMerge:
    """Makes their changes in our module's editable XML."""

    def __init__(self, ours: MergeSide, theirs: MergeSide, referee: Referee) -> None:
        self._ours, self._theirs, self._referee = ours, theirs, referee
        self._base = ours.base
        shared = {other: ours.now.get(old, old) for other, old in theirs.was.items()}
        self._twins = match_additions(ours.module, theirs.module, shared, set(ours.was))
        # The element in the result for each of their components that has one.
        self._elements: dict[Component, Element] = {}
        # The new parent of each element that they added or moved.
        self._parents: dict[Element, Element] = {}

    def run(self) -> None:
        our_losses = self._settle_removals(keeper=self._ours, remover=self._theirs)
        their_losses = self._settle_removals(keeper=self._theirs, remover=self._ours)
        for other in self._theirs.parts:
            if other not in their_losses:
                self._merge_component(other)
        for other, element in self._elements.items():
            self._merge_place(other, element)
        self._arrange({mine.element for mine in our_losses})

    def _settle_removals(self, keeper: MergeSide, remover: MergeSide) -> set[Component]:
        """The keeper's components that go because the other side removed them, or what they were in."""
        removed = {now for was, now in keeper.now.items() if was not in remover.now}
        lost = set()
        for top in keeper.parts:
            if top not in removed or top.parent in removed:
                continue
            within, change = self._list_within(top, keeper, removed)
            referee = self._referee.at(top.path)
            if not change:
                stays = False
            elif keeper is self._ours:
                stays = not referee.settle(change, REMOVED)
            else:
                stays = referee.settle(REMOVED, change)
            if not stays:
                lost.update(within)
        return lost

    def _list_within(
        self, top: Component, keeper: MergeSide, removed: set[Component]
    ) -> tuple[list[Component], str]:
        """All that would go with a removed component, and the first change that would be lost, in words."""
        within, changes = [top], []
        for component in within:
            if change := keeper.describe_change(component):
                name = "it" if component is top else component.path.removeprefix(top.path.rpartition(" [")[0])
                changes.append(f"changed {name.removeprefix(' > ')} ({change})")
            for part in list_parts(component):
                if part in removed:
                    within.append(part)
                elif keeper.has_moved(part) if part in keeper.was else not is_added_by_engine(part):
                    changes.append(f"put {part.name or part.title} in it")
        return within, next(iter(changes), "")

    def _merge_component(self, other: Component) -> None:
        """Merge one of their components into ours, or copy it, without what is within it."""
        old = self._theirs.was.get(other)
        mine = self._ours.now.get(old) if old else self._twins.get(other)
        if mine is None:
            if other.parent in self._elements:
                self._elements[other] = _copy_alone(other)
                self._parents[self._elements[other]] = self._elements[other.parent]
            return
        self._elements[other] = mine.element
        referee = self._referee.at(mine.path)
        if old:
            only_theirs_is_upgraded = self._theirs.is_upgraded and not self._ours.is_upgraded
            merge_settings(old, mine, other, only_theirs_is_upgraded, referee)
        else:
            _merge_twins(mine, other, referee)
        if mine.kind in HOLDS_PIECE:
            self._merge_piece(old, mine, other, referee)

    def _merge_piece(
        self, old: Component | None, mine: Component, other: Component, referee: Referee
    ) -> None:
        if other.text in (mine.text, old and old.text):
            return
        if old and old.text == mine.text:
            mine.element.text = other.written_text
            return
        before = self._base.slot(old).piece if old else Piece(())
        our_slot, their_slot = self._ours.module.slot(mine), self._theirs.module.slot(other)
        if before is not None and our_slot.piece and their_slot.piece:
            merged = merge_pieces(before, our_slot.piece, their_slot.piece, referee)
            if merged != our_slot.piece:
                mine.element.text = merged.slot_text()
        elif referee.about("its text, which cannot be read as a piece").settle("changed it", "changed it"):
            mine.element.text = other.written_text

    def _merge_place(self, other: Component, element: Element) -> None:
        """Note the new parent of a component that they moved."""
        mine = self._ours.now.get(self._theirs.was[other]) if other in self._theirs.was else None
        if mine is None or mine.parent is None or other.parent not in self._elements:
            return
        parent = self._elements[other.parent]
        if not self._theirs.has_moved(other) or parent is mine.parent.element:
            return
        makes_circle = self._is_within(parent, element)
        if self._ours.has_moved(mine) or makes_circle:
            referee = self._referee.at(mine.path)
            theirs_wins = referee.settle(f"has it in {mine.parent.path}", f"moved it to {other.parent.path}")
            if makes_circle or not theirs_wins:
                return
        self._parents[element] = parent

    def _is_within(self, inner: Element | None, outer: Element) -> bool:
        while inner is not None and inner is not outer:
            inner = self._parents[inner] if inner in self._parents else inner.getparent()
        return inner is outer

    def _arrange(self, lost: set[Element]) -> None:
        """Give each element the components that now belong in it, in the order that both sides want."""
        our_lists = {mine.element: list_part_elements(mine.element) for mine in self._ours.parts}
        their_component = {element: other for other, element in self._elements.items()}
        for parent in their_component | our_lists:
            mine = our_lists.get(parent, [])
            kept = [part for part in mine if part not in lost and self._parents.get(part, parent) is parent]
            if parent in their_component:
                kept = merge_order(*self._list_orders(their_component[parent], parent, kept))
            if kept != mine:
                arrange(parent, kept)

    def _list_orders(
        self, other: Component, parent: Element, kept: list[Element]
    ) -> tuple[list[Element], list[Element], list[Element]]:
        """The elements that belong in `parent`, as the base, we and they have them in order."""
        base, theirs = [], []
        is_kept = set(kept)
        for part in list_parts(other):
            element = self._elements.get(part)
            if element is not None and (element in is_kept or self._parents.get(element) is parent):
                theirs.append(element)
        if old := self._theirs.was.get(other):
            base = [self._ours.now[part].element for part in old.children if part in self._ours.now]
        return base, kept, theirs


def _copy_alone(component: Component) -> Element:
    """A component's element with its settings, and without the components in it."""
    element = component.copy_element()
    for part in list_part_elements(element):
        element.remove(part)
    element.tail = None
    return element


def _merge_twins(ours: Component, theirs: Component, referee: Referee) -> None:
    """Merge the settings of a component that both sides added. One that the engine added gives way."""
    if is_added_by_engine(theirs):
        return
    mine, other = read_spelt_settings(ours), read_spelt_settings(theirs)
    for name in list_changed_settings(ours, theirs, upgraded=False):
        our_value, their_value = (show_setting(ours.kind, name, side.get(name)) for side in (mine, other))
        about = referee.about(label_attribute(name))
        if is_added_by_engine(ours) or about.settle(f"has {quote(our_value)}", f"has {quote(their_value)}"):
            write_setting(ours.element, name, other.get(name))
