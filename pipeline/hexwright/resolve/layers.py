"""Which layers are on: by default, on the command line, and in each scenario."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import combinations

from hexwright.findings import CallError, Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, entries
from hexwright.formats.words import fold
from hexwright.model.game_spec import RULE_KEYS, GameSpec, ScenarioSpec
from hexwright.model.layer_spec import LayerSpec, LayersSpec, PatchSpec
from hexwright.model.rules import Options
from hexwright.resolve.names import Names
from hexwright.resolve.validate import invalid_value, validate
from hexwright.rules.patches import copied, patched

# With more choices than this, not every combination of them is tried.
MOST_CHOICES = 6


@check("unknown-option", "error", Input.RULE)
def unknown_option() -> None:
    """A layer is named that the game does not define.

    It is misspelt, or is lacking from `layers`. Letter case does not matter.
    """


@check("option-out-of-scope", "error", Input.RULE)
def option_out_of_scope() -> None:
    """A scenario uses a layer that it may not.

    The layer's `applies_to` leaves out the scenario's `game`, a layer that it `needs` is off, or one that it
    `excludes` is on.
    """


def changes_game(patch: PatchSpec) -> bool:
    """Whether it changes what all scenarios share, such as the terrain."""
    return patch.path[0] not in (*RULE_KEYS, "units", "setup")


class Layers:
    """Reads the layers, and applies to `tree` those of their patches that change the whole game."""

    def __init__(self, sources: SourceFiles, tree: Entries, switches: Sequence[str]) -> None:
        self.sources = sources
        written = entries([("layers", tree["layers"])] if "layers" in tree else [], tree.source)
        spec = (
            validate(LayersSpec, written, sources.diagnostics.findings, sources.diagnostics.left_out)
            or LayersSpec()
        )
        tree.update(written)
        self.names = Names.declared(sources, unknown_option, "layers", spec.layers)
        self._needs = {name: self._listed(layer, "needs") for name, layer in spec.layers.items()}
        self._excludes = {name: self._listed(layer, "excludes") for name, layer in spec.layers.items()}
        self.all = self._in_order(spec.layers)
        self.errata = tuple(name for name, layer in self.all.items() if layer.kind == "erratum")
        self._switches = dict(map(self._called_for, switches))
        self.options = self.switched(self.errata, self._switches)
        self._tree = copied(tree)
        self._validated: set[Options] = set()
        self.game = patched(
            self._before(), self.all, self.options, changes_game, sources.diagnostics.findings
        )
        for key in {edit.path[0] for edit in self.game.edits}:
            tree.pop(key, None)
            tree.update({key: copied(self.game.after[key])} if key in self.game.after else {})

    def of_scenario(self, name: str, spec: ScenarioSpec) -> Options:
        """The command line has the last word."""
        own = self.read_switches(spec.options, spec.at("options"))
        options = self.switched(self.errata, own | self._switches)
        for layer in options:
            if not self._in_scope(layer, spec):
                games = ", ".join(self.all[layer].applies_to)
                played = f"is a scenario of {spec.game}" if spec.game else "names no `game`"
                self._refuse(f"{layer} applies to {games}, but {name} {played}", layer, spec, "applies_to")
        for layer, key, other in self._clashes(options):
            self._refuse(f"{name} uses {layer}, which {key} {other}", layer, spec, key)
        for layer in set(options) ^ set(self.options):
            if patch := next(filter(changes_game, self.all[layer].patches), None):
                message = f"{layer} changes `{patch.path[0]}`, which all scenarios share"
                hint = "switch it for the whole game, with --option"
                self.sources.diagnostics.report(invalid_value(message, spec.at("options"), hint=hint))
        # An erratum to another game of the series is simply not for this scenario.
        return tuple(o for o in options if o not in self.errata or self._in_scope(o, spec))

    def choices(self, name: str, spec: ScenarioSpec, options: Options) -> list[str]:
        """The layers that a scenario's players may add."""
        if [fold(text) for text in spec.may_use] == ["any"]:
            listed = [o for o in self.all if o not in self.errata and self._in_scope(o, spec)]
        else:
            found = (self.names.find(text, spec.at, "may_use", i) for i, text in enumerate(spec.may_use))
            listed = list(dict.fromkeys(filter(None, found)))
        for layer in (layer for layer in listed if not self._in_scope(layer, spec)):
            message = f"{layer} applies to {', '.join(self.all[layer].applies_to)}, so {name} may not use it"
            self.sources.diagnostics.report(option_out_of_scope(message, spec.at("may_use")))
        return [layer for layer in listed if layer not in options and layer not in self._switches]

    def read_switches(self, written: Iterable[str], at: Source) -> dict[str, bool]:
        switches = (self._switch(text) for text in written)
        return {name: on for text, on in switches if (name := self.names.find(text, lambda: at))}

    def adding(self, options: Options, more: Iterable[str]) -> Options:
        """With these layers too, and those that they need."""
        on, waiting = set(options), list(more)
        while waiting:
            if (name := waiting.pop()) not in on:
                on.add(name)
                waiting += self._needs[name]
        return tuple(name for name in self.all if name in on)

    def combinations(self, options: Options, choices: Sequence[str], pairs: bool = False) -> list[Options]:
        """All that can be on together, the smallest first. Of too many: each alone, any pairs, and all."""
        few = len(choices) <= MOST_CHOICES
        sizes = range(len(choices) + 1) if few else (0, 1, *[2] * pairs, len(choices))
        tried = (self.adding(options, chosen) for size in sizes for chosen in combinations(choices, size))
        return [on for on in dict.fromkeys(tried) if on == options or not any(self._clashes(on))]

    def try_on_game(self, options: Options) -> None:
        """Report what would not apply, or would not be valid, of the patches to the whole game."""
        result = patched(self._before(), self.all, options, changes_game, self.sources.diagnostics.findings)
        changes = tuple(dict.fromkeys(edit.layer for edit in result.edits))
        if changes not in self._validated and not set(changes) <= set(self.options):
            self._validated.add(changes)
            kept = ((k, copied(v)) for k, v in result.after.items() if k not in RULE_KEYS)
            found: list[Finding] = []
            validate(GameSpec, entries(kept, result.after.source), found, set())
            self.sources.diagnostics.findings += (
                finding for finding in found if finding not in self.sources.diagnostics.findings
            )

    def _before(self) -> Entries:
        assert isinstance(self._tree, Entries)
        return entries(((k, v) for k, v in self._tree.items() if k != "layers"), self._tree.source)

    def _listed(self, layer: LayerSpec, key: str) -> list[str]:
        found = (self.names.find(text, layer.at, key, i) for i, text in enumerate(getattr(layer, key)))
        return list(filter(None, found))

    def _in_order(self, layers: dict[str, LayerSpec]) -> dict[str, LayerSpec]:
        """Errata by date, then the rest as they are written; but each after those that it needs."""
        errata = [name for name, layer in layers.items() if layer.kind == "erratum"]
        errata.sort(key=lambda name: layers[name].date or date.min)
        for patch in (patch for layer in layers.values() for patch in layer.patches):
            known = [key for key in (*GameSpec.spellings(), "setup") if key != "layers"]
            if patch.path[0] not in known:
                message = f"a patch cannot change '{patch.path[0]}'"
                self.sources.diagnostics.report(
                    invalid_value(message, patch.at(), hint=did_you_mean(patch.path[0], known))
                )
        ordered: dict[str, LayerSpec] = {}
        met, waiting = set(), [*errata, *layers][::-1]
        while waiting:
            if (name := waiting[-1]) in met:
                ordered.setdefault(waiting.pop(), layers[name])
            else:
                met.add(name)
                waiting += (other for other in self._needs[name] if other not in met)
        return ordered

    def _switch(self, text: str) -> tuple[str, bool]:
        off = fold(text).startswith("no ") and not self.names.matches(text)
        return (text.strip()[3:].strip(), False) if off else (text, True)

    def _called_for(self, text: str) -> tuple[str, bool]:
        name, on = self._switch(text)
        if found := self.names.matches(name):
            return found[0], on
        raise CallError(f"there is no layer '{name}'; {did_you_mean(name, self.all) or 'see `layers`'}")

    def switched(self, options: Options, switches: dict[str, bool]) -> Options:
        return tuple(name for name in self.all if switches.get(name, name in options))

    def _in_scope(self, layer: str, spec: ScenarioSpec) -> bool:
        games = self.all[layer].applies_to
        return not games or fold(spec.game or "") in map(fold, games)

    def _clashes(self, options: Options) -> Iterator[tuple[str, str, str]]:
        for layer in options:
            yield from ((layer, "needs", other) for other in self._needs[layer] if other not in options)
            yield from ((layer, "excludes", other) for other in self._excludes[layer] if other in options)

    def _refuse(self, message: str, layer: str, spec: ScenarioSpec, key: str) -> None:
        if layer not in self.errata:
            related = [(self.all[layer].at(key), "the layer says so here")]
            self.sources.diagnostics.report(option_out_of_scope(message, spec.at("options"), related=related))
