"""What the driver saw, read from its lines of JSON."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hexwright.findings import CallError
from hexwright.findings.hints import did_you_mean

ProblemKind = Literal["error", "logged", "bad-data", "dialog", "question", "gpid", "timeout"]
_TAG = re.compile(r"<(head|style)>.*?</\1>|<[^>]*>", re.DOTALL)


class Problem(NamedTuple):
    kind: ProblemKind
    text: str


class Piece(NamedTuple):
    name: str
    gpid: str | None
    unit: str | None
    map: str | None
    x: int
    y: int
    location: str | None
    deck: str | None


class Trait(NamedTuple):
    type: str
    state: str


class Refreshed(NamedTuple):
    """A piece's traits, outermost first, either side of Refresh Counters."""

    piece: Piece
    before: list[Trait]
    after: list[Trait]


@dataclass
class OpenedGame:
    """One set-up or save, as the engine held it."""

    name: str
    started: bool | None = None
    problems: list[Problem] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    refreshed: list[Refreshed] = field(default_factory=list)
    unmatched: list[Piece] = field(default_factory=list)


@dataclass
class Run:
    """One run of the engine. Its own `problems` came before any game was opened."""

    file: str
    engine: str | None = None
    done: bool = False
    planned: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    games: list[OpenedGame] = field(default_factory=list)
    told: dict[str, Any] = field(default_factory=dict)

    def note(self, kind: ProblemKind, text: str) -> None:
        """Add a problem, once, to whatever was opened last."""
        problems = self.games[-1].problems if self.games else self.problems
        if (problem := Problem(kind, " ".join(text.split()))) not in problems:
            problems.append(problem)


def read_events(lines: Iterable[str], file: str) -> Run:
    run = Run(file)
    for line in lines:
        # An engine that is stopped may leave half a line.
        if line.endswith("\n"):
            _apply(run, json.loads(line))
    return run


def _apply(run: Run, event: list[Any]) -> None:
    match event:
        case ["engine", version]:
            run.engine = version
        case ["unknown", what, name, known]:
            hint = did_you_mean(name, [k for k in known if k])
            raise CallError(f"{run.file} has no {what} '{name}'" + (f"; {hint}" if hint else ""))
        case ["planned", names]:
            run.planned = names
        case ["game", name]:
            run.games.append(OpenedGame(name))
        case ["started", started]:
            run.games[-1].started = started
        case ["piece", *values]:
            run.games[-1].pieces.append(Piece(*values))
        case ["unmatched", index]:
            run.games[-1].unmatched.append(run.games[-1].pieces[index])
        case ["refreshed", index, *sides]:
            before, after = ([Trait(kind, state or "") for kind, state in side] for side in sides)
            run.games[-1].refreshed.append(Refreshed(run.games[-1].pieces[index], before, after))
        case ["problem", kind, text]:
            run.note(kind, text)
        case ["dialog", words]:
            run.note("dialog", " / ".join(dict.fromkeys(filter(None, map(_plain, words)))))
        case ["log", level, logger, message, cause]:
            if kind := _logged_kind(level, logger, cause):
                run.note(kind, ": ".join(filter(None, [(message or "").strip(), cause])))
        case ["told", name, value]:
            run.told[name] = value
        case ["done"]:
            run.done = True


def _logged_kind(level: str, logger: str, cause: str) -> ProblemKind | None:
    if logger == "bug":
        return "error"
    if level == "WARN" and logger == "VASSAL.tools.ErrorDialog":
        return "bad-data"
    # That no host can be found is our doing.
    return "logged" if level == "ERROR" and "UnknownHostException" not in cause else None


def _plain(label: str) -> str:
    is_html = label.lstrip().lower().startswith("<html")
    return " ".join((html.unescape(_TAG.sub(" ", label)) if is_html else label).split())
