"""A map's table of links: between spaces, between hexes that do not touch, and to places off the map."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from hexwright.board.location import Location
from hexwright.board.network import Feature
from hexwright.findings import Finding, Source
from hexwright.formats.source_files import SourceFiles
from hexwright.model.map_spec import FeatureSpec
from hexwright.model.maps import GameMap, Link
from hexwright.model.rows import LinkRow
from hexwright.resolve.maps import MapInProgress, Vocabulary
from hexwright.resolve.place_finder import PlaceFinder
from hexwright.resolve.space_checks import needless_link
from hexwright.resolve.spaces import find_unjoined_spaces
from hexwright.resolve.tables import read_table
from hexwright.resolve.tables.rows import was_written
from hexwright.resolve.validate import invalid_value, missing_value

_PLAIN_LINK = Feature("link", link=True, move={})
# If more than this share of the rows have their reverse in the table too, that is how the table is kept.
_MIRRORED_BY_HABIT = 0.8


@dataclass
class LinkReader:
    """Reads every map's `links`."""

    sources: SourceFiles
    maps: Mapping[str, MapInProgress]
    finder: PlaceFinder
    features: Mapping[str, Feature]
    feature_specs: Mapping[str, FeatureSpec]
    names: Vocabulary

    def read_all(self) -> tuple[Link, ...]:
        """The links. A row with a mistake is reported and left out."""
        links: list[Link] = []
        for in_progress in self.maps.values():
            links += self._read_table(in_progress)
        return tuple(self._drop_needless(links))

    def join_spaces(self, map: GameMap, links: Iterable[Link]) -> GameMap:
        """The map with its linked spaces as neighbours. A link between hexes does not make them so."""
        if map.has_hexes:
            return map
        pairs = [(link.a.label, link.b.label) for link in links if link.a.map == link.b.map == map.name]
        map = replace(map, board=map.spaces.with_links(pairs))
        diagnostics = self.sources.diagnostics
        # What could not be read may be what joins a space to the rest.
        if not any(
            diagnostics.is_incomplete("maps", map.name, key) for key in ("spaces", "outlines", "links")
        ):
            diagnostics.findings += find_unjoined_spaces(map, self.maps[map.name].almost_touching, links)
        return map

    def _read_table(self, in_progress: MapInProgress) -> Iterator[Link]:
        map, diagnostics = in_progress.map, self.sources.diagnostics
        reported_before = len(diagnostics.findings)
        for row in read_table(self.sources, in_progress.spec.links, LinkRow).rows:
            # An export writes this name for a link that has no feature.
            if row.feature == _PLAIN_LINK.name and not self.names.features.list_matches(row.feature):
                row = row.model_copy(update={"feature": None})
            a = self._find_end(map, row.from_, row.at("from"))
            b = self._find_end(map, row.to, row.at("to"))
            is_of_spaces = not map.has_hexes or self._is_space(a) or self._is_space(b)
            feature = self._read_way_to_space(row) if is_of_spaces else self._read_way_between_hexes(row)
            if a and b and feature:
                yield Link(a, b, feature, row.at())
        if any(finding.severity == "error" for finding in diagnostics.findings[reported_before:]):
            diagnostics.leave_out("maps", map.name, "links")

    def _find_end(self, map: GameMap, text: str, at: Source) -> Location | None:
        """The location, on the link's own map if that has it, or else anywhere."""
        return self.finder.location(text, at, map.name if self.finder.knows(text, map.name) else None)

    def _is_space(self, end: Location | None) -> bool:
        return end is not None and end.is_on_map and not self.maps[end.map].map.has_hexes

    def _read_way_to_space(self, row: LinkRow) -> Feature:
        """The link's feature. Where no cost is stated it has none, and so costs the terrain entered."""
        name = self.names.features.find(row.feature, row.at, "feature")
        feature = self.features[name] if name else _PLAIN_LINK
        # A `move` of None was either written as `no`, or left empty.
        if "move" in row.model_fields_set:
            return feature._replace(link=True, move={"default": row.move})
        if name and feature.link and self.feature_specs[name].passable:
            return feature._replace(move=self.feature_specs[name].move)
        return feature

    def _read_way_between_hexes(self, row: LinkRow) -> Feature | None:
        """The link's feature, at the row's own cost if it gives one. None if the row is wrong."""
        report = self.sources.diagnostics.report
        name = self.names.features.find(row.feature, row.at, "feature")
        feature = self.features[name] if name else _PLAIN_LINK
        if not feature.link:
            report(
                invalid_value("{feature} is an edge, and cannot be a link", row.at("feature"), feature=name)
            )
            return None
        if row.move is not None:
            return feature._replace(move={"default": row.move})
        if row.feature is not None:
            return feature if name else None
        # A `move` that was written but could not be read has been reported already.
        if "move" in row.model_fields_set or not was_written(row, "move"):
            report(missing_value("a link needs a `move` or a `feature`", row.at()))
        return None

    def _drop_needless(self, links: list[Link]) -> Iterator[Link]:
        """The links, without those of spaces that lead nowhere new. Those are reported."""
        report = self.sources.diagnostics.report
        rows = {(link.a, link.b) for link in links if self._is_space(link.a) and link.a != link.b}
        # Some tables give each space a row for each of its neighbours. A lone pair is no such habit.
        mirrored = sum((b, a) in rows for a, b in rows)
        lists_both_ends = mirrored > max(2, len(rows) * _MIRRORED_BY_HABIT)
        seen: dict[tuple[frozenset[Location], str], Link] = {}
        for link in links:
            if not self._is_space(link.a) and not self._is_space(link.b):
                yield link
            elif link.a == link.b:
                report(
                    needless_link("this links {space} to itself", link.at, hexes=[link.a], space=link.a.label)
                )
            elif (first := seen.setdefault((frozenset((link.a, link.b)), link.feature.name), link)) is link:
                yield link
            elif not (lists_both_ends and link.a == first.b and link.feature == first.feature):
                report(_describe_repeat(link, first))


def _describe_repeat(link: Link, first: Link) -> Finding:
    is_alike = link.feature == first.feature
    return needless_link(
        "the {feature} between {a} and {b} is listed twice",
        link.at,
        hint=None if is_alike else "a link costs the same both ways, and the first row's cost counts",
        related=[(first.at, "it is first listed here")],
        hexes=[end for end in (link.a, link.b) if end.is_on_map],
        feature=link.feature.name,
        a=link.a.label,
        b=link.b.label,
    )
