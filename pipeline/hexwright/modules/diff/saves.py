"""What changed between two saves. Of players only sides are told; unknown commands are only counted."""

import functools
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from operator import attrgetter
from typing import NamedTuple

from hexwright.modules.diff.definitions import DefinitionChanges
from hexwright.modules.diff.differences import Difference, describe_change
from hexwright.modules.diff.pieces import compare_pieces
from hexwright.modules.diff.sight import SideView
from hexwright.modules.pairing import Pairing, pair
from hexwright.vassal.boards import OFFBOARD, BoardChoice
from hexwright.vassal.commands import (
    BEGIN,
    END,
    AddDeck,
    OtherCommand,
    Player,
    SetBoards,
    SetProperty,
    SetTurn,
)
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Position
from hexwright.vassal.saves import Save, SavedPiece
from hexwright.vassal.sequence import decode

# Commands whose text may hold a password, by the word that they begin with.
_PRIVATE_COMMANDS = {
    "LOG": "log steps",
    "NOTES": "scenario notes",
    "PNOTES": "public notes",
    "PNOTE": "private notes",
    "SNOTE": "delayed notes",
}
# The state of a turn counter's level has this many fields, and then one for each level below it.
_TURN_LEVEL_FIELDS = 4
# No real turn has a state this long, and a longer one may nest too deeply to follow.
_LONGEST_TURN_STATE = 2000
# All that is seen of a hidden piece.
_LOOK = attrgetter("disguise", "spot")


class PieceInSave(NamedTuple):
    saved: SavedPiece
    spot: Position  # with the map's name, where the save may have its id
    disguise: str | None = None  # all that is known of it, if its face is hidden

    @property
    def origin(self) -> Hashable:
        """The slot that it came from, with its name and picture."""
        piece = self.saved.piece
        return piece.gpid, piece.name, piece.basic.type

    @property
    def name(self) -> str:
        """What it is known as: its disguise, its name, or else that of its picture."""
        piece = self.saved.piece
        return self.disguise or piece.name or next(iter(piece.basic.images()), "(no name)")


class ComparedSave:
    """A save, with the names that its module, if there is one, gives to its maps and places.

    With a `side`, it has only the pieces that that side may see.
    """

    def __init__(self, save: Save, module: Module | None, side: str | None = None) -> None:
        self.save = save
        self._view = SideView(save, module, side) if module and side else None
        self._layouts = {}
        self._map_names = {}
        if module:
            self._layouts = module.layouts(save)
            # The first map of a name wins.
            for map in reversed(module.maps):
                self._map_names[map.id] = self._map_names[map.name] = map.name

    def list_pieces(self) -> list[PieceInSave]:
        """Those whose faces are seen."""
        return [placed for placed in self._pieces if not placed.disguise]

    def list_hidden_pieces(self) -> list[PieceInSave]:
        """In the order of what is seen of them, since the save's would tell which is which."""
        return sorted((placed for placed in self._pieces if placed.disguise), key=_LOOK)

    def describe_place(self, piece: PieceInSave, exact: bool = False) -> str:
        """Its deck, or its map and location. Pixels are given if `exact`, or if the place has no name."""
        map, x, y = piece.spot
        if not map:
            return "no map"
        if isinstance(piece.saved.holder, AddDeck) and not exact:
            return f"deck {piece.saved.holder.name}"
        location = self._layouts[map].location_name((x, y)) if map in self._layouts else ""
        if location in ("", OFFBOARD):
            return f"{map} ({x}, {y})"
        if exact:
            return f"{map} {location} ({x}, {y})"
        return f"{map} {location}"

    def read_values(self) -> dict[str, str]:
        """The sides, boards, properties and turns, each by its label."""
        sides = {player.side for player in self.save.all(Player)} - {"", "<observer>"}
        values = {"Sides taken": ", ".join(sorted(sides))}
        for command in self.save.commands:
            if isinstance(command, SetBoards):
                label = f"Boards of '{self._name_map(command.map)}'"
                values[label] = "; ".join(map(_describe_board, command.boards))
            elif isinstance(command, SetProperty):
                values[_label_property(command)] = command.value
            elif isinstance(command, SetTurn):
                _current_level, *levels = decode(command.state, "|")
                values[f"Turn ({command.tracker})"] = " ".join(map(_describe_turn_level, levels))
        return values

    def count_private_commands(self) -> defaultdict[str, Counter[str]]:
        """How often each command that must not be shown occurs, by its kind and then by its text."""
        by_kind: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for command in self.save.all(OtherCommand):
            word, tab, rest = command.text.partition("\t")
            says_nothing = command.text.strip() in ("", BEGIN, END) or (tab and not rest.strip())
            if not says_nothing:
                by_kind[_PRIVATE_COMMANDS.get(word, "other commands")][command.text] += 1
        return by_kind

    def list_cards(self, deck: AddDeck) -> list[str]:
        """The gpid, or else the name, of each card in order."""
        identities = {saved.id: saved.piece.gpid or saved.piece.name for saved in self.save.pieces}
        return [identities.get(id, "") for id in deck.members]

    @functools.cached_property
    def _pieces(self) -> list[PieceInSave]:
        pieces = []
        for saved in self.save.pieces:
            if self._view is None or self._view.is_in_sight(saved):
                map, x, y = saved.position
                disguise = self._view.find_disguise(saved) if self._view else None
                pieces.append(PieceInSave(saved, Position(self._name_map(map or ""), x, y), disguise))
        return pieces

    def _name_map(self, name_or_id: str) -> str:
        return self._map_names.get(name_or_id, name_or_id)


def compare_saves(
    old: Save,
    new: Save,
    old_module: Module | None = None,
    new_module: Module | None = None,
    *,
    side: str | None = None,
    definitions: DefinitionChanges | None = None,
) -> list[Difference]:
    """Every difference, section by section. The modules give names to places.

    With a `side`, only what that side may see is told. Changes that are among `definitions` are only counted.
    """
    before, after = ComparedSave(old, old_module, side), ComparedSave(new, new_module, side)
    return [
        *_compare_values(before, after),
        *_compare_private_commands(before, after),
        *_compare_saved_pieces(before, after, definitions),
        *_compare_hidden_pieces(before, after),
        # No player sees the order of a deck.
        *([] if side else _compare_decks(before, after)),
    ]


def _compare_values(old: ComparedSave, new: ComparedSave) -> Iterator[Difference]:
    """The changes in sides, boards, properties and turns, and in whether at-start stacks are added."""
    before, after = old.read_values(), new.read_values()
    for label, value in after.items():
        # A re-saved game lists every property and board that an older one left to the module's defaults.
        if label in before and before[label] != value:
            yield _make_game_difference(label, describe_change("value", before[label], value))
    if new.save.already_set_up and not old.save.already_set_up:
        yield _make_game_difference("At-start stacks", "no longer added when it is loaded")
    if old.save.already_set_up and not new.save.already_set_up:
        yield _make_game_difference("At-start stacks", "now added when it is loaded")


def _compare_private_commands(old: ComparedSave, new: ComparedSave) -> Iterator[Difference]:
    """The kinds of private command that changed. Only their counts are given, never their text."""
    before, after = old.count_private_commands(), new.count_private_commands()
    for kind in sorted(before.keys() | after.keys()):
        was, now = before[kind], after[kind]
        if was.total() != now.total():
            yield _make_game_difference(kind.capitalize(), f"{was.total()} -> {now.total()}")
        elif was != now:
            yield _make_game_difference(kind.capitalize())


def _make_game_difference(name: str, *details: str) -> Difference:
    return Difference("Game", "changed", name, details=details)


def pair_saved_pieces(old: ComparedSave, new: ComparedSave) -> Pairing[PieceInSave]:
    """The pieces of two saves, paired by the surest likeness that they share."""
    # Ids are given anew by Refresh Counters and by each build, so a piece that stayed put is found first.
    return pair(
        old.list_pieces(),
        new.list_pieces(),
        lambda placed: (placed.origin, placed.spot, placed.saved.piece.outer_traits),
        lambda placed: (placed.origin, placed.spot),
        lambda placed: (placed.origin, placed.saved.id),
        lambda placed: placed.origin,
        lambda placed: (placed.saved.piece.name, placed.spot),
        lambda placed: (placed.saved.piece.gpid, placed.spot) if placed.saved.piece.gpid else None,
        lambda placed: placed.saved.piece.gpid or None,
        lambda placed: (placed.saved.id, placed.spot),
    )


def _compare_saved_pieces(
    old: ComparedSave, new: ComparedSave, definitions: DefinitionChanges | None
) -> Iterator[Difference]:
    """The pieces that were added, removed, moved or changed."""
    pieces = pair_saved_pieces(old, new)
    yield from _list_comings_and_goings(old, new, pieces)
    refreshed = 0
    for was, now in pieces.pairs:
        details = compare_pieces(was.saved.piece, now.saved.piece)
        if details and definitions:
            told = definitions.find(was.saved.piece, now.saved.piece)
            refreshed += not told.isdisjoint(details)
            details = [detail for detail in details if detail not in told]
        if was.spot != now.spot:
            details.insert(0, _describe_move(old, new, was, now))
        if details:
            yield Difference("Pieces", "changed", now.name, new.describe_place(now), tuple(details))
    if refreshed:
        counted = "1 piece has" if refreshed == 1 else f"{refreshed:,} pieces have"
        yield _make_game_difference("Refreshed pieces", f"{counted} the changes to the definitions above")


def _compare_hidden_pieces(old: ComparedSave, new: ComparedSave) -> Iterator[Difference]:
    """The hidden pieces that came or went. One has moved only if no other of its kind could have."""
    by_look = pair(old.list_hidden_pieces(), new.list_hidden_pieces(), _LOOK)
    gone = Counter(placed.disguise for placed in by_look.removed)
    come = Counter(placed.disguise for placed in by_look.added)

    def identify_as_only_one(placed: PieceInSave) -> Hashable:
        return placed.disguise if gone[placed.disguise] == come[placed.disguise] == 1 else None

    pieces = pair(by_look.removed, by_look.added, identify_as_only_one)
    yield from _list_comings_and_goings(old, new, pieces)
    for was, now in pieces.pairs:
        move = _describe_move(old, new, was, now)
        yield Difference("Pieces", "changed", now.name, new.describe_place(now), (move,))


def _list_comings_and_goings(
    old: ComparedSave, new: ComparedSave, pieces: Pairing[PieceInSave]
) -> Iterator[Difference]:
    for removed in pieces.removed:
        yield Difference("Pieces", "removed", removed.name, old.describe_place(removed))
    for added in pieces.added:
        yield Difference("Pieces", "added", added.name, new.describe_place(added))


def _describe_move(old: ComparedSave, new: ComparedSave, was: PieceInSave, now: PieceInSave) -> str:
    # A move within one place shows only in the pixels.
    exact = old.describe_place(was) == new.describe_place(now)
    return f"moved: {old.describe_place(was, exact)} -> {new.describe_place(now, exact)}"


def _compare_decks(old: ComparedSave, new: ComparedSave) -> Iterator[Difference]:
    """The decks that were added, removed, reordered or turned over."""
    decks = pair(old.save.all(AddDeck), new.save.all(AddDeck), lambda deck: deck.name)
    for deck in decks.removed:
        yield Difference("Decks", "removed", deck.name)
    for deck in decks.added:
        yield Difference("Decks", "added", deck.name)
    for was, now in decks.pairs:
        details = []
        before, after = old.list_cards(was), new.list_cards(now)
        if before != after and sorted(before) == sorted(after):
            details.append("its cards are in another order")
        if was.face_down != now.face_down:
            details.append("now face down" if now.face_down else "now face up")
        if details:
            yield Difference("Decks", "changed", now.name, details=tuple(details))


def _describe_board(board: BoardChoice) -> str:
    if board.reversed:
        return f"{board.name} reversed at {board.column},{board.row}"
    return f"{board.name} at {board.column},{board.row}"


def _label_property(command: SetProperty) -> str:
    if command.container in ("", "Module"):
        return f"Property '{command.name}'"
    return f"Property '{command.name}' of '{command.container}'"


def _describe_turn_level(state: str) -> str:
    """A counter's value or a list's index, then those of the levels below it: 3.1."""
    fields = decode(state, ";")
    value, *_ = fields
    if len(state) >= _LONGEST_TURN_STATE:
        return value
    return ".".join([value, *map(_describe_turn_level, fields[_TURN_LEVEL_FIELDS:])])
