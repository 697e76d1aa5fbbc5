from pathlib import Path

import click

from hexwright.cli import _options


@click.command("init")
@click.argument("folder", metavar="DIR", type=_options.FOLDER)
@_options.force
def command(folder: Path, force: bool) -> None:
    """Write a small commented game to start from."""
    from hexwright.export.starter import make_starter_files
    from hexwright.files import write_folder

    files = make_starter_files(folder.resolve().name)
    write_folder(folder, files, force)
    click.echo(f'Wrote {", ".join(files)} in {folder}\nNext: hexwright build "{folder}"')
