"""A surveyed map as map.yaml and the tables that it names."""

import json
from collections.abc import Mapping
from pathlib import Path

from hexwright.files import Guard, encode_csv, write_outputs
from hexwright.geo.frame import GeoFrame
from hexwright.geo.hexify import SurveyedMap

_TABLES = ("hexes", "hexsides", "places")  # each is a key of the map, and the name of a CSV file
FILES = ("map.yaml", *(f"{table}.csv" for table in _TABLES))

_HEADING = "# Name this file under `include` in game.yaml. Then edit it, and its tables, as you like."
_YAML_WORDS = ("null", "yes", "no", "true", "false")


def write_map(survey: SurveyedMap, name: str, folder: Path, guard: Guard) -> None:
    """Write map.yaml and its tables into `folder`. None replaces an old file until all are written."""
    places = [(town.name, town.hex, town.rank) for town in survey.towns]
    contents = {
        "map.yaml": _write_yaml(survey, name).encode(),
        "hexes.csv": encode_csv([("hex", "terrain", "nation", "land"), *survey.hexes]),
        "hexsides.csv": encode_csv([("from", "to", "feature", "name"), *survey.edges, *survey.links]),
        "places.csv": encode_csv([("name", "hex", "rank"), *places]),
    }
    write_outputs({folder / file: content for file, content in contents.items()}, guard)


def _write_yaml(survey: SurveyedMap, name: str) -> str:
    lines = [
        _HEADING,
        *_write_section("nations", dict.fromkeys(survey.nations, "{}")),
        *_write_section("terrain", _declare_terrain(survey)),
        *_write_section("features", _declare_features(survey)),
        *_write_maps(survey.frame, name),
    ]
    return "\n".join(lines) + "\n"


def _declare_terrain(survey: SurveyedMap) -> dict[str, str]:
    """For each terrain on the map, the YAML of a first definition for the user to edit."""
    declared = {}
    for terrain in sorted({hex.terrain for hex in survey.hexes}):
        declared[terrain] = "{passable: false}" if terrain in ("sea", "lake") else "{move: 1}"
    return declared


def _declare_features(survey: SurveyedMap) -> dict[str, str]:
    """For each hexside feature on the map, the YAML of a first definition for the user to edit."""
    declared = {}
    for edge in survey.edges:
        declared[edge.feature] = "{kind: edge, move: 1}"
    if "strait" in declared:
        declared["strait"] = "{kind: edge, move: 1, zoc: false}"
    for link in survey.links:
        declared[link.feature] = "{kind: link, move: 1}"
    return declared


def _write_section(title: str, entries: Mapping[str, str]) -> list[str]:
    if not entries:
        return []
    return ["", f"{title}:"] + [f"  {_quote(key)}: {value}" for key, value in entries.items()]


def _write_maps(frame: GeoFrame, name: str) -> list[str]:
    """The lines of the `maps` section: the grid, its projection, and the names of its tables."""
    projection = frame.projection
    orientation = "pointy" if frame.layout.lattice.pointy else "flat"
    size = f"columns: {frame.columns}, rows: {frame.rows}"
    lon, lat = projection.origin
    return [
        "",
        "maps:",
        f"  {_quote(name)}:",
        f"    grid: {{{size}, orientation: {orientation}, shifted: even}}",
        "    projection:",
        f"      crs: {_quote(' '.join(projection.crs.split()))}",
        f"      km: {projection.km}",
        f"      origin: [{lon}, {lat}]",
        *(f"    {table}: {table}.csv" for table in _TABLES),
    ]


def _quote(text: str) -> str:
    """The text as a YAML scalar, in quotes unless it is plain words."""
    if text.replace(" ", "").isalpha() and text.lower() not in _YAML_WORDS:
        return text
    return json.dumps(text, ensure_ascii=False)
