"""The JSON Schema of every YAML file of a module, for completion in an editor."""

import json

from hexwright.modules.text.components import CONTAINS, CONTENT, EXTRA, TRAITS, VERBATIM_XML
from hexwright.modules.text.kinds import CLASS_PREFIX, ComponentKind, list_kinds
from hexwright.modules.text.names import BUILD_FILE_KEY, INCLUDE
from hexwright.vassal.module import BUILD_FILES
from hexwright.vassal.notation.forms import SCALAR_SCHEMA, Schema
from hexwright.vassal.notation.schema import make_trait_schema
from hexwright.vassal.notation.traits import EXACT

_COMPONENTS: Schema = {"type": ["array", "null"], "items": {"$ref": "#/$defs/Component"}}
# A component may also be written with its content alone, or with nothing.
_BODY_TYPES = ["object", *SCALAR_SCHEMA["type"]]


def write_text_schema() -> str:
    kinds = list_kinds()
    titled: Schema = {kind.title: {"$ref": f"#/$defs/{kind.tag}"} for kind in kinds}
    titled[VERBATIM_XML] = {"type": "string", "description": "XML that is kept as it is."}
    own_class = {"type": _BODY_TYPES, "properties": {CONTAINS: _COMPONENTS}}
    named = {
        "type": "object",
        "patternProperties": {f"^{CLASS_PREFIX}": own_class},
        "additionalProperties": False,
    }
    include = {
        "type": "string",
        "description": "A file whose components stand here, from this file's folder.",
    }
    component = {
        "anyOf": [
            {**named, "properties": {**titled, INCLUDE: include}, "maxProperties": 1},
            {"enum": [kind.title for kind in kinds]},
            {"type": "string", "pattern": f"^{CLASS_PREFIX}"},
        ]
    }
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A file of a VASSAL module that is kept as text",
        **named,
        "properties": {**titled, CONTAINS: _COMPONENTS, BUILD_FILE_KEY: {"enum": BUILD_FILES}},
        "$defs": {
            "Component": component,
            "Trait": make_trait_schema(),
            **{kind.tag: _make_body_schema(kind) for kind in kinds},
        },
    }
    return json.dumps(schema, separators=(",", ":")) + "\n"


def _make_body_schema(kind: ComponentKind) -> Schema:
    properties = {name: form.make_schema() for name, form in sorted((kind.forms or {}).items())}
    properties |= {CONTAINS: _COMPONENTS, CONTENT: {}, EXTRA: {"type": "object"}, EXACT: {"type": "object"}}
    if kind.holds_piece:
        properties[TRAITS] = {"type": "array", "items": {"$ref": "#/$defs/Trait"}}
    return {"type": _BODY_TYPES, "properties": properties, "additionalProperties": False}
