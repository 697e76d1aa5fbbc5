"""`hexwright fix`."""

import shutil

import pytest

import hexwright
from based import corpus_module, entries, in_editor, with_entry
from hexwright.modules.opening import read_save
from hexwright.vassal.archive import Metadata
from hexwright.vassal.commands import OtherCommand, Player
from hexwright.vassal.saves import obfuscate, write_save
from hexwright.vassal.traits import make_marker, make_trait
from mending.mendable import (
    IMAGE,
    M,
    add,
    change,
    piece,
    prototype,
    read_setup,
    save,
    slot,
    write_extension,
    write_module,
)
from support import DATA, ctrl, run

OLD, NEW = make_marker({"Strength": "3"}), make_marker({"Strength": "4"})


def fix(path, *options):
    """The mended file and the account, once a second fix has found nothing to do."""
    out, account = change("fix", path, *options)
    again, second = change("fix", out, *options)
    assert (second["done"], again.read_bytes()) == ([], out.read_bytes())
    return out, account


def list_checks(*paths):
    return {finding.check for finding in hexwright.check(*paths) if finding.severity != "note"}


def list_saved(module):
    return [saved.piece for saved in read_setup(module).pieces]


def stale_module(tmp_path, *more_commands):
    mask = make_trait("obs", key=ctrl("M"), text="Mask", image="unit.png", access="side:")
    commands = [add(1, 1, piece("Guards", mask.with_state("Red;"), OLD)), *more_commands]
    return write_module(tmp_path / "raid.vmod", slot(1, piece("Guards", mask, NEW)), commands)


def test_a_hidden_piece_is_refreshed_and_stays_hidden(tmp_path):
    out, account = fix(stale_module(tmp_path))
    (guards,) = list_saved(out)
    assert (guards.properties(), guards.traits[0].owner) == ({"Strength": "4"}, "Red")
    assert account["done"] == [
        {"check": "stale-piece", "where": "june.vsav", "message": "refreshed 1 piece ('Guards')"}
    ]


def test_a_loose_save_keeps_its_players(tmp_path):
    module = stale_module(tmp_path, Player("secret", "Ann", "Red"))
    (tmp_path / "game.vsav").write_bytes(entries(module)["june.vsav"])
    out, _ = fix(tmp_path / "game.vsav", "--module", module)
    assert list_checks(module, out) == list_checks(module)
    assert [saved.piece.properties() for saved in read_save(out).pieces] == [{"Strength": "4"}]
    assert len(read_save(out).all(Player)) == 1
    assert "refreshed 1 piece" in run("fix", tmp_path / "game.vsav", "--dry-run").output


def test_a_save_with_no_module_near_asks_for_it(tmp_path):
    (tmp_path / "game.vsav").write_bytes(save())
    result = run("fix", tmp_path / "game.vsav", "--dry-run")
    assert (result.exit_code, "--module" in result.output) == (2, True)


def test_a_log_is_left_as_it_is(tmp_path):
    module = stale_module(tmp_path, OtherCommand("LOG\tD/1/a/b"))
    out, account = fix(module)
    assert out.read_bytes() == module.read_bytes()
    assert "it is a log" in account["left"][0]["message"]


def test_placed_markers_and_extensions_setups_are_refreshed(tmp_path):
    cases = shutil.copytree(DATA / "modules" / "extension-setups-stale", tmp_path / "cases")
    out, _ = fix(cases / "setups.vmdx", "--module", cases / "m.vmod")
    assert "stale-piece" not in list_checks(cases / "m.vmod", out)
    out, _ = fix(shutil.copytree(DATA / "modules" / "placed-marker-not-refreshed" / "module", tmp_path / "m"))
    assert [trait.id for trait in list_saved(out)[0].traits] == ["clone", "delete", "piece"]


def test_an_extensions_piece_is_refreshed_only_with_the_extension(tmp_path):
    module = write_module(tmp_path / "raid.vmod", slot(1, piece("Tank")), [add(1, "e:1", piece("Tank", OLD))])
    assert "--extension" in change("fix", module)[1]["left"][0]["message"]
    write_extension(tmp_path / "raid_ext" / "tanks.vmdx", slot("e:1", piece("Tank", NEW)))
    assert list_saved(change("fix", module)[0])[0].properties() == {"Strength": "4"}


def test_sides_and_passwords_are_taken_out_of_a_setup(tmp_path):
    by_player, by_side = make_trait("obs", access="player:"), make_trait("obs", access="side:")
    commands = [
        add(1, 1, piece("Spy", by_player.with_state("secret;"))),
        add(2, 2, piece("Block", by_side.with_state("Red;|1|secret"))),
        Player("secret", "Ann", "Red"),
        Player.make_stand_in("Blue"),
        OtherCommand("UNMASK\tsecret"),
        OtherCommand("PNOTE\tsecret\t"),
    ]
    slots = slot(1, piece("Spy", by_player)) + slot(2, piece("Block", by_side))
    out, account = fix(write_module(tmp_path / "raid.vmod", slots, commands))
    assert "secret" not in read_setup(out).text + str(account)
    assert [saved.traits[0].owner for saved in list_saved(out)] == ["", "Red"]
    assert read_setup(out).all(Player) == [Player.make_stand_in("Blue")]


def test_saved_pieces_follow_a_repeated_gpid_that_is_changed(tmp_path):
    guards, militia = piece("Guards"), piece("Militia")
    dig = make_trait("placemark", key=ctrl("G"), gpid="1", spec=piece("Trench").slot_text())
    slots = slot(1, guards) + slot(1, militia) + slot(2, piece("Sapper", dig))
    commands = [
        add(1, 1, guards),
        add(2, 1, militia),
        add(3, 1, piece("Trench")),
        add(4, 2, piece("Sapper", dig)),
    ]
    out, _ = fix(write_module(tmp_path / "raid.vmod", slots, commands))
    assert [saved.gpid for saved in list_saved(out)] == ["1", "20", "21", "2"]
    assert list_saved(out)[3].traits[0].get("gpid") == "21"
    assert list_checks(out) == set()


def test_an_orphan_is_joined_to_its_twin_and_is_never_removed(tmp_path):
    slots = slot(1, piece("Guards", NEW)) + slot(2, piece("Infantry", image="blue.png"))
    commands = [add(1, 7, piece("Guards", OLD)), add(2, 8, piece("Infantry"))]
    out, account = fix(
        write_module(tmp_path / "raid.vmod", slots, commands, entries={"images/blue.png": IMAGE})
    )
    guards, infantry = list_saved(out)
    assert (guards.gpid, guards.properties(), infantry) == ("1", {"Strength": "4"}, commands[1].piece)
    assert "'Infantry'" in account["left"][0]["message"]


def test_a_lost_state_is_told(tmp_path):
    commands = [add(1, 1, piece("Guards", make_trait("PROP", "2", name="Hits")))]
    _, account = fix(write_module(tmp_path / "raid.vmod", slot(1, piece("Guards")), commands))
    assert "lost the state of Dynamic Property 'Hits'" in account["left"][0]["message"]


def test_the_slips_of_a_build_file_are_mended(tmp_path):
    report = make_trait("report", keys=[ctrl("F")], format="$location$ flips")
    guards = piece("Guards", make_trait("prototype", name="Unit"), image="UNIT.png")
    commands = [add(1, 1, piece("Guards", report, image="UNIT.png"))]
    module = write_module(tmp_path / "raid.vmod", slot(1, guards), commands, prototype("Unit", report))
    in_editor(module, "prototype;Unit", "prototype;Unit;")
    in_editor(module, f"<{M}BasicCommandEncoder/>", "")
    in_editor(module, 'file="june.vsav"', 'file="June.vsav"')
    in_editor(module, 'nextPieceSlotId="20"', 'nextPieceSlotId="1"')
    with_entry(module, "moduledata", entries(module)["moduledata"].replace(b"3.7.0", b"3.2.0"))
    out, account = fix(module)
    assert {deed["check"] for deed in account["done"]} >= list_checks(module) >= {
        "wrong-build-file", "missing-encoder", "missing-entry", "missing-image", "prototype-substitution",
        "missing-gpid",
    }  # fmt: skip
    assert list_checks(out) == set()


def test_a_line_break_after_the_end_is_removed(tmp_path):
    (tmp_path / "game.vsav").write_bytes(obfuscate("begin_save\x1bend_save\n"))
    out, _ = fix(tmp_path / "game.vsav", "--only", "broken-save")
    assert read_save(out).texts == ["begin_save", "end_save"]


def test_only_what_nothing_can_use_is_removed_and_only_on_request(tmp_path):
    label = make_trait("label", '{"<html><img src=\'die" + Roll + ".png\'>"}')
    slots = slot(1, piece("Guards", make_trait("prototype", name="Unit"), label))
    prototypes = (
        prototype("Unit") + prototype("Extra") + prototype("Idle", make_trait("obs", image="idle.png"))
    )
    images = ["idle.png", "draft.png", "die3.png", "in help.png", "tank.png", "saved.png", "moved.gif"]
    files = {f"images/{name}": IMAGE for name in images} | {"help.html": b'<img src="in%20help.png">'}
    commands = [add(1, 9, piece("Gone", image="saved.png"))]
    module = write_module(tmp_path / "raid.vmod", slots, commands, prototypes, entries=files)
    tank = piece("Tank", make_trait("prototype", name="Extra"), image="tank.png")
    extension = write_extension(tmp_path / "elsewhere" / "tanks.vmdx", slot("e:1", tank))
    assert fix(module)[1]["done"] == []
    out, _ = fix(module, "--only", "unused-image", "--only", "unused-prototype", "--extension", extension)
    assert entries(module).keys() - entries(out).keys() == {"images/idle.png", "images/draft.png"}
    assert [name for name in (b"Unit", b"Extra", b"Idle") if name not in entries(out)["buildFile.xml"]] == [
        b"Idle"
    ]


def test_nothing_is_overwritten_unasked(tmp_path):
    module = stale_module(tmp_path)
    before = module.read_bytes()
    assert run("fix", module, "-o", module).exit_code == 2
    assert run("fix", module, "-o", module, "--force", "--dry-run").exit_code == 0
    assert module.read_bytes() == before
    assert run("fix", module, "-o", module, "--force").exit_code == 0
    assert list_checks(module) == set()


def test_only_names_what_is_mended(tmp_path):
    module = stale_module(tmp_path, Player("secret", "Ann", "Red"))
    assert list_checks(fix(module, "--only", "stale-piece")[0]) == {"player-in-setup"}
    assert "did you mean 'stale-piece'?" in run("fix", module, "--dry-run", "--only", "stale-pieces").output


def test_a_damaged_setup_is_kept_and_told(tmp_path):
    module = write_module(tmp_path / "raid.vmod", entries={"june.vsav": b"PK broken"})
    out, account = fix(module)
    assert (entries(out), account["left"][0]["where"]) == (entries(module), "june.vsav")


@pytest.mark.corpus
def test_every_piece_of_a_real_campaign_keeps_its_place(tmp_path):
    module = corpus_module("longest-day", tmp_path)
    out, _ = fix(module)
    for name, path in (("before", module), ("after", out)):
        (tmp_path / name).write_bytes(entries(path)["campaign.sav"])
    before, after = (read_save(tmp_path / name).pieces for name in ("before", "after"))
    assert [(each.id, each.position) for each in after] == [(each.id, each.position) for each in before]
    assert all(each.piece.gpid for each in after)


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("<html><img src='die$Roll$.png'>", {}),
        ('{"<html><img src=" + Picture + ">"}', {}),
        ('{"<html><img src=\\"" + Picture + End}', {}),
        ("", {"Dice.class": b"\x01\x00\x03die\x01\x00\x04.png\x07"}),
    ],
)
def test_an_image_whose_name_may_be_computed_stays(tmp_path, text, files):
    slots = slot(1, piece("Die", make_trait("label", text)))
    module = write_module(tmp_path / "raid.vmod", slots, entries={"images/die3.png": IMAGE, **files})
    _, account = change("fix", module, "--only", "unused-image")
    assert (account["done"], "'die3.png'" in account["left"][0]["message"]) == ([], True)


def test_a_save_of_another_module_is_pointed_out(tmp_path):
    module = stale_module(tmp_path)
    (tmp_path / "game.vsav").write_bytes(write_save([], Metadata("Siege", "1")))
    _, account = fix(tmp_path / "game.vsav", "--module", module)
    assert "it was saved with 'Siege'" in account["left"][0]["message"]
