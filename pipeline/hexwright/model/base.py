"""The bases of the models. Through those of the sources, every value knows its file and line."""

from typing import Any, ClassVar, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from hexwright.findings import Source
from hexwright.formats.tree import Entries, Items, Text, entries

# No key in a user's file can collide with this one.
ORIGIN = "\0origin"


class Origin(Protocol):
    """Where a thing was written. `at` gives the place of one of its keys or columns."""

    def at(self, *path: str | int) -> Source: ...


class FixedOrigin(NamedTuple):
    """The origin of a row that stands in no table."""

    source: Source

    def at(self, *path: str | int) -> Source:
        return self.source


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)


class PackModel(BaseModel):
    """Later releases may add fields, so those that are not known are ignored."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Located(Model):
    origin: SkipJsonSchema[Any] = Field(default=None, validation_alias=ORIGIN, exclude=True, repr=False)

    def at(self, *path: str | int) -> Source:
        """Where a value was written, by the keys that lead to it: `nation.at("ceded", 0)`."""
        origin: Origin | None = self.origin
        return Source("game.yaml") if origin is None else origin.at(*path)

    def at_key(self, *path: str | int) -> Source:
        """As `at`, but with the span of the last key, for a mistake in the key and not in its value."""
        return self.origin.at_key(*path) if isinstance(self.origin, Entries) else self.at(*path)

    @classmethod
    def spellings(cls) -> list[str]:
        """The fields, as files spell them."""
        return [field.alias or name for name, field in cls.model_fields.items() if name != "origin"]


class Spec(Located):
    """A mapping in game.yaml. A key with nothing after it counts as absent."""

    # The key that a lone value or list stands for: `units.csv` for `{file: units.csv}`.
    shorthand: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _locate(cls, data: Any) -> Any:
        if isinstance(data, Text) and not data:
            data = entries((), data.source)
        elif cls.shorthand and isinstance(data, Text | Items):
            data = entries([(cls.shorthand, data)], data.source)
        if not isinstance(data, Entries):
            return data
        data.expected = cls.spellings()
        given = {key: value for key, value in data.items() if value != "" or key not in data.expected}
        return given | {ORIGIN: data}
