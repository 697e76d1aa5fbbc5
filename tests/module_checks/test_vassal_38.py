"""What VASSAL 3.8 adds: oblique numbering, and new fields of two traits."""

import shutil

import pytest

from hexwright.modules.diff.pieces import compare_pieces, strip_play_state
from hexwright.modules.opening import read_module
from hexwright.vassal.notation.traits import TraitReader, TraitWriter
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import Trait, make_trait
from support import DATA, run

CASES = DATA / "modules"
TRAIL, SORTED = make_trait("footprint"), make_trait("locCommand")


def piece_with(trait, later_fields=""):
    return Piece((Trait(trait.type + later_fields, trait.state), make_trait("piece")))


def test_new_fields_at_their_defaults_are_no_change():
    case = CASES / "v38-trait-fields"
    assert run("diff", case / "old", case / "new").stdout == "No differences.\n"
    assert strip_play_state(piece_with(SORTED, ";;true;false")) == strip_play_state(piece_with(SORTED))


def test_a_change_in_a_new_field_is_named():
    (change,) = compare_pieces(piece_with(TRAIL), piece_with(TRAIL, ";true"))
    assert change.endswith("ignore same location: 'false' -> 'true'")
    (change,) = compare_pieces(piece_with(SORTED, ";;true;false"), piece_with(SORTED, ";;true;false;x"))
    assert change.endswith("further settings changed")


@pytest.mark.parametrize(
    ("trait", "named"),
    [
        (Trait(TRAIL.type + ";false", "false;;0;false;0"), {}),
        (Trait(TRAIL.type + ";true", TRAIL.state), {"ignore_same_location": True}),
        (Trait(SORTED.type + ";;true;false"), {}),
        (Trait(SORTED.type + ";$a\\;b$;false;false"), {"sort_by": "$a;b$", "sort_ascending": False}),
        (Trait(SORTED.type + ";;true;true;more"), {"sort_as_numbers": True, "extra": ["more"]}),
    ],
)
def test_new_fields_are_written_by_name_and_read_back_exactly(trait, named):
    shown = TraitWriter().show_traits([trait])
    (fields,) = shown[0].values()
    later = {
        name: str(value).lower()
        for name, value in fields.items()
        if name.startswith(("sort", "ign", "extra"))
    }
    assert later == {name: str(value).lower() for name, value in named.items()}
    assert TraitReader([]).read_traits(shown) == [trait]


@pytest.mark.parametrize(
    ("stagger", "names"), [("true", ["0103", "0204", "0706"]), ("false", ["0104", "0204", "0701"])]
)
def test_oblique_rows_slant_either_way(tmp_path, stagger, names):
    build = shutil.copytree(CASES / "oblique-labels/mod", tmp_path / "mod") / "buildFile.xml"
    build.write_text(build.read_text().replace('stagger="true"', f'stagger="{stagger}"'))
    with read_module(build) as module:
        layout = module.layouts()["Main"]
    assert [layout.location_name(point) for point in [(40, 180), (100, 215), (400, 180)]] == names


def test_an_oblique_grid_is_imported_and_built_with_its_own_labels(tmp_path):
    run("import", CASES / "oblique-labels/mod", "-o", tmp_path / "g")
    table = tmp_path / "g/setups/at-start.csv"
    assert "scout,Main,0706," in table.read_text("utf-8")
    table.write_text(table.read_text("utf-8").replace("0706", "1009"), "utf-8")
    assert run("build", tmp_path / "g", "-o", tmp_path / "out").exit_code == 0
    with read_module(next((tmp_path / "out").glob("*.vmod"))) as module:
        (stack,), layout = module.all("SetupStack"), module.layouts()["Main"]
        assert layout.location_name(module.map("Main").start_of(stack, layout)) == "1009"
