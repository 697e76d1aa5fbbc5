"""A game's rules once its layers are applied. `hexwright.rules` binds the names in their expressions."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.tree import Entries, Node
from hexwright.model.base import Origin
from hexwright.model.layer_spec import PatchSpec
from hexwright.model.rules_spec import RulesSpec
from hexwright.model.scenarios import Scenario

# The layers that are on, in the order in which they apply.
Options = tuple[str, ...]


class LayerPatch(NamedTuple):
    path: tuple[str, ...]  # the keys that lead to what it changes
    cite: tuple[str, ...]
    origin: Origin


class RuleLayer(NamedTuple):
    """An erratum, an optional rule, an event card or a house rule."""

    kind: str
    date: datetime.date | None
    applies_to: tuple[str, ...]  # the games of a series that may use it; empty for all
    patches: tuple[LayerPatch, ...]
    cite: tuple[str, ...]
    text: str | None
    origin: Origin


class PatchEdit(NamedTuple):
    """What a patch did to one value."""

    layer: str
    patch: PatchSpec
    path: tuple[str, ...]
    old: Node | None
    new: Node | None


class Patched(NamedTuple):
    """A part of the sources, before and after the layers."""

    before: Entries
    after: Entries
    edits: tuple[PatchEdit, ...]


@dataclass(frozen=True, eq=False)
class PatchedRules:
    """The rules as some layers leave them. Checks and exporters read the `Rulebook` made from this."""

    spec: RulesSpec
    whole: bool  # False if a mistake was left out, so that a name which seems unknown may be in it

    @property
    def limits_stacking(self) -> bool:
        return any(rule.is_stacking for rule in self.spec.rules.values())


class OwnHeadings(NamedTuple):
    """The headings of the maker's own columns in each kind of table, even of those with no cell filled."""

    units: tuple[str, ...] = ()
    setups: tuple[str, ...] = ()
    hexes: tuple[str, ...] = ()
    places: tuple[str, ...] = ()


class UntriedChoice(NamedTuple):
    """A layer that a scenario may use, but that changes what all scenarios share."""

    at: Source
    scenario: str
    layer: str


class UntriedCombinations(NamedTuple):
    """There are too many layers to try every combination."""

    at: Source
    scenario: str | None  # the one that may use them; None for the layers that change the rules
    layer_count: int
    limit: int
    were_pairs_tried: bool


class UntriedSetupLayer(NamedTuple):
    """A layer that changes set-ups, and that no scenario uses."""

    at: Source
    layer: str


Untried = UntriedChoice | UntriedCombinations | UntriedSetupLayer


@dataclass(frozen=True, eq=False)
class Rules:
    layers: Mapping[str, RuleLayer]
    options: Options  # the errata, and what the command line switches
    editions: Mapping[Options, PatchedRules]  # for each combination that is checked, the smallest first
    variants: tuple[Scenario, ...]  # the scenarios again, with the options that their players may choose
    examples: Mapping[str, tuple[Options, Scenario | None]]  # what each worked example is run in
    patched: Mapping[str, Patched]  # under `options`: the set-ups by scenario, and the rest under ""
    untried: tuple[Untried, ...]
    headings: OwnHeadings
