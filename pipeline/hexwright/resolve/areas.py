"""The ways in which a region picks hexes from the map itself."""

from collections.abc import Iterator, Mapping, Set

from hexwright.board.lattice import Point
from hexwright.board.location import Location, Locations
from hexwright.board.walks import patches
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.maps import GameMap
from hexwright.model.region_spec import EnclosureSpec, RegionSpec
from hexwright.resolve.maps import not_adjacent
from hexwright.resolve.names import Names, unknown_feature
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.validate import invalid_value, missing_value


@check("open-enclosure", "error", Input.MAP)
def open_enclosure() -> None:
    """The hexsides round a region do not close.

    Both sides of the chain can be reached from the inside, so the region would spill over the whole map. A
    chain must form a loop, or run from one shore or edge of the map to another.
    """


def fixed_parts(
    sources: SourceFiles,
    spec: RegionSpec,
    map: str | None,
    maps: Mapping[str, GameMap],
    finder: PlaceFinder,
    terrain: Names,
    water: Set[str],
) -> Iterator[Locations]:
    """The hexes that each such key of the region selects."""
    chosen = [maps[map]] if map else list(maps.values())
    if spec.hexes is not None:
        yield frozenset(
            h for i, text in enumerate(spec.hexes) for h in finder.locations(text, spec.at("hexes", i), map)
        )
    if spec.terrain is not None:
        kinds = {terrain.find(text, spec.at, "terrain", i) for i, text in enumerate(spec.terrain)}
        yield frozenset(Location(m.name, h) for m in chosen for h, kind in m.terrain.items() if kind in kinds)
    if spec.polygon is not None:
        if len(chosen) > 1:
            sources.diagnostics.report(
                missing_value("a polygon in pixels needs its `map`", spec.at("polygon"))
            )
        yield frozenset(hex for m in chosen[:1] for hex in _inside(m, spec.polygon))
    if spec.lonlat is not None:
        if chosen and not any(m.projection for m in chosen):
            sources.diagnostics.report(
                missing_value("`lonlat` needs a map with a `projection`", spec.at("lonlat"))
            )
        yield frozenset(hex for m in chosen for hex in _inside(m, spec.lonlat, on_globe=True))
    if spec.enclosed is not None:
        yield _enclosed(sources, spec.enclosed, map, maps, finder, water)


def _inside(map: GameMap, ring: tuple[Point, ...], on_globe: bool = False) -> list[Location]:
    from hexwright.board.shapes import inside

    centers = [map.grid.center(label) for label in map.grid.cells]
    rings = [ring]
    if on_globe:
        if map.projection is None:
            return []
        centers = map.projection.to_lonlat(centers).tolist()
        # Across the 180th meridian, longitudes are written on to 190 or back to -190.
        turns = {-360 if lon > 180 else 360 for lon, _ in ring if abs(lon) > 180}
        rings += [tuple((lon + turn, lat) for lon, lat in ring) for turn in turns]
    points = dict(zip(map.grid.cells, centers, strict=True))
    return [Location(map.name, label) for one in rings for label in inside(points, one)]


def _enclosed(
    sources: SourceFiles,
    spec: EnclosureSpec,
    map_name: str | None,
    maps: Mapping[str, GameMap],
    finder: PlaceFinder,
    water: Set[str],
) -> Locations:
    before = len(sources.diagnostics.findings)
    seed = finder.location(spec.around, spec.at("around"), map_name)
    if seed is None or not seed.map:
        return frozenset()
    map = maps[seed.map]
    listed = list(_chain(sources, spec, map, finder))
    fence = {frozenset(pair) for pair in (*listed, *_along_features(sources, spec, map))}
    # A chain that ends at a shore is closed by the water.
    for barred in (frozenset[str](), water):
        reached = _flood(map, seed.label, fence, barred)
        # A river may end inside the region, but a hexside that is written out is meant as its boundary.
        leaks = [pair for pair in listed if reached.issuperset(pair)]
        beyond = (label for pair in fence if pair & reached for label in pair - reached)
        if not leaks and any(map.terrain.get(label) not in barred for label in beyond):
            break
    else:
        if len(sources.diagnostics.findings) == before:
            where = f": both sides of {'/'.join(leaks[0])} are inside" if leaks else ""
            marked = [Location(map.name, label) for pair in leaks for label in pair]
            sources.diagnostics.report(
                open_enclosure(f"these hexsides enclose nothing{where}", spec.at(), hexes=marked)
            )
    return frozenset(Location(map.name, label) for label in reached)


def _flood(map: GameMap, start: str, fence: Set[frozenset[str]], barred: Set[str]) -> set[str]:
    """`barred` is kinds of terrain."""

    def onward(here: str) -> list[str]:
        unfenced = (there for there in map.grid.around(here) if frozenset((here, there)) not in fence)
        return [there for there in unfenced if map.terrain.get(there) not in barred]

    return set(next(patches([start, *map.grid.cells], onward)))


def _chain(
    sources: SourceFiles, spec: EnclosureSpec, map: GameMap, finder: PlaceFinder
) -> Iterator[tuple[str, str]]:
    for i, text in enumerate(spec.hexsides):
        at, parts = spec.at("hexsides", i), text.split("/")
        if len(parts) not in (2, 4):
            sources.diagnostics.report(
                invalid_value(f"the hexside '{text}' should be two hexes, as in 0601/0701", at)
            )
            continue
        halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        a, b = (finder.location("/".join(half).strip(), at, map.name) for half in halves)
        if a and b and a.map and b.label in map.grid.around(a.label):
            yield a.label, b.label
        elif a and b:
            sources.diagnostics.report(not_adjacent(f"{a.label} and {b.label} do not touch", at))


def _along_features(sources: SourceFiles, spec: EnclosureSpec, map: GameMap) -> Iterator[tuple[str, str]]:
    for i, text in enumerate(spec.features):
        sides = [(s.a, s.b) for s in map.hexsides if fold(text) in (fold(s.feature), fold(s.name or ""))]
        if not sides:
            known = dict.fromkeys(name for s in map.hexsides for name in (s.feature, s.name) if name)
            message = f"no hexside of this map has '{text}'"
            sources.diagnostics.report(
                unknown_feature(message, spec.at("features", i), hint=did_you_mean(text, known))
            )
        yield from sides
