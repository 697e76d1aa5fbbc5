"""Driving the real engine from tests: `from engine.playing import needs_engine, play, verify`."""

import json
import os
import sys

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


def play(module, snippet, **options):
    """What the snippet passed to `tell`, by name. An error, a dialog or Bad Data fails the test."""
    played = launch.play(find_install(), module, snippet, **options)
    problems = played.problems + [problem for game in played.games for problem in game.problems]
    assert not problems, "\n".join(f"{kind}: {text}" for kind, text in problems)
    assert [game.started for game in played.games] == [True]
    return played.told


def verify(module, *options):
    """The JSON of `hexwright verify`, with the exit code as `exit`."""
    result = run("verify", module, "--format", "json", *options)
    assert result.exit_code in (0, 1), result.output
    return json.loads(result.stdout) | {"exit": result.exit_code}
