"""Why a condition failed, in the words that it was written in."""

from collections.abc import Iterator

from hexwright.rules.compiler import Compiler
from hexwright.rules.syntax import Mistake, Syntax, parse
from hexwright.rules.values import Unknown, show
from hexwright.rules.world import Env

_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


def why_false(compiler: Compiler, text: str, env: Env) -> str:
    """The part that fails, and the values that it compares."""
    tree = parse(text)
    if tree.op == "and":
        tree = next((part for part in tree.parts if _value(compiler, part, env) == "no"), tree)
    values = "; ".join(_values(compiler, tree, env))
    return f"`{tree.text}` does not hold" + (f" ({values})" if values else "")


def _values(compiler: Compiler, tree: Syntax, env: Env) -> Iterator[str]:
    for part in tree.parts if tree.op in _COMPARISONS else ():
        value = None if part.op in ("number", "quoted") else _value(compiler, part, env)
        if value is not None and value.casefold() != part.text.casefold():
            yield f"{part.text} is {value}"


def _value(compiler: Compiler, tree: Syntax, env: Env) -> str | None:
    """None for a bare word, which means something only beside what it is compared with."""
    try:
        code = compiler.compile(tree)
        return None if code.type.kind in ("region", "list") else show(code.run(env, None))
    except (Mistake, Unknown):
        return None
