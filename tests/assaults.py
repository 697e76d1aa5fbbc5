"""The assault example, with a part of its game.yaml in place of its own."""

import shutil

import hexwright
from games import findings
from manual import replace_keys
from support import DATA


def assault(tmp_path, yaml="", **tables):
    """Each top key of `yaml` takes the place of the game's. Each keyword is a CSV table."""
    folder = shutil.copytree(DATA / "assault", tmp_path / "assault", dirs_exist_ok=True)
    replace_keys(folder, yaml)
    for name, table in tables.items():
        (folder / f"{name}.csv").write_text(table, "utf-8")
    return folder


def umpire(folder, **position):
    return hexwright.Umpire(hexwright.load(folder), **position)


def said(folder):
    return [(finding.check, finding.file, finding.message) for finding in findings(folder)]
