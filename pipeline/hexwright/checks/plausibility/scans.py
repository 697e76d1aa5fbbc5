"""Whether a grid lies on the hexes that are printed on its scan. The answer is cached, since it is slow."""

from collections.abc import Iterator

from hexwright.art.grid_on_scan import GridOnScan, read_agreement
from hexwright.art.render import render_all
from hexwright.files import find_cache_folder
from hexwright.findings import Finding
from hexwright.model.game import Game
from hexwright.model.map_spec import GridSpec
from hexwright.model.maps import GameMap, Scan
from hexwright.resolve.anchors import doubtful_grid
from hexwright.resolve.origins import get_game_spec


def list_comparisons(game: Game) -> Iterator[GridOnScan]:
    """What `find_grids_off_print` will ask for, so that it can be begun ahead."""
    for map, scan, _spec in _list_scans(game):
        yield GridOnScan.of(map, scan)


def find_grids_off_print(game: Game) -> Iterator[Finding]:
    for map, scan, spec in _list_scans(game):
        is_one_sheet = bool(scan.sheet) or len(get_game_spec(game).maps[map.name].sheets) <= 1
        if finding := _compare(map, scan, spec, is_one_sheet):
            yield finding


def _list_scans(game: Game) -> Iterator[tuple[GameMap, Scan, GridSpec]]:
    """Each scan, with its map and the grid that game.yaml lays on it."""
    # On a base, the module's own grid counts.
    if game.base:
        return
    for name, map in game.hex_maps.items():
        spec = get_game_spec(game).maps[name]
        for scan in map.scans:
            sheets = [scan.sheet] if scan.sheet else list(spec.sheets)
            grid_spec = spec.sheets[sheets[0]].grid if sheets else spec.grid
            if grid_spec:
                yield map, scan, grid_spec


def _compare(map: GameMap, scan: Scan, spec: GridSpec, is_one_sheet: bool) -> Finding | None:
    grid, at = map.grid, spec.at("anchors")
    [stored] = render_all([GridOnScan.of(map, scan)], find_cache_folder())
    agreement = read_agreement(stored)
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
