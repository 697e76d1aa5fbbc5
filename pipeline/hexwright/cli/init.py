from pathlib import Path

import click


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@click.option("--force", is_flag=True, help="Overwrite files that are there already.")
def command(folder: Path, force: bool) -> None:
    """Write a small commented game to start from."""
    from hexwright.export.starter import starter_files
    from hexwright.files import write_folder

    files = starter_files(folder.resolve().name)
    write_folder(folder, files, force)
    click.echo(f'Wrote {", ".join(files)} in {folder}\nNext: hexwright build "{folder}"')
