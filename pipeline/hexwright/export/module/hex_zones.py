"""The zones of a hex map, through which pieces know the ground that they stand on."""

from collections import defaultdict

from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.ground import GroundFacts
from hexwright.export.module.names import list_engine_names
from hexwright.export.module.zones import add_zone, outline_labels
from hexwright.model.maps import GameMap


def add_hex_zones(builder: ModuleBuilder, zoned: Element, map: GameMap, grid: EngineGrid) -> None:
    """Add the board's grid, and a zone for each set of hexes that are alike and on one sheet."""
    grid.add_to_board(zoned)
    groups: dict[tuple[str, GroundFacts], list[str]] = defaultdict(list)
    has_sheets = bool(map.board.sheet_labels)
    for label, facts in builder.describe_ground(map).items():
        sheet = map.grid.sheet_of(label).name if has_sheets else ""
        groups[sheet, facts].append(label)

    names = list_engine_names(_name_zone(sheet, facts) for sheet, facts in groups)
    sheets = {sheet.name: sheet for sheet in map.grid.sheets}
    for name, ((sheet, facts), labels) in zip(names, groups.items(), strict=True):
        path = outline_labels(map, labels)
        if grid.is_per_sheet:
            zone = add_zone(zoned, name, path, locationFormat=f"{sheet}$gridLocation$")
            xs, ys = zip(*path, strict=True)
            grid.add_numbered(zone, sheets[sheet], (max(xs) - min(xs), max(ys) - min(ys)))
        else:
            zone = add_zone(zoned, name, path, locationFormat="$gridLocation$", useParentGrid=True)
        facts.add_properties(zone)


def _name_zone(sheet: str, facts: GroundFacts) -> str:
    return " - ".join(filter(None, (sheet, facts.summarize()))) or "Hexes"
