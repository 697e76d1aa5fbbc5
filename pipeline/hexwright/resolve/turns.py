"""The calendar, and the turns that sources name."""

from hexwright.findings import Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import nearest
from hexwright.formats.source_files import SourceFiles
from hexwright.limits import TURNS
from hexwright.model.calendar import Calendar
from hexwright.model.game_spec import CalendarSpec
from hexwright.resolve.validate import invalid_value, missing_value


@check("unknown-turn", "error", Input.SETUP)
def unknown_turn() -> None:
    """A turn is named that the calendar does not have.

    A turn is a number from 1, one of the calendar's `names`, or a date if the calendar has a `start` and a
    `length`.
    """


def resolve_calendar(sources: SourceFiles, spec: CalendarSpec) -> Calendar:
    if (spec.start is None) != (spec.length is None) and not sources.diagnostics.is_incomplete("calendar"):
        sources.diagnostics.report(missing_value("a calendar needs `start` and `length` together", spec.at()))
    if spec.names and spec.turns not in (None, len(spec.names)):
        message = f"there are {len(spec.names)} names for {spec.turns} turns"
        sources.diagnostics.report(invalid_value(message, spec.at("names")))
    return Calendar(spec.turns or len(spec.names) or None, spec.names, spec.start, spec.length, spec.phases)


def any_turn(
    sources: SourceFiles, calendar: Calendar, text: str, at: Source, month_end: bool = False
) -> int | None:
    """A turn that may lie before or after the game, as a region's bounds may."""
    try:
        return calendar.parse(text, month_end)
    except ValueError as error:
        if not sources.diagnostics.is_incomplete("calendar"):
            close = nearest(text, calendar.names)
            sources.diagnostics.report(
                unknown_turn(f"'{text}' {error}", at, hint=close and f"did you mean '{close}'?")
            )
        return None


def game_turn(sources: SourceFiles, calendar: Calendar, text: str, at: Source) -> int | None:
    turn, last = any_turn(sources, calendar, text, at), calendar.turns or TURNS.most
    if turn is None or 1 <= turn <= last:
        return turn
    bound = "before the first turn" if turn < 1 else f"after the last turn, {last}"
    sources.diagnostics.report(unknown_turn(f"'{text}' is {bound}", at))
    return None
