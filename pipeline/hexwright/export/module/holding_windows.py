"""The Arrivals window, where reinforcements and free set-ups wait."""

from collections import defaultdict
from typing import NamedTuple

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.displays import (
    BoxRequest,
    add_display,
    add_display_window,
    measure_pieces,
)
from hexwright.export.module.names import ARRIVALS, name_for_engine
from hexwright.export.module.pieces.entering import describe_destination
from hexwright.export.module.retired_windows import add_retired_window
from hexwright.export.module.toolbar import name_turn
from hexwright.export.module.waiting import has_arrivals, is_waiting
from hexwright.model.game import Game
from hexwright.model.out_of_play import OutOfPlay
from hexwright.model.scenarios import Placement, Scenario
from hexwright.vassal.java import PixelPoint

# With more boxes than this, a display would be too large to read, so each turn gets one for each side.
_MOST_BOXES = 200


class ArrivalsBoard(NamedTuple):
    """A scenario's board in the Arrivals window, and the point on it for each placement that waits."""

    name: str
    spots: dict[int, PixelPoint]  # by the placement's index


class _ArrivalsBox(NamedTuple):
    label: str
    side: str | None


def add_arrivals(builder: ModuleBuilder) -> dict[Scenario, ArrivalsBoard]:
    """Add the Arrivals window, if any piece waits, with a board for each scenario that has such pieces."""
    game = builder.game
    if not has_arrivals(game):
        return {}
    elsewhere = OutOfPlay(game)
    boxes_by_scenario = {scenario: _sort_into_boxes(game, scenario, elsewhere) for scenario in game.scenarios}
    # Where all now wait elsewhere, an older saved game still asks for its scenario's board.
    retired = {}
    for scenario, boxes in boxes_by_scenario.items():
        if not boxes and not game.base:
            retired[scenario] = _sort_into_boxes(game, scenario)
    if any(boxes_by_scenario.values()):
        window = add_display_window(builder, ARRIVALS, "reinforcements")
    else:
        window = add_retired_window(builder, ARRIVALS)
    piece_size = measure_pieces(builder)
    # An empty board, for a new game and for scenarios in which nothing waits.
    add_display(builder, window, ARRIVALS, [], piece_size)
    names = name_for_engine((scenario.name for scenario in game.scenarios), [ARRIVALS])

    boards = {}
    for scenario, boxes in boxes_by_scenario.items():
        if not boxes:
            boards[scenario] = ArrivalsBoard(ARRIVALS, {})
            if former := retired.get(scenario):
                add_display(
                    builder, window, names[scenario.name], _request_trays(builder, former), piece_size
                )
            continue
        board = boards[scenario] = ArrivalsBoard(names[scenario.name], {})
        trays = add_display(builder, window, board.name, _request_trays(builder, boxes), piece_size)
        for tray, indexes in zip(trays, boxes.values(), strict=True):
            for number, index in enumerate(indexes):
                board.spots[index] = tray.find_spot(number)
    return boards


def _request_trays(builder: ModuleBuilder, boxes: dict[_ArrivalsBox, list[int]]) -> list[BoxRequest]:
    requests = []
    for box, indexes in boxes.items():
        requests.append(BoxRequest.for_count(box.label, builder.find_side_color(box.side), len(indexes)))
    return requests


def _sort_into_boxes(
    game: Game, scenario: Scenario, elsewhere: OutOfPlay | None = None
) -> dict[_ArrivalsBox, list[int]]:
    """The indexes of the placements that wait here, by their box, in order of turn and side."""
    placements = scenario.placements
    waiting = [i for i, placement in enumerate(placements) if is_waiting(placement)]
    if elsewhere:
        waiting = [i for i in waiting if elsewhere.find_waiting_place(placements[i]) is None]
    waiting.sort(key=lambda i: (placements[i].turn or 0, placements[i].unit.side or ""))

    def group(by_destination: bool) -> dict[_ArrivalsBox, list[int]]:
        boxes = defaultdict(list)
        for i in waiting:
            boxes[_choose_box(game, placements[i], by_destination)].append(i)
        return boxes

    boxes = group(by_destination=True)
    return boxes if len(boxes) <= _MOST_BOXES else group(by_destination=False)


def _choose_box(game: Game, placement: Placement, by_destination: bool) -> _ArrivalsBox:
    """The box for a piece's turn and side, and also its destination if asked or if that is an area."""
    when = name_turn(game, placement.turn) if placement.turn else "At start"
    where = describe_destination(game, placement) if by_destination or placement.area else None
    side = placement.unit.side
    return _ArrivalsBox(" – ".join(filter(None, (when, side, where))), side)
