"""Menus, keys, layers and buttons: what is found, and what is built."""

import re
from dataclasses import replace

import pytest

import hexwright
from games import edit, findings, found, game, write_game
from hexwright.model.drawing_layers import order_layers
from hexwright.model.piece_types import MARKER
from hexwright.modules.menus import Menus
from hexwright.modules.opening import read_module, read_save
from hexwright.vassal.keys import describe_key
from hexwright.vassal.shortcuts import explain_taken, parse_shortcut
from typed import typed_game
from with_menus import NEXT_LINE, TYPES, menu_game, menu_game_on_base

STATEFUL = ("PROP", "rotate", "obs", "markmoved", "sendto", "emb2", "footprint", "AreaOfEffect")


def with_commands(folder, commands, more=""):
    return menu_game(folder, TYPES.replace("Reserve}", f"Reserve, commands: {{{commands}}}}}") + more)


def read_pieces(folder):
    """Each unit's piece as it is in play."""
    with read_module(hexwright.build(folder, folder / "out")[0]) as module:
        pieces = [module.in_play(slot) for slot in module.slots]
    return {piece.properties().get("UnitId"): piece for piece in pieces}


def list_items(piece):
    items = [trait.menu() for trait in piece.traits if trait.id == "macro"]
    return {text: describe_key(key) for menu in items for text, key in menu}


@pytest.mark.parametrize(
    ("written", "shortcut"),
    [
        ("ctrl-f", "Ctrl+F"),
        ("Shift + Cmd + f2", "Ctrl+Shift+F2"),
        ("Ctrl Ctrl X", "Ctrl+X"),
        ("Ctrl+-", "Ctrl+-"),
        ("alt+page down", "Alt+PageDown"),
        ("Backspace", "Delete"),
        ("NO", ""),
        ("Ctrl+", None),
        ("Ctrl", None),
        ("Ctrl++", None),
        ("Ctrl+ß", None),
        ("F13", None),
        ("Ctrl+F+G", None),
    ],
)
def test_a_keystroke_is_read_as_people_write_it(written, shortcut):
    assert parse_shortcut(written) == shortcut


def test_no_usual_key_clashes_or_is_taken_but_those_that_saves_hold(tmp_path):
    types = """piece_types:
  counter: {conditions: [A, B, C, D, E, F, G, H, I, J], facing: 6, label: yes, range: 1, hidden: yes}"""
    folder = typed_game(tmp_path, types=types, units="id,nation,reduced\nfoot,Arland,1\n")
    assert found(folder) == []
    resolved = game(folder)
    entries = Menus(resolved).make_menu(resolved.units["foot"])
    shortcuts = [entry.shortcut for entry in entries if entry.shortcut]
    assert len(set(shortcuts)) == len(entries) - 1
    assert [shortcut for shortcut in shortcuts if explain_taken(shortcut)] == ["Ctrl+H", "Ctrl+M"]


@pytest.mark.parametrize(
    ("commands", "check"),
    [
        ("Elimnate: Kill", "unknown-command"),
        ("Turn left: no", "unknown-command"),
        ("Flip: {key: Ctrl+Banana}", "invalid-key"),
        ("Flip: {key: Cmd+Q}", "reserved-key"),
        ("Flip: {key: Ctrl+E}", "duplicate-key"),
        ("Flip: {key: Ctrl+A}", "duplicate-key"),
        ("Send to reserve: {key: Ctrl+2}", "duplicate-key"),
        ("Place Smoke: {key: Ctrl+Shift+M}", "duplicate-key"),
        ("Flip: {key: F2}, disrupted: {key: f2}", "duplicate-key"),
    ],
)
def test_a_mistake_is_one_finding_though_several_types_inherit_it(commands, check, tmp_path):
    assert found(with_commands(tmp_path, commands)) == [(check, "game.yaml", NEXT_LINE + 1)]


@pytest.mark.parametrize(
    "commands",
    [
        "Show range: Reach",
        "Flip: {key: Ctrl+E}, Eliminate: no",
        "Flip: {key: Ctrl+L}",
        "Flip: {key: Alt+1}",
        "Flip: {key: Ctrl+C}",
    ],
)
def test_a_key_may_be_used_where_no_piece_has_it_twice(commands, tmp_path):
    assert found(with_commands(tmp_path, commands)) == []


def test_a_condition_has_one_key_on_all_types_and_gives_way_to_the_maker(tmp_path):
    types = """piece_types:
  counter: {conditions: [Pinned, Shaken], commands: {Delete: {key: Alt+1}}}
  mine: {like: marker, conditions: [Shaken, Delete]}"""
    pieces = read_pieces(typed_game(tmp_path, types=types, units="id,kind\nfoot,\nmine,mine\n"))
    assert list_items(pieces["foot"]).items() >= {"Pinned": "Alt+2", "Shaken": "Alt+3"}.items()
    assert list_items(pieces["mine"])["Shaken"] == "Alt+3"
    # The condition that is called Delete does not delete.
    (deleting,) = pieces["mine"].find("delete")
    assert sum(deleting.get("key") in trait.items("send_keys") for trait in pieces["mine"].find("macro")) == 1


def test_other_keys_and_texts_change_no_trait_that_holds_a_state(tmp_path):
    usual = with_commands(tmp_path / "usual", "")
    resolved = game(usual)
    names = [command.text for command in Menus(resolved).list_possible_commands(resolved.piece_types["gun"])]
    changes = [
        f"{name}: {{text: Do {name}, key: Shift+{letter}}}"
        for name, letter in zip(names, "ABCDEFGHIJKLMN", strict=False)
    ]
    blocks = "  block: {commands: {Reveal or hide: Show, Lose a step: no}}\n"
    before, after = (
        read_pieces(usual),
        read_pieces(with_commands(tmp_path / "new", ", ".join(changes), blocks)),
    )
    assert list_items(after["gun"])["Do Flip"] == "Shift+A"
    for id, piece in before.items():
        assert {trait for trait in piece.traits if trait.id in STATEFUL} <= set(after[id].traits)


def test_the_table_of_commands_is_what_pieces_have(tmp_path):
    for folder in (typed_game(tmp_path / "states"), menu_game(tmp_path / "menus")):
        resolved = game(folder)
        for id, piece in read_pieces(folder).items():
            entries = Menus(resolved).make_menu(resolved.units[id])
            assert list(list_items(piece)) == [entry.text for entry in entries]


def test_the_help_page_has_the_keys_that_the_game_has(tmp_path):
    more = "  block: {commands: {Eliminate: {key: F3}}}\nbuttons: {Tidy <up>: {command: Delete, key: F4}}"
    folder = with_commands(tmp_path, "Flip: {text: Over, key: F2}, Disrupted: no", more)
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        page = module.archive["pages/keys.html"].decode()
    rows = {tuple(re.findall("<td>(.*?)</td>", row)[:2]) for row in page.splitlines()}
    assert rows >= {
        ("F2", "Over"),
        ("Ctrl+E", "Eliminate (counter, gun, plane)"),
        ("F3", "Eliminate (block)"),
        ("", "Place Smoke"),
        ("F4", "Tidy &lt;up&gt;"),
    }
    assert not any(word in page for word in ("Ctrl+F", "Disrupted", "Discard", "Turn right"))


@pytest.mark.parametrize(
    ("button", "check"),
    [
        ("{command: Delte}", "idle-button"),
        ("{command: Flip, pieces: smoke}", "idle-button"),
        ("{command: Flip, pieces: gun, side: Red, nation: Arland}", "idle-button"),
        ("{command: Flip, pieces: gnu}", "unknown-unit"),
        ("{command: Flip, side: Green}", "unknown-side"),
        ("{command: Flip, nation: Arlend}", "unknown-nation"),
        ("{command: Flip, state: not Fird}", "unknown-state"),
        ("{command: Flip, key: Ctrl+F}", "duplicate-key"),
        ("{command: Flip, key: Ctrl+K+K}", "invalid-value"),
    ],
)
def test_a_mistake_in_a_button_is_one_finding(button, check, tmp_path):
    folder = menu_game(tmp_path, f"{TYPES}buttons:\n  Go: {button}")
    assert found(folder) == [(check, "game.yaml", NEXT_LINE + 6)]


@pytest.mark.parametrize(
    ("button", "ids"),
    [
        ("Clone", "bonus fort smoke"),
        ("{command: delete, pieces: [GUN, Fort]}", "fort gun mortar"),
        ("{command: Eliminate, pieces: Infantry, side: red}", "wood"),
        ("{command: Delete, pieces: counter, nation: Korsk}", "mortar"),
        ("{command: Delete, state: fired}", "gun mortar"),
    ],
)
def test_only_the_pieces_that_a_button_names_listen_for_it(button, ids, tmp_path):
    pieces = read_pieces(menu_game(tmp_path, f"{TYPES}buttons: {{Go: {button}}}"))
    assert sorted(id for id, piece in pieces.items() if "Do button Go" in piece.type) == ids.split()


@pytest.mark.parametrize(
    ("stated", "order"),
    [
        ([], ["roads (fixed)", "units (fixed)", "units", "air (fixed)", "air", "smoke"]),
        (["Smoke", "units"], ["roads (fixed)", "smoke", "units (fixed)", "units", "air (fixed)", "air"]),
        (["smoke", "roads"], ["smoke", "roads (fixed)", "units (fixed)", "units", "air (fixed)", "air"]),
    ],
)
def test_the_order_of_layers(stated, order):
    kinds = [("Air", False), ("smoke", False), ("air", True), ("roads", True), (None, True)]
    assert (
        order_layers([replace(MARKER, layer=layer, is_fixed=fixed) for layer, fixed in kinds], stated)
        == order
    )


@pytest.mark.parametrize("on_base", [False, True])
def test_a_set_up_does_not_stack_a_fixed_marker_with_units(on_base, tmp_path):
    folder = menu_game_on_base(tmp_path) if on_base else menu_game(tmp_path)
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        (tmp_path / "start.vsav").write_bytes(module.archive["Two.vsav" if on_base else "One.vsav"])
    save = read_save(tmp_path / "start.vsav")
    names = {saved.id: saved.piece.name for saved in save.pieces}
    stacks = [
        [names[id] for id in command.members] for command in save.commands if hasattr(command, "members")
    ]
    assert ["1st Foot", "Old Guard", *["Scouts"] * on_base] in stacks
    assert "Fort" in names.values() and not any("Fort" in stack for stack in stacks)


def test_a_placed_marker_is_found_though_another_has_its_name(tmp_path):
    units = "id,name,kind,count\nfoot,,,\nthin,Smoke,marker,9\nthick,Smoke,marker,9\n"
    folder = typed_game(tmp_path, types="piece_types: {counter: {places: thick}}", units=units)
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        (placing,) = module.prototypes["Place thick"].find("placemark")
        slot, is_exact = module.root.follow(placing.get("spec"))
        assert is_exact and module.slot(slot).piece.properties()["UnitId"] == "thick"


def test_a_piece_of_the_base_can_be_placed_but_obeys_no_button(tmp_path):
    types = TYPES.replace("places: smoke", "places: sign")
    folder = menu_game_on_base(tmp_path, f"{types}buttons: {{Go: {{command: Delete, pieces: sign}}}}\n")
    assert [finding.check for finding in findings(folder)] == ["idle-setting", "idle-button"]
    edit(folder / "game.yaml", "pieces: sign", "pieces: smoke")
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        (placing,) = [trait for piece in module.prototypes.values() for trait in piece.find("placemark")]
        slot, is_exact = module.root.follow(placing.get("spec"))
        assert is_exact and slot.name == "sign"


def test_a_range_needs_hexes(tmp_path):
    yaml = "units: units.csv\npiece_types:\n  gun: {range: 2}\n  mortar: gun"
    folder = write_game(tmp_path, yaml, units="id,kind,range\na,mortar,\nb,,4")
    assert found(folder) == [("idle-setting", "game.yaml", 6)]
    assert not any(piece.find("AreaOfEffect") for piece in read_pieces(folder).values())


def test_the_stated_order_of_layers_reaches_the_map_and_names_only_those_in_use(tmp_path):
    folder = menu_game(tmp_path, f"{TYPES}drawing_order: [AIR, Units]")
    with read_module(hexwright.build(folder, tmp_path / "out")[0]) as module:
        (layers,) = module.map("Main").component.all("LayeredPieceCollection")
    assert layers.get("layerOrder") == "air,units (fixed),units"
    edit(folder / "game.yaml", "AIR", "aire")
    assert found(folder) == [("unknown-drawing-layer", "game.yaml", NEXT_LINE + 5)]
