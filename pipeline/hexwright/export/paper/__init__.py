"""A game as one PDF, to be printed, cut out and played on a table."""

from hexwright.art.font import use_fonts
from hexwright.export.game_charts import list_charts
from hexwright.export.paper.chart_pages import lay_out_charts
from hexwright.export.paper.cutouts import PieceScale, list_cards, list_counters
from hexwright.export.paper.cutting_sheets import lay_out_cutouts
from hexwright.export.paper.map_pages import lay_out_map
from hexwright.export.paper.pages import PAPERS, Chapter, Printout, write_pdf
from hexwright.export.paper.setup_pages import lay_out_setup
from hexwright.findings import CallError
from hexwright.model.game import Game

# In millimetres: five eighths of an inch.
_USUAL_COUNTER = 15.875


def write_print(game: Game, paper_name: str | None, counter_width: float | None) -> Printout:
    """`counter_width` is in millimetres. The maps are as large beside the counters as in the module."""
    if game.base:
        raise CallError("print is not for a game on a base module; `export text` gives that module's images")
    paper = PAPERS[paper_name or "a4"]
    scale = PieceScale(game, counter_width or _USUAL_COUNTER)
    with use_fonts(game.fonts):
        # What has a back comes first, so that fronts are on odd pages.
        chapters = [
            Chapter("Cards", lay_out_cutouts(list_cards(game), paper)),
            Chapter("Counters", lay_out_cutouts(list_counters(game, scale), paper)),
        ]
        for map in game.maps.values():
            chapters.append(Chapter(f"Map: {map.name}", lay_out_map(game, map, scale.pixel_width, paper)))
        chapters.append(Chapter("Charts", lay_out_charts(list_charts(game), paper)))
        for scenario in game.scenarios:
            chapters.append(Chapter(f"Set-up: {scenario.name}", lay_out_setup(game, scenario, paper)))
        return write_pdf(f"{game.name} {game.version}", chapters)
