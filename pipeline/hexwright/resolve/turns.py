"""The calendar, and the turns that sources name."""

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest, respell_whole_span
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import TURNS
from hexwright.model.calendar import Calendar
from hexwright.model.game_spec import CalendarSpec
from hexwright.resolve.validate import invalid_value, missing_value


@check("unknown-turn", "error", Input.SETUP)
def unknown_turn() -> None:
    """A turn is named that the calendar does not have.

    A turn is a number from 1, one of the calendar's `names`, or a date if the calendar has a `start` and a
    `length`. Where turns last hours or minutes, give the time too: 1915-05-09 10:00.

    Example:
        == game.yaml
        calendar: {turns: 6}
        == setup.csv
        unit,hex,turn
      - guards,0202,7
      + guards,0202,6
    """


def resolve_calendar(sources: SourceFiles, spec: CalendarSpec) -> Calendar:
    """The calendar, once any keys that do not agree with each other are reported."""
    if (spec.start is None) != (spec.length is None) and not sources.diagnostics.is_incomplete("calendar"):
        sources.diagnostics.report(missing_value("a calendar needs `start` and `length` together", spec.at()))
    if spec.names and spec.turns not in (None, len(spec.names)):
        sources.diagnostics.report(
            invalid_value(
                "there are {names} names for {turns} turns",
                spec.at("names"),
                names=len(spec.names),
                turns=spec.turns,
            )
        )
    return Calendar(spec.turns or len(spec.names) or None, spec.names, spec.start, spec.length, spec.phases)


def read_any_turn(
    sources: SourceFiles, calendar: Calendar, text: str, at: Source, as_end: bool = False
) -> int | None:
    """The turn that `text` names. It may lie before or after the game, as a region's bounds may.

    None if it names no turn. That is reported, unless a mistake in the calendar may be the cause.
    """
    try:
        return calendar.parse(text, as_end)
    except ValueError as error:
        if sources.diagnostics.is_incomplete("calendar"):
            return None
        hint = fix = None
        if meant := nearest(text, calendar.names):
            hint, fix = f"did you mean '{meant}'?", respell_whole_span(text, meant, at)
        sources.diagnostics.report(
            unknown_turn("'{text}' {reason}", at, hint=hint, fix=fix, text=text, reason=str(error))
        )
        return None


def read_game_turn(sources: SourceFiles, calendar: Calendar, text: str, at: Source) -> int | None:
    """The turn that `text` names, or None once it is reported that the game has no such turn."""
    turn = read_any_turn(sources, calendar, text, at)
    last = calendar.turns or TURNS.most
    if turn is None or 1 <= turn <= last:
        return turn
    if turn < 1:
        finding = unknown_turn("'{text}' is before the first turn", at, text=text)
    else:
        finding = unknown_turn("'{text}' is after the last turn, {last}", at, text=text, last=last)
    sources.diagnostics.report(finding)
    return None
