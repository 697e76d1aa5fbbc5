"""Lookup tables: reading their rows, looking things up, and proving that the rows fit together."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hexwright.findings import Source
from hexwright.model.rules_spec import LookupSpec
from hexwright.rules.domains import Band, Domain, Span, domain, holds, pieces
from hexwright.rules.operators import common
from hexwright.rules.syntax import Mistake
from hexwright.rules.values import NONE, Type, Unknown, column, fold, show
from hexwright.rules.world import Code, Env, Lookup, constant, made_of

# How many cases a proof may go through.
MOST_CASES = 100_000


class Row(NamedTuple):
    label: str
    bands: tuple[Band, ...] | None  # None for `otherwise`
    result: str
    at: Source


class Misplaced(Mistake):
    """A mistake that knows its line."""

    def __init__(self, mistake: Mistake, at: Source) -> None:
        super().__init__(str(mistake), mistake.hint)
        self.at: Source = getattr(mistake, "at", at)
        self.cause: Mistake = getattr(mistake, "cause", mistake)


@dataclass(eq=False)
class Table:
    name: str
    spec: LookupSpec
    inputs: list[Domain]
    rows: list[Row]
    results: dict[str, Code]
    type: Type
    _matches: dict[tuple[Any, ...], tuple[int, ...]] = field(default_factory=dict)

    def matching(self, ordinals: tuple[Any, ...]) -> tuple[int, ...]:
        if ordinals not in self._matches:
            rows = list(enumerate(self.rows))
            found = [i for i, row in rows if row.bands and all(map(holds, row.bands, ordinals))]
            self._matches[ordinals] = tuple(found or [i for i, row in rows if row.bands is None])
        return self._matches[ordinals]

    def clashes(self, rows: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Rows that overlap and agree do no harm."""
        pairs = itertools.combinations(rows, 2)
        return ((a, b) for a, b in pairs if fold(self.rows[a].result) != fold(self.rows[b].result))

    def call(self, arguments: Sequence[Code]) -> Code:
        """Of rows that overlap, the last counts."""

        def run(env: Env, it: Any) -> Any:
            values = tuple(argument.run(env, it) for argument in arguments)
            ordinals = tuple(map(Domain.ordinal, self.inputs, values))
            rows = () if None in ordinals else self.matching(ordinals)
            if (lookups := env.world.position.lookups) is not None:
                lookups.append(Lookup(self.name, values, rows))
            result = self.rows[rows[-1]].result if rows else self.spec.assume
            if result is None:
                raise Unknown(f"{self.name} has no row for {self.describe(map(show, values))}")
            return self.results[result].run(Env(env.world, None, values), None)

        results = list(self.results.values())
        largest = max(results, key=lambda code: code.size)
        needs = frozenset().union(*(code.needs for code in results)) - {"inputs"}
        body = largest._replace(needs=needs, depth=max(code.depth for code in results))
        return made_of(self.type, run, *arguments, body)

    def describe(self, values: Iterator[str]) -> str:
        return ", ".join(f"{i.name} = {value}" for i, value in zip(self.inputs, values, strict=True))

    def cases(self) -> Iterator[tuple[tuple[Span, ...], tuple[int, ...]]]:
        """Every piece of the domain, with the rows that apply to it. Raises Unknown if there are too many."""
        bands = [row.bands for row in self.rows if row.bands]
        axes = [pieces(domain, [row[i] for row in bands]) for i, domain in enumerate(self.inputs)]
        count = math.prod(map(len, axes))
        if count > MOST_CASES or count * len(self.rows) > 100 * MOST_CASES:
            raise Unknown(f"{self.name} has {count:,} cases in {len(self.rows):,} rows, which is too many")
        return ((case, self.matching(tuple(low for low, _ in case))) for case in itertools.product(*axes))


def read_table(name: str, spec: LookupSpec, formula: Callable[[str, Mapping[str, Code]], Code]) -> Table:
    """Raises Misplaced."""
    inputs = [_placed(spec.at("by", key), domain, key, written) for key, written in spec.by.items()]
    rows = [row for key in spec.rows for row in _placed(spec.at("rows", key), _rows, spec, inputs, key)]
    cells = {row.result: row.at for row in reversed(rows)}
    cells |= {spec.assume: spec.at("assume")} if spec.assume else {}
    plain = [cell for cell in reversed(cells) if not cell.startswith("=")]
    type, value = column(plain, name) if plain else (NONE, None)
    type = type._replace(open=False)
    results = {cell: constant(type, value(cell)) for cell in plain if value}
    variables = {
        fold(d.name): Code(d.type, lambda env, it, i=i: env.inputs[i], frozenset({"inputs"}))  # type: ignore[misc]
        for i, d in enumerate(inputs)
    }
    for cell in (cell for cell in cells if cell not in results):
        results[cell] = _placed(cells[cell], formula, cell[1:], variables)
        if (shared := common(type, results[cell].type)) is None:
            raise Misplaced(Mistake(f"this row gives {results[cell].type}, but others {type}"), cells[cell])
        type = shared
    return Table(name, spec, inputs, rows, results, type)


def _placed(at: Source, action: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return action(*arguments)
    except Mistake as mistake:
        raise Misplaced(mistake, at) from None


def _rows(spec: LookupSpec, inputs: Sequence[Domain], key: str) -> list[Row]:
    results, at = spec.rows[key], spec.at("rows", key)
    own = inputs[:-1] if spec.columns else inputs
    if fold(key) == "otherwise" and len(results) == 1:
        return [Row(key, None, results[0], at)]
    written = key.split(",") if len(own) > 1 else [key]
    if len(written) != len(own):
        raise Mistake(f"'{key}' should give {len(own)} bands, for {', '.join(d.name for d in own)}")
    if len(results) != (wanted := len(spec.columns) or 1):
        raise Mistake(f"this row has {len(results)} results, where {wanted} should be")
    bands = tuple(map(Domain.band, own, written))
    if not spec.columns:
        return [Row(key, bands, results[0], at)]
    return [
        Row(f"{key}, {head}", (*bands, _placed(spec.at("columns"), inputs[-1].band, head)), result, at)
        for head, result in zip(spec.columns, results, strict=True)
    ]
