"""All that a module's tables will hold."""

import re
from collections import Counter
from collections.abc import Container, Mapping

from hexwright.model.base_module import AT_START, Imported, ImportedPlacement, ImportedUnit
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import GameMap
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.cells import as_cell, protect
from hexwright.modules.contents import ModuleIndex, ModuleSetup
from hexwright.modules.stamp import read_stamp
from hexwright.resolve.base.grids import HexBoard, YamlKeys, find_hex_boards, list_outlined_zones
from hexwright.resolve.grids import resolve_grid
from hexwright.vassal.states import digest_definition

# An id is typed by hand in set-ups.
_LONGEST_ID = 40


def record_module(index: ModuleIndex) -> tuple[Imported, dict[str, GameMap]]:
    """The record of an import, and the hex maps that it describes."""
    module = index.module
    hex_boards = find_hex_boards(module)
    maps = {name: _make_map(name, hex_board.keys) for name, hex_board in hex_boards.items()}
    board_names = {name: hex_board.board.name for name, hex_board in hex_boards.items()}
    unit_ids = _choose_unit_ids(index)
    setups, files = {}, {}
    for name in (AT_START, *index.predefined):
        if setup := index.find_setup(name):
            setups[name] = _record_placements(setup, unit_ids, BaseMaps(setup.layouts, maps, board_names))
            if setup.component:
                files[name] = setup.component.get("file")
    record = Imported(
        name=as_cell(module.name) or "Module",
        version=as_cell(module.version) or "0",
        stamp=read_stamp(module.archive),
        maps={name: hex_board.keys for name, hex_board in hex_boards.items()},
        regions=_record_regions(hex_boards, maps),
        units=_record_units(index, unit_ids),
        setups=setups,
        files=files,
    )
    return record, maps


def find_unused_name(stem: str, taken: Container[str], suffix: str = "") -> str:
    """The name with its suffix, and a number before that if it is taken."""
    name, number = stem + suffix, 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name


def fold_heading(heading: str) -> str:
    """A heading as a table's reader tells it from others: by its letters and digits, in any case."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def _make_map(name: str, keys: YamlKeys) -> GameMap:
    """The map that these keys of game.yaml describe, less its missing hexes."""
    spec = MapSpec.model_validate(keys)
    geometry = resolve_grid(spec, {}, [])
    missing: list[str] = []
    for text in spec.missing:
        if text in geometry.grid.cells:
            missing.append(text)
        else:
            missing += geometry.grid.span(text) or ()
    return GameMap(name, geometry.grid.without(missing), geometry.size, spec)


def _choose_unit_ids(index: ModuleIndex) -> dict[str, str]:
    """An id for each piece, by its key. Pieces of one name are numbered."""
    ids: dict[str, str] = {}
    taken: set[str] = set()
    uses: Counter[str] = Counter()
    for piece in index.list_palette_first():
        id = stem = _make_id_stem(piece.name)
        while id in taken:
            uses[stem] += 1
            id = f"{stem}_{uses[stem] + 1}"
        taken.add(id)
        ids[piece.key] = id
    return ids


def _make_id_stem(name: str) -> str:
    """The words of a name, beginning with a letter so that no spreadsheet takes them for a date."""
    words = re.findall(r"[^\W_]+", name.lower())
    stem = "-".join(words)[:_LONGEST_ID].strip("-") or "piece"
    is_safe = stem[0].isalpha() and protect(stem) == stem
    return stem if is_safe else f"u-{stem}"


def _record_units(index: ModuleIndex, unit_ids: Mapping[str, str]) -> dict[str, ImportedUnit]:
    units = {}
    first_spellings: dict[str, str] = {}
    for key, piece in index.slot_pieces.items():
        properties = {}
        for name, value in piece.properties.items():
            # Of two properties that would be one heading, only the first is listed.
            if first_spellings.setdefault(fold_heading(name), name) == name:
                properties[name] = value
        units[unit_ids[key]] = ImportedUnit(
            key=key,
            piece=piece.path,
            name=piece.name,
            image=piece.image,
            properties=properties,
            definition=digest_definition(piece.piece),
        )
    return units


def _record_placements(
    setup: ModuleSetup, unit_ids: Mapping[str, str], maps: BaseMaps
) -> dict[str, ImportedPlacement]:
    placements = {}
    for ref, placed in setup.pieces.items():
        cells = {"unit": unit_ids[placed.slot_piece.key]} | maps.write_cells(placed.position)
        placements[ref] = ImportedPlacement(cells=cells, position=placed.position)
    return placements


def _record_regions(hex_boards: Mapping[str, HexBoard], maps: Mapping[str, GameMap]) -> dict[str, YamlKeys]:
    """A region's keys for game.yaml, by its name, for each named zone that holds the centre of a hex."""
    from hexwright.board.shapes import inside

    regions: dict[str, YamlKeys] = {}
    for map, hex_board in hex_boards.items():
        grid = maps[map].grid
        centers = {label: grid.center(label) for label in grid}
        for zone in list_outlined_zones(hex_board.board):
            if as_cell(zone.name) and inside(centers, zone.polygon):
                name = find_unused_name(as_cell(zone.name), regions)
                regions[name] = {"map": map, "polygon": [list(point) for point in zone.polygon]}
    return regions
