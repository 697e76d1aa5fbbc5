"""Which piles the Eliminated window has in a game with hidden counters."""

import zipfile

import pytest
from lxml import etree

import hexwright
from games import edit
from typed import typed_game

UNITS = "id,nation,kind\nfoot,Arland,\nscout,Arland,spy\nspy,Korsk,spy\n"


@pytest.mark.parametrize(
    ("nations", "piles"),
    [("", ["Arland", "Korsk"]), ("Ally: {side: Red}, ", ["Ally", "Arland", "Korsk", "Red"])],
)
def test_only_a_side_of_several_nations_has_a_pile_for_its_hidden_counters(tmp_path, nations, piles):
    folder = typed_game(tmp_path / "game", types="piece_types: {spy: {hidden: yes}}\n", units=UNITS)
    edit(folder / "game.yaml", "nations: {", "nations: {" + nations)
    with zipfile.ZipFile(hexwright.build(folder, tmp_path / "out")[0]) as module:
        root = etree.fromstring(module.read("buildFile.xml"))
    zones = root.xpath("*[@mapName='Eliminated']//*[@path]/@name")
    assert [zone for zone in zones if zone != "Eliminated table"] == piles
