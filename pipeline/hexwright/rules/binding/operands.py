"""Whether an operand is of the type that is wanted, and the region that one stands for."""

from dataclasses import replace

from hexwright.findings import Source
from hexwright.rules.binding.place_names import PlaceNames
from hexwright.rules.errors import ExpressionError
from hexwright.rules.tree import (
    Constant,
    Expression,
    HexesOf,
    HomeTerritory,
    IfThenElse,
    JoinedRegions,
    TermUse,
    expand_term,
)
from hexwright.rules.value_types import BLANK, REGION, TRUTH, ValueType, find_common_type


def explain_wrong_type(node: Expression, wanted: str, hint: str | None = None) -> ExpressionError:
    return ExpressionError(
        "'{text}' is {type}, where {wanted} is wanted",
        hint=hint,
        related=_point_to_odd_cells(node.type),
        text=node.text,
        type=str(node.type),
        wanted=wanted,
    )


def _point_to_odd_cells(*types: ValueType) -> list[tuple[Source, str]]:
    """The cells that made these types words, as the related places of a finding."""
    related = []
    for type in types:
        for cell in type.odd_cells:
            remark = f"'{cell.text}' is not {cell.usual}, which makes '{cell.heading}' a column of words"
            related.append((cell.at, remark))
    return related


def require_type(node: Expression, wanted: ValueType) -> Expression:
    """The node itself. Raises ExpressionError if it is of another kind."""
    if node.type.kind == wanted.kind or node.type == BLANK:
        return node
    if node.type.item and wanted == TRUTH:
        raise explain_wrong_type(node, str(wanted), "any( ) tells whether a list holds something")
    raise explain_wrong_type(node, str(wanted))


def require_comparable(op: str, left: ValueType, right: ValueType) -> None:
    """Raise ExpressionError unless `op` can compare values of these types."""
    common = find_common_type(left, right)
    related = _point_to_odd_cells(left, right)
    if common is None or common.kind == "list":
        hint = "count( ) gives the length of a list" if left.item or right.item else None
        if "month" in (left.label, right.label):
            hint = "a month goes by its name, as in `month in (December, January)`"
        raise ExpressionError(
            "{left} cannot be compared with {right}",
            hint=hint,
            related=related,
            left=str(left),
            right=str(right),
        )
    if op not in ("=", "!=") and common.kind not in ("number", "date"):
        raise ExpressionError(
            "only numbers and dates have an order, and this is {type}", related=related, type=str(common)
        )


def reread_as_place(node: Expression, places: PlaceNames) -> Expression:
    """The place that a constant word names, or else the node as it is.

    A term whose meaning is in quotes is bound as a word, before its use shows that it is a place.
    """
    meaning = expand_term(node)
    if not isinstance(meaning, Constant) or meaning.type.kind != "word":
        return node
    place = places.find_phrase(meaning.value)
    return node if place is None else replace(place, text=node.text)


def convert_to_region(node: Expression) -> Expression:
    """The region that a node stands for. Raises ExpressionError if it stands for none."""
    if node.type.kind == "region":
        return node
    if not node.type.is_spatial:
        raise explain_wrong_type(node, "a region, a place or a hex")
    if (node.type.item or node.type).kind == "nation":
        return HomeTerritory(REGION, node)
    return HexesOf(REGION, node)


def add_boxes(region: Expression) -> Expression:
    """The region, with the places off the map of each nation that it is made of.

    A part with no nation is kept as it is, so that it is still shared with the other uses of its term.
    """
    match region:
        case HomeTerritory():
            return replace(region, with_boxes=True)
        case TermUse():
            meaning = add_boxes(region.meaning)
            if meaning is not region.meaning:
                return replace(region, meaning=meaning)
        case JoinedRegions():
            parts = tuple(map(add_boxes, region.parts))
            if parts != region.parts:
                return replace(region, parts=parts)
        case IfThenElse():
            if_true, if_false = add_boxes(region.if_true), add_boxes(region.if_false)
            if (if_true, if_false) != (region.if_true, region.if_false):
                return replace(region, if_true=if_true, if_false=if_false)
    return region
