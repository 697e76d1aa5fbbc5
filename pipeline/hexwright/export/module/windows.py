"""Map windows, with the tools that players expect on every one."""

from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import XmlValue, add
from hexwright.modules.piece_commands import MOVED
from hexwright.vassal.boards import BoardChoice
from hexwright.vassal.commands import SetBoards

# The classes of window.
MAP, PRIVATE_MAP, HAND = "Map", "PrivateMap", "PlayerHand"

# A map that lacks any of these ignores the mouse or the keyboard, and their order matters.
_INPUT = (
    "ForwardToKeyBuffer", "Scroller", "ForwardToChatter", "MenuDisplayer", "MapCenterer", "StackExpander",
    "PieceMover", "KeyBufferer",
)  # fmt: skip
_ZOOMS = ["0.1", "0.2", "0.33", "0.5", "0.75", "1.0", "1.5"]
# The share of a block, from its top, that holds its present strength.
_BLOCK_EDGE = 0.17
# In pixels. The owner sees this round a hidden block, and it lies over the block below.
_HIDDEN_BORDER = 4


class AddedWindow(NamedTuple):
    title: str  # on its button and its boards
    name: str  # by which saves and traits know it
    element: Element
    picker: Element  # the component that holds its boards


def choose_board(map: str, board: str) -> SetBoards:
    return SetBoards(map, [BoardChoice(board)])


def add_window(
    builder: ModuleBuilder, title: str, icon: str, tag: str = MAP, **attributes: XmlValue
) -> AddedWindow:
    """Add a map with no board yet. The first is part of the main window; each later one gets a button."""
    is_first = tag == MAP and builder.root.find("VASSAL.build.module.Map") is None
    settings: dict[str, XmlValue] = {
        "launch": not is_first,
        "buttonName": title,
        "tooltip": f"Show or hide {title}",
        "icon": builder.draw_icon(icon),
        "allowMultiple": False,
        "backgroundcolor": "70,74,78",
        "color": "255,210,0",
        "thickness": 3,
        "markMoved": "Never",
        "moveWithinFormat": "Moved $pieceName$: $previousLocation$ → $location$",
        "moveToFormat": "Moved $pieceName$: $previousLocation$ → $mapName$ ($location$)",
        "createFormat": "Added $pieceName$ to $mapName$ ($location$)",
        "changeFormat": "$message$",
        "moveKey": MOVED,
        "onlyReportChangedLocation": True,
    }
    if any(map.private_to for map in builder.game.maps.values()):
        # Where a piece was may be a secret.
        settings["moveToFormat"] = "Moved $pieceName$: $previousMap$ → $mapName$ ($location$)"
    name = builder.name_window(title)
    element = add(builder.root, tag, mapName=name, **(settings | attributes))
    picker = add(element, "map.BoardPicker")
    _add_stacking(builder, element, tag)
    for component in _INPUT:
        add(element, f"map.{component}")
    return AddedWindow(title, name, element, picker)


def add_board(window: AddedWindow, name: str, **look: XmlValue) -> Element:
    """Add a board. The first is the one that a new game uses."""
    board = add(window.picker, "map.boardPicker.Board", name=name, reversible=False, **look)
    if window.picker.find("setup") is None:
        etree.SubElement(window.picker, "setup").text = choose_board(window.name, name).encode()
    return board


def choose_zoom(pixels: int, room: int) -> str:
    """The largest zoom, up to full size, at which `pixels` fit in `room`; the smallest if none does."""
    fitting = [zoom for zoom in _ZOOMS if float(zoom) <= min(1, room / pixels)]
    return max(fitting, key=float, default=min(_ZOOMS, key=float))


def add_zoom(builder: ModuleBuilder, window: AddedWindow, start: str = "1.0") -> None:
    add(
        window.element,
        "map.Zoomer",
        zoomLevels=_ZOOMS,
        zoomStart=len(_ZOOMS) - _ZOOMS.index(start),  # VASSAL counts from the largest.
        inIconName=builder.draw_icon("zoom-in"),
        pickIconName=builder.draw_icon("zoom"),
        outIconName=builder.draw_icon("zoom-out"),
    )


def _add_stacking(builder: ModuleBuilder, window: Element, tag: str) -> None:
    """Set how far right and up each piece of a stack is drawn from the one below, closed and spread out."""
    counter_size = builder.counter_size
    closed = max(3, counter_size // 14)
    blocks = [unit for unit in builder.game.units.values() if unit.piece_type.turns_for_steps]
    if tag == HAND:
        add(window, "map.HandMetrics", unexSepX=closed, unexSepY=closed, exSepX=30, exSepY=0)
    elif blocks:
        # Downwards, which leaves each block's top edge in sight. Spread out, they stand side by side.
        size = max(max(builder.measure_unit(block)) for block in blocks)
        edge = round(size * _BLOCK_EDGE) + _HIDDEN_BORDER
        add(
            window,
            "map.StackMetrics",
            unexSepX=closed // 2,
            unexSepY=-edge,
            exSepX=size + _HIDDEN_BORDER,
            exSepY=0,
        )
    else:
        spread = counter_size // 3
        add(window, "map.StackMetrics", unexSepX=closed, unexSepY=closed, exSepX=spread, exSepY=spread)
