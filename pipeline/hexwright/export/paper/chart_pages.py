"""The pages of charts: the tables together, and each picture by itself."""

from collections.abc import Sequence
from functools import partial

from hexwright.art.canvas import encode_png
from hexwright.export.paper.flow import PageFlow
from hexwright.export.paper.pages import Paper, PrintPage
from hexwright.export.paper.pen import PagePen, PaperBox
from hexwright.export.paper.sides import decode
from hexwright.formats.picture import Picture
from hexwright.model.game import Chart

# In millimetres. A small picture would only be blurred by filling the page.
_LARGEST_PIXEL = 0.35


def lay_out_charts(charts: Sequence[Chart], paper: Paper) -> list[PrintPage]:
    tables, pictures = PageFlow(paper), []
    for chart in charts:
        if picture := chart.picture:
            way = paper.turned if picture.width > picture.height else paper
            pictures.append(PrintPage(way, partial(_draw_picture, picture, way.room), chart.name))
        else:
            tables.add_table(chart.name, chart.rows)
    return tables.list_pages() + pictures


def _draw_picture(picture: Picture, room: PaperBox, pen: PagePen) -> None:
    if picture.kind != "svg":
        room = room._replace(height=min(room.height, picture.height * _LARGEST_PIXEL))
    image = picture.data if picture.kind == "jpg" else encode_png(decode(picture))
    pen.paste(image, room.fit(picture.width, picture.height))
