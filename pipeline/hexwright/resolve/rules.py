"""Rules, units and set-ups under each combination of layers that is to be checked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from hexwright.findings.checks import Input, check
from hexwright.formats.tree import Entries, Node, entries
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.game_spec import RULE_KEYS, GameSpec
from hexwright.model.layer_spec import LayerSpec, PatchSpec
from hexwright.model.pieces import Unit
from hexwright.model.rows import SetupRow, UnitRow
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
from hexwright.resolve.layered_rows import named_by, row_tree, setup_rows_of, setup_tree, tree_row
from hexwright.resolve.layers import MOST_CHOICES, Layers, changes_game
from hexwright.resolve.names import Names
from hexwright.resolve.own_headings import list_own_headings
from hexwright.resolve.rule_displays import card_deck, rule_charts
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.units import unit_names
from hexwright.resolve.validate import validate
from hexwright.rules.patches import copied, patched


@check("unknown-scenario", "error", Input.RULE)
def unknown_scenario() -> None:
    """A patch or an example names a scenario that the game does not define.

    It is misspelt, or is lacking from `scenarios`. Letter case does not matter.
    """


def with_rules(game: Game, layers: Layers, setups: Setups, make_unit: Callable[[UnitRow], Unit]) -> Game:
    """`game` has no scenarios yet."""
    return _Resolver(game, layers, setups, make_unit).game()


class _Resolver:
    def __init__(self, game: Game, layers: Layers, setups: Setups, make: Callable[[UnitRow], Unit]) -> None:
        self.base, self.layers, self.setups, self.make_unit = game, layers, setups, make
        self.sources, self.spec = layers.sources, game.spec
        self.names = Names.declared(self.sources, unknown_scenario, "scenarios", game.spec.scenarios)
        self.patches = [patch for layer in layers.all.values() for patch in layer.patches]
        self.tree = self._tree(game.spec)
        self.units = dict(game.units)
        self.editions: dict[Options, PatchedRules] = {}
        self.untried: list[Untried] = []
        # Each is kept by the layers that bear on it, since most combinations differ in something else.
        self._editions: dict[Options, PatchedRules] = {}
        self._setups: dict[Options, Setups] = {}
        self._versions: dict[tuple[str, Options], Unit | None] = {}
        self._rows: dict[str, list[SetupRow]] = {}
        self._scenarios: dict[tuple[str, Options], Scenario] = {}

    def game(self) -> Game:
        layers = self.layers
        self._try_combinations()
        scenarios, variants = [], []
        for name, spec in self.spec.scenarios.items():
            options = layers.of_scenario(name, spec)
            choices = layers.choices(name, spec, options)
            for layer in [c for c in choices if any(map(changes_game, layers.all[c].patches))]:
                self.untried.append(UntriedChoice(spec.at("may_use"), name, layer))
                choices.remove(layer)
            first, *others = (self._scenario(name, on) for on in layers.combinations(options, choices))
            scenarios.append(first)
            variants += others
            if len(choices) > MOST_CHOICES:
                self.untried.append(
                    UntriedCombinations(spec.at("may_use"), name, len(choices), MOST_CHOICES, False)
                )
        self._try_setup_patches({o for s in (*scenarios, *variants) for o in s.options})
        examples = self._examples()
        used = {unit.id for setups in self._setups.values() for unit in setups.units.values()}
        units = {id: unit for id, unit in self.units.items() if id in used}
        game = replace(self.base, units=units, scenarios=tuple(scenarios))
        rules = Rules(
            layers={name: _resolve_layer(layer) for name, layer in layers.all.items()},
            options=layers.options,
            editions=dict(sorted(self.editions.items(), key=lambda e: len({*e[0]} ^ {*layers.options}))),
            variants=tuple(variants),
            examples=examples,
            patched=self._trails(scenarios),
            untried=tuple(self.untried),
            headings=list_own_headings(game, variants),
        )
        return replace(
            game,
            decks=(*self.base.decks, *card_deck(layers.all, self.base.decks)),
            charts=(*self.base.charts, *rule_charts(rules, self.base.charts)),
            rules=rules,
        )

    def _tree(self, spec: GameSpec) -> Entries:
        at, named = spec.at(), named_by(self.patches, "units")
        units = ((id, row_tree(u.row)) for id, u in self.base.units.items() if fold(id) in named)
        parts = ((key, getattr(spec, key) or entries((), at)) for key in RULE_KEYS)
        return entries([*parts, ("units", entries(units, at))], at)

    def _patched(self, tree: Entries, options: Options, wanted: Callable[[PatchSpec], bool]) -> Patched:
        return patched(tree, self.layers.all, options, wanted, self.sources.diagnostics.findings)

    def _bearing(self, options: Options, *heads: str) -> Options:
        return tuple(o for o in options if any(p.path[0] in heads for p in self.layers.all[o].patches))

    def _try_combinations(self) -> None:
        """Every layer is tried, though no scenario uses it, and all its units join the game."""
        layers = self.layers
        choices = [name for name in layers.all if name not in (*layers.options, *layers.errata)]
        for options in layers.combinations(layers.options, choices, pairs=len(choices) <= 40):
            layers.try_on_game(options)
            self._edition(options)
            self._setups_for(options)
        of_rules = self._bearing(tuple(choices), *RULE_KEYS)
        if len(of_rules) <= MOST_CHOICES:
            for options in layers.combinations(layers.options, of_rules):
                self._edition(options)
        else:
            at, pairs = self.spec.at("layers"), len(choices) <= 40
            self.untried.append(UntriedCombinations(at, None, len(of_rules), MOST_CHOICES, pairs))

    def _edition(self, options: Options) -> PatchedRules:
        key = self._bearing(options, *RULE_KEYS)
        if key not in self._editions:
            before = len(self.sources.diagnostics.findings)
            after = self._patched(self.tree, key, lambda patch: patch.path[0] in RULE_KEYS).after
            tree = entries(((k, copied(v)) for k, v in after.items() if k in RULE_KEYS), after.source)
            spec = validate(RulesSpec, tree, self.sources.diagnostics.findings, set()) or RulesSpec()
            whole = len(
                self.sources.diagnostics.findings
            ) == before and not self.sources.diagnostics.is_incomplete("layers")
            self._editions[key] = PatchedRules(spec, whole)
        return self.editions.setdefault(options, self._editions[key])

    def _setups_for(self, options: Options) -> Setups:
        """With the units that these layers leave, each under the id that set-ups know it by."""
        key = self._bearing(options, "units")
        if key not in self._setups:
            result = self._patched(self.tree, key, lambda patch: patch.path[0] == "units")
            before, after = (_under(tree, "units") for tree in (result.before, result.after))
            units = {id: unit for id, unit in self.base.units.items() if id in after or id not in before}
            for id, node in after.items():
                layers = (e.layer for e in result.edits if fold(e.path[1]) == fold(id))
                if unit := self._version(id, node, tuple(dict.fromkeys(layers))):
                    units[id] = unit
            whole = self.setups.unit_names.whole and not self.sources.diagnostics.is_incomplete("layers")
            names = unit_names(self.sources, units, whole) if key else self.setups.unit_names
            self._setups[key] = replace(self.setups, units=units, unit_names=names)
        return self._setups[key]

    def _version(self, id: str, node: Node, layers: Options) -> Unit | None:
        """A unit keeps its id as it is added, and as errata leave it. Other versions are named for layers."""
        if (id, layers) not in self._versions:
            mention = [
                o for o, spec in self.layers.all.items() if fold(id) in named_by(spec.patches, "units")
            ]
            errata = [o for o in mention if o in self.layers.errata]
            plain = errata if id in self.base.units or errata else mention[:1]
            marks = [o for o in layers if o not in plain] + [f"no {o}" for o in plain if o not in layers]
            unit = self.base.units.get(id)
            if layers:
                row = tree_row(self.sources, UnitRow, node, id=id)
                unit = self.make_unit(row) if row else None
            if unit and marks:
                own = "+".join([id, *(re.sub(r"\W+", "-", fold(mark)).strip("-") for mark in marks)])
                row = unit.row.model_copy(update={"id": own, "gpid": None, "aliases": ()})
                unit = replace(unit, id=own, origin=row, gpid=None, aliases=(), version_of=id)
            if unit:
                self.units[unit.id] = unit
            self._versions[id, layers] = unit
        return self._versions[id, layers]

    def _scenario(self, name: str, options: Options) -> Scenario:
        self._edition(options)
        key = self._bearing(options, "units", "setup")
        if (name, key) not in self._scenarios:
            rows = self._patched_rows(name, key)[0]
            spec = self.spec.scenarios[name]
            self._scenarios[name, key] = self._setups_for(key).scenario(name, spec, rows)
        return replace(self._scenarios[name, key], options=options)

    def _patched_rows(self, name: str, options: Options) -> tuple[list[SetupRow], Patched]:
        setups, spec = self._setups_for(options), self.spec.scenarios[name]
        if name not in self._rows:
            self._rows[name] = setups.rows(spec)
        named = named_by(self.patches, "setup")
        rows, touched = [], defaultdict(list)
        for row in self._rows[name]:
            id = next(iter(setups.unit_names.matches(row.unit)), row.unit) if named else ""
            if fold(id) in named:
                touched[id].append(row)
            rows.append((id, row))
        tree = entries([("setup", setup_tree(touched, self.tree))], spec.at())
        result = self._patched(tree, options, lambda patch: self._is_for(patch, name))
        before, after = (_under(tree, "setup") for tree in (result.before, result.after))
        kept = [row for id, row in rows if after.get(id) is before.get(id)]
        changed = ((id, node) for id, node in after.items() if node is not before.get(id))
        return kept + [row for id, node in changed for row in setup_rows_of(self.sources, id, node)], result

    def _is_for(self, patch: PatchSpec, scenario: str) -> bool:
        return patch.path[0] == "setup" and (not patch.scenarios or scenario in self._named(patch))

    def _named(self, patch: PatchSpec) -> list[str]:
        found = (self.names.find(text, patch.at, "scenarios", i) for i, text in enumerate(patch.scenarios))
        return list(filter(None, found))

    def _try_setup_patches(self, used: set[str]) -> None:
        """A patch that names its scenarios is tried on them, though they leave its layer off."""
        for layer, spec in self.layers.all.items():
            idle = [p for p in spec.patches if p.path[0] == "setup" and not p.scenarios]
            if idle and layer not in used:
                self.untried.append(UntriedSetupLayer(idle[0].at(), layer))
            for name in dict.fromkeys(name for patch in spec.patches for name in self._named(patch)):
                options = self.layers.of_scenario(name, self.spec.scenarios[name])
                self._scenario(name, self.layers.adding(options, [layer]))

    def _examples(self) -> dict[str, tuple[Options, Scenario | None]]:
        """An example stands on the errata and its own `options`, whatever the command line switches."""
        layers, found = self.layers, {}
        for options, edition in list(self.editions.items()):
            for name, example in edition.spec.examples.items():
                if name in found:
                    continue
                start = layers.errata
                if name not in self._edition(start).spec.examples:
                    start = options
                if played := self.names.find(example.scenario, example.at, "scenario"):
                    spec = self.spec.scenarios[played]
                    start = layers.switched(start, layers.read_switches(spec.options, spec.at("options")))
                on = layers.switched(start, layers.read_switches(example.options, example.at("options")))
                self._edition(on)
                if played or not example.scenario:
                    found[name] = on, self._scenario(played, on) if played else None
        return found

    def _trails(self, scenarios: Iterable[Scenario]) -> dict[str, Patched]:
        own = self._patched(self.tree, self.layers.options, lambda patch: patch.path[0] in self.tree)
        game = self.layers.game
        before = entries({**game.before, **own.before}.items(), own.before.source)
        after = entries({**game.after, **own.after}.items(), own.after.source)
        trails = {"": Patched(before, after, (*game.edits, *own.edits))}
        if named_by(self.patches, "setup"):
            trails |= {s.name: self._patched_rows(s.name, s.options)[1] for s in scenarios}
        return trails


def _resolve_layer(spec: LayerSpec) -> RuleLayer:
    patches = tuple(LayerPatch(patch.path, patch.cite, patch) for patch in spec.patches)
    return RuleLayer(spec.kind, spec.date, spec.applies_to, patches, spec.cite, spec.text, spec)


def _under(tree: Entries, key: str) -> Entries:
    found = tree.get(key)
    return found if isinstance(found, Entries) else entries((), tree.source)
