"""Conditions, numbers, facing, backs and hiding, played in the real VASSAL."""

import pytest

import hexwright
from engine.playing import needs_engine, play
from games import edit
from hexwright.vassal.text import remove_guards
from typed import IN_STATES, TYPES, typed_game, typed_on_base

pytestmark = needs_engine

IDS = ("foot", "gun", "tank", "spy", "wood", "mine", "guard")
UNITS = "".join(f'{id} = find("UnitId", "{id}");' for id in IDS)
STATES = """
    List states() {
      List all = new ArrayList();
      for (id : "foot gun tank spy wood mine".split(" ")) {
        piece = find("UnitId", id);
        line = nameOf(piece);
        for (name : "Disrupted OutOfSupply Spent Armed Fatigue Ammo Facing_Facing TextLabel".split(" "))
          line = line + "|" + Objects.toString(property(piece, name));
        all.add(line);
      }
      return all;
    }
"""


def build(folder):
    return hexwright.build(folder, folder.parent / "out")[0]


def make_game(tmp_path, place):
    if place == "base":
        return typed_on_base(tmp_path, IN_STATES), "Two"
    return typed_game(tmp_path / "game", IN_STATES, orientation=place), "One"


@pytest.mark.parametrize(("place", "directions"), [("pointy", "SW SE"), ("base", "S SE")])
def test_states_are_changed_and_reported(tmp_path, place, directions):
    folder, setup = make_game(tmp_path, place)
    snippet = """
        key(foot, "alt 1"); choose(foot, "Out of supply"); choose(foot, "Fatigue +1");
        tell("tired", menu(foot)); tell("fired", nameOf(gun)); tell("empty", menu(gun));
        choose(gun, "Flip"); choose(gun, "Flip");
        choose(tank, "Turn right"); choose(tank, "Turn left"); choose(wood, "Turn right");
        tell("chat", chat());
    """
    told = play(build(folder), UNITS + snippet, setup=setup, side="Solo")
    right, left = directions.split()
    assert told["chat"] == [
        "* Marked 1st Foot (reduced) in 0202 as Disrupted",
        "* Cleared Out of supply from 1st Foot (reduced) in 0202",
        "* Set Fatigue of 1st Foot (reduced) in 0202 to 3",
        "* Flipped 1st Battery in 0203",
        "* Flipped 1st Battery (Fired) in 0203",
        f"* Turned A Squadron in 0204 to face {right}",
        f"* Turned A Squadron in 0204 to face {left}",
        "* Turned Rifles in 0506 to face SE",
    ]
    assert told["fired"] == "1st Battery (Fired)"
    assert "Fatigue +1" not in told["tired"] and "Fatigue -1" in told["tired"]
    assert "Ammo -1" not in told["empty"] and "Ammo +1" in told["empty"]


def test_a_button_clears_conditions_in_one_line(tmp_path):
    snippet = """
        void clear(String text) {
          for (button : module.getComponentsOf(VASSAL.build.module.GlobalKeyCommand.class).toArray())
            if (text.equals(button.getConfigureName())) button.getLaunchButton().doClick(0);
          settle();
          tell(text, new Object[] {
            property(tank, "Disrupted"), property(spy, "Disrupted"), property(foot, "OutOfSupply"),
            property(guard, "Disrupted"), chat()});
        }
        clear("Clear Disrupted"); playAs("Red"); chat(); clear("Clear all conditions");
    """
    told = play(build(typed_game(tmp_path / "game", IN_STATES)), UNITS + snippet, side="Blue")
    # The hidden scouts are Red's to clear, and the guard has yet to arrive.
    reached = "every piece but other sides' hidden ones"
    assert told["Clear Disrupted"] == ["0", "1", "1", "1", [f"* Cleared Disrupted from {reached}"]]
    assert told["Clear all conditions"] == ["0", "0", "0", "1", [f"* Cleared all conditions from {reached}"]]


def test_a_hidden_piece_gives_nothing_away(tmp_path):
    snippet = """
        for (text : "Disrupted,Fatigue +1,Turn left,Flip".split(",")) choose(spy, text);
        choose(mine, "Armed");
        tell("secret", chat()); tell("changed", property(spy, "Fatigue"));
        playAs("Blue"); chat();
        tell("names", new Object[] {nameOf(spy), nameOf(mine)}); tell("menu", menu(spy));
        tell("shown", new Object[] {shown(spy, "Fatigue"), shown(spy, "Nation"), shown(spy, "Disrupted")});
        tell("alike", spy.boundingBox().equals(mine.boundingBox()));
        playAs("Red"); chat(); choose(spy, "Reveal or hide"); choose(spy, "Flip"); tell("open", chat());
    """
    told = play(build(typed_game(tmp_path / "game", IN_STATES)), UNITS + snippet, side="Red")
    assert told == {
        "secret": [],
        "changed": "2",
        "names": ["Red counter", "Red counter"],
        "menu": [],
        "shown": [None, None, None],
        "alike": True,
        "open": ["* Revealed Scouts in 0505", "* Flipped Scouts (reduced) in 0505"],
    }


@pytest.mark.parametrize("place", ["pointy", "base"])
def test_states_survive_a_refresh_in_a_changed_game(tmp_path, place):
    folder, setup = make_game(tmp_path, place)
    save = tmp_path / "old.vsav"
    snippet = f"""
        choose(foot, "Disrupted"); choose(tank, "Turn right"); tank.setProperty("TextLabel", "Lead");
        tell("states", states()); save("{save.as_posix()}");
    """
    before = play(build(folder), UNITS + STATES + snippet, setup=setup, side="Solo")["states"]
    assert before[0] == "1st Foot (reduced)|1|1|null|null|2|null|null|null"
    assert before[2].endswith("|Lead")
    yaml = folder / "game.yaml"
    edit(yaml, "[Disrupted, Out of supply]", "[Pinned, {Disrupted: {color: pink, text: X}}, Out of supply]")
    edit(yaml, "{max: 3}}", "{max: 9, start: 1}}, commands: {Disrupted: {text: Shaken, key: Ctrl+J}}")
    edit(yaml, "units: units.csv", "units: units.csv\ncounter_size: 90")
    snippet = 'new GameRefresher(module).execute(new HashSet(), null); tell("states", states());'
    told = play(build(folder), STATES + snippet + UNITS + 'tell("menu", menu(foot));', save=save, side="Solo")
    assert told["states"] == before
    assert {"Pinned", "Shaken"} <= set(told["menu"])


def test_any_name_stays_text(tmp_path):
    names = ["$Side$ {1+1}", '<b>"a";b,c|d\\', "Подавлен", "Delete", "R&D+"]
    quoted = ", ".join(f"'{name}'" for name in names[:-1])
    types = TYPES.replace("Disrupted, Out of supply", quoted).replace("Fatigue", "'Сила $x$'")
    folder = typed_game(tmp_path / "game", "gun,0202,,", types.replace("Fired", "R&D+"))
    snippet = """
        gun = find("UnitId", "gun");
        for (text : menu(gun).subList(0, 6).toArray()) choose(gun, text);
        tell("chat", chat());
    """
    chat = play(build(folder), snippet, side="Blue")["chat"]
    assert list(map(remove_guards, chat)) == [
        "* Flipped 1st Battery (R&D+) in 0202",
        *(f"* Marked 1st Battery (R&D+) in 0202 as {name}" for name in names[:-1]),
        "* Set Сила $x$ of 1st Battery (R&D+) in 0202 to 1",
    ]
