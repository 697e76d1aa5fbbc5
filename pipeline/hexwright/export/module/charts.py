"""The window of charts. Each is a map with no pieces, since only a map can be zoomed."""

from lxml.etree import _Element as Element

from hexwright.art.chart import READING_ZOOM, TableChart
from hexwright.art.font import find_missing_characters
from hexwright.export.game_charts import list_charts
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.elements import add
from hexwright.export.module.html_pages import write_page, write_table
from hexwright.export.module.names import name_for_engine, slugify
from hexwright.export.module.toolbar import encode_hotkey
from hexwright.export.module.windows import AddedWindow, add_board
from hexwright.model.game import Chart
from hexwright.vassal.java import PixelPoint
from hexwright.vassal.text import guard_text

# In pixels: what a chart may take of a small screen, and what the window's own parts need.
_ROOM_ACROSS, _ROOM_DOWN, _LEAST_ACROSS = 1100, 560, 420
_SMALLEST_WINDOW, _SCROLL_BAR, _ZOOM_BUTTONS = (480.0, 300.0), 20, 42
# A tall picture is fitted to this width and scrolled, since all of it at once could not be read.
_PAGE_WIDTH = 800
_MOST_ENLARGED, _SMALLEST_ZOOM = 2, 0.02
_ZOOM_STEPS = (0.35, 0.5, 0.7, 1, 1.4, 2, 3)
# A larger table would make an image that is slow to draw and to load.
_MOST_CELLS, _MOST_LETTERS, _MOST_PIXELS = 2_000, 30_000, 30_000_000


def add_charts(builder: ModuleBuilder) -> None:
    """Add the game's charts and one of movement costs.

    Call it after all other maps are added: the engine numbers maps in order, and saves may hold the numbers.
    """
    game = builder.game
    charts = list_charts(game)
    if not charts:
        return
    # A base has keys of its own.
    hotkey = "" if builder.base and not game.keys.charts.origin else encode_hotkey(game.keys.charts)
    window = add(
        builder.root, "ChartWindow", name="Charts", text="Charts", tooltip="Show or hide the charts",
        icon=builder.draw_icon("charts"), hotkey=hotkey,
    )  # fmt: skip
    # A pull-down list can be given a size. Tabs would take that of the first chart.
    chooser = add(window, "widget.BoxWidget", entryName="Charts")
    sizes = [_SMALLEST_WINDOW]
    for number, chart in enumerate(charts, 1):
        sizes.append(_add_chart(builder, chooser, chart, file=f"chart-{number}-{slugify(chart.name)}"))
    widths, heights = zip(*sizes, strict=True)
    chooser.set("width", str(round(min(max(widths), _ROOM_ACROSS)) + _SCROLL_BAR))
    chooser.set("height", str(round(min(max(heights), _ROOM_DOWN)) + _SCROLL_BAR + _ZOOM_BUTTONS))


def _add_chart(builder: ModuleBuilder, chooser: Element, chart: Chart, file: str) -> tuple[float, float]:
    """Add a chart, and give the size at which it opens."""
    if picture := chart.picture:
        zoom = _fit_picture((picture.width, picture.height))
        _add_zoomable(builder, chooser, chart.name, builder.embed(file, picture), zoom)
        return picture.width * zoom, picture.height * zoom
    if table := _plan_table(chart):
        width, height = table.size
        zoom = max(READING_ZOOM * 0.7, min(READING_ZOOM, _ROOM_ACROSS / width))
        _add_zoomable(builder, chooser, chart.name, builder.draw(file, table), zoom)
        return width * zoom, height * zoom
    builder.files[f"pages/{file}.html"] = write_page(chart.name, write_table(chart.rows))
    add(chooser, "widget.HtmlChart", chartName=guard_text(chart.name), fileName=f"pages/{file}.html")
    return _PAGE_WIDTH, _ROOM_DOWN


def _fit_picture(size: PixelPoint) -> float:
    """The zoom at which a picture opens."""
    width, height = size
    whole = min(_ROOM_ACROSS / width, _ROOM_DOWN / height)
    if whole >= 1:
        return min(whole, _MOST_ENLARGED, max(1, _LEAST_ACROSS / width))
    return max(_SMALLEST_ZOOM, whole, min(1, _PAGE_WIDTH / width))


def _plan_table(chart: Chart) -> TableChart | None:
    """The table as a drawing. None if it is too large for one, or has letters that the font lacks."""
    columns = max(map(len, chart.rows), default=0)
    if not 0 < columns * len(chart.rows) <= _MOST_CELLS:
        return None
    text = chart.name + "".join(map("".join, chart.rows))
    if len(text) > _MOST_LETTERS or find_missing_characters(text):
        return None
    table = TableChart(chart.name, tuple((*row, *[""] * (columns - len(row))) for row in chart.rows))
    width, height = table.size
    return table if width * height <= _MOST_PIXELS else None


def _add_zoomable(builder: ModuleBuilder, chooser: Element, title: str, image: str, zoom: float) -> None:
    taken = [window.get("mapName", "") for window in builder.root.iterfind(".//*[@mapName]")]
    [name] = name_for_engine([f"Chart of {title}"], taken).values()
    page = add(chooser, "widget.MapWidget", entryName=guard_text(title))
    map = add(page, "widget.WidgetMap", mapName=name, backgroundcolor="250,246,232", markMoved="Never")
    add_board(AddedWindow(title, name, map, add(map, "map.BoardPicker")), name, image=image)
    add(map, "map.Scroller")
    icon = builder.draw_icon
    add(
        map, "map.Zoomer", zoomLevels=[f"{zoom * step:.3f}" for step in _ZOOM_STEPS],
        zoomStart=len(_ZOOM_STEPS) - _ZOOM_STEPS.index(1),  # VASSAL counts from the largest.
        inIconName=icon("zoom-in"), pickIconName=icon("zoom"), outIconName=icon("zoom-out"),
    )  # fmt: skip
