"""The window of a hex map."""

from hexwright.export.module import commands as do
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import BOARD, add
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.ground import GROUND_PROPERTIES
from hexwright.export.module.hex_zones import add_hex_zones
from hexwright.export.module.names import slugify
from hexwright.export.module.shading import add_shading
from hexwright.export.module.windows import AddedWindow, add_board, add_stack_viewer, add_window, add_zoom
from hexwright.export.module.zones import add_zone, outline_rectangle
from hexwright.model.maps import GameMap
from hexwright.vassal.keys import parse_keystroke

# In pixels. A map starts at half size if it is larger than any screen, and its hexes stay readable so.
_LARGE_MAP, _LARGE_HEX = 3000, 90
# The overview is at most this many pixels long, and this share of the map.
_OVERVIEW_PIXELS, _OVERVIEW_SCALE = 420, 0.2
# The mean length of a step from hex to hex, over all directions, as a share of the distance between centres.
_MEAN_STEP = 0.93


def add_map_window(builder: ModuleBuilder, map: GameMap) -> EngineGrid:
    """Add a map's window, and give its grid as the engine has it. Its pieces report their own moves."""
    name = builder.maps[map.name]
    window = add_window(
        builder, name, "map", markMoved="Always", markUnmovedIcon=builder.draw_icon("clear-moved"),
        markUnmovedText="", markUnmovedTooltip="Clear all moved marks",
        markUnmovedHotkey=parse_keystroke(do.CLEAR_MOVED), markUnmovedReport="Cleared the moved marks",
        moveKey=do.MOVED, moveWithinFormat="", moveToFormat="", createFormat="",
    )  # fmt: skip
    grid = EngineGrid(map.grid, map.size)
    board = add_board(window, name, image=_add_picture(builder, map))
    # The first zone that holds a point names it.
    zoned = add(board, BOARD + "ZonedGrid")
    add_hex_zones(builder.game, zoned, map, grid)
    add_zone(zoned, "Off the grid", outline_rectangle(0, 0, *map.size))
    add_shading(builder.game, zoned, map)
    # Empty defaults, for where a zone does not set a property.
    defaults = add(window.element, "properties.GlobalProperties")
    for property in GROUND_PROPERTIES:
        add(defaults, "properties.GlobalProperty", name=property, initialValue="")
    add_stack_viewer(window, "$LocationName$$Whereabouts$ $Surroundings$")
    is_large = max(map.size) > _LARGE_MAP and map.grid.layout.dy > _LARGE_HEX
    add_zoom(builder, window, "0.5" if is_large else "1.0")
    _add_tools(builder, window, map, grid)
    return grid


def _add_picture(builder: ModuleBuilder, map: GameMap) -> str:
    """Add the map's image, and give its name: a scan of the whole map as it is, or else one that we make."""
    for scan in map.scans:
        if not scan.sheet:
            _folder, _, file = scan.file.replace("\\", "/").rpartition("/")
            return builder.embed(file, scan.picture)
    from hexwright.art.map import make_map_picture

    return builder.draw(f"map-{slugify(map.name)}", make_map_picture(builder.game, map, builder.cache))


def _add_tools(builder: ModuleBuilder, window: AddedWindow, map: GameMap, grid: EngineGrid) -> None:
    """Add the overview, the range thread, the last-moved highlight, and the hide and camera buttons."""
    parent, icon = window.element, builder.draw_icon
    scale = round(min(_OVERVIEW_SCALE, _OVERVIEW_PIXELS / max(map.size)), 4)
    add(parent, "map.GlobalMap", scale=scale, color="200,0,0", icon=icon("overview"), tooltip="Overview")
    # Named regions know no hex distance, so there the thread measures in widths of a hex.
    hex_width = 0 if grid.is_numbered else round(map.grid.layout.dy * _MEAN_STEP)
    add(
        parent, "map.LOS_Thread", threadName="Range", label="", iconName=icon("range"),
        tooltip="Measure a range", snapStart=True, snapEnd=True, drawRange=True, hideCounters=False,
        threadColor="200,0,0", losThickness=3, scale=hex_width,
        round="Nearest whole number", report="Range $FromLocation$ → $ToLocation$: $Range$",
    )  # fmt: skip
    add(parent, "map.HighlightLastMoved", enabled=True, color="220,0,0", thickness=2)
    eye = icon("hide-pieces")
    add(parent, "map.HidePiecesButton", showingIcon=eye, hiddenIcon=eye, tooltip="Hide or show all pieces")
    add(parent, "map.ImageSaver", icon=icon("camera"), tooltip="Save the map as a picture")
