"""JSON Schemas, generated from the models."""

import ast
import functools
import inspect
import json
import sys
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from hexwright.model.base import Spec
from hexwright.model.game_file import GameFile
from hexwright.model.piece_spec import TRAIT_PLACEHOLDER
from hexwright.vassal.notation.schema import make_trait_schema

_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


class _DocumentedSchema(GenerateJsonSchema):
    """A schema whose fields are described by their docstrings, and have no titles."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        full, model = super().model_schema(schema), schema["cls"]
        for name, text in _read_field_docstrings(model).items():
            if name not in model.model_fields:
                continue
            key = model.model_fields[name].alias or name
            if key in full["properties"]:
                full["properties"][key]["description"] = text
        return full

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """The schema with its bounds renamed, as pydantic fails to do for one that follows a validator."""
        return {_BOUNDS.get(key, key): value for key, value in super().generate_inner(schema).items()}

    def generate(self, schema: core_schema.CoreSchema, mode: Any = "validation") -> JsonSchemaValue:
        return {"$schema": self.schema_dialect, **super().generate(schema, mode)}


class _YamlEditorSchema(_DocumentedSchema):
    """A schema for an editor, which takes 0101 and 1.10 for numbers where we read every value as text."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """The schema of each way to write a model: in full, as its shorthand, or empty if it may be."""
        full = super().model_schema(schema)
        model = schema["cls"]
        if not issubclass(model, Spec) or model is GameFile:
            return full
        forms = [full]
        if model.shorthand:
            forms.append(full["properties"][model.shorthand])
        if not full.get("required"):
            forms.append({"type": "null"})
        return {"description": full.pop("description", ""), "anyOf": forms}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """The schema, with its default only if a file could spell that."""
        if isinstance(schema.get("default"), str | int):
            return super().default_schema(schema)
        return self.generate_inner(schema["schema"])


def _read_field_docstrings(model: type[BaseModel]) -> dict[str, str]:
    """The docstrings by field. Pydantic can read them too, but would parse every model at each start."""
    docstrings = {}
    for base in reversed(model.__mro__):
        if not base.__module__.startswith("hexwright."):
            continue
        definition = _parse_classes(base.__module__)[base.__name__]
        for statement, following in pairwise(definition.body):
            match statement, following:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docstrings[name] = inspect.cleandoc(text)
    return docstrings


@functools.cache
def _parse_classes(module: str) -> dict[str, ast.ClassDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


@functools.cache
def write_game_schema() -> str:
    schema = GameFile.model_json_schema(schema_generator=_YamlEditorSchema)
    schema["$defs"]["Trait"] = make_trait_schema()
    # Pydantic refuses a reference to a definition that it did not make.
    return _write_json(schema).replace(f'"$comment": "{TRAIT_PLACEHOLDER}"', '"$ref": "#/$defs/Trait"')


def write_output_schema(model: type[BaseModel]) -> str:
    return _write_json(model.model_json_schema(mode="serialization", schema_generator=_DocumentedSchema))


def _write_json(schema: JsonSchemaValue) -> str:
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
