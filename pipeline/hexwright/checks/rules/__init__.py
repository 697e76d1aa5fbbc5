"""Scenarios against the rules, and the rules against each other."""

from collections.abc import Iterable
from dataclasses import replace

from hexwright.checks.registry import run_checks
from hexwright.checks.rules._subjects import Reading, Trial
from hexwright.findings import Finding, Report, Skipped
from hexwright.model.game import Game
from hexwright.model.rules import Options
from hexwright.model.scenarios import Scenario
from hexwright.rules.referee import Referee
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.values import listed

_FILE = "game.yaml"


def check_rules(game: Game, whole: bool = True) -> Report:
    """`whole` is false if something that rules may name could not be read."""
    referee = Referee(game, whole)
    rules, gathered = referee.rules, _Gathered()
    books: dict[Rulebook, Options] = {}
    for options in rules.editions:
        books.setdefault(referee.book(options), options)
    for book, options in books.items():
        reading = Reading(referee, book)
        gathered.add(run_checks(reading, "rules", _FILE), reading.doubts, options, rules.options)
    own = {scenario.name: scenario for scenario in game.scenarios}
    for scenario in (*game.scenarios, *rules.variants):
        trial, plain = Trial(referee, scenario), own[scenario.name]
        gathered.add(run_checks(trial, "rules", _FILE), trial.doubts, scenario.options, plain.options)
    seen = {id(scenario.placements) for scenario in game.scenarios}
    if others := {id(s.placements): s for s in rules.variants if id(s.placements) not in seen}:
        gathered.add(_placements(game, game.scenarios, others.values()))
    gathered.add(run_checks(referee, "rules", _FILE))
    for book, options in books.items():
        gathered.add(Report(findings=tuple(book.findings)), (), options, rules.options)
    return gathered.report()


def check_position(game: Game, scenario: Scenario) -> Report:
    """A game in progress: one of the game's scenarios, with the turn as `start` and its own placements.

    Nothing is said that depends on more of a `hidden` placement than its side and where it is.
    """
    if game.rules is None:
        return Report()
    trial, gathered = Trial(Referee(game), scenario, in_progress=True), _Gathered()
    report = run_checks(trial, "rules", _FILE)
    gathered.add(report, trial.doubts)
    return gathered.report()


def _placements(game: Game, plain: Iterable[Scenario], variants: Iterable[Scenario]) -> Report:
    """What the checks of every game find only where layers change a set-up."""
    usual = set(run_checks(replace(game, scenarios=tuple(plain)), "game", _FILE).findings)
    found = run_checks(replace(game, scenarios=tuple(variants)), "game", _FILE).findings
    return Report(findings=tuple(finding for finding in found if finding not in usual))


class _Gathered:
    """Each finding once, with the fewest layers that bring it about."""

    def __init__(self) -> None:
        self._findings: dict[tuple[str, str, int | None], Finding] = {}
        self._skipped: dict[Skipped, None] = {}

    def add(
        self, report: Report, doubts: Iterable[Skipped] = (), on: Options = (), usual: Options = ()
    ) -> None:
        more = [name for name in on if name not in usual] + [f"no {n}" for n in usual if n not in on]
        for finding in report.findings:
            message = f"{finding.message} (with {listed(more)})" if more else finding.message
            key = (finding.fingerprint, finding.file, finding.line)
            self._findings.setdefault(key, finding.model_copy(update={"message": message}))
        self._skipped |= dict.fromkeys((*report.skipped, *doubts))

    def report(self) -> Report:
        return Report(findings=tuple(self._findings.values()), skipped=tuple(self._skipped))
