"""Tracks, each a counter that shows a number."""

from typing import NamedTuple

from hexwright.art.pieces import Marker
from hexwright.export.module import commands as do
from hexwright.export.module.displays import Wanted, add_display, add_display_window
from hexwright.export.module.draft import NEUTRAL_COLOR, TRACKS, Draft, add
from hexwright.export.module.prototypes import Prototypes, marks, report
from hexwright.export.module.units import slot
from hexwright.model.game import Track
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.text import plain
from hexwright.vassal.traits import Trait, property_command, trait

VALUE = "Value"
_SIZE = 80


class TrackCounter(NamedTuple):
    track: Track
    piece: Piece
    position: Position


def add_tracks(draft: Draft, prototypes: Prototypes) -> list[TrackCounter]:
    tracks = draft.game.tracks
    if not tracks:
        return []
    window, picker = add_display_window(draft, TRACKS, "tracks")
    wanted = [Wanted(track.name, NEUTRAL_COLOR, 2, 1) for track in tracks]
    counters = []
    for track, tray in zip(
        tracks, add_display(draft, picker, TRACKS, TRACKS, wanted, (_SIZE, _SIZE)), strict=True
    ):
        basic = trait("piece", image=draft.draw("track", Marker(_SIZE, "#f3eedc")), name=plain(track.name))
        piece = Piece((prototypes.use("Track", _behaviour), _value(track), basic))
        piece = piece.placed(None, 0, 0, str(draft.piece_ids["track", track.name]))
        x, y = tray.center
        slot(
            add(window, "map.SetupStack", name=piece.name, owningBoard=TRACKS, x=x, y=y),
            piece,
            (_SIZE, _SIZE),
        )
        counters.append(TrackCounter(track, piece, Position(TRACKS, x, y)))
    return counters


def _behaviour() -> list[Trait]:
    return [
        report(f"Set $newPieceName$ to ${VALUE}$", do.GAIN_STEP.key, do.LOSE_STEP.key, do.SET_VALUE.key),
        trait("immob", select="g", move="V", stack="L"),
        trait(
            "label",
            f"${VALUE}$",
            font_size=26,
            font_style=1,
            v_position="c",
            v_justify="c",
            name_format="$pieceName$",
        ),
        marks({"Kind": "Track"}),
    ]


def _value(track: Track) -> Trait:
    menu = [
        property_command("Add 1", do.GAIN_STEP.key, "I", "1"),
        property_command("Take 1", do.LOSE_STEP.key, "I", "-1"),
        property_command(do.SET_VALUE.text, do.SET_VALUE.key, "R", "New value"),
    ]
    limits = ["true", str(track.least), str(track.most), "false"]
    return trait("PROP", str(track.start), name=VALUE, limits=limits, commands=menu)
