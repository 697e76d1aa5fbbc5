"""Letting Solo, and the holder of a hand, see and play cards that another side has hidden.

VASSAL shows a hidden card only to the side that drew it, and lets no other turn it over. So the face is drawn
again over the back for those who may see it. To play it they first make it their own, by putting it in its
deck and taking it straight out again.
"""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import CARDS
from hexwright.model.play import SOLO
from hexwright.modules import piece_commands as do
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.keys import named_key
from hexwright.vassal.traits import Trait, make_trait

_MAY_LOOK = "MayLook"
_IS_ANOTHERS = 'Obscured==true && DeckName==""'
_INTO_DECK, _OUT_OF_DECK = named_key("Into the deck"), named_key("Out of the deck")


def show_face(image: str) -> Trait:
    """The trait that draws a card's face over its back. It must lie outside the mask."""
    # VASSAL heeds `only_if` only in a layer that follows an expression, and draws any other for everyone.
    return make_trait(
        "emb2", images=[image], name="Face", follow=True, followed="{1}", only_if=_MAY_LOOK,
        description="For those who may look",
    )  # fmt: skip


def make_access(builder: ModuleBuilder, deck: PixelPoint) -> list[Trait]:
    """The traits that go outside all of a card's commands. `deck` is where its deck lies."""
    x, y = deck
    may_look = f'{{{_MAY_LOOK}=="true"}}'
    commands = {"Reveal": do.REVEAL.key, "Discard": do.ELIMINATE.key}
    signals = {text: named_key(f"{text} for its side") for text in commands}
    traits = [
        make_trait("hideCmd", action="Hide", filter=f'{{{_MAY_LOOK}!="true"}}', keys=[*signals.values()])
    ]
    for text, key in commands.items():
        steps = [_INTO_DECK, _OUT_OF_DECK, key]
        traits.append(
            make_trait(
                "macro", text=text, key=signals[text], watch_keys=[key], filter=may_look, send_keys=steps
            )
        )
    return [
        *traits,
        make_trait(
            "sendto", map=CARDS, board=CARDS, x=x, y=y, key=_INTO_DECK, back_key=_OUT_OF_DECK,
            description="Become its owner",
        ),
        # For the opponent too, since the discards would show them the card.
        make_trait("hideCmd", action="Hide", filter=f"{{{_IS_ANOTHERS}}}", keys=[*commands.values()]),
        make_trait("calcProp", name=_MAY_LOOK, expression=_write_may_look(builder)),
    ]  # fmt: skip


def _write_may_look(builder: ModuleBuilder) -> str:
    """The expression for whether the card is hidden from this player, who has a right to see it."""
    rights = [f'PlayerSide=="{SOLO}"'] if builder.game.has_solo else []
    for side in builder.game.hand_holders:
        for player in builder.list_players(side):
            if player != SOLO:
                rights.append(f'(PlayerSide=="{player}" && CurrentMap=="{builder.name_hand(side)}")')
    return f"{{{_IS_ANOTHERS} && ({' || '.join(rights) or 'false'})}}"
