"""Saved games: on their own, against their module, and as its predefined set-ups."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.faults import Fault, gather
from hexwright.checks.modules.pieces import broken_piece
from hexwright.checks.modules.places import has_fixed_boards, no_board, undefined_map, unknown_board
from hexwright.findings import Finding, FindingError, Severity, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.diff.pieces import piece_changes, settled
from hexwright.modules.index import Index
from hexwright.vassal.commands import END, AddDeck, AddPiece, AddStack, Other, Player, SetBoards
from hexwright.vassal.module import SLOTS
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import Save
from hexwright.vassal.traits import MARKERS, Trait


@check("broken-save", "error", Input.SAVE)
def broken_save() -> None:
    """A save does not end as it should, or its stacks and piece ids do not agree.

    VASSAL says little or nothing: it cancels the load, or drops pieces. A stack must come after its members,
    each piece needs its own id, and nothing may follow `end_save`, not even a line break.
    """


@check("stale-piece", "warning", Input.SAVE)
def stale_piece() -> None:
    """Pieces in a set-up or save differ from the module's present definitions.

    A save holds a full copy of each piece, so later edits of pieces and prototypes do not reach it. Use
    Tools > Refresh Predefined Setups in the editor, or Refresh Counters in a game.
    """


@check("orphan-piece", "warning", Input.SAVE)
def orphan_piece() -> None:
    """Pieces in a set-up or save come from slots that the module no longer has.

    Refresh Counters cannot update them unless it is told to match by name. They may be an extension's.
    """


@check("player-in-setup", "warning", Input.SAVE)
def player_in_setup() -> None:
    """A predefined set-up still holds a player's side or password.

    Whoever saved it had joined a side, which players then find taken, or had hidden pieces that only their
    password reveals. The password can be read from the file. Retire to observer and save it again.
    """


@check("doubled-setup", "warning", Input.SAVE)
def doubled_setup() -> None:
    """A set-up holds at-start pieces or decks that VASSAL will add a second time.

    A save that lacks the `SETUP_STACK` command gets all the module's at-start stacks and decks on top of its
    own pieces. Saves written by VASSAL have it.
    """


@check("foreign-save", "warning", Input.SAVE)
def foreign_save() -> None:
    """A set-up or save was made with a module of another name.

    VASSAL asks each player whether to load it anyway. Load it, and save it again.
    """


def setup_findings(index: Index) -> tuple[list[Finding], dict[Trait, Source]]:
    """Also gives each distinct trait in the set-ups, and the first set-up that has it."""
    findings: list[Finding] = []
    traits: dict[Trait, Source] = {}
    definitions = _Definitions(index)
    for file, setup in {s.get("file"): s for s in reversed(index.module.setups) if s in index.own}.items():
        try:
            if (save := index.module.setup_save(setup)) is None:
                continue
            outer = set().union(*(saved.piece.traits[:-1] for saved in save.pieces))
            faults = [*_own_faults(save), *_as_setup(save, index, outer), *_against(save, index, definitions)]
        except FindingError as error:
            findings.append(error.finding)
            continue
        findings += _gather(faults, setup.source, file)
        basic = {Trait(saved.piece.traits[-1].type) for saved in save.pieces}
        traits.update(dict.fromkeys(outer | basic, setup.source))
    return findings, dict(sorted(traits.items()))


def save_findings(save: Save, index: Index | None) -> list[Finding]:
    against = _against(save, index, _Definitions(index)) if index else ()
    return _gather([*_own_faults(save), *against], save.at, "")


# A check, and what it found; the place is filled in later.
Found = tuple[Check, Fault]
_HERE = Source("")


def _gather(faults: list[Found], at: Source, file: str) -> list[Finding]:
    by_check = defaultdict(list)
    for found, fault in faults:
        message = f"{file}: {fault.message}" if file else fault.message
        by_check[found].append(
            fault._replace(at=at, message=message, key=f"{file}:{fault.key or fault.message}")
        )
    return [finding for found, faults in by_check.items() for finding in gather(found, faults)]


def _some(names: list[str], one: str, many: str) -> str:
    """Such as: 7 pieces differ ('a', 'b', 'c', ...)."""
    distinct = list(dict.fromkeys(names))
    listed = ", ".join([f"'{name}'" for name in distinct[:3]] + ["..."] * (len(distinct) > 3))
    return f"{len(names):,} {one if len(names) == 1 else many} ({listed})"


def _own_faults(save: Save) -> Iterator[Found]:
    if END not in save.texts:
        trailing = any(text.rstrip() == END for text in save.texts)
        message = "a line break follows end_save" if trailing else "it has no end_save"
        # A bare text file is for the oldest versions, which may not have minded.
        severity: Severity | None = None if save.zipped else "warning"
        yield (
            broken_save,
            Fault(_HERE, f"{message}, so VASSAL 3.7 does not finish loading it", severity=severity),
        )
    added: set[str] = set()
    held: set[str] = set()
    ids = defaultdict(list)
    # Pieces of the module's own classes may be added by commands that are not known here.
    custom = {m[1] for c in save.all(Other) if (m := re.match(r"[^/\t]*\+/([^/]*)/", c.text))}
    for command in save.commands:
        if isinstance(command, Other) and command.problem:
            yield broken_piece, Fault(_HERE, f"a piece cannot be built: {command.problem}")
        elif isinstance(command, AddPiece | AddStack | AddDeck):
            if command.id in added and command.id != "null":
                ids["is used twice, so a piece is lost", "are used twice, so pieces are lost"].append(
                    command.id
                )
            added.add(command.id)
            for member in () if isinstance(command, AddPiece) else command.members:
                if member in held:
                    ids["is in two stacks", "are in two stacks"].append(member)
                elif member not in added and member not in custom:
                    ids[
                        "in a stack belongs to no earlier piece", "in stacks belong to no earlier piece"
                    ].append(member)
                held.add(member)
    for (one, many), listed in ids.items():
        yield broken_save, Fault(_HERE, _some(listed, f"piece id {one}", f"piece ids {many}"), key=one)


def _as_setup(save: Save, index: Index, traits: set[Trait]) -> Iterator[Found]:
    players = save.all(Player)
    if sides := sorted({p.side for p in players if p.side and p.side != "<observer>"}):
        taken = " and ".join(f"'{side}'" for side in sides)
        yield player_in_setup, Fault(_HERE, f"a player and their password are still on {taken}", key="player")
    elif any(player.password for player in players):
        yield player_in_setup, Fault(_HERE, "an observer's password is still in it", severity="note")
    roster = {"", *index.module.sides}
    personal = {trait for trait in traits if trait.owner not in roster and _is_personal(trait)}
    owned = [s.piece.name for s in save.pieces if personal and not personal.isdisjoint(s.piece.traits)]
    if owned:
        message = _some(owned, "piece belongs", "pieces belong") + " to one player's password"
        yield player_in_setup, Fault(_HERE, message, key="pieces")
    if not save.already_set_up:
        stacks = index.module.all("SetupStack")
        starting = {slot.get("gpid") for stack in stacks for slot in stack.all(*SLOTS)} - {""}
        decks = {deck.name for deck in index.module.all("DrawPile")}
        again = [saved.piece.name for saved in save.pieces if saved.piece.gpid in starting]
        again += [deck.name for deck in save.all(AddDeck) if deck.name in decks]
        if again:
            message = (
                _some(again, "at-start piece or deck", "at-start pieces or decks") + " will appear twice"
            )
            yield doubled_setup, Fault(_HERE, message, key="twice")


def _is_personal(trait: Trait) -> bool:
    return trait.flag("by_player") if trait.id == "restrict" else not trait.get("access").startswith("side")


class _Definitions:
    """What each saved piece should look like, by its gpid or, where slots have none, by its name."""

    def __init__(self, index: Index) -> None:
        self._shapes: dict[str, dict[tuple[Trait, ...], Piece]] = {}
        self.gpids = {c.get("gpid") for c in index.module.all(*SLOTS)}
        self.gpids |= {trait.get("gpid") for _, trait in index.uses(*MARKERS, base=True)}
        self._pieces: dict[str, list[Piece]] = defaultdict(list)
        for held in index.played:
            self._pieces[_key(held.gpid, held.piece)].append(held.piece)

    def instead_of(self, piece: Piece) -> Piece | None:
        """What Refresh Counters would put in its place, if that differs."""
        key = _key(piece.gpid, piece)
        # Most pieces are just as their slot has them, but for where they are.
        for defined in self._pieces.get(key, [])[:1]:
            if defined.traits[:-1] == piece.traits[:-1] and defined.traits[-1].type == piece.traits[-1].type:
                return None
        if key not in self._shapes:
            self._shapes[key] = {settled(defined): defined for defined in self._pieces.get(key, ())}
        shapes = self._shapes[key]
        return next(iter(shapes.values())) if key and shapes and settled(piece) not in shapes else None


def _key(gpid: str, piece: Piece) -> str:
    return gpid or (piece.name and f"name {piece.name}")


def _against(save: Save, index: Index, definitions: _Definitions) -> Iterator[Found]:
    if index.lacks_base:
        return
    module = index.module
    name = (module.base or module).name
    if save.metadata and save.metadata.name and save.metadata.name != name:
        yield foreign_save, Fault(_HERE, f"it was saved with the module '{save.metadata.name}'", key="name")
    known = [map.name for map in module.maps]
    for map_name, count in Counter(saved.position.map for saved in save.pieces).items():
        if map_name is not None and module.map(map_name) is None:
            message = f"there is no map '{map_name}', on which it has {count:,} piece{'s' * (count > 1)}"
            yield undefined_map, Fault(_HERE, message, key=map_name, name=map_name, known=known)
    for command in save.all(SetBoards):
        if (map := module.map(command.map)) and has_fixed_boards(map):
            for board in (board.name for board in command.boards if board.name not in map.boards):
                yield unknown_board, Fault(_HERE, no_board(map, board), name=board, known=map.boards)
    pieces = [saved.piece for saved in save.pieces]
    if orphans := [
        p.name for p in pieces if p.gpid and p.gpid not in definitions.gpids and ":" not in p.gpid
    ]:
        yield (
            orphan_piece,
            Fault(_HERE, _some(orphans, "piece has no slot", "pieces have no slot"), key="slot"),
        )
    if stale := [(piece, fresh) for piece in pieces if (fresh := definitions.instead_of(piece))]:
        message = _some([piece.name for piece, _ in stale], "piece is out of date", "pieces are out of date")
        sample = ((Piece(settled(a)), Piece(settled(b))) for a, b in stale[:: len(stale) // 30 + 1])
        changes = Counter(change for both in sample for change in piece_changes(*both))
        hint = f"since it was saved: {changes.most_common(1)[0][0]}" if changes else None
        yield stale_piece, Fault(_HERE, message, hint, key="stale")
