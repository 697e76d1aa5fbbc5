"""The tab Pieces: counters, scenarios and set-ups."""

import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from editing import EditorClient
from editor_probes import read_all
from games import append, edit
from hexwright.project import Project


def read(folder, name="setup.csv"):
    return (folder / name).read_text("utf-8-sig")


def on_hex(label, map="Main"):
    return {"map": map, "label": label}


def pieces(*units):
    return [{"unit": unit, "nth": units[:place].count(unit)} for place, unit in enumerate(units)]


@pytest.mark.browser
def test_a_scenario_is_added_and_set_up_by_dragging(open_editor, sample):
    append(sample / "game.yaml", "boxes: {Reserve: {}}\npiece_types: {counter: {conditions: [Disrupted]}}")
    before = read_all(sample)
    editor = open_editor(sample)
    page = editor.page
    shelf, panel = page.locator("#shelf"), page.locator("#panel")
    editor.choose("Pieces", "Set-up")
    editor.push("Add a scenario")
    editor.type("Name", "Second Day")
    editor.carry(shelf.get_by_label("Guards"), "0202")
    editor.carry(shelf.get_by_label("Rifles"), "0202")
    editor.carry(shelf.get_by_label("Lancers"), panel.get_by_text("Reserve"))
    assert (
        read(sample, "second-day.csv")
        == "unit,hex,turn,state\nguards,0202,,\nrifles,0202,,\nlancers,Reserve,,\n"
    )
    expect(shelf).to_contain_text("No unit is left")

    editor.drag("0202", "0303")
    panel.get_by_role("button", name="Guards").click()
    editor.press("f")
    page.get_by_label("Disrupted").check()
    editor.settle()
    editor.push("Put on top")
    # What is typed counts for the piece that it was typed for, though the next click chooses nothing.
    page.get_by_label("Arrives on turn").press_sequentially("3")
    editor.click("0601")
    assert read(sample, "second-day.csv").splitlines()[1:] == [
        "rifles,0303,,",
        "lancers,Reserve,,",
        'guards,0303,3,"reduced, Disrupted"',
    ]

    editor.click("0303")
    editor.carry(panel.get_by_role("button", name="Rifles"), shelf.get_by_text("No unit is left"))
    editor.click("0303")
    editor.press("Delete")
    assert read(sample, "second-day.csv") == "unit,hex,turn,state\nlancers,Reserve,,\n"
    editor.press("Control+z")
    assert "guards,0303" in read(sample, "second-day.csv")

    editor.press("n")
    editor.type("Name of the scenario", "Day Two")
    after = read_all(sample)
    del after["second-day.csv"]
    added = b"  Opening: setup.csv\n  Day Two: {setup: second-day.csv}\n"
    assert after == before | {"game.yaml": before["game.yaml"].replace(b"  Opening: setup.csv\n", added)}
    editor.push("Remove")
    assert read_all(sample)["game.yaml"] == before["game.yaml"]


@pytest.mark.browser
def test_a_counter_follows_the_change_to_its_row(open_editor, sample):
    before = read(sample, "units.csv")
    editor = open_editor(sample)
    editor.choose("Pieces", "Counters")
    tile = editor.page.locator("#own-stage").get_by_role("button", name="Rifles")
    tile.click()
    editor.type("Reduced", "1-4")
    expect(tile.locator("img")).to_have_count(2)
    editor.page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    editor.push("Done")
    editor.push("Add a unit…")
    editor.type("Name", "<b>Rifles</b>")
    expect(editor.page.locator("#own-stage")).to_contain_text("<b>Rifles</b>")
    added = "b-rifles-b,<b>Rifles</b>,Arland,,,\n"
    assert read(sample, "units.csv") == before.replace("3-4,\n", "3-4,1-4\n") + added


def test_the_faces_shown_are_those_in_the_module(sample):
    Image.new("RGB", (200, 200), "teal").save(sample / "fort.png")
    append(sample / "game.yaml", "counter_size: 60")
    edit(sample / "units.csv", "reduced\n", "reduced,image\nfort,Fort,Korsk,,,,fort.png\n")
    client = EditorClient(sample)
    shown = [client.get(face).data for unit in client.ask("units")["units"] for face in unit["faces"]]
    Project(sample).build(sample / "build")
    with zipfile.ZipFile(sample / "build" / "sample.vmod") as module:
        built = [module.read(name) for name in module.namelist() if name.startswith("images/unit")]
    assert len(shown) == 5
    assert sorted(shown) == sorted(built)
    assert client.get("faces/none.png").status_code == 404


def test_a_unit_whose_id_is_made_keeps_it_when_it_is_renamed(sample):
    edit(sample / "game.yaml", "units: units.csv", "units: {file: units.csv, make_ids: name}")
    (sample / "units.csv").write_text("name,nation\nGuards,Arland\nRifles,Arland\nLancers,Korsk\n")
    client = EditorClient(sample)
    client.edit("change-unit", unit="rifles", cells={"name": "Jaegers"})
    assert Project(sample).load().units["rifles"].name == "Jaegers"
    assert "take it out there first" in client.refuse("remove-unit", unit="rifles")["message"]


def test_one_of_several_copies_gets_a_row_of_its_own(sample):
    (sample / "setup.csv").write_bytes(
        b"Unit;Hex;Count;Note\r\n# the west\r\nGuards;202;3;old\r\nrifles;203;;\r\n"
    )
    client = EditorClient(sample)
    client.edit("move-pieces", scenario="Opening", pieces=pieces("guards"), to=on_hex("0301"))
    client.edit("remove-pieces", scenario="Opening", pieces=pieces("guards"))
    assert (sample / "setup.csv").read_bytes() == (
        b"Unit;Hex;Count;Note\r\n# the west\r\nGuards;202;;old\r\nrifles;203;;\r\nGuards;0301;;old\r\n"
    )


def test_a_piece_that_moves_with_its_leader_stays_with_him(sample):
    (sample / "setup.csv").write_text("unit,hex\nguards,0202\nrifles,with Guards\n")
    client = EditorClient(sample)
    client.edit("move-pieces", scenario="Opening", pieces=pieces("guards", "rifles"), to=on_hex("0301"))
    assert read(sample) == "unit,hex\nguards,0301\nrifles,with Guards\n"
    client.edit("move-pieces", scenario="Opening", pieces=pieces("rifles"), to=on_hex("0302"))
    assert read(sample) == "unit,hex\nguards,0301\nrifles,0302\n"


def test_a_table_of_units_that_is_a_set_up_too_keeps_its_rows(sample):
    edit(sample / "game.yaml", "setup.csv", "units.csv")
    (sample / "units.csv").write_text("id,nation,hex\nguards,Arland,0202\nrifles,Arland,\n")
    client = EditorClient(sample)
    client.edit("place-unit", scenario="Opening", unit="rifles", to=on_hex("0301"))
    client.edit("remove-pieces", scenario="Opening", pieces=pieces("guards"))
    assert read(sample, "units.csv") == "id,nation,hex\nguards,Arland,\nrifles,Arland,0301\n"


def test_a_place_names_its_map_only_where_it_must(sample):
    more = "  Inset: {grid: {columns: 2, rows: 2, orientation: flat, shifted: even}}\n"
    more += "  Table: {size: [300, 200]}\n"
    edit(sample / "game.yaml", "units:", more + "units:")
    (sample / "setup.csv").write_text("unit,hex\nguards,0303\nrifles,0304\nlancers,0502\n")
    client = EditorClient(sample)
    for unit, to in {
        "guards": on_hex("0101", "Inset"),
        "rifles": {"map": "Table", "point": [40.4, 60]},
        "lancers": on_hex("0604"),
    }.items():
        client.edit("move-pieces", scenario="Opening", pieces=pieces(unit), to=to)
    assert read(sample) == "unit,hex,map,x,y\nguards,0101,Inset\nrifles,,Table,40,60\nlancers,0604\n"
    shown = client.ask("setup", scenario="Opening", map="Table")["pieces"]
    assert [piece.get("point") or piece["where"] for piece in shown] == [
        "0101 on Inset",
        [40, 60],
        "0604 on Main",
    ]


@pytest.mark.parametrize(
    ("unit", "change"),
    [
        ("gun", {"step": 1, "conditions": {"Dug in": True}, "numbers": {"Ammo": 2}, "facing": 4}),
        ("block", {"step": 2, "revealed": True}),
        ("corps", {"step": 2}),
    ],
)
def test_a_state_is_read_back_as_it_was_set(sample, unit, change):
    gun = "{back: Fired, conditions: [Dug in], numbers: {Ammo: 5}, facing: 6}"
    append(sample / "game.yaml", f"piece_types: {{gun: {gun}}}")
    (sample / "units.csv").write_text(
        "id,nation,kind,steps\ngun,Korsk,gun,\nblock,Korsk,block,4\ncorps,Korsk,,6-4|4-4|2-4\n"
    )
    (sample / "setup.csv").write_text(f"unit,hex\n{unit},0101\n")
    client = EditorClient(sample)
    for key, value in change.items():
        client.edit("set-state", scenario="Opening", pieces=pieces(unit), **{key: value})
    (piece,) = client.ask("setup", scenario="Opening", map="Main")["pieces"]
    piece["conditions"] = dict.fromkeys(piece["conditions"], True)
    assert {key: piece[key] for key in change} == change


def test_what_would_be_an_error_is_refused(sample):
    append(sample / "game.yaml", "calendar: {turns: 4}")
    client = EditorClient(sample)
    guards = {"scenario": "Opening", "pieces": pieces("guards")}
    client.edit("move-pieces", **guards, to={}, turn="2")
    assert read(sample).splitlines()[:2] == ["unit,hex,turn", "guards,,2"]
    before = read_all(sample)
    assert "needs a turn" in client.refuse("set-arrival", **guards, turn="")["message"]
    assert "9" in client.refuse("set-arrival", **guards, turn="9")["message"]
    assert "no place" in client.refuse("move-pieces", **guards, to=on_hex("0909"))["message"]
    assert "no longer" in client.refuse("remove-pieces", scenario="Opening", pieces=pieces("ney"))["message"]
    assert "already" in client.refuse("add-scenario", scenario="opening")["message"]
    assert read_all(sample) == before


def test_a_printed_list_is_offered_a_copy(sample):
    edit(sample / "game.yaml", "setup.csv", "setup.txt")
    (sample / "setup.txt").write_text("0202: Guards, Rifles\n")
    client = EditorClient(sample)
    move = {"scenario": "Opening", "pieces": pieces("rifles"), "to": on_hex("0101")}
    client.edit("copy-to-csv", **client.refuse("move-pieces", **move)["copy"])
    client.edit("move-pieces", **move)
    assert read(sample, "setup-2.csv") == "unit,hex\nguards,0202\nrifles,0101\n"
