"""Named places, on the map and off it, and the links that lead to them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from hexwright.board.location import Location
from hexwright.board.network import Feature
from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.game_spec import GameSpec
from hexwright.model.maps import Link, Place
from hexwright.model.rows import LinkRow, PlaceRow
from hexwright.resolve.maps import MapInProgress, Vocabulary
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.rows import was_written
from hexwright.resolve.validate import invalid_value, missing_value


@check("duplicate-place", "warning", Input.MAP)
def duplicate_place() -> None:
    """A place is listed at two hexes.

    Its name stands for the first, in set-ups and regions. Where its hexes touch, it may be a large city, and
    this is a note; otherwise one of the rows is wrong.
    """


def resolve_places(
    sources: SourceFiles, spec: GameSpec, maps: Mapping[str, MapInProgress], names: Vocabulary
) -> dict[str, Place]:
    places: dict[str, Place] = {}
    listed = list(_listed(sources, spec, maps, names))
    spots = {(fold(place.name), place.location) for place in listed}
    for place in listed:
        first = places.setdefault(fold(place.name), place)
        # Two maps may well show the same town.
        if first.location != place.location and (
            first.location.map == place.location.map or "" in (first.location.map, place.location.map)
        ):
            here, there = (
                f"at {p.location.label}" if p.location.map else "off the map" for p in (place, first)
            )
            map = place.location.map
            beside = maps[map].map.grid.around(place.location.label) if map and first.location.map else []
            sprawls = any((fold(place.name), Location(map, label)) in spots for label in beside)
            sources.diagnostics.report(
                duplicate_place(
                    f"{place.name} is {here}, and also {there}",
                    place.at,
                    related=[(first.at, f"it is {there} here")],
                    severity="note" if sprawls else None,
                    hexes=[p.location for p in (place, first) if p.location.map],
                )
            )
        elif first.location != place.location:
            name = f"{place.name} ({place.location.map})"
            places[fold(name)] = place._replace(name=name, aliases=(place.name, *place.aliases))
    return {place.name: place for place in places.values()}


def _listed(
    sources: SourceFiles, spec: GameSpec, maps: Mapping[str, MapInProgress], names: Vocabulary
) -> Iterator[Place]:
    for map, map_spec, hex_rows in maps.values():
        finder = PlaceFinder(sources.diagnostics, {map.name: map.grid})
        table = read_table(sources, map_spec.places, PlaceRow)
        if not table.whole:
            sources.diagnostics.leave_out("maps", map.name, "places")
        for row in table.rows:
            if hex := finder.location(row.hex, row.at("hex")) if row.hex else Location("", row.name):
                nation = names.nations.find(row.nation, row.at, "nation") or map.nation.get(hex.label)
                yield Place(row.name, hex, row.rank, nation, row.aliases, row.properties, row.at("name"))
        for label in map.grid.in_order(label for label, cells in hex_rows.items() if cells.place):
            cells = hex_rows[label]
            rank = "city" if "city" in map.terrain.get(label, "").lower() else "town"
            for name in cells.place:
                yield Place(
                    name, Location(map.name, label), rank, map.nation.get(label), (), {}, cells.at("place")
                )
    for name, box in spec.boxes.items():
        yield Place(
            name,
            Location("", name),
            "box",
            names.nations.find(box.nation, box.at, "nation"),
            (),
            {},
            box.at(),
        )


def resolve_links(
    sources: SourceFiles,
    maps: Mapping[str, MapInProgress],
    finder: PlaceFinder,
    features: Mapping[str, Feature],
    names: Vocabulary,
) -> Iterator[Link]:
    for map, map_spec, _ in maps.values():
        for row in read_table(sources, map_spec.links, LinkRow).rows:
            a, b = (
                finder.location(text, row.at(column), map.name if finder.knows(text, map.name) else None)
                for text, column in ((row.from_, "from"), (row.to, "to"))
            )
            kind = names.features.find(row.feature, row.at, "feature")
            feature = features[kind] if kind else Feature("link", True, {})
            if not feature.link:
                sources.diagnostics.report(
                    invalid_value(f"{kind} is an edge, and cannot be a link", row.at("feature"))
                )
            elif row.move is None and row.feature is None:
                if "move" in row.model_fields_set or not was_written(row, "move"):
                    sources.diagnostics.report(
                        missing_value("a link needs a `move` or a `feature`", row.at())
                    )
            elif a and b:
                move: Mapping[str, Fraction | None] = (
                    feature.move if row.move is None else {"default": row.move}
                )
                yield Link(a, b, feature._replace(move=move), row.at())
