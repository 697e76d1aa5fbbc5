"""Points into places, each in a hex on land."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.board.lattice import Point
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.words import fold
from hexwright.geo.frame import Frame
from hexwright.geo.geojson import Feature, unusable_feature


@check("crowded-hex", "note", Input.SCAN)
def crowded_hex() -> None:
    """Two places fall in one hex.

    Both are in the table, the greater first. Delete one or move it to the next hex, or hexify again with
    smaller hexes or fewer places.
    """


@check("renamed-place", "note", Input.SCAN)
def renamed_place() -> None:
    """Two places have the same name, so the lesser has its hex added to it.

    Set-ups and regions find a place by its name. Give it a better one in the table.
    """


LAND_SHARE = 0.4  # A hex with this much land can be entered, as is usual in wargames.
_PORT_SHARE = 0.2
_RANKS = ("capital", "city", "town")
_POPULATION = ("population", "pop_max", "pop")


class Town(NamedTuple):
    name: str
    hex: str
    rank: str
    point: Point


def towns(
    frame: Frame, features: list[Feature], land: Mapping[str, float], findings: list[Finding]
) -> list[Town]:
    """The greatest first. `land` is each hex's share of it."""
    found: dict[str, Town] = {}
    first: dict[str, tuple[Town, Feature]] = {}
    for feature in sorted(features, key=lambda f: (_RANKS.index(_rank(f)), -(f.number(*_POPULATION) or 0))):
        point = next((part.coords[0] for part in frame.project(feature.geometry, 0)), None)
        if point is None or (hex := frame.grid.label_at(*point)) is None:
            continue
        name, ashore = feature.first("name"), _ashore(frame, hex, point, land)
        if name is None or ashore is None:
            problem = f"{name} is in the sea, at {hex}" if name else f"the place at {hex} has no name"
            findings.append(unusable_feature(problem, feature.at))
            continue
        if twin := found.get(fold(name)):
            if twin.hex == ashore or fold(f"{name} ({ashore})") in found:
                continue
            findings.append(
                renamed_place(f"there is a {name} at {twin.hex}, and one at {ashore}", feature.at)
            )
            name = f"{name} ({ashore})"
        town = found[fold(name)] = Town(name, ashore, _rank(feature), point)
        greater, other = first.setdefault(ashore, (town, feature))
        if greater is not town:
            message = f"{name} shares {ashore} with {greater.name}"
            findings.append(crowded_hex(message, feature.at, related=[(other.at, f"{greater.name} is here")]))
    return list(found.values())


def _rank(feature: Feature) -> str:
    stated = (feature.first("rank") or "").lower()
    if stated in _RANKS:
        return stated
    if (feature.first("adm0cap", "capital") or "").lower() in ("1", "yes", "true"):
        return "capital"
    large = (feature.number(*_POPULATION) or 0) >= 250_000
    return "city" if large or feature.first("place") == "city" else "town"


def _ashore(frame: Frame, hex: str, point: Point, land: Mapping[str, float]) -> str | None:
    """A port whose hex is nearly all sea moves inland. An island's town keeps its hex."""
    if land[hex] >= _PORT_SHARE:
        return hex
    near = (
        (math.dist(frame.grid.center(h), point), h)
        for h in frame.grid.neighbors[hex]
        if land[h] >= LAND_SHARE
    )
    distance, inland = min(near, default=(math.inf, hex))
    return inland if distance < 1 else hex if land[hex] else None
