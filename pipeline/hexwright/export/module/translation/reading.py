"""What the engine can read of a game in play, and Python's own answers for each case of that."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.toolbar import list_phases
from hexwright.export.module.translation.choices import UNKNOWN, Choice, choose, combine, find_by_name, fix
from hexwright.export.module.translation.code import Untranslatable, read_text
from hexwright.export.module.translation.engine_names import EngineNames
from hexwright.export.module.translation.piece_reader import PieceReader
from hexwright.model.in_play import SCENARIO
from hexwright.model.scenarios import Scenario
from hexwright.rules.engine import RuleEngine
from hexwright.rules.errors import Undecidable
from hexwright.rules.evaluation.state import MOST_WORK, GamePosition, TurnState
from hexwright.rules.fields import Dependency
from hexwright.rules.measures import measure
from hexwright.rules.tree import Expression
from hexwright.vassal.text import guard_text

# Where the calendar has no end, what depends on the turn is judged until this one.
LAST_JUDGED_TURN = 500


class EngineReading:
    """One for a module. All its translators share it."""

    def __init__(self, builder: ModuleBuilder, names: EngineNames | None = None) -> None:
        self.builder = builder
        self.game = builder.game
        self.names = names or EngineNames(builder)
        self.pieces = PieceReader(builder, self.names)
        self._answers: dict[Hashable, Choice] = {}
        self._positions: dict[Scenario, GamePosition] = {}

    @cached_property
    def engine(self) -> RuleEngine:
        return RuleEngine(self.game)

    @cached_property
    def scenarios(self) -> Sequence[Scenario]:
        """The game's scenarios, or else one that stands for play without any."""
        options = self.game.rules.options if self.game.rules else ()
        return self.game.scenarios or [Scenario("Game", self.game.origin, options=options)]

    def read_scenario(self, among: Sequence[Scenario]) -> Choice:
        """The Scenario that is being played. A game that does not say is taken for the first."""
        first, *others = among
        if self.game.base and others:
            return choose(_SCENARIO_ON_BASE, among)
        named = [(guard_text(scenario.name), scenario) for scenario in others]
        return find_by_name(read_text(SCENARIO), named, otherwise=first)

    @cached_property
    def turn(self) -> Choice:
        if self.game.base:
            raise Untranslatable("it needs the turn, which the base module keeps in its own way")
        if turns := self.game.calendar.turns:
            number = f'{read_text("Turn")}.substring({len("Turn ")}).replaceFirst(" .*", "")'
            return choose(f"(Integer.parseInt({number}) - 1)", range(1, turns + 1))
        number = f"Math.max(1, Math.min({LAST_JUDGED_TURN + 1}, Integer.parseInt({read_text('Turn')})))"
        return choose(f"({number} - 1)", [*range(1, LAST_JUDGED_TURN + 1), UNKNOWN])

    @cached_property
    def era(self) -> Choice:
        """The turn since which the regions have been as they are."""
        starts = sorted(self.game.eras)
        if len(starts) == 1:
            return fix(1)
        return self.turn.map(lambda turn: turn if turn is UNKNOWN else max(s for s in starts if s <= turn))

    @cached_property
    def phase(self) -> Choice:
        if self.game.base:
            raise Untranslatable("it needs the phase, which the base module keeps in its own way")
        phases = self.game.calendar.phases or self.game.sides
        return find_by_name(read_text("Phase"), zip(list_phases(self.game), phases, strict=True))

    @cached_property
    def has_hex_ranges(self) -> bool:
        """Whether the engine's own distances are the game's, on every map that has any."""
        maps = self.game.maps_with_locations.values()
        if self.game.base or not all(map.has_hexes for map in maps):
            return False
        return all(EngineGrid(map.grid, map.size).is_numbered for map in maps)

    def find_position(self, scenario: Scenario) -> GamePosition:
        """A game of this scenario in progress, with no pieces."""
        if scenario not in self._positions:
            empty = replace(scenario, placements=())
            self._positions[scenario] = self.engine.make_position(empty, is_in_progress=True)
        return self._positions[scenario]

    def recall(self, question: Hashable, work_out: Callable[[], Choice]) -> Choice:
        """The answer, worked out only once. Each rule and nation that uses a term asks about it again."""
        if question not in self._answers:
            self._answers[question] = work_out()
        return self._answers[question]

    def tabulate(
        self, node: Expression, this: Sequence[Choice], scenario: Choice, is_subject: bool
    ) -> Choice:
        """Python's value of a node that looks at no piece in play, for each turn, scenario and `this`.

        `this` holds the node's subject if `is_subject`, and else its inputs.
        """
        dependencies = measure(node).dependencies
        turn = fix(1)
        if Dependency.TURN in dependencies:
            turn = self.turn
        elif Dependency.REGIONS in dependencies:
            turn = self.era
        if is_subject is False and dependencies & {Dependency.TURN, Dependency.REGIONS}:
            scenario = fix(scenario.values[0])
        elif Dependency.SCENARIO not in dependencies:
            scenario = group_by_sheets(scenario)
        states: dict[tuple[Scenario, int], TurnState] = {}

        def evaluate(scenario: Scenario, turn: Any, *values: Any) -> Any:
            if turn is UNKNOWN or any(value is UNKNOWN for value in values):
                return UNKNOWN
            if (scenario, turn) not in states:
                states[scenario, turn] = TurnState(self.find_position(scenario), turn, {}, True)
                states[scenario, turn].position.work = 0
            state = states[scenario, turn]
            try:
                return self.engine.evaluator.evaluate(node, state, values[0] if is_subject else values)
            except Undecidable:
                if state.position.work > MOST_WORK:
                    raise Untranslatable("it has too many cases to look up") from None
                return UNKNOWN

        return combine(evaluate, scenario, turn, *this)


def group_by_sheets(scenario: Choice) -> Choice:
    """The first scenario that uses the same sheets, and so has the same paths and zones of control."""
    firsts: dict[tuple[str, ...], Scenario] = {}
    return scenario.map(lambda one: firsts.setdefault(one.sheets, one))


def refuse_unknown_scenario(code: str) -> None:
    """Raise Untranslatable if the code has to know the scenario, in a module that cannot."""
    if _SCENARIO_ON_BASE in code:
        raise Untranslatable("it depends on the scenario, which the base module does not record")


# Stands for a key that cannot be read. It drops out of whatever is the same in every scenario.
_SCENARIO_ON_BASE = "Unrecorded_Scenario"
