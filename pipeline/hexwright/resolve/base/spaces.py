"""A table of spaces on a base. The table says what each space is, and the base where it lies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import shapely

from hexwright.board.contacts import NEAR_MISS, IndexPair, find_contacts, find_near_pairs
from hexwright.board.location import Location
from hexwright.board.spaces import Space, Spaces
from hexwright.findings import FaultyShape
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold_value
from hexwright.limits import NEAR_SPACES, SPACES
from hexwright.model.base_module import ImportedSpace
from hexwright.model.map_spec import MapSpec
from hexwright.model.outlines import outline_rect
from hexwright.model.rows import SpaceRow
from hexwright.modules.base_maps import list_zones
from hexwright.modules.base_spots import BoardSpots, NamedSpot
from hexwright.modules.cells import protect, unprotect
from hexwright.resolve.base.spot_kinds import group_touching, is_rectangle, list_spots, sort_spots
from hexwright.resolve.space_layout import choose_tolerance
from hexwright.resolve.space_rows import label_rows, list_aliases, place_spaces
from hexwright.resolve.spaces import ListedSpaces
from hexwright.resolve.tables import read_table
from hexwright.vassal.boards import BoardLayout

# An outline that is traced anew differs from the base's by less than this share of its area.
_RETRACED = 0.15
# Beyond the outermost spot of a map whose size is not known, in pixels.
_MARGIN = 80


@check("space-unlike-base", "warning", Input.BASE)
def space_unlike_base() -> None:
    """The table of spaces and the base module disagree about a space's name, or where it lies.

    A build does not add, move or rename the base's regions and zones, so players would not see what the
    table says. Make the change in VASSAL's editor. To give a space a name of your own, keep the base's name
    in its `id`. It is an error if the base has no such space, and the row does not say where it lies.

    Example:
        == game.yaml
        base: Normandy.vmod
        maps:
          Main: {spaces: spaces.csv}
        == spaces.csv
        space,terrain
      - Cean,clear
      + Caen,clear
        == setup.csv
        unit,hex
        == Normandy.vmod (in VASSAL's editor)
        Main [Map Window]
          Plain [Board]
            [Multi-zoned Grid]
              Caen [Zone]: path = 0,0;90,0;90,90;0,90
    """


def make_spaces(spots: Sequence[NamedSpot]) -> dict[str, Space]:
    """The spots as spaces. Where most zones stand apart, rectangles are points with a size, and not areas."""
    groups = group_touching(spots)
    lone = sum(len(group) == 1 for group in groups)
    has_boxes = lone > sum(map(len, groups)) / 2
    spaces = {}
    for label, center, outline, _holder in spots:
        space = Space(label, center, outline, is_area=outline is not None, in_base=label)
        if outline and has_boxes and is_rectangle(outline):
            left, top, right, bottom = shapely.Polygon(outline).bounds
            (x, y), width, height = center, right - left, bottom - top
            space = space._replace(
                outline=outline_rect(x - width / 2, y - height / 2, width, height), is_area=False
            )
        spaces[label] = space
    return spaces


@dataclass
class BaseSpaces:
    """Reads one map's table of spaces against the spots that the base names on that map."""

    sources: SourceFiles
    map: str
    layout: BoardLayout  # of a new game
    imported: Mapping[str, ImportedSpace]  # by label

    @cached_property
    def spots(self) -> dict[str, NamedSpot]:
        return {spot.label: spot for spot in list_spots(self.layout)}

    def resolve(self, spec: MapSpec) -> ListedSpaces:
        """The table's spaces, and those that the editor has added since it was imported."""
        table = read_table(self.sources, spec.spaces, SpaceRow, key=("maps", self.map, "spaces"))
        SPACES.enforce(len(table.rows), spec.at("spaces"))
        rows = label_rows(
            self.sources, [row.model_copy(update={"space": unprotect(row.space)}) for row in table.rows]
        )
        spots = self._pair_rows(rows)
        spots |= {spot.label: spot for spot in self._list_new_spots(rows, spots)}
        in_base = make_spaces(list(spots.values()))

        spaces = {}
        for label, row in rows.items():
            if label in spots:
                space = self._compare(label, row, in_base[spots[label].label])
            else:
                space = self._place_own_space(label, row)
            # A set-up's table has the same apostrophe before a name that a spreadsheet would spoil.
            aliases = dict.fromkeys((*list_aliases(label, row), protect(label) or label))
            spaces[label] = space._replace(
                label=label, aliases=tuple(name for name in aliases if name != label)
            )
        for label in spots:
            spaces.setdefault(label, in_base[spots[label].label])
        return self._join(spaces, rows, spec)

    def _pair_rows(self, rows: Mapping[str, SpaceRow]) -> dict[str, NamedSpot]:
        """The spot of each row that has one: by any of its names, or else by where it lies."""
        free = dict(self.spots)
        by_spelling = {fold_value(label): label for label in reversed(free)}
        paired = {}
        for label, row in rows.items():
            for name in filter(None, (row.id, label, *row.aliases)):
                if spot := free.pop(
                    name if name in self.spots else by_spelling.get(fold_value(name), ""), None
                ):
                    paired[label] = spot
                    break
        for label, row in rows.items():
            under = None if label in paired else self._find_spot_under(row)
            if under and (spot := free.pop(under, None)):
                paired[label] = spot
                self._report_renamed(label, row, spot)
        return paired

    def _list_new_spots(
        self, rows: Mapping[str, SpaceRow], paired: Mapping[str, NamedSpot]
    ) -> list[NamedSpot]:
        """The spaces that the base has gained since the import. One whose row was removed stays out."""
        if not self.imported:
            return []
        known = {*self.imported, *rows, *(spot.label for spot in paired.values())}
        former_centers = {space.center for space in self.imported.values()}
        spaces = sort_spots(self.layout, list(self.spots.values())).spaces
        return [spot for spot in spaces if spot.label not in known and spot.center not in former_centers]

    def _find_spot_under(self, row: SpaceRow) -> str | None:
        """The label of the spot that the engine counts a row's position to."""
        if row.x is None or row.y is None:
            return None
        point = self.layout.boards[0].to_map((round(row.x), round(row.y)))
        board = self.layout.board_at(point) or self.layout.boards[0]
        return self._spots_by_board[board.name].label_at(board.to_board(point))

    @cached_property
    def _spots_by_board(self) -> dict[str, BoardSpots]:
        return {board.name: BoardSpots(board) for board in self.layout.boards}

    def _compare(self, label: str, row: SpaceRow, in_base: Space) -> Space:
        """The base's space, once it is reported if the row has been given another place.

        Where the base has only a point, the row may give it an outline.
        """
        was = self.imported.get(in_base.label) or self.imported.get(label)
        center = None if row.x is None or row.y is None else (float(row.x), float(row.y))
        outline = row.polygon or row.rect
        if center and not (was and was.center == center) and self._find_spot_under(row) != in_base.label:
            self._report_moved(label, row, in_base, [center], "x")
        elif outline and not (was and was.outline == outline):
            if in_base.outline is None:
                own = place_spaces(self.sources.diagnostics, self.map, {label: row}).get(label)
                return in_base._replace(outline=own.outline, is_area=True) if own else in_base
            if not _is_same_outline(outline, in_base.outline):
                self._report_moved(label, row, in_base, outline, "polygon" if row.polygon else "rect")
        return in_base

    def _place_own_space(self, label: str, row: SpaceRow) -> Space:
        """A space that the base lacks, which is reported."""
        is_placed = row.x is not None or bool(row.polygon or row.rect)
        self.sources.diagnostics.report(
            space_unlike_base(
                "the base has no region or zone '{space}' on {map}",
                row.at("space"),
                hint=did_you_mean(label, self.spots) or "add it in VASSAL's editor, or remove the row",
                severity=None if is_placed else "error",
                hexes=[Location(self.map, label)] if is_placed else [],
                space=label,
                map=self.map,
            )
        )
        placed = place_spaces(self.sources.diagnostics, self.map, {label: row}) if is_placed else {}
        if not placed:
            self.sources.diagnostics.leave_out("maps", self.map, "outlines")
        return placed.get(label) or Space(label, (0, 0))

    def _join(self, spaces: dict[str, Space], rows: Mapping[str, SpaceRow], spec: MapSpec) -> ListedSpaces:
        """The board of these spaces. Zones may overlap as the base has them, so that is not reported."""
        tolerance = spec.tolerance or choose_tolerance(spaces)
        labels = [label for label, space in spaces.items() if space.is_area]
        polygons = [shapely.Polygon(spaces[label].outline) for label in labels]
        near: list[IndexPair] = []
        for pairs in find_near_pairs(polygons, NEAR_MISS * tolerance):
            near += pairs
            NEAR_SPACES.enforce(len(near), spec.at("spaces"))
        contacts = find_contacts(polygons, near, tolerance)
        touching = [(labels[a], labels[b]) for a, b in contacts.touching]
        almost_touching = [(labels[a], labels[b]) for a, b in contacts.almost_touching]
        return ListedSpaces(
            Spaces(spaces, touching, tolerance=tolerance), rows, self._measure(spaces), almost_touching
        )

    def _measure(self, spaces: Mapping[str, Space]) -> tuple[int, int]:
        """The size of the first board, or more if its image is absent or the spaces reach beyond it."""
        board = self.layout.boards[0]
        width, height = board.size if board.sized else (1, 1)
        points = [space.center for space in spaces.values()]
        if not board.sized or any(x > width or y > height for x, y in points):
            for spot in self.spots.values():
                points += spot.outline or [spot.center]
            for zone in list_zones(board):
                points += zone.polygon
            xs, ys = zip(*points, strict=True)
            width, height = max(width, round(max(xs)) + _MARGIN), max(height, round(max(ys)) + _MARGIN)
        return width, height

    def _report_renamed(self, label: str, row: SpaceRow, spot: NamedSpot) -> None:
        self.sources.diagnostics.report(
            space_unlike_base(
                "{space} is called {in_base} in the base",
                row.at("space"),
                hint="write the base's name here, or in the column `id`",
                hexes=[Location(self.map, label)],
                space=label,
                in_base=spot.label,
            )
        )

    def _report_moved(
        self, label: str, row: SpaceRow, in_base: Space, corners: Sequence[tuple[float, float]], column: str
    ) -> None:
        x, y = in_base.center
        self.sources.diagnostics.report(
            space_unlike_base(
                "{space} does not lie here as it does in the base, round {x}, {y}",
                row.at(column),
                hint="the base's place is used; change it in VASSAL's editor, or empty this cell",
                hexes=[Location(self.map, label)],
                shapes=[FaultyShape(self.map, label, tuple(corners))],
                space=label,
                x=round(x),
                y=round(y),
            )
        )


def _is_same_outline(outline: Sequence[tuple[float, float]], other: Sequence[tuple[float, float]]) -> bool:
    ours, theirs = shapely.Polygon(outline), shapely.Polygon(other)
    return ours.is_valid and ours.symmetric_difference(theirs).area <= theirs.area * _RETRACED
