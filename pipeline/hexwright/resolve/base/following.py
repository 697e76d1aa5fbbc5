"""What game.yaml leaves to its base: the grids, and the outlines of imported regions and boxes.

These are put into its tree before that is validated.
"""

from collections.abc import Mapping
from typing import Any

from hexwright.findings import FindingError, Source
from hexwright.findings.hints import did_you_mean
from hexwright.formats.tree import Entries, Node, entries, items, text
from hexwright.modules.cells import as_cell
from hexwright.modules.contents import ModuleIndex
from hexwright.resolve.base.conflicts import invalid_base
from hexwright.resolve.base.grids import YamlKeys, find_hex_boards, list_outlined_zones
from hexwright.vassal.boards import MapBoard


def follow_base(tree: Entries, index: ModuleIndex) -> dict[str, MapBoard]:
    """Put the base's grids and outlines into the tree, and give the board that holds each map's hexes."""
    maps = tree.get("maps") or entries((), tree["base"].source)
    if not isinstance(maps, Entries):
        # Validation reports that.
        return {}
    tree["maps"] = maps
    boards = {}
    for name, (board, keys) in find_hex_boards(index.module).items():
        boards[name] = board
        map_node = maps[name] = maps.get(name) or entries((), tree["base"].source)
        if isinstance(map_node, Entries):
            _follow_grid(map_node, keys, index.imported.maps.get(name, {}))
    for name, map_node in maps.items():
        if name not in boards:
            boards[name] = _find_first_board(index, name, map_node.source)
    regions, boxes = tree.get("regions"), tree.get("boxes")
    if isinstance(regions, Entries):
        _follow_zones(regions, index.imported.regions, boards)
    if isinstance(boxes, Entries) and index.imported.boxes:
        _follow_boxes(boxes, index)
    return boards


def _follow_grid(map_node: Entries, in_base: YamlKeys, imported: YamlKeys) -> None:
    """Give a map the base's grid, if game.yaml leaves that out or has it as it was imported."""
    if map_node.get("grid") not in (None, imported.get("grid")):
        return
    map_node["grid"] = _make_node(in_base["grid"], map_node.source)
    if map_node.get("missing") in (None, imported.get("missing")):
        map_node["missing"] = _make_node(in_base.get("missing", []), map_node.source)


def _find_first_board(index: ModuleIndex, map: str, at: Source) -> MapBoard:
    """The board that stands for a map with no known hexes. Raises FindingError if the base has none."""
    if map in index.windows:
        for board in index.windows[map].layout().boards:
            return board
    hint = did_you_mean(map, index.windows)
    raise FindingError(invalid_base("the base has no map '{map}'", at, hint=hint, map=map))


def _follow_zones(regions: Entries, imported: Mapping[str, YamlKeys], boards: Mapping[str, MapBoard]) -> None:
    """Give each region that is as it was imported the outline that its zone has now.

    A zone is VASSAL's name for a polygon on a board.
    """
    for name, as_imported in imported.items():
        region, board = regions.get(name), boards.get(as_imported.get("map", ""))
        if board is None or not isinstance(region, Entries):
            continue
        if region.get("polygon") != _make_node(as_imported.get("polygon"), region.source):
            continue
        match [zone for zone in list_outlined_zones(board) if as_cell(zone.name) == name]:
            case [zone]:
                region["polygon"] = _make_node([list(point) for point in zone.polygon], region.source)


def _follow_boxes(boxes: Entries, index: ModuleIndex) -> None:
    """Give each box that is as it was imported the outline that an import would give it now."""
    from hexwright.resolve.base.spot_kinds import list_spots, sort_spots

    for map in index.imported.spaces.keys() & index.windows.keys():
        layout = index.windows[map].layout()
        for spot in sort_spots(layout, list_spots(layout)).boxes:
            box, as_imported = boxes.get(spot.label), index.imported.boxes.get(spot.label, {})
            if not isinstance(box, Entries) or as_imported.get("map") != map:
                continue
            if box.get("polygon") == _make_node(as_imported.get("polygon"), box.source):
                box["polygon"] = _make_node([list(point) for point in spot.outline or ()], box.source)


def _make_node(value: Any, at: Source) -> Node:
    """Plain data as a part of game.yaml's tree, as if all of it were written at `at`."""
    if isinstance(value, dict):
        return entries(((key, _make_node(item, at)) for key, item in value.items()), at)
    if isinstance(value, list):
        return items((_make_node(item, at) for item in value), at)
    return text(str(value), at)
