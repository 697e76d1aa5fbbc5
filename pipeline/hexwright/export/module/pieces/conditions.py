"""Conditions such as Disrupted: a property that is 1 or 0, and a badge that follows it."""

from collections.abc import Iterator
from functools import partial

from hexwright.art.badges import Badge
from hexwright.art.shrunk import Shrunk
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.names import slugify
from hexwright.export.module.pieces.common import quote_in_format, report
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.rim import PieceRim, abbreviate, measure_largest_badge, measure_rim
from hexwright.export.module.pieces.stored import add_up, make_property, read_property, set_to
from hexwright.formats.picture import Picture
from hexwright.model.in_play import name_state_property
from hexwright.model.piece_types import Condition, PieceType
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.text import guard_text
from hexwright.vassal.traits import Trait, make_trait

CLEAR_ALL = do.name_signal("clearing of all conditions")
# They go to a type's conditions in order, so those that several types inherit look alike on all.
_COLORS = ("#c62828", "#f2b705", "#1f5fb0", "#6a2c91", "#2e7d32", "#e8710a", "#37474f", "#00838f")


def give_conditions(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    piece_type = unit.piece_type
    if not piece_type.conditions:
        return
    rim = measure_rim(kit.builder, unit)
    name = rim.name_for(kit.builder, f"Badges of {piece_type.title}")
    yield kit.define(name, Depth.SECRET, partial(_make_badges, kit.builder, piece_type, rim))
    for condition in piece_type.conditions:
        toggle = do.toggle_condition(condition.name)
        yield kit.define(
            f"Condition {condition.name}", Depth.SECRET, partial(_make_switch, condition.name), [toggle]
        )


def name_clearing(name: str) -> str:
    """The key that clears one condition."""
    return do.name_signal(f"clearing of {name_state_property(name)}")


def _make_switch(name: str) -> list[Trait]:
    held, text = name_state_property(name), quote_in_format(name)
    changes = {
        do.toggle_condition(name).key: add_up(1),
        name_clearing(name): set_to("0"),
        CLEAR_ALL: set_to("0"),
    }
    return [
        *_report_becoming(name, 1, f"Marked $newPieceName$ in $location$ as {text}"),
        *_report_becoming(name, 0, f"Cleared {text} from $newPieceName$ in $location$"),
        make_property(held, 0, changes, limits=range(2), wraps=True),
    ]


def _report_becoming(name: str, value: int, format: str) -> list[Trait]:
    """Traits that report a toggle which leaves the condition at this value, unless the piece is hidden."""
    toggle, held = do.toggle_condition(name), name_state_property(name)
    signal = do.name_signal(f"report of {held} {value}")
    return [
        make_trait(
            "macro",
            description="What a hidden piece does is its owner's secret",
            filter=f"{{ObscuredToOthers!=true && {read_property(held)}=={value}}}",
            watch_keys=[toggle.key],
            send_keys=[signal],
        ),
        report(format, toggle).with_fields(keys=[signal]),
    ]


def _make_badges(builder: ModuleBuilder, piece_type: PieceType, rim: PieceRim) -> list[Trait]:
    """A layer for each condition. The drawn badges lie over any of the maker's own images."""
    names = [condition.name for condition in piece_type.conditions]
    pixels = measure_largest_badge(builder)
    badges: list[Trait] = []
    overlays: list[Trait] = []
    for index, condition in enumerate(piece_type.conditions):
        if condition.picture:
            overlays.append(_make_layer(condition, _add_picture(builder, condition, condition.picture)))
            continue
        color = condition.color or _COLORS[index % len(_COLORS)]
        badge = Badge(pixels, color, condition.text or abbreviate(condition.name, names))
        # Types may draw one condition differently.
        image = builder.draw(f"badge-{slugify(f'{piece_type.title}/{condition.name}')}", badge)
        x, y = rim.locate_badge(len(badges))
        badges.append(_make_layer(condition, image).with_fields(x=x, y=y, scale=round(rim.badge / pixels, 3)))
    return badges + overlays


def _add_picture(builder: ModuleBuilder, condition: Condition, picture: Picture) -> str:
    """Add the maker's image, shrunk as units' own are, and give its name."""
    size = builder.fit_picture(picture)
    if size == (picture.width, picture.height):
        return builder.embed(condition.image or "", picture)
    return builder.draw(f"badge-{slugify(condition.image or '')}", Shrunk(picture.data, size))


def _make_layer(condition: Condition, image: str) -> Trait:
    held = name_state_property(condition.name)
    return make_trait(
        "emb2",
        name=f"{held}Badge",
        description=guard_text(condition.name),
        images=["", image],
        follow=True,
        followed=held,
        first_value=0,
        loop=False,
    )
