"""Which layers are on: by default, on the command line, and in each scenario."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, entries
from hexwright.formats.words import fold
from hexwright.model.game_spec import RULE_KEYS, GameSpec, ScenarioSpec
from hexwright.model.layer_spec import LayerSpec, LayersSpec, PatchSpec
from hexwright.model.rules import Options, Patched
from hexwright.resolve.layer_set import LayerSet
from hexwright.resolve.rule_files import expand_rule_files
from hexwright.resolve.validate import invalid_value, validate
from hexwright.rules.patches import copy_tree


@check("option-out-of-scope", "error", Input.RULE)
def option_out_of_scope() -> None:
    """A scenario uses a layer that it may not.

    The layer's `applies_to` leaves out the scenario's `game`, a layer that it `needs` is off, or one that it
    `excludes` is on.

    Example:
        == game.yaml
        layers:
          Weather: {text: Roll for the weather each turn.}
          Mud: {needs: Weather, text: Rain halves all movement.}
        scenarios:
      -   Opening: {setup: setup.csv, options: [Mud]}
      +   Opening: {setup: setup.csv, options: [Weather, Mud]}
    """


def changes_game(patch: PatchSpec) -> bool:
    """Whether it changes what all scenarios share, such as the terrain."""
    return patch.top_key not in (*RULE_KEYS, "units", "setup")


class Layers:
    """Reads the layers in the `tree` of game.yaml, and makes in it the changes that all scenarios share.

    That comes before the rest of the tree is validated. `switches` are the options of the command line.
    """

    def __init__(self, sources: SourceFiles, tree: Entries, switches: Sequence[str]) -> None:
        self.sources = sources
        self._diagnostics = sources.diagnostics
        expand_rule_files(sources, tree)
        specs = self._read_specs(tree)
        self.defined = LayerSet(sources, specs)
        self._diagnostics.findings += _find_unknown_targets(specs.values())
        self._called_switches = self.defined.read_called_switches(switches)
        # The errata, and what the command line switches.
        self.options = self.defined.switch(self.defined.errata, self._called_switches)
        self._unpatched = _copy_without(tree, ["layers"])
        self._validated: set[Options] = set()
        self.patched_game = self._patch_game(self.options)
        for key in {edit.path[0] for edit in self.patched_game.edits}:  # as game.yaml spells it
            tree.pop(key, None)
            if key in self.patched_game.after:
                tree[key] = copy_tree(self.patched_game.after[key])

    def _read_specs(self, tree: Entries) -> dict[str, LayerSpec]:
        """The layers by name. Their mistakes are reported, and cut out of `tree`."""
        if "layers" not in tree:
            return {}
        part = entries([("layers", tree["layers"])], tree.source)
        spec = validate(LayersSpec, part, self._diagnostics.findings, self._diagnostics.left_out)
        tree.update(part)  # Validation has cut the mistakes out of it.
        return spec.layers if spec else {}

    def _patch_game(self, options: Options) -> Patched:
        return self.defined.apply(self._unpatched, options, changes_game)

    def try_on_game(self, options: Options) -> None:
        """Report what would not apply, or would not be valid, of these layers' patches to the whole game."""
        result = self._patch_game(options)
        changers = tuple(dict.fromkeys(edit.layer for edit in result.edits))
        # The layers that are on are validated with the game itself.
        if changers in self._validated or set(changers) <= set(self.options):
            return
        self._validated.add(changers)
        mistakes: list[Finding] = []
        validate(GameSpec, _copy_without(result.after, RULE_KEYS), mistakes, set())
        for mistake in mistakes:
            if mistake not in self._diagnostics.findings:
                self._diagnostics.report(mistake)

    def find_options(self, name: str, scenario: ScenarioSpec) -> Options:
        """The layers that are on in a scenario. The command line has the last word."""
        errata = self.defined.errata
        options = self.defined.switch(errata, self.defined.read_switches(scenario) | self._called_switches)
        self._diagnostics.findings += self._find_out_of_scope(name, scenario, options)
        self._diagnostics.findings += self._find_clashes(name, scenario, options)
        self._diagnostics.findings += self._find_changes_to_game(scenario, options)
        # An erratum to another game of the series is simply not for this scenario.
        return tuple(layer for layer in options if layer not in errata or self._applies(layer, scenario))

    def list_choices(self, name: str, scenario: ScenarioSpec, options: Options) -> list[str]:
        """The layers that a scenario's players may add to its `options`."""
        choices = []
        for layer in self._read_may_use(scenario):
            if not self._applies(layer, scenario):
                self._diagnostics.report(
                    option_out_of_scope(
                        "{layer} applies to {games}, so {scenario} may not use it",
                        scenario.at("may_use"),
                        layer=layer,
                        games=self.defined.specs[layer].applies_to,
                        scenario=name,
                    )
                )
            if layer not in options and layer not in self._called_switches:
                choices.append(layer)
        return choices

    def _read_may_use(self, scenario: ScenarioSpec) -> list[str]:
        """The layers that `may_use` names. `any` is all that apply to the scenario, but for the errata."""
        defined = self.defined
        if list(map(fold, scenario.may_use)) == ["any"]:
            return [
                name for name in defined.specs if name not in defined.errata and self._applies(name, scenario)
            ]
        return list(dict.fromkeys(defined.names.find_each(scenario.may_use, scenario.at, "may_use")))

    def _applies(self, layer: str, scenario: ScenarioSpec) -> bool:
        """Whether a layer is for the game of the series that a scenario belongs to."""
        games = self.defined.specs[layer].applies_to
        return not games or fold(scenario.game or "") in map(fold, games)

    def _find_out_of_scope(self, name: str, scenario: ScenarioSpec, options: Options) -> Iterator[Finding]:
        """A finding for each layer that is on in a scenario of a game that it does not apply to."""
        for layer in options:
            if layer in self.defined.errata or self._applies(layer, scenario):
                continue
            spec = self.defined.specs[layer]
            at = scenario.at("options")
            related = [(spec.at("applies_to"), "the layer says so here")]
            describe = partial(
                option_out_of_scope, related=related, layer=layer, games=spec.applies_to, scenario=name
            )
            if scenario.game:
                yield describe(
                    "{layer} applies to {games}, but {scenario} is a scenario of {game}",
                    at,
                    game=scenario.game,
                )
            else:
                yield describe("{layer} applies to {games}, but {scenario} names no `game`", at)

    def _find_clashes(self, name: str, scenario: ScenarioSpec, options: Options) -> Iterator[Finding]:
        """A finding for each layer, other than an erratum, whose `needs` or `excludes` a scenario breaks."""
        for layer, relation, other in self.defined.find_clashes(options):
            if layer not in self.defined.errata:
                yield option_out_of_scope(
                    "{scenario} uses {layer}, which {relation} {other}",
                    scenario.at("options"),
                    related=[(self.defined.specs[layer].at(relation), "the layer says so here")],
                    scenario=name,
                    layer=layer,
                    relation=relation,
                    other=other,
                )

    def _find_changes_to_game(self, scenario: ScenarioSpec, options: Options) -> Iterator[Finding]:
        """A finding for each layer that one scenario switches, though it changes what all of them share."""
        for layer, spec in self.defined.specs.items():
            is_switched = (layer in options) != (layer in self.options)
            if is_switched and (patch := next(filter(changes_game, spec.patches), None)):
                yield invalid_value(
                    "{layer} changes `{part}`, which all scenarios share",
                    scenario.at("options"),
                    hint="switch it for the whole game, with --option",
                    layer=layer,
                    part=patch.top_key,
                )


def _find_unknown_targets(specs: Iterable[LayerSpec]) -> Iterator[Finding]:
    """A finding for each patch whose path does not begin with a part of the game."""
    known = [key for key in (*GameSpec.spellings(), "setup") if key != "layers"]
    for spec in specs:
        for patch in spec.patches:
            if patch.top_key not in known:
                hint = did_you_mean(patch.top_key, known)
                yield invalid_value(
                    "a patch cannot change '{part}'", patch.at(), hint=hint, part=patch.top_key
                )


def _copy_without(tree: Entries, keys: Sequence[str]) -> Entries:
    return entries(((key, copy_tree(value)) for key, value in tree.items() if key not in keys), tree.source)
