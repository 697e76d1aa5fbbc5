"""Boxes that Hexwright draws itself."""

import zipfile

import pytest
from lxml import etree

import hexwright
from games import write_game


@pytest.mark.parametrize(("height", "name_room"), [(200, 30), (90, 30), (60, 0)])
def test_pieces_keep_off_the_name_of_a_box_that_has_room_for_both(tmp_path, height, name_room):
    box = f"boxes: {{Reserve: {{rect: [20, 100, 300, {height}]}}}}"
    folder = write_game(
        tmp_path, f"maps: {{Mat: {{}}}}\n{box}\ncounter_size: 56\nunits: units.csv", units="id\nguards\n"
    )
    with zipfile.ZipFile(hexwright.build(folder, tmp_path / "out")[0]) as module:
        root = etree.fromstring(module.read("buildFile.xml"))
    rows = [int(y) for y in root.xpath("//*[starts-with(@name, 'Reserve spot')]/@originy")]
    assert min(rows) - 28 >= 100 + name_room
    assert max(rows) + 28 <= 100 + height
