"""What changed between two versions of a module."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from hexwright.findings import FindingError
from hexwright.modules.diff.attributes import is_untouched, setting_changes, settings
from hexwright.modules.diff.changes import Action, Change, became, pair
from hexwright.modules.diff.pieces import piece_changes, settled
from hexwright.modules.diff.saves import save_changes
from hexwright.vassal.components import VALUES, Component
from hexwright.vassal.images import FOLDER
from hexwright.vassal.module import BUILD_FILES, SLOTS, Module, Slot

_PROTOTYPE = "PrototypeDefinition"
_BOOKKEEPING = (*BUILD_FILES, "moduledata", "extensiondata", "info")
# The engine adds these to a module that lacks them.
_ADDED_BY_ENGINE = (
    "BasicCommandEncoder", "Chatter", "KeyNamer", "Language", "GlobalOptions", "PlayerRoster",
    "PrototypesContainer", "GlobalProperties", "GlobalTranslatableMessages", "GamePieceImageDefinitions",
    "Flare", "SelectionHighlighters", "HighlightLastMoved", "ZonedGridHighlighter", "StackMetrics",
    "ColorManager", "FontManager", "GamePieceLayoutsContainer", "FontStyle", "Documentation",
)  # fmt: skip
_SECTIONS = (
    "Module",
    "Components",
    "Maps",
    "Prototypes",
    "Pieces",
    "At-start stacks",
    "Set-ups",
    "Images",
    "Files",
)


def module_changes(old: Module, new: Module) -> list[Change]:
    comparison = _Comparison(old, new)
    changes = [*comparison.components(old.root, new.root), *comparison.prototypes(), *comparison.pieces()]
    changes += comparison.files()
    # Each set-up has a section of its own, after the list of them.
    order = {section: n for n, section in enumerate(_SECTIONS)}
    return sorted(changes, key=lambda change: order.get(change.section, order["Set-ups"] + 0.5))


class _Comparison:
    def __init__(self, old: Module, new: Module) -> None:
        self.old, self.new = old, new
        self.upgraded = (
            len({m.root.get("VassalVersion") + m.root.get("vassalVersion") for m in (old, new)}) > 1
        )
        self.partners: dict[Component, Component] = {}
        self.compared_files: set[str] = set()

    def components(self, old: Component, new: Component) -> Iterator[Change]:
        """All but pieces and prototypes, which are followed wherever they have moved to."""
        self.partners[old] = new
        if details := tuple(setting_changes(old, new, self.upgraded)):
            yield _change(new, "changed", details)
        if new.kind == "PredefinedSetup":
            yield from self._setup(old, new)
        before, after = _parts(old), _parts(new)
        kinds = Counter(component.kind for component in before) | Counter(
            component.kind for component in after
        )
        pairs, removed, added = pair(
            before,
            after,
            lambda c: (c.kind, *sorted(settings(c).items()), _contents(c)),
            lambda c: (c.kind, c.name, c.get("owningBoard"), c.get("text"), _contents(c)),
            lambda c: (c.kind, c.name, c.get("owningBoard")) if c.name else None,
            lambda c: (c.kind, _contents(c)) if _contents(c) else None,
            lambda c: (c.kind, c.name) if c.name or c.kind != "SetupStack" else None,
            _all_but_name,
            lambda c: c.kind if kinds[c.kind] == 1 and c.kind != "SetupStack" else None,
        )
        actions: tuple[tuple[Action, list[Component]], ...] = (("removed", removed), ("added", added))
        for action, components in actions:
            for component in components:
                if component.kind not in _ADDED_BY_ENGINE or not is_untouched(component):
                    yield _change(component, action)
        for was, now in pairs:
            yield from self.components(was, now)

    def prototypes(self) -> Iterator[Change]:
        pairs, removed, added = pair(
            [self.old.slot(c) for c in self.old.all(_PROTOTYPE)],
            [self.new.slot(c) for c in self.new.all(_PROTOTYPE)],
            lambda slot: slot.component.name,
            lambda slot: settled(slot.piece) if slot.piece and len(slot.piece.traits) > 1 else None,
        )
        yield from (Change("Prototypes", "removed", s.name, s.component.path) for s in removed)
        yield from (Change("Prototypes", "added", s.name, s.component.path) for s in added)
        for was, now in pairs:
            details = [
                *setting_changes(was.component, now.component, self.upgraded),
                *_slot_changes(was, now),
            ]
            if details:
                yield Change("Prototypes", "changed", now.name, now.component.path, tuple(details))

    def pieces(self) -> Iterator[Change]:
        def place(slot: Slot) -> Hashable:
            holder = _holder(slot.component)
            return self.partners.get(holder, holder)

        def shape(slot: Slot) -> Hashable:
            return settled(slot.piece) if slot.piece else slot.component.text

        pairs, removed, added = pair(
            self.old.slots,
            self.new.slots,
            lambda slot: (slot.gpid, slot.name, place(slot)) if slot.gpid else None,
            lambda slot: (slot.gpid, slot.name) if slot.gpid else None,
            lambda slot: (place(slot), slot.name, shape(slot)),
            lambda slot: (place(slot), slot.name),
            lambda slot: slot.gpid or None,
            lambda slot: (slot.name, shape(slot)),
        )
        yield from (Change("Pieces", "removed", s.name, s.component.path) for s in removed)
        yield from (Change("Pieces", "added", s.name, s.component.path) for s in added)
        for was, now in pairs:
            details = _slot_changes(was, now)
            # The editor names a nameless slot after its piece's label.
            if (
                was.name
                and was.name != now.name
                and not any(d.startswith("Basic Piece:") and "name: " in d for d in details)
            ):
                details.insert(0, became("name", was.name, now.name))
            if place(was) is not _holder(now.component):
                details.append(became("moved", *(" > ".join(_holder(s.component).names) for s in (was, now))))
            if was.gpid and was.gpid != now.gpid:
                details.append("its gpid changed, so Refresh Counters will not match older saves by id")
            if details:
                yield Change("Pieces", "changed", now.name, now.component.path, tuple(details))

    def files(self) -> Iterator[Change]:
        def content(item: tuple[Module, str]) -> bytes | None:
            data = item[0].archive[item[1]]
            return hashlib.sha256(data).digest() if data else None

        skipped = {*_BOOKKEEPING, *self.compared_files}
        old, new = ([(m, e) for e in sorted(m.archive) if e not in skipped] for m in (self.old, self.new))
        pairs, removed, added = pair(old, new, lambda item: item[1])
        # Blank and placeholder files are alike by the dozen; only a content that is unique tells a renaming.
        alike = defaultdict(list)
        for item in removed + added:
            alike[content(item)].append(item)
        renamed = [
            (both[0], both[1])
            for digest, both in alike.items()
            if digest and [module for module, _ in both] == [self.old, self.new]
        ]
        moved = {item for both in renamed for item in both}
        yield from (_file(item[1], "removed") for item in removed if item not in moved)
        yield from (_file(item[1], "added") for item in added if item not in moved)
        for (_, was), (_, now) in renamed:
            yield _file(now, "changed", f"renamed from '{was.removeprefix(FOLDER)}'")
        for was_item, (_, entry) in pairs:
            if content(was_item) != content((self.new, entry)):
                name = entry.removeprefix(FOLDER)
                before, after = (m.image_size(name) if name != entry else None for m in (self.old, self.new))
                resized = before and after and before != after and "{}x{} -> {}x{}".format(*before, *after)
                yield _file(entry, "changed", *filter(None, [resized or ""]))

    def _setup(self, old: Component, new: Component) -> Iterator[Change]:
        if old not in self.old.setups or new not in self.new.setups:
            return
        try:
            before, after = self.old.setup_save(old), self.new.setup_save(new)
            if before is None or after is None:
                return
            changes = save_changes(before, after, self.old, self.new) if before.text != after.text else []
        except FindingError:
            # A damaged one is compared as a plain file.
            return
        self.compared_files |= {old.get("file"), new.get("file")}
        yield from (change._replace(section=f"Set-up '{new.name}'") for change in changes)


def _is_wrapper(component: Component) -> bool:
    """Folders only tidy the editor, so what is in them counts as their parent's."""
    return component.kind.endswith("Folder") or component.kind == "ExtensionElement"


def _parts(component: Component) -> list[Component]:
    parts = []
    for child in component.children:
        if _is_wrapper(child):
            parts += _parts(child)
        elif child.kind not in (*SLOTS, _PROTOTYPE, *VALUES):
            parts.append(child)
    return parts


def _holder(slot: Component) -> Component:
    holder = slot.parent or slot
    while holder.parent and _is_wrapper(holder):
        holder = holder.parent
    return holder


def _contents(component: Component) -> tuple[str, ...]:
    """What tells one nameless or renamed container from another."""
    if component.kind == "SetupStack":
        return tuple(child.name or child.text for child in component.children)
    return tuple(child.name for child in component.children if child.name)


def _all_but_name(component: Component) -> Hashable:
    rest = [(name, value) for name, value in sorted(settings(component).items()) if value != component.name]
    telling = component.kind in ("Region", "Zone", "SetupStack", "DrawPile", "Board") or len(rest) > 8
    return (component.kind, *rest) if telling else None


def _slot_changes(old: Slot, new: Slot) -> list[str]:
    if old.piece and new.piece and not old.problem and not new.problem:
        return piece_changes(old.piece, new.piece)
    same = old.component.text.split() == new.component.text.split() and old.problem == new.problem
    return [] if same else ["its text, which cannot be read as a piece, changed"]


def _change(component: Component, action: Action, details: tuple[str, ...] = ()) -> Change:
    section = "Maps" if any("mapName" in c.attributes for c in component.lineage) else "Components"
    section = section if component.parent else "Module"
    section = {"SetupStack": "At-start stacks", "PredefinedSetup": "Set-ups"}.get(component.kind, section)
    name = f"{component.title} '{component.name}'" if component.name else component.title
    return Change(section, action, name, component.path, details)


def _file(entry: str, action: Action, *details: str) -> Change:
    return Change(
        "Images" if entry.startswith(FOLDER) else "Files", action, entry.removeprefix(FOLDER), None, details
    )
