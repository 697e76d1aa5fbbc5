"""A module as a folder of text: the way there and back, mistakes in it, and exporting over it."""

import json
import re
import shutil
import zipfile

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from hexwright.files import is_reserved
from hexwright.formats.words import fold_file_name
from hexwright.modules.opening import read_module
from hexwright.modules.text.names import find_entry_name, name_entry_files
from hexwright.vassal.archive import Metadata, leads_outside, zip_bytes
from support import DATA, SHARED, run

MODULE, WIDGET = "VASSAL.build.module", "VASSAL.build.widget"
XML = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<VASSAL.build.GameModule name="Skirmish" version="1">
<{MODULE}.BasicCommandEncoder/>
<{MODULE}.DiceButton hotkey="57400,0,Roll" nSides="6" name="2d6"/>
<{MODULE}.PrototypesContainer>
<{MODULE}.PrototypeDefinition name="Unit">+/null/delete;Kill;57401,0,Kill\tpiece;;;;/\tnull;0;0;</{MODULE}.PrototypeDefinition>
<{MODULE}.PrototypeDefinition name="CON">+/null/piece;;;;/null;0;0;</{MODULE}.PrototypeDefinition>
</{MODULE}.PrototypesContainer>
<{MODULE}.PieceWindow name="Pièces">
<{WIDGET}.ListWidget entryName="Blue">
SLOTS
</{WIDGET}.ListWidget>
</{MODULE}.PieceWindow>
</VASSAL.build.GameModule>
"""  # noqa: E501
CUT = "put quotes round the whole text, or a space after the # of a comment"
CONFLICT = "keep the lines that you want, and delete the lines of <<<<<<<, ======= and >>>>>>>"
UNIT, BLUE = "prototypes/unit.yaml", "pieces/pièces/blue.yaml"


def slot(gpid):
    piece = f"+/null/prototype;Unit\tpiece;;;;Guards {gpid}/\tnull;0;0;{gpid}"
    return (
        f'<{WIDGET}.PieceSlot entryName="Guards {gpid}" gpid="{gpid}" width="75">{piece}</{WIDGET}.PieceSlot>'
    )


def make_module(path, *changes, gpids=(1, 2), entries=()):
    xml = XML.replace("SLOTS", "\n".join(map(slot, gpids)))
    for old, new in changes:
        assert old in xml
        xml = xml.replace(old, new)
    files = {"buildFile.xml": xml.encode(), "moduledata": Metadata("Skirmish", "1").xml(), **dict(entries)}
    path.write_bytes(zip_bytes(files))
    return path


def unzip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_folder(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def export(module, folder, *options):
    return run("export", "text", module, "-o", folder, *options)


def build(folder):
    result = run("build", folder, "-o", folder.parent / "out")
    assert result.exit_code == 0, result.output
    (built,) = (folder.parent / "out").glob("[!.]*")
    return unzip(built)


def check(folder):
    findings = json.loads(run("check", folder, "--format", "json").stdout)["findings"]
    return [finding for finding in findings if finding["severity"] == "error"]


def list_changed_lines(folder, module):
    """The lines that exporting over the folder adds or removes, outside its bookkeeping."""

    def list_lines():
        files = {path: data for path, data in read_folder(folder).items() if path.endswith(".yaml")}
        return {(path, line.strip()) for path, data in files.items() for line in data.decode().splitlines()}

    before = list_lines()
    assert export(module, folder).exit_code == 0
    assert build(folder) == unzip(module)
    return sorted(line for _path, line in before ^ list_lines())


@pytest.fixture
def module(tmp_path):
    return make_module(tmp_path / "a.vmod")


@pytest.fixture
def text(module, tmp_path):
    assert export(module, tmp_path / "text").exit_code == 0
    return tmp_path / "text"


def test_a_module_comes_back_with_the_same_bytes(module, text):
    assert "- Delete: {text: Kill, key: Kill}\n" in (text / UNIT).read_text("utf-8")
    assert build(text) == unzip(module)
    assert run("diff", text, module).exit_code == 0


def test_a_built_game_comes_back_with_the_same_bytes(tmp_path):
    run("build", DATA / "sample", "-o", tmp_path / "game")
    (module,) = (tmp_path / "game").glob("*.vmod")
    export(module, tmp_path / "text")
    assert build(tmp_path / "text") == unzip(module)


@pytest.mark.corpus
@pytest.mark.parametrize("build_file", sorted(SHARED.glob("corpus/modules/*/buildFile*")), ids=str)
def test_a_real_module_comes_back_with_the_same_tree(build_file, tmp_path):
    def list_nodes(data):
        nodes = etree.fromstring(data).iter()
        return [(node.tag, dict(node.attrib), len(node) or node.text) for node in nodes]

    assert export(build_file, tmp_path / "text").exit_code == 0
    built = build(tmp_path / "text")
    with read_module(build_file) as original:
        entries = dict(original.archive)
    assert list_nodes(built.pop(build_file.name)) == list_nodes(entries.pop(build_file.name))
    assert built == entries


def test_the_files_fit_the_schema_that_they_name(text):
    for path in text.rglob("*.yaml"):
        content = path.read_text("utf-8")
        schema = json.loads((path.parent / re.search(r"\$schema=(.*)", content)[1]).read_text("utf-8"))
        jsonschema.Draft202012Validator(schema).validate(yaml.safe_load(content))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"Module": {"contains": [{"Dice Button": {"nSids": 6}}]}}, schema)


def test_files_as_windows_saves_them_mean_the_same_and_are_no_edits(module, text, tmp_path):
    for path in [*text.rglob("*.yaml"), *text.glob("bookkeeping/*")]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert build(text) == unzip(module)
    assert export(make_module(tmp_path / "b.vmod", gpids=[1]), text).exit_code == 0


def test_the_bookkeeping_changes_nothing_in_play(module, text):
    shutil.rmtree(text / "bookkeeping")
    assert build(text) != unzip(module)
    assert run("diff", text, module).exit_code == 0


def test_an_edit_changes_nothing_else_in_the_build_file(module, text):
    edit(text / BLUE, "entryName: Guards 1", "entryName: Lancers")
    wanted = unzip(module)["buildFile.xml"].replace(b'"Guards 1"', b'"Lancers"')
    assert build(text)["buildFile.xml"] == wanted


def test_an_edit_is_built_and_its_version_reaches_the_metadata(text):
    edit(text / "module.yaml", "version: 1", "version: 1.10")
    edit(text / UNIT, "key: Kill", "key: Ctrl+K")
    built = build(text)
    assert b"delete;Kill;75,130" in built["buildFile.xml"]
    assert b"<version>1.10</version>" in built["moduledata"]


@pytest.mark.parametrize(
    ("file", "old", "new", "hint"),
    [
        ("module.yaml", "Dice Button", "Dice Buton", "did you mean 'Dice Button'?"),
        ("module.yaml", "nSides", "nSids", "did you mean 'nSides'?"),
        ("module.yaml", "prototypes.yaml", "prototyps.yaml", "did you mean 'prototypes.yaml'?"),
        ("module.yaml", "include: prototypes", "inclde: prototypes", "did you mean 'include'?"),
        ("module.yaml", "prototypes.yaml", "../a.vmod", None),
        ("prototypes.yaml", "contains", "contians", "did you mean 'contains'?"),
        (BLUE, "entryName: Guards 1", "entryName: Guards #1", CUT),
        (
            "module.yaml",
            "    - Dice Button",
            "<<<<<<< HEAD\n=======\n>>>>>>> ben\n    - Dice Button",
            CONFLICT,
        ),
        ("files/moduledata", "<data", "<<<<<<< HEAD\n<data", CONFLICT),
        (UNIT, "Delete", "Delet", "did you mean 'Delete'?"),
        (UNIT, "text:", "txet:", "did you mean 'text'?"),
        (UNIT, "key: Kill", "key: Crtl+K", "did you mean 'Ctrl+K'?"),
        (BLUE, "Prototype: Unit", "Prototype: Unti", "did you mean 'Unit'?"),
    ],
)
def test_a_typo_is_one_error_at_its_line(text, file, old, new, hint):
    line = edit(text / file, old, new)
    (finding,) = check(text)
    assert finding["file"].endswith(f"text/{file}")
    assert (finding["line"], finding["hint"]) == (line, hint)


def test_every_typo_is_told_and_nothing_is_built(text, tmp_path):
    edit(text / "module.yaml", "nSides", "nSids")
    edit(text / UNIT, "Delete", "Delet")
    result = run("build", text, "-o", tmp_path / "out")
    assert (result.exit_code, len(check(text))) == (1, 2)
    assert "nSids" in result.output and "Delet" in result.output
    assert not (tmp_path / "out").exists()


def test_a_piece_needs_its_basic_piece_first(text):
    line = edit(text / UNIT, "    - Basic Piece\n", "")
    assert [(found["check"], found["line"]) for found in check(text)] == [("invalid-component", line)]


def test_a_file_that_nothing_includes_is_one_error(text):
    edit(text / "module.yaml", "    - include: prototypes.yaml\n", "")
    (text / "mkdocs.yaml").write_text("site_name: Skirmish\n")
    (finding,) = check(text)
    assert finding["check"] == "broken-include"
    assert finding["file"].endswith("text/prototypes.yaml")
    assert "- include: prototypes.yaml" in finding["hint"]


def test_a_file_that_includes_itself_is_an_error(text):
    edit(text / "prototypes.yaml", "- include: prototypes/unit.yaml", "- include: prototypes.yaml")
    assert "'prototypes.yaml' is included twice" in [finding["message"] for finding in check(text)]


def test_what_the_editor_respells_changes_no_line(text, tmp_path):
    changes = [
        ("57400", "57999"),
        ('"75"', '"80"'),
        ("57401,0,Kill", "57500,0,Kill;"),
        ("null;0;0;<", "null;0;0;;0<"),
    ]
    assert list_changed_lines(text, make_module(tmp_path / "b.vmod", *changes)) == []


def test_a_new_slot_in_a_long_list_adds_only_its_own_lines(tmp_path):
    gpids = list(range(1, 600))
    export(make_module(tmp_path / "a.vmod", gpids=gpids), tmp_path / "text")
    assert max(data.count(b"\n") for data in map(type(tmp_path).read_bytes, tmp_path.rglob("*.yaml"))) < 1000
    gpids.insert(5, 600)
    assert list_changed_lines(tmp_path / "text", make_module(tmp_path / "b.vmod", gpids=gpids)) == [
        "- Basic Piece: {name: Guards 600, gpid: 600}",
        "entryName: Guards 600",
        "gpid: 600",
    ]


def test_exporting_again_leaves_no_stale_file_and_keeps_others(text, tmp_path):
    renamed = make_module(tmp_path / "b.vmod", ("Pièces", "Counters"))
    export(renamed, tmp_path / "fresh")
    mine = {"README.md": b"mine", "files/mine.png": b"mine"}
    for name, content in mine.items():
        (text / name).write_bytes(content)
    result = export(renamed, text)
    assert read_folder(text) == read_folder(tmp_path / "fresh") | mine
    assert not (text / "pieces/pièces").exists()
    assert "mine.png" in result.output and "README" not in result.output


@pytest.mark.parametrize("change", [("Kill;", "Slay;"), ('"Unit"', '"Army"')], ids=["changed", "gone"])
def test_a_hand_edit_is_lost_only_by_force(text, tmp_path, change):
    edit(text / UNIT, "traits:", "traits:  # Ask Ann first.")
    before, changed = read_folder(text), make_module(tmp_path / "b.vmod", change)
    refused = export(changed, text)
    assert (refused.exit_code, read_folder(text)) == (2, before)
    assert UNIT in refused.output
    assert "Discarded the edits" in export(changed, text, "--force").output
    assert build(text) == unzip(changed)


def test_build_keeps_a_module_that_was_edited_until_it_is_exported(text, tmp_path):
    build(text)
    built = make_module(tmp_path / "out/skirmish.vmod", gpids=[1, 2, 3])
    refused = run("build", text, "-o", built.parent)
    assert refused.exit_code == 1 and "edited-module" in refused.output
    export(built, text)
    edit(text / BLUE, "Guards 3", "Lancers")
    assert b"Lancers" in build(text)["buildFile.xml"]


def test_entries_that_windows_would_refuse_come_back(tmp_path):
    names = ["images/a.png", "images/A.png", "Images/b?.png", "aux.txt", ".hidden", "images", "Thumbs.db"]
    names += ["a.orig", "a~"]
    module = make_module(tmp_path / "a.vmod", entries={name: name.encode() for name in names})
    export(module, tmp_path / "text")
    for litter in ("Thumbs.db", "moduledata.orig", "moduledata~"):
        (tmp_path / "text/files" / litter).write_bytes(b"litter")
    assert build(tmp_path / "text") == unzip(module)


@given(st.sets(st.lists(st.sampled_from([*"aA/. %?é\\", "41", "con"]), min_size=1, max_size=6).map("".join)))
def test_every_entry_has_a_safe_file_of_its_own(entries):
    entries = {entry for entry in entries if not leads_outside(entry) and not entry.endswith("/")}
    files = name_entry_files(entries)
    assert {find_entry_name(file): file for file in files.values()} == files
    assert len(set(map(fold_file_name, files.values()))) == len(entries)
    for file in files.values():
        for name in file.split("/"):
            assert re.fullmatch(r"(?!\.)[^?\\]*[^. ?\\]", name) and not is_reserved(name)


@pytest.mark.parametrize("theirs", [{"gpids": [1, 2, 3]}, {"entries": {"images/new.png": b"new"}}], ids=str)
def test_an_older_build_does_not_undo_what_was_exported_since(text, tmp_path, theirs):
    build(text)
    export(make_module(tmp_path / "colleague.vmod", **theirs), text)
    before, edited = read_folder(text), make_module(tmp_path / "out/skirmish.vmod", ("Kill;", "Slay;"))
    refused = export(edited, text)
    assert (refused.exit_code, read_folder(text)) == (2, before)
    assert "since this module was built" in refused.output
    assert export(edited, tmp_path / "elsewhere").exit_code == 0
    assert "Discarded the edits" in export(edited, text, "--force").output


def test_an_older_build_does_not_bring_back_a_file_that_was_deleted(tmp_path):
    entries, text = {"images/old.png": b"old"}, tmp_path / "text"
    export(make_module(tmp_path / "a.vmod", entries=entries), text)
    build(text)
    (text / "files/images/old.png").unlink()
    assert "files/images/old.png" in export(tmp_path / "out/skirmish.vmod", text).output
    assert not (text / "files/images/old.png").exists()


def test_a_build_can_be_edited_and_exported_again_and_again(text, tmp_path):
    edit(text / UNIT, "text: Kill,", "text: 'Slay',")
    edit(text / UNIT, "traits:", "traits:  # Ask Ann first.")
    build(text)
    for gpids in ([1, 2, 3], [1, 3]):
        edited = make_module(tmp_path / "out/skirmish.vmod", ("Kill;", "Slay;"), gpids=gpids)
        assert export(edited, text).exit_code == 0
    assert "# Ask Ann first." in (text / UNIT).read_text("utf-8")
    assert build(text) == unzip(make_module(tmp_path / "b.vmod", ("Kill;", "Slay;"), gpids=[1, 3]))


def test_another_module_replaces_the_folder_only_by_force(text, tmp_path):
    before, other = read_folder(text), make_module(tmp_path / "b.vmod", ('"Skirmish"', '"Siege"'))
    assert "holds 'Skirmish' and this is 'Siege'" in export(other, text).output
    assert read_folder(text) == before
    assert export(other, text, "--force").exit_code == 0


def test_a_choice_is_spelt_as_vassal_needs_it(text):
    edit(text / "module.yaml", "    - Dice Button", "    - Map Window: {markMoved: never}\n    - Dice Button")
    assert b'markMoved="Never"' in build(text)["buildFile.xml"]
    edit(text / "module.yaml", "never", "nevr")
    assert [finding["hint"] for finding in check(text)] == ["did you mean 'Never'?"]


def test_a_component_in_the_wrong_one_is_found_at_its_line(text):
    line = edit(text / "module.yaml", "    - Dice Button", "    - Deck: {name: Events}\n    - Dice Button")
    findings = json.loads(run("check", text, "--format", "json").stdout)["findings"]
    (finding,) = [each for each in findings if each["check"] == "misplaced-component"]
    assert (finding["line"], finding["message"]) == (line, "this Deck belongs in a map window")


def test_fix_mends_the_folder_itself_and_keeps_other_comments(text):
    edit(text / BLUE, "gpid: 2\n", "gpid: 1  # Ben's\n")
    edit(text / UNIT, "traits:", "traits:  # Ask Ann first.")
    assert run("fix", text, "-o", text).exit_code == 2
    result = run("fix", text, "-o", text, "--force")
    assert f"{BLUE}: your comments in this file are lost" in result.output and UNIT not in result.output
    assert check(text) == []
    assert "# Ask Ann first." in (text / UNIT).read_text("utf-8")


def test_rename_in_the_folder_leaves_nothing_of_files_made_by_hand(text):
    (text / "dice.yaml").write_text("Dice Button: {name: 3d6, icon: old.png}\n")
    edit(text / "module.yaml", "    - Dice Button", "    - include: dice.yaml\n    - Dice Button")
    (text / "files/images").mkdir()
    (text / "files/images/old.png").write_bytes(b"picture")
    (text / "README.md").write_text("Mine")
    assert run("rename", text, "image", "old.png", "new.png", "-o", text, "--force").exit_code == 0
    built = build(text)
    assert {name for name in built if name.endswith(".png")} == {"images/new.png"}
    assert b'icon="new.png" name="3d6"' in built["buildFile.xml"]
    assert (text / "README.md").exists()


def test_merge_writes_back_to_our_folder_and_to_no_other(module, text, tmp_path):
    theirs = tmp_path / "theirs"
    export(make_module(tmp_path / "b.vmod", gpids=[1, 2, 3]), theirs)
    edit(text / UNIT, "text: Kill", "text: Slay")
    edit(text / BLUE, "contains:", "contains:  # Ask Ann first.")
    assert run("merge", module, text, theirs, "-o", theirs).exit_code == 2
    assert f"comments in {BLUE} are lost" in run("merge", module, text, theirs, "-o", text).output
    both = make_module(tmp_path / "c.vmod", ("Kill;", "Slay;"), gpids=[1, 2, 3])
    assert run("diff", text, both).exit_code == 0


def test_images_beside_the_files_folder_are_not_left_out_in_silence(tmp_path):
    folder = tmp_path / "text"
    export(make_module(tmp_path / "m.vmod"), folder)
    (folder / "Images").mkdir()
    for name in ("a.png", "b.png", "Thumbs.db"):
        (folder / "Images" / name).write_bytes(b"")
    for result in (run("check", folder), run("build", folder, "-o", tmp_path / "out")):
        assert result.exit_code == 0
        assert "warning: the module is made without the 2 files in 'Images' [misplaced-file]" in result.output
