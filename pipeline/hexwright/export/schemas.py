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

_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


class _Plain(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        full, model = super().model_schema(schema), schema["cls"]
        for name, text in _field_docstrings(model).items():
            if (field := model.model_fields.get(name)) and (key := field.alias or name) in full["properties"]:
                full["properties"][key]["description"] = text
        return full

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """Pydantic leaves a bound that follows a validator in its own spelling."""
        return {_BOUNDS.get(key, key): value for key, value in super().generate_inner(schema).items()}

    def generate(self, schema: core_schema.CoreSchema, mode: Any = "validation") -> JsonSchemaValue:
        return {"$schema": self.schema_dialect, **super().generate(schema, mode)}


class _AsEditorsReadYaml(_Plain):
    """We read every value as text, but an editor takes 0101 and 1.10 for numbers."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        full = super().model_schema(schema)
        model = schema["cls"]
        if issubclass(model, Spec) and model is not GameFile:
            short = [full["properties"][model.shorthand]] if model.shorthand else []
            empty = [] if full.get("required") else [{"type": "null"}]
            return {"description": full.pop("description", ""), "anyOf": [full, *short, *empty]}
        return full

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Only defaults that a file could spell."""
        if isinstance(schema.get("default"), str | int):
            return super().default_schema(schema)
        return self.generate_inner(schema["schema"])


def _field_docstrings(model: type[BaseModel]) -> dict[str, str]:
    """Pydantic can read them too, but would then parse every model's source at each start."""
    found = {}
    for base in reversed(model.__mro__):
        if base.__module__.startswith("hexwright."):
            for field, text in pairwise(_classes(base.__module__)[base.__name__].body):
                match field, text:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(
                        value=ast.Constant(value=str(doc))
                    ):
                        found[name] = inspect.cleandoc(doc)
    return found


@functools.cache
def _classes(module: str) -> dict[str, ast.ClassDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


def game_schema() -> str:
    return _text(GameFile.model_json_schema(schema_generator=_AsEditorsReadYaml))


def output_schema(model: type[BaseModel]) -> str:
    return _text(model.model_json_schema(mode="serialization", schema_generator=_Plain))


def _text(schema: JsonSchemaValue) -> str:
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
