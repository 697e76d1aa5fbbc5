"""Writing files past their guard, so that a crash leaves the old one or the new one, never half of either."""

import filecmp
import itertools
import logging
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from hexwright.files.guard import PLAIN_GUARD, Guard, protect
from hexwright.files.ledger import note_written
from hexwright.files.locks import FileInUseError

# A draft is named `.NAME.TOKEN.part`, with a random token so that two runs cannot share one.
_TOKEN_DIGITS = 8
_DRAFTS = f".*.{'[0-9a-f]' * _TOKEN_DIGITS}.part"
# No run takes an hour, so a draft of that age is no running one's.
_SECONDS_UNTIL_STALE = 3600


@contextmanager
def replacing(path: Path, guard: Guard = PLAIN_GUARD) -> Iterator[Path]:
    """Give a draft path to write to, and move it over `path` if the block ends well."""
    is_doubtful = bool(protect([path], guard))
    with _drafting(path, guard, is_doubtful) as draft:
        yield draft


def write_file(path: Path, content: bytes | str, guard: Guard = PLAIN_GUARD) -> None:
    """Write a whole file. Text is written as UTF-8 with its own line ends, on every platform."""
    write_outputs({path: content}, guard)


def write_outputs(files: Mapping[Path, bytes | str], guard: Guard = PLAIN_GUARD) -> None:
    """Write all the files, or none if the guard refuses one. All are whole before any replaces an old one."""
    doubtful = protect(files, guard)
    with ExitStack() as drafts:
        # The last draft to be opened is the first to be moved into place.
        for path, content in reversed(list(files.items())):
            draft = drafts.enter_context(_drafting(path, guard, path in doubtful))
            draft.write_bytes(_encode(content))


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> None:
    """Write files by their names in a folder, or none if one is there and there is no `force`."""
    guard = Guard(needs_force=True, force=force)
    write_outputs({folder / name: content for name, content in files.items()}, guard)


def replace_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Swap in these files for a folder that the caller has judged. Hidden files, such as .git, are kept."""
    new = _name_draft(folder)
    old = new.with_suffix(".old")
    try:
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        try:
            with suppress(FileNotFoundError):
                folder.rename(old)
        except PermissionError:
            raise FileInUseError(folder) from None
        new.rename(folder)
        for hidden in old.glob(".*"):
            hidden.rename(folder / hidden.name)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(new, ignore_errors=True)


def remove_file(folder: Path, name: str) -> None:
    """Remove a file that the caller has judged, and the folders within `folder` that this leaves empty."""
    (folder / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def set_aside(path: Path) -> Path:
    """Copy a file to NAME-before-1.EXT or the next free number, unless a copy is there, and give that."""
    numbers = itertools.count(1)
    while (copy := path.with_stem(f"{path.stem}-before-{next(numbers)}")).exists() or copy.is_symlink():
        if copy.is_file() and filecmp.cmp(path, copy, shallow=False):
            return copy
    with _drafting(copy, Guard(force=True), is_doubtful=False) as draft:
        shutil.copy2(path, draft)
    return copy


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts that a killed run left behind."""
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime <= _SECONDS_UNTIL_STALE:
                continue
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()


@contextmanager
def _drafting(path: Path, guard: Guard, is_doubtful: bool) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _name_draft(path)
    try:
        yield draft
        if is_doubtful and path.read_bytes() != draft.read_bytes():
            notice = "Kept the former %s as %s, since it may hold your own work."
            logging.getLogger(__name__).warning(notice, path, set_aside(path).name)
        _move_into_place(draft, path)
    except OSError as error:
        # The user knows nothing of the draft.
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
    if not (guard.force or guard.needs_force):
        note_written(path, guard.kind.name)


def _move_into_place(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:
        # The draft could be written beside it, so the folder is not to blame.
        raise FileInUseError(path) from None


def _name_draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(_TOKEN_DIGITS // 2)}.part")


def _encode(content: bytes | str) -> bytes:
    """Text as UTF-8. A file's name that is not UTF-8 may be part of it, and gets a `?` for each odd byte."""
    return content.encode("utf-8", "replace") if isinstance(content, str) else content
