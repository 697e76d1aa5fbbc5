"""A map's grid and tables into a GameMap."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.grid import Grid
from hexwright.findings import FindingError
from hexwright.findings.checks import Input, check
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import GameMap, Hexside, MapCaption
from hexwright.model.rows import CaptionRow, HexRow, HexsideRow
from hexwright.resolve.grids import invalid_grid, resolve_grid
from hexwright.resolve.hex_rows import hex_rows, tiled_maps, with_tiled_grid
from hexwright.resolve.names import Names
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.tables import read_table
from hexwright.resolve.validate import invalid_value

if TYPE_CHECKING:
    from hexwright.board.projection import Projection


@check("not-adjacent", "error", Input.MAP)
def not_adjacent() -> None:
    """A hexside is given between hexes that do not touch.

    If many are, the grid's `shifted` is probably the wrong way round. A way between distant hexes belongs
    in the map's `links`.
    """


@check("duplicate-hexside", "note", Input.MAP)
def duplicate_hexside() -> None:
    """A feature is listed twice on one hexside.

    A hexside is the same from either of its hexes, so the second row adds nothing.
    """


@check("unlisted-hexes", "note", Input.MAP)
def unlisted_hexes() -> None:
    """The hexes table leaves out some of the grid.

    Those hexes are on the map, with no terrain. Say what they are with `unlisted`: a terrain, or `missing`
    if the map does not have them.
    """


class Vocabulary(NamedTuple):
    """What a map's tables may name. With no `terrain`, any terrain is taken as written."""

    nations: Names
    terrain: Names | None
    features: Names


class MapInProgress(NamedTuple):
    """A map, with the sources that its places and links are still to be read from."""

    map: GameMap
    spec: MapSpec
    rows: Mapping[str, HexRow]


def resolve_map(
    sources: SourceFiles, name: str, spec: MapSpec, names: Vocabulary, pictures: Pictures
) -> MapInProgress | None:
    tiled = tiled_maps(sources, spec)
    if (
        tiled
        and not spec.grid
        and not spec.sheets
        and not sources.diagnostics.is_incomplete("maps", name, "grid")
    ):
        if (first := next(iter(tiled.values()))) is None:
            return None
        spec = with_tiled_grid(spec, first)
    try:
        grid, size, scans = resolve_grid(spec, _images(spec, pictures), sources.diagnostics.findings)
    except FindingError as error:
        if not sources.diagnostics.is_incomplete(
            "maps", name, "grid"
        ) and not sources.diagnostics.is_incomplete("maps", name, "sheets"):
            sources.diagnostics.report(error.finding)
        return None
    finder = PlaceFinder(sources.diagnostics, {name: grid})
    missing = {
        h.label for i, text in enumerate(spec.missing) for h in finder.locations(text, spec.at("missing", i))
    }
    rows, whole = hex_rows(
        sources, spec, PlaceFinder(sources.diagnostics, {name: grid.without(missing)}), grid, tiled
    )
    if not (whole := whole and not sources.diagnostics.is_incomplete("maps", name, "hexes")):
        sources.diagnostics.leave_out("maps", name, "hexes")
    unlisted = [label for label in grid.cells if label not in rows and label not in missing]
    terrain = {}
    if (spec.unlisted or "").lower() == "missing":
        missing.update(unlisted if whole else ())
    elif spec.unlisted:
        default = names.terrain.find(spec.unlisted, spec.at, "unlisted") if names.terrain else spec.unlisted
        terrain = dict.fromkeys(unlisted, default) if default else {}
    elif unlisted and spec.hexes and whole:
        message = f"the table leaves out {len(unlisted)} of the grid's hexes, from {unlisted[0]} on"
        hint = "add `unlisted: missing`, or `unlisted:` and their terrain"
        sources.diagnostics.report(unlisted_hexes(message, spec.at("hexes"), hint=hint, key=name))
    grid = grid.without(missing)
    if not grid.cells:
        sources.diagnostics.report(invalid_grid("every hex of this map is missing", spec.at()))
        return None
    nation = {}
    for label, row in rows.items():
        if kind := names.terrain.find(row.terrain, row.at, "terrain") if names.terrain else row.terrain:
            terrain[label] = kind
        if owner := names.nations.find(row.nation, row.at, "nation"):
            nation[label] = owner
    finder = PlaceFinder(sources.diagnostics, {name: grid})
    captions = read_table(sources, spec.captions, CaptionRow).rows
    map = GameMap(
        name=name,
        board=grid,
        size=size,
        origin=spec,
        scans=scans,
        terrain=terrain,
        nation=nation,
        properties={label: row.properties for label, row in rows.items()},
        hex_origins=rows,
        hexsides=tuple(_hexsides(sources, spec, finder, grid, names.features)),
        captions=tuple(_place_captions(captions, finder)),
        credit=spec.credit,
        projection=_projection(sources, spec, grid),
    )
    return MapInProgress(map, spec, rows)


def _place_captions(rows: list[CaptionRow], finder: PlaceFinder) -> Iterator[MapCaption]:
    for row in rows:
        if hex := finder.location(row.hex, row.at("hex")):
            size = float(row.size) if row.size else None
            yield MapCaption(hex.label, row.text, row.style, size, float(row.angle or 0))


def _images(spec: MapSpec, pictures: Pictures) -> dict[str, Picture]:
    """Nothing if any is unusable, so that the hexes can still be checked."""
    owners = {"": spec} if spec.image else spec.sheets
    found = {name: pictures.get(o.image, o.at("image")) for name, o in owners.items() if o.image}
    usable = {name: picture for name, picture in found.items() if picture}
    return usable if len(usable) == len(found) else {}


def _hexsides(
    sources: SourceFiles, spec: MapSpec, finder: PlaceFinder, grid: Grid, features: Names
) -> Iterator[Hexside]:
    seen: dict[tuple[frozenset[str], str], Hexside] = {}
    listed = []
    for row in read_table(sources, spec.hexsides, HexsideRow).rows:
        a, b = finder.location(row.from_, row.at("from")), finder.location(row.to, row.at("to"))
        feature = features.find(row.feature, row.at, "feature")
        if a and b:
            listed.append((a, b, feature, row))
    apart = {id(row): row for a, b, _, row in listed if grid.distance(a.label, b.label) != 1}
    mirror = replace(grid.layout.lattice, shifted=1 - grid.layout.lattice.shifted)
    if len(apart) > 2 and all(
        mirror.distance(grid.cells[a.label], grid.cells[b.label]) == 1 for a, b, *_ in listed
    ):
        message = f"{len(apart)} hexsides do not touch, and all would if `shifted` were the other way"
        related = [(row.at(), f"{row.from_} and {row.to}") for row in list(apart.values())[:3]]
        sources.diagnostics.report(not_adjacent(message, spec.at("grid", "shifted"), related=related))
        return
    for a, b, feature, row in listed:
        if id(row) in apart:
            hint = f"{a.label} touches {', '.join(grid.neighbors[a.label])}"
            message = f"{a.label} and {b.label} do not touch"
            sources.diagnostics.report(not_adjacent(message, row.at("to"), hint=hint, hexes=(a, b)))
        elif feature:
            side = Hexside(a.label, b.label, feature, row.name, row.at())
            if (first := seen.setdefault((frozenset(side[:2]), feature), side)) is side:
                yield side
            else:
                message = f"the {feature} between {a.label} and {b.label} is listed twice"
                related = [(first.at, "it is first listed here")]
                sources.diagnostics.report(duplicate_hexside(message, side.at, related=related, hexes=(a, b)))


def _projection(sources: SourceFiles, spec: MapSpec, grid: Grid) -> "Projection | None":
    if spec.projection is None:
        return None
    from hexwright.board.projection import Projection

    try:
        return Projection(spec.projection.crs, spec.projection.km, spec.projection.top_left, grid.layout)
    except ValueError as error:
        sources.diagnostics.report(invalid_value(str(error), spec.projection.at("crs")))
        return None
