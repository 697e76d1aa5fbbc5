"""Turning a module into a game folder that builds on it."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from hexwright.files import write_file, write_folder
from hexwright.findings import CallError
from hexwright.formats.baseline import baseline_text
from hexwright.modules.contents import Contents
from hexwright.modules.importing import BASELINE, imported_game
from hexwright.modules.opening import is_module, read_module


class ImportResult(NamedTuple):
    summary: list[str]
    left_out: list[str]


def _keep_former_base(base: Path, new: bytes) -> list[str]:
    """It may hold the only copy of work done in the editor."""
    if not base.is_file() or (old := base.read_bytes()) == new:
        return []
    names = (base.with_stem(f"{base.stem}-before-{number}") for number in count(1))
    write_file(kept := next(name for name in names if not name.exists()), old)
    return [f"(the former {base.name} is kept as {kept.name})"]


def write_game_folder(path: Path, out: Path, force: bool = False) -> ImportResult:
    """Write a game that builds on the module, with an empty baseline."""
    path.stat()
    if not is_module(path) and path.suffix.lower() not in (".vmod", ".vmdx"):
        raise CallError(f"{path} is not a VASSAL module")
    with read_module(path) as module:
        name = "base.vmdx" if module.is_extension else "base.vmod"
        files, summary, left_out = imported_game(Contents(module), name)
        files[name] = module.to_bytes() if module.archive.folder else path.read_bytes()
    summary += _keep_former_base(out / name, files[name]) if force else []
    write_folder(out, files | {BASELINE: baseline_text(()).encode()}, force)
    return ImportResult(summary, left_out)
