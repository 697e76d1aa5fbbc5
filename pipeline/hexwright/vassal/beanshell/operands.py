"""Operands that can never be what their operator needs, whatever the properties hold."""

from hexwright.vassal.beanshell.tree import BeanShellSlip, BshConstant, BshNode, BshOperation, walk

_ARITHMETIC = ("+", "-", "*", "/", "%")
_CONDITIONS = ("==", "!=", "=~", "!~", "<", "<=", ">", ">=", "&&", "||", "!")


def find_type_slip(tree: BshNode) -> BeanShellSlip | None:
    """The first such operand, as "Red" is in `Side == "Blue" || "Red"`."""
    for node in walk(tree):
        if not isinstance(node, BshOperation):
            continue
        operator, operands = node
        if operator in ("&&", "||", "!", "?"):
            for operand in operands[:1] if operator == "?" else operands:
                if _is_never_truth(operand):
                    return BeanShellSlip("no condition", operator, _describe(operand))
        elif operator in ("-", "*", "/", "%"):
            for operand in filter(_is_never_number, operands):
                return BeanShellSlip("no number", operator, _describe(operand))
        elif operator in ("&", "|") and any(map(_is_condition, operands)):
            return BeanShellSlip("bitwise", operator)
    return None


def _is_never_truth(node: BshNode) -> bool:
    if isinstance(node, BshConstant):
        return node.kind != "keyword"
    return isinstance(node, BshOperation) and node.operator in _ARITHMETIC


def _is_never_number(node: BshNode) -> bool:
    # VASSAL counts an empty text as 0.
    return isinstance(node, BshConstant) and node.kind == "text" and bool(node.value)


def _is_condition(node: BshNode) -> bool:
    return isinstance(node, BshOperation) and node.operator in _CONDITIONS


def _describe(node: BshNode) -> str:
    if not isinstance(node, BshConstant):
        return "a sum"
    return f'"{node.value}"' if node.kind == "text" else node.value
