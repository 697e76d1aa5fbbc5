"""Map windows, with the tools that players expect on them."""

from lxml import etree
from lxml.etree import _Element as Element

from hexwright.export.module import commands as do
from hexwright.export.module.draft import Draft, Value, add, slug
from hexwright.export.module.grids import EngineGrid
from hexwright.export.module.zones import PROPERTIES, add_hex_zones
from hexwright.model.maps import GameMap
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import SetBoards
from hexwright.vassal.keys import keystroke

# A map that lacks any of these ignores the mouse or the keyboard, and their order matters.
_INPUT = (
    "ForwardToKeyBuffer", "Scroller", "ForwardToChatter", "MenuDisplayer", "MapCenterer", "StackExpander",
    "PieceMover", "KeyBufferer",
)  # fmt: skip
_ZOOMS = ["0.1", "0.2", "0.33", "0.5", "0.75", "1.0", "1.5"]
_SILENT = {"moveWithinFormat": "", "moveToFormat": "", "createFormat": ""}
CLEAR_MOVED = "Ctrl+Shift+M"


def board_choice(map: str, board: str) -> SetBoards:
    return SetBoards(map, [BoardChoice(board, 0, 0, False)])


def add_window(
    draft: Draft, name: str, icon: str, tag: str = "Map", **attributes: Value
) -> tuple[Element, Element]:
    """A map and its board picker. The first is part of the main window; each later one gets a button."""
    first = draft.root.find("VASSAL.build.module.Map") is None and tag == "Map"
    settings: dict[str, Value] = {
        "launch": not first,
        "buttonName": name,
        "tooltip": f"Show or hide {name}",
        "icon": draft.icon(icon),
        "allowMultiple": False,
        "backgroundcolor": "70,74,78",
        "color": "255,210,0",
        "thickness": 3,
        "markMoved": "Never",
        "moveWithinFormat": "Moved $pieceName$: $previousLocation$ → $location$",
        "moveToFormat": "Moved $pieceName$: $previousLocation$ → $mapName$ ($location$)",
        "createFormat": "Added $pieceName$ to $mapName$ ($location$)",
        "changeFormat": "$message$",
        "onlyReportChangedLocation": True,
    }
    window = add(draft.root, tag, mapName=name, **(settings | attributes))
    picker = add(window, "map.BoardPicker")
    step = max(3, draft.counter // 14)
    metrics = "map.HandMetrics" if tag == "PlayerHand" else "map.StackMetrics"
    spread = 30 if tag == "PlayerHand" else draft.counter // 3
    add(
        window,
        metrics,
        unexSepX=step,
        unexSepY=step,
        exSepX=spread,
        exSepY=0 if tag == "PlayerHand" else spread,
    )
    for component in _INPUT:
        add(window, f"map.{component}")
    return window, picker


def add_board(picker: Element, map: str, name: str, **look: Value) -> Element:
    """The first board is the one that a new game uses."""
    board = add(picker, "map.boardPicker.Board", name=name, reversible=False, **look)
    if picker.find("setup") is None:
        etree.SubElement(picker, "setup").text = board_choice(map, name).encode()
    return board


def add_stack_viewer(window: Element, summary: str = "$LocationName$") -> None:
    add(
        window, "map.CounterDetailViewer", version=4, delay=400, minDisplayPieces=1, zoomlevel=0.4,
        display="from all layers", showDeck=False, showgraph=True, graphicsZoom=1.0, showtext=True,
        summaryReportFormat=summary, counterReportFormat="$PieceName$", enableHTML=False, fontSize=12,
        stretchWidthPieces=True, stretchWidthSummary=True, centerAll=True, borderWidth=4,
        bgColor="250,246,232", fgColor="0,0,0",
    )  # fmt: skip


def zoom_to_fit(pixels: int, room: int) -> str:
    return max(
        (zoom for zoom in _ZOOMS if float(zoom) <= min(1, room / pixels)), key=float, default=_ZOOMS[0]
    )


def add_zoom(draft: Draft, window: Element, start: str = "1.0") -> None:
    icons = {"inIconName": "zoom-in", "pickIconName": "zoom", "outIconName": "zoom-out"}
    position = len(_ZOOMS) - _ZOOMS.index(start)  # VASSAL counts from the largest.
    add(
        window,
        "map.Zoomer",
        zoomLevels=_ZOOMS,
        zoomStart=position,
        **{k: draft.icon(v) for k, v in icons.items()},
    )


def add_hex_map(draft: Draft, map: GameMap) -> EngineGrid:
    name = draft.maps[map.name]
    window, picker = add_window(
        draft, name, "map", markMoved="Always", markUnmovedIcon=draft.icon("clear-moved"), markUnmovedText="",
        markUnmovedTooltip="Clear all moved marks", markUnmovedHotkey=keystroke(CLEAR_MOVED),
        markUnmovedReport="Cleared the moved marks", moveKey=do.MOVED, **_SILENT,
    )  # fmt: skip
    engine = EngineGrid.of(map.grid, map.size)
    add_hex_zones(draft, add_board(picker, name, name, image=_picture(draft, map)), map, engine)
    defaults = add(window, "properties.GlobalProperties")
    for property in PROPERTIES:
        add(defaults, "properties.GlobalProperty", name=property, initialValue="")
    add_stack_viewer(window, "$LocationName$$Whereabouts$ $Terrain$")
    add_zoom(draft, window, "0.5" if max(map.size) > 3000 and map.grid.layout.dy > 90 else "1.0")
    scale = round(min(0.2, 420 / max(map.size)), 4)
    add(
        window, "map.GlobalMap", scale=scale, color="200,0,0", icon=draft.icon("overview"), tooltip="Overview"
    )
    # Named regions know no hex distance, so there the thread measures in widths of a hex.
    hex_width = 0 if engine.numbered else round(map.grid.layout.dy * 0.93)
    add(
        window, "map.LOS_Thread", threadName="Range", label="", iconName=draft.icon("range"),
        tooltip="Measure a range", snapStart=True, snapEnd=True, drawRange=True, hideCounters=False,
        threadColor="200,0,0", losThickness=3, scale=hex_width,
        round="Nearest whole number", report="Range $FromLocation$ → $ToLocation$: $Range$",
    )  # fmt: skip
    add(window, "map.HighlightLastMoved", enabled=True, color="220,0,0", thickness=2)
    hidden = draft.icon("hide-pieces")
    add(
        window,
        "map.HidePiecesButton",
        showingIcon=hidden,
        hiddenIcon=hidden,
        tooltip="Hide or show all pieces",
    )
    add(window, "map.ImageSaver", icon=draft.icon("camera"), tooltip="Save the map as a picture")
    return engine


def _picture(draft: Draft, map: GameMap) -> str:
    if map.spec.image and map.scans:
        return draft.embed(map.spec.image.replace("\\", "/").rpartition("/")[2], map.scans[0].picture)
    from hexwright.art.map import map_picture

    return draft.draw(f"map-{slug(map.name)}", map_picture(draft.game, map, draft.cache))
