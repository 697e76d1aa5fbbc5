"""Turning a module into a game folder that builds on it."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from hexwright.export.importing.files import make_game_files
from hexwright.export.importing.record import record_module
from hexwright.export.importing.summary import list_left_out, summarise
from hexwright.files import write_file, write_folder
from hexwright.findings import CallError
from hexwright.modules.contents import ModuleIndex
from hexwright.modules.opening import is_module, read_module


class ImportResult(NamedTuple):
    summary: list[str]  # what is in the tables
    left_out: list[str]


def write_game_folder(path: Path, out: Path, force: bool = False) -> ImportResult:
    """Write a game that builds on the module, with an empty baseline."""
    # A missing file is reported as that, not as a file of the wrong kind.
    path.stat()
    if not is_module(path) and path.suffix.lower() not in (".vmod", ".vmdx"):
        raise CallError(f"{path} is not a VASSAL module")
    with read_module(path) as module:
        index = ModuleIndex(module)
        record, maps = record_module(index)
        result = ImportResult(summarise(record, maps), list_left_out(index, record))
        base_file = "base.vmdx" if module.is_extension else "base.vmod"
        files = make_game_files(record, maps, base_file)
        files[base_file] = module.to_bytes() if module.archive.folder else path.read_bytes()
    if force and (kept := _keep_former_base(out / base_file, files[base_file])):
        result.summary.append(f"(the former {base_file} is kept as {kept.name})")
    write_folder(out, files, force)
    return result


def _keep_former_base(base: Path, new: bytes) -> Path | None:
    """Copy a base that is about to be replaced, and give the copy's path; None if none is needed.

    It may be all there is of work done in the editor.
    """
    if not base.is_file() or (old := base.read_bytes()) == new:
        return None
    names = (base.with_stem(f"{base.stem}-before-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    write_file(kept, old)
    return kept
