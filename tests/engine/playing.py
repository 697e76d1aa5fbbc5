"""Driving the real engine from tests: `from engine.playing import needs_engine, play, verify`."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from hexwright.vassal.engine import launch
from hexwright.vassal.engine.install import find_install
from support import run


def _missing():
    if not os.environ.get("VASSAL_HOME"):
        return "VASSAL_HOME does not name an installed VASSAL"
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        return "VASSAL needs a display"
    return ""


# For a test module: `pytestmark = needs_engine`.
needs_engine = [pytest.mark.engine, pytest.mark.skipif(bool(_missing()), reason=_missing())]


def play(module, snippet, *, setup=None, save=None, side=None, timeout=120):
    """What the snippet passed to `tell`, by name. An error, a dialog or Bad Data fails the test.

    The snippet is BeanShell, with the vocabulary of play.bsh. It runs in the first set-up, unless told.
    """
    job = launch.describe_job("play.bsh", module, [setup] if setup else [], save, side)
    with launch.make_scratch_folder() as scratch:
        shutil.copy(Path(__file__).with_name("play.bsh"), scratch)
        (scratch / "snippet.bsh").write_text(f"{snippet}\n", encoding="utf-8")
        played = launch.run_job(find_install(), scratch, job, module.name, timeout)
    problems = played.problems + [problem for game in played.games for problem in game.problems]
    assert not problems, "\n".join(f"{kind}: {text}" for kind, text in problems)
    assert [game.started for game in played.games] == [True]
    return played.told


def verify(module, *options):
    """The JSON of `hexwright verify`, with the exit code as `exit`."""
    result = run("verify", module, "--format", "json", *options)
    assert result.exit_code in (0, 1), result.output
    return json.loads(result.stdout) | {"exit": result.exit_code}
