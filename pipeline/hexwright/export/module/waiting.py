"""Where pieces wait: reinforcements and free set-ups, off-map boxes, and the dead."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from hexwright.export.module.displays import (
    Tray,
    Wanted,
    add_display,
    add_display_window,
    piece_size,
    room_for,
)
from hexwright.export.module.draft import ARRIVALS, BOXES, ELIMINATED, NEUTRAL_COLOR, Draft, engine_names
from hexwright.export.module.prototypes import Prototypes
from hexwright.export.module.toolbar import turn_name
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement, Scenario
from hexwright.vassal.grids import Point

# With more boxes than this, a display would be too large to read, so each turn gets one for each side.
_MOST_BOXES = 200


class Arrivals(NamedTuple):
    """A scenario's board in the Arrivals window, and the point on it for each placement that waits."""

    board: str
    spots: dict[int, Point]  # by the placement's index


def waits(placement: Placement) -> bool:
    return placement.turn is not None or not (placement.hex or placement.box or placement.pixel)


def add_arrivals(draft: Draft) -> dict[Scenario, Arrivals]:
    groups = {scenario: _groups(draft.game, scenario) for scenario in draft.game.scenarios}
    if not any(groups.values()):
        return {}
    _, picker = add_display_window(draft, ARRIVALS, "reinforcements")
    piece = piece_size(draft)
    add_display(draft, picker, ARRIVALS, ARRIVALS, [], piece)
    boards = engine_names((scenario.name for scenario in groups), [ARRIVALS])
    arrivals = {}
    for scenario, boxes in groups.items():
        arrivals[scenario] = Arrivals(boards[scenario.name] if boxes else ARRIVALS, {})
        if boxes:
            wanted = [
                room_for(label, draft.side_color(side), len(held)) for (label, side), held in boxes.items()
            ]
            trays = add_display(draft, picker, ARRIVALS, boards[scenario.name], wanted, piece)
            for tray, held in zip(trays, boxes.values(), strict=True):
                arrivals[scenario].spots.update((index, tray.spot(n)) for n, index in enumerate(held))
    return arrivals


def _groups(game: Game, scenario: Scenario) -> dict[tuple[str, str | None], list[int]]:
    """The placements that wait, by the label and the side of their box."""
    waiting = sorted(
        ((index, p) for index, p in enumerate(scenario.placements) if waits(p)),
        key=lambda pair: (pair[1].turn or 0, pair[1].unit.side or ""),
    )
    for detailed in (True, False):
        groups = defaultdict(list)
        for index, placement in waiting:
            when = turn_name(game, placement.turn) if placement.turn else "At start"
            where = _destination(game, placement) if detailed or placement.area else None
            label = " – ".join(filter(None, (when, placement.unit.side, where)))
            groups[label, placement.unit.side].append(index)
        if len(groups) <= _MOST_BOXES:
            break
    return groups


def _destination(game: Game, placement: Placement) -> str | None:
    if placement.hex:
        places = game.places_at.get(placement.hex)
        return game.hex_name(placement.hex) + (f" {places[0].name}" if places else "")
    return placement.area.name if placement.area else placement.box


def add_boxes(draft: Draft) -> Mapping[str, Tray]:
    """Of a fixed size, so that pieces in a saved game stay in their boxes when the set-ups change."""
    game = draft.game
    # A game with no map needs somewhere to put its pieces.
    labels = [box.name for box in game.boxes] or ([] if game.maps else ["Table"])
    if not labels or not game.units:
        return {}
    colors = {box.name: game.nations[box.nation].color for box in game.boxes if box.nation}
    wanted = [Wanted(label, colors.get(label, NEUTRAL_COLOR), 5, 2) for label in labels]
    _, picker = add_display_window(draft, BOXES, "boxes")
    return dict(zip(labels, add_display(draft, picker, BOXES, BOXES, wanted, piece_size(draft)), strict=True))


def add_dead_piles(draft: Draft, prototypes: Prototypes) -> None:
    nations = draft.game.nations
    wanted = [
        Wanted(owner, nations[owner].color if owner in nations else draft.side_color(owner), 3, 2)
        for owner in prototypes.dead_piles
    ]
    if wanted:
        _, picker = add_display_window(draft, ELIMINATED, "dead-pile")
        add_display(draft, picker, ELIMINATED, ELIMINATED, wanted, piece_size(draft), prototypes.dead_piles)
