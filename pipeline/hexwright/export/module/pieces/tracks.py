"""A track as a counter that shows a number."""

from hexwright.art.pieces import Marker
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.common import mark, report_change
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.pieces.track_markers import SHOWS, set_global, trigger
from hexwright.model.game import Track
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_ids import track_key
from hexwright.modules.track_values import COUNTER_VALUE, TRACK_KIND, name_track_property
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

TRACK_SIZE = 80
# What all these counters show, so that one command finds them.
IN_WINDOW = "Window"
# Has a counter copy its value to the track's global property, if the two differ.
PUBLISH = do.name_signal("publish the value")
_COPY = do.name_signal("copy the value")


def build_track_counter(builder: ModuleBuilder, prototypes: Prototypes, track: Track) -> Piece:
    return _build_counter(builder, prototypes, track, _make_copy(track))


def build_retired_counter(builder: ModuleBuilder, prototypes: Prototypes, track: Track) -> Piece:
    """The counter that a game has if it was saved before the track was printed.

    It keeps its number until a player deletes it, and leaves the track's value to the marker.
    """
    delete = make_trait("delete", text=do.DELETE.text, key=do.DELETE.key)
    return _build_counter(builder, prototypes, track, [delete])


def _build_counter(builder: ModuleBuilder, prototypes: Prototypes, track: Track, own: list[Trait]) -> Piece:
    image = builder.draw("track", Marker(TRACK_SIZE, "#f3eedc"))
    basic = make_trait("piece", image=image, name=guard_text(track.name))
    piece = Piece((prototypes.use("Track", _make_display), _make_value(track), *own, basic))
    return piece.placed(None, 0, 0, str(builder.piece_ids[track_key(track)]))


def with_track_value(counter: Piece, value: int) -> Piece:
    """A counter from `build_track_counter`, showing another value."""
    display, held, *inner = counter.traits
    return Piece((display, held.with_state(str(value)), *inner))


def _make_display() -> list[Trait]:
    """The traits that all tracks' counters share: they show their value, report it, and stay put."""
    return [
        *report_change(
            f"Set $newPieceName$ to ${COUNTER_VALUE}$", COUNTER_VALUE, do.ADD_ONE, do.TAKE_ONE, do.SET_VALUE
        ),
        # It ignores the grid, never moves, and does not stack.
        make_trait("immob", select="g", move="V", stack="L"),
        make_trait(
            "label",
            f"${COUNTER_VALUE}$",
            font_size=26,
            font_style=1,
            v_position="c",
            v_justify="c",
            name_format="$pieceName$",
        ),
        mark({"Kind": TRACK_KIND, SHOWS: IN_WINDOW}),
    ]


def _make_copy(track: Track) -> list[Trait]:
    """The traits that keep the track's global property equal to the counter's value."""
    name = name_track_property(track.name)
    keys = [do.ADD_ONE.key, do.TAKE_ONE.key, do.SET_VALUE.key, PUBLISH]
    return [
        trigger("After a change", keys, [_COPY], f"{name}!={COUNTER_VALUE}"),
        set_global(name, {_COPY: f"{{{COUNTER_VALUE}}}"}),
    ]


def _make_value(track: Track) -> Trait:
    """The property that holds a track's value, with the commands that change it."""
    menu = [
        encode_property_command(do.ADD_ONE.text, do.ADD_ONE.key, "I", "1"),
        encode_property_command(do.TAKE_ONE.text, do.TAKE_ONE.key, "I", "-1"),
        encode_property_command(do.SET_VALUE.text, do.SET_VALUE.key, "R", "New value"),
    ]
    is_numeric, wraps = "true", "false"
    limits = [is_numeric, str(track.least), str(track.most), wraps]
    return make_trait("PROP", str(track.start), name=COUNTER_VALUE, limits=limits, commands=menu)
