"""What Refresh Counters would do to the pieces of each game.

That is VASSAL's command that updates a game's pieces from the module's present definitions.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher

from hexwright.checks.engine.problems import find_problems, skip_if_unfinished
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.findings.wording import cut_to_length
from hexwright.modules.diff.differences import count_shared_start
from hexwright.vassal.engine.events import EnginePiece, EngineRun, EngineTrait

# These keep a message to a few lines: how many changes it lists, and how much of a trait's text it shows.
_MOST_CHANGES = 4
_LONGEST_TEXT = 50
# Where two texts begin alike for longer than this, they are shown from a little before they differ.
_LONGEST_SHARED_START = 25
_CONTEXT = 15
# The state of these traits links a piece to others. Refresh Counters joins them again after rebuilding all.
_LINKING_TRAITS = ("mat", "matPiece", "attach")


@check("refresh-refused", "error", Input.ENGINE, on=EngineRun)
def refresh_refused(run: EngineRun, found: Check) -> Iterator[Finding]:
    """Refresh Counters will not run, because a piece id is blank or repeated.

    No game in progress can then be brought up to date. Opening the module in VASSAL's editor and saving it
    gives such pieces new ids.

    Example:
        $ hexwright verify Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        Guards [Single Piece]: gpid = 1
      - Militia [Single Piece]: gpid = 1
      + Militia [Single Piece]: gpid = 2
    """
    for piece, at in find_problems(run, "gpid"):
        yield found(
            "Refresh Counters will not run: the id of {piece} is blank or repeated",
            at,
            key=piece,
            piece=piece,
        )


@check("refresh-unmatched", "warning", Input.ENGINE, on=EngineRun)
def refresh_unmatched(run: EngineRun, found: Check) -> Iterator[Finding]:
    """A piece in a game has an id that no piece of the module has.

    Refresh Counters leaves it as it is, so it never gets the module's corrections. Its definition was
    deleted, or made again under a new id.

    Example:
        $ hexwright verify Normandy.vmod --save june.vsav
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
      - Guards [Single Piece]: gpid = 8
      + Guards [Single Piece]: gpid = 1
        == june.vsav (a saved game)
        Guards [Single Piece]: gpid = 1, map = Main Map
    """
    for game in run.games:
        for piece in game.unmatched:
            yield found(
                "'{piece}' at {place} has the id '{gpid}', which the module does not define",
                Source(run.file, where=game.name),
                key=_make_key(game.name, piece),
                piece=piece.name,
                place=_name_place(piece),
                gpid=piece.gpid or "",
            )
    _skip_if_not_refreshed(run)


@check("refresh-changes", "warning", Input.ENGINE, on=EngineRun)
def refresh_changes(run: EngineRun, found: Check) -> Iterator[Finding]:
    """Refresh Counters would change a piece.

    In a set-up, the piece differs from its definition, so it behaves unlike one from the palette: refresh
    the predefined set-ups in VASSAL's editor, or build the module again. In a game saved with an older
    version, check that each change is one that you meant, and that no state is lost.

    Example:
        $ hexwright verify Normandy.vmod --save june.vsav
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        Guards [Single Piece]: gpid = 1
          Marker: Strength = 4
        == june.vsav (a saved game)
        Guards [Single Piece]: gpid = 1, map = Main Map
      -   Marker: Strength = 3
      +   Marker: Strength = 4
    """
    for game in run.games:
        for piece, before, after in game.refreshed:
            changes = list(_describe_changes(before, after))
            if not changes:
                continue
            yield found(
                "Refresh Counters would change '{piece}' at {place}: {summary}",
                Source(run.file, where=game.name),
                key=_make_key(game.name, piece),
                piece=piece.name,
                place=_name_place(piece),
                summary=_summarize(changes),
                changes=changes,
            )
    _skip_if_not_refreshed(run)


def _skip_if_not_refreshed(run: EngineRun) -> None:
    """Raise Skip if Refresh Counters refused to run, or the engine did not reach every game.

    A run of a script never means to refresh.
    """
    if run.steps:
        return
    if any(find_problems(run, "gpid")):
        raise Skip("Refresh Counters will not run")
    skip_if_unfinished(run)


def _make_key(game: str, piece: EnginePiece) -> str:
    return f"{game}: '{piece.name}' at {_name_place(piece)}"


def _name_place(piece: EnginePiece) -> str | None:
    return piece.deck or piece.location or piece.map


def _summarize(changes: list[str]) -> str:
    shown = changes[:_MOST_CHANGES]
    if len(changes) > _MOST_CHANGES:
        shown.append(f"and {len(changes) - _MOST_CHANGES} more")
    return "; ".join(shown)


def _describe_changes(before: list[EngineTrait], after: list[EngineTrait]) -> Iterator[str]:
    """Each trait that is added, removed, redefined or put in another state, in words."""
    old_types, new_types = [trait.type for trait in before], [trait.type for trait in after]
    matcher = SequenceMatcher(None, old_types, new_types, autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from _compare_stretches(before[old_start:old_end], after[new_start:new_end])


def _compare_stretches(before: list[EngineTrait], after: list[EngineTrait]) -> Iterator[str]:
    """The changes in one stretch of traits, where an old and a new trait of one kind are the same trait."""
    unpaired = list(after)
    for old in before:
        id = _read_id(old)
        new = next((trait for trait in unpaired if _read_id(trait) == id), None)
        if new is None:
            yield f"removes '{_shorten(old.type)}'"
            continue
        unpaired.remove(new)
        if old.type != new.type:
            yield f"redefines {id}, {_contrast(old.type, new.type)}"
        if old.state != new.state and id not in _LINKING_TRAITS:
            yield f"sets the state of '{_shorten(new.type)}' {_contrast(old.state, new.state)}"
    for added in unpaired:
        yield f"adds '{_shorten(added.type)}'"


def _read_id(trait: EngineTrait) -> str:
    id, _, _ = trait.type.partition(";")
    return id


def _contrast(old: str, new: str) -> str:
    """Both texts, from near the first character that differs."""
    shared = count_shared_start(old, new)
    if shared <= _LONGEST_SHARED_START:
        return f"from '{_shorten(old)}' to '{_shorten(new)}'"
    start = shared - _CONTEXT
    return f"from '…{_shorten(old[start:])}' to '…{_shorten(new[start:])}'"


def _shorten(text: str) -> str:
    return cut_to_length(text, _LONGEST_TEXT)
