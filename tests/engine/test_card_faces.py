"""What the real engine draws of a card, and where it lies in a hand."""

import pytest

import hexwright
from engine.playing import needs_engine, play
from support import DATA

pytestmark = needs_engine

LOOK = """
int look(GamePiece card) {
  Object image = new java.awt.image.BufferedImage(400, 400, 1);
  card.draw(image.createGraphics(), 200, 200, card.getMap().getView(), 1.0);
  return Arrays.hashCode(image.getRGB(0, 0, 400, 400, null, 0, 400));
}
"""


@pytest.fixture(scope="module")
def council(tmp_path_factory):
    return hexwright.build(DATA / "council", tmp_path_factory.mktemp("council"))[0]


def test_hidden_cards_look_alike_to_all_who_may_not_see_them(council):
    snippet = """
        Object[] cards = findAll("Kind", "Card");
        Object deck = cards[0].getParent();
        for (int x : new int[] {150, 450}) moveTo(deck.drawCards().nextPiece(), "Cards", x, 550);
        for (String side : new String[] {"Red", "Green", "Solo"}) {
          playAs(side);
          tell(side, look(cards[0]) == look(cards[1]));
        }
    """
    assert play(council, LOOK + snippet, setup="East", side="Red") == {
        "Red": False,
        "Green": True,
        "Solo": False,
    }


def test_a_card_lies_wholly_in_a_hand_however_high_or_low_it_is_dropped(council):
    snippet = """
        Object[] cards = findAll("Kind", "Card");
        Object deck = cards[0].getParent();
        moveTo(deck.drawCards().nextPiece(), "Red hand", 150, 10);
        moveTo(deck.drawCards().nextPiece(), "Red hand", 600, 320);
        tell("rows", new Object[] {cards[0].getPosition().y, cards[1].getPosition().y});
        tell("place", property(cards[0], "LocationName"));
    """
    assert play(council, snippet, setup="East", side="Red") == {"rows": [167, 167], "place": "Red hand"}
