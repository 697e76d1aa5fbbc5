"""Named places, on the map and off it, and the links that lead to them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from hexwright.findings import define_check
from hexwright.hexes.network import Feature, Hex
from hexwright.model.game import GameMap, Link, Place
from hexwright.model.game_spec import GameSpec
from hexwright.model.rows import LinkRow, PlaceRow
from hexwright.read.folder import Folder
from hexwright.read.tables import read_table
from hexwright.read.tables.rows import was_written
from hexwright.read.validate import INVALID_VALUE, MISSING_VALUE
from hexwright.resolve.atlas import Atlas
from hexwright.resolve.maps import Vocabulary
from hexwright.resolve.names import fold

DUPLICATE_PLACE = define_check(
    "duplicate-place",
    "warning",
    """A place is listed at two hexes.

    Its name stands for the first, in set-ups and regions. Where its hexes touch, it may be a large city, and
    this is a note; otherwise one of the rows is wrong.""",
)


def resolve_places(
    folder: Folder, spec: GameSpec, maps: Mapping[str, GameMap], names: Vocabulary
) -> dict[str, Place]:
    places: dict[str, Place] = {}
    listed = list(_listed(folder, spec, maps, names))
    spots = {(fold(place.name), place.hex) for place in listed}
    for place in listed:
        first = places.setdefault(fold(place.name), place)
        # Two maps may well show the same town.
        if first.hex != place.hex and (
            first.hex.map == place.hex.map or "" in (first.hex.map, place.hex.map)
        ):
            here, there = (f"at {p.hex.label}" if p.hex.map else "off the map" for p in (place, first))
            map = place.hex.map
            beside = maps[map].grid.around(place.hex.label) if map and first.hex.map else []
            sprawls = any((fold(place.name), Hex(map, label)) in spots for label in beside)
            folder.report(
                DUPLICATE_PLACE(
                    f"{place.name} is {here}, and also {there}",
                    place.at,
                    related=[(first.at, f"it is {there} here")],
                    severity="note" if sprawls else None,
                    hexes=[p.hex for p in (place, first) if p.hex.map],
                )
            )
        elif first.hex != place.hex:
            name = f"{place.name} ({place.hex.map})"
            places[fold(name)] = place._replace(name=name, aliases=(place.name, *place.aliases))
    return {place.name: place for place in places.values()}


def _listed(
    folder: Folder, spec: GameSpec, maps: Mapping[str, GameMap], names: Vocabulary
) -> Iterator[Place]:
    for map in maps.values():
        atlas = Atlas(folder, {map.name: map.grid})
        table = read_table(folder, map.spec.places, PlaceRow)
        if not table.whole:
            folder.dropped.add(("maps", map.name, "places"))
        for row in table.rows:
            if hex := atlas.hex(row.hex, row.at("hex")) if row.hex else Hex("", row.name):
                nation = names.nations.find(row.nation, row.at, "nation") or map.nation.get(hex.label)
                yield Place(row.name, hex, row.rank, nation, row.aliases, row.properties, row.at("name"))
        for label in map.grid.in_order(label for label, cells in map.rows.items() if cells.place):
            cells = map.rows[label]
            rank = "city" if "city" in map.terrain.get(label, "").lower() else "town"
            for name in cells.place:
                yield Place(
                    name, Hex(map.name, label), rank, map.nation.get(label), (), {}, cells.at("place")
                )
    for name, box in spec.boxes.items():
        yield Place(
            name, Hex("", name), "box", names.nations.find(box.nation, box.at, "nation"), (), {}, box.at()
        )


def resolve_links(
    folder: Folder,
    maps: Mapping[str, GameMap],
    atlas: Atlas,
    features: Mapping[str, Feature],
    names: Vocabulary,
) -> Iterator[Link]:
    for map in maps.values():
        for row in read_table(folder, map.spec.links, LinkRow).rows:
            a, b = (
                atlas.hex(text, row.at(column), map.name if atlas.knows(text, map.name) else None)
                for text, column in ((row.from_, "from"), (row.to, "to"))
            )
            kind = names.features.find(row.feature, row.at, "feature")
            feature = features[kind] if kind else Feature("link", True, {})
            if not feature.link:
                folder.report(INVALID_VALUE(f"{kind} is an edge, and cannot be a link", row.at("feature")))
            elif row.move is None and row.feature is None:
                if "move" in row.model_fields_set or not was_written(row, "move"):
                    folder.report(MISSING_VALUE("a link needs a `move` or a `feature`", row.at()))
            elif a and b:
                move: Mapping[str, Fraction | None] = (
                    feature.move if row.move is None else {"default": row.move}
                )
                yield Link(a, b, feature._replace(move=move), row.at())
