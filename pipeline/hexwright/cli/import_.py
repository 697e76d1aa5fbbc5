from pathlib import Path

import click

from hexwright.cli import _options


@click.command("import")
@click.argument("module", type=_options.ANY_PATH)
@_options.out("DIR", "The game folder to write.", required=True)
@click.option(
    "--module",
    "extended",
    type=_options.ANY_PATH,
    metavar="MODULE",
    help="The module of an extension, if it does not lie beside it.",
)
@_options.force
def command(module: Path, out: Path, extended: Path | None, force: bool) -> None:
    """Turn a module into a game folder that builds on it."""
    from hexwright.export.findings.text import escape_controls, format_text
    from hexwright.export.importing import write_game_folder
    from hexwright.export.importing.files import BASELINE
    from hexwright.modules.opening import is_built
    from hexwright.project import Project

    summary, left_out = write_game_folder(module, out, force, extended)
    project = Project(out)
    project.accept_findings(BASELINE)
    report = project.check().shown_report()

    lines = [f"Wrote {out}, with tables of:", *(f"  {line}" for line in summary)]
    lines += ["Not in the tables, and kept as they are in the base:", *(f"  {line}" for line in left_out)]
    if known := sum(finding.waived is not None for finding in report.findings):
        findings = "finding is" if known == 1 else f"{known} findings are"
        lines.append(f"The module's own {findings} in baseline.json, and will not stop a build.")
    if is_built(module):
        lines.append(
            "Hexwright built this module, and an import cannot bring back its tables. If you have them, keep "
            "what you changed in the editor with `hexwright adopt MODULE GAME` instead."
        )
    click.echo("\n".join(map(escape_controls, lines)))
    if report.fails():
        click.echo(format_text(report))
        raise click.exceptions.Exit(1)
