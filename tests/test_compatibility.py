"""What users have stored with the first release, and written against it, must keep working.

Nothing under tests/data/format1 may ever be changed to make these pass.
"""

import json

import click
import pytest

import hexwright
from hexwright.checks.registry import all_checks
from hexwright.cli import cli
from hexwright.modules.opening import read_module, read_save
from support import DATA, run

FROZEN = DATA / "format1"


def options_by_command(group=cli, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from options_by_command(command, (*path, name))
        else:
            yield " ".join([*path, name]), sorted(o for p in command.params for o in p.opts if o[0] == "-")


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


def test_no_command_option_check_or_name_is_gone():
    frozen = json.loads((FROZEN / "interface.json").read_text("utf-8"))
    commands = dict(options_by_command())
    assert [
        (c, o) for c, options in frozen["commands"].items() for o in options if o not in commands[c]
    ] == []
    assert set(frozen["checks"]) <= set(all_checks())
    assert set(frozen["python"]) <= set(hexwright.__all__)
