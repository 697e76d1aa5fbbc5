"""A deck's cards as pieces."""

import re

from hexwright.art.cards import CardBack, CardFace
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import slugify
from hexwright.export.module.pieces.card_access import make_access, show_face
from hexwright.export.module.pieces.common import mark, mask, name_properties, report
from hexwright.export.module.pieces.prototypes import Prototypes
from hexwright.model.in_play import CARD_ID
from hexwright.model.pieces import Card, Deck
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_ids import card_key
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.pieces import Piece
from hexwright.vassal.text import guard_piece_name
from hexwright.vassal.traits import Trait, make_trait

# The property that names the deck to which a card belongs.
HOME_DECK = "Home_Deck"
_WORD_FOR_DECK = re.compile(r"\b(?:(?:cards? )?(?:deck|pile)|cards?)$", re.IGNORECASE)


def build_cards(
    builder: ModuleBuilder, prototypes: Prototypes, deck: Deck, pile: str, size: PixelPoint, at: PixelPoint
) -> list[Piece]:
    """A piece for each copy of each card. `pile` is the deck's name in the module, and `at` its place."""
    pieces = []
    for card in deck.cards:
        commands = prototypes.use(
            f"{pile} card",
            lambda: [*make_access(builder, at), *_make_commands(builder, deck, pile, size)],
        )
        properties = mark({CARD_ID: card.id} | name_properties(card.properties))
        face = add_card_face(builder, deck, card, size)
        basic = make_trait("piece", image=face, name=guard_piece_name(card.name))
        for copy in range(card.copies):
            gpid = builder.piece_ids[card_key(deck, card, copy)]
            pieces.append(Piece((show_face(face), commands, properties, basic)).placed(None, 0, 0, str(gpid)))
    return pieces


def _make_commands(builder: ModuleBuilder, deck: Deck, pile: str, size: PixelPoint) -> list[Trait]:
    """The traits that all a deck's cards share: discarding, returning, hiding, and the reports of those."""
    return [
        report("Discarded $newPieceName$", do.DISCARD),
        report("Returned $oldPieceName$ to its deck", do.RETURN_CARD),
        report("Turned $oldPieceName$; it is now $newPieceName$", do.REVEAL),
        # A card that stayed hidden could not be taken from the discards by anyone else.
        make_trait(
            "macro",
            description="Discard face up",
            filter="{ObscuredToOthers==true}",
            watch_keys=[do.DISCARD.key],
            send_keys=[do.REVEAL.key],
        ),
        make_trait("return", text=do.DISCARD.text, key=do.DISCARD.key, deck=f"{pile} discards"),
        make_trait("return", text=do.RETURN_CARD.text, key=do.RETURN_CARD.key, deck=pile),
        mark({"Kind": "Card", HOME_DECK: pile}),
        *_reword_hidden_name(pile),
        mask(builder, add_card_back(builder, deck, size), f"{pile} card", access="side:"),
    ]


def _reword_hidden_name(pile: str) -> list[Trait]:
    """The trait that calls a hidden card of "Axis cards" an "Axis card", if the deck has such a name.

    The mask's own name cannot change, or Refresh Counters would turn the cards of a saved game face up.
    """
    if not _WORD_FOR_DECK.search(pile):
        return []
    name = _WORD_FOR_DECK.sub("card", pile)
    format = f'{{pieceName.toString().replace("{pile} card", "{name}")}}'
    return [
        make_trait(
            "label", text="", property="", name_format=format, always_format=True,
            description="Its name while it is hidden",
        )
    ]  # fmt: skip


def add_card_back(builder: ModuleBuilder, deck: Deck, size: PixelPoint) -> str:
    if deck.back:
        return builder.embed(f"{slugify(deck.name)}-back", deck.back)
    return builder.draw(f"back-{slugify(deck.name)}", CardBack(*size, deck.color, deck.name))


def add_card_face(builder: ModuleBuilder, deck: Deck, card: Card, size: PixelPoint) -> str:
    if card.picture:
        return builder.embed(card.image or "", card.picture)
    name = slugify(f"{deck.name}/{card.id}")
    return builder.draw(
        f"card-{name}", CardFace(*size, deck.color, card.name, card.text or "", card.footnote)
    )
