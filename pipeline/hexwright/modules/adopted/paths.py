"""The paths by which adopted changes name components: as in findings, but one of its own for each."""

from collections import Counter

from hexwright.formats.xml import Element
from hexwright.modules.merge.settings import list_parts
from hexwright.vassal.components import Component

MODULE = "[Module]"
_STEP = " > "
# A component with no name goes by the first of these that it has.
_LABELS = ("buttonText", "text", "tooltip", "description")


class ComponentPaths:
    """Such as `Main > Land > Town [Zone]`. A second component with the same path has ` #2` after it."""

    def __init__(self, root: Component) -> None:
        self.by_path = {MODULE: root}
        self.of = {root: MODULE}
        self._prefixes = {root: ""}
        self._uses: Counter[str] = Counter()
        for part in list_parts(root):
            self.add(part, root)

    def propose(self, component: Component, parent: Component) -> str:
        """The path that it has within this parent, if it is the first of that path."""
        return f"{self._prefixes[parent]}{f'{_label(component)} [{component.title}]'.lstrip()}"

    def add(self, component: Component, parent: Component) -> None:
        """Give paths to a component within this parent, and to all in it."""
        path = self.propose(component, parent)
        self._uses[path] += 1
        number = f" #{self._uses[path]}" if self._uses[path] > 1 else ""
        self.by_path[path + number] = component
        self.of[component] = path + number
        step = _label(component) or f"[{component.title}]"
        self._prefixes[component] = f"{self._prefixes[parent]}{step}{number}{_STEP}"
        for part in list_parts(component):
            self.add(part, component)

    def find(self, path: str) -> Component | None:
        """The component at a path in any letter case, or else the only one with the path's last step."""
        if path in self.by_path:
            return self.by_path[path]
        _, _, last_step = path.rpartition(_STEP)
        for ending in (path, last_step):
            wanted = _STEP + ending.casefold()
            fitting = [
                part for known, part in self.by_path.items() if (_STEP + known.casefold()).endswith(wanted)
            ]
            # Every map has the same nameless parts, so one of those may not stand in for another.
            if len(fitting) == 1 and (ending == path or fitting[0].name):
                return fitting[0]
        return None


def read_loose_component(element: Element) -> Component:
    """An element that is in no module's file, as a component: one that has names, but no source."""
    return Component(element, None, None)  # type: ignore[arg-type]


def _label(component: Component) -> str:
    if component.kind == "SetupStack" and not component.name:
        return next((part.name for part in component.children), "")
    return " ".join((component.name or next(filter(None, map(component.get, _LABELS)), "")).split())
