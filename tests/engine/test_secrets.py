"""What the other side and an observer can learn in the real engine, and what the chat says of cards."""

import pytest

import hexwright
from engine.playing import needs_engine, play

pytestmark = needs_engine

FILES = {
    "game.yaml": """
format: 1
id: secrets
name: Secrets
version: 1.0.0
sides: [Blue, Red]
nations: {Arland: {side: Blue}, Korsk: {side: Red}, Verdia: {}}
maps:
  Main: {grid: {columns: 6, rows: 4, orientation: flat, shifted: odd}}
  Plan: {private: Blue, size: [400, 300]}
calendar: {turns: 3, printed: {map: Main, first: [90, 700], last: [370, 700], size: [140, 100]}}
reinforcements: turn record
piece_types: {scout: {hidden: yes}}
cups: {Pool: [levy]}
decks: {Axis cards: axis.csv, Events: events.csv}
units: units.csv
scenarios: {Start: {setup: setup.csv}}
""",
    "units.csv": "id,name,nation,kind\nfoot,Foot,Arland,\nspy,Spy,Arland,scout\nlate,Late,Arland,scout\n"
    "levy,Levy,Korsk,\nguard,<b>Guard & Co,Verdia,\n",
    "setup.csv": "unit,hex,turn\nfoot,0101,\nspy,0202,\nlate,0303,2\nguard,0404,\n",
    "axis.csv": 'id,name,count,ops\ngo,"Go, ""go"", $go$",5,3\n',
    "events.csv": "id,name\nrain,Rain\n",
}
SIDES = 'for (String side : new String[] {"Blue", "Red", "<observer>", "Solo"})'
DRAWING = """
    Object deck = find("CardId", "go").getParent();
    Object draw(String map, int x, int y) {
      Object card = deck.drawCards().nextPiece();
      moveTo(card, map, x, y);
      return card;
    }
"""


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return hexwright.build(folder, tmp_path_factory.mktemp("out"))[0]


def test_only_its_owner_and_solo_can_discard_a_face_down_card(module):
    snippet = """
        Object card = draw("Main", 200, 200);
        for (String side : new String[] {"Red", "<observer>", "Solo"}) {
          playAs(side);
          key(card, "ctrl E");
          tell(side, property(card, "DeckName"));
        }
    """
    told = play(module, DRAWING + snippet, side="Blue")
    assert told == {"Red": "", "<observer>": "", "Solo": "Axis cards discards"}


def test_a_tooltip_tells_only_the_owner_where_a_hidden_piece_enters(module):
    snippet = f"""
        import VASSAL.build.module.map.CounterDetailViewer;
        Object viewer = mapNamed("Main").getComponentsOf(CounterDetailViewer.class).get(0);
        Object format = FieldUtils.readField(viewer, "counterReportFormat", true);
        String caption(String id) {{
          return format.getLocalizedText(find("UnitId", id), viewer, "test").replaceAll("<[^>]*>", "");
        }}
        {SIDES} {{
          playAs(side);
          tell(side, new Object[] {{caption("late"), caption("spy")}});
        }}
        tell("markup", caption("guard"));
    """
    told = play(module, snippet, side="Blue")
    assert told["Blue"] == told["Solo"] == ["→ 0303", "Spy"]
    assert told["Red"] == told["<observer>"] == ["Blue counter", "Blue counter"]
    assert told["markup"] == "&lt;b>Guard &amp; Co"


def test_the_saved_inventory_leaves_out_private_boards_and_cups(module):
    snippet = f"""
        moveTo(find("UnitId", "foot"), "Plan", 100, 100);
        Object inventory = module.getComponentsOf(VASSAL.build.module.Inventory.class).get(0);
        Object list = inventory.getClass().getDeclaredMethod("buildTreeModel", new Class[0]);
        list.setAccessible(true);
        {SIDES} {{
          playAs(side);
          list.invoke(inventory, new Object[0]);
          Object results = FieldUtils.readField(inventory, "results", true);
          tell(side, results.getResultString());
        }}
    """
    told = play(module, snippet, side="Blue")
    assert [side for side, text in told.items() if "Foot" in text] == ["Blue", "Solo"]
    assert [side for side, text in told.items() if "Spy" in text] == ["Blue", "Solo"]
    assert not any("Levy" in text for text in told.values())
    assert "Neutral" in told["Red"]


def test_the_chat_counts_cards_and_discards_take_only_their_own(module):
    snippet = """
        Map hand = mapNamed("Blue hand");
        deck.setDragCount(3);
        for (Object drawn = deck.drawCards(); drawn.hasMoreElements();) {
          DragBuffer.getBuffer().add(drawn.nextPiece());
        }
        Object mover = hand.getComponentsOf(PieceMover.class).get(0);
        module.sendAndLog(mover.movePieces(hand, new Point(150, 150)));
        tell("three", chat());
        Object card = draw("Main", 200, 200);
        chat();
        key(card, "ctrl H");
        moveTo(card, "Blue hand", 600, 150);
        tell("one", chat());
        for (String name : new String[] {"Events discards", "Axis cards discards"}) {
          Point at = VASSAL.build.module.map.DrawPile.findDrawPile(name).getPosition();
          moveTo(card, "Cards", at.x, at.y);
          tell(name, property(card, "DeckName"));
        }
    """
    assert play(module, DRAWING + snippet, side="Blue") == {
        "three": ["* Moved 3 cards to Blue hand"],
        "one": ['* Turned Axis card; it is now Go, "go", $go$', "* Moved a card to Blue hand"],
        "Events discards": "",
        "Axis cards discards": "Axis cards discards",
    }
