"""Cutting counter sheets in the editor."""

import io

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from editing import EditorClient, encode_file
from editor_probes import read_all
from games import edit
from hexwright.project import Project
from scan.counter_sheets import SheetDesign, draw_sheet

SIDE = 60
SHEET, PLACES = draw_sheet(SheetDesign(SIDE, block=(4, 2), blocks=(1, 1), outlined=True))


def encode(image, kind="PNG", **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


def list_images(folder):
    return {id: [face.image for face in unit.faces] for id, unit in Project(folder).load().units.items()}


def locate(editor, place):
    """Where the middle of a counter is in the window, while the whole sheet is shown."""
    box = editor.page.get_by_label("The counter sheet").bounding_box()
    rim = 0.06 * max(SHEET.size)
    zoom = min(box["width"] / (SHEET.width + rim), box["height"] / (SHEET.height + rim))
    x, y = (start + SIDE / 2 - side / 2 for start, side in zip(PLACES[place], SHEET.size, strict=True))
    return box["x"] + box["width"] / 2 + x * zoom, box["y"] + box["height"] / 2 + y * zoom


@pytest.mark.browser
def test_the_cuts_of_a_page_are_paired_by_clicking_and_dragging(open_editor, sample):
    before = read_all(sample)
    editor = open_editor(sample)
    mouse = editor.page.mouse
    editor.choose("Pieces", "Sheet")
    cover = Image.new("RGB", (90, 90), "red")
    editor.drop("Game.pdf", encode(cover, "PDF", save_all=True, append_images=[SHEET], resolution=150))
    editor.page.get_by_label("Page 2").check()
    editor.push("Use it")
    expect(editor.page.locator("#panel")).to_contain_text("8 cuts, 0 paired")
    mouse.click(*locate(editor, 3))
    mouse.move(*locate(editor, 5))
    mouse.down()
    mouse.move(*locate(editor, 6))
    mouse.up()
    editor.settle()
    mouse.click(*locate(editor, 0))
    editor.type("Name", "Old Fort")
    assert (sample / "units.csv").read_text().splitlines() == [
        "id,name,nation,type,factors,reduced,image",
        "guards,Guards,Arland,infantry,4-4,2-4,images/game-p2-r01-c04.png",
        "rifles,Rifles,Arland,infantry,3-4,,images/game-p2-r02-c02.png",
        "lancers,Lancers,Korsk,cavalry,3-6,,images/game-p2-r02-c03.png",
        "old-fort,Old Fort,Arland,,,,images/game-p2-r01-c01.png",
    ]

    editor.push("Cut by hand")
    mouse.click(*locate(editor, 1))
    expect(editor.page.locator("#panel")).to_contain_text("7 cuts, 4 paired")
    for _ in range(5):
        editor.press("Control+z")
    assert read_all(sample) == before


@pytest.mark.browser
def test_a_drag_from_the_margin_pairs_the_cuts_that_it_encloses(open_editor, sample):
    # A unit whose picture is missing still waits for one.
    edit(sample / "units.csv", "reduced", "reduced,image")
    edit(sample / "units.csv", "2-4", "2-4,gone.png")
    editor = open_editor(sample)
    mouse = editor.page.mouse
    editor.choose("Pieces", "Sheet")
    editor.drop("sheet.png", encode(SHEET))
    expect(editor.page.locator("#panel")).to_contain_text("8 cuts, 0 paired")
    expect(editor.page.locator(".unit-list .paired")).to_have_count(0)
    (left, top), (right, _) = locate(editor, 0), locate(editor, 1)
    margin = (left, top - 0.6 * (right - left))
    mouse.click(*margin)
    mouse.down()
    mouse.move(right, top)
    mouse.up()
    editor.settle()
    images = [line.rpartition(",")[2] for line in (sample / "units.csv").read_text().splitlines()]
    assert images == ["image", "images/sheet-r01-c01.png", "images/sheet-r01-c02.png", ""]
    expect(editor.page.locator(".unit-list .paired")).to_have_count(2)


def test_backs_go_to_the_units_that_have_two_sides(sample):
    client = EditorClient(sample)
    client.edit("add-sheet", picture=encode_file("Sheet.png", encode(SHEET)))
    client.edit("pair-cuts", sheet="sheet", pairs={"guards": "r01-c01", "rifles": "r01-c02"})
    client.edit("add-sheet", picture=encode_file("b.png", encode(ImageOps.mirror(SHEET))), back_of="sheet")
    client.edit("pair-cuts", sheet="sheet", pairs={"lancers": "r02-c04"}, is_reduced=True)
    assert list_images(sample) == {
        "guards": ["images/sheet-r01-c01.png", "images/sheet-back-r01-c01.png"],
        "rifles": ["images/sheet-r01-c02.png"],
        "lancers": [None, "images/sheet-r02-c04.png"],
    }
    backs = {cut["name"]: cut["box"] for cut in client.ask("sheets", sheet="sheet-back")["sheet"]["cuts"]}
    (left, top), (back_left, back_top, _, _) = PLACES[0], backs["r01-c01"]
    assert (back_left, back_top) == pytest.approx((SHEET.width - left - SIDE, top), abs=2)


def test_a_block_that_is_cut_again_gives_its_units_new_pictures(sample):
    client = EditorClient(sample)
    plain = Image.new("RGB", (400, 200), "white")
    plain.paste("teal", (200, 10, 350, 160))
    client.edit("add-sheet", picture=encode_file("sheet.png", encode(plain)))
    client.edit("cut-block", sheet="sheet", box=[20, 20, 380, 190], columns=2)
    client.edit("pair-cuts", sheet="sheet", pairs={"rifles": "r01-c02"})
    client.edit("cut-block", sheet="sheet", box=[50, 10, 350, 160], columns=2)
    game = Project(sample).load()
    (face,) = game.units["rifles"].faces
    assert Image.open(io.BytesIO(face.picture.data)).getcolors() == [(150 * 150, (0, 128, 128))]
    assert game.counter_size < game.maps["Main"].grid.layout.dy


def test_a_sheet_takes_no_name_that_is_in_use_and_leads_nowhere_else(sample):
    (sample / "images").mkdir()
    (sample / "images" / "sheet-r01-c01.png").write_bytes(b"mine")
    client = EditorClient(sample)
    client.edit("add-sheet", picture=encode_file("../sheet.png", encode(SHEET)))
    assert client.ask("sheets")["names"] == ["sheet-2"]
    client.refuse("pair-cuts", sheet="../game", pairs={"guards": "r01-c01"})
    edit(sample / "sheets" / "sheet-2.cuts.yaml", "sheet-2.png", "../../other.png")
    assert "is damaged" in client.ask("sheets")["problem"]
