"""Scenarios as saved games."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from hexwright.export.module.cards import Pile
from hexwright.export.module.displays import Tray
from hexwright.export.module.draft import ARRIVALS, BOXES, Draft
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.prototypes import facing
from hexwright.export.module.toolbar import set_turn
from hexwright.export.module.tracks import VALUE, TrackCounter
from hexwright.export.module.waiting import Arrivals, waits
from hexwright.export.module.windows import board_choice
from hexwright.export.module.zones import OUT_OF_PLAY, switch
from hexwright.hexes.network import Hex
from hexwright.model.game import Placement, Scenario
from hexwright.model.in_play import SCENARIO, STEP
from hexwright.vassal.commands import AddDeck, AddPiece, AddStack, Command, SetProperty
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.sequence import encode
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
    _in_state: dict[tuple[str, int, bool], Piece] = field(default_factory=dict)
    _positions: dict[Hex, Position] = field(default_factory=dict)

    def commands(self, scenario: Scenario) -> Iterator[Command]:
        ids = map(str, count(1))
        stacks = defaultdict(list)
        for piece, position in self._placed(scenario):
            stacks[position].append(id := next(ids))
            yield AddPiece(id, piece.placed(*position))
        yield from (AddStack(next(ids), position, members) for position, members in stacks.items())
        for pile in self.piles:
            cards = [
                AddPiece(next(ids), c.expanded(self.prototypes).placed(*pile.position)) for c in pile.cards
            ]
            yield from cards
            yield AddDeck(next(ids), pile.position, [card.id for card in cards], pile.fields, pile.face_down)
        yield from self._boards(scenario)
        yield SetProperty(SCENARIO, plain(scenario.name))
        yield set_turn(self.draft.game, scenario.start)

    def _placed(self, scenario: Scenario) -> Iterator[tuple[Piece, Position]]:
        filled: Counter[str] = Counter()
        for index, placement in enumerate(scenario.placements):
            piece, position = self._piece(placement), self._destination(placement, filled)
            if waits(placement):
                # "Return to map" then brings it on.
                entry = encode(map(str, position), ";") if position else ";;"
                piece = Piece(tuple(t.with_state(entry) if t.id == "sendto" else t for t in piece.traits))
                position = Position(ARRIVALS, *self.arrivals[scenario].spots[index])
            assert position is not None
            yield piece, position
        for track, piece, position in self.tracks:
            value = str(scenario.tracks.get(track.name, track.start))
            traits = piece.expanded(self.prototypes).traits
            yield Piece(tuple(t.with_state(value) if _is_property(t, VALUE) else t for t in traits)), position

    def _destination(self, placement: Placement, filled: Counter[str]) -> Position | None:
        if placement.pixel:
            name, (x, y) = placement.pixel
            return Position(self.draft.maps[name], round(x), round(y))
        if hex := placement.hex:
            if hex not in self._positions:
                self._positions[hex] = Position(
                    self.draft.maps[hex.map], *self.grids[hex.map].point(hex.label)
                )
            return self._positions[hex]
        if box := placement.box:
            filled[box] += 1
            return Position(BOXES, *self.boxes[box].spot(filled[box] - 1))
        return None

    def _piece(self, placement: Placement) -> Piece:
        id, step, revealed = key = (placement.unit.id, placement.step, placement.revealed)
        if key not in self._in_state:
            piece = self.pieces[id].expanded(self.prototypes)
            if step or revealed:
                piece = Piece(tuple(_in_state(t, step, revealed) for t in piece.traits))
            self._in_state[key] = piece
        return self._in_state[key]

    def _boards(self, scenario: Scenario) -> Iterator[Command]:
        for window in self.draft.root.iterfind("*[@mapName]"):
            name = window.get("mapName", "")
            yield board_choice(name, self.arrivals[scenario].board if name == ARRIVALS else name)
        for map in self.draft.game.maps.values() if scenario.sheets else ():
            for sheet in map.spec.sheets:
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
