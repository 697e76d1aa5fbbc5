"""An entry under `victory` into its typed trees."""

import math

from hexwright.model.rules_spec import PointsSpec, VictorySpec
from hexwright.rules import entries, tree
from hexwright.rules.binding.binder import bind_as
from hexwright.rules.binding.definitions import RuleDefinitions
from hexwright.rules.binding.scope import BindingScope
from hexwright.rules.bounds import estimate_bounds
from hexwright.rules.domains import InputDomain, Interval
from hexwright.rules.errors import ExpressionError, errors_at
from hexwright.rules.identifiers import find_defined_name, fold_identifier
from hexwright.rules.syntax import parse
from hexwright.rules.tables import BandRow, BandTable
from hexwright.rules.value_types import NUMBER, TRUTH, ValueType, make_word_type


def bind_victory(
    name: str, spec: VictorySpec, scenarios: tuple[str, ...], definitions: RuleDefinitions
) -> entries.Victory:
    """The entry, with its levels as a table that can be proved. Raises RuleError."""
    points = tuple(_bind_points(title, each, definitions) for title, each in spec.points.items())
    scope = BindingScope(definitions.names, definitions, points=tuple(each.payment for each in points))

    def bind_formula(text: str, wanted: ValueType, *path: str) -> entries.Formula:
        with errors_at(spec.at(*path)):
            return entries.Formula(text, bind_as(parse(text), scope, wanted))

    score = None
    if spec.score:
        score = bind_formula(spec.score, NUMBER, "score")
    elif points:
        score = _make_usual_score(scope)
    levels = None
    if spec.levels:
        with errors_at(spec.at("levels")):
            if score is None:
                hint = "give one such as `score: points(Blue) - points(Red)`, or the name of a track"
                raise ExpressionError("`levels` need a `score`", hint=hint)
            levels = _bind_levels(name, spec, score, scope)
    outright = {
        result: bind_formula(text, TRUTH, "outright", result) for result, text in spec.outright.items()
    }
    return entries.Victory(name, spec.cite, spec.text, spec, scenarios, points, score, levels, outright)


def _bind_points(name: str, spec: PointsSpec, definitions: RuleDefinitions) -> entries.VictoryPoints:
    names = definitions.names
    side_type, all_sides = names.fields.side_type, names.game.sides
    sides = [find_defined_name(text, all_sides, "side", spec.at("to", i)) for i, text in enumerate(spec.to)]
    amount = definitions.bind_formula(spec.amount, spec.at("amount"), side_type, NUMBER)
    when = definitions.bind_formula(spec.when or "yes", spec.at("when"), side_type, TRUTH)
    payment = tree.Payment(NUMBER, "side", tuple(dict.fromkeys(sides or all_sides)), when.tree, amount.tree)
    return entries.VictoryPoints(name, spec.cite, spec.text, spec, payment, spec.when, spec.amount)


def _make_usual_score(scope: BindingScope) -> entries.Formula | None:
    """The points of the only side that gets any, or the first side's less the second's. None for more."""
    totals = []
    for side in scope.names.game.sides:
        if any(side in payment.recipients for payment in scope.points):
            who = tree.Constant(scope.names.fields.side_type, side, text=side)
            totals.append(tree.IncomeOf(NUMBER, who, scope.points, text=f"points({side})"))
    match totals:
        case [only]:
            return entries.Formula(only.text, only)
        case [first, second]:
            text = f"{first.text} - {second.text}"
            return entries.Formula(text, tree.Arithmetic(NUMBER, "-", first, second, text=text))
    return None


def _bind_levels(
    name: str, spec: VictorySpec, score: entries.Formula, scope: BindingScope
) -> entries.LookupTable:
    """A table by the score, whose domain is all that the score can be and all that the bands name."""
    domain = InputDomain("score", NUMBER, None)
    rows = []
    for key, result in spec.levels.items():
        at = spec.at("levels", key)
        with errors_at(at):
            bands = None if fold_identifier(key) == "otherwise" else (domain.read_band(key),)
        rows.append(BandRow(key, bands, result, at))
    ends = list(estimate_bounds(score.tree, scope.names.game))
    for row in rows:
        for band in row.bands or ():
            ends += [end for interval in band for end in interval if math.isfinite(end)]
    whole_ends = [math.floor(end) if math.isfinite(end) else end for end in ends]
    domain = domain._replace(extent=Interval(min(whole_ends), max(whole_ends)))
    type = make_word_type(spec.levels.values(), "level of victory")
    return entries.LookupTable(
        name,
        spec.cite,
        spec.text,
        spec,
        bands=BandTable(name, (domain,), tuple(rows), assumed=None),
        type=type,
        results={result: tree.Constant(type, result, text=result) for result in spec.levels.values()},
        written_inputs={},
        written_columns=(),
        written_rows={key: (result,) for key, result in spec.levels.items()},
    )
