"""A component's own settings: read and written as they are spelt, and merged one by one.

Beside its attributes, they are the values listed within it: options, sides, default boards and its own text.
"""

from lxml import etree

from hexwright.formats.xml import Element
from hexwright.modules.diff.attributes import (
    DEFAULT_BOARDS,
    find_changed_settings,
    get_default,
    label_attribute,
    normalize_setting,
)
from hexwright.modules.index import PROTOTYPE
from hexwright.modules.merge.conflicts import Referee
from hexwright.modules.merge.order import merge_listed_values
from hexwright.vassal.build_file import read_kind
from hexwright.vassal.components import VALUES, Component
from hexwright.vassal.module import SLOTS
from hexwright.vassal.sequence import decode_list, encode

HOLDS_PIECE = (*SLOTS, PROTOTYPE)
# No attribute has a space in its name, so these names are safe from all of them.
OPTION, SIDES, OWN_TEXT = "option ", "player sides", "own text"
_SPELT_OUT = (SIDES, OWN_TEXT, DEFAULT_BOARDS)
# Lists to which both sides may add.
_OPEN_LISTS = (SIDES, "menuItems", "layerOrder")
_ENGINE_VERSIONS = ("VassalVersion", "vassalVersion")


def list_parts(component: Component) -> list[Component]:
    """Its children, without those that are only its settings."""
    return [child for child in component.children if child.kind not in VALUES]


def is_listed_setting(name: str) -> bool:
    """Whether it is one of the values within a component, and not an attribute."""
    return name in _SPELT_OUT or name.startswith(OPTION)


def read_spelt_settings(component: Component) -> dict[str, str]:
    settings = dict(component.attributes)
    sides = []
    for child in component.children:
        if child.kind == "option":
            settings[OPTION + child.name] = child.written_text
        elif child.kind == "setup":
            settings[DEFAULT_BOARDS] = child.text
        elif child.kind == "entry":
            sides.append(child.text)
    if sides:
        settings[SIDES] = encode(sides, ",")
    if component.kind not in HOLDS_PIECE and component.written_text.strip():
        settings[OWN_TEXT] = component.written_text.strip()
    return settings


def write_setting(element: Element, name: str, value: str | None) -> None:
    """Set one of the settings that `read_spelt_settings` names, or with None take it out."""
    if name == OWN_TEXT:
        element.text = value
    elif name == SIDES:
        _replace_values(element, "entry", decode_list(value or ""))
    elif name == DEFAULT_BOARDS:
        _replace_values(element, "setup", [value] if value else [])
    elif name.startswith(OPTION):
        _replace_values(element, "option", [] if value is None else [value], name.removeprefix(OPTION))
    elif value is not None:
        element.set(name, value)
    elif name in element.attrib:
        del element.attrib[name]


def list_changed_settings(old: Component, new: Component, upgraded: bool) -> list[str]:
    """The names of the settings that someone has changed. `upgraded` is as for `diff`."""
    before, after = read_spelt_settings(old), read_spelt_settings(new)
    if before == after:
        return []
    changed = find_changed_settings(old, new, upgraded)
    names = []
    for name in after | before:
        if name in _SPELT_OUT:
            is_changed = before.get(name, "").split() != after.get(name, "").split()
        else:
            is_changed = name.removeprefix(OPTION) in changed
        if is_changed:
            names.append(name)
    return names


def merge_settings(
    base: Component, ours: Component, theirs: Component, upgraded: bool, referee: Referee
) -> None:
    """Make their changes in our component's element. `upgraded` is whether only theirs was upgraded."""
    was, mine, other = map(read_spelt_settings, (base, ours, theirs))
    if other in (was, mine):
        return
    their_changes = list_changed_settings(base, theirs, upgraded)
    for name in other | was:
        if other.get(name) == was.get(name) or name in _ENGINE_VERSIONS:
            continue
        if name in their_changes:
            value = merge_setting(ours.kind, name, was.get(name), mine.get(name), other.get(name), referee)
            write_setting(ours.element, name, value)
        elif name in other and mine.get(name) == was.get(name) and not upgraded:
            # What the editor keeps up for itself, such as a slot's size, goes along where it can.
            write_setting(ours.element, name, other[name])


def merge_setting(
    kind: str, name: str, base: str | None, ours: str | None, theirs: str | None, referee: Referee
) -> str | None:
    """A setting's value, as the side that changed it spells it. None stands for one that is left out."""
    was, mine, other = (show_setting(kind, name, value) for value in (base, ours, theirs))
    if name in _OPEN_LISTS and len({was, mine, other}) == 3:
        listed = merge_listed_values(base or "", ours or "", theirs or "")
        if listed is not None:
            return listed
    # To leave a flag out is to have it off.
    if "true" in (was, mine, other):
        was, mine, other = was or "false", mine or "false", other or "false"
    label = "outline" if name == "path" else label_attribute(name)
    return ours if referee.about(label).choose(was, mine, other) == mine else theirs


def show_setting(kind: str, name: str, value: str | None) -> str:
    """A setting in the one spelling for its meaning, with keys as people write them."""
    if value is None:
        return get_default(kind, name.removeprefix(OPTION)) or ""
    if is_listed_setting(name):
        value = " ".join(value.split())
    return normalize_setting(name, value)


def _replace_values(element: Element, tag: str, texts: list[str], name: str | None = None) -> None:
    """Give the element these children of one tag, in place of those that it has."""
    old = [
        child for child in element.iterchildren("*") if read_kind(child) == tag and child.get("name") == name
    ]
    for child, text in zip(old, texts, strict=False):
        if child.text != text:
            child.text = text
    for child in old[len(texts) :]:
        element.remove(child)
    for text in texts[len(old) :]:
        etree.SubElement(element, tag, {"name": name} if name else {}).text = text
