"""The tutorial, followed as a reader would."""

import re
import shlex
from pathlib import Path

from games import append, edit
from support import ROOT, run

STEP = re.compile(
    r"(?:(?P<verb>Add to|Save as) `(?P<file>[^`]+)`[^\n]*(?:\n[^\n]+)*:\n\n)?"
    r"```(?P<kind>\w+)\n(?P<body>.*?)```"
    r"|In `(?P<changed>[^`]+)`, change `(?P<old>[^`]+)` to `(?P<new>[^`]+)`",
    re.DOTALL,
)


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for step in STEP.finditer((ROOT / "docs" / "tutorial.md").read_text("utf-8")):
        if step["changed"]:
            edit(Path(step["changed"]), step["old"], step["new"])
        elif step["file"]:
            append(Path(step["file"]), step["body"].rstrip())
        elif step["kind"] == "console":
            for block in step["body"].split("$ hexwright ")[1:]:
                command, *shown = block.splitlines()
                result = run(*shlex.split(command))
                assert result.exit_code == int(": error: " in block), result.output
                assert result.stdout.splitlines()[: len(shown)] == shown
                commands += 1
    assert commands >= 6
