"""Which steps of a log were taken back. The engine keeps them, and adds a step that reverses each."""

from collections.abc import Sequence

from hexwright.vassal.logs import LogStep, PlayedLog
from hexwright.vassal.saves import SavedPiece


def pair_undone_steps(log: PlayedLog) -> dict[LogStep, LogStep]:
    """Each step that was undone, with the step that undid it.

    An Undo that restores something else than the last change, as one can after an earlier Undo, is not
    paired. It then counts as any other step does.
    """
    undone = {}
    standing: list[LogStep] = []
    for step in log.steps:
        if step.is_undo and standing and _reverses(step, standing[-1]):
            undone[standing.pop()] = step
        elif step.pieces or step.properties or step.turn:
            standing.append(step)
    return undone


def list_standing_steps(log: PlayedLog) -> Sequence[LogStep]:
    """The steps without those that were undone, and without those that undid them."""
    pairs = pair_undone_steps(log)
    cancelled = {*pairs, *pairs.values()}
    return [step for step in log.steps if step not in cancelled]


def _reverses(undo: LogStep, step: LogStep) -> bool:
    if undo.properties.keys() != step.properties.keys() or bool(undo.turn) != bool(step.turn):
        return False
    for id in undo.pieces.keys() | step.pieces.keys():
        first, last = step.pieces.get(id) or undo.pieces[id], undo.pieces.get(id) or step.pieces[id]
        if not _are_alike(first.before, last.after):
            return False
    return True


def _are_alike(a: SavedPiece | None, b: SavedPiece | None) -> bool:
    if a is None or b is None:
        return a is b
    return a.position == b.position and a.piece.outer_traits == b.piece.outer_traits
