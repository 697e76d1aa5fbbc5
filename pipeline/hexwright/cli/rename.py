from pathlib import Path
from typing import Any

import click

from hexwright.cli import _mending, _options

_KINDS = click.Choice(["prototype", "map", "zone", "deck", "property", "image"], case_sensitive=False)


@click.command("rename")
@click.argument("file", metavar="MODULE|SAVE", type=_options.ANY_PATH)
@click.argument("kind", metavar="KIND", type=_KINDS)
@click.argument("old")
@click.argument("new")
@_mending.add_options
def command(file: Path, kind: str, old: str, new: str, **options: Any) -> None:
    """Rename something in a module or a saved game, and follow every reference to it.

    KIND is prototype, map, zone, deck, property or image.
    """
    from hexwright.export.mending import rename_in_file

    _mending.run(lambda job: rename_in_file(job, kind, old, new), file, **options)
