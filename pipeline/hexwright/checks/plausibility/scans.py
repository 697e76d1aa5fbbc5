"""Whether a grid lies on the hexes that are printed on its scan. The answer is cached, since it is slow."""

import hashlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.board.lattice import Cell, Layout
from hexwright.files import find_cache_folder
from hexwright.findings import Finding, Source
from hexwright.model.game import Game
from hexwright.model.map_spec import GridSpec
from hexwright.model.maps import GameMap, Scan
from hexwright.resolve.anchors import doubtful_grid
from hexwright.resolve.origins import get_game_spec
from hexwright.scan.agreement import PrintAgreement


class _GridOnScan(NamedTuple):
    """All that the answer depends on."""

    picture: str  # its digest
    layout: Layout
    cells: list[Cell]


def find_grids_off_print(game: Game) -> Iterator[Finding]:
    # On a base, the module's own grid counts.
    if game.base:
        return
    for name, map in game.hex_maps.items():
        spec = get_game_spec(game).maps[name]
        for scan in map.scans:
            sheets = [scan.sheet] if scan.sheet else list(spec.sheets)
            grid_spec = spec.sheets[sheets[0]].grid if sheets else spec.grid
            if grid_spec and (finding := _compare(map, scan, grid_spec, is_one_sheet=len(sheets) <= 1)):
                yield finding


def _compare(map: GameMap, scan: Scan, spec: GridSpec, is_one_sheet: bool) -> Finding | None:
    grid = map.grid
    labels = grid.sheet_labels[scan.sheet] if scan.sheet else grid.cells
    at = spec.at("anchors")
    agreement = _recall_agreement(scan, [grid.cells[label] for label in labels], at)
    if agreement.verdict == "astray":
        return doubtful_grid(
            "the grid does not lie on the hexes that are printed on {file}",
            at,
            hint="check `shifted`, `orientation` and the anchors' labels; `hexwright map fit` finds them",
            file=scan.file,
        )
    if agreement.verdict in ("shifted", "displaced"):
        unprinted = [grid.labels[cell] for cell in agreement.unprinted]
        other = "even" if spec.shifted == "odd" else "odd"
        return doubtful_grid(
            "the grid has hexes such as {hex} where {file} prints none, and leaves out printed ones opposite",
            at,
            hint=f"try `shifted: {other}`"
            if agreement.verdict == "shifted"
            else "check the anchors' labels, and `shifted`",
            hexes=[(map.name, label) for label in unprinted],
            hex=min(unprinted),
            file=scan.file,
        )
    if agreement.verdict == "either" and is_one_sheet and _has_anchors_of_one_parity(scan, spec):
        lines = "rows" if spec.orientation == "pointy" else "columns"
        return doubtful_grid(
            "neither the anchors nor the rim of {file} confirm `shifted`",
            at,
            hint=f"add an anchor, so that both odd and even {lines} have one",
            severity="note",
            file=scan.file,
        )
    return None


def _has_anchors_of_one_parity(scan: Scan, spec: GridSpec) -> bool:
    parities = set()
    for pixel in spec.anchors.values():
        line, _ = scan.layout.lattice.turn(*scan.layout.cell_at(*pixel))
        parities.add(line % 2)
    return len(parities) == 1


def _recall_agreement(scan: Scan, cells: list[Cell], at: Source) -> PrintAgreement:
    """How the cells agree with the print, from the cache if this scan and this grid have been compared."""
    from hexwright.art.cache import load_images, make_key, save_images

    folder = find_cache_folder()
    key = make_key(_GridOnScan(hashlib.sha256(scan.picture.data).hexdigest(), scan.layout, cells))
    if folder and (stored := load_images(folder, [key]).get(key)):
        verdict, unprinted = json.loads(stored)
        return PrintAgreement(verdict, tuple((column, row) for column, row in unprinted))

    from hexwright.scan.comparison import compare_with_print

    agreement = compare_with_print(scan.picture, scan.layout, cells, at)
    if folder:
        save_images(folder, {key: json.dumps(agreement).encode()}, in_use=[key])
    return agreement
