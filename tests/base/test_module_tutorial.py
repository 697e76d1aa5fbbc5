"""The tutorial that starts from a module, followed as a reader would."""

import re
import shlex
from pathlib import Path

from based import standing
from games import append, edit
from support import ROOT, run

STEP = re.compile(
    r"In `(?P<changed>[^`]+)`, change `(?P<old>[^`]+)` to `(?P<new>[^`]+)`"
    r"|`(?P<file>[^`\n]+)`:\n\n```(?:csv|yaml)\n(?P<added>.*?)\n```|```console\n(?P<commands>.*?)```",
    re.DOTALL,
)


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for step in STEP.finditer((ROOT / "docs" / "tutorial-module.md").read_text("utf-8")):
        if step["changed"]:
            edit(Path(step["changed"]), step["old"], step["new"])
        elif step["file"]:
            append(Path(step["file"]), step["added"])
        for block in (step["commands"] or "").split("$ hexwright ")[1:]:
            command, *shown = block.splitlines()
            result = run(*shlex.split(command))
            assert result.exit_code == command.startswith("diff"), result.output
            assert result.stdout.splitlines()[: len(shown)] == shown
    raid = standing(Path("build/sample.vmod"), "Raid")
    assert raid == [("1st Armoured", "Main", "0402"), ("5th Rifle", "Main", "0502")]
