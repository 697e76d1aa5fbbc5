"""How a tool defines what the page may ask of the server."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from hexwright.editor.sources.draft import Draft
    from hexwright.editor.workspace import Workspace


class Request(BaseModel):
    """What the page sends. A field of `bytes` travels as base 64."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, val_json_bytes="base64"
    )


class Action(NamedTuple):
    request_type: type[Request]
    run: Callable[[Any, Any], Any]


_Edit = TypeVar("_Edit", bound="Callable[[Draft, Any], str]")
_Query = TypeVar("_Query", bound="Callable[[Workspace, Any], object]")

EDITS: dict[str, Action] = {}
QUERIES: dict[str, Action] = {}


def edit(name: str) -> Callable[[_Edit], _Edit]:
    """Offer a function that changes a Draft as its `request` says, and gives the words for Undo to show."""

    def register(function: _Edit) -> _Edit:
        EDITS[name] = Action(get_type_hints(function)["request"], function)
        return function

    return register


def query(name: str) -> Callable[[_Query], _Query]:
    """Offer a function that answers its `request` with plain data, and changes no source."""

    def register(function: _Query) -> _Query:
        QUERIES[name] = Action(get_type_hints(function)["request"], function)
        return function

    return register
