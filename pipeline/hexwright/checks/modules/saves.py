"""Saved games that are damaged, or that no longer agree with their module."""

import enum
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from hexwright.checks.modules.mendable import BY_COMMAND
from hexwright.checks.modules.save_subject import SaveCauses, SaveUnderCheck, list_examples
from hexwright.findings import Finding, Severity
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.diff.pieces import compare_pieces, strip_play_state
from hexwright.modules.piece_origins import PieceOrigins
from hexwright.vassal.commands import END, AddDeck, AddPiece, AddStack, OtherCommand
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Piece
from hexwright.vassal.saves import Save

# A command of the module's own classes that seems to add a piece, as it holds +/id/.
_CUSTOM_ADDITION = re.compile(r"[^/\t]*\+/(?P<id>[^/]*)/")
# Comparing pieces is slow, and about this many are enough to find the commonest change.
_STALE_SAMPLE = 30


class _IdMistake(enum.Enum):
    """What can be wrong with a piece's id. The values are the findings' keys, so they cannot change."""

    REUSED = "is used twice, so a piece is lost"
    IN_TWO_STACKS = "is in two stacks"
    UNKNOWN = "in a stack belongs to no earlier piece"


@check("broken-save", "error", Input.SAVE, on=SaveUnderCheck)
def broken_save(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """A save does not end as it should, or its stacks and piece ids do not agree.

    VASSAL says little or nothing: it cancels the load, or drops pieces. A stack must come after its members,
    each piece needs its own id, and nothing may follow `end_save`, not even a line break.

    Example:
        $ hexwright check june.vsav
        == june.vsav (the commands of a saved game)
        begin_save
        +/101/piece;;;;Guards/Main Map;40;40
      - +/101/piece;;;;Militia/Main Map;100;75
      + +/102/piece;;;;Militia/Main Map;100;75
        end_save
    """
    causes = SaveCauses(found, subject)
    _judge_ending(subject.save, causes)
    for mistake, ids in _find_id_mistakes(subject.save).items():
        _add_id_mistake(mistake, ids, causes)
    yield from causes.make_findings()


def _judge_ending(save: Save, causes: SaveCauses) -> None:
    """Add a cause unless the save has an `end_save` command with nothing stuck to it."""
    if END in save.texts:
        return
    # A bare text file is for the oldest versions, which may not have minded.
    severity: Severity | None = None if save.zipped else "warning"
    if any(text.rstrip() == END for text in save.texts):
        causes.add(
            "a line break follows end_save, so VASSAL 3.7 does not finish loading it",
            severity=severity,
            fix=BY_COMMAND,
        )
    else:
        causes.add("it has no end_save, so VASSAL 3.7 does not finish loading it", severity=severity)


def _find_id_mistakes(save: Save) -> dict[_IdMistake, list[str]]:
    """The ids that are reused, in two stacks, or stacked before they are added, by the mistake."""
    custom_ids = _find_custom_ids(save)
    added: set[str] = set()
    stacked: set[str] = set()
    ids = defaultdict(list)
    for command in save.commands:
        if not isinstance(command, AddPiece | AddStack | AddDeck):
            continue
        if command.id in added and command.id != "null":
            ids[_IdMistake.REUSED].append(command.id)
        added.add(command.id)
        if isinstance(command, AddPiece):
            continue
        for member in command.members:
            if member in stacked:
                ids[_IdMistake.IN_TWO_STACKS].append(member)
            elif member not in added and member not in custom_ids:
                ids[_IdMistake.UNKNOWN].append(member)
            stacked.add(member)
    return ids


def _find_custom_ids(save: Save) -> set[str]:
    """The ids of pieces that are added by commands which are not known here."""
    matches = [_CUSTOM_ADDITION.match(command.text) for command in save.all(OtherCommand)]
    return {match["id"] for match in matches if match}


def _add_id_mistake(mistake: _IdMistake, ids: list[str], causes: SaveCauses) -> None:
    key, count, examples = mistake.value, len(ids), list_examples(ids)
    if mistake is _IdMistake.REUSED:
        causes.add(
            "{count:,} piece {count:id is|ids are} used twice, "
            "so {count:a piece is|pieces are} lost ({examples})",
            key=key,
            count=count,
            examples=examples,
        )
    elif mistake is _IdMistake.IN_TWO_STACKS:
        causes.add(
            "{count:,} piece {count:id is|ids are} in two stacks ({examples})",
            key=key,
            count=count,
            examples=examples,
        )
    else:
        causes.add(
            "{count:,} piece {count:id in a stack belongs|ids in stacks belong} "
            "to no earlier piece ({examples})",
            key=key,
            count=count,
            examples=examples,
        )


@check("foreign-save", "warning", Input.SAVE, on=SaveUnderCheck)
def foreign_save(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """A set-up or save was made with a module of another name.

    VASSAL asks each player whether to load such a save anyway. Load it, and save it again. It opens a
    predefined set-up without a question, so for one of those this is only a note.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        June [Pre-defined Setup]: file = june.vsav
        == june.vsav (a saved game, added to Normandy.vmod)
      - Saved with: Normandy Playtest
      + Saved with: Normandy
    """
    module = subject.whole_module
    if module is None or subject.save.metadata is None:
        return
    saved_with = subject.save.metadata.name
    causes = SaveCauses(found, subject)
    if saved_with and saved_with != (module.base or module).name:
        severity = "note" if subject.setup_file else None
        causes.add(
            "it was saved with the module '{module}'", severity=severity, key="name", module=saved_with
        )
    yield from causes.make_findings()


@check("orphan-piece", "warning", Input.SAVE, on=SaveUnderCheck)
def orphan_piece(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """Pieces in a set-up or save come from slots that the module no longer has.

    Refresh Counters cannot update them unless it is told to match by name. They may be an extension's.
    `hexwright fix` joins each to the piece that has its name and image.

    Example:
        $ hexwright check Normandy.vmod june.vsav
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]: gpid = 1
      + Militia [Single Piece]: gpid = 2
        == june.vsav (a saved game)
        Guards [Single Piece]: gpid = 1
        Militia [Single Piece]: gpid = 2
    """
    if subject.whole_module is None or subject.current is None:
        return
    orphans = [saved.piece for saved in subject.save.pieces if subject.current.is_orphan(saved.piece)]
    causes = SaveCauses(found, subject)
    if orphans:
        causes.add(
            "{count:,} {count:piece has|pieces have} no slot ({examples})",
            fix=BY_COMMAND if all(map(_index_origins(subject.whole_module).find, orphans)) else None,
            key="slot",
            count=len(orphans),
            examples=list_examples([piece.name for piece in orphans]),
        )
    yield from causes.make_findings()


@functools.lru_cache(maxsize=1)
def _index_origins(module: Module) -> PieceOrigins:
    """The definitions that `fix` would join pieces to. All of a module's set-ups share them."""
    return PieceOrigins([module], {})


@check("stale-piece", "warning", Input.SAVE, on=SaveUnderCheck)
def stale_piece(subject: SaveUnderCheck, found: Check) -> Iterator[Finding]:
    """Pieces in a set-up or save differ from the module's present definitions.

    A save holds a full copy of each piece, so later edits of pieces and prototypes do not reach it. Use
    Tools > Refresh Predefined Setups in the editor, Refresh Counters in a game, or `hexwright fix`.

    Example:
        $ hexwright check Normandy.vmod june.vsav
        == Normandy.vmod (in VASSAL's editor)
        Guards [Single Piece]: gpid = 1
          Marker: Strength = 4
        == june.vsav (a saved game)
        Guards [Single Piece]: gpid = 1
      -   Marker: Strength = 3
      +   Marker: Strength = 4
    """
    if subject.whole_module is None or subject.current is None:
        return
    stale = []
    for saved in subject.save.pieces:
        if replacement := subject.current.find_replacement(saved.piece):
            stale.append((saved.piece, replacement))
    causes = SaveCauses(found, subject)
    if stale:
        causes.add(
            "{count:,} {count:piece is|pieces are} out of date ({examples})",
            hint=_describe_commonest_change(stale),
            key="stale",
            count=len(stale),
            examples=list_examples([piece.name for piece, _ in stale]),
        )
    yield from causes.make_findings()


def _describe_commonest_change(stale: list[tuple[Piece, Piece]]) -> str | None:
    """A hint that names the commonest difference, in a sample of saved pieces and their replacements."""
    step = len(stale) // _STALE_SAMPLE + 1
    changes: Counter[str] = Counter()
    for saved, replacement in stale[::step]:
        changes.update(compare_pieces(Piece(strip_play_state(saved)), Piece(strip_play_state(replacement))))
    if not changes:
        return None
    [(commonest, _count)] = changes.most_common(1)
    return f"since it was saved: {commonest}"
