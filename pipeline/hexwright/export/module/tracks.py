"""The window of the tracks."""

from collections.abc import Sequence
from typing import NamedTuple

from hexwright.export.module.builder import NEUTRAL_COLOR, ModuleBuilder
from hexwright.export.module.displays import BoxRequest, Tray, add_display, add_display_window
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.names import TRACKS
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.track_markers import target_markers
from hexwright.export.module.pieces.tracks import (
    IN_WINDOW,
    PUBLISH,
    TRACK_SIZE,
    build_retired_counter,
    build_track_counter,
)
from hexwright.export.module.retired_windows import add_retired_window
from hexwright.export.module.toolbar import add_property
from hexwright.export.module.windows import AddedWindow
from hexwright.model.game import Track
from hexwright.modules.track_values import name_track_property
from hexwright.vassal.pieces import Piece, Position

_SIZE = (TRACK_SIZE, TRACK_SIZE)


class TrackCounter(NamedTuple):
    track: Track
    piece: Piece
    position: Position


def add_tracks(builder: ModuleBuilder, prototypes: Prototypes) -> list[TrackCounter]:
    """Add each track's global property, and a box with a counter in it for each that is not printed."""
    for track in builder.game.tracks:
        add_property(builder, name_track_property(track.name), str(track.start))
    printed = [track for track in builder.game.tracks if track.printed]
    tracks = [track for track in builder.game.tracks if not track.printed]
    if printed:
        _add_retired_counters(builder, prototypes, printed)
    if not tracks:
        if printed:
            _add_trays(builder, add_retired_window(builder, TRACKS), printed)
        return []
    window = add_display_window(builder, TRACKS, "tracks")
    trays = _add_trays(builder, window, tracks)
    counters = []
    for track, tray in zip(tracks, trays, strict=True):
        piece = build_track_counter(builder, prototypes, track)
        x, y = tray.center
        stack = add(window.element, "map.SetupStack", name=piece.name, owningBoard=TRACKS, x=x, y=y)
        add_slot(stack, piece, _SIZE)
        counters.append(TrackCounter(track, piece, Position(TRACKS, x, y)))
    # In a game that was saved with release 1.0.0, only the counters have the values.
    add(
        builder.root, "StartupGlobalKeyCommand", name="Read the tracks", whenToApply="everyLaunchOfSession",
        hotkey=PUBLISH, target=target_markers(IN_WINDOW, "MODULE"), deckCount=-1, reportFormat="",
    )  # fmt: skip
    return counters


def _add_trays(builder: ModuleBuilder, window: AddedWindow, tracks: Sequence[Track]) -> list[Tray]:
    requests = [BoxRequest(track.name, NEUTRAL_COLOR, columns=2, rows=1) for track in tracks]
    return add_display(builder, window, TRACKS, requests, _SIZE)


def _add_retired_counters(builder: ModuleBuilder, prototypes: Prototypes, tracks: Sequence[Track]) -> None:
    """Add a palette with no button, in which Refresh Counters finds the counters of older saved games."""
    palette = add(builder.root, "PieceWindow", name="Counters of older games", text="", icon="", hidden=True)
    listing = add(palette, "widget.ListWidget", entryName=TRACKS)
    for track in tracks:
        add_slot(listing, build_retired_counter(builder, prototypes, track), _SIZE)
