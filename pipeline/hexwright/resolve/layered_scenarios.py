"""A game's scenarios as each combination of layers leaves them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, entries
from hexwright.formats.words import fold
from hexwright.model.example_spec import ExampleSpec
from hexwright.model.game_spec import GameSpec, ScenarioSpec
from hexwright.model.layer_spec import PatchSpec
from hexwright.model.rows import SetupRow
from hexwright.model.rules import Options, Patched
from hexwright.model.scenarios import Scenario
from hexwright.resolve.layer_set import LayerSet
from hexwright.resolve.layered_rows import get_rows_under, list_patched_ids, make_setup_tree, read_setup_tree
from hexwright.resolve.layered_units import LayeredUnits
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.setup_models import choose_row_model
from hexwright.resolve.validate import invalid_value

_EXAMPLE = "a worked example"


@check("unknown-scenario", "error", Input.RULE)
def unknown_scenario() -> None:
    """A patch or an example names a scenario that the game does not define.

    It is misspelt, or is lacking from `scenarios`. Letter case does not matter.

    Example:
        == game.yaml
        layers:
          First errata:
            kind: erratum
            patches:
      -       - {replace: setup/rifles/hex, old: 0203, new: 0204, scenarios: Openning}
      +       - {replace: setup/rifles/hex, old: 0203, new: 0204, scenarios: Opening}
    """


class PatchedSetup(NamedTuple):
    rows: list[SetupRow]
    patched: Patched  # of those rows that any patch names


class LayeredScenarios:
    """Makes a scenario under any layers. Its files are read only once."""

    def __init__(self, sources: SourceFiles, spec: GameSpec, layers: LayerSet, units: LayeredUnits) -> None:
        self.names = DefinedNames.declared(sources, unknown_scenario, "scenarios", spec.scenarios)
        self.patched_ids = list_patched_ids(layers.list_patches(), "setup")
        self._diagnostics = sources.diagnostics
        self._spec = spec
        self._layers = layers
        self._units = units
        self._unpatched_rows: dict[str, list[SetupRow]] = {}
        # Each is kept by the layers that bear on it, since most combinations differ in something else.
        self._scenarios: dict[tuple[str, Options], Scenario] = {}

    def make_scenario(self, name: str, options: Options) -> Scenario:
        """A scenario with the units and the set-up that these layers give it."""
        bearing = self._layers.select_changing(options, "units", "setup")
        if (name, bearing) not in self._scenarios:
            rows = self.patch_setup(name, bearing).rows
            setups = self._units.make_setups(bearing)
            self._scenarios[name, bearing] = setups.scenario(name, self._spec.scenarios[name], rows)
        return replace(self._scenarios[name, bearing], options=options)

    def make_example_position(
        self, example: ExampleSpec, scenario: str | None, options: Options
    ) -> Scenario | None:
        """A scenario, or a blank one, with only an example's own pieces. None once a mistake is reported."""
        findings = self._diagnostics.findings
        reported_before = len(findings)
        if not isinstance(example.setup, Entries):
            hint = "give each unit its hex, as in `setup: {guards: 0202}`"
            findings.append(
                invalid_value("an example's `setup` is not a file or a list", example.at("setup"), hint=hint)
            )
            return None
        setups = self._units.make_setups(options)
        rows: list[SetupRow] = []
        for unit, node in example.setup.items():
            rows += read_setup_tree(self._diagnostics, choose_row_model(setups.finder), unit, node)
        spec = self._spec.scenarios[scenario] if scenario else ScenarioSpec.model_construct()
        spec = spec.model_copy(update={"at_start": False})
        # Under its own name, a base module's scenario would bring its pieces along.
        position = setups.scenario(_EXAMPLE, spec, rows)
        if len(findings) > reported_before:
            return None
        return replace(position, name=scenario or _EXAMPLE, options=options)

    def patch_setup(self, name: str, options: Options) -> PatchedSetup:
        """A scenario's rows under these layers: those that no patch has changed, and then the others."""
        spec = self._spec.scenarios[name]
        setups = self._units.make_setups(options)
        if name not in self._unpatched_rows:
            self._unpatched_rows[name] = setups.rows(spec)
        rows = self._unpatched_rows[name]
        named_rows = self._group_named_rows(rows, setups.unit_names)
        tree = entries([("setup", make_setup_tree(named_rows, self._spec.at()))], spec.at())
        result = self._layers.apply(tree, options, lambda patch: self._is_for(patch, name))
        if not result.edits:
            return PatchedSetup(rows, result)
        # A patched tree shares with the old one all that has not changed.
        before, after = get_rows_under(result.before, "setup"), get_rows_under(result.after, "setup")
        outdated = {id for id in before if after.get(id) is not before[id]}
        patched_rows = [row for row in rows if setups.unit_names.match_or_keep(row.unit) not in outdated]
        for id, node in after.items():
            if node is not before.get(id):
                patched_rows += read_setup_tree(self._diagnostics, choose_row_model(setups.finder), id, node)
        return PatchedSetup(patched_rows, result)

    def find_scenarios_of(self, patch: PatchSpec) -> list[str]:
        """The scenarios that a patch names. One that the game lacks is reported."""
        return self.names.find_each(patch.scenarios, patch.at, "scenarios")

    def _group_named_rows(
        self, rows: Iterable[SetupRow], unit_names: DefinedNames
    ) -> dict[str, list[SetupRow]]:
        """The rows of each unit that any patch to a set-up names."""
        if not self.patched_ids:
            return {}
        by_unit = defaultdict(list)
        for row in rows:
            id = unit_names.match_or_keep(row.unit)
            if fold(id) in self.patched_ids:
                by_unit[id].append(row)
        return by_unit

    def _is_for(self, patch: PatchSpec, scenario: str) -> bool:
        """Whether a patch changes this scenario's set-up. One that names no scenario changes them all."""
        if patch.top_key != "setup":
            return False
        return not patch.scenarios or scenario in self.find_scenarios_of(patch)
