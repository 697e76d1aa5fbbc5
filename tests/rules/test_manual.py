"""The examples in docs/rules.md work on the starter game, as the page says."""

import pytest

from games import edit, findings
from manual import follow_session, list_examples, write_starter
from support import ROOT, run

FIRST, *OTHERS = list_examples("rules.md", "yaml")


def test_from_a_sentence_to_a_finding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = write_starter(tmp_path, FIRST)
    (folder / "rulebook.md").write_text(list_examples("rules.md", "markdown")[0], "utf-8")
    assert run("check", "bridge").exit_code == 0
    edit(folder / "setup.csv", "o-1,0504", "o-1,0404")
    assert list_examples("rules.md", "text")[0] in run("check", "bridge").output


@pytest.mark.parametrize("yaml", OTHERS, ids=lambda yaml: yaml.partition(":")[0])
def test_each_example_is_sound(tmp_path, yaml):
    assert [found for found in findings(write_starter(tmp_path, yaml)) if found.severity != "note"] == []


@pytest.mark.parametrize("session", list_examples("rules.md", "console"), ids=["plan", "trail"])
def test_each_command_prints_what_is_shown(monkeypatch, session):
    monkeypatch.chdir(ROOT)
    follow_session(session)
