"""What the module of a game without hexes has, and what is read back from its saves."""

import io
import json
import zipfile

import pytest
from lxml import etree
from PIL import Image

import hexwright
from support import run
from theatres import write_theatre

GAME = """
units: units.csv
boxes: {Reserve: {}, Exile: {}}
cups: {Events: [rain, fog]}
scenarios: {One: {setup: setup.csv}}
"""
UNITS = "id,nation,kind\nfoot,West,\nhorse,West,\nguns,East,\nrain,,marker\nfog,,marker\n"
SETUP = "unit,space\nfoot,Reserve\nhorse,Reserve\nguns,Exile\n"


def build(folder):
    return zipfile.ZipFile(hexwright.build(folder, folder.parent / "out")[0])


@pytest.mark.parametrize(("box", "count"), [("Reserve", 2), ("Exile", 1), ("Events", 2)])
def test_a_saves_pieces_are_counted_in_unprinted_boxes_and_cups(tmp_path, box, count):
    rules = f"""rules:
  Right: {{require: setting up or count(pieces where in {box}) = {count}}}
  Wrong: {{require: setting up or count(pieces where in {box}) < {count}}}
"""
    folder = write_theatre(tmp_path, more=GAME + rules, units=UNITS, setup=SETUP)
    with build(folder) as module:
        save = module.extract("One.vsav", tmp_path)
    report = json.loads(run("check", save, "--game", folder, "--format", "json").stdout)
    (finding,) = report["findings"]
    assert "Wrong" in finding["message"]
    assert "broken-rule" not in [skipped["check"] for skipped in report["skipped"]]


def test_the_palette_lists_nations_in_the_order_of_the_game(tmp_path):
    folder = write_theatre(tmp_path, more="units: units.csv", units="id,nation\nally,Minor\nfoot,West\n")
    yaml = folder / "game.yaml"
    yaml.write_text(yaml.read_text().replace("East: {", "Minor: {side: Blue}, Idle: {side: Blue}, East: {"))
    with build(folder) as module:
        root = etree.fromstring(module.read("buildFile.xml"))
    assert root.xpath("//VASSAL.build.widget.ListWidget/@entryName") == ["West", "Minor"]


def test_the_drawn_cover_shows_hexes_only_for_a_game_that_has_some(tmp_path):
    grid = "  Field: {grid: {columns: 2, rows: 2, orientation: flat, shifted: even}}"
    covers = set()
    for name, more in (("spaces", ""), ("both", grid)):
        with build(write_theatre(tmp_path / name, more=more)) as module:
            covers.add(module.read("images/cover.png"))
    assert len(covers) == 2
    for cover in covers:
        field = Image.open(io.BytesIO(cover)).convert("L").crop((0, 0, 440, 390))
        assert field.getextrema()[0] > 100
