import json

import pytest
from lxml import etree

from based import corpus_module
from engine.playing import needs_engine, play, verify
from games import append, edit
from hexwright.modules.opening import read_module
from hexwright.vassal.traits import make_marker
from merging.edits import make_slot
from merging.workshop import Workshop, add_button, add_clone, change_traits, move_zone
from module_checks.sample import M
from support import DATA, run

pytestmark = needs_engine

REWRITE = """
document = VASSAL.build.Builder.createNewDocument();
document.appendChild(GameModule.getGameModule().getBuildElement(document));
tell("xml", VASSAL.build.Builder.toString(document));
"""


@pytest.mark.parametrize("name", ["crossing", "council", "frontier"])
def test_what_the_engine_rewrites_is_not_adopted(tmp_path, name):
    shop = Workshop(tmp_path, DATA / name)
    shop.rebuild()
    shop.edit_and_adopt(entries={"buildFile.xml": play(shop.module, REWRITE)["xml"].encode()})
    assert shop.changes.read_text().endswith("changes:\n")


def test_adopted_changes_and_new_rows_are_both_in_play(tmp_path):
    shop = Workshop(tmp_path)
    shop.rebuild()
    shop.edit_and_adopt(add_button, add_clone, move_zone)
    append(shop.game / "units.csv", "gunners,Gunners,Korsk,artillery,2-2,")
    append(shop.game / "setup.csv", "gunners,0604")
    shop.rebuild()
    snippet = """
    choose(find("BasicName", "Gunners"), "Copy");
    tell("gunners", findAll("BasicName", "Gunners").length);
    tell("zone", mapNamed("Main").findZone(new Point(80, 5)).getName());
    """
    assert play(shop.module, snippet) == {"gunners": 2, "zone": "forest - Korsk"}


@pytest.mark.corpus
def test_two_sets_of_edits_to_paths_of_glory_open(tmp_path):
    with read_module(corpus_module("paths-of-glory", tmp_path)) as module:
        # The corpus has neither its own class nor its set-ups.
        for part in module.all("POGChatter", "PredefinedSetup"):
            part.element.getparent().remove(part.element)
        (tmp_path / "base.vmod").write_bytes(module.to_bytes())
    for maker in ("Anna", "Ben"):
        with read_module(tmp_path / "base.vmod") as module:
            mark = make_marker({maker: "yes"})
            change_traits("PrototypeDefinition", "Card", lambda traits, mark=mark: traits.insert(0, mark))(
                module
            )
            etree.SubElement(module.root.element, f"{M}DiceButton", name=maker, text=maker)
            module.all("SetupStack")[0].element.append(make_slot(maker, module.root.get("nextPieceSlotId")))
            (tmp_path / f"{maker}.vmod").write_bytes(module.to_bytes())
    inputs = [tmp_path / f"{name}.vmod" for name in ("base", "Anna", "Ben")]
    assert run("merge", *inputs, "-o", tmp_path / "both.vmod").exit_code == 0

    before, after = (verify(tmp_path / f"{name}.vmod") for name in ("base", "both"))
    assert [finding["message"] for finding in after["findings"]] == [
        each["message"] for each in before["findings"]
    ]
    ((old_game,), (game,)) = before["games"], after["games"]
    assert len(game["pieces"]) == len(old_game["pieces"]) + 2


def test_a_setup_that_was_merged_by_piece_opens(tmp_path):
    shop = Workshop(tmp_path)
    setup = shop.rebuild().setups[0].get("file")
    moved = tmp_path / "moved.vsav"
    play(shop.module, f'move(find("BasicName", "Guards"), "0101"); save({json.dumps(str(moved))});')
    shop.edit_and_adopt(entries={setup: moved.read_bytes()})
    edit(shop.game / "setup.csv", "lancers,0502", "lancers,0604")
    shop.rebuild()
    game, *_ = verify(shop.module)["games"]
    places = {piece["unit"]: piece["location"] for piece in game["pieces"] if piece["unit"]}
    assert places == {"guards": "0101", "rifles": "0203", "lancers": "0604"}
