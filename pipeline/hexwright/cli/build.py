from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hexwright.cli import _options

if TYPE_CHECKING:
    from hexwright.project import BuildResult, Project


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
    """Make a game's VASSAL module, JSON pack and report.

    GAME may also be a module's folder of text, as `export text` writes it. Only the module is then made.
    """
    from hexwright.art.ahead import keep_worker

    # First of all, so that the worker starts up while this process does.
    click.get_current_context().with_resource(keep_worker())

    from hexwright.findings import CallError
    from hexwright.modules.text.names import is_text_module

    if is_text_module(game):
        from hexwright.cli._module_text import build_text

        if options or unpacked or watch:
            raise CallError("--option, --unpacked and --watch are for games, and this is a module's text")
        raise click.exceptions.Exit(int(not build_text(game, out, force)))

    from hexwright.project import Project

    project = Project(game, options)
    if not watch:
        built = _build(project, out, unpacked, force)
        if built.in_use:
            raise built.in_use
        raise click.exceptions.Exit(int(built.report.fails()))

    from hexwright.cli._watching import rebuild_on_save

    # --force is for the module that is there now, not for edits made while watching.
    forced = iter([force])
    with suppress(KeyboardInterrupt):
        rebuild_on_save(project, lambda: _build(project, out, unpacked, next(forced, False)))


def _build(project: "Project", out: Path, unpacked: bool, force: bool) -> "BuildResult":
    from hexwright.cli._progress import progress_bar
    from hexwright.export.findings.text import format_text

    with progress_bar() as progress:
        built = project.build(out, unpacked=unpacked, force=force, progress=progress)
    click.echo(format_text(built.report))
    if built.report.fails() or built.in_use:
        click.echo("No module was built.")
    for path in built.written:
        click.echo(f"Wrote {path}")
    return built
