"""Decks, discard piles and hands."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.art.cards import Card as CardFace
from hexwright.art.cards import CardBack
from hexwright.export.module import commands as do
from hexwright.export.module.displays import Wanted, add_display, add_display_window
from hexwright.export.module.draft import CARDS, NEUTRAL_COLOR, Draft, Value, add, engine_names, slug
from hexwright.export.module.grids import BOARD
from hexwright.export.module.prototypes import Prototypes, marks, mask, report
from hexwright.export.module.units import own_properties, slot
from hexwright.export.module.windows import add_board, add_stack_viewer, add_window, add_zoom, zoom_to_fit
from hexwright.export.module.zones import add_zone, rectangle
from hexwright.model.pieces import Card, Deck
from hexwright.modules.piece_ids import card_key
from hexwright.vassal.commands import pile_fields
from hexwright.vassal.grids import Point
from hexwright.vassal.pieces import Piece, Position
from hexwright.vassal.text import plain
from hexwright.vassal.traits import Trait, trait

_DRAWN_SIZE = (210, 294)
_TALLEST_SHOWN = 400
_RESHUFFLE = "Shuffle into the deck"


class Pile(NamedTuple):
    """What a save needs to hold a deck."""

    position: Position
    fields: list[str]
    face_down: bool
    cards: list[Piece]


def add_cards(draft: Draft, prototypes: Prototypes) -> list[Pile]:
    decks = draft.game.decks
    if not decks:
        return []
    names = engine_names(deck.name for deck in decks)
    sizes = [_size(deck) for deck in decks]
    wanted = [
        Wanted(label, deck.color, 1, 1) for deck in decks for label in (deck.name, f"{deck.name} discards")
    ]
    largest = (max(w for w, _ in sizes), max(h for _, h in sizes))
    zoom = zoom_to_fit(largest[1], _TALLEST_SHOWN)
    window, picker = add_display_window(draft, CARDS, "cards", zoom)
    trays = add_display(
        draft, picker, CARDS, CARDS, [*wanted, Wanted("In play", NEUTRAL_COLOR, 4, 1)], largest
    )
    piles = []
    for deck, size, draw, discard in zip(decks, sizes, trays[::2], trays[1::2], strict=False):
        name = names[deck.name]
        cards = list(_cards(draft, prototypes, deck, name, size))
        piles.append(_add_pile(window, name, draw.center, size, cards))
        piles.append(_add_pile(window, f"{name} discards", discard.center, size, [], reshuffle_into=name))
    for side in draft.game.sides:
        hand, picker = add_window(
            draft, draft.hand(side), "hand", "PlayerHand", side=draft.players(side), visible=False,
            moveWithinFormat="", moveToFormat="Moved a card to $mapName$", createFormat="", changeFormat="",
        )  # fmt: skip
        cloth: dict[str, Value] = {"width": 5 * largest[0], "height": largest[1] + 40, "color": "226,219,200"}
        zoned = add(add_board(picker, draft.hand(side), draft.hand(side), **cloth), BOARD + "ZonedGrid")
        add_zone(zoned, draft.hand(side), rectangle(0, 0, 5 * largest[0], largest[1] + 40))
        add_zoom(draft, hand, zoom)
        add_stack_viewer(hand, "")
    return piles


def _size(deck: Deck) -> Point:
    picture = deck.back or next((card.picture for card in deck.cards if card.picture), None)
    return (picture.width, picture.height) if picture else _DRAWN_SIZE


def _add_pile(
    window: Element, name: str, at: Point, size: Point, cards: list[Piece], reshuffle_into: str = ""
) -> Pile:
    hidden = "Never" if reshuffle_into else "Always"
    text, told = (_RESHUFFLE, "Shuffled $deckName$ into the deck") if reshuffle_into else ("", "")
    pile = add(
        window, "map.DrawPile", name=name, owningBoard=CARDS, x=at[0], y=at[1], width=size[0], height=size[1],
        faceDown=hidden, shuffle=hidden, drawFaceUp=False, allowMultiple=True, draw=True, color="0,0,0",
        allowSelect=bool(reshuffle_into), reversible=False, reshufflable=bool(reshuffle_into),
        reshuffleCommand=text, reshuffleTarget=reshuffle_into, reshuffleMessage=told,
    )  # fmt: skip
    for card in cards:
        slot(pile, card, size, "widget.CardSlot")
    return Pile(
        Position(CARDS, *at),
        pile_fields({str(k): str(v) for k, v in pile.items()}),
        not reshuffle_into,
        cards,
    )


def _cards(draft: Draft, prototypes: Prototypes, deck: Deck, name: str, size: Point) -> Iterator[Piece]:
    def behaviour() -> list[Trait]:
        if deck.back:
            back = draft.embed(f"{slug(deck.name)}-back", deck.back)
        else:
            back = draft.draw(f"back-{slug(deck.name)}", CardBack(*size, deck.color, deck.name))
        return [
            prototypes.reported_moves(),
            report("Discarded $newPieceName$", do.ELIMINATE.key),
            report("Returned $oldPieceName$ to its deck", do.RETURN.key),
            report("Turned $oldPieceName$; it is now $newPieceName$", do.REVEAL.key),
            # A card that stayed hidden could not be taken from the discards by anyone else.
            trait(
                "macro",
                description="Discard face up",
                filter="{ObscuredToOthers==true}",
                watch_keys=[do.ELIMINATE.key],
                send_keys=[do.REVEAL.key],
            ),
            trait("return", text="Discard", key=do.ELIMINATE.key, deck=f"{name} discards"),
            trait("return", text="Return to deck", key=do.RETURN.key, deck=name),
            marks({"Kind": "Card"}),
            mask(draft, back, f"{name} card", "side:"),
        ]

    for card in deck.cards:
        known = marks({"CardId": card.id} | own_properties(card.properties))
        basic = trait("piece", image=_face(draft, deck, card, size), name=plain(card.name))
        piece = Piece((prototypes.use(f"{name} card", behaviour), known, basic))
        for copy in range(card.copies):
            yield piece.placed(None, 0, 0, str(draft.piece_ids[card_key(deck, card, copy)]))


def _face(draft: Draft, deck: Deck, card: Card, size: Point) -> str:
    if card.picture:
        return draft.embed(card.image or "", card.picture)
    face = CardFace(*size, deck.color, card.name, card.text or "")
    return draft.draw(f"card-{slug(f'{deck.name}/{card.id}')}", face)
