"""What the checks ask of a run: the problems that it met, and how far it got."""

from collections.abc import Iterator

from hexwright.findings import Source
from hexwright.findings.checks import Skip
from hexwright.vassal.engine.events import EngineRun, ProblemKind


def find_problems(run: EngineRun, kind: ProblemKind) -> Iterator[tuple[str, Source]]:
    """The text of each problem of this kind, and its place: the module, a game, or a script's line."""
    for problem in run.problems:
        if problem.kind == kind:
            yield problem.text, run.script_lines.get(problem, Source(run.file))
    for game in run.games:
        for problem in game.problems:
            if problem.kind == kind:
                yield problem.text, run.script_lines.get(problem, Source(run.file, where=game.name))


def skip_if_unfinished(run: EngineRun) -> None:
    """Raise Skip if there is something that the engine never got to look at."""
    unstarted = [game.name for game in run.games if not game.started]
    unreached = run.planned[len(run.games) :]
    if unstarted or unreached:
        raise Skip(f"not opened: {', '.join(unstarted + unreached)}")
    if not run.games or not run.done:
        raise Skip("VASSAL did not get that far")
