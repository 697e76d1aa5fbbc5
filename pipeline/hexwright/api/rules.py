"""Loading a game in order to ask about its rules."""

from collections.abc import Sequence
from pathlib import Path

from hexwright.api.games import check_game, rebased
from hexwright.findings import FindingError
from hexwright.findings.checks import CHECKS
from hexwright.model.game import Game


def readable_game(path: Path, options: Sequence[str] = ()) -> Game:
    """A game with errors will do, since they may be what is being looked into, but all of it must be read."""
    root, game, report, *_ = check_game(path, options=options)
    for finding in rebased(report, root).findings:
        if finding.severity == "error" and not CHECKS[finding.check].waivable:
            raise FindingError(finding)
    assert game is not None
    return game
