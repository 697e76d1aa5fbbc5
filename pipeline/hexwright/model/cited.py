"""What the keys of game.yaml that hold rules have in common."""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from hexwright.model.base import Spec
from hexwright.model.values import Many, Name, Prose

# An editor's YAML takes 3 for a number and yes for a truth, where Hexwright reads text.
_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
ExpressionText = Annotated[Prose, Field(min_length=1, max_length=5000), _SCALAR]
ScalarText = Annotated[Name, _SCALAR]


class Citing(Spec):
    cite: Many[ScalarText] = ()
    """The sections that it comes from, by number or heading."""


class Cited(Citing):
    text: Prose | None = None
    """What it says, in words."""


class OrFile:
    """Lets the JSON Schema take a table's file, which reading turns into the mapping."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        table = {"type": "object", "required": ["file"], "properties": {"file": {"type": "string"}}}
        return {"anyOf": [handler(schema), {"type": "string"}, table]}
