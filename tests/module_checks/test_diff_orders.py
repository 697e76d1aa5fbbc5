"""What `diff` says of orders that matter, of refreshed set-ups, and to one side."""

import json
import zipfile
from xml.sax.saxutils import escape

import pytest

from hexwright.modules.comparing import compare
from hexwright.vassal.commands import AddDeck, AddPiece, AddStack, Player
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.traits import make_trait
from module_checks.sample import GRID, GUARDS, UNIT, M, commands, save, write_module
from support import DATA, ctrl, run

CASES = DATA / "modules"
DEAD_ZONE = f'<{GRID}mapgrid.Zone name="Dead"'
FOG = f'<{M}map.MapShader name="Fog"/>'


def list_details(tmp_path, old_edit, new_edit):
    old, new = write_module(tmp_path / "a.vmod", old_edit), write_module(tmp_path / "b.vmod", new_edit)
    return [detail for difference in compare(old, new) for detail in difference.details]


def test_zones_that_overlap_in_a_new_order():
    result = run("diff", CASES / "zone-order/old", CASES / "zone-order/new")
    assert result.exit_code == 1
    assert "Zone 'Field' now comes before 'Town', and takes the area that they share" in result.stdout


@pytest.mark.parametrize(
    ("name", "left", "count"), [("B", 50, 1), ("B", 97, 0), ("B", 150, 0), ("A", 150, 1)]
)
def test_the_order_of_zones_matters_only_if_they_overlap_or_share_a_name(tmp_path, name, left, count):
    first = f'<{GRID}mapgrid.Zone name="A" path="0,0;100,0;100,100;0,100"/>'
    second = f'<{GRID}mapgrid.Zone name="{name}" path="{left},0;200,0;200,100;{left},100"/>'
    edits = (DEAD_ZONE, first + second + DEAD_ZONE), (DEAD_ZONE, second + first + DEAD_ZONE)
    assert len(list_details(tmp_path, *edits)) == count


def test_the_order_of_drawing(tmp_path):
    mud = FOG.replace("Fog", "Mud")
    assert list_details(tmp_path, (FOG, FOG + mud), (FOG, mud + FOG)) == [
        "Map Shading 'Mud' is now drawn before 'Fog'"
    ]
    assert list_details(tmp_path, ("Forts,Units", "Forts,Units"), ("Forts,Units", "Units,Air,Forts")) == [
        "layer order: added 'Air'; now in the order 'Units, Air, Forts'"
    ]


def test_a_trait_that_moved_is_named(tmp_path):
    report, mask, *others, marker, basic = UNIT.traits
    moved = Piece((marker, report, mask, *others, basic))
    text = escape(UNIT.slot_text())
    assert list_details(tmp_path, (text, text), (text, escape(moved.slot_text()))) == [
        "traits reordered",
        "Marker 'Layer,Size' now follows Report Action 'Ctrl+F'",
    ]


def test_a_prototypes_change_is_not_told_again_for_each_saved_piece(tmp_path):
    cloning = Piece((make_trait("clone", text="Copy", key=ctrl("C")), *UNIT.traits))
    refreshed = GUARDS.expanded({"Unit": cloning})
    before = [*commands(), *commands(160, 110, id="2")]
    after = [
        AddPiece("1", refreshed.placed("Main", 100, 145, "1")),
        AddPiece("2", refreshed.placed("Main", 160, 180, "1")),
    ]
    old = write_module(tmp_path / "a.vmod", entries={"june.vsav": save(before)})
    edit = escape(UNIT.slot_text()), escape(cloning.slot_text())
    new = write_module(tmp_path / "b.vmod", edit, entries={"june.vsav": save(after)})
    assert [(each.name, *each.details) for each in compare(old, new)] == [
        ("Unit", "added Clone 'Copy'"),
        ("Guards", "moved: Main 0302 -> Main 0303"),
        ("Refreshed pieces", "2 pieces have the changes to the definitions above"),
    ]
    # Where the definitions are the same, nothing else tells of it.
    unchanged = write_module(tmp_path / "c.vmod", entries={"june.vsav": save(after)})
    assert all("added Clone 'Copy'" in each.details for each in compare(old, unchanged))


def test_one_side_sees_only_a_block(tmp_path):
    run("build", CASES / "diff-names-hidden-blocks/game", "-o", tmp_path)
    zipfile.ZipFile(tmp_path / "tiny.vmod").extractall(tmp_path)
    call = "diff", tmp_path / "Opening.vsav", tmp_path / "Later.vsav", "--module", tmp_path / "tiny.vmod"
    assert "Bravo" in run(*call).stdout and "Bravo" in run(*call, "--side", "red").stdout
    shown = run(*call, "--side", "Blue").stdout
    assert "Red block" in shown and "moved" in shown and "Bravo" not in shown
    assert "Warning: hidden pieces are named" in run("diff", "--help").stdout
    assert run(*call, "--side", "Green").exit_code == run(*call[:3], "--side", "Blue").exit_code == 2


def place(id, name, x, *traits, map="Main"):
    piece = Piece((*traits, make_trait("piece", name=name))).placed(map, x, 40, id)
    return [AddPiece(id, piece), AddStack(f"s{id}", piece.position, [id])]


def show_to_blue(tmp_path, before, after):
    hand = f'<{M}PlayerHand mapName="Hand" side="Red"/><{M}PieceWindow'
    module = write_module(tmp_path / "a.vmod", (f"<{M}PieceWindow", hand))
    players = [Player("secret", "Ann", "Red"), Player("own", "Bo", "Blue")]
    (tmp_path / "1.vsav").write_bytes(save(before + players))
    (tmp_path / "2.vsav").write_bytes(save(after + players))
    saves = tmp_path / "1.vsav", tmp_path / "2.vsav"
    result = run("diff", *saves, "--module", module, "--side", "Blue", "--format", "json")
    return [(change["action"], change["name"]) for change in json.loads(result.stdout)["changes"]]


MASKED = make_trait("obs", "secret;")


def test_hidden_pieces_cannot_be_followed(tmp_path):
    before = place("1", "Ace", 40, MASKED) + place("2", "Two", 160, MASKED)
    assert (
        show_to_blue(tmp_path, before, place("1", "Ace", 160, MASKED) + place("2", "Two", 40, MASKED)) == []
    )
    apart = place("1", "Ace", 100, MASKED) + place("2", "Two", 220, MASKED)
    hidden = "a hidden piece"
    assert show_to_blue(tmp_path, before, apart) == [("removed", hidden)] * 2 + [("added", hidden)] * 2


def test_what_a_side_cannot_see_is_left_out(tmp_path):
    def move(*traits, map="Main"):
        return show_to_blue(tmp_path, *(place("1", "Ace", x, *traits, map=map) for x in (40, 160)))

    assert move(make_trait("hide", "secret")) == move(map="Hand") == []
    assert move(make_trait("hide", "own")) == move(make_trait("obs", "own;")) == [("changed", "Ace")]


def test_cards_of_a_face_down_deck_are_not_named(tmp_path):
    card, _stack = place("1", "Ace", 350)
    deck = AddDeck.decode(
        "9", "deck;true;;40;40;Always;Always;false;false;false;;;;Events", "Main;350;200;true;1"
    )
    assert deck.position == Position("Main", 350, 200)
    assert show_to_blue(tmp_path, [card, deck], place("1", "Ace", 40, map="Hand")) == [
        ("removed", "a face-down card")
    ]
