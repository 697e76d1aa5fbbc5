from pathlib import Path
from typing import Any

import click

from hexwright.cli import _mending, _options


@click.command("fix")
@click.argument("file", metavar="MODULE|SAVE", type=_options.ANY_PATH)
@click.option("--only", metavar="CHECK", multiple=True, help="Mend only what this check finds. May repeat.")
@_mending.add_options
def command(file: Path, only: tuple[str, ...], **options: Any) -> None:
    """Mend a module, an extension or a saved game, and list what was done.

    Unused images and prototypes are removed only if you name unused-image or unused-prototype with --only.
    """
    from hexwright.export.mending import fix_file

    checks = [check.lower() for check in only]
    _mending.run(lambda job: fix_file(job, checks), file, **options)
