"""The manual's examples work for a reader who has only the starter game."""

import re

import pytest

from games import findings
from manual import find_example, follow_session, list_examples, write_starter


@pytest.mark.parametrize("page", ["maps.md", "module.md", "geography.md", "pack.md", "maintaining.md"])
def test_the_commands_print_what_is_shown(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    sessions = list_examples(page, "console")
    assert sessions
    for session in sessions:
        follow_session(session)


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("sources.md", "terrain:"),
        ("sources.md", "calendar:"),
        ("maps.md", "style:"),
        ("geography.md", "claims:"),
        ("boards.md", "Victory points:"),
        ("boards.md", "Far East:"),
        ("boards.md", "eliminated_to:"),
        ("boards.md", "per_row:"),
        ("boards.md", "Ammo:"),
        ("boards.md", "Records"),
        ("boards.md", "size: [120"),
        ("pieces.md", "scout:"),
        ("pieces.md", "commands:"),
        ("pieces.md", "drawing_order:"),
        ("module.md", "keys:"),
    ],
)
def test_an_example_fits_the_starter(tmp_path, page, words):
    assert findings(write_starter(tmp_path, find_example(page, "yaml", words))) == []


def test_the_smallest_game_is_whole(tmp_path):
    (tmp_path / "game.yaml").write_text(find_example("sources.md", "yaml", "format: 1"), "utf-8")
    assert findings(tmp_path) == []


@pytest.mark.parametrize("code", list_examples("pack.md", "python"), ids=["build", "umpire", "geography"])
def test_the_python_prints_what_its_comments_say(tmp_path, monkeypatch, capsys, code):
    monkeypatch.chdir(write_starter(tmp_path).parent)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall("  # (.*)", code)
    assert (tmp_path / "build" / "bridge.vmod").is_file() == ("hexwright.build" in code)
