"""What the checks of rules are run on."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from hexwright.findings import Skipped, Source
from hexwright.findings.checks import Check
from hexwright.model.document import Document
from hexwright.model.rules_spec import Cited
from hexwright.model.scenarios import Scenario
from hexwright.rules.budgets import Outcome, outcomes
from hexwright.rules.referee import Referee
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.values import Unknown, fold


def cited_section(document: Document, cite: str) -> int | None:
    """A heading such as "3 Supply" may be cited by either half, though it was not read as a numbered one."""
    if (index := document.section_index(cite)) is not None:
        return index
    for index, section in enumerate(document.sections):
        found = re.fullmatch(r"(\d+)[.):]? (.+)", section.title or "")
        if found and fold(cite).strip("§ .") in map(fold, found.groups()):
            return index
    return None


class _Subject:
    def __init__(self, referee: Referee, book: Rulebook) -> None:
        self.referee, self.game, self.book = referee, referee.game, book
        self.doubts: list[Skipped] = []

    def doubt(self, check: Check, at: Source, reason: str) -> None:
        """Note something that was not checked, and go on with the rest."""
        self.doubts.append(Skipped(check=check.id, file=at.file, reason=reason))

    def grounds(self, spec: Cited, name: str) -> Iterator[tuple[Source, str]]:
        """Where a rule is written, and the sections that it cites."""
        yield spec.at(), spec.text or f"{name} is defined here"
        for cite in spec.cite:
            for document in self.game.documents:
                if (index := cited_section(document, cite)) is not None:
                    section = document.sections[index]
                    yield document.source(section), f"it comes from {section.label}"
                    break


class Reading(_Subject):
    """One edition of the rules, apart from any scenario."""

    @cached_property
    def plans(self) -> Mapping[str, list[Outcome] | str]:
        """For each budget, its plans, or why they were not tried."""
        found: dict[str, list[Outcome] | str] = {}
        for name, budget in self.book.budgets.items():
            try:
                found[name] = outcomes(budget, self.referee.worlds(self.book))
            except Unknown as unknown:
                found[name] = unknown.args[0]
        return found


class Trial(_Subject):
    """One scenario, under one edition."""

    def __init__(self, referee: Referee, scenario: Scenario, in_progress: bool = False) -> None:
        super().__init__(referee, referee.book(scenario.options))
        self.scenario, self.in_progress = scenario, in_progress
        self.timeline = referee.timeline(scenario)
        self.timeline.position.in_progress = in_progress
