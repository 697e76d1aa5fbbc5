from pathlib import Path

import click

from hexwright.cli import _options


@click.command("init", cls=_options.ListingCommand)
@click.argument("folder", metavar="DIR", type=_options.FOLDER)
@click.option(
    "--from",
    "paths",
    metavar="FILE...",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your rulebooks, scans, counter sheets, workbooks and CSV files.",
)
@_options.hexes("With --from, a label on the first map, and any pixel in that hex; may repeat.")
@click.option(
    "--workflow",
    metavar="OWNER/hexwright@REF",
    help="Also write a GitHub workflow that uses this Action. In a folder with games, write only that.",
)
@_options.force
def command(
    folder: Path,
    paths: tuple[Path, ...],
    points: dict[str, tuple[float, float]],
    workflow: str | None,
    force: bool,
) -> None:
    """Write a small commented game to start from, or draft one from your own files."""
    from hexwright.export.starter import make_workflow_files

    if points and not paths:
        raise click.UsageError("--hex is for a map that is given with --from")
    workflow_files = {} if workflow is None else make_workflow_files(workflow)
    if paths:
        _write_draft(folder, paths, points, workflow_files, force)
    else:
        _write_starter(folder, workflow_files, force)
    if workflow_files and not (folder / ".git").exists():
        click.echo("GitHub runs the workflow only if that folder is the top of your repository.")


def _write_starter(folder: Path, workflow_files: dict[str, bytes], force: bool) -> None:
    from hexwright.export.starter import make_starter_files
    from hexwright.files import write_folder
    from hexwright.project import is_game, look_for_games

    files = {}
    if not workflow_files or not any(map(is_game, look_for_games([folder]))):
        files = make_starter_files(folder.resolve().name)
    files |= workflow_files
    write_folder(folder, files, force)
    click.echo(f"Wrote {', '.join(files)} in {'this folder' if folder == Path() else folder}")
    if "game.yaml" in files:
        click.echo(f'Next: hexwright build "{folder}"')


def _write_draft(
    folder: Path,
    paths: tuple[Path, ...],
    points: dict[str, tuple[float, float]],
    workflow_files: dict[str, bytes],
    force: bool,
) -> None:
    from hexwright.export.drafting import draft_game
    from hexwright.export.findings.text import escape_controls

    draft = draft_game(folder, paths, points, workflow_files, force)
    for line in draft.account:
        click.echo(escape_controls(line))
    for name in workflow_files:
        click.echo(f"Wrote {folder / name}")
    click.echo(f"Wrote {folder / 'game.yaml'}, which begins with what only you can say")
    click.echo(f'Next: hexwright check "{folder}"')
