"""The quick ways to measure and to trace give what the plain ways do, and their work grows with the units."""

import random
import runpy

import pytest

from games import append, edit, game
from hexwright.board.lines import LineKind
from hexwright.board.location import Location
from hexwright.board.network import Travel
from hexwright.checks.rules._breaches import find_breach
from hexwright.project import Project
from hexwright.rules.engine import RuleEngine
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation import evaluator, filter_plans, regions
from hexwright.rules.tree import list_conjuncts
from hexwright.rules.value_types import UNIT
from hexwright.rules.values import Selection
from rulesets import FirstScenario, with_rules
from support import DATA, ROOT

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "command_range.py"))
TERMS = """
terms:
  enemies: units where side != this.side
  hqs: units where type = headquarters and side = this.side
  near: units where within 2 hexes of this
"""
EXPRESSIONS = [
    "hqs where within 3 hexes of this",
    "units where this within 2 hexes of it and side != this.side and it != this",
    "units where hex within 5/2 hexes of this.hex",
    "units where this within reach hexes of it",
    "units where within this.reach hexes of this",
    "units where within 4 / reach hexes of this",
    "units where distance(this, it) < 3 and corps = this.corps",
    "units where 5/2 >= distance(it, this)",
    "units where distance(this.hex, hex) = 1 and side = this.side",
    "units where 2 = distance(it, this)",
    "units where not distance(this, it) >= 2",
    "all(enemies, distance(this, it) > 1)",
    "all(hqs, 2 <= distance(this, it))",
    "near where type = headquarters and nation = this.nation",
    "units where id = this.boss",
    "places where this within 4 hexes of it",
    "hexes where within 1 hex of this and terrain = forest",
    "any(near where reach > this.reach)",
    "within 3 hexes of hqs",
    "within 1 hex of (units where side = this.side and it != this)",
    "within reach hexes of (units where corps = this.corps and it != this)",
    "distance(this, units where side = this.side and it != this)",
    "distance(hqs where it != this and corps = this.corps and reach > this.reach, this.hex)",
    "min(hqs where it != this, distance(it, this))",
    "min(hqs, distance(it, this))",
    "any(hqs where this in trace(it, enemies, 3))",
    "any(hqs where in trace(this, enemies, 3))",
    "any(hqs where in trace(this, enemies + zoc(enemies)))",
    "any(hqs where in trace cost(this, enemies, 4))",
    "any(hqs where this in trace cost(it, enemies, 4))",
    "any(hqs where in trace along(road, this, enemies, 4))",
    "count(hqs where in trace rail(this)) = 0",
    "count(hqs where this in trace(it, none, 2)) > 0",
]


def scatter(tmp_path, seed):
    """The small game with forty more units. With an odd seed, the players place some of them."""
    rng = random.Random(seed)
    folder = with_rules(tmp_path, TERMS)
    labels = list(game(folder).boards["Main"])
    units, setup = ["id,nation,type,corps,reach,boss"], []
    for n in range(40):
        nation, type = (
            rng.choice(["Arland", "Borovia", "Korsk"]),
            rng.choice(["headquarters", *["infantry"] * 4]),
        )
        units.append(
            f"x{n},{nation},{type},{rng.choice('ABC')},{rng.choice(['', 0, 1, 3])},X{rng.randrange(50)}"
        )
        setup.append(f"x{n},{'Eastmark' if seed % 2 and n % 13 == 0 else rng.choice(labels)}")
    # There is no distance to a unit in a box.
    append(folder / "game.yaml", "boxes: {Depot: {}}")
    setup[1] = "x1,Depot"
    (folder / "more.csv").write_text("\n".join(units), "utf-8")
    edit(folder / "game.yaml", "units: units.csv", "units: [units.csv, more.csv]")
    append(folder / "opening.csv", "\n".join(setup))
    return Project(folder).check().game


def answer_all(scattered):
    scenario = FirstScenario(scattered)
    state, answers = scenario.timeline.make_state(1), {}
    for text in EXPRESSIONS:
        node = scenario.bind(text, UNIT)
        for place, unit in enumerate(scenario.units):
            try:
                value = scenario.engine.evaluator.evaluate(node, state, unit)
            except Undecidable:
                value = "undecidable"
            if isinstance(value, Selection):
                value = [[getattr(item, "name", item) for item in part] for part in (value, value.maybe)]
            answers[text, place] = value
    return answers


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_ways_give_what_the_plain_ways_do(tmp_path, monkeypatch, seed):
    scattered = scatter(tmp_path, seed)
    quick = answer_all(scattered)
    monkeypatch.setattr(evaluator, "find_shortcut", lambda node: None)
    monkeypatch.setattr(filter_plans, "find_near_test", lambda test: None)
    monkeypatch.setattr(filter_plans, "list_key_tests", lambda test: ())
    monkeypatch.setattr(
        filter_plans, "plan_filter", lambda node: (node.items, list_conjuncts(node.condition))
    )
    monkeypatch.setattr(regions, "_MOST_MEASURED_CENTERS", -1)
    plain = answer_all(scattered)
    assert {key: value for key, value in quick.items() if value != plain[key]} == {}
    assert True in plain.values() and False in plain.values()


@pytest.mark.parametrize("folder", [DATA / "crossing", DATA / "frontier"], ids=lambda folder: folder.name)
def test_distances_and_lines_agree_with_single_questions(folder):
    loaded = Project(folder).load()
    queries, rng = loaded.map_queries(), random.Random(1)
    all_hexes = [Location(name, label) for name, board in loaded.boards.items() for label in board]
    for start in rng.sample(all_hexes, 5):
        measured = queries.make_landmarks(all_hexes).measure_from(start)
        distances = [queries.distance(start, hex) for hex in all_hexes]
        assert [None if each == float("inf") else each for each in measured] == distances
        blocked = frozenset(rng.sample(all_hexes, len(all_hexes) // 8))
        ways = {hex: queries.network.line(hex, {start}, blocked, Travel()) for hex in all_hexes}
        lines = queries.find_lines(LineKind())
        assert lines.find_starts(frozenset([start]), blocked) == {hex for hex, way in ways.items() if way}
        cheap = {hex for hex, way in ways.items() if way and way.cost <= 4}
        assert lines.find_starts_by_cost(frozenset([start]), blocked, 4) == cheap


def count_work(folder):
    """The steps that the benchmark's rule takes, and the units that break it."""
    engine = RuleEngine(Project(folder).load())
    [scenario] = engine.game.scenarios
    [rule] = engine.find_rulebook(scenario.options).rules.values()
    state = engine.make_timeline(scenario).make_state(1)
    breaking = [
        unit.name for unit in state.position.units if find_breach(engine.evaluator, rule, state, unit)
    ]
    return state.position.work, breaking


@pytest.mark.parametrize(
    "rule",
    ["all(enemies, distance(this, it) > 2)", "any(units where side = this.side and distance(this, it) = 1)"],
)
def test_a_distance_is_not_measured_for_every_pair(tmp_path, rule):
    work, _ = count_work(BENCHMARK["write_game"](tmp_path / "game", 600, f"require: '{rule}'"))
    assert work < 600 * 20


@pytest.mark.parametrize("wording", BENCHMARK["WORDINGS"])
def test_command_range_takes_little_work_for_each_unit(tmp_path, wording):
    work, breaking = count_work(
        BENCHMARK["write_game"](tmp_path / "game", 600, BENCHMARK["WORDINGS"][wording])
    )
    assert breaking == ["u1"]
    # A trace to each corps takes some 1,300 steps for its 20 units. The nearest friend takes a few searches.
    assert work < 600 * (80 if "trace" in wording else 20 if "distance to" in wording else 12)
