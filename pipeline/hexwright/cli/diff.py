import json
from pathlib import Path

import click

from hexwright.cli import _options

# What git passes for the side of an added or deleted file that does not exist.
_NOTHING = ("/dev/null", "nul")


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="OLD NEW")
@_options.format_()
@click.option(
    "--module",
    type=_options.ANY_PATH,
    help="The module of two saves, so that places are named and not given in pixels.",
)
def command(paths: tuple[str, ...], format_: str, module: Path | None) -> None:
    """Say what changed between two modules, or two saves, in a maker's terms.

    Exits with 1 if they differ. Reformatting, and what VASSAL rewrites on every save, do not count. No
    password is ever shown. Given the arguments of a git diff driver, it prints the change and exits with 0.
    """
    from hexwright.export.findings.text import printable
    from hexwright.findings import CallError, FindingError
    from hexwright.modules.comparing import compare
    from hexwright.modules.diff.text import change_lines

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
        changes = compare(Path(old), Path(new), module)
    except (CallError, FindingError) as error:
        if not from_git:
            raise
        # Any other exit code would stop git from showing the files that follow.
        reason = error.finding.message if isinstance(error, FindingError) else error
        click.echo(printable(f"Cannot be compared: {reason}"))
        return
    if format_ == "json":
        click.echo(json.dumps({"format": 1, "changes": [change._asdict() for change in changes]}, indent=2))
    else:
        for line in change_lines(changes) if changes else ["No differences."]:
            click.echo(printable(line).encode("utf-8", "replace").decode())
    if changes and not from_git:
        raise click.exceptions.Exit(1)
