"""How many subjects each rule was tried on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hexwright.findings import RuleSummary
from hexwright.rules.engine import RuleEngine
from hexwright.rules.entries import Rule


@dataclass
class RuleTally:
    """What came of trying a rule. A subject counts once for each scenario and each turn."""

    rule: Rule
    judged: int = 0
    excepted: int = 0  # by its `when` or its `unless`, or by a limit that is none
    without_limit: int = 0  # how many of those by the limit
    unjudged: int = 0
    doubt: str | None = None  # why the first of those was not judged

    def summarize(self) -> RuleSummary:
        at = self.rule.origin.at()
        return RuleSummary(
            rule=self.rule.name,
            file=at.file,
            line=at.line,
            subject=self.rule.subject_kind,
            judged=self.judged,
            excepted=self.excepted,
            unjudged=self.unjudged,
        )


class TriedRules(NamedTuple):
    """Each rule of a game, once it has been tried in all scenarios and under all layers."""

    engine: RuleEngine
    tallies: list[RuleTally]


def add_tallies(tallies: Iterable[RuleTally]) -> list[RuleTally]:
    """One tally for each name of a rule."""
    totals: dict[str, RuleTally] = {}
    for tally in tallies:
        total = totals.setdefault(tally.rule.name, RuleTally(tally.rule))
        total.judged += tally.judged
        total.excepted += tally.excepted
        total.without_limit += tally.without_limit
        total.unjudged += tally.unjudged
        total.doubt = total.doubt or tally.doubt
    return list(totals.values())
