"""Bringing a base's set-ups into line with the game's scenarios."""

from dataclasses import dataclass

from hexwright.export.base.at_start import AtStartStacks
from hexwright.export.base.placing import PiecePlacer
from hexwright.export.base.saves import update_save, write_new_save
from hexwright.export.module.builder import ModuleBuilder, Progress
from hexwright.export.module.elements import add
from hexwright.export.module.names import name_save_file
from hexwright.model.scenarios import Scenario
from hexwright.modules.contents import ModuleIndex
from hexwright.modules.refreshing import RefreshLog
from hexwright.vassal.archive import Metadata, leads_outside
from hexwright.vassal.images import find_entry
from hexwright.vassal.text import guard_text


@dataclass
class SetupUpdater:
    builder: ModuleBuilder
    index: ModuleIndex
    placer: PiecePlacer
    metadata: Metadata
    log: RefreshLog

    def update_all(self, progress: Progress) -> None:
        """Write each scenario into the module, and carry edits of units into the base's other set-ups."""
        scenarios = self.builder.game.scenarios
        for number, scenario in enumerate(scenarios):
            progress("Writing scenarios", number, len(scenarios))
            self._write_scenario(scenario)
        if self.placer.base.edits:
            self._edit_units_in_other_setups()

    def _write_scenario(self, scenario: Scenario) -> None:
        """Write a new save, or change the base's set-up that the scenario is or copies."""
        module = self.index.module
        setup = self.index.find_setup(scenario.copy_of or scenario.name)
        if setup is None:
            self._store(scenario.name, write_new_save(module, scenario, self.placer, self.metadata))
        elif setup.save is None:
            # The set-up with no save is that of the at-start stacks.
            stacks = AtStartStacks(self.builder, module, setup, self.placer)
            stacks.apply(self.placer.list_changes(scenario, setup))
        elif updated := update_save(self.index, setup, self.placer, scenario, self.log):
            self._store(scenario.name, updated)
        elif scenario.copy_of:
            # Though nothing differs, a copy needs a file of its own.
            self._store(scenario.name, setup.save.to_bytes())

    def _edit_units_in_other_setups(self) -> None:
        for name, component in self.index.predefined.items():
            # Those that are scenarios have been written already.
            if component.get("file") in self.placer.base.refreshed:
                continue
            setup = self.index.find_setup(name)
            if setup and (updated := update_save(self.index, setup, self.placer, None, self.log)):
                self._store(name, updated)

    def _store(self, name: str, save: bytes) -> None:
        """Put a save in the file of the base's set-up of that name, or else add it as a new one."""
        builder, module = self.builder, self.index.module
        component = self.index.find_predefined(name)
        if component and not leads_outside(file := component.get("file")):
            builder.files[find_entry(file, module.files) or file] = save
            return
        has_top_level_setup = builder.root.find("VASSAL.build.module.PredefinedSetup") is not None
        if not has_top_level_setup and not module.all("PredefinedSetup"):
            # With any set-up at all, VASSAL drops its own New Game.
            add(builder.root, "PredefinedSetup", name="New game", useFile=False, isMenu=False)
        file = name_save_file(name, [*module.archive, *builder.files])
        builder.files[file] = save
        add(builder.root, "PredefinedSetup", name=guard_text(name), file=file, useFile=True, isMenu=False)
