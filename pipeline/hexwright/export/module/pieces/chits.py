"""What a piece that may lie in a cup can do: stay unseen there, be drawn, and go back."""

from collections.abc import Iterator
from functools import partial

from hexwright.art.cards import CardBack
from hexwright.export.module.builder import NEUTRAL_COLOR, ModuleBuilder
from hexwright.export.module.names import slugify
from hexwright.export.module.pieces.common import quote_in_format, report
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.stored import make_property, set_to
from hexwright.model.cups import Cup
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.traits import Trait, make_trait

_DRAWN_FROM = "DrawnFrom"
# In pixels. The lid also covers the badges and marks that stick out of a piece.
_LID_MARGIN = 12


def give_cups(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    cups = kit.builder.game.list_cups_of(unit)
    for cup in cups:
        command = do.return_to_cup(cup.name)
        yield kit.define(f"Cup {cup.name}", Depth.OPEN, partial(_make_traits, kit, cup), [command])
    if cups:
        yield kit.define("Drawn from a cup", Depth.OPEN, _remember_cup)


def name_deck(zone: str) -> str:
    """The name of a cup's deck, from that of its zone. Reports of moves show it."""
    return f"{zone} (cup)"


def measure_cup(builder: ModuleBuilder, cup: Cup) -> PixelPoint:
    """The size of its lid, which covers any of its pieces."""
    longest = builder.counter_size
    for id in cup.members & builder.game.units.keys():
        longest = max(longest, *builder.measure_unit(builder.game.units[id]))
    return longest + _LID_MARGIN, longest + _LID_MARGIN


def _make_traits(kit: PieceKit, cup: Cup) -> list[Trait]:
    zone = kit.boxes.plan(cup.name).zone
    deck, name = name_deck(zone), quote_in_format(cup.name)
    draw, give_back = do.draw_from_cup(zone), do.return_to_cup(cup.name)
    lid = CardBack(*measure_cup(kit.builder, cup), NEUTRAL_COLOR, "?")
    return [
        # A deck hides only pieces that have a mask, and a mask would keep a chit hidden once it is drawn.
        make_trait(
            "emb2",
            description="The lid of the cup",
            images=["", kit.builder.draw(f"cup-{slugify(cup.name)}", lid)],
            follow=True,
            followed=f'{{DeckName=="{deck}" ? 2 : 1}}',
        ),
        report(f"Drew $newPieceName$ from {name}", draw),
        report(f"Returned $oldPieceName$ to {name}", give_back),
        make_trait(
            "macro",
            description="Answers the button that refills the cup",
            key=do.refill_cup(zone).key,
            filter=f'{{{_DRAWN_FROM}=="{deck}" && !({kit.dead_piles.is_out_of_play})}}',
            send_keys=[give_back.key],
        ),
        *kit.boxes.send_to(cup.drawn_to, draw.key, description="Lays it out when it is drawn"),
        make_trait("return", key=give_back.key, deck=deck),
    ]


def _remember_cup() -> list[Trait]:
    remember = set_to(f'{{OldDeckName=="" ? {_DRAWN_FROM} : OldDeckName}}')
    return [make_property(_DRAWN_FROM, "", {do.MOVED: remember})]
