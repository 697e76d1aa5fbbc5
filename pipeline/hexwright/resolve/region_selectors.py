"""The keys by which a region picks hexes from the map itself. They give the same on every turn."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from hexwright.board.lattice import Point
from hexwright.board.location import Location, Locations
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.maps import GameMap, Link, split_terrain
from hexwright.model.region_spec import EnclosureSpec, RegionSpec
from hexwright.resolve.enclosures import find_enclosed
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.validate import missing_value

_DEGREES_ROUND = 360


@dataclass
class RegionSelectors:
    diagnostics: Diagnostics
    maps: Mapping[str, GameMap]
    links: Sequence[Link]
    finder: PlaceFinder
    terrain_names: DefinedNames
    water: Set[str]  # the kinds of terrain that are water

    def select(self, spec: RegionSpec, map_name: str | None) -> Iterator[Locations]:
        """The hexes that each of these keys selects, if the region has it."""
        maps = (
            [self.maps[map_name]] if map_name else [map for map in self.maps.values() if not map.is_gridless]
        )
        if spec.hexes is not None:
            yield self._select_listed(spec, spec.hexes, map_name)
        if spec.terrain is not None:
            yield _select_terrain(maps, self.terrain_names.find_each(spec.terrain, spec.at, "terrain"))
        if spec.polygon is not None:
            if len(maps) > 1:
                self.diagnostics.report(
                    missing_value("a polygon in pixels needs its `map`", spec.at("polygon"))
                )
            yield frozenset().union(*(_select_in_pixel_polygon(map, spec.polygon) for map in maps[:1]))
        if spec.lonlat is not None:
            if maps and not any(map.projection for map in maps):
                at = spec.at("lonlat")
                self.diagnostics.report(missing_value("`lonlat` needs a map with a `projection`", at))
            yield frozenset().union(*(_select_in_polygon_on_globe(map, spec.lonlat) for map in maps))
        if spec.enclosed is not None:
            yield self._select_enclosed(spec.enclosed, map_name)

    def _select_listed(self, spec: RegionSpec, texts: Sequence[str], map_name: str | None) -> Locations:
        locations: set[Location] = set()
        for index, text in enumerate(texts):
            locations.update(self.finder.locations(text, spec.at("hexes", index), map_name))
        return frozenset(locations)

    def _select_enclosed(self, spec: EnclosureSpec, map_name: str | None) -> Locations:
        inside = self.finder.location(spec.around, spec.at("around"), map_name)
        if inside is None or not inside.is_on_map:
            return frozenset()
        map = self.maps[inside.map]
        return find_enclosed(self.diagnostics, spec, map, self.links, inside.label, self.finder, self.water)


def _select_terrain(maps: Sequence[GameMap], kinds: Sequence[str]) -> Locations:
    """The hexes that have any of these kinds, alone or in a mix."""
    hexes: set[Location] = set()
    for map in maps:
        wanted = set(kinds)
        for name in set(map.terrain.values()):
            if any(part in kinds for part in split_terrain(name)):
                wanted.add(name)
        hexes.update(Location(map.name, label) for label, name in map.terrain.items() if name in wanted)
    return frozenset(hexes)


def _select_in_pixel_polygon(map: GameMap, ring: Sequence[Point]) -> set[Location]:
    from hexwright.board.shapes import inside

    centers = {label: map.board.center(label) for label in map.board}
    return {Location(map.name, label) for label in inside(centers, ring)}


def _select_in_polygon_on_globe(map: GameMap, ring: Sequence[Point]) -> set[Location]:
    from hexwright.board.shapes import inside

    if map.projection is None:
        return set()
    centers = map.centers_on_globe
    # Across the 180th meridian, longitudes are written on to 190 or back to -190.
    shifts = {0}
    for lon, _ in ring:
        if abs(lon) > _DEGREES_ROUND / 2:
            shifts.add(-_DEGREES_ROUND if lon > 0 else _DEGREES_ROUND)
    labels: set[str] = set()
    for shift in shifts:
        labels |= inside(centers, [(lon + shift, lat) for lon, lat in ring])
    return {Location(map.name, label) for label in labels}
