"""Numbers that are kept on a piece, such as fatigue."""

from collections.abc import Iterator

from hexwright.export.module.pieces.common import mark, quote_in_format, report_change
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.rim import PieceRim, abbreviate, measure_rim
from hexwright.export.module.pieces.stored import (
    add_up,
    ask_for,
    make_property,
    read_property,
    set_to,
    show_text,
)
from hexwright.model.in_play import name_state_property
from hexwright.model.piece_types import PieceNumber, PieceType
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait


def give_numbers(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    piece_type = unit.piece_type
    if not piece_type.numbers:
        return
    rim = measure_rim(kit.builder, unit)
    name = rim.name_for(kit.builder, f"Numbers shown on {piece_type.title}")
    yield kit.define(name, Depth.SECRET, lambda: _make_tags(piece_type, rim))
    for number in piece_type.numbers:
        yield _define_number(kit, number)


def _define_number(kit: PieceKit, number: PieceNumber) -> Behaviour:
    value = read_property(name_state_property(number.name))
    only_if = {
        do.raise_number(number.name): f"{value}<{number.most}",
        do.lower_number(number.name): f"{value}>{number.least}",
    }
    return kit.define(
        f"Number {number.name}, {number.least} to {number.most}, at first {number.start}",
        Depth.SECRET,
        lambda: _make_keeping(number),
        [*only_if, do.set_number(number.name)],
        only_if,
    )


def _make_keeping(number: PieceNumber) -> list[Trait]:
    """The property and its reports. A value is typed into a second property, which has the limits."""
    held = name_state_property(number.name)
    typed = f"{held}_Typed"
    up, down, typing = do.raise_number(number.name), do.lower_number(number.name), do.set_number(number.name)
    load, ask, store = (do.name_signal(f"{stage} of {held}") for stage in ("loading", "typing", "storing"))
    prompt = f"{guard_text(number.name)}, from {number.least} to {number.most}"
    format = f"Set {quote_in_format(number.name)} of $newPieceName$ in $location$ to ${held}$"
    return [
        *report_change(format, held, up, down, typing),
        make_trait("macro", description="Asks for a value", key=typing.key, send_keys=[load, ask, store]),
        make_property(
            typed,
            0,
            {load: set_to(f"${held}$"), ask: ask_for(prompt)},
            limits=range(number.least, number.most + 1),
        ),
        make_property(
            held, number.start, {up.key: add_up(1), down.key: add_up(-1), store: set_to(f"${typed}$")}
        ),
    ]


def _make_tags(piece_type: PieceType, rim: PieceRim) -> list[Trait]:
    """A tag such as "F2" for each number, which shows while it is not at its start."""
    names = [number.name for number in piece_type.numbers]
    traits = []
    for index, number in enumerate(piece_type.numbers):
        held = name_state_property(number.name)
        value, letters = read_property(held), f"{held}_Letters"
        x, y = rim.locate_number(index)
        # The letters are in a property, so that the maker's text is never part of an expression.
        text = f'{{{value}=={number.start} ? "" : " " + {read_property(letters)} + {value} + " "}}'
        description = guard_text(number.name)
        traits += [
            show_text(text, description, x=x, y=y, h_justify="l", font_size=rim.font_size, font_style=1),
            mark({letters: abbreviate(number.name, names)}),
        ]
    return traits
