"""What the module does when a turn or a phase begins: it tells the news, and clears marks.

Marks are cleared only on a phase's first beginning, so a player may step back and forward again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hexwright.export.module.condition_buttons import list_arrival_tests
from hexwright.export.module.pieces.track_markers import BUSY, PLACING
from hexwright.export.module.pieces.turn_marker import DRAGGED
from hexwright.export.module.routines import Routines
from hexwright.export.module.toolbar import TurnListener, find_turn_keys
from hexwright.export.module.translation.code import TRUE, all_of, quote
from hexwright.model.clearing import BATTLES, EACH_PHASE, EACH_TURN, MOVED_MARKS, Clearing
from hexwright.model.in_play import name_state_property
from hexwright.modules import piece_commands as do
from hexwright.vassal.keys import list_platform_keys, parse_keystroke
from hexwright.vassal.sequence import encode
from hexwright.vassal.text import guard_text

# Global properties: how far a press of + or - has been dealt with, which it was, and the turn before it.
_STAGE, _PRESS, _BEFORE = "Turn_Stage", "Turn_Press", "Turn_Before"
# The phases by which the counter stands before the furthest that has begun.
_BEHIND = "Turn_Behind"
_NOTHING = do.name_signal("nothing more")
_IS_FORWARD, _IS_NEW_TURN = f'({_PRESS}=="Next")', f'!GetString("Turn").equals(GetString("{_BEFORE}"))'


def add_turn_start(
    routines: Routines, news: Sequence[str], clear_battles: str | None, reshade: Sequence[str]
) -> list[TurnListener]:
    """Add steps that tell the `news`, clear marks and `reshade`, and give what sets them off."""
    builder = routines.builder
    clearing = list(_make_clearing_steps(routines, clear_battles))
    if not news and not clearing and not reshade:
        return []
    routines.declare(_BEHIND, "0")
    steps = [routines.run("tell the news", news, f"({_IS_FORWARD} && {_IS_NEW_TURN})")] if news else []
    begin = routines.run(
        "begin the phase", [*clearing, *reshade, *steps, routines.assign(_BEHIND, f"Math.max(0, {_BEHIND})")]
    )
    count = routines.assign(_BEHIND, f'{_BEHIND} + (Turn_command=="Next" ? -1 : 1)')
    listeners = _answer_presses(routines, count, begin)
    if builder.game.turn_record:
        listeners.append(_answer_marker(routines, count, begin))
    return listeners


def _answer_presses(routines: Routines, count: str, begin: str) -> list[TurnListener]:
    """Tie the steps to the counter's + and -.

    The counter logs a press only after they have run, which would leave two steps to undo. So the press is
    taken back and made again. The counter then logs it here, and finds nothing more to log.
    """
    plus, minus = map(list_platform_keys, find_turn_keys(routines.builder.game))

    def press(forward: list[str], back: list[str]) -> list[str]:
        return [routines.run("press", forward, _IS_FORWARD), routines.run("press", back, f"!{_IS_FORWARD}")]

    note = [routines.assign(_PRESS, "Turn_command"), count, routines.assign(_STAGE, '"taking back"')]
    first = [*note, *press(minus, plus), begin, routines.assign(_STAGE, '""')]
    again = [routines.assign(_BEFORE, 'GetString("Turn")'), routines.assign(_STAGE, '"making again"')]
    again += press(plus, minus)
    is_players = f' && {BUSY}==""' if routines.builder.game.turn_record else ""
    return [
        TurnListener("Begin the phase", routines.run("after a press", first), f'{_STAGE}==""{is_players}'),
        TurnListener("Press again", routines.run("press again", again), f'{_STAGE}=="taking back"'),
    ]


def _answer_marker(routines: Routines, count: str, begin: str) -> TurnListener:
    """Tie the steps to a drag of the turn marker, which presses + and - until the counter agrees."""
    direction = routines.assign(_PRESS, f'{_BEHIND}<0 ? "Next" : "Prev"')
    routines.answer("after a drag", DRAGGED, [direction, routines.assign(_BEFORE, '""'), begin])
    return TurnListener("Count the phases", count, f'{_STAGE}=="" && {BUSY}=="{PLACING}"')


def _make_clearing_steps(routines: Routines, clear_battles: str | None) -> Iterator[str]:
    """For each moment, a step that clears its marks, and one that says why it has not."""
    by_moment = defaultdict(list)
    for clearing in routines.builder.game.clearings:
        if clear_battles or clearing.is_condition or clearing.mark != BATTLES:
            by_moment[clearing.when].append(clearing)
    is_due = []
    for when, clearings in by_moment.items():
        is_due.append(_write_moment_test(when))
        steps = [step for one in clearings for step in _clear(routines, one, clear_battles or "")]
        yield routines.run("clear the marks", steps, f"({_BEHIND}<0 && {is_due[-1]})")
    if is_due:
        is_again = f"{_IS_FORWARD} && {_BEHIND}>=0 && ({' || '.join(is_due)})"
        yield routines.say(f'{is_again} ? "This phase has begun before, so no marks were cleared" : ""')


def _write_moment_test(when: str) -> str:
    if when == EACH_PHASE:
        return TRUE
    if when == EACH_TURN:
        return _IS_NEW_TURN
    return f'GetString("Phase").equals({quote(guard_text(when))})'


def _clear(routines: Routines, clearing: Clearing, clear_battles: str) -> list[str]:
    builder = routines.builder
    if not clearing.is_condition:
        if clearing.mark == MOVED_MARKS:
            return list_platform_keys(parse_keystroke(do.CLEAR_MOVED))
        return [clear_battles]
    property = name_state_property(clearing.mark)
    tests = list_arrival_tests(builder)
    whose = "every piece"
    if clearing.side:
        tests.append(f'GetString("Side").equals({quote(guard_text(clearing.side))})')
        whose = f"the pieces of {clearing.side}"
    # A hidden piece takes no key from the other side, but its property can be set. The line is the same
    # whether or not any piece had the condition, so it tells nothing.
    setting = [encode([property, "0"], ":")]
    return [
        routines.send("clear a condition", _NOTHING, (property, "1"), all_of(*tests), parameters=setting),
        routines.say(quote(guard_text(f"Cleared {clearing.mark} from {whose}"))),
    ]
