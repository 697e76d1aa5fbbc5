"""What Refresh Counters would do to the pieces of each game."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from hexwright.checks.engine.opening import problems, skip_if_unfinished
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.vassal.engine.events import Piece, Run, Trait

_MOST_SHOWN = 4


@check("refresh-refused", "error", Input.ENGINE, on=Run)
def refresh_refused(run: Run, found: Check) -> Iterator[Finding]:
    """Refresh Counters will not run, because a piece id is blank or repeated.

    No game in progress can then be brought up to date. Opening the module in VASSAL's editor and saving it
    gives such pieces new ids."""
    for text, at in problems(run, "gpid"):
        yield found(f"Refresh Counters will not run: the id of {text} is blank or repeated", at, key=text)


@check("refresh-unmatched", "warning", Input.ENGINE, on=Run)
def refresh_unmatched(run: Run, found: Check) -> Iterator[Finding]:
    """A piece in a game has an id that no piece of the module has.

    Refresh Counters leaves it as it is, so it never gets the module's corrections. Its definition was
    deleted, or made again under a new id."""
    for game in run.games:
        for piece in game.unmatched:
            message = f"{_named(piece)} has the id '{piece.gpid or ''}', which the module does not define"
            yield found(message, Source(run.file, where=game.name), key=f"{game.name}: {_named(piece)}")
    _skip_if_not_refreshed(run)


@check("refresh-changes", "warning", Input.ENGINE, on=Run)
def refresh_changes(run: Run, found: Check) -> Iterator[Finding]:
    """Refresh Counters would change a piece.

    In a set-up, the piece differs from its definition, so it behaves unlike one from the palette: refresh
    the predefined set-ups in VASSAL's editor, or build the module again. In a game saved with an older
    version, check that each change is one that you meant, and that no state is lost."""
    for game in run.games:
        for piece, before, after in game.refreshed:
            changes = list(_changes(before, after))
            if len(changes) > _MOST_SHOWN:
                changes[_MOST_SHOWN:] = [f"and {len(changes) - _MOST_SHOWN} more"]
            message = f"Refresh Counters would change {_named(piece)}: {'; '.join(changes)}"
            yield found(message, Source(run.file, where=game.name), key=f"{game.name}: {_named(piece)}")
    _skip_if_not_refreshed(run)


def _skip_if_not_refreshed(run: Run) -> None:
    if any(problems(run, "gpid")):
        raise Skip("Refresh Counters will not run")
    skip_if_unfinished(run)


def _named(piece: Piece) -> str:
    return f"'{piece.name}' at {piece.deck or piece.location or piece.map}"


def _changes(before: list[Trait], after: list[Trait]) -> Iterator[str]:
    matcher = SequenceMatcher(None, [t.type for t in before], [t.type for t in after], autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        added = after[new_start:new_end]
        for old in before[old_start:old_end]:
            new = next((trait for trait in added if _kind(trait) == _kind(old)), None)
            if new is None:
                yield f"removes '{_short(old.type)}'"
                continue
            added.remove(new)
            if old.type != new.type:
                yield f"redefines {_kind(old)}, {_difference(old.type, new.type)}"
            if old.state != new.state:
                yield f"sets the state of '{_short(new.type)}' {_difference(old.state, new.state)}"
        yield from (f"adds '{_short(trait.type)}'" for trait in added)


def _kind(trait: Trait) -> str:
    return trait.type.partition(";")[0]


def _difference(old: str, new: str) -> str:
    """Both texts, from a little before the first character that differs."""
    same = next(
        (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new))
    )
    start = same - 15 if same > 25 else 0
    cut = "…" if start else ""
    return f"from '{cut}{_short(old[start:])}' to '{cut}{_short(new[start:])}'"


def _short(text: str) -> str:
    return text if len(text) <= 50 else f"{text[:49]}…"
