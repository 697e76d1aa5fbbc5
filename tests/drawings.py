"""Counters in SVG as people save them. Each has tan ground, and ink on it. Inkscape saved the files."""

from games import write_game
from support import DATA

GROUND = '<rect width="80" height="80" fill="tan"/>'
TEXT = '<text x="10" y="50" font-size="30" font-family="{}">4-4</text>'


def svg(body, size=80):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">{body}</svg>'


COUNTERS = {
    "no-font": svg(GROUND + TEXT.format("No Such Face")),
    "href": svg(f'<defs><g id="g">{GROUND}</g></defs><use href="#g"/>' + TEXT.format("No Such Face")),
    "rgba": svg(GROUND + '<circle cx="40" cy="40" r="20" fill="rgba(0,0,0,.9)"/>'),
    "no-radius": svg(GROUND + "<circle/>" + TEXT.format("serif")),
    "css": svg(
        "<style>rect:not(.a) {fill: tan} .a {font: bold 30px/1.2 sans-serif}</style>"
        '<rect width="80" height="80"/><text class="a" x="10" y="50">6-8</text>'
    ),
    "shape-inside": svg(
        GROUND + '<rect id="frame" x="5" y="8" width="70" height="70" fill="none"/>'
        '<text style="shape-inside:url(#frame)">Young Guard Corps</text>'
    ),
    **{
        f"inkscape-{path.stem}": path.read_text("utf-8") for path in sorted((DATA / "inkscape").glob("*.svg"))
    },
}


def write_counters(folder, counters, size=80):
    rows = "".join(f"{name},{name}.svg,0101\n" for name in counters)
    map = "maps: {Main: {hex_size: 120, grid: {columns: 2, rows: 2, orientation: flat, shifted: even}}}"
    yaml = f"{map}\ncounter_size: {size}\nunits: units.csv\nscenarios: {{S: units.csv}}"
    write_game(folder, yaml, units=f"id,image,hex\n{rows}")
    for name, markup in counters.items():
        (folder / f"{name}.svg").write_text(markup, "utf-8")
    return folder
