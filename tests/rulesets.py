"""The small game with rules added."""

import textwrap

from games import OF_THE_IDLE, append, check_game, crossing
from hexwright.rules.binding.binder import bind
from hexwright.rules.binding.scope import BindingScope
from hexwright.rules.engine import RuleEngine
from hexwright.rules.syntax import parse
from hexwright.rules.value_types import UNIT

# The line of game.yaml on which the added text begins.
FIRST_LINE = 38


def with_rules(tmp_path, yaml, scenario="", setup=""):
    """`scenario` is more keys for the scenario, and `setup` more rows for its set-up."""
    folder = crossing(tmp_path)
    path = folder / "game.yaml"
    base = path.read_text("utf-8").replace("opening.csv}", f"opening.csv, {scenario}}}").rstrip("\n")
    padding = "\n" * (FIRST_LINE - 1 - base.count("\n"))
    path.write_text(base + padding + textwrap.dedent(yaml).strip("\n") + "\n", "utf-8")
    if setup:
        append(folder / "opening.csv", setup)
    return folder


def report(tmp_path, yaml, options=(), **more):
    whole = check_game(with_rules(tmp_path, yaml, **more), options=options).report
    return whole.model_copy(
        update={"findings": tuple(f for f in whole.findings if f.check not in OF_THE_IDLE)}
    )


def told(tmp_path, yaml, **more):
    """Each error and warning as (check, message)."""
    return [(f.check, f.message) for f in report(tmp_path, yaml, **more).findings if f.severity != "note"]


class FirstScenario:
    """A game's first scenario, to try expressions on."""

    def __init__(self, game):
        self.engine = RuleEngine(game)
        self.timeline = self.engine.make_timeline(game.scenarios[0])
        self.units = self.timeline.position.units
        self._definitions = self.engine.find_rulebook(game.scenarios[0].options).definitions
        self.names = self._definitions.names

    def bind(self, text, this=None):
        return bind(parse(text), BindingScope(self.names, self._definitions, this))

    def evaluate(self, text, turn=1, this=None):
        """`this` is one of `units`."""
        tree = self.bind(text, this and UNIT)
        return self.engine.evaluator.evaluate(tree, self.timeline.make_state(turn), this)
