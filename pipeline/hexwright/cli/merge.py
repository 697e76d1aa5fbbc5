from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.modules.merging import MergeOutcome


@click.command("merge")
@click.argument("base", type=_options.ANY_PATH)
@click.argument("ours", type=_options.ANY_PATH)
@click.argument("theirs", type=_options.ANY_PATH)
@_options.out("PATH", "The module to write. It may be OURS.", required=True)
@click.option("--prefer", type=click.Choice(["ours", "theirs"]), help="Settle each conflict for this side.")
@_options.format_()
def command(base: Path, ours: Path, theirs: Path, out: Path, prefer: str | None, format_: str) -> None:
    """Join the changes that two makers have made to one module.

    BASE is the module that both began with. On a conflict it writes nothing and exits with 1, unless given
    --prefer. It also merges build files and saves, and serves as a merge driver for git.
    """
    import json

    from hexwright.export.findings.text import escape_controls
    from hexwright.modules.merging import merge_paths

    outcome = merge_paths(base, ours, theirs, out, prefer)
    if format_ == "json":
        conflicts = [conflict._asdict() for conflict in outcome.conflicts]
        renumbered = [each._asdict() for each in outcome.renumbered]
        data = {"format": 1, "written": outcome.is_written, "conflicts": conflicts, "renumbered": renumbered}
        click.echo(json.dumps(data, indent=2))
    else:
        for line in _tell(outcome, out, prefer):
            # An old save may hold bytes that are not UTF-8, and these cannot be printed.
            click.echo(escape_controls(line).encode("utf-8", "replace").decode())
    raise click.exceptions.Exit(int(not outcome.is_written))


def _tell(outcome: "MergeOutcome", out: Path, prefer: str | None) -> Iterator[str]:
    for conflict in outcome.conflicts:
        yield f"Conflict in {conflict.path}" + (f": {conflict.what}" if conflict.what else "")
        if conflict.was:
            yield f"  base   has {conflict.was}"
        yield f"  ours   {conflict.ours}"
        yield f"  theirs {conflict.theirs}"
    count = "1 conflict" if len(outcome.conflicts) == 1 else f"{len(outcome.conflicts)} conflicts"
    if not outcome.is_written:
        yield f"{count}, so nothing was written. Make the sides agree, or give --prefer ours or theirs."
        return
    if outcome.conflicts:
        yield f"{count} settled for {prefer}."
    for each in outcome.renumbered:
        yield f"Their new {each.path} now has gpid {each.new}, in place of {each.old}."
    if outcome.renumbered and not outcome.has_files:
        yield "A build file holds no set-ups. In any of theirs that has these pieces, place them anew."
    for path in outcome.comments_lost:
        yield f"Your comments in {path} are lost."
    yield f"Wrote {out}"
