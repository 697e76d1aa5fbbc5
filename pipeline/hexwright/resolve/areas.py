"""The ways in which a region picks hexes from the map itself."""

from collections.abc import Iterator, Mapping, Set

from hexwright.findings import define_check, did_you_mean
from hexwright.hexes.lattice import Point
from hexwright.hexes.network import Hex
from hexwright.hexes.walks import patches
from hexwright.model.game import GameMap, Hexes
from hexwright.model.region_spec import EnclosureSpec, RegionSpec
from hexwright.read.folder import Folder
from hexwright.read.validate import INVALID_VALUE, MISSING_VALUE
from hexwright.resolve.atlas import Atlas
from hexwright.resolve.maps import NOT_ADJACENT
from hexwright.resolve.names import UNKNOWN_FEATURE, Names, fold

OPEN_ENCLOSURE = define_check(
    "open-enclosure",
    "error",
    """The hexsides round a region do not close.

    Both sides of the chain can be reached from the inside, so the region would spill over the whole map. A
    chain must form a loop, or run from one shore or edge of the map to another.""",
)


def fixed_parts(
    folder: Folder,
    spec: RegionSpec,
    map: str | None,
    maps: Mapping[str, GameMap],
    atlas: Atlas,
    terrain: Names,
    water: Set[str],
) -> Iterator[Hexes]:
    """The hexes that each such key of the region selects."""
    chosen = [maps[map]] if map else list(maps.values())
    if spec.hexes is not None:
        yield frozenset(
            h for i, text in enumerate(spec.hexes) for h in atlas.hexes(text, spec.at("hexes", i), map)
        )
    if spec.terrain is not None:
        kinds = {terrain.find(text, spec.at, "terrain", i) for i, text in enumerate(spec.terrain)}
        yield frozenset(Hex(m.name, h) for m in chosen for h, kind in m.terrain.items() if kind in kinds)
    if spec.polygon is not None:
        if len(chosen) > 1:
            folder.report(MISSING_VALUE("a polygon in pixels needs its `map`", spec.at("polygon")))
        yield frozenset(hex for m in chosen[:1] for hex in _inside(m, spec.polygon))
    if spec.lonlat is not None:
        if chosen and not any(m.spec.projection for m in chosen):
            folder.report(MISSING_VALUE("`lonlat` needs a map with a `projection`", spec.at("lonlat")))
        yield frozenset(hex for m in chosen for hex in _inside(m, spec.lonlat, on_globe=True))
    if spec.enclosed is not None:
        yield _enclosed(folder, spec.enclosed, map, maps, atlas, water)


def around(maps: Mapping[str, GameMap], hexes: Hexes, radius: int) -> Hexes:
    return frozenset(
        Hex(name, label)
        for name, map in maps.items()
        for label in map.grid.within((hex.label for hex in hexes if hex.map == name), radius)
    )


def _inside(map: GameMap, ring: tuple[Point, ...], on_globe: bool = False) -> list[Hex]:
    from hexwright.hexes.shapes import inside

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
    return [Hex(map.name, label) for one in rings for label in inside(points, one)]


def _enclosed(
    folder: Folder,
    spec: EnclosureSpec,
    map_name: str | None,
    maps: Mapping[str, GameMap],
    atlas: Atlas,
    water: Set[str],
) -> Hexes:
    before = len(folder.findings)
    seed = atlas.hex(spec.around, spec.at("around"), map_name)
    if seed is None or not seed.map:
        return frozenset()
    map = maps[seed.map]
    listed = list(_chain(folder, spec, map, atlas))
    fence = {frozenset(pair) for pair in (*listed, *_along_features(folder, spec, map))}
    # A chain that ends at a shore is closed by the water.
    for barred in (frozenset[str](), water):
        reached = _flood(map, seed.label, fence, barred)
        # A river may end inside the region, but a hexside that is written out is meant as its boundary.
        leaks = [pair for pair in listed if reached.issuperset(pair)]
        beyond = (label for pair in fence if pair & reached for label in pair - reached)
        if not leaks and any(map.terrain.get(label) not in barred for label in beyond):
            break
    else:
        if len(folder.findings) == before:
            where = f": both sides of {'/'.join(leaks[0])} are inside" if leaks else ""
            marked = [Hex(map.name, label) for pair in leaks for label in pair]
            folder.report(OPEN_ENCLOSURE(f"these hexsides enclose nothing{where}", spec.at(), hexes=marked))
    return frozenset(Hex(map.name, label) for label in reached)


def _flood(map: GameMap, start: str, fence: Set[frozenset[str]], barred: Set[str]) -> set[str]:
    """`barred` is kinds of terrain."""

    def onward(here: str) -> list[str]:
        unfenced = (there for there in map.grid.around(here) if frozenset((here, there)) not in fence)
        return [there for there in unfenced if map.terrain.get(there) not in barred]

    return set(next(patches([start, *map.grid.cells], onward)))


def _chain(folder: Folder, spec: EnclosureSpec, map: GameMap, atlas: Atlas) -> Iterator[tuple[str, str]]:
    for i, text in enumerate(spec.hexsides):
        at, parts = spec.at("hexsides", i), text.split("/")
        if len(parts) not in (2, 4):
            folder.report(INVALID_VALUE(f"the hexside '{text}' should be two hexes, as in 0601/0701", at))
            continue
        halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        a, b = (atlas.hex("/".join(half).strip(), at, map.name) for half in halves)
        if a and b and a.map and b.label in map.grid.around(a.label):
            yield a.label, b.label
        elif a and b:
            folder.report(NOT_ADJACENT(f"{a.label} and {b.label} do not touch", at))


def _along_features(folder: Folder, spec: EnclosureSpec, map: GameMap) -> Iterator[tuple[str, str]]:
    for i, text in enumerate(spec.features):
        sides = [(s.a, s.b) for s in map.hexsides if fold(text) in (fold(s.feature), fold(s.name or ""))]
        if not sides:
            known = dict.fromkeys(name for s in map.hexsides for name in (s.feature, s.name) if name)
            message = f"no hexside of this map has '{text}'"
            folder.report(UNKNOWN_FEATURE(message, spec.at("features", i), hint=did_you_mean(text, known)))
        yield from sides
