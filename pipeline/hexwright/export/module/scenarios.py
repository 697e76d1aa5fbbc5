"""Scenarios as the commands of saved games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count

from hexwright.export.module.area_spots import AreaSpots
from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.cards import CardPile
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.holding_windows import ArrivalsBoard
from hexwright.export.module.markers import TrackMarker
from hexwright.export.module.names import ARRIVALS, name_switch
from hexwright.export.module.opening_view import set_opening_views
from hexwright.export.module.pieces.entering import with_entry_note
from hexwright.export.module.pieces.tracks import with_track_value
from hexwright.export.module.roster import close_other_sides
from hexwright.export.module.shading import OUT_OF_PLAY
from hexwright.export.module.space_zones import locate_center
from hexwright.export.module.toolbar import set_turn
from hexwright.export.module.tracks import TrackCounter
from hexwright.export.module.waiting import is_waiting
from hexwright.export.module.windows import choose_board
from hexwright.model.drawing_layers import USUAL_LAYER, name_layer
from hexwright.model.in_play import SCENARIO
from hexwright.model.out_of_play import OutOfPlay
from hexwright.model.piece_types import PieceType
from hexwright.model.pieces import PieceState, Unit
from hexwright.model.scenarios import Placement, Scenario, Where
from hexwright.modules.piece_states import put_in_state
from hexwright.modules.track_values import name_track_property
from hexwright.vassal.behaviours import with_way_back
from hexwright.vassal.commands import (
    AddDeck,
    AddPiece,
    Command,
    CommandText,
    PieceText,
    SetProperty,
    encode_place,
    encode_stack,
)
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait


@dataclass
class ScenarioWriter:
    """All that a new module has for a scenario to put in play."""

    builder: ModuleBuilder
    prototypes: Mapping[str, Piece]
    pieces: Mapping[str, Piece]  # by the unit's id, as their slots hold them
    grids: Mapping[str, EngineGrid]
    boxes: Boxes
    arrivals: Mapping[Scenario, ArrivalsBoard]
    piles: Sequence[CardPile]
    tracks: Sequence[TrackCounter]
    markers: Sequence[TrackMarker]
    # The same pieces and hexes recur in scenario after scenario.
    _piece_texts: dict[tuple[Unit, PieceState], PieceText] = field(default_factory=dict)
    _place_texts: dict[Where, bytes] = field(default_factory=dict)
    _expansions: dict[Trait, Sequence[Trait]] = field(default_factory=dict)

    @cached_property
    def _area_spots(self) -> AreaSpots:
        return AreaSpots(self.builder)

    @cached_property
    def _out_of_play(self) -> OutOfPlay:
        return OutOfPlay(self.builder.game)

    @cached_property
    def _has_concealed_units(self) -> bool:
        return any(unit.piece_type.is_concealed for unit in self.builder.game.units.values())

    def write_commands(self, scenario: Scenario) -> list[CommandText]:
        """The text of each command of the scenario's saved game.

        Pieces and stacks go straight to text, with no Command objects, since a very large game has 200,000.
        """
        texts: list[CommandText] = []
        stacks: dict[tuple[bytes, str], list[int]] = defaultdict(list)
        # What is set up on a pile, as in a cup, is in it.
        in_piles: dict[bytes, list[int]] = {encode_place(pile.position): [] for pile in self.piles}
        for id, (piece, place, layer) in enumerate(self._place_pieces(scenario), 1):
            if place in in_piles:
                in_piles[place].append(id)
            elif layer is not None:
                stacks[place, layer].append(id)
            texts.append(piece.add(id, place))
        # The aids list places in the order of their stacks, and the set-up's order could give a block away.
        in_order = sorted(stacks.items()) if self._has_concealed_units else stacks.items()
        for id, ((place, _layer), members) in enumerate(in_order, len(texts) + 1):
            texts.append(encode_stack(id, place, members))
        others = [
            *self._place_markers(scenario, first_id=len(texts) + 1),
            *self._deal_piles(in_piles.values(), first_id=len(texts) + len(self.markers) + 1),
            *self._set_tracks(scenario),
            *self._choose_boards(scenario),
            *self._shade_unused_sheets(scenario),
            SetProperty(SCENARIO, guard_text(scenario.name)),
            set_turn(self.builder.game, scenario),
            *set_opening_views(self.builder, scenario),
            *close_other_sides(self.builder, scenario),
        ]
        return texts + [command.encode() for command in others]

    def _place_pieces(self, scenario: Scenario) -> Iterator[tuple[PieceText, bytes, str | None]]:
        """The text of each unit and track counter, with that of its place, and the layer it stacks in."""
        in_boxes: Counter[str] = Counter()
        in_areas = self._area_spots.spread(scenario)
        name_stack_layer = cache(_name_stack_layer)
        for index, placement in enumerate(scenario.placements):
            layer = name_stack_layer(placement.unit.piece_type)
            if is_waiting(placement):
                # "Return to map" then brings it on.
                entry = in_areas.get(index) or self._locate(placement, in_boxes)
                piece = with_way_back(self._make_piece(placement), entry)
                if box := self._out_of_play.find_waiting_place(placement):
                    piece = with_entry_note(piece, self.builder.game, placement)
                    spot = self._take_spot(box, in_boxes)
                else:
                    spot = Position(ARRIVALS, *self.arrivals[scenario].spots[index])
                yield PieceText.of(piece), encode_place(spot), layer
                continue
            key = (placement.unit, placement.state)
            if (text := self._piece_texts.get(key)) is None:
                text = self._piece_texts[key] = PieceText.of(self._make_piece(placement))
            if index in in_areas:
                yield text, encode_place(in_areas[index]), layer
            else:
                place = self._place_texts.get(placement.where) or self._write_place(placement, in_boxes)
                yield text, place, layer
        for track, counter, position in self.tracks:
            counter = with_track_value(counter, scenario.tracks.get(track.name, track.start))
            yield PieceText.of(counter.expanded(self.prototypes)), encode_place(position), USUAL_LAYER

    def _make_piece(self, placement: Placement) -> Piece:
        slot = self.pieces[placement.unit.id]
        traits: list[Trait] = []
        for trait in slot.outer_traits:
            traits += self._expand(trait) if trait.type.startswith("prototype;") else [trait]
        return put_in_state(Piece((*traits, slot.basic)), placement.unit, placement.state)

    def _expand(self, use: Trait) -> Sequence[Trait]:
        """The traits that a Prototype trait stands for."""
        if use not in self._expansions:
            self._expansions[use] = Piece((use, make_trait("piece"))).expanded(self.prototypes).outer_traits
        return self._expansions[use]

    def _write_place(self, placement: Placement, in_boxes: Counter[str]) -> bytes:
        """The text of a placement's position, which is remembered for the next piece that goes there."""
        position = self._locate(placement, in_boxes)
        assert position is not None
        text = encode_place(position)
        # In a box, each piece has a spot of its own.
        if placement.box is None:
            self._place_texts[placement.where] = text
        return text

    def _locate(self, placement: Placement, in_boxes: Counter[str]) -> Position | None:
        """Where the piece goes, or None if its player chooses.

        `in_boxes` counts the spots taken in each box. A piece that goes to a box is added to it.
        """
        if pixel := placement.pixel:
            x, y = pixel.point
            return Position(self.builder.maps[pixel.map], round(x), round(y))
        if hex := placement.hex:
            map = self.builder.game.maps[hex.map]
            if map.has_hexes:
                return Position(self.builder.maps[map.name], *self.grids[map.name].locate(hex.label))
            return Position(self.builder.maps[map.name], *locate_center(map.spaces, hex.label))
        if box := placement.box:
            return self._take_spot(box, in_boxes)
        return None

    def _take_spot(self, box: str, in_boxes: Counter[str]) -> Position:
        in_boxes[box] += 1
        return self.boxes.locate(box, in_boxes[box] - 1)

    def _place_markers(self, scenario: Scenario, first_id: int) -> Iterator[Command]:
        """The commands that add the markers of the printed tracks. Those do not stack."""
        for id, marker in enumerate(self.markers, first_id):
            piece = marker.piece.expanded(self.prototypes)
            yield AddPiece(str(id), piece.placed(*marker.locate(self.boxes, scenario)))

    def _set_tracks(self, scenario: Scenario) -> Iterator[Command]:
        for track in self.builder.game.tracks:
            value = scenario.tracks.get(track.name, track.start)
            yield SetProperty(name_track_property(track.name), str(value))

    def _deal_piles(self, in_piles: Iterable[list[int]], first_id: int) -> Iterator[Command]:
        """The commands that add each pile and its cards, with ids from `first_id` on.

        `in_piles` has, for each, the ids of the units that are set up in it.
        """
        ids = map(str, count(first_id))
        for pile, units in zip(self.piles, in_piles, strict=True):
            members = list(map(str, units))
            for card in pile.cards:
                command = AddPiece(next(ids), card.expanded(self.prototypes).placed(*pile.position))
                members.append(command.id)
                yield command
            yield AddDeck(next(ids), pile.position, members, pile.fields, pile.is_face_down)

    def _choose_boards(self, scenario: Scenario) -> Iterator[Command]:
        """A command for each window to show its board. Only Arrivals has a board for each scenario."""
        for window in self.builder.root.iterfind("*[@mapName]"):
            name = window.get("mapName", "")
            yield choose_board(name, self.arrivals[scenario].name if name == ARRIVALS else name)

    def _shade_unused_sheets(self, scenario: Scenario) -> Iterator[Command]:
        # A scenario that names no sheets uses them all.
        if not scenario.sheets:
            return
        for map in self.builder.game.maps.values():
            for sheet in map.board.sheet_labels:
                if sheet not in scenario.sheets:
                    yield SetProperty(name_switch("Sheet", sheet), OUT_OF_PLAY)


def _name_stack_layer(piece_type: PieceType) -> str | None:
    """The layer in which such pieces stack. None if they do not."""
    return None if piece_type.is_fixed else name_layer(piece_type)
