"""Traits that units, cards and tracks all use."""

from collections.abc import Mapping

from hexwright.art.pieces import Blank
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.stored import make_property, set_to
from hexwright.model.in_play import RESERVED_PROPERTIES
from hexwright.modules import piece_commands as do
from hexwright.vassal.sequence import encode
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_marker, make_trait


def name_properties(columns: Mapping[str, str]) -> dict[str, str | None]:
    """A table's own columns as properties. One whose name is reserved gets "Unit" before it."""
    return {f"Unit{name}" if name in RESERVED_PROPERTIES else name: value for name, value in columns.items()}


def mark(properties: Mapping[str, str | None]) -> Trait:
    """A Marker trait with those of the properties that have a value."""
    return make_marker({guard_text(name): guard_text(value) for name, value in properties.items() if value})


def report(format: str, *commands: do.PieceCommand) -> Trait:
    """A trait that writes a line in the chat after each of the commands.

    `format` must begin with fixed text, or a piece's name could switch on HTML.
    """
    description = ", ".join(guard_text(command.text) for command in commands)
    keys = [command.key for command in commands]
    return make_trait("report", description=description, keys=keys, format=format)


def report_unless_hidden(format: str, *commands: do.PieceCommand, only_if: str = "") -> list[Trait]:
    """Traits that report the commands only while the piece is in plain view, and `only_if` is true."""
    first, *_ = commands
    signal = do.name_signal(f"report of {first.text}")
    return [
        make_trait(
            "macro",
            description="What a hidden piece does is its owner's secret",
            filter=f"{{ObscuredToOthers!=true && {only_if}}}" if only_if else "{ObscuredToOthers!=true}",
            watch_keys=[command.key for command in commands],
            send_keys=[signal],
        ),
        report(format, *commands).with_fields(keys=[signal]),
    ]


def report_change(format: str, property: str, *commands: do.PieceCommand) -> list[Trait]:
    """Traits that report the commands only if they change a property, which a cancelled question does not.

    They must lie outside the property, so that they see its value first.
    """
    before, value = f"{property}_Before", f'GetString("{property}")'
    remembering = {command.key: set_to(f"{{{value}}}") for command in commands}
    return [
        *report_unless_hidden(format, *commands, only_if=f'!{value}.equals(GetString("{before}"))'),
        make_property(before, "", remembering),
    ]


def quote_in_format(text: str) -> str:
    """A maker's text for the middle of a report's format, where $ would begin the name of a property."""
    return guard_text(text).replace("$", "\\$")


def allow_only_if(condition: str, command: do.PieceCommand, otherwise: str = "Disable") -> Trait:
    """A trait that blocks a command while `condition` is false. `otherwise` is "Disable" or "Hide"."""
    return make_trait(
        "hideCmd",
        description=command.text,
        action=otherwise,
        filter=f"{{!({condition})}}",
        keys=[command.key],
    )


def mask(builder: ModuleBuilder, back: str, name: str, access: str, owner: str | None = None) -> Trait:
    """A Mask trait: while the piece is hidden, others see only `back` and `name`.

    `access` says, in VASSAL's syntax, who may hide it. With an `owner` it starts hidden, by that side.
    """
    return make_trait(
        "obs",
        encode([owner or "null", ""], ";"),
        key=do.REVEAL.key,
        text=do.REVEAL.text,
        image=back,
        # "G" lays an image over the face for the owner. It is clear, so that they see the face.
        style="G" + builder.draw("clear", Blank(2, 2)),
        mask_name=name,
        access=access,
    )
