"""The tutorial from a scan, followed as a reader would. With TAKE_PICTURES=1, its pictures are taken anew."""

import io
import os
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from games import game
from support import ROOT, run

TUTORIAL = (ROOT / "docs" / "tutorial-scan.md").read_text("utf-8")


def take_picture(editor, name):
    assert f"({name})" in TUTORIAL
    if os.environ.get("TAKE_PICTURES"):
        editor.page.mouse.move(0, 0)
        editor.press("Home")
        picture = Image.open(io.BytesIO(editor.page.screenshot(animations="disabled")))
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(ROOT / "docs" / name, optimize=True)


def start_game(editor, grid):
    editor.drop("scan.png", Path("scan.png").read_bytes())
    for label in ("0101", "0806"):
        editor.click(grid.center(label))
        editor.type("Its label, just as it is printed", label)
    take_picture(editor, "editor-grid.png")
    editor.choose("Start", "Game")
    for side in ("Blue", "Red"):
        editor.type("New side", side)
    editor.choose("Start", "Units")
    editor.drop("units.csv", Path("practice/units.csv").read_bytes())
    for nation, side in {"Westmark": "Blue", "Ostland": "Red"}.items():
        editor.page.get_by_label(f"Side of {nation}").select_option(side)
        editor.settle()


def paint_terrain(editor):
    editor.choose("Ground", "Terrain")
    for terrain, labels in re.findall(r"\| (\w+) \| ([\d, ]+) \|", TUTORIAL):
        editor.push("New terrain")
        editor.answer(name=terrain)
        for label in labels.split(", "):
            editor.click(label)
    editor.choose("Ground", "Propose")
    take_picture(editor, "editor-terrain.png")
    editor.push("Accept all")


def draw_lines(editor, printed):
    editor.choose("Ground", "Rivers")
    editor.push("New kind")
    editor.answer(name="river")
    ends = "({editor: {board}}, labels) => board.sideBetween(...labels.map((each) => board.find(each))).ends"
    sides = [side[:2] for side in printed.hexsides if side.feature == "river"]
    corners = [corner for side in sides for corner in editor.evaluate(ends, side)]
    editor.drag(*sorted(corners, key=lambda corner: corner[1]))
    editor.choose("Ground", "Roads")
    editor.push("New kind")
    editor.answer(name="road", move="1/2")
    editor.drag("0203", "0303", "0403", "0504", "0603", "0704")


def list_hexsides(map):
    return {(frozenset(side[:2]), side.feature) for side in map.hexsides}


@pytest.mark.browser
def test_the_tutorial_gives_back_the_map_that_was_printed(open_editor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"\$ hexwright ((?!edit).*)", TUTORIAL):
        assert run(*shlex.split(command)).exit_code == 0
    printed = game(tmp_path / "practice").maps["Main"]
    editor = open_editor(tmp_path / "mygame")
    editor.page.set_viewport_size({"width": 1060, "height": 640})
    start_game(editor, printed.grid)
    paint_terrain(editor)
    draw_lines(editor, printed)

    editor.choose("Pieces", "Set-up")
    editor.push("Add a scenario…")
    editor.type("Name", "The Bridge")
    for unit, label in {"1st Armoured": "0403", "2nd Infantry": "0402", "5th Rifle": "0504"}.items():
        editor.carry(editor.page.locator("#shelf").get_by_label(unit), label)
    take_picture(editor, "editor-setup.png")
    editor.push("Build")
    expect(editor.page.locator("#toasts")).to_contain_text("Built build/mygame.vmod.")

    made = game(tmp_path / "mygame").maps["Main"]
    assert (made.terrain, list_hexsides(made)) == (printed.terrain, list_hexsides(printed))
    assert "w-1,0403" in (tmp_path / "mygame" / "the-bridge.csv").read_text("utf-8")
