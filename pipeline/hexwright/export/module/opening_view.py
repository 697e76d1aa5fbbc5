"""Where each map is scrolled to as a game opens.

A scenario's save sets three properties of each map. A startup command then presses the map's hidden Move
Camera button, which reads them. It does so for a reopened game too, for want of a better view.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from lxml.etree import _Element as Element
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hexwright.board.lattice import Point
from hexwright.board.places import Area
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.model.maps import GameMap
from hexwright.model.scenarios import MapPoint, Scenario, Where
from hexwright.vassal.commands import Command, OtherCommand, SetProperty
from hexwright.vassal.keys import named_key

_SHOW = named_key("Show the set-up")
_AT_EVERY_OPENING = "everyLaunchOfSession"
_PROPERTIES = ("OpeningX", "OpeningY", "OpeningZoom")
# The pixels that a small screen leaves for the map, below the toolbar and the chat.
_ROOM_ACROSS, _ROOM_DOWN = 1300, 460
_ZOOMS = (1.0, 0.75, 0.5, 0.33, 0.2)
# A counter that is shown smaller than this many pixels cannot be read.
_SMALLEST_COUNTER = 34
# It zooms out no further once this share of the pieces is in sight.
_ENOUGH_IN_SIGHT = 0.9
# The fullest view is looked for in steps of this share of a view.
_CELLS = 6
_REACH = _CELLS - 1  # from the first cell of a view to its last

# The number of pieces at each point, in the order of the set-up.
_Crowd = dict[Point, int]


class OpeningView(NamedTuple):
    x: int
    y: int
    zoom: float


def add_opening_views(builder: ModuleBuilder) -> None:
    """Add each map's camera. A game that sets no view gets that of the first scenario with pieces there."""
    game = builder.game
    # VASSAL takes a startup command for a change to a game begun in its wizard, so none is added idly.
    if all(_starts_in_sight(map, game.scenarios) for map in game.maps.values()):
        return
    for map in game.maps.values():
        set_ups = (_find_crowd(map, scenario) for scenario in game.scenarios)
        view = _choose_view(builder, map, next(filter(None, set_ups), {}))
        _add_camera(builder.find_window(builder.maps[map.name]), view)
    add(
        builder.root, "StartupGlobalKeyCommand", name="Show the set-up", whenToApply=_AT_EVERY_OPENING,
        hotkeyOrKeyCommand="sendHotkey", globalHotkey=_SHOW,
    )  # fmt: skip


def set_opening_views(builder: ModuleBuilder, scenario: Scenario) -> Iterator[Command]:
    """The commands that make a scenario open on its pieces."""
    startups = builder.root.findall(".//VASSAL.build.module.StartupGlobalKeyCommand")
    for number, startup in enumerate(startups):
        if startup.get("whenToApply") == _AT_EVERY_OPENING:
            # Marked as done already, so that running it is no change that VASSAL would offer to save.
            yield OtherCommand(f"SGKC\tSGKC{number}\ttrue")
    if not any(startup.get("globalHotkey") == _SHOW for startup in startups):
        return
    for map in builder.game.maps.values():
        view = _choose_view(builder, map, _find_crowd(map, scenario))
        for name, value in zip(_PROPERTIES, view, strict=True):
            yield SetProperty(name, str(value), builder.maps[map.name])


def _starts_in_sight(map: GameMap, scenarios: Sequence[Scenario]) -> bool:
    """Whether the map's top left corner shows the pieces of every scenario, or else the map's middle."""
    width, height = map.size
    set_ups = (_find_crowd(map, scenario) for scenario in scenarios) if scenarios else [_Crowd()]
    for points in set_ups:
        if any(x > _ROOM_ACROSS or y > _ROOM_DOWN for x, y in points or [(width / 2, height / 2)]):
            return False
    return True


def _add_camera(window: Element, view: OpeningView) -> None:
    container = find_or_add(window, "properties.GlobalProperties")
    for name, value in zip(_PROPERTIES, view, strict=True):
        add(container, "properties.GlobalProperty", name=name, initialValue=value)
    x, y, zoom = (f"${name}$" for name in _PROPERTIES)
    add(
        window, "map.MoveCameraButton", text="", icon="", tooltip="Show the set-up", hotkey=_SHOW,
        moveCameraMode="L", xPos=x, yPos=y, zoom=zoom,
    )  # fmt: skip


def _find_crowd(map: GameMap, scenario: Scenario) -> _Crowd:
    """Where the pieces start on a map. If none does, where they may set up or will come, or its sheets."""
    at_start: _Crowd = {}
    later: _Crowd = {}
    areas = set()
    for (where, turn), count in _count_placements(scenario).items():
        if isinstance(where, Area):
            areas.add(where)
        elif where and where.map == map.name:
            crowd = later if turn else at_start
            point = where.point if isinstance(where, MapPoint) else map.board.center(where.label)
            crowd[point] = crowd.get(point, 0) + count
    if at_start:
        return at_start
    labels: set[str] = set()
    for area in areas:
        labels.update(location.label for location in area.locations if location.map == map.name)
    if not labels and not later:
        for sheet in scenario.sheets:
            labels.update(map.board.sheet_labels.get(sheet, ()))
    return Counter(map.board.center(label) for label in sorted(labels)) or later


def _count_placements(scenario: Scenario) -> Counter[tuple[Where, int | None]]:
    return Counter(map(attrgetter("where", "turn"), scenario.placements))


def _choose_view(builder: ModuleBuilder, map: GameMap, crowd: _Crowd) -> OpeningView:
    """The closest view that shows nearly all the pieces, or else the fullest that is still legible."""
    zooms = [zoom for zoom in _ZOOMS if zoom == 1 or zoom * builder.counter_size >= _SMALLEST_COUNTER]
    if not crowd:
        width, height = map.size
        fitting = [zoom for zoom in zooms if width * zoom <= _ROOM_ACROSS and height * zoom <= _ROOM_DOWN]
        return OpeningView(width // 2, height // 2, max(fitting, default=min(zooms)))
    points, counts = np.array(list(crowd), dtype=float), np.array(list(crowd.values()))
    for zoom in zooms:
        size = np.array([_ROOM_ACROSS, _ROOM_DOWN]) / zoom - builder.counter_size
        cells = np.trunc((points - points.min(axis=0)) * _CELLS / size)
        is_seen = _find_fullest(cells, counts)
        if counts[is_seen].sum() >= _ENOUGH_IN_SIGHT * counts.sum():
            break
    x, y = (points[is_seen].min(axis=0) + points[is_seen].max(axis=0)) / 2
    return OpeningView(round(x), round(y), zoom)


def _find_fullest(cells: NDArray[np.float64], counts: NDArray[np.int_]) -> NDArray[np.bool_]:
    """Whether each of the cells is in the square of cells that holds the most pieces.

    Of equally full squares it takes one with the earliest cell, and with that nearest to its top left.
    """
    columns, rows = (_close_up(numbers) for numbers in cells.T)
    held = np.zeros((columns.max() + _CELLS, rows.max() + _CELLS), dtype=int)
    np.add.at(held, (columns, rows), counts)
    totals = _sum_squares(held)
    is_fullest = totals == totals.max()
    # The squares that hold a cell have their top left cells in the square that ends at it.
    in_fullest = _sum_squares(is_fullest)[columns - _REACH, rows - _REACH]
    first = np.flatnonzero(in_fullest)[0]
    for across, down in product(range(_CELLS), repeat=2):
        left, top = columns[first] - across, rows[first] - down
        if is_fullest[left, top]:
            break
    is_in_columns = (left <= columns) & (columns < left + _CELLS)
    is_in_square: NDArray[np.bool_] = is_in_columns & (top <= rows) & (rows < top + _CELLS)
    return is_in_square


def _close_up(numbers: NDArray[np.float64]) -> NDArray[np.int_]:
    """Columns or rows, numbered anew with room for a square before the first, and no gap wider than one."""
    distinct, which = np.unique(numbers, return_inverse=True)
    steps = np.minimum(np.diff(distinct), _CELLS).astype(int)
    return np.cumsum([_REACH, *steps])[which]


def _sum_squares(table: NDArray[Any]) -> NDArray[np.int_]:
    """The sum of each square of cells, by its top left cell."""
    for axis in (0, 1):
        table = sliding_window_view(table, _CELLS, axis=axis).sum(axis=-1)
    return table
