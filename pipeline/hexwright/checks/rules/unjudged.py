"""Rules and tables that checked nothing, and so must not be taken to have passed."""

from collections.abc import Iterator

from hexwright.board.nouns import adapt_wording
from hexwright.checks.rules._foregone import find_foregone_test
from hexwright.checks.rules._idleness import find_impossible_tests, may_apply_in_play, waits_for_play
from hexwright.checks.rules._tallies import RuleTally, TriedRules
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.rules.evaluation.state import UNKNOWABLE

_FOR_PLAY = "if it is meant only for games in progress, begin its `when` with `not setting up and`"


@check("unjudged-rule", "warning", Input.RULE, on=TriedRules)
def unjudged_rule(tried: TriedRules, found: Check) -> Iterator[Finding]:
    """A rule could not be worked out, so it may be broken unnoticed.

    It divides by zero, needs a row that a table lacks, or takes too many steps; or no set-up settles it for
    any subject. The same goes for a trigger, a budget and victory conditions. Give the rule an `unless` for
    the cases that it cannot judge.

    Example:
        == game.yaml
        tracks: {Losses: 0}
        rules:
      -   Morale: {require: count(units) / Losses > 1}
      +   Morale: {require: count(units) > Losses}
    """
    for tally in tried.tallies:
        # Any other reason has been reported where it was met.
        if not tally.judged and tally.doubt and tally.doubt in UNKNOWABLE:
            yield found(
                "'{rule}' could not be judged for any subject in any scenario: {reason}",
                tally.rule.origin.at(),
                hint=_FOR_PLAY,
                key=tally.rule.name,
                rule=tally.rule.name,
                reason=adapt_wording(tally.doubt, tried.engine.game.boards.values()),
            )


@check("unproved-table", "warning", Input.RULE)
def unproved_table() -> None:
    """A table could not be proved free of gaps and overlaps.

    It has too many cases to try, or the budget that bounds one of its inputs could not be tried. Leave out
    an input that changes nothing, or split the table.

    Example:
        == game.yaml
        tables:
          Weather:
            by:
              north: [fair, cloud, fog, rain, mud, frost, snow]
              south: [fair, cloud, fog, rain, mud, frost, snow]
      -       east: [fair, cloud, fog, rain, mud, frost, snow]
      -       west: [fair, cloud, fog, rain, mud, frost, snow]
      -       coast: [fair, cloud, fog, rain, mud, frost, snow]
      -       hills: [fair, cloud, fog, rain, mud, frost, snow]
            rows: {otherwise: no effect}
    """


@check("idle-rule", "warning", Input.RULE, on=TriedRules)
def idle_rule(tried: TriedRules, found: Check) -> Iterator[Finding]:
    """A rule applied to nothing in any scenario.

    Its `when` is never true, its `unless` always is, it has no subjects or no limit, or it counts what cannot
    be. Often `and` was typed for `or`. A test that always comes out the same, such as `side = side`, is
    reported too. It is only a note if play could yet make the rule apply. A rule that is meant only for games
    in progress can say so, with `not setting up` or a `phase` in its `when`.

    Example:
        == game.yaml
        rules:
      -   Home: {for: unit, when: nation = Arland and nation = Korsk, require: in nation.home}
      +   Home: {for: unit, when: nation = Arland or nation = Korsk, require: in nation.home}
    """
    engine = tried.engine
    for tally in tried.tallies:
        rule, at = tally.rule, tally.rule.origin.at()
        state = engine.make_bare_state(engine.find_rulebook(engine.rules.options))
        wording = "'{rule}' applied to nothing: {reason}"
        if impossible := find_impossible_tests(engine, rule, state):
            reason = f"`{' and '.join(impossible)}` can never hold"
            hint = "did you mean `or`?" if len(impossible) > 1 else None
            yield found(wording, at, hint=hint, key=rule.name, rule=rule.name, reason=reason)
        elif foregone := find_foregone_test(rule):
            yield found(
                "in '{rule}', `{test}` {outcome} holds",
                at,
                hint=foregone.hint,
                key=rule.name,
                rule=rule.name,
                test=foregone.text,
                outcome="always" if foregone.holds else "never",
            )
        elif not (tally.judged or tally.unjudged or waits_for_play(rule)):
            reason = _explain_idleness(tally, has_scenarios=bool(engine.game.scenarios))
            is_left_out = tally.excepted > 0 and not tally.without_limit
            is_only_early = is_left_out and may_apply_in_play(engine, rule, state)
            if is_only_early:
                reason += ", though it may apply once play has begun"
            severity: Severity = "note" if is_only_early else "warning"
            yield found(wording, at, severity=severity, key=rule.name, rule=rule.name, reason=reason)


def _explain_idleness(tally: RuleTally, has_scenarios: bool) -> str:
    rule = tally.rule
    if tally.without_limit:
        return "its limit is `none` wherever it is tried"
    if tally.excepted:
        keys = " and ".join(f"`{key}`" for key in ("when", "unless") if getattr(rule, key))
        cases = "the 1 case" if tally.excepted == 1 else f"all {tally.excepted:,} cases"
        return f"its {keys} left out {cases}"
    if not has_scenarios:
        return "the game has no scenario"
    if rule.is_stacking:
        return "no scenario says where any piece stands"
    return f"no scenario has any {rule.subject_kind}"
