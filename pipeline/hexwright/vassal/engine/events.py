"""What the driver saw, read from its lines of JSON."""

import html
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hexwright.findings import CallError, Source
from hexwright.findings.hints import did_you_mean
from hexwright.vassal.engine.script import ScriptStep

ProblemKind = Literal["error", "logged", "bad-data", "dialog", "question", "gpid", "timeout"]
# A tag, or a part of a page that is never shown.
_MARKUP = re.compile(r"<(?P<hidden>head|style)>.*?</(?P=hidden)>|<[^>]*>", re.DOTALL)


class Problem(NamedTuple):
    kind: ProblemKind
    text: str


class EnginePiece(NamedTuple):
    name: str
    gpid: str | None
    unit: str | None
    map: str | None
    x: int
    y: int
    location: str | None
    deck: str | None


class EngineTrait(NamedTuple):
    type: str
    state: str


class RefreshedPiece(NamedTuple):
    """A piece's traits, outermost first, before and after Refresh Counters."""

    piece: EnginePiece
    before: list[EngineTrait]
    after: list[EngineTrait]


@dataclass
class StepOutcome:
    """What came of one step of a script."""

    step: ScriptStep
    unknown: tuple[str, str, list[str | None]] | None = None  # a kind of thing, its name, and those there are
    refusal: str | None = None
    holds: bool | None = None  # whether an expectation does, leaving its `no` aside
    seen: list[str] = field(default_factory=list)


@dataclass
class OpenedGame:
    """One set-up or save, as the engine held it."""

    name: str
    started: bool | None = None  # None if the run was stopped before that was known
    problems: list[Problem] = field(default_factory=list)
    pieces: list[EnginePiece] = field(default_factory=list)
    refreshed: list[RefreshedPiece] = field(default_factory=list)
    # The pieces for which Refresh Counters finds no slot.
    unmatched: list[EnginePiece] = field(default_factory=list)


@dataclass
class EngineRun:
    """One run of the engine. Its own `problems` came before any game was opened."""

    file: str
    engine: str | None = None  # its version, once it has started
    done: bool = False
    planned: list[str] = field(default_factory=list)  # the names of the games that it meant to open
    problems: list[Problem] = field(default_factory=list)
    games: list[OpenedGame] = field(default_factory=list)
    told: dict[str, Any] = field(default_factory=dict)  # what the task passed back, by name
    steps: Sequence[ScriptStep] = ()  # of the scripts, if it ran any
    outcomes: list[StepOutcome] = field(default_factory=list)  # of the steps that were reached
    script_lines: dict[Problem, Source] = field(default_factory=dict)  # where a step first met each problem

    @property
    def last_game(self) -> OpenedGame:
        return self.games[-1]

    def note(self, kind: ProblemKind, text: str) -> None:
        """Add a problem, once, to whatever was opened last."""
        problems = self.last_game.problems if self.games else self.problems
        problem = Problem(kind, " ".join(text.split()))
        if problem not in problems:
            problems.append(problem)
        if self.outcomes:
            self.script_lines.setdefault(problem, self.outcomes[-1].step.at)


def read_events(lines: Iterable[str], file: str, steps: Sequence[ScriptStep] = ()) -> EngineRun:
    """The run that the lines tell of. Each is a list, whose first item says what kind of event it is."""
    run = EngineRun(file, steps=steps)
    for line in lines:
        if not line.endswith("\n"):
            continue  # An engine that is stopped may leave half a line.
        event = json.loads(line)
        match event:
            case ["started" | "piece" | "unmatched" | "refreshed", *_]:
                _record_in_game(run.last_game, event)
            case ["unknown" | "problem" | "dialog" | "log", *_]:
                _record_trouble(run, event)
            case ["step", number]:
                run.outcomes.append(StepOutcome(steps[number]))
            case ["lacking" | "refused" | "judged", *_]:
                _record_outcome(run.outcomes[-1], event)
            case _:
                _record_progress(run, event)
    return run


def _record_progress(run: EngineRun, event: list[Any]) -> None:
    match event:
        case ["engine", version]:
            run.engine = version
        case ["planned", names]:
            run.planned = names
        case ["game", name]:
            run.games.append(OpenedGame(name))
        case ["told", name, value]:
            run.told[name] = value
        case ["done"]:
            run.done = True


def _record_in_game(game: OpenedGame, event: list[Any]) -> None:
    match event:
        case ["started", started]:
            game.started = started
        case ["piece", *values]:
            game.pieces.append(EnginePiece(*values))
        case ["unmatched", index]:
            game.unmatched.append(game.pieces[index])
        case ["refreshed", index, before, after]:
            game.refreshed.append(
                RefreshedPiece(game.pieces[index], _read_traits(before), _read_traits(after))
            )


def _record_outcome(outcome: StepOutcome, event: list[Any]) -> None:
    match event:
        case ["lacking", what, name, known]:
            outcome.unknown = (what, name, known)
        case ["refused", reason]:
            outcome.refusal = reason
        case ["judged", holds, seen]:
            outcome.holds, outcome.seen = holds, seen


def _record_trouble(run: EngineRun, event: list[Any]) -> None:
    """Note in the run the problem that an event shows. Raises CallError for a name that the module lacks."""
    match event:
        case ["unknown", what, name, known]:
            raise CallError(_describe_unknown(run.file, what, name, known))
        case ["problem", kind, text]:
            run.note(kind, text)
        case ["dialog", labels]:
            texts = dict.fromkeys(map(_strip_html, labels))
            run.note("dialog", " / ".join(filter(None, texts)))
        case ["log", level, logger, message, cause]:
            if kind := _classify_log_entry(level, logger, cause):
                parts = [(message or "").strip(), cause]
                run.note(kind, ": ".join(filter(None, parts)))


def _read_traits(pairs: list[list[Any]]) -> list[EngineTrait]:
    return [EngineTrait(type, state or "") for type, state in pairs]


def _describe_unknown(file: str, what: str, name: str, known: list[str | None]) -> str:
    problem = f"{file} has no {what} '{name}'"
    if hint := did_you_mean(name, filter(None, known)):
        return f"{problem}; {hint}"
    return problem


def _classify_log_entry(level: str, logger: str, cause: str) -> ProblemKind | None:
    """The kind of problem that an entry of the engine's log shows, if any."""
    if logger == "bug":
        return "error"
    if level == "WARN" and logger == "VASSAL.tools.ErrorDialog":
        return "bad-data"
    if level == "ERROR" and "UnknownHostException" not in cause:  # That no host can be found is our doing.
        return "logged"
    return None


def _strip_html(label: str) -> str:
    """A label of a dialog as one line of plain text."""
    if label.lstrip().lower().startswith("<html"):
        label = html.unescape(_MARKUP.sub(" ", label))
    return " ".join(label.split())
