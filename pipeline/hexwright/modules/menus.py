"""Each piece's menu: its commands in order, with the maker's own texts and keys."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from hexwright.findings import Source
from hexwright.formats.words import fold
from hexwright.model.game import Game
from hexwright.model.in_play import BLOCK_EDGES
from hexwright.model.piece_types import PieceType
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_commands import PieceCommand
from hexwright.modules.piece_states import expand_base_prototypes
from hexwright.modules.toolbar_keys import list_toolbar_keys
from hexwright.vassal.behaviours import find_rotation, has_mask
from hexwright.vassal.keys import describe_key, key_name
from hexwright.vassal.pieces import Piece
from hexwright.vassal.shortcuts import parse_shortcut
from hexwright.vassal.traits import Trait

# Conditions get these in order, but for any that the game uses otherwise.
_CONDITION_KEYS = tuple(f"Alt+{digit}" for digit in "123456789")


class MenuEntry(NamedTuple):
    """A command as a player meets it."""

    command: PieceCommand
    text: str
    shortcut: str  # empty for none
    is_removed: bool = False
    key_at: Source | None = None  # where the maker chose its keystroke

    @property
    def is_relayed(self) -> bool:
        """Whether a frozen trait's own text and keystroke must be withheld from the player."""
        usual = (self.command.text, self.command.shortcut)
        return self.command.is_frozen and (self.is_removed or (self.text, self.shortcut) != usual)

    @property
    def order(self) -> str:
        """The key by which a button has the command carried out."""
        return self.command.signal if self.is_relayed else self.command.key


class WrittenKey(NamedTuple):
    """A keystroke as the maker wrote it for a command."""

    usual_text: str
    written: str
    at: Source


class ForeignItem(NamedTuple):
    """An item that a piece's menu has from the maker's own traits, or from a base's prototypes."""

    text: str
    shortcut: str
    at: Source | None  # None for a base's, which the maker did not choose


class Menus:
    def __init__(self, game: Game) -> None:
        self._game = game

    def make_menu(self, unit: Unit) -> list[MenuEntry]:
        """An entry for each command, in the menu's order. Those that the maker has removed are among them."""
        piece_type = unit.piece_type
        changes = {fold(change.usual_text): change for change in piece_type.commands}
        chosen = {fold(key.usual_text): key for key in list_written_keys(piece_type)}
        taken = {other.shortcut for other in self.list_other_commands(unit)}
        entries = []
        for command in sorted(self.list_commands(unit), key=lambda command: command.group):
            name = fold(command.text)
            entry = MenuEntry(command, command.text, self._condition_keys.get(command.key, command.shortcut))
            if entry.shortcut in taken and not command.is_frozen:
                entry = entry._replace(shortcut="")
            if change := changes.get(name):
                entry = entry._replace(text=change.text or entry.text, is_removed=change.is_removed)
            if name in chosen and (shortcut := parse_shortcut(chosen[name].written)) is not None:
                entry = entry._replace(shortcut=shortcut, key_at=chosen[name].at)
            entries.append(entry)
        return entries

    def list_commands(self, unit: Unit) -> list[PieceCommand]:
        """The commands that the piece builder gives a unit. A piece of the base has none."""
        base, piece_type = self._game.base, unit.piece_type
        if base and base.find_slot(unit) is not None:
            return []
        # The base's prototypes say how such a unit moves and dies, and may turn and hide it.
        inherited = expand_base_prototypes(unit, base) if base and unit.prototypes else None
        commands = _list_step_commands(unit, inherited)
        if piece_type.is_concealed and unit.side and not (inherited and has_mask(inherited)):
            commands.append(do.REVEAL)
        if inherited is None:
            commands += _list_basic_commands(piece_type)
        commands += [do.return_to_cup(cup.name) for cup in self._game.list_cups_of(unit)]
        return commands + self.list_stated_commands(piece_type)

    def list_possible_commands(self, piece_type: PieceType) -> list[PieceCommand]:
        """The commands that a unit of this type may have, whatever its steps."""
        hiding = [do.REVEAL] if piece_type.is_concealed else []
        steps = [do.FLIP, do.LOSE_STEP, do.GAIN_STEP]
        cups = [do.return_to_cup(cup.name) for cup in self._game.cups]
        basic = _list_basic_commands(piece_type)
        return [*steps, *hiding, *basic, *cups, *self.list_stated_commands(piece_type)]

    def list_stated_commands(self, piece_type: PieceType) -> list[PieceCommand]:
        """The commands that come of what game.yaml or a unit's columns say of a type."""
        commands = [do.toggle_condition(condition.name) for condition in piece_type.conditions]
        for number in piece_type.numbers:
            commands += [make(number.name) for make in (do.raise_number, do.lower_number, do.set_number)]
        if piece_type.can_turn:
            commands += [do.TURN_RIGHT, do.TURN_LEFT]
        if piece_type.has_label:
            commands.append(do.EDIT_LABEL)
        commands += map(do.send_to, piece_type.sends)
        commands += [do.place(unit.id, unit.name) for unit in list_placed_units(self._game, piece_type)]
        if piece_type.range and can_show_range(self._game):
            commands.append(do.SHOW_RANGE)
        return commands

    def list_other_commands(self, unit: Unit) -> Iterator[ForeignItem]:
        traits: list[tuple[Trait, Source | None]] = []
        for own in unit.piece_type.traits:
            traits += zip(own.traits, own.written_at, strict=True)
        if self._game.base and unit.prototypes:
            traits += [(trait, None) for trait in expand_base_prototypes(unit, self._game.base).traits]
        for trait, at in traits:
            for text, key in trait.menu():
                if not key_name(key):
                    yield ForeignItem(text, describe_key(key), at)

    @cached_property
    def _condition_keys(self) -> dict[str, str]:
        """The usual keystroke of each condition, by its command's key. It is the same on every type."""
        piece_types = self._game.list_piece_types()
        taken = {key.shortcut for key in list_toolbar_keys(self._game)}
        conditions: dict[str, None] = {}
        for piece_type in piece_types:
            written = {fold(key.usual_text): key.written for key in list_written_keys(piece_type)}
            taken.update(parse_shortcut(key) or "" for key in written.values())
            for condition in piece_type.conditions:
                if fold(condition.name) not in written:
                    conditions[do.toggle_condition(condition.name).key] = None
        free = [shortcut for shortcut in _CONDITION_KEYS if shortcut not in taken]
        return dict(zip(conditions, free, strict=False))


def identify_menu(game: Game, unit: Unit) -> Hashable:
    """A value that is equal only for units which have the same menu."""
    cups = tuple(cup.name for cup in game.list_cups_of(unit))
    return unit.piece_type.title, len(unit.faces), unit.side, unit.prototypes, cups


def pick_one_for_each_menu(game: Game, units: Iterable[Unit]) -> list[Unit]:
    """The first of each set of units that have the same menu."""
    firsts: dict[Hashable, Unit] = {}
    for unit in units:
        firsts.setdefault(identify_menu(game, unit), unit)
    return list(firsts.values())


def list_built_units(game: Game) -> list[Unit]:
    """The units whose pieces Hexwright makes, which are all but a base's own."""
    base = game.base
    return [unit for unit in game.units.values() if base is None or base.find_slot(unit) is None]


def list_written_keys(piece_type: PieceType) -> Iterator[WrittenKey]:
    """The keystrokes that a type gives. Of two for one command, the later counts."""
    for condition in piece_type.conditions:
        if condition.key:
            yield WrittenKey(condition.name, condition.key, condition.origin.at("key"))
    for change in piece_type.commands:
        if change.key:
            yield WrittenKey(change.usual_text, change.key, change.key_at or change.at)


def list_placed_units(game: Game, piece_type: PieceType) -> list[Unit]:
    return [game.units[id] for id in piece_type.places if id in game.units]


def can_show_range(game: Game) -> bool:
    """Whether there are hexes to shade. A base may have some that the game does not describe."""
    return bool(game.base or game.hex_maps)


def _list_step_commands(unit: Unit, inherited: Piece | None) -> list[PieceCommand]:
    if len(unit.faces) == 1:
        return []
    if not unit.piece_type.turns_for_steps and (len(unit.faces) == 2 or inherited):
        return [do.FLIP]
    if inherited and find_rotation(inherited, BLOCK_EDGES) is not None:
        return []
    return [do.LOSE_STEP, do.GAIN_STEP]


def _list_basic_commands(piece_type: PieceType) -> list[PieceCommand]:
    if piece_type.is_unit:
        return [do.ELIMINATE, do.RETURN, do.MARK_MOVED, do.TRAIL, do.DELETE]
    return [do.CLONE, do.DELETE]
