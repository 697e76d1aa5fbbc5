import csv
import json
import shutil
import zipfile

import pytest

from hexwright.findings import FindingError
from hexwright.modules.opening import is_module, is_save, read_module, read_save
from hexwright.vassal.archive import Archive, zip_bytes
from hexwright.vassal.commands import AddDeck, AddPiece, AddStack
from hexwright.vassal.images import measure_image
from hexwright.vassal.module import Module
from support import DATA, SHARED

SAVES = DATA / "vassal" / "saves"
TINY = SAVES / "tiny.vmod"
CORPUS = SHARED / "corpus" / "modules"
COUNTED = {
    "boards": "Board", "hex_grids": "HexGrid", "hex_grid_numberings": "HexGridNumbering", "zones": "Zone",
    "piece_slots": "PieceSlot", "card_slots": "CardSlot", "prototypes": "PrototypeDefinition",
    "at_start_stacks": "SetupStack", "decks": "DrawPile", "predefined_setups": "PredefinedSetup",
}  # fmt: skip


def test_pieces_are_where_the_engine_had_them():
    expected = json.loads((SAVES / "tiny.json").read_text("utf-8"))["pieces"]
    with read_module(TINY) as module:
        save = module.setup_save(module.setups[0])
        layouts = module.layouts(save)
    found = {
        p.id: (p.position.map, layouts[p.position.map].location_name(p.position[1:])) for p in save.pieces
    }
    assert found == {p["id"]: (p["map"], p["location"]) for p in expected}


def test_a_slot_knows_its_path_and_its_piece_in_play():
    with read_module(TINY) as module:
        card = module.slots[0]
        assert card.component.source[::2] == ("tiny.vmod", "Reserve > Events > Card 1 [Card]")
        unit = next(slot for slot in module.slots if slot.gpid == "1")
        assert [t.id for t in module.in_play(unit).traits] == ["obs", "emb2", "mark", "mark", "piece"]


def test_writing_back_changes_only_what_was_edited():
    with read_module(TINY) as module:
        assert dict(Archive(module.to_bytes(), "")) == dict(module.archive)
        module.root.element.set("version", "2")
        again = Module(Archive(module.to_bytes({"new": b"1"}), ""))
        assert (again.version, again.files["new"]) == ("2", b"1")
        assert [s.piece for s in again.slots] == [s.piece for s in module.slots]


def facts_of(module):
    boards = [window.layout().boards for window in module.maps]
    pieces = [(slot.name, slot.piece) for slot in module.slots]
    return module.version, module.prototypes, boards, pieces


def edit(module):
    module.root.element.set("version", "2")
    module.all("PrototypeDefinition")[0].element.text = "+/null/piece;;;;/null;0;0;;0"
    module.all("HexGrid")[0].element.set("x0", "7")
    slot = module.all("PieceSlot")[0].element
    slot.getparent().remove(slot)


@pytest.mark.parametrize("read_first", [False, True])
def test_edits_show_only_in_the_module_that_is_written(read_first):
    with read_module(TINY) as untouched, read_module(TINY) as module:
        if read_first:
            facts_of(module)
        edit(module)
        assert facts_of(module) == facts_of(untouched)
        written = Module(Archive(module.to_bytes(), ""))
        assert all(new != old for new, old in zip(facts_of(written), facts_of(untouched), strict=True))


def test_a_component_cannot_be_edited_in_place():
    with read_module(TINY) as module, pytest.raises(TypeError):
        module.root.attributes["version"] = "2"


def test_an_extension_leaves_the_module_that_it_is_grafted_onto_as_it_was():
    xml = b"""<VASSAL.build.module.ModuleExtension><VASSAL.build.module.ExtensionElement target="">
        <VASSAL.build.module.DiceButton name="d6"/>
    </VASSAL.build.module.ExtensionElement></VASSAL.build.module.ModuleExtension>"""
    with read_module(TINY) as base:
        extension = Module(Archive(zip_bytes({"buildFile.xml": xml}), ""), base)
        assert extension.base.root.children[-1].name == "d6"
        assert list(base.root.walk()) == base.components


def test_kinds_are_told_by_content(tmp_path):
    shutil.copy(TINY, tmp_path / "a.vsav")
    shutil.copy(SAVES / "tiny.vsav", tmp_path / "b.vmod")
    with zipfile.ZipFile(TINY) as archive:
        archive.extractall(tmp_path / "c")
    paths = [tmp_path / "a.vsav", tmp_path / "c", tmp_path / "c" / "buildFile.xml"]
    paths += [tmp_path / "b.vmod", SAVES / "tiny.txt", SAVES / "tiny.png", tmp_path]
    assert [(is_module(p), is_save(p)) for p in paths] == [(1, 0)] * 3 + [(0, 1)] * 2 + [(0, 0)] * 2
    assert read_module(tmp_path / "c").slots[0].component.source.file == "buildFile.xml"


def test_a_download_cut_short(tmp_path):
    (tmp_path / "a.vmod").write_bytes(TINY.read_bytes()[:900])
    assert is_module(tmp_path / "a.vmod")
    with pytest.raises(FindingError, match="cut short"):
        read_module(tmp_path / "a.vmod")


@pytest.mark.parametrize(
    ("attributes", "size"),
    [('width="1in" height="20"', (96, 20)), ('viewBox="0 0 30 40"', (30, 40)), ("", (0, 0)), ("<", None)],
)
def test_svg_sizes(attributes, size):
    assert measure_image(Archive(zip_bytes({"a.svg": f"<svg {attributes}/>".encode()}), ""), "a.svg") == size


@pytest.mark.corpus
def test_the_corpus_round_trips_and_agrees_with_its_facts():
    for path in CORPUS.glob("*/facts.json"):
        facts = json.loads(path.read_text("utf-8"))
        if "counts" in facts:
            module = read_module(path.parent)
            counts = {name: sum(not c.custom for c in module.all(kind)) for name, kind in COUNTED.items()}
            counts |= {"maps": len(module.maps)}
            assert counts == {name: facts["counts"][name] for name in counts}, path
            assert module.build_xml() == module.archive[module.build_file]
            assert all(
                s.piece.slot_text().partition("null")[2] in s.component.text for s in module.slots if s.piece
            )
        for name, about in facts["saves"].items():
            save = read_save(path.parent / "saves" / name)
            added = [c for c in save.commands if isinstance(c, AddPiece | AddStack | AddDeck)]
            assert len(added) == about["add_piece_commands"], name


@pytest.mark.corpus
def test_a_real_campaign_is_where_the_engine_has_it():
    folder = CORPUS / "longest-day"
    rows = {n: list(csv.DictReader((folder / f"{n}.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
            for n in ("images", "campaign-in-engine")}  # fmt: skip
    module = read_module(folder)
    module.image_size = {
        r["name"]: (int(float(r["width"] or 0)), int(float(r["height"] or 0))) for r in rows["images"]
    }.get
    save = read_save(folder / "saves" / "campaign.sav")
    layouts = module.layouts(save)
    found = {
        p.id: (
            module.map(p.position.map).name,
            *p.position[1:],
            layouts[p.position.map].location_name(p.position[1:]),
        )
        for p in save.pieces
    }
    assert len(found) == 2337
    assert found == {
        r["id"]: (r["map"], int(r["x"]), int(r["y"]), r["location"]) for r in rows["campaign-in-engine"]
    }
