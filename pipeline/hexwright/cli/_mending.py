"""What `fix` and `rename` share: their options, and how they tell what they did."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.export.mending import MendingJob
    from hexwright.export.mending.draft import Account, Deed

_SHARED_OPTIONS = (
    _options.out("PATH", "The file to write, or the folder of text that was read."),
    click.option("--dry-run", is_flag=True, help="List what would be done, and write nothing."),
    click.option(
        "--module",
        type=_options.ANY_PATH,
        metavar="MODULE",
        help="The module of a save or an extension, if it does not lie beside it.",
    ),
    click.option(
        "--extension",
        "extensions",
        type=click.Path(exists=True, path_type=Path),
        metavar="FILE",
        multiple=True,
        help="An extension that does not lie with the module. May repeat.",
    ),
    _options.force,
    _options.format_(),
)


def add_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_SHARED_OPTIONS):
        command = option(command)
    return command


def run(
    change: Callable[["MendingJob"], "Account"],
    file: Path,
    *,
    out: Path | None,
    dry_run: bool,
    module: Path | None,
    extensions: tuple[Path, ...],
    force: bool,
    format_: str,
) -> None:
    """Make the change that a command was asked for, and print the account of it."""
    from hexwright.export.findings.text import escape_controls
    from hexwright.export.mending import MendingJob

    if out is None and not dry_run:
        raise click.UsageError("give -o FILE, or --dry-run")
    written = None if dry_run else out
    account = change(MendingJob(file, written, force, module, extensions))
    if format_ == "json":
        deeds = {"done": account.done, "left": account.left}
        lists = {key: [deed._asdict() for deed in each] for key, each in deeds.items()}
        click.echo(json.dumps({"format": 1, **lists, "written": written and str(written)}, indent=2))
        return
    lines = list(map(_describe, account.done)) or ["There was nothing to change."]
    if account.left:
        lines += ["Look at these yourself:", *(f"  {_describe(deed)}" for deed in account.left)]
    lines.append(f"Wrote {written}" if written else "Nothing was written.")
    click.echo("\n".join(map(escape_controls, lines)))


def _describe(deed: "Deed") -> str:
    return f"{deed.where}: {deed.message}" + (f" [{deed.check}]" if deed.check else "")
