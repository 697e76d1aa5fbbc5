"""A game's rules once its layers are applied."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.tree import Entries, Node
from hexwright.model.layer_spec import LayerSpec, PatchSpec
from hexwright.model.rules_spec import RulesSpec
from hexwright.model.scenarios import Scenario

# The layers that are on, in the order in which they apply.
Options = tuple[str, ...]


class Edit(NamedTuple):
    """What a patch did to one value."""

    layer: str
    patch: PatchSpec
    path: tuple[str, ...]
    old: Node | None
    new: Node | None


@dataclass(frozen=True, eq=False)
class Edition:
    """The rules as some layers leave them."""

    spec: RulesSpec
    whole: bool  # False if a mistake was left out, so that a name which seems unknown may be in it


class Patched(NamedTuple):
    """A part of the sources, before and after the layers."""

    before: Entries
    after: Entries
    edits: tuple[Edit, ...]


@dataclass(frozen=True, eq=False)
class Rules:
    layers: Mapping[str, LayerSpec]
    options: Options  # the errata, and what the command line switches
    editions: Mapping[Options, Edition]  # for each combination that is checked, the smallest first
    variants: tuple[Scenario, ...]  # the scenarios again, with the options that their players may choose
    examples: Mapping[str, tuple[Options, Scenario | None]]  # what each worked example is run in
    patched: Mapping[str, Patched]  # under `options`: the set-ups by scenario, and the rest under ""
    unchecked: tuple[tuple[Source, str], ...]  # layers and combinations that were not tried, and why
