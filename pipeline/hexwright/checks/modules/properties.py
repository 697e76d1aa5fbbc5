"""Properties that are read or set, but are not defined or hold no number."""

import functools
import re
from collections.abc import Iterator

from hexwright.checks.modules.causes import Causes, suggest
from hexwright.checks.modules.certainty import severity_if_unused, skip_unless_all_read, skip_without_base
from hexwright.checks.modules.evaluated import find_evaluated_texts
from hexwright.checks.modules.stray_spaces import list_spaced_names
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.findings.hints import nearest
from hexwright.modules.index import ModuleParts, WrittenIn
from hexwright.vassal.beanshell import read_beanshell
from hexwright.vassal.components import PROPERTY_KIND_ENDINGS, Component
from hexwright.vassal.engine_properties import ENGINE_PROPERTIES, is_engine_property
from hexwright.vassal.module import Module
from hexwright.vassal.sequence import parse_integer
from hexwright.vassal.text import is_beanshell, is_computed
from hexwright.vassal.trait_text import MARKERS
from hexwright.vassal.traits import Trait

# Fields that hold the name of a property which their trait defines, except in the traits that follow.
_DEFINING_FIELDS = ("name", "property", "index")
_NOT_DEFINING_TRAITS = ("piece", "prototype", "setprop")
# Fields that list properties among other things. Whatever in them looks like a name is taken for one.
_LISTING_FIELDS = {"propertysheet": "rows", "globalkey": "parameters", **dict.fromkeys(MARKERS, "parameters")}
_LISTED_NAME = re.compile(r"[^\W\d][\w ]*")
# These define a family of properties from their own name, such as Step_Level and Step_Active.
_FAMILY_TRAITS = ("emb2", "rotate", "attach", "AreaOfEffect")
_FAMILY_KIND_ENDINGS = ("Button", "DrawPile", "Deck", "Clock", "Shader", "Tracker", "Map")
# A property that is compared with one of these is a switch, which a shared prototype may offer to any piece.
_SWITCH_VALUES = ("Y", "N", "yes", "no", "Yes", "No", "true", "false", "0", "")


class DefinedProperties:
    """The properties that any trait or component defines, in a module or its base."""

    def __init__(self, parts: ModuleParts) -> None:
        self.names: set[str] = set()
        self._families: set[str] = set()
        for trait in {use.trait for use in parts.find_traits(with_base=True)}:
            self._add_trait(trait)
        for component in parts.module.everything:
            self._add_component(component)
        self._prefixes = tuple(f"{family}_" for family in self._families)

    def __contains__(self, name: object) -> bool:
        return name in self.names or str(name).startswith(self._prefixes) or is_engine_property(str(name))

    def _add_trait(self, trait: Trait) -> None:
        """Record the properties, or the family of them, that a trait defines."""
        if trait.kind is None or trait.id in _NOT_DEFINING_TRAITS:
            return
        if trait.id == "mark":
            self.names.update(trait.items("names"))
        elif trait.id in _LISTING_FIELDS:
            self.names.update(_LISTED_NAME.findall(trait.get(_LISTING_FIELDS[trait.id])))
        defined = [value for field, value in trait.named_fields() if field.name in _DEFINING_FIELDS]
        if trait.id in _FAMILY_TRAITS:
            self._families.update(defined)
        else:
            self.names.update(defined)

    def _add_component(self, component: Component) -> None:
        """Record the properties, or the family of them, that a component defines."""
        if component.kind.endswith((*PROPERTY_KIND_ENDINGS, "option")):
            self.names.add(component.name)
        elif component.kind.endswith(_FAMILY_KIND_ENDINGS):
            self._families.add(component.name)
        if component.kind.endswith("TurnLevel") or "indexProperty" in component.attributes:
            self.names.update((component.get("property"), component.get("indexProperty")))


@check("undefined-property", "warning", Input.MODULE, on=ModuleParts)
def undefined_property(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An expression or a Layer reads a property that nothing in the module defines.

    It reads as empty, so a filter never matches and a Layer never changes. Names are case-sensitive, and
    text needs quotation marks. Where the module has classes of its own, this is only a note. So it is for a
    switch that no piece turns on, as in {NoReport == "Y"}, unless the name looks like a slip for another.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]
          Marker: Nation = British
      -   Restrict Commands: condition = {Nation == British}
      +   Restrict Commands: condition = {Nation == "British"}
    """
    skip_unless_all_read(parts)
    defined = DefinedProperties(parts)
    known = sorted(defined.names | ENGINE_PROPERTIES)
    looks_like_slip = functools.cache(
        lambda name: name.startswith(("Current", "Old")) or nearest(name, known)
    )
    causes = Causes(found, parts)
    # `stray-space` reports these, where they are defined.
    spaced = {name.strip() for _, name in list_spaced_names(parts)}
    for at, name, is_switch in _find_read_properties(parts):
        if name and name not in defined and name not in spaced and not is_computed(name):
            may_be_meant = parts.has_custom_code or (is_switch and not looks_like_slip(name))
            severity: Severity | None = "note" if may_be_meant else None
            causes.add(
                "nothing defines the property '{property}'",
                at,
                hint=suggest(name, known),
                severity=severity,
                property=name,
            )
    yield from causes.make_findings()


def _find_read_properties(parts: ModuleParts) -> Iterator[tuple[WrittenIn, str, bool]]:
    """Where an expression reads a property or a Layer follows one, its name, and whether as a switch."""
    reports = {trait.get("format") for _component, trait in parts.find_traits("report")}
    for at, text in find_evaluated_texts(parts):
        if is_beanshell(text):
            reading = read_beanshell(text)
            switches = {each.property for each in reading.comparisons if each.constant in _SWITCH_VALUES}
            for name in sorted(reading.properties):
                # A Report Action reads any property as it was before the command, with "old" before its name.
                is_old = text in reports and not is_engine_property(name)
                yield at, name.removeprefix("old") if is_old else name, name in switches
    for component, layer in parts.find_traits("emb2"):
        if layer.flag("follow") and not layer.get("followed").isdigit():
            yield component, layer.get("followed"), False


@check("undefined-global-property", "error", Input.MODULE, on=ModuleParts)
def undefined_global_property(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Set Global Property trait names a property that no zone, map or module has.

    Its commands report Bad Data and change nothing. Add the Global Property, or correct the name.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        VictoryPoints [Global Property]
        Guards [Single Piece]
      -   Set Global Property: name = VP, commands = Ctrl+V adds 1
      +   Set Global Property: name = VictoryPoints, commands = Ctrl+V adds 1
    """
    skip_without_base(parts)
    known = _list_global_properties(parts.module)
    buttons = [component for component in parts.module.everything if component.kind.endswith("Button")]
    # A dice button keeps its roll in NAME_result, and so on.
    button_prefixes = tuple(f"{button.name}_" for button in buttons)
    causes = Causes(found, parts)
    for at in parts.find_traits("setprop"):
        trait = at.trait
        name = trait.get("name")
        if not trait.get("commands") or is_computed(name):
            continue
        if name not in known and not name.startswith(button_prefixes):
            causes.add(
                "there is no global property '{property}'",
                at,
                hint=suggest(name, known),
                severity="warning" if parts.has_custom_code else severity_if_unused(parts, at),
                property=name,
            )
    yield from causes.make_findings()


def _list_global_properties(module: Module) -> list[str]:
    """The names that a Set Global Property can set: declared ones, turn levels and loop indexes."""
    declared, turn_levels, loop_indexes = [], [], []
    for component in module.everything:
        if component.kind.endswith(PROPERTY_KIND_ENDINGS):
            declared.append(component.name)
        if component.kind.endswith("TurnLevel"):
            turn_levels.append(component.get("property"))
        if component.get("indexProperty"):
            loop_indexes.append(component.get("indexProperty"))
    return declared + turn_levels + loop_indexes


@check("non-numeric-property", "warning", Input.MODULE, on=ModuleParts)
def non_numeric_property(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A Layer follows, or a radius or range is taken from, a property whose value is not a whole number.

    VASSAL reports Bad Data when it draws or uses the piece.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Corps HQ [Single Piece]
          Area Of Effect: fixed radius = false, radius property = Range
      -   Marker: Range = 3 hexes
      +   Marker: Range = 3
    """
    causes = Causes(found)
    for piece, components in parts.like_pieces:
        names = list(filter(None, map(_find_numeric_property, piece.traits)))
        if not names:
            continue
        values = piece.properties()
        for name in names:
            value = values.get(name, "")
            if value and not is_computed(value) and not _is_whole_number(value):
                causes.add(
                    "{property} must be a whole number, but is '{value}'",
                    components,
                    property=name,
                    value=value,
                )
    yield from causes.make_findings()


@functools.lru_cache(maxsize=1 << 14)
def _find_numeric_property(trait: Trait) -> str | None:
    """The name of the property that the trait takes a number from, if it takes one."""
    if trait.kind is None:
        return None
    if trait.id == "emb2" and trait.flag("follow"):
        return trait.get("followed").strip("{}$")
    if trait.id == "AreaOfEffect" and not trait.flag("fixed_radius"):
        return trait.get("radius_property")
    if trait.id == "globalkey" and trait.flag("restrict_range") and not trait.flag("fixed_range"):
        return trait.get("range_property")
    return None


def _is_whole_number(text: str) -> bool:
    """Whether the engine reads it as one, so that no default takes its place."""
    return parse_integer(text, default=0) == parse_integer(text, default=1)
