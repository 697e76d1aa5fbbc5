"""Pieces that start off every board, or off a grid that snaps, as happens after a new map image."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.certainty import has_known_boards, has_known_grid
from hexwright.checks.modules.save_subject import SaveCauses, SaveUnderCheck, list_examples
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import ModuleParts
from hexwright.vassal.behaviours import find_main_image, has_stacking_trait, is_invisible
from hexwright.vassal.boards import BoardLayout
from hexwright.vassal.commands import AddDeck
from hexwright.vassal.components import Component
from hexwright.vassal.grids import HexGrid, SquareGrid, ZonedGrid
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.maps import MapWindow
from hexwright.vassal.module import SLOTS, Module
from hexwright.vassal.pieces import Piece

# In pixels. The engine's own rounding puts a piece up to this far from the middle of its hex.
_ROUNDING = 3
# Where this many pieces of a map are outside it, and they are most of them, its image is a stand-in.
_FEWEST_FOR_STAND_IN = 20


class _PointOnMap(NamedTuple):
    """Where some pieces lie together."""

    map: MapWindow
    point: PixelPoint


@check("off-board-piece", "warning", Input.MODULE, on=ModuleParts)
def off_board_piece(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """An at-start stack or a set-up puts pieces beyond the edge of their map.

    Players cannot scroll to them. Usually the board got a smaller image. Pieces that are invisible, have no
    picture or do not stack are left alone, since makers park those out of sight on purpose.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]: width = 400, height = 400
      -   Garrison [At-Start Stack]: x = 900, y = 200
      +   Garrison [At-Start Stack]: x = 300, y = 200
            Guards [Single Piece]
    """
    module, layouts = parts.module, parts.module.layouts()
    stacks_by_map = defaultdict(list)
    for stack in parts.find_components("SetupStack"):
        map = module.map_of(stack)
        # `undefined-location` judges a stack that is placed by name.
        if map and map.default_boards and not stack.flag("useGridLocation"):
            stacks_by_map[map].append(stack)
    causes = Causes(found)
    for map, stacks in stacks_by_map.items():
        if lost := [stack for stack in stacks if _is_lost_stack(stack, map, layouts[map.id], module)]:
            causes.add(
                "an at-start stack lies beyond the edge of '{map}'",
                lost,
                severity=_weigh(len(lost), len(stacks)),
                map=map.name,
            )
    yield from causes.make_findings()


@off_board_piece.also_on(SaveUnderCheck)
def _find_saved_pieces_off_board(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    module = subject.whole_module
    if module is None or subject.containing_module is None:
        return
    layouts = module.layouts(subject.save)
    lost: dict[MapWindow, list[str]] = defaultdict(list)
    totals: Counter[MapWindow] = Counter()
    for (map, point), pieces in _group_by_spot(subject, module).items():
        totals[map] += len(pieces)
        if distance := _measure_beyond_edge(point, map, layouts[map.id]):
            lost[map] += [_name_piece(piece) for piece in pieces if _is_out_of_sight(piece, distance, module)]
    causes = SaveCauses(found, subject)
    for map, names in lost.items():
        if names:
            causes.add(
                "{count:,} {count:piece lies|pieces lie} beyond the edge of '{map}' ({examples})",
                key=map.name,
                severity=_weigh(len(names), totals[map]),
                count=len(names),
                map=map.name,
                examples=list_examples(names),
            )
    yield from causes.make_findings()


def _weigh(lost: int, total: int) -> Severity | None:
    """A note where so many are lost that nobody could have missed it, and otherwise the check's own."""
    return "note" if lost >= _FEWEST_FOR_STAND_IN and 2 * lost > total else None


def _is_lost_stack(stack: Component, map: MapWindow, layout: BoardLayout, module: Module) -> bool:
    point = map.start_of(stack, layout)
    # Players may lay more boards beside the default ones.
    if point is None or map.component.flag("allowMultiple"):
        return False
    distance = _measure_beyond_edge(point, map, layout)
    if not distance:
        return False
    pieces = (module.in_play(module.slot(slot)) for slot in stack.all(*SLOTS))
    return any(piece and _is_out_of_sight(piece, distance, module) for piece in pieces)


def _measure_beyond_edge(point: PixelPoint, map: MapWindow, layout: BoardLayout) -> int:
    """How far a point is outside the boards and their padding; 0 if it is not, or that cannot be told."""
    if layout.board_at(point) or not layout.boards:
        return 0
    if not has_known_boards(map) or not all(board.sized for board in layout.boards):
        return 0
    distances = [0]
    for axis, value in enumerate(point):
        far_edge = max(board.origin[axis] + board.size[axis] for board in layout.boards) + map.edge[axis]
        distances += [-value, value - far_edge]
    return max(distances)


def _is_out_of_sight(piece: Piece, distance: int, module: Module) -> bool:
    """Whether it is a piece for players, and no part of it shows when it is so far outside its map."""
    if has_stacking_trait(piece) or is_invisible(piece):
        return False
    images = [image for trait in piece.traits for image in trait.images()]
    if not images:
        # One with traits and no picture does some job behind the scenes.
        return not piece.outer_traits
    return all(2 * distance > max(module.image_size(image) or (0, 0)) for image in images)


def _name_piece(piece: Piece) -> str:
    return piece.name or find_main_image(piece)


def _group_by_spot(subject: SaveUnderCheck, module: Module) -> dict[_PointOnMap, list[Piece]]:
    """The pieces that are on a map and not in a deck."""
    by_position = defaultdict(list)
    for saved in subject.save.pieces:
        if not isinstance(saved.holder, AddDeck):
            by_position[saved.position].append(saved.piece)
    maps = {name: module.map(name) for name in {position.map for position in by_position}}
    by_spot: dict[_PointOnMap, list[Piece]] = defaultdict(list)
    for position, pieces in by_position.items():
        if map := maps[position.map]:
            by_spot[_PointOnMap(map, position.point)] += pieces
    return by_spot


@check("off-grid-piece", "warning", Input.SAVE, on=SaveUnderCheck)
def off_grid_piece(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """A set-up has pieces where a hex or square grid would not let a player drop them.

    They sit between hexes, or beside the stack that they should be in. Usually the grid or the map image was
    changed after the set-up was saved. Load it, drag the pieces into place, and save it again.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]
      -     [Hex Grid]: x0 = 60, y0 = 40
      +     [Hex Grid]: x0 = 40, y0 = 40
        Guards [Single Piece]: gpid = 1
        June [Pre-defined Setup]: file = june.vsav
        == june.vsav (a saved game, added to Normandy.vmod)
        Guards [Single Piece]: gpid = 1, map = Main Map
    """
    module = subject.whole_module
    if module is None or subject.containing_module is None:
        return
    layouts = module.layouts(subject.save)
    by_spot = _group_by_spot(subject, module)
    astray: dict[MapWindow, list[tuple[PixelPoint, Piece]]] = defaultdict(list)
    for (map, point), pieces in by_spot.items():
        snapped = _snap_to_lattice(point, layouts[map.id])
        if snapped == point:
            continue
        # A pixel or two matters only if it parts a stack.
        if math.dist(point, snapped) > _ROUNDING or _can_stack(by_spot.get(_PointOnMap(map, snapped), [])):
            astray[map] += [(point, piece) for piece in pieces if not has_stacking_trait(piece)]
    causes = SaveCauses(found, subject)
    for map, placed in astray.items():
        layout = layouts[map.id]
        if not has_known_boards(map) or not all(has_known_grid(map, board.name) for board in layout.boards):
            continue
        # The maker chose the places of at-start stacks, which do not snap.
        starts = {map.start_of(stack, layout) for stack in map.component.all("SetupStack")}
        if names := [_name_piece(piece) for point, piece in placed if point not in starts]:
            causes.add(
                "{count:,} {count:piece is|pieces are} off the grid of '{map}' ({examples})",
                key=map.name,
                count=len(names),
                map=map.name,
                examples=list_examples(names),
            )
    yield from causes.make_findings()


def _snap_to_lattice(point: PixelPoint, layout: BoardLayout) -> PixelPoint:
    """Where a hex or square grid would put a piece that is dropped there; with neither, the same point."""
    board = layout.board_at(point)
    if board is None:
        return point
    grid = board.grid.grid_at(board.to_board(point)) if isinstance(board.grid, ZonedGrid) else board.grid
    return layout.snap(point) if isinstance(grid, HexGrid | SquareGrid) else point


def _can_stack(pieces: list[Piece]) -> bool:
    return not all(map(has_stacking_trait, pieces))
