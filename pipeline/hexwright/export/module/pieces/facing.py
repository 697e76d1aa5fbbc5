"""Facing. A counter turns. A block turns for its steps, so an arrow goes round it instead."""

from collections.abc import Iterator

from hexwright.art.badges import FacingArrow
from hexwright.board.bearings import COMPASS, FULL_TURN
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.common import report_unless_hidden
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.rim import PieceRim, measure_largest_badge, measure_rim
from hexwright.export.module.pieces.stored import add_up, make_property
from hexwright.model.in_play import FACING, FACING_NUMBER
from hexwright.model.piece_types import PieceType
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_states import count_notches, to_notch
from hexwright.vassal.traits import Trait, make_trait

_COMMANDS = (do.TURN_RIGHT, do.TURN_LEFT)
_NOTCH_RIGHT, _NOTCH_LEFT = do.name_signal("a notch to the right"), do.name_signal("a notch to the left")
# The property that names the way in which a piece faces, such as NE.
_DIRECTION = "Direction_Name"


def give_facing(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    piece_type = unit.piece_type
    if not piece_type.can_turn:
        return
    name = f"Facing {piece_type.facings}" + (", none upright" if piece_type.is_askew else "")
    if piece_type.turns_for_steps:
        rim = measure_rim(kit.builder, unit)
        name = rim.name_for(kit.builder, f"{name}, by an arrow")
        yield kit.define(name, Depth.FACING, lambda: _make_arrows(kit.builder, piece_type, rim), _COMMANDS)
    else:
        yield kit.define(name, Depth.FACING, lambda: _make_rotation(piece_type), _COMMANDS)


def _make_rotation(piece_type: PieceType) -> list[Trait]:
    notches = count_notches(piece_type)
    stride = notches // piece_type.facings
    directions = [direction for direction in piece_type.directions for _ in range(stride)]
    return [
        *_make_report(directions),
        _send_on(do.TURN_RIGHT, [_NOTCH_RIGHT] * stride),
        _send_on(do.TURN_LEFT, [_NOTCH_LEFT] * stride),
        # Saved games hold the facing in this trait, so no field may change.
        make_trait(
            "rotate",
            str(to_notch(piece_type, 0)),
            facings=notches,
            name=FACING,
            cw_key=_NOTCH_RIGHT,
            ccw_key=_NOTCH_LEFT,
        ),
    ]


def _send_on(command: do.PieceCommand, keys: list[str]) -> Trait:
    return make_trait("macro", description=command.text, key=command.key, send_keys=keys)


def _make_arrows(builder: ModuleBuilder, piece_type: PieceType, rim: PieceRim) -> list[Trait]:
    """A layer for each facing, since each arrow has a place of its own, and the property that they follow."""
    pixels = measure_largest_badge(builder)
    layers = []
    for number, bearing in enumerate(piece_type.bearings, 1):
        image = builder.draw(f"facing-{bearing:.0f}", FacingArrow(pixels, bearing))
        x, y = rim.locate_toward(bearing)
        layers.append(
            make_trait(
                "emb2",
                name=f"Arrow{number}",
                images=["", image],
                follow=True,
                followed=f"{{{FACING_NUMBER}=={number} ? 2 : 1}}",
                x=x,
                y=y,
                scale=round(rim.badge / pixels, 3),
            )
        )
    changes = {do.TURN_RIGHT.key: add_up(1), do.TURN_LEFT.key: add_up(-1)}
    held = make_property(FACING_NUMBER, 1, changes, limits=range(1, piece_type.facings + 1), wraps=True)
    return [*_make_report(piece_type.directions), *layers, held]


def _make_report(directions: list[str]) -> list[Trait]:
    """Traits that report a turn. `directions` has a name for each value of the facing's property."""
    if len(directions) > len(COMPASS):
        expression = f'{{(({FACING_NUMBER}-1)*{FULL_TURN}/{len(directions)}) + "°"}}'
    else:
        choices = [f'{FACING_NUMBER}=={number} ? "{name}" : ' for number, name in enumerate(directions, 1)]
        expression = "{" + "".join(choices) + '""}'
    return [
        *report_unless_hidden(f"Turned $newPieceName$ in $location$ to face ${_DIRECTION}$", *_COMMANDS),
        make_trait("calcProp", name=_DIRECTION, expression=expression),
    ]
