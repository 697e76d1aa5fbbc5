"""Runners for what game.yaml defines: tracks and choices, tables, and income.

A runner is an expression compiled into a function; see `Runner` in state.py.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

from hexwright.model.game import Game
from hexwright.rules.domains import InputDomain
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import NOT_IN_SAVE, Runner, TurnState
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.tables import BandTable, TableUse
from hexwright.rules.tree import Payment
from hexwright.rules.value_types import ValueKind
from hexwright.rules.values import ExactNumber, simplify


def make_given_number(name: str) -> Runner:
    """A runner for the value of a track or a budget's choice. A save has only its present tracks."""
    key = fold_identifier(name)

    def run(state: TurnState, this: Any, it: Any) -> ExactNumber:
        position = state.position
        if position.is_in_progress and not (state.are_units_placed and key in position.given):
            raise Undecidable(NOT_IN_SAVE)
        if key not in position.given:
            raise Undecidable(f"no value is given for {name}")
        return position.given[key]

    return run


def make_total(numbers: Sequence[Runner]) -> Runner:
    return lambda state, this, it: sum(number(state, this, it) for number in numbers)


def make_lookup(table: BandTable, results: Mapping[str, Runner], arguments: Sequence[Runner]) -> Runner:
    """A runner for a table's result. It notes the lookup in the position's `table_uses`, if that is kept."""
    find_rows = functools.cache(table.find_rows)

    def run(state: TurnState, this: Any, it: Any) -> Any:
        inputs = tuple([argument(state, this, it) for argument in arguments])
        rows = find_rows(inputs)
        if state.position.table_uses is not None:
            state.position.table_uses.append(TableUse(table.name, inputs, rows))
        result = table.choose_result(rows)
        if result is None:
            raise Undecidable(f"{table.name} has no row for {table.describe_values(inputs)}")
        # A result has no subject, so the inputs are passed as its `this`.
        return results[result](state, inputs, None)

    return run


def make_nearest_kind(kinds: Runner, input: InputDomain) -> Runner:
    """A runner for the first of a unit's type, and those that it is like, which a table's input lists."""

    def run(state: TurnState, this: Any, it: Any) -> Any:
        mix = kinds(state, this, it)
        listed = (kind for kind in (mix or "").split("|") if input.find_ordinal(kind) is not None)
        return next(listed, mix)

    return run


def make_income(who: Runner, kind: ValueKind, payments: Mapping[Payment, Runner], game: Game) -> Runner:
    """A runner for all that is paid to `who`, which is of this kind: a nation or a side."""

    def run(state: TurnState, this: Any, it: Any) -> ExactNumber:
        earners = _list_earners(game, kind, who(state, this, it))
        total = 0
        for payment, pay in payments.items():
            for recipient in payment.recipients:
                if (payment.recipient_kind, recipient) in earners:
                    total += pay(state, recipient, None) or 0
        return simplify(total)

    return run


def _list_earners(game: Game, kind: ValueKind, name: str | None) -> set[tuple[ValueKind, str | None]]:
    """Whose income counts for a nation or a side, as kind and name: itself, and the nations of a side."""
    earners: set[tuple[ValueKind, str | None]] = {(kind, name)}
    if kind == "side":
        earners.update(("nation", nation.name) for nation in game.nations.values() if nation.side == name)
    return earners
