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
from hexwright.model.base_module import BaseModule
from hexwright.model.game import Game
from hexwright.model.in_play import CARD_ID, SCENARIO, UNIT_ID
from hexwright.model.piece_types import BLOCK, MARKER
from hexwright.model.pieces import Face, PieceState, Unit
from hexwright.model.printed import PrintedArea
from hexwright.model.scenarios import ChosenLevel, Placement, Scenario
from hexwright.modules.base_maps import BaseMaps
from hexwright.modules.chosen_levels import read_chosen_levels
from hexwright.modules.contents import ModuleIndex, open_index
from hexwright.modules.piece_states import read_state
from hexwright.modules.track_values import TRACK_KIND
from hexwright.resolve.game_file import GAME_FILE
from hexwright.resolve.saved_tracks import read_track_values
from hexwright.resolve.saved_turn import read_saved_turn
from hexwright.vassal.behaviours import is_invisible, is_masked
from hexwright.vassal.commands import AddDeck, SetProperty
from hexwright.vassal.logs import read_global_properties, replay_log
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.text import remove_guards, simplify_name

_PRIVATE_WINDOWS = ("PrivateMap", "PlayerHand")
# Where the module's own window of eliminated units has them.
_DEAD_PILE = Location.off_map("Eliminated")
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


class _OwnSaveReader:
    """Knows the pieces and the maps of a new module."""

    def __init__(self, game: Game, reveal: bool) -> None:
        self.module_name = game.name
        self._game = game
        self._units = game.units
        self._maps = {simplify_name(name): map for name, map in game.maps.items()}
        self._reveal = reveal

    def find_unit(self, piece: Piece) -> Unit | None:
        return self._units.get(remove_guards(piece.properties().get(UNIT_ID, "")))

    def find_hex(self, position: Position) -> Location | None:
        """The hex, space or printed box at a position, if any. A private map has none, unless revealed."""
        map = self._maps.get(position.map or "")
        if map is None or (map.private_to and not self._reveal):
            return None
        if box := self._game.find_printed_place(map.name, position.x, position.y):
            return box
        label = map.board.label_at(position.x, position.y)
        return Location(map.name, label) if label else None


class _BaseSaveReader:
    """Knows the pieces and the maps of a base, and the pieces that were added to it."""

    def __init__(self, game: Game, base: BaseModule, index: ModuleIndex, save: Save, reveal: bool) -> None:
        module = index.module
        self.module_name = remove_guards(module.name)
        self._added = _OwnSaveReader(game, reveal)
        self._index = index
        printed = {place.name: place.printed for place in game.places.values() if place.printed}
        self._maps = BaseMaps(module.layouts(save), game.maps, base.boards, printed)
        self._reveal = reveal
        self._by_slot = {key: game.units[id] for id, key in base.slots.items() if id in game.units}
        self._by_new_name = {edit.name: game.units[id] for id, edit in base.edits.items() if edit.name}

    def find_unit(self, piece: Piece) -> Unit | None:
        if slot_piece := self._index.find_slot_piece(piece):
            return self._by_slot.get(slot_piece.key)
        return self._added.find_unit(piece) or self._by_new_name.get(piece.name)

    def find_hex(self, position: Position) -> Location | None:
        """The hex, space or printed box at a position, if any. A private window has none, unless revealed."""
        window = self._index.module.map(position.map)
        if window is None or (window.component.kind in _PRIVATE_WINDOWS and not self._reveal):
            return None
        position = position._replace(map=window.name)
        box = self._maps.find_box(position)
        return Location.off_map(box) if box else self._maps.find_hex(position)


_SaveReader = _OwnSaveReader | _BaseSaveReader


def read_position(
    game: Game,
    save: Save,
    name: str | None,
    reveal: bool,
    findings: list[Finding],
    unprinted: Mapping[str, PrintedArea],
) -> Scenario:
    """The save as a scenario of its tracks, and of the pieces in hexes, boxes and cups.

    Unless `reveal`, a masked piece keeps only its side. `unprinted` has the boxes of the Boxes window.
    """
    scenario = _find_scenario(game, save, name)
    pieces = replay_log(save)
    placements, dead_pile, foreign_hexes = [], [], []
    # Without printed boxes or cups, a rule about all pieces is taken to be about the set-up.
    is_whole = any(game.printed_places.values()) or bool(game.cups)
    with _open_reader(game, save, reveal) as reader:
        for saved in pieces:
            hex = reader.find_hex(saved.position) or _find_unprinted_box(unprinted, saved.position)
            if saved.piece.properties().get("Kind") == TRACK_KIND and game.base is None:
                continue
            if (
                hex is None
                and _is_in_dead_pile(game, saved, reveal)
                and (unit := reader.find_unit(saved.piece))
            ):
                at = Source(save.at.file, None, _DEAD_PILE.label)
                dead_pile.append(_make_placement(saved.piece, unit, _DEAD_PILE, at, reveal))
            if hex is None or not _is_in_sight(game, saved, hex, reveal):
                is_whole = is_whole and reader.find_unit(saved.piece) is None
                continue
            if unit := reader.find_unit(saved.piece):
                at = Source(save.at.file, None, game.hex_name(hex))
                placements.append(_make_placement(saved.piece, unit, hex, at, reveal))
            elif hex.is_on_map:
                foreign_hexes.append(hex)
        if finding := _find_foreign(game, save, reader, pieces, foreign_hexes):
            findings.append(finding)
    # In the map's order, since the save's could tell which hidden piece is which.
    placements.sort(key=lambda placement: (placement.location, placement.unit.name))
    dead_pile.sort(key=lambda placement: placement.unit.name)
    turn, phase = read_saved_turn(game, save)
    return replace(
        scenario,
        start=turn or scenario.start,
        phase=phase,
        dead_pile=tuple(dead_pile),
        placements=tuple(placements),
        tracks=read_track_values(game, save, pieces),
        chosen_levels=_read_chosen_levels(game, scenario, save),
        is_whole_save=is_whole,
    )


@contextmanager
def _open_reader(game: Game, save: Save, reveal: bool) -> Iterator[_SaveReader]:
    """The reader that suits the game. Its base, if it has one, stays open meanwhile."""
    if game.base is None:
        yield _OwnSaveReader(game, reveal)
        return
    with open_index(game.folder, game.base.file, game.base.extends, game.base.imported) as index:
        yield _BaseSaveReader(game, game.base, index, save, reveal)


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


def _read_chosen_levels(game: Game, scenario: Scenario, save: Save) -> dict[tuple[str, str], ChosenLevel]:
    """By status and nation, the levels that the players have set."""
    if game.rules is None:
        return {}
    properties, chosen = read_global_properties(save), {}
    for status, spec in game.rules.editions[scenario.options].spec.statuses.items():
        for nation, level in read_chosen_levels(properties, status, spec.levels, game.nations).items():
            chosen[status, nation] = level
    return chosen


def _find_unprinted_box(unprinted: Mapping[str, PrintedArea], position: Position) -> Location | None:
    for name, area in unprinted.items():
        if area.map == position.map and area.contains(position.x, position.y):
            return Location.off_map(name)
    return None


def _is_in_dead_pile(game: Game, saved: SavedPiece, reveal: bool) -> bool:
    is_in_window = saved.position.map == _DEAD_PILE.label and _DEAD_PILE.label not in game.maps
    return is_in_window and _is_in_sight(game, saved, _DEAD_PILE, reveal)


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


def _find_foreign(
    game: Game, save: Save, reader: _SaveReader, pieces: list[SavedPiece], foreign_hexes: list[Location]
) -> Finding | None:
    """A finding if the save is of another module, or has pieces that are none of the game's units."""
    at, module = Source(save.at.file), reader.module_name
    if save.metadata and (saved_with := remove_guards(save.metadata.name)) not in (module, game.name):
        return foreign_piece(
            "this is a save of {saved_with}, not of {module}", at, saved_with=saved_with, module=module
        )
    if pieces and not any(reader.find_unit(saved.piece) for saved in pieces):
        return foreign_piece("none of its pieces is a unit of {module}", at, module=module)
    if foreign_hexes:
        return foreign_piece(
            "{count} of the pieces in {places} are not units of {game}",
            at,
            formerly="{count} of the pieces in hexes are not units of {game}",
            places=adapt_wording("hexes", game.boards.values()),
            hexes=foreign_hexes,
            key="foreign",
            count=len(foreign_hexes),
            game=game.name,
        )
    return None
