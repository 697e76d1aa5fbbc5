"""A game's rules, ready to be asked about any of its scenarios."""

from collections.abc import Mapping
from functools import cached_property

from hexwright.model.game import Game
from hexwright.model.rules import Options, PatchedRules
from hexwright.model.scenarios import Scenario
from hexwright.rules.binding.game_fields import GameFields
from hexwright.rules.binding.namespace import Namespace
from hexwright.rules.binding.place_names import PlaceNames
from hexwright.rules.evaluation.evaluator import Evaluator
from hexwright.rules.evaluation.state import GamePosition, HeldLevel, HeldLevels, TurnState
from hexwright.rules.identifiers import fold_identifier
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.timeline import Timeline
from hexwright.rules.values import ExactNumber


class RuleEngine:
    """Makes a game's rulebooks, positions and timelines, and keeps what they can share."""

    def __init__(self, game: Game, is_all_read: bool = True) -> None:
        """`is_all_read` is false if something that rules may name could not be read."""
        assert game.rules is not None
        self.game = game
        self.rules = game.rules
        self.evaluator = Evaluator(game)
        self._is_all_read = is_all_read
        self._fields = GameFields(game, game.rules)
        self._places = PlaceNames(game, self._fields.nation_type)
        self._rulebooks: dict[PatchedRules, Rulebook] = {}
        self._roster_levels: dict[Rulebook, HeldLevels] = {}

    def find_rulebook(self, options: Options) -> Rulebook:
        """The rules with these layers on. Layers that differ only in units or set-ups share one."""
        patched = self.rules.editions[options]
        if patched not in self._rulebooks:
            names = Namespace(self.game, self._fields, self._places, patched.spec)
            self._rulebooks[patched] = Rulebook(names, patched, self._is_all_read)
        return self._rulebooks[patched]

    def make_position(
        self,
        scenario: Scenario | None,
        given: Mapping[str, ExactNumber] | None = None,
        is_in_progress: bool = False,
    ) -> GamePosition:
        """A scenario's pieces and tracks, ready for expressions. With no scenario, there are no pieces.

        `given` has values for choices, and for tracks in place of those that they start with.
        """
        queries = self.game.map_queries(scenario.sheets if scenario else ())
        values: dict[str, ExactNumber] = {} if is_in_progress else dict(self._starting_tracks)
        if scenario:
            values.update((fold_identifier(name), start) for name, start in scenario.tracks.items())
        values.update(given or {})
        phase = scenario.phase if scenario else None
        return GamePosition(self.game, queries, scenario, values, is_in_progress, phase)

    def make_timeline(self, scenario: Scenario, is_in_progress: bool = False) -> Timeline:
        """A scenario's statuses and income, turn by turn.

        A saved game bears the name of the scenario that it began as, and its statuses run from that one's
        first turn.
        """
        opening_turns = {defined.name: defined.start for defined in self.game.scenarios}
        position = self.make_position(scenario, is_in_progress=is_in_progress)
        rulebook = self.find_rulebook(scenario.options)
        return Timeline(rulebook, self.evaluator, position, opening_turns.get(scenario.name))

    def make_bare_state(
        self, rulebook: Rulebook, given: Mapping[str, ExactNumber] | None = None
    ) -> TurnState:
        """The first turn outside any scenario, with each nation at the level that its status starts it at."""
        if rulebook not in self._roster_levels:
            names = rulebook.find_starting_levels(None)
            self._roster_levels[rulebook] = {key: HeldLevel(name, since=1) for key, name in names.items()}
        position = self.make_position(scenario=None, given=given)
        return TurnState(position, 1, self._roster_levels[rulebook], are_units_placed=True)

    @cached_property
    def _starting_tracks(self) -> Mapping[str, int]:
        return {fold_identifier(track.name): track.start for track in self.game.tracks}
