"""The texts that VASSAL evaluates in a module, without those left over in fields that are switched off."""

import functools
from collections.abc import Iterator

from hexwright.modules.index import ModuleParts, WrittenIn
from hexwright.modules.trait_fields import read_property_changers, read_send_mode
from hexwright.vassal.components import Component
from hexwright.vassal.text import is_beanshell
from hexwright.vassal.traits import Trait

# How the names of components' evaluated attributes end.
_EVALUATED_ENDINGS = ("Format", "filter", "Filter", "include", "match", "Expression")
# Attributes that are read only while another is true.
_SWITCHES = {"restrictExpression": "restrictOption", "reportFormat": "doReport"}
# The fields of a Send To Location that are read only in some of its modes.
_MODES_BY_FIELD = {
    "x": "L", "y": "L", "board": "LG", "zone": "Z", "region": "R", "grid_location": "G", "filter": "ACN",
}  # fmt: skip
# The fields of a Trigger Action that are read only in one type of loop.
_LOOP_TYPE_BY_FIELD = {"loop_while": "while", "loop_until": "until", "count": "counted"}


def find_evaluated_texts(parts: ModuleParts) -> Iterator[tuple[WrittenIn, str]]:
    """Each expression or format in the module's own traits and components, and where it is."""
    for use in parts.find_traits():
        for text in _list_trait_texts(use.trait):
            yield use, text
    for component in parts.module.components:
        if component.custom:
            continue
        for attribute, value in component.attributes.items():
            if value and attribute.endswith(_EVALUATED_ENDINGS) and _reads_attribute(component, attribute):
                yield component, value


def read_calculation(calculated_property: Trait) -> str:
    """Its expression, in braces. It is BeanShell even where they were left off."""
    text = calculated_property.get("expression")
    return text if is_beanshell(text) else f"{{{text}}}"


@functools.lru_cache(maxsize=1 << 14)
def _list_trait_texts(trait: Trait) -> list[str]:
    """The texts of one trait that the engine evaluates."""
    if trait.id == "calcProp" and trait.kind:
        return [read_calculation(trait)]
    texts = []
    if trait.id in ("label", "PROP"):
        texts.append(trait.state)
    for field, value in trait.named_fields():
        if field.kind == "commands":
            texts += _list_changer_texts(value)
        elif field.kind == "expr" and value and _reads_field(trait, field.name):
            texts.append(value)
    return texts


def _list_changer_texts(commands: str) -> list[str]:
    """The values that a property's commands set it to, or add to it."""
    texts = []
    for changer in read_property_changers(commands):
        if changer.how in ("P", "I"):
            texts += changer.values[:1]
    return texts


def _reads_field(trait: Trait, field: str) -> bool:
    """Whether the engine uses this field, given the trait's other settings."""
    if trait.id == "sendto" and field in _MODES_BY_FIELD:
        return read_send_mode(trait) in _MODES_BY_FIELD[field]
    if trait.id == "macro" and field in _LOOP_TYPE_BY_FIELD:
        return trait.flag("loop") and trait.get("loop_type") == _LOOP_TYPE_BY_FIELD[field]
    if trait.id == "macro" and field in ("start", "step"):
        return trait.flag("loop") and trait.flag("use_index")
    if trait.id == "setprop" and field == "place":
        return trait.get("level") in ("Named Map", "Named Zone")
    if field == "followed":
        return trait.flag("follow")
    return True


def _reads_attribute(component: Component, attribute: str) -> bool:
    """Whether the engine uses this attribute, given the component's other settings."""
    if attribute in ("whileExpression", "untilExpression"):
        return component.flag("doLoop") and attribute.startswith(component.get("loopType", "counted"))
    if attribute in _SWITCHES:
        return component.flag(_SWITCHES[attribute], default=True)
    return True
