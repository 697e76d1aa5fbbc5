"""Decks, discard piles and hands."""

import json
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.export.module.builder import NEUTRAL_COLOR, ModuleBuilder
from hexwright.export.module.displays import BoxRequest, add_display, add_display_window
from hexwright.export.module.elements import BOARD, add, add_slot
from hexwright.export.module.names import CARDS, name_for_engine
from hexwright.export.module.pieces.cards import HOME_DECK, build_cards
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.export.module.stack_viewer import add_stack_viewer
from hexwright.export.module.windows import (
    HAND,
    add_board,
    add_window,
    add_zoom,
    choose_zoom,
)
from hexwright.export.module.zones import add_zone, outline_rectangle
from hexwright.model.pieces import Deck
from hexwright.vassal.commands import list_deck_fields
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.text import guard_piece_name

_DRAWN_SIZE = (210, 294)
# A window starts zoomed out until a card is no taller than this, so that a hand fits a small screen.
_TALLEST_SHOWN = 400
_CARDS_ACROSS_HAND, _HAND_MARGIN = 5, 40
# Each is drawn two pixels off the last, and more would jut out of the tray.
_CARDS_SHOWN_IN_PILE = 4
# In pixels, across a hand. It is fine enough that cards seem to lie where they are dropped.
_HAND_SNAP = 10


class CardPile(NamedTuple):
    """What a save needs to hold a deck or its discards."""

    position: Position
    fields: list[str]  # the pile's settings, as a save writes them
    is_face_down: bool
    cards: list[Piece]


def add_cards(builder: ModuleBuilder, prototypes: Prototypes) -> list[CardPile]:
    """Add the window of the decks and a hand for each side, and give each deck and its discard pile."""
    decks = builder.game.decks
    if not decks:
        return []
    widths, heights = zip(*map(measure_cards, decks), strict=True)
    largest = (max(widths), max(heights))
    zoom = choose_zoom(max(heights), _TALLEST_SHOWN)

    requests = []
    for deck in decks:
        requests.append(BoxRequest(deck.name, deck.color, columns=1, rows=1))
        requests.append(BoxRequest(f"{deck.name} discards", deck.color, columns=1, rows=1))
    requests.append(BoxRequest("In play", NEUTRAL_COLOR, columns=4, rows=1))
    window = add_display_window(builder, CARDS, "cards", zoom)
    trays = iter(add_display(builder, window, CARDS, requests, largest))

    names = name_for_engine(deck.name for deck in decks)
    piles = []
    for deck in decks:
        name, size = names[deck.name], measure_cards(deck)
        center = next(trays).center
        cards = build_cards(builder, prototypes, deck, name, size, center)
        piles.append(_add_pile(window.element, name, center, size, cards))
        piles.append(
            _add_pile(window.element, f"{name} discards", next(trays).center, size, [], discards_of=name)
        )
    for side in builder.game.hand_holders:
        _add_hand(builder, side, largest, zoom)
    return piles


def measure_cards(deck: Deck) -> PixelPoint:
    """The size of the deck's cards: that of its first image, or of a drawn card if it has none."""
    for picture in (deck.back, *(card.picture for card in deck.cards)):
        if picture:
            return picture.width, picture.height
    return _DRAWN_SIZE


def _add_pile(
    window: Element,
    name: str,
    center: PixelPoint,
    size: PixelPoint,
    cards: list[Piece],
    discards_of: str = "",
) -> CardPile:
    """Add a deck or, if `discards_of` names a deck, a face-up pile that is shuffled back into it."""
    is_discards = bool(discards_of)
    hidden, command, message = "Always", "", ""
    if is_discards:
        hidden, command, message = "Never", "Shuffle into the deck", "Shuffled $deckName$ into the deck"
    # The cards of an older save have no home.
    home = f'GetString("{HOME_DECK}")'
    is_at_home = f'{{Kind=="Card" && ({home}.isEmpty() || {home}.equals("{discards_of}"))}}'
    (x, y), (width, height) = center, size
    pile = add(
        window, "map.DrawPile", name=name, owningBoard=CARDS, x=x, y=y, width=width, height=height,
        faceDown=hidden, shuffle=hidden, drawFaceUp=False, allowMultiple=True, draw=True, color="0,0,0",
        allowSelect=is_discards, reversible=False, reshufflable=is_discards,
        reshuffleCommand=command, reshuffleTarget=discards_of, reshuffleMessage=message,
        maxStack=_CARDS_SHOWN_IN_PILE,
        restrictOption=is_discards, restrictExpression=is_at_home if is_discards else "",
    )  # fmt: skip
    for card in cards:
        add_slot(pile, card, size, "widget.CardSlot")
    attributes = {str(key): str(value) for key, value in pile.items()}
    return CardPile(
        Position(CARDS, x, y), list_deck_fields(attributes), is_face_down=not is_discards, cards=cards
    )


def _write_draw_report(builder: ModuleBuilder, hand: str) -> str:
    """The report of how many cards have come into a hand. The engine gives only a list of their names."""
    names = "pieceName.toString()"
    cards = [card for deck in builder.game.decks for card in deck.cards]
    with_commas = {card.name for card in cards if ", " in card.name}
    for name in sorted(with_commas, key=lambda name: (-len(name), name)):
        names += f'.replace({json.dumps(guard_piece_name(name), ensure_ascii=False)}, "card")'
    count = f'{names}.split(", ").length'
    return f'{{"Moved " + ({count}==1 ? "a card" : {count} + " cards") + " to {hand}"}}'


def _add_hand(builder: ModuleBuilder, side: str, card_size: PixelPoint, zoom: str) -> None:
    """Add the window of a side's cards, which only its players can open."""
    name = builder.name_hand(side)
    hand = add_window(
        builder, name, "hand", HAND, side=builder.list_players(side), visible=False,
        moveWithinFormat="", moveToFormat=_write_draw_report(builder, name), createFormat="", changeFormat="",
    )  # fmt: skip
    card_width, card_height = card_size
    width, height = _CARDS_ACROSS_HAND * card_width, card_height + _HAND_MARGIN
    board = add_board(hand, name, width=width, height=height, color="226,219,200")
    zone = add_zone(add(board, BOARD + "ZonedGrid"), name, outline_rectangle(0, 0, width, height))
    # One row, or a card that is dropped high would have its name above the top of the window.
    add(zone, BOARD + "SquareGrid", dx=_HAND_SNAP, dy=2 * height, x0=0, y0=height // 2, snapTo=True)
    add_zoom(builder, hand, zoom)
    add_stack_viewer(builder, hand, summary="")
