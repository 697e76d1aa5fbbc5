"""Whether a Mouse-over Stack Viewer shows a piece to every player, as far as the module tells."""

from hexwright.vassal.beanshell import read_beanshell
from hexwright.vassal.beanshell.tree import BshConstant, BshName, BshNode, BshOperation
from hexwright.vassal.components import PRIVATE_WINDOWS, Component
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import is_beanshell

# A filter on these is there to keep secrets.
_DISCREET_STARTS = ("Obscured", "Invisible", "Player", "player")
# Traits that give a property whose value changes in play.
_CHANGING_TRAITS = ("PROP", "calcProp", "emb2")


def shows_to_all(viewer: Component, piece: Piece) -> bool:
    """Whether it surely shows such a piece, masked or not, somewhere on a map that all can see."""
    if viewer.above(*PRIVATE_WINDOWS) or "listed" in viewer.get("display"):
        return False
    filter = viewer.get("propertyFilter")
    if not filter.strip("{} "):
        return True
    trees = read_beanshell(filter).trees if is_beanshell(filter) else ()
    return bool(trees) and _passes(trees[0], piece)


def _passes(test: BshNode, piece: Piece) -> bool:
    """Whether the piece passes a test by its Markers, any other property being blank. False if in doubt."""
    match test:
        case BshOperation("&&", operands):
            return all(_passes(operand, piece) for operand in operands)
        case BshOperation("||", operands):
            return any(_passes(operand, piece) for operand in operands)
        case BshOperation("==" | "!=" as operator, (BshName(name, _), BshConstant("text", value, _, _))):
            if name.startswith(_DISCREET_STARTS) or _may_change(name, piece):
                return False
            return (piece.properties().get(name, "") == value) == (operator == "==")
    return False


def _may_change(property: str, piece: Piece) -> bool:
    names = {trait.get("name") for trait in piece.traits if trait.kind and trait.id in _CHANGING_TRAITS}
    family, _, _member = property.rpartition("_")
    return property in names or (bool(family) and family in names)
