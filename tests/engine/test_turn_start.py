"""What a new turn or phase announces and clears."""

from assaults import assault
from engine.playing import needs_engine
from engine.test_battles import run
from printed_games import write_printed_game

pytestmark = needs_engine

GAME = """
piece_types:
  counter: {conditions: [Disrupted]}
  scout: {hidden: yes}
calendar:
  turns: 3
  phases: [Move, Fight, Move]
  clear: {each phase: battles, each turn: moved, Fight: Red Disrupted}
tracks: {Losses: {start: 3}}
income:
  Taxes: {of: PP, to: Blue, amount: count(units where side = this) / 2}
  Pensions: {of: PP, to: Blue, when: Losses > 2, amount: -1}
withdrawals:
  Recall: {turn: 2, units: [w-1]}
"""
UNITS = """id,name,nation,kind,factors
w-1,Tanks,Westmark,,7-4-8
w-2,$Foot$ <i>,Westmark,,4-4-4
o-1,Rifles,Ostland,,3-3-4
o-2,Spies,Ostland,scout,3-3-4
o-3,Raiders,Ostland,scout,3-3-4
"""
SETUP = """unit,hex,turn,state
w-1,0403,,Disrupted
w-2,0503,2,
o-1,0504,,Disrupted
o-2,0101,,Disrupted
o-3,0102,2,
"""
NEWS = [
    "* Arrivals of Blue: $Foot$ <i> → 0503 Ostheim",
    "* Arrivals of Red: 1 hidden piece",
    "* Withdrawals of Blue: Tanks",
    "* Income of Blue: -0.5 PP · Taxes: 0.5 · Pensions: -1",
]
AGAIN = "* This phase has begun before, so no marks were cleared"


def test_a_phase_clears_once_and_one_undo_takes_it_back(tmp_path):
    told = run(
        assault(tmp_path, GAME, units=UNITS, bridgehead=SETUP),
        """
        void note(String name) {
          List marks = new ArrayList();
          marks.add(module.getProperty("Turn") + " " + module.getProperty("Phase"));
          for (id : "w-1 o-1 o-2".split(" ")) marks.add(property(find("UnitId", id), "Disrupted"));
          marks.add(property(find("UnitId", "w-1"), "Moved"));
          marks.add(countMarkers());
          tell(name, marks); tell(name + " chat", chat());
        }
        move(find("UnitId", "w-1"), "0404"); fight("w-1 o-1"); note("start");
        hotkey("ctrl N"); note("fight");
        undo(); note("undone");
        hotkey("ctrl N"); fight("w-1 o-1"); hotkey("ctrl shift N"); note("back");
        hotkey("ctrl N"); note("again");
        hotkey("ctrl N"); chat(); click("Next Turn"); note("turn 2");
        undo(); note("turn 1");
        """,
    )
    assert told["start"] == told["undone"] == ["Turn 1 Move", "1", "1", "1", "true", 2]
    assert told["fight"] == ["Turn 1 Fight", "1", "0", "0", "true", 0]
    assert told["fight chat"] == [
        "* Now Turn 1 – Fight",
        "* Cleared the battles",
        "* Cleared Disrupted from the pieces of Red",
    ]
    assert (told["back chat"], told["back"][-1]) == (["* Now Turn 1 – Move"], 2)
    assert (told["again chat"], told["again"][-1]) == (["* Now Turn 1 – Fight", AGAIN], 2)
    assert told["turn 2"] == ["Turn 2 Move", "1", "0", "0", "false", 0]
    assert told["turn 2 chat"] == ["* Now Turn 2 – Move", "* Cleared the moved marks", *NEWS]
    assert told["turn 1"] == ["Turn 1 Move", "1", "0", "0", "true", 0]


def test_the_turn_marker_begins_a_turn_too(tmp_path):
    folder = write_printed_game(
        tmp_path / "game",
        ("calendar:\n", "calendar:\n  clear: {each turn: moved}\n"),
        setup="unit,hex,turn\na,0101,\nb,0202,3\n",
    )
    told = run(
        folder,
        """
        marker = find("BasicName", "Turn"); alpha = find("UnitId", "a");
        void note(String name) {
          tell(name, new Object[] {property(marker, "LocationName"), property(alpha, "Moved"), chat()});
        }
        move(alpha, "0102"); chat(); move(marker, "Turn 3"); note("dragged");
        move(alpha, "0103"); chat(); move(marker, "Turn 2"); note("back");
        move(marker, "Turn 3"); note("again");
        while (property(marker, "LocationName").equals("Turn 3")) { chat(); hotkey("ctrl N"); }
        note("pressed"); undo(); chat(); note("undone");
        """,
    )
    assert told["dragged"][:2] == ["Turn 3", "false"]
    assert told["dragged"][2][1:] == ["* Cleared the moved marks", "* Arrivals of Blue: Bravo → 0202"]
    assert (told["back"][:2], len(told["back"][2])) == (["Turn 2", "true"], 1)
    assert told["again"][:2] == ["Turn 3", "true"]
    assert (told["pressed"][:2], told["pressed"][2][1:]) == (
        ["Turn 4", "false"],
        ["* Cleared the moved marks"],
    )
    assert told["undone"] == ["Turn 3", "true", []]
