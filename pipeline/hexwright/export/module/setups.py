"""Scenarios as saved games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from hexwright.board.location import Location
from hexwright.export.module.cards import Pile
from hexwright.export.module.displays import Tray
from hexwright.export.module.draft import ARRIVALS, BOXES, Draft
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.prototypes import facing
from hexwright.export.module.toolbar import set_turn
from hexwright.export.module.tracks import VALUE, TrackCounter
from hexwright.export.module.waiting import Arrivals
from hexwright.export.module.windows import board_choice
from hexwright.export.module.zones import OUT_OF_PLAY, switch
from hexwright.model.in_play import SCENARIO, STEP
from hexwright.model.pieces import Unit
from hexwright.model.scenarios import Placement, Scenario
from hexwright.vassal.commands import (
    AddDeck,
    AddPiece,
    Command,
    PieceText,
    SetProperty,
    place_text,
    stack_text,
)
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.text import plain
from hexwright.vassal.traits import Trait


@dataclass
class Setups:
    """All that the module has for a scenario to put in play."""

    draft: Draft
    prototypes: Mapping[str, Piece]
    pieces: Mapping[str, Piece]
    grids: Mapping[str, EngineGrid]
    boxes: Mapping[str, Tray]
    arrivals: Mapping[Scenario, Arrivals]
    piles: Sequence[Pile]
    tracks: Sequence[TrackCounter]
    # The same pieces and hexes recur in scenario after scenario.
    _in_state: dict[tuple[Unit, int, bool], PieceText] = field(default_factory=dict)
    _places: dict[Location, str] = field(default_factory=dict)

    def commands(self, scenario: Scenario) -> list[str]:
        """The text of each. Pieces and stacks skip the objects, since a monster game has 200,000."""
        texts = []
        stacks = defaultdict(list)
        for id, (piece, place) in enumerate(self._placed(scenario), 1):
            stacks[place].append(id)
            texts.append(piece.add(id, place))
        texts += [stack_text(id, *stack) for id, stack in enumerate(stacks.items(), len(texts) + 1)]
        return texts + [command.encode() for command in self._rest(scenario, len(texts) + 1)]

    def _rest(self, scenario: Scenario, first_id: int) -> Iterator[Command]:
        ids = map(str, count(first_id))
        for pile in self.piles:
            cards = [
                AddPiece(next(ids), c.expanded(self.prototypes).placed(*pile.position)) for c in pile.cards
            ]
            yield from cards
            yield AddDeck(next(ids), pile.position, [card.id for card in cards], pile.fields, pile.face_down)
        yield from self._boards(scenario)
        yield SetProperty(SCENARIO, plain(scenario.name))
        yield set_turn(self.draft.game, scenario.start)

    def _placed(self, scenario: Scenario) -> Iterator[tuple[PieceText, str]]:
        filled: Counter[str] = Counter()
        for index, placement in enumerate(scenario.placements):
            place = self._destination(placement, filled)
            if place is None or placement.turn is not None:
                # "Return to map" then brings it on.
                traits = self._piece(placement).traits
                piece = Piece(tuple(t.with_state(place or ";;") if t.id == "sendto" else t for t in traits))
                spot = Position(ARRIVALS, *self.arrivals[scenario].spots[index])
                yield PieceText.of(piece), place_text(spot)
                continue
            if (
                text := self._in_state.get(
                    key := (placement.unit, placement.state.steps_lost, placement.state.is_revealed)
                )
            ) is None:
                text = self._in_state[key] = PieceText.of(self._piece(placement))
            yield text, place
        for track, piece, position in self.tracks:
            value = str(scenario.tracks.get(track.name, track.start))
            traits = piece.expanded(self.prototypes).traits
            counter = Piece(tuple(t.with_state(value) if _is_property(t, VALUE) else t for t in traits))
            yield PieceText.of(counter), place_text(position)

    def _destination(self, placement: Placement, filled: Counter[str]) -> str | None:
        if placement.pixel:
            name, (x, y), _ = placement.pixel
            return place_text(Position(self.draft.maps[name], round(x), round(y)))
        if hex := placement.hex:
            if (place := self._places.get(hex)) is None:
                point = self.grids[hex.map].point(hex.label)
                place = self._places[hex] = place_text(Position(self.draft.maps[hex.map], *point))
            return place
        if box := placement.box:
            filled[box] += 1
            return place_text(Position(BOXES, *self.boxes[box].spot(filled[box] - 1)))
        return None

    def _piece(self, placement: Placement) -> Piece:
        piece = self.pieces[placement.unit.id].expanded(self.prototypes)
        if not placement.state.steps_lost and not placement.state.is_revealed:
            return piece
        return Piece(
            tuple(_in_state(t, placement.state.steps_lost, placement.state.is_revealed) for t in piece.traits)
        )

    def _boards(self, scenario: Scenario) -> Iterator[Command]:
        for window in self.draft.root.iterfind("*[@mapName]"):
            name = window.get("mapName", "")
            yield board_choice(name, self.arrivals[scenario].board if name == ARRIVALS else name)
        for map in self.draft.game.maps.values() if scenario.sheets else ():
            for sheet in map.board.sheet_labels:
                if sheet not in scenario.sheets:
                    yield SetProperty(switch("Sheet", sheet), OUT_OF_PLAY)


def _is_property(trait: Trait, name: str) -> bool:
    return trait.id == "PROP" and trait.get("name") == name


def _in_state(trait: Trait, steps_lost: int, revealed: bool) -> Trait:
    if trait.id == "emb2" or _is_property(trait, STEP):
        return trait.with_state(str(steps_lost + 1))
    if trait.id == "rotate":
        return trait.with_state(str(facing(steps_lost)))
    return trait.with_state("null;") if trait.id == "obs" and revealed else trait
