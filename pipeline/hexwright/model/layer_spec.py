"""Errata, optional rules, event cards and house rules, as YAML writes them."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from hexwright.model.base import Spec
from hexwright.model.cited import Cited
from hexwright.model.values import Date, Many, Name, lower


class PatchSpec(Cited):
    """One change. Its path is keys with / between them, or a list of keys."""

    add: Many[Name] = ()
    remove: Many[Name] = ()
    replace: Many[Name] = ()
    old: Any = None
    """What is there now. Of a mapping, only the keys that change."""
    new: Any = None
    scenarios: Many[Name] = ()
    """For a patch to `setup`: only these."""

    @property
    def path(self) -> tuple[str, ...]:
        """The keys that lead to what it changes, with the first in lower case."""
        written = self.add or self.remove or self.replace
        if len(written) == 1:
            written = tuple(written[0].split("/"))
        keys = [key.strip() for key in written if key.strip()]
        if not keys:
            return ()
        top_key, *inner_keys = keys
        return top_key.lower(), *inner_keys

    @property
    def top_key(self) -> str:
        """The part of the game that it changes: a key of game.yaml, or `setup`."""
        return self.path[0]

    @model_validator(mode="after")
    def _require_operation(self) -> Self:
        operations = [path for path in (self.add, self.remove, self.replace) if path]
        if len(operations) != 1 or not self.path:
            raise ValueError("needs one of `add`, `remove` and `replace`, with a path")
        return self

    @model_validator(mode="after")
    def _require_values(self) -> Self:
        has_old, has_new = self.old is not None, self.new is not None
        if self.replace and not (has_old and has_new):
            raise ValueError("needs `old` and `new` to replace something")
        if self.add and (has_old or not has_new):
            raise ValueError("needs `new`, and no `old`, to add something")
        if self.remove and has_new:
            raise ValueError("cannot have `new` where it removes something")
        return self

    @model_validator(mode="after")
    def _require_target(self) -> Self:
        # Where the path stops short of a unit, the keys of `old` and `new` must name some.
        if self.path in (("units",), ("setup",)):
            values = [value for value in (self.old, self.new) if value is not None]
            if not values or not all(isinstance(value, dict) for value in values):
                raise ValueError(f"needs to name a unit, as in {self.top_key}/ID")
        if self.scenarios and self.top_key != "setup":
            raise ValueError("can have `scenarios` only where it changes `setup`")
        return self


class LayerSpec(Cited):
    """Patches that are switched on and off together."""

    kind: Annotated[Literal["erratum", "option", "card", "house rule"], BeforeValidator(lower)] = "option"
    """An erratum is on unless it is switched off. Cards also make a deck."""
    date: Date | None = None
    """Errata apply in the order of their dates."""
    applies_to: Many[Name] = ()
    """The games of a series that may use it, as scenarios name theirs under `game`."""
    needs: Many[Name] = ()
    """Layers that must be on with it."""
    excludes: Many[Name] = ()
    """Layers that cannot be on with it."""
    patches: tuple[PatchSpec, ...] = ()


class LayersSpec(Spec):
    layers: dict[Name, LayerSpec] = {}
    """Errata, optional rules, event cards and house rules."""
