import json
import os
import shutil
import subprocess
import sys

import pytest

from hexwright.modules.opening import read_module, read_save
from hexwright.vassal.commands import AddDeck, AddPiece, Player, SetProperty, list_deck_fields
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.traits import make_trait
from module_checks.sample import BUILD, FORT, M, W, commands, png, save, write_module
from support import run

DIE = f'<{M}DiceButton name="Die" text="Roll"/>'
FORT_SLOT = f'<{W}PieceSlot entryName="Fort" gpid="2">{FORT.slot_text()}</{W}PieceSlot>'
PALETTE_END, STACK_END = f"</{M}PieceWindow>", f"</{M}map.SetupStack>"
NEXT_ID = ('nextPieceSlotId="9"', 'nextPieceSlotId="10"')
UPGRADE = ('VassalVersion="3.7.0"', 'VassalVersion="3.7.26"')
KILL_KEY = "Kill;75,130"


def merge(tmp_path, ours, theirs, *options, our_files=None, their_files=None, base_files=None):
    base = write_module(tmp_path / "base.vmod", entries=base_files)
    mine = write_module(tmp_path / "ours.vmod", *ours, entries=our_files)
    other = write_module(tmp_path / "theirs.vmod", *theirs, entries=their_files)
    return run("merge", base, mine, other, "-o", tmp_path / "out.vmod", *options)


def assert_merged_is(tmp_path, *edits, entries=None):
    wanted = write_module(tmp_path / "wanted.vmod", *edits, entries=entries)
    assert run("diff", wanted, tmp_path / "out.vmod").stdout == "No differences.\n"


def add_piece(name, *traits):
    piece = Piece((*traits, make_trait("piece", name=name)))
    slot = f'<{W}PieceSlot entryName="{name}" gpid="9">{piece.slot_text()}</{W}PieceSlot>'
    return PALETTE_END, slot + PALETTE_END


def read_setup(tmp_path):
    with read_module(tmp_path / "out.vmod") as module:
        return module.setup_save(module.setups[0])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        pytest.param([(KILL_KEY, "Kill;75,195")], [("sendto;Kill", "sendto;Slay")], id="fields of a trait"),
        pytest.param([("Units,2", "Units,3")], [("Units,", "Forts,")], id="properties of a marker"),
        pytest.param([('name="Dead"', 'name="Gone"')], [("300,0;", "310,0;")], id="zone renamed and moved"),
        pytest.param([('mapName="Main"', 'mapName="Front"')], [('x0="40"', 'x0="44"')], id="map renamed"),
        pytest.param([('dx="60"', 'dx="60.0"'), UPGRADE], [('dx="60"', 'dx="61"')], id="respelt number"),
        pytest.param(
            [(FORT_SLOT, ""), (STACK_END, FORT_SLOT + STACK_END)], [(";Fort/", ";Keep/")], id="piece moved"
        ),
        pytest.param(
            [(DIE, f'<{M}folder.ModuleSubFolder name="Dice">{DIE}</{M}folder.ModuleSubFolder>')],
            [('text="Roll"', 'text="Throw"')],
            id="sorted into a folder",
        ),
        pytest.param(
            [("<entry>Red", "<entry>Green</entry><entry>Red")],
            [("Blue</entry>", "Blue</entry><entry>Grey</entry>")],
            id="sides",
        ),
    ],
)
@pytest.mark.parametrize("swapped", [False, True])
def test_different_changes_to_one_thing_are_joined(tmp_path, ours, theirs, swapped):
    result = merge(tmp_path, theirs, ours) if swapped else merge(tmp_path, ours, theirs)
    assert result.exit_code == 0, result.stdout
    assert_merged_is(tmp_path, *(theirs if UPGRADE in ours else ours + theirs))


def test_the_editors_rewriting_is_no_conflict(tmp_path):
    ours = [("57344", "57400"), ('gpid="2"', 'gpid="2" width="9"'), ('dy="70"', 'dy="70" snapTo="true"')]
    theirs = [("57344", "57500"), ('gpid="2"', 'gpid="2" width="8"'), ('dy="70"', 'dy="70" snapTo="false"')]
    theirs += [("Size &gt; 1", "Size &gt; 5"), UPGRADE]
    assert merge(tmp_path, ours, theirs).exit_code == 0
    assert_merged_is(tmp_path, *theirs)


@pytest.mark.parametrize(
    ("ours", "theirs", "conflict"),
    [
        (
            (KILL_KEY, "Kill;75,195"),
            (KILL_KEY, "Kill;76,130"),
            ["Unit [Definition]", "Send To Location 'Kill': key", "has 'Ctrl+Shift+K'", "has 'Ctrl+L'"],
        ),
        (
            ('x0="40"', 'x0="41"'),
            ('x0="40"', 'x0="42"'),
            ["[Hex Grid]", "x offset", "has '41'", "has '42'"],
        ),
        (
            (DIE, ""),
            ('text="Roll"', 'text="Throw"'),
            ["Die [Dice Button]", "", "removed it", "changed it (text: 'Roll' -> 'Throw')"],
        ),
        (
            (";Fort/", ";Keep/"),
            (FORT_SLOT, ""),
            ["Fort [Single Piece]", "", "changed it (Basic Piece: name: 'Fort' -> 'Keep')", "removed it"],
        ),
        (
            (DIE, f'{DIE}<{M}DiceButton name="Two" nDice="3"/>'),
            (DIE, f'{DIE}<{M}DiceButton name="Two" nDice="4"/>'),
            ["Two [Dice Button]", "n dice", "has '3'", "has '4'"],
        ),
    ],
)
def test_a_conflict_is_told_and_either_side_may_be_preferred(tmp_path, ours, theirs, conflict):
    result = merge(tmp_path, [ours], [theirs], "--format", "json")
    (found,) = json.loads(result.stdout)["conflicts"]
    path, *rest = conflict
    assert found["path"].endswith(path)
    assert [found["what"], found["ours"], found["theirs"]] == rest
    assert result.exit_code == 1
    assert not (tmp_path / "out.vmod").exists()
    for side, edit in (("ours", ours), ("theirs", theirs)):
        assert merge(tmp_path, [ours], [theirs], "--prefer", side).exit_code == 0
        assert_merged_is(tmp_path, edit)


def test_ours_is_still_called_ours_when_a_newer_vassal_saved_theirs(tmp_path):
    result = merge(tmp_path, [('x0="40"', 'x0="41"')], [('x0="40"', 'x0="42"'), UPGRADE])
    assert "  base   has '40'\n  ours   has '41'\n  theirs has '42'\n" in result.stdout


def test_a_piece_added_to_a_removed_palette_is_a_conflict(tmp_path):
    palette = f'<{M}PieceWindow name="Pieces">\n{FORT_SLOT}\n{PALETTE_END}'
    result = merge(tmp_path, [(palette, "")], [add_piece("Mine")], "--prefer", "theirs")
    assert "theirs put Mine in it" in result.stdout
    assert_merged_is(tmp_path, add_piece("Mine"))


def test_new_pieces_with_one_gpid_are_renumbered_with_their_saves(tmp_path):
    mine = Piece((make_trait("piece", name="Mine"),)).placed("Main", 5, 5, "9")
    setup = {"june.vsav": save([*commands(), AddPiece("7", mine)])}
    result = merge(tmp_path, [add_piece("Wire"), NEXT_ID], [add_piece("Mine"), NEXT_ID], their_files=setup)
    assert "Mine [Single Piece] now has gpid 10, in place of 9" in result.stdout
    with read_module(tmp_path / "out.vmod") as module:
        gpids = {slot.name: slot.gpid for slot in module.slots}
        assert gpids == {"Guards": "1", "Fort": "2", "Wire": "9", "Mine": "10"}
        assert module.root.get("nextPieceSlotId") == "11"
    assert [saved.piece.gpid for saved in read_setup(tmp_path).pieces] == ["1", "10"]


def test_a_new_place_marker_trait_is_renumbered_too(tmp_path):
    layer = add_piece("Layer", make_trait("placemark", text="Lay", gpid="10"))
    wire = (PALETTE_END, add_piece("Wire")[1].replace('"9"', '"10"'))
    merge(tmp_path, [wire], [layer])
    with read_module(tmp_path / "out.vmod") as module:
        assert module.slots[-1].piece.traits[0].get("gpid") == "11"


def test_a_piece_that_both_added_is_there_once(tmp_path):
    path, slot = add_piece("Mine")
    assert merge(tmp_path, [(path, slot)], [(path, slot.replace('"9"', '"12"'))]).exit_code == 0
    assert_merged_is(tmp_path, (path, slot))


def test_a_new_piece_follows_a_prototype_that_the_other_side_renamed(tmp_path):
    renaming = [('name="Unit"', 'name="Troop"'), ("prototype;Unit", "prototype;Troop")]
    merge(tmp_path, renaming, [add_piece("Mine", make_trait("prototype", name="Unit"))])
    assert_merged_is(tmp_path, *renaming, add_piece("Mine", make_trait("prototype", name="Troop")))


def test_files_are_merged_by_entry(tmp_path):
    ours, theirs = {"images/a.png": png(1, 1), "images/back.png": None}, {"images/front.png": png(2, 2)}
    version = ('version="1"', 'version="2"')
    assert merge(tmp_path, [], [version], our_files=ours, their_files=theirs).exit_code == 0
    assert_merged_is(tmp_path, version, entries=ours | theirs)
    with read_module(tmp_path / "out.vmod") as module:
        assert module.metadata.version == "2"
    result = merge(tmp_path, [], [], our_files={"images/front.png": png(3, 3)}, their_files=theirs)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "Conflict in images/front.png")


def test_a_setup_is_merged_by_piece(tmp_path):
    fort = AddPiece("8", FORT.placed("Main", 9, 9, "2"))
    ours = {"june.vsav": save([*commands(x=160, y=110), SetProperty("Points", "4")])}
    theirs = {"june.vsav": save([*commands(id="55", states={2: "2"}), fort])}
    assert merge(tmp_path, [], [], our_files=ours, their_files=theirs).exit_code == 0
    both = [*commands(x=160, y=110, states={2: "2"}), fort, SetProperty("Points", "4")]
    assert_merged_is(tmp_path, entries={"june.vsav": save(both)})
    assert SetProperty("Points", "4") in read_setup(tmp_path).commands


def test_a_piece_moved_by_both_is_a_conflict_by_hex(tmp_path):
    ours, theirs = ({"june.vsav": save(commands(x=160, y=y))} for y in (110, 180))
    result = merge(tmp_path, [], [], our_files=ours, their_files=theirs)
    assert result.stdout.splitlines()[:3] == [
        "Conflict in June [Pre-defined Setup]: Guards at Main 0202",
        "  ours   moved it to Main 0302",
        "  theirs moved it to Main 0303",
    ]


def test_cards_move_into_and_out_of_a_deck(tmp_path):
    def deal(name, in_deck):
        cards = [
            AddPiece(id, Piece((make_trait("piece", name=id),)).placed("Main", 1, 1, id)) for id in "abc"
        ]
        deck = AddDeck("d", Position("Main", 50, 50), in_deck, list_deck_fields({"name": "Events"}))
        (tmp_path / name).write_bytes(save([*cards, deck, Player(f"secret of {name}", "Ann", "Red")]))
        return tmp_path / name

    result = run("merge", deal("0", "ab"), deal("1", "b"), deal("2", "cab"), "-o", tmp_path / "out.vsav")
    (deck,) = read_save(tmp_path / "out.vsav").all(AddDeck)
    assert deck.members == ("c", "b")
    assert "secret" not in result.output


def test_only_ours_may_be_overwritten(tmp_path):
    merge(tmp_path, [], [(DIE, "")])
    base, ours, theirs = (tmp_path / f"{name}.vmod" for name in ("base", "ours", "theirs"))
    assert run("merge", base, ours, theirs, "-o", theirs).exit_code == 2
    assert run("merge", base, ours, theirs, "-o", ours).exit_code == 0
    assert run("diff", ours, theirs).exit_code == 0


def test_a_damaged_or_wrong_input_is_refused(tmp_path):
    module = write_module(tmp_path / "a.vmod")
    (tmp_path / "cut.vmod").write_bytes(module.read_bytes()[:99])
    (tmp_path / "a.vsav").write_bytes(save())
    assert run("merge", module, module, tmp_path / "cut.vmod", "-o", tmp_path / "out").exit_code == 1
    assert run("merge", module, module, tmp_path / "a.vsav", "-o", tmp_path / "out").exit_code == 2
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_merges_with_the_driver(tmp_path):
    driver = f'"{sys.executable}" -m hexwright merge %O %A %B -o %A'
    settings = ["user.name=a", "user.email=a@example.org", f"merge.vassal.driver={driver}"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}

    def git(*arguments):
        command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, check=False
        ).returncode

    def commit(*edit):
        write_module(tmp_path / "out.vmod", edit)
        (tmp_path / "buildFile.xml").write_text(BUILD.replace(*edit))
        assert git("add", ".") == git("commit", "-m", "Edit") == 0

    (tmp_path / ".gitattributes").write_text("*.vmod merge=vassal\nbuildFile.xml merge=vassal\n")
    git("init", "-b", "base")
    commit("", "")
    for branch, edit in {"a": 'x0="41" y0="40"', "b": 'x0="40" y0="42"', "c": 'x0="43" y0="40"'}.items():
        git("checkout", "-b", branch, "base")
        commit('x0="40" y0="40"', edit)
    git("checkout", "a")
    assert git("merge", "b", "-m", "Merge") == 0
    assert 'x0="41" y0="42"' in (tmp_path / "buildFile.xml").read_text()
    assert git("merge", "c") == 1

    settings.append(f"merge.vassal.driver={driver} --prefer theirs")
    assert git("checkout", "--merge", "out.vmod") == 0
    assert_merged_is(tmp_path, ('x0="40" y0="40"', 'x0="43" y0="42"'))


def test_text_folders_are_merged(tmp_path):
    ours, theirs = ('x0="40"', 'x0="41"'), (KILL_KEY, "Kill;76,130")
    merge(tmp_path, [ours], [theirs])
    for name in ("base", "ours", "theirs"):
        run("export", "text", tmp_path / f"{name}.vmod", "-o", tmp_path / name)
    (tmp_path / "out.vmod").unlink()
    run("merge", tmp_path / "base", tmp_path / "ours", tmp_path / "theirs", "-o", tmp_path / "out.vmod")
    assert_merged_is(tmp_path, ours, theirs)


def test_what_both_added_is_there_once_though_one_put_it_in_a_folder(tmp_path):
    two = f'<{M}DiceButton name="Two"/>'
    in_folder = f'<{M}folder.ModuleSubFolder name="Dice">{two}</{M}folder.ModuleSubFolder>'
    assert merge(tmp_path, [(DIE, DIE + two)], [(DIE, DIE + in_folder)]).exit_code == 0
    assert_merged_is(tmp_path, (DIE, DIE + two))


def test_one_menu_item_added_in_two_ways_is_a_conflict(tmp_path):
    def add_send(zone):
        send = make_trait("sendto", text="Rout", key="82,130", mode="Z", zone=zone)
        return [(FORT.slot_text(), Piece((send, *FORT.traits)).slot_text())]

    result = merge(tmp_path, add_send("North"), add_send("South"))
    assert result.exit_code == 1
    assert "zone: 'North' -> 'South'" in result.stdout
