"""One rule, tried on each of its subjects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from hexwright.board.location import Location
from hexwright.checks.rules._breaches import Breach, find_breach, judge_subject
from hexwright.checks.rules._clauses import MessageClause
from hexwright.checks.rules._runs import RulesRun, ScenarioRun
from hexwright.checks.rules._sections import point_to_entry, point_to_sections
from hexwright.checks.rules._tallies import RuleTally
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check
from hexwright.findings.wording import count_things
from hexwright.rules.entries import Rule
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import UNKNOWABLE, TurnState
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.values import GamePiece, NamedHex, locate, show_value

# A count may be of thousands of pieces, and a few are enough to find the rest by.
_MOST_RELATED_PIECES = 10


class RuleTrial:
    """Tries one rule, in a scenario or outside any, and makes the findings of the check `found`."""

    def __init__(self, run: RulesRun, found: Check, rule: Rule) -> None:
        self._run = run
        self._found = found
        self._rule = rule
        self._evaluator = run.engine.evaluator
        self._scenario = run.scenario.name if isinstance(run, ScenarioRun) else ""
        self._reported_crowds: set[frozenset[Any]] = set()

    def find_breaches(self, states: Iterable[TurnState]) -> Iterator[Finding]:
        """A finding for each subject that breaks the rule on one of these turns.

        The run is given a tally of the subjects, and is told of those that cannot be judged.
        """
        rule = self._rule
        work = sum(measure(formula.tree).work for formula in rule.formulas)
        tally = RuleTally(rule)
        unjudged: dict[str, list[Any]] = defaultdict(list)
        for turns_tried, state in enumerate(states):
            if not turns_tried:
                state.position.allow_more_work()
            for subject in self._list_subjects(state):
                try:
                    state.position.spend(work)
                    is_excepted, breach, has_no_limit = judge_subject(self._evaluator, rule, state, subject)
                except Undecidable as undecidable:
                    unjudged[undecidable.reason].append(subject)
                    continue
                if is_excepted:
                    tally.excepted += 1
                    tally.without_limit += has_no_limit
                    continue
                tally.judged += 1
                if breach and self._note_if_new(breach, subject):
                    yield self._report(breach, state, subject)
        self._run.tallies.append(tally)
        for reason, subjects in unjudged.items():
            tally.unjudged += len(subjects)
            # A fault that the maker can mend goes before what nobody can know.
            if tally.doubt is None or reason not in UNKNOWABLE:
                tally.doubt = reason
            self._note_unjudged(reason, subjects, is_partial=tally.judged > 0)

    def _note_unjudged(self, reason: str, subjects: list[Any], is_partial: bool) -> None:
        rule, count = self._rule, len(subjects)
        cases = count_things(count, "case")
        if self._scenario:
            cases += f" of {self._scenario}"
        where = MessageClause("")
        if subjects[0] is not None:
            where += MessageClause(" for {subject}", subject=self._name_subject(subjects[0]))
        if count > 1:
            where += MessageClause(" and {more:,} more", more=count - 1)
        if self._scenario:
            where += MessageClause("," if where.wording else "")
            where += MessageClause(" in {scenario}", scenario=self._scenario)
        self._run.warn_unjudged(rule, reason, where)
        self._run.skip(
            self._found, rule.origin.at(), f"{rule.name} was not judged in {cases}", reason, is_partial
        )

    def _list_subjects(self, state: TurnState) -> Iterable[Any]:
        """What the rule is tried on in this turn. A rule for the whole scenario has the one subject None."""
        position, game = state.position, self._run.game
        is_first_turn = state.turn == position.first_turn
        arrivals = position.arrivals.get(state.turn, ())
        match self._rule.subject_kind:
            case "unit":
                arriving_units = [piece for piece in arrivals if piece.is_unit]
                return [*position.units, *arriving_units] if is_first_turn else arriving_units
            case "arrival":
                return arrivals
            case "piece":
                return position.pieces if is_first_turn else ()
            case "hex" if self._rule.is_stacking and self._scenario:
                return _list_occupied_hexes(state)
            case "hex":
                return self._evaluator.fields.hexes
            case "place":
                return self._evaluator.fields.places
            case "nation":
                return game.nations
            case "side":
                return game.sides
        return [None]

    def _note_if_new(self, breach: Breach, subject: Any) -> bool:
        """Whether a breach is yet to be reported, noting that it now is.

        Each unit among too many would report the same group, so only the first does.
        """
        if not breach.is_crowd or not isinstance(subject, GamePiece):
            return True
        crowd = frozenset(breach.counted)
        if crowd in self._reported_crowds:
            return False
        self._reported_crowds.add(crowd)
        return True

    def _report(self, breach: Breach, state: TurnState, subject: Any) -> Finding:
        """The finding for a breach, at the row of the piece that is to blame, or else at the rule."""
        rule, subject_name = self._rule, self._name_subject(subject)
        message = MessageClause("{subject} breaks '{rule}'", subject=subject_name, rule=rule.name)
        key = f"{self._scenario} {rule.name} {subject_name}"
        if self._is_about_turn(state, subject):
            message += MessageClause(" on turn {turn}", turn=state.turn)
            key += f" on turn {state.turn}"
        if self._scenario and subject is not None:
            message += MessageClause(", in {scenario}", scenario=self._scenario)
        message += MessageClause(": ") + breach.reason
        severity = rule.severity
        if doubt := self._find_doubt_in_history(subject):
            message += MessageClause("; but {doubt}, which a save does not record", doubt=doubt)
            if severity == "error":
                severity = "warning"
        culprit = breach.culprit
        return self._found(
            message.wording,
            _find_row(culprit) if isinstance(culprit, GamePiece) else rule.origin.at(),
            related=self._list_related(breach),
            key=key,
            severity=severity,
            hexes=_list_hexes([subject, *breach.counted]),
            **message.facts,
        )

    def _name_subject(self, subject: Any) -> str:
        game = self._run.game
        if subject is None:
            return self._scenario or "the game"
        if isinstance(subject, GamePiece) and subject.hex:
            return f"{subject.name} in {game.hex_name(subject.hex)}"
        if isinstance(subject, Location):
            return game.hex_name(subject)
        return show_value(subject)

    def _is_about_turn(self, state: TurnState, subject: Any) -> bool:
        """Whether the breach comes with an arrival, and not with the set-up as a whole."""
        if self._rule.subject_kind == "piece":
            return False
        is_arriving = isinstance(subject, GamePiece) and bool(subject.placement.turn)
        return is_arriving or state.turn > state.position.first_turn

    def _find_doubt_in_history(self, subject: Any) -> str | None:
        """Why a breach in a saved game may not be real, or None if it is certain.

        It may rest on a level that a trigger changed on an earlier turn, which the save does not show.
        """
        run, rule = self._run, self._rule
        if (
            not isinstance(run, ScenarioRun)
            or not run.is_in_progress
            or Dependency.STATUS not in rule.dependencies
        ):
            return None
        state = run.timeline.state_with_unseen_changes
        try:
            find_breach(self._evaluator, rule, state, subject)
        except Undecidable as undecidable:
            if any(level.doubt == undecidable.reason for level in state.levels.values()):
                return undecidable.reason
            return "a status may have changed earlier"
        return None

    def _list_related(self, breach: Breach) -> list[tuple[Source, str]]:
        """The other pieces that are counted, the rule, and the sections that it cites."""
        remarks = {}
        for item in breach.counted:
            if isinstance(item, GamePiece) and item is not breach.culprit:
                remarks[_find_row(item)] = f"{item.name} is counted"
        pieces = list(remarks.items())[:_MOST_RELATED_PIECES]
        # A finding at the rule's own line need not point to that line again, unless to quote its text.
        if isinstance(breach.culprit, GamePiece) or self._rule.text:
            return pieces + point_to_entry(self._run.game, self._rule)
        return pieces + point_to_sections(self._run.game, self._rule)


def _list_occupied_hexes(state: TurnState) -> Iterable[Location]:
    """The hexes in which pieces are set up, or arrive, on a turn."""
    position = state.position
    pieces = list(position.arrivals.get(state.turn, ()))
    if state.turn == position.first_turn:
        pieces = [*position.units, *position.markers, *pieces]
    return dict.fromkeys(piece.hex for piece in pieces if piece.hex)


def _list_hexes(things: Iterable[Any]) -> Iterable[Location]:
    """The hexes of those things that are in one, for the report to mark."""
    hexes = []
    for thing in things:
        if isinstance(thing, GamePiece | Location | NamedHex) and (hex := locate(thing)) and hex.is_on_map:
            hexes.append(hex)
    return dict.fromkeys(hexes)


def _find_row(piece: GamePiece) -> Source:
    """The row that places a piece. For one of `counters`, whose box has no name, the row of its unit."""
    placement = piece.placement
    return placement.unit.origin.at("id") if placement.box == "" else placement.where_written
