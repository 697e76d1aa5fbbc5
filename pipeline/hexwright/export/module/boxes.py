"""The game's boxes, printed or not: the window of those that are not, and sending a piece to any."""

from hexwright.export.module.box_zones import BoxPlan, furnish_box
from hexwright.export.module.builder import NEUTRAL_COLOR, ModuleBuilder
from hexwright.export.module.displays import (
    BoxRequest,
    add_display,
    add_display_window,
    lay_out_trays,
    measure_pieces,
)
from hexwright.export.module.elements import add, find_or_add
from hexwright.export.module.names import BOXES, name_for_engine
from hexwright.export.module.printed_zones import PrintedZones
from hexwright.export.module.retired_windows import add_retired_window
from hexwright.model.game import Game
from hexwright.model.maps import Place
from hexwright.model.out_of_play import OutOfPlay
from hexwright.model.printed import PrintedArea
from hexwright.modules.base_maps import find_inner_point
from hexwright.modules.cells import as_cell
from hexwright.vassal.module import Module
from hexwright.vassal.pieces import Position
from hexwright.vassal.traits import Trait, TraitValue, encode_property_command, make_trait

# The global property that holds the index of the spot for the piece that is being sent.
_FREE_SPOT = "FreeSpot"
# The engine looks at every piece in a box for each spot that it tries. Beyond these, it goes by the count.
_MOST_SPOTS_TRIED = 48
# The columns and rows of spots in a box of the window.
_TRAY_SHAPE = (5, 2)


class Boxes:
    """The plan of each box and cell, by its name."""

    def __init__(self, builder: ModuleBuilder) -> None:
        self._builder = builder
        self._printed = PrintedZones(builder)
        self._plans = _plan_window(builder)

    def plan(self, name: str) -> BoxPlan:
        if name not in self._plans:
            area = self._builder.game.places[name].printed
            assert area is not None
            self._plans[name] = self._printed.plan(name, area)
        return self._plans[name]

    def locate(self, name: str, index: int) -> Position:
        """Where a set-up puts the piece of this number in a box. Markers keep their spots in a cell."""
        plan = self.plan(name)
        spots = plan.spots[self._printed.count_markers(name) :] or plan.spots
        return Position(plan.map, *spots[index % len(spots)])

    def send_to(self, name: str, key: str, **fields: TraitValue) -> list[Trait]:
        """The traits that send a piece to a box's first free spot. `fields` go to the Send To Location.

        That trait works out its target at every key press, so the search is left to one that runs only once.
        """
        if self._builder.base and (area := self._builder.game.places[name].printed):
            return [self._send_on_base(self._builder.base, area, key).with_fields(**fields)]
        plan = self.plan(name)
        self._define_free_spot()
        search = encode_property_command("", key, "P", f"{{{_write_search(plan)}}}")
        region = f'{{"{plan.spot_prefix}" + ({_FREE_SPOT} % {len(plan.spots)} + 1)}}'
        return [
            make_trait(
                "setprop", name=_FREE_SPOT, commands=[search], description=f"Find room in {plan.zone}"
            ),
            make_trait("sendto", key=key, map=plan.map, mode="R", region=region).with_fields(**fields),
        ]

    def _send_on_base(self, base: Module, area: PrintedArea, key: str) -> Trait:
        """A Send To Location for the middle of a box on a base's map, which has no spots of ours."""
        window = next(window for window in base.maps if as_cell(window.name) == area.map)
        x, y = find_inner_point(area.outline) or (0, 0)
        assert self._builder.game.base is not None
        board = self._builder.game.base.boards[area.map]
        return make_trait("sendto", key=key, map=window.name, board=board, x=x, y=y, mode="L")

    def _define_free_spot(self) -> None:
        container = find_or_add(self._builder.root, "properties.GlobalProperties")
        if container.find(f"*[@name='{_FREE_SPOT}']") is None:
            add(container, "properties.GlobalProperty", name=_FREE_SPOT, initialValue=0)


def add_boxes(builder: ModuleBuilder) -> Boxes:
    """Add the window of the boxes that are not printed, if one is needed, and give the plans of all.

    Their size is fixed, so that a saved game's pieces stay in them as set-ups change.
    """
    requests = _request_trays(builder.game)
    if not requests:
        _retire_boxes(builder)
        return Boxes(builder)
    plans = _plan_window(builder)
    window = add_display_window(builder, BOXES, "boxes")
    zone_names = {name: plan.zone for name, plan in plans.items()}
    add_display(builder, window, BOXES, requests, measure_pieces(builder), zone_names)
    out_of_play = OutOfPlay(builder.game).list_places()
    zones = window.picker.iterfind(".//*[@path]")
    for zone, (name, plan) in zip(zones, plans.items(), strict=False):
        furnish_box(zone, plan, snaps=builder.game.is_cup(name), is_out_of_play=name in out_of_play)
    return Boxes(builder)


def _retire_boxes(builder: ModuleBuilder) -> None:
    """Add the window as it was before the boxes were printed, for the games that were saved then."""
    game = builder.game
    if game.base or not game.units or not game.boxes:
        return
    requests = [_request_tray(game, box) for box in game.boxes]
    zone_names = name_for_engine(request.label for request in requests)
    window = add_retired_window(builder, BOXES)
    add_display(builder, window, BOXES, requests, measure_pieces(builder), zone_names)


def _request_trays(game: Game) -> list[BoxRequest]:
    if not game.units:
        return []
    requests = [_request_tray(game, box) for box in game.boxes if box.printed is None]
    if not requests and not game.maps and not game.base:
        # A game with no map needs somewhere to put its pieces.
        return [BoxRequest("Table", NEUTRAL_COLOR, *_TRAY_SHAPE)]
    return requests


def _request_tray(game: Game, box: Place) -> BoxRequest:
    color = game.nations[box.nation].color if box.nation else NEUTRAL_COLOR
    columns, rows = (1, 1) if game.is_cup(box.name) else _TRAY_SHAPE
    return BoxRequest(box.name, color, columns, rows)


def _plan_window(builder: ModuleBuilder) -> dict[str, BoxPlan]:
    requests = _request_trays(builder.game)
    if not requests:
        return {}
    trays, _size = lay_out_trays(requests, measure_pieces(builder))
    zones = name_for_engine(request.label for request in requests)
    plans = {}
    for (name, zone), tray in zip(zones.items(), trays, strict=True):
        spots = [tray.find_spot(index) for index in range(tray.columns * tray.rows)]
        plans[name] = BoxPlan(name, builder.name_window(BOXES), zone, spots)
    return plans


def _write_search(plan: BoxPlan) -> str:
    """An expression for the index of the first spot with no piece on it, or else the count of pieces."""
    choices = []
    for index, (x, y) in enumerate(plan.spots[:_MOST_SPOTS_TRIED]):
        choices.append(f"{_write_count(plan, f'CurrentX=={x} && CurrentY=={y}')}==0 ? {index} : ")
    return "".join(choices) + _write_count(plan, "true")


def _write_count(plan: BoxPlan, condition: str) -> str:
    return f'CountZone("{plan.zone}", "{plan.map}", "{{{condition}}}")'
