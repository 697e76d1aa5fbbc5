"""A survey as map.yaml and the tables that it names."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path

from hexwright.files import csv_bytes, replacing
from hexwright.geo.hexify import Survey

FILES = ("map.yaml", "hexes.csv", "hexsides.csv", "places.csv")


def write_survey(survey: Survey, name: str, folder: Path) -> None:
    """All are drafted before any is replaced."""
    with contextlib.ExitStack() as drafts:
        for file, content in _contents(survey, name).items():
            drafts.enter_context(replacing(folder / file)).write_bytes(content)


def _contents(survey: Survey, name: str) -> Mapping[str, bytes]:
    contents = (
        _yaml(survey, name).encode(),
        csv_bytes([("hex", "terrain", "nation", "land"), *survey.hexes]),
        csv_bytes([("from", "to", "feature", "name"), *survey.edges, *survey.links]),
        csv_bytes([("name", "hex", "rank"), *(town[:3] for town in survey.towns)]),
    )
    return dict(zip(FILES, contents, strict=True))


def _yaml(survey: Survey, name: str) -> str:
    frame, projection = survey.frame, survey.frame.projection
    terrain = sorted({hex.terrain for hex in survey.hexes})
    features = {side.feature: "{kind: edge, move: 1}" for side in survey.edges}
    if "strait" in features:
        features["strait"] = "{kind: edge, move: 1, zoc: false}"
    features |= {side.feature: "{kind: link, move: 1}" for side in survey.links}
    sections = {
        "nations": dict.fromkeys(survey.nations, "{}"),
        "terrain": {
            kind: "{passable: false}" if kind in ("sea", "lake") else "{move: 1}" for kind in terrain
        },
        "features": features,
    }
    lines = ["# Name this file under `include` in game.yaml. Then edit it, and its tables, as you like."]
    for title, entries in sections.items():
        if entries:
            lines += ["", f"{title}:", *(f"  {_quoted(key)}: {value}" for key, value in entries.items())]
    size = f"columns: {frame.columns}, rows: {frame.rows}"
    top = "pointy" if frame.layout.lattice.pointy else "flat"
    lines += [
        "",
        "maps:",
        f"  {_quoted(name)}:",
        f"    grid: {{{size}, orientation: {top}, shifted: even}}",
        "    projection:",
        f"      crs: {_quoted(' '.join(projection.crs.split()))}",
        f"      km: {projection.km}",
        f"      origin: [{projection.origin[0]}, {projection.origin[1]}]",
        *(f"    {file.removesuffix('.csv')}: {file}" for file in FILES[1:]),
    ]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    plain = text.replace(" ", "").isalpha() and text.lower() not in ("null", "yes", "no", "true", "false")
    return text if plain else json.dumps(text, ensure_ascii=False)
