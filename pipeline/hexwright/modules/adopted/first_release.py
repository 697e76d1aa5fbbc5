"""Modules that release 1.0.0 built, which carry no record of how they were built.

Today's builder makes other XML of the same tables, so only that release can say what the maker began with.
It is kept whole in first_release.zip, which `tools/freeze_release.py` makes from the project's history, and
is run in a process of its own. The module's stamp then proves that the tables are the same.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections import ChainMap
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path

from hexwright.modules.merge.files import BOOKKEEPING
from hexwright.modules.opening import MODULE_SUFFIXES
from hexwright.modules.stamp import digest_files, read_stamp
from hexwright.vassal.archive import Archive

# They have not changed since, so the zip leaves them out.
_FONTS = ("RobotoCondensed-Bold.ttf", "RobotoCondensed-Regular.ttf")


def rebuild_as_first_release(
    game: Path, options: Sequence[str], edited: Mapping[str, bytes]
) -> Mapping[str, bytes] | None:
    """The entries that the edited module was built with. None if 1.0.0 builds no such module of this game."""
    built = _build(game, options)
    # Another version of a library may draw and pack other bytes, which the edited module may still have.
    redrawn = {name: edited[name] for name in built if name in edited and name not in BOOKKEEPING}
    for candidate in (built, dict(ChainMap(redrawn, built))):
        if digest_files(candidate).decode() == read_stamp(edited):
            return candidate
    return None


def _build(game: Path, options: Sequence[str]) -> dict[str, bytes]:
    """The module's entries; none if that release cannot build the game."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _unpack_release(folder)
        # As isolated as this process, but not by -I, which would hide the release in the working folder.
        flags = ["-E", "-s"] if sys.flags.isolated else []
        command = [sys.executable, *flags, "-m", "hexwright", "build", str(game.resolve()), "-o", "built"]
        command += [f"--option={option}" for option in options]
        own_places = {"PYTHONPATH": scratch, "HEXWRIGHT_CACHE": str(folder / "cache")}
        subprocess.run(command, cwd=folder, env=os.environ | own_places, capture_output=True, check=False)
        for path in folder.glob("built/*"):
            if path.suffix in MODULE_SUFFIXES:
                with Archive(path, path.name) as archive:
                    return dict(archive)
    return {}


def _unpack_release(folder: Path) -> None:
    package = resources.files("hexwright")
    with (package / "modules/adopted/first_release.zip").open("rb") as file, zipfile.ZipFile(file) as release:
        release.extractall(folder)
    fonts = folder / "hexwright/art/fonts"
    fonts.mkdir(parents=True, exist_ok=True)
    for name in _FONTS:
        (fonts / name).write_bytes((package / "art/fonts" / name).read_bytes())
