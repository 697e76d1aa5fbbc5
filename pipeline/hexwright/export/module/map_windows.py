"""The windows of a game's maps: of hexes, of spaces, or with no grid."""

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import BOARD, XmlValue, add
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.ground import GROUND_PROPERTIES
from hexwright.export.module.hex_zones import add_hex_zones
from hexwright.export.module.names import slugify
from hexwright.export.module.printed_zones import add_printed_zones
from hexwright.export.module.shading import add_shading
from hexwright.export.module.space_zones import add_space_zones
from hexwright.export.module.stack_viewer import add_stack_viewer
from hexwright.export.module.terrain_properties import TERRAIN_EFFECTS, list_terrain_properties
from hexwright.export.module.windows import (
    MAP,
    PRIVATE_MAP,
    AddedWindow,
    add_board,
    add_window,
    add_zoom,
    choose_zoom,
)
from hexwright.export.module.zones import add_zone, outline_rectangle
from hexwright.model.maps import GameMap
from hexwright.modules import piece_commands as do
from hexwright.vassal.keys import parse_keystroke

# In pixels. A map starts at half size if it is larger than any screen, and its hexes stay readable so.
_LARGE_MAP, _LARGE_HEX, _LARGE_COUNTER = 3000, 90, 70
# A board without a grid starts zoomed out until it is no longer than this.
_LONGEST_SHOWN = 1300
# The overview is at most this many pixels long, and this share of the map.
_OVERVIEW_PIXELS, _OVERVIEW_SCALE = 420, 0.2
# The mean length of a step from hex to hex, over all directions, as a share of the distance between centres.
_MEAN_STEP = 0.93


def add_maps(builder: ModuleBuilder) -> dict[str, EngineGrid]:
    """Add every map's window, and give the grids of those that have hexes, as the engine has them.

    The first to be added is the main window, so that is the first with hexes or spaces that all may see.
    """
    maps = list(builder.game.maps.values())
    grids = {map.name: EngineGrid(map.grid, map.size) for map in maps if map.has_hexes}
    main = min(maps, key=lambda map: (bool(map.private_to), map.is_gridless), default=None)
    for map in sorted(maps, key=lambda map: map is not main):
        _add_map(builder, map, grids.get(map.name))
    return grids


def _add_map(builder: ModuleBuilder, map: GameMap, grid: EngineGrid | None) -> None:
    name = builder.maps[map.name]
    tag = PRIVATE_MAP if map.private_to else MAP
    icon = "boxes" if map.is_gridless else "map"
    window = add_window(builder, name, icon, tag, **_describe_window(builder, map))
    board = add_board(window, name, image=add_map_picture(builder, map))

    # The first zone that holds a point names it.
    zoned = add(board, BOARD + "ZonedGrid")
    add_printed_zones(builder, zoned, map)
    if grid:
        add_hex_zones(builder, zoned, map, grid)
        elsewhere = "Off the grid"
    elif map.is_gridless:
        elsewhere = name
    else:
        add_space_zones(builder, zoned, map)
        elsewhere = "Between spaces"
    add_zone(zoned, elsewhere, outline_rectangle(0, 0, *map.size))
    add_shading(builder.game, zoned, map)

    # Empty defaults, for where a zone does not set a property.
    defaults = add(window.element, "properties.GlobalProperties")
    of_terrain = list_terrain_properties(builder.game)
    for property in (*GROUND_PROPERTIES, *of_terrain):
        add(defaults, "properties.GlobalProperty", name=property, initialValue="")
    effects = f"${TERRAIN_EFFECTS}$" if of_terrain else ""
    summary = f"$LocationName$$Whereabouts$ $Terrain${effects}$OtherRegions$"
    add_stack_viewer(builder, window, summary)
    add_zoom(builder, window, _choose_first_zoom(builder, map))
    _add_tools(builder, window, map, grid)


def _describe_window(builder: ModuleBuilder, map: GameMap) -> dict[str, XmlValue]:
    """The window's own settings."""
    settings: dict[str, XmlValue] = {}
    if not map.is_gridless:
        settings |= {
            "markMoved": "Always",
            "markUnmovedIcon": builder.draw_icon("clear-moved"),
            "markUnmovedText": "",
            "markUnmovedTooltip": "Clear all moved marks",
            "markUnmovedHotkey": parse_keystroke(do.CLEAR_MOVED),
            "markUnmovedReport": "Cleared the moved marks",
        }
    if map.private_to:
        players = [player for side in map.private_to for player in builder.list_players(side)]
        # Every report of a piece passes through its map's changeFormat, so an empty one silences them all.
        settings |= {
            "side": list(dict.fromkeys(players)),
            "visible": False,
            "changeFormat": "",
            "markUnmovedReport": "",
        }
    return settings


def add_map_picture(builder: ModuleBuilder, map: GameMap) -> str:
    """Add the map's image, and give its name: the maker's own as it is, or else one that we make."""
    if map.picture:
        written = map.scans[0].file if map.scans else f"map-{slugify(map.name)}"
        _folder, _, file = written.replace("\\", "/").rpartition("/")
        return builder.embed(file, map.picture)
    from hexwright.art.map import make_map_picture

    return builder.draw(f"map-{slugify(map.name)}", make_map_picture(builder.game, map, builder.cache))


def _choose_first_zoom(builder: ModuleBuilder, map: GameMap) -> str:
    if map.is_gridless:
        return choose_zoom(max(map.size), _LONGEST_SHOWN)
    stays_readable = (
        map.grid.layout.dy > _LARGE_HEX if map.has_hexes else builder.counter_size > _LARGE_COUNTER
    )
    return "0.5" if max(map.size) > _LARGE_MAP and stays_readable else "1.0"


def _add_tools(builder: ModuleBuilder, window: AddedWindow, map: GameMap, grid: EngineGrid | None) -> None:
    """Add the overview, the range thread, the last-moved highlight, and the hide and camera buttons."""
    parent, icon = window.element, builder.draw_icon
    if not map.is_gridless:
        scale = round(min(_OVERVIEW_SCALE, _OVERVIEW_PIXELS / max(map.size)), 4)
        add(parent, "map.GlobalMap", scale=scale, color="200,0,0", icon=icon("overview"), tooltip="Overview")
    if grid:
        # Named regions know no hex distance, so there the thread measures in widths of a hex.
        hex_width = 0 if grid.is_numbered else round(map.grid.layout.dy * _MEAN_STEP)
        report = "" if map.private_to else "Range $FromLocation$ → $ToLocation$: $Range$"
        add(
            parent, "map.LOS_Thread", threadName="Range", label="", iconName=icon("range"),
            tooltip="Measure a range", snapStart=True, snapEnd=True, drawRange=True, hideCounters=False,
            threadColor="200,0,0", losThickness=3, scale=hex_width, round="Nearest whole number",
            report=report,
        )  # fmt: skip
    add(parent, "map.HighlightLastMoved", enabled=True, color="220,0,0", thickness=2)
    eye = icon("hide-pieces")
    add(parent, "map.HidePiecesButton", showingIcon=eye, hiddenIcon=eye, tooltip="Hide or show all pieces")
    add(parent, "map.ImageSaver", icon=icon("camera"), tooltip="Save the map as a picture")
