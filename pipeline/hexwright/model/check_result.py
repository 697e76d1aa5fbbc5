"""What was checked, with what was found in it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.findings import GameError, Report
from hexwright.model.table_summaries import summarize_tables

if TYPE_CHECKING:
    from hexwright.model.document import Document
    from hexwright.model.game import Game


class CheckResult(NamedTuple):
    """The report on a game, a document, a module or a save. Its file names are relative to `root`."""

    name: str
    root: Path
    report: Report
    game: "Game | None" = None
    documents: "tuple[Document, ...]" = ()

    def full_report(self) -> Report:
        """The report, with what was read from each of the game's tables."""
        if self.game is None:
            return self.report
        return self.report.model_copy(update={"tables": summarize_tables(self.game.tables)})

    def shown_report(self) -> Report:
        """The report with file names that lead from the working directory, for editors and CI to follow."""
        return self.full_report().moved_under(self.root)

    def sound_game(self) -> "Game":
        """The game, if it has no errors. Raises GameError."""
        if self.game is None or self.report.fails():
            raise GameError(list(self.shown_report().findings))
        return self.game


def combine_reports(results: Iterable[CheckResult]) -> Report:
    """One report, with file names that lead from the working directory."""
    return Report.joined(result.shown_report() for result in results)
