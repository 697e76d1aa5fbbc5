"""The window to which eliminated units go."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from hexwright.export.module.box_zones import IS_IN_BOX_OUT_OF_PLAY, WAS_IN_BOX_OUT_OF_PLAY
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.displays import BoxRequest, add_display, add_display_window, measure_pieces
from hexwright.export.module.names import ARRIVALS, ELIMINATED, name_for_engine
from hexwright.export.module.retired_windows import add_retired_window
from hexwright.export.module.waiting import has_arrivals
from hexwright.model.game import Game
from hexwright.model.out_of_play import Destinations, OutOfPlay
from hexwright.model.pieces import Unit
from hexwright.vassal.module import Module

_NO_OWNER = "Other"


class DeadPiles(NamedTuple):
    """Where eliminated units go: a window, with a zone for each owner's pile."""

    window: str
    zones: Mapping[str, str]  # by the nation or side that owns the pile
    boxes: Destinations  # for the units that go to a box instead
    is_out_of_play: str  # an expression that is true of a unit which is eliminated, or is yet to arrive
    was_out_of_play: str  # the same, before its last move
    sole_nations: Mapping[str, str]  # by side, for those that have only one
    is_in_base: bool = False  # the base has the window already

    def find_zone(self, unit: Unit) -> str | None:
        """The zone of a unit's pile, or None if it goes to a box."""
        return None if self.boxes.find(unit) else self.zones[_find_pile(unit, self.sole_nations)]


def plan_dead_piles(builder: ModuleBuilder, units: Collection[Unit]) -> DeadPiles:
    """The piles that these units need. Those of a base serve, if it has them all."""
    out_of_play = OutOfPlay(builder.game)
    boxes = out_of_play.dead
    in_piles = [unit for unit in units if not boxes.find(unit)]
    with_boxes = [name for name, nation in builder.game.nations.items() if nation.eliminated_to]
    zones = name_for_engine(_list_owners(builder.game, in_piles, with_boxes))
    is_in_base = builder.base is not None and _has_piles(builder.base, zones.values())
    window = ELIMINATED if is_in_base else builder.name_window(ELIMINATED)
    windows = [window] if is_in_base or _choose_window_zones(builder, zones) else []
    if has_arrivals(builder.game):
        windows.append(builder.name_window(ARRIVALS))
    now, before = ([f'{when}Map=="{name}"' for name in windows] for when in ("Current", "Old"))
    if out_of_play.list_places():
        now.append(IS_IN_BOX_OUT_OF_PLAY)
        before.append(WAS_IN_BOX_OUT_OF_PLAY)
    sole_nations = _find_sole_nations(builder.game)
    is_out, was_out = (" || ".join(tests) or "false" for tests in (now, before))
    return DeadPiles(window, zones, boxes, is_out, was_out, sole_nations, is_in_base)


def add_dead_piles(builder: ModuleBuilder, piles: DeadPiles) -> None:
    """Add the window. If all units go to boxes, it is as it was before they did, for older saved games."""
    zones = _choose_window_zones(builder, piles.zones)
    if piles.is_in_base or not zones:
        return
    requests = []
    for owner in zones:
        nation = builder.game.nations.get(owner)
        color = nation.color if nation else builder.find_side_color(owner)
        requests.append(BoxRequest(owner, color, columns=3, rows=2))
    if piles.zones:
        window = add_display_window(builder, ELIMINATED, "dead-pile")
    else:
        window = add_retired_window(builder, ELIMINATED)
    add_display(builder, window, ELIMINATED, requests, measure_pieces(builder), zones)


def _choose_window_zones(builder: ModuleBuilder, zones: Mapping[str, str]) -> Mapping[str, str]:
    """The zones that the window has: those of the piles, or else those that older saved games ask for."""
    if zones or builder.base:
        return zones
    return name_for_engine(_list_owners(builder.game, builder.game.units.values()))


def find_owner(unit: Unit) -> str:
    """Whose it is, as all may know. The nation of a hidden unit is a secret, so that is its side's."""
    if unit.piece_type.is_concealed and unit.side:
        return unit.side
    return unit.nation or _NO_OWNER


def _find_sole_nations(game: Game) -> dict[str, str]:
    sides = Counter(nation.side for nation in game.nations.values())
    return {
        nation.side: name for name, nation in game.nations.items() if nation.side and sides[nation.side] == 1
    }


def _find_pile(unit: Unit, sole_nations: Mapping[str, str]) -> str:
    """Whose pile it goes to. A side's only nation is no secret, but saved games have its blocks apart."""
    if unit.side and unit.side in sole_nations and not unit.piece_type.turns_for_steps:
        return sole_nations[unit.side]
    return find_owner(unit)


def _list_owners(game: Game, units: Collection[Unit], with_boxes: Collection[str] = ()) -> list[str]:
    """The owners in game.yaml's order, so that no change to the units moves the piles under a saved game."""
    mortal = [unit for unit in units if unit.piece_type.is_unit]
    owners = []
    if not all(unit.piece_type.is_concealed for unit in mortal):
        owners += [name for name, nation in game.nations.items() if nation.side and name not in with_boxes]
    if any(unit.piece_type.is_concealed and unit.piece_type.turns_for_steps for unit in mortal):
        owners += game.sides
    sole_nations = _find_sole_nations(game)
    used = {_find_pile(unit, sole_nations) for unit in mortal}
    owners += [name for name in (*game.nations, _NO_OWNER, *game.sides) if name in used]
    return list(dict.fromkeys(owners))


def _has_piles(base: Module, zones: Collection[str]) -> bool:
    """Whether the base has an Eliminated window like ours, with all these zones."""
    window = base.map(ELIMINATED)
    if window is None or list(window.boards) != [ELIMINATED]:
        return False
    return set(zones) <= {zone.name for zone in window.component.all("Zone")}
