"""A game's rules, compiled and ready to be asked about any of its scenarios."""

from collections.abc import Mapping
from typing import Any

from hexwright.board.queries import MapQueries
from hexwright.model.game import Game
from hexwright.model.rules import Options, PatchedRules
from hexwright.model.scenarios import Scenario
from hexwright.rules.attributes import Attributes
from hexwright.rules.budgets import Worlds
from hexwright.rules.rulebook import Rulebook
from hexwright.rules.timeline import Timeline
from hexwright.rules.values import fold
from hexwright.rules.world import Position, World


class Referee:
    def __init__(self, game: Game, whole: bool = True) -> None:
        """`whole` is false if something that rules may name could not be read."""
        assert game.rules is not None
        self.game, self.rules, self._whole = game, game.rules, whole
        self._attributes = Attributes(game, (*game.scenarios, *game.rules.variants))
        self._books: dict[PatchedRules, Rulebook] = {}
        self._grounds: dict[tuple[str, ...], MapQueries] = {}

    def book(self, options: Options) -> Rulebook:
        edition = self.rules.editions[options]
        if edition not in self._books:
            self._books[edition] = Rulebook(self._attributes, edition, self._whole)
        return self._books[edition]

    def position(self, scenario: Scenario | None, given: Mapping[str, Any] | None = None) -> Position:
        sheets = scenario.sheets if scenario else ()
        if sheets not in self._grounds:
            self._grounds[sheets] = self.game.map_queries(sheets)
        tracks = {**{t.name: t.start for t in self.game.tracks}, **(scenario.tracks if scenario else {})}
        values = {fold(name): value for name, value in tracks.items()} | dict(given or {})
        return Position(self.game, self._grounds[sheets], scenario, values)

    def timeline(self, scenario: Scenario) -> Timeline:
        """A game in progress shares its scenario's `spec`, and so its statuses from the start."""
        opening = next((s.start for s in self.game.scenarios if s.spec is scenario.spec), None)
        return Timeline(self.book(scenario.options), self.position(scenario), opening)

    def worlds(self, book: Rulebook) -> Worlds:
        """For a budget's plans, which stand outside any scenario."""
        levels, blank = book.starting_levels(None), self.position(None)

        def world(given: Mapping[str, Any]) -> World:
            return World(Position(self.game, blank.ground, None, {**blank.given, **given}, []), 1, levels)

        return world
