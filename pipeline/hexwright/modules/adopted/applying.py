"""Making the adopted changes to what the tables give. Each is merged with what has become of its thing."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.text import read_bytes
from hexwright.formats.xml import Element
from hexwright.formats.yaml_writer import Plain
from hexwright.limits import FILE_BYTES
from hexwright.modules.adopted import FOLDER
from hexwright.modules.adopted.folder import (
    BUILT_FILES,
    FILES,
    editor_conflict,
    invalid_change,
    refuse_unknown_keys,
)
from hexwright.modules.adopted.listing import digest_component, show_checksum
from hexwright.modules.adopted.map_names import follow_renamed_maps, list_renamed_maps
from hexwright.modules.adopted.paths import MODULE, ComponentPaths, read_loose_component
from hexwright.modules.adopted.setups import SetupRefresher
from hexwright.modules.adopted.traits import TraitChange, apply_trait_change
from hexwright.modules.diff.components import ADDED_BY_ENGINE
from hexwright.modules.merge.conflicts import REMOVED, MergeConflict, Referee
from hexwright.modules.merge.files import (
    BOOKKEEPING,
    GatheredFiles,
    ModuleVersion,
    merge_setup,
    read_definition,
    write_definition,
)
from hexwright.modules.merge.gpids import NEXT_GPID, find_next_gpid, list_gpids
from hexwright.modules.merge.layout import arrange, list_part_elements
from hexwright.modules.merge.settings import (
    HOLDS_PIECE,
    is_listed_setting,
    merge_setting,
    read_spelt_settings,
    write_setting,
)
from hexwright.modules.text.components import ComponentReader
from hexwright.modules.text.kinds import get_kind
from hexwright.vassal.archive import leads_outside
from hexwright.vassal.build_file import read_attributes
from hexwright.vassal.components import Component
from hexwright.vassal.notation.forms import FLAG, expect_mapping, expect_text, list_written, locate
from hexwright.vassal.notation.traits import TraitReader
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.saves import parse_save
from hexwright.vassal.traits import Trait

WrittenChange = Mapping[str, Plain]
_PLACE = ("in", "after", "before")
# The keys that may stand beside each verb, as `always` may beside all.
_KEYS = {
    "add": _PLACE, "change": ("gpid", "was", "now", "traits"), "move": ("gpid", *_PLACE),
    "remove": ("gpid", "was"), "file": ("was",), "remove_file": ("was",),
}  # fmt: skip
_HINT = "delete this change to keep what the tables give, or add `always: true` to keep the editor's"


def apply_changes(
    built: Mapping[str, bytes], changes: Sequence[Plain], sources: SourceFiles
) -> Mapping[str, bytes]:
    """The module's entries with the changes. Mistakes go to `sources`, as do conflicts, which they win."""
    built = follow_renamed_maps(built, list_renamed_maps(changes))
    applier = _ChangeApplier(ModuleVersion.of(built, "the built module"), sources)
    for change in changes:
        try:
            applier.apply(change)
        except FindingError as mistake:
            sources.diagnostics.report(mistake.finding)
    return applier.finish()


def describe_conflict(conflict: MergeConflict, at: Source, hint: str) -> Finding:
    """The finding for a conflict in which ours is what the tables give, and theirs is the editor's."""
    return editor_conflict(
        "{thing}: the build from the tables {tables}, and the editor {editor}{before}",
        at,
        hint=hint,
        thing=": ".join(filter(None, (conflict.path, conflict.what))),
        tables=conflict.ours,
        editor=conflict.theirs,
        before=f" (it was {conflict.was})" if conflict.was else "",
    )


class _ChangeApplier:
    def __init__(self, built: ModuleVersion, sources: SourceFiles) -> None:
        self._built, self._module, self._sources = built, built.module, sources
        self._findings = sources.diagnostics.findings
        self._paths = ComponentPaths(self._module.root)
        self._by_gpid = {slot.gpid: slot.component for slot in self._module.slots}
        self._added: dict[Component, Element] = {}
        self._files = GatheredFiles(built.files)
        self._own_files: set[str] = set()
        self._components, self._traits = ComponentReader(self._findings), TraitReader(self._findings)

    def apply(self, written: Plain) -> None:
        """Make one change. Raises FindingError if it is mistaken."""
        change = expect_mapping(written, "a change")
        verb = next((key for key in change if key in _KEYS), None)
        if verb is None:
            refuse_unknown_keys(change, list(_KEYS))
            raise FindingError(invalid_change("this change is empty", locate(written)))
        refuse_unknown_keys(change, [verb, *_KEYS[verb], "always"])
        is_meant = FLAG.read(change.get("always") or "false", "always", self._traits) == "true"
        referee = Referee([], prefers_theirs=True)
        actions: dict[str, Callable[[WrittenChange, Referee], None]] = {
            "add": self._add, "change": self._change, "move": self._move, "remove": self._remove,
            "file": self._put_file, "remove_file": self._remove_file,
        }  # fmt: skip
        actions[verb](change, referee)
        if not is_meant:
            at = locate(verb)._replace(span=None)
            self._findings += [describe_conflict(conflict, at, _HINT) for conflict in referee.conflicts]

    def finish(self) -> Mapping[str, bytes]:
        """The entries, with set-ups that have the changed pieces, and a next gpid clear of the new ones."""
        files, module = self._files, self._module
        write_definition(files, module)
        changed = read_definition(files, module.archive.name)
        if new_gpids := list_gpids(changed) - list_gpids(module):
            changed.root.element.set(NEXT_GPID, str(find_next_gpid(new_gpids, module)))
            write_definition(files, changed)
        by_changes = SetupRefresher(module, changed)
        for name in sorted({setup.get("file") for setup in changed.setups}.intersection(files)):
            # The tables may have changed any piece since a set-up was adopted.
            refresher = SetupRefresher(None, changed) if name in self._own_files else by_changes
            # The checks of the module report a damaged one.
            with suppress(FindingError):
                save = parse_save(files[name], Source(name)) if refresher.has_work else None
                if save and (fresh := refresher.refresh(save)) is not save:
                    files.put(name, fresh.to_bytes())
        return files

    def _look_up(self, path: Plain, gpid: Plain = "") -> Component | None:
        by_gpid = self._by_gpid.get(expect_text(gpid, "gpid")) if gpid else None
        return by_gpid or self._paths.find(expect_text(path, "a path"))

    def _require(self, path: Plain, gpid: Plain = "") -> Component:
        if component := self._look_up(path, gpid):
            return component
        hint = "give its new path, or delete this change"
        # A piece that was only renamed is found by its gpid, so one with a like name is another piece.
        if not gpid:
            hint = did_you_mean(str(path), self._paths.by_path) or hint
        wording = "the editor changed {thing}, and the build from the tables no longer has it"
        raise FindingError(editor_conflict(wording, locate(path), hint=hint, thing=str(path)))

    def _get_element(self, component: Component) -> Element:
        if component in self._added:
            return self._added[component]
        return component.element

    def _add(self, change: WrittenChange, referee: Referee) -> None:
        element = self._components.read_component(change["add"])
        if element is not None and isinstance(element.tag, str):
            self._insert(element, self._require(change.get("in") or MODULE), change, referee)

    def _insert(self, element: Element, parent: Component, change: WrittenChange, referee: Referee) -> None:
        new = read_loose_component(element)
        path = self._paths.propose(new, parent)
        twin = self._paths.by_path.get(path)
        if twin and new.kind in ADDED_BY_ENGINE and new.children:
            # The tables have come to need this container too, and there can be only one.
            for part in list_part_elements(element):
                self._insert(part, twin, {}, referee)
            return
        if twin and new.name:
            referee.at(path).settle("has one", "added another")
        self._paths.add(new, parent)
        self._added.update(zip(new.walk(), element.iter("*"), strict=True))
        self._place(element, parent, change)

    def _place(self, element: Element, parent: Component, change: WrittenChange) -> None:
        """Put an element beside the neighbour that the change names, or last if that is not there."""
        holder = self._get_element(parent)
        if holder is element or element in holder.iterancestors():
            raise FindingError(invalid_change("nothing can be moved into itself", locate(change["move"])))
        parts = [part for part in list_part_elements(holder) if part is not element]
        place = len(parts)
        for key, offset in (("after", 1), ("before", 0)):
            neighbor = self._look_up(change[key]) if change.get(key) else None
            if neighbor and self._get_element(neighbor) in parts:
                place = parts.index(self._get_element(neighbor)) + offset
        arrange(holder, [*parts[:place], element, *parts[place:]])

    def _move(self, change: WrittenChange, _referee: Referee) -> None:
        component = self._require(change["move"], change.get("gpid", ""))
        self._place(self._get_element(component), self._require(change.get("in") or MODULE), change)

    def _remove(self, change: WrittenChange, referee: Referee) -> None:
        component = self._look_up(change["remove"], change.get("gpid", ""))
        # If the tables have dropped it too, the two agree.
        if component is None:
            return
        is_built = component not in self._added
        if is_built and change.get("was") not in (None, digest_component(self._module, component)):
            referee.at(self._paths.of[component]).settle("has changed it", REMOVED)
        element = self._get_element(component)
        if (parent := element.getparent()) is not None:
            arrange(parent, [part for part in list_part_elements(parent) if part is not element])

    def _change(self, change: WrittenChange, referee: Referee) -> None:
        component = self._require(change["change"], change.get("gpid", ""))
        referee = referee.at(self._paths.of[component])
        element = self._get_element(component)
        was, now = (self._read_settings(component, change.get(key, "")) for key in ("was", "now"))
        present = read_spelt_settings(read_loose_component(element))
        for name, value in now.items():
            ours = present.get(name)
            write_setting(
                element, name, merge_setting(component.kind, name, was.get(name, ours), ours, value, referee)
            )
        if traits := change.get("traits"):
            self._change_traits(component, traits, referee)

    def _change_traits(self, component: Component, traits: Plain, referee: Referee) -> None:
        element = self._get_element(component)
        piece = old = _read_piece(component, element, locate(traits))
        for written in list_written(traits):
            if trait_change := self._read_trait_change(expect_mapping(written, "a trait's change")):
                piece = apply_trait_change(piece, trait_change, referee)
        element.text = piece.slot_text()
        if element.get("entryName") and piece.name != old.name:
            element.set("entryName", piece.name)

    def _read_settings(self, component: Component, written: Plain) -> dict[str, str]:
        given = expect_mapping(written, "was and now")
        listed = {name: expect_text(value, name) for name, value in given.items() if is_listed_setting(name)}
        # An empty value has no form, and is a setting that was cleared or left out.
        attributes = {name: value for name, value in given.items() if name not in listed and value != ""}
        cleared = {name: "" for name in given if name not in listed and name not in attributes}
        kind = get_kind(component.tag)
        refuse_unknown_keys(cleared, list(kind.forms or filter(str.isidentifier, cleared)))
        element = self._components.read_component({kind.title: attributes})
        return cleared | listed | (read_attributes(element) if element is not None else {})

    def _read_trait_change(self, written: WrittenChange) -> TraitChange | None:
        """None if one of its traits has a mistake, which is reported."""
        refuse_unknown_keys(written, ("add", "remove", "was", "now", "after"))
        if written.keys() - {"after"} not in ({"add"}, {"remove"}, {"was", "now"}):
            wording = "a trait's change should have `add`, or `remove`, or both `was` and `now`"
            raise FindingError(invalid_change(wording, locate(next(iter(written), ""))))
        traits: dict[str, Trait] = {}
        for key in sorted(written.keys() - {"after"}):
            trait = self._traits.read_trait(written[key])
            if trait is None:
                return None
            traits[key] = trait
        after = expect_text(written.get("after", ""), "after")
        return TraitChange(
            traits.get("was") or traits.get("remove"), traits.get("now") or traits.get("add"), after
        )

    def _put_file(self, change: WrittenChange, referee: Referee) -> None:
        name = _read_entry_name(change["file"])
        theirs = {name: self._read_file(FILES + name, locate(change["file"]))}
        self._own_files.add(name)
        if self._has_changed(name, change) and self._built.files.get(name) != theirs[name]:
            has_base = (self._sources.root / (BUILT_FILES + name)).is_file()
            base = {name: self._read_file(BUILT_FILES + name, locate(change["file"]))} if has_base else {}
            if merged := merge_setup(name, base, self._built, theirs, referee):
                self._files.put(name, merged)
                return
            referee.at(name).settle(self._describe_file(name, change), "has its own")
        self._files.take(name, theirs)

    def _remove_file(self, change: WrittenChange, referee: Referee) -> None:
        name = _read_entry_name(change["remove_file"])
        if name in self._built.files and "was" in change and self._has_changed(name, change):
            referee.at(name).settle(self._describe_file(name, change), REMOVED)
        self._files.take(name, {})

    def _has_changed(self, name: str, change: WrittenChange) -> bool:
        checksum = self._built.checksums.get(name)
        return change.get("was", "") != ("" if checksum is None else show_checksum(checksum))

    def _describe_file(self, name: str, change: WrittenChange) -> str:
        if name not in self._built.files:
            return "no longer has this file"
        return "has changed this file" if "was" in change else "now has such a file"

    def _read_file(self, name: str, at: Source) -> bytes:
        # A path is relative to the file that names it.
        found = self._sources.require(name.removeprefix(f"{FOLDER}/"), at._replace(span=None))
        return read_bytes(self._sources.root / found, found, FILE_BYTES)


def _read_entry_name(written: Plain) -> str:
    name = expect_text(written, "a file's name").replace("\\", "/")
    if not name or leads_outside(name) or name in BOOKKEEPING:
        raise FindingError(
            invalid_change("'{name}' cannot be a file of the module", locate(written), name=name)
        )
    return name


def _read_piece(component: Component, element: Element, at: Source) -> Piece:
    with suppress(PieceError):
        if component.kind in HOLDS_PIECE:
            return Piece.from_slot((element.text or "").strip(), lenient=True)
    raise FindingError(invalid_change("a {kind} has no traits", at, kind=component.title))
