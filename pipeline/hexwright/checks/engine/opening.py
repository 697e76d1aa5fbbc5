"""What went wrong while VASSAL opened and drew a module."""

from collections.abc import Iterator

from hexwright.checks.engine.problems import find_problems, skip_if_unfinished
from hexwright.findings import Finding, Source
from hexwright.findings.checks import Check, Input, check
from hexwright.vassal.engine.events import EngineRun


@check("engine-error", "error", Input.ENGINE, on=EngineRun)
def engine_error(run: EngineRun, found: Check) -> Iterator[Finding]:
    """VASSAL cannot open the module or a game, or meets an error in it.

    A player would get a bug report dialog, or an empty window. The message is the engine's own;
    `hexwright check` on the module often names the cause. An error that VASSAL only writes to its log, and
    then carries on from, is a warning.

    Example:
        $ hexwright verify Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
          Coast [Board]
      -     [Hex Grid]: x0 = 40.5
      +     [Hex Grid]: x0 = 40
    """
    for reason, at in find_problems(run, "error"):
        yield found("{reason}", at, key=f"{at.where}: {reason}", reason=reason)
    for reason, at in find_problems(run, "logged"):
        key = f"{at.where}: {reason}"
        yield found("VASSAL logged: {reason}", at, severity="warning", key=key, reason=reason)
    for game in run.games:
        # None means that the run was stopped first, which is reported by itself.
        if game.started is False:
            yield found("the game does not start", Source(run.file, where=game.name), key=game.name)


@check("engine-dialog", "error", Input.ENGINE, on=EngineRun)
def engine_dialog(run: EngineRun, found: Check) -> Iterator[Finding]:
    """VASSAL stops to show a dialog other than the choice of side.

    Every player would have to get past it. It is closed unanswered, so what follows may differ from what a
    player sees. A further step of the set-up wizard, such as the choice of boards, may be meant: it is a
    warning, and gets its default answer.

    Example:
        $ hexwright verify Normandy.vmod --save june.vsav
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        == june.vsav (a saved game)
      - Saved with: Overlord
      + Saved with: Normandy
    """
    for text, at in find_problems(run, "dialog"):
        yield found("a dialog opens: {text}", at, key=f"{at.where}: {text}", text=text)
    for text, at in find_problems(run, "question"):
        key = f"{at.where}: {text}"
        yield found("the set-up wizard asks: {text}", at, severity="warning", key=key, text=text)


@check("bad-data", "error", Input.ENGINE, on=EngineRun)
def bad_data(run: EngineRun, found: Check) -> Iterator[Finding]:
    """VASSAL reports Bad Data in the module.

    Players see this in the chat window: a missing image, an expression that fails, a map that does not
    exist. The engine reports each cause once, so it is listed only where it was first met.

    Example:
        $ hexwright verify Normandy.vmod
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
        Guards [Single Piece]
      -   Basic Piece: image = gaurds.png
      +   Basic Piece: image = guards.png
        images/guards.png
    """
    for reason, at in find_problems(run, "bad-data"):
        yield found("Bad Data: {reason}", at, key=reason, reason=reason)
    skip_if_unfinished(run)


@check("engine-timeout", "error", Input.ENGINE, on=EngineRun)
def engine_timeout(run: EngineRun, found: Check) -> Iterator[Finding]:
    """VASSAL did not finish opening the module or a game in the time allowed.

    It may be caught in a loop, or asking the same question for ever. A very large module on a slow machine
    may just need longer.

    Example:
      - $ hexwright verify Normandy.vmod --timeout 1
      + $ hexwright verify Normandy.vmod --timeout 300
        == Normandy.vmod (in VASSAL's editor)
        Main Map [Map Window]
    """
    for reason, at in find_problems(run, "timeout"):
        yield found("{reason}", at, hint="--timeout allows longer", key=str(at.where), reason=reason)
