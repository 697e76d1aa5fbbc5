"""Comparing two paths, whether they turn out to be modules, build files or saves."""

from pathlib import Path

from hexwright.findings import CallError
from hexwright.modules.diff.differences import Difference
from hexwright.modules.diff.modules import compare_modules
from hexwright.modules.diff.saves import compare_saves
from hexwright.modules.diff.sight import find_side
from hexwright.modules.diff.workings import fold_workings
from hexwright.modules.opening import (
    MODULE_SUFFIXES,
    SAVE_SUFFIXES,
    is_module,
    is_save,
    is_xml,
    read_build_file,
    read_module,
    read_save,
)
from hexwright.vassal.archive import STAMP


def compare(old: Path, new: Path, module: Path | None = None, side: str | None = None) -> list[Difference]:
    """What changed from `old` to `new`. Where they are saves, their `module` gives names to their places.

    With a `side` of that module, only what that side may see of the saves is told.
    """
    for path in filter(None, (old, new, module)):
        # A path that is not there is reported as that, and not as being of the wrong kind.
        path.stat()
    if module:
        _require_module(module, wanted="a module")
    if _is_meant_as_save(old) and _is_meant_as_save(new):
        return _compare_save_files(old, new, module, side)
    if side is not None:
        raise CallError("--side is for two saves")
    for path in (old, new):
        if _is_meant_as_save(path):
            raise CallError(f"{path} is a save and the other is not; give two of a kind")
    return _compare_module_files(old, new)


def _compare_save_files(old: Path, new: Path, module: Path | None, side: str | None) -> list[Difference]:
    if module is None:
        if side is not None:
            raise CallError("--side needs --module, which says whose each window is")
        return compare_saves(read_save(old), read_save(new))
    with read_module(module) as opened:
        viewer = None if side is None else find_side(opened, side)
        return compare_saves(read_save(old), read_save(new), opened, opened, side=viewer)


def _compare_module_files(old: Path, new: Path) -> list[Difference]:
    if is_xml(old) and is_xml(new):
        # Git hands over copies of build files, without the folders around them.
        with read_build_file(old) as before, read_build_file(new) as after:
            return compare_modules(before, after)
    for path in (old, new):
        _require_module(path, wanted="a module or a save")
    with read_module(old) as before, read_module(new) as after:
        differences = compare_modules(before, after)
        if STAMP in before.archive and STAMP in after.archive:
            return fold_workings(differences, before, after)
    return differences


def _require_module(path: Path, wanted: str) -> None:
    # Any other file with a module's suffix is a damaged one, and reading it says how.
    if is_module(path) or _has_suffix(path, MODULE_SUFFIXES):
        return
    if path.is_dir():
        raise CallError(f"{path} holds no module's buildFile.xml")
    raise CallError(f"{path} is not {wanted}")


def _is_meant_as_save(path: Path) -> bool:
    """Whether it is a save, or a damaged file with the name of one."""
    return is_save(path) or (_has_suffix(path, SAVE_SUFFIXES) and not is_module(path))


def _has_suffix(path: Path, suffixes: tuple[str, ...]) -> bool:
    return path.is_file() and path.suffix.lower() in suffixes
