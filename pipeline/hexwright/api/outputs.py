"""Writing where a caller says, without losing a file to a slip in the call."""

from collections.abc import Collection, Mapping
from pathlib import Path

from hexwright.files import write_file
from hexwright.findings import CallError


def write_outputs(files: Mapping[Path, bytes | str], sources: Collection[Path]) -> None:
    """Nothing is written if any of them would replace one of `sources`."""
    for path in filter(_is_taken, files):
        if any(path.samefile(source) for source in sources):
            raise CallError(f"{path} is one of the sources, and would be lost; write somewhere else")
    for path, content in files.items():
        write_file(path, content)


def refuse_other_file(path: Path, kind: str, mark: bytes) -> None:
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
