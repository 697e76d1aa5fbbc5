"""A game that builds on an existing module."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.text import read_text
from hexwright.formats.tree import Entries, Node, entries, items, text
from hexwright.limits import FILE_BYTES
from hexwright.model.base_module import Base, Imported
from hexwright.model.game_spec import BaseSpec, GameSpec
from hexwright.model.maps import GameMap
from hexwright.model.pieces import Unit
from hexwright.model.rows import UnitRow
from hexwright.modules.contents import Contents, cell
from hexwright.modules.grids import hex_board, map_keys, outlined_zones
from hexwright.modules.merging import CONFLICT_HINT, base_conflict, invalid_base, same
from hexwright.modules.opening import read_module
from hexwright.resolve.base.setups import BaseSetups
from hexwright.resolve.base.units import BaseUnits, PieceNames
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.scenarios import Setups
from hexwright.resolve.validate import validate
from hexwright.vassal.archive import STAMP
from hexwright.vassal.boards import Board
from hexwright.vassal.module import BUILD_FILES


@contextmanager
def opened_base(sources: SourceFiles, tree: Entries) -> Iterator["OpenBase"]:
    """Also fills in the tree's maps from the base. Raises FindingError if the base cannot be read."""
    node = tree["base"]
    spec = validate(
        BaseSpec,
        node if isinstance(node, Entries) else entries([("file", node)], node.source),
        sources.diagnostics.findings,
        set(),
    )
    if spec is None:
        raise FindingError(sources.diagnostics.findings.pop())
    unpacked = [f"{spec.file}/{name}" for name in BUILD_FILES if (sources.root / spec.file / name).is_file()]
    name = _located(sources, next(iter(unpacked), spec.file), spec.at("file"))
    imported = Imported()
    if spec.imported:
        record = _located(sources, spec.imported, spec.at("imported"))
        imported = _read_imported(sources.root / record, record)
    with read_module(sources.root / name) as module:
        if spec.imported and stamp_of(module.archive) not in (None, imported.stamp):
            message = "this base was built from the game, so what the tables add would be added twice"
            raise FindingError(
                invalid_base(message, spec.at("file"), hint="put the base back, or import this one anew")
            )
        base = OpenBase(sources, name, Contents(module, imported))
        base.fill_in_maps(tree)
        base.follow_zones(tree)
        yield base


def stamp_of(files: Mapping[str, bytes]) -> str | None:
    return files[STAMP].decode("ascii", "replace").strip() if STAMP in files else None


def _located(sources: SourceFiles, written: str, at: Source) -> str:
    if (name := sources.locate(written, at)) is None:
        raise FindingError(sources.diagnostics.findings.pop())
    return name


def _read_imported(path: Path, name: str) -> Imported:
    try:
        return Imported.model_validate_json(read_text(path, name, [], limit=FILE_BYTES))
    except ValidationError:
        hint = "restore it; it is not meant to be edited"
        raise FindingError(
            malformed_file("this is not what `import` wrote", Source(name), hint=hint)
        ) from None


def hex_maps(contents: Contents) -> dict[str, tuple[Board, dict[str, Any]]]:
    """Each map of a module that has hexes, with its board and its keys in game.yaml."""
    found = {}
    for window in contents.module.maps:
        if (hexes := hex_board(window)) and cell(window.name) not in found and (keys := map_keys(*hexes)):
            found[cell(window.name)] = hexes[0], keys
    return found


@dataclass
class OpenBase:
    sources: SourceFiles
    file: str
    contents: Contents
    boards: dict[str, Board] = field(default_factory=dict)
    copies: dict[str, str] = field(default_factory=dict)
    units: BaseUnits = field(init=False)

    @property
    def imported(self) -> Imported:
        return self.contents.imported

    def fill_in_maps(self, tree: Entries) -> None:
        """A grid that game.yaml leaves out, or has as it was imported, follows the base."""
        at = tree["base"].source
        maps = tree.get("maps") or entries((), at)
        if not isinstance(maps, Entries):
            return
        tree["maps"] = maps
        windows = {cell(window.name): window for window in reversed(self.contents.module.maps)}
        for name, (board, keys) in hex_maps(self.contents).items():
            self.boards[name] = board
            own = maps[name] = maps.get(name) or entries((), at)
            old = self.imported.maps.get(name, {})
            if isinstance(own, Entries) and own.get("grid") in (None, old.get("grid")):
                own["grid"] = _node(keys["grid"], own.source)
                if own.get("missing") in (None, old.get("missing")):
                    own["missing"] = _node(keys.get("missing", []), own.source)
        for name in [name for name in maps if name not in self.boards]:
            if name in windows and (boards := windows[name].layout().boards):
                self.boards[name] = boards[0]
            else:
                message = f"the base has no map '{name}'"
                raise FindingError(invalid_base(message, maps[name].source, hint=did_you_mean(name, windows)))

    def follow_zones(self, tree: Entries) -> None:
        """A region that is as it was imported has the outline that its zone has now."""
        if not isinstance(regions := tree.get("regions"), Entries):
            return
        for name, old in self.imported.regions.items():
            own, board = regions.get(name), self.boards.get(old.get("map", ""))
            if (
                board
                and isinstance(own, Entries)
                and own.get("polygon") == _node(old.get("polygon"), own.source)
            ):
                zones = [zone for zone in outlined_zones(board) if cell(zone.name) == name]
                if len(zones) == 1:
                    own["polygon"] = _node([list(point) for point in zones[0].polygon], own.source)

    def sized(self, map: GameMap) -> GameMap:
        board = self.boards[map.name]
        return replace(map, size=board.size) if board.sized else map

    def unit_rows(self, listed: Mapping[str, UnitRow], pictures: Pictures) -> dict[str, UnitRow]:
        self.units = BaseUnits(self.sources, self.contents, pictures)
        return self.units.rows(listed)

    def setups(self, plain: Setups) -> BaseSetups:
        boards = {name: board.name for name, board in self.boards.items()}
        names = PieceNames(self.sources, plain.units, self.units.stock, plain.unit_names.whole)
        return BaseSetups(
            **vars(replace(plain, unit_names=names)),
            contents=self.contents,
            stock=self.units.stock,
            boards=boards,
            copies=self.copies,
        )

    def resolved(self, spec: GameSpec, units: Mapping[str, Unit]) -> Base:
        """Saved games know a module by its name, so it keeps the base's unless an import's is changed."""
        is_extension = self.contents.module.is_extension
        if is_extension and (
            len(units) > len(self.units.stock) or not all(map(self.contents.setup, spec.scenarios))
        ):
            self.sources.diagnostics.report(
                invalid_base("pieces and scenarios cannot be added to an extension", spec.at("base"))
            )
        renamed = self.imported.name is not None and not same(spec.name, self.imported.name)
        versioned = "version" in spec.model_fields_set and spec.version != self.imported.version
        module = self.contents.module
        for key, changed, base in (("name", renamed, module.name), ("version", versioned, module.version)):
            was, now = getattr(self.imported, key), getattr(spec, key)
            if changed and was and cell(base) not in (was, now, ""):
                message = f"the {key} was '{was}'; it is '{now}' here, and '{base}' in the base"
                self.sources.diagnostics.report(base_conflict(message, spec.at(key), hint=CONFLICT_HINT))
        return Base(
            file=self.file,
            is_extension=is_extension,
            imported=self.imported,
            slots={id: stock.key for id, stock in self.units.stock.items()},
            edits=self.units.edits,
            copies=self.copies,
            refreshed=tuple(c.get("file") for c in map(self.contents.component, spec.scenarios) if c),
            prototypes=tuple(self.contents.module.prototypes),
            boards={name: board.name for name, board in self.boards.items()},
            name=spec.name if renamed and not is_extension else None,
            version=spec.version if versioned else None,
        )


def _node(value: Any, at: Source) -> Node:
    if isinstance(value, dict):
        return entries(((key, _node(item, at)) for key, item in value.items()), at)
    return items((_node(item, at) for item in value), at) if isinstance(value, list) else text(str(value), at)
