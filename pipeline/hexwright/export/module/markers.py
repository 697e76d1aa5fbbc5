"""The markers of the printed tracks and of the turn record."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from hexwright.art.pieces import Marker
from hexwright.art.shrunk import Shrunk
from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.names import slugify
from hexwright.export.module.pieces import track_markers
from hexwright.export.module.pieces.common import mark
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.turn_marker import FOLLOW, IS_PLAYERS_CHANGE, make_turn_traits
from hexwright.export.module.pieces.units import PieceBuilder
from hexwright.export.module.printed_zones import PrintedZones
from hexwright.export.module.toolbar import add_property, find_turn_keys, list_phases
from hexwright.model.game import Track
from hexwright.model.printed import BASE_TEN, TURN, MarkerFace, PrintedTrack
from hexwright.model.printed_spec import TURN_RECORD
from hexwright.model.scenarios import Scenario
from hexwright.modules.piece_commands import name_signal
from hexwright.modules.piece_ids import marker_key, unit_key
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.text import guard_piece_name
from hexwright.vassal.traits import Trait, make_trait

# The first is the turn marker's. The rest tell apart the markers that share a strip.
_COLORS = ("#f3eedc", "#e8c860", "#8fc1a9", "#e39b82", "#9db7dd", "#c7a6d4", "#c4c4bc")
_SMALLEST_DRAWN = 24
# A unit under a drawn marker shows round it, and can be picked up there.
_SHARE_OF_COUNTER = 0.78
# Markers that share a small cell stand this share of their size apart, so that each can be picked up.
_FANNING = 0.3


class _MarkerSpot(NamedTuple):
    """Where in its cell a marker stands."""

    spot: int  # the index of one of the cell's spots
    offset: int  # from that spot, to the right and down


class TrackMarker(NamedTuple):
    track: Track | None  # None for the turn marker
    printed: PrintedTrack
    digit: int  # 0 for ×1, 1 for ×10
    piece: Piece  # as the palette holds it
    size: PixelPoint
    seat: _MarkerSpot

    @property
    def unit(self) -> str | None:
        return self.printed.markers[self.digit].unit

    def locate(self, boxes: Boxes, scenario: Scenario | None) -> Position:
        """Where it stands at the start of a scenario, or of a game without one."""
        if self.track is None:
            value = scenario.start if scenario else 1
        else:
            value = scenario.tracks.get(self.track.name, self.track.start) if scenario else self.track.start
        cell = self.printed.strip.find_cell(self.printed.split(value)[self.digit])
        plan = boxes.plan(cell.name)
        x, y = plan.spots[self.seat.spot]
        return Position(plan.map, x + self.seat.offset, y + self.seat.offset)


def tie_turn_counter(builder: ModuleBuilder) -> None:
    """Have the turn counter move the turn marker, if there is one, and keep quiet while that moves it."""
    if builder.game.turn_record is None:
        return
    counter = builder.root.find("VASSAL.build.module.turn.TurnTracker")
    assert counter is not None
    counter.set("reportFormat", f'{{{IS_PLAYERS_CHANGE} ? "Now " + newTurn : ""}}')
    changed = name_signal("the turn has changed")
    add(
        counter,
        "turn.TurnGlobalHotkey",
        name="Tell the marker",
        hotkey=changed,
        match=f"{{{IS_PLAYERS_CHANGE}}}",
    )
    add(
        builder.root, "GlobalKeyCommand", name="Move the turn marker", buttonText="", icon="",
        buttonHotkey=changed, hotkey=FOLLOW, target=track_markers.target_markers(TURN, "MODULE"),
        deckCount=-1, reportFormat="",
    )  # fmt: skip


class MarkerMaker:
    """Makes the markers, and adds them to their maps for a game without a scenario."""

    def __init__(
        self, builder: ModuleBuilder, prototypes: Prototypes, piece_builder: PieceBuilder, boxes: Boxes
    ) -> None:
        self._builder = builder
        self._prototypes = prototypes
        self._piece_builder = piece_builder
        self._boxes = boxes
        self._zones = PrintedZones(builder)

    def add_all(self) -> list[TrackMarker]:
        if not self._builder.game.printed_tracks:
            return []
        add_property(self._builder, track_markers.BUSY)
        add_property(self._builder, track_markers.VALUE_BEFORE)
        markers = list(self._make_markers())
        for marker in markers:
            self._add_at_start(marker)
        return markers

    def _make_markers(self) -> Iterator[TrackMarker]:
        turn_color, *track_colors = _COLORS
        colors = cycle(track_colors)
        seated: Counter[str] = Counter()
        for track, printed in self._builder.game.printed_tracks:
            color = next(colors) if track else turn_color
            for digit in range(len(printed.markers)):
                seat = self._find_seat(printed, seated[printed.strip.name])
                seated[printed.strip.name] += 1
                yield self._make_marker(track, printed, digit, seat, color)

    def _make_marker(
        self, track: Track | None, printed: PrintedTrack, digit: int, seat: _MarkerSpot, color: str
    ) -> TrackMarker:
        builder, face = self._builder, printed.markers[digit]
        traits = [self._use_tie(track, printed), *self._make_own_traits(printed, digit, seat)]
        if face.unit:
            unit = builder.game.units[face.unit]
            piece, size = self._piece_builder.build_as_marker(unit, traits), builder.measure_unit(unit)
            key = unit_key(unit)
        else:
            name = track.name if track else TURN
            worth = f"×{BASE_TEN**digit}" if len(printed.markers) > 1 else ""
            image, size = self._add_image(face, Marker(self._measure_cell(printed), color, name, worth))
            piece = Piece((*traits, make_trait("piece", image=image, name=self._name_piece(name, worth))))
            key = marker_key(track, digit, "palette")
        piece = piece.placed(None, 0, 0, str(builder.piece_ids[key]))
        return TrackMarker(track, printed, digit, piece, size, seat)

    def _name_piece(self, track: str, worth: str) -> str:
        """A name that no unit has, since maps keep quiet about the moves of a piece of that name."""
        name = f"{track} {worth}".strip()
        is_taken = any(unit.name == name for unit in self._builder.game.units.values())
        return guard_piece_name(f"{name} marker" if is_taken else name)

    def _use_tie(self, track: Track | None, printed: PrintedTrack) -> Trait:
        """The prototype that ties a marker to its value."""
        strip = self._zones.strip_names[printed.strip.name]
        if track is None:
            phases = len(list_phases(self._builder.game))
            return self._prototypes.define(
                "Turn marker", make_turn_traits(strip, phases, *find_turn_keys(self._builder.game))
            )
        traits = track_markers.make_track_traits(track, strip, len(printed.markers))
        return self._prototypes.define(f"Marker of {track.name}", traits)

    def _make_own_traits(self, printed: PrintedTrack, digit: int, seat: _MarkerSpot) -> list[Trait]:
        strip = self._zones.strip_names[printed.strip.name]
        return [
            make_trait(
                "sendto",
                description="Go to its cell",
                key=track_markers.PLACE,
                map=self._builder.maps[printed.map],
                mode="R",
                region=f'{{"{strip} " + {track_markers.DUE_CELL} + " spot {seat.spot + 1}"}}',
                x_index=1,
                y_index=1,
                x_offset=seat.offset,
                y_offset=seat.offset,
            ),
            mark({track_markers.WORTH: str(BASE_TEN**digit)}),
        ]

    def _find_seat(self, printed: PrintedTrack, index: int) -> _MarkerSpot:
        """A spot of its own if the cells have enough, or else a place in a fan round the centre."""
        game, strip = self._builder.game, printed.strip
        count = self._zones.count_markers(strip.cells[0].name)
        has_waiting = printed is game.turn_record and TURN_RECORD in game.reinforcements.values()
        if all(len(self._boxes.plan(cell.name).spots) >= count + has_waiting for cell in strip.cells):
            return _MarkerSpot(index, 0)
        # Reinforcements stand in the centre, and so push the fan up and to the left.
        steps = index - count if has_waiting else index - (count - 1) / 2
        most_steps = count if has_waiting else (count - 1) / 2
        room = self._measure_room(printed) / 2 - 2
        step = min(self._builder.counter_size * _FANNING, room / most_steps)
        return _MarkerSpot(0, round(steps * step))

    def _measure_room(self, printed: PrintedTrack) -> float:
        """The shortest side of any cell."""
        sides = []
        for cell in printed.cells:
            left, top, right, bottom = cell.area.bounds
            sides += [right - left, bottom - top]
        return min(sides)

    def _measure_cell(self, printed: PrintedTrack) -> int:
        """The size of a drawn marker: a little less than a counter's, if the cells allow it."""
        size = min(self._builder.counter_size * _SHARE_OF_COUNTER, self._measure_room(printed))
        return max(_SMALLEST_DRAWN, int(size))

    def _add_image(self, face: MarkerFace, drawing: Marker) -> tuple[str, PixelPoint]:
        builder, name = self._builder, f"marker-{slugify(f'{drawing.name} {drawing.text} {drawing.color}')}"
        if face.picture is None:
            return builder.draw(name, drawing), (drawing.pixels, drawing.pixels)
        size = builder.fit_picture(face.picture)
        if size != (face.picture.width, face.picture.height):
            return builder.draw(name, Shrunk(face.picture.data, size)), size
        return builder.embed(face.image or "", face.picture), size

    def _add_at_start(self, marker: TrackMarker) -> None:
        map, x, y = marker.locate(self._boxes, None)
        window = self._builder.find_window(map or "")
        stack = add(window, "map.SetupStack", name=marker.piece.name, owningBoard=map or "", x=x, y=y)
        gpid = self._builder.piece_ids[marker_key(marker.track, marker.digit, "map")]
        add_slot(stack, marker.piece.placed(None, 0, 0, str(gpid)), marker.size)
