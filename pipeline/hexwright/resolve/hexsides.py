"""A map's table of hexsides."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hexwright.board.board import Board
from hexwright.board.grid import Grid
from hexwright.board.location import Location
from hexwright.findings import Finding
from hexwright.findings.checks import Input, check
from hexwright.findings.diagnostics import Diagnostics
from hexwright.model.map_spec import MapSpec
from hexwright.model.maps import Hexside
from hexwright.model.rows import HexsideRow
from hexwright.resolve.names import DefinedNames
from hexwright.resolve.place_finder import PlaceFinder

# Fewer hexsides than this may all be slips of their own, and say nothing about the grid.
_LEAST_TO_BLAME_GRID = 3


@check("not-adjacent", "error", Input.MAP)
def not_adjacent() -> None:
    """A hexside is given between hexes that do not touch.

    If many are, the grid's `shifted` is probably the wrong way round. A way between distant hexes belongs
    in the map's `links`.

    Example:
        == game.yaml
        maps:
          Main:
            grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
            hexes: hexes.csv
            hexsides: hexsides.csv
        == hexsides.csv
        from,to,feature
      - 0301,0501,river
      + 0301,0401,river
    """


@check("duplicate-hexside", "note", Input.MAP)
def duplicate_hexside() -> None:
    """A feature is listed twice on one hexside.

    A hexside is the same from either of its hexes, so the second row adds nothing.

    Example:
        == game.yaml
        maps:
          Main:
            grid: {top_left: 0101, bottom_right: 0604, orientation: flat, shifted: even}
            hexes: hexes.csv
            hexsides: hexsides.csv
        == hexsides.csv
        from,to,feature
        0301,0401,river
      - 0401,0301,river
    """


class ListedHexside(NamedTuple):
    """A row whose hexes were both found. It has no feature if that is unknown."""

    a: Location
    b: Location
    feature: str | None
    row: HexsideRow


def locate_hexsides(
    rows: Iterable[HexsideRow], finder: PlaceFinder, features: DefinedNames
) -> list[ListedHexside]:
    """The rows whose two hexes are on the map. An unknown hex or feature is reported."""
    listed = []
    for row in rows:
        a = finder.exact(row.from_) or finder.location(row.from_, row.at("from"))
        b = finder.exact(row.to) or finder.location(row.to, row.at("to"))
        feature = features.find(row.feature, row.at, "feature")
        if a and b:
            listed.append(ListedHexside(a, b, feature, row))
    return listed


def select_sound_hexsides(
    diagnostics: Diagnostics, listed: list[ListedHexside], board: Board, spec: MapSpec
) -> Iterator[Hexside]:
    """The hexsides between hexes or areas that touch, each once. The others are reported."""
    if isinstance(board, Grid) and (wrong_stagger := _find_wrong_stagger(listed, board, spec)):
        diagnostics.report(wrong_stagger)
        return
    seen: dict[tuple[frozenset[Location], str], Hexside] = {}
    for a, b, feature, row in listed:
        if not _touch(board, a.label, b.label):
            hint = _advise_on_touching(board, a.label)
            diagnostics.report(
                not_adjacent(
                    "{a} and {b} do not touch", row.at("to"), hint=hint, hexes=(a, b), a=a.label, b=b.label
                )
            )
        elif feature:
            side = Hexside(a.label, b.label, feature, row.name, row.at())
            first = seen.setdefault((frozenset((a, b)), feature), side)
            if first is side:
                yield side
            else:
                diagnostics.report(_describe_duplicate(side, first, (a, b)))


def _touch(board: Board, a: str, b: str) -> bool:
    # A grid knows without finding every hex's neighbours.
    return board.distance(a, b) == 1 if isinstance(board, Grid) else b in board.abutting[a]


def _advise_on_touching(board: Board, label: str) -> str:
    if board.abutting[label] or isinstance(board, Grid):
        return f"{label} touches {', '.join(board.abutting[label])}"
    return "between spaces that share no edge, give the feature in the map's `links`"


def _describe_duplicate(side: Hexside, first: Hexside, hexes: Iterable[Location]) -> Finding:
    return duplicate_hexside(
        "the {feature} between {a} and {b} is listed twice",
        side.at,
        related=[(first.at, "it is first listed here")],
        hexes=hexes,
        feature=side.feature,
        a=side.a,
        b=side.b,
    )


def _find_wrong_stagger(listed: list[ListedHexside], grid: Grid, spec: MapSpec) -> Finding | None:
    """One finding for them all, if every hexside would touch with `shifted` the other way round."""
    apart = [side.row for side in listed if grid.distance(side.a.label, side.b.label) != 1]
    if len(apart) < _LEAST_TO_BLAME_GRID:
        return None
    lattice = grid.layout.lattice
    other_way = replace(lattice, shifted=1 - lattice.shifted)
    for side in listed:
        if other_way.distance(grid.cells[side.a.label], grid.cells[side.b.label]) != 1:
            return None
    return not_adjacent(
        "{count} hexsides do not touch, and all would if `shifted` were the other way",
        spec.at("grid", "shifted"),
        related=[(row.at(), f"{row.from_} and {row.to}") for row in apart[:_LEAST_TO_BLAME_GRID]],
        count=len(apart),
    )
