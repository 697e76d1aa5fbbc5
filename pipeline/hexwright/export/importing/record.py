"""All that a module's tables will hold."""

import re
from collections import Counter
from collections.abc import Collection, Container, Mapping

from hexwright.board.spaces import Spaces
from hexwright.export.importing.spaces import SpaceBoard, find_space_boards
from hexwright.files import make_file_name
from hexwright.formats.words import fold
from hexwright.limits import CORNERS
from hexwright.model.base_module import AT_START, Imported, ImportedPlacement, ImportedSpace, ImportedUnit
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import GameMap
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.cells import as_cell, protect
from hexwright.modules.contents import ModuleIndex, ModuleSetup
from hexwright.modules.stamp import read_stamp
from hexwright.resolve.base.grids import YamlKeys, find_hex_boards, list_outlined_zones
from hexwright.resolve.grids import resolve_grid
from hexwright.vassal.boards import MapBoard
from hexwright.vassal.states import digest_definition

# An id is typed by hand in set-ups.
_LONGEST_ID = 40


def record_module(index: ModuleIndex) -> tuple[Imported, dict[str, GameMap]]:
    """The record of an import, and the maps that it describes."""
    module = index.module
    hex_boards, space_boards = find_hex_boards(module), find_space_boards(module)
    map_keys = {name: hex_board.keys for name, hex_board in hex_boards.items()}
    maps = {name: _make_map(name, keys) for name, keys in map_keys.items()}
    for name, file in _name_space_files(space_boards).items():
        map_keys[name] = {"spaces": file}
        board, spaces, _boxes = space_boards[name]
        maps[name] = GameMap(name, spaces, board.size, MapSpec())
    boards = {name: found.board for name, found in hex_boards.items()}
    boards |= {name: found.board for name, found in space_boards.items()}
    board_names = {name: board.name for name, board in boards.items()}
    boxes = _record_boxes(space_boards)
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
        maps=map_keys,
        regions=_record_regions(boards, maps, boxes),
        spaces={name: _record_spaces(found.spaces) for name, found in space_boards.items()},
        boxes=boxes,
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


def _name_space_files(maps: Collection[str]) -> dict[str, str]:
    if len(maps) == 1:
        return dict.fromkeys(maps, "spaces.csv")
    files: dict[str, str] = {}
    for map in maps:
        files[map] = find_unused_name(f"spaces/{make_file_name(map, 'map')}", files.values(), ".csv")
    return files


def _record_spaces(board: Spaces) -> dict[str, ImportedSpace]:
    return {
        label: ImportedSpace(center=space.center, outline=space.outline)
        for label, space in board.spaces.items()
    }


def _record_boxes(space_boards: Mapping[str, SpaceBoard]) -> dict[str, YamlKeys]:
    """A box's keys for game.yaml, by its name. Of several with one name, only the first is listed."""
    boxes: dict[str, YamlKeys] = {}
    taken = set()
    for map, found in space_boards.items():
        for box in found.boxes:
            if fold(box.label) not in taken and len(box.outline or ()) <= CORNERS.most:
                taken.add(fold(box.label))
                boxes[box.label] = {"map": map, "polygon": [list(point) for point in box.outline or ()]}
    return boxes


def _record_regions(
    boards: Mapping[str, MapBoard], maps: Mapping[str, GameMap], boxes: Container[str]
) -> dict[str, YamlKeys]:
    """A region's keys for game.yaml, by its name, for each named zone that holds hexes or other spaces."""
    from hexwright.board.shapes import inside

    regions: dict[str, YamlKeys] = {}
    for map, board in boards.items():
        centers = {label: maps[map].board.center(label) for label in maps[map].board}
        for zone in list_outlined_zones(board):
            name = as_cell(zone.name)
            is_listed = not maps[map].has_hexes and (name in centers or name in boxes)
            if name and not is_listed and inside(centers, zone.polygon):
                polygon = [list(point) for point in zone.polygon]
                regions[find_unused_name(name, regions)] = {"map": map, "polygon": polygon}
    return regions
