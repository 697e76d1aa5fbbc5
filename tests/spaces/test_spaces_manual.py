"""The examples in the manual's page on maps without hexes."""

import re
import shlex

from games import found, game, write_game
from support import ROOT, run


def list_examples(language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / "spaces.md").read_text("utf-8"), re.DOTALL)


def test_the_theatre(tmp_path, monkeypatch):
    spaces, links = list_examples("csv")
    monkeypatch.chdir(write_game(tmp_path, list_examples("yaml")[0], spaces=spaces, links=links))
    command, answer = list_examples("console")[0].split("\n", 1)
    assert found(tmp_path) == []
    assert run(*shlex.split(command)[2:]).stdout == answer


def test_the_mat(tmp_path):
    yaml = "sides: [Blue]\n" + list_examples("yaml")[-1].replace("image: card.png", "")
    assert game(write_game(tmp_path, yaml)).places["Refitting"].printed.map == "Blue's mat"
