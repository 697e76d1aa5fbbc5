"""JSON Schemas, generated from the models."""

import json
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


def game_schema() -> str:
    return _text(GameFile.model_json_schema(schema_generator=_AsEditorsReadYaml))


def output_schema(model: type[BaseModel]) -> str:
    return _text(model.model_json_schema(mode="serialization", schema_generator=_Plain))


def _text(schema: JsonSchemaValue) -> str:
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
