"""What the chat says of odd names and of cancelled questions, and what lies on top in a cell."""

import pytest

import hexwright
from boards.campaign import write_campaign
from engine.playing import needs_engine, play
from games import edit
from printed_games import write_printed_game
from typed import IN_STATES, typed_game

pytestmark = needs_engine

# Gives a command that asks a question, and types an answer, or cancels if that is empty.
ANSWERING = """
    // These dialogs are expected, so the driver must not close them.
    this.interpreter.eval("void dismissDialogs() {}", global.namespace);
    void answer(GamePiece piece, String command, String text) {
      typist = new java.awt.event.AWTEventListener() {
        eventDispatched(event) {
          if (event.getID() != java.awt.event.WindowEvent.WINDOW_OPENED) return;
          if (!text.isEmpty()) event.getWindow().getContentPane().getComponent(0).setInputValue(text);
          event.getWindow().dispose();
        }
      };
      Toolkit.getDefaultToolkit().addAWTEventListener(typist, AWTEvent.WINDOW_EVENT_MASK);
      choose(piece, command);
      Toolkit.getDefaultToolkit().removeAWTEventListener(typist);
    }
"""


def build(folder):
    return hexwright.build(folder, folder.parent / "out")[0]


@pytest.mark.parametrize(
    ("corners", "start", "end", "box"),
    [(("0101", "0404"), "0102", "0303", "A\\B"), (("1.07", "4.10"), "1.08", "3.10", "A\N{SET MINUS}B")],
)
def test_a_backslash_in_a_box_spoils_no_report(tmp_path, corners, start, end, box):
    first, last = corners
    folder = write_printed_game(
        tmp_path / "game",
        *[("0101", first), ("0404", last)] * 2 if first != "0101" else [],
        ("  Camp: {}", "  Camp: {}\n  A\\B: {map: Main, rect: [600, 220, 240, 160]}"),
        ("units: units.csv", f"units: units.csv\nregions: {{Up\\Down: [{end}]}}"),
        setup=f"unit,hex\na,{start}\n",
    )
    snippet = f"""
        alpha = find("UnitId", "a");
        moveTo(alpha, "Main", 700, 300); move(alpha, "{end}");
        moveTo(find("BasicName", "Victory points"), "Main", 775, 700);
        tell("chat", chat());
    """
    assert play(build(folder), snippet, side="Blue")["chat"] == [
        f"* Moved Alpha: {start} → {box}",
        f"* Moved Alpha: {box} → {end} (Up\\Down)",
        "* Set Victory points to 7",
    ]


def test_a_backslash_in_a_space_spoils_no_report(tmp_path):
    folder = write_campaign(tmp_path / "game")
    for table in ("spaces.csv", "links.csv"):
        edit(folder / table, "Far", "Far\\Off")
    snippet = 'moveTo(find("UnitId", "scout"), "Theatre", 950, 550); tell("chat", chat());'
    assert play(build(folder), snippet)["chat"] == ["* Moved Scout: 0101 on Field → Far\\Off (South)"]


def test_a_cancelled_question_is_not_reported(tmp_path):
    snippet = """
        tank = find("UnitId", "tank");
        answer(tank, "Set Fatigue", ""); answer(tank, "Change label", "");
        answer(find("BasicName", "Morale"), "Set value", "");
        tell("cancelled", chat());
        answer(tank, "Set Fatigue", "2"); answer(tank, "Change label", "Lead");
        answer(tank, "Set Fatigue", ""); answer(tank, "Change label", "");
        answer(find("BasicName", "Morale"), "Set value", "7");
        tell("answered", chat());
    """
    told = play(
        build(typed_game(tmp_path / "game", IN_STATES, more="tracks: {Morale: 5}")),
        ANSWERING + snippet,
        side="Blue",
    )
    assert told == {
        "cancelled": [],
        "answered": [
            "* Set Fatigue of A Squadron in 0204 to 2",
            "* Labelled A Squadron in 0204: “Lead”",
            "* Set Morale to 7",
        ],
    }


def test_a_marker_and_a_unit_in_one_cell_can_both_be_taken(tmp_path):
    snippet = """
        alpha = find("UnitId", "a"); marker = find("BasicName", "Turn");
        at = marker.getPosition();
        moveTo(alpha, "Main", at.x, at.y);
        String under(int x) {
          piece = mapNamed("Main").findPiece(new Point(at.x + x, at.y), PieceFinder.PIECE_IN_STACK);
          return nameOf(piece);
        }
        tell("found", new Object[] {under(0), under(alpha.getShape().getBounds().width / 2 - 3)});
    """
    folder = write_printed_game(tmp_path / "game", ("reinforcements: turn record\n", ""))
    assert play(build(folder), snippet, side="Blue")["found"] == ["Turn", "Alpha"]


def test_clearing_leaves_the_reinforcements_on_the_turn_record(tmp_path):
    folder = write_printed_game(
        tmp_path / "game",
        ("units: units.csv", "units: units.csv\npiece_types: {counter: {conditions: Tired}}"),
        setup="unit,hex,turn,state\na,0101,,Tired\nb,0102,,Tired\nd,0104,3,Tired\n",
    )
    snippet = """
        choose(find("UnitId", "b"), "Eliminate"); chat();
        click("Clear Tired");
        for (id : "a b d".split(" ")) tell(id, property(find("UnitId", id), "Tired"));
        tell("chat", chat());
    """
    told = play(build(folder), snippet, side="Blue")
    assert told == {"a": "0", "b": "0", "d": "1", "chat": ["* Cleared Tired from every piece"]}


def test_a_waiting_reinforcement_tells_where_it_enters(tmp_path):
    setup = "unit,hex,turn\na,0101,\nc,0201-0203,3\nd,0104,3\nx,0401,4\ny,0402,4\n"
    snippet = """
        String note(String id) { return shown(find("UnitId", id), "Entry_Note"); }
        tell("waiting", new Object[] {note("a"), note("c"), note("d"), note("x")});
        choose(find("UnitId", "d"), "Return to map"); tell("entered", note("d"));
        choose(find("UnitId", "d"), "Eliminate"); tell("dead", note("d"));
    """
    told = play(build(write_printed_game(tmp_path / "game", setup=setup)), snippet, side="Blue")
    # The last is a block of the other side.
    assert told == {"waiting": ["", "→ 0201-0203", "→ 0104", ""], "entered": "", "dead": ""}
