"""The three ways in which a piece keeps its step: in a property, in a layer, or by turning.

A step is a level of strength. A layer is the trait that shows one of several images.
modules/piece_states.py sets and reads all three.
"""

from collections.abc import Iterator

from hexwright.export.module.pieces.common import allow_only_if, report_unless_hidden
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.model.in_play import BLOCK_EDGES, STEP
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.modules.piece_states import to_facing
from hexwright.vassal.keys import named_key
from hexwright.vassal.sequence import encode
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, encode_property_command, make_trait

# While this property is 1, a layer may be flipped, on behalf of the commands that lose and regain a step.
STEPPING = "Stepping"
_START_STEPPING, _STOP_STEPPING = named_key("StartStepping"), named_key("StopStepping")


def give_steps(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    """The commands that change a unit's step, and on all but a block what the layers follow.

    In a new module a property keeps the step, so that Refresh Counters, which updates a saved game's pieces,
    keeps it though the images change. On a base the layer itself does, as saved games there have it.
    """
    count = len(unit.faces)
    if count == 1:
        return
    if unit.piece_type.turns_for_steps:
        # The engine's property counts facings from 1.
        weakest = to_facing(count - 1) + 1
        only_if = {do.LOSE_STEP: f"{STEP}_Facing!={weakest}", do.GAIN_STEP: f"{STEP}_Facing!=1"}
        yield kit.define("Steps by turning", Depth.STEPS, _make_rotation, only_if, only_if)
        return

    def make_traits() -> list[Trait]:
        keeping = _drive_layer(count) if kit.builder.base else [_make_property(count)]
        return [*_make_reports(count == 2), *keeping]

    if count == 2:
        yield kit.define("Steps 2", Depth.STEPS, make_traits, [do.FLIP])
    else:
        only_if = {do.LOSE_STEP: f"{STEP}<{count}", do.GAIN_STEP: f"{STEP}>1"}
        yield kit.define(f"Steps {count}", Depth.STEPS, make_traits, only_if, only_if)


def give_bare_flip(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    """Only a place in the menu, for a unit whose layer does all the rest."""
    comment = make_trait("cmt", comment="The piece's own layer answers to Flip")
    yield kit.define("Flip", Depth.STEPS, lambda: [comment], [do.FLIP])


def make_step_layers(kit: PieceKit, unit: Unit, images: list[str]) -> list[Trait]:
    """The layers that show a unit's own image for each step, and name it."""
    if kit.builder.base:
        return [*_name_back(unit), _make_flipping_layer(unit, images)]
    layer = _make_layer(unit, images)
    if back := unit.piece_type.back:
        *stronger, _ = layer.items("level_names")
        layer = layer.with_fields(level_names=[*stronger, encode(["", f" ({guard_text(back)})"], "+")])
    return [layer]


def _name_back(unit: Unit) -> list[Trait]:
    """A layer that names the back. It lies outside a flipping layer, whose own names cannot change."""
    if unit.piece_type.back is None:
        return []
    count = len(unit.faces)
    name = encode([guard_text(f"{unit.name} ({unit.piece_type.back})")], "+")
    level_names = [""] * (count - 1) + [name]
    return [
        make_trait(
            "emb2", name="Back", images=[""] * count, level_names=level_names, follow=True,
            followed=f"{STEP}_Level", loop=False,
        )
    ]  # fmt: skip


def _make_flipping_layer(unit: Unit, images: list[str]) -> Trait:
    """A layer that holds the step itself.

    Refresh Counters keeps a state only where the trait is the same in every field, so none may change.
    """
    return _make_layer(unit, images).with_fields(
        name=STEP, follow=False, followed="", loop=True, up_text=do.FLIP.text, up_key=do.FLIP.key
    )


def _make_layer(unit: Unit, images: list[str]) -> Trait:
    """A layer that shows the image of the step in the property, and adds that step to the piece's name."""
    count = len(images)
    # A level's name that starts with + goes after the piece's name.
    if count > 2:
        suffixes = [f"+ ({left} of {count} steps)" for left in range(count - 1, 0, -1)]
    elif unit.piece_type.is_unit:
        suffixes = ["+ (reduced)"]
    else:
        suffixes = ["+ (flipped)"]
    return make_trait(
        "emb2",
        name="Face",
        images=images,
        level_names=["", *suffixes],
        follow=True,
        followed=STEP,
        loop=False,
    )


def _make_reports(flips: bool) -> list[Trait]:
    """Traits that report a change of step. That a hidden piece has lost one is for its owner to say."""
    if flips:
        return report_unless_hidden("Flipped $newPieceName$ in $location$", do.FLIP)
    return [
        *report_unless_hidden("Reduced $newPieceName$ in $location$", do.LOSE_STEP),
        *report_unless_hidden("Restored $newPieceName$ in $location$", do.GAIN_STEP),
    ]


def _make_property(count: int) -> Trait:
    """The property that holds the step, from 1, with the commands that change it."""
    flips = count == 2
    changes = {do.FLIP: "1"} if flips else {do.LOSE_STEP: "1", do.GAIN_STEP: "-1"}
    menu = [
        encode_property_command(command.text, command.key, "I", change) for command, change in changes.items()
    ]
    is_numeric, least, most, wraps = "true", "1", str(count), str(flips).lower()
    return make_trait("PROP", "1", name=STEP, limits=[is_numeric, least, most, wraps], commands=menu)


def _drive_layer(count: int) -> list[Trait]:
    """What gives a flipping layer the property and the commands of `_make_property`."""
    step = make_trait("calcProp", name=STEP, expression=f"{{{STEP}_Level}}")
    if count == 2:
        return [step]
    switches = [
        encode_property_command("", _START_STEPPING, "P", "1"),
        encode_property_command("", _STOP_STEPPING, "P", "0"),
    ]
    return [
        _flip_on(do.LOSE_STEP, times=1),
        # The layer turns only one way, so a step is regained by going round.
        _flip_on(do.GAIN_STEP, times=count - 1),
        make_trait("PROP", "0", name=STEPPING, commands=switches),
        allow_only_if(f"{STEPPING}==1", do.FLIP, otherwise="Hide"),
        step,
    ]


def _flip_on(command: do.PieceCommand, times: int) -> Trait:
    """A trait that carries out a command by flipping the layer so many times."""
    flips = [do.FLIP.key] * times
    keys = [_START_STEPPING, *flips, _STOP_STEPPING]
    return make_trait("macro", description=command.text, text=command.text, key=command.key, send_keys=keys)


def _make_rotation() -> list[Trait]:
    """Traits that turn a block a quarter for each step."""
    return [
        *_make_reports(flips=False),
        make_trait(
            "rotate",
            facings=BLOCK_EDGES,
            name=STEP,
            ccw_key=do.LOSE_STEP.key,
            ccw_text=do.LOSE_STEP.text,
            cw_key=do.GAIN_STEP.key,
            cw_text=do.GAIN_STEP.text,
        ),
    ]
