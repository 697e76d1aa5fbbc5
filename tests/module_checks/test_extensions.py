"""A module is checked together with its extensions."""

import json
import zipfile

import pytest

from hexwright.vassal.commands import AddPiece, OtherCommand
from hexwright.vassal.pieces import Piece
from hexwright.vassal.traits import make_trait
from module_checks.sample import FORT, M, W, png, save, write_extension, write_module
from support import DATA, run

PROTOTYPES, PALETTE = f"{M}PrototypesContainer:", f"{M}PieceWindow:Pieces"
NEEDS_EXTRA = FORT.slot_text(), Piece((make_trait("prototype", name="Extra"), *FORT.traits)).slot_text()
GLIDER = Piece((make_trait("piece", name="Glider", image="glider.png"),))


def define(name, image=""):
    text = Piece((make_trait("emb2", images=[image]), make_trait("piece"))).slot_text()
    return f'<{M}PrototypeDefinition name="{name}">{text}</{M}PrototypeDefinition>'


def slot(piece, gpid="e:1"):
    return f'<{W}PieceSlot entryName="{piece.name}" gpid="{gpid}">{piece.slot_text()}</{W}PieceSlot>'


def check(*paths):
    findings = json.loads(run("check", *paths, "--format", "json").stdout)["findings"]
    return [(finding["check"], finding["file"]) for finding in findings]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a_ext/inactive").mkdir(parents=True)
    return tmp_path / "a_ext"


def test_an_extension_supplies_and_uses_what_is_the_modules(tmp_path, folder):
    write_module(tmp_path / "a.vmod", NEEDS_EXTRA, entries={"images/spare.png": png(1, 1)})
    given = write_extension(folder / "inactive/e.vmdx", PROTOTYPES, define("Extra", "spare.png"))
    assert sorted(check("a.vmod")) == [("undefined-prototype", "a.vmod"), ("unused-image", "a.vmod")]
    assert check("a.vmod", given) == []
    given.rename(folder / "e.vmdx")
    assert check("a.vmod") == []


def test_an_extension_for_another_module_supplies_nothing(tmp_path, folder):
    write_module(tmp_path / "a.vmod", NEEDS_EXTRA)
    write_extension(folder / "e.vmdx", PROTOTYPES, define("Extra"), module="Other")
    assert check("a.vmod") == [("undefined-prototype", "a.vmod"), ("extension-mismatch", "a_ext/e.vmdx")]


def test_installed_extensions_are_checked_once_and_know_each_other(tmp_path, folder):
    write_module(tmp_path / "a.vmod")
    using = Piece((make_trait("prototype", name="Extra"), *FORT.traits))
    write_extension(folder / "1.vmdx", PALETTE, slot(using, gpid="2"))
    write_extension(folder / "2.vmdx", PROTOTYPES, define("Extra"))
    (folder / "3.vmdx").write_bytes(b"PK broken")
    (folder / "readme.txt").write_text("Put these beside the module.")
    expected = [("duplicate-gpid", "a_ext/1.vmdx"), ("malformed-file", "a_ext/3.vmdx")]
    assert check("a.vmod") == expected
    assert sorted(check("a.vmod", "a_ext/1.vmdx")) == expected


def test_a_save_from_a_dropped_extension():
    case = DATA / "modules/save-from-dropped-extension"
    shown = run("check", case / "m.vmod", case / "game.vsav").stdout
    assert "warning: 1 piece is from the extension 'x1', which is not here ('Gone')" in shown
    assert "[missing-extension]" in shown


def test_a_save_is_judged_by_the_extensions_that_are_there(tmp_path, folder):
    write_module(tmp_path / "a.vmod")
    glider = AddPiece("1", GLIDER.placed("Main", 100, 145, "e:1"))
    (tmp_path / "g.vsav").write_bytes(save([OtherCommand("EXT\tAirborne\t1.0"), glider]))
    assert "it was saved with 'Airborne'" in run("check", "a.vmod", "g.vsav").stdout
    for gpid, expected in (("e:1", []), ("e:2", [("orphan-piece", "g.vsav")])):
        extension = write_extension(folder / "e.vmdx", PALETTE, slot(GLIDER, gpid))
        with zipfile.ZipFile(extension, "a") as archive:
            archive.writestr("images/glider.png", png(1, 1))
        assert check("a.vmod", "g.vsav") == expected
