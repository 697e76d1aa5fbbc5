"""Rules, units and set-ups under each combination of layers that is to be checked.

An edition is the rules as one combination of layers leaves them. A variant is a scenario with layers that its
players may add.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from hexwright.formats.tree import Entries, entries
from hexwright.model.example_spec import ExampleSpec
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS, GameSpec, ScenarioSpec
from hexwright.model.layer_spec import LayerSpec
from hexwright.model.pieces import Unit
from hexwright.model.rows import UnitRow
from hexwright.model.rules import (
    LayerPatch,
    Options,
    Patched,
    PatchedRules,
    RuleLayer,
    Rules,
    Untried,
    UntriedChoice,
    UntriedCombinations,
    UntriedSetupLayer,
)
from hexwright.model.rules_spec import RulesSpec
from hexwright.model.scenarios import Scenario
from hexwright.resolve.layer_set import MOST_CHOICES
from hexwright.resolve.layered_scenarios import LayeredScenarios
from hexwright.resolve.layered_units import LayeredUnits
from hexwright.resolve.layers import Layers, changes_game
from hexwright.resolve.origins import get_game_spec
from hexwright.resolve.own_headings import list_own_headings
from hexwright.resolve.rule_displays import make_card_deck, make_rule_charts
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.validate import validate
from hexwright.rules.patches import copy_tree

# This many layers make 780 pairs. With more, not even each pair is tried.
_MOST_PAIRED_LAYERS = 40

# The layers and the scenario that a worked example is run in.
_ExampleSetting = tuple[Options, Scenario | None]


def with_rules(game: Game, layers: Layers, setups: Setups, make_unit: Callable[[UnitRow], Unit]) -> Game:
    """The game with its rules, its scenarios, and the units, cards and charts that its layers add."""
    return _RulesResolver(game, layers, setups, make_unit).resolve()


class _RulesResolver:
    """Chooses the combinations of layers to try, and gathers what comes of each."""

    def __init__(
        self, game: Game, layers: Layers, setups: Setups, make_unit: Callable[[UnitRow], Unit]
    ) -> None:
        self._game = game
        self._spec = get_game_spec(game)
        self._layers = layers
        self._defined = layers.defined
        self._diagnostics = layers.sources.diagnostics
        self._rules_tree = _make_rules_tree(self._spec)
        self._units = LayeredUnits(layers.sources, self._defined, setups, make_unit, self._spec.at())
        self._scenarios = LayeredScenarios(layers.sources, self._spec, self._defined, self._units)
        self._untried: list[Untried] = []
        self._editions: dict[Options, PatchedRules] = {}  # for each combination that has been tried
        # The same, by only the layers that change the rules. Most combinations differ in something else.
        self._distinct_editions: dict[Options, PatchedRules] = {}

    def resolve(self) -> Game:
        self._try_layers()
        scenarios, variants = [], []
        for name, spec in self._spec.scenarios.items():
            scenario, *with_choices = self._make_variants(name, spec)
            scenarios.append(scenario)
            variants += with_choices
        self._try_setup_patches([*scenarios, *variants])
        examples = self._find_example_settings()
        game = replace(self._game, units=self._units.list_used(), scenarios=tuple(scenarios))
        rules = Rules(
            layers={name: _resolve_layer(spec) for name, spec in self._defined.specs.items()},
            options=self._layers.options,
            editions=_sort_nearest_first(self._editions, self._layers.options),
            variants=tuple(variants),
            examples=examples,
            patched=self._gather_patched(scenarios),
            untried=tuple(self._untried),
            headings=list_own_headings(game, variants),
        )
        decks = game.decks
        if card_deck := make_card_deck(self._defined.specs, game.decks):
            decks += (card_deck,)
        charts = (*game.charts, *make_rule_charts(rules, game.charts))
        return replace(game, decks=decks, charts=charts, rules=rules)

    def _try_layers(self) -> None:
        """Try every layer, though no scenario uses it. All the units that it makes join the game."""
        defined, usual = self._defined, self._layers.options
        choices = [name for name in defined.specs if name not in usual and name not in defined.errata]
        with_pairs = len(choices) <= _MOST_PAIRED_LAYERS
        for options in defined.list_combinations(usual, choices, with_pairs):
            self._layers.try_on_game(options)
            self._add_edition(options)
            self._units.make_setups(options)
        # Though there are too many layers in all, those that change the rules may be few.
        rule_choices = defined.select_changing(choices, *RULE_KEYS)
        if len(rule_choices) > MOST_CHOICES:
            at = self._spec.at("layers")
            self._untried.append(UntriedCombinations(at, None, len(rule_choices), MOST_CHOICES, with_pairs))
            return
        for options in defined.list_combinations(usual, rule_choices):
            self._add_edition(options)

    def _add_edition(self, options: Options) -> PatchedRules:
        """The rules under these layers, which will from now on be checked."""
        bearing = self._defined.select_changing(options, *RULE_KEYS)
        if bearing not in self._distinct_editions:
            self._distinct_editions[bearing] = self._patch_rules(bearing)
        return self._editions.setdefault(options, self._distinct_editions[bearing])

    def _patch_rules(self, options: Options) -> PatchedRules:
        """The rules after these layers' patches, once their mistakes are reported."""
        findings = self._diagnostics.findings
        count_before = len(findings)
        after = self._defined.apply(self._rules_tree, options, lambda patch: patch.top_key in RULE_KEYS).after
        # Validation cuts mistakes out of its tree, and `after` shares its parts with every other edition.
        own_copy = entries(((key, copy_tree(part)) for key, part in after.items()), after.source)
        spec = validate(RulesSpec, own_copy, findings, set()) or RulesSpec()
        is_whole = len(findings) == count_before and not any(
            map(self._diagnostics.is_incomplete, ("layers", "tables"))
        )
        return PatchedRules(spec, is_whole)

    def _make_scenario(self, name: str, options: Options) -> Scenario:
        self._add_edition(options)
        return self._scenarios.make_scenario(name, options)

    def _make_variants(self, name: str, spec: ScenarioSpec) -> list[Scenario]:
        """A scenario with its own layers, and then with each combination that its players may add."""
        options = self._layers.find_options(name, spec)
        at = spec.at("may_use")
        choices = []
        for layer in self._layers.list_choices(name, spec, options):
            if any(map(changes_game, self._defined.specs[layer].patches)):
                self._untried.append(UntriedChoice(at, name, layer))
            else:
                choices.append(layer)
        if len(choices) > MOST_CHOICES:
            self._untried.append(
                UntriedCombinations(at, name, len(choices), MOST_CHOICES, were_pairs_tried=False)
            )
        return [self._make_scenario(name, on) for on in self._defined.list_combinations(options, choices)]

    def _try_setup_patches(self, scenarios: Iterable[Scenario]) -> None:
        """Try each patch on the scenarios that it names, though they leave its layer off."""
        used: set[str] = set()
        for scenario in scenarios:
            used.update(scenario.options)
        for layer, spec in self._defined.specs.items():
            for_any_scenario = [
                patch for patch in spec.patches if patch.top_key == "setup" and not patch.scenarios
            ]
            if for_any_scenario and layer not in used:
                self._untried.append(UntriedSetupLayer(for_any_scenario[0].at(), layer))
            named = []
            for patch in spec.patches:
                named += self._scenarios.find_scenarios_of(patch)
            for name in dict.fromkeys(named):
                options = self._layers.find_options(name, self._spec.scenarios[name])
                self._make_scenario(name, self._defined.switch_on(options, [layer]))

    def _find_example_settings(self) -> dict[str, _ExampleSetting]:
        """The layers and the scenario that each worked example is run in, by its name."""
        settings = {}
        # Finding a setting may add an edition.
        for options, edition in list(self._editions.items()):
            for name, example in edition.spec.examples.items():
                if name not in settings and (setting := self._find_example_setting(name, example, options)):
                    settings[name] = setting
        return settings

    def _find_example_setting(
        self, name: str, example: ExampleSpec, found_under: Options
    ) -> _ExampleSetting | None:
        """What an example is run in, or None if its scenario or its own set-up has a mistake.

        It stands on the errata, its scenario's `options` and its own, whatever the command line switches.
        """
        defined = self._defined
        is_added_by_option = name not in self._add_edition(defined.errata).spec.examples
        options = found_under if is_added_by_option else defined.errata
        scenario = self._scenarios.names.find(example.scenario, example.at, "scenario")
        if scenario:
            options = defined.switch(options, defined.read_switches(self._spec.scenarios[scenario]))
        options = defined.switch(options, defined.read_switches(example))
        self._add_edition(options)
        if example.scenario and not scenario:
            return None
        if example.setup is not None:
            position = self._scenarios.make_example_position(example, scenario, options)
            return None if position is None else (options, position)
        return options, self._make_scenario(scenario, options) if scenario else None

    def _gather_patched(self, scenarios: Iterable[Scenario]) -> dict[str, Patched]:
        """What the layers that are on have changed: each set-up by its scenario, and the rest under ""."""
        tree = _merge_trees(self._rules_tree, self._units.tree)
        rules_and_units = self._defined.apply(tree, self._layers.options, lambda patch: patch.top_key in tree)
        shared = self._layers.patched_game
        before, after = (
            _merge_trees(shared.before, rules_and_units.before),
            _merge_trees(shared.after, rules_and_units.after),
        )
        patched = {"": Patched(before, after, shared.edits + rules_and_units.edits)}
        if self._scenarios.patched_ids:
            for scenario in scenarios:
                patched[scenario.name] = self._scenarios.patch_setup(scenario.name, scenario.options).patched
        return patched


def _make_rules_tree(spec: GameSpec) -> Entries:
    """The keys of game.yaml that hold rules, as they are written. Each is there, for patches to add to."""
    at = spec.at()
    return entries(((key, getattr(spec, key) or entries((), at)) for key in RULE_KEYS), at)


def _merge_trees(under: Entries, over: Entries) -> Entries:
    return entries({**under, **over}.items(), over.source)


def _sort_nearest_first(
    editions: Mapping[Options, PatchedRules], usual: Options
) -> dict[Options, PatchedRules]:
    """The editions by how many layers each has switched from the usual."""
    in_order = sorted(editions, key=lambda options: len(set(options) ^ set(usual)))
    return {options: editions[options] for options in in_order}


def _resolve_layer(spec: LayerSpec) -> RuleLayer:
    patches = tuple(LayerPatch(patch.path, patch.cite, patch) for patch in spec.patches)
    return RuleLayer(spec.kind, spec.date, spec.applies_to, patches, spec.cite, spec.text, spec)
