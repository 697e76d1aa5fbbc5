"""What a player meets first, in the real engine."""

import re

import pytest

import hexwright
from engine.playing import needs_engine, play
from support import DATA

pytestmark = needs_engine

HOTKEY = """
void hotkey(String stroke) {
  module.fireKeyStroke(NamedKeyStroke.of(KeyStroke.getKeyStroke(stroke)));
  settle();
}
"""


@pytest.fixture(scope="module")
def council(tmp_path_factory):
    return hexwright.build(DATA / "council", tmp_path_factory.mktemp("council"))[0]


@pytest.mark.parametrize("scenario", ["East", "South"])
def test_a_scenario_opens_on_its_pieces(council, scenario):
    snippet = """
        pause(1000);
        Map map = mapNamed("Main");
        List seen = new ArrayList();
        for (GamePiece unit : findAll("CurrentMap", "Main"))
          seen.add(map.getView().getVisibleRect().contains(map.mapToComponent(unit.getPosition())));
        tell("seen", seen);
    """
    assert set(play(council, snippet, setup=scenario, side="Red")["seen"]) == {True}


def test_keys_roll_dice_and_pass_over_the_phase_of_an_absent_side(council):
    snippet = """
        hotkey("ctrl 3"); tell("numbered", chat());
        hotkey("ctrl 2"); tell("average", chat());
        click("Battle die × 2"); tell("battle", chat());
        hotkey("ctrl N"); hotkey("ctrl N"); hotkey("ctrl shift N"); tell("turns", chat());
    """
    told = play(council, HOTKEY + snippet, setup="East", side="Red")
    *dice, total = map(int, re.search(r"3d6\+1: (\d),(\d),(\d) \(total (\d+) ", *told["numbered"]).groups())
    assert sum(dice) + 1 == total
    *dice, total = map(int, re.search(r"Average: ([2-5]), ([2-5]) \(total (\d+)", *told["average"]).groups())
    assert sum(dice) == total
    assert re.search(r"Battle die × 2: (Foot|\{Horse\}|flag), (Foot|\{Horse\}|flag)$", *told["battle"])
    assert [line.partition("Now ")[2] for line in told["turns"]] == [
        "Turn 1 (18 Jun 1815 11:00) – Green",
        "Turn 2 (18 Jun 1815 12:30) – Red",
        "Turn 1 (18 Jun 1815 11:00) – Green",
    ]


def test_each_player_of_a_split_side_sees_only_their_own_blocks(council):
    snippet = """
        playAs("Solo");
        Object[] units = {find("UnitId", "guards"), find("UnitId", "hussars")};
        for (String side : new String[] {"Blue without Belmark", "Belmark", "Red", "Solo"}) {
          playAs(side);
          List seen = new ArrayList();
          for (GamePiece unit : units)
            if (!nameOf(unit).endsWith("block")) seen.add(property(unit, "UnitId"));
          tell(side, seen);
        }
    """
    assert play(council, snippet, setup="South", side="Red") == {
        "Blue without Belmark": ["guards"],
        "Belmark": ["hussars"],
        "Red": [],
        "Solo": ["guards", "hussars"],
    }


def test_solo_sees_and_plays_the_cards_that_a_side_has_drawn(council):
    snippet = """
        Object[] cards = findAll("Kind", "Card");
        playAs("Solo");
        tell("in the deck", property(cards[0], "MayLook"));
        playAs("Red");
        Object deck = cards[0].getParent();
        for (int x : new int[] {150, 450}) moveTo(deck.drawCards().nextPiece(), "Red hand", x, 150);
        moveTo(cards[1], "Cards", 300, 500);
        for (String side : new String[] {"Green", "Solo"}) {
          playAs(side);
          tell(side, new Object[] {property(cards[0], "MayLook"), property(cards[1], "MayLook")});
        }
        playAs("Green");
        key(cards[1], "ctrl H");
        tell("for the opponent", nameOf(cards[1]));
        playAs("Solo");
        tell("menu", menu(cards[0]));
        chat();
        Point before = cards[1].getPosition();
        key(cards[1], "ctrl H");
        key(cards[0], "ctrl E");
        tell("chat", chat());
        playAs("Green");
        tell("revealed", new Object[] {nameOf(cards[1]), before.equals(cards[1].getPosition())});
        tell("discarded", new Object[] {nameOf(cards[0]), property(cards[0], "DeckName")});
    """
    told = play(council, snippet, setup="East", side="Red")
    assert told["in the deck"] == "false"
    assert (told["Green"], told["Solo"]) == (["false", "false"], ["true", "true"])
    assert told["for the opponent"] == "Events card"
    assert told["menu"] == ["Reveal", "Discard", "Return to deck"]
    (revealed, has_stayed), (discarded, pile) = told["revealed"], told["discarded"]
    assert ({revealed, discarded}, has_stayed, pile) == ({"Rain", "Fog"}, True, "Events discards")
    assert told["chat"][-1] == f"* Discarded {discarded}"


def test_a_saved_game_reopens_on_its_scenarios_view_with_nothing_to_save(council, tmp_path):
    save = tmp_path / "south.vsav"
    play(council, f'save("{save.as_posix()}");', setup="South", side="Red")
    snippet = """
        pause(1000);
        Map map = mapNamed("Main");
        Point unit = map.mapToComponent(find("UnitId", "rifles").getPosition());
        tell("seen", map.getView().getVisibleRect().contains(unit));
        tell("changed", game.isModified());
    """
    assert play(council, snippet, save=save) == {"seen": True, "changed": False}
