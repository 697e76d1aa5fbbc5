"""A map's table of links: between spaces, between hexes that do not touch, and to places off the map."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from hexwright.board.location import Location
from hexwright.board.network import Feature
from hexwright.findings import Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.source_files import SourceFiles
from hexwright.model.maps import GameMap, Link
from hexwright.model.rows import LinkRow
from hexwright.resolve.maps import MapInProgress, Vocabulary
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.rows import was_written
from hexwright.resolve.validate import invalid_value, missing_value

_PLAIN_LINK = Feature("link", link=True, move={})


def join_linked_spaces(map: GameMap, links: Iterable[Link]) -> GameMap:
    """The map with its linked spaces as neighbours. A link between hexes does not make them so."""
    if map.has_hexes:
        return map
    pairs = [(link.a.label, link.b.label) for link in links if link.a.map == link.b.map == map.name]
    return replace(map, board=map.spaces.with_links(pairs))


def resolve_links(
    sources: SourceFiles,
    maps: Mapping[str, MapInProgress],
    finder: PlaceFinder,
    features: Mapping[str, Feature],
    names: Vocabulary,
) -> Iterator[Link]:
    """The links in every map's `links` table. A row with a mistake is reported and left out."""
    for map, map_spec in maps.values():
        for row in read_table(sources, map_spec.links, LinkRow).rows:
            a = _find_link_end(finder, map, row.from_, row.at("from"))
            b = _find_link_end(finder, map, row.to, row.at("to"))
            if not map.has_hexes and row.feature is None and row.move is None:
                feature: Feature | None = _PLAIN_LINK
            else:
                feature = _resolve_link_feature(sources.diagnostics, row, features, names)
            if a and b and feature:
                yield Link(a, b, feature, row.at())


def _find_link_end(finder: PlaceFinder, map: GameMap, text: str, at: Source) -> Location | None:
    """The location, on the link's own map if that has it, or else anywhere."""
    return finder.location(text, at, map.name if finder.knows(text, map.name) else None)


def _resolve_link_feature(
    diagnostics: Diagnostics, row: LinkRow, features: Mapping[str, Feature], names: Vocabulary
) -> Feature | None:
    """The link's feature, at the row's own cost if it gives one. None if the row is wrong."""
    name = names.features.find(row.feature, row.at, "feature")
    feature = features[name] if name else _PLAIN_LINK
    if not feature.link:
        at = row.at("feature")
        diagnostics.report(invalid_value("{feature} is an edge, and cannot be a link", at, feature=name))
        return None
    if row.move is not None:
        return feature._replace(move={"default": row.move})
    if row.feature is not None:
        return feature
    # A `move` that was written but could not be read has been reported already.
    if "move" in row.model_fields_set or not was_written(row, "move"):
        diagnostics.report(missing_value("a link needs a `move` or a `feature`", row.at()))
    return None
