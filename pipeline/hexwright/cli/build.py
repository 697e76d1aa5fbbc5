from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.api.building import Built


@click.command("build")
@click.argument("game", type=_options.ANY_PATH)
@_options.out("DIR", "The folder to write to.", default="build")
@_options.layers
@click.option("--unpacked", is_flag=True, help="Also write the module as a folder, to keep in git.")
@click.option("--force", is_flag=True, help="Overwrite a module that was changed in VASSAL's editor.")
@click.option("--watch", is_flag=True, help="Build again whenever a source is saved, until Ctrl+C.")
def command(
    game: Path, out: Path, options: tuple[str, ...], unpacked: bool, force: bool, watch: bool
) -> None:
    """Make a game's VASSAL module, JSON pack and report."""
    from hexwright.api.building import build_game
    from hexwright.api.watching import rebuild_on_save
    from hexwright.cli._progress import ProgressLine
    from hexwright.export.findings.text import report_text

    def build(force: bool) -> "Built":
        with ProgressLine() as progress:
            built = build_game(game, out, options=options, unpacked=unpacked, force=force, progress=progress)
        click.echo(report_text(built.report))
        if built.report.fails():
            click.echo("No module was built.")
        click.echo("\n".join(f"Wrote {path}" for path in built.written))
        return built

    if not watch:
        built = build(force)
        raise click.exceptions.Exit(int(built.report.fails()))
    # --force is for the module that is there now, not for edits made while watching.
    forced = iter([force])
    rebuild_on_save(lambda: build(next(forced, False)).sources, lambda line: click.echo(line, err=True))
