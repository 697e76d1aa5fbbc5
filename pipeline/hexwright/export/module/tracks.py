"""The window of the tracks."""

from typing import NamedTuple

from hexwright.export.module.builder import NEUTRAL_COLOR, ModuleBuilder
from hexwright.export.module.displays import BoxRequest, add_display, add_display_window
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.names import TRACKS
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.track_markers import target_markers
from hexwright.export.module.pieces.tracks import IN_WINDOW, PUBLISH, TRACK_SIZE, build_track_counter
from hexwright.export.module.toolbar import add_property
from hexwright.model.game import Track
from hexwright.modules.track_values import name_track_property
from hexwright.vassal.pieces import Piece, Position


class TrackCounter(NamedTuple):
    track: Track
    piece: Piece
    position: Position


def add_tracks(builder: ModuleBuilder, prototypes: Prototypes) -> list[TrackCounter]:
    """Add each track's global property, and a box with a counter in it for each that is not printed."""
    for track in builder.game.tracks:
        add_property(builder, name_track_property(track.name), str(track.start))
    tracks = [track for track in builder.game.tracks if not track.printed]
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
    # In a game that was saved with release 1.0.0, only the counters have the values.
    add(
        builder.root, "StartupGlobalKeyCommand", name="Read the tracks", whenToApply="everyLaunchOfSession",
        hotkey=PUBLISH, target=target_markers(IN_WINDOW, "MODULE"), deckCount=-1, reportFormat="",
    )  # fmt: skip
    return counters
