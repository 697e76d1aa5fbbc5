"""What is harmless in a saved game, but wrong in a predefined set-up."""

from collections.abc import Iterator, Sequence

from hexwright.checks.modules.save_subject import SaveCauses, SaveUnderCheck, list_examples
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.vassal.commands import NOBODY, AddDeck, Player
from hexwright.vassal.module import SLOTS, Module


@check("player-in-setup", "warning", Input.SAVE, on=SaveUnderCheck)
def player_in_setup(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """A predefined set-up still holds a player's side or password.

    Whoever saved it had joined a side, which players then find taken, or had hidden pieces that only their
    password reveals. The password can be read from the file. Retire to observer and save it again, or
    run `hexwright fix`. It is a note where several sides are taken and two or more are free, since makers
    shut the spare sides of a smaller game in that way.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        [Definition of Player Sides]: sides = Allied, German
        June [Pre-defined Setup]: file = june.vsav
        == june.vsav (a saved game, added to Normandy.vmod)
        Saved with: Normandy
      - Side taken: Allied
    """
    module = subject.containing_module
    if module is None:
        return
    causes = SaveCauses(found, subject)
    players = [player for player in subject.save.all(Player) if not player.is_stand_in]
    _judge_players(players, module.sides, causes)
    if names := _list_password_pieces(subject, module):
        causes.add(
            "{count:,} {count:piece belongs|pieces belong} ({examples}) to one player's password",
            key="pieces",
            count=len(names),
            examples=list_examples(names),
        )
    yield from causes.make_findings()


def _judge_players(players: list[Player], roster: Sequence[str], causes: SaveCauses) -> None:
    """Add a cause if a side is still taken, or else if an observer's password is left."""
    sides = tuple(sorted({player.side for player in players} - {"", "<observer>"}))
    if sides:
        quoted = " and ".join(f"'{side}'" for side in sides)
        seem_shut = len(sides) > 1 and len(set(roster) - set(sides)) > 1
        causes.add(
            "a player and their password are still on {quoted}",
            excuse="these seem to be spare sides, shut on purpose" if seem_shut else None,
            key="player",
            quoted=quoted,
            sides=sides,
        )
    elif any(player.password for player in players):
        causes.add("an observer's password is still in it", severity="note")


def _list_password_pieces(subject: SaveUnderCheck, module: Module) -> list[str]:
    """The names of the pieces that are hidden or held by a password, and not by a side."""
    not_passwords = {"", NOBODY, *module.sides}
    locks = {trait for trait in subject.distinct_traits if trait.owner not in not_passwords}
    locks = {trait for trait in locks if trait.goes_by_player}
    if not locks:
        return []
    return [saved.piece.name for saved in subject.save.pieces if not locks.isdisjoint(saved.piece.traits)]


@check("doubled-setup", "warning", Input.SAVE, on=SaveUnderCheck)
def doubled_setup(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """A set-up holds at-start pieces or decks that VASSAL will add a second time.

    A save that lacks the `SETUP_STACK` command gets all the module's at-start stacks and decks on top of its
    own pieces. Saves written by VASSAL have it.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Garrison [At-Start Stack]
            Guards [Single Piece]: gpid = 1
        June [Pre-defined Setup]: file = june.vsav
        == june.vsav (the commands of a saved game, added to Normandy.vmod)
        begin_save
        +/101/piece;;;;Guards/Main Map;40;40;1
      + SETUP_STACK
        end_save
    """
    module, save = subject.containing_module, subject.save
    if module is None or save.already_set_up:
        return
    starting_gpids = _find_starting_gpids(module)
    starting_decks = {deck.name for deck in module.all("DrawPile")}
    doubled = [saved.piece.name for saved in save.pieces if saved.piece.gpid in starting_gpids]
    doubled += [deck.name for deck in save.all(AddDeck) if deck.name in starting_decks]
    causes = SaveCauses(found, subject)
    if doubled:
        causes.add(
            "{count:,} at-start {count:piece or deck|pieces or decks} ({examples}) will appear twice",
            key="twice",
            count=len(doubled),
            examples=list_examples(doubled),
        )
    yield from causes.make_findings()


def _find_starting_gpids(module: Module) -> set[str]:
    """The piece ids of all the slots in at-start stacks."""
    gpids: set[str] = set()
    for stack in module.all("SetupStack"):
        gpids.update(slot.get("gpid") for slot in stack.all(*SLOTS))
    return gpids - {""}
