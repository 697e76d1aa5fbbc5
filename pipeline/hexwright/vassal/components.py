"""The tree of a build file, as VASSAL's editor shows it."""

import copy
import functools
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.xml import Element
from hexwright.vassal.build_file import BuildFile, read_attributes, read_element_text, read_kind
from hexwright.vassal.sequence import decode, decode_first

# The first of these that a component has is its name.
_NAME_ATTRIBUTES = ("mapName", "entryName", "chartName", "name", "threadName", "flareName", "title")
# The kinds that are named otherwise.
_OWN_NAME_ATTRIBUTES = {
    "BoardPicker": (),
    "CounterDetailViewer": ("description", "text"),
    "MultiActionButton": ("description", "text"),
    "ToolbarMenu": ("description", "text"),
}
# The windows that only some sides may see.
PRIVATE_WINDOWS = ("PrivateMap", "PlayerHand")
# A component whose kind ends in one of these gives its name to a property.
PROPERTY_KIND_ENDINGS = ("Property", "Preference", "Message")
# Elements that are values of their parent, not components.
VALUES = ("entry", "option", "setup")
# What the editor calls each kind, where that is not just the words of its class.
_TITLES = {
    "BasicModule": "Module", "BoardPicker": "Map Boards", "BrowserHelpFile": "HTML Help File",
    "CardSlot": "Card", "ChartWindow": "Chart Window Menu", "CounterDetailViewer": "Mouse-over Stack Viewer",
    "DoActionButton": "Action Button", "Documentation": "Help Menu", "DrawPile": "Deck",
    "GameModule": "Module", "GlobalMap": "Overview Window", "Inventory": "Game Piece Inventory Window",
    "LOS_Thread": "Line of Sight Thread", "LayeredPieceCollection": "Game Piece Layers",
    "ListWidget": "Scrollable List", "Map": "Map Window", "MapShader": "Map Shading",
    "MassKeyCommand": "Global Key Command", "PanelWidget": "Panel", "BoxWidget": "Pull-down Menu",
    "PieceSlot": "Single Piece", "PieceWindow": "Game Piece Palette",
    "PlayerRoster": "Definition of Player Sides",
    "PredefinedSetup": "Pre-defined Setup", "PrivateMap": "Private Window",
    "PrototypeDefinition": "Definition",
    "PrototypesContainer": "Game Piece Prototype Definitions", "RegionGrid": "Irregular Grid",
    "SetupStack": "At-Start Stack", "SquareGrid": "Rectangular Grid", "TabWidget": "Tabbed Panel",
    "TurnTracker": "Turn Counter", "WidgetMap": "Map Window", "ZonedGrid": "Multi-zoned Grid",
    "BrowserPDFFile": "PDF Help File", "HtmlChart": "HTML Chart",
    "Zoomer": "Zoom Capability", "HexGridNumbering": "Grid Numbering",
    "SquareGridNumbering": "Grid Numbering",
}  # fmt: skip
_BETWEEN_WORDS = re.compile("(?<=[a-z])(?=[A-Z])")


class PathTarget(NamedTuple):
    """What a path of components leads to."""

    component: "Component"
    is_exact: bool  # False where the last name matched nothing, and the engine makes do with another


class Component:
    """One element of the build file, as it was read. `kind` is its class without the package."""

    def __init__(self, original: Element, parent: "Component | None", file: BuildFile) -> None:
        self._original, self._file = original, file
        self.parent = parent
        self.kind = read_kind(original)
        self.attributes: Mapping[str, str] = MappingProxyType(read_attributes(original))
        self.name = self._choose_name()
        self.children = [Component(child, self, file) for child in original.iterchildren("*")]

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def flag(self, attribute: str, default: bool = False) -> bool:
        """An attribute that is true or false."""
        return self.get(attribute, str(default)).lower() == "true"

    @property
    def tag(self) -> str:
        """Its Java class, with the package."""
        return self._original.tag

    @functools.cached_property
    def text(self) -> str:
        """Its text as the engine reads it: trimmed, and without what is in CDATA."""
        return read_element_text(self._original)

    @property
    def written_text(self) -> str:
        """Its text before any child, with what is in CDATA."""
        return self._original.text or ""

    @property
    def element(self) -> Element:
        """The element to edit. Changes to it show in the module that is written, and never in this one."""
        return self._file.get_editable(self._original)

    def copy_element(self) -> Element:
        """Its XML as it was read, belonging to no file."""
        return copy.deepcopy(self._original)

    @property
    def custom(self) -> bool:
        """Whether it is a class of the module's own, of which nothing can be known."""
        # A class need have no package. The engine's few elements that are no class are in lower case.
        return not self.tag.startswith("VASSAL.") and ("." in self.tag or not self.tag.islower())

    @property
    def title(self) -> str:
        """What the editor calls its kind."""
        if self.kind.endswith("Folder"):
            return "Folder"
        return _TITLES.get(self.kind) or _BETWEEN_WORDS.sub(" ", self.kind)

    @property
    def lineage(self) -> list["Component"]:
        """Its ancestors and itself, outermost first, without the module and an extension's wrappers."""
        if self.parent is None:
            return []
        if self.kind == "ExtensionElement":
            return self.parent.lineage
        return [*self.parent.lineage, self]

    @property
    def names(self) -> tuple[str, ...]:
        """The names in its lineage: ("Counters", "German", "1/7 Inf")."""
        return tuple(component.name for component in self.lineage if component.name)

    @functools.cached_property
    def path(self) -> str:
        """Where to find it in the editor: Counters > German > 1/7 Inf [Single Piece]."""
        above = [component.name or f"[{component.title}]" for component in self.lineage[:-1]]
        return " > ".join([*above, f"{self.name} [{self.title}]".lstrip()])

    @property
    def source(self) -> Source:
        return self._file.locate(self._original, self.path)

    def walk(self) -> Iterator["Component"]:
        """Itself and all below it, in the order of the file."""
        waiting = [self]
        while waiting:
            component = waiting.pop()
            yield component
            waiting += reversed(component.children)

    def all(self, *kinds: str) -> list["Component"]:
        """Those of these kinds, among itself and all below it."""
        return [component for component in self.walk() if component.kind in kinds]

    def above(self, *kinds: str) -> "Component | None":
        """The nearest of its ancestors that is of one of these kinds, or None."""
        for component in reversed(self.lineage[:-1]):
            if component.kind in kinds:
                return component
        return None

    def follow(self, path: str) -> PathTarget | None:
        """What a Class:name/Class:name path leads to from here; None if it leads nowhere."""
        return self._follow(decode(path, "/") if path else [])

    def _follow(self, steps: list[str]) -> PathTarget | None:
        if not steps:
            return PathTarget(self, is_exact=True)
        step, *rest = steps
        tag, name = decode_first(step, ":", 2)
        of_class = [child for child in self.children if child.tag == tag]
        for child in of_class:
            if child._answers_to(name):
                return child._follow(rest)
        # Where no name matches, the engine tries each component of the class.
        for child in of_class:
            if not rest:
                return PathTarget(child, is_exact=not name)
            if target := child._follow(rest):
                return target
        return None

    def _answers_to(self, name: str) -> bool:
        """Whether a path may call it this. A stack's name may be followed by its first piece and place."""
        if name == self.name:
            return True
        if self.kind != "SetupStack":
            return False
        first_piece = next((child.name for child in self.children if child.name), "")
        place = self.get("location") if self.flag("useGridLocation") else f"({self.get('x')},{self.get('y')})"
        return name == " - ".join(filter(None, (self.name, first_piece, place)))

    def _choose_name(self) -> str:
        for attribute in _OWN_NAME_ATTRIBUTES.get(self.kind, _NAME_ATTRIBUTES):
            if name := self.attributes.get(attribute):
                return name
        return ""

    def __repr__(self) -> str:
        return f"<{self.path}>"
