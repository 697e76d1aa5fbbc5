"""What users have stored with a release, and written against it, must keep working.

Nothing under tests/data/format1 or tests/data/release1.1 may ever be changed to make these pass.
"""

import json
import shutil

import click
import pytest
import yaml

import hexwright
from hexwright.checks.registry import all_checks
from hexwright.cli import cli
from hexwright.modules.opening import read_module, read_save
from merging.workshop import CLONE, Workshop, find, list_saved
from support import DATA, ROOT, run

FROZEN = DATA / "format1"
SECOND = DATA / "release1.1"


def walk_commands(group=cli, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from walk_commands(command, (*path, name))
        else:
            yield " ".join([*path, name]), command


def options_by_command():
    for name, command in walk_commands():
        yield name, sorted(o for p in command.params for o in p.opts if o[0] == "-")


def list_choices():
    """Each value that an option or an argument may have, as in `check --format gitlab`."""
    choices = []
    for name, command in walk_commands():
        for parameter in command.params:
            word = parameter.opts[-1] if isinstance(parameter, click.Option) else "ARGUMENT"
            choices += [f"{name} {word} {choice}" for choice in getattr(parameter.type, "choices", ())]
    return choices


def lacking(old, new, path="pack"):
    """Where `new` no longer has what `old` had. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [gap for key in old for gap in lacking(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            gap for n, pair in enumerate(zip(old, new, strict=True)) for gap in lacking(*pair, f"{path}[{n}]")
        ]
    return [] if old == new else [path]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return hexwright.build(FROZEN / "game", tmp_path_factory.mktemp("format1"))


def test_a_game_still_gives_all_that_its_pack_had(built):
    frozen = json.loads((FROZEN / "game.pack.json").read_text("utf-8"))
    assert lacking(frozen, json.loads(built[1].read_text("utf-8"))) == []


def test_its_waiver_and_its_baseline_still_match():
    waived = {f.check: f.waived for f in hexwright.check(FROZEN / "game") if f.severity != "note"}
    # That game defines a feature which it does not use, and release 1.0.0 did not warn of that.
    assert waived == {
        "overstacked": "As printed.",
        "placed-twice": "in the baseline",
        "unused-definition": None,
    }


def test_a_pack_still_loads():
    assert hexwright.Geography(hexwright.load(FROZEN / "game.pack.json")).distance("A0502", "B0203") == 4


def test_a_saved_game_still_finds_its_pieces(built):
    with read_module(built[0]) as module:
        names = {slot.gpid: slot.piece.name for slot in module.slots}
    pieces = [saved.piece for saved in read_save(FROZEN / "turn.vsav").pieces]
    assert len(pieces) > 10
    assert [names.get(piece.gpid) for piece in pieces] == [piece.name for piece in pieces]
    assert run("check", FROZEN / "turn.vsav", "--game", FROZEN / "game").exit_code == 0


def test_an_imported_folder_still_builds_its_edit(tmp_path):
    module = hexwright.build(FROZEN / "imported", tmp_path)[0]
    changes = run("diff", FROZEN / "imported" / "base.vmod", module).stdout
    assert "0702" in changes and "0101" in changes and "Gds" not in changes


@pytest.mark.parametrize("name", ["assault", "council", "printed", "ridge", "salt-road"])
def test_a_game_of_the_second_release_keeps_its_pack_and_its_saves(name, tmp_path):
    game, old_pack = SECOND / "games" / name, SECOND / "packs" / f"{name}.pack.json"
    module, pack, *_ = hexwright.build(game, tmp_path)
    assert lacking(json.loads(old_pack.read_bytes()), json.loads(pack.read_bytes())) == []
    assert hexwright.load(old_pack).id == hexwright.load(pack).id

    with read_module(module) as opened:
        names = {slot.gpid: slot.piece.name for slot in opened.slots}
    pieces = [saved.piece for saved in read_save(SECOND / "saves" / f"{name}.vsav").pieces]
    assert pieces and [names.get(piece.gpid) for piece in pieces] == [piece.name for piece in pieces]


def test_an_old_pack_still_gives_its_odds():
    odds = hexwright.Umpire(hexwright.load(SECOND / "packs" / "assault.pack.json")).odds(
        ["0402", "0403"], "0503"
    )
    assert (odds.attack, odds.defense, odds.column) == (9.5, 6, "3:2")


def test_a_module_s_text_still_builds_that_module(tmp_path):
    assert run("build", SECOND / "text", "-o", tmp_path).exit_code == 0
    (built,) = tmp_path.glob("*.vmod")
    assert run("diff", SECOND / "text.vmod", built).stdout == "No differences.\n"


@pytest.mark.parametrize("was_adopted", [True, False])
def test_an_edit_from_the_second_release_is_still_kept(tmp_path, was_adopted):
    shop = Workshop(tmp_path, SECOND / "adopted")
    if not was_adopted:
        shutil.rmtree(shop.changes.parent)
        shop.out.mkdir()
        shutil.copy(SECOND / "edited.vmod", shop.module)
        assert shop.adopt().exit_code == 0
    module = shop.rebuild()
    assert find(module, "DiceButton", "3d6").get("nDice") == "3"
    assert find(module, "Zone", "forest").get("path") == "1,1;90,1;90,90"
    assert list_saved(module)["Guards"].piece.find("clone") == [CLONE]


@pytest.mark.parametrize("release", [FROZEN, SECOND], ids=lambda folder: folder.name)
def test_no_command_option_check_or_name_is_gone(release):
    frozen = json.loads((release / "interface.json").read_text("utf-8"))
    commands = dict(options_by_command())
    assert [
        (c, o) for c, options in frozen["commands"].items() for o in options if o not in commands[c]
    ] == []
    assert set(frozen["checks"]) <= set(all_checks())
    assert set(frozen["python"]) <= set(hexwright.__all__)
    assert set(frozen.get("choices", ())) <= set(list_choices())
    assert set(frozen.get("action", ())) <= set(yaml.safe_load((ROOT / "action.yml").read_bytes())["inputs"])
