import json
import os
import random
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from lxml import etree

from games import append, edit
from hexwright.modules.opening import read_module
from hexwright.project import Project
from hexwright.vassal.archive import STAMP, zip_bytes
from hexwright.vassal.save_editor import SaveEditor
from hexwright.vassal.saves import write_save
from hexwright.vassal.traits import make_marker, make_trait
from manual import find_example
from merging import edits
from merging.workshop import (
    CLONE,
    Workshop,
    add_button,
    add_clone,
    add_piece,
    change_traits,
    find,
    list_saved,
    move_zone,
    rename_guards,
    set_attribute,
)
from module_checks.sample import M, png, write_module
from support import DATA, ctrl, run


@pytest.fixture
def shop(tmp_path):
    workshop = Workshop(tmp_path)
    workshop.rebuild()
    return workshop


@pytest.fixture
def old_shop(tmp_path):
    """The same, with the module that release 1.0.0 built."""
    workshop = Workshop(tmp_path)
    workshop.out.mkdir()
    shutil.copy(DATA / "merging" / "sample-1.0.0.vmod", workshop.module)
    return workshop


def assert_has_edits_and_tables(shop):
    append(shop.game / "units.csv", "gunners,Gunners,Korsk,artillery,2-2,\n")
    module = shop.rebuild()
    assert find(module, "DiceButton", "3d6").get("hotkey") == ctrl("J")
    assert find(module, "Zone", "forest").get("path") == "1,1;90,1;90,90"
    assert module.in_play(module.slot(find(module, "PieceSlot", "Gunners"))).find("clone") == [CLONE]
    assert list_saved(module)["Guards"].piece.find("clone") == [CLONE]
    return module


def test_changes_are_kept_when_the_tables_change(shop):
    shop.edit(add_button, add_clone, move_zone, add_piece)
    refused = shop.build()
    assert refused.exit_code == 1
    assert "hexwright adopt" in refused.stdout
    assert shop.adopt().exit_code == 0
    assert "hotkey: Ctrl+J" in shop.changes.read_text()
    module = assert_has_edits_and_tables(shop)
    assert int(module.root.get("nextPieceSlotId")) == int(find(module, "PieceSlot", "Mine").get("gpid")) + 1


def test_the_tables_may_change_before_the_module_is_adopted(shop):
    edit(shop.game / "units.csv", "Lancers", "Hussars")
    shop.edit_and_adopt(add_button, add_clone, move_zone)
    assert "Lancers" not in shop.changes.read_text()
    assert "Hussars" in list_saved(assert_has_edits_and_tables(shop))


@pytest.mark.parametrize("seed", range(6))
def test_a_build_gives_back_the_adopted_module(shop, seed):
    def edit_at_random(module):
        elements = edits.list_editable(module.root.element)
        chance = random.Random(seed)
        for number in sorted(chance.sample(range(len(elements)), 25)):
            edits.edit_component(elements[number], chance, f"edit{number}")
        moved = find(module, "NotesWindow", "").element
        etree.SubElement(module.root.element, f"{M}folder.ModuleSubFolder", name="Mine").append(moved)

    shop.edit_and_adopt(edit_at_random)
    edited = shutil.copy(shop.module, shop.out / "edited.vmod")
    # Random edits break a module, which is not what is tested here.
    (shop.game / "baseline.json").write_text('{"format": 1, "findings": []}')
    append(shop.game / "game.yaml", "baseline: baseline.json\n")
    Project(shop.game).accept_findings("baseline.json")
    shop.rebuild()
    lines = run("diff", edited, shop.module, "--format", "json")
    changes = json.loads(lines.stdout)["changes"]
    assert [change for change in changes if change["section"] not in ("Files", "Set-up 'Opening'")] == []


@pytest.mark.parametrize("builds_between", [True, False])
def test_adopting_again_adds_up(shop, builds_between):
    shop.edit_and_adopt(add_button, set_attribute("Zone", "forest", path="2,2;80,2;80,80"))
    if builds_between:
        shop.rebuild()
    shop.edit_and_adopt(add_clone, move_zone)
    text = shop.changes.read_text()
    assert shop.adopt().exit_code == 0
    assert shop.changes.read_text() == text
    assert text.count("3d6") == 1
    assert_has_edits_and_tables(shop)


def test_a_change_that_is_deleted_or_undone_stays_away(shop):
    shop.edit_and_adopt(add_button, add_clone)
    shop.rebuild()
    head, _button, clone = shop.changes.read_text().split("\n- ")
    shop.changes.write_text(f"{head}\n- {clone}")
    shop.edit_and_adopt(change_traits("PrototypeDefinition", "Unit", lambda traits: traits.remove(CLONE)))
    assert shop.changes.read_text().endswith("changes:\n")


def test_an_edit_after_adopting_is_not_overwritten(shop):
    shop.edit_and_adopt(add_button)
    shop.edit(move_zone)
    assert "[edited-module]" in shop.build().stdout


def test_a_later_change_in_the_tables_is_a_finding_that_names_both(shop):
    shop.edit_and_adopt(rename_guards("Old Guard"))
    edit(shop.game / "units.csv", "Guards", "Foot Guards")
    (finding,) = shop.list_findings()
    assert (finding["check"], finding["facts"]["tables"]) == ("editor-conflict", "has 'Foot Guards'")
    assert finding["facts"]["editor"] == "has 'Old Guard'"
    assert shop.changes.read_text().splitlines()[finding["line"] - 1].startswith("- change:")
    assert shop.build().exit_code == 1
    append(shop.changes, "  always: true\n")
    assert "Old Guard" in list_saved(shop.rebuild())


@pytest.mark.parametrize(("side", "name"), [("editor", "Old Guard"), ("tables", "Foot Guards")])
def test_an_earlier_change_in_the_tables_stops_adopt(shop, side, name):
    shop.edit(rename_guards("Old Guard"))
    edit(shop.game / "units.csv", "Guards", "Foot Guards")
    result = shop.adopt()
    assert result.exit_code == 1
    assert "has 'Foot Guards', and the editor has 'Old Guard'" in result.stdout
    assert not shop.changes.exists()
    assert shop.adopt("--prefer", side).exit_code == 0
    assert name in list_saved(shop.rebuild())


def test_a_change_to_what_the_tables_have_dropped_is_a_finding(shop):
    shop.edit_and_adopt(move_zone)
    edit(shop.game / "hexes.csv", "forest", "clear")
    (finding,) = shop.list_findings()
    assert "Korsk [Zone], and the build from the tables no longer has it" in finding["message"]


def test_the_checks_of_the_module_and_the_game_still_run(shop):
    undefined = make_trait("prototype", name="Nowhere")
    shop.edit_and_adopt(change_traits("PieceSlot", "Guards", lambda traits: traits.insert(0, undefined)))
    assert [finding["check"] for finding in shop.list_findings()] == ["undefined-prototype"]
    edit(shop.game / "setup.csv", "guards", "gaurds")
    assert "gaurds" in shop.build().stdout


def test_images_are_kept_as_files(shop):
    shop.edit_and_adopt(
        set_attribute("NotesWindow", "", icon="pen.png"), entries={"images/pen.png": png(5, 5)}
    )
    (shop.game / "adopted/files/images/pen.png").write_bytes(png(6, 6))
    assert shop.rebuild().image_size("pen.png") == (6, 6)
    (shop.game / "adopted/files/images/pen.png").unlink()
    assert [finding["check"] for finding in shop.list_findings()] == ["missing-file"]


def test_an_edited_setup_is_merged_by_piece(shop):
    module = shop.read()
    save, guards = module.setup_save(module.setups[0]), list_saved(module)["Guards"]
    editor = SaveEditor(save.commands, lambda name: name, lambda *_: "")
    editor.remove(guards.id)
    entry = write_save(editor.commands()[1:-2], module.metadata)
    shop.edit_and_adopt(entries={module.setups[0].get("file"): entry})
    append(shop.game / "units.csv", "gunners,Gunners,Korsk,artillery,2-2,\n")
    append(shop.game / "setup.csv", "gunners,0604\n")
    saved = list_saved(shop.rebuild())
    assert "Gunners" in saved
    assert "Guards" not in saved


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ("- chnage: x", "invalid-change"),
        ("- {}", "invalid-change"),
        ("- {change: '[Module]', now: {nmae: x}}", "invalid-component"),
        ("- {change: '[Module]', now: {a b: ''}}", "invalid-change"),
        ("- {change: '[Module]', traits: [add: Clone]}", "invalid-change"),
        ("- {change: 'Unit [Definition]', traits: [add: Clnoe]}", "invalid-trait"),
        ("- {change: 'Unit [Definition]', traits: [now: Clone]}", "invalid-change"),
        ("- {change: 'Unti [Definition]'}", "editor-conflict"),
        ("- {move: '[Module]', in: 'Main [Map Window]'}", "invalid-change"),
        ("- {file: ../game.yaml}", "invalid-change"),
        ("- [", "malformed-file"),
    ],
)
def test_a_mistake_in_the_file_is_a_finding_at_its_line(shop, change, check):
    shop.changes.parent.mkdir()
    shop.changes.write_text(f"changes:\n{change}\n")
    assert [(finding["check"], finding["line"]) for finding in shop.list_findings()] == [(check, 2)]


def test_a_module_from_elsewhere_is_refused(shop):
    with zipfile.ZipFile(shop.module) as archive:
        entries = {name: archive.read(name) for name in archive.namelist() if name != STAMP}
    shop.module.write_bytes(zip_bytes(entries))
    result = shop.adopt()
    assert (result.exit_code, "hexwright import" in result.output) == (2, True)


def test_import_points_to_adopt(shop, tmp_path):
    assert "hexwright adopt" in run("import", shop.module, "-o", tmp_path / "back").stdout


def test_what_later_releases_changed_is_not_taken_for_the_makers(old_shop):
    old_shop.edit_and_adopt()
    assert old_shop.changes.read_text().endswith("changes:\n")


def test_a_module_of_the_first_release_is_adopted(old_shop):
    mark = make_marker({"Veteran": "yes"})
    by_nation = change_traits("PrototypeDefinition", "Arland counter", lambda traits: traits.insert(0, mark))
    old_shop.edit_and_adopt(add_button, add_clone, move_zone, by_nation)
    assert old_shop.changes.read_text().count("\n- ") == 4
    saved = list_saved(assert_has_edits_and_tables(old_shop))
    assert {name for name in saved if "Veteran" in saved[name].piece.properties()} == {"Guards", "Rifles"}


def test_the_first_release_is_as_isolated_from_another_python_as_this_one(old_shop, tmp_path):
    old_shop.edit(add_button)
    command = [sys.executable, "-I", "-m", "hexwright", "adopt", old_shop.module, old_shop.game]
    done = subprocess.run(command, env=os.environ | {"PYTHONHOME": str(tmp_path)}, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "3d6" in old_shop.changes.read_text()


def test_the_first_release_needs_its_tables_or_an_unedited_copy(old_shop):
    old_shop.edit(add_button, add_clone, move_zone)
    edit(old_shop.game / "units.csv", "Lancers", "Hussars")
    result = old_shop.adopt()
    assert (result.exit_code, "--built" in result.output) == (2, True)
    assert old_shop.adopt("--built", old_shop.module).exit_code == 2
    assert old_shop.adopt("--built", DATA / "merging" / "sample-1.0.0.vmod").exit_code == 0
    assert "Hussars" in list_saved(assert_has_edits_and_tables(old_shop))


def test_a_setting_that_the_build_leaves_out_is_adopted(shop):
    assert "highlightProperty" not in find(shop.read(), "Zone", "forest").attributes
    shop.edit_and_adopt(set_attribute("Zone", "forest", useHighlight="true", highlightProperty="Lit"))
    assert find(shop.rebuild(), "Zone", "forest").get("highlightProperty") == "Lit"


def test_the_manuals_changes_build(tmp_path):
    game = shutil.copytree(DATA / "crossing", tmp_path / "game")
    example = find_example("module.md", "yaml", "changes:")
    (game / "adopted").mkdir()
    (game / "adopted" / "changes.yaml").write_text(example)
    result = run("build", game, "-o", tmp_path)
    assert result.exit_code == 0, result.stdout
    with read_module(tmp_path / "crossing.vmod") as module:
        buttons = [part.name for part in module.root.children if part.kind in ("DiceButton", "Inventory")]
        assert buttons == ["Inventory", "1d6", "2d6", "3d6"]
        assert module.all("NotesWindow") == []
        assert module.map("Main").component.get("backgroundcolor") == "32,48,64"


def test_a_changed_trait_of_the_first_release_is_followed_to_its_new_prototype(old_shop):
    def widen_trail(traits):
        traits[:] = [trait.with_fields(radius=33) if trait.id == "footprint" else trait for trait in traits]

    old_shop.edit_and_adopt(change_traits("PrototypeDefinition", "Unit", widen_trail))
    (trail,) = list_saved(old_shop.rebuild())["Guards"].piece.find("footprint")
    assert trail.get("radius") == "33"


def test_a_copied_piece_of_the_first_release_gets_todays_prototypes(old_shop):
    def copy_guards(module):
        guards = find(module, "PieceSlot", "Guards")
        copy = guards.copy_element()
        copy.attrib.update({"entryName": "Copy", "gpid": module.root.get("nextPieceSlotId")})
        guards.element.addnext(copy)

    assert "warning" not in old_shop.edit_and_adopt(copy_guards).stdout
    module = old_shop.rebuild()
    guards, copy = (module.slot(find(module, "PieceSlot", name)).piece for name in ("Guards", "Copy"))
    assert copy.find("prototype") == guards.find("prototype")


def test_a_game_on_a_base_adopts_too(tmp_path):
    run("import", write_module(tmp_path / "base.vmod"), "-o", tmp_path / "imported")
    shop = Workshop(tmp_path, tmp_path / "imported")
    shop.rebuild()
    shop.edit_and_adopt(add_button, add_clone)
    edit(shop.game / "units.csv", ",Fort,", ",Keep,")
    module = shop.rebuild()
    assert "Keep" in [slot.piece.name for slot in module.slots]
    assert list_saved(module)["Guards"].piece.find("clone") == [CLONE]


def test_the_tables_of_a_resaved_module_still_check_it(tmp_path):
    shop = Workshop(tmp_path, DATA / "modules" / "import-own-module" / "game")
    shop.rebuild()
    shop.edit_and_adopt(add_button)
    edit(shop.game / "setup.csv", "0101", "0104")
    result = shop.build()
    assert (result.exit_code, "lake" in result.stdout) == (1, True)


@pytest.mark.parametrize(("text", "key"), [("Kill", ctrl("E")), ("Eliminate", ctrl("Y"))])
def test_todays_menu_follows_a_changed_command_of_the_first_release(old_shop, text, key):
    def change_command(traits):
        traits[:] = [each.with_fields(text=text, key=key) if each.id == "sendto" else each for each in traits]

    old_shop.edit_and_adopt(change_traits("PrototypeDefinition", "Unit", change_command))
    guards = list_saved(old_shop.rebuild())["Guards"].piece
    menu = {command for trait in guards.traits for command in trait.menu()}
    assert {command for command in menu if command[0] in ("Kill", "Eliminate")} == {(text, key)}
    restricted = {each for trait in guards.find("hideCmd") for each in trait.items("keys")}
    assert key in restricted


def test_no_other_piece_is_suggested_for_one_that_the_tables_have_dropped(shop):
    shop.changes.parent.mkdir()
    path = find(shop.read(), "PieceSlot", "Guards").path.replace("Guards", "Guards II")
    shop.changes.write_text(f"changes:\n- change: '{path}'\n  gpid: 999\n  now: {{entryName: Old}}\n")
    assert [finding["hint"] for finding in shop.list_findings()] == [
        "give its new path, or delete this change"
    ]


def test_a_map_that_is_renamed_in_the_editor_is_followed(shop):
    shop.edit_and_adopt(
        set_attribute("Map", "Main", mapName="West Front"), set_attribute("Map", "Elim", mapName="Dead")
    )
    for _ in range(2):
        module = shop.rebuild()
        assert list_saved(module)["Guards"].position.map == "West Front"
        guards = module.in_play(module.slot(find(module, "PieceSlot", "Guards")))
        assert "Dead" in [trait.get("map") for trait in guards.find("sendto")]
        assert shop.list_findings() == []
        shop.edit_and_adopt(set_attribute("DiceButton", "", tooltip="Roll"))
    assert len(re.findall("^- ", shop.changes.read_text(), re.MULTILINE)) == 3


def test_adopting_again_keeps_the_makers_comments(shop):
    shop.edit_and_adopt(add_button, move_zone, set_attribute("Map", "Main", tooltip="Map #1"))
    edit(shop.changes, "format:", "# Ask Ben first.\nformat:")
    edit(shop.changes, "- add:", "# For the weather.\n- add:")
    edit(shop.changes, "'Map #1'}}", "'Map #1'}} # it's #1")
    edit(shop.changes, "  now: {path", "  # Traced by hand.\n  now: {path")
    append(shop.changes, "# The end.\n")
    shop.rebuild()
    shop.edit_and_adopt(add_piece, set_attribute("Zone", "forest", path="2,2;90,1;90,90"))
    text = shop.changes.read_text()
    for kept in (
        "# Ask Ben first.\nformat:",
        "# For the weather.\n- add:",
        "'Map #1'}}  # it's #1\n",
    ):
        assert kept in text
    assert re.search(r"# Traced by hand.\n- change: .*forest", text)
    assert text.endswith("# The end.\n")
    shop.rebuild()
    shop.edit_and_adopt(set_attribute("Zone", "forest", path="3,3;90,1;90,90"))
    assert shop.changes.read_text().count("#") == text.count("#")
