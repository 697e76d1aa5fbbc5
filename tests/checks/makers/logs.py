"""Logs of the example's game."""

import tempfile
from pathlib import Path

import hexwright
from logged import write_log


def log(path, lines):
    with tempfile.TemporaryDirectory() as out:
        module, *_ = hexwright.build(path.parent, Path(out))
        write_log(path, module, path.parent, lines)


FORMS = {"a log of the game": log}
