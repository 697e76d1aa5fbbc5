"""What a piece shows of its moves: a trail and a moved mark."""

from collections.abc import Iterator

from hexwright.art.icons import MovedMark
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.model.pieces import Unit
from hexwright.modules import piece_commands as do
from hexwright.vassal.keys import canonical_key
from hexwright.vassal.traits import Trait, make_trait

# Any smaller, and the moved mark is not noticed.
_SMALLEST_BADGE = 14


def give_movement(kit: PieceKit, unit: Unit) -> Iterator[Behaviour]:
    if unit.piece_type.is_unit:
        yield kit.define(
            "Trail and moved mark",
            Depth.OPEN,
            lambda: [_make_trail(), _make_moved_mark(kit.builder)],
            [do.MARK_MOVED, do.TRAIL],
        )
    if needs_own_reports(kit.builder):
        format = "Moved $newPieceName$: $oldLocation$ → $location$$Whereabouts$"
        reporting = make_trait("report", description="A move", keys=[do.REPORT_MOVE], format=format)
        yield kit.define("Reported moves", Depth.OPEN, lambda: [reporting])


def needs_own_reports(builder: ModuleBuilder) -> bool:
    """Whether the base has a map that leaves it to pieces to report their moves."""
    maps = builder.base.maps if builder.base else []
    return any(canonical_key(map.component.get("moveKey")) == do.REPORT_MOVE for map in maps)


def _make_trail() -> Trait:
    return make_trait(
        "footprint",
        description="All players see it",
        key=do.TRAIL.key,
        # Otherwise it would lead to the dead pile, if that is on the map.
        clear_key=do.RETURN.key,
        globally_visible=True,
        radius=6,
        width=3.0,
        line="160,20,20",
    )


def _make_moved_mark(builder: ModuleBuilder) -> Trait:
    """A badge on the top right corner. Saved games hold its state, so no field may change."""
    counter = builder.counter_size
    badge = max(_SMALLEST_BADGE, counter // 4)
    return make_trait(
        "markmoved",
        image=builder.draw("moved", MovedMark(badge)),
        x=counter // 2 - badge // 2,
        y=-counter // 2 - badge // 3,
        text=do.MARK_MOVED.text,
        key=do.MARK_MOVED.key,
        ignore_same_location=True,
    )
