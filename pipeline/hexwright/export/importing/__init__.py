"""Turning a module into a game folder that builds on it."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from hexwright.export.importing.files import make_game_files
from hexwright.export.importing.record import record_module
from hexwright.export.importing.summary import list_left_out, summarise
from hexwright.files import set_aside, write_folder
from hexwright.findings import CallError
from hexwright.modules.companions import choose_module
from hexwright.modules.contents import ModuleIndex
from hexwright.modules.opening import is_module, read_module
from hexwright.vassal.module import Module

# The copy of an extension's module.
_EXTENDED = "module.vmod"


class ImportResult(NamedTuple):
    summary: list[str]  # what is in the tables
    left_out: list[str]


def write_game_folder(
    path: Path, out: Path, force: bool = False, extended: Path | None = None
) -> ImportResult:
    """Write a game that builds on the module, with an empty baseline.

    An extension is read with the module that it extends, if that is given or lies beside it.
    """
    # A missing file is reported as that, not as a file of the wrong kind.
    path.stat()
    if not is_module(path) and path.suffix.lower() not in (".vmod", ".vmdx"):
        raise CallError(f"{path} is not a VASSAL module")
    extended = choose_module(path, extended)
    with ExitStack() as open_files:
        its_module = open_files.enter_context(read_module(extended)) if extended else None
        module = open_files.enter_context(read_module(path, its_module))
        index = ModuleIndex(module)
        record, maps = record_module(index)
        result = ImportResult(summarise(record, maps), list_left_out(index, record))
        base_file = "base.vmdx" if module.is_extension else "base.vmod"
        base, copies = {"file": base_file}, {base_file: _copy(module, path)}
        if its_module and extended:
            base["extends"] = _EXTENDED
            copies[_EXTENDED] = _copy(its_module, extended)
            result.summary.append(f"(read with its module, {extended.name})")
        elif module.is_extension:
            result.left_out.insert(0, f"all that is on the maps of '{module.name}': name it with --module")
        files = make_game_files(record, maps, base) | copies
    for name, content in copies.items():
        if force and (kept := _keep_former_base(out / name, content)):
            result.summary.append(f"(the former {name} is kept as {kept.name})")
    write_folder(out, files, force)
    return result


def _copy(module: Module, path: Path) -> bytes:
    return module.to_bytes() if module.archive.folder else path.read_bytes()


def _keep_former_base(base: Path, new: bytes) -> Path | None:
    """Copy a base that is about to be replaced, and give the copy's path; None if none is needed.

    It may be all there is of work done in the editor.
    """
    if not base.is_file() or base.read_bytes() == new:
        return None
    return set_aside(base)
