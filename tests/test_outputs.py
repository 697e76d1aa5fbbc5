"""No command loses a file, and a script may write over its own earlier output."""

import contextlib
import os
import shutil
from pathlib import Path

import pytest
from watchfiles import Change

import hexwright
from support import run

MINE = b"an evening's work"


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("init", "game").exit_code == 0


def call(command):
    return run(*command.split())


def list_copies():
    return sorted(path.as_posix() for path in Path().rglob("*-before-*"))


def change_game():
    for path in Path("game").glob("*.csv"):
        path.write_text(path.read_text().replace("forest", "clear"))


UNMARKED = [
    ("export tiled game -o map.tmx", "map.tmx"),
    ("export tiled game -o map.tmx", "map.tiles.png"),
    ("export csv game -o .", "hexes.csv"),
    ("export geojson game -o map.json", "map.json"),
    ("export svg game -o map.svg", "map.svg"),
    ("export png game -o map.png", "map.png"),
    ("export pack game -o pack.json", "pack.json"),
    ("hex neighbors game 0202 --picture near.png", "near.png"),
]


@pytest.mark.parametrize(("command", "name"), UNMARKED)
def test_a_strange_file_is_set_aside_and_an_earlier_output_is_not(command, name):
    Path(name).write_bytes(MINE)
    result = call(command)
    (copy,) = list_copies()
    assert (result.exit_code, Path(copy).read_bytes()) == (0, MINE)
    assert f"Kept the former {name} as {copy}" in result.stderr
    change_game()
    assert call(command).exit_code == 0
    assert list_copies() == [copy]


def test_each_edit_of_an_export_is_kept_unless_forced():
    for text in ("one", "two", "one"):
        Path("map.svg").write_text(text)
        call("export svg game -o map.svg")
    Path("map.svg").write_text("three")
    call("export svg game -o map.svg --force")
    assert [Path(copy).read_text() for copy in list_copies()] == ["one", "two"]


def test_without_notes_only_an_export_that_differs_is_kept(monkeypatch):
    monkeypatch.setenv("HEXWRIGHT_CACHE", "off")
    commands = [
        "export svg game -o map.svg",
        "build game",
        "check game --html r.html --write-baseline b.json",
    ]
    assert [call(command).exit_code for command in commands * 2] == [0] * 6
    assert list_copies() == []
    change_game()
    assert [call(command).exit_code for command in commands] == [0] * 3
    assert list_copies() == ["map-before-1.svg"]


@pytest.mark.parametrize("name", ["report.html", "report.json", "game.pack.json"])
def test_a_build_refuses_to_replace_what_it_did_not_write(name):
    Path(name).write_bytes(MINE)
    result = call("build game -o . --force")
    assert (result.exit_code, Path(name).read_bytes()) == (2, MINE)
    assert "would be lost" in result.stderr
    assert not Path("game.vmod").exists()


def test_a_source_is_kept_though_it_looks_like_an_output():
    call("check game --html game/report.html")
    with Path("game/game.yaml").open("a") as file:
        file.write("\ndocuments: report.html\n")
    assert "is one of the sources" in call("build game -o game").stderr


def test_only_an_earlier_proof_is_replaced(monkeypatch):
    call("export png game -o east.png")
    shutil.copy("east.png", "west.png")
    assert "is not an earlier proof" in call("map fit --picture west.png east.png").stderr
    assert Path("west.png").read_bytes() == Path("east.png").read_bytes()
    assert call("map fit east.png").exit_code == 0
    monkeypatch.setenv("HEXWRIGHT_CACHE", "off")
    assert call("map fit east.png --hex 0101=112,104").exit_code == 0
    assert list_copies() == ["east.overlay-before-1.jpg"]


def test_a_merge_keeps_another_module_that_is_in_its_way():
    call("build game -o .")
    shutil.copy("game.vmod", "ours.vmod")
    Path("other.vmod").write_bytes(MINE)
    for out in ("ours.vmod", "other.vmod"):
        assert call(f"merge game.vmod ours.vmod game.vmod -o {out}").exit_code == 0
    assert list_copies() == ["other-before-1.vmod"]


@contextlib.contextmanager
def holding_modules():
    """As Windows behaves while VASSAL has a module open."""
    replace = os.replace

    def refuse(source, target):
        if str(target).endswith(".vmod"):
            raise PermissionError(13, "Access denied", str(source))
        replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", refuse)
        yield


def test_a_module_that_vassal_holds_is_said_so_after_the_findings():
    call("build game")
    before = Path("build/game.pack.json").read_bytes()
    change_game()
    with holding_modules():
        result = call("build game")
        with pytest.raises(PermissionError, match="open in VASSAL"):
            hexwright.build("game")
    assert result.exit_code == 2
    assert "No module was built" in result.stdout
    assert "game.vmod: cannot be replaced, since it seems to be open in VASSAL" in result.stderr
    assert Path("build/game.pack.json").read_bytes() == before


def watch_through(monkeypatch, ticks):
    """Run `build --watch` with a generator in place of the watcher."""

    def watch(*_, **__):
        yield set()
        yield from ticks()
        raise KeyboardInterrupt

    monkeypatch.setattr("hexwright.cli._watching.watch", watch)
    return call("build game --watch")


def test_watch_builds_once_the_module_is_free(monkeypatch):
    call("build game")
    with contextlib.ExitStack() as held:
        held.enter_context(holding_modules())

        def ticks():
            yield from [set(), set()]
            held.close()
            yield from [set(), set()]

        result = watch_through(monkeypatch, ticks)
    assert result.stderr.count("open in VASSAL") == 1
    assert result.stdout.count("game.vmod") == 1


def test_watch_outlasts_a_game_file_that_is_gone_for_a_moment(monkeypatch):
    path = Path("game/game.yaml").resolve()

    def ticks():
        path.rename("away")
        yield {(Change.deleted, str(path))}
        Path("away").rename(path)
        yield {(Change.added, str(path))}

    result = watch_through(monkeypatch, ticks)
    assert (result.exit_code, result.stdout.count("game.vmod")) == (0, 2)
