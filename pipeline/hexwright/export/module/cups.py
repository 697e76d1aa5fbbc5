"""Cups of chits: a deck in each cup's box, and the buttons that draw from it and refill it."""

from collections import Counter
from collections.abc import Mapping

from hexwright.export.module.boxes import Boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.cards import CardPile
from hexwright.export.module.elements import add, add_slot
from hexwright.export.module.pieces.chits import measure_cup, name_deck
from hexwright.export.module.pieces.common import quote_in_format
from hexwright.export.module.toolbar import add_menu
from hexwright.model.cups import Cup
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_ids import hash_to_id
from hexwright.vassal.commands import list_deck_fields
from hexwright.vassal.pieces import Piece


def add_cups(builder: ModuleBuilder, boxes: Boxes, pieces: Mapping[str, Piece]) -> list[CardPile]:
    """Add the decks, and give them empty, for each scenario to fill. `pieces` are the units', by id."""
    return [_add_deck(builder, boxes, pieces, cup) for cup in builder.game.cups]


def add_cup_buttons(builder: ModuleBuilder) -> None:
    """Add two buttons for each cup. Those of several cups share a menu."""
    boxes, texts = Boxes(builder), []
    for cup in builder.game.cups:
        plan, name = boxes.plan(cup.name), quote_in_format(cup.name)
        deck = name_deck(plan.zone)
        is_empty = f'GetMapProperty("{deck}_numPieces", "{plan.map}")==0'
        # VASSAL evaluates a button's text, so that has the name without its signs.
        draw, refill = do.draw_from_cup(plan.zone), do.refill_cup(plan.zone)
        texts += [draw.text, refill.text]
        _add_button(
            builder, draw, filter=f'{{DeckName=="{deck}"}}', deckCount="1", reportSingle="false",
            reportFormat=f'{{{is_empty} ? "Nothing is left in {plan.zone}" : ""}}',
        )  # fmt: skip
        _add_button(builder, refill, deckCount="0", reportSingle="true", reportFormat=f"Refilled {name}")
    if len(builder.game.cups) > 1:
        add_menu(builder, "Cups", "Draw from a cup, or refill it", "cup", texts)


def _add_button(builder: ModuleBuilder, command: do.PieceCommand, **attributes: str) -> None:
    add(
        builder.root, "GlobalKeyCommand", name=command.text, buttonText=command.text, tooltip=command.help,
        icon=builder.draw_icon("cup"), hotkey=command.key, **attributes,
    )  # fmt: skip


def _add_deck(builder: ModuleBuilder, boxes: Boxes, pieces: Mapping[str, Piece], cup: Cup) -> CardPile:
    position = boxes.locate(cup.name, 0)
    window = next(window for window in builder.root if window.get("mapName") == position.map)
    width, height = size = measure_cup(builder, cup)
    deck = add(
        window, "map.DrawPile", name=name_deck(boxes.plan(cup.name).zone), owningBoard=position.map or "",
        x=position.x, y=position.y, width=width, height=height, faceDown="Always", shuffle="Always",
        drawFaceUp=False, allowMultiple=True, allowSelect=False, reversible=False, reshufflable=False,
        draw=True, color="0,0,0", maxStack=1,
    )  # fmt: skip
    # A game that starts with no scenario has the usual contents.
    for unit, copies in Counter(chit.unit for chit in cup.chits if chit.unit in pieces).items():
        for copy in range(copies):
            gpid = hash_to_id("chit", cup.name, unit, str(copy))
            add_slot(deck, pieces[unit].placed(None, 0, 0, str(gpid)), size, "widget.CardSlot")
    attributes = {str(key): str(value) for key, value in deck.items()}
    return CardPile(position, list_deck_fields(attributes), is_face_down=True, cards=[])
