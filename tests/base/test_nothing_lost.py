"""An import and a build keep all that they can, and say what they cannot."""

import json
import shutil

import jsonschema
import pytest
import yaml

import hexwright
from based import built, entries, imported, in_editor, saved, set_cells, standing
from hexwright.modules.cells import unprotect
from support import DATA, run

CASES = DATA / "modules"


def import_case(name, tmp_path):
    return imported(CASES / name / "module", tmp_path / "game")


def list_checks(*paths):
    return [finding.check for finding in hexwright.check(*paths)]


def test_a_facing_goes_to_the_rotation_that_has_it(tmp_path):
    result = run("build", import_case("rebuild-loses-facing", tmp_path), "-o", tmp_path / "out")
    scout = saved(tmp_path / "out" / "skirmish.vmod", "One")["Scout"]
    assert [(trait.get("facings"), trait.state) for trait in scout.find("rotate")] == [("2", "0"), ("6", "2")]
    assert "note: pieces were refreshed in One (1) [refreshed-setup]" in result.output
    assert "lost-state" not in result.output


def test_a_build_tells_of_a_facing_that_it_cannot_keep(tmp_path):
    game = import_case("rebuild-loses-facing", tmp_path)
    in_editor(game / "base.vmod", "rotate;6;", "rotate;4;")
    result = run("build", game, "-o", tmp_path / "out")
    assert "warning: 1 piece ('Scout') in One lost the state of Can Rotate 'Rotate'" in result.output
    assert "lost-state" in (tmp_path / "out" / "report.json").read_text()


def test_a_games_own_module_is_refused_as_its_base(tmp_path):
    game = shutil.copytree(CASES / "own-module-as-base" / "game", tmp_path / "game")
    shutil.copy(built(game), game / "edited.vmod")
    with (game / "game.yaml").open("a") as file:
        file.write("base: edited.vmod\n")
    (error,) = [finding for finding in hexwright.check(game) if finding.severity == "error"]
    assert (error.check, error.line) == ("invalid-base", 15)
    assert "hexwright adopt" in error.hint


def test_a_placed_marker_is_listed_moved_and_refreshed(tmp_path):
    game = import_case("placed-marker-not-refreshed", tmp_path)
    set_cells(game / "setups" / "one.csv", "wreck", x="70")
    module = built(game)
    wreck = saved(module, "One")["Wreck"]
    assert ([trait.id for trait in wreck.traits], wreck.gpid) == (["clone", "delete", "piece"], "3")
    assert wreck.position.point == (70, 50)
    assert "stale-piece" not in list_checks(module)


def test_a_placed_marker_is_not_changed_from_its_row(tmp_path):
    game = import_case("placed-marker-not-refreshed", tmp_path)
    set_cells(game / "units.csv", "wreck", name="Hulk")
    assert "invalid-base" in list_checks(game)


@pytest.mark.parametrize("is_beside", [True, False])
def test_an_extensions_setups_are_refreshed_against_its_module(tmp_path, is_beside):
    case = CASES / "extension-setups-stale"
    extension = case / "setups.vmdx" if is_beside else shutil.copy(case / "setups.vmdx", tmp_path)
    options = [] if is_beside else ["--module", case / "m.vmod"]
    result = run("import", extension, "-o", tmp_path / "game", *options)
    assert "June: 1 placed" in result.output
    assert "stale-piece" in list_checks(case / "m.vmod", extension)
    assert "stale-piece" not in list_checks(case / "m.vmod", built(tmp_path / "game"))


def test_an_extension_alone_is_told_to_name_its_module(tmp_path):
    extension = shutil.copy(CASES / "extension-setups-stale" / "setups.vmdx", tmp_path)
    assert "name it with --module" in run("import", extension, "-o", tmp_path / "game").output


def test_an_edited_cell_loses_its_apostrophe(tmp_path):
    game = import_case("apostrophe-kept", tmp_path)
    table = game / "units.csv"
    table.write_bytes(table.read_bytes().replace(b"1/16,unit", b"1/16 Guards,unit"))
    assert "-> '1/16 Guards'" in run("diff", game / "base.vmod", built(game)).output


@pytest.mark.parametrize(
    ("cell", "was", "value"),
    [
        ("'Guards", "1/16", "Guards"),
        ("'1/16 Guards", "A", "1/16 Guards"),
        ("'44 Panzers", "'44 Pz", "'44 Panzers"),
    ],
)
def test_only_a_protecting_apostrophe_is_dropped(cell, was, value):
    assert unprotect(cell, was) == value


def test_a_piece_parked_far_off_the_map_stays_there(tmp_path):
    game = import_case("parked-piece-blocks-import", tmp_path)
    module = built(game)
    assert entries(module) == entries(game / "base.vmod")
    assert [name for name, *_ in standing(module, "At start")] == ["Helper"]


def test_what_import_writes_passes_its_own_schema(tmp_path):
    game = shutil.copytree(CASES / "own-module-as-base" / "game", tmp_path / "game")
    back = imported(built(game), tmp_path / "back")
    keys = yaml.safe_load((back / "game.yaml").read_text())
    assert "anchors" in keys["maps"]["Main"]["grid"]
    jsonschema.validate(keys, json.loads((back / "game.schema.json").read_text()))
