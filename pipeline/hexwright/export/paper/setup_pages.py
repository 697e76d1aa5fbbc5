"""A scenario's set-up sheets: where each side's pieces begin, and which arrive later."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hexwright.export.module.pieces.entering import describe_destination
from hexwright.export.paper.flow import PageFlow
from hexwright.export.paper.pages import Paper, PrintPage
from hexwright.model.game import Game
from hexwright.model.scenarios import Placement, Scenario


def lay_out_setup(game: Game, scenario: Scenario, paper: Paper) -> list[PrintPage]:
    """A side that has hidden pieces gets pages of its own."""
    flow = PageFlow(paper)
    flow.add_title(scenario.name)
    for line in _describe(game, scenario):
        flow.add_text(line)
    flow.add_gap()
    by_side = defaultdict(list)
    for placement in scenario.placements:
        by_side[placement.unit.side].append(placement)
    for side, placements in sorted(by_side.items(), key=lambda entry: _has_secrets(entry[1])):
        if _has_secrets(placements):
            flow.end_page()
        whose = side or "Other pieces"
        if at_start := [placement for placement in placements if placement.turn is None]:
            rows = [(where, pieces) for _, where, pieces in _list_rows(game, at_start)]
            flow.add_table(f"{whose}: at start", [("Where", "Pieces"), *rows])
        if arriving := [placement for placement in placements if placement.turn is not None]:
            flow.add_table(f"{whose}: arrivals", [("Turn", "Where", "Pieces"), *_list_rows(game, arriving)])
    return flow.list_pages()


def _has_secrets(placements: Sequence[Placement]) -> bool:
    return any(one.unit.piece_type.is_concealed and not one.state.is_revealed for one in placements)


def _describe(game: Game, scenario: Scenario) -> Iterator[str]:
    if scenario.description:
        yield scenario.description
    end = scenario.end or game.calendar.turns
    ending = f", and ends after turn {_name_turn(game, end)}" if end else ""
    yield f"It begins on turn {_name_turn(game, scenario.start)}{ending}."
    if scenario.sheets:
        yield f"Map sheets: {', '.join(scenario.sheets)}."
    if scenario.options:
        yield f"Options: {', '.join(scenario.options)}."
    if game.tracks:
        starts = [f"{track.name} {scenario.tracks.get(track.name, track.start)}" for track in game.tracks]
        yield f"Tracks: {', '.join(starts)}."


def _name_turn(game: Game, turn: int) -> str:
    name = game.calendar.name(turn)
    return f"{turn} ({name})" if name else str(turn)


def _list_rows(game: Game, placements: Sequence[Placement]) -> Iterator[tuple[str, str, str]]:
    """A turn, a place and its pieces, by turn and otherwise in the order of the maker's table."""
    stacks: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for placement in sorted(placements, key=lambda placement: placement.turn or 0):
        stacks[placement.turn or 0, _name_place(game, placement)][_name_piece(placement)] += 1
    for (turn, where), pieces in stacks.items():
        names = [f"{count} × {name}" if count > 1 else name for name, count in pieces.items()]
        yield _name_turn(game, turn) if turn else "", where, "; ".join(names)


def _name_place(game: Game, placement: Placement) -> str:
    if name := describe_destination(game, placement):
        return name
    return f"On {placement.pixel.map}" if placement.pixel else "As the rules say"


def _name_piece(placement: Placement) -> str:
    """Its name, and what tells which counter it is and how to lay it."""
    unit, state, piece_type = placement.unit, placement.state, placement.unit.piece_type
    details = [unit.nation, unit.faces[state.steps_lost].factors]
    if state.steps_lost and not unit.has_named_back:
        details.append("reduced")
    details += unit.list_conditions(state)
    details += [f"{name} {value}" for name, value in state.numbers]
    if piece_type.can_turn:
        details.append(f"facing {piece_type.name_facing(state.facing)}")
    if state.is_revealed and piece_type.is_concealed:
        details.append("face up")
    known = [detail for detail in details if detail and detail != unit.side]
    return f"{unit.name} ({', '.join(known)})" if known else unit.name
