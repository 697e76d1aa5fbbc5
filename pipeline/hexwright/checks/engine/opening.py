"""What went wrong while VASSAL opened and drew a module."""

from collections.abc import Iterator

from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, Skip, check
from hexwright.vassal.engine.events import ProblemKind, Run


def problems(run: Run, kind: ProblemKind) -> Iterator[tuple[str, Source]]:
    yield from ((p.text, Source(run.file)) for p in run.problems if p.kind == kind)
    for game in run.games:
        yield from ((p.text, Source(run.file, where=game.name)) for p in game.problems if p.kind == kind)


def skip_if_unfinished(run: Run) -> None:
    """Say what the engine never got to look at."""
    unseen = [game.name for game in run.games if not game.started] + run.planned[len(run.games) :]
    if unseen:
        raise Skip(f"not opened: {', '.join(unseen)}")
    if not run.games or not run.done:
        raise Skip("VASSAL did not get that far")


@check("engine-error", "error", Input.ENGINE, on=Run)
def engine_error(run: Run, found: Check) -> Iterator[Finding]:
    """VASSAL cannot open the module or a game, or meets an error in it.

    A player would get a bug report dialog, or an empty window. The message is the engine's own;
    `hexwright check` on the module often names the cause. An error that VASSAL only writes to its log, and
    then carries on from, is a warning."""
    for text, at in problems(run, "error"):
        yield found(text, at, key=f"{at.where}: {text}")
    for text, at in problems(run, "logged"):
        yield found(f"VASSAL logged: {text}", at, severity="warning", key=f"{at.where}: {text}")
    for game in run.games:
        if game.started is False:
            yield found("the game does not start", Source(run.file, where=game.name), key=game.name)


@check("engine-dialog", "error", Input.ENGINE, on=Run)
def engine_dialog(run: Run, found: Check) -> Iterator[Finding]:
    """VASSAL stops to show a dialog other than the choice of side.

    Every player would have to get past it. It is closed unanswered, so what follows may differ from what a
    player sees. A further step of the set-up wizard, such as the choice of boards, may be meant: it is a
    warning, and gets its default answer."""
    for text, at in problems(run, "dialog"):
        yield found(f"a dialog opens: {text}", at, key=f"{at.where}: {text}")
    for text, at in problems(run, "question"):
        yield found(f"the set-up wizard asks: {text}", at, severity="warning", key=f"{at.where}: {text}")


@check("bad-data", "error", Input.ENGINE, on=Run)
def bad_data(run: Run, found: Check) -> Iterator[Finding]:
    """VASSAL reports Bad Data in the module.

    Players see this in the chat window: a missing image, an expression that fails, a map that does not
    exist. The engine reports each cause once, so it is listed only where it was first met."""
    for text, at in problems(run, "bad-data"):
        yield found(f"Bad Data: {text}", at, key=text)
    skip_if_unfinished(run)


@check("engine-timeout", "error", Input.ENGINE, on=Run)
def engine_timeout(run: Run, found: Check) -> Iterator[Finding]:
    """VASSAL did not finish opening the module or a game in the time allowed.

    It may be caught in a loop, or asking the same question for ever. A very large module on a slow machine
    may just need longer."""
    for text, at in problems(run, "timeout"):
        yield found(text, at, hint="--timeout allows longer", key=str(at.where))
