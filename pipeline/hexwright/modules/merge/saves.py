"""Merging a saved game, such as a predefined set-up, piece by piece."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import count

from hexwright.modules.diff.pieces import compare_pieces
from hexwright.modules.diff.saves import ComparedSave, PieceInSave, pair_saved_pieces
from hexwright.modules.merge.conflicts import REMOVED, Referee
from hexwright.modules.merge.order import merge_members, merge_order
from hexwright.modules.merge.pieces import merge_pieces
from hexwright.modules.pairing import pair
from hexwright.vassal.commands import (
    END,
    SEPARATOR,
    AddDeck,
    AddPiece,
    AddStack,
    Command,
    OtherCommand,
    Player,
    SetBoards,
    SetProperty,
    SetTurn,
)
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import encode

_ADDITIONS = AddPiece | AddStack | AddDeck


def merge_saves(base: Save, ours: Save, theirs: Save, module: Module | None, referee: Referee) -> bytes:
    """Our save with their changes. The module, if there is one, names the places in conflicts."""
    additions = _SavedPiecesMerge(base, ours, theirs, module, referee).list_commands()
    texts = [command.encode() for command in additions]
    others = _merge_other_commands(base, ours, theirs, referee)
    # The pieces go where ours were, since some commands must come before them and some after.
    before = _list_before_pieces(ours)
    head = [text for text in others if text in before and text != END]
    tail = [text for text in others if text not in before and text != END]
    ending = [END] if END in others else []
    return replace(ours, text=encode([*head, *texts, *tail, *ending], SEPARATOR)).to_bytes()


class _SavedPiecesMerge:
    """The pieces, stacks and decks of the merged save. Each piece goes by its id in our save."""

    def __init__(self, base: Save, ours: Save, theirs: Save, module: Module | None, referee: Referee) -> None:
        self._base, self._ours, self._theirs = (ComparedSave(save, module) for save in (base, ours, theirs))
        self._referee = referee
        self._pieces = {saved.id: saved.piece for saved in ours.pieces}
        self._holders = {held.id: held for held in ours.commands if isinstance(held, AddStack | AddDeck)}
        taken = {*self._pieces, *self._holders}
        self._free_ids = (id for id in map(str, count(1)) if id not in taken)
        self._our_ids: dict[str, str] = {}  # for their pieces
        self._base_ids: dict[str, str] = {}  # ours, for the base's pieces
        self._arrivals: dict[str, PieceInSave] = {}  # what they added or moved, by its id in their save

    def list_commands(self) -> list[Command]:
        our_pairing, their_pairing = (
            pair_saved_pieces(self._base, side) for side in (self._ours, self._theirs)
        )
        ours = {old.saved.id: mine for old, mine in our_pairing.pairs}
        theirs = {old.saved.id: other for old, other in their_pairing.pairs}
        for old in self._base.list_pieces():
            self._merge_piece(old, ours.get(old.saved.id), theirs.get(old.saved.id))
        additions = pair(our_pairing.added, their_pairing.added, lambda placed: (placed.origin, placed.spot))
        for mine, other in additions.pairs:
            self._our_ids[other.saved.id] = mine.saved.id
        for other in additions.added:
            self._add(other)
        for saved in self._theirs.save.pieces:
            if saved.id in self._arrivals:
                self._place(self._arrivals[saved.id])
        self._merge_decks()
        holders = [
            holder for holder in self._holders.values() if holder.members or isinstance(holder, AddDeck)
        ]
        return [*(AddPiece(id, piece) for id, piece in self._pieces.items()), *holders]

    def _merge_piece(self, old: PieceInSave, mine: PieceInSave | None, other: PieceInSave | None) -> None:
        referee = self._referee.about(f"{old.name} at {self._base.describe_place(old)}")
        if mine:
            self._base_ids[old.saved.id] = mine.saved.id
        if mine and other:
            id = self._our_ids[other.saved.id] = mine.saved.id
            self._pieces[id] = merge_pieces(old.saved.piece, mine.saved.piece, other.saved.piece, referee)
            if other.spot not in (old.spot, mine.spot) and (
                mine.spot == old.spot
                or referee.settle(
                    self._tell_change(old, mine, self._ours), self._tell_change(old, other, self._theirs)
                )
            ):
                self._take_out(mine)
                self._arrivals[other.saved.id] = other
        elif mine:
            change = self._tell_change(old, mine, self._ours)
            if not change or referee.settle(change, REMOVED):
                self._take_out(mine)
                del self._pieces[mine.saved.id]
        elif other:
            change = self._tell_change(old, other, self._theirs)
            if change and referee.settle(REMOVED, change):
                self._add(other)

    def _tell_change(self, old: PieceInSave, new: PieceInSave, side: ComparedSave) -> str:
        """What a side did to a piece, in words. New traits, as Refresh Counters gives it, do not count."""
        if new.spot != old.spot:
            is_within_place = side.describe_place(new) == self._base.describe_place(old)
            return f"moved it to {side.describe_place(new, exact=is_within_place)}"
        states = {trait.canonical().type: trait.state for trait in new.saved.piece.outer_traits}
        traits = [
            trait.with_state(states.get(trait.canonical().type, trait.state))
            for trait in old.saved.piece.traits
        ]
        changes = compare_pieces(old.saved.piece, Piece(tuple(traits)))
        return f"changed it ({'; '.join(changes)})" if changes else ""

    def _add(self, other: PieceInSave) -> None:
        id = self._our_ids[other.saved.id] = next(self._free_ids)
        self._pieces[id] = other.saved.piece
        self._arrivals[other.saved.id] = other

    def _take_out(self, mine: PieceInSave) -> None:
        """Take one of our pieces out of its stack or deck."""
        if mine.saved.holder:
            holder = self._holders[mine.saved.holder.id]
            members = [member for member in holder.members if member != mine.saved.id]
            self._holders[holder.id] = holder._replace(members=members)

    def _place(self, other: PieceInSave) -> None:
        """Put a piece where they have it: by itself, or on top of the like stack or deck."""
        id, their_holder = self._our_ids[other.saved.id], other.saved.holder
        self._pieces[id] = self._pieces[id].placed(*other.saved.position)
        if their_holder is None:
            return
        wanted = _identify_holder(their_holder)
        holder = next(
            (holder for holder in self._holders.values() if _identify_holder(holder) == wanted), None
        )
        holder = holder or their_holder._replace(id=next(self._free_ids), members=())
        self._holders[holder.id] = holder._replace(members=[*holder.members, id])

    def _merge_decks(self) -> None:
        """Take over their new decks, and each deck's order, place and facing where they changed it."""
        old_decks = {deck.name: deck for deck in self._base.save.all(AddDeck)}
        our_decks = {deck.name: deck for deck in self._holders.values() if isinstance(deck, AddDeck)}
        their_decks = {deck.name: deck for deck in self._theirs.save.all(AddDeck)}
        for name, other in their_decks.items():
            old, mine = old_decks.get(name), our_decks.get(name)
            if old and mine:
                self._holders[mine.id] = self._merge_deck(old, mine, other)
            elif not old and not mine:
                id = next(self._free_ids)
                self._holders[id] = other._replace(id=id, members=())
        for name, mine in our_decks.items():
            if name in old_decks and name not in their_decks and not mine.members:
                del self._holders[mine.id]

    def _merge_deck(self, old: AddDeck, mine: AddDeck, other: AddDeck) -> AddDeck:
        referee = self._referee.about(f"deck {old.name}")
        cards = set(mine.members)
        was = [id for member in old.members if (id := self._base_ids.get(member, "")) in cards]
        theirs = [id for member in other.members if (id := self._our_ids.get(member, "")) in cards]
        arrived = {self._our_ids[id] for id in self._arrivals}.intersection(theirs)
        stayed = [id for id in mine.members if id not in arrived]
        ordered = merge_order(was, stayed, theirs)
        return mine._replace(
            members=ordered,
            position=referee.about("place").choose(
                old.position, mine.position, other.position, _show_position
            ),
            fields=referee.about("settings").choose(old.fields, mine.fields, other.fields, ";".join),
            face_down=referee.choose(old.face_down, mine.face_down, other.face_down),
        )


def _show_position(position: Position) -> str:
    return f"{position.map} ({position.x}, {position.y})"


def _identify_holder(holder: AddStack | AddDeck) -> Hashable:
    return holder.name if isinstance(holder, AddDeck) else (holder.position, holder.layer)


def _list_before_pieces(save: Save) -> set[str]:
    before = set()
    for text, command in zip(save.texts, save.commands, strict=True):
        if isinstance(command, _ADDITIONS):
            break
        before.add(text)
    return before


def _merge_other_commands(base: Save, ours: Save, theirs: Save, referee: Referee) -> list[str]:
    """The texts of the commands that add no piece: boards, properties, turns, players and all the rest."""
    was, mine, other = map(_index_other_commands, (base, ours, theirs))
    texts = []
    for label in merge_members(list(was), list(mine), list(other)):
        old, our_text, their_text = was.get(label, ""), mine.get(label, ""), other.get(label, "")
        if label.startswith("the player"):
            # The text holds a password, which a conflict would show.
            texts.append(their_text if our_text == old else our_text)
        else:
            texts.append(referee.about(label).choose(old, our_text, their_text, _show_command))
    return texts


def _index_other_commands(save: Save) -> dict[str, str]:
    """The text of each command, by what it sets, or else by the text itself and how often it came before."""
    texts: dict[str, str] = {}
    for text, command in zip(save.texts, save.commands, strict=True):
        match command:
            case SetProperty(name, _, container):
                texts[f"property {name} of {container}"] = text
            case SetBoards(map):
                texts[f"boards of {map}"] = text
            case SetTurn(_, tracker):
                texts[f"turn of {tracker}"] = text
            case Player(_, name, side):
                texts[f"the player {name} of {side}"] = text
            case OtherCommand() if text:
                texts[next(label for n in count() if (label := f"{n} {text}") not in texts)] = text
    return texts


def _show_command(text: str) -> str:
    _name, _, value = text.partition("\t")
    return " ".join(value.strip(";").split())
