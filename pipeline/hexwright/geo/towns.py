"""Points into places, each in a hex on land."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.board.grid import Grid
from hexwright.board.lattice import Point
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.words import fold
from hexwright.geo.features import GeoFeature, unusable_feature
from hexwright.geo.frame import GeoFrame
from hexwright.geo.ground import LAND_SHARE
from hexwright.geo.shapes import Dimension
from hexwright.model.maps import RANKS


@check("crowded-hex", "note", Input.SCAN)
def crowded_hex() -> None:
    """Two places fall in one hex.

    Both are in the table, the greater first. Delete one or move it to the next hex, or hexify again with
    smaller hexes or fewer places.

    Example:
      - $ hexwright map hexify --km 40 --bounds 18 47 20 48 --places places.geojson -o map
      + $ hexwright map hexify --km 2 --bounds 18 47 20 48 --places places.geojson -o map
        == places.geojson
        {"properties": {"name": "Buda"}, "geometry": {"type": "Point", "coordinates": [19.03, 47.50]}}
        {"properties": {"name": "Pest"}, "geometry": {"type": "Point", "coordinates": [19.08, 47.50]}}
    """


@check("renamed-place", "note", Input.SCAN)
def renamed_place() -> None:
    """Two places have the same name, so the lesser has its hex added to it.

    Set-ups and regions find a place by its name. Give it a better one in the table.

    Example:
        $ hexwright map hexify --km 100 --bounds -6 47 25 54 --places places.geojson -o map
        == places.geojson
        {"properties": {"name": "Brest"}, "geometry": {"type": "Point", "coordinates": [-4.5, 48.4]}}
      - {"properties": {"name": "Brest"}, "geometry": {"type": "Point", "coordinates": [23.7, 52.1]}}
      + {"properties": {"name": "Brest-Litovsk"}, "geometry": {"type": "Point", "coordinates": [23.7, 52.1]}}
    """


# A town makes its hex land if this share of it is dry. With less, the town moves to a neighbour.
_PORT_SHARE = 0.2
# In hexes: the farthest that it moves.
_FARTHEST_MOVE = 1
_CITY_POPULATION = 250_000


class SurveyedTown(NamedTuple):
    name: str
    hex: str
    rank: str
    point: Point  # where it truly is, which may be outside its hex
    at: Source


def place_towns(
    frame: GeoFrame, features: list[GeoFeature], dry_shares: Mapping[str, float], diagnostics: Diagnostics
) -> list[SurveyedTown]:
    """The towns that are on the map, the greatest first.

    Of two with one name, the lesser has its hex added to it. That is reported, as are two in one hex.
    """
    by_name: dict[str, SurveyedTown] = {}
    greatest_in: dict[str, SurveyedTown] = {}
    for feature in sorted(features, key=_order_by_greatness):
        town = _place_town(frame, feature, dry_shares, diagnostics)
        if town is None:
            continue

        if namesake := by_name.get(fold(town.name)):
            longer_name = f"{town.name} ({town.hex})"
            if namesake.hex == town.hex or fold(longer_name) in by_name:
                continue  # The data has one town twice.
            diagnostics.report(_describe_namesakes(town, namesake))
            town = town._replace(name=longer_name)
        by_name[fold(town.name)] = town

        greatest = greatest_in.setdefault(town.hex, town)
        if greatest is not town:
            diagnostics.report(_describe_crowding(town, greatest))
    return list(by_name.values())


def _describe_namesakes(town: SurveyedTown, namesake: SurveyedTown) -> Finding:
    return renamed_place(
        "there is a {place} at {other_hex}, and one at {hex}",
        town.at,
        place=town.name,
        hex=town.hex,
        other_hex=namesake.hex,
    )


def _describe_crowding(town: SurveyedTown, greater: SurveyedTown) -> Finding:
    return crowded_hex(
        "{place} shares {hex} with {other_place}",
        town.at,
        related=[(greater.at, f"{greater.name} is here")],
        place=town.name,
        hex=town.hex,
        other_place=greater.name,
    )


def _place_town(
    frame: GeoFrame, feature: GeoFeature, dry_shares: Mapping[str, float], diagnostics: Diagnostics
) -> SurveyedTown | None:
    """The feature as a town. None if it is off the map or, with a report, has no name or is in the sea."""
    points = frame.project(feature.geometry, Dimension.POINTS)
    if not points:
        return None
    (point,) = points[0].coords
    hex = frame.grid.label_at(*point)
    if hex is None:
        return None
    if feature.name is None:
        diagnostics.report(unusable_feature("the place at {hex} has no name", feature.at, hex=hex))
        return None
    ashore = _move_ashore(frame.grid, hex, point, dry_shares)
    if ashore is None:
        diagnostics.report(
            unusable_feature("{place} is in the sea, at {hex}", feature.at, place=feature.name, hex=hex)
        )
        return None
    return SurveyedTown(feature.name, ashore, _choose_rank(feature), point, feature.at)


def _move_ashore(grid: Grid, hex: str, point: Point, dry_shares: Mapping[str, float]) -> str | None:
    """The hex for a town at `point`, or None if there is no land there."""
    if dry_shares[hex] >= _PORT_SHARE:
        return hex
    # A port whose hex is nearly all sea moves inland.
    inland = [label for label in grid.neighbors[hex] if dry_shares[label] >= LAND_SHARE]
    if inland:
        distance, nearest = min((math.dist(grid.center(label), point), label) for label in inland)
        if distance < _FARTHEST_MOVE:
            return nearest
    # The town of a small island keeps its hex.
    return hex if dry_shares[hex] > 0 else None


def _order_by_greatness(feature: GeoFeature) -> tuple[int, float]:
    """A sort key: capitals, then cities, then towns, and in each rank the most populous first."""
    return RANKS.index(_choose_rank(feature)), -_get_population(feature)


def _choose_rank(feature: GeoFeature) -> str:
    """Capital, city or town: as stated, or else by Natural Earth's or OpenStreetMap's properties."""
    stated = feature.get_text("rank").lower()
    if stated in RANKS:
        return stated
    if feature.get_text("adm0cap", "capital").lower() in ("1", "yes", "true"):
        return "capital"
    if _get_population(feature) >= _CITY_POPULATION or feature.get_text("place") == "city":
        return "city"
    return "town"


def _get_population(feature: GeoFeature) -> float:
    return feature.get_number("population", "pop_max", "pop") or 0
