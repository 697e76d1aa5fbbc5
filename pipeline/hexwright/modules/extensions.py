"""Which extensions go with a module: those that lie in its folder NAME_ext, and those given with it."""

import functools
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hexwright.findings import FindingError
from hexwright.modules.opening import is_module, read_extended_name, read_module_name


def list_installed(module: Path) -> list[Path]:
    """The files that VASSAL would load with a module, in its order. Damaged ones are among them."""
    whole = module.absolute()
    if not whole.name:
        return []
    stem = whole.name if whole.is_dir() else whole.stem
    folder = whole.with_name(f"{stem}_ext")
    if not folder.is_dir() or _may_be_extension(module):
        return []
    files = [path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith(".")]
    return [path for path in files if is_module(path) and _may_be_extension(path)]


def find_extensions(module: Path, companions: Sequence[Path]) -> list[Path]:
    """The extensions for this module that can be read: the installed ones, then those among `companions`."""
    extended_names = {}
    for path in (*list_installed(module), *companions):
        # One that cannot be read is reported in its own turn.
        with suppress(FindingError):
            if not path.samefile(module) and is_module(path):
                extended_names[path.resolve()] = _recall_extended_name(
                    path.resolve(), path.stat().st_mtime_ns
                )
    if all(name is None for name in extended_names.values()) or read_extended_name(module) is not None:
        return []
    wanted = ("", read_module_name(module))
    return [path for path, name in extended_names.items() if name in wanted]


@functools.lru_cache(maxsize=1 << 10)
def _recall_extended_name(path: Path, _modified: int) -> str | None:
    """As `read_extended_name`. Each of many files that are checked together asks it of all the others."""
    return read_extended_name(path)


def _may_be_extension(path: Path) -> bool:
    try:
        return read_extended_name(path) is not None
    except FindingError:
        return True
