from pathlib import Path

import click

from hexwright.cli import _options


@click.command("init")
@click.argument("folder", metavar="DIR", type=_options.FOLDER)
@click.option(
    "--workflow",
    metavar="OWNER/hexwright@REF",
    help="Also write a GitHub workflow that uses this Action. In a folder with games, write only that.",
)
@_options.force
def command(folder: Path, workflow: str | None, force: bool) -> None:
    """Write a small commented game to start from."""
    from hexwright.export.starter import make_starter_files, make_workflow_files
    from hexwright.files import write_folder
    from hexwright.project import is_game, look_for_games

    files = {}
    if workflow is None or not any(map(is_game, look_for_games([folder]))):
        files = make_starter_files(folder.resolve().name)
    if workflow is not None:
        files |= make_workflow_files(workflow)
    write_folder(folder, files, force)
    click.echo(f"Wrote {', '.join(files)} in {folder}")
    if "game.yaml" in files:
        click.echo(f'Next: hexwright build "{folder}"')
