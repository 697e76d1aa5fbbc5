"""A game's units as each combination of layers leaves them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from hexwright.findings import Source
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.tree import Entries, Node, entries
from hexwright.formats.words import fold
from hexwright.model.pieces import Unit
from hexwright.model.rows import UnitRow
from hexwright.model.rules import Options, Patched
from hexwright.resolve.layer_set import LayerSet
from hexwright.resolve.layered_rows import get_rows_under, list_patched_ids, read_row_tree, row_tree
from hexwright.resolve.origins import get_unit_row
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.units import index_unit_names


class LayeredUnits:
    """Makes a version of a unit for each way in which layers change it. The module has a piece for each."""

    def __init__(
        self,
        sources: SourceFiles,
        layers: LayerSet,
        unpatched: Setups,
        make_unit: Callable[[UnitRow], Unit],
        at: Source,
    ) -> None:
        self._sources = sources
        self._layers = layers
        self._unpatched = unpatched
        self._make_unit = make_unit
        self._ids_by_layer = {
            name: list_patched_ids(spec.patches, "units") for name, spec in layers.specs.items()
        }
        # The rows of the units that any patch names.
        self.tree = _make_unit_tree(unpatched.units, list_patched_ids(layers.list_patches(), "units"), at)
        self._all_versions = dict(unpatched.units)
        # Each is kept by the layers that bear on it, since most combinations differ in something else.
        self._setups: dict[Options, Setups] = {}
        self._versions: dict[tuple[str, Options], Unit | None] = {}

    def make_setups(self, options: Options) -> Setups:
        """What set-ups refer to under these layers. Each version of a unit goes by the unit's plain id."""
        bearing = self._layers.select_changing(options, "units")
        if bearing not in self._setups:
            units = self._patch_units(bearing)
            names = self._unpatched.unit_names
            if bearing:
                is_whole = names.whole and not self._sources.diagnostics.is_incomplete("layers")
                names = index_unit_names(self._sources, units, is_whole)
            self._setups[bearing] = replace(
                self._unpatched, units=units, unit_names=names, unpatched_units=self._unpatched.units
            )
        return self._setups[bearing]

    def list_used(self) -> dict[str, Unit]:
        """Every version that is in any of the set-ups made so far, under its own id."""
        used: set[str] = set()
        for setups in self._setups.values():
            used.update(unit.id for unit in setups.units.values())
        return {id: unit for id, unit in self._all_versions.items() if id in used}

    def _patch_units(self, options: Options) -> dict[str, Unit]:
        """The units as these layers leave them, by plain id.

        One whose patched row is wrong stays as it was.
        """
        result = self._layers.apply(self.tree, options, lambda patch: patch.top_key == "units")
        before, after = get_rows_under(result.before, "units"), get_rows_under(result.after, "units")
        removed = before.keys() - after.keys()
        units = {id: unit for id, unit in self._unpatched.units.items() if id not in removed}
        for id, row in after.items():
            changers = _list_changers(result, id)
            if (id, changers) not in self._versions:
                self._versions[id, changers] = self._make_version(id, row, changers)
            if version := self._versions[id, changers]:
                units[id] = version
        return units

    def _make_version(self, id: str, cells: Node, changers: Options) -> Unit | None:
        """A unit as these layers have changed it, or None once a mistake in its row is reported."""
        if not changers:
            unit = self._unpatched.units.get(id)
        else:
            row = read_row_tree(self._sources.diagnostics, UnitRow, cells, id=id)
            unit = self._make_unit(row) if row else None
        if unit is None:
            return None
        if marks := self._list_marks(id, changers):
            unit = _rename_version(unit, id, marks)
        self._all_versions[unit.id] = unit
        return unit

    def _list_marks(self, id: str, changers: Options) -> list[str]:
        """How a version differs from the one with the plain id: "Veterans", "no July errata"."""
        usual = self._list_usual_changers(id)
        added = [layer for layer in changers if layer not in usual]
        return added + [f"no {layer}" for layer in usual if layer not in changers]

    def _list_usual_changers(self, id: str) -> list[str]:
        """The layers under which a unit has its plain id: its errata, or else the layer that adds it."""
        mentioning = [layer for layer, ids in self._ids_by_layer.items() if fold(id) in ids]
        errata = [layer for layer in mentioning if layer in self._layers.errata]
        if errata or id in self._unpatched.units:
            return errata
        return mentioning[:1]


def _make_unit_tree(units: Mapping[str, Unit], folded_ids: set[str], at: Source) -> Entries:
    rows = [(id, row_tree(get_unit_row(unit))) for id, unit in units.items() if fold(id) in folded_ids]
    return entries([("units", entries(rows, at))], at)


def _list_changers(result: Patched, id: str) -> Options:
    """The layers that have changed a unit's row."""
    changers = []
    for edit in result.edits:
        _, edited_id, *_ = edit.path
        if fold(edited_id) == fold(id):
            changers.append(edit.layer)
    return tuple(dict.fromkeys(changers))


def _rename_version(unit: Unit, plain_id: str, marks: list[str]) -> Unit:
    """The unit under an id such as `rifles+veterans`. The aliases and the gpid stay with the plain one."""
    suffixes = [re.sub(r"\W+", "-", fold(mark)).strip("-") for mark in marks]
    id = "+".join([plain_id, *suffixes])
    row = get_unit_row(unit).model_copy(update={"id": id, "gpid": None, "aliases": ()})
    return replace(unit, id=id, origin=row, gpid=None, aliases=(), version_of=plain_id)
