"""The tutorial and the Python example, followed as a reader would."""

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


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run("init", "mygame")
    exec(re.search("```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL)[1], {})
    assert capsys.readouterr().out == "2.5 ['0203', '0303', '0403', '0504', '0603', '0704']\n"
    assert Path("build/mygame.vmod").is_file()
