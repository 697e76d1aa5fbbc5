"""The examples in the manual's pages on geography and the pack."""

import json
import shutil
import subprocess

import pytest

import hexwright
from games import game
from hexwright.geography import Geography
from manual import find_example, list_examples, write_starter
from support import DATA, run


def test_the_regions(tmp_path):
    folder = write_starter(tmp_path, find_example("geography.md", "yaml", "regions:"))
    before, after = (game(folder).territories(turn).regions for turn in (2, 3))
    assert before["Disputed"] == after["East Bank"] < after["Disputed"]
    assert [len(after[name]) for name in ("Deep Woods", "Suburbs", "West Bank")] == [4, 15, 24]


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize(("start", "goal"), [("0202", "1105"), ("0108", "1201"), ("0101", "0303")])
def test_the_javascript_finds_as_cheap_a_path_as_we_do(tmp_path, start, goal):
    script, pack = tmp_path / "path.mjs", tmp_path / "crossing.pack.json"
    script.write_text(list_examples("pack.md", "js")[0], "utf-8")
    run("export", "pack", DATA / "crossing", "-o", pack)
    way = json.loads(subprocess.check_output(["node", script, pack, start, goal]))
    geography = Geography(hexwright.load(pack))
    if route := geography.path(start, goal):
        assert way["cost"] == geography.cost(way["path"]) == route.cost
        assert (way["path"][0], way["path"][-1]) == (start, goal)
    else:
        assert way is None
