"""Keeping a value for all the subjects and turns that cannot differ in it."""

from collections.abc import Sequence
from typing import Any

from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import Runner, TurnState
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import Measures

_NOT_YET = object()


def memoize(compute: Runner, measures: Measures, subject_readers: Sequence[Runner]) -> Runner:
    """A runner that calls `compute` once for each combination of what the expression depends on.

    Results are kept in the position's `memo`, and so is being undecidable. `subject_readers` has a runner for
    each of `measures.subject_paths`.
    """
    # The key holds neither `it` nor a table's inputs, so such a value cannot be kept.
    if measures.varies_by_item:
        return compute
    by_turn = Dependency.TURN in measures.dependencies
    by_battle = Dependency.BATTLE in measures.dependencies
    by_status = Dependency.STATUS in measures.dependencies
    by_regions = Dependency.REGIONS in measures.dependencies

    def run(state: TurnState, this: Any, it: Any) -> Any:
        key = (
            compute,
            state.turn if by_turn else None,
            state.level_stamp if by_status else None,
            id(state.territories) if by_regions else None,
            state.battle if by_battle else None,
            state.are_units_placed,
            *[read(state, this, it) for read in subject_readers],
        )
        memo = state.position.memo
        value = memo.get(key, _NOT_YET)
        if value is _NOT_YET:
            try:
                value = compute(state, this, it)
            except Undecidable as undecidable:
                value = undecidable
            memo[key] = value
        if isinstance(value, Undecidable):
            raise Undecidable(value.reason)
        return value

    return run
