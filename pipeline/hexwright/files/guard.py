"""What becomes of a file that lies where an output is to go."""

from collections.abc import Callable, Collection, Iterable
from enum import Enum, auto
from functools import partial
from os.path import samestat
from pathlib import Path
from typing import NamedTuple

from hexwright.files.ledger import is_as_written
from hexwright.findings import CallError


class Verdict(Enum):
    REPLACE = auto()  # it is an earlier output
    SET_ASIDE = auto()  # it may be one, so a script must go on, and it may not be, so a copy is kept
    REFUSE = auto()  # it is surely something else


class OutputKind(NamedTuple):
    """One thing that commands write. `judge` is given the content of a file that the ledger does not know."""

    name: str  # as in "report.html is not NAME"
    judge: Callable[[bytes], Verdict] = lambda _: Verdict.SET_ASIDE


class Guard(NamedTuple):
    """How an output treats a file in its way. By default, any but its own earlier self is set aside."""

    sources: Collection[Path] = ()  # never replaced, even with `force`
    kind: OutputKind = OutputKind("an output")
    needs_force: bool = False  # for files that the user goes on to edit: any that is there is refused
    force: bool = False  # replace without a copy


PLAIN_GUARD = Guard()
# For a caller that has read the old file, and knows that the new one lacks none of its work.
ALREADY_JUDGED = Guard(force=True)


def protect(paths: Iterable[Path], guard: Guard) -> set[Path]:
    """Give those of the paths whose files must be set aside. Raises CallError if one may not be replaced."""
    taken = list(filter(_is_taken, paths))
    sources = [source.stat() for source in guard.sources if source.exists()] if taken else []
    for path in taken:
        if any(map(partial(samestat, path.stat()), sources)):
            raise CallError(f"{path} is one of the sources, and would be lost; write somewhere else")
    if guard.force or not taken:
        return set()
    if guard.needs_force:
        first, *others = taken
        more = f", as do {len(others)} more" if others else ""
        raise CallError(f"{first} exists{more}; write somewhere else, or add --force")
    doubtful = set()
    for path in taken:
        verdict = _judge(path, guard.kind)
        if verdict is Verdict.REFUSE:
            raise CallError(f"{path} is not {guard.kind.name}, and would be lost; write somewhere else")
        if verdict is Verdict.SET_ASIDE:
            doubtful.add(path)
    return doubtful


def _judge(path: Path, kind: OutputKind) -> Verdict:
    if is_as_written(path, kind.name):
        return Verdict.REPLACE
    content = path.read_bytes()
    return kind.judge(content) if content.strip() else Verdict.REPLACE


def _is_taken(path: Path) -> bool:
    """Whether a file is there. Raises CallError for a folder or a device, which a file would replace."""
    if path.is_dir():
        raise CallError(f"{path} is a folder; name a file to write")
    if path.exists() and not path.is_file():
        raise CallError(f"{path} is a device; name a file to write")
    return path.exists()
