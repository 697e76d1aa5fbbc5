"""Scenarios on a base: its own set-ups merged with their tables, and new ones from its pieces."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexwright.formats.words import fold
from hexwright.model.base_module import AT_START, INHERITED, TAKEN
from hexwright.model.game_spec import ScenarioSpec
from hexwright.model.in_play import UNIT_ID
from hexwright.model.printed import PrintedArea
from hexwright.model.rows import SetupRow
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.contents import ModuleIndex, ModuleSetup, SlotPiece
from hexwright.resolve.base.conflicts import base_conflict, invalid_base
from hexwright.resolve.base.row_reader import BaseRowReader
from hexwright.resolve.base.rows import RowMerger, drop_ref
from hexwright.resolve.names import DefinedNames, unknown_map
from hexwright.resolve.scenarios import PreparedSetup, Setups
from hexwright.vassal.archive import STAMP


@dataclass(frozen=True)
class BaseSetups:
    """What a base brings to the set-ups of its game."""

    index: ModuleIndex
    slot_pieces: Mapping[str, SlotPiece]  # by the unit's id
    boards: Mapping[str, str]  # the name of the board that holds each map's hexes
    printed: Mapping[str, PrintedArea]  # the game's boxes and cells, by name

    def prepare(self, setups: Setups, name: str, spec: ScenarioSpec, rows: list[SetupRow]) -> PreparedSetup:
        """A row for every piece of a scenario, those that the base puts there included, and their reader."""
        merger = RowMerger(setups, self.index, self.slot_pieces, self.boards)
        copy_of = merger.find_original(rows) if self._is_new(name) else None
        setup = self.index.find_setup(copy_of or name)
        if setup and self._has_built(setup, rows):
            _report_own_module(setups)
            rows = merger.merge(name, None)
        elif setup:
            rows = merger.merge(copy_of or name, rows)
        elif not self._is_new(name):
            _report_lost_setup(setups, name, spec)
            rows = [drop_ref(row) for row in rows]
        elif spec.at_start:
            rows = self._add_at_start(setups, merger, rows)
        else:
            rows = [drop_ref(row) for row in rows]
        maps = BaseMaps(
            setup.layouts if setup else self.index.module.layouts(), setups.maps, self.boards, self.printed
        )
        map_names = DefinedNames(setups.sources, unknown_map, reversed(self.index.windows))
        reader = BaseRowReader(setups.reader, self.index, self.slot_pieces, setup, maps, map_names)
        return PreparedSetup(rows, reader, copy_of)

    def find_starting_setup(self, setups: Setups, name: str, rows: list[SetupRow]) -> ModuleSetup | None:
        """The base's set-up from which a scenario starts: its namesake, its original, or a new game."""
        if self._is_new(name):
            merger = RowMerger(setups, self.index, self.slot_pieces, self.boards)
            name = merger.find_original(rows) or AT_START
        return self.index.find_setup(name)

    def _has_built(self, setup: ModuleSetup, rows: list[SetupRow]) -> bool:
        """Whether Hexwright made the base's set-up from this table: most of each is in the other."""
        if self.index.imported.name is not None or STAMP not in self.index.module.archive:
            return False
        # A row names its unit by id or by name.
        held = [
            {fold(placed.slot_piece.name), fold(placed.slot_piece.properties.get(UNIT_ID, ""))}
            for placed in setup.pieces.values()
            if UNIT_ID in placed.slot_piece.properties
        ]
        listed = {fold(row.unit) for row in rows}
        listed_pieces = sum(not listed.isdisjoint(names) for names in held)
        held_rows = len(listed.intersection(set().union(*held)))
        return listed_pieces > len(held) / 2 and held_rows > len(listed) / 2

    def _is_new(self, name: str) -> bool:
        """Whether the base neither has a set-up of this name nor had one when it was imported."""
        return name not in self.index.imported.setups and self.index.find_setup(name) is None

    def _add_at_start(self, setups: Setups, merger: RowMerger, rows: list[SetupRow]) -> list[SetupRow]:
        """A row for each piece that a new game starts with, and then the scenario's own rows.

        A row that names a piece of an at-start stack moves that piece, and does not add a second.
        """
        at_start = setups.regions.spec.scenarios.get(AT_START)
        inherited = merger.merge(AT_START, setups.rows(at_start) if at_start else None)
        in_stacks = {id for id, piece in self.slot_pieces.items() if piece.stack}
        taken: set[str] = set()
        scenario_rows = []
        for row in rows:
            named = in_stacks.intersection(setups.unit_names.list_matches(row.unit))
            taken |= named
            scenario_rows.append(row.model_copy(update={"ref": TAKEN if named else None}))
        return [
            row.model_copy(update={"ref": INHERITED}) for row in inherited if row.unit not in taken
        ] + scenario_rows


def _report_own_module(setups: Setups) -> None:
    setups.sources.diagnostics.report(
        invalid_base(
            "this base was built from the game, so what the tables add would be added twice",
            setups.regions.spec.at("base"),
            hint="remove `base`, and keep what you changed in the editor with `hexwright adopt MODULE GAME`",
        )
    )


def _report_lost_setup(setups: Setups, name: str, spec: ScenarioSpec) -> None:
    hint = "remove the scenario too, or waive this to make it anew from its table"
    setups.sources.diagnostics.report(
        base_conflict("the base no longer has the set-up {setup}", spec.at(), hint=hint, setup=name)
    )
