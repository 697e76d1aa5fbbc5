"""Where each map is scrolled to as a game opens.

A scenario's save sets three properties of each map. A startup command then presses the map's hidden Move
Camera button, which reads them. It does so for a reopened game too, for want of a better view.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element

from hexwright.board.lattice import Point
from hexwright.board.places import Area
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add, find_or_add
from hexwright.model.maps import GameMap
from hexwright.model.scenarios import MapPoint, Scenario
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
        set_ups = (_list_points(map, scenario) for scenario in game.scenarios)
        view = _choose_view(builder, map, next(filter(None, set_ups), []))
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
        view = _choose_view(builder, map, _list_points(map, scenario))
        for name, value in zip(_PROPERTIES, view, strict=True):
            yield SetProperty(name, str(value), builder.maps[map.name])


def _starts_in_sight(map: GameMap, scenarios: Sequence[Scenario]) -> bool:
    """Whether the map's top left corner shows the pieces of every scenario, or else the map's middle."""
    width, height = map.size
    set_ups = (_list_points(map, scenario) for scenario in scenarios) if scenarios else [[]]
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


def _list_points(map: GameMap, scenario: Scenario) -> list[Point]:
    """Where the pieces start on a map. If none does, where they may set up or will come, or its sheets."""
    at_start: list[Point] = []
    later: list[Point] = []
    areas = set()
    for (where, turn), count in Counter(
        (placed.where, placed.turn) for placed in scenario.placements
    ).items():
        points = later if turn else at_start
        if isinstance(where, Area):
            areas.add(where)
        elif where and where.map == map.name:
            points += [where.point if isinstance(where, MapPoint) else map.board.center(where.label)] * count
    if at_start:
        return at_start
    labels: set[str] = set()
    for area in areas:
        labels.update(location.label for location in area.locations if location.map == map.name)
    if not labels and not later:
        for sheet in scenario.sheets:
            labels.update(map.board.sheet_labels.get(sheet, ()))
    return [map.board.center(label) for label in sorted(labels)] or later


def _choose_view(builder: ModuleBuilder, map: GameMap, points: Sequence[Point]) -> OpeningView:
    """The closest view that shows nearly all the points, or else the fullest that is still legible."""
    zooms = [zoom for zoom in _ZOOMS if zoom == 1 or zoom * builder.counter_size >= _SMALLEST_COUNTER]
    if not points:
        width, height = map.size
        fitting = [zoom for zoom in zooms if width * zoom <= _ROOM_ACROSS and height * zoom <= _ROOM_DOWN]
        return OpeningView(width // 2, height // 2, max(fitting, default=min(zooms)))
    for zoom in zooms:
        margin = builder.counter_size
        seen = _find_fullest(points, _ROOM_ACROSS / zoom - margin, _ROOM_DOWN / zoom - margin)
        if len(seen) >= _ENOUGH_IN_SIGHT * len(points):
            break
    across, down = zip(*seen, strict=True)
    return OpeningView(round((min(across) + max(across)) / 2), round((min(down) + max(down)) / 2), zoom)


def _find_fullest(points: Sequence[Point], width: float, height: float) -> list[Point]:
    """The points in that rectangle of this size which holds the most."""
    left, top = map(min, zip(*points, strict=True))
    by_cell: dict[tuple[int, int], list[Point]] = defaultdict(list)
    for x, y in points:
        by_cell[int((x - left) * _CELLS / width), int((y - top) * _CELLS / height)].append((x, y))
    column, row = _find_best_corner({cell: len(held) for cell, held in by_cell.items()})
    seen = []
    for (across, down), held in by_cell.items():
        if 0 <= across - column < _CELLS and 0 <= down - row < _CELLS:
            seen += held
    return seen


def _find_best_corner(counts: Mapping[tuple[int, int], int]) -> tuple[int, int]:
    """The top left cell of the square of cells that holds the most."""
    # Strips are summed first, and then squares from strips, which takes a third of the additions.
    strips: dict[tuple[int, int], int] = defaultdict(int)
    for (column, row), count in counts.items():
        for across in range(_CELLS):
            strips[column - across, row] += count
    totals: dict[tuple[int, int], int] = defaultdict(int)
    for (column, row), count in strips.items():
        for down in range(_CELLS):
            totals[column, row - down] += count
    return max(totals, key=totals.__getitem__)
