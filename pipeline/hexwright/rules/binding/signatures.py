"""How the functions that every game has are called."""

from typing import NamedTuple

from hexwright.rules.errors import ExpressionError

# More than anyone would write out.
_MANY = 99


class FunctionSignature(NamedTuple):
    usage: str
    fewest_arguments: int
    most_arguments: int
    gives_way: bool = False  # to a table of its name, as one that is new since release 1.0.0 must


FUNCTIONS = {
    "count": FunctionSignature("count(units where …)", 1, 1),
    "any": FunctionSignature("any(units where …)", 1, 2),
    "sum": FunctionSignature("sum(units where …, steps)", 2, 2),
    "min": FunctionSignature("min(a, b) or min(units where …, steps)", 2, _MANY),
    "max": FunctionSignature("max(a, b) or max(units where …, steps)", 2, _MANY),
    "round down": FunctionSignature("round down(a / 2)", 1, 1),
    "round up": FunctionSignature("round up(a / 2)", 1, 1),
    "round": FunctionSignature("round(a / 2)", 1, 1),
    "zoc": FunctionSignature("zoc(units where …)", 1, 2),
    "trace": FunctionSignature("trace(sources, blocked hexes, length)", 1, 3),
    "trace rail": FunctionSignature("trace rail(sources, blocked hexes, length)", 1, 3),
    "income": FunctionSignature("income(nation, resource)", 2, 2),
    "all": FunctionSignature("all(units, steps > 1)", 2, 2, gives_way=True),
    "abs": FunctionSignature("abs(a - b)", 1, 1, gives_way=True),
    "distance": FunctionSignature("distance(this, Moscow)", 2, 2, gives_way=True),
    "hexside": FunctionSignature("hexside(this, it) = river", 2, 2, gives_way=True),
    "trace along": FunctionSignature(
        "trace along(road, sources, blocked hexes, length)", 2, 4, gives_way=True
    ),
    "trace cost": FunctionSignature("trace cost(sources, blocked hexes, points)", 3, 3, gives_way=True),
    "unit": FunctionSignature("unit(its id)", 1, 1, gives_way=True),
    "points": FunctionSignature("points(side)", 1, 1, gives_way=True),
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
