"""The examples in docs/documents.md work as it says."""

import re

import pytest

from support import ROOT, run

PAGE = (ROOT / "docs" / "documents.md").read_text("utf-8")


def list_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    rules, errata = list_blocks("markdown")
    game, _patch = list_blocks("yaml")
    for name, content in {"rules.md": rules, "errata.md": errata, "game.yaml": game}.items():
        (tmp_path / name).write_text(content, "utf-8")
    monkeypatch.chdir(tmp_path)


def test_a_rulebook_alone():
    [session] = list_blocks("console")
    assert session == "$ hexwright check rules.md\n" + run("check", "rules.md").output


def test_a_game_and_errata_against_the_rulebook():
    of_game, of_errata = list_blocks("text")
    assert of_game in run("check", ".").output
    assert of_errata in run("check", "rules.md", "errata.md").output
