"""The tree of a build file, as VASSAL's editor shows it."""

import functools
import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from hexwright.findings import Source
from hexwright.vassal.archive import Archive
from hexwright.vassal.sequence import decode

_NAME_ATTRIBUTES = ("mapName", "entryName", "chartName", "name", "threadName", "flareName", "title")
# Elements that are values of their parent, not components.
VALUES = ("entry", "option", "setup")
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
_BLANK = "".join(map(chr, range(33)))


class Component:
    """One element of the build file. `kind` is its class without the package, such as PieceSlot."""

    def __init__(self, element: Element, parent: "Component | None", archive: Archive, entry: str) -> None:
        self.element, self.parent, self.archive, self.entry = element, parent, archive, entry
        self.attributes = {str(name): str(value) for name, value in element.items()}
        self.kind = element.tag.rpartition(".")[2]
        self.name = next((self.attributes[a] for a in _NAME_ATTRIBUTES if self.attributes.get(a)), "")
        if self.kind == "BoardPicker":
            self.name = ""
        elif self.kind in ("ToolbarMenu", "MultiActionButton", "CounterDetailViewer"):
            self.name = self.get("description") or self.get("text")
        self.children = [Component(child, self, archive, entry) for child in element.iterchildren("*")]

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def flag(self, attribute: str, default: bool = False) -> bool:
        return self.get(attribute, str(default)).lower() == "true"

    @functools.cached_property
    def text(self) -> str:
        """As the engine reads it: trimmed, and without CDATA."""
        element = self.element
        text = (element.text or "") + "".join(child.tail or "" for child in element)
        if text.strip() and b"<![CDATA[" in (xml := etree.tostring(element, with_tail=False)):
            sections = xml.split(b"<![CDATA[")
            bare = sections[0] + b"".join(section.partition(b"]]>")[2] for section in sections[1:])
            if not len(element):
                text = etree.fromstring(bare, etree.XMLParser(huge_tree=True)).text or ""
        return text.strip(_BLANK)

    @property
    def custom(self) -> bool:
        """Whether it is a class of the module's own, of which nothing can be known."""
        return not self.element.tag.startswith("VASSAL.") and "." in self.element.tag

    @property
    def title(self) -> str:
        """What the editor calls its kind."""
        if self.kind.endswith("Folder"):
            return "Folder"
        return _TITLES.get(self.kind) or re.sub("(?<=[a-z])(?=[A-Z])", " ", self.kind)

    @property
    def lineage(self) -> list["Component"]:
        """From below the module down to this one."""
        if self.parent is None:
            return []
        return self.parent.lineage + ([] if self.kind == "ExtensionElement" else [self])

    @property
    def names(self) -> tuple[str, ...]:
        """Those of its lineage that have one: ("Counters", "German", "1/7 Inf")."""
        return tuple(component.name for component in self.lineage if component.name)

    @functools.cached_property
    def path(self) -> str:
        """Where to find it in the editor: Counters > German > 1/7 Inf [Single Piece]."""
        above = [component.name or f"[{component.title}]" for component in self.lineage[:-1]]
        return " > ".join([*above, f"{self.name} [{self.title}]".lstrip()])

    @property
    def source(self) -> Source:
        return self.archive.source(self.entry, self.element.sourceline, self.path)  # type: ignore[arg-type]

    def walk(self) -> Iterator["Component"]:
        """Itself and all below it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (component := waiting.pop())
            waiting += reversed(component.children)

    def all(self, *kinds: str) -> list["Component"]:
        return [component for component in self.walk() if component.kind in kinds]

    def above(self, *kinds: str) -> "Component | None":
        return next((component for component in reversed(self.lineage[:-1]) if component.kind in kinds), None)

    def follow(self, path: str) -> "tuple[Component, bool] | None":
        """What a Class:name/Class:name path leads to, and whether the last name matched."""
        return self._follow([decode(step, ":") for step in decode(path, "/")] if path else [])

    def _follow(self, steps: list[list[str]]) -> "tuple[Component, bool] | None":
        if not steps:
            return self, True
        tag, name = [*steps[0], ""][:2]
        alike = [child for child in self.children if child.element.tag == tag]
        if named := next((child for child in alike if name in child._path_names()), None):
            return named._follow(steps[1:])
        # Where no name matches, the engine tries each component of the class.
        if len(steps) == 1:
            return (alike[0], not name) if alike else None
        return next(filter(None, (child._follow(steps[1:]) for child in alike)), None)

    def _path_names(self) -> tuple[str, ...]:
        """In a path, a stack's name may be followed by those of its first piece and its place."""
        if self.kind != "SetupStack":
            return (self.name,)
        first = next((child.name for child in self.children if child.name), "")
        place = self.get("location") if self.flag("useGridLocation") else f"({self.get('x')},{self.get('y')})"
        return self.name, " - ".join(filter(None, (self.name, first, place)))

    def __repr__(self) -> str:
        return f"<{self.path}>"
