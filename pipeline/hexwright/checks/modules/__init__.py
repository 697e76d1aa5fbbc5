"""Checks of a VASSAL module, an extension or a save, whoever made it."""

from collections.abc import Sequence
from pathlib import Path

from hexwright.findings import Report


def check_module(path: Path, base: Path | None = None, extensions: Sequence[Path] = ()) -> Report:
    """The findings, worst first. `base` is the module that an extension extends, or that made a save.

    The `extensions` are read together with the module, but their own mistakes are not reported.
    """
    # Imported here, so that a game with no base module does not wait for VASSAL's formats to load.
    from hexwright.checks.modules.running import check_file

    return check_file(path, base, extensions)
