from pathlib import Path

import click


@click.command("import")
@click.argument("module", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    help="The game folder to write.",
)
@click.option("--force", is_flag=True, help="Overwrite files that are there already.")
def command(module: Path, out: Path, force: bool) -> None:
    """Turn a module into a game folder that builds on it."""
    from hexwright.api.importing import import_module
    from hexwright.export.findings.text import printable, report_text

    summary, left_out, report = import_module(module, out, force)
    lines = [f"Wrote {out}, with tables of:", *(f"  {line}" for line in summary)]
    lines += ["Not in the tables, and kept as they are in the base:", *(f"  {line}" for line in left_out)]
    if known := sum(finding.waived is not None for finding in report.findings):
        lines.append(f"The module's own {known} findings are in baseline.json, and will not stop a build.")
    click.echo("\n".join(map(printable, lines)))
    if report.fails():
        click.echo(report_text(report))
        raise click.exceptions.Exit(1)
