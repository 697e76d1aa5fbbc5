"""Keys that a piece sends to itself, and that none of its own traits answers to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hexwright.checks.modules.causes import Causes
from hexwright.checks.modules.certainty import skip_unless_all_read
from hexwright.findings import Finding
from hexwright.findings.checks import Check, Input, check
from hexwright.modules.index import LikePieces, ModuleParts
from hexwright.modules.piece_keys import list_answered_keys, list_keys_sent_to_self, list_restricted_keys
from hexwright.vassal.keys import describe_key, key_name
from hexwright.vassal.traits import Trait


class _Listener(NamedTuple):
    """Pieces that behave alike, and the traits that answer to each key."""

    pieces: LikePieces
    answering: dict[str, list[Trait]]


@check("unanswered-key", "warning", Input.MODULE, on=ModuleParts)
def unanswered_key(parts: ModuleParts, found: Check) -> Iterator[Finding]:
    """A piece's command sends a key that no trait of that piece answers to.

    A Trigger Action or an Action Button sends its keys to its own piece only, so it does not help that
    another piece knows the key. Add the missing trait or prototype, or use a Global Key Command. It is a
    warning where a menu command then does nothing at all, and a note where only a step of it is lost.

    Example:
        $ hexwright check Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Militia [Single Piece]
          Delete: key = eliminate
        Guards [Single Piece]
          Trigger Action: menu text = Surrender, key = Ctrl+S, send keys = eliminate
      +   Delete: key = eliminate
    """
    skip_unless_all_read(parts)
    listeners = list(filter(None, map(_listen, parts.like_pieces)))
    # A prototype often sends a key that only some of its pieces are meant to answer.
    delivered: set[tuple[str, str]] = set()
    for listener in listeners:
        for trait in listener.pieces.piece.traits:
            sent = list_keys_sent_to_self(trait.type)
            delivered.update((trait.type, key) for key in sent if key in listener.answering)
    known_anywhere = {key for listener in listeners for key in listener.answering}
    causes = Causes(found)
    for listener in listeners:
        for trait in listener.pieces.piece.traits:
            sent = list_keys_sent_to_self(trait.type)
            lost = [key for key in sent if key not in listener.answering]
            if lost and len(lost) == len(sent) and _is_dead_command(trait, listener):
                _add_dead_command(trait, lost, listener, causes)
                continue
            for key in lost:
                # `unhandled-key` reports a named key that nothing at all answers to.
                if (trait.type, key) not in delivered and (key in known_anywhere or not key_name(key)):
                    _add_lost_step(key, listener, causes)
    yield from causes.make_findings()


def _listen(pieces: LikePieces) -> _Listener | None:
    """What the pieces answer to; None if one of their traits may answer to anything."""
    answering = defaultdict(list)
    for trait in pieces.piece.traits:
        keys = list_answered_keys(trait.type)
        if keys is None:
            return None
        for key in keys:
            answering[key].append(trait)
    return _Listener(pieces, dict(answering))


def _is_dead_command(trait: Trait, listener: _Listener) -> bool:
    """Whether a trigger whose keys are all lost is always in the menu, and is all that its command does."""
    if trait.id != "macro" or not trait.menu() or trait.get("filter").strip("{} "):
        return False
    [(_text, key)] = trait.menu()
    if key in list_restricted_keys(listener.pieces.piece.traits):
        return False
    return listener.answering[key] == [trait]


def _add_dead_command(trait: Trait, lost: list[str], listener: _Listener, causes: Causes) -> None:
    causes.add(
        "'{command}' does nothing: it sends {keys: and }, which no trait of this piece answers to",
        listener.pieces.components,
        command=trait.get("text"),
        keys=tuple(map(describe_key, lost)),
    )


def _add_lost_step(key: str, listener: _Listener, causes: Causes) -> None:
    causes.add(
        "this piece sends itself {keystroke}, which none of its traits answers to",
        listener.pieces.components,
        severity="note",
        keystroke=describe_key(key),
    )
