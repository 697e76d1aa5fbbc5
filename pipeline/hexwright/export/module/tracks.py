"""The window of the tracks."""

from typing import NamedTuple

from hexwright.export.module.builder import NEUTRAL_COLOR, ModuleBuilder
from hexwright.export.module.displays import BoxRequest, add_display, add_display_window
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.names import TRACKS
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.tracks import TRACK_SIZE, build_track_counter
from hexwright.model.game import Track
from hexwright.vassal.pieces import Piece, Position


class TrackCounter(NamedTuple):
    track: Track
    piece: Piece
    position: Position


def add_tracks(builder: ModuleBuilder, prototypes: Prototypes) -> list[TrackCounter]:
    """Add a box for each track, with its counter in it."""
    tracks = builder.game.tracks
    if not tracks:
        return []
    size = (TRACK_SIZE, TRACK_SIZE)
    window = add_display_window(builder, TRACKS, "tracks")
    requests = [BoxRequest(track.name, NEUTRAL_COLOR, columns=2, rows=1) for track in tracks]
    trays = add_display(builder, window, TRACKS, requests, size)
    counters = []
    for track, tray in zip(tracks, trays, strict=True):
        piece = build_track_counter(builder, prototypes, track)
        x, y = tray.center
        stack = add(window.element, "map.SetupStack", name=piece.name, owningBoard=TRACKS, x=x, y=y)
        add_slot(stack, piece, size)
        counters.append(TrackCounter(track, piece, Position(TRACKS, x, y)))
    return counters
