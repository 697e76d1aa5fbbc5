"""How a game stands by its victory conditions."""

from typing import NamedTuple

from hexwright.rules.entries import Victory
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import TurnState
from hexwright.rules.values import ExactNumber


class Standing(NamedTuple):
    """What would come of a game that ended as it stands."""

    points: dict[str, dict[str, ExactNumber]]  # by side, what each entry under `points` gives it
    score: ExactNumber | None
    level: str | None


def find_standing(evaluator: Evaluator, victory: Victory, state: TurnState) -> Standing:
    """The points, the score and its level. Raises Undecidable."""
    points: dict[str, dict[str, ExactNumber]] = {}
    for side in state.position.game.sides:
        for entry in victory.points:
            if side in entry.payment.recipients:
                points.setdefault(side, {})[entry.name] = evaluator.evaluate(entry.payment, state, side) or 0
    score = evaluator.evaluate(victory.score.tree, state) if victory.score else None
    level = evaluator.evaluate(victory.level, state) if victory.level else None
    return Standing(points, score, level)


def find_outright_result(evaluator: Evaluator, victory: Victory, state: TurnState) -> str | None:
    """The first of the results that end the game at once whose condition holds. Raises Undecidable."""
    for result, condition in victory.outright.items():
        if evaluator.evaluate(condition.tree, state):
            return result
    return None
