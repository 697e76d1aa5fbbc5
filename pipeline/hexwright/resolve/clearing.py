"""The calendar's `clear`, which names conditions of the pieces as the layers have left them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from hexwright.findings.checks import Input, check
from hexwright.formats.source_files import SourceFiles
from hexwright.formats.words import fold
from hexwright.model.clearing import BATTLES, EACH_PHASE, EACH_TURN, MOVED_MARKS, Clearing
from hexwright.model.game import Game
from hexwright.model.game_spec import CalendarSpec
from hexwright.resolve.buttons import has_whole_types
from hexwright.resolve.names import DefinedNames


@check("unknown-phase", "error", Input.SETUP)
def unknown_phase() -> None:
    """A phase is named that the calendar does not have.

    Write one of the calendar's `phases`, or under `clear` also `each phase` or `each turn`. A game that names
    no phases has one for each side.

    Example:
        == game.yaml
        calendar:
          phases: [Movement, Combat]
      -   clear: {Movment: moved}
      +   clear: {Movement: moved}
    """


@check("unknown-mark", "error", Input.SETUP)
def unknown_mark() -> None:
    """The calendar clears something that no piece can have.

    It can clear `moved`, `battles`, and any condition of a piece type. Put a side before a condition to clear
    it from that side alone, as in `Blue Disrupted`.

    Example:
        == game.yaml
        piece_types:
          counter: {conditions: [Disrupted]}
        calendar:
      -   clear: {each turn: Disruptd}
      +   clear: {each turn: Disrupted}
    """


def add_clearings(sources: SourceFiles, spec: CalendarSpec, game: Game) -> Game:
    if not spec.clear:
        return game
    knows_sides = not sources.diagnostics.lacks_names("sides")
    moments = [EACH_TURN, EACH_PHASE, *(game.calendar.phases or game.sides)]
    phases = DefinedNames(sources, unknown_phase, moments, knows_sides)
    phases.whole &= not sources.diagnostics.is_incomplete("calendar")
    marks = _list_marks(game)
    names = DefinedNames(sources, unknown_mark, marks, knows_sides and has_whole_types(sources, game))
    clearings = []
    for written, texts in spec.clear.items():
        when = phases.find(written, spec.at_key, "clear", written)
        for index, text in enumerate(texts):
            if (name := names.find(text, spec.at, "clear", written, index)) and when:
                clearings += [mark._replace(when=when) for mark in marks[name]]
    return replace(game, clearings=tuple(dict.fromkeys(clearings)))


def _list_marks(game: Game) -> Mapping[str, list[Clearing]]:
    """What each name clears. A condition that is called Moved goes with the moved marks."""
    marks = [Clearing("", MOVED_MARKS), Clearing("", BATTLES)]
    for piece_type in game.piece_types.values():
        for condition in piece_type.conditions:
            marks += [Clearing("", condition.name, True, side) for side in (None, *game.sides)]
    spellings: dict[str, str] = {}
    by_name = defaultdict(list)
    for mark in marks:
        name = f"{mark.side} {mark.mark}" if mark.side else mark.mark
        by_name[spellings.setdefault(fold(name), name)].append(mark)
    return by_name
