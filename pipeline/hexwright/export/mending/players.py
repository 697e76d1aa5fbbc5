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
    players = [player for player in save.all(Player) if not player.is_stand_in]
    not_passwords = {"", NOBODY, *sides}
    passwords = {player.password for player in players} - not_passwords
    face_down = {card for deck in save.all(AddDeck) if deck.face_down for card in deck.members}
    commands: list[Command] = []
    freed, has_notes, has_traces = [], False, False
    for command in save.commands:
        new: Command | None = command
        match command:
            case Player() if not command.is_stand_in:
                new = None
            case AddPiece(id, piece):
                states = {}
                for index, trait in enumerate(piece.traits):
                    if trait.owner not in not_passwords and trait.goes_by_player:
                        states[index] = _free(trait, id in face_down)
                        freed.append(piece.name)
                    elif trait.owner and trait.id == "obs":
                        states[index] = _forget_unmaskers(trait.state, passwords)
                if states and (changed := piece.with_states(states)) != piece:
                    new = AddPiece(id, changed)
            case OtherCommand(text):
                match decode(text, "\t"):
                    case [kind, *owners] if kind == _UNMASKERS and passwords.intersection(owners):
                        new = None
                    case [kind, owner, note] if kind == _PRIVATE_NOTE and owner not in not_passwords:
                        new = command if note.strip() else None
                        has_notes |= bool(note.strip())
                    case [kind, _name, owner, *_] if kind == _DELAYED_NOTE and owner not in not_passwords:
                        has_notes = True
        has_traces |= new is not command
        if new is not None:
            commands.append(new)

    if taken := sorted({player.side for player in players} - {"", "<observer>"}):
        account.tell(CHECK, where, f"took the players and their passwords off {list_examples(taken)}")
    elif players or (has_traces and not freed):
        account.tell(CHECK, where, "removed a player's name and password")
    if freed:
        account.tell(
            CHECK, where, f"freed what a password hid or held: {len(freed):,} ({list_examples(freed)})"
        )
    if has_notes:
        account.leave(
            CHECK, where, "a private or delayed note holds its writer's password; delete it in VASSAL"
        )
    return commands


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
