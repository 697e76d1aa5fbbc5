"""Runners for the hexes that a line of communication joins to some sources.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

from typing import Any, NamedTuple

from hexwright.board.lines import LineFinder, LineKind
from hexwright.board.location import Locations
from hexwright.model.maps import split_terrain
from hexwright.rules import tree
from hexwright.rules.evaluation.state import Runner, TurnState
from hexwright.rules.tree import Expression
from hexwright.rules.value_types import REGION
from hexwright.rules.values import ExactNumber

TRACES = ("trace", "trace rail", "trace along", "trace cost")
# Put before the name of a trace by a shortcut, for the hexes to which a line leads from the "sources".
BACKWARDS = "ends of "
_NOWHERE: Locations = frozenset()


class Trace(NamedTuple):
    """The arguments of a call of one of the TRACES, by name."""

    kind: LineKind
    counts_cost: bool  # whether its limit is in movement points, and not in hexes
    is_backwards: bool
    sources: Expression
    blocked: Expression = tree.Constant(REGION, _NOWHERE)
    limit: Expression | None = None

    @classmethod
    def of(cls, call: tree.FunctionCall) -> "Trace":
        first, *others = arguments = list(call.arguments)
        function = call.function.removeprefix(BACKWARDS)
        kind = LineKind(by_rail=function == "trace rail")
        if function == "trace along":
            assert isinstance(first, tree.Constant)
            kind, arguments = LineKind(along=frozenset(split_terrain(first.value))), others
        return cls(kind, function == "trace cost", function != call.function, *arguments)


def make_trace(trace: Trace, sources: Runner, blocked: Runner, limit: Runner | None) -> Runner:
    """A runner for the hexes from which a line leads to a source. A limit of none or below 0 gives none."""

    def run(state: TurnState, this: Any, it: Any) -> Locations:
        ends, closed = sources(state, this, it) or _NOWHERE, blocked(state, this, it) or _NOWHERE
        most = limit(state, this, it) if limit else None
        if limit and (most is None or most < 0):
            return _NOWHERE
        # Turns, rules and items that ask the same share the answer.
        position = state.position
        question = (trace.kind, trace.counts_cost, trace.is_backwards, ends, closed, most)
        if question not in position.memo:
            position.spend(0)
            position.memo[question] = _search(
                position.map_queries.find_lines(trace.kind), trace, ends, closed, most
            )
            position.spend(len(position.memo[question]))
        found: Locations = position.memo[question]
        return found

    return run


def _search(
    lines: LineFinder, trace: Trace, sources: Locations, blocked: Locations, limit: ExactNumber | None
) -> Locations:
    if trace.counts_cost and limit is not None:
        search_by_cost = lines.find_ends_by_cost if trace.is_backwards else lines.find_starts_by_cost
        return search_by_cost(sources, blocked, limit)
    search = lines.find_ends if trace.is_backwards else lines.find_starts
    return search(sources, blocked, None if limit is None else int(limit))
