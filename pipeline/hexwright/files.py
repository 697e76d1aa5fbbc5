"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import csv
import io
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from hexwright.findings import CallError

_FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft path to write to, and move it over `path` if the block ends well."""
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


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> None:
    """Raises CallError, before writing anything, if a file is there already and `force` is not given."""
    if taken := [] if force else [name for name in files if os.path.lexists(folder / name)]:
        more = f" and {len(taken) - 1} more" if len(taken) > 1 else ""
        raise CallError(f"{folder} already has {taken[0]}{more}; choose another folder, or add --force")
    for name, content in files.items():
        write_file(folder / name, content)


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
