"""Menus, keys, buttons and reports, played in the real VASSAL."""

import pytest

import hexwright
from engine.playing import needs_engine, play, verify
from games import write_game
from hexwright.vassal.text import remove_guards
from support import DATA
from with_menus import TYPES, menu_game, menu_game_on_base

pytestmark = needs_engine

WORDS = """
unit(String id) { return find("UnitId", id); }
at(String id) { return property(unit(id), "LocationName"); }
height(String id) { return unit(id).getParent().getPieceCount(); }
refresh() { new GameRefresher(module).execute(new HashSet(), null); chat(); }
dragStack(String id, String location) {
  DragBuffer.getBuffer().clear();
  for (GamePiece piece : unit(id).getParent().asList().toArray()) DragBuffer.getBuffer().add(piece);
  Map map = unit(id).getMap();
  mover = map.getComponentsOf(PieceMover.class).get(0);
  module.sendAndLog(mover.movePieces(map, pointOf(map.getMapName(), location)));
  DragBuffer.getBuffer().clear();
  KeyBuffer.getBuffer().clear();
}
"""
CHANGED = """piece_types:
  counter:
    commands:
      Flip: {text: Turn over, key: ctrl-e}
      Eliminate: {text: 'Kill $it$; "now"', key: Ctrl+F}
      Mark as moved: no
      Delete: {key: Ctrl+M}
      Return to map: {key: no}
      Lose a step: {key: Ctrl+G}
      Regain a step: {key: Ctrl+L}
      Disrupted: Shaken
    conditions: Disrupted
  gun: {back: Fired}
  works: marker
  plane: counter
  block: {commands: {Reveal or hide: {text: Show, key: Ctrl+J}, Lose a step: Hit}}
"""
BUTTONS = """buttons:
  Remove smoke: {command: Delete, pieces: smoke}
  Unflip guns: {command: Flip, pieces: gun, side: Blue, state: Fired, key: Alt+U}
  Shake: {command: Disrupted, pieces: [infantry], state: [not Disrupted, not reduced]}
"""


def build(game):
    return hexwright.build(game, game.parent / f"{game.name}-out")[0]


def say(module, snippet, **options):
    told = play(module, WORDS + snippet, **options)
    for name, value in told.items():
        if name.startswith("chat"):
            told[name] = [remove_guards(line).removeprefix("* ") for line in value]
    return told


@pytest.fixture(scope="module", params=["new", "on a base"])
def game(request, tmp_path_factory):
    """The module, and the name of its scenario."""
    folder = tmp_path_factory.mktemp("menus")
    if request.param == "new":
        return build(menu_game(folder / "game", TYPES + BUTTONS)), "One"
    return build(menu_game_on_base(folder, TYPES.replace("{layer: air}", "counter") + BUTTONS)), "Two"


def test_the_engine_finds_no_fault(game):
    module, _ = game
    assert verify(module, "--strict")["findings"] == []


def test_menus_are_in_order_and_their_commands_work(game):
    module, setup = game
    told = say(
        module,
        """
        for (id : new String[] {"gun", "wood", "fort"}) tell(id, wholeMenu(unit(id)));
        choose(unit("foot"), "Place Smoke");
        tell("smoke", new Object[] {at("smoke"), unit("smoke").getParent().equals(unit("foot").getParent())});
        choose(unit("foot"), "Send to Reserve");
        tell("in reserve", wholeMenu(unit("foot")));
        key(unit("foot"), "ctrl R");
        key(unit("late"), "ctrl R");
        tell("chat", chat());
        int width = unit("gun").boundingBox().width;
        key(unit("gun"), "ctrl A");
        tell("shaded", unit("gun").boundingBox().width / width);
        refresh();
        tell("refreshed", new Object[] {at("smoke"), unit("gun").boundingBox().width / width});
        """,
        side="Solo",
        setup=setup,
    )
    assert told["gun"] == [
        *("Flip", "-", "Disrupted", "-", "Eliminate", "(Return to map)", "Send to Reserve", "-"),
        *("Place Smoke", "Show range", "-", "Mark as moved", "Show trail", "-", "Delete"),
    ]
    assert told["wood"] == [
        *("Lose a step", "(Regain a step)", "Reveal or hide", "-", "Eliminate", "(Return to map)", "-"),
        *("Mark as moved", "Show trail", "-", "Delete"),
    ]
    assert told["fort"] == ["Clone", "Delete"]
    assert told["smoke"] == ["0202", True]
    assert {"Return to map", "(Send to Reserve)"} <= set(told["in reserve"])
    assert told["chat"] == [
        "Placed Smoke in 0202",
        "Sent 1st Foot from 0202 to Reserve",
        "Moved 1st Foot: Reserve → 0202",
        "Moved Militia: Turn 2 – Blue – 0104 → 0104",
    ]
    assert told["shaded"] >= 4
    assert told["refreshed"] == ["0202", told["shaded"]]


def test_a_button_reaches_only_its_own_pieces_and_says_one_line(game):
    module, setup = game
    told = say(
        module,
        """
        choose(unit("foot"), "Place Smoke");
        choose(unit("gun"), "Place Smoke");
        key(unit("foot"), "ctrl F");
        chat();
        for (text : "Remove smoke,Unflip guns,Unflip guns,Shake,Shake".split(",")) click(text);
        tell("chat", chat());
        tell("smoke", findAll("UnitId", "smoke").length);
        tell("guns", new Object[] {nameOf(unit("gun")), nameOf(unit("mortar")), nameOf(unit("fort"))});
        for (id : new String[] {"foot", "guard", "late", "gun"}) tell(id, property(unit(id), "Disrupted"));
        """,
        side="Solo",
        setup=setup,
    )
    assert told.pop("chat") == [
        f"Pressed “{text}”" for text in ("Remove smoke", *["Unflip guns"] * 2, *["Shake"] * 2)
    ]
    assert told == {
        "smoke": 0,
        "guns": ["1st Battery", "Mortars (Fired)", "Fort"],
        "foot": "0",
        "guard": "1",
        "late": "0",
        "gun": "0",
    }


def test_what_the_chat_says_of_drags(tmp_path):
    told = say(
        build(menu_game(tmp_path / "game")),
        """
        dragStack("foot", "0304");
        tell("left behind", new Object[] {at("fort"), at("plane")});
        move(unit("bonus"), "0102");
        move(unit("wood"), "0304");
        move(unit("fort"), "0304");
        tell("stacks", new Object[] {present(unit("fort").getParent()), height("foot")});
        moveTo(unit("bonus"), "Main", 2, 2);
        moveTo(unit("bonus"), "Main", 2, 90);
        slot = module.getAllDescendantComponentsOf(VASSAL.build.widget.PieceSlot.class).get(0);
        move(PieceCloner.getInstance().clonePiece(slot.getPiece()), "Main", "0304");
        tell("chat", chat());
        key(unit("wood"), "ctrl L");
        tell("chat while hidden", chat());
        key(unit("wood"), "ctrl H");
        chat();
        key(unit("wood"), "ctrl L");
        tell("chat while revealed", chat());
        """,
        side="Solo",
    )
    assert told == {
        "left behind": ["0202", "0202"],
        "stacks": [False, 3],
        "chat": [
            "Moved 1st Foot, Old Guard: 0202 → 0304 (Bigtown)",
            "Moved +1: 0101 → 0102",
            "Moved Red block: 0505 → 0304 (Bigtown)",
            "Moved Fort: 0202 → 0304 (Bigtown)",
            "Moved +1: 0102 → Off the grid",
            "Added 1st Foot in 0304 (Bigtown)",
        ],
        "chat while hidden": [],
        "chat while revealed": ["Reduced Rifles in 0304"],
    }


def test_the_opponent_sees_the_trail_of_a_hidden_block(tmp_path):
    module, save = build(menu_game(tmp_path / "game")), tmp_path / "turn.vsav"
    moves = 'move(unit("wood"), "0805"); key(unit("wood"), "ctrl T");'
    say(module, f'{moves} save("{save.as_posix()}");', side="Red")
    looks = 'tell("name", nameOf(unit("wood"))); tell("width", unit("wood").boundingBox().width);'
    told = say(module, looks, side="Blue", save=save)
    assert told["name"] == "Red block"
    assert told["width"] > 250


def test_a_marker_that_becomes_fixed_leaves_its_stack_in_a_saved_game(tmp_path):
    before = build(menu_game(tmp_path / "before", TYPES.replace(", fixed: yes", "")))
    save = tmp_path / "turn.vsav"
    say(before, f'save("{save.as_posix()}");', side="Blue")
    snippet = 'refresh(); dragStack("foot", "0303"); tell("places", new Object[] {at("foot"), at("fort")});'
    told = say(build(menu_game(tmp_path / "after")), snippet, side="Blue", save=save)
    assert told["places"] == ["0303", "0202"]


def test_a_label_that_looks_like_a_number_is_reported_as_it_is(tmp_path):
    yaml = """maps:
  Main:
    grid: {top_left: "10.08", bottom_right: "12.11", orientation: flat, shifted: even}
    hexes: hexes.csv
    unlisted: clear
units: units.csv
scenarios: {One: setup.csv}"""
    hexes = 'hex,terrain,place\n11.10,town,"$Side$ «A» {B} ""C"""\n'
    game = write_game(tmp_path / "game", yaml, hexes=hexes, units="id\nfoot", setup="unit,hex\nfoot,10.10")
    told = say(build(game), 'move(unit("foot"), "11.10"); tell("chat", chat());')
    assert told["chat"] == ['Moved foot: 10.10 → 11.10 ($Side$ ‹A› {B} "C")']


@pytest.mark.parametrize("printed", [False, True])
def test_a_unit_returns_to_where_it_last_left_the_map(printed, tmp_path):
    game = menu_game(tmp_path / "game")
    map, pile, corner = "Eliminated", "Arland", "60, 120"
    if printed:
        map, pile, corner = "Main", "Losses", "700, 200"
        text = (game / "game.yaml").read_text("utf-8")
        text = text.replace("{Reserve: {}}", "{Reserve: {}, Losses: {map: Main, rect: [520, 20, 200, 200]}}")
        (game / "game.yaml").write_text(
            text.replace("side: Blue", "side: Blue, eliminated_to: Losses"), "utf-8"
        )
    told = say(
        build(game),
        f"""
        foot = unit("foot");
        List places = new ArrayList();
        back() {{ key(foot, "ctrl R"); places.add(at("foot")); }}
        move(foot, "{map}", "{pile}");
        back();
        key(foot, "ctrl E");
        move(foot, "Main", "0304");
        move(foot, "{map}", "{pile}");
        moveTo(foot, "{map}", {corner});
        chat();
        back();
        tell("chat", chat());
        choose(foot, "Send to Reserve");
        key(foot, "ctrl E");
        back();
        tell("places", places);
        """,
        side="Blue",
    )
    assert told["places"] == ["0202", "0304", "Reserve"]
    assert told["chat"] == [f"Moved 1st Foot: {pile} → 0304 (Bigtown)"]


@pytest.mark.parametrize("make", [menu_game, menu_game_on_base])
def test_other_keys_and_texts_work_and_cost_a_saved_game_nothing(make, tmp_path):
    setup = "One" if make is menu_game else "Two"
    (tmp_path / "before").mkdir(), (tmp_path / "after").mkdir()
    before, after = build(make(tmp_path / "before")), build(make(tmp_path / "after", CHANGED))
    save = tmp_path / "turn.vsav"
    say(
        before,
        f"""
        key(unit("foot"), "ctrl F"); key(unit("foot"), "alt 1"); key(unit("guard"), "ctrl L");
        key(unit("wood"), "ctrl L"); key(unit("wood"), "ctrl H"); key(unit("gun"), "ctrl E");
        save("{save.as_posix()}");
        """,
        side="Solo",
        setup=setup,
    )
    told = say(
        after,
        """
        refresh();
        foot = unit("foot");
        tell("kept", new Object[] {
          nameOf(foot), property(foot, "Disrupted"), nameOf(unit("guard")),
          property(unit("wood"), "Step_Facing"), property(unit("wood"), "ObscuredToOthers")});
        tell("menu", wholeMenu(foot));
        tell("block", menu(unit("wood")));
        choose(unit("gun"), "Return to map");
        key(foot, "ctrl E"); key(foot, "ctrl F"); key(foot, "ctrl R"); key(foot, "ctrl E");
        key(unit("guard"), "ctrl G"); key(unit("guard"), "ctrl G"); key(unit("guard"), "ctrl L");
        key(unit("wood"), "ctrl H"); choose(unit("wood"), "Hit"); key(unit("wood"), "ctrl J");
        key(foot, "ctrl M");
        tell("chat", chat());
        """,
        side="Solo",
        save=save,
    )
    assert told["kept"] == ["1st Foot (reduced)", "1", "Old Guard (2 of 3 steps)", "4", "false"]
    assert told["menu"] == [
        *("Turn over", "-", "Shaken", "-", 'Kill $it$; "now"', "(Return to map)", "-", "Show trail", "-"),
        "Delete",
    ]
    assert told["block"][:3] == ["Hit", "Regain a step", "Show"]
    assert told["chat"] == [
        "Moved 1st Battery (Fired): Arland → 0203",
        "Flipped 1st Foot in 0202",
        "Eliminated 1st Foot in 0202",
        "Flipped 1st Foot (reduced) in Arland",
        "Reduced Old Guard (1 of 3 steps) in 0202",
        "Restored Old Guard (2 of 3 steps) in 0202",
        "Reduced Rifles in 0505",
        "Hid Rifles in 0505",
        "Removed 1st Foot (reduced) from Arland",
    ]


def test_a_game_saved_with_the_first_release_plays_on(tmp_path):
    frozen = DATA / "format1"
    told = say(
        hexwright.build(frozen / "game", tmp_path)[0],
        """
        describe() {
          List all = new ArrayList();
          for (GamePiece piece : pieces()) {
            List facts = new ArrayList();
            String names = "BasicName CurrentMap CurrentX CurrentY Step Step_Facing ObscuredToOthers Moved";
            for (name : names.split(" ")) facts.add(property(piece, name));
            all.add(facts);
          }
          return all;
        }
        move(unit("tank"), "Front", "A0404");
        key(unit("tank"), "ctrl F");
        key(unit("guard"), "ctrl L");
        key(unit("foot"), "ctrl E");
        tell("way back", property(unit("foot"), "OldLocationName"));
        tell("chat before", chat());
        tell("before", describe());
        refresh();
        tell("after", describe());
        tell("menu", menu(unit("tank")));
        move(unit("tank"), "Front", "A0405");
        tell("chat after", chat());
        key(unit("foot"), "ctrl R");
        tell("returned", at("foot"));
        """,
        side="Solo",
        save=frozen / "turn.vsav",
    )
    assert sorted(told["after"], key=str) == sorted(told["before"], key=str)
    assert {facts[6] for facts in told["after"]} >= {"true", None}
    assert told["menu"][0] == "Flip"
    assert [line.split()[0] for line in told["chat before"]] == ["Moved", "Flipped", "Eliminated"]
    (line,) = told["chat after"]
    assert line.startswith("Moved 1st Tank") and "A0404 → A0405" in line
    assert told["returned"] == told["way back"]
