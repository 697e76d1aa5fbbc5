from pathlib import Path

import click

from hexwright.cli import _options

# Git gives a diff driver the file's name, and then a copy, a hash and a mode for each side. For a renamed
# file it adds two more.
_GIT_ARGUMENT_COUNTS = (7, 9)
# What git passes for the side of an added or deleted file that does not exist.
_NO_FILE = ("/dev/null", "nul")


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="OLD NEW")
@_options.format_()
@click.option(
    "--module",
    type=_options.ANY_PATH,
    help="The module of two saves, so that places are named and not given in pixels.",
)
@click.option("--side", metavar="SIDE", help="With --module: show only what this side may see of two saves.")
def command(paths: tuple[str, ...], format_: str, module: Path | None, side: str | None) -> None:
    """Say what changed between two modules, or two saves, in a maker's terms.

    Exits with 1 if they differ. Reformatting, and what VASSAL rewrites on every save, do not count. No
    password is ever shown. Given the arguments of a git diff driver, it prints the change and exits with 0.

    Warning: hidden pieces are named and placed, so give --side before you compare an opponent's saves.
    """
    if len(paths) in _GIT_ARGUMENT_COUNTS:
        name, old, _old_hash, _old_mode, new, *_ = paths
        _print_for_git(name, old, new, module, side, format_)
        return
    if len(paths) != 2:
        raise click.UsageError("give two paths, OLD and NEW")
    old, new = paths
    if _print_differences(Path(old), Path(new), module, side, format_):
        raise click.exceptions.Exit(1)


def _print_for_git(
    name: str, old: str, new: str, module: Path | None, side: str | None, format_: str
) -> None:
    """Print what can be said, and never fail: that would stop git from showing the files that follow."""
    from hexwright.findings import CallError, FindingError

    _print_line(f"hexwright diff {name}")
    if old in _NO_FILE:
        _print_line("Added")
        return
    if new in _NO_FILE:
        _print_line("Removed")
        return
    try:
        _print_differences(Path(old), Path(new), module, side, format_)
    except FindingError as error:
        _print_line(f"Cannot be compared: {error.finding.message}")
    except CallError as error:
        _print_line(f"Cannot be compared: {error}")


def _print_differences(old: Path, new: Path, module: Path | None, side: str | None, format_: str) -> bool:
    """Print them, and say whether there were any."""
    from hexwright.modules.comparing import compare
    from hexwright.modules.diff.text import format_json, format_lines

    differences = compare(old, new, module, side)
    if format_ == "json":
        click.echo(format_json(differences))
    else:
        for line in format_lines(differences):
            _print_line(line)
    return bool(differences)


def _print_line(line: str) -> None:
    from hexwright.export.findings.text import escape_controls

    # An old save may hold bytes that are not UTF-8, and these cannot be printed.
    click.echo(escape_controls(line).encode("utf-8", "replace").decode())
