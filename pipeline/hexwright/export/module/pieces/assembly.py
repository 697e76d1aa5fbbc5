"""A type's behaviours, put together in one prototype."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from hexwright.export.module.pieces import (
    chits,
    conditions,
    elimination,
    entering,
    facing,
    hiding,
    labels,
    layering,
    movement,
    numbers,
    own_traits,
    placing,
    ranges,
    removal,
    sending,
    steps,
    way_back,
)
from hexwright.export.module.pieces.kit import Behaviour, Depth, PieceKit
from hexwright.export.module.pieces.menu import build_menu, define_menu_defaults
from hexwright.model.pieces import Unit
from hexwright.modules.menus import Menus, identify_menu
from hexwright.vassal.traits import Trait

Giver = Callable[[PieceKit, Unit], Iterable[Behaviour]]

# Those that even a unit with a base's prototypes has from its type.
STATE_GIVERS: tuple[Giver, ...] = (
    conditions.give_conditions,
    numbers.give_numbers,
    facing.give_facing,
    labels.give_label,
    sending.give_sending,
    placing.give_placing,
    ranges.give_range,
    layering.give_layer,
    own_traits.give_own_traits,
)
# Each gives a unit nothing unless its type asks. Within a depth, the first lies outermost.
GIVERS: tuple[Giver, ...] = (
    chits.give_cups,
    steps.give_steps,
    hiding.give_hiding,
    movement.give_movement,
    elimination.give_elimination,
    way_back.give_way_back,
    entering.give_entry_note,
    *STATE_GIVERS,
    removal.give_removal,
)


class TypeAssembler:
    """Defines a prototype for each type, and for each variety of it that has other behaviours."""

    def __init__(self, kit: PieceKit, menus: Menus) -> None:
        self._kit = kit
        self._menus = menus
        self._by_variety: dict[Hashable, Trait] = {}
        self._assembled: dict[tuple[str, tuple[Behaviour, ...]], Trait] = {}

    def use_for(self, unit: Unit) -> Trait:
        """The trait that gives a unit all the behaviours of its type."""
        builder = self._kit.builder
        # All that a giver may go by. Thousands of units are alike in it, so the givers are asked once.
        variety = (identify_menu(builder.game, unit), unit.nation, builder.measure_unit(unit))
        if variety not in self._by_variety:
            self._by_variety[variety] = self._use(unit, GIVERS)
        return self._by_variety[variety]

    def use_alone(self, unit: Unit, give: Giver) -> list[Trait]:
        return [self._use(unit, [give])]

    def _use(self, unit: Unit, givers: Iterable[Giver]) -> Trait:
        behaviours = tuple(behaviour for give in givers for behaviour in give(self._kit, unit))
        key = (unit.piece_type.title, behaviours)
        if key not in self._assembled:
            self._assembled[key] = self._assemble(unit, behaviours)
        return self._assembled[key]

    def _assemble(self, unit: Unit, behaviours: Sequence[Behaviour]) -> Trait:
        commands = {command for behaviour in behaviours for command in behaviour.commands}
        entries = [entry for entry in self._menus.make_menu(unit) if entry.command in commands]
        assert len(entries) == len(commands), "Menus.list_commands lacks a command of a behaviour"
        limits = [limit for behaviour in behaviours for limit in behaviour.limits]
        name = _name_variety(unit)
        head, tail = build_menu(entries, limits)
        define_menu_defaults(self._kit.builder, entries)

        outside: list[Trait] = []
        inside: list[Trait] = []
        for behaviour in sorted(behaviours, key=lambda behaviour: behaviour.depth):
            (outside if behaviour.depth is Depth.ACCESS else inside).append(behaviour.prototype)
        prototypes = self._kit.prototypes
        menu = [prototypes.define(f"Menu of {name}", head)] if head else []
        if unit.piece_type.is_unit and (box := self._kit.dead_piles.boxes.find(unit)):
            name += f", to {box}"
        return prototypes.define(f"Type {name}", [*outside, *menu, *inside, *tail])


def _name_variety(unit: Unit) -> str:
    """Its type, with what else makes pieces of one type differ: "block, Blue, 3 steps"."""
    parts = [unit.piece_type.title]
    if unit.piece_type.is_concealed and unit.side:
        parts.append(unit.side)
    if len(unit.faces) > 1:
        parts.append(f"{len(unit.faces)} steps")
    return ", ".join(parts)
