"""Each entry under `rules`, in each scenario."""

from collections.abc import Iterable, Iterator

from hexwright.checks.game.placements import overstacked
from hexwright.checks.rules._runs import RulebookRun, ScenarioRun
from hexwright.checks.rules._tallies import RuleTally
from hexwright.checks.rules._trials import RuleTrial
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.entries import Rule
from hexwright.rules.fields import Dependency


@check("broken-rule", "error", Input.RULE, on=ScenarioRun)
def broken_rule(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """A scenario does not meet one of the game's rules.

    The message names the rule, what breaks it, and the part of its `require` that does not hold. Mend the
    set-up, or give the rule an `unless` if the rulebook makes an exception.

    Example:
        == game.yaml
        rules:
          Home defence: {for: unit, require: in nation.home}
        == setup.csv
        unit,hex
      - guards,0502
      + guards,0202
    """
    return _try_in_scenario(run, found, [rule for rule in run.rulebook.rules.values() if rule.require])


@check("broken-limit", "error", Input.RULE, on=ScenarioRun)
def broken_limit(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    """There are more or fewer of something than one of the game's rules allows.

    The rule's `count` is outside its `min`, `max` or `exactly`. A `max` for each hex is reported as
    `overstacked` instead.

    Example:
        == game.yaml
        rules:
          Expedition: {for: nation, count: forces where not in nation.home, max: 1}
        == setup.csv
        unit,hex
        guards,0401
      - rifles,0402
      + rifles,0302
    """
    rules = [rule for rule in run.rulebook.rules.values() if rule.count and not rule.is_stacking]
    return _try_in_scenario(run, found, rules)


@overstacked.also_on(ScenarioRun)
def _try_stacking_rules(run: ScenarioRun, found: Check) -> Iterator[Finding]:
    return _try_in_scenario(run, found, [rule for rule in run.rulebook.rules.values() if rule.is_stacking])


@broken_rule.also_on(RulebookRun)
def _try_requirements_once(run: RulebookRun, found: Check) -> Iterator[Finding]:
    return _try_once(run, found, [rule for rule in run.rulebook.rules.values() if rule.require])


@broken_limit.also_on(RulebookRun)
def _try_limits_once(run: RulebookRun, found: Check) -> Iterator[Finding]:
    return _try_once(run, found, [rule for rule in run.rulebook.rules.values() if rule.count])


def _needs_scenario(rule: Rule) -> bool:
    """Whether a rule can only be judged in a scenario, and not from the components and the map alone."""
    is_about_pieces = rule.subject_kind in ("unit", "arrival", "piece")
    return is_about_pieces or bool(rule.scenarios) or Dependency.SCENARIO in rule.dependencies


def _try_once(run: RulebookRun, found: Check, rules: Iterable[Rule]) -> Iterator[Finding]:
    """The breaches of those rules that need no scenario. They are tried even in a game that has none."""
    state = run.engine.make_bare_state(run.rulebook)
    for rule in rules:
        if not _needs_scenario(rule):
            yield from RuleTrial(run, found, rule).find_breaches([state])
        elif not run.game.scenarios:
            run.tallies.append(RuleTally(rule))


def _try_in_scenario(run: ScenarioRun, found: Check, rules: Iterable[Rule]) -> Iterator[Finding]:
    """The breaches of the rules that need a scenario, on its first turn and on any arrivals that matter."""
    position = run.timeline.position
    for rule in rules:
        if not _needs_scenario(rule) or not rule.applies_in(run.scenario.name):
            continue
        turns = {position.first_turn}
        if rule.subject_kind in ("unit", "arrival") or Dependency.ARRIVALS in rule.dependencies:
            turns.update(position.arrivals)
        yield from RuleTrial(run, found, rule).find_breaches(map(run.timeline.make_state, sorted(turns)))
