"""Taking hexes out of a map's grid, and putting them back."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, groupby

from hexwright.board.grid import Grid
from hexwright.board.lattice import Cell, Layout
from hexwright.board.places import LocationParser, PlaceError
from hexwright.editor.actions import Request, edit, query
from hexwright.editor.sources.draft import Draft
from hexwright.editor.workspace import Workspace
from hexwright.export.findings.html.spots import ScriptData
from hexwright.formats.editing import CannotEditError
from hexwright.formats.tree import list_items
from hexwright.model.game import Game
from hexwright.model.maps import GameMap
from hexwright.model.rows import HexRow, HexsideRow


class TrimRequest(Request):
    map: str
    hexes: tuple[str, ...] = ()


@query("whole-grid")
def describe_whole_grid(workspace: Workspace, request: TrimRequest) -> ScriptData:
    """The grid with its missing hexes, for a Board."""
    grid = _find_hex_map(workspace.require_game(), request.map).grid
    return describe_cells(grid.layout, (grid.whole or grid).labels) | {"name": request.map}


@edit("trim-hexes")
def trim_hexes(draft: Draft, request: TrimRequest) -> str:
    map = _find_hex_map(draft.game, request.map)
    whole = map.grid.whole or map.grid
    labels = {label for label in request.hexes if label in map.grid}
    if len(labels) == len(map.grid.cells):
        raise CannotEditError("that would leave the map without a hex")
    set_missing(draft, map.name, whole, _read_missing(draft, map.name, whole) | labels)
    _remove_rows(draft, map, labels)
    return f"Trim {_count_hexes(labels)}"


@edit("restore-hexes")
def restore_hexes(draft: Draft, request: TrimRequest) -> str:
    map = _find_hex_map(draft.game, request.map)
    whole = map.grid.whole or map.grid
    labels = {label for label in request.hexes if label in whole and label not in map.grid}
    set_missing(draft, map.name, whole, _read_missing(draft, map.name, whole) - labels)
    if map.drops_unlisted:
        table = draft.open_table(("maps", map.name, "hexes"), HexRow)
        listed = set(chain.from_iterable(_read_entry(whole, row["hex"]) for row in table.rows))
        for label in whole.in_order(labels - listed):
            table.add({"hex": label})
    return f"Put back {_count_hexes(labels)}"


def find_map(game: Game, name: str) -> GameMap:
    if name not in game.maps:
        raise CannotEditError(f"the game has no map {name}")
    return game.maps[name]


def describe_cells(layout: Layout, labels: Mapping[Cell, str]) -> ScriptData:
    """What the page's Board needs of some hexes that are no map of the game."""
    return {
        "labels": list(labels.values()),
        "shapes": [],
        "step": layout.dy,
        "origin": [layout.x, layout.y],
        "scale": layout.scale,
        "corners": layout.lattice.corner_offsets,
        "centers": list(chain.from_iterable(map(layout.lattice.center, labels))),
    }


def set_missing(draft: Draft, map: str, whole: Grid, labels: set[str]) -> None:
    """Make the map's `missing` name just these hexes. An entry that still holds stays as it was written."""
    entries, unnamed = [], set(labels)
    for entry in _list_entries(draft, map):
        named = _read_entry(whole, entry)
        if named and labels.issuperset(named):
            entries.append(entry)
            unnamed.difference_update(named)
    entries += _spell_ranges(whole, unnamed)
    if entries != _list_entries(draft, map):
        draft.set_key(("maps", map, "missing"), entries or None)


def _find_hex_map(game: Game, name: str) -> GameMap:
    map = find_map(game, name)
    if not map.has_hexes:
        raise CannotEditError(f"{name} has no hexes")
    return map


def _list_entries(draft: Draft, map: str) -> list[str]:
    written = draft.get_key(("maps", map, "missing"))
    return [str(entry) for entry in list_items(written)] if written else []


def _read_missing(draft: Draft, map: str, whole: Grid) -> set[str]:
    labels: set[str] = set()
    for entry in _list_entries(draft, map):
        if not (named := _read_entry(whole, entry)):
            raise CannotEditError(f"'{entry}' under `missing` is no hex or range; mend that first")
        labels.update(named)
    return labels


def _read_entry(whole: Grid, text: str) -> list[str]:
    try:
        return [location.label for location in LocationParser({"map": whole}, ()).locations(text)]
    except PlaceError:
        return []


def _spell_ranges(whole: Grid, labels: set[str]) -> Iterator[str]:
    """The labels as ranges. Runs down a column are joined with those alike in the columns beside it."""
    blocks: list[list[list[str]]] = []
    ending_at: dict[tuple[int, int, int], list[list[str]]] = {}
    for run in _list_runs(whole, labels):
        column, top = whole.cells[run[0]]
        block = ending_at.pop((column - 1, top, len(run)), None)
        if block is None:
            blocks.append(block := [])
        block.append(run)
        ending_at[column, top, len(run)] = block
    for block in blocks:
        if joined := _spell_range(whole, list(chain.from_iterable(block))):
            yield joined
            continue
        for run in block:
            yield from [joined] if (joined := _spell_range(whole, run)) else run


def _list_runs(whole: Grid, labels: set[str]) -> Iterator[list[str]]:
    """The unbroken stretches of each column."""

    def locate_run(numbered: tuple[int, str]) -> Cell:
        place, label = numbered
        column, row = whole.cells[label]
        return column, row - place

    for _, run in groupby(enumerate(whole.in_order(labels)), locate_run):
        yield [label for _, label in run]


def _spell_range(whole: Grid, labels: list[str]) -> str | None:
    """A range that is read as just these hexes. Under a diagonal numbering there may be none."""
    first, last = labels[0], labels[-1]
    if first == last:
        return first
    text = f"{first}..{last}" if "-" in first else f"{first}-{last}"
    return text if set(_read_entry(whole, text)) == set(labels) else None


def _remove_rows(draft: Draft, map: GameMap, labels: set[str]) -> None:
    """Take out the rows of terrain and hexsides that would be left with no hex."""
    whole = map.grid.whole or map.grid
    if labels & map.hex_origins.keys():
        table = draft.open_table(("maps", map.name, "hexes"), HexRow)
        # A matrix or a Tiled map may have cells for hexes that are missing.
        is_list = all(source.cells is not None for source in table.sources)
        for row in table.rows if is_list else ():
            named = {label for label in _read_entry(whole, row["hex"]) if label in map.grid}
            if named and named <= labels:
                row.remove()
    for side in map.hexsides:
        if side.a in labels or side.b in labels:
            table = draft.open_table(("maps", map.name, "hexsides"), HexsideRow)
            found = table.find_row(side.at.file, side.at.line)
            if found and not found.is_removed:
                found.remove()


def _count_hexes(labels: Collection[str]) -> str:
    return "1 hex" if len(labels) == 1 else f"{len(labels):,} hexes"
