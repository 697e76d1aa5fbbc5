"""Named places, on the map and off it."""

from collections.abc import Iterable, Iterator, Mapping

from hexwright.board.location import Location
from hexwright.board.walks import patches
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import GameMap, Place
from hexwright.model.rows import PlaceAmongSpacesRow, PlaceRow
from hexwright.resolve.maps import MapInProgress, Vocabulary
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.printed_areas import PrintedMaps
from hexwright.resolve.tables import read_table


@check("duplicate-place", "warning", Input.MAP)
def duplicate_place() -> None:
    """A place is listed at two hexes that do not touch.

    Its name stands for the first, in set-ups and regions. One of the rows is wrong, or two places need names
    that tell them apart. Hexes of one name that touch are one large place.

    Example:
        == hexes.csv
        hex,terrain,nation,place
        0101,clear,Arland,Arlburg
        0102-0104,clear,Arland,
        0201-0304,clear,Arland,
        0401-0504,forest,Korsk,
        0601-0603,forest,Korsk,
      - 0604,forest,Korsk,Arlburg
      + 0604,forest,Korsk,Korskgrad
    """


def resolve_places(
    sources: SourceFiles, maps: Mapping[str, MapInProgress], names: Vocabulary, off_map: Iterable[Place]
) -> dict[str, Place]:
    """The places of every map, and those `off_map`, by name.

    Hexes of one name that touch are one place. A namesake on another map is kept as `Name (Map)`.
    Any other is reported and left out.
    """
    listed = [*_list_places(sources, maps, names), *off_map]
    extents = _find_extents(listed, maps)
    places: dict[str, Place] = {}
    for place in listed:
        here = place.location
        extent = extents.get((fold(place.name), here), ())
        place = place._replace(further=tuple(location for location in extent if location != here))
        first = places.setdefault(fold(place.name), place)
        if here.is_on_map and first.location.is_on_map and here.map != first.location.map:
            # Two maps may well show the same town.
            place = place._replace(name=f"{place.name} ({here.map})", aliases=(place.name, *place.aliases))
            first = places.setdefault(fold(place.name), place)
        if here not in first.locations:
            # Several hexes that touch are a large namesake, and hardly a slip.
            sources.diagnostics.report(_describe_duplicate(place, first, sprawls=bool(place.further)))
    return {place.name: place for place in places.values()}


def _find_extents(
    listed: list[Place], maps: Mapping[str, MapInProgress]
) -> dict[tuple[str, Location], list[Location]]:
    """By folded name and hex, all the hexes of that name that it is joined to, itself among them."""
    labels_by_name: dict[tuple[str, str], list[str]] = {}
    for place in listed:
        if place.location.is_on_map:
            labels_by_name.setdefault((fold(place.name), place.location.map), []).append(place.location.label)
    extents: dict[tuple[str, Location], list[Location]] = {}
    for (name, map), labels in labels_by_name.items():
        if len(labels) == 1:
            continue
        board = maps[map].map.board
        # Spaces have names of their own, so one name for several is surely meant.
        for patch in patches(labels, board.around) if maps[map].map.has_hexes else [labels]:
            extent = [Location(map, label) for label in board.in_order(patch)]
            extents |= {(name, location): extent for location in extent}
    return extents


def _list_places(sources: SourceFiles, maps: Mapping[str, MapInProgress], names: Vocabulary) -> list[Place]:
    """Every place of the maps as it is written, so that a name may occur twice."""
    listed: list[Place] = []
    for in_progress in maps.values():
        listed += _read_places_table(sources, in_progress, names)
        listed += _find_places_among_hexes(in_progress.map, in_progress.place_ranks)
    return listed


def resolve_boxes(spec: GameSpec, nation_names: DefinedNames, maps: PrintedMaps) -> Iterator[Place]:
    """The boxes. One whose outline has a mistake is reported, and is left unprinted."""
    for name, box in spec.boxes.items():
        nation = nation_names.find(box.nation, box.at, "nation")
        printed = maps.outline_box(name, box)
        yield Place(name, Location.off_map(name), "box", nation, (), {}, box.at(), printed=printed)


def _describe_duplicate(place: Place, first: Place, sprawls: bool) -> Finding:
    return duplicate_place(
        "{place} is {here}, and also {there}",
        place.at,
        related=[(first.at, f"it is {_describe_whereabouts(first)} here")],
        severity="note" if sprawls else None,
        hexes=[namesake.location for namesake in (place, first) if namesake.location.is_on_map],
        place=place.name,
        here=_describe_whereabouts(place),
        there=_describe_whereabouts(first),
    )


def _describe_whereabouts(place: Place) -> str:
    return f"at {place.location.label}" if place.location.is_on_map else "off the map"


def _read_places_table(
    sources: SourceFiles, in_progress: MapInProgress, names: Vocabulary
) -> Iterator[Place]:
    """The places in a map's `places` table. One with no hex is off the map."""
    map = in_progress.map
    finder = PlaceFinder(sources.diagnostics, {map.name: map.board})
    model = PlaceRow if map.has_hexes else PlaceAmongSpacesRow
    table = read_table(sources, in_progress.spec.places, model, key=("maps", map.name, "places"))
    for row in table.rows:
        for location in finder.locations(row.hex, row.at("hex")) if row.hex else [Location.off_map(row.name)]:
            nation = names.nations.find(row.nation, row.at, "nation") or map.nation.get(location.label)
            yield Place(row.name, location, row.rank, nation, row.aliases, row.properties, row.at("name"))


def _find_places_among_hexes(map: GameMap, ranks: Mapping[tuple[str, str], str]) -> Iterator[Place]:
    """The places that the `place` column of a map's hexes names."""
    for label in map.board.in_order(map.place_names):
        usual_rank = "city" if "city" in map.terrain.get(label, "").lower() else "town"
        at = map.hex_origins[label].at("place")
        for name in map.place_names[label]:
            rank = ranks.get((label, name), usual_rank)
            yield Place(name, Location(map.name, label), rank, map.nation.get(label), (), {}, at)
