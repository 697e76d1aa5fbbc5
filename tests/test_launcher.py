"""What a double click on the Windows download does, and what a drop on it does."""

import sys
import webbrowser
from pathlib import Path

import click
import platformdirs
import pytest

from hexwright.cli import _launcher
from hexwright.cli._launcher import launch, open_dropped
from hexwright.editor.server import EditorServer
from support import run


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The pages that the browser was given, and the folders that the editor was run on."""
    seen = []
    for kind in ("documents", "state", "cache"):
        monkeypatch.setattr(platformdirs, f"user_{kind}_path", lambda *_, kind=kind, **__: tmp_path / kind)
    monkeypatch.setattr(webbrowser, "open", lambda _: True)
    monkeypatch.setattr(click, "launch", lambda page: seen.append(Path(page)) or 0)
    monkeypatch.setattr(EditorServer, "run", lambda server: seen.append(server.workspace.root))
    return seen


def test_a_double_click_begins_a_game_and_later_opens_the_last_one(tmp_path, opened):
    run("init", tmp_path / "A & B")
    assert open_dropped([]) and open_dropped([tmp_path / "A & B"]) and open_dropped([])
    assert opened == [tmp_path / "documents/Hexwright/My game", tmp_path / "A & B", tmp_path / "A & B"]


def test_a_dropped_folder_is_the_last_game_only_once_a_game_is_begun_in_it(tmp_path, opened):
    game, empty, begun = tmp_path / "game", tmp_path / "empty", tmp_path / "begun"
    run("init", game)
    for folder in (game, empty, begun):
        folder.mkdir(exist_ok=True)
        assert open_dropped([folder])
    assert open_dropped([]) and opened[-1] == game

    assert open_dropped([begun])
    run("init", begun)
    assert open_dropped([]) and opened[-1] == begun


@pytest.mark.parametrize("names", [["Map.JPG"], ["units.xlsx"], ["rules.txt", "map.png", "units.csv"]])
def test_a_dropped_scan_or_table_is_sent_to_the_editor(names, tmp_path, opened, capsys):
    for name in names:
        (tmp_path / name).touch()
    assert not open_dropped([tmp_path / name for name in names])
    assert not opened and "drop the file on the page" in capsys.readouterr().out


def test_the_window_stays_open_after_a_crash(opened, monkeypatch, capsys):
    def crash(_server):
        raise ImportError("DLL load failed")

    monkeypatch.setattr(EditorServer, "run", crash)
    monkeypatch.setattr(sys, "argv", ["Hexwright.exe"])
    monkeypatch.setattr(_launcher, "prepare_process", lambda: None)
    monkeypatch.setattr(click, "pause", lambda _: opened.append(capsys.readouterr().err))
    with pytest.raises(SystemExit, match="2"):
        launch()
    (shown,) = opened
    assert "DLL load failed" in shown


def test_a_dropped_rulebook_opens_its_report(tmp_path, opened):
    rules = tmp_path / "My rules.txt"
    rules.write_text("1.0 Movement\n\n1.1 Units move (see 1.9).\n\n1.2 Units stop.\n")
    assert open_dropped([rules])
    (page,) = Path(tmp_path / "cache/reports").iterdir()
    assert opened == [page] and "dangling-reference" in page.read_text("utf-8")


def test_a_file_of_another_kind_gets_a_reason_and_no_stale_report(tmp_path, opened, capsys):
    (tmp_path / "rules.txt").write_text("1.0 Movement\n")
    assert open_dropped([tmp_path / "rules.txt"])
    (tmp_path / "rules.txt").unlink()
    (tmp_path / "rules.txt").mkdir()
    (tmp_path / "a.exe").touch()
    assert not open_dropped([tmp_path / "rules.txt", tmp_path / "a.exe"])
    assert len(opened) == 1 and "Error: " in capsys.readouterr().err
