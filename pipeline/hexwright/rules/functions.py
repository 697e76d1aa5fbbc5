"""The functions that every game has."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from hexwright.rules.filters import over
from hexwright.rules.syntax import Mistake, Syntax
from hexwright.rules.values import NUMBER, REGION, TRUTH, exact
from hexwright.rules.world import Code, Env, constant, made_of, remembered

if TYPE_CHECKING:
    from hexwright.rules.compiler import Compiler

Function = Callable[["Compiler", Sequence[Syntax]], Code]


def _count(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
    items = compiler.list(parts[0])
    return made_of(NUMBER, lambda env, it: len(items.run(env, it).certain()), items)


def _any(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
    items = compiler.list(parts[0])
    return made_of(TRUTH, lambda env, it: bool((found := items.run(env, it)) or found.certain()), items)


def _sum(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
    items = compiler.list(parts[0])
    amount = compiler.inside(items).typed(parts[1], NUMBER)

    def run(env: Env, it: Any) -> Any:
        found = items.run(env, it).certain()
        env.world.position.spend(len(found) * amount.work)
        return exact(sum(amount.run(env, item) or 0 for item in found))

    return remembered(over(items, amount)._replace(type=NUMBER, run=run))


def _numeric(apply: Callable[..., Any]) -> Function:
    def function(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
        numbers = [compiler.typed(part, NUMBER) for part in parts]

        def run(env: Env, it: Any) -> Any:
            values = [number.run(env, it) for number in numbers]
            return None if None in values else apply(*values)

        return made_of(NUMBER, run, *numbers)

    return function


def _zoc(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
    hexes = compiler.region(parts[0])

    def run(env: Env, it: Any) -> Any:
        return env.world.position.ground.zone_of_control(hexes.run(env, it) or frozenset())

    return remembered(made_of(REGION, run, hexes))


def _trace(rail: bool) -> Function:
    def function(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
        sources = compiler.region(parts[0])
        blocked = compiler.region(parts[1]) if parts[1:] else constant(REGION, None)

        def run(env: Env, it: Any) -> Any:
            ends, barred = (code.run(env, it) or frozenset() for code in (sources, blocked))
            position = env.world.position
            return position.paid_for(position.ground.connected(ends, barred, rail))

        return remembered(made_of(REGION, run, sources, blocked))

    return function


def _income(compiler: "Compiler", parts: Sequence[Syntax]) -> Code:
    return compiler.names.income(compiler.compile(parts[0]), parts[1].word)


# Each with how it is called, and the fewest and most arguments that it takes.
FUNCTIONS: dict[str, tuple[Function, str, int, int]] = {
    "count": (_count, "count(units where …)", 1, 1),
    "any": (_any, "any(units where …)", 1, 1),
    "sum": (_sum, "sum(units where …, steps)", 2, 2),
    "min": (_numeric(min), "min(a, b)", 2, 99),
    "max": (_numeric(max), "max(a, b)", 2, 99),
    "round down": (_numeric(math.floor), "round down(a / 2)", 1, 1),
    "round up": (_numeric(math.ceil), "round up(a / 2)", 1, 1),
    "round": (_numeric(lambda number: math.floor(number + Fraction(1, 2))), "round(a / 2)", 1, 1),
    "zoc": (_zoc, "zoc(units where …)", 1, 1),
    "trace": (_trace(False), "trace(sources, blocked hexes)", 1, 2),
    "trace rail": (_trace(True), "trace rail(sources, blocked hexes)", 1, 2),
    "income": (_income, "income(nation, resource)", 2, 2),
}


def call(compiler: "Compiler", name: str, parts: Sequence[Syntax]) -> Code:
    function, usage, fewest, most = FUNCTIONS[name]
    if not fewest <= len(parts) <= most:
        raise Mistake(f"{name} cannot take {len(parts)} argument{'s' * (len(parts) > 1)}", f"write {usage}")
    return function(compiler, parts)
