"""The built module, read back through the port of the engine's formats and grids."""

import re

import pytest
from PIL import Image

import hexwright
from aids.watches import write_watch
from games import append, crossing, edit
from hexwright.modules.opening import read_module
from hexwright.vassal.commands import AddStack, Player
from hexwright.vassal.text import remove_guards
from support import DATA


@pytest.fixture(scope="module")
def frontier(tmp_path_factory):
    path = hexwright.build(DATA / "frontier", tmp_path_factory.mktemp("frontier"))[0]
    with read_module(path) as module:
        yield module


def gpids(game, out):
    with read_module(hexwright.build(game, out)[0]) as module:
        return {slot.piece.properties()["UnitId"]: slot.gpid for slot in module.slots}


def test_every_hex_has_its_printed_label_and_its_ground(frontier):
    layouts = frontier.layouts()
    for map in hexwright.load(DATA / "frontier").maps:
        layout = layouts[map.name]
        assert [layout.location_name((round(h.x), round(h.y))) for h in map.hexes] == [
            h.id for h in map.hexes
        ]
        for hex in (hex for hex in map.hexes if hex.terrain):
            assert hex.terrain in layout.boards[0].zone_at((round(hex.x), round(hex.y))).name
    assert [len(frontier.map(name).component.all("Region")) for name in ("Front", "Island")] == [0, 25]
    assert layouts["Front"].location_name((112, 104)) == "Off the grid"


def test_a_set_up_has_each_piece_in_its_place_and_state_and_no_player(frontier):
    save = frontier.setup_save(frontier.setups[0])
    layouts = frontier.layouts(save)
    pieces = {p.piece.properties().get("UnitId"): p for p in save.pieces}
    places = {id: layouts[p.position.map].location_name(p.position[1:]) for id, p in pieces.items()}
    assert (places["tank"], places["foot"], places["guard"]) == ("A0502", "A0604", "B0203")
    assert places["horse"] == "Turn 2 (29 Jun 1941) – South – B0505 on Front"
    assert pieces["foot"].piece.properties()["Step"] == "2"
    assert [pieces["guard"].piece.find(id)[0].state for id in ("obs", "rotate")] == ["South;", "3"]
    assert remove_guards(pieces["foot"].piece.name) == "<html><b>2nd &amp; 3rd\\"
    assert save.already_set_up and save.all(Player) == []


def test_all_that_tells_blocks_apart_is_inside_the_mask(frontier):
    blocks = [
        frontier.in_play(slot) for slot in frontier.slots if slot.name in ("Secret Guard", "Secret Horse")
    ]
    outside = [block.traits[: [t.id for t in block.traits].index("obs") + 1] for block in blocks]
    # Their menus differ, but the restriction withholds those from other sides.
    of_menu = ("macro", "hideCmd", "menuSeparator")
    first, second = ([trait for trait in traits if trait.id not in of_menu] for traits in outside)
    assert first == second
    assert [trait.id for trait in outside[0][:4]] == ["setprop", "mark", "mark", "restrict"]


def test_the_order_of_stacks_does_not_tell_hidden_pieces_apart(tmp_path):
    def list_stacks(name, setup):
        game = write_watch(tmp_path / name)
        (game / "setup.csv").write_text(f"unit,hex\n{setup}\n")
        with read_module(hexwright.build(game, tmp_path / "out")[0]) as module:
            return [stack.position for stack in module.setup_save(module.setups[0]).all(AddStack)]

    stacks = list_stacks("one", "spy,0601\nrider,0602")
    assert len(stacks) == 2
    assert stacks == list_stacks("other", "spy,0602\nrider,0601")


def test_our_own_linter_finds_nothing(tmp_path):
    assert hexwright.check(hexwright.build(DATA / "frontier", tmp_path)[0]) == []


def test_piece_ids_outlive_changes_to_the_rows(tmp_path):
    game = crossing(tmp_path)
    before = gpids(game, tmp_path / "out")
    header, first, *rest = (game / "units.csv").read_text("utf-8").splitlines()
    (game / "units.csv").write_text("\n".join([header, "aa,New,Korsk", *reversed(rest)]) + "\n", "utf-8")
    edit(game / "opening.csv", "ar-1,0603,,\n", "")
    append(game / "opening.csv", "aa,1208")
    after = gpids(game, tmp_path / "out")
    assert {id: gpid for id, gpid in after.items() if id != "aa"} == {
        id: g for id, g in before.items() if id != "ar-1"
    }
    assert first.startswith("ar-1") and before["ar-2"] == "538888825"


def test_dead_piles_stay_where_they_are_when_the_units_change(tmp_path):
    def piles(game):
        with read_module(hexwright.build(game, tmp_path / "out")[0]) as module:
            return [(zone.name, zone.get("path")) for zone in module.map("Eliminated").component.all("Zone")]

    game = crossing(tmp_path)
    before = piles(game)
    header, *rows = (game / "units.csv").read_text("utf-8").splitlines()
    (game / "units.csv").write_text(
        "\n".join([header, *(r for r in reversed(rows) if "Borovia" not in r)]), "utf-8"
    )
    (game / "opening.csv").write_text("unit,hex\n")
    assert piles(game) == before


def test_own_images_are_shrunk_to_the_counter_size_and_drawn_backs_match(tmp_path):
    game = crossing(tmp_path)
    Image.new("RGB", (600, 300), "red").save(game / "big.png")
    edit(game / "units.csv", "reduced\n", "reduced,image\n")
    edit(game / "units.csv", "3-2-8", "3-2-8,big.png")
    assert [(f.check, f.line) for f in hexwright.check(game)] == [("oversized-image", 2)]
    append(game / "game.yaml", "counter_size: 80")
    with read_module(hexwright.build(game, tmp_path / "out")[0]) as module:
        faces = module.slots[0].piece.find("emb2")[0].items("images")
        assert [module.image_size(name) for name in faces] == [(80, 40), (80, 80)]


def test_the_help_lists_only_keys_that_the_pieces_have(tmp_path):
    with read_module(hexwright.build(DATA / "crossing", tmp_path)[0]) as module:
        keys = re.findall(r"Ctrl\+([A-Z])<", module.archive["pages/keys.html"].decode())
    assert keys == ["F", "E", "R", "M", "T", "D", "N", "K"]
