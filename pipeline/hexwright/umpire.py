"""Questions about a game's rules, as `hexwright odds` and the public API put them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from hexwright.board.location import Location
from hexwright.findings import CallError, Finding, GameError, Source
from hexwright.geography import AnyTurn, Geography, OnePlace, SomePlaces
from hexwright.model.game import Game
from hexwright.model.lookup import look_up, turn_number
from hexwright.model.pack import Pack, PackPlacement
from hexwright.model.scenarios import Scenario
from hexwright.rules.combat.odds import HitsOutcome, work_out_battle
from hexwright.rules.combat.setting import gather_battle
from hexwright.rules.combat.strengths import BattleEvaluator
from hexwright.rules.combat.wording import explain_battle, name_hits
from hexwright.rules.engine import RuleEngine
from hexwright.rules.errors import RuleError, Undecidable
from hexwright.rules.values import GamePiece, NamedHex, Period, Selection


class Odds(NamedTuple):
    """A battle, worked out exactly."""

    attack: Fraction
    defense: Fraction
    column: str | None  # after shifts; None where dice are rolled to hit
    roll: int  # what is added to the dice
    chances: dict[str, Fraction]  # by result, or by the attackers' number of hits
    shift: int
    table: str | None
    defender_chances: dict[str, Fraction]  # by number of hits; empty with a table
    steps: tuple[str, ...]  # the sum, as lines of text


class Umpire:
    """A game's rules, put to one position. What is unknown, or cannot be settled, raises ValueError.

    The position is a scenario's set-up on its first turn. `scenario` may be left out if there is only one.
    `turn`, `phase`, `tracks` and `placements` take the place of the scenario's own.
    """

    def __init__(
        self,
        pack: Pack | Game,
        *,
        scenario: str | None = None,
        turn: AnyTurn = None,
        phase: str | None = None,
        tracks: Mapping[str, int] | None = None,
        placements: Iterable[PackPlacement] | None = None,
    ) -> None:
        from hexwright.resolve.pack.rules import game_with_rules_from_pack, unpack_placements

        game = self._game = game_with_rules_from_pack(pack) if isinstance(pack, Pack) else pack
        if game.rules is None:
            raise CallError(f"{game.name} has no `combat` and no rules")
        chosen = _choose_scenario(game, scenario)
        self._geography = Geography(game, scenario=chosen.name)
        self._turn = chosen.start if turn is None else turn_number(game.calendar, str(turn))
        position = replace(chosen, tracks=_list_tracks(game, chosen, tracks or {}))
        if phase is not None:
            phases = {name: name for name in game.calendar.phases or game.sides}
            position = replace(position, phase=look_up("phase", phase, phases))
        if placements is not None:
            placed = unpack_placements(game, chosen, placements)
            position = replace(position, start=self._turn, placements=placed, is_whole_save=True)
        self._position = position
        self._engine = RuleEngine(game)
        self._rulebook = self._engine.find_rulebook(position.options)
        timeline = self._engine.make_timeline(position, is_in_progress=placements is not None)
        if self._rulebook.findings:
            raise GameError(self._rulebook.findings)
        self._state = timeline.make_state(self._turn, keeps_units_in_place=True)

    def evaluate(self, expression: str) -> Any:
        """The value of an expression, as a rule for the whole scenario would have it.

        A number is an int or a Fraction, a unit its id, a place its name, and a list or a region a list.
        """
        victory = self._rulebook.find_victory(self._position.name)
        points = tuple(entry.payment for entry in victory.points) if victory else ()
        try:
            tree = self._rulebook.definitions.bind_any(expression, Source("expression"), points)
            self._state.position.work = 0
            return _publish(self._engine.evaluator.evaluate(tree, self._state))
        except RuleError as placed:
            hint = f"; {placed.error.hint}" if placed.error.hint else ""
            raise CallError(f"{placed.error}{hint}") from None
        except Undecidable as undecidable:
            raise CallError(f"this cannot be settled: {undecidable.reason}") from None

    def broken_rules(self) -> list[Finding]:
        """The rules that the position breaks, as `check` finds them in a saved game."""
        from hexwright.checks.rules import check_position

        in_play = replace(self._position, start=self._turn, is_whole_save=True)
        return [*_find_overstacks(self._game, in_play), *check_position(self._game, in_play).findings]

    def odds(
        self,
        attackers: SomePlaces,
        target: OnePlace,
        *,
        shift: int = 0,
        roll: int = 0,
        table: str | None = None,
    ) -> Odds:
        """The attack by all the units in some hexes on all those in another.

        `shift` and `roll` are added to what the rules give, and `table` overrules their choice of one.
        """
        combat = self._rulebook.combat
        if combat is None:
            raise CallError(f"{self._game.name} has no `combat`")
        if combat.hits and (shift or table):
            raise CallError("dice are rolled to hit, so there is no table and no column to shift")
        chosen = (
            None if table is None else look_up("table", table, {each.name: each for each in combat.tables})
        )
        battle = gather_battle(self._state.position, self._list_hexes(attackers), self._geography.hex(target))
        self._state.position.work = 0
        try:
            evaluator = BattleEvaluator(combat, self._engine.evaluator, self._state, battle)
            summed = work_out_battle(evaluator, shift, roll, chosen)
        except Undecidable as undecidable:
            raise CallError(f"this battle cannot be worked out: {undecidable.reason}") from None
        on_table = summed.on_table
        attackers_hits, defenders_hits = map(_name_chances, summed.hits or (None, None))
        return Odds(
            attack=summed.attack.total,
            defense=summed.defense.total,
            column=on_table.heading if on_table else None,
            roll=summed.roll,
            chances=dict(on_table.chances) if on_table else attackers_hits,
            shift=summed.shift,
            table=on_table.table.name if on_table else None,
            defender_chances=defenders_hits,
            steps=tuple(explain_battle(self._game, combat, summed)),
        )

    def _list_hexes(self, places: SomePlaces) -> list[Location]:
        """The hexes in the order given."""
        listed = [places] if isinstance(places, str | Location) else places
        hexes = [hex for place in listed for hex in self._geography.hexes(place)]
        if not hexes:
            raise CallError("give at least one hex to attack from")
        return hexes


def _choose_scenario(game: Game, name: str | None) -> Scenario:
    by_name = {scenario.name: scenario for scenario in game.scenarios}
    if name is not None:
        return look_up("scenario", name, by_name)
    if len(by_name) > 1:
        raise CallError(f"say which scenario: {', '.join(by_name)}")
    if not by_name:
        raise CallError(f"{game.name} has no scenario")
    return game.scenarios[0]


def _list_tracks(game: Game, scenario: Scenario, given: Mapping[str, int]) -> dict[str, int]:
    tracks = {track.name: track for track in game.tracks}
    values = {name: scenario.tracks.get(name, track.start) for name, track in tracks.items()}
    for name, value in given.items():
        values[look_up("track", name, tracks).name] = value
    return values


def _find_overstacks(game: Game, position: Scenario) -> list[Finding]:
    """The breaches of the key `stacking`, which is no entry under `rules`."""
    from hexwright.checks.game.placements import overstacked

    findings: list[Finding] = []
    for subject_type, finder in overstacked.finders:
        if subject_type is Game:
            findings += finder(replace(game, scenarios=(position,)), overstacked)
    return findings


def _name_chances(fire: HitsOutcome | None) -> dict[str, Fraction]:
    return {name_hits(count): chance for count, chance in fire.chances.items()} if fire else {}


def _publish(value: Any) -> Any:
    """A value of the evaluator as one of plain types. Raises Undecidable for a list that is in doubt."""
    match value:
        case GamePiece():
            return value.placement.unit.id
        case NamedHex():
            return value.name
        case Period():
            return value.first
        case Selection():
            return list(map(_publish, value.require_certain()))
        case frozenset():
            return sorted(value)
    return value
