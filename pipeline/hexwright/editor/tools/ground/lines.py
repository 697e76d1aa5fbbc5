"""Rivers, roads and all else in a map's table of hexsides."""

from typing import Literal

from hexwright.editor.actions import edit
from hexwright.editor.sources.draft import Draft
from hexwright.editor.sources.tables import GameTable, TableRow
from hexwright.editor.tools.ground.common import MapRequest, read_labels, require_known, require_map
from hexwright.formats.editing import CannotEditError
from hexwright.formats.words import fold
from hexwright.model.maps import GameMap
from hexwright.model.rows import HexRow, HexsideRow
from hexwright.model.values import Name


class LineStroke(MapRequest):
    feature: str
    sides: list[tuple[str, str]]
    name: Name | Literal[""] = ""


@edit("draw-line")
def draw_line(draft: Draft, request: LineStroke) -> str:
    """Add the feature where it is not yet. Where it is, it takes the name, if one is given."""
    map, table = _open_hexsides(draft, request)
    written = _index_rows(draft, map, table, request.feature)
    beside = _find_kindred_row(draft, table, request.feature)
    known = {frozenset((side.a, side.b)) for side in map.hexsides if side.feature == request.feature}
    for a, b in request.sides:
        if b not in map.board.abutting[a]:
            raise CannotEditError(f"{a} and {b} do not touch")
        pair = frozenset((a, b))
        if pair not in known:
            named = {"name": request.name} if request.name else {}
            table.add({"from": a, "to": b, "feature": request.feature, **named}, beside)
            known.add(pair)
        elif request.name:
            for row in written.get(pair, ()):
                row["name"] = request.name
    return f"Draw {request.name or request.feature}"


@edit("erase-line")
def erase_line(draft: Draft, request: LineStroke) -> str:
    map, table = _open_hexsides(draft, request)
    written = _index_rows(draft, map, table, request.feature)
    erased = {frozenset(side) for side in request.sides}
    unwritten = erased - written.keys()
    for side in map.hexsides:
        if side.feature == request.feature and frozenset((side.a, side.b)) in unwritten:
            # It is drawn in a Tiled map, for which this offers a copy.
            draft.open_table(("maps", map.name, "hexes"), HexRow).find_row(side.at.file, side.at.line)
    for pair in erased:
        for row in written.get(pair, ()):
            row.remove()
    return f"Erase {request.feature}"


def _open_hexsides(draft: Draft, request: LineStroke) -> tuple[GameMap, GameTable]:
    map = require_map(draft.game, request.map, [label for side in request.sides for label in side])
    require_known(request.feature, draft.game.features, "feature")
    return map, draft.open_table(("maps", map.name, "hexsides"), HexsideRow)


def _index_rows(
    draft: Draft, map: GameMap, table: GameTable, feature: str
) -> dict[frozenset[str], list[TableRow]]:
    """The rows of a feature, by their two hexes. A hexside may be listed twice."""
    rows: dict[frozenset[str], list[TableRow]] = {}
    for row in table.rows:
        if fold(row["feature"]) == fold(feature):
            ends = read_labels(draft.game, row["from"], map)[:1] + read_labels(draft.game, row["to"], map)[:1]
            rows.setdefault(frozenset(ends), []).append(row)
    return rows


def _find_kindred_row(draft: Draft, table: GameTable, feature: str) -> TableRow | None:
    """A row of this feature, or else of its kind, so that a road does not go among the rivers."""
    features = draft.game.features
    kindred = [name for name, other in features.items() if other.link == features[feature].link]
    rows = {fold(row["feature"]): row for row in table.rows}
    return next((rows[fold(name)] for name in (feature, *kindred) if fold(name) in rows), None)
