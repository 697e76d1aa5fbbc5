"""A module or extension, read without loss. Nothing in it is ever run."""

import functools
from collections import ChainMap, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.vassal.archive import Archive, Metadata, zip_bytes
from hexwright.vassal.boards import BoardChoice, BoardLayout
from hexwright.vassal.build_file import BuildFile
from hexwright.vassal.commands import SetBoards
from hexwright.vassal.components import Component
from hexwright.vassal.images import FOLDER, find_entry, measure_image
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.saves import Save, parse_save
from hexwright.vassal.sequence import parse_integer

BUILD_FILES = _NEW_BUILD_FILE, _OLD_BUILD_FILE = ("buildFile.xml", "buildFile")
_FIRST_VERSION_WITH_NEW_NAME = [3, 5]
SLOTS = ("PieceSlot", "CardSlot")


class Slot(NamedTuple):
    """A piece slot, card or prototype definition: a component whose text defines a piece.

    `problem` says why the engine cannot build the piece. `piece` is then a best guess, or None.
    """

    component: Component
    piece: Piece | None
    problem: str | None

    @property
    def name(self) -> str:
        if self.component.name or self.piece is None:
            return self.component.name
        return self.piece.name

    @property
    def gpid(self) -> str:
        """The game piece id, by which a saved piece is matched to this slot. Empty if it has none."""
        return self.component.get("gpid")


class Module:
    """What an archive holds. It never changes, so nothing that it has worked out can go stale.

    To make a changed module, edit the components' `element`s, which are copies, and read `to_bytes` anew.

    An extension given its `base` is grafted onto a copy of that, as the engine would. `components` and
    `slots` are then its own, while `all`, `prototypes`, `maps` and `files` take in the base's. They
    take in a module's `extensions` likewise.
    """

    def __init__(
        self, archive: Archive, base: "Module | None" = None, extensions: Sequence[Archive] = ()
    ) -> None:
        self.archive = archive
        self.build_file = self._choose_build_file()
        self._xml = BuildFile(archive, self.build_file)
        self.root = Component(self._xml.original, None, self._xml)
        if not self.root.kind.endswith(("Module", "ModuleExtension")):
            raise FindingError(malformed_file("this is not the build file of a module", self.root.source))
        self.components = list(self.root.walk())

        self.base: Module | None = None
        self.files: Mapping[str, bytes] = archive
        if base:
            self.base = Module(base.archive, base.base, [each.archive for each in base.extensions])
            self.files = _overlay(self.base.files, archive)
            self._graft_onto(self.base)
        self.extensions: list[Module] = [Module(each) for each in extensions]
        for extension in self.extensions:
            self.files = _overlay(self.files, extension.archive)
            extension._graft_onto(self)

    @property
    def name(self) -> str:
        """Its name or, for an extension, that of the module which it extends."""
        return self.root.get("module" if self.is_extension else "name")

    @property
    def version(self) -> str:
        return self.root.get("version")

    @property
    def engine_version(self) -> str:
        """The version of VASSAL that saved it. Modules and extensions spell the attribute differently."""
        return self.root.get("VassalVersion") + self.root.get("vassalVersion")

    @property
    def is_extension(self) -> bool:
        return self.root.kind == "ModuleExtension"

    @functools.cached_property
    def metadata(self) -> Metadata | None:
        """What its `moduledata`, or an extension's `extensiondata`, says. None if it has neither."""
        for entry in ("extensiondata", "moduledata"):
            if entry in self.archive:
                return Metadata.parse(self.archive[entry], self.archive.source(entry))
        return None

    @property
    def expected_build_file(self) -> str:
        """The entry that the engine looks for, which goes by the version of VASSAL in the metadata."""
        if self.metadata is None:
            return _OLD_BUILD_FILE
        release, _, _beta = self.metadata.vassal_version.partition("-")
        if list(map(parse_integer, release.split("."))) >= _FIRST_VERSION_WITH_NEW_NAME:
            return _NEW_BUILD_FILE
        return _OLD_BUILD_FILE

    @functools.cached_property
    def everything(self) -> list[Component]:
        """The components of all that is loaded, in the engine's order."""
        return [component for module in self.loaded for component in module.components]

    @property
    def loaded(self) -> list["Module"]:
        """The module, then each extension that is read with it. This is one of them."""
        return [*(self.base.loaded if self.base else ()), self, *self.extensions]

    def all(self, *kinds: str) -> list[Component]:
        """The components of these kinds: kind by kind, each in the order of the file."""
        components = []
        for kind in kinds:
            components += self._by_kind.get(kind, [])
        return components

    def slot(self, component: Component) -> Slot:
        """The piece of a PieceSlot, CardSlot or PrototypeDefinition."""
        return self._slots[component]

    @functools.cached_property
    def slots(self) -> list[Slot]:
        """Every piece in a palette, an at-start stack or a deck."""
        return [self._slots[component] for component in self.components if component.kind in SLOTS]

    @functools.cached_property
    def prototypes(self) -> dict[str, Piece]:
        """The prototypes by name. The last of a name wins."""
        slots = map(self.slot, self.all("PrototypeDefinition"))
        return {slot.component.get("name"): slot.piece for slot in slots if slot.piece}

    def in_play(self, slot: Slot) -> Piece | None:
        """A slot's piece as a save holds it, expanded and with its gpid; None if it cannot be built."""
        if slot.piece is None:
            return None
        try:
            return slot.piece.expanded(self.prototypes).placed(None, 0, 0, slot.gpid)
        except PieceError:
            return None

    @functools.cached_property
    def maps(self) -> list[MapWindow]:
        windows: list[MapWindow] = []
        for component in self.everything:
            if "mapName" in component.attributes or component.kind in ("Map", "WidgetMap"):
                windows.append(MapWindow(component, f"Map{len(windows)}", self.image_size))
        return windows

    def map(self, name: str | None) -> MapWindow | None:
        """The first window with this name or id."""
        for window in self.maps:
            if name in (window.name, window.id):
                return window
        return None

    def map_of(self, component: Component) -> MapWindow | None:
        """The window that a component belongs to."""
        lineage = component.lineage
        return next((window for window in self.maps if window.component in lineage), None)

    def layouts(self, save: Save | None = None) -> dict[str, BoardLayout]:
        """Each map, by name and by id, with the boards that the save chose or else its default ones."""
        chosen: dict[MapWindow | None, Sequence[BoardChoice]] = {}
        if save:
            chosen = {self.map(command.map): command.boards for command in save.all(SetBoards)}
        layouts: dict[str, BoardLayout] = {}
        for window in reversed(self.maps):  # so that the first of a name wins
            layouts[window.name] = layouts[window.id] = window.layout(chosen.get(window))
        return layouts

    @property
    def sides(self) -> list[str]:
        sides = []
        for roster in self.all("PlayerRoster"):
            sides += [entry.text for entry in roster.children]
        return sides

    @property
    def setups(self) -> list[Component]:
        """The predefined set-ups that name a file."""
        return list(filter(_names_a_save, self.all("PredefinedSetup")))

    def setup_save(self, setup: Component) -> Save | None:
        """The save of a predefined set-up, or None if it is absent. Raises FindingError if it is damaged."""
        entry = find_entry(setup.get("file"), self.files)
        if not entry:
            return None
        return parse_save(self.files[entry], self.archive.source(entry))

    def image_entry(self, name: str) -> str | None:
        """The archive's entry for an image's name; None if there is none."""
        return find_entry(FOLDER + name, self.files)

    def image_size(self, name: str) -> PixelPoint | None:
        """An image's width and height, or None if it is absent or cannot be decoded."""
        entry = self.image_entry(name)
        if entry is None:
            return None
        holder = next(module for module in self.loaded if entry in module.archive)
        return measure_image(holder.archive, entry)

    def build_xml(self) -> bytes:
        """The build file with the edits to its elements; the very bytes that were read, if there are none."""
        return self._xml.write()

    def to_bytes(self, entries: Mapping[str, bytes] | None = None) -> bytes:
        """The edited module as a zip, with `entries` added or replaced."""
        changed = {self.build_file: self.build_xml(), **(entries or {})}
        return zip_bytes(_overlay(changed, self.archive))

    def __enter__(self) -> "Module":
        return self

    def __exit__(self, *_: object) -> None:
        self.archive.close()

    @functools.cached_property
    def _by_kind(self) -> dict[str, list[Component]]:
        kinds = defaultdict(list)
        for component in self.everything:
            kinds[component.kind].append(component)
        return kinds

    @functools.cached_property
    def _slots(self) -> dict[Component, Slot]:
        return {component: _read_slot(component) for component in self.all(*SLOTS, "PrototypeDefinition")}

    def _choose_build_file(self) -> str:
        """The entry that the engine looks for or, if that is absent, the other."""
        present = [entry for entry in BUILD_FILES if entry in self.archive]
        if not present:
            at = Source(self.archive.name)
            raise FindingError(
                malformed_file("this is not a VASSAL module: it has no buildFile.xml or buildFile", at)
            )
        if self.expected_build_file in present:
            return self.expected_build_file
        (other,) = present
        return other

    def _graft_onto(self, base: "Module") -> None:
        """Make each of this extension's components a child of its target in `base`, which is changed."""
        for wrapper in self.root.all("ExtensionElement"):
            if target := base.root.follow(wrapper.get("target")):
                for component in wrapper.children:
                    component.parent = target.component
                    target.component.children.append(component)


def _overlay(upper: Mapping[str, bytes], lower: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """The entries of both, none of which is read until asked for. Those of `upper` win."""
    return ChainMap(upper, lower)  # type: ignore[arg-type]


def _names_a_save(setup: Component) -> bool:
    return not setup.flag("isMenu") and setup.flag("useFile", default=True) and bool(setup.get("file"))


def _read_slot(component: Component) -> Slot:
    """The slot with its piece or, if the engine could not build that, with the reason and a best guess."""
    try:
        return Slot(component, Piece.from_slot(component.text), None)
    except PieceError as error:
        problem = str(error)
    try:
        return Slot(component, Piece.from_slot(component.text, lenient=True), problem)
    except PieceError:
        return Slot(component, None, problem)
