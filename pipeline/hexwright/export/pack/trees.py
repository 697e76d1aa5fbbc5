"""Typed trees, and the bands of tables, as the pack's records."""

import datetime
import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from pydantic_core import to_json

from hexwright.board.location import Location
from hexwright.export.pack.records import Record, keep_if_any, write_exact
from hexwright.rules import fields, tree
from hexwright.rules.domains import InputBand, InputDomain, Interval, remove_hair
from hexwright.rules.entries import Formula, LookupTable
from hexwright.rules.tree import Expression
from hexwright.rules.value_types import DATE, ValueType
from hexwright.rules.values import NamedHex, Period

_SET_OPERATIONS = {"+": "union", "-": "without"}


class TreeWriter:
    """Writes trees. What terms mean and what incomes pay is written only once, in `shared`."""

    def __init__(self) -> None:
        self.shared: list[Record] = []
        self._places_by_node: dict[Expression, int] = {}
        # Each edition of the rules binds its own nodes, most of which are alike.
        self._places_by_json: dict[bytes, int] = {}

    def write_formulas(self, **formulas: Formula | None) -> Record:
        """The text of each under its key, and their `trees`."""
        texts = {key: formula.text if formula else None for key, formula in formulas.items()}
        trees = {key: self.write(formula.tree) for key, formula in formulas.items() if formula}
        return texts | keep_if_any("trees", trees)

    def write_bands(self, table: LookupTable) -> list[Record]:
        """A record for each of a table's results, in the order in which they were written."""
        records = []
        for row in table.bands.rows:
            bands = row.bands and list(map(_write_band, table.bands.inputs, row.bands))
            records.append({"bands": bands, "result": self.write(table.results[row.result])})
        return records

    def write(self, node: Expression) -> Record:
        if isinstance(node, tree.GivenNode):
            return self._write_given(node)
        if isinstance(node, tree.LogicNode):
            return self._write_logic(node)
        if isinstance(node, tree.ListNode):
            return self._write_list(node)
        if isinstance(node, tree.RegionNode):
            return self._write_region(node)
        return self._write_defined(node)

    def _write_given(self, node: tree.GivenNode) -> Record:
        match node:
            case tree.Constant():
                return self._record(node, "constant", value=_write_value(node.value))
            case tree.RuleSubject():
                return self._record(node, "this")
            case tree.ListItem():
                return self._record(node, "it")
            case tree.TableInput():
                return self._record(node, "input", name=node.name, value=node.place)
            case tree.GivenNumber():
                return self._record(node, "track", name=node.name)
            case tree.GameValue():
                return self._record(node, "game", name=node.field.name)
            case tree.FieldValue():
                return self._record(node, "field", node.owner, **_describe_field(node.field))
            case tree.UnitById():
                return self._record(node, "unit", name=node.id)

    def _write_logic(self, node: tree.LogicNode) -> Record:
        match node:
            case tree.Junction():
                return self._record(node, node.op, *node.parts)
            case tree.Negation():
                return self._record(node, "not", node.part)
            case tree.IfThenElse():
                return self._record(node, "if", node.condition, node.if_true, node.if_false)
            case tree.Comparison() | tree.Arithmetic():
                return self._record(node, node.op, node.left, node.right)
            case tree.OneOf():
                return self._record(node, "one of", node.value, *node.choices)
            case tree.FunctionCall():
                return self._record(node, "call", *node.arguments, name=node.function)

    def _write_list(self, node: tree.ListNode) -> Record:
        match node:
            case tree.Filtered():
                return self._record(node, "where", node.items, node.condition)
            case tree.SumOver():
                return self._record(node, "sum", node.items, node.amount)
            case tree.ExtremeOver():
                return self._record(node, f"{node.op} of", node.items, node.amount)
            case tree.JoinedLists():
                return self._record(node, _SET_OPERATIONS[node.op], node.left, node.right)

    def _write_region(self, node: tree.RegionNode) -> Record:
        match node:
            case tree.NamedRegion():
                return self._record(node, "region", name=node.name)
            case tree.HexesByTurn():
                eras = [[turn, _write_value(hexes)] for turn, hexes in sorted(node.eras.items())]
                return self._record(node, "region by turn", value=eras)
            case tree.LocationOf():
                return self._record(node, "hex of", node.thing)
            case tree.HexesOf():
                return self._record(node, "hexes of", node.things)
            case tree.HomeTerritory():
                return self._record(node, "home with boxes" if node.with_boxes else "home", node.nations)
            case tree.JoinedRegions():
                return self._record(node, _SET_OPERATIONS[node.op], *node.parts)
            case tree.Surroundings():
                return self._record(node, "within", node.region, node.radius)
            case tree.InRegion():
                return self._record(node, "in", node.thing, node.region)

    def _write_defined(self, node: tree.DefinedNode) -> Record:
        match node:
            case tree.TermUse():
                return self._record(node, "term", name=node.name, shared=self._share([node.meaning]))
            case tree.TableLookup():
                return self._record(node, "lookup", *node.arguments, name=node.table.name)
            case tree.Payment():
                recipients = {"name": node.recipient_kind, "value": node.recipients}
                return self._record(node, "payment", node.when, node.amount, **recipients)
            case tree.IncomeOf():
                return self._record(node, "income", node.who, shared=self._share(node.payments))
            case tree.Remainder():
                return self._record(node, "remainder", node.total, *node.choices)

    def _record(self, node: Expression, op: str, *operands: Expression, **more: Any) -> Record:
        args = list(map(self.write, operands))
        return {"op": op, "type": _name_type(node.type), **more, **keep_if_any("args", args)}

    def _share(self, nodes: Iterable[Expression]) -> list[int]:
        """The place of each in `shared`."""
        places = []
        for node in nodes:
            if node not in self._places_by_node:
                record = self.write(node)
                place = self._places_by_json.setdefault(to_json(record), len(self.shared))
                if place == len(self.shared):
                    self.shared.append(record)
                self._places_by_node[node] = place
            places.append(self._places_by_node[node])
        return places


def _name_type(type: ValueType) -> str:
    return f"list of {type.item.kind}" if type.item else type.kind


def _describe_field(field: fields.AnyField) -> Record:
    match field:
        case fields.BuiltInField():
            return {"name": field.name, "source": "built-in"}
        case fields.ColumnField():
            return {"name": field.name, "source": field.table, "value": field.headings}
        case fields.StateField():
            return {"name": field.name, "source": "state", "value": sorted(field.spellings)}
        case fields.FactorField():
            return {"name": field.factor, "source": "factor" if field.part == "value" else "mark"}
        case fields.StatusField():
            return {"name": field.status, "source": "status" if field.part == "level" else "since"}
        case fields.LevelField():
            return {"name": field.name, "source": "word", "value": _write_value(field.by_level)}


def _write_value(value: Any) -> Any:
    match value:
        case Fraction():
            return write_exact(value)
        case Period():
            return [moment.isoformat(timespec="seconds") for moment in value]
        case NamedHex():
            return value.name
        case Location():
            return [value.map or None, value.label]
        case frozenset() | set():
            return list(map(_write_value, sorted(value)))
        case Mapping():
            return {word: _write_value(item) for word, item in value.items()}
    return value


def _write_band(input: InputDomain, band: InputBand) -> list[Record]:
    if not input.words:
        return [_write_span(interval, are_dates=input.type == DATE) for interval in band]
    records = []
    for place, word in enumerate(input.words):
        if any(low <= place <= high for low, high in band):
            records.append({"word": word})
    return records


def _write_span(interval: Interval, are_dates: bool) -> Record:
    record: Record = {}
    for end, keys in zip(interval, (("at_least", "above"), ("at_most", "under")), strict=True):
        if not math.isinf(end):
            number, is_left_out = remove_hair(end)
            day = datetime.date.fromordinal(int(number)).isoformat() if are_dates else None
            record[keys[is_left_out]] = day or write_exact(number)
    return record
