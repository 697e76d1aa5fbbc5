"""TEMPORARY."""

from pathlib import Path
from typing import NamedTuple

from hexwright.findings import Report
from hexwright.model.check_result import CheckResult
from hexwright.model.game import Game
from hexwright.project import Project


class Checked(NamedTuple):
    root: Path
    game: Game | None
    report: Report
    files: set[Path]

    def sound_game(self) -> Game:
        return CheckResult("", self.root, self.report, self.game).sound_game()


def check_game(path: Path) -> Checked:
    project = Project(path)
    result = project.check()
    return Checked(result.root, result.game, result.report, project.source_paths)


def rebased(report: Report, root: Path) -> Report:
    return report.moved_under(root)
