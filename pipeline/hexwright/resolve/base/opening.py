"""Reading a game's base."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pydantic import ValidationError

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.text import read_text
from hexwright.formats.tree import Entries, Node, entries
from hexwright.limits import FILE_BYTES
from hexwright.model.base_module import BaseLayer, BaseModule, Imported
from hexwright.model.game_spec import BaseSpec, GameSpec
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import GameMap, Place
from hexwright.model.rows import UnitRow
from hexwright.modules.cells import as_cell, is_same_cell
from hexwright.modules.contents import ModuleIndex, open_index
from hexwright.modules.stamp import read_stamp
from hexwright.resolve.base.conflicts import CONFLICT_HINT, base_conflict, invalid_base
from hexwright.resolve.base.following import follow_base
from hexwright.resolve.base.piece_names import PieceNames
from hexwright.resolve.base.setups import BaseSetups
from hexwright.resolve.base.steps import ShownSteps, find_shown_steps
from hexwright.resolve.base.units import MergedUnits, UnitMerger
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.spaces import ListedSpaces, resolve_spaces
from hexwright.resolve.validate import validate
from hexwright.vassal.boards import MapBoard
from hexwright.vassal.module import BUILD_FILES
from hexwright.vassal.sequence import decode_list


@dataclass(frozen=True)
class OpenBase:
    """A game's base module, open for reading while the game is resolved."""

    sources: SourceFiles
    file: str
    extends: str | None
    index: ModuleIndex
    boards: Mapping[str, MapBoard]  # the one that holds each map's hexes

    def fit_map(self, map: GameMap) -> GameMap:
        """The map with the size of its board, where that is known. The base's spaces have been measured."""
        board = self.boards[map.name]
        is_measured = not map.has_hexes and any(space.in_base for space in map.spaces.spaces.values())
        return replace(map, size=board.size) if board.sized and not is_measured else map

    def resolve_spaces(
        self, sources: SourceFiles, name: str, spec: MapSpec, picture: Picture | None
    ) -> ListedSpaces:
        """A map's spaces where the base has them. If it names no spot there, the table's word stands."""
        if spec.spaces:
            from hexwright.resolve.base.spaces import BaseSpaces

            layout = self.index.windows[name].layout()
            on_base = BaseSpaces(sources, name, layout, self.index.imported.spaces.get(name, {}))
            if on_base.spots:
                return on_base.resolve(spec)
        return resolve_spaces(sources, name, spec, picture)

    def merge_units(self, listed: Mapping[str, UnitRow], pictures: Pictures) -> MergedUnits:
        return UnitMerger(self.sources, self.index, pictures).merge(listed)

    def extend_setups(
        self, setups: Setups, merged: MergedUnits, spec: GameSpec, places: Mapping[str, Place]
    ) -> tuple[Setups, ShownSteps]:
        """`setups` extended with the base's pieces and names, and the steps that its units gain by them."""
        names = PieceNames(self.sources, setups.units, merged.slot_pieces, setups.unit_names.whole)
        printed = {place.name: place.printed for place in places.values() if place.printed}
        on_base = BaseSetups(self.index, merged.slot_pieces, self._board_names, printed)
        setups = replace(setups, unit_names=names, base=on_base)
        shown = find_shown_steps(on_base, setups, spec.scenarios)
        units = {id: shown.extend(unit) for id, unit in setups.units.items()}
        return replace(setups, units=units), shown

    def resolve(self, spec: GameSpec, merged: MergedUnits) -> BaseModule:
        """What the game makes of its base. Saves know a module by name, so only an import is renamed."""
        module, imported = self.index.module, self.index.imported
        if module.is_extension:
            self._refuse_additions(spec, merged)
        name = version = None
        if imported.name is not None and not is_same_cell(spec.name, imported.name):
            self._report_conflict("name", imported.name, spec.name, module.name, spec)
            name = None if module.is_extension else spec.name
        if "version" in spec.model_fields_set and spec.version != imported.version:
            self._report_conflict("version", imported.version, spec.version, module.version, spec)
            version = spec.version
        predefined = filter(None, map(self.index.find_predefined, spec.scenarios))
        return BaseModule(
            file=self.file,
            extends=self.extends,
            is_extension=module.is_extension,
            imported=imported,
            sides=tuple(module.sides),
            prototypes=module.prototypes,
            layers=tuple(self._list_layers()),
            boards=self._board_names,
            slots={id: piece.key for id, piece in merged.slot_pieces.items()},
            edits=merged.edits,
            refreshed=tuple(setup.get("file") for setup in predefined),
            name=name,
            version=version,
        )

    def _list_layers(self) -> Iterator[BaseLayer]:
        for collection in self.index.module.all("LayeredPieceCollection"):
            for name in decode_list(collection.get("layerOrder")):
                yield BaseLayer(name, collection.get("property"))

    @property
    def _board_names(self) -> dict[str, str]:
        return {map: board.name for map, board in self.boards.items()}

    def _refuse_additions(self, spec: GameSpec, merged: MergedUnits) -> None:
        """Report it if the game adds a piece or a scenario, which an extension cannot take."""
        adds_pieces = len(merged.rows) > len(merged.slot_pieces)
        if adds_pieces or not all(map(self.index.find_setup, spec.scenarios)):
            self.sources.diagnostics.report(
                invalid_base("pieces and scenarios cannot be added to an extension", spec.at("base"))
            )

    def _report_conflict(self, key: str, was: str | None, here: str, in_base: str, spec: GameSpec) -> None:
        """Report a key that game.yaml has changed, if the editor has changed it to something else."""
        if was and as_cell(in_base) not in (was, here, ""):
            self.sources.diagnostics.report(
                base_conflict(
                    "the {what} was '{was}'; it is '{here}' here, and '{in_base}' in the base",
                    spec.at(key),
                    hint=CONFLICT_HINT,
                    what=key,
                    was=was,
                    here=here,
                    in_base=in_base,
                )
            )


@contextmanager
def open_base(sources: SourceFiles, tree: Entries) -> Iterator[OpenBase]:
    """The base that game.yaml names, whose grids are put into its tree. Raises FindingError if unreadable."""
    spec = _read_spec(sources, tree["base"])
    file = _locate(sources, _find_build_file(sources, spec.file), spec.at("file"))
    imported = Imported()
    if spec.imported:
        imported = _read_imported(sources, _locate(sources, spec.imported, spec.at("imported")))
    extends = None
    if spec.extends:
        extends = _locate(sources, _find_build_file(sources, spec.extends), spec.at("extends"))
    with open_index(sources.root, file, extends, imported) as index:
        module = index.module
        if module.base and (module.base.is_extension or not module.is_extension):
            raise FindingError(
                invalid_base("`extends` names the module of a base that is an extension", spec.at("extends"))
            )
        if spec.imported and read_stamp(module.archive) not in (None, imported.stamp):
            raise FindingError(
                invalid_base(
                    "this base was built from the game, so what the tables add would be added twice",
                    spec.at("file"),
                    hint="put the base back, or import this one anew",
                )
            )
        yield OpenBase(sources, file, extends, index, follow_base(tree, index))


def _read_spec(sources: SourceFiles, node: Node) -> BaseSpec:
    """The `base` of game.yaml, where a lone value is its `file`. Raises FindingError if it is unusable."""
    if not isinstance(node, Entries):
        node = entries([("file", node)], node.source)
    spec = validate(BaseSpec, node, sources.diagnostics.findings, set())
    if spec is None:
        raise FindingError(sources.diagnostics.findings.pop())
    return spec


def _find_build_file(sources: SourceFiles, written: str) -> str:
    """The build file of an unpacked module, or else the name as it is written."""
    for name in BUILD_FILES:
        if (sources.root / written / name).is_file():
            return f"{written}/{name}"
    return written


def _locate(sources: SourceFiles, written: str, at: Source) -> str:
    """The name of a file in the game's folder. Raises the finding, in place of reporting it, if none."""
    name = sources.locate(written, at)
    if name is None:
        raise FindingError(sources.diagnostics.findings.pop())
    return name


def _read_imported(sources: SourceFiles, name: str) -> Imported:
    """The record of the tables as `import` wrote them. Raises FindingError if it is damaged."""
    try:
        return Imported.model_validate_json(read_text(sources.root / name, name, [], limit=FILE_BYTES))
    except ValidationError:
        hint = "restore it; it is not meant to be edited"
        raise FindingError(
            malformed_file("this is not what `import` wrote", Source(name), hint=hint)
        ) from None
