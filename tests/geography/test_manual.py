"""The examples in the manual's pages on geography and the pack."""

import json
import re
import shlex
import shutil
import subprocess

import pytest

import hexwright
from games import crossing, edit, game
from hexwright.geography import Geography
from support import DATA, ROOT, run


def example(page, language, start=""):
    return re.search(f"```{language}\n({start}.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[
        1
    ]


def test_the_regions(tmp_path):
    folder = crossing(tmp_path)
    edit(
        folder / "game.yaml",
        "regions:\n  Eastmark:",
        example("geography.md", "yaml", "regions:") + "  Listed:",
    )
    regions = game(folder).territories(3).regions
    assert regions["Eastmark"] == regions["Listed"] < regions["Disputed"]


def test_the_commands(monkeypatch):
    monkeypatch.chdir(ROOT)
    sessions = re.findall(r"\$ hexwright (.*)\n(.*\n)", example("geography.md", "console"))
    assert sessions and [(line, run(*shlex.split(line)).stdout) for line, _ in sessions] == sessions


def test_the_python(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(example("geography.md", "python"), {})
    assert capsys.readouterr().out == "2.0 ['0603', '0503', '0402', '0302', '0202']\n"


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize(("start", "goal"), [("0202", "1105"), ("0108", "1201"), ("0101", "0303")])
def test_the_javascript_finds_as_cheap_a_path_as_we_do(tmp_path, start, goal):
    script, pack = tmp_path / "path.mjs", tmp_path / "crossing.pack.json"
    script.write_text(example("pack.md", "js"), "utf-8")
    run("export", "pack", DATA / "crossing", "-o", pack)
    way = json.loads(subprocess.check_output(["node", script, pack, start, goal]))
    geography = Geography(hexwright.load(pack))
    if route := geography.path(start, goal):
        assert way["cost"] == geography.cost(way["path"]) == route.cost
        assert (way["path"][0], way["path"][-1]) == (start, goal)
    else:
        assert way is None
