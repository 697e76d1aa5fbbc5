"""The examples in docs/rules.md work as it says."""

import re
import shlex

import pytest

from games import edit
from rulesets import told, with_rules
from support import ROOT, run

PAGE = (ROOT / "docs" / "rules.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_from_a_sentence_to_a_finding(tmp_path, monkeypatch):
    folder = with_rules(tmp_path, blocks("yaml")[0])
    (folder / "rulebook.md").write_text(blocks("markdown")[0], "utf-8")
    edit(folder / "units.csv", "{3rd} $Guards$ <b>", "2nd Rifles")
    monkeypatch.chdir(folder)
    assert run("check", ".").exit_code == 0
    edit(folder / "opening.csv", "bo-2,0608", "bo-2,0101")
    assert blocks("text")[0] in run("check", ".").output


@pytest.mark.parametrize("yaml", blocks("yaml")[1:], ids=lambda yaml: yaml.partition(":")[0])
def test_each_example_is_sound(tmp_path, yaml):
    assert told(tmp_path, yaml) == []


@pytest.mark.parametrize("session", re.split(r"^\$ hexwright ", "".join(blocks("console")), flags=re.M)[1:])
def test_each_command_prints_what_is_shown(monkeypatch, session):
    monkeypatch.chdir(ROOT)
    command, _, output = session.partition("\n")
    assert run(*shlex.split(command)).output == output
