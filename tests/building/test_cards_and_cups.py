"""What a drawn card shows of its columns, and the toolbar of a game with a cup."""

import shutil
from pathlib import Path

import pytest

import hexwright
from games import edit
from hexwright.art.cards import CardFace
from hexwright.model.pieces import Card
from hexwright.modules.opening import read_module
from support import DATA, run

SALT_ROAD = Path(__file__).parents[2] / "sources" / "salt-road"


def test_a_footnote_has_the_short_columns():
    columns = {"ops": "3", "war_status": "+1", "year": "", "note": "Ask the designer about this one"}
    assert Card("rain", "Rain", None, properties=columns).footnote == "Ops 3 · War status +1"


@pytest.mark.parametrize("text", ["", "Halve all movement."])
def test_the_footnote_is_drawn(text):
    faces = {CardFace(210, 294, "navy", "Rain", text, footnote).png() for footnote in ("Ops 3", "Ops 4")}
    assert len(faces) == 2


def test_the_buttons_of_one_cup_share_a_menu_if_the_toolbar_is_full(tmp_path):
    module = read_module(hexwright.build(SALT_ROAD, tmp_path)[0])
    menus = {menu.get("text"): menu.get("menuItems") for menu in module.root.all("ToolbarMenu")}
    assert menus["Cup"] == "Draw from Weather cup,Refill Weather cup"


def test_the_trait_that_rewords_a_hidden_card_is_no_finding(tmp_path):
    folder = shutil.copytree(DATA / "council", tmp_path / "game")
    edit(folder / "game.yaml", "Events:", "Axis cards:")
    result = run("check", hexwright.build(folder, tmp_path / "out")[0])
    assert result.exit_code == 0
    assert "outside-mask" not in result.output
