"""The pop-up that shows a stack's pieces, each above its name."""

import math

from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.export.module.toolbar import estimate_width
from hexwright.export.module.windows import AddedWindow
from hexwright.model.in_play import ENTRY_NOTE

# In pixels.
_FONT, _LINE_HEIGHT, _CAPTION_FRAME, _CARD_CAPTION = 11, 14, 4, 190
# In pixels, between two pieces. The engine leaves as much above and below them.
_LEAST_GAP, _MOST_GAP = 12, 30
# Two hold "Red counter", or a name and its "(reduced)".
_LEAST_LINES, _MOST_LINES = 2, 4

# To its owner, the engine calls a hidden piece "Pikes(Red block)".
_NAME = (
    '(ObscuredToOthers==true && Obscured!=true && GetString("PieceName").contains("(")'
    ' ? GetString("PieceName").substring(0, GetString("PieceName").lastIndexOf("("))'
    ' : GetString("PieceName"))'
)


def add_stack_viewer(builder: ModuleBuilder, window: AddedWindow, summary: str = "$LocationName$") -> None:
    """Add the pop-up that shows a stack's pieces, under `summary`, when the mouse rests on it."""
    names = {unit.name for unit in builder.game.units.values()}
    gap = _choose_gap(names, builder.counter_size)
    width = builder.counter_size + gap - _CAPTION_FRAME
    height = _LINE_HEIGHT * _count_lines(names, width)
    add(
        window.element, "map.CounterDetailViewer", version=4, delay=400, minDisplayPieces=1, zoomlevel=0.4,
        display="from all layers", showDeck=False, showNoStack=True,
        showgraph=True, graphicsZoom=1.0, showtext=True, fontSize=_FONT, enableHTML=False,
        summaryReportFormat=summary, counterReportFormat=_write_caption(builder, width, height),
        stretchWidthPieces=True, stretchWidthSummary=False, centerAll=True, borderWidth=gap,
        verticalBottomText=height // 2 + 2, verticalOffset=height - _LINE_HEIGHT,
        bgColor="250,246,232", fgColor="0,0,0",
    )  # fmt: skip


def _choose_gap(names: set[str], counter_size: int) -> int:
    """The room between pieces that lets the longest word stand under one."""
    words = {word for name in names for word in name.split()}
    longest = max((estimate_width(word, _FONT) for word in words), default=0)
    return min(max(_LEAST_GAP, longest + _CAPTION_FRAME - counter_size), _MOST_GAP)


def _count_lines(names: set[str], width: int) -> int:
    most_letters = max(map(len, names), default=0)
    longest = max((estimate_width(name, _FONT) for name in names if len(name) == most_letters), default=0)
    return min(max(_LEAST_LINES, math.ceil(longest / width) + 1), _MOST_LINES)


def _write_caption(builder: ModuleBuilder, width: int, height: int) -> str:
    """An expression for a piece's name in a cell of this size. The engine wraps only HTML."""
    text = _NAME
    if builder.game.reinforcements:
        text = f'({ENTRY_NOTE}=="" ? {text} : GetString("{ENTRY_NOTE}"))'
    plain = f'{text}.replace("&", "&amp;").replace("<", "&lt;")'
    cell_width = f'(Kind=="Card" ? {_CARD_CAPTION} : {width})'
    return (
        f'{{"<html><table cellpadding=0 cellspacing=0><tr><td align=center valign=top height={height} width="'
        f' + {cell_width} + ">" + {plain}}}'
    )
