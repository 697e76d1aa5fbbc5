"""What changed in a module's tree of components, apart from its pieces and prototypes."""

from collections import Counter
from collections.abc import Hashable

from hexwright.findings import FindingError
from hexwright.modules.diff.attributes import compare_settings, get_default, is_untouched, read_settings
from hexwright.modules.diff.definitions import DefinitionChanges
from hexwright.modules.diff.differences import Difference, DifferenceKind
from hexwright.modules.diff.orders import compare_orders
from hexwright.modules.diff.saves import compare_saves
from hexwright.modules.index import PROTOTYPE
from hexwright.modules.pairing import Pairing, pair
from hexwright.vassal.components import VALUES, Component
from hexwright.vassal.module import SLOTS, Module

# The engine adds these to a module that lacks them.
ADDED_BY_ENGINE = (
    "BasicCommandEncoder", "Chatter", "KeyNamer", "Language", "GlobalOptions", "PlayerRoster",
    "PrototypesContainer", "GlobalProperties", "GlobalTranslatableMessages", "GamePieceImageDefinitions",
    "Flare", "SelectionHighlighters", "HighlightLastMoved", "ZonedGridHighlighter", "StackMetrics",
    "ColorManager", "FontManager", "GamePieceLayoutsContainer", "FontStyle", "Documentation",
)  # fmt: skip
# Two components with the same settings are one, renamed, only if the settings are telling: they give a place,
# or there are too many to agree by chance.
_PLACED_KINDS = ("Region", "Zone", "SetupStack", "DrawPile", "Board")
_MOST_ALIKE_BY_CHANCE = 8


class TreeComparison:
    """The differences between two modules' trees, and what was learnt in finding them."""

    def __init__(self, old: Module, new: Module, upgraded: bool) -> None:
        self._old, self._new, self._upgraded = old, new, upgraded
        self._definitions = DefinitionChanges(old, new)
        self.differences: list[Difference] = []
        self.partners: dict[Component, Component] = {}  # the new component for each old one that is left
        self.compared_files: set[str] = set()  # the set-ups that were compared as saves
        self._compare(old.root, new.root)

    def _compare(self, old: Component, new: Component) -> None:
        """Record the two components as partners, and note the differences in them and all below them."""
        self.partners[old] = new
        old_children = list_children(old)
        children = pair_components(old_children, list_children(new))
        details = (*compare_settings(old, new, self._upgraded), *compare_orders(old_children, children.pairs))
        if details:
            self._note(new, "changed", details)
        if new.kind == "PredefinedSetup":
            self._compare_setups(old, new)
        for component in children.removed:
            if not is_added_by_engine(component):
                self._note(component, "removed")
        for component in children.added:
            if not is_added_by_engine(component):
                self._note(component, "added")
        for was, now in children.pairs:
            self._compare(was, now)

    def _compare_setups(self, old: Component, new: Component) -> None:
        """Note the differences between two set-ups' saves, and mark their files as compared.

        Nothing is done unless both saves are there and can be read.
        """
        if old not in self._old.setups or new not in self._new.setups:
            return
        differences = []
        try:
            before, after = self._old.setup_save(old), self._new.setup_save(new)
            if before is None or after is None:
                return
            if before.text != after.text:
                differences = compare_saves(
                    before, after, self._old, self._new, definitions=self._definitions
                )
        except FindingError:
            # A damaged one is compared as a plain file.
            return
        self.compared_files |= {old.get("file"), new.get("file")}
        section = f"Set-up '{new.name}'"
        self.differences += [difference._replace(section=section) for difference in differences]

    def _note(self, component: Component, action: DifferenceKind, details: tuple[str, ...] = ()) -> None:
        name = f"{component.title} '{component.name}'" if component.name else component.title
        self.differences.append(Difference(_choose_section(component), action, name, component.path, details))


def find_holder(slot: Component) -> Component:
    """The palette, stack or deck that a slot is in, whatever folders lie between."""
    holder = slot.parent or slot
    while holder.parent and is_wrapper(holder):
        holder = holder.parent
    return holder


def is_wrapper(component: Component) -> bool:
    """Whether it only tidies the editor's tree, so that what is in it counts as its parent's."""
    return component.kind.endswith("Folder") or component.kind == "ExtensionElement"


def list_children(component: Component) -> list[Component]:
    """The components in it, without pieces and prototypes, which are followed wherever they move to."""
    children = []
    for child in component.children:
        if is_wrapper(child):
            children += list_children(child)
        elif child.kind not in (*SLOTS, PROTOTYPE, *VALUES):
            children.append(child)
    return children


def is_added_by_engine(component: Component) -> bool:
    """Whether the engine adds such a component by itself, and nobody has changed this one."""
    return component.kind in ADDED_BY_ENGINE and is_untouched(component)


def _choose_section(component: Component) -> str:
    if component.kind == "SetupStack":
        return "At-start stacks"
    if component.kind == "PredefinedSetup":
        return "Set-ups"
    if component.parent is None:
        return "Module"
    if any("mapName" in above.attributes for above in component.lineage):
        return "Maps"
    return "Components"


def pair_components(old: list[Component], new: list[Component]) -> Pairing[Component]:
    """The old and new children of one component, paired by the surest likeness that they share."""
    most_of_kind = Counter(was.kind for was in old) | Counter(now.kind for now in new)

    def identify_as_only_one(component: Component) -> Hashable:
        if most_of_kind[component.kind] == 1 and component.kind != "SetupStack":
            return component.kind
        return None

    return pair(
        old,
        new,
        _identify_by_everything,
        _identify_by_labels_and_contents,
        _identify_by_name_and_board,
        _identify_by_button,
        _identify_by_contents,
        _identify_by_name,
        _identify_by_other_settings,
        identify_as_only_one,
    )


def _identify_by_everything(component: Component) -> Hashable:
    return component.kind, *sorted(read_settings(component).items()), _name_contents(component)


def _identify_by_labels_and_contents(component: Component) -> Hashable:
    labels = component.name, component.get("owningBoard"), component.get("text")
    return component.kind, labels, _name_contents(component)


def _identify_by_name_and_board(component: Component) -> Hashable:
    if component.name in ("", get_default(component.kind, "description")):
        return None
    return component.kind, component.name, component.get("owningBoard")


def _identify_by_button(component: Component) -> Hashable:
    """What players see of it. The editor gives a nameless menu a name of its own."""
    if tooltip := component.get("tooltip"):
        return component.kind, tooltip, component.get("text"), component.get("icon")
    return None


def _identify_by_contents(component: Component) -> Hashable:
    if contents := _name_contents(component):
        return component.kind, contents
    return None


def _identify_by_name(component: Component) -> Hashable:
    # Nameless stacks are many, and have nothing to do with each other.
    if component.kind == "SetupStack" and not component.name:
        return None
    return component.kind, component.name


def _identify_by_other_settings(component: Component) -> Hashable:
    """Its settings apart from its name, so that a renamed one is found. None if they are too few to tell."""
    settings = sorted(read_settings(component).items())
    others = [(name, value) for name, value in settings if value != component.name]
    if component.kind in _PLACED_KINDS or len(others) > _MOST_ALIKE_BY_CHANCE:
        return component.kind, *others
    return None


def _name_contents(component: Component) -> tuple[str, ...]:
    """The names of what is in it, which tell one nameless or renamed container from another."""
    if component.kind == "SetupStack":
        return tuple(child.name or child.text for child in component.children)
    return tuple(child.name for child in component.children if child.name)
