"""A module or extension, read without loss. Nothing in it is ever run."""

import functools
from collections import ChainMap, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.vassal.archive import Archive, Metadata, parse_xml, zip_bytes
from hexwright.vassal.boards import Layout
from hexwright.vassal.commands import SetBoards
from hexwright.vassal.components import Component
from hexwright.vassal.grids import Point
from hexwright.vassal.images import FOLDER, find_entry, image_size
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.pieces import Piece, PieceError
from hexwright.vassal.saves import Save, parse_save
from hexwright.vassal.sequence import integer

BUILD_FILES = ("buildFile.xml", "buildFile")
SLOTS = ("PieceSlot", "CardSlot")


class Slot(NamedTuple):
    """A piece slot, card or prototype definition. With `problem`, `piece` is a best guess or None."""

    component: Component
    piece: Piece | None
    problem: str | None

    @property
    def name(self) -> str:
        return self.component.name or (self.piece.name if self.piece else "")

    @property
    def gpid(self) -> str:
        return self.component.get("gpid")


class Module:
    """To change one, edit the components' elements and write it; what was read from them is not refreshed.

    An extension given its `base` is grafted onto it, as the engine does. `components` and `slots` are then
    its own, while `all`, `prototypes`, `maps` and `files` take in the base's.
    """

    def __init__(self, archive: Archive, base: "Module | None" = None) -> None:
        self.archive, self.base = archive, base
        present = [entry for entry in BUILD_FILES if entry in archive]
        if not present:
            message = "this is not a VASSAL module: it has no buildFile.xml or buildFile"
            raise FindingError(malformed_file(message, Source(archive.name)))
        self.build_file = self.expected_build_file if self.expected_build_file in present else present[0]
        element = parse_xml(archive[self.build_file], archive.source(self.build_file))
        self.root = Component(element, None, archive, self.build_file)
        if not self.root.kind.endswith(("Module", "ModuleExtension")):
            raise FindingError(malformed_file("this is not the build file of a module", self.root.source))
        self.components = list(self.root.walk())
        self.files: Mapping[str, bytes] = ChainMap(base.archive, archive) if base else archive  # type: ignore[arg-type]
        if base:
            self._graft(base)

    @property
    def name(self) -> str:
        """For an extension, that of the module which it extends."""
        return self.root.get("module" if self.is_extension else "name")

    @property
    def version(self) -> str:
        return self.root.get("version")

    @property
    def is_extension(self) -> bool:
        return self.root.kind == "ModuleExtension"

    @functools.cached_property
    def metadata(self) -> Metadata | None:
        """What its `moduledata`, or an extension's `extensiondata`, says."""
        entry = next((e for e in ("extensiondata", "moduledata") if e in self.archive), None)
        return Metadata.parse(self.archive[entry], self.archive.source(entry)) if entry else None

    @property
    def expected_build_file(self) -> str:
        version = self.metadata.vassal_version if self.metadata else ""
        recent = [integer(part) for part in version.partition("-")[0].split(".")[:2]] >= [3, 5]
        return BUILD_FILES[0 if recent else 1]

    def all(self, *kinds: str) -> list[Component]:
        """Components of these kinds: kind by kind, each in the order of the file."""
        return [component for kind in kinds for component in self._by_kind.get(kind, ())]

    def slot(self, component: Component) -> Slot:
        """The piece of a PieceSlot, CardSlot or PrototypeDefinition."""
        return self._slots[component]

    @functools.cached_property
    def slots(self) -> list[Slot]:
        """Every piece in a palette, an at-start stack or a deck."""
        return [self._slots[component] for component in self.components if component.kind in SLOTS]

    @functools.cached_property
    def prototypes(self) -> dict[str, Piece]:
        """By name; the last of a name wins."""
        slots = map(self.slot, self.all("PrototypeDefinition"))
        return {slot.component.get("name"): slot.piece for slot in slots if slot.piece}

    def in_play(self, slot: Slot) -> Piece | None:
        """A slot's piece as a save holds it, expanded and with its gpid; None if it cannot be built."""
        try:
            return slot.piece.expanded(self.prototypes).placed(None, 0, 0, slot.gpid) if slot.piece else None
        except PieceError:
            return None

    @functools.cached_property
    def maps(self) -> list[MapWindow]:
        windows = (c for c in self.everything if "mapName" in c.attributes or c.kind in ("Map", "WidgetMap"))
        return [MapWindow(c, f"Map{n}", self.image_size) for n, c in enumerate(windows)]

    def map(self, name: str | None) -> MapWindow | None:
        return next((map for map in self.maps if name in (map.name, map.id)), None)

    def map_of(self, component: Component) -> MapWindow | None:
        lineage = component.lineage
        return next((map for map in self.maps if map.component in lineage), None)

    def layouts(self, save: Save | None = None) -> dict[str, Layout]:
        """Each map, by name and by id, with the boards that the save chose or else its default ones."""
        chosen = {self.map(command.map): command.boards for command in (save.all(SetBoards) if save else ())}
        layouts: dict[str, Layout] = {}
        for map in reversed(self.maps):
            layouts[map.name] = layouts[map.id] = map.layout(chosen.get(map))
        return layouts

    @property
    def sides(self) -> list[str]:
        return [entry.text for roster in self.all("PlayerRoster") for entry in roster.children]

    @property
    def setups(self) -> list[Component]:
        """The predefined set-ups that name a file."""
        setups = self.all("PredefinedSetup")
        return [s for s in setups if not s.flag("isMenu") and s.flag("useFile", True) and s.get("file")]

    def setup_save(self, setup: Component) -> Save | None:
        """None if its file is absent. Raises FindingError if that is damaged."""
        entry = find_entry(setup.get("file"), self.files)
        return parse_save(self.files[entry], self.archive.source(entry)) if entry else None

    def image_entry(self, name: str) -> str | None:
        return find_entry(FOLDER + name, self.files)

    def image_size(self, name: str) -> Point | None:
        """None if it is absent or cannot be decoded."""
        if (entry := self.image_entry(name)) is None:
            return None
        return image_size(
            self.base.archive if self.base and entry in self.base.archive else self.archive, entry
        )

    def build_xml(self) -> bytes:
        """The build file as it now stands; the very bytes that were read, if no element has changed."""
        old = self.archive[self.build_file]
        trees = (self.root.element, parse_xml(old, self.archive.source(self.build_file)))
        now, before = (etree.tostring(t.getroottree(), encoding="UTF-8", xml_declaration=True) for t in trees)
        return old if now == before else now

    def to_bytes(self, entries: Mapping[str, bytes] | None = None) -> bytes:
        """As a zip, with `entries` added or replaced."""
        return zip_bytes(ChainMap({self.build_file: self.build_xml(), **(entries or {})}, self.archive))  # type: ignore[arg-type]

    @functools.cached_property
    def everything(self) -> list[Component]:
        """The base's components, then its own."""
        return self.base.components + self.components if self.base else self.components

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

    def _graft(self, base: "Module") -> None:
        for wrapper in self.root.all("ExtensionElement"):
            if reached := base.root.follow(wrapper.get("target")):
                for component in wrapper.children:
                    component.parent = reached[0]
                    reached[0].children.append(component)


def _read_slot(component: Component) -> Slot:
    try:
        return Slot(component, Piece.from_slot(component.text), None)
    except PieceError as error:
        problem = str(error)
    try:
        return Slot(component, Piece.from_slot(component.text, lenient=True), problem)
    except PieceError:
        return Slot(component, None, problem)
