"""An entry under `tables` into its bands and the typed trees of its results."""

from collections.abc import Sequence
from dataclasses import replace

from hexwright.findings import Source
from hexwright.model.rules_spec import LookupSpec
from hexwright.rules.binding.binder import bind
from hexwright.rules.binding.scope import BindingScope
from hexwright.rules.domains import InputDomain, read_domain, stretch_odds
from hexwright.rules.entries import LookupTable
from hexwright.rules.errors import ExpressionError, errors_at
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.syntax import parse
from hexwright.rules.tables import BandRow, BandTable
from hexwright.rules.tree import Constant, Expression, TableInput
from hexwright.rules.value_types import NONE, ValueType, find_common_type, infer_column_type, read_cell

# A result that begins with this is an expression, as in a spreadsheet.
_FORMULA_MARK = "="


def bind_lookup_table(name: str, spec: LookupSpec, scope: BindingScope) -> LookupTable:
    """The table, with its rows read and its results typed. Raises RuleError."""
    inputs = []
    for input_name, written in spec.by.items():
        with errors_at(spec.at("by", input_name)):
            inputs.append(read_domain(input_name, written))
    rows = []
    for key in spec.rows:
        with errors_at(spec.at("rows", key)):
            rows += _read_rows(spec, inputs, key)
    rows = _stretch_odds_of_rows(rows)

    # A result that several rows give is bound once, and its mistakes are reported at the first of them.
    cells = {row.result: row.at for row in reversed(rows)}
    if spec.assume:
        cells[spec.assume] = spec.at("assume")
    variables = {}
    for place, input in enumerate(inputs):
        variables[fold_identifier(input.name)] = TableInput(input.type, input.name, place)
    type, results = _bind_results(name, cells, replace(scope, inputs=variables))
    return LookupTable(
        name,
        spec.cite,
        spec.text,
        spec,
        bands=BandTable(name, tuple(inputs), tuple(rows), spec.assume),
        type=type,
        results=results,
        written_inputs=spec.by,
        written_columns=spec.columns,
        written_rows=spec.rows,
    )


def _read_rows(spec: LookupSpec, inputs: Sequence[InputDomain], key: str) -> list[BandRow]:
    """The row with this key; or, in a table with `columns`, a row for each of its results."""
    results, at = spec.rows[key], spec.at("rows", key)
    if fold_identifier(key) == "otherwise" and len(results) == 1:
        return [BandRow(key, bands=None, result=results[0], at=at)]
    # The columns, if there are any, give the bands of the last input.
    key_inputs = inputs[:-1] if spec.columns else inputs
    written_bands = _split_key(key, key_inputs)
    wanted = len(spec.columns) or 1
    if len(results) != wanted:
        raise ExpressionError(
            "this row has {count} results, where {wanted} should be", count=len(results), wanted=wanted
        )
    bands = tuple(map(InputDomain.read_band, key_inputs, written_bands))
    if not spec.columns:
        return [BandRow(key, bands, results[0], at)]
    rows = []
    for heading, result in zip(spec.columns, results, strict=True):
        with errors_at(spec.at("columns")):
            last_band = inputs[-1].read_band(heading)
        rows.append(BandRow(f"{key}, {heading}", (*bands, last_band), result, at))
    return rows


def _stretch_odds_of_rows(rows: Sequence[BandRow]) -> list[BandRow]:
    by_input = zip(*(row.bands for row in rows if row.bands), strict=True)
    stretched = zip(*map(stretch_odds, by_input), strict=True)
    return [row._replace(bands=next(stretched)) if row.bands else row for row in rows]


def _split_key(key: str, inputs: Sequence[InputDomain]) -> list[str]:
    """The text of a band for each input. With only one, commas stand between its alternatives."""
    written_bands = key.split(",") if len(inputs) > 1 else [key]
    if len(written_bands) != len(inputs):
        raise ExpressionError(
            "'{row}' should give {count} bands, for {inputs}",
            row=key,
            count=len(inputs),
            inputs=tuple(input.name for input in inputs),
        )
    return written_bands


def _bind_results(
    table: str, cells: dict[str, Source], scope: BindingScope
) -> tuple[ValueType, dict[str, Expression]]:
    """The type that fits all results, and the tree of each. `cells` runs from the last row to the first."""
    plain_cells = [cell for cell in reversed(cells) if not cell.startswith(_FORMULA_MARK)]
    type = NONE
    if plain_cells:
        type = infer_column_type(plain_cells, table)._replace(is_open=False)
    results: dict[str, Expression] = {}
    for cell in plain_cells:
        results[cell] = Constant(type, read_cell(type, cell), text=cell)
    for cell, at in cells.items():
        if cell.startswith(_FORMULA_MARK):
            with errors_at(at):
                results[cell] = bind(parse(cell.removeprefix(_FORMULA_MARK)), scope)
                type = _widen_type(type, results[cell].type)
    return type, results


def _widen_type(others: ValueType, row_type: ValueType) -> ValueType:
    """The type that fits the other results and one more row's. Raises ExpressionError if none does."""
    common = find_common_type(others, row_type)
    if common is None:
        raise ExpressionError(
            "this row gives {type}, but others {other_type}", type=str(row_type), other_type=str(others)
        )
    return common
