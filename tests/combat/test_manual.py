"""The examples in docs/combat.md and docs/python.md work as they say."""

import re
import shlex

import pytest

import hexwright
from assaults import assault, said, umpire
from support import ROOT, run


def blocks(language, page="combat.md"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("yaml", blocks("yaml"), ids=lambda yaml: yaml.partition(":")[0])
def test_each_example_is_sound_and_fights(tmp_path, yaml):
    crt, terrain = blocks("csv")
    folder = assault(tmp_path, yaml, crt=crt, terrain=terrain)
    assert said(folder) == []
    assert sum(umpire(folder).odds(["0402", "0403"], "0503").chances.values()) == 1


def test_the_command_prints_what_is_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    [session] = blocks("console")
    command, _, output = session.removeprefix("$ hexwright ").partition("\n")
    assert run(*shlex.split(command)).output == output


def test_the_python_example_prints_what_its_comments_say(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    [code] = [code for code in blocks("python", "python.md") if "Umpire" in code]
    exec(code, {"hexwright": hexwright})
    assert capsys.readouterr().out.splitlines() == re.findall("  # (.*)", code)
