"""The JSON Schema of one trait, for completion in an editor."""

from collections import defaultdict

from hexwright.vassal.notation.forms import SCALAR_SCHEMA, Schema
from hexwright.vassal.notation.layouts import EXTRA, TraitLayout, list_layouts
from hexwright.vassal.notation.settings import make_settings_schema
from hexwright.vassal.notation.traits import EXACT, VERBATIM

_EXACT_SCHEMA = {"type": "object", "description": "How the trait was spelt. It changes nothing in play."}


def make_trait_schema() -> Schema:
    """The schema that belongs at #/$defs/Trait, to which a piece within a trait refers."""
    bodies: dict[str, list[Schema]] = defaultdict(list)
    for layout in list_layouts():
        bodies[layout.kind.title].append(_make_body_schema(layout))
        if layout.shorthand:
            bodies[layout.kind.title].append(SCALAR_SCHEMA)
    properties: Schema = {title: {"anyOf": [*forms, {"type": "null"}]} for title, forms in bodies.items()}
    properties[VERBATIM] = {
        "type": "object",
        "properties": {"type": SCALAR_SCHEMA, "state": SCALAR_SCHEMA},
        "additionalProperties": False,
    }
    named = {"type": "object", "properties": properties, "additionalProperties": False, "maxProperties": 1}
    return {
        "description": "A VASSAL trait, by its name in the editor.",
        "anyOf": [named, {"enum": [*bodies]}],
    }


def _make_body_schema(layout: TraitLayout) -> Schema:
    if layout.id == "mark":
        return {"type": "object", "properties": {EXACT: {}}, "additionalProperties": SCALAR_SCHEMA}
    schema = make_settings_schema(layout.settings)
    schema["properties"] |= {EXTRA: {"type": "array"}, EXACT: _EXACT_SCHEMA}
    return schema
