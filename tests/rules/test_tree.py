"""The typed tree is data that an exporter can write out with nothing but a `match` over its nodes."""

import dataclasses
import datetime
import enum
import json
import typing
from fractions import Fraction

import pytest

from games import edit, game
from hexwright.project import Project
from hexwright.rules import tree
from hexwright.rules.engine import RuleEngine
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.value_types import UNIT
from rulesets import FirstScenario, with_rules
from support import ROOT

RULES = """
tracks: {Morale: 7}
terms: {enemies: units where side != this.side, half: steps / 2}
tables: {Cost: {by: {steps: 1 to 4}, rows: {1: 1, otherwise: = steps * Morale}}}
income: {Taxes: {of: PP, amount: count(forces) + turn}}
budgets: {Fuel: {choices: {spring: 1 to 3}, total: 6, remainder: autumn}}
"""
# Between them, these have every kind of node.
EXPRESSIONS = [
    "if hex = Arlburg or not type in (armor, cavalry) then Cost(steps) else income(nation, PP) + autumn",
    "sum(enemies + markers, half) > 1 and within 1 hex of Eastmark + Korsk + Arlburg",
    'in "within 1 hex of Eastmark"',
    "max(units, steps) > unit(ko-1).steps",
]


def to_json(node):
    """A node as [its kind, the kind of its value, all else that it holds]."""
    return [type(node).__name__, node.type.kind, *list_contents(node)]


def list_contents(node):
    match node:
        case tree.Constant():
            return [to_plain(node.value)]
        case tree.RuleSubject() | tree.ListItem():
            return []
        case tree.TableInput() | tree.GivenNumber() | tree.NamedRegion():
            return [node.name]
        case tree.UnitById():
            return [node.id]
        case tree.ExtremeOver():
            return [node.op, to_json(node.items), to_json(node.amount)]
        case tree.GameValue():
            return [node.field.name]
        case tree.FieldValue():
            return [node.field.owner, node.field.name, to_json(node.owner)]
        case tree.Junction() | tree.JoinedRegions():
            return [node.op, *map(to_json, node.parts)]
        case tree.Comparison() | tree.Arithmetic() | tree.JoinedLists():
            return [node.op, to_json(node.left), to_json(node.right)]
        case tree.Negation(part=part) | tree.LocationOf(thing=part) | tree.HexesOf(things=part):
            return [to_json(part)]
        case tree.IfThenElse():
            return map(to_json, [node.condition, node.if_true, node.if_false])
        case tree.OneOf(value=first, choices=others) | tree.Remainder(total=first, choices=others):
            return map(to_json, [first, *others])
        case tree.FunctionCall():
            return [node.function, *map(to_json, node.arguments)]
        case tree.Filtered(condition=body) | tree.SumOver(amount=body):
            return [to_json(node.items), to_json(body)]
        case tree.HexesByTurn():
            return [to_plain(node.eras)]
        case tree.HomeTerritory():
            return [node.with_boxes, to_json(node.nations)]
        case tree.Surroundings(radius=other) | tree.InRegion(thing=other):
            return [to_json(other), to_json(node.region)]
        case tree.TermUse():
            return [node.name, to_json(node.meaning)]
        case tree.TableLookup():
            results = {text: to_json(result) for text, result in node.results.items()}
            return [to_plain(node.table), results, *map(to_json, node.arguments)]
        case tree.Payment():
            return [node.recipient_kind, node.recipients, to_json(node.when), to_json(node.amount)]
        case tree.IncomeOf():
            return map(to_json, [node.who, *node.payments])
    raise AssertionError(f"{node} is of no known kind")


def to_plain(value, met=None):
    """Any data as lists, texts and numbers. It fails on what is more than data. `met` gathers the types."""
    if met is not None:
        met.add(type(value))
    if dataclasses.is_dataclass(value):
        assert value.__dataclass_params__.frozen
        return to_plain(vars(value), met)
    match value:
        case None | str() | int():
            return value
        case Fraction() | float() | datetime.date() | enum.Enum():
            return str(value)
        case dict():
            return to_plain(tuple(value.items()), met)
        case tuple() | frozenset():
            return [to_plain(item, met) for item in value]
    raise AssertionError(f"{value!r} is not plain data")


def list_trees(engine):
    """The tree of every expression of a game, under each combination of its layers."""
    for rulebook in dict.fromkeys(map(engine.find_rulebook, engine.rules.editions)):
        formulas = []
        for rule in rulebook.rules.values():
            formulas += rule.formulas
        for status in rulebook.statuses.values():
            formulas += [change.when for change in status.changes]
        for budget in rulebook.budgets.values():
            formulas += [budget.total, *budget.requirements.values()]
            yield budget.remainder
        for table in rulebook.tables.values():
            yield from table.results.values()
        yield from (income.payment for income in rulebook.incomes.values())
        yield from (formula.tree for formula in formulas)
        assert not rulebook.findings
    for name, (options, scenario) in engine.rules.examples.items():
        example = engine.find_rulebook(options).bind_example(name, scenario)
        yield from (formula.tree for formula in example.expectations)


@pytest.mark.parametrize("folder", sorted((ROOT / "sources").iterdir()), ids=lambda folder: folder.name)
def test_every_expression_of_a_game_can_be_written_as_json(folder):
    trees = list(list_trees(RuleEngine(Project(folder).load())))
    assert trees
    for node in trees:
        kind, *_ = json.loads(json.dumps(to_json(node), allow_nan=False))
        assert kind == type(node).__name__
        assert to_plain(node)


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    folder = with_rules(tmp_path_factory.mktemp("game"), RULES)
    edit(folder / "game.yaml", "regions:\n", "regions:\n  Front: {hexes: [1205], from: 2}\n")
    return FirstScenario(game(folder))


def test_every_kind_of_node_is_data_and_can_be_written(opening):
    met = set()
    for text in EXPRESSIONS:
        node = opening.bind(text, UNIT)
        to_plain(node, met)
        assert json.dumps(to_json(node))
    assert met >= set(typing.get_args(tree.Expression))


def test_a_field_is_named_by_its_owner_and_its_name(opening):
    subject = ["RuleSubject", "unit"]
    hex = ["FieldValue", "hex", "unit", "hex", subject]
    assert to_json(opening.bind("HEX.Terrain", UNIT)) == ["FieldValue", "word", "hex", "terrain", hex]


@pytest.mark.parametrize(
    ("text", "dependencies", "paths", "size", "depth"),
    [
        ("1 + 2", "", [], 3, 2),
        ("half + half", "", ["steps"], 9, 4),
        ("count(enemies)", "scenario units", ["side"], 8, 5),
        ("Cost(2)", "scenario", [], 5, 3),
        ("in nation.home", "regions", ["", "nation.home"], 5, 4),
        ("income(Korsk, PP)", "scenario turn units", [], 9, 6),
    ],
)
def test_what_an_expression_depends_on_is_worked_out_from_its_tree(
    opening, text, dependencies, paths, size, depth
):
    measures = measure(opening.bind(text, UNIT))
    assert measures.dependencies == set(map(Dependency, dependencies.split()))
    assert [".".join(field.name for field in path) for path in measures.subject_paths] == paths
    assert (measures.size, measures.depth) == (size, depth)
