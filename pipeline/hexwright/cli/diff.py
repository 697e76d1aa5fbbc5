"""hexwright diff"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hexwright.vassal.diff.changes import Change

# What git passes for the side of an added or deleted file that does not exist.
_NOTHING = ("/dev/null", "nul")


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="OLD NEW")
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="The output's form."
)
@click.option(
    "--module",
    type=click.Path(exists=True, path_type=Path),
    help="The module of two saves, so that places are named and not given in pixels.",
)
def command(paths: tuple[str, ...], form: str, module: Path | None) -> None:
    """Say what changed between two modules, or two saves, in a maker's terms.

    Exits with 1 if they differ. Reformatting, and what VASSAL rewrites on every save, do not count. No
    password is ever shown. Given the arguments of a git diff driver, it prints the change and exits with 0.
    """
    from hexwright.export.findings.text import printable
    from hexwright.findings import FindingError
    from hexwright.vassal.diff.text import change_lines

    from_git = len(paths) in (7, 9)
    if not from_git and len(paths) != 2:
        raise click.UsageError("give two paths, OLD and NEW")
    old, new = (paths[1], paths[4]) if from_git else paths
    if from_git:
        click.echo(printable(f"hexwright diff {paths[0]}"))
        if old in _NOTHING or new in _NOTHING:
            click.echo("Added" if old in _NOTHING else "Removed")
            return
    try:
        changes = _compare(Path(old), Path(new), module)
    except FindingError as error:
        if not from_git:
            raise
        # Any other exit code would stop git from showing the files that follow.
        click.echo(printable(f"Cannot be compared: {error.finding.message}"))
        return
    if form == "json":
        click.echo(json.dumps({"format": 1, "changes": [change._asdict() for change in changes]}, indent=2))
    else:
        for line in change_lines(changes) if changes else ["No differences."]:
            click.echo(printable(line).encode("utf-8", "replace").decode())
    if changes and not from_git:
        raise click.exceptions.Exit(1)


def _compare(old: Path, new: Path, module: Path | None) -> "list[Change]":
    from contextlib import nullcontext

    from hexwright.findings import CallError
    from hexwright.read.module import is_save, read_build_file, read_module, read_save
    from hexwright.vassal.diff.modules import module_changes
    from hexwright.vassal.diff.saves import save_changes

    saves = [path.stat() and is_save(path) for path in (old, new)]
    if all(saves):
        with read_module(module) if module else nullcontext() as owner:
            return save_changes(read_save(old), read_save(new), owner, owner)
    if any(saves):
        raise CallError(f"{old if saves[0] else new} is a save and the other is not; give two of a kind")
    # Two bare build files are compared alone: git hands over copies, without the folders around them.
    bare = all(path.is_file() and _is_xml(path) for path in (old, new))
    read = read_build_file if bare else read_module
    with read(old) as before, read(new) as after:
        return module_changes(before, after)


def _is_xml(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
