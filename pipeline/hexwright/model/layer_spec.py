"""Errata, optional rules, event cards and house rules, as YAML writes them."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from hexwright.model.base import Spec
from hexwright.model.rules_spec import Cited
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

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if bool(self.add) + bool(self.remove) + bool(self.replace) != 1 or not self.path:
            raise ValueError("needs one of `add`, `remove` and `replace`, with a path")
        if self.replace and (self.old is None or self.new is None):
            raise ValueError("needs `old` and `new` to replace something")
        if self.add and (self.new is None or self.old is not None):
            raise ValueError("needs `new`, and no `old`, to add something")
        if self.remove and self.new is not None:
            raise ValueError("cannot have `new` where it removes something")
        if self.path in (("units",), ("setup",)):
            sides = [side for side in (self.old, self.new) if side is not None]
            if not sides or not all(isinstance(side, dict) for side in sides):
                raise ValueError(f"needs to name a unit, as in {self.path[0]}/ID")
        if self.scenarios and self.path[0] != "setup":
            raise ValueError("can have `scenarios` only where it changes `setup`")
        return self

    @property
    def path(self) -> tuple[str, ...]:
        written = self.add or self.remove or self.replace
        keys = [key.strip() for key in (written[0].split("/") if len(written) == 1 else written)]
        return tuple(key if i else key.lower() for i, key in enumerate(filter(None, keys)))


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
