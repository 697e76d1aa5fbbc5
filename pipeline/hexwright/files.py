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

_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft path to write to, and move it over `path` if the block ends well."""
    protect([path])
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: bytes | str) -> None:
    """Text is written as UTF-8 with its own line ends, on every platform."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed run left behind. A recent draft may belong to a run that is still going."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > 3600:
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def protect(paths: Iterable[Path], sources: Collection[Path] = (), force: bool = True) -> None:
    """Raise CallError if writing would replace one of `sources` or, without `force`, any file."""
    taken = [path for path in paths if _is_taken(path)]
    for path in taken:
        if any(path.samefile(source) for source in sources):
            raise CallError(f"{path} is one of the sources, and would be lost; write somewhere else")
    if taken and not force:
        more = f", as do {len(taken) - 1} more" if len(taken) > 1 else ""
        raise CallError(f"{taken[0]} exists{more}; write somewhere else, or add --force")


def protect_other_kinds(path: Path, kind: str, mark: bytes) -> None:
    """Only an earlier output, which holds `mark`, may be replaced.

    An option that is taken for a flag gets the next argument, as in `check --html rules.html errata.html`.
    """
    if _is_taken(path) and (content := path.read_bytes()).strip() and mark not in content:
        raise CallError(f"{path} is not {kind}, and would be lost; write somewhere else")


def _is_taken(path: Path) -> bool:
    """A folder or a device is refused, since writing would put a file in its place."""
    if path.exists() and not path.is_file():
        raise CallError(f"{path} is {'a folder' if path.is_dir() else 'a device'}; name a file to write")
    return path.exists()


def write_outputs(
    files: Mapping[Path, bytes | str], sources: Collection[Path] = (), force: bool = True
) -> None:
    """Nothing is written unless all may be."""
    protect(files, sources, force)
    for path, content in files.items():
        write_file(path, content)


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> None:
    write_outputs({folder / name: content for name, content in files.items()}, force=force)


def is_reserved(name: str) -> bool:
    """Whether Windows takes a file of this name for a device."""
    return bool(re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name.partition(".")[0].strip(), re.IGNORECASE))


def usable_name(text: str, otherwise: str = "game") -> str:
    """Text as a file name that every platform allows."""
    name = "-".join(re.findall(r"[^\W_]+", text.lower()))[:60].strip("-")
    return f"{name}-{otherwise}" if is_reserved(name) else name or otherwise


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV for Excel, which needs the mark to know UTF-8. An apostrophe keeps it from running a formula."""

    def text(cell: object) -> object:
        risky = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
        return f"'{cell}" if risky else cell

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(text, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")
