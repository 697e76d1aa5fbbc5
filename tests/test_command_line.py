"""What holds for the command line as a whole."""

import shlex
from pathlib import Path

import click
import pytest

from games import append, crossing
from hexwright.cli import cli
from support import run

RULES = "1.0 Movement\n\n1.1 Units move.\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("init", "game").exit_code == 0
    Path("folder.png").mkdir()
    Path("rules.txt").write_text(RULES)
    Path("land.json").write_text('{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}')


def refused(line):
    result = run(*shlex.split(line))
    assert (result.exit_code, result.stdout) == (2, ""), line
    return result.stderr


@pytest.mark.parametrize("path", ["absent", "folder.png", "rules.txt/below", "''"])
def test_a_wrong_path_is_a_wrong_call(path):
    # Otherwise `check` would find it in the working directory.
    Path("game").rename(".game")
    for line in (
        "build {}",
        "check {}",
        "check rules.txt --baseline {}",
        "export pack {}",
        "export document {}",
        "hex neighbors {} 0101",
        "import {} -o new",
        "map cut {} --rows 1 --columns 1",
        "map fit {}",
        "map hexify --land {} --km 50 -o new",
        "map terrain {}",
        "rules draft {}",
        "rules plan {}",
        "rules trail {}",
        "verify {}",
    ):
        assert "Error: " in refused(line.format(path))


@pytest.mark.parametrize("path", ["folder.png", "rules.txt/below.png", ".", "''"])
def test_a_file_that_cannot_be_written_is_a_wrong_call(path):
    for line in (
        "check rules.txt --html {}",
        "check rules.txt --write-baseline {}",
        "export document rules.txt -o {}",
        "export tiled game -o {}",
        "hex neighbors game 0101 --picture {}",
    ):
        assert "Error: " in refused(line.format(path))


def test_a_file_in_place_of_a_folder_is_named():
    for line in ("build game", "export csv game", "map hexify --land land.json --km 50"):
        message = refused(f"{line} --out rules.txt")
        assert "rules.txt" in message and "exists" not in message
    assert Path("rules.txt").read_text() == RULES


@pytest.mark.parametrize("option", ["--html", "--write-baseline"])
def test_check_replaces_only_its_own_output(option):
    game = Path("game/game.yaml").read_bytes()
    assert "would be lost" in refused(f"check {option} rules.txt game")
    assert "would be lost" in refused(f"check game {option} game/game.yaml")
    assert (Path("rules.txt").read_text(), Path("game/game.yaml").read_bytes()) == (RULES, game)
    Path("output").touch()
    assert [run("check", "rules.txt", option, "output").exit_code for _ in range(2)] == [0, 0]
    assert Path("output").read_bytes()


def test_a_baseline_is_not_ignored_in_silence():
    assert "not both" in refused("check game --baseline old.json --write-baseline new.json")


def test_hexify_keeps_its_input_even_with_force():
    Path("land.json").rename("map.yaml")
    refused("map hexify --land map.yaml --km 50 --force -o .")
    assert "Polygon" in Path("map.yaml").read_text()


def test_hexify_names_its_map():
    assert run(*shlex.split("map hexify --land land.json --km 50 -o new --map Coast")).exit_code == 0
    assert "  Coast:" in Path("new/map.yaml").read_text()


@pytest.mark.parametrize("line", ["export pack {}", "hex neighbors {} 0101"])
def test_a_game_with_errors_gives_its_first(line, tmp_path):
    folder = crossing(tmp_path / "flawed")
    append(folder / "hexsides.csv", "0101,0909,river\n0101,0808,river")
    result = run(*(folder if word == "{}" else word for word in line.split()))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.count(": error: ") == 1 and "`hexwright check` lists 1 more" in result.stderr


def test_a_wrong_name_cannot_move_the_cursor():
    assert "\r" not in refused("export svg game --map 'a\rb'").removesuffix("\n")


def commands(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command) if isinstance(command, click.Group) else [command]


def test_every_format_is_text_by_default_and_may_be_json():
    options = [option for command in commands(cli) for option in command.params if "--format" in option.opts]
    assert {(option.default, *option.type.choices[:2]) for option in options} == {("text", "text", "json")}
