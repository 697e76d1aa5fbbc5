"""Runners for the hexes that a line of communication joins to some sources.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

from typing import Any, NamedTuple

from hexwright.board.lines import LineKind
from hexwright.board.location import Locations
from hexwright.model.maps import split_terrain
from hexwright.rules import tree
from hexwright.rules.evaluation.state import Runner, TurnState
from hexwright.rules.tree import Expression
from hexwright.rules.value_types import REGION

TRACES = ("trace", "trace rail", "trace along", "trace cost")
_NOWHERE: Locations = frozenset()


class Trace(NamedTuple):
    """The arguments of a call of one of the TRACES, by name."""

    kind: LineKind
    counts_cost: bool  # whether its limit is in movement points, and not in hexes
    sources: Expression
    blocked: Expression = tree.Constant(REGION, _NOWHERE)
    limit: Expression | None = None

    @classmethod
    def of(cls, call: tree.FunctionCall) -> "Trace":
        first, *others = arguments = list(call.arguments)
        kind = LineKind(by_rail=call.function == "trace rail")
        if call.function == "trace along":
            assert isinstance(first, tree.Constant)
            kind, arguments = LineKind(along=frozenset(split_terrain(first.value))), others
        return cls(kind, call.function == "trace cost", *arguments)


def make_trace(trace: Trace, sources: Runner, blocked: Runner, limit: Runner | None) -> Runner:
    """A runner for the hexes from which a line leads to a source. A limit of none or below 0 gives none."""

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        ends, closed = sources(state, this, it) or _NOWHERE, blocked(state, this, it) or _NOWHERE
        most = limit(state, this, it) if limit else None
        if limit and (most is None or most < 0):
            return _NOWHERE
        # Turns, rules and items that ask the same share the answer.
        position, question = state.position, (trace.kind, trace.counts_cost, ends, closed, most)
        if question not in position.memo:
            lines = position.map_queries.find_lines(trace.kind)
            if most is not None and trace.counts_cost:
                hexes = lines.find_starts_by_cost(ends, closed, most)
            else:
                hexes = lines.find_starts(ends, closed, None if most is None else int(most))
            position.spend(len(hexes))
            position.memo[question] = hexes
        found: Locations = position.memo[question]
        return found

    return run
