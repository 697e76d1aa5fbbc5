"""A game in progress, read back from its save as a scenario."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from hexwright.board.location import Location
from hexwright.board.nouns import adapt_wording
from hexwright.findings import CallError, Finding, Source
from hexwright.findings.checks import Input, check
from hexwright.findings.hints import did_you_mean
from hexwright.formats.words import fold
from hexwright.model.base import FixedOrigin
from hexwright.model.game import Game
from hexwright.model.in_play import BATTLE_KIND, CARD_ID, SCENARIO
from hexwright.model.piece_types import BLOCK, MARKER
from hexwright.model.pieces import Face, PieceState, Unit
from hexwright.model.printed import PrintedArea
from hexwright.model.scenarios import ChosenLevel, Placement, Scenario
from hexwright.modules.chosen_levels import read_chosen_levels
from hexwright.modules.piece_states import read_state
from hexwright.modules.track_values import TRACK_KIND
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.save_readers import SaveReader, open_save_reader
from hexwright.resolve.saved_tracks import read_track_values
from hexwright.resolve.saved_turn import SavedTurn
from hexwright.vassal.behaviours import is_invisible, is_masked
from hexwright.vassal.commands import AddDeck, SetProperty, SetTurn
from hexwright.vassal.logs import GameSnapshot
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.text import remove_guards

# Where the module's own window of eliminated units has them.
DEAD_PILE = Location.off_map("Eliminated")
# A finding there is not about the save, and so is not shown.
_IN_GAME = FixedOrigin(Source(GAME_FILE))


@check("foreign-piece", "warning", Input.SAVE)
def foreign_piece() -> None:
    """A save is of another game, or has pieces on the map that are none of the game's units.

    Those pieces cannot be checked. The save may be of a version that had other units.

    Example:
        $ hexwright check june.vsav --game .
      - == june.vsav (a saved game of Normandy)
      + == june.vsav (a saved game of Sample)
    """


class PositionReader:
    """Reads the positions of one save or log. Unless `reveal`, a masked piece keeps only its side."""

    def __init__(
        self,
        game: Game,
        save: Save,
        name: str | None,
        reveal: bool,
        reader: SaveReader,
        unprinted: Mapping[str, PrintedArea],
    ) -> None:
        """`name` is the scenario's, if the user gave it. `unprinted` has the boxes of the Boxes window."""
        self.game = game
        self.scenario = _find_scenario(game, save, name)
        self.reveal = reveal
        self.reader = reader
        self._save = save
        self._unprinted = unprinted
        # Most pieces are the same from one phase of a log to the next.
        self._seen: dict[str, tuple[SavedPiece, Placement | None]] = {}

    def locate(self, position: Position) -> Location | None:
        """The hex, space, box or cell at a position, if any."""
        return self.reader.find_hex(position) or _find_unprinted_box(self._unprinted, position)

    def see(self, saved: SavedPiece) -> Placement | None:
        """A unit in a hex, a box, a cup or the dead pile, as far as it may be known. None for all else."""
        last, placement = self._seen.get(saved.id, (None, None))
        if last is not saved:
            placement = self._look_at(saved)
            self._seen[saved.id] = (saved, placement)
        return placement

    def read_turn(self, command: SetTurn | None) -> SavedTurn:
        shown = self.reader.read_turn(command) if command else SavedTurn()
        # A base's counter may never have been set to the scenario's first turn.
        if self.game.base and shown.turn and shown.turn < self.scenario.start:
            return shown._replace(turn=None)
        return shown

    def read_position(self, now: GameSnapshot) -> Scenario:
        """The game as a scenario of its tracks, and of the pieces in hexes, boxes and cups."""
        game, placements, dead_pile = self.game, [], []
        # Without printed boxes or cups, a rule about all pieces is taken to be about the set-up.
        is_whole = any(game.printed_places.values()) or bool(game.cups)
        for saved in now.pieces.values():
            placement = self.see(saved)
            if placement and placement.where is not DEAD_PILE:
                placements.append(placement)
                continue
            if placement:
                dead_pile.append(placement)
            is_whole = is_whole and (
                self._is_modules_own(saved) or self.reader.find_unit(saved.piece) is None
            )
        # In the map's order, since the save's could tell which hidden piece is which.
        placements.sort(key=lambda placement: (placement.location, placement.unit.name))
        dead_pile.sort(key=lambda placement: placement.unit.name)
        turn, phase = self.read_turn(now.turn)
        return replace(
            self.scenario,
            start=turn or self.scenario.start,
            phase=phase,
            dead_pile=tuple(dead_pile),
            placements=tuple(placements),
            tracks=read_track_values(game, now),
            chosen_levels=self.read_levels(now),
            is_whole_save=is_whole,
        )

    def read_levels(self, now: GameSnapshot) -> dict[tuple[str, str], ChosenLevel]:
        """By status and nation, the levels that the players have set."""
        game, chosen = self.game, {}
        statuses = game.rules.editions[self.scenario.options].spec.statuses if game.rules else {}
        for status, spec in statuses.items():
            for nation, level in read_chosen_levels(
                now.properties, status, spec.levels, game.nations
            ).items():
                chosen[status, nation] = level
        return chosen

    def find_other_module(self, now: GameSnapshot) -> Finding | None:
        """A finding if the save is of another module."""
        at, module, metadata = Source(self._save.at.file), self.reader.module_name, self._save.metadata
        if metadata and (saved_with := remove_guards(metadata.name)) not in (module, self.game.name):
            return foreign_piece(
                "this is a save of {saved_with}, not of {module}", at, saved_with=saved_with, module=module
            )
        if now.pieces and not any(self.reader.find_unit(saved.piece) for saved in now.pieces.values()):
            return foreign_piece("none of its pieces is a unit of {module}", at, module=module)
        return None

    def find_foreign(self, now: GameSnapshot) -> Finding | None:
        """A finding if the save has pieces on the map that are none of the game's units."""
        foreign_hexes = []
        for saved in now.pieces.values():
            if self.see(saved) or self._is_modules_own(saved):
                continue
            hex = self.locate(saved.position)
            if hex and hex.is_on_map and _is_in_sight(self.game, saved, hex, self.reveal):
                foreign_hexes.append(hex)
        if not foreign_hexes:
            return None
        return foreign_piece(
            "{count} of the pieces in {places} are not units of {game}",
            Source(self._save.at.file),
            formerly="{count} of the pieces in hexes are not units of {game}",
            places=adapt_wording("hexes", self.game.boards.values()),
            hexes=foreign_hexes,
            key="foreign",
            count=len(foreign_hexes),
            game=self.game.name,
        )

    def _is_modules_own(self, saved: SavedPiece) -> bool:
        """Whether it is a marker of a track or of a battle, which no table lists."""
        return self.game.base is None and saved.piece.properties().get("Kind") in (TRACK_KIND, BATTLE_KIND)

    def _look_at(self, saved: SavedPiece) -> Placement | None:
        hex = self.locate(saved.position)
        if hex is None and saved.position.map == DEAD_PILE.label and DEAD_PILE.label not in self.game.maps:
            hex = DEAD_PILE
        if hex is None or self._is_modules_own(saved) or not _is_in_sight(self.game, saved, hex, self.reveal):
            return None
        unit = self.reader.find_unit(saved.piece)
        at = Source(self._save.at.file, None, self.game.hex_name(hex))
        return _make_placement(saved.piece, unit, hex, at, self.reveal) if unit else None


@contextmanager
def open_positions(
    game: Game, save: Save, name: str | None, reveal: bool, unprinted: Mapping[str, PrintedArea]
) -> Iterator[PositionReader]:
    """A reader of the save's positions. The game's base, if it has one, stays open meanwhile."""
    with open_save_reader(game, save, reveal) as reader:
        yield PositionReader(game, save, name, reveal, reader, unprinted)


def _find_scenario(game: Game, save: Save, name: str | None) -> Scenario:
    """The scenario that is being played, which decides the layers and statuses that are in force."""
    scenarios = {fold(scenario.name): scenario for scenario in game.scenarios}
    if name and fold(name) not in scenarios:
        hint = did_you_mean(name, (scenario.name for scenario in game.scenarios))
        raise CallError("; ".join(filter(None, (f"there is no scenario '{name}'", hint))))
    if named := scenarios.get(fold(name or _read_scenario_name(save))):
        return named
    # Any scenario will do if all have the same rules.
    if _do_rules_differ(game):
        raise CallError("the save does not say which scenario it is, and their rules differ; add --scenario")
    if game.scenarios:
        return game.scenarios[0]
    options = game.rules.options if game.rules else ()
    return Scenario("Game", _IN_GAME, options=options)


def _do_rules_differ(game: Game) -> bool:
    """Whether a position may be judged differently in one scenario than in another."""
    settings = set()
    for scenario in game.scenarios:
        control = frozenset(scenario.control.items())
        settings.add((scenario.options, scenario.sheets, repr(scenario.statuses), scenario.end, control))
        if game.rules and len(game.scenarios) > 1:
            spec = game.rules.editions[scenario.options].spec
            if any(rule.scenarios for rule in spec.rules.values()):
                return True
            if any(victory.scenarios for victory in spec.victory.values()):
                return True
    return len(settings) > 1


def _read_scenario_name(save: Save) -> str:
    """The name of the scenario that the save records, or "" if it records none."""
    for command in save.all(SetProperty):
        if command.name == SCENARIO:
            return remove_guards(command.value)
    return ""


def _find_unprinted_box(unprinted: Mapping[str, PrintedArea], position: Position) -> Location | None:
    for name, area in unprinted.items():
        if area.map == position.map and area.contains(position.x, position.y):
            return Location.off_map(name)
    return None


def _is_in_sight(game: Game, saved: SavedPiece, hex: Location, reveal: bool) -> bool:
    """Whether a piece is one to check: no card, in no deck but a cup, and not invisible."""
    is_in_deck = isinstance(saved.holder, AddDeck) and (hex.is_on_map or not game.is_cup(hex.label))
    if is_in_deck or CARD_ID in saved.piece.properties():
        return False
    return reveal or not is_invisible(saved.piece)


def _make_placement(piece: Piece, unit: Unit, hex: Location, at: Source, reveal: bool) -> Placement:
    if is_masked(piece) and not reveal:
        return Placement(make_anonymous(unit), FixedOrigin(at), hex, state=PieceState(is_secret=True))
    return Placement(unit, FixedOrigin(at), hex, state=read_state(piece, unit))


def make_anonymous(unit: Unit) -> Unit:
    """A unit of which nothing is known but its side and whether it is a marker."""
    name = f"a hidden {unit.side} piece" if unit.side else "a hidden piece"
    # A marker must not count for stacking, hidden or not.
    piece_type = BLOCK if unit.piece_type.is_unit else MARKER
    return Unit(name, name, piece_type, None, unit.side, "#808080", (Face(None),), _IN_GAME, count=None)
