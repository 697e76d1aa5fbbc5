import shutil

import pytest

import hexwright
from based import built, corpus_module, entries, imported, in_editor, saved, set_cells, standing, tiny
from games import append, edit, findings, found
from hexwright.modules.opening import read_module
from module_checks.sample import write_module
from support import DATA, SHARED, run

SETUP = "Scenario 1"


@pytest.fixture
def game(tmp_path):
    return imported(tiny(tmp_path), tmp_path / "game")


def problems(game):
    return [(f.check, f.file, f.line) for f in findings(game) if not f.waived and f.severity == "error"]


def changed(before, after):
    return sorted(set(before) - set(after)), sorted(set(after) - set(before))


def test_the_tables_say_what_the_module_holds(game):
    assert (game / "units.csv").read_text("utf-8-sig").splitlines()[:1] == [
        "id,name,image,piece,gpid,property Kind,property Side,property Note"
    ]
    assert (game / "setups" / "scenario-1.csv").read_text("utf-8-sig").splitlines()[2:] == [
        "u-2-pz-müller,Main Map,0203,,,p1002",
        "u-3-gds,Main Map,0504,,,p1003",
        "u-4-gds,Main Map,0504,,,p1004",
        "u-5-cav,Main Map,0702,,,p1005",
        "u-6-res,Reserve,,60,70,p1006",
    ]
    assert {u.id: u.properties for u in hexwright.load(game).units}["u-5-cav"] == {
        "Kind": "Unit",
        "Side": "Red",
        "Note": "a,b",
    }


def test_an_untouched_import_builds_the_very_same_module(game):
    assert entries(built(game)) == entries(game / "base.vmod")


def test_import_overwrites_nothing_unasked(game, tmp_path):
    append(game / "units.csv", "mine")
    assert run("import", tmp_path / "tiny.vmod", "-o", game).exit_code == 2
    assert (game / "units.csv").read_text("utf-8").endswith("mine\n")


def test_a_moved_piece_keeps_its_state_and_nothing_else_moves(game):
    set_cells(game / "setups" / "scenario-1.csv", "u-5-cav", hex="504")
    module, base = built(game), game / "base.vmod"
    assert changed(standing(base, SETUP), standing(module, SETUP)) == (
        [("5 Cav", "Main Map", "0702")],
        [("5 Cav", "Main Map", "0504")],
    )
    assert saved(module)["5 Cav"].traits[:-1] == saved(base)["5 Cav"].traits[:-1]
    assert saved(module)["5 Cav"].position == saved(base)["3 Gds"].position
    assert saved(module)["Card 1"] == saved(base)["Card 1"]


@pytest.mark.parametrize("unit", ["fort", "depot"])
def test_an_at_start_piece_moves_alone(game, unit):
    set_cells(game / "setups" / "at-start.csv", unit, hex="0404")
    gone, come = changed(standing(game / "base.vmod", "At start"), standing(built(game), "At start"))
    assert (len(gone), come) == (1, [(unit.title(), "Main Map", "0404")])


@pytest.mark.parametrize(
    ("table", "setup", "unit"), [("at-start", "At start", "gun"), ("scenario-1", SETUP, "u-4-gds")]
)
def test_rows_are_added_and_removed(game, table, setup, unit):
    path = game / "setups" / f"{table}.csv"
    path.write_text(
        "".join(r for r in path.read_text("utf-8").splitlines(True) if not r.startswith(unit)), "utf-8"
    )
    append(path, "u-6-res,,0101\nu-6-res,,0101")
    module = built(game)
    gone, come = changed(standing(game / "base.vmod", setup), standing(module, setup))
    assert (len(gone), come) == (1, [("6 Res", "Main Map", "0101")])
    assert standing(module, setup).count(come[0]) == 2
    assert [f.check for f in hexwright.check(module) if f.severity == "error"] == []


def test_a_changed_unit_is_fresh_in_its_set_ups_with_its_state(game):
    shutil.copy(DATA / "vassal" / "saves" / "tiny.png", game / "new.png")
    cells = {"name": "2 Panzer", "image": "new.png", "property Side": "Grey", "property Kind": "Tank"}
    set_cells(game / "units.csv", "u-2-pz-müller", **cells)
    piece = saved(built(game))["2 Panzer"]
    assert piece.properties() == {"Kind": "Tank", "Side": "Grey", "Note": "a,b"}
    assert (piece.find("emb2")[0].state, piece.traits[-1].get("image")) == ("2", "own-new.png")


def test_edits_of_the_base_win_over_cells_that_are_unchanged(game):
    base = game / "base.vmod"
    in_editor(base, "red.png;5 Cav/", "red.png;5 Cavalry/")
    in_editor(base, 'x="160" y="110"', 'x="280" y="180"')
    in_editor(base, "back.png;Mask;", "back.png;Conceal;")
    set_cells(game / "units.csv", "u-5-cav", **{"property Side": "Green"})
    set_cells(game / "setups" / "at-start.csv", "fort", hex="0101")
    module = built(game)
    assert {("Depot", "Main Map", "0503"), ("Fort", "Main Map", "0101")} < set(standing(module, "At start"))
    piece = saved(module)["5 Cavalry"]
    mask = piece.find("obs")[0]
    assert (piece.properties()["Side"], mask.get("text"), mask.state) == ("Green", "Conceal", "probe-pw;")


def test_a_spreadsheet_trip_is_no_change(game):
    set_cells(game / "setups" / "at-start.csv", "depot", hex="302.0")
    in_editor(game / "base.vmod", 'x="160" y="110"', 'x="280" y="180"')
    assert problems(game) == []


def test_a_change_on_both_sides_is_a_finding(game):
    in_editor(game / "base.vmod", "red.png;5 Cav/", "red.png;5 Cavalry/")
    in_editor(game / "base.vmod", 'x="160" y="110"', 'x="280" y="180"')
    set_cells(game / "units.csv", "u-5-cav", name="5th Horse")
    set_cells(game / "setups" / "at-start.csv", "depot", hex="0101")
    assert problems(game) == [("base-conflict", "setups/at-start.csv", 4), ("base-conflict", "units.csv", 9)]
    set_cells(game / "units.csv", "u-5-cav", name="5 Cavalry")
    set_cells(game / "setups" / "at-start.csv", "depot", hex="0503")
    assert problems(game) == []


def test_pieces_that_the_editor_adds_or_deletes_need_no_change_to_the_tables(game):
    in_editor(game / "base.vmod", 'entryName="Gun" gpid="21"', 'entryName="Mortar" gpid="23"')
    in_editor(game / "base.vmod", "red.png;Gun/", "red.png;Mortar/")
    assert [name for name, *_ in standing(built(game), "At start")] == ["Depot", "Fort", "Mortar"]


def test_only_new_defects_of_the_base_stop_a_build(tmp_path):
    module = tiny(tmp_path)
    in_editor(module, "prototype;Unit\tpiece;;;red.png;Fort", "prototype;Old\tpiece;;;red.png;Fort")
    game = imported(module, tmp_path / "game")
    assert problems(game) == []
    in_editor(game / "base.vmod", "prototype;Unit\tpiece;;;red.png;Gun", "prototype;New\tpiece;;;red.png;Gun")
    assert [(check, file) for check, file, _ in problems(game)] == [("undefined-prototype", "base.vmod")]


def test_the_built_module_cannot_stand_in_for_its_base(game):
    shutil.copy(built(game), game / "base.vmod")
    assert [check for check, *_ in found(game)] == ["invalid-base"]


def test_a_build_never_overwrites_its_base(game):
    edit(game / "game.yaml", "id: tiny-hex", "id: base")
    assert run("build", game, "-o", game, "--force").exit_code == 2


def test_a_built_module_imports_with_every_label_and_place(tmp_path):
    module = hexwright.build(DATA / "crossing", tmp_path / "first")[0]
    own, again = hexwright.load(DATA / "crossing"), hexwright.load(imported(module, tmp_path / "game"))
    assert {(h.id, h.x, h.y) for h in again.maps[0].hexes} == {(h.id, h.x, h.y) for h in own.maps[0].hexes}
    assert [p.hex for p in again.scenarios[1].placements][:9] == [p.hex for p in own.scenarios[0].placements][
        :9
    ]
    assert entries(built(tmp_path / "game")) == entries(module)


@pytest.mark.corpus
@pytest.mark.parametrize(
    "name", ["kassala", "ragnarok", "vassal-tour", "barbarossa-to-berlin", "asl-pbs-extension"]
)
def test_real_modules_import_and_build_unchanged(name, tmp_path):
    game = imported(SHARED / "corpus" / "modules" / name, tmp_path / "game")
    assert entries(built(game)) == entries(next(game.glob("base.vm*")))


@pytest.mark.corpus
def test_imported_labels_are_the_engines(tmp_path):
    module = corpus_module("bastogne", tmp_path)
    hexes = hexwright.load(imported(module, tmp_path / "game")).maps[0].hexes
    with read_module(module) as opened:
        grid = opened.maps[0].layout().boards[0].grid
    assert len(hexes) > 1900
    assert [h.id for h in hexes] == [grid.location_name((round(h.x), round(h.y))) for h in hexes]


def test_a_single_finding_of_the_module_is_told_in_the_singular(tmp_path):
    module = write_module(tmp_path / "m.vmod", ('name="Fog"', 'name="Mist"'))
    assert "own finding is in baseline.json" in run("import", module, "-o", tmp_path / "game").stdout
