"""Scenarios against the rules, and the rules against each other.

A layer is a set of patches that can be switched on, and a switch is one `--option`: "Winter", "no Winter". A
variant is a scenario with some of the layers that its players may choose.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hexwright.checks.registry import run_checks
from hexwright.checks.rules._runs import RulebookRun, ScenarioRun
from hexwright.checks.rules._tallies import RuleTally, TriedRules, add_tallies
from hexwright.findings import Finding, Report, Skipped
from hexwright.findings.wording import listed
from hexwright.model.game import Game
from hexwright.model.rules import Options
from hexwright.model.scenarios import Scenario
from hexwright.rules.engine import RuleEngine
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.values import abridge

_FILE = "game.yaml"


def check_rules(game: Game, whole: bool = True) -> Report:
    """What is wrong with the rules, and with the scenarios by them, under each combination of layers.

    `whole` is false if something that rules may name could not be read.
    """
    engine = RuleEngine(game, whole)
    rules = engine.rules
    gathered = _GatheredFindings()

    # Each rulebook, with the fewest switches that give it.
    rulebooks: dict[Rulebook, list[str]] = {}
    for options in rules.editions:
        rulebooks.setdefault(engine.find_rulebook(options), _list_switches(options, rules.options))
    for rulebook, switches in rulebooks.items():
        gathered.add_run(RulebookRun(engine, rulebook), switches)

    usual_options = {scenario.name: scenario.options for scenario in game.scenarios}
    for scenario in (*game.scenarios, *rules.variants):
        switches = _list_switches(scenario.options, usual_options[scenario.name])
        gathered.add_run(ScenarioRun(engine, scenario), switches)
    gathered.add(_check_changed_setups(game, rules.variants))
    gathered.add(run_checks(engine, "rules", _FILE))

    gathered.add(run_checks(TriedRules(engine, add_tallies(gathered.tallies)), "rules", _FILE))

    # These come last, since the checks above bind the scenarios' statuses and the examples.
    for rulebook, switches in rulebooks.items():
        gathered.add(Report(findings=tuple(rulebook.findings)), switches)
    return gathered.make_report()


def check_position(game: Game, scenario: Scenario, engine: RuleEngine | None = None) -> Report:
    """What is wrong with a game in progress: a scenario with the turn as `start`, and its own placements.

    Nothing is said that depends on more of a secret placement than its side and where it is.
    """
    gathered = _GatheredFindings()
    if game.rules is not None:
        gathered.add_run(ScenarioRun(engine or RuleEngine(game), scenario, is_in_progress=True))
    return gathered.make_report()


def _list_switches(options: Options, usual: Options) -> list[str]:
    """How some layers differ from the usual ones, as --option would say it."""
    switched_on = [name for name in options if name not in usual]
    switched_off = [f"no {name}" for name in usual if name not in options]
    return switched_on + switched_off


def _check_changed_setups(game: Game, variants: Iterable[Scenario]) -> Report:
    """The findings of the ordinary game checks that arise only where layers change a set-up."""
    # Variants with the same set-up share one tuple of placements, so each set-up is checked once.
    changed = {id(variant.placements): variant for variant in variants}
    for scenario in game.scenarios:
        changed.pop(id(scenario.placements), None)
    if not changed:
        return Report()
    usual = set(run_checks(game, "game", _FILE).findings)
    with_layers = run_checks(replace(game, scenarios=tuple(changed.values())), "game", _FILE).findings
    return Report(findings=tuple(finding for finding in with_layers if finding not in usual))


class _GatheredFindings:
    """Each finding once, with the first switches of layers that brought it about."""

    def __init__(self) -> None:
        self._findings: dict[tuple[str, str, int | None], Finding] = {}
        self._skipped: list[Skipped] = []
        self.tallies: list[RuleTally] = []

    def add_run(self, run: RulebookRun | ScenarioRun, switches: Sequence[str] = ()) -> None:
        self.add(run_checks(run, "rules", _FILE), switches)
        self.add(Report(findings=tuple(run.warnings), skipped=tuple(run.skipped)), switches)
        self.tallies += run.tallies

    def add(self, report: Report, switches: Sequence[str] = ()) -> None:
        for finding in report.findings:
            key = (finding.fingerprint, finding.file, finding.line)
            if key not in self._findings:
                self._findings[key] = _name_switches(finding, switches)
        self._skipped += report.skipped

    def make_report(self) -> Report:
        rules = [tally.summarize() for tally in add_tallies(self.tallies)]
        return Report(
            findings=tuple(self._findings.values()),
            skipped=tuple(dict.fromkeys(self._skipped)),
            rules=tuple(sorted(rules, key=lambda rule: (rule.file, rule.line or 0))),
        )


def _name_switches(finding: Finding, switches: Sequence[str]) -> Finding:
    """The finding, with the layers that it needs in its message and its facts. Its fingerprint stays."""
    if not switches:
        return finding
    message = f"{finding.message} (with {listed(abridge(switches))})"
    facts = {**finding.facts, "with_layers": tuple(switches)}
    return finding.model_copy(update={"message": message, "facts": facts})
