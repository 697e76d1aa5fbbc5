"""How the functions that every game has are called."""

from typing import NamedTuple

from hexwright.rules.errors import ExpressionError

# More than anyone would write out.
_MANY = 99


class FunctionSignature(NamedTuple):
    usage: str
    fewest_arguments: int
    most_arguments: int


FUNCTIONS = {
    "count": FunctionSignature("count(units where …)", 1, 1),
    "any": FunctionSignature("any(units where …)", 1, 1),
    "sum": FunctionSignature("sum(units where …, steps)", 2, 2),
    "min": FunctionSignature("min(a, b)", 2, _MANY),
    "max": FunctionSignature("max(a, b)", 2, _MANY),
    "round down": FunctionSignature("round down(a / 2)", 1, 1),
    "round up": FunctionSignature("round up(a / 2)", 1, 1),
    "round": FunctionSignature("round(a / 2)", 1, 1),
    "zoc": FunctionSignature("zoc(units where …)", 1, 1),
    "trace": FunctionSignature("trace(sources, blocked hexes)", 1, 2),
    "trace rail": FunctionSignature("trace rail(sources, blocked hexes)", 1, 2),
    "income": FunctionSignature("income(nation, resource)", 2, 2),
}


def require_argument_count(function: str, count: int) -> None:
    signature = FUNCTIONS[function]
    if not signature.fewest_arguments <= count <= signature.most_arguments:
        raise ExpressionError(
            "{function} cannot take {count} {count:argument|arguments}",
            hint=f"write {signature.usage}",
            function=function,
            count=count,
        )
