"""Taking the players who made a set-up out of it: their sides, and their passwords."""

from collections.abc import Collection

from hexwright.checks.modules.save_subject import list_examples
from hexwright.export.mending.draft import Account
from hexwright.vassal.commands import NOBODY, AddDeck, AddPiece, Command, OtherCommand, Player
from hexwright.vassal.saves import Save
from hexwright.vassal.sequence import decode, encode
from hexwright.vassal.traits import Trait

CHECK = "player-in-setup"
# These begin the commands for those who let others unmask their pieces, and for private and delayed notes.
_UNMASKERS, _PRIVATE_NOTE, _DELAYED_NOTE = "UNMASK", "PNOTE", "SNOTE"


def remove_players(save: Save, sides: Collection[str], where: str, account: Account) -> list[Command]:
    """The save's commands without its players. What a password hid or held is then anybody's."""
    remover = _PlayerRemover(save, sides)
    commands: list[Command] = []
    has_traces = False
    for command in save.commands:
        new = remover.clean(command)
        has_traces |= new is not command
        if new is not None:
            commands.append(new)

    players, freed = remover.players, remover.freed
    if taken := sorted({player.side for player in players} - {"", "<observer>"}):
        account.tell(CHECK, where, f"took the players and their passwords off {list_examples(taken)}")
    elif players or (has_traces and not freed):
        account.tell(CHECK, where, "removed a player's name and password")
    if freed:
        account.tell(
            CHECK, where, f"freed what a password hid or held: {len(freed):,} ({list_examples(freed)})"
        )
    if remover.has_notes:
        account.leave(
            CHECK, where, "a private or delayed note holds its writer's password; delete it in VASSAL"
        )
    return commands


class _PlayerRemover:
    """Takes the passwords out of a save's commands, and notes what it met."""

    def __init__(self, save: Save, sides: Collection[str]) -> None:
        self.players = [player for player in save.all(Player) if not player.is_stand_in]
        self.freed: list[str] = []  # a piece's name for each trait that was freed
        self.has_notes = False  # whether a note that holds a password had to stay
        self._not_passwords = {"", NOBODY, *sides}
        self._passwords = {player.password for player in self.players} - self._not_passwords
        face_down_decks = [deck for deck in save.all(AddDeck) if deck.face_down]
        self._face_down = {card for deck in face_down_decks for card in deck.members}

    def clean(self, command: Command) -> Command | None:
        """The command itself, a changed one, or None if it is to go."""
        match command:
            case Player() if not command.is_stand_in:
                return None
            case AddPiece():
                return self._clean_piece(command)
            case OtherCommand():
                return self._clean_other(command)
        return command

    def _clean_piece(self, command: AddPiece) -> AddPiece:
        piece = command.piece
        states = {}
        for index, trait in enumerate(piece.traits):
            if trait.owner not in self._not_passwords and trait.goes_by_player:
                states[index] = _free(trait, command.id in self._face_down)
                self.freed.append(piece.name)
            elif trait.owner and trait.id == "obs":
                states[index] = _forget_unmaskers(trait.state, self._passwords)
        if states and (changed := piece.with_states(states)) != piece:
            return AddPiece(command.id, changed)
        return command

    def _clean_other(self, command: OtherCommand) -> OtherCommand | None:
        match decode(command.text, "\t"):
            case [kind, *owners] if kind == _UNMASKERS and self._passwords.intersection(owners):
                return None
            case [kind, owner, note] if kind == _PRIVATE_NOTE and owner not in self._not_passwords:
                if not note.strip():
                    return None
                self.has_notes = True
            case [kind, _name, owner, *_] if kind == _DELAYED_NOTE and owner not in self._not_passwords:
                self.has_notes = True
        return command


def _free(trait: Trait, is_face_down: bool) -> str:
    """The state of a Mask, Invisible or Restricted Access trait that no player owns."""
    assert trait.kind is not None
    return f"{NOBODY};" if trait.id == "obs" and is_face_down else trait.kind.state


def _forget_unmaskers(state: str, passwords: Collection[str]) -> str:
    """A mask's state without these passwords in its list of those who let others unmask."""
    owner, options, *_ = *decode(state, ";"), ""
    override, _count, *allowed = *decode(options, "|"), ""
    if not any(each in passwords for each in allowed):
        return state
    kept = [each for each in allowed if each and each not in passwords]
    return encode((owner, encode((override, str(len(kept)), *kept), "|")), ";")
