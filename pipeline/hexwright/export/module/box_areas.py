"""Where the boxes that are not printed lie in the Boxes window, by which a saved game's pieces are found."""

from lxml import etree

from hexwright.export.module.boxes import add_boxes
from hexwright.export.module.builder import ModuleBuilder
from hexwright.model.game import Game
from hexwright.model.printed import PrintedArea


def lay_out_unprinted_boxes(game: Game) -> dict[str, PrintedArea]:
    """The area of each box, by its name. Its `map` is the window. A game on a base has none."""
    names = [box.name for box in game.boxes if box.printed is None]
    if game.base or not game.units or not names:
        return {}
    # The window is made just as a build makes it, so that the two cannot disagree. Nothing is drawn.
    builder = ModuleBuilder(game, etree.Element("module"), cache=None)
    boxes = add_boxes(builder)
    paths = {zone.get("name"): zone.get("path", "") for zone in builder.root.iterfind(".//*[@path]")}
    areas = {}
    for name in names:
        plan = boxes.plan(name)
        corners = [corner.split(",") for corner in paths[plan.zone].split(";")]
        areas[name] = PrintedArea(plan.map, tuple((float(x), float(y)) for x, y in corners))
    return areas
