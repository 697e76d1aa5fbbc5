"""What ties the marker on a printed turn record to VASSAL's turn counter, in both directions.

Nothing can set that counter but its own + and -, so a dragged marker presses them until the two agree.
"""

from hexwright.export.module.pieces.track_markers import (
    BUSY,
    DUE_CELL,
    PLACE_ALL,
    PLACING,
    START_PLACING,
    STOP_PLACING,
    is_on_strip,
    make_common_traits,
    set_global,
    trigger,
)
from hexwright.export.module.printed_zones import CELL_NUMBER
from hexwright.model.printed import TURN
from hexwright.modules import piece_commands as do
from hexwright.vassal.keys import list_platform_keys
from hexwright.vassal.traits import Trait, make_trait

# The turn counter sends this to the marker after each change, unless the marker made it.
FOLLOW = do.name_signal("follow the turn")
# The marker presses this once a drag has brought the counter to another turn.
DRAGGED = do.name_signal("the turn marker was dragged")
IS_PLAYERS_CHANGE = f'{BUSY}!="{PLACING}"'

_SEEK, _STRIDE, _STEP = (do.name_signal(f"{verb} the turn") for verb in ("seek", "approach", "step"))
_PLUS, _MINUS = do.name_signal("press +"), do.name_signal("press -")
_REWIND, _REPORT = do.name_signal("go to the first phase"), do.name_signal("report the turn")
_ENTER, _TELL = do.name_signal("enter the turn"), do.name_signal("tell of the drag")
_NOTE_PRESS, _TAKE_BACK = do.name_signal("note the press"), do.name_signal("take the press back")
_START_REDOING = do.name_signal("press again")
# The counter's property reads "Turn 3" or "Turn 3 (May)". It is empty until a game has set it.
_NUMBER_AT = len(f"{TURN} ")
_TURN_NUMBER = f'Turn=="" ? "1" : Turn.substring({_NUMBER_AT}, (Turn + " ").indexOf(" ", {_NUMBER_AT}))'


def make_turn_traits(strip: str, phases: int, plus_key: str, minus_key: str) -> list[Trait]:
    """The marker's traits. `strip` is the engine's name for its cells, and the keys are the counter's."""
    return [
        *_lead_counter(strip, phases),
        *_follow_counter(strip),
        *_press(_PLUS, plus_key, "The next phase"),
        *_press(_MINUS, minus_key, "The last phase"),
        *make_common_traits(TURN, _TURN_NUMBER),
    ]


def _press(signal: str, key: str, description: str) -> list[Trait]:
    keys = list_platform_keys(key)
    return [make_trait("globalhotkey", key=signal, send_key=one, description=description) for one in keys]


def _lead_counter(strip: str, phases: int) -> list[Trait]:
    """The traits that bring the counter to the first phase of the turn on which the marker is dropped."""
    is_elsewhere = f"{CELL_NUMBER}!={DUE_CELL}"
    seek = trigger("Go to its turn", [_SEEK], [_STRIDE], f"{is_on_strip(strip)} && {is_elsewhere}")
    # The engine ends a loop after 500 rounds, so each round takes a whole turn's phases.
    stride = trigger("Go one turn", [_STRIDE], [_STEP]).with_fields(loop=True, count=max(1, phases))
    rewind = trigger("Go back out of the turn", [_REWIND], [_MINUS])
    return [
        trigger("After a drag", [do.MOVED], [START_PLACING, _SEEK, PLACE_ALL, STOP_PLACING], f'{BUSY}==""'),
        seek.with_fields(loop=True, loop_type="while", loop_while=f"{{{is_elsewhere}}}", post_key=_REWIND),
        stride,
        trigger("Step forward", [_STEP], [_PLUS], f"{CELL_NUMBER}>{DUE_CELL}"),
        trigger("Step back", [_STEP], [_MINUS], f"{CELL_NUMBER}<{DUE_CELL}"),
        rewind.with_fields(
            loop=True, loop_type="while", loop_while=f"{{!({is_elsewhere})}}", post_key=_ENTER
        ),
        trigger("Step in again", [_ENTER], [_PLUS, _REPORT, _TELL]),
        make_trait("globalhotkey", key=_TELL, send_key=DRAGGED, description="Begin the turn"),
        make_trait("report", keys=[_REPORT], format="Now $Turn_value$"),
    ]


def _follow_counter(strip: str) -> list[Trait]:
    """The traits that move the marker when a player changes the counter.

    The counter logs a press of + after this has run, which would leave two steps to undo. So the marker takes
    the press back and makes it again. The counter then logs it here, and finds nothing more to log.
    """
    is_astray = f"!({is_on_strip(strip)} && {CELL_NUMBER}=={DUE_CELL})"
    return [
        set_global(BUSY, {_NOTE_PRESS: "{Turn_command}", _START_REDOING: "redoing"}),
        trigger(
            "When the turn changes",
            [FOLLOW],
            [_NOTE_PRESS, _TAKE_BACK, START_PLACING, PLACE_ALL, STOP_PLACING],
            f'{BUSY}=="" && {is_astray}',
        ),
        trigger("Take + back", [_TAKE_BACK], [_MINUS], f'{BUSY}=="Next"'),
        trigger("Take - back", [_TAKE_BACK], [_PLUS], f'{BUSY}=="Prev"'),
        trigger("Press + again", [FOLLOW], [_START_REDOING, _PLUS], f'{BUSY}=="Next"'),
        trigger("Press - again", [FOLLOW], [_START_REDOING, _MINUS], f'{BUSY}=="Prev"'),
    ]
