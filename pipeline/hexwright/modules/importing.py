"""A module as the files of a game folder that builds on it."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import yaml
from rapidfuzz.distance import OSA

from hexwright.export.schemas import game_schema
from hexwright.files import csv_bytes, usable_name
from hexwright.model.base_module import AT_START, Imported, ImportedPlacement, ImportedUnit
from hexwright.model.game_spec import FORMAT
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import GameMap
from hexwright.model.rows import UnitRow
from hexwright.modules.contents import Contents, Setup, Stock, cell
from hexwright.modules.grids import outlined_zones
from hexwright.modules.ground import Ground
from hexwright.modules.merging import guarded
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.resolve.base import hex_maps, stamp_of
from hexwright.resolve.base.units import PROPERTY
from hexwright.resolve.grids import resolve_grid
from hexwright.vassal.boards import Board
from hexwright.vassal.states import definition

BASELINE, RECORD = "baseline.json", "imported.json"
_SETUP_COLUMNS = ("unit", "map", "hex", "x", "y")
_HEADING = """\
# yaml-language-server: $schema=game.schema.json
# Go on editing the base in VASSAL's editor, and change the tables as you wish: a build takes from the
# tables only what you have changed in them.
"""


class Import(NamedTuple):
    files: dict[str, bytes]
    summary: list[str]  # what is in the tables
    left_out: list[str]


def imported_game(contents: Contents, base_file: str) -> Import:
    module, found = contents.module, hex_maps(contents)
    ids = dict(_unit_ids(contents))
    maps = {name: _game_map(name, keys) for name, (_, keys) in found.items()}
    boards = {name: board.name for name, (board, _) in found.items()}
    setups = {name: setup for name in (AT_START, *contents.predefined) if (setup := contents.setup(name))}
    record = Imported(
        name=cell(module.name) or "Module",
        version=cell(module.version) or "0",
        stamp=stamp_of(module.archive),
        maps={name: keys for name, (_, keys) in found.items()},
        regions=dict(_regions(found, maps)),
        units=_units(contents, ids),
        setups={name: _placements(s, ids, Ground(s.layouts, maps, boards)) for name, s in setups.items()},
        files={name: setup.component.get("file") for name, setup in setups.items() if setup.component},
    )
    summary = [
        f"{len(record.units):,} pieces",
        *(f"{name}: {len(map.grid.cells):,} hexes" for name, map in maps.items()),
        *(f"{name}: {len(setup.pieces):,} placed" for name, setup in setups.items()),
    ]
    left_out = [*_left_out_of_setups(contents, setups), *_left_out(contents, maps, len(record.regions))]
    return Import(_files(record, base_file), summary, left_out)


def _placements(setup: Setup, ids: Mapping[str, str], ground: Ground) -> dict[str, ImportedPlacement]:
    return {
        ref: ImportedPlacement(
            cells={"unit": ids[p.stock.key]} | ground.cells(p.position), position=p.position
        )
        for ref, p in setup.pieces.items()
    }


def _files(record: Imported, base_file: str) -> dict[str, bytes]:
    files, scenarios = {"units.csv": _units_table(record.units)}, {}
    for name, table in record.setups.items():
        file = _unused(f"setups/{usable_name(name, 'setup')}", files, ".csv")
        rows = ([*(guarded(row.cells.get(c)) for c in _SETUP_COLUMNS), ref] for ref, row in table.items())
        files[file], scenarios[name] = csv_bytes([[*_SETUP_COLUMNS, "ref"], *rows]), {"setup": file}
    game = {
        "format": FORMAT,
        "id": usable_name(record.name or ""),
        "name": record.name,
        "version": record.version,
        "base": {"file": base_file, "imported": RECORD},
        "baseline": BASELINE,
        "maps": record.maps,
        "regions": record.regions,
        "units": "units.csv",
        "scenarios": scenarios,
    }
    keys = {key: value for key, value in game.items() if value}
    text = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    return files | {
        "game.yaml": (_HEADING + text).encode(),
        "game.schema.json": game_schema().encode(),
        RECORD: json.dumps(record.model_dump(), ensure_ascii=False, separators=(",", ":")).encode(),
    }


def _unused(stem: str, taken: Mapping[str, Any], suffix: str = "") -> str:
    names = (
        f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in range(1, len(taken) + 2)
    )
    return next(name for name in names if name not in taken)


def _unit_ids(contents: Contents) -> Iterator[tuple[str, str]]:
    """Made from names, beginning with a letter so that no spreadsheet takes one for a date."""
    taken: dict[str, None] = {}
    used: Counter[str] = Counter()
    for stock in sorted(contents.stock.values(), key=lambda stock: stock.stack is not None):
        words = "-".join(re.findall(r"[^\W_]+", stock.name.lower()))[:40].strip("-") or "piece"
        stem = words if words[0].isalpha() and guarded(words) == words else f"u-{words}"
        while (id := f"{stem}_{used[stem] + 1}" if used[stem] else stem) in taken:
            used[stem] += 1
        used[stem] += 1
        taken[id] = None
        yield stock.key, id


def _units(contents: Contents, ids: Mapping[str, str]) -> dict[str, ImportedUnit]:
    # Headings are told apart without regard to case, so of two such properties only the first is listed.
    spelt: dict[str, str] = {}

    def listed(stock: Stock) -> dict[str, str]:
        return {k: v for k, v in stock.properties.items() if spelt.setdefault(_folded(k), k) == k}

    return {
        ids[key]: ImportedUnit(
            key=key,
            piece=s.path,
            name=s.name,
            image=s.image,
            properties=listed(s),
            definition=definition(s.piece),
        )
        for key, s in contents.stock.items()
    }


def _folded(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def _units_table(units: Mapping[str, ImportedUnit]) -> bytes:
    names = list(dict.fromkeys(name for unit in units.values() for name in unit.properties))
    own = [_folded(key) for key in (*UnitRow.spellings(), *UnitRow.synonyms)]
    headings = [
        name
        if name[0].isalpha() and all(OSA.distance(_folded(name), key) > 2 for key in own)
        else PROPERTY + name
        for name in names
    ]
    rows = []
    for id, unit in units.items():
        gpid = unit.key.removeprefix("#")
        usable = gpid.isascii() and gpid.isdigit() and 0 < int(gpid) < FIRST_FREE_ID
        values = (guarded(unit.properties.get(name)) for name in names)
        rows.append(
            [id, guarded(unit.name), guarded(unit.image), unit.piece, gpid if usable else "", *values]
        )
    return csv_bytes([["id", "name", "image", "piece", "gpid", *headings], *rows])


def _game_map(name: str, keys: dict[str, Any]) -> GameMap:
    spec = MapSpec.model_validate(keys)
    grid, size, _ = resolve_grid(spec, {}, [])
    missing = (
        label for text in spec.missing for label in ([text] if text in grid.cells else grid.span(text) or ())
    )
    return GameMap(name, grid.without(missing), size, spec)


def _regions(
    found: Mapping[str, tuple[Board, Any]], maps: Mapping[str, GameMap]
) -> Iterator[tuple[str, Any]]:
    """The zones that hold hexes."""
    from hexwright.board.shapes import inside

    taken: dict[str, None] = {}
    for name, (board, _) in found.items():
        centers = {label: maps[name].grid.center(label) for label in maps[name].grid.cells}
        for zone in outlined_zones(board):
            if cell(zone.name) and inside(centers, zone.polygon):
                taken[region := _unused(cell(zone.name), taken)] = None
                yield region, {"map": name, "polygon": [list(point) for point in zone.polygon]}


def _left_out_of_setups(contents: Contents, setups: Mapping[str, Setup]) -> Iterator[str]:
    for name, setup in setups.items():
        yield from (f"{name}, pieces that {why}: {count:,}" for why, count in setup.left_out.items())
    if absent := [name for name in contents.predefined if name not in setups]:
        more = f"; and {len(absent) - 8} more" if absent[8:] else ""
        yield f"set-ups whose files are absent or cannot be read: {'; '.join(absent[:8])}{more}"


def _left_out(contents: Contents, maps: Mapping[str, GameMap], regions: int) -> Iterator[str]:
    module = contents.module
    cards = sum(slot.component.above("DrawPile") is not None for slot in module.slots)
    imageless = sum(
        cell(window.name) not in maps and any(b.grid and not b.sized for b in window.layout().boards)
        for window in module.maps
    )
    gridless = len(module.maps) - len(maps) - imageless
    counts = {
        "maps whose board image is absent, so that their hexes cannot be counted": imageless,
        "maps with no hex grid that labels can describe (set-ups name their locations)": gridless,
        "zones that hold no such hexes (set-ups can name them)": len(module.all("Zone")) - regions,
        "cards in decks": cards,
        "pieces that the engine cannot build": len(module.slots) - cards - len(contents.stock),
        "prototypes": len(module.prototypes),
    }
    yield from (f"{what}: {count:,}" for what, count in counts.items() if count > 0)
    yield "the traits of pieces, and every other component"
