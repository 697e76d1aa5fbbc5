"""A map's grid and tables into a GameMap."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hexwright.board.grid import Grid
from hexwright.findings import FindingError
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.picture import Picture
from hexwright.formats.source_files import SourceFiles
from hexwright.model.base import Origin
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import TERRAIN_BAR, GameMap, MapCaption, split_terrain
from hexwright.model.rows import CaptionRow, HexRow, HexsideRow, SpaceRow
from hexwright.resolve.grids import Geometry, resolve_grid
from hexwright.resolve.hex_rows import TiledMaps, read_hex_rows, read_tiled_maps, with_tiled_grid
from hexwright.resolve.hexsides import ListedHexside, locate_hexsides, select_sound_hexsides
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.pictures import Pictures
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.sheets import invalid_grid
from hexwright.resolve.spaces import ListedSpaces, resolve_spaces
from hexwright.resolve.tables import read_table
from hexwright.resolve.validate import invalid_value

if TYPE_CHECKING:
    from hexwright.board.projection import Projection

SpaceReader = Callable[[SourceFiles, str, MapSpec, Picture | None], ListedSpaces]

_KEYS_OF_HEXES = ("grid", "sheets", "hexes", "hex_size", "missing", "unlisted", "projection")
# A board without a grid has no use for these, so a map that has one has lost its grid.
_KEYS_OF_LOCATIONS = ("hexsides", "links", "places", "captions")


@check("unlisted-hexes", "note", Input.MAP)
def unlisted_hexes() -> None:
    """The hexes table leaves out some of the grid.

    Those hexes are on the map, with no terrain. Say what they are with `unlisted`: a terrain, or `missing`
    if the map does not have them.

    Example:
        == hexes.csv
        hex,terrain,nation
        0101-0304,clear,Arland
        0401-0504,forest,Korsk
      + 0601-0604,clear,Korsk
    """


class Vocabulary(NamedTuple):
    """What a map's tables may name. With no `terrain`, any terrain is taken as written."""

    nations: DefinedNames
    terrain: DefinedNames | None
    features: DefinedNames
    sides: DefinedNames
    links: Collection[str] = ()  # the features that cross a hexside

    def find_terrain(self, text: str | None, origin: Origin, key: str) -> str | None:
        """The name of the kind or the mix that a cell means. An unknown part is reported and left out."""
        if text is None:
            return None
        if TERRAIN_BAR not in text or (self.terrain and self.terrain.list_matches(text)):
            return self.terrain.find(text, origin.at, key) if self.terrain else text
        parts = [self.find_terrain(part.strip() or None, origin, key) for part in split_terrain(text)]
        return TERRAIN_BAR.join(dict.fromkeys(filter(None, parts))) or None


class MapInProgress(NamedTuple):
    """A map, with the sources that its places and links are still to be read from."""

    map: GameMap
    spec: MapSpec
    almost_touching: Sequence[tuple[str, str]] = ()  # areas that a link may yet join
    place_ranks: Mapping[tuple[str, str], str] = {}  # by label and name, where a Tiled map gives them


def resolve_map(
    sources: SourceFiles,
    name: str,
    spec: MapSpec,
    names: Vocabulary,
    pictures: Pictures,
    read_spaces: SpaceReader = resolve_spaces,
) -> MapInProgress | None:
    """The map, or None once it is reported that it has no usable grid."""
    diagnostics = sources.diagnostics

    def is_given(key: str) -> bool:
        return bool(getattr(spec, key)) or diagnostics.is_incomplete("maps", name, key)

    has_spaces = bool(spec.spaces) or ("maps", name, "spaces") in diagnostics.left_out
    if not has_spaces and any(map(is_given, (*_KEYS_OF_HEXES, *_KEYS_OF_LOCATIONS))):
        _refuse_keys(diagnostics, spec, ("size", "tolerance"), "a map of hexes")
        return _resolve_hex_map(sources, name, spec, names, pictures)
    if spec.grid or spec.sheets:
        diagnostics.report(invalid_grid("a map has hexes or `spaces`, and not both", spec.at_key("spaces")))
        return None
    _refuse_keys(diagnostics, spec, _KEYS_OF_HEXES, "a map of spaces")
    if spec.image:
        _refuse_keys(diagnostics, spec, ("size",), "a map with an `image`")
    return _resolve_space_map(sources, name, spec, names, pictures, read_spaces)


def _refuse_keys(diagnostics: Diagnostics, spec: MapSpec, keys: Iterable[str], kind: str) -> None:
    for key in keys:
        if getattr(spec, key):
            diagnostics.report(
                invalid_value("{kind} cannot have `{name}`", spec.at_key(key), kind=kind, name=key)
            )


def _resolve_space_map(
    sources: SourceFiles,
    name: str,
    spec: MapSpec,
    names: Vocabulary,
    pictures: Pictures,
    read_spaces: SpaceReader,
) -> MapInProgress | None:
    """A map of spaces, or a board without a grid. Its links are still to be added to its board."""
    diagnostics = sources.diagnostics
    picture = pictures.get(spec.image, spec.at("image"))
    try:
        board, rows, size, almost_touching = read_spaces(sources, name, spec, picture)
    except FindingError as error:
        diagnostics.report(error.finding)
        return None
    listed = _read_ground(rows, names)
    finder = PlaceFinder(diagnostics, {name: board})
    captions = read_table(sources, spec.captions, CaptionRow).rows
    borders = _read_hexsides(sources, spec, finder, names)
    # What an area touches is not known while any has a mistake in its outline.
    if diagnostics.is_incomplete("maps", name, "outlines"):
        borders = []
    map = GameMap(
        name=name,
        board=board,
        size=size,
        origin=spec,
        picture=picture,
        private_to=tuple(names.sides.find_each(spec.private, spec.at, "private")),
        terrain=listed.terrain,
        nation=listed.nation,
        properties={label: row.properties for label, row in rows.items()},
        place_names={label: row.place for label, row in rows.items() if row.place},
        hex_origins=rows,
        hexsides=tuple(select_sound_hexsides(diagnostics, borders, board, spec)),
        captions=tuple(_place_captions(captions, finder)),
        credit=spec.credit,
    )
    return MapInProgress(map, spec, almost_touching)


def _resolve_hex_map(
    sources: SourceFiles, name: str, spec: MapSpec, names: Vocabulary, pictures: Pictures
) -> MapInProgress | None:
    diagnostics = sources.diagnostics
    tiled = read_tiled_maps(sources, spec)
    declares_grid = spec.grid or spec.sheets or diagnostics.is_incomplete("maps", name, "grid")
    if tiled and not declares_grid:
        first_tiled = next(iter(tiled.values()))
        if first_tiled is None:
            return None
        spec = with_tiled_grid(spec, first_tiled)
    geometry = _resolve_geometry(diagnostics, name, spec, pictures)
    if geometry is None:
        return None

    grid, rows, unlisted_terrain = _read_hexes(sources, name, spec, geometry.grid, tiled, names)
    if not grid.cells:
        diagnostics.report(invalid_grid("every hex of this map is missing", spec.at()))
        return None

    listed = _read_ground(rows, names)
    finder = PlaceFinder(diagnostics, {name: grid})
    captions = read_table(sources, spec.captions, CaptionRow).rows
    listed_hexsides = _read_hexsides(sources, spec, finder, names)
    hexsides = tuple(select_sound_hexsides(diagnostics, listed_hexsides, grid, spec))
    place_ranks = {}
    if tiled:
        from hexwright.resolve.tiled_objects import TiledObjects

        objects = TiledObjects(grid, names.features, names.links, hexsides)
        diagnostics.findings += objects.read_all(tiled.values())
        hexsides, place_ranks = tuple(objects.hexsides.values()), objects.ranks
    map = GameMap(
        name=name,
        board=grid,
        size=geometry.size,
        origin=spec,
        picture=next((scan.picture for scan in geometry.scans if not scan.sheet), None),
        scans=geometry.scans,
        private_to=tuple(names.sides.find_each(spec.private, spec.at, "private")),
        terrain=unlisted_terrain | listed.terrain,
        nation=listed.nation,
        properties={label: row.properties for label, row in rows.items()},
        place_names={label: row.place for label, row in rows.items() if row.place},
        hex_files=tuple(table.file for table in spec.hexes),
        drops_unlisted=_leaves_out_unlisted(spec),
        hex_origins=rows,
        hexsides=hexsides,
        captions=tuple(_place_captions(captions, finder)),
        credit=spec.credit,
        projection=_make_projection(diagnostics, spec, grid),
    )
    return MapInProgress(map, spec, place_ranks=place_ranks)


def _read_hexes(
    sources: SourceFiles, name: str, spec: MapSpec, whole_grid: Grid, tiled: TiledMaps, names: Vocabulary
) -> tuple[Grid, dict[str, HexRow], dict[str, str]]:
    """The grid without its missing hexes, the rows by label, and the terrain of the hexes with no row."""
    diagnostics = sources.diagnostics
    grid = whole_grid.without(_find_missing_labels(diagnostics, name, spec, whole_grid))
    rows = read_hex_rows(sources, name, spec, grid, tiled)
    unlisted = [label for label in grid if label not in rows]
    unlisted_terrain = _find_terrain_of_unlisted(diagnostics, name, spec, unlisted, names)
    if _leaves_out_unlisted(spec) and not diagnostics.is_incomplete("maps", name, "hexes"):
        grid = grid.without(unlisted)
    return grid, rows, unlisted_terrain


def _read_hexsides(
    sources: SourceFiles, spec: MapSpec, finder: PlaceFinder, names: Vocabulary
) -> list[ListedHexside]:
    rows = read_table(sources, spec.hexsides, HexsideRow).rows
    return locate_hexsides(rows, finder, names.features)


class _ListedGround(NamedTuple):
    """What the hexes table says of each hex, by label."""

    terrain: dict[str, str]
    nation: dict[str, str]


def _read_ground(rows: Mapping[str, HexRow | SpaceRow], names: Vocabulary) -> _ListedGround:
    """The terrain and the nation of each row. A name that is unknown is reported and left out."""
    ground = _ListedGround(terrain={}, nation={})
    for label, row in rows.items():
        if terrain := names.find_terrain(row.terrain, row, "terrain"):
            ground.terrain[label] = terrain
        if nation := names.nations.find(row.nation, row.at, "nation"):
            ground.nation[label] = nation
    return ground


def _resolve_geometry(
    diagnostics: Diagnostics, name: str, spec: MapSpec, pictures: Pictures
) -> Geometry | None:
    """The map's hexes on its image, or None once it is reported that its grid is unusable."""
    try:
        return resolve_grid(spec, _load_scans(spec, pictures), diagnostics.findings)
    except FindingError as error:
        # A grid with a mistake in one of its keys has been reported already.
        if not any(diagnostics.is_incomplete("maps", name, key) for key in ("grid", "sheets")):
            diagnostics.report(error.finding)
        return None


def _load_scans(spec: MapSpec, pictures: Pictures) -> dict[str, Picture]:
    """The pictures by sheet, or under "" for the whole map.

    It is empty if one is unusable, so that the hexes are still checked.
    """
    specs_by_sheet = {"": spec} if spec.image else spec.sheets
    named = {
        name: pictures.get(part.image, part.at("image"))
        for name, part in specs_by_sheet.items()
        if part.image
    }
    usable = {name: picture for name, picture in named.items() if picture}
    return usable if len(usable) == len(named) else {}


def _find_missing_labels(diagnostics: Diagnostics, name: str, spec: MapSpec, grid: Grid) -> set[str]:
    """The labels that the map's `missing` names. One that the grid lacks is reported."""
    finder = PlaceFinder(diagnostics, {name: grid})
    labels: set[str] = set()
    for index, text in enumerate(spec.missing):
        labels.update(hex.label for hex in finder.locations(text, spec.at("missing", index)))
    return labels


def _leaves_out_unlisted(spec: MapSpec) -> bool:
    return (spec.unlisted or "").lower() == "missing"


def _find_terrain_of_unlisted(
    diagnostics: Diagnostics, name: str, spec: MapSpec, unlisted: list[str], names: Vocabulary
) -> dict[str, str]:
    """The terrain that `unlisted` gives the hexes which no table lists. Without it they are reported."""
    if _leaves_out_unlisted(spec):
        return {}
    if spec.unlisted:
        terrain = names.find_terrain(spec.unlisted, spec, "unlisted")
        return dict.fromkeys(unlisted, terrain) if terrain else {}
    if unlisted and spec.hexes and not diagnostics.is_incomplete("maps", name, "hexes"):
        diagnostics.report(
            unlisted_hexes(
                "the table leaves out {count} of the grid's hexes, from {first} on",
                spec.at("hexes"),
                hint="add `unlisted: missing`, or `unlisted:` and their terrain",
                key=name,
                count=len(unlisted),
                first=unlisted[0],
            )
        )
    return {}


def _place_captions(rows: list[CaptionRow], finder: PlaceFinder) -> Iterator[MapCaption]:
    for row in rows:
        if hex := finder.location(row.hex, row.at("hex")):
            size = float(row.size) if row.size else None
            yield MapCaption(hex.label, row.text, row.style, size, float(row.angle or 0))


def _make_projection(diagnostics: Diagnostics, spec: MapSpec, grid: Grid) -> "Projection | None":
    """How the map lies on the globe. None if it does not say, or once a mistake in that is reported."""
    if spec.projection is None:
        return None
    from hexwright.board.projection import Projection

    try:
        return Projection(spec.projection.crs, spec.projection.km, spec.projection.top_left, grid.layout)
    except ValueError as error:
        diagnostics.report(invalid_value("{reason}", spec.projection.at("crs"), reason=str(error)))
        return None
