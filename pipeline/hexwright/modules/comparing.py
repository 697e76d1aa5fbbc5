"""Comparing two paths, whether they turn out to be modules, build files or saves."""

from contextlib import nullcontext
from pathlib import Path

from hexwright.findings import CallError
from hexwright.modules.diff.changes import Change
from hexwright.modules.diff.modules import module_changes
from hexwright.modules.diff.saves import save_changes
from hexwright.modules.opening import is_module, is_save, read_build_file, read_module, read_save


def compare(old: Path, new: Path, module: Path | None = None) -> list[Change]:
    """`module` is that of two saves, and names their places."""
    for path in filter(None, (old, new, module)):
        path.stat()
    if module:
        _need_module(module, "a module")
    if _is_save(old) and _is_save(new):
        with read_module(module) if module else nullcontext() as owner:
            return save_changes(read_save(old), read_save(new), owner, owner)
    if save := next(filter(_is_save, (old, new)), None):
        raise CallError(f"{save} is a save and the other is not; give two of a kind")
    # Two bare build files are compared alone: git hands over copies, without the folders around them.
    bare = _is_xml(old) and _is_xml(new)
    for path in () if bare else (old, new):
        _need_module(path, "a module or a save")
    read = read_build_file if bare else read_module
    with read(old) as before, read(new) as after:
        return module_changes(before, after)


def _need_module(path: Path, wanted: str) -> None:
    """A file with a module's suffix is a damaged one, and reading it says how."""
    if not is_module(path) and not (path.is_file() and path.suffix.lower() in (".vmod", ".vmdx")):
        raise CallError(
            f"{path} holds no module's buildFile.xml" if path.is_dir() else f"{path} is not {wanted}"
        )


def _is_save(path: Path) -> bool:
    damaged = path.is_file() and path.suffix.lower() in (".vsav", ".vlog") and not is_module(path)
    return damaged or is_save(path)


def _is_xml(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
