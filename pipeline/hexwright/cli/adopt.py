from pathlib import Path

import click

from hexwright.cli import _options


@click.command("adopt")
@click.argument("module", type=_options.ANY_PATH)
@click.argument("game", type=_options.ANY_PATH)
@click.option(
    "--prefer", type=click.Choice(["editor", "tables"]), help="Settle each change on both sides for this one."
)
@click.option(
    "--built",
    type=_options.ANY_PATH,
    metavar="MODULE",
    help="An unedited copy of a module from release 1.0.0, if its tables have changed since.",
)
@_options.layers
def command(
    module: Path, game: Path, prefer: str | None, built: Path | None, options: tuple[str, ...]
) -> None:
    """Keep in a game what was changed in VASSAL's editor since its module was built.

    The changes go to adopted/changes.yaml, and every later build makes them to what the tables give. Where
    the tables have changed the same thing, it writes nothing and exits with 1, unless given --prefer.
    """
    from hexwright.export.findings.text import escape_controls, format_finding
    from hexwright.modules.adopted import CHANGES_FILE
    from hexwright.modules.adopted.adopting import AdoptionRequest
    from hexwright.modules.diff.text import format_lines
    from hexwright.project import Project

    project = Project(game, options)
    adoption = project.adopt(AdoptionRequest(module, prefer, built, options))
    for line in format_lines(adoption.differences) if adoption.differences else ():
        click.echo(escape_controls(line))
    for finding in adoption.findings:
        click.echo(format_finding(finding))
    if any(finding.severity == "error" for finding in adoption.findings):
        click.echo("Nothing was adopted.")
        raise click.exceptions.Exit(1)
    changes = "1 change" if adoption.total == 1 else f"{adoption.total} changes"
    click.echo(f"Wrote {project.root / CHANGES_FILE}, with {changes}. A build may now overwrite {module}.")
