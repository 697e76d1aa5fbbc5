"""What ties a marker on a printed track to that track's value, which a global property holds."""

from hexwright.export.module.pieces.common import mark, quote_in_format
from hexwright.export.module.printed_zones import CELL_NUMBER, STRIP
from hexwright.model.game import Track
from hexwright.model.in_play import DRAWING_LAYER
from hexwright.model.printed import BASE_TEN
from hexwright.modules import piece_commands as do
from hexwright.modules.track_values import TRACK_KIND, name_track_property
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

# A global property that is not empty while the module itself moves markers. A map tells a piece of every
# move, so without it a marker would take each for a player's.
BUSY = "MarkersBusy"
PLACING = "placing"
# A global property with a track's value before a command, so that only a change is reported.
VALUE_BEFORE = "MarkerWas"
# A marker's own properties: the global that it shows, and the worth of a cell to it.
SHOWS, WORTH = "MarkerOf", "MarkerWorth"
# The number of the cell on which a marker belongs.
DUE_CELL = "MarkerCell"
# The topmost drawing layer, so that no unit on a cell hides a marker. The maker's layers have no capitals.
MARKER_LAYER = "Track markers"

START_PLACING, STOP_PLACING = do.name_signal("start placing markers"), do.name_signal("stop placing markers")
PLACE_ALL, PLACE = do.name_signal("place the markers"), do.name_signal("place this marker")
_READ, _SHOW = do.name_signal("read the marker"), do.name_signal("show the value")
_REMEMBER, _ACCEPT = do.name_signal("remember the value"), do.name_signal("accept the cell")
_CONSIDER, _REPORT = do.name_signal("compare the value"), do.name_signal("report the value")


def make_track_traits(track: Track, strip: str, digits: int) -> list[Trait]:
    """The traits that a track's markers share. `strip` is the engine's name for its cells."""
    value = name_track_property(track.name)
    commands = (do.ADD_ONE.key, do.TAKE_ONE.key, do.SET_VALUE.key)
    due = value if digits == 1 else f"{value} / {WORTH} % {BASE_TEN}"
    dragged = f"{value} + ({CELL_NUMBER} - {DUE_CELL}) * {WORTH}"
    changes = [
        encode_property_command(do.ADD_ONE.text, do.ADD_ONE.key, "I", "1"),
        encode_property_command(do.TAKE_ONE.text, do.TAKE_ONE.key, "I", "-1"),
        encode_property_command(do.SET_VALUE.text, do.SET_VALUE.key, "R", "New value"),
        encode_property_command(
            "", _ACCEPT, "P", f"{{Math.max({track.least}, Math.min({track.most}, {dragged}))}}"
        ),
    ]
    is_numeric, wraps = "true", "false"
    limits = [is_numeric, str(track.least), str(track.most), wraps]
    return [
        set_global(VALUE_BEFORE, dict.fromkeys((*commands, _REMEMBER), f"{{{value}}}")),
        make_trait("setprop", name=value, limits=limits, commands=changes, description="The value"),
        trigger("After a command", commands, [_SHOW]),
        trigger("After a drag", [do.MOVED], [_REMEMBER, _READ, _SHOW], f'{BUSY}==""'),
        trigger("Only its own cells count", [_READ], [_ACCEPT], is_on_strip(strip)),
        trigger("Show the value", [_SHOW], [START_PLACING, PLACE_ALL, STOP_PLACING, _CONSIDER]),
        trigger("Report only a change", [_CONSIDER], [_REPORT], f"{value}!={VALUE_BEFORE}"),
        make_trait("report", keys=[_REPORT], format=f"Set {quote_in_format(track.name)} to ${value}$"),
        *make_common_traits(value, due),
    ]


def make_common_traits(shows: str, due_cell: str) -> list[Trait]:
    """The traits of any marker that follows a value. `due_cell` is an expression for its cell's number."""
    return [
        set_global(BUSY, {START_PLACING: PLACING, STOP_PLACING: ""}),
        make_trait(
            "globalkey",
            description="Send each marker of this value to its cell",
            key=PLACE_ALL,
            send_key=PLACE,
            target=target_markers(shows),
        ),
        make_trait("calcProp", name=DUE_CELL, expression=f"{{{due_cell}}}"),
        # It does not stack, and a band passes it over, so that it never goes along with other pieces.
        make_trait("immob", select="gZ", move="N", stack="R"),
        make_trait("menuSeparator", description="Keeps Delete apart"),
        make_trait("report", keys=[do.DELETE.key], format="Removed $oldPieceName$ from $oldLocationName$"),
        make_trait("delete", text=do.DELETE.text, key=do.DELETE.key),
        mark({"Kind": TRACK_KIND, SHOWS: shows, DRAWING_LAYER: MARKER_LAYER}),
    ]


def target_markers(shows: str, sender: str = "COUNTER") -> str:
    """The pre-selection of a Global Key Command that finds the markers of a value, on any map."""
    return f"{sender}|false|MAP|||||0|0||true|{SHOWS}|{shows}|EQUALS||"


def is_on_strip(strip: str) -> str:
    # The engine would read a name such as 12 as a number.
    return f'(""+{STRIP})=="{strip}"'


def trigger(description: str, on: list[str] | tuple[str, ...], send: list[str], only_if: str = "") -> Trait:
    """A trait that answers any of some keys by sending others, if an expression is true."""
    filter = f"{{{only_if}}}" if only_if else ""
    return make_trait("macro", description=description, watch_keys=on, send_keys=send, filter=filter)


def set_global(name: str, values: dict[str, str]) -> Trait:
    """A trait that sets a global property. `values` is by the key that sets each."""
    commands = [encode_property_command("", key, "P", value) for key, value in values.items()]
    return make_trait("setprop", name=name, commands=commands)
