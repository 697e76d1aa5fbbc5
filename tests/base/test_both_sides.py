"""What VASSAL's editor and a spreadsheet do to an imported game, beyond what the maker meant."""

import re
import shutil
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexwright
from based import built, entries, imported, in_editor, saved, set_cells, standing, tiny, with_entry
from games import append, check_game, edit, findings
from hexwright.modules.cells import protect, unprotect
from hexwright.modules.opening import read_module
from hexwright.modules.pairing import pair_by_signs
from hexwright.resolve.origins import get_game_spec
from support import run

SETUP = "Scenario 1"


@pytest.fixture
def game(tmp_path):
    return imported(tiny(tmp_path), tmp_path / "game")


def errors(game):
    return [f.check for f in findings(game) if not f.waived and f.severity == "error"]


def without_row(table, unit):
    lines = table.read_text("utf-8").splitlines(True)
    table.write_text("".join(line for line in lines if not line.startswith(unit)), "utf-8")


def resave(module, change):
    """Passes the text of its set-up through `change`."""
    with read_module(module) as opened:
        file, save = opened.setups[0].get("file"), opened.setup_save(opened.setups[0])
    with_entry(module, file, replace(save, text=change(save.text)).to_bytes())


def without_gpids(module):
    with_entry(module, "buildFile.xml", re.sub(rb' gpid="\d+"', b"", entries(module)["buildFile.xml"]))
    return module


def test_changes_outlive_the_gpids_that_the_editor_gives_an_old_module(tmp_path):
    game = imported(without_gpids(tiny(tmp_path)), tmp_path / "game")
    set_cells(game / "units.csv", "depot", name="Dump")
    set_cells(game / "setups" / "at-start.csv", "fort", hex="0404")
    without_row(game / "setups" / "at-start.csv", "gun")
    shutil.copy(tiny(tmp_path), game / "base.vmod")
    in_editor(game / "base.vmod", 'name="Pair"', 'name="Garrison"')
    assert standing(built(game), "At start") == [("Dump", "Main Map", "0302"), ("Fort", "Main Map", "0404")]


def test_a_piece_with_no_gpid_is_followed_through_a_renaming_and_refreshed(tmp_path):
    game = imported(without_gpids(tiny(tmp_path)), tmp_path / "game")
    in_editor(game / "base.vmod", "red.png;5 Cav/", "red.png;5 Cavalry/")
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", hex="0101")
    assert saved(built(game))["5 Cavalry"].position[1:] == (40, 40)


def test_changes_outlive_the_ids_that_refreshing_gives_a_set_ups_pieces(game):
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", hex="0101")
    without_row(game / "setups" / "scenario-1.csv", "u-4-gds")
    wanted = standing(built(game), SETUP)
    resave(game / "base.vmod", lambda text: re.sub(r"\b100(\d)\b", r"700\1", text))
    assert standing(built(game), SETUP) == wanted


@pytest.mark.parametrize("renamed_here", [False, True])
def test_a_set_up_that_the_editor_renames_is_the_same_one(game, renamed_here):
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", hex="0101")
    wanted = standing(built(game), SETUP)
    in_editor(game / "base.vmod", f'name="{SETUP}"', 'name="June"')
    if renamed_here:
        edit(game / "game.yaml", f"{SETUP}:", "June:")
    assert standing(built(game), "June") == wanted


def test_a_table_that_loses_its_refs_loses_no_state(game):
    table = game / "setups" / "scenario-1.csv"
    table.write_text(re.sub(r",[^,\n]*\n", "\n", table.read_text("utf-8")), "utf-8")
    assert entries(built(game)) == entries(game / "base.vmod")


def test_a_copied_row_is_the_new_piece_wherever_it_is_sorted_to(game):
    edit(game / "setups" / "scenario-1.csv", "u-5-cav,", "u-5-cav,Main Map,0101,,,p1005\nu-5-cav,")
    with read_module(built(game)) as module:
        pieces = {p.id: p.piece for p in module.setup_save(module.setups[0]).pieces}
    assert pieces["1005"] == saved(game / "base.vmod")["5 Cav"]
    assert [piece.name for piece in pieces.values()].count("5 Cav") == 2


def test_a_copied_table_is_a_variant_of_its_set_up(game):
    shutil.copy(game / "setups" / "scenario-1.csv", game / "variant.csv")
    set_cells(game / "variant.csv", "u-3-gds", hex="0101")
    append(game / "game.yaml", "  Variant: variant.csv")
    module = built(game)
    variant, original = saved(module, "Variant"), saved(module)
    assert [name for name in original if variant[name] != original[name]] == ["3 Gds"]
    assert original == saved(game / "base.vmod")


def test_of_a_name_and_pixels_the_one_just_typed_counts(game):
    set_cells(game / "setups" / "scenario-1.csv", "u-6-res", map="Main Map", hex="0101")
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", x="161", y="111")
    pieces = saved(built(game))
    assert (pieces["6 Res"].position[1:], pieces["5 Cav"].position[1:]) == ((40, 40), (161, 111))


def test_pixels_off_the_map_are_an_error(game):
    set_cells(game / "setups" / "scenario-1.csv", "u-6-res", x="6000")
    assert errors(game) == ["unknown-hex"]


def test_a_map_that_has_pieces_beyond_its_edge_may_have_more(game):
    in_editor(game / "base.vmod", 'x="160" y="110"', 'x="5000" y="110"')
    set_cells(game / "setups" / "at-start.csv", "gun", hex="", x="6000", y="10")
    assert errors(game) == []


def test_a_renamed_id_is_the_same_piece_though_the_editor_has_moved_it(game):
    edit(game / "units.csv", "fort,Fort", "castle,Castle")
    edit(game / "setups" / "at-start.csv", "fort,", "castle,")
    in_editor(game / "base.vmod", 'name="Pair"', 'name="Garrison"')
    assert ("Castle", "Main Map", "0201") in standing(built(game), "At start")


@pytest.mark.parametrize(
    "text", ["5/1", "1/16/1", "4-4", "3:1", "1.10", "12E3", "Mar 5", "3 Mar", "(4)", "2 1/2"]
)
def test_what_a_spreadsheet_would_spoil_is_guarded(tmp_path, text):
    module = tiny(tmp_path)
    in_editor(module, "red.png;Fort/", "red.png;" + text.replace("/", "\\/") + "/")
    game = imported(module, tmp_path / "game")
    assert f",'{text}," in (game / "units.csv").read_text("utf-8")
    assert text in [unit.name for unit in hexwright.load(game).units]


@given(st.text("0123456789/-.: Mar'"))
def test_a_guard_comes_off_again(text):
    assert unprotect(protect(text)) == text or text.startswith("'")


def test_pairing_takes_the_surest_sign_first():
    old = {"a": (1, "x"), "b": (None, "x"), "c": (None, None)}
    assert pair_by_signs(old, {"p": (None, "x"), "q": (1, "x"), "r": (None, None)}) == {"a": "q", "b": "p"}


def test_a_changed_unit_is_fresh_in_a_set_up_that_is_not_listed(game):
    edit(game / "game.yaml", f"  {SETUP}: {{setup: setups/scenario-1.csv}}\n", "")
    set_cells(game / "units.csv", "u-5-cav", name="5th Horse")
    assert "5th Horse" in saved(built(game))


def test_a_build_leaves_nothing_stale_and_does_not_warn_of_it(game):
    in_editor(game / "base.vmod", "back.png;Mask;", "back.png;Conceal;")
    in_editor(game / "base.vmod", ";Card 1/", ";First card/")
    assert {f.severity for f in findings(game) if f.check == "stale-piece"} == {"note"}
    assert "stale-piece" not in [f.check for f in hexwright.check(built(game))]


def test_a_renamed_piece_is_still_found_by_the_markers_that_place_it(game):
    path = "/".join(
        [
            "VASSAL.build.module.Map:Main Map",
            "VASSAL.build.module.map.SetupStack:Pair",
            "VASSAL.build.widget.PieceSlot:Gun",
        ]
    )
    spec = path.replace("/", "\\/")
    old = "+/null/prototype;Unit\tpiece;;;red.png;Depot/"
    in_editor(game / "base.vmod", old, f"+/null/placemark;Arm;65,130;{spec};null\tpiece;;;red.png;Depot/")
    set_cells(game / "units.csv", "gun", name="Cannon")
    with read_module(built(game)) as module:
        assert module.slot(module.root.follow(path)[0]).piece.name == "Cannon"


def test_a_region_follows_its_zone(tmp_path):
    module, board = tiny(tmp_path), "VASSAL.build.module.map.boardPicker.board."
    zone = f'<{board}mapgrid.Zone name="West" path="0,0;70,0;70,70;0,70" useParentGrid="true"/>'
    in_editor(module, f"<{board}HexGrid ", f"<{board}ZonedGrid>{zone}<{board}HexGrid ")
    in_editor(module, f"</{board}HexGrid>", f"</{board}HexGrid></{board}ZonedGrid>")
    game = imported(module, tmp_path / "game")
    in_editor(game / "base.vmod", "70,70;0,70", "70,140;0,140")
    assert get_game_spec(check_game(game).game).regions["West"].polygon[2] == (70, 140)


def test_a_version_changed_on_both_sides_is_a_finding(game):
    yaml = (game / "game.yaml").read_text("utf-8")
    (game / "game.yaml").write_text(re.sub(r"(?m)^version: .*", "version: '7'", yaml), "utf-8")
    assert errors(game) == []
    in_editor(game / "base.vmod", 'Hex" version="1.0"', 'Hex" version="8"')
    assert errors(game) == ["base-conflict"]


def test_a_forced_import_keeps_the_editors_work(game, tmp_path):
    in_editor(game / "base.vmod", "red.png;Gun/", "red.png;Mortar/")
    assert run("import", tmp_path / "tiny.vmod", "-o", game, "--force").exit_code == 0
    with zipfile.ZipFile(game / "base-before-1.vmod") as kept:
        assert b"Mortar" in kept.read("buildFile.xml")


def test_a_set_up_on_another_board_is_told_by_that_boards_labels(tmp_path):
    module, tag = tiny(tmp_path), "VASSAL.build.module.map.boardPicker.Board"
    board = re.search(f"<{tag} .*?</{tag}>", entries(module)["buildFile.xml"].decode(), re.DOTALL)[0]
    in_editor(
        module, board, board + board.replace('name="Board"', 'name="Winter"').replace('hOff="1"', 'hOff="2"')
    )
    resave(module, lambda text: text.replace("BoardPicker\tBoard", "BoardPicker\tWinter"))
    game = imported(module, tmp_path / "game")
    assert "u-5-cav,Main Map,0802," in (game / "setups" / "scenario-1.csv").read_text("utf-8")
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", hex="303")
    assert ("5 Cav", "Main Map", "0303") in standing(built(game), SETUP)


def test_letters_lost_to_an_8_bit_encoding_are_no_change(tmp_path):
    module = tiny(tmp_path)
    in_editor(module, "red.png;Fort/", "red.png;Fort → Ost/")
    game = imported(module, tmp_path / "game")
    (game / "units.csv").write_bytes((game / "units.csv").read_text("utf-8-sig").encode("cp1252", "replace"))
    assert entries(built(game)) == entries(module)


def test_a_marker_with_no_name_gets_no_column(tmp_path):
    module = tiny(tmp_path)
    old = "prototype;Unit\tpiece;;;red.png;Gun/"
    in_editor(module, old, "mark;,Arm\tpiece;;;red.png;Gun/lost,Artillery")
    table = (imported(module, tmp_path / "game") / "units.csv").read_text("utf-8")
    assert ("Artillery" in table, "lost" in table) == (True, False)


def test_saved_pieces_take_the_gpids_that_the_editor_has_given_their_slots(tmp_path):
    module = tiny(tmp_path)
    resave(module, lambda text: re.sub(r"(Main Map;\d+;\d+;)\d+;", r"\1;", text))
    assert saved(module)["5 Cav"].gpid == ""
    assert saved(built(imported(module, tmp_path / "game")))["5 Cav"].gpid == "5"


@pytest.mark.parametrize("unit", ["fort", "depot"])
def test_a_piece_that_starts_on_any_board_still_does_when_it_is_moved(tmp_path, unit):
    module, tag = tiny(tmp_path), "VASSAL.build.module.map.boardPicker.Board"
    in_editor(module, f"</{tag}>", f'</{tag}><{tag} name="Winter" width="500" height="400"/>')
    for name in ("Pair", "Alone"):
        in_editor(module, f'name="{name}" owningBoard="Board"', f'name="{name}"')
    game = imported(module, tmp_path / "game")
    set_cells(game / "setups" / "at-start.csv", unit, hex="0404")
    module = built(game)
    assert (unit.title(), "Main Map", "0404") in standing(module, "At start")
    with read_module(module) as opened:
        assert {stack.get("owningBoard") for stack in opened.all("SetupStack")} == {""}


@pytest.mark.parametrize(("outer", "stacks"), [("prototype;Unit", 2), ("immob;n;V;R", 3)])
def test_a_moved_piece_joins_a_stack_unless_that_holds_what_does_not_stack(game, outer, stacks):
    in_editor(
        game / "base.vmod", "prototype;Unit\tpiece;;;red.png;Depot/", f"{outer}\tpiece;;;red.png;Depot/"
    )
    set_cells(game / "setups" / "at-start.csv", "gun", hex="0302")
    with read_module(built(game)) as module:
        assert len(module.all("SetupStack")) == stacks
