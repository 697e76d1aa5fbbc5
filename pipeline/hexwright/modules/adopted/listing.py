"""How a module differs from what the tables give, as the changes of adopted/changes.yaml."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from lxml import etree

from hexwright.findings import FindingError, Source, digest
from hexwright.formats.xml import Element
from hexwright.formats.yaml_writer import Plain
from hexwright.modules.adopted.folder import BUILT_FILES, FILES
from hexwright.modules.adopted.paths import MODULE, ComponentPaths, read_loose_component
from hexwright.modules.adopted.setups import SetupRefresher
from hexwright.modules.adopted.traits import TraitChange, list_trait_changes
from hexwright.modules.diff.attributes import get_default, read_settings
from hexwright.modules.diff.components import ADDED_BY_ENGINE, is_added_by_engine
from hexwright.modules.diff.pieces import strip_play_state
from hexwright.modules.diff.saves import compare_saves
from hexwright.modules.merge.files import ModuleVersion
from hexwright.modules.merge.layout import list_part_elements
from hexwright.modules.merge.order import find_moved
from hexwright.modules.merge.settings import (
    HOLDS_PIECE,
    is_listed_setting,
    list_changed_settings,
    list_parts,
    read_spelt_settings,
)
from hexwright.modules.merge.tree import MergeSide
from hexwright.modules.text.components import ComponentWriter
from hexwright.vassal.components import Component
from hexwright.vassal.module import Module
from hexwright.vassal.notation.traits import EXACT, TraitWriter
from hexwright.vassal.saves import parse_save
from hexwright.vassal.traits import Trait

ListedChange = dict[str, Plain]
# Long enough never to agree by chance, and short enough to skip in reading.
_DIGEST_DIGITS = 8
_NOWHERE = "null;0;0;;0"
# What differs in any set-up that the engine has saved again.
_WRITTEN_UNASKED = ("Other commands", "Sides taken", "At-start stacks")


def list_component_changes(built: Module, edited: Module) -> list[ListedChange]:
    """The additions, then the changes, moves and removals, so that each names only what is there by then."""
    return _ChangeLister(built, edited).list_all()


def list_file_changes(
    built: ModuleVersion, edited: ModuleVersion
) -> tuple[list[ListedChange], dict[str, bytes]]:
    """The changes to images and other files, and the files that the game's folder must hold for them."""
    changes: list[ListedChange] = []
    files = {}
    refresher = SetupRefresher(None, edited.module)
    setups = {setup.get("file") for setup in built.module.setups}.intersection(built.files, edited.files)
    for name in sorted({*built.checksums, *edited.checksums}):
        was = built.checksums.get(name)
        if was == edited.checksums.get(name):
            continue
        if name in setups:
            if _is_only_refreshed(name, built, edited, refresher):
                continue
            files[BUILT_FILES + name] = built.files[name]
        change: ListedChange = {"file" if name in edited.files else "remove_file": name}
        if was is not None:
            change["was"] = show_checksum(was)
        if name in edited.files:
            files[FILES + name] = edited.files[name]
        changes.append(change)
    return changes, files


def show_checksum(checksum: int) -> str:
    return f"{checksum:08x}"


def digest_component(module: Module, component: Component) -> str:
    """A few digits that change with a component's meaning, or with that of anything in it."""
    parts = []
    for part in component.walk():
        piece = module.slot(part).piece if part.kind in HOLDS_PIECE else None
        traits = [list(trait) for trait in strip_play_state(piece)] if piece else []
        parts.append(repr((part.kind, sorted(read_settings(part).items()), traits)))
    return digest(*parts)[:_DIGEST_DIGITS]


class _ChangeLister:
    def __init__(self, built: Module, edited: Module) -> None:
        self._built, self._edited = built, edited
        self._side = MergeSide(built, edited)
        self._paths = ComponentPaths(built.root)
        # What stands for each edited component among the paths: the built one, or a copy of a new one.
        self._known = dict(self._side.was)
        self._components, self._traits = ComponentWriter(), TraitWriter()

    def list_all(self) -> list[ListedChange]:
        side = self._side
        changes: list[ListedChange] = []
        for part in side.parts:
            if part.parent in self._known and part not in self._known and not self._is_unasked(part):
                changes.append(self._tell_addition(part))
        for part in side.parts:
            if part in side.was and (change := self._tell_change(side.was[part], part)):
                changes.append(change)
        for part in side.parts:
            changes += self._tell_moves(part)
        for old in self._paths.of:
            is_outermost = old.parent in side.now and old not in side.now
            if is_outermost and not is_added_by_engine(old):
                changes.append(self._name("remove", old) | {"was": digest_component(self._built, old)})
        return changes

    def _is_unasked(self, new: Component) -> bool:
        return is_added_by_engine(new) and not any(part in self._side.was for part in new.walk())

    def _name(self, verb: str, known: Component) -> ListedChange:
        """The start of a change. A piece is also named by its gpid, which outlives a renaming."""
        change: ListedChange = {verb: self._paths.of[known]}
        if known.get("gpid"):
            change["gpid"] = known.get("gpid")
        return change

    def _tell_addition(self, new: Component) -> ListedChange:
        assert new.parent
        element = self._copy_new(new)
        change: ListedChange = {"add": _drop_notes(self._components.show_component(element))}
        change |= self._tell_place(new)
        copy, parent = read_loose_component(element), self._known[new.parent]
        if self._paths.propose(copy, parent) in self._paths.by_path:
            change["always"] = "true"
        self._paths.add(copy, parent)
        self._know(new, copy)
        return change

    def _list_new_parts(self, new: Component) -> list[Component]:
        return [part for part in list_parts(new) if part not in self._side.was and not self._is_unasked(part)]

    def _copy_new(self, new: Component) -> Element:
        """Its element, without old components that were moved into it."""
        element = new.copy_element()
        for part in list_part_elements(element):
            element.remove(part)
        piece = self._edited.slot(new).piece if new.kind in HOLDS_PIECE else None
        if piece:
            element.text = piece._replace(traits=tuple(map(_tidy, piece.traits))).slot_text()
        elif not (element.text or "").strip():
            element.text = None
        element.tail = None
        element.extend(map(self._copy_new, self._list_new_parts(new)))
        return element

    def _know(self, new: Component, copy: Component) -> None:
        self._known[new] = copy
        for part, its_copy in zip(self._list_new_parts(new), list_parts(copy), strict=True):
            self._know(part, its_copy)

    def _tell_place(self, part: Component) -> ListedChange:
        """Where a component goes. With neither `after` nor `before`, it goes last."""
        assert part.parent
        place: ListedChange = {}
        if (parent := self._paths.of[self._known[part.parent]]) != MODULE:
            place["in"] = parent
        siblings = [other for other in list_parts(part.parent) if other in self._known or other is part]
        number = siblings.index(part)
        if number < len(siblings) - 1:
            key, neighbor = ("after", siblings[number - 1]) if number else ("before", siblings[1])
            place[key] = self._paths.of[self._known[neighbor]]
        return place

    def _tell_moves(self, parent: Component) -> Iterator[ListedChange]:
        """The old components that have come into this one, or have another place in it."""
        side = self._side
        old_parts = [side.was[part] for part in list_parts(parent) if part in side.was]
        reordered = find_moved(list_parts(side.was[parent]), old_parts) if parent in side.was else set()
        for old in old_parts:
            # The engine puts its own components where it likes.
            if side.has_moved(side.now[old]) or (old in reordered and old.kind not in ADDED_BY_ENGINE):
                yield self._name("move", old) | self._tell_place(side.now[old])

    def _tell_change(self, old: Component, new: Component) -> ListedChange | None:
        change: ListedChange = {}
        if names := list_changed_settings(old, new, upgraded=False):
            change["was"] = self._show_settings(old, names)
            change["now"] = self._show_settings(new, names)
        if old.kind in HOLDS_PIECE and old.text != new.text:
            before, after = self._built.slot(old).piece, self._edited.slot(new).piece
            if before and after and (traits := list_trait_changes(before, after)):
                change["traits"] = list(map(self._show_trait_change, traits))
        return self._name("change", old) | change if change else None

    def _show_settings(self, component: Component, names: list[str]) -> Plain:
        spelt = read_spelt_settings(component)
        values = {name: spelt.get(name, get_default(component.kind, name) or "") for name in names}
        attributes = {name: value for name, value in values.items() if not is_listed_setting(name)}
        shown = self._components.show_fields(etree.Element(component.tag, attributes))
        return _drop_notes(shown | {name: value for name, value in values.items() if is_listed_setting(name)})

    def _show_trait_change(self, change: TraitChange) -> Plain:
        was, now = (trait and _drop_notes(self._traits.show_trait(_tidy(trait))) for trait in change[:2])
        shown: ListedChange = {}
        if was and now:
            shown = {"was": was, "now": now}
        elif was:
            shown = {"remove": was}
        elif now:
            shown = {"add": now}
        return shown | {"after": change.after} if change.after else shown


def _tidy(trait: Trait) -> Trait:
    """The trait in today's spelling, without the spot where the editor happened to draw its piece."""
    return trait.canonical().with_state(_NOWHERE if trait.id == "piece" else trait.state)


def _drop_notes(shown: Plain) -> Plain:
    """The data without what only the very same bytes would need."""
    if isinstance(shown, str):
        return shown
    if isinstance(shown, Mapping):
        kept = {key: value for key, value in shown.items() if key != EXACT or isinstance(value, str)}
        return {key: _drop_notes(value) for key, value in kept.items()}
    return list(map(_drop_notes, shown))


def _is_only_refreshed(
    name: str, built: ModuleVersion, edited: ModuleVersion, refresher: SetupRefresher
) -> bool:
    """Whether a set-up differs only by the new definitions of its pieces, which every build gives it."""
    with suppress(FindingError):
        before, after = (
            refresher.refresh(parse_save(side.files[name], Source(name))) for side in (built, edited)
        )
        differences = compare_saves(before, after, edited.module, edited.module)
        return not any(
            change.section != "Game" or change.name not in _WRITTEN_UNASKED for change in differences
        )
    return False
