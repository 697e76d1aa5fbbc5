"""The layers that a game defines: their order, and which of them can be on together.

A layer is a named set of patches to the game: an erratum, an optional rule or an event card. An `Options`
holds the names of the layers that are on.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import combinations
from typing import Literal, NamedTuple

from hexwright.findings import CallError
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries
from hexwright.formats.words import fold
from hexwright.model.base import FixedOrigin
from hexwright.model.example_spec import ExampleSpec
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.layer_spec import LayerSpec, PatchSpec
from hexwright.model.rules import Options, Patched
from hexwright.resolve.names import DefinedNames
from hexwright.rules.patches import apply_patches


@check("unknown-option", "error", Input.RULE)
def unknown_option() -> None:
    """A layer is named that the game does not define.

    It is misspelt, or is lacking from `layers`. Letter case does not matter.

    Example:
        == game.yaml
        layers:
          Veterans:
            patches: [{replace: units/rifles/factors, old: 3-4, new: 4-4}]
        scenarios:
      -   Opening: {setup: setup.csv, options: Vetrans}
      +   Opening: {setup: setup.csv, options: Veterans}
    """


# The combinations double with each choice. With more than this many, not all of them are tried.
MOST_CHOICES = 6
_OFF = "no "

# Whether each layer that is named is to be on.
LayerSwitches = dict[str, bool]


class LayerClash(NamedTuple):
    """A layer is on, though one that it needs is off, or one that it excludes is on."""

    layer: str
    relation: Literal["needs", "excludes"]
    other: str


class LayerSet:
    """A game's layers. `specs` and every Options that it gives are in the order in which they apply."""

    def __init__(self, sources: SourceFiles, specs: Mapping[str, LayerSpec]) -> None:
        self.names = DefinedNames.declared(sources, unknown_option, "layers", specs)
        self._diagnostics = sources.diagnostics
        self._needs: dict[str, list[str]] = {}
        self._excludes: dict[str, list[str]] = {}
        for name, spec in specs.items():
            self._needs[name] = self.names.find_each(spec.needs, spec.at, "needs")
            self._excludes[name] = self.names.find_each(spec.excludes, spec.at, "excludes")
        self.specs = {name: specs[name] for name in _put_in_order(specs, self._needs)}
        self.errata: Options = tuple(name for name, spec in self.specs.items() if spec.kind == "erratum")
        self._top_keys = {name: _list_top_keys(spec) for name, spec in specs.items()}

    def list_patches(self) -> Iterator[PatchSpec]:
        for spec in self.specs.values():
            yield from spec.patches

    def apply(self, tree: Entries, options: Options, wanted: Callable[[PatchSpec], bool]) -> Patched:
        """A tree after the `wanted` patches of these layers. Those that do not fit it are reported."""
        return apply_patches(tree, self.specs, options, wanted, self._diagnostics.findings)

    def select_changing(self, options: Iterable[str], *top_keys: str) -> Options:
        """Those of the layers that have a patch to any of these parts of the game."""
        return tuple(name for name in options if not self._top_keys[name].isdisjoint(top_keys))

    def read_switches(self, spec: ScenarioSpec | ExampleSpec) -> LayerSwitches:
        """What the `options` of a scenario or an example switch. A name that is no layer's is reported."""
        switches = {}
        list_at = spec.at("options")
        for i, text in enumerate(spec.options):
            written_name, is_on = self._split_switch(text)
            # A mistake is reported on the line of the key, whose own span no fix may touch.
            at = spec.at("options", i)
            if at.line != list_at.line:
                at = list_at._replace(span=None)
            if name := self.names.find(written_name, FixedOrigin(at).at):
                switches[name] = is_on
        return switches

    def read_called_switches(self, texts: Iterable[str]) -> LayerSwitches:
        """What a caller's options switch. Raises CallError for a name that is no layer's."""
        switches = {}
        for text in texts:
            written_name, is_on = self._split_switch(text)
            name = next(iter(self.names.list_matches(written_name)), None)
            if name is None:
                hint = did_you_mean(written_name, self.specs) or "see `layers`"
                raise CallError(f"there is no layer '{written_name}'; {hint}")
            switches[name] = is_on
        return switches

    def _split_switch(self, text: str) -> tuple[str, bool]:
        """A layer's name, and whether it is to be on. `no X` is X off, unless a layer has just that name."""
        if fold(text).startswith(_OFF) and not self.names.list_matches(text):
            return text.strip()[len(_OFF) :].strip(), False
        return text, True

    def switch(self, options: Options, switches: LayerSwitches) -> Options:
        """The layers that are on once these are switched."""
        return tuple(name for name in self.specs if switches.get(name, name in options))

    def switch_on(self, options: Options, more: Iterable[str]) -> Options:
        """The layers that are on with these too, and with those that they need."""
        on = set(options)
        waiting = list(more)
        while waiting:
            name = waiting.pop()
            if name not in on:
                on.add(name)
                waiting += self._needs[name]
        return tuple(name for name in self.specs if name in on)

    def list_combinations(
        self, options: Options, choices: Sequence[str], with_pairs: bool = False
    ) -> list[Options]:
        """`options` alone, and then with each set of `choices` that can be on together, the smallest first.

        Past MOST_CHOICES those are only each alone, each pair if `with_pairs`, and all together.
        """
        if len(choices) <= MOST_CHOICES:
            sizes = list(range(len(choices) + 1))
        elif with_pairs:
            sizes = [0, 1, 2, len(choices)]
        else:
            sizes = [0, 1, len(choices)]
        tried = []
        for size in sizes:
            tried += [self.switch_on(options, chosen) for chosen in combinations(choices, size)]
        return [on for on in dict.fromkeys(tried) if on == options or not any(self.find_clashes(on))]

    def find_clashes(self, options: Options) -> Iterator[LayerClash]:
        """Each `needs` or `excludes` that is broken when just these layers are on."""
        for layer in options:
            for other in self._needs[layer]:
                if other not in options:
                    yield LayerClash(layer, "needs", other)
            for other in self._excludes[layer]:
                if other in options:
                    yield LayerClash(layer, "excludes", other)


def _list_top_keys(spec: LayerSpec) -> set[str]:
    return {patch.top_key for patch in spec.patches}


def _put_in_order(specs: Mapping[str, LayerSpec], needs: Mapping[str, list[str]]) -> list[str]:
    """The errata by date, and then the rest as they are written; but each after those that it needs."""
    errata = [name for name, spec in specs.items() if spec.kind == "erratum"]
    errata.sort(key=lambda name: specs[name].date or date.min)
    stack = list(reversed([*errata, *specs]))
    met = set()
    ordered = []
    while stack:
        name = stack.pop()
        if name in met:
            ordered.append(name)
        else:
            # It comes up again once all that it needs is in order.
            met.add(name)
            stack.append(name)
            stack += [other for other in needs[name] if other not in met]
    return list(dict.fromkeys(ordered))
