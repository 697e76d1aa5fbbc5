"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import csv
import io
import re
import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from hexwright.findings import CallError

# A draft is named `.NAME.TOKEN.part`, with a random token so that two runs cannot share one.
_TOKEN_DIGITS = 8
_DRAFTS = f".*.{'[0-9a-f]' * _TOKEN_DIGITS}.part"
# No run takes an hour, so a draft of that age is no running one's.
_SECONDS_UNTIL_STALE = 3600

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
# Leaves room within the 260 characters of a path on Windows.
_LONGEST_NAME = 60

_FORMULA_START = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft path to write to, and move it over `path` if the block ends well."""
    protect([path])
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(_TOKEN_DIGITS // 2)}.part")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        # The user knows nothing of the draft.
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: bytes | str) -> None:
    """Write a whole file. Text is written as UTF-8 with its own line ends, on every platform."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def write_outputs(
    files: Mapping[Path, bytes | str], sources: Collection[Path] = (), force: bool = True
) -> None:
    """Write all the files, or none if `protect` refuses one."""
    protect(files, sources, force)
    for path, content in files.items():
        write_file(path, content)


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> None:
    """Write files by their names in a folder, or none if one is there and there is no `force`."""
    write_outputs({folder / name: content for name, content in files.items()}, force=force)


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


def protect(paths: Iterable[Path], sources: Collection[Path] = (), force: bool = True) -> None:
    """Raise CallError if writing would replace one of `sources` or, without `force`, any file."""
    taken = list(filter(_is_taken, paths))
    for path in taken:
        if any(map(path.samefile, sources)):
            raise CallError(f"{path} is one of the sources, and would be lost; write somewhere else")
    if taken and not force:
        first, *others = taken
        more = f", as do {len(others)} more" if others else ""
        raise CallError(f"{first} exists{more}; write somewhere else, or add --force")


def protect_other_kinds(path: Path, kind: str, mark: bytes) -> None:
    """Raise CallError if `path` holds anything but an earlier output of this kind, which is known by `mark`.

    An option that is taken for a flag gets the next argument, as in `check --html rules.html errata.html`.
    """
    if not _is_taken(path):
        return
    content = path.read_bytes()
    if content.strip() and mark not in content:
        raise CallError(f"{path} is not {kind}, and would be lost; write somewhere else")


def _is_taken(path: Path) -> bool:
    """Whether a file is there. Raises CallError for a folder or a device, which a file would replace."""
    if path.is_dir():
        raise CallError(f"{path} is a folder; name a file to write")
    if path.exists() and not path.is_file():
        raise CallError(f"{path} is a device; name a file to write")
    return path.exists()


def is_reserved(name: str) -> bool:
    """Whether Windows takes a file of this name for a device."""
    stem, _, _endings = name.partition(".")
    return bool(_WINDOWS_DEVICE.fullmatch(stem.strip()))


def make_file_name(text: str, otherwise: str = "game") -> str:
    """Text as a file name that every platform allows."""
    words = re.findall(r"[^\W_]+", text.lower())
    name = "-".join(words)[:_LONGEST_NAME].strip("-")
    if is_reserved(name):
        return f"{name}-{otherwise}"
    return name or otherwise


def encode_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV for Excel, which needs a byte order mark to know UTF-8."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_disarm_formula, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _disarm_formula(cell: object) -> object:
    """The cell with an apostrophe before it, if a spreadsheet would otherwise run it as a formula."""
    if isinstance(cell, str) and _FORMULA_START.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
