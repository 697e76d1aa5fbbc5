"""The files of an imported game."""

import json
from collections.abc import Mapping

import yaml
from rapidfuzz.distance import OSA

from hexwright.export.importing.record import find_unused_name, fold_heading
from hexwright.export.importing.spaces import write_spaces
from hexwright.export.schemas import write_game_schema
from hexwright.files import encode_csv, make_file_name
from hexwright.formats.baseline import write_baseline_text
from hexwright.model.base_module import PROPERTY, Imported, ImportedPlacement, ImportedUnit
from hexwright.model.game_spec import FORMAT
from hexwright.model.maps import GameMap
from hexwright.model.rows import UnitRow
from hexwright.modules.cells import protect
from hexwright.modules.piece_ids import FIRST_FREE_ID
from hexwright.resolve.base.grids import YamlKeys

BASELINE = "baseline.json"
_RECORD, _UNITS = "imported.json", "units.csv"
_SETUP_COLUMNS = ("unit", "map", "hex", "x", "y")
# A heading with no more slips than this from one of Hexwright's own would be reported as a misspelling.
_MOST_SLIPS = 2
_HEADING = """\
# yaml-language-server: $schema=game.schema.json
# Go on editing the base in VASSAL's editor, and change the tables as you wish: a build takes from the
# tables only what you have changed in them.
"""
# The keys of game.yaml's `base` that name modules.
BaseFiles = Mapping[str, str]


def make_game_files(record: Imported, maps: Mapping[str, GameMap], base: BaseFiles) -> dict[str, bytes]:
    """The content of each file but the base, by its name."""
    files = {_UNITS: _write_units(record.units)}
    for name in record.spaces:
        files[record.maps[name]["spaces"]] = write_spaces(maps[name].spaces)
    setup_files = {}
    for name, table in record.setups.items():
        file = setup_files[name] = find_unused_name(f"setups/{make_file_name(name, 'setup')}", files, ".csv")
        files[file] = _write_setup(table)
    return files | {
        "game.yaml": _write_game(record, base, setup_files),
        "game.schema.json": write_game_schema().encode(),
        _RECORD: json.dumps(record.model_dump(), ensure_ascii=False, separators=(",", ":")).encode(),
        BASELINE: write_baseline_text(()).encode(),
    }


def _write_game(record: Imported, base: BaseFiles, setup_files: Mapping[str, str]) -> bytes:
    game = {
        "format": FORMAT,
        "id": make_file_name(record.name or ""),
        "name": record.name,
        "version": record.version,
        "base": {**base, "imported": _RECORD},
        "baseline": BASELINE,
        "maps": {name: _write_map(keys) for name, keys in record.maps.items()},
        "regions": record.regions,
        "boxes": record.boxes,
        "units": _UNITS,
        "scenarios": {name: {"setup": file} for name, file in setup_files.items()},
    }
    keys = {key: value for key, value in game.items() if value}
    text = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    return (_HEADING + text).encode()


def _write_map(keys: YamlKeys) -> YamlKeys:
    """A map's keys with its grid's figures as numbers, as the schema has them. The record has text."""
    if "grid" not in keys:
        return keys
    grid = dict(keys["grid"])
    for key in grid.keys() & {"columns", "rows"}:
        grid[key] = int(grid[key])
    if "anchors" in grid:
        grid["anchors"] = {label: list(map(float, pixel)) for label, pixel in grid["anchors"].items()}
    return keys | {"grid": grid}


def _write_setup(table: Mapping[str, ImportedPlacement]) -> bytes:
    rows: list[list[str | None]] = [[*_SETUP_COLUMNS, "ref"]]
    for ref, placement in table.items():
        cells = [protect(placement.cells.get(column)) for column in _SETUP_COLUMNS]
        rows.append([*cells, ref])
    return encode_csv(rows)


def _write_units(units: Mapping[str, ImportedUnit]) -> bytes:
    properties: dict[str, None] = {}
    for unit in units.values():
        properties |= dict.fromkeys(unit.properties)
    rows: list[list[str | None]] = [
        ["id", "name", "image", "piece", "gpid", *map(_choose_heading, properties)]
    ]
    for id, unit in units.items():
        values = [protect(unit.properties.get(name)) for name in properties]
        rows.append([id, protect(unit.name), protect(unit.image), unit.piece, _write_gpid(unit), *values])
    return encode_csv(rows)


def _choose_heading(property: str) -> str:
    """The heading of a property's column: its name, with a prefix if that could be misread."""
    if not property[0].isalpha():
        return PROPERTY + property
    for column in (*UnitRow.spellings(), *UnitRow.synonyms):
        if OSA.distance(fold_heading(property), fold_heading(column)) <= _MOST_SLIPS:
            return PROPERTY + property
    return property


def _write_gpid(unit: ImportedUnit) -> str:
    """A unit's gpid (VASSAL's id of its piece), or nothing if it has none that the column can take."""
    gpid = unit.key.removeprefix("#")
    is_usable = gpid.isascii() and gpid.isdigit() and 0 < int(gpid) < FIRST_FREE_ID
    return gpid if is_usable else ""
