"""What the findings about a log have in common."""

from collections import defaultdict
from collections.abc import Iterator

from hexwright.checks.policy import SAVE_FILE
from hexwright.findings import Finding, Skipped, Source
from hexwright.findings.checks import Check
from hexwright.findings.wording import count_things
from hexwright.model.game import Game
from hexwright.resolve.logged_phases import LogMoment

# Enough to find some of them by.
_MOST_STEPS_NAMED = 5


def locate_in_log(where: str) -> Source:
    return Source(SAVE_FILE, None, where)


def add_moment(finding: Finding, moment: LogMoment, lead: str = "") -> Finding:
    """The finding, with when it happened in its message and its facts. Its fingerprint stays."""
    message = f"{finding.message} ({lead}{moment})"
    return finding.model_copy(update={"message": message, "facts": finding.facts | moment._asdict()})


class UnjudgedSteps:
    """The steps of a log that a check could not judge, gathered by the reason."""

    def __init__(self, game: Game, check: Check, noun: str) -> None:
        self._at = game.origin.at("movement")
        self._check = check
        self._noun = noun
        self._steps: dict[str, list[int]] = defaultdict(list)

    def add(self, moment: LogMoment, reason: str) -> None:
        self._steps[reason].append(moment.step)

    def list_skipped(self) -> Iterator[Skipped]:
        for reason, steps in self._steps.items():
            numbers = sorted(set(steps))
            named = ", ".join(map(str, numbers[:_MOST_STEPS_NAMED]))
            where = f"step {named}" if len(numbers) == 1 else f"steps {named}"
            if len(numbers) > _MOST_STEPS_NAMED:
                where += " and later"
            reason = f"{count_things(len(steps), self._noun)} of the log, in {where}: {reason}"
            yield Skipped(check=self._check.id, file=self._at.file, line=self._at.line or 1, reason=reason)
