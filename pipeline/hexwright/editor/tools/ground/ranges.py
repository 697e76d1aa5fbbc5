"""Hexes as a few ranges, such as 0101-0304."""

from collections.abc import Iterable

from hexwright.model.maps import GameMap


def spell_ranges(map: GameMap, labels: Iterable[str]) -> list[str]:
    """Labels and ranges that name just these. A range is used only if the board reads it as meant."""
    ordered = map.board.in_order(set(labels))
    if not map.has_hexes:
        return ordered
    blocks: list[list[str]] = []
    # The blocks that reach the column before, by their first and last rows.
    open_blocks: dict[tuple[int, int, int], list[str]] = {}
    for run in _list_runs(map, ordered):
        (column, top), (_, bottom) = map.grid.cells[run[0]], map.grid.cells[run[-1]]
        block = open_blocks.get((column - 1, top, bottom))
        if block and _is_range(map, block + run):
            block += run
        else:
            blocks.append(block := run)
        open_blocks[column, top, bottom] = block
    spelt = []
    for block in blocks:
        spelt += [_join_ends(block)] if _is_range(map, block) else block
    return spelt


def _list_runs(map: GameMap, ordered: list[str]) -> list[list[str]]:
    """The hexes that follow each other down a column."""
    runs: list[list[str]] = []
    next_cell = None
    for label in ordered:
        column, row = map.grid.cells[label]
        if (column, row) != next_cell:
            runs.append([])
        runs[-1].append(label)
        next_cell = (column, row + 1)
    return runs


def _join_ends(block: list[str]) -> str:
    return f"{block[0]}-{block[-1]}"


def _is_range(map: GameMap, block: list[str]) -> bool:
    text = _join_ends(block)
    return len(block) > 1 and not map.board.find(text) and set(map.board.span(text) or ()) == set(block)
